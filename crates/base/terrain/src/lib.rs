//! Geometry and natural ground, made or read.
//!
//! Lengths are metres: x east, y north, z up. Angles are radians, anticlockwise from east.

mod crossings;
mod generate;
pub mod geometry;
mod globe;
mod grid;
mod ground;
mod land;
mod noise;
mod patch;
mod read;
mod sites;
mod terrain;
mod woods;

pub use generate::Country;
pub use geometry::{Bounds, Polygon, Region};
pub use glam::{DVec2, DVec3, dvec2, dvec3};
pub use globe::{EQUATOR_RADIUS_M, EarthPlace, metres_per_degree};
pub use grid::Grid;
pub use ground::{Climate, Ground, HeightField, Water, WaterKind, Wood};
pub use land::Land;
pub use noise::{Noise, ease};
pub use read::{MOST_CELLS, ReadOptions};
pub use sites::BuildingSite;
pub use terrain::{Earthwork, EarthworkKind, Surface, Terrain};
