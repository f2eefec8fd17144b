//! Sums on four pixels of a row at once, each in one lane of a `Vec4`.

use std::ops::{Add, Mul};

use escalade_scenery::texture::{Grain, Tile};
use glam::{BVec4A, Mat4, Vec2, Vec4, vec4};

pub const LANES: usize = 4;
/// Each lane's number.
pub const STEPS: Vec4 = vec4(0.0, 1.0, 2.0, 3.0);

/// Red, green and blue.
pub type Colours = [Vec4; 3];

/// Four points or directions.
#[derive(Clone, Copy)]
pub struct Points {
    pub x: Vec4,
    pub y: Vec4,
}

impl Points {
    pub const ZERO: Points = Points { x: Vec4::ZERO, y: Vec4::ZERO };

    /// From the first, by equal steps.
    #[inline(always)]
    pub fn along(first: Vec2, step: Vec2) -> Points {
        Points { x: STEPS * step.x + first.x, y: STEPS * step.y + first.y }
    }

    #[inline(always)]
    pub fn splat(point: Vec2) -> Points {
        Points { x: Vec4::splat(point.x), y: Vec4::splat(point.y) }
    }

    #[inline(always)]
    pub fn select(mask: BVec4A, chosen: Points, other: Points) -> Points {
        Points { x: Vec4::select(mask, chosen.x, other.x), y: Vec4::select(mask, chosen.y, other.y) }
    }

    #[inline(always)]
    pub fn lane(self, nth: usize) -> Vec2 {
        Vec2::new(self.x.to_array()[nth], self.y.to_array()[nth])
    }

    #[inline(always)]
    pub fn dot(self, way: Vec2) -> Vec4 {
        self.x * way.x + self.y * way.y
    }

    #[inline(always)]
    pub fn length_squared(self) -> Vec4 {
        self.x * self.x + self.y * self.y
    }

    #[inline(always)]
    pub fn length(self) -> Vec4 {
        root(self.length_squared())
    }
}

impl Add for Points {
    type Output = Points;

    #[inline(always)]
    fn add(self, other: Points) -> Points {
        Points { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Add<Vec2> for Points {
    type Output = Points;

    #[inline(always)]
    fn add(self, shift: Vec2) -> Points {
        self + Points::splat(shift)
    }
}

impl Mul<Vec4> for Points {
    type Output = Points;

    #[inline(always)]
    fn mul(self, scale: Vec4) -> Points {
        Points { x: self.x * scale, y: self.y * scale }
    }
}

impl Mul<Vec2> for Points {
    type Output = Points;

    #[inline(always)]
    fn mul(self, scale: Vec2) -> Points {
        Points { x: self.x * scale.x, y: self.y * scale.y }
    }
}

#[inline(always)]
pub fn root(values: Vec4) -> Vec4 {
    vec4(values.x.sqrt(), values.y.sqrt(), values.z.sqrt(), values.w.sqrt())
}

/// Held between 0 and 1.
#[inline(always)]
pub fn shares(values: Vec4) -> Vec4 {
    values.max(Vec4::ZERO).min(Vec4::ONE)
}

#[inline(always)]
fn mix(from: Vec4, to: Vec4, share: Vec4) -> Vec4 {
    from + (to - from) * share
}

#[inline(always)]
pub fn blend(colours: &mut Colours, to: Colours, share: Vec4) {
    *colours = [mix(colours[0], to[0], share), mix(colours[1], to[1], share), mix(colours[2], to[2], share)];
}

#[inline(always)]
pub fn dim(colours: &mut Colours, light: Vec4) {
    *colours = [colours[0] * light, colours[1] * light, colours[2] * light];
}

/// Each goes smoothly from 0 at `from` to 1 at `to`.
#[inline(always)]
pub fn ramps(from: f32, to: f32, values: Vec4) -> Vec4 {
    let share = shares((values - from) * (1.0 / (to - from)));
    share * share * (3.0 - 2.0 * share)
}

/// Four pixels as four channels, or the other way about.
#[inline(always)]
pub fn transposed([a, b, c, d]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

/// The grain's four noises at places in a line. Where those are close, the middle two are taken from the ends.
#[inline(always)]
pub fn noises(grain: &Grain, places: Points) -> [Vec4; 4] {
    const CLOSE: f32 = 0.12;
    let [first, last] = [grain.at(places.lane(0)), grain.at(places.lane(3))];
    let third = (last - first) * (1.0 / 3.0);
    transposed(if places.lane(0).distance_squared(places.lane(3)) < CLOSE * CLOSE {
        [first, first + third, last - third, last]
    } else {
        [first, grain.at(places.lane(1)), grain.at(places.lane(2)), last]
    })
}

/// The tones and the stones' own values that [`Tile::at`] gives. `places` are counted in texels.
#[inline(always)]
pub fn texels(tile: &Tile, places: Points) -> [Vec4; 2] {
    // Adding this leaves a number's nearest whole in its lowest bits, which is much quicker than a cast.
    const WHOLE: f32 = (3 << 22) as f32;
    let (last, wholes) = (tile.side - 1, places + Vec2::splat(-0.5) + Vec2::splat(WHOLE));
    let (mut corners, mut own) = ([Vec4::ZERO; LANES], [0.0; LANES]);
    for (lane, corners) in corners.iter_mut().enumerate() {
        let whole = wholes.lane(lane);
        let (column, row) = (whole.x.to_bits() as usize & last, whole.y.to_bits() as usize & last);
        let (next, upper, lower) = ((column + 1) & last, row * tile.side, ((row + 1) & last) * tile.side);
        let tone = |at: usize| f32::from(tile.texels[at][0]);
        *corners = vec4(tone(upper + column), tone(upper + next), tone(lower + column), tone(lower + next));
        own[lane] = f32::from(tile.texels[upper + column][1]);
    }
    let [here, right, below, beyond] = transposed(corners);
    let (across, down) = (places.x - (wholes.x - WHOLE), places.y - (wholes.y - WHOLE));
    [
        mix(mix(here, right, across), mix(below, beyond, across), down) * (1.0 / 128.0),
        Vec4::from_array(own) * (1.0 / 255.0),
    ]
}
