//! Paints stamps on a few rows of the picture, four pixels at a time.

use std::ops::Range;

use escalade_scenery::rgb;
use escalade_scenery::texture::{Grain, Tile};
use glam::{BVec4A, Vec2, Vec3, Vec4, vec2};

use super::lanes::{Colours, LANES, Points, STEPS, blend, dim, noises, ramps, shares, texels};
use super::plane::Lattice;
use super::stamp::{Form, Hit, Lit, Stamp};

/// The unit vector toward the light, which comes from the top left.
pub const TO_LIGHT: Vec2 = Vec2::splat(-std::f32::consts::FRAC_1_SQRT_2);
/// The height of a pixel on which nothing has been stamped.
const GROUND: f32 = -1e6;
const MOSS: Vec3 = Vec3::new(0.36, 0.43, 0.2);
const SNOW: Vec3 = rgb(0xd8dee8);

/// Four pixels of a row.
#[derive(Clone, Copy, Default)]
pub struct Quad {
    /// Before they are lit.
    pub colours: Colours,
    pub heights: Vec4,
    /// Each a [`Lit::number`].
    pub lits: Vec4,
}

impl Quad {
    #[inline(always)]
    pub fn ground(colours: Colours, lit: Lit) -> Quad {
        Quad { colours, heights: Vec4::splat(GROUND), lits: Vec4::splat(lit.number()) }
    }
}

pub struct Band {
    pub pixels: Lattice,
    pub rows: Range<usize>,
    pub quads: Vec<Quad>,
}

/// What is the same all over a stamp.
struct Brush<'a> {
    stamp: &'a Stamp,
    grain: &'a Grain,
    tile: &'a Tile,
    /// In the stamp's own axes.
    to_light: Vec2,
    lean: Vec2,
    /// The reciprocal of the width over which its edge fades.
    sharpness: f32,
    ink: f32,
    pixel_m: f32,
    texels_per_m: f32,
    /// Further than these beyond its edge, it paints only its outline and shadow; and nothing.
    fringe: f32,
    halo: f32,
}

impl Band {
    pub fn stamp(&mut self, stamp: &Stamp) {
        let (pixels, tile) = (self.pixels, stamp.tile(self.pixels.cell_m));
        let turned = |way: Vec2| vec2(stamp.axis.dot(way), stamp.axis.perp_dot(way));
        let brush = Brush {
            stamp,
            grain: Grain::shared(),
            tile,
            to_light: turned(TO_LIGHT),
            lean: -turned(stamp.slope) / (1.0 + stamp.slope.length_squared()).sqrt(),
            sharpness: 1.0 / stamp.feather.max(pixels.cell_m),
            ink: if stamp.ink > 0.0 { stamp.ink.max(pixels.cell_m * 0.7) } else { 0.0 },
            pixel_m: pixels.cell_m,
            texels_per_m: tile.side as f32 / stamp.pattern.1,
            fringe: stamp.fray * 0.3 + stamp.feather + pixels.cell_m,
            halo: stamp.halo(pixels.cell_m),
        };
        let (top, width) = (self.rows.start, pixels.columns.div_ceil(LANES));
        stamp.runs(&pixels, self.rows.clone(), |row, run| {
            for nth in run.start / LANES..run.end.div_ceil(LANES) {
                let mut is_within = BVec4A::TRUE;
                // Any other form knows its own edge.
                if matches!(stamp.form, Form::Area(_)) {
                    let columns = STEPS + (nth * LANES) as f32;
                    is_within =
                        columns.cmpge(Vec4::splat(run.start as f32)) & columns.cmplt(Vec4::splat(run.end as f32));
                }
                brush.dab(pixels.point(nth * LANES, row), is_within, &mut self.quads[(row - top) * width + nth]);
            }
        });
    }
}

#[inline(always)]
fn toned(colour: Vec3, tones: Vec4) -> Colours {
    [tones * colour.x, tones * colour.y, tones * colour.z]
}

impl Brush<'_> {
    #[inline(always)]
    fn dab(&self, first: Vec2, is_within: BVec4A, quad: &mut Quad) {
        let (stamp, hit) = (self.stamp, self.stamp.hit(first, self.pixel_m, self.grain));
        let drop = hit.height - quad.heights;
        // Two surfaces that pass through each other meet softly.
        let shown = (drop * 25.0 + 1.1).min(Vec4::ONE);
        let is_touched = is_within & shown.cmpgt(Vec4::ZERO) & hit.outside.cmple(Vec4::splat(self.halo));
        if !is_touched.any() {
            return;
        }
        let is_near = is_touched & hit.outside.cmplt(Vec4::splat(self.fringe));
        let (mut texel, mut outside, mut cover) = ([Vec4::ONE; 2], hit.outside, Vec4::ZERO);
        if is_near.any() {
            texel = texels(self.tile, (hit.on_pattern + stamp.shift) * Vec2::splat(self.texels_per_m));
            outside = Vec4::select(is_near, outside - (texel[0] - 1.0) * stamp.fray, outside);
            cover = Vec4::select(is_near, shares(0.5 - outside * self.sharpness) * shown, cover);
        }
        let is_beside = is_touched & cover.cmplt(Vec4::ONE) & quad.lits.cmpne(Vec4::splat(Lit::Glowing.number()));
        if is_beside.any() {
            let light = Vec4::select(is_beside, self.beside(&hit, outside, drop), Vec4::ONE);
            dim(&mut quad.colours, light);
        }
        if cover.cmpgt(Vec4::ZERO).any() {
            blend(&mut quad.colours, self.surface(first, &hit, texel), cover * stamp.opacity);
            if stamp.opacity == 1.0 {
                let is_on_top = cover.cmpge(Vec4::splat(0.5));
                quad.heights = Vec4::select(is_on_top, hit.height, quad.heights);
                quad.lits = Vec4::select(is_on_top, Vec4::splat(stamp.lit.number()), quad.lits);
            }
        }
    }

    /// What its outline and its shadow leave of the light on something `drop` below it.
    #[inline(always)]
    fn beside(&self, hit: &Hit, outside: Vec4, drop: Vec4) -> Vec4 {
        let mut light = Vec4::ONE;
        if self.ink > 0.0 {
            light -= 0.72 * shares((self.ink - outside) / self.pixel_m + 0.5);
        }
        if self.stamp.shadow > 0.0 {
            let reach = (0.025 + drop * 0.4).min(Vec4::splat(self.stamp.shadow));
            let near = shares(1.0 - outside / reach - hit.out.dot(self.to_light) * 0.45);
            light = Vec4::select(drop.cmpgt(Vec4::splat(0.005)), light * (1.0 - 0.4 * near * near), light);
        }
        light
    }

    #[inline(always)]
    fn surface(&self, first: Vec2, hit: &Hit, [tone, own]: [Vec4; 2]) -> Colours {
        let stamp = self.stamp;
        let mut colours = toned(stamp.colours[0], tone);
        blend(&mut colours, toned(stamp.colours[1], tone), own);
        let mut tilt = hit.tilt + self.lean;
        if stamp.bevel > 0.0 {
            let steep = 0.8 * (1.25 + hit.outside / stamp.bevel).min(Vec4::ONE);
            tilt = tilt + hit.out * Vec4::select(hit.outside.cmpgt(Vec4::splat(-stamp.bevel)), steep, Vec4::ZERO);
        }
        if stamp.grime + stamp.moss + stamp.snow > 0.0 {
            self.weather(&mut colours, first, tone, tilt);
        }
        if stamp.lit == Lit::Glowing {
            return colours;
        }
        let mut light = 1.0 + 0.34 * tilt.dot(self.to_light) - 0.17 * tilt.length_squared();
        if stamp.is_sunk {
            let width = (stamp.half.min_element() * 0.45).min(0.22);
            light *= 1.0 - ramps(-width, 0.0, hit.outside) * (0.27 + 0.2 * hit.out.dot(self.to_light));
        }
        let mut glint = Vec4::ZERO;
        if stamp.gloss > 0.0 {
            glint = stamp.gloss * 0.4 * ramps(0.13, 0.0, (tilt + self.to_light * -0.5).length_squared());
        }
        [colours[0] * light + glint, colours[1] * light + glint, colours[2] * light + glint]
    }

    /// Adds dirt, moss and snow. The last two gather in the joints first.
    #[inline(always)]
    fn weather(&self, colours: &mut Colours, first: Vec2, tone: Vec4, tilt: Points) {
        const LUMPS_PER_M: f32 = 0.42;
        let (stamp, hollow) = (self.stamp, 1.0 - tone);
        let [dirt, damp, drift, _] =
            noises(self.grain, Points::along(first * LUMPS_PER_M, Vec2::X * self.pixel_m * LUMPS_PER_M));
        dim(colours, 1.0 + stamp.grime * (0.34 * dirt - 0.05));
        if stamp.moss > 0.0 {
            let moss = toned(MOSS, tone * (0.45 + colours[1]));
            blend(colours, moss, 0.7 * ramps(0.0, 0.45, damp + hollow * 0.7 + (stamp.moss - 0.62)));
        }
        if stamp.snow > 0.0 {
            let lies = drift * 0.8 + hollow * 0.5 + (stamp.snow - 0.5) - tilt.length_squared() * 0.25;
            blend(colours, toned(SNOW, 0.9 + 0.1 * tone), ramps(-0.06, 0.14, lies));
        }
    }
}
