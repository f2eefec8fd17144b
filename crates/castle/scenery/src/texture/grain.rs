//! Cheap, repeatable noise, and the small sums that textures are made with.

use std::sync::LazyLock;

use glam::{Vec2, Vec4, vec2};

const SIDE: usize = 256;

/// A tile of four unrelated smooth noises, each from -1 to 1.
pub struct Grain(Vec<Vec4>);

impl Grain {
    /// Texels across the largest feature.
    const FEATURE: f32 = 16.0;

    pub fn shared() -> &'static Grain {
        static GRAIN: LazyLock<Grain> = LazyLock::new(Grain::new);
        &GRAIN
    }

    fn new() -> Grain {
        let texel = |i: usize| {
            let octave = |(cell, weight): (usize, f32)| {
                let (column, row) = (i % SIDE, i / SIDE);
                let knot = |right: usize, down: usize| {
                    let [x, y] = [column / cell + right, row / cell + down].map(|at| (at % (SIDE / cell)) as i32);
                    Vec4::from([0, 1, 2, 3].map(|channel| scatter(x * 4 + channel, y * 32 + cell as i32)))
                };
                let [x, y] = [column, row].map(|at| ramp(0.0, 1.0, (at % cell) as f32 / cell as f32));
                knot(0, 0).lerp(knot(1, 0), x).lerp(knot(0, 1).lerp(knot(1, 1), x), y) * weight
            };
            [(16, 0.5), (8, 0.28), (4, 0.14), (2, 0.08)].map(octave).into_iter().sum()
        };
        Grain((0..SIDE * SIDE).map(texel).collect())
    }

    /// Its largest features are about 1 across.
    #[inline]
    pub fn at(&self, place: Vec2) -> Vec4 {
        // Turned, so that its grid does not show along the axes.
        self.tiled(vec2(0.8, 0.6).rotate(place) * (Grain::FEATURE / SIDE as f32))
    }

    /// It repeats at each whole number.
    #[inline]
    pub(super) fn tiled(&self, place: Vec2) -> Vec4 {
        let ((column, x), (row, y)) = (split(place.x * SIDE as f32), split(place.y * SIDE as f32));
        let wrapped = |at: i32, step: usize| (at as usize).wrapping_add(step) % SIDE;
        let texel = |right, down| self.0[wrapped(row, down) * SIDE + wrapped(column, right)];
        texel(0, 0).lerp(texel(1, 0), x).lerp(texel(0, 1).lerp(texel(1, 1), x), y)
    }
}

/// From -1 to 1, and unrelated to its neighbours.
#[inline]
pub fn scatter(a: i32, b: i32) -> f32 {
    let mut bits = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca77).rotate_left(13);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// The whole number at or below a value, and what is left over.
#[inline]
pub fn split(value: f32) -> (i32, f32) {
    let whole = (value as i32).saturating_sub(i32::from(value < 0.0));
    (whole, value - whole as f32)
}

/// Goes smoothly from 0 at `from` to 1 at `to`.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
