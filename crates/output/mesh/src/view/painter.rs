//! Colouring each pixel from what the eye, the sun and the survey see there.

use escalade_castle::Castle;
use escalade_scenery::{Lamp, Light, lamps, rgb};
use escalade_terrain::Bounds;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::facet::Facet;
use super::framing::{Framing, SUPERSAMPLING};
use super::light::{Sun, openness};
use super::raster::{NOTHING, Raster};
use super::survey::Survey;
use super::texture::{Paint, Spot, Textures};
use super::{Painting, Palette, ink};
use crate::Finish;
use escalade_scenery::texture::{ramp, split};

const SAMPLES: usize = SUPERSAMPLING * SUPERSAMPLING;
const HAZE: Vec3 = rgb(0xd5dfdc);
const LUMINANCE: Vec3 = Vec3::new(0.3, 0.59, 0.11);

pub fn paint(
    castle: &Castle,
    facets: &[Facet],
    framing: &Framing,
    palette: Palette,
    colours: escalade_scenery::Palette,
) -> Painting {
    let light = colours.ambience.light;
    let mut lamps = if light == Light::Day { Vec::new() } else { lamps(castle) };
    lamps.retain(|lamp| lamp.floor.and_then(|id| castle.part(id).floor()).is_none_or(|floor| floor.kind.is_open()));
    let (survey, sun) = (Survey::of(facets, framing), Sun::over(facets, framing));
    let mut seen = Raster::of(framing.eye, facets);
    ink::mend(&mut seen, facets);
    let (width, height) = (framing.eye.width / SUPERSAMPLING, framing.eye.height / SUPERSAMPLING);
    let mut painter = Painter {
        facets,
        ink: ink::lines(&seen, facets),
        seen,
        sun,
        survey,
        light,
        lamps,
        textures: Textures::of(castle, colours, SUPERSAMPLING as f32 / framing.eye.samples_per_m),
        palette,
        land: castle.terrain.ground.bounds(),
        size: vec2(width as f32, height as f32),
        pixels: Vec::with_capacity(width * height),
    };
    for row in 0..height {
        for column in 0..width {
            let colour = painter.pixel(column, row).clamp(Vec3::ZERO, Vec3::ONE) * 255.0 + 0.5;
            painter.pixels.push(colour.to_array().map(|channel| channel as u8));
        }
    }
    let (width_px, height_px) = (width as u32, height as u32);
    Painting { width_px, height_px, bearing_deg: framing.bearing_deg, palette, pixels: painter.pixels }
}

struct Painter<'a> {
    facets: &'a [Facet],
    seen: Raster,
    ink: Vec<u8>,
    sun: Sun,
    survey: Survey,
    light: Light,
    /// Those that burn under the sky. None by day.
    lamps: Vec<Lamp>,
    textures: Textures,
    palette: Palette,
    /// All the ground that is known.
    land: Bounds,
    /// In pixels.
    size: Vec2,
    /// Those painted so far, from the top: water reflects them.
    pixels: Vec<[u8; 3]>,
}

impl Painter<'_> {
    fn pixel(&self, column: usize, row: usize) -> Vec3 {
        let (paper, pen) = match self.palette {
            Palette::Colour => (rgb(0xf7f1e1), rgb(0x2e241c)),
            Palette::BlackAndWhite => (Vec3::ONE, Vec3::ZERO),
        };
        let places: [(usize, usize); SAMPLES] = std::array::from_fn(|i| {
            (column * SUPERSAMPLING + i % SUPERSAMPLING, row * SUPERSAMPLING + i / SUPERSAMPLING)
        });
        let samples = places.map(|(x, y)| y * self.seen.camera.width + x);
        let shown = samples.map(|sample| self.seen.facets[sample]);
        let pixel = vec2(column as f32, row as f32);
        if shown.contains(&NOTHING) {
            return paper;
        }
        let cover = self.cover(pixel, self.seen.point(places[0].0, places[0].1));
        if cover == 0.0 {
            return paper;
        }
        // A facet is coloured once a pixel, however many of the samples it takes.
        let (mut colours, mut sum) = ([paper; SAMPLES], Vec3::ZERO);
        for i in 0..SAMPLES {
            colours[i] = match shown[..i].iter().position(|&facet| facet == shown[i]) {
                Some(earlier) => colours[earlier],
                None => self.colour(&self.facets[shown[i] as usize], self.seen.point(places[i].0, places[i].1), pixel),
            };
            sum += colours[i].lerp(pen, f32::from(self.ink[samples[i]]) / 255.0);
        }
        paper.lerp(sum / SAMPLES as f32, cover)
    }

    /// How much paint is on the paper. The wash stops raggedly short of the frame, and of the end of the land.
    fn cover(&self, pixel: Vec2, point: Vec3) -> f32 {
        const ROUNDING: f32 = 0.09;
        let to_frame = pixel.min(self.size - pixel) / self.size.x;
        let inside = ROUNDING - (ROUNDING - to_frame).max(Vec2::ZERO).length();
        let to_end_m = (point.xy() - self.land.min.as_vec2()).min(self.land.max.as_vec2() - point.xy()).min_element();
        let inside = inside.min(to_end_m * self.seen.camera.samples_per_m / self.seen.camera.width as f32);
        if inside >= ROUNDING * 0.7 {
            return 1.0;
        }
        let brush = self.textures.grain.at(pixel / self.size.x * vec2(14.0, 26.0));
        0.45 * ramp(0.014, 0.018, inside + brush.x * 0.018) + 0.55 * ramp(0.018, 0.045, inside + brush.y * 0.025)
    }

    fn colour(&self, facet: &Facet, point: Vec3, pixel: Vec2) -> Vec3 {
        let normal = facet.normal_at(point);
        let out = if facet.normal.z < 0.7 { facet.normal.xy() } else { Vec2::ZERO };
        let about = self.survey.about(point.xy() + out * 1.3, point.xy() + out * 4.8);
        let spot = Spot { facet, point, normal, about };
        let paint = self.textures.paint(&spot);
        let facing = normal.dot(self.sun.toward);
        let reached = if facing > 0.0 { self.sun.reaching(point, facet) } else { 0.0 };
        let sun = reached * ramp(-0.3, 0.88, facing) * ramp(0.0, 0.12, facing);
        let open = openness(point, &about);
        // Shaded walls catch some light from behind the painter, which keeps their planes apart.
        let sky = open * (0.86 - 0.16 * normal.dot(self.seen.camera.forward));
        let colour = match self.palette {
            Palette::Colour if self.shines(facet, point) => return rgb(0xffc860),
            Palette::Colour => {
                let [skylight, sunlight] = self.light.sky_and_sun();
                let light = skylight * sky + sunlight * 1.1 * sun * (0.5 + 0.5 * open) + self.firelight(point, normal);
                let haze = HAZE * (skylight + sunlight).min(Vec3::ONE);
                (paint.colour * (1.0 - paint.line * 0.8) * light)
                    .lerp(haze, 0.2 * ramp(0.45, -0.1, pixel.y / self.size.y))
            }
            Palette::BlackAndWhite => Vec3::splat(self.engraved(&spot, &paint, sun, open, pixel)),
        };
        if facet.finish == Finish::Water && !self.textures.colours.is_frozen() {
            self.rippled(colour, point, pixel)
        } else {
            colour
        }
    }

    /// A flame does, and after dark so do most windows.
    fn shines(&self, facet: &Facet, point: Vec3) -> bool {
        let is_lit = || self.textures.grain.at(point.xy() * 0.1 + facet.tint + (point.z / 3.0).floor()).x > -0.08;
        facet.finish.glows() || facet.finish == Finish::Gloom && !self.lamps.is_empty() && is_lit()
    }

    fn firelight(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let glow = |lamp: &Lamp| {
            let (to, reach_m) = (lamp.at.as_vec3() + Vec3::Z * 1.6 - point, lamp.flame.reach_m() as f32);
            (to.length_squared() < reach_m * reach_m).then(|| {
                rgb(lamp.flame.colour()) * (1.0 - to.length() / reach_m).powi(2) * ramp(-0.2, 0.3, normal.dot(to))
            })
        };
        self.lamps.iter().filter_map(glow).sum::<Vec3>().min(Vec3::ONE)
    }

    /// The tone in black and white: bare paper in the sun, and hatching in the shade.
    fn engraved(&self, spot: &Spot, paint: &Paint, sun: f32, open: f32, pixel: Vec2) -> f32 {
        let own = paint.colour.dot(LUMINANCE);
        let tone = match spot.facet.finish {
            Finish::Grass | Finish::Yard | Finish::Road | Finish::Corn | Finish::Tilth | Finish::Greens => {
                0.62 + own * 0.52
            }
            Finish::Water => 0.93,
            _ => ramp(-0.1, 0.8, own),
        };
        let shade = ramp(0.6, 0.0, sun);
        let slant = if spot.normal.z > 0.7 { vec2(0.25, 0.97) } else { vec2(0.8, 0.6) };
        let pitch = (self.size.x / 450.0).max(3.2);
        let stroke = ramp(0.3, 0.05, (split(pixel.dot(slant) / pitch).1 - 0.5).abs());
        tone.min(1.0) * (1.0 - paint.line * 1.3) * (1.0 - shade * (0.14 + stroke * 0.5)) * (0.55 + 0.45 * open)
    }

    /// Water, with what it mirrors and the light on its ripples.
    fn rippled(&self, colour: Vec3, point: Vec3, pixel: Vec2) -> Vec3 {
        let camera = &self.seen.camera;
        let level = vec2(point.dot(camera.right), point.xy().perp_dot(camera.right.xy()));
        let ripple = self.textures.grain.at(level * vec2(0.3, 1.5));
        let sway = ripple.x * 0.5 * camera.samples_per_m;
        let mirrored = self.mirrored(point, pixel.x * SUPERSAMPLING as f32 + sway);
        let colour = mirrored.map_or(colour, |thing| colour.lerp(thing * (colour * 0.5 + 0.55), 0.5));
        match self.palette {
            Palette::Colour => colour * (1.0 + 0.1 * ripple.z + 0.25 * ramp(0.36, 0.5, ripple.y)),
            Palette::BlackAndWhite => colour * (1.0 - 0.5 * ramp(0.2, 0.35, ripple.y)),
        }
    }

    /// What a point of water reflects. The reflected ray runs straight up the picture, over pixels already painted.
    fn mirrored(&self, point: Vec3, column: f32) -> Option<Vec3> {
        const REACH_M: f32 = 45.0;
        const STEPS: usize = 90;
        let camera = &self.seen.camera;
        let start = camera.project(point);
        let step = (camera.project(point + camera.forward.with_z(-camera.forward.z) * REACH_M) - start) / STEPS as f32;
        let column = (column as usize).min(camera.width - 1);
        let ray = (1..=STEPS).map(|i| start + step * i as f32).take_while(|place| place.y >= 0.0);
        let behind_m = |place: &Vec3| place.z - self.seen.depths[place.y as usize * camera.width + column];
        let hit = ray.into_iter().find(|place| (0.0..3.0).contains(&behind_m(place)))?;
        let pixel = self.pixels.get(hit.y as usize / SUPERSAMPLING * self.size.x as usize + column / SUPERSAMPLING)?;
        Some(Vec3::from(pixel.map(f32::from)) / 255.0)
    }
}
