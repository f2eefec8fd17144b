//! Finding room for an oblong thing within a convex room.

use escalade_base::least;
use escalade_terrain::geometry::outward;
use escalade_terrain::{DVec2, Polygon};

use crate::solid::extent;

/// The ground that a thing takes up.
#[derive(Clone, Copy, Debug)]
pub struct Berth {
    pub centre: DVec2,
    /// The unit vector from its back to its front.
    pub facing: DVec2,
    pub width_m: f64,
    pub depth_m: f64,
}

impl Berth {
    pub fn new(centre: DVec2, facing: DVec2, width_m: f64, depth_m: f64) -> Berth {
        Berth { centre, facing, width_m, depth_m }
    }

    /// The least oblong round an outline, set square to its first edge.
    pub fn round(outline: &Polygon) -> Berth {
        let facing = -outward(outline.points()[0], outline.points()[1]);
        let [(back, front), (right, left)] = [facing, facing.perp()].map(|axis| extent(outline, axis));
        let centre = facing * back.midpoint(front) + facing.perp() * right.midpoint(left);
        Berth { centre, facing, width_m: left - right, depth_m: front - back }
    }

    pub fn outline(self) -> Polygon {
        Polygon::rectangle(self.centre, self.facing, self.depth_m, self.width_m)
    }

    /// How far it reaches from its centre along a unit vector.
    fn reach_m(self, way: DVec2) -> f64 {
        (way.dot(self.facing).abs() * self.depth_m + way.perp_dot(self.facing).abs() * self.width_m) / 2.0
    }

    /// The widest straight gap between the two; less than 0 if they overlap.
    fn gap_m(self, other: Berth) -> f64 {
        self.gap_before_m(other).max(other.gap_before_m(self))
    }

    /// The wider of the gaps along its own two axes.
    #[inline]
    fn gap_before_m(self, other: Berth) -> f64 {
        let (to, across) = (other.centre - self.centre, self.facing.perp());
        let ahead_m = to.dot(self.facing).abs() - self.depth_m / 2.0 - other.reach_m(self.facing);
        ahead_m.max(to.dot(across).abs() - self.width_m / 2.0 - other.reach_m(across))
    }

    /// The gap to the nearest of these.
    pub fn room_m(self, others: &[Berth]) -> f64 {
        others.iter().map(|&other| self.gap_m(other)).fold(f64::MAX, f64::min)
    }

    /// Whether more than this gap lies between the two.
    #[inline]
    pub fn clears(self, other: Berth, gap_m: f64) -> bool {
        self.gap_before_m(other) > gap_m || other.gap_before_m(self) > gap_m
    }

    /// Of the ground before a doorway, as much as one man needs.
    #[must_use]
    pub fn at_a_pinch(self) -> Berth {
        Berth { width_m: self.width_m / 2.0, ..self }.with_front(-self.depth_m / 3.0)
    }

    /// The same, with this much of the ground before it.
    #[must_use]
    pub fn with_front(self, front_m: f64) -> Berth {
        Berth { centre: self.centre + self.facing * front_m / 2.0, depth_m: self.depth_m + front_m, ..self }
    }
}

/// A convex room's walls.
pub struct Walls(Vec<Face>);

struct Face {
    start: DVec2,
    outward: DVec2,
    length_m: f64,
}

impl Walls {
    pub fn of(room: &Polygon) -> Walls {
        let face =
            |(start, end): (DVec2, DVec2)| Face { start, outward: outward(start, end), length_m: start.distance(end) };
        Walls(room.edges().map(face).filter(|face| face.length_m > 0.1).collect())
    }

    /// Whether the thing lies within the room, at least so far from every wall.
    pub fn hold(&self, berth: Berth, margin_m: f64) -> bool {
        self.0.iter().all(|face| face.overrun_m(berth) + margin_m < 0.01)
    }

    /// The places round the room, about `step_m` apart, where a thing can stand with its back to the wall.
    pub fn berths(&self, width_m: f64, depth_m: f64, step_m: f64) -> impl Iterator<Item = Berth> + '_ {
        self.berths_from(0, width_m, depth_m, step_m)
    }

    /// The same, beginning at another wall.
    pub fn berths_from(
        &self,
        first: usize,
        width_m: f64,
        depth_m: f64,
        step_m: f64,
    ) -> impl Iterator<Item = Berth> + '_ {
        self.0.iter().cycle().skip(first % self.0.len().max(1)).take(self.0.len()).flat_map(move |face| {
            let slack_m = (face.length_m - width_m).max(0.0);
            let steps = (slack_m / step_m).floor();
            (0..=steps as u32).filter_map(move |step| {
                let aside_m = if steps == 0.0 { 0.0 } else { slack_m * (f64::from(step) / steps - 0.5) };
                self.against(face, aside_m, width_m, depth_m)
            })
        })
    }

    /// The places in the middle of each wall.
    pub fn middles(&self, width_m: f64, depth_m: f64) -> impl Iterator<Item = Berth> + '_ {
        self.0.iter().filter_map(move |face| self.against(face, 0.0, width_m, depth_m))
    }

    /// Where the walls curve in on both sides, the thing is drawn forward until it clears them.
    fn against(&self, face: &Face, aside_m: f64, width_m: f64, depth_m: f64) -> Option<Berth> {
        let centre = face.start + face.outward.perp() * (face.length_m / 2.0 + aside_m);
        let mut berth = Berth { centre, facing: -face.outward, width_m, depth_m };
        let behind =
            self.0.iter().map(|other| (other, other.outward.dot(face.outward))).filter(|&(_, square)| square > 0.5);
        let forward_m = behind.map(|(other, square)| other.overrun_m(berth) / square).fold(0.0, f64::max);
        berth.centre += berth.facing * forward_m;
        self.hold(berth, 0.0).then_some(berth)
    }
}

impl Face {
    fn overrun_m(&self, berth: Berth) -> f64 {
        (berth.centre - self.start).dot(self.outward) + berth.reach_m(self.outward)
    }
}

/// The first of the places that is furthest from everything to be kept clear.
pub fn clearest(places: impl IntoIterator<Item = Berth>, clear: &[Berth]) -> Option<Berth> {
    least(places, |place| -place.room_m(clear))
}
