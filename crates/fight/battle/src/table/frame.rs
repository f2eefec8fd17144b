//! Where a table lies on the ground.

use escalade_navgraph::INCH_M;
use escalade_terrain::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

/// A place on the table is so many inches along the attacker's edge from his left, and so many in from that edge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub centre: DVec2,
    /// The unit vector away from the attacker's edge.
    pub ahead: DVec2,
    /// In inches: along that edge, and in from it.
    pub size: DVec2,
}

impl Frame {
    /// `bearing` is that of `ahead`, in degrees clockwise from north.
    pub fn new(centre: DVec2, bearing: f64, size: DVec2) -> Frame {
        Frame { centre, ahead: DVec2::from_angle((90.0 - bearing).to_radians()), size }
    }

    /// One with `point` on its middle line, `depth` inches in. It is rounded, so that a file can give it exactly.
    pub(super) fn facing(point: DVec2, ahead: DVec2, depth: f64, size: DVec2) -> Frame {
        let centre = point + ahead * (size.y / 2.0 - depth) * INCH_M;
        Frame::new((centre * 2.0).round() / 2.0, Frame { centre, ahead, size }.bearing(), size)
    }

    pub fn bearing(&self) -> f64 {
        (90.0 - self.ahead.to_angle().to_degrees()).round().rem_euclid(360.0)
    }

    #[inline]
    pub fn inches(&self, world: DVec2) -> DVec2 {
        let off = (world - self.centre) / INCH_M;
        dvec2(off.perp_dot(self.ahead), off.dot(self.ahead)) + self.size / 2.0
    }

    pub fn world(&self, inches: DVec2) -> DVec2 {
        let off = (inches - self.size / 2.0) * INCH_M;
        self.centre - self.ahead.perp() * off.x + self.ahead * off.y
    }

    /// The inches from a point to the nearest edge: negative off the table.
    #[inline]
    pub fn margin(&self, world: DVec2) -> f64 {
        let at = self.inches(world);
        at.min(self.size - at).min_element()
    }

    /// Whether a figure's base would be on the table there.
    #[inline]
    pub fn holds(&self, world: DVec2) -> bool {
        self.margin(world) >= 0.5
    }
}
