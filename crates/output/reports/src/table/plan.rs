//! The measured plan of a table, with the attacker's edge at the bottom.

use escalade_battle::{ObstacleKind, Side, State, TableGame, Tabletop};
use escalade_castle::{Piece, PieceKind};
use escalade_navgraph::{Footing, INCH_M, LaneKind, SpotId};
use escalade_terrain::{DVec2, EarthworkKind, Polygon, Region, dvec2};
use serde::Serialize;
use ts_rs::TS;

use super::measures::named_pieces;
use super::terms::Game;
use crate::sketch::{INK, SIDES, STONE, Sketch, TIMBER, through};

/// Room for the rulers.
const MARGIN: f64 = 42.0;
const LARGEST: DVec2 = dvec2(1060.0, 860.0);
const WATER: &str = "#b7d3e6";

#[derive(Serialize, TS)]
pub struct TablePicture {
    pub svg: String,
    /// The inches along and in of its bottom left corner, and of its top right.
    pub corners: [[f64; 2]; 2],
}

struct Plan<'a> {
    game: Game<'a>,
    /// The picture's units in an inch.
    scale: f64,
}

/// Either the zones, or the figures as they stand. The obstacles and the damage are the state's.
pub(super) fn picture(game: Game<'_>, state: &State, with_figures: bool) -> TablePicture {
    let size = game.terms.top.frame.size;
    let plan = Plan { game, scale: (LARGEST / size).min_element() };
    let mut sketch = Sketch::new(size * plan.scale + 2.0 * MARGIN);
    sketch.block(DVec2::splat(MARGIN), size * plan.scale, "#fbf9f2");
    sketch.within(DVec2::splat(MARGIN), size * plan.scale, |sketch| {
        plan.ground(sketch);
        plan.works(sketch, state);
        for side in Side::BOTH.into_iter().filter(|_| !with_figures) {
            plan.dots(sketch, &game.ground.zones[side], 1.45, &format!(r#"stroke="{}" opacity=".22""#, SIDES[side]));
        }
        for obstacle in &state.obstacles {
            let (width, colour) = if obstacle.kind == ObstacleKind::Caltrops { (0.3, INK) } else { (0.6, TIMBER) };
            plan.dots(sketch, &obstacle.spots, width, &format!(r#"stroke="{colour}""#));
        }
    });
    plan.rulers(&mut sketch);
    // With figures it is for a phone.
    plan.marks(&mut sketch, state, if with_figures { 1.8 } else { 1.0 });
    if with_figures {
        plan.figures(&mut sketch, state);
    }
    let margin = DVec2::splat(MARGIN / plan.scale);
    TablePicture { svg: sketch.finish(), corners: [-margin, size + margin].map(|corner| corner.to_array()) }
}

impl Plan<'_> {
    fn on_paper(&self, inches: DVec2) -> DVec2 {
        dvec2(inches.x, self.game.terms.top.frame.size.y - inches.y) * self.scale + MARGIN
    }

    fn at(&self, world: DVec2) -> DVec2 {
        self.on_paper(self.game.terms.top.frame.inches(world))
    }

    fn spot(&self, spot: SpotId) -> DVec2 {
        self.at(self.game.site.field.spot(spot).plan())
    }

    fn outline(&self, ring: &Polygon) -> String {
        let frame = self.game.terms.top.frame;
        let is_near = ring.bounds().grown(frame.size.length() * INCH_M / 2.0).contains(frame.centre);
        if is_near { through(ring.points().iter().map(|&point| self.at(point))) + "z" } else { String::new() }
    }

    fn region(&self, region: &Region) -> String {
        region.rings().map(|ring| self.outline(ring)).collect()
    }

    fn dots(&self, sketch: &mut Sketch, spots: &[SpotId], inches: f64, style: &str) {
        let data: String = spots.iter().map(|&spot| through([self.spot(spot)]) + "h.1").collect();
        sketch.path(&data, &format!(r#"{style} stroke-width="{:.1}" stroke-linecap="round""#, inches * self.scale));
    }

    fn ground(&self, sketch: &mut Sketch) {
        let (terrain, field) = (&self.game.castle.terrain, &self.game.site.field);
        for wood in &terrain.ground.woods {
            sketch.area(&self.region(&wood.shape), if wood.dense { "#9dbb88" } else { "#cfe2c2" }, 0.5);
        }
        terrain.ground.waters.iter().for_each(|water| sketch.area(&self.region(&water.shape), WATER, 0.5));
        for work in &terrain.earthworks {
            let (fill, edge) = match work.kind {
                EarthworkKind::WetDitch | EarthworkKind::Ford => (WATER, 0.8),
                EarthworkKind::DryDitch => ("#e3cfa6", 0.8),
                EarthworkKind::Terrace => ("#ece7dc", 2.5),
                EarthworkKind::Yard => ("#fbf9f2", 0.0),
                EarthworkKind::Ramp | EarthworkKind::Path | EarthworkKind::Bridge => ("#fbf9f2", 0.8),
            };
            sketch.area(&self.region(&work.shape), fill, edge);
        }
        for (_, lane) in
            field.lanes().filter(|(_, it)| matches!(it.kind, LaneKind::Causeway | LaneKind::Drawbridge { .. }))
        {
            for file in lane.files.iter().filter(|file| file.iter().all(|&it| field.spot(it).footing != Footing::None))
            {
                sketch.line([file[0], file[file.len() - 1]].map(|end| self.spot(end)), "#c9a56b", 1.2 * self.scale);
            }
        }
        let size = self.game.terms.top.frame.size;
        for inches in (6..size.max_element() as u32).step_by(6).map(f64::from) {
            for ends in [[dvec2(inches, 0.0), dvec2(inches, size.y)], [dvec2(0.0, inches), dvec2(size.x, inches)]] {
                sketch.line(ends.map(|end| self.on_paper(end)), "#c4bcae", 0.8);
            }
        }
    }

    fn works(&self, sketch: &mut Sketch, state: &State) {
        let (castle, site) = (self.game.castle, self.game.site);
        let is_down = |piece: &Piece| {
            piece.length().is_some()
                && castle.parts_of(piece.id).any(|it| !state.stands(it.id) && castle.rubble_of(it).is_some())
        };
        let mut pieces: Vec<&Piece> = castle.pieces.iter().collect();
        pieces.sort_by_key(|piece| piece.is_fortified());
        for piece in pieces {
            let outline = self.outline(&piece.footprint);
            match piece.kind {
                PieceKind::Dungeon { .. } | PieceKind::Drawbridge { .. } | PieceKind::Tiltyard | PieceKind::Garden => {}
                _ if is_down(piece) => {
                    sketch.path(&outline, &format!(r##"fill="#f3e3c3" stroke="{INK}" stroke-dasharray="4 3""##))
                }
                PieceKind::Stair { flight, .. } if !outline.is_empty() => {
                    sketch.ladder(flight.map(|end| self.at(end)), self.scale)
                }
                PieceKind::Curtain(_) | PieceKind::Palisade(_) => sketch.area(&outline, STONE, 0.6),
                PieceKind::Building(_) | PieceKind::Range { .. } => sketch.area(&outline, "#dcc9b4", 1.2),
                _ => sketch.area(&outline, "#a39b8b", 1.6),
            }
            let axis = match &piece.kind {
                PieceKind::Gate(gate) => Some(gate.axis),
                PieceKind::Barbican { axis, .. } => Some(*axis),
                _ => None,
            };
            axis.into_iter().for_each(|ends| sketch.line(ends.map(|end| self.at(end)), "#fbf9f2", 1.8 * self.scale));
        }
        let doors = site.parts().iter().filter(|part| state.is_solid(part.id)).filter_map(|part| part.door());
        for door in doors.filter(|door| {
            door.way.ends.contains(&escalade_castle::End::Ground) || door.kind != escalade_castle::DoorKind::Door
        }) {
            sketch.line(door.leaf.map(|end| self.at(end)), TIMBER, 0.45 * self.scale);
        }
    }

    fn rulers(&self, sketch: &mut Sketch) {
        let size = self.game.terms.top.frame.size;
        let step = if size.max_element() > 100.0 { 12 } else { 6 };
        for inches in (0..=size.x as u32).step_by(step).map(f64::from) {
            sketch.text(self.on_paper(dvec2(inches, 0.0)) + DVec2::Y * 13.0, 17.0, INK, &inches.to_string());
        }
        for inches in (0..=size.y as u32).step_by(step).skip(1).map(f64::from) {
            sketch.text(self.on_paper(dvec2(0.0, inches)) - DVec2::X * 16.0, 17.0, INK, &inches.to_string());
        }
        let words = "the attacker's edge: inches along";
        sketch.text(self.on_paper(dvec2(size.x / 2.0, 0.0)) + DVec2::Y * 31.0, 17.0, SIDES.attacker, words);
    }

    fn marks(&self, sketch: &mut Sketch, state: &State, size: f64) {
        let (top, field) = (&self.game.terms.top, &self.game.site.field);
        let badge = |sketch: &mut Sketch, at, fill, words: &str| {
            sketch.disc(at, 11.0 * size, fill);
            sketch.text(at, 17.0 * size, "#fff", words);
        };
        for (piece, number) in named_pieces(self.game).zip(1..) {
            sketch.text(self.at(piece.footprint.centroid()), 20.0, INK, &format!("{number}"));
        }
        for wall in field.footholds() {
            let (foot, head) = (self.spot(wall.foot), self.spot(wall.head));
            let outward = (foot - head).normalize_or(DVec2::Y);
            sketch.line([foot, foot.midpoint(head)], INK, 2.0);
            badge(sketch, foot + outward * 6.0 * size, INK, &Tabletop::letter(wall.id.index()).to_string());
            if state.ladder_at(wall.id).is_some_and(|ladder| ladder.raised) {
                sketch.ladder([foot - outward * 4.0, head], 0.7 * self.scale);
            }
        }
        if state.before.arrivals.iter().any(|it| it.side == Side::Defender) {
            badge(
                sketch,
                self.at(top.entry) - DVec2::Y * if top.entry == top.mark { 24.0 } else { 0.0 },
                SIDES.defender,
                "R",
            );
        }
        for placed in state.fixtures.all().iter().filter(|_| top.game == TableGame::Sally).take(1) {
            sketch.area(&self.outline(&placed.fixture.outline()), "#c9a56b", 1.5);
        }
        if !matches!(top.game, TableGame::Escalade | TableGame::Raid) {
            let ray = |nth: u32| {
                DVec2::from_angle(f64::from(36 * nth + 270).to_radians())
                    * if nth.is_multiple_of(2) { 15.0 } else { 6.0 }
            };
            sketch.area(&(through((0..10).map(|nth| self.at(top.mark) + ray(nth))) + "z"), "#f2c230", 1.2);
        }
    }

    /// Each unit is numbered by its place among all.
    fn figures(&self, sketch: &mut Sketch, state: &State) {
        for unit in &state.units {
            state.spots(unit).for_each(|spot| sketch.figure(self.spot(spot), 0.5 * self.scale, unit.side));
        }
        for unit in state.units.iter().filter(|unit| state.spots(unit).next().is_some()) {
            let middle = state.spots(unit).map(|spot| self.spot(spot)).sum::<DVec2>() / f64::from(unit.men());
            let aside = if unit.side == Side::Attacker { 2.2 } else { -2.0 } * self.scale;
            sketch.text(middle + DVec2::Y * aside, 32.0, SIDES[unit.side], &(unit.id.index() + 1).to_string());
        }
    }
}
