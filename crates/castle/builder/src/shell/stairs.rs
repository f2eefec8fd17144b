//! The stair that climbs through a shell, each flight above the last.

use std::f64::consts::TAU;

use escalade_base::most;
use escalade_castle::{End, Material, StairKind, Way};
use escalade_terrain::geometry::{convex, outward};
use escalade_terrain::{DVec2, DVec3, Polygon};

use super::{Raised, Shell};
use crate::berth::{Berth, Walls, clearest};
use crate::flight;
use crate::mason::{BATTLEMENT_M, Mason};
use crate::solid::{block, place};

const SPIRAL_M: f64 = 3.0;
const SPIRAL_SIDES: u32 = 8;
const FLIGHT_M: f64 = 3.2;
/// A flight is sited by this much of its width, next to the wall. Another figure would move the stairs of a saved castle
/// when it is edited.
const SITED_M: f64 = 1.1;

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
            StairKind::Straight => self.flight().outline(),
            StairKind::Spiral => Polygon::regular(
                centre,
                SPIRAL_M / 2.0,
                SPIRAL_SIDES,
                facing.to_angle() + TAU / f64::from(2 * SPIRAL_SIDES),
            ),
        }
    }

    fn flight(self) -> Berth {
        Berth { width_m: FLIGHT_M, ..self.berth }.with_front(flight::WIDTH_M - SITED_M)
    }

    pub fn width_m(self) -> f64 {
        if self.kind == StairKind::Spiral { 1.2 } else { flight::WIDTH_M }
    }

    /// The way along a flight's open side. A spiral needs none.
    pub fn aisle(self) -> Option<Berth> {
        (self.kind == StairKind::Straight).then(|| self.flight().with_front(flight::AISLE_M))
    }

    /// The top step, after a rise of so much.
    pub fn head(self, rise_m: f64) -> DVec2 {
        let path = self.path(0.0, rise_m);
        path[path.len() - 2].truncate()
    }

    /// From a point on the floor below to one on the floor above.
    fn path(self, foot_m: f64, head_m: f64) -> Vec<DVec3> {
        const TREAD_RADIUS_M: f64 = 0.85;
        if self.kind == StairKind::Straight {
            return flight::path(self.flight(), foot_m, head_m);
        }
        let Berth { centre, facing, .. } = self.berth;
        // Anticlockwise, which is to the left for the climber.
        let treads: Vec<DVec2> = (0..=SPIRAL_SIDES)
            .map(|side| DVec2::from_angle(TAU * f64::from(side) / f64::from(SPIRAL_SIDES)))
            .map(|turn| centre + turn.rotate(facing) * TREAD_RADIUS_M)
            .collect();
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
        let (width_m, depth_m) = (FLIGHT_M + 2.0 * flight::LANDING_M, SITED_M);
        let middle = Berth { centre: room.centroid(), facing: self.axis.perp(), width_m, depth_m };
        let berth = clearest(Walls::of(room).berths(width_m, depth_m, 1.0), &self.clear).unwrap_or(middle);
        self.settle(Well { kind: StairKind::Straight, berth });
        berth
    }

    /// Moves the flight that was just sited to where it leaves the most to spare, both at the doorways and by this
    /// measure of its aisle.
    pub fn move_flight(&mut self, spare_m: impl Fn(Berth) -> f64) {
        let Some(sited) = self.well else { return };
        self.clear.pop();
        let doorways: Vec<Berth> = self.clear.iter().map(|doorway| doorway.at_a_pinch()).collect();
        let walls = Walls::of(&self.inner);
        let wells = walls.berths(sited.berth.width_m, sited.berth.depth_m, 1.0).map(|berth| Well { berth, ..sited });
        let best = most(wells, |well| well.flight().room_m(&doorways).min(well.aisle().map_or(0.0, &spare_m)));
        self.settle(best.unwrap_or(sited));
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
        let material = if well.kind == StairKind::Spiral { Material::Stone } else { Material::Timber };
        for upper in 1..self.floors.len() {
            let floors = [upper - 1, upper].map(|storey| self.floor_at(storey, well.berth.centre));
            let path = well.path(self.shell.levels[upper - 1], self.shell.levels[upper]);
            let way = Way { ends: floors.map(End::Floor), path, width_m: well.width_m() };
            mason.stair(self.shell.piece, material, well.kind, way, well.outline(), &floors);
        }
    }
}
