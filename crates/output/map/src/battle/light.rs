//! The light at each sample: sun and shadow, the gloom of corners, and the glow of fires and windows.

use escalade_castle::{Castle, Form as PartForm, Part, PartId, STOREY_M};
use escalade_scenery::texture::{Grain, ramp};
use escalade_scenery::{Flame, Light, lamps, rgb};
use escalade_terrain::{DVec2, Polygon};
use glam::{Vec2, Vec3, Vec3A, Vec4};

use super::lanes::LANES;
use super::plane::Lattice;
use super::stamp::{Lit, Stamp};
use crate::built::cut_m;

/// What is left of the light on all that lies far below an upper floor.
const DEPTHS: Vec3A = Vec3A::new(0.72, 0.76, 0.86);

/// The length of a shadow, for each metre of height.
pub fn shadow_length(light: Light) -> f32 {
    if light == Light::Dusk { 1.15 } else { 0.6 }
}

/// The light within doors, before any fire; and that of a wall where it is cut.
pub fn within(light: Light) -> [Vec3A; 2] {
    match light {
        Light::Day => [Vec3A::new(1.04, 1.0, 0.95), Vec3A::ONE],
        Light::Dusk => [Vec3A::new(0.58, 0.53, 0.58), Vec3A::new(0.74, 0.62, 0.62)],
        Light::Night => [Vec3A::new(0.27, 0.29, 0.42), Vec3A::new(0.33, 0.38, 0.55)],
    }
}

pub struct Lighting<'a> {
    castle: &'a Castle,
    storey: i8,
    light: Light,
    samples: &'a Lattice,
    ground: &'a [f32],
    /// Of what is seen, and of what stands there before it is cut away.
    heights: Vec<f32>,
    tops: Vec<f32>,
    lits: Vec<Lit>,
}

impl<'a> Lighting<'a> {
    pub fn new(castle: &'a Castle, storey: i8, light: Light, samples: &'a Lattice, ground: &'a [f32]) -> Self {
        let lits = vec![if storey < 0 { Lit::Cut } else { Lit::Sky }; samples.count()];
        Lighting { castle, storey, light, samples, ground, tops: Vec::new(), heights: ground.to_vec(), lits }
    }

    /// Two lights for each sample: that of the lowest thing about it, with the height above which the second holds.
    pub fn of(mut self, stamps: &[Stamp]) -> Vec<[Vec4; 2]> {
        self.raise(stamps);
        let mut lights = self.daylight();
        self.kindle(&mut lights);
        self.glaze(&mut lights);
        let (columns, heights) = (self.samples.columns, &self.heights);
        let layers = |at: usize| {
            let (mut low, mut high) = (None::<usize>, at);
            let rows = [at.saturating_sub(columns), at, (at + columns).min(heights.len() - 1)];
            for near in rows.into_iter().flat_map(|it| [it.saturating_sub(1), it, (it + 1).min(heights.len() - 1)]) {
                if self.lits[near] != Lit::Cut {
                    high = if low.is_none() || heights[near] > heights[high] { near } else { high };
                    low = low.filter(|&low| heights[low] <= heights[near]).or(Some(near));
                }
            }
            let low = low.unwrap_or(at);
            let is_level = heights[high] - heights[low] < 0.3 && self.lits[at] != Lit::Cut;
            let [lower, upper] = if is_level { [at; 2] } else { [low, high] }.map(|near| lights[near]);
            [lower.extend(heights[low].midpoint(heights[high])), upper.extend(0.0)]
        };
        (0..lights.len()).map(layers).collect()
    }

    fn raise(&mut self, stamps: &[Stamp]) {
        let (samples, grain, mut is_stamped) = (self.samples, Grain::shared(), vec![false; self.heights.len()]);
        for stamp in
            stamps.iter().filter(|it| it.opacity == 1.0 && it.half.min_element() > 0.07 && it.lit != Lit::Glowing)
        {
            stamp.runs(samples, 0..samples.rows, |row, run| {
                for first in run.clone().step_by(LANES) {
                    let hit = stamp.hit(samples.point(first, row), samples.cell_m, grain);
                    for (lane, column) in (first..run.end).take(LANES).enumerate() {
                        let (at, mut height) = (row * samples.columns + column, hit.height[lane]);
                        // A ditch's upright side is drawn as a slope, which a stone at its foot must lie on.
                        if stamp.lit == Lit::Sky && self.storey >= 0 {
                            height = height.max(self.ground[at]);
                        }
                        if hit.outside[lane] < 0.01 && (!is_stamped[at] || height >= self.heights[at]) {
                            (self.heights[at], self.lits[at], is_stamped[at]) = (height, stamp.lit, true);
                        }
                    }
                }
            });
        }
        self.tops.clone_from(&self.heights);
        let mut cast = |outline: &Polygon, top_m: f64| {
            samples.fill([outline.points()], |at, _| {
                if self.lits[at] != Lit::Sky {
                    self.tops[at] = self.tops[at].max(top_m as f32);
                }
            });
        };
        for part in self.castle.parts.iter().filter(|part| part.stands()) {
            match &part.form {
                PartForm::Wall(wall) => wall.blocks.iter().for_each(|block| cast(&block.outline, block.top_m)),
                PartForm::Floor(floor) => cast(&floor.outline, floor.level_m),
                PartForm::Roof(roof) => cast(&roof.eaves, roof.eaves_m + 1.0),
                _ => {}
            }
        }
    }

    /// The share of the sun that reaches each sample past these heights, with a soft edge.
    fn sunned(&self, tops: &[f32], length: f32) -> Vec<f32> {
        let (columns, heights) = (self.samples.columns, &self.heights);
        let fall = self.samples.cell_m * std::f32::consts::SQRT_2 / length;
        let (mut shade, mut sun) = (tops.to_vec(), vec![1.0; tops.len()]);
        for at in (columns..tops.len()).filter(|at| at % columns > 0) {
            let over = shade[at - columns - 1] - fall;
            sun[at] = ramp(0.55, -0.05, over - heights[at]);
            shade[at] = shade[at].max(over);
        }
        for step in [1, columns, 1, columns] {
            let was = sun.clone();
            for at in step..sun.len() - step {
                let beside = |near: usize| if (heights[near] - heights[at]).abs() < 0.5 { was[near] } else { was[at] };
                sun[at] = (was[at] + beside(at - step) + beside(at + step)) / 3.0;
            }
        }
        sun
    }

    fn daylight(&self) -> Vec<Vec3A> {
        let (samples, heights) = (self.samples, &self.heights);
        let ([sky, sun], [indoors, _]) = (self.light.sky_and_sun().map(Vec3A::from), within(self.light));
        let (sunned, lee) = (self.sunned(&self.tops, shadow_length(self.light)), self.sunned(heights, 0.55));
        let walls: Vec<f32> = self.lits.iter().map(|&lit| f32::from(lit == Lit::Cut)).collect();
        let (near, far, walled) =
            (samples.blurred(heights, 0.3), samples.blurred(&self.tops, 1.5), samples.blurred(&walls, 0.45));
        let light = |at: usize| {
            let over = |mean: f32, half: f32| (mean - heights[at]).max(0.0) / ((mean - heights[at]).max(0.0) + half);
            let open = (1.0 - 0.28 * over(near[at], 0.4)) * (1.0 - 0.38 * walled[at]);
            // Seen from an upper floor, the ground darkens at the foot of every wall, and so lies well below it.
            let foot = 1.0 - if self.storey > 0 { 0.3 } else { 0.16 } * over(far[at], 1.6);
            let below_m = f32::from(self.storey) * STOREY_M as f32 - (heights[at] - self.ground[at]);
            let dimmed = Vec3A::ONE.lerp(DEPTHS, ((below_m - 0.8) / 9.0).clamp(0.0, 1.0).sqrt());
            match self.lits[at] {
                Lit::Sky => (sky * 1.04 + sun * 0.95 * sunned[at]) * open * foot * dimmed,
                _ => indoors * open * (0.84 + 0.16 * lee[at]),
            }
        };
        (0..heights.len()).map(light).collect()
    }

    /// Whether the picture shows what stands on a floor.
    fn shows(&self, part: &Part) -> bool {
        part.stands()
            && part.floor().is_some_and(|floor| floor.level_m <= cut_m(self.castle.piece(part.piece), self.storey))
    }

    /// Adds light within a shape, to what is of one kind and not far above `level_m`.
    fn shine(&self, lights: &mut [Vec3A], shape: &Polygon, lit: Lit, level_m: f64, light: impl Fn(Vec2) -> Vec3A) {
        self.samples.fill([shape.points()], |at, point| {
            if self.lits[at] == lit && (-1.5..2.7).contains(&(self.heights[at] - level_m as f32)) {
                // Lights that overlap do not add up to a glare.
                lights[at] += light(point) * (1.35 - lights[at].x).clamp(0.0, 1.0);
            }
        });
    }

    fn kindle(&self, lights: &mut [Vec3A]) {
        let (plane, is_day) = (self.samples.plane, self.light == Light::Day);
        for lamp in lamps(self.castle).into_iter().filter(|lamp| self.samples.window().contains(lamp.at.truncate())) {
            let part = lamp.floor.map(|id| self.castle.part(id));
            if !part.is_none_or(|part| self.shows(part)) {
                continue;
            }
            let (middle, reach_m) = (plane.point(lamp.at.truncate()), lamp.flame.reach_m() as f32);
            let colour = Vec3A::from(rgb(lamp.flame.colour()).lerp(Vec3::ONE, 0.12)) * if is_day { 0.5 } else { 1.25 };
            let glow = |point: Vec2| colour * (1.0 - point.distance(middle) / reach_m).max(0.0).powi(2);
            if let Some(floor) = part.and_then(Part::floor) {
                self.shine(lights, &floor.outline.offset(0.3), Lit::Indoors, floor.level_m, glow);
            }
            let is_open = self.lits[self.index(middle)] == Lit::Sky;
            if is_open && (!is_day || lamp.flame == Flame::Blaze) {
                let round = Polygon::regular(lamp.at.truncate(), reach_m.into(), 12, 0.0);
                self.shine(lights, &round, Lit::Sky, lamp.at.z, |it| {
                    glow(it) * self.reaches(middle, it, lamp.at.z as f32)
                });
            }
        }
    }

    fn index(&self, point: Vec2) -> usize {
        let cell = (point - self.samples.first) / self.samples.cell_m + 0.5;
        (cell.y as usize).min(self.samples.rows - 1) * self.samples.columns
            + (cell.x as usize).min(self.samples.columns - 1)
    }

    /// The share of a flame's light that gets to a point, past walls and tall things.
    fn reaches(&self, from: Vec2, to: Vec2, level_m: f32) -> f32 {
        const STEP_M: f32 = 0.3;
        let (way, length) = (to - from).normalize_and_length();
        let steps = (2..((length - 0.3) / STEP_M) as u32).map(|step| self.index(from + way * STEP_M * step as f32));
        steps.fold(1.0, |share, at| share * (1.0 - 0.5 * ramp(0.7, 2.2, self.tops[at] - level_m)))
    }

    /// By day each window lets light in. After it, those of a lit room let it out.
    fn glaze(&self, lights: &mut [Vec3A]) {
        let lit: Vec<PartId> = lamps(self.castle).into_iter().filter_map(|lamp| lamp.floor).collect();
        let walls = self.castle.parts.iter().filter(|part| part.stands()).filter_map(|part| match &part.form {
            PartForm::Wall(wall) => Some(wall.slits.iter().map(move |slit| (part, slit))),
            _ => None,
        });
        for (part, slit) in walls.flatten() {
            let piece = self.castle.piece(part.piece);
            let is_cut = (slit.mouth.z - cut_m(piece, self.storey)).abs() < 1.5;
            let (mouth, level_m, strength) =
                (slit.mouth.truncate(), slit.mouth.z - 1.5, if slit.window { 1.0 } else { 0.55 });
            let (from, way, kind, colour): (DVec2, DVec2, _, _) = match self.light {
                Light::Day if is_cut => {
                    (mouth - slit.outward * slit.depth_m, -slit.outward, Lit::Indoors, rgb(0x8c8470))
                }
                Light::Dusk | Light::Night if lit.contains(&slit.floor) && (is_cut || level_m < piece.base_m + 1.0) => {
                    (mouth, slit.outward, Lit::Sky, rgb(0xd88c40))
                }
                _ => continue,
            };
            let [start, ahead] = [from, way].map(|it| self.samples.plane.point(it));
            let fan = Polygon::strip(from, from + way * 3.4, 3.0);
            self.shine(lights, &fan, kind, level_m, |point| {
                let (far, aside) = (ahead.dot(point - start), ahead.perp_dot(point - start).abs());
                Vec3A::from(colour) * strength * ramp(3.4, 0.0, far) * ramp(0.5 + far * 0.3, 0.1 + far * 0.08, aside)
            });
        }
    }
}
