//! Doors, doorways, stairs and drawbridges.

use escalade_castle::{Castle, End, Form, Part, PieceKind, Way};
use escalade_terrain::{DVec2, DVec3};

use super::Survey;
use crate::{Footing, INCH_M, LaneId, LaneKind, Spot, SpotId};

/// The width that each file of men needs in a gateway.
const FILE_M: f64 = 1.2;
/// How far from its end a way looks for the ground, on the plan and in height.
const REACH_M: f64 = 3.2;
const SILL_M: f64 = 1.5;

impl Survey<'_> {
    pub(super) fn lay_lanes(&mut self, castle: &Castle) {
        for part in &castle.parts {
            let kind = match &part.form {
                Form::Door(door) => LaneKind::Door { part: part.id, kind: door.kind },
                Form::Stair(stair) => LaneKind::Stair { part: part.id, kind: stair.kind, trip_step: stair.trip_step },
                Form::Bridge(bridge) => LaneKind::Drawbridge { gate: bridge.gate },
                _ => LaneKind::Doorway,
            };
            part.ways().iter().for_each(|way| self.lay_way(castle, part, way, kind));
        }
    }

    fn lay_way(&mut self, castle: &Castle, part: &Part, way: &Way, kind: LaneKind) {
        let is_door = matches!(kind, LaneKind::Door { .. });
        let is_stair = matches!(kind, LaneKind::Stair { .. });
        let count = if is_stair { 1 } else { ((way.width_m / FILE_M + 0.1) as u32).max(1) };
        let across = (way.path[way.path.len() - 1] - way.path[0]).truncate().normalize_or(DVec2::X).perp().extend(0.0);
        let mut files: Vec<([SpotId; 2], Vec<DVec3>)> = Vec::new();
        for file in 0..count {
            let shift = across * way.width_m * ((f64::from(file) + 0.5) / f64::from(count) - 0.5);
            let path: Vec<DVec3> = way.path.iter().map(|&point| point + shift).collect();
            let ends = [(way.ends[0], path[0]), (way.ends[1], path[path.len() - 1])];
            if let [Some(outer), Some(inner)] = ends.map(|(end, point)| self.spot_at_end(castle, end, point))
                && outer != inner
                && files.iter().all(|(ends, _)| *ends != [outer, inner])
            {
                // Nobody stands in a door, so that it can never shut on a man.
                files.push(([outer, inner], if is_door { Vec::new() } else { paces(&path) }));
            }
        }
        if files.is_empty() {
            return;
        }
        let floors = way.ends.iter().filter_map(|end| if let End::Floor(floor) = end { Some(*floor) } else { None });
        let lane = self.add_lane(kind, floors.chain((!is_door).then_some(part.id)));
        let piece = castle.piece(part.piece);
        let under_sky = matches!(piece.kind, PieceKind::Stair { .. } | PieceKind::Drawbridge { .. });
        // A man on a drawbridge is not yet in the ward that it serves.
        let is_bridge = matches!(kind, LaneKind::Drawbridge { .. });
        let like = Spot {
            at: DVec3::ZERO,
            footing: Footing::Lane(lane),
            ward: if is_bridge { self.spots[files[0].0[0].index()].ward } else { piece.ward },
            piece: (!under_sky).then_some(piece.id),
        };
        let going = if is_stair { self.going.stairs } else { 1.0 };
        for (ends, between) in files {
            self.add_file(lane, ends, between.into_iter().map(|at| Spot { at, ..like }), going);
        }
    }

    fn spot_at_end(&self, castle: &Castle, end: End, point: DVec3) -> Option<SpotId> {
        match end {
            End::Floor(floor) if !self.floor_spots[floor.index()].is_empty() => {
                self.nearest_of(&self.floor_spots[floor.index()], point.truncate())
            }
            _ => self.ground_by(castle, point.truncate(), REACH_M, |at| (at.z - point.z).abs() <= SILL_M),
        }
    }

    /// Adds one file to a lane: new spots in a row between two that exist.
    pub(super) fn add_file(
        &mut self,
        lane: LaneId,
        [outer, inner]: [SpotId; 2],
        between: impl IntoIterator<Item = Spot>,
        going: f64,
    ) {
        let mut file = vec![outer];
        file.extend(between.into_iter().map(|spot| self.add_spot(spot)));
        file.push(inner);
        file.windows(2).for_each(|step| self.link(step[0], step[1], lane, going));
        self.lanes[lane.index()].files.push(file);
    }
}

/// Points about an inch apart along a path, without its ends.
pub fn paces(path: &[DVec3]) -> Vec<DVec3> {
    let length: f64 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let steps = (length / INCH_M).round().max(1.0);
    let point = |mut left: f64| {
        for leg in path.windows(2) {
            let span = leg[0].distance(leg[1]);
            if left < span {
                return leg[0].lerp(leg[1], left / span);
            }
            left -= span;
        }
        path[path.len() - 1]
    };
    (1..steps as u32).map(|step| point(length * f64::from(step) / steps)).collect()
}
