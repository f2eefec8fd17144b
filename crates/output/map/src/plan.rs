//! The map from above, with or without its margin.

use escalade_base::text::capitalised;
use escalade_castle::{Castle, Facts, FloorKind, Moat, Piece, Wealth};
use escalade_scenery::{Lamp, Light, lamps};
use escalade_terrain::{Bounds, DVec2, EarthworkKind, Terrain};

use crate::built::{self, Section};
use crate::captions::{self, Captions};
use crate::draw::{Canvas, Path, Pen, Svg, Viewport};
use crate::ground::{self, Contours};
use crate::margin::{Legend, Margin};
use crate::{Options, SQUARE_M, Sheet};

/// The least height of a map in its margin, in the picture's units.
const MAP_HEIGHT: f64 = 1150.0;
/// A castle that would pass this is drawn smaller than its scale asks.
const LONGEST_SIDE: f64 = 6000.0;

/// The castle from above, with its title, key, scale and north arrow.
pub fn plan(castle: &Castle, options: &Options) -> Sheet {
    const LEAST_UNITS_PER_M: f64 = 5.0;
    let subtitle = options.subtitle.clone().unwrap_or_else(|| described(&castle.facts));
    framed(castle, Section::ABOVE, (window(castle), LEAST_UNITS_PER_M), subtitle, options)
}

/// The ground that [`plan`] shows: all that is built or dug, and some country round it.
pub fn window(castle: &Castle) -> Bounds {
    let earthworks = castle.terrain.earthworks.iter().filter(|it| !matches!(it.kind, EarthworkKind::Path));
    // A moat's channel to its river may be long.
    let near = castle.walled_bounds().grown(70.0);
    let dug = earthworks
        .map(|it| it.shape.outline.bounds())
        .map(|it| Bounds { min: it.min.max(near.min), max: it.max.min(near.max) });
    let built =
        dug.fold(footprints(&castle.pieces).with(Bounds::of(escalade_scenery::siege_ground(castle))), Bounds::with);
    let window = proportioned(built.grown(13.0 + built.size().max_element() * 0.04));
    // The road stops a little short of the ground's edge.
    let ground = castle.terrain.ground.bounds().grown(-8.0).with(built);
    Bounds { min: window.min.max(ground.min), max: window.max.min(ground.max) }
}

pub(crate) fn footprints<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Bounds {
    pieces.into_iter().fold(Bounds::EMPTY, |bounds, piece| bounds.with(piece.footprint.bounds()))
}

/// The box widened or heightened until it suits a sheet of paper.
pub(crate) fn proportioned(bounds: Bounds) -> Bounds {
    let size = bounds.size();
    crate::draw::box_at(bounds.centre(), size.max(DVec2::new(size.y * 0.95, size.x / 1.35)))
}

/// A window on the castle with no margin and no lettering, to lay other things over.
pub fn bare(castle: &Castle, window: Bounds, units_per_m: f64, options: &Options) -> Sheet {
    unframed(&castle.terrain, Some(castle), window, units_per_m, options)
}

/// Like [`bare`], for ground with no castle.
pub fn bare_terrain(terrain: &Terrain, window: Bounds, units_per_m: f64, options: &Options) -> Sheet {
    unframed(terrain, None, window, units_per_m, options)
}

fn unframed(terrain: &Terrain, castle: Option<&Castle>, window: Bounds, units_per_m: f64, options: &Options) -> Sheet {
    let (view, size) = (Viewport::upright(window, DVec2::ZERO, units_per_m), window.size() * units_per_m);
    let (mut svg, canvas) = (options.svg(terrain, castle), Canvas::new(&terrain.ground, view, window));
    svg.clipped(canvas.path().rectangle(window), |svg| {
        ground::draw(svg, &canvas, terrain, castle);
        if let Some(castle) = castle {
            built::draw(svg, &canvas, castle, Section::ABOVE, options);
        }
        grid(svg, &canvas, options);
    });
    Sheet { svg: svg.finish(size, castle.map_or("The field", |castle| &castle.name)), size, view, labels: Vec::new() }
}

/// A section of the whole castle in its margin. `shown` is the window, and the least scale.
pub(crate) fn framed(
    castle: &Castle,
    section: Section,
    shown: (Bounds, f64),
    subtitle: String,
    options: &Options,
) -> Sheet {
    let (window, least_units_per_m) = shown;
    let units_per_m =
        (MAP_HEIGHT / window.size().y).max(least_units_per_m).min(LONGEST_SIDE / window.size().max_element());
    let is_shown = crate::floors::has_storey(castle, section.storey);
    let rows = captions::rows(castle, section, options, &is_shown);
    let margin = Margin::new(window.size() * units_per_m, rows.len());
    let (view, size) = (Viewport::upright(window, margin.map().min, units_per_m), margin.sheet_size());
    let (mut svg, canvas) =
        (options.svg(&castle.terrain, Some(castle)), Canvas::new(&castle.terrain.ground, view, window));
    svg.path(Pen::Paper, Path::new(Viewport::PAGE).rectangle(Bounds { min: DVec2::ZERO, max: size }));

    let mut contours: Option<Contours> = None;
    svg.clipped(canvas.path().rectangle(window), |svg| {
        let ground = |svg: &mut Svg| ground::under_storey(svg, &canvas, castle, section.storey);
        contours = built::draw_over(svg, &canvas, castle, section, options, ground);
        nightfall(svg, &canvas, castle, section, options.ambience.light);
        grid(svg, &canvas, options);
    });
    let mut captions = Captions::new(&mut svg, &canvas, castle, margin.map());
    captions.rooms(section, options);
    captions.numbers(&is_shown, section);
    captions.secrets(options, section);
    captions.trip_steps(options, section);
    let contours = contours.filter(|contours| !contours.is_empty());
    if section.storey.is_none_or(|storey| storey >= 0) {
        captions.wards();
        captions.waters();
    }
    contours.iter().for_each(|contours| captions.heights(contours));
    let mut labels = captions.labels;

    let notes = [
        contours.map(|contours| format!("contours every {} m", contours.interval_m)),
        options.grid.then(|| format!("squares of {SQUARE_M} m")),
        Some(format!("seed {}", castle.seed)).filter(|_| !options.players),
    ];
    let note = capitalised(&notes.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    let legend = Legend { title: &castle.name, subtitle, arms: options.arms.as_deref(), rows, note };
    if !options.blank_margin {
        labels.extend(margin.draw(&mut svg, &legend, view));
    }
    Sheet { svg: svg.finish(size, &castle.name), size, view, labels }
}

/// A wash of dark, and the glow of each fire that the section shows.
fn nightfall(svg: &mut Svg, canvas: &Canvas, castle: &Castle, section: Section, light: Light) {
    if light == Light::Day {
        return;
    }
    svg.path(Pen::Dark(light == Light::Night), canvas.path().rectangle(canvas.window));
    let is_shown = |lamp: &Lamp| match (lamp.floor.and_then(|id| castle.part(id).floor()), section.storey) {
        (None, storey) => storey.is_none_or(|storey| storey >= 0),
        (Some(floor), None) => matches!(floor.kind, FloorKind::Walk | FloorKind::Deck | FloorKind::Court),
        (Some(floor), Some(storey)) => floor.storey == storey,
    };
    let lamps: Vec<Lamp> = lamps(castle).into_iter().filter(is_shown).collect();
    for share in [0.5, 0.38, 0.27, 0.18, 0.1] {
        let mut path = canvas.path();
        lamps.iter().for_each(|lamp| _ = path.circle(lamp.at.truncate(), lamp.flame.reach_m() * share));
        svg.path(Pen::Glow, &path);
    }
}

/// Squares counted from 0, 0, if they are wanted.
fn grid(svg: &mut Svg, canvas: &Canvas, options: &Options) {
    if options.grid {
        let view = canvas.view;
        squares(svg, view.bounds(canvas.window), view.point(DVec2::ZERO), SQUARE_M * view.scale());
    }
}

/// Rules a box on the picture into squares, one of which has a corner at `knot`.
pub(crate) fn squares(svg: &mut Svg, Bounds { min, max }: Bounds, knot: DVec2, side: f64) {
    let (mut path, first, last) =
        (Path::new(Viewport::PAGE), ((min - knot) / side).ceil(), ((max - knot) / side).floor());
    for x in (first.x as i32..=last.x as i32).map(|line| knot.x + f64::from(line) * side) {
        path.segment(min.with_x(x), max.with_x(x));
    }
    for y in (first.y as i32..=last.y as i32).map(|line| knot.y + f64::from(line) * side) {
        path.segment(min.with_y(y), max.with_y(y));
    }
    svg.path(Pen::Grid, &path);
}

/// Such as "A great castle on a rock".
fn described(facts: &Facts) -> String {
    let kind = match facts.wealth {
        Wealth::Poorest => "timber stronghold",
        Wealth::Middling => "castle",
        Wealth::Rich => "strong castle",
        Wealth::Richest if facts.grand => "palace and fortress",
        Wealth::Richest => "great castle",
    };
    let site = match (facts.rock_levels, facts.moat) {
        (1.., _) => " on a rock",
        (0, Moat::Wet) => " within a moat",
        (0, Moat::Dry) => " within a ditch",
        (0, Moat::None) => "",
    };
    let lead = if facts.ruin { "The ruin of a" } else { "A" };
    let town = if facts.town { ", above its town" } else { "" };
    format!("{lead} {kind}{site}{town}{}", if facts.seat { ": the seat of a kingdom" } else { "" })
}
