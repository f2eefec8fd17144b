//! The heaps that fallen walls leave.

use escalade_base::Stream;
use escalade_castle::{Castle, End, Form, Material, Part, Rubble};
use escalade_terrain::geometry::convex;
use escalade_terrain::{DVec2, DVec3, Polygon};

use crate::scenery::boulder;
use crate::{Finish, Mesh};

const SPOKES: u32 = 12;

pub fn solids(castle: &Castle, heap: &Rubble) -> Vec<Mesh> {
    let mut stream = castle.seed.stream("rubble").fork_nth(heap.part.0.into());
    let stone = heap.material == Material::Stone;
    let centre = heap.outline.centroid();
    let spared = kept_clear(castle, heap);
    let spoke = |i| {
        let way = DVec2::from_angle(std::f64::consts::TAU * f64::from(i) / f64::from(SPOKES));
        let edge_m = convex::span(&heap.outline, centre, way).map_or(0.5, |(_, far)| far);
        let met = spared.iter().filter_map(|it| convex::span(it, centre, way)).filter(|(_, far)| *far > edge_m);
        let spread_m = edge_m + Rubble::SPREAD_M * stream.between(0.6, 1.0);
        let toe = centre + way * met.fold(spread_m, |reach_m, (near, _)| reach_m.min(near.max(edge_m)));
        let shoulder = (centre + way * edge_m * 0.9).extend(heap.top_m - stream.between(0.1, 0.4));
        (toe.extend(castle.terrain.height_at(toe).min(shoulder.z - 0.2) - 0.1), shoulder)
    };
    let (toes, shoulders): (Vec<DVec3>, Vec<DVec3>) = (0..SPOKES).map(spoke).unzip();
    let (root, peak) = (toes.iter().map(|toe| toe.z).fold(heap.top_m, f64::min) - 0.1, centre.extend(heap.top_m));
    let rings = [vec![centre.extend(root)], toes, shoulders, vec![peak]];
    let mut solids = vec![Mesh::loft(&rings, if stone { Finish::Rubble } else { Finish::Earth })];
    for (&toe, &shoulder) in rings[1].iter().zip(&rings[2]) {
        for spot in [toe.lerp(shoulder, stream.unit()), shoulder.lerp(peak, stream.unit())] {
            let is_clear = !spared.iter().any(|it| it.contains(spot.truncate()));
            solids.extend(Some(debris(spot, stone, &mut stream)).filter(|_| is_clear));
        }
    }
    solids
}

/// What a heap is kept off: the ground about the stairs that still stand near it, and the rooms of its neighbours.
fn kept_clear(castle: &Castle, heap: &Rubble) -> Vec<Polygon> {
    const CLEAR_M: f64 = 1.2;
    let near = heap.outline.bounds().grown(Rubble::SPREAD_M + 2.0 * CLEAR_M);
    let ground = |part: &Part| match &part.form {
        Form::Stair(stair) if stair.outline.bounds().meets(near) => {
            let is_low = stair.way.ends[0] == End::Ground || stair.way.path[0].z < heap.top_m;
            is_low.then(|| stair.outline.offset(CLEAR_M))
        }
        Form::Floor(floor) if floor.storey == 0 && floor.room.is_some() && floor.outline.bounds().meets(near) => {
            (part.piece != castle.part(heap.part).piece).then(|| floor.outline.offset(CLEAR_M / 2.0))
        }
        _ => None,
    };
    castle.parts.iter().filter(|part| part.stands()).filter_map(ground).collect()
}

fn debris(spot: DVec3, stone: bool, stream: &mut Stream) -> Mesh {
    if stone {
        return boulder(spot, stream.between(0.25, 0.65), Finish::Rubble, stream);
    }
    let half = DVec2::from_angle(stream.between(0.0, 7.0)).extend(stream.between(0.0, 0.3)) * stream.between(0.6, 1.4);
    Mesh::bar(spot - half, spot + half, 0.25, Finish::Beam)
}
