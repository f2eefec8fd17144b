//! One shape to be painted, with its height and the lie of its surface. Lengths are metres in the picture's plane.

use std::f32::consts::TAU;
use std::ops::Range;

use escalade_scenery::Pattern;
use escalade_scenery::texture::{Grain, Tile};
use glam::{Vec2, Vec3, Vec4, vec2};

use super::lanes::{Points, noises, root};
use super::plane::{Lattice, crossings};

/// What lights a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lit {
    Sky,
    Indoors,
    /// It is where a wall is cut through, and no light falls on it.
    Cut,
    Glowing,
}

impl Lit {
    /// As a pixel holds it.
    #[inline]
    pub const fn number(self) -> f32 {
        self as u8 as f32
    }
}

pub enum Form {
    Box,
    /// Convex: each edge's outward normal, and its distance from the middle.
    Polygon(Vec<(Vec2, f32)>),
    /// Any rings, in the plane. Its edge is hard, so something must be laid along it.
    Area(Vec<Vec<Vec2>>),
    Drum,
    Ball,
    Cone,
    Ridge,
    Rod,
    Lens,
    Heap,
}

pub struct Stamp {
    pub form: Form,
    pub at: Vec2,
    pub axis: Vec2,
    pub half: Vec2,
    /// At its middle.
    pub top: f32,
    /// How far a rounded or pointed top falls to its edge.
    pub relief: f32,
    /// The rise for each metre right and down.
    pub slope: Vec2,
    pub colours: [Vec3; 2],
    pub pattern: (Pattern, f32),
    /// Where its middle lies on the pattern.
    pub shift: Vec2,
    pub lit: Lit,
    /// The widths of its dark outline, of its rounded edge, of its shadow and of its fading edge.
    pub ink: f32,
    pub bevel: f32,
    pub shadow: f32,
    pub feather: f32,
    /// How far its pattern frays its edge.
    pub fray: f32,
    /// The radius of a box's corners.
    pub round: f32,
    /// Less than 1 for a mark, which has no height of its own.
    pub opacity: f32,
    pub gloss: f32,
    /// How much dirt, moss and snow lie on it, each from 0 to 1.
    pub grime: f32,
    pub moss: f32,
    pub snow: f32,
    /// Its edge is in the shade of what holds it.
    pub is_sunk: bool,
}

/// A stamp at four points.
pub struct Hit {
    /// The distance beyond its edge, and the unit vector that leads further out.
    pub outside: Vec4,
    pub out: Points,
    /// The height of its surface, and the way that it faces.
    pub height: Vec4,
    pub tilt: Points,
    pub on_pattern: Points,
}

impl Stamp {
    pub fn inked(&mut self, width: f32) -> &mut Self {
        self.ink = width;
        self
    }

    pub fn bevelled(&mut self, width: f32) -> &mut Self {
        self.bevel = width;
        self
    }

    pub fn shadowed(&mut self, reach: f32) -> &mut Self {
        self.shadow = reach;
        self
    }

    pub fn toned(&mut self, tone: f32) -> &mut Self {
        self.colours = self.colours.map(|colour| colour * tone);
        self
    }

    pub fn mark(&mut self, opacity: f32, feather: f32) -> &mut Self {
        (self.opacity, self.feather) = (opacity.min(0.999), feather);
        self
    }

    pub fn sunk(&mut self) -> &mut Self {
        self.is_sunk = true;
        self
    }

    pub fn weathered(&mut self, grime: f32, moss: f32) -> &mut Self {
        (self.grime, self.moss) = (grime, moss);
        self
    }

    /// Lays its pattern from the plane's origin, so that it runs on into its neighbours'.
    pub fn seamless(&mut self) -> &mut Self {
        self.shift = vec2(self.axis.dot(self.at), self.half.y);
        self
    }

    pub fn tile(&self, pixel_m: f32) -> &'static Tile {
        self.pattern.0.tile(self.pattern.1 / pixel_m)
    }

    /// How far past its edge it paints.
    pub fn halo(&self, pixel_m: f32) -> f32 {
        (self.shadow * 1.35).max(self.ink + self.feather / 2.0) + self.fray * 0.3 + 1.3 * pixel_m
    }

    /// How far past its box it paints.
    fn margin(&self, pixel_m: f32) -> f32 {
        self.halo(pixel_m) + if matches!(self.form, Form::Heap) { self.half.max_element() * 0.18 } else { 0.0 }
    }

    /// The top left and bottom right of all that it paints.
    pub fn extent(&self, pixel_m: f32) -> (Vec2, Vec2) {
        let half = self.half + self.margin(pixel_m);
        let reach = self.axis.abs() * half.x + self.axis.perp().abs() * half.y;
        (self.at - reach, self.at + reach)
    }

    /// Visits each run of columns that it may touch, in those of these rows that it reaches.
    #[inline(always)]
    pub fn runs(&self, lattice: &Lattice, rows: Range<usize>, mut visit: impl FnMut(usize, Range<usize>)) {
        let ((min, max), margin) = (self.extent(lattice.cell_m), self.margin(lattice.cell_m));
        let reached = lattice.rows_in(min.y, max.y);
        let steep = |normal: Vec2| if normal.x.abs() < 1e-6 { 1e6 } else { 1.0 / normal.x };
        // Each pair of its box's sides is a strip, whose middle moves across as the rows go down.
        let per_x = vec2(steep(self.axis), steep(self.axis.perp()));
        let (drift, half) = (-vec2(self.axis.y, self.axis.x) * per_x, (self.half + margin) * per_x.abs());
        let mut spans = Vec::new();
        for row in reached.start.max(rows.start)..reached.end.min(rows.end) {
            let y = lattice.point(0, row).y;
            let down = y - self.at.y;
            let mut span = [(drift * down - half).max_element(), (drift * down + half).min_element()];
            if let Form::Polygon(edges) = &self.form {
                for (normal, reach) in edges.iter().map(|&(normal, reach)| (self.axis.rotate(normal), reach)) {
                    let limit = (reach + margin - normal.y * down) * steep(normal);
                    if normal.x <= -1e-6 { span[0] = span[0].max(limit) } else { span[1] = span[1].min(limit) }
                }
            }
            let span = [self.at.x + span[0], self.at.x + span[1]];
            let spans: &[f32] = if let Form::Area(rings) = &self.form {
                crossings(rings, y, &mut spans);
                &spans
            } else {
                &span
            };
            for &[from, to] in spans.as_chunks().0 {
                visit(row, lattice.columns_in(from, to));
            }
        }
    }

    /// At a point of the plane, and the three that follow it to the right.
    #[inline(always)]
    pub fn hit(&self, first: Vec2, step_m: f32, grain: &Grain) -> Hit {
        let from = first - self.at;
        let at = Points::along(self.local(first), vec2(self.axis.x, -self.axis.y) * step_m);
        let height = Points::along(from, Vec2::X * step_m).dot(self.slope) + self.top;
        let flat = |(outside, out)| Hit { outside, out, height, tilt: Points::ZERO, on_pattern: at };
        let sideways = |y: Vec4| Points { x: Vec4::ZERO, y };
        let across = || (at.y / self.half.y).max(Vec4::NEG_ONE).min(Vec4::ONE);
        match &self.form {
            Form::Area(_) => flat((Vec4::NEG_ONE, Points::splat(Vec2::X))),
            Form::Box => flat(self.boxed(at)),
            Form::Polygon(edges) => flat(edges.iter().fold((Vec4::MIN, Points::ZERO), |most, &(normal, reach)| {
                let outside = at.dot(normal) - reach;
                (outside.max(most.0), Points::select(outside.cmpgt(most.0), Points::splat(normal), most.1))
            })),
            Form::Ridge => Hit {
                height: height - self.relief * across().abs(),
                tilt: sideways((at.y * 12.0).max(Vec4::splat(-0.6)).min(Vec4::splat(0.6))),
                on_pattern: Points { x: at.x, y: at.y.abs() },
                ..flat(self.boxed(at))
            },
            Form::Rod => {
                Hit { height: height - self.bulge(across()), tilt: sideways(across() * 0.9), ..flat(self.boxed(at)) }
            }
            Form::Lens => {
                let (along, side) = (at.x / self.half.x, Vec4::ONE.copysign(at.y));
                let rise = Points { x: along * (2.0 * self.half.y / self.half.x), y: side };
                let shrink = rise.length().recip();
                let outside = (at.y.abs() - self.half.y * (1.0 - along * along)) * shrink;
                Hit {
                    tilt: sideways(side * if self.relief > 0.0 { 0.3 } else { 0.0 }),
                    ..flat((outside, rise * shrink))
                }
            }
            Form::Drum | Form::Ball | Form::Cone | Form::Heap => self.rounded(at, height, grain),
        }
    }

    /// A point of the plane, along its axis and across it.
    #[inline(always)]
    pub fn local(&self, point: Vec2) -> Vec2 {
        vec2(self.axis.dot(point - self.at), self.axis.perp_dot(point - self.at))
    }

    /// How far a rounded top has fallen, at these shares of the way to its edge.
    #[inline(always)]
    fn bulge(&self, shares: Vec4) -> Vec4 {
        self.relief * (1.0 - root(1.0 - shares * shares))
    }

    #[inline(always)]
    fn boxed(&self, at: Points) -> (Vec4, Points) {
        let beyond = Points { x: at.x.abs(), y: at.y.abs() } + (self.round - self.half);
        let is_end = beyond.x.cmpgt(beyond.y);
        let mut way = Points::select(is_end, Points::splat(Vec2::X), Points::splat(Vec2::Y));
        let (mut far, is_corner) = (beyond.x.max(beyond.y), beyond.x.min(beyond.y).cmpgt(Vec4::ZERO));
        if is_corner.any() {
            far = Vec4::select(is_corner, beyond.length(), far);
            way = Points::select(is_corner, beyond * far.recip(), way);
        }
        (far - self.round, Points { x: way.x.copysign(at.x), y: way.y.copysign(at.y) })
    }

    #[inline(always)]
    fn rounded(&self, at: Points, top: Vec4, grain: &Grain) -> Hit {
        let unit = at * self.half.recip() + Vec2::splat(1e-4);
        let (mut far, rise) = (unit.length(), unit * self.half.recip());
        let steep = rise.length().max(Vec4::splat(1e-9)).recip();
        let (out, scale, mut lumps) = (rise * steep, far * steep, Points::ZERO);
        if matches!(self.form, Form::Heap) {
            let [edge, x, y, _] = noises(grain, unit * Vec2::splat(0.75) + self.shift);
            far *= 1.0 + (edge * 0.42).max(Vec4::splat(-0.15));
            lumps = Points { x: x * 0.5, y: y * 0.5 };
        }
        let near = far.min(Vec4::ONE);
        let hit = Hit { outside: (far - 1.0) * scale, out, height: top, tilt: Points::ZERO, on_pattern: at };
        match self.form {
            Form::Drum => hit,
            _ if self.relief == 0.0 => hit,
            Form::Cone => {
                let round = (self.half.x * 4.5 / self.pattern.1).round().max(1.0) * self.pattern.1;
                let angles = Vec4::from_array(std::array::from_fn(|lane| at.lane(lane).to_angle()));
                let on_pattern = Points { x: angles * (round / TAU), y: at.length() };
                Hit { height: top - self.relief * near, tilt: out * Vec2::splat(0.65), on_pattern, ..hit }
            }
            _ => Hit { height: top - self.bulge(near), tilt: out * (near * 0.9) + lumps, ..hit },
        }
    }
}
