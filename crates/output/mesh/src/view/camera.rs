//! Parallel projection, for the eye, the sun and the view from above.

use glam::{Vec2, Vec3, vec2};

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    pub right: Vec3,
    pub down: Vec3,
    pub forward: Vec3,
    /// The top left corner, in metres along `right` and `down`.
    corner: Vec2,
    pub samples_per_m: f32,
    pub width: usize,
    pub height: usize,
}

impl Camera {
    /// Looks along a unit vector. Until it is framed, it projects to metres.
    pub fn looking(forward: Vec3) -> Camera {
        let right = forward.cross(Vec3::Z).normalize_or(Vec3::X);
        Camera { right, down: forward.cross(right), forward, samples_per_m: 1.0, ..Camera::default() }
    }

    /// The least and greatest places that the points are projected to.
    pub fn extent(&self, points: impl IntoIterator<Item = Vec3>) -> (Vec2, Vec2) {
        let places = points.into_iter().map(|point| self.project(point).truncate());
        places.fold((Vec2::MAX, Vec2::MIN), |(min, max), place| (min.min(place), max.max(place)))
    }

    /// Takes in all from `min` to `max`, about its middle.
    pub fn framed(self, (min, max): (Vec2, Vec2), width: usize, height: usize) -> Camera {
        let size = vec2(width as f32, height as f32);
        let samples_per_m = (size / (max - min)).min_element();
        Camera { corner: min.midpoint(max) - size / samples_per_m / 2.0, samples_per_m, width, height, ..self }
    }

    /// Takes in the points, with about `side` squared samples.
    pub fn fitted(self, points: impl IntoIterator<Item = Vec3>, side: f32) -> Camera {
        let (min, max) = self.extent(points);
        let size = ((max - min) * side / (max - min).element_product().sqrt()).ceil().max(Vec2::splat(4.0));
        self.framed((min, max), size.x as usize, size.y as usize)
    }

    /// The column, the row, and the depth in metres.
    #[inline]
    pub fn project(&self, point: Vec3) -> Vec3 {
        let place = (vec2(point.dot(self.right), point.dot(self.down)) - self.corner) * self.samples_per_m;
        place.extend(point.dot(self.forward))
    }

    #[inline]
    pub fn unproject(&self, place: Vec2, depth_m: f32) -> Vec3 {
        let metres = place / self.samples_per_m + self.corner;
        self.right * metres.x + self.down * metres.y + self.forward * depth_m
    }

    /// Where the corners of the frame fall on a level plane.
    pub fn corners_at(&self, height_m: f32) -> [Vec3; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
            let start = self.unproject(corner * vec2(self.width as f32, self.height as f32), 0.0);
            start + self.forward * (height_m - start.z) / self.forward.z
        })
    }
}
