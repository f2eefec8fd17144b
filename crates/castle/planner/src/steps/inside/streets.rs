//! The streets and houses of a walled town.

use escalade_castle::{Building, BuildingUse, PieceKind, RoadKind};
use escalade_terrain::DVec2;

use super::buildings::Pattern;
use super::plots::Plot;
use super::ways;
use super::yard::{DOORSTEP_M, Yard};
use crate::draft::Draft;
use crate::shapes::outward;

const WIDTH_M: f64 = 3.0;
/// A street from the market is not worth making this near another.
const APART_M: f64 = 24.0;

/// Keeps a way round each large yard. In a town that has no streets yet, that way is the first of them.
pub fn lay_where_due(draft: &mut Draft, yards: &mut [Yard]) {
    let is_due = draft.brief.borough && draft.roads.iter().all(|road| road.kind != RoadKind::Street);
    for yard in yards {
        let circuit = ways::circuit(yard);
        if is_due {
            lay(draft, yard, circuit);
        }
    }
}

/// Lays a street round the town and others from the market out to it.
fn lay(draft: &mut Draft, yard: &mut Yard, circuit: Vec<DVec2>) {
    let spoke = |yard: &mut Yard, end: DVec2, roads: &[Vec<DVec2>]| {
        let halfway = yard.muster.0.lerp(end, 0.75);
        let lonely = roads.iter().all(|road| escalade_terrain::geometry::distance_to_path(halfway, road) > APART_M);
        lonely.then(|| yard.route(yard.muster.0, end)).flatten()
    };
    let mut roads: Vec<_> = draft.roads.iter().filter(|r| r.kind == RoadKind::Route).map(|r| r.path.clone()).collect();
    for &end in &circuit {
        if let Some(path) = spoke(yard, end, &roads) {
            draft.add_road(RoadKind::Street, path.iter().rev().copied(), WIDTH_M);
            roads.push(path);
        }
    }
    draft.add_road(RoadKind::Street, circuit, WIDTH_M);
}

/// Lines both sides of every street with houses.
pub fn line(draft: &mut Draft, yard: &mut Yard) {
    let stream = &mut draft.stream.fork("houses");
    let within = draft.roads.iter().filter(|road| matches!(road.kind, RoadKind::Route | RoadKind::Street));
    let legs = within.flat_map(|road| road.path.windows(2)).flat_map(|leg| [(leg[0], leg[1]), (leg[1], leg[0])]);
    for (from, to) in legs.collect::<Vec<_>>() {
        let (facing, mut at_m) = (-outward(from, to), 0.0);
        while at_m < from.distance(to) - 5.0 {
            let house = Pattern::house(draft.brief.tradition(), stream);
            let front = from.move_towards(to, at_m + house.length_m / 2.0) - facing * (DOORSTEP_M + 0.3);
            let plot =
                Plot { back: front - facing * house.depth_m, facing, length_m: house.length_m, depth_m: house.depth_m };
            if plot.claim(yard, 0.1) {
                let kind = PieceKind::Building(Building { purpose: BuildingUse::House, door: plot.door() });
                draft.add(kind, yard.ward, plot.footprint(), house.height_m);
                at_m += house.length_m + 0.3 + if stream.chance(0.15) { 3.0 } else { 0.0 };
            } else {
                at_m += 1.5;
            }
        }
    }
}
