//! The country about a castle: ground, water, rocks and trees.

mod block;
pub(crate) mod cellars;
mod ground;
mod plots;
mod rock;
mod setting;
mod sheet;

use escalade_castle::{Castle, Piece};
use escalade_scenery::{Standing, outdoors};
use escalade_terrain::{Bounds, EarthworkKind, Terrain};

pub(crate) use ground::Relief;
pub(crate) use rock::{all as rocks, boulder};
pub(crate) use setting::Setting;

use crate::{Detail, Mesh};

/// The least thickness of the block of ground.
const BLOCK_M: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenery {
    /// A closed block with a flat bottom: the lie of the land, its roads and fields, and the sides of its earthworks.
    pub ground: Mesh,
    /// Open sheets: the surfaces of rivers, lakes and moats.
    pub water: Mesh,
    /// Closed solids, sunk in the ground: crags against the faces of a rock, and boulders.
    pub rocks: Vec<Mesh>,
    /// The plants and the props on the ground.
    pub things: Vec<Standing>,
}

impl Scenery {
    pub(crate) fn of(setting: Setting, bounds: Bounds, detail: Detail) -> Scenery {
        let bounds = known(setting.terrain, bounds);
        let patches = setting.castle.map_or_else(Vec::new, plots::patches);
        let cells = if detail == Detail::Low { 40.0 } else { 130.0 };
        let relief = Relief::new(setting, bounds, cells, &patches);
        let (ground, water) = (relief.block(BLOCK_M), relief.water());
        Scenery {
            ground,
            water,
            rocks: rock::all(setting, bounds),
            things: outdoors(setting.terrain, setting.castle, bounds),
        }
    }
}

fn known(terrain: &Terrain, bounds: Bounds) -> Bounds {
    let known = terrain.ground.bounds();
    Bounds { min: bounds.min.max(known.min), max: bounds.max.min(known.max) }
}

/// The box round the defences and those pieces that are `wanted`, with as much of a margin as the ground has.
pub(crate) fn precinct(castle: &Castle, margin_m: f64, wanted: impl Fn(&Piece) -> bool) -> Bounds {
    let defences = castle.terrain.earthworks.iter().filter(|earthwork| earthwork.kind != EarthworkKind::Yard);
    let dug = defences.map(|earthwork| earthwork.shape.outline.bounds());
    let built = castle.pieces.iter().filter(|piece| wanted(piece)).map(|piece| piece.footprint.bounds());
    known(&castle.terrain, dug.chain(built).fold(castle.walled_bounds(), Bounds::with).grown(margin_m))
}
