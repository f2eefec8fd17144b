//! Paints stamps on a few rows of the picture.

use escalade_scenery::rgb;
use escalade_scenery::texture::{Grain, Tile, ramp};
use glam::{Vec2, Vec3, Vec3A, Vec4, vec2};

use super::plane::Lattice;
use super::stamp::{Hit, Lit, Stamp};

/// The unit vector toward the light, which comes from the top left.
pub const TO_LIGHT: Vec2 = Vec2::splat(-std::f32::consts::FRAC_1_SQRT_2);
/// The height of a pixel on which nothing has been stamped.
pub const GROUND: f32 = -1e6;
/// Dirt, moss and snow change so slowly that they are found only at every so many pixels.
const STRIDE: usize = 6;
const MOSS: Vec3A = Vec3A::new(0.36, 0.43, 0.2);
const SNOW: Vec3 = rgb(0xd8dee8);

pub struct Band {
    pub pixels: Lattice,
    pub rows: std::ops::Range<usize>,
    /// Red, green and blue before they are lit, and the height.
    pub colours: Vec<Vec4>,
    pub lits: Vec<Lit>,
}

/// What is the same all over a stamp.
struct Brush<'a> {
    stamp: &'a Stamp,
    grain: &'a Grain,
    tile: &'a Tile,
    colours: [Vec3A; 2],
    /// In the stamp's own axes.
    to_light: Vec2,
    lean: Vec2,
    /// The reciprocal of the width over which its edge fades.
    sharpness: f32,
    ink: f32,
    pixel_m: f32,
    /// The reciprocals of a pixel and of the pattern's repeat.
    per_m: (f32, f32),
    /// Nothing further than this beyond its edge is painted.
    halo: f32,
    is_weathered: bool,
}

impl Band {
    pub fn stamp(&mut self, stamp: &Stamp) {
        let (pixels, grain) = (self.pixels, Grain::shared());
        let turned = |way: Vec2| vec2(stamp.axis.dot(way), stamp.axis.perp_dot(way));
        let brush = Brush {
            stamp,
            grain,
            tile: stamp.pattern.0.tile(stamp.pattern.1 / pixels.cell_m),
            colours: stamp.colours.map(Vec3A::from),
            to_light: turned(TO_LIGHT),
            lean: -turned(stamp.slope) / (1.0 + stamp.slope.length_squared()).sqrt(),
            sharpness: 1.0 / stamp.feather.max(pixels.cell_m),
            ink: if stamp.ink > 0.0 { stamp.ink.max(pixels.cell_m * 0.7) } else { 0.0 },
            pixel_m: pixels.cell_m,
            per_m: (1.0 / pixels.cell_m, 1.0 / stamp.pattern.1),
            halo: stamp.halo(pixels.cell_m),
            is_weathered: stamp.grime + stamp.moss + stamp.snow > 0.0,
        };
        let (min, max) = stamp.extent(pixels.cell_m);
        let rows = pixels.rows_in(min.y, max.y);
        for row in rows.start.max(self.rows.start)..rows.end.min(self.rows.end) {
            let first = (row - self.rows.start) * pixels.columns;
            stamp.runs(&pixels, row, |columns| {
                let run = first + columns.start..first + columns.end.max(columns.start);
                let chunks = self.colours[run.clone()].chunks_mut(STRIDE).zip(self.lits[run].chunks_mut(STRIDE));
                let mut point = pixels.point(columns.start, row);
                let mut noise = brush.weather(point);
                for (colours, lits) in chunks {
                    let change =
                        (brush.weather(point + Vec2::X * (STRIDE as f32 * pixels.cell_m)) - noise) / STRIDE as f32;
                    for (colour, lit) in colours.iter_mut().zip(lits) {
                        brush.dab(point, noise, colour, lit);
                        (point.x, noise) = (point.x + pixels.cell_m, noise + change);
                    }
                }
            });
        }
    }
}

impl Brush<'_> {
    #[inline(always)]
    fn weather(&self, point: Vec2) -> Vec4 {
        if self.is_weathered { self.grain.at(point * 0.42) } else { Vec4::ZERO }
    }

    #[inline(always)]
    fn dab(&self, point: Vec2, noise: Vec4, pixel: &mut Vec4, lit: &mut Lit) {
        let (stamp, under) = (self.stamp, pixel.w);
        let hit = stamp.hit(stamp.local(point), self.grain);
        let height = stamp.height(point, &hit);
        // Two surfaces that pass through each other meet softly.
        let shown = ((height - under) * 25.0 + 1.1).min(1.0);
        if shown <= 0.0 || hit.outside > self.halo {
            return;
        }
        let is_near = hit.outside < stamp.fray * 0.3 + stamp.feather + self.pixel_m;
        let texel = if is_near { self.tile.at((hit.on_pattern + stamp.shift) * self.per_m.1) } else { Vec2::ONE };
        let outside = hit.outside - (texel.x - 1.0) * stamp.fray;
        let cover = (0.5 - outside * self.sharpness).clamp(0.0, 1.0) * shown;
        let mut colour = Vec3A::from_vec4(*pixel);
        if cover < 1.0 && *lit != Lit::Glowing {
            colour *= self.beside(&hit, outside, height - under);
        }
        if cover > 0.0 {
            colour = colour.lerp(self.surface(noise, &hit, texel), cover * stamp.opacity);
        }
        let is_on_top = cover >= 0.5 && stamp.opacity == 1.0;
        *pixel = colour.extend(if is_on_top { height } else { under });
        if is_on_top {
            *lit = stamp.lit;
        }
    }

    /// What its outline and its shadow leave of the light on something `drop` below it.
    #[inline(always)]
    fn beside(&self, hit: &Hit, outside: f32, drop: f32) -> f32 {
        let mut light = 1.0;
        if self.ink > 0.0 {
            light -= 0.72 * ((self.ink - outside) * self.per_m.0 + 0.5).clamp(0.0, 1.0);
        }
        if self.stamp.shadow > 0.0 && drop > 0.005 {
            let reach = self.stamp.shadow.min(0.025 + drop * 0.4);
            let off = (outside + hit.out.dot(self.to_light) * reach * 0.45) / reach;
            let near = (1.0 - off).clamp(0.0, 1.0);
            light *= 1.0 - 0.4 * near * near;
        }
        light
    }

    #[inline(always)]
    fn surface(&self, noise: Vec4, hit: &Hit, texel: Vec2) -> Vec3A {
        let stamp = self.stamp;
        let mut colour = self.colours[0].lerp(self.colours[1], texel.y) * texel.x;
        let mut tilt = hit.tilt + self.lean;
        if stamp.bevel > 0.0 && hit.outside > -stamp.bevel {
            tilt += hit.out * 0.8 * (1.25 + hit.outside / stamp.bevel).min(1.0);
        }
        if self.is_weathered {
            // All three gather in the joints first.
            let hollow = 1.0 - texel.x;
            colour *= 1.0 + stamp.grime * (0.34 * noise.x - 0.05);
            let mossy = noise.y + hollow * 0.7 + stamp.moss - 0.62;
            if stamp.moss > 0.0 && mossy > 0.0 {
                colour = colour.lerp(MOSS * texel.x * (0.45 + colour.y), 0.7 * ramp(0.0, 0.45, mossy));
            }
            if stamp.snow > 0.0 {
                let lies = noise.z * 0.8 + hollow * 0.5 + stamp.snow - 0.5 - tilt.length_squared() * 0.25;
                colour = colour.lerp(Vec3A::from(SNOW) * (0.9 + 0.1 * texel.x), ramp(-0.06, 0.14, lies));
            }
        }
        if stamp.lit == Lit::Glowing {
            return colour;
        }
        let mut light = 1.0 + 0.34 * tilt.dot(self.to_light) - 0.17 * tilt.length_squared();
        if stamp.is_sunk {
            let width = (stamp.half.min_element() * 0.45).min(0.22);
            light *= 1.0 - ramp(-width, 0.0, hit.outside) * (0.27 + 0.2 * hit.out.dot(self.to_light));
        }
        let glint = if stamp.gloss > 0.0 { ramp(0.13, 0.0, tilt.distance_squared(self.to_light * 0.5)) } else { 0.0 };
        colour * light + stamp.gloss * 0.4 * glint
    }
}
