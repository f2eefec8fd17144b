//! Floors, with wells for the stairs that come up through them.

use escalade_castle::{Castle, Floor, FloorKind, Material, Part, RoomUse, Stair};
use escalade_scenery::{Ambience, Palette, on_floor};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::convex;

use super::plain_finish;
use crate::{Finish, Mesh, things};

/// A floor stands this much proud of its level, so that it shows on the wall or the ground that it lies on.
pub const PROUD_M: f64 = 0.02;

pub fn solids(stairs: &[&Stair], part: &Part, floor: &Floor) -> Vec<Mesh> {
    let finish = match (floor.room.as_ref().map(|room| room.purpose), part.material) {
        (Some(RoomUse::Garden), _) => Finish::Grass,
        (Some(RoomUse::Lists), _) => Finish::Road,
        (_, Material::Stone) => Finish::Paving,
        (_, material) => plain_finish(material),
    };
    let bottom_m = floor.level_m - floor.thickness_m.max(PROUD_M);
    slabs(stairs, floor).iter().map(|slab| Mesh::prism(slab, bottom_m, floor.level_m + PROUD_M, finish)).collect()
}

/// The floor less its stair wells, as convex outlines.
pub fn slabs(stairs: &[&Stair], floor: &Floor) -> Vec<Vec<DVec2>> {
    let mut slabs = vec![floor.outline.points().to_vec()];
    let is_holed = floor.thickness_m > 0.0 || matches!(floor.kind, FloorKind::Room | FloorKind::Court);
    for stair in stairs.iter().filter(|stair| is_holed && comes_up_through(stair, floor)) {
        slabs = slabs.iter().flat_map(|slab| convex::without(slab, &stair.outline)).collect();
    }
    slabs
}

/// What a print shows of a garden's or the lists' things: those solids that stand on the ground.
pub fn open_air_things(castle: &Castle, part: &Part, floor: &Floor) -> Vec<Mesh> {
    let things = (floor.kind == FloorKind::Court && floor.room.is_some()).then(|| on_floor(castle, part, true));
    let palette = Palette::of(castle, Ambience::default());
    let solids = things.iter().flatten().flat_map(|standing| standing.solids(&palette));
    things::meshes(&solids.filter(|solid| solid.foot.z < floor.level_m + 0.005).collect::<Vec<_>>(), 0.5)
}

fn comes_up_through(stair: &Stair, floor: &Floor) -> bool {
    let heights = || stair.way.path.iter().map(|point| point.z);
    stair.outline.bounds().meets(floor.outline.bounds())
        && heights().any(|z| z < floor.level_m - 0.1)
        && heights().any(|z| z > floor.level_m - 0.1)
}
