//! Paints a battle map in colour, band by band: the ground, then the stamps from the lowest up, then the light.

use std::collections::BTreeSet;
use std::ops::Range;

use escalade_base::threads::{both, each};
use escalade_castle::Castle;
use escalade_scenery::{Light, Palette, rgb};
use glam::{Vec3, Vec4};

use super::band::{Band, Quad};
use super::land::{Land, Survey, Turf};
use super::lanes::{LANES, blend, shares};
use super::light::{Lighting, shadow_length, within};
use super::plane::{Enlarger, Lattice, enlarged};
use super::stamp::{Lit, Stamp};
use super::{Frame, scene};
use crate::draw::{Canvas, Viewport};
use crate::{Options, SQUARE_M, ground};

const BEDROCK: Vec3 = rgb(0x2a2521);
const BAND_ROWS: usize = 8;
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
        let mut picture = vec![0; 3 * columns * rows.len()];
        let mut lit = vec![[[0; 3]; LANES]; width];
        for (top, bytes) in rows.clone().step_by(BAND_ROWS).zip(picture.chunks_mut(3 * columns * BAND_ROWS)) {
            band.rows = top..(top + BAND_ROWS).min(rows.end);
            for (row, quads) in band.rows.clone().zip(band.quads.chunks_mut(width)) {
                match &self.land {
                    Some(land) => land.paint(&self.enlarger, row, quads),
                    None => quads.fill(Quad::ground(BEDROCK.to_array().map(Vec4::splat), Lit::Cut)),
                }
            }
            self.by_band[top / BAND_ROWS].iter().for_each(|&stamp| band.stamp(&self.stamps[stamp as usize]));
            for ((row, quads), bytes) in
                band.rows.clone().zip(band.quads.chunks(width)).zip(bytes.chunks_mut(3 * columns))
            {
                self.light_row(row, quads, &mut lit);
                bytes.copy_from_slice(lit.as_flattened()[..columns].as_flattened());
                self.grid.into_iter().for_each(|side| rule(row, side, bytes));
            }
        }
        picture
    }

    fn light_row(&self, row: usize, quads: &[Quad], bytes: &mut [[[u8; 3]; LANES]]) {
        // Adding this leaves a number's whole part in its lowest bits, which is much quicker than a cast.
        const WHOLE: f32 = (1 << 23) as f32;
        let (samples, cut) = (self.enlarger.along(&self.lights, row), within(self.light)[1].to_array());
        for ((bytes, quad), spans) in bytes.iter_mut().zip(quads).zip(self.enlarger.spans.as_chunks::<LANES>().0) {
            let ([low, high], is) = (enlarged(&samples, spans), |lit: Lit| quad.lits.cmpeq(Vec4::splat(lit.number())));
            let (is_high, is_cut, is_glowing) = (quad.heights.cmpgt(low[3]), is(Lit::Cut), is(Lit::Glowing));
            let light = |channel: usize| {
                let fallen = Vec4::select(is_high, high[channel], low[channel]);
                Vec4::select(is_cut, Vec4::splat(cut[channel]), Vec4::select(is_glowing, Vec4::ONE, fallen))
            };
            let (lights, mut colours) = ([light(0), light(1), light(2)], quad.colours);
            if self.light == Light::Night {
                // The eye loses colours in the dark.
                let (grey, share) = ((colours[0] + colours[1] + colours[2]) / 2.7, shares(0.8 - lights[0]));
                blend(&mut colours, [grey; 3], share);
            }
            for channel in 0..3 {
                let levels = (shares(colours[channel] * lights[channel]) * 255.0 + WHOLE).to_array();
                for (lane, pixel) in bytes.iter_mut().enumerate() {
                    pixel[channel] = levels[lane].to_bits() as u8;
                }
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
