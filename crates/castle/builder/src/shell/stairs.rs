//! The stair that climbs through a shell, each flight above the last.

use std::f64::consts::TAU;

use escalade_castle::{End, Material, StairKind, Way};
use escalade_terrain::geometry::{convex, outward};
use escalade_terrain::{DVec2, DVec3, Polygon};

use super::{Raised, Shell};
use crate::berth::{Berth, Walls, clearest};
use crate::mason::{BATTLEMENT_M, Mason};
use crate::solid::{block, place};

const SPIRAL_M: f64 = 3.0;
const SPIRAL_SIDES: u32 = 8;
const FLIGHT_M: f64 = 3.2;
const FLIGHT_WIDTH_M: f64 = 1.1;
/// What is left free at each end of a flight, to step off it.
const LANDING_M: f64 = 0.4;

/// Where the stair is. It is entered and left at its front.
#[derive(Clone, Copy)]
pub struct Well {
    pub kind: StairKind,
    pub berth: Berth,
}

impl Well {
    pub fn outline(self) -> Polygon {
        let Berth { centre, facing, .. } = self.berth;
        match self.kind {
            StairKind::Straight => Polygon::rectangle(centre, facing, FLIGHT_WIDTH_M, FLIGHT_M),
            StairKind::Spiral => Polygon::regular(
                centre,
                SPIRAL_M / 2.0,
                SPIRAL_SIDES,
                facing.to_angle() + TAU / f64::from(2 * SPIRAL_SIDES),
            ),
        }
    }

    /// The top step.
    pub fn head(self) -> DVec2 {
        let path = self.path(0.0, 1.0);
        path[path.len() - 2].truncate()
    }

    /// From a point on the floor below to one on the floor above.
    fn path(self, foot_m: f64, head_m: f64) -> Vec<DVec3> {
        const TREAD_RADIUS_M: f64 = 0.85;
        let Berth { centre, facing, .. } = self.berth;
        let treads: Vec<DVec2> = match self.kind {
            StairKind::Straight => [-0.5, 0.5].map(|end| centre + facing.perp() * FLIGHT_M * end).into(),
            // Anticlockwise, which is to the left for the climber.
            StairKind::Spiral => (0..=SPIRAL_SIDES)
                .map(|side| DVec2::from_angle(TAU * f64::from(side) / f64::from(SPIRAL_SIDES)))
                .map(|turn| centre + turn.rotate(facing) * TREAD_RADIUS_M)
                .collect(),
        };
        let last = treads.len() - 1;
        let height_m = |tread: usize| foot_m + (head_m - foot_m) * tread as f64 / last as f64;
        let off = |tread: usize| place(treads[tread] + facing * 0.9, height_m(tread));
        [off(0)]
            .into_iter()
            .chain((0..=last).map(|tread| place(treads[tread], height_m(tread))))
            .chain([off(last)])
            .collect()
    }
}

impl Shell<'_> {
    /// Finds the place for the kind of stair that the castle has in its towers.
    pub fn site_stair(&mut self, mason: &Mason) {
        if mason.plan.facts.spiral_stairs && self.material == Material::Stone {
            self.site_spiral();
        } else {
            self.site_flight(&self.inner.clone());
        }
    }

    /// A straight flight along a wall of a room.
    pub fn site_flight(&mut self, room: &Polygon) -> Berth {
        let (width_m, depth_m) = (FLIGHT_M + 2.0 * LANDING_M, FLIGHT_WIDTH_M);
        let middle = Berth { centre: room.centroid(), facing: self.axis.perp(), width_m, depth_m };
        let berth = clearest(Walls::of(room).berths(width_m, depth_m, 1.0), &self.clear).unwrap_or(middle);
        self.settle(Well { kind: StairKind::Straight, berth });
        berth
    }

    /// A spiral is sunk into the wall, which leaves more of the rooms free.
    fn site_spiral(&mut self) {
        let middle = self.outline.centroid();
        let inset_m = self.thickness_m.min(BATTLEMENT_M) + SPIRAL_M / 2.0;
        let centres = self.outline.edges().fold(self.outline.points().to_vec(), |centres, (a, b)| {
            convex::beyond(&centres, a - outward(a, b) * inset_m, -outward(a, b))
        });
        let berth = |centre: DVec2| Berth::new(centre, (middle - centre).normalize_or(self.axis), SPIRAL_M, SPIRAL_M);
        let berth = clearest(centres.into_iter().map(berth), &self.clear).unwrap_or(berth(middle));
        let well = Well { kind: StairKind::Spiral, berth };
        self.hollows.push(block(well.outline(), self.levels[0], self.top_m()));
        self.settle(well);
    }

    fn settle(&mut self, well: Well) {
        self.clear.push(Berth { depth_m: well.berth.depth_m + 1.2, ..well.berth });
        self.well = Some(well);
    }
}

impl Raised<'_> {
    pub(super) fn build_stairs(&self, mason: &mut Mason) {
        let Some(well) = self.shell.well else { return };
        let (material, width_m) = match well.kind {
            StairKind::Spiral => (Material::Stone, 1.2),
            StairKind::Straight => (Material::Timber, FLIGHT_WIDTH_M),
        };
        for upper in 1..self.floors.len() {
            let floors = [upper - 1, upper].map(|storey| self.floor_at(storey, well.berth.centre));
            let path = well.path(self.shell.levels[upper - 1], self.shell.levels[upper]);
            let way = Way { ends: floors.map(End::Floor), path, width_m };
            mason.stair(self.shell.piece, material, well.kind, way, well.outline(), &floors);
        }
    }
}
