//! What followed from a plan when it was last built.

use escalade_base::{Fault, Result};
use escalade_castle::{
    BuildingUse, Castle, Drawn, Facts, Form, Piece, PieceKind, Road, STOREY_M, TraditionSource, Unbuilt, Ward,
    check_terrain,
};
use escalade_terrain::geometry::mm;
use escalade_terrain::{DVec2, Earthwork, Ground, Terrain};
use serde::{Deserialize, Serialize};

use super::{piece_id, ward_id};

/// A castle's earthworks, roads, stairs and doors, and its pieces to the millimetre. Each is built again as it is
/// here for as long as it suits the plan.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Built {
    /// Where it stood and how high the ground was there, by which the ground is known again.
    pub origin: DVec2,
    pub elevation_m: f64,
    /// How far from the middle its ground reached.
    pub reach_m: f64,
    /// How far the patch of land reached that that was cut from, which decides where its woods grew.
    pub patch_m: Option<f64>,
    /// Its tradition, unless that is built in.
    pub tradition: Option<TraditionSource>,
    pub facts: Facts,
    pub drawn: Drawn,
    pub wards: Vec<Ward>,
    /// All but the lengths of wall, with the ids that they had among those.
    pub pieces: Vec<Piece>,
    pub unbuilt: Vec<Unbuilt>,
    pub roads: Vec<Road>,
    pub earthworks: Vec<Earthwork>,
    /// The natural ground, where no seed gives it.
    pub ground: Option<Ground>,
}

impl Built {
    /// Without its ground.
    pub fn of(castle: &Castle) -> Built {
        let ground = &castle.terrain.ground;
        let pieces = castle.pieces.iter().filter(|piece| piece.length().is_none());
        Built {
            origin: ground.origin,
            elevation_m: mm(ground.height_at(DVec2::ZERO)),
            reach_m: ground.bounds().max.x,
            patch_m: None,
            tradition: Some(castle.tradition.clone()).filter(|source| source.text.is_some()),
            facts: castle.facts.clone(),
            drawn: castle.drawn.clone(),
            wards: castle.wards.clone(),
            pieces: pieces.map(|piece| Piece { height_m: whole_height_m(castle, piece), ..piece.clone() }).collect(),
            unbuilt: castle.unbuilt.clone(),
            roads: castle.roads.clone(),
            earthworks: castle.terrain.earthworks.clone(),
            ground: None,
        }
    }

    pub(super) fn stood_on(&self, ground: &Ground) -> bool {
        ground.origin == self.origin && (ground.height_at(DVec2::ZERO) - self.elevation_m).abs() < 0.02
    }

    pub(super) fn piece(&self, id: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece_id(piece) == id)
    }

    pub(crate) fn ward(&self, id: &str) -> Option<&Ward> {
        self.wards.iter().find(|ward| ward_id(ward) == id)
    }

    /// It comes from a file that may have been edited, and its lists and measures are followed without looking.
    pub(super) fn check(&self) -> Result<()> {
        let level = || Ground::level(self.reach_m.clamp(1.0, 2000.0), self.elevation_m);
        let ground = self.ground.clone().unwrap_or_else(level);
        let room = ground.bounds().grown(300.0);
        check_terrain(&Terrain { earthworks: self.earthworks.clone(), ground })?;
        let is_line = |line: &[DVec2]| line.len() > 1 && line.iter().all(|&point| room.contains(point));
        let is_sound = |piece: &Piece| {
            let is_whole = match &piece.kind {
                PieceKind::Range { back, doors, .. } => back.len() == 2 && is_line(back) && !doors.is_empty(),
                PieceKind::Stair { flight: line, .. } | PieceKind::Drawbridge { axis: line, .. } => is_line(line),
                _ => true,
            };
            is_whole && piece.footprint.points().len() > 3 && is_line(piece.footprint.points())
        };
        let is_sound = (50.0..=2000.0).contains(&self.reach_m)
            && self.patch_m.is_none_or(|patch_m| (50.0..=2000.0).contains(&patch_m))
            && self.pieces.iter().all(is_sound)
            && !self.wards.is_empty()
            && self.wards.iter().all(|ward| (ward.level_m - self.elevation_m).abs() < 300.0)
            && self.roads.iter().all(|road| is_line(&road.path) && (0.5..=20.0).contains(&road.width_m))
            && self.unbuilt.iter().all(|unbuilt| is_line(&unbuilt.line));
        let fault = || Fault::new("a line or a measure is out of range", "undo the edit");
        is_sound.then_some(()).ok_or_else(fault)
    }
}

/// Its height before time wore it down, which its fallen floors still show.
pub(super) fn whole_height_m(castle: &Castle, piece: &Piece) -> f64 {
    use PieceKind::{Barbican, Curtain, Gate, Keep, Palisade, Range, Stair, Tower};
    if !castle.facts.ruin || piece.ward.is_none() {
        return piece.height_m;
    }
    let tops = castle.parts_of(piece.id).filter_map(|part| match (&part.form, &piece.kind) {
        (Form::Floor(floor), Curtain(_) | Palisade(_) | Tower { .. } | Gate(_) | Keep { .. } | Barbican { .. }) => {
            Some(floor.level_m)
        }
        (Form::Floor(floor), PieceKind::Garderobe { .. } | PieceKind::Dungeon { .. }) => Some(floor.level_m + STOREY_M),
        (Form::Stair(stair), Stair { .. }) => stair.way.path.last().map(|head| head.z),
        (Form::Roof(roof), Range { .. }) => Some(roof.eaves_m),
        (Form::Roof(roof), PieceKind::Building(it)) if it.purpose != BuildingUse::Well => Some(roof.eaves_m),
        _ => None,
    });
    tops.reduce(f64::max).map_or(piece.height_m, |top_m| mm(top_m - piece.base_m))
}
