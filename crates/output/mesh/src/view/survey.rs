//! The model seen from straight above and blurred: what is near each place.

use glam::{Vec2, Vec3, Vec4};

use super::camera::Camera;
use super::facet::Facet;
use super::framing::Framing;
use super::raster::Raster;
use crate::Finish;
use escalade_scenery::texture::split;

const SIDE: f32 = 640.0;

pub struct Survey {
    camera: Camera,
    /// Blurred a little: the height, and the shares of road, of water and of yard.
    near: Vec<Vec4>,
    /// The same, blurred more.
    wide: Vec<Vec4>,
}

/// Means over a short way about a place, and over a longer one.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub height_m: [f32; 2],
    pub road: [f32; 2],
    pub water: [f32; 2],
    pub yard: [f32; 2],
}

impl Survey {
    pub fn of(facets: &[Facet], framing: &Framing) -> Survey {
        let corners = [framing.ground.min, framing.ground.max].map(|corner| corner.as_vec2().extend(0.0));
        let camera = Camera::looking(Vec3::NEG_Z).fitted(corners, SIDE);
        let raster = Raster::of(camera, facets);
        let lowest = raster.depths.iter().copied().filter(|&depth| depth < f32::MAX).fold(f32::MIN, f32::max);
        let cell = |(&facet, &depth): (&u32, &f32)| {
            let is = |finish| f32::from(facets.get(facet as usize).is_some_and(|facet| facet.finish == finish));
            Vec4::new(-depth.min(lowest), is(Finish::Road), is(Finish::Water), is(Finish::Yard) + is(Finish::Earth))
        };
        let cells = raster.facets.iter().zip(&raster.depths).map(cell).collect();
        let near = blurred(cells, &camera, 0.6);
        Survey { camera, wide: blurred(near.clone(), &camera, 3.0), near }
    }

    /// The longer means are taken about `further`.
    #[inline]
    pub fn about(&self, place: Vec2, further: Vec2) -> Surroundings {
        let (near, wide) = (self.read(&self.near, place), self.read(&self.wide, further));
        Surroundings {
            height_m: [near.x, wide.x],
            road: [near.y, wide.y],
            water: [near.z, wide.z],
            yard: [near.w, wide.w],
        }
    }

    #[inline]
    fn read(&self, cells: &[Vec4], place: Vec2) -> Vec4 {
        let (width, height) = (self.camera.width, self.camera.height);
        let last = Vec2::new(width as f32, height as f32) - 1.01;
        let cell = (self.camera.project(place.extend(0.0)).truncate() - 0.5).max(Vec2::ZERO).min(last);
        let ((column, x), (row, y)) = (split(cell.x), split(cell.y));
        let at = row as usize * width + column as usize;
        cells[at].lerp(cells[at + 1], x).lerp(cells[at + width].lerp(cells[at + width + 1], x), y)
    }
}

/// Two box blurs each way. Each pass writes its rows as columns, ready for the next.
fn blurred(mut cells: Vec<Vec4>, camera: &Camera, radius_m: f32) -> Vec<Vec4> {
    let reach = ((radius_m * camera.samples_per_m).round() as usize).max(1);
    let mut turned = cells.clone();
    for width in [camera.width, camera.height, camera.width, camera.height] {
        let height = cells.len() / width;
        for (y, row) in cells.chunks_exact(width).enumerate() {
            let mut sum = row[0] * reach as f32 + (0..=reach).map(|x| row[x.min(width - 1)]).sum::<Vec4>();
            for x in 0..width {
                turned[x * height + y] = sum / (2 * reach + 1) as f32;
                sum += row[(x + reach + 1).min(width - 1)] - row[x.saturating_sub(reach)];
            }
        }
        std::mem::swap(&mut cells, &mut turned);
    }
    cells
}
