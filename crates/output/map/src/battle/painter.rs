//! Paints a battle map in colour, band by band: the ground, then the stamps from the lowest up, then the light.

use std::collections::BTreeSet;
use std::ops::Range;

use escalade_castle::Castle;
use escalade_scenery::{Light, Palette, rgb};
use glam::{Vec3A, Vec4};

use super::band::{Band, GROUND, Quad};
use super::land::{Land, Survey, Turf};
use super::lanes::{LANES, transposed};
use super::light::{Lighting, shadow_length, within};
use super::plane::{Enlarger, Lattice, between};
use super::stamp::{Lit, Stamp};
use super::{Frame, scene};
use crate::draw::{Canvas, Viewport};
use crate::threads::{both, each};
use crate::{Options, SQUARE_M, ground};

const BAND_ROWS: usize = 16;
/// The shadow of anything higher is cut short at a picture's edge.
const TALLEST_M: f32 = 26.0;

pub struct Painter {
    pixels: Lattice,
    enlarger: Enlarger,
    /// None under the ground.
    land: Option<Land>,
    stamps: Vec<Stamp>,
    /// For each band, the stamps that touch it.
    by_band: Vec<Vec<u32>>,
    lights: Vec<[Vec4; 2]>,
    light: Light,
    /// The pixels to a square, if squares are ruled.
    grid: Option<usize>,
}

impl Painter {
    pub fn new(castle: &Castle, storey: i8, frame: &Frame, pixels_per_square: u32, options: &Options) -> Painter {
        let (palette, light) = (Palette::of(castle, options.ambience), options.ambience.light);
        let margin = (TALLEST_M * shadow_length(light) / SQUARE_M as f32 * 0.71).ceil() as u32 + 2;
        let samples = Lattice::over(frame, (pixels_per_square / 8).clamp(5, 10), margin);
        let pixels = Lattice::over(frame, pixels_per_square, 0);
        let survey = || {
            let canvas = Canvas::new(&castle.terrain.ground, Viewport::PAGE, samples.window());
            let scarps = ground::scarps(&canvas, &castle.terrain, &castle.roads);
            let survey = Survey::of(castle, &samples, &scarps);
            let mut scene = scene::Scene::new(castle, &palette, &canvas, &pixels, options.players);
            if storey >= 0 {
                scene.outdoors(&survey, &samples, &scarps);
            }
            scene.fabric(storey);
            (scene.finish(), survey)
        };
        let ((stamps, survey), turf) = both(survey, || (storey >= 0).then(|| Turf::new(&palette, &pixels)));
        let mut by_band = vec![Vec::new(); pixels.rows.div_ceil(BAND_ROWS)];
        let mut patterns = BTreeSet::new();
        for (stamp, nth) in stamps.iter().zip(0..) {
            let (min, max) = stamp.extent(pixels.cell_m);
            let rows = pixels.rows_in(min.y, max.y);
            if !rows.is_empty() && !pixels.columns_in(min.x, max.x).is_empty() {
                by_band[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)].iter_mut().for_each(|it| it.push(nth));
                patterns.insert(stamp.pattern.0);
            }
        }
        let (lights, land) = both(
            || Lighting::new(castle, storey, light, &samples, &survey.heights).of(&stamps),
            || turf.map(|turf| Land::new(&survey, &palette, &samples, turf)),
        );
        // A tile is made when it is first wanted, and later all threads would stand waiting for the same one.
        let patterns = Vec::from_iter(patterns);
        each(patterns.len(), |nth| patterns[nth].tile(1.0));
        let (enlarger, grid) = (Enlarger::new(&pixels, &samples), options.grid.then_some(pixels_per_square as usize));
        Painter { pixels, enlarger, land, stamps, by_band, lights, light, grid }
    }

    /// The red, green and blue of some rows, of which the first begins a band.
    pub fn paint(&self, rows: Range<usize>) -> Vec<u8> {
        let (columns, width) = (self.pixels.columns, self.pixels.columns.div_ceil(LANES));
        let mut band = Band { pixels: self.pixels, rows: 0..0, quads: vec![Quad::default(); width * BAND_ROWS] };
        let (mut line, mut picture) = (vec![[Vec4::ZERO; LANES]; width], vec![0; 3 * columns * rows.len()]);
        let lits = Vec4::splat(if self.land.is_some() { Lit::Sky } else { Lit::Cut }.number());
        for (top, bytes) in rows.clone().step_by(BAND_ROWS).zip(picture.chunks_mut(3 * columns * BAND_ROWS)) {
            band.rows = top..(top + BAND_ROWS).min(rows.end);
            for (row, quads) in band.rows.clone().zip(band.quads.chunks_mut(width)) {
                match &self.land {
                    Some(land) => land.paint(&self.enlarger, row, &mut line.as_flattened_mut()[..columns]),
                    None => line.fill([rgb(0x2a2521).extend(GROUND); LANES]),
                }
                for (quad, &pixels) in quads.iter_mut().zip(&line) {
                    let [red, green, blue, heights] = transposed(pixels);
                    *quad = Quad { colours: [red, green, blue], heights, lits };
                }
            }
            self.by_band[top / BAND_ROWS].iter().for_each(|&stamp| band.stamp(&self.stamps[stamp as usize]));
            for ((row, quads), bytes) in
                band.rows.clone().zip(band.quads.chunks(width)).zip(bytes.chunks_mut(3 * columns))
            {
                self.light_row(row, quads, bytes.as_chunks_mut().0);
                self.grid.into_iter().for_each(|side| rule(row, side, bytes));
            }
        }
        picture
    }

    fn light_row(&self, row: usize, quads: &[Quad], rgb: &mut [[u8; 3]]) {
        // Adding this leaves a number's whole part in its lowest bits, which is much quicker than a cast.
        const WHOLE: f32 = (1 << 23) as f32;
        let (lights, [_, cut]) = (self.enlarger.along(&self.lights, row), within(self.light));
        for ((rgb, quad), spans) in rgb.chunks_mut(LANES).zip(quads).zip(self.enlarger.spans.chunks(LANES)) {
            let Quad { colours: [red, green, blue], heights, lits } = *quad;
            let pixels = transposed([red, green, blue, heights]);
            for (lane, (rgb, &(left, across))) in rgb.iter_mut().zip(spans).enumerate() {
                let light = if lits[lane] == Lit::Cut.number() {
                    cut
                } else if lits[lane] == Lit::Glowing.number() {
                    Vec3A::ONE
                } else {
                    let [low, high] = between(&lights[left as usize], &lights[left as usize + 1], across);
                    Vec3A::from_vec4(if heights[lane] > low.w { high } else { low })
                };
                let mut colour = Vec3A::from_vec4(pixels[lane]);
                if self.light == Light::Night {
                    // The eye loses colours in the dark.
                    colour = colour.lerp(Vec3A::splat(colour.element_sum() / 2.7), (0.8 - light.x).max(0.0));
                }
                let colour = (colour * light * 255.0).min(Vec3A::splat(255.0)).max(Vec3A::ZERO) + WHOLE;
                *rgb = [colour.x.to_bits() as u8, colour.y.to_bits() as u8, colour.z.to_bits() as u8];
            }
        }
    }
}

/// Darkens the pixels of a row that lie on the lines between squares.
fn rule(row: usize, side: usize, rgb: &mut [u8]) {
    let is_line = |pixel: usize| (pixel + side / 140) % side <= side / 70;
    let ruled = rgb.chunks_mut(3).enumerate().filter(|(column, _)| is_line(row) || is_line(*column));
    ruled.flat_map(|(_, pixel)| pixel).for_each(|channel| *channel -= *channel / 4);
}
