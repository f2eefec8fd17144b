//! The patterns that are made of many small things, one over another. Lengths are metres.

use std::f32::consts::TAU;

use escalade_base::{Seed, Stream};
use glam::{Vec2, vec2};

use super::{Grain, Pattern, SIDE};

const TILE_M: f32 = Pattern::REPEAT_M;

pub fn tile(pattern: Pattern) -> Vec<Vec2> {
    let mut sheet = Sheet { texels: Vec::new(), stream: Seed::default().stream(&pattern.to_string()) };
    match pattern {
        Pattern::Soil => sheet.soil(),
        Pattern::Straw => sheet.litter(0.7, 190.0, [0.12, 0.3], 0.011),
        Pattern::Foliage => sheet.litter(0.55, 170.0, [0.05, 0.11], 0.045),
        Pattern::Hearting => sheet.hearting(),
        _ => sheet.grass(),
    }
    sheet.texels
}

/// A square whose opposite sides join.
struct Sheet {
    texels: Vec<Vec2>,
    stream: Stream,
}

impl Sheet {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.stream.between(low.into(), high.into()) as f32
    }

    fn places(&mut self, per_m2: f32) -> Vec<Vec2> {
        let count = (TILE_M * TILE_M * per_m2) as usize;
        (0..count).map(|_| vec2(self.between(0.0, TILE_M), self.between(0.0, TILE_M))).collect()
    }

    fn any_way(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    /// Covers it with one tone, and broad and fine noise.
    fn prime(&mut self, tone: f32, broad: f32, fine: f32) {
        let texel = |nth: usize| {
            let at = vec2((nth % SIDE) as f32, (nth / SIDE) as f32) / SIDE as f32;
            let [near, far] = [4.0, 1.0].map(|lumps| Grain::shared().tiled(at * lumps));
            vec2(tone + broad * far.x + fine * near.y, 0.5 + far.z)
        };
        self.texels = (0..SIDE * SIDE).map(texel).collect();
    }

    fn grass(&mut self) {
        self.prime(0.9, 0.14, 0.14);
        for root in self.places(62.0) {
            let (lean, light) = (self.any_way() * 0.5 + vec2(0.35, -0.6), self.between(-0.1, 0.1));
            self.stroke([root; 2], 0.05, |texel| texel * vec2(0.9, 1.0));
            for _ in 0..self.stream.whole(3, 5) {
                let tip = root + (lean + self.any_way() * 0.6) * self.between(0.08, 0.19);
                let blade = vec2(self.between(0.92, 1.24) + light, self.between(0.0, 1.0));
                self.stroke([root, tip], 0.011, |_| blade);
            }
        }
    }

    fn soil(&mut self) {
        self.prime(1.0, 0.13, 0.13);
        for at in self.places(26.0) {
            let (size, tone) = (self.between(0.0, 1.0).powi(7), self.between(1.02, 1.3));
            let (radius, end) = (0.011 + 0.045 * size, at + self.any_way() * 0.03 * size);
            self.stroke([at + radius * 0.4, end + radius * 0.4], radius * 1.2, |texel| texel * vec2(0.74, 1.0));
            self.stroke([at, end], radius, |_| vec2(tone, 1.0));
        }
    }

    /// The fill of a wall: chips of stone bedded aslant in mortar, which looks like no paving.
    fn hearting(&mut self) {
        self.prime(0.95, 0.1, 0.2);
        for (per_m2, [least, most]) in [(26.0, [0.02, 0.04]), (7.0, [0.045, 0.085])] {
            for at in self.places(per_m2) {
                let (radius, own) = (self.between(least, most), self.between(0.0, 1.0));
                let end = at + (vec2(0.7, -0.7) + self.any_way() * 0.3) * radius * self.between(2.5, 5.0);
                let tone = self.between(0.62, 1.25);
                self.stroke([at + 0.008, end + 0.008], radius + 0.016, |texel| texel * vec2(0.62, 1.0));
                self.stroke([at, end], radius, |_| vec2(tone, own));
            }
        }
    }

    /// Straws or leaves, each with its shadow. The later lie higher, and are lighter.
    fn litter(&mut self, ground: f32, per_m2: f32, [least, most]: [f32; 2], radius: f32) {
        self.prime(ground, 0.1, 0.1);
        let places = self.places(per_m2);
        for (nth, &at) in places.iter().enumerate() {
            let end = at + self.any_way() * self.between(least, most);
            let tone = 0.84 + 0.26 * nth as f32 / places.len() as f32 + self.between(-0.1, 0.14);
            let own = self.between(0.0, 1.0);
            self.stroke([at + 0.012, end + 0.012], radius + 0.01, |texel| texel * vec2(0.8, 1.0));
            self.stroke([at, end], radius, |_| vec2(tone, own));
        }
    }

    /// A line with round ends, which tapers toward its second.
    fn stroke(&mut self, ends: [Vec2; 2], radius: f32, paint: impl Fn(Vec2) -> Vec2) {
        let scale = SIDE as f32 / TILE_M;
        let ([from, to], radius) = (ends.map(|end| end * scale), radius * scale);
        let (min, max, run) = ((from.min(to) - radius).floor(), (from.max(to) + radius).ceil(), to - from);
        for row in min.y as i32..=max.y as i32 {
            for column in min.x as i32..=max.x as i32 {
                let at = vec2(column as f32, row as f32) - from;
                let along = (at.dot(run) / run.length_squared().max(1e-6)).clamp(0.0, 1.0);
                let cover = (radius * (1.0 - 0.5 * along * along) + 0.5 - at.distance(run * along)).clamp(0.0, 1.0);
                let texel = &mut self.texels[row as usize % SIDE * SIDE + column as usize % SIDE];
                *texel = texel.lerp(paint(*texel), cover);
            }
        }
    }
}
