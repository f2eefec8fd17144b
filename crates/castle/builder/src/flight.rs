//! Straight flights with room for a walker to turn, and the headroom of every stair.

use escalade_castle::{Block, Castle, Part, Stair, StairKind};
use escalade_terrain::{Bounds, DVec3, Polygon};

use crate::berth::Berth;
use crate::solid::{block, cut, place};

/// Of a flight that is entered from its side, where the walker turns on the first step.
pub const WIDTH_M: f64 = 1.4;
/// The floor that is left free past the end of a flight.
pub const LANDING_M: f64 = 0.4;
/// The way along its open side.
pub const AISLE_M: f64 = 1.0;
/// How far a flight from a yard leads on to the wall walk.
pub const ON_TO_WALK_M: f64 = 0.5;
/// Rise over run. The agent of `docs/models.md` climbs 60°, which is 1.73.
pub const STEEPEST: f64 = 1.55;
/// The level part of a flight's own ground, at each end.
const THRESHOLD_M: f64 = 0.3;
const HEADROOM_M: f64 = 2.2;

/// The path up a flight that fills a berth, from before its front to before its front again.
pub fn path(berth: Berth, foot_m: f64, head_m: f64) -> Vec<DVec3> {
    let run_m = ((head_m - foot_m) / STEEPEST).clamp(berth.width_m - 2.0 * THRESHOLD_M, berth.width_m);
    let [foot, head] = [-0.5, 0.5].map(|end| berth.centre + berth.facing.perp() * run_m * end);
    let off = berth.facing * 0.9;
    vec![place(foot + off, foot_m), place(foot, foot_m), place(head, head_m), place(head + off, head_m)]
}

/// Cuts back any wall that reaches into a stair, as a corner turret may, or a curtain that comes aslant to a tower.
pub fn clear_headroom(castle: &mut Castle) {
    let gaps: Vec<(Bounds, Block)> =
        castle.stairs().flat_map(headroom).map(|gap| (gap.outline.bounds(), gap)).collect();
    for wall in castle.parts.iter_mut().filter_map(Part::wall_mut) {
        let reach = Bounds::of(wall.blocks.iter().flat_map(|block| block.outline.points()).copied());
        gaps.iter().filter(|(bounds, _)| bounds.meets(reach)).for_each(|(_, gap)| cut(&mut wall.blocks, gap));
    }
}

fn headroom(stair: &Stair) -> impl Iterator<Item = Block> {
    let (path, is_spiral) = (&stair.way.path, stair.kind == StairKind::Spiral);
    let over = move |leg: &[DVec3]| {
        let ([from, to], is_level) = ([leg[0], leg[1]].map(DVec3::truncate), (leg[1].z - leg[0].z).abs() < 0.01);
        // One who turns off the head of a flight needs room behind him and before.
        let turns_off = !is_spiral && is_level && leg[0].z > path[0].z;
        let beyond = (to - from).try_normalize()? * if turns_off { LANDING_M } else { 0.0 };
        let outline = Polygon::strip(from - beyond, to + beyond, stair.way.width_m - 0.1);
        (is_level || !is_spiral).then(|| block(outline, leg[0].z + 0.01, leg[1].z + HEADROOM_M))
    };
    let well =
        is_spiral.then(|| block(stair.outline.offset(-0.02), path[0].z + 0.01, path[path.len() - 1].z + HEADROOM_M));
    path.windows(2).filter_map(over).chain(well)
}
