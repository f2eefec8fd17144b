//! Shapes on the plan.

mod bounds;
pub mod convex;
mod line;
mod polygon;
mod region;

pub use bounds::Bounds;
pub use line::{
    along, crosses_itself, crossing, distance_to_path, distance_to_segment, nearest_on_segment, outward, paces,
    path_length, reach, span,
};
pub use polygon::Polygon;
pub use region::{Corners, Region};

/// A length rounded to the millimetre, which keeps saved files short.
#[inline]
pub fn mm(metres: f64) -> f64 {
    (metres * 1000.0).round() / 1000.0
}

/// A point rounded to the millimetre.
#[inline]
pub fn to_mm(point: glam::DVec2) -> glam::DVec2 {
    (point * 1000.0).round() / 1000.0
}
