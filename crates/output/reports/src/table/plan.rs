//! The measured plan of a table, with the attacker's edge at the bottom.

use std::cell::RefCell;
use std::collections::BTreeSet;

use escalade_battle::{ObstacleKind, Side, State, TableGame, Tabletop};
use escalade_castle::{Piece, PieceKind};
use escalade_navgraph::{Footing, INCH_M, LaneKind, SpotId};
use escalade_terrain::{DVec2, EarthworkKind, Polygon, Region, dvec2};
use serde::Serialize;
use ts_rs::TS;

use super::key::{GROUND, Sign, key};
use super::measures::named_pieces;
use super::terms::Game;
use crate::sketch::{INK, SIDES, Sketch, through};

/// Room for the rulers.
const MARGIN: f64 = 42.0;
const LARGEST: DVec2 = dvec2(1060.0, 860.0);

#[derive(Serialize, TS)]
pub struct TablePicture {
    pub svg: String,
    /// The inches along and in of its bottom left corner, and of its top right.
    pub corners: [[f64; 2]; 2],
    /// To all that it shows, as SVG.
    pub key: String,
}

struct Plan<'a> {
    game: Game<'a>,
    /// The picture's units in an inch.
    scale: f64,
    shown: RefCell<BTreeSet<Sign>>,
}

/// Either the zones, or the figures as they stand. The obstacles and the damage are the state's.
pub(super) fn picture(game: Game<'_>, state: &State, with_figures: bool) -> TablePicture {
    let size = game.terms.top.frame.size;
    let plan = Plan { game, scale: (LARGEST / size).min_element(), shown: RefCell::default() };
    let mut sketch = Sketch::new(size * plan.scale + 2.0 * MARGIN);
    sketch.block(DVec2::splat(MARGIN), size * plan.scale, GROUND);
    sketch.within(DVec2::splat(MARGIN), size * plan.scale, |sketch| {
        plan.ground(sketch);
        plan.works(sketch, state);
        for side in Side::BOTH.into_iter().filter(|_| !with_figures) {
            plan.dots(sketch, Sign::Zone(side), &game.ground.zones[side]);
        }
        for obstacle in &state.obstacles {
            let sign = if obstacle.kind == ObstacleKind::Caltrops { Sign::Caltrops } else { Sign::Spikes };
            plan.dots(sketch, sign, &obstacle.spots);
        }
    });
    plan.rulers(&mut sketch);
    // With figures it is for a phone.
    plan.marks(&mut sketch, state, if with_figures { 1.8 } else { 1.0 });
    if with_figures {
        plan.figures(&mut sketch, state);
    }
    let margin = DVec2::splat(MARGIN / plan.scale);
    let corners = [-margin, size + margin].map(|corner| corner.to_array());
    TablePicture { svg: sketch.finish(), corners, key: key(&plan.shown.into_inner()) }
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

    /// Puts a sign in the key, if what it stands for is on the table.
    fn noting(&self, sign: Sign, is_on_the_table: bool) -> Sign {
        self.shown.borrow_mut().extend(is_on_the_table.then_some(sign));
        sign
    }

    fn table(&self) -> Polygon {
        let frame = self.game.terms.top.frame;
        Polygon::rectangle(frame.centre, frame.ahead, frame.size.y * INCH_M, frame.size.x * INCH_M)
    }

    fn outline(&self, ring: &Polygon) -> String {
        if ring.meets(&self.table()) {
            through(ring.points().iter().map(|&point| self.at(point))) + "z"
        } else {
            String::new()
        }
    }

    fn area(&self, sketch: &mut Sketch, sign: Sign, ring: &Polygon) {
        let outline = self.outline(ring);
        self.noting(sign, !outline.is_empty()).fill(sketch, &outline);
    }

    fn region(&self, sketch: &mut Sketch, sign: Sign, region: &Region) {
        let table = self.table();
        let is_crossed = region.rings().flat_map(Polygon::edges).any(|(from, to)| table.meets_segment(from, to));
        let outline: String = region.rings().map(|ring| self.outline(ring)).collect();
        self.noting(sign, is_crossed || region.contains(table.centroid())).fill(sketch, &outline);
    }

    fn stroke(&self, sketch: &mut Sketch, sign: Sign, ends: [DVec2; 2]) {
        if self.table().meets_segment(ends[0], ends[1]) {
            self.noting(sign, true).stroke(sketch, ends.map(|end| self.at(end)), self.scale);
        }
    }

    fn dots(&self, sketch: &mut Sketch, sign: Sign, spots: &[SpotId]) {
        self.noting(sign, !spots.is_empty()).dots(sketch, spots.iter().map(|&spot| self.spot(spot)), self.scale);
    }

    fn ground(&self, sketch: &mut Sketch) {
        let (terrain, field) = (&self.game.castle.terrain, &self.game.site.field);
        for wood in &terrain.ground.woods {
            self.region(sketch, if wood.dense { Sign::DenseWoods } else { Sign::LightWoods }, &wood.shape);
        }
        terrain.ground.waters.iter().for_each(|water| self.region(sketch, Sign::Water, &water.shape));
        for work in &terrain.earthworks {
            let sign = match work.kind {
                EarthworkKind::WetDitch => Sign::Water,
                EarthworkKind::Ford => Sign::Ford,
                EarthworkKind::DryDitch => Sign::Ditch,
                EarthworkKind::Terrace => Sign::Rock,
                EarthworkKind::Ramp | EarthworkKind::Path | EarthworkKind::Bridge => Sign::Road,
                EarthworkKind::Yard => {
                    sketch.area(&work.shape.rings().map(|ring| self.outline(ring)).collect::<String>(), GROUND, 0.0);
                    continue;
                }
            };
            self.region(sketch, sign, &work.shape);
        }
        for (_, lane) in
            field.lanes().filter(|(_, it)| matches!(it.kind, LaneKind::Causeway | LaneKind::Drawbridge { .. }))
        {
            for file in lane.files.iter().filter(|file| file.iter().all(|&it| field.spot(it).footing != Footing::None))
            {
                self.stroke(sketch, Sign::Crossing, [file[0], file[file.len() - 1]].map(|end| field.spot(end).plan()));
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
            let outline = &piece.footprint;
            match piece.kind {
                PieceKind::Dungeon { .. }
                | PieceKind::Drawbridge { .. }
                | PieceKind::Garderobe { .. }
                | PieceKind::Vaults(_)
                | PieceKind::Tiltyard
                | PieceKind::Garden => {}
                _ if is_down(piece) => self.area(sketch, Sign::Breach, outline),
                PieceKind::Stair { flight, .. } => self.stroke(sketch, Sign::Stair, flight),
                PieceKind::Curtain(_) | PieceKind::Palisade(_) => self.area(sketch, Sign::Wall, outline),
                PieceKind::Building(_) | PieceKind::Range { .. } => self.area(sketch, Sign::Building, outline),
                _ => self.area(sketch, Sign::Tower, outline),
            }
            let axis = match &piece.kind {
                PieceKind::Gate(gate) => Some(gate.axis),
                PieceKind::Barbican { axis, .. } => Some(*axis),
                _ => None,
            };
            axis.into_iter().for_each(|ends| sketch.line(ends.map(|end| self.at(end)), GROUND, 1.8 * self.scale));
        }
        let doors = site.parts().iter().filter(|part| state.is_solid(part.id)).filter_map(|part| part.door());
        for door in doors.filter(|door| {
            door.way.ends.contains(&escalade_castle::End::Ground) || door.kind != escalade_castle::DoorKind::Door
        }) {
            self.stroke(sketch, Sign::Door, door.leaf);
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
        let badge =
            |sketch: &mut Sketch, sign, at, letter: &str| self.noting(sign, true).badge(sketch, at, size, letter);
        for (piece, number) in named_pieces(self.game).zip(1..) {
            sketch.text(self.at(piece.footprint.centroid()), 20.0, INK, &format!("{number}"));
        }
        for wall in field.footholds() {
            let (foot, head) = (self.spot(wall.foot), self.spot(wall.head));
            let outward = (foot - head).normalize_or(DVec2::Y);
            sketch.line([foot, foot.midpoint(head)], INK, 2.0);
            badge(sketch, Sign::Place, foot + outward * 6.0 * size, &Tabletop::letter(wall.id.index()).to_string());
            if state.ladder_at(wall.id).is_some_and(|ladder| ladder.raised) {
                sketch.ladder([foot - outward * 4.0, head], 0.7 * self.scale);
            }
        }
        if state.before.arrivals.iter().any(|it| it.side == Side::Defender) {
            let aside = if top.entry == top.mark { 24.0 } else { 0.0 };
            badge(sketch, Sign::Entry, self.at(top.entry) - DVec2::Y * aside, "R");
        }
        for placed in state.fixtures.all().iter().filter(|_| top.game == TableGame::Sally).take(1) {
            self.area(sketch, Sign::Engine, &placed.fixture.outline());
        }
        if !matches!(top.game, TableGame::Escalade | TableGame::Raid) {
            badge(sketch, Sign::Mark, self.at(top.mark), "");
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
