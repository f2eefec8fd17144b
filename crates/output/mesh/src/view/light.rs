//! Sun and sky.

use glam::{Vec2, Vec3};

use super::camera::Camera;
use super::facet::{Facet, Shape};
use super::framing::Framing;
use super::raster::Raster;
use super::survey::Surroundings;
use escalade_scenery::texture::split;

/// What the sun sees.
pub struct Sun {
    pub toward: Vec3,
    seen: Raster,
}

impl Sun {
    pub fn over(facets: &[Facet], framing: &Framing) -> Sun {
        let side = (framing.eye.width as f32 * 0.7).clamp(1024.0, 4096.0);
        let camera = Camera::looking(-framing.to_sun).fitted(framing.in_sight.iter().copied(), side);
        Sun { toward: framing.to_sun, seen: Raster::of_depths(camera, facets) }
    }

    /// The share of the sun that reaches a point of a facet, from 0 to 1.
    #[inline]
    pub fn reaching(&self, point: Vec3, facet: &Facet) -> f32 {
        let camera = &self.seen.camera;
        // The point is lifted off its surface, which would otherwise shade itself between samples.
        let lift_m = match facet.shape {
            Shape::Triangle { .. } => 1.8 / camera.samples_per_m,
            Shape::Dab { radius_m, .. } => radius_m * 1.5,
        };
        let place = camera.project(point + (facet.normal + self.toward * 0.5) * lift_m);
        let ((column, x), (row, y)) = (split(place.x - 1.0), split(place.y - 1.0));
        if column < 0 || row < 0 || column as usize + 3 > camera.width || row as usize + 3 > camera.height {
            return 1.0;
        }
        let along_row = |down: usize| {
            let depths = Vec3::from_slice(&self.seen.depths[(row as usize + down) * camera.width + column as usize..]);
            Vec3::select(depths.cmpge(Vec3::splat(place.z)), Vec3::new(1.0 - x, 1.0, x), Vec3::ZERO).element_sum()
        };
        (along_row(0) * (1.0 - y) + along_row(1) + along_row(2) * y) / 4.0
    }
}

/// The share of the sky that is open above a point, judged by how far the things about it rise over it.
#[inline]
pub fn openness(point: Vec3, about: &Surroundings) -> f32 {
    let rise_m = (Vec2::from(about.height_m) - point.z).max(Vec2::ZERO);
    1.0 - (rise_m / (rise_m + Vec2::new(1.6, 4.0))).dot(Vec2::new(0.32, 0.34))
}
