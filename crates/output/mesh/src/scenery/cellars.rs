//! What a walker needs of the ground over cellars: a way down through it, a ceiling, and no rock in the way.

use escalade_castle::{Castle, End, Stair};
use escalade_terrain::geometry::convex;
use escalade_terrain::{DVec3, Polygon};

use crate::{Face, Finish, Mesh};

/// From a vault's floor to its ceiling, where the ground allows.
const CEILING_M: f64 = 2.5;

/// The outlines of the stairs that come up through the ground.
pub fn wells(castle: &Castle) -> Vec<Polygon> {
    let breaks_ground = |stair: &&Stair| {
        let (ground_m, path) = (castle.terrain.height_at(stair.outline.centroid()), &stair.way.path);
        let is_from_a_cellar = matches!(stair.way.ends[0], End::Floor(_)) && path[0].z < ground_m - 1.0;
        is_from_a_cellar && path[path.len() - 1].z > ground_m - 2.0
    };
    castle.stairs().filter(breaks_ground).map(|stair| stair.outline.clone()).collect()
}

/// The ground with a hole at each of the [`wells`], along whose edges it was cut into triangles.
pub fn opened(ground: &Mesh, castle: &Castle) -> Mesh {
    let (wells, mut ground) = (wells(castle), ground.clone());
    let is_lid = |face: &&Face| {
        let middle = (ground.corners(face).into_iter().sum::<DVec3>() / 3.0).truncate();
        ground.across(face).z > 0.0 && wells.iter().any(|well| well.contains(middle))
    };
    ground.faces = ground.faces.iter().filter(|face| !is_lid(face)).copied().collect();
    ground
}

/// Those crags that do not break into a cellar or its stair.
pub fn rocks_clear<'a>(rocks: &'a [Mesh], castle: &Castle) -> Vec<&'a Mesh> {
    let below = |id| castle.part(id).floor().filter(|floor| floor.storey < 0);
    let floors = castle.parts.iter().filter_map(|part| below(part.id)).map(|it| (it.outline.clone(), it.level_m));
    let from_below = castle.stairs().filter(|it| matches!(it.way.ends[0], End::Floor(id) if below(id).is_some()));
    let hollows: Vec<(Polygon, f64)> =
        floors.chain(from_below.map(|it| (it.outline.clone(), it.way.path[0].z))).collect();
    let is_clear = |rock: &&Mesh| {
        let ((min, max), plan) = (rock.extent(), Polygon::hull(rock.points.iter().map(|point| point.truncate())));
        let is_level = |level_m: f64| level_m < max.z && min.z < level_m + CEILING_M;
        !hollows.iter().any(|(outline, level_m)| is_level(*level_m) && outline.meets(&plan))
    };
    rocks.iter().filter(is_clear).collect()
}

/// The ground is seen only from above, so without these the vaults would be open to the sky.
pub fn ceilings(castle: &Castle) -> Mesh {
    let vaults = castle.vaults().into_iter().flat_map(|(piece, _)| castle.parts_of(piece.id));
    let (mut slabs, stairs) = (Vec::new(), Vec::from_iter(castle.stairs()));
    for floor in vaults.filter(|part| part.stands()).filter_map(|part| part.floor()) {
        let ground_m = floor.outline.points().iter().map(|&at| castle.terrain.height_at(at)).fold(f64::MAX, f64::min);
        let top_m = (floor.level_m + CEILING_M + 0.1).min(ground_m - 0.05);
        let without = |shares: Vec<Vec<_>>, stair: &&Stair| {
            shares.iter().flat_map(|it| convex::without(it, &stair.outline)).collect()
        };
        let own = stairs.iter().filter(|stair| (stair.way.path[0].z - floor.level_m).abs() < 1.0);
        let shares = own.fold(vec![floor.outline.points().to_vec()], without);
        slabs.extend(shares.iter().map(|share| Mesh::prism(share, top_m - 0.1, top_m, Finish::Masonry)));
    }
    Mesh::gathered(&slabs)
}
