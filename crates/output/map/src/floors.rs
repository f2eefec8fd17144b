//! Plans of the floors: the whole castle at one storey, or all the storeys of one piece.

use escalade_base::{Fault, Result};
use escalade_castle::{Castle, Piece, PieceId};
use escalade_terrain::geometry::reach;
use escalade_terrain::{Bounds, DVec2, dvec2};

use crate::built::{self, Section, host};
use crate::captions::{self, Captions};
use crate::draw::{Canvas, Face, Path, Pen, Viewport, box_at};
use crate::margin::{north_arrow, scale_bar};
use crate::plan::{footprints, framed, proportioned, squares};
use crate::{Options, SQUARE_M, Sheet};

/// The storeys that have a floor, from the lowest. 0 is the ground floor, and is always among them.
pub fn storeys(castle: &Castle) -> Vec<i8> {
    sorted(Section::ABOVE.parts(castle).filter_map(|part| Some(part.floor()?.storey)).chain([0]))
}

fn sorted(storeys: impl Iterator<Item = i8>) -> Vec<i8> {
    storeys.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub(crate) fn check_storey(castle: &Castle, storey: i8) -> Result<()> {
    let storeys = storeys(castle);
    if storeys.contains(&storey) {
        return Ok(());
    }
    let known: Vec<String> = storeys.iter().map(i8::to_string).collect();
    Err(Fault::new(format!("this castle has no floor {storey}"), format!("use one of: {}", known.join(", "))))
}

/// Whether a piece is numbered on the plan of a storey. All are from above, and on the ground floor.
pub(crate) fn has_storey(castle: &Castle, storey: Option<i8>) -> impl Fn(&Piece) -> bool + use<> {
    let mut has = vec![storey.is_none_or(|storey| storey == 0); castle.pieces.len()];
    for part in Section::ABOVE.parts(castle).filter(|part| part.floor().is_some_and(|it| Some(it.storey) == storey)) {
        has[part.piece.index()] = true;
        has[host(castle, part.piece).index()] = true;
    }
    move |piece| has[piece.id.index()] && (!piece.is_vaults() || storey != Some(0))
}

/// "Ground floor", "First floor" and so on.
pub fn storey_name(storey: i8) -> String {
    const ORDINALS: [&str; 8] = ["Ground", "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh"];
    match usize::try_from(storey).map(|storey| ORDINALS.get(storey)) {
        Ok(Some(ordinal)) => format!("{ordinal} floor"),
        Ok(None) => format!("Floor {storey}"),
        Err(_) => "Cellars".to_owned(),
    }
}

/// The whole castle, with each piece cut through at this storey from its own base, and the rooms named.
pub fn floor(castle: &Castle, storey: i8, options: &Options) -> Result<Sheet> {
    const LEAST_UNITS_PER_M: f64 = 11.0;
    check_storey(castle, storey)?;
    let castle = &*castle.as_shown(options.players);
    let is_shown = has_storey(castle, Some(storey));
    // The floors above ground share one window, so that they lie over each other.
    let built = footprints(castle.pieces.iter().filter(|piece| storey >= 0 || is_shown(piece)));
    let built = castle.vaults().filter(|_| storey < 0).map_or(built, |(piece, _)| built.with(piece.spread().bounds()));
    let window = proportioned(built.grown(if storey >= 0 { 7.0 } else { 14.0 }));
    Ok(framed(castle, Section::at(storey), (window, LEAST_UNITS_PER_M), storey_name(storey), options))
}

/// One piece's floors side by side, squared to the page. None if it has no rooms.
pub fn floors_of(castle: &Castle, piece: PieceId, options: &Options) -> Option<Sheet> {
    const WIDEST: f64 = 1200.0;
    const CAPTION: f64 = 30.0;
    const FOOT: f64 = 84.0;
    let castle = &*castle.as_shown(options.players && castle.piece(piece).is_vaults());
    let piece = castle.piece(host(castle, piece));
    let section = |storey| Section { storey, alone: Some(piece.id) };
    let storeys = sorted(section(None).parts(castle).filter_map(|part| Some(part.floor()?.storey)));
    storeys.iter().find(|&&storey| captions::rooms(castle, section(Some(storey))).next().is_some())?;

    let right = lengthwise(piece);
    let extent =
        Bounds::of(piece.spread().points().iter().map(|&point| dvec2(right.dot(point), right.perp_dot(point))));
    let (middle, span) = (right.rotate(extent.centre()), extent.size() + 4.0);
    // Three abreast, unless that would be too small to read.
    let units_per_m = ((WIDEST - 3.0) / 3.0 / span.x).clamp(12.0, 20.0).min(WIDEST / span.x);
    let cell = (span * units_per_m + DVec2::Y * CAPTION).max(DVec2::X * 170.0).ceil();
    let rows = storeys.len().div_ceil(((WIDEST / cell.x) as usize).max(1));
    let columns = storeys.len().div_ceil(rows);
    let size = (cell * dvec2(columns as f64, rows as f64) + DVec2::Y * FOOT).max(DVec2::X * 380.0);
    let indent = (size.x - cell.x * columns as f64) / 2.0;

    let (mut svg, mut labels, mut views) = (options.svg(&castle.terrain, Some(castle)), Vec::new(), Vec::new());
    svg.path(Pen::Paper, Path::new(Viewport::PAGE).rectangle(Bounds { min: DVec2::ZERO, max: size }));
    for (place, &storey) in storeys.iter().enumerate() {
        let corner = cell * dvec2((place % columns) as f64, (place / columns) as f64) + DVec2::X * indent;
        let room = Bounds { min: corner, max: corner + cell - DVec2::Y * CAPTION };
        let view = Viewport::new(middle, room.centre(), units_per_m, right);
        let canvas = Canvas::new(&castle.terrain.ground, view, piece.spread().bounds());
        built::draw(&mut svg, &canvas, castle, section(Some(storey)), options);
        if options.grid {
            squares(&mut svg, box_at(room.centre(), span * units_per_m), room.centre(), SQUARE_M * units_per_m);
        }
        let mut captions = Captions::new(&mut svg, &canvas, castle, room);
        captions.rooms(section(Some(storey)), options);
        captions.trip_steps(options, section(Some(storey)));
        labels.extend(captions.labels);
        let has_rooms = captions::rooms(castle, section(Some(storey))).next().is_some();
        let name = if has_rooms || storey < 1 { storey_name(storey) } else { "Roof".to_owned() };
        let caption = Face::SmallCaps.at(17.0).set(&name);
        labels.push(caption.draw(&mut svg, Pen::Rubric, room.centre().with_y(room.max.y + CAPTION * 0.4)));
        views.push(view);
    }
    let (view, foot) = (views[0], dvec2(size.x / 2.0, size.y - FOOT / 2.0));
    labels.extend(scale_bar(&mut svg, foot - DVec2::X * 45.0, 200.0, units_per_m));
    labels.push(north_arrow(&mut svg, foot + DVec2::X * 135.0, 24.0, view.direction(DVec2::Y)));
    Some(Sheet { svg: svg.finish(size, piece.name.as_deref().unwrap_or(&castle.name)), size, view, labels })
}

/// The way of a piece's longest side, turned as near to east as its shape allows.
pub(crate) fn lengthwise(piece: &Piece) -> DVec2 {
    let edges = piece.footprint.edges().map(|(a, b)| b - a);
    let longest = edges.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(DVec2::X);
    let is_round = longest.length() < piece.footprint.perimeter() / 10.0;
    let way = if is_round { DVec2::X } else { longest.normalize_or(DVec2::X) };
    let breadth = |way: DVec2| {
        let (least, most) = reach(piece.footprint.points(), way);
        most - least
    };
    let is_square = (breadth(way) - breadth(way.perp())).abs() < 1.0;
    let way = if is_square && way.y.abs() > way.x.abs() { way.perp() } else { way };
    way * way.x.signum()
}
