//! Paints a battle map in colour, band by band: the ground, then the stamps from the lowest up, then the light.

use escalade_castle::Castle;
use escalade_scenery::{Light, Palette, rgb};
use glam::{Vec3A, Vec4};

use super::band::{Band, GROUND};
use super::land::{Land, Survey};
use super::light::{Lighting, shadow_length, within};
use super::plane::{Enlarger, Lattice, between};
use super::stamp::{Lit, Stamp};
use super::{Frame, scene};
use crate::draw::{Canvas, Viewport};
use crate::{Options, SQUARE_M, ground};

pub const BAND_ROWS: usize = 16;
/// The shadow of anything higher is cut short at a picture's edge.
const TALLEST_M: f32 = 26.0;
/// What lies below an upper floor is dimmed, so that the floor stands out.
const BELOW: f32 = 0.84;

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
        let canvas = Canvas::new(&castle.terrain.ground, Viewport::PAGE, samples.window());
        let scarps = ground::scarps(&canvas, &castle.terrain, &castle.roads);
        let survey = Survey::of(castle, &samples, &scarps);
        let tone = if storey > 0 { BELOW } else { 1.0 };
        let mut scene = scene::Scene::new(castle, &palette, &canvas, &pixels, options.players);
        if storey >= 0 {
            scene.outdoors(&survey, &samples, &scarps, tone);
        }
        scene.fabric(storey);
        let stamps = scene.finish();
        let mut by_band = vec![Vec::new(); pixels.rows.div_ceil(BAND_ROWS)];
        for (stamp, nth) in stamps.iter().zip(0..) {
            let (min, max) = stamp.extent(pixels.cell_m);
            let rows = pixels.rows_in(min.y, max.y);
            if !rows.is_empty() && !pixels.columns_in(min.x, max.x).is_empty() {
                by_band[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)].iter_mut().for_each(|it| it.push(nth));
            }
        }
        let land = (storey >= 0).then(|| Land::new(&survey, &palette, &samples, &pixels, tone));
        let lights = Lighting::new(castle, storey, light, &samples, survey.heights).of(&stamps);
        let (enlarger, grid) = (Enlarger::new(&pixels, &samples), options.grid.then_some(pixels_per_square as usize));
        Painter { pixels, enlarger, land, stamps, by_band, lights, light, grid }
    }

    pub fn bands(&self) -> usize {
        self.by_band.len()
    }

    /// Gives the red, green and blue of the `nth` band each time that it is called.
    pub fn brush(&self) -> impl FnMut(usize) -> Vec<u8> + '_ {
        let (columns, count) = (self.pixels.columns, self.pixels.columns * BAND_ROWS);
        let mut band =
            Band { pixels: self.pixels, rows: 0..0, colours: vec![Vec4::ZERO; count], lits: vec![Lit::Sky; count] };
        move |nth| {
            band.rows = nth * BAND_ROWS..((nth + 1) * BAND_ROWS).min(self.pixels.rows);
            band.lits.fill(if self.land.is_some() { Lit::Sky } else { Lit::Cut });
            for (row, pixels) in band.rows.clone().zip(band.colours.chunks_mut(columns)) {
                match &self.land {
                    Some(land) => land.paint(&self.enlarger, row, pixels),
                    None => pixels.fill(rgb(0x2a2521).extend(GROUND)),
                }
            }
            self.by_band[nth].iter().for_each(|&stamp| band.stamp(&self.stamps[stamp as usize]));
            let mut rgb = vec![0; 3 * columns * band.rows.len()];
            let rows = band.colours.chunks(columns).zip(band.lits.chunks(columns));
            for ((row, (colours, lits)), rgb) in band.rows.clone().zip(rows).zip(rgb.chunks_mut(3 * columns)) {
                self.light_row(row, colours, lits, rgb.as_chunks_mut().0);
                self.grid.into_iter().for_each(|side| rule(row, side, rgb));
            }
            rgb
        }
    }

    fn light_row(&self, row: usize, colours: &[Vec4], lits: &[Lit], rgb: &mut [[u8; 3]]) {
        // Adding this leaves a number's whole part in its lowest bits, which is much quicker than a cast.
        const WHOLE: f32 = (1 << 23) as f32;
        let (lights, [_, cut]) = (self.enlarger.along(&self.lights, row), within(self.light));
        let pixels = colours.iter().zip(lits).zip(&self.enlarger.spans);
        for (rgb, ((&pixel, &lit), &(left, across))) in rgb.iter_mut().zip(pixels) {
            let light = match lit {
                Lit::Cut => cut,
                Lit::Glowing => Vec3A::ONE,
                Lit::Sky | Lit::Indoors => {
                    let [low, high] = between(&lights[left as usize], &lights[left as usize + 1], across);
                    Vec3A::from_vec4(if pixel.w > low.w { high } else { low })
                }
            };
            let mut colour = Vec3A::from_vec4(pixel);
            if self.light == Light::Night {
                // The eye loses colours in the dark.
                colour = colour.lerp(Vec3A::splat(colour.element_sum() / 2.7), (0.8 - light.x).max(0.0));
            }
            let colour = (colour * light * 255.0).min(Vec3A::splat(255.0)).max(Vec3A::ZERO) + WHOLE;
            *rgb = [colour.x.to_bits() as u8, colour.y.to_bits() as u8, colour.z.to_bits() as u8];
        }
    }
}

/// Darkens the pixels of a row that lie on the lines between squares.
fn rule(row: usize, side: usize, rgb: &mut [u8]) {
    let is_line = |pixel: usize| (pixel + side / 140) % side <= side / 70;
    let ruled = rgb.chunks_mut(3).enumerate().filter(|(column, _)| is_line(row) || is_line(*column));
    ruled.flat_map(|(_, pixel)| pixel).for_each(|channel| *channel -= *channel / 4);
}
