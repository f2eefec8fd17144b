//! The fires and lamps on one floor.

use escalade_castle::{Castle, STOREY_M};
use escalade_map::{Frame, SQUARE_M, cut_m};
use escalade_scenery::{Lamp, lamps};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::to_mm;

use crate::area::is_within;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub at: DVec2,
    /// How many squares its dim light reaches. It is bright for half as many.
    pub range: f64,
    /// As 0xRRGGBB.
    pub colour: u32,
}

/// Those of the storey, and those under the sky that it looks down on.
pub fn lights(castle: &Castle, storey: i8, frame: &Frame) -> Vec<Light> {
    let is_shown = |lamp: &Lamp| {
        let Some(part) = lamp.floor.map(|id| castle.part(id)) else { return storey >= 0 };
        let height_m = cut_m(castle.piece(part.piece), storey);
        part.floor().is_some_and(|floor| match floor.kind {
            kind if kind.is_open() => floor.level_m <= height_m,
            _ => (floor.level_m..floor.level_m + STOREY_M).contains(&height_m),
        })
    };
    let light = |Lamp { flame, at, .. }| Light {
        at: to_mm(frame.point(at.truncate())),
        range: flame.reach_m() / SQUARE_M,
        colour: flame.colour(),
    };
    let lights = lamps(castle).into_iter().filter(is_shown).map(light);
    lights.filter(|light| is_within(frame, light.at)).collect()
}
