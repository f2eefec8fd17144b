//! Which furniture and props stop a walker.

use std::collections::BTreeMap;

use escalade_castle::{Castle, End, FurnishingKind, PartId};
use escalade_scenery::Standing;
use escalade_terrain::{DVec2, DVec3, Polygon};

/// The width that is kept clear at each stair and doorway, and across a floor from one to the next. A castle is
/// furnished for men who can squeeze past things.
const THRESHOLD_M: f64 = 2.4;
const AISLE_M: f64 = 1.1;

pub struct Obstacles {
    /// The ground that is kept clear, with the heights of its ends.
    lanes: Vec<(Polygon, [f64; 2])>,
}

impl Obstacles {
    pub fn of(castle: &Castle) -> Obstacles {
        let lane = |from: DVec3, to: DVec3, width_m: f64| {
            let beyond = (to - from).truncate().try_normalize()? * width_m / 2.0;
            Some((Polygon::strip(from.truncate() - beyond, to.truncate() + beyond, width_m), [from.z, to.z]))
        };
        let (mut lanes, mut exits) = (Vec::new(), BTreeMap::<PartId, Vec<DVec2>>::new());
        for part in &castle.parts {
            for way in part.ways() {
                lanes.extend(way.path.windows(2).filter_map(|leg| lane(leg[0], leg[1], THRESHOLD_M)));
                for (end, at) in way.ends.into_iter().zip([way.path[0], way.path[way.path.len() - 1]]) {
                    let End::Floor(id) = end else { continue };
                    exits.entry(id).or_default().push(at.truncate());
                }
            }
            let Some(floor) = part.floor() else { continue };
            for (id, other) in floor.joins.iter().filter_map(|&id| Some((id, castle.part(id).floor()?))) {
                let seam = floor.outline.nearest_on_edge(other.outline.centroid());
                [part.id, id].into_iter().for_each(|id| exits.entry(id).or_default().push(seam));
            }
        }
        for (floor, mut exits) in exits.into_iter().filter_map(|(id, exits)| Some((castle.part(id).floor()?, exits))) {
            exits.sort_by(|a, b| a.dot(floor.axis).total_cmp(&b.dot(floor.axis)));
            lanes.extend(
                exits
                    .windows(2)
                    .filter_map(|it| lane(it[0].extend(floor.level_m), it[1].extend(floor.level_m), AISLE_M)),
            );
        }
        Obstacles { lanes }
    }

    /// Small things are kicked aside, and a bush is pushed through. So is a flag or a bough that reaches a way above.
    pub fn include(&self, Standing { thing, level_m }: &Standing, reach_m: DVec3) -> bool {
        let (kind, outline) = (thing.kind, thing.outline());
        let bounds = outline.bounds();
        let is_on = |(lane, ends): &(Polygon, [f64; 2])| {
            if ends.iter().any(|end_m| (end_m - level_m).abs() < 1.0) {
                lane.bounds().meets(bounds) && lane.meets(&outline)
            } else {
                ends.iter().any(|end_m| (0.0..reach_m.z).contains(&(end_m - level_m)))
                    && lane.is_near(thing.centre, reach_m.truncate().max_element())
            }
        };
        !kind.is_flat() && !kind.is_trifle() && kind != FurnishingKind::Bush && !self.lanes.iter().any(is_on)
    }
}
