//! One shape to be painted, with its height and the lie of its surface. Lengths are metres in the picture's plane.

use std::f32::consts::TAU;

use escalade_scenery::Pattern;
use escalade_scenery::texture::Grain;
use glam::{Vec2, Vec3, vec2};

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

/// A stamp at one point.
pub struct Hit {
    /// The distance beyond its edge, and the unit vector that leads further out.
    pub outside: f32,
    pub out: Vec2,
    /// How far its surface is below its top, and the way that it faces.
    pub fall: f32,
    pub tilt: Vec2,
    pub on_pattern: Vec2,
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

    /// Visits each run of a row that it may touch.
    #[inline]
    pub fn runs(&self, lattice: &Lattice, row: usize, mut visit: impl FnMut(std::ops::Range<usize>)) {
        let y = lattice.point(0, row).y;
        if let Form::Area(rings) = &self.form {
            return crossings(rings, y)
                .as_chunks()
                .0
                .iter()
                .for_each(|&[from, to]| visit(lattice.columns_in(from, to)));
        }
        let (margin, down) = (self.margin(lattice.cell_m), y - self.at.y);
        let (mut from, mut to) = (f32::MIN, f32::MAX);
        let mut within = |normal: Vec2, reach: f32| {
            let limit = (reach + margin - normal.y * down) / if normal.x.abs() < 1e-6 { 1e-6 } else { normal.x };
            if normal.x <= -1e-6 { from = from.max(limit) } else { to = to.min(limit) }
        };
        for (normal, reach) in [(self.axis, self.half.x), (self.axis.perp(), self.half.y)] {
            within(normal, reach);
            within(-normal, reach);
        }
        if let Form::Polygon(edges) = &self.form {
            edges.iter().for_each(|&(normal, reach)| within(self.axis.rotate(normal), reach));
        }
        visit(lattice.columns_in(self.at.x + from, self.at.x + to));
    }

    /// A point of the plane, along its axis and across it.
    #[inline(always)]
    pub fn local(&self, point: Vec2) -> Vec2 {
        vec2(self.axis.dot(point - self.at), self.axis.perp_dot(point - self.at))
    }

    #[inline(always)]
    pub fn hit(&self, at: Vec2, grain: &Grain) -> Hit {
        let flat = |(outside, out)| Hit { outside, out, fall: 0.0, tilt: Vec2::ZERO, on_pattern: at };
        let across = || (at.y / self.half.y).clamp(-1.0, 1.0);
        match &self.form {
            Form::Area(_) => flat((-1.0, Vec2::X)),
            Form::Box => flat(self.boxed(at)),
            Form::Polygon(edges) => flat(edges.iter().fold((f32::MIN, Vec2::X), |most, &(normal, reach)| {
                let outside = normal.dot(at) - reach;
                if outside > most.0 { (outside, normal) } else { most }
            })),
            Form::Ridge => Hit {
                fall: self.relief * across().abs(),
                tilt: vec2(0.0, (at.y * 12.0).clamp(-0.6, 0.6)),
                on_pattern: vec2(at.x, at.y.abs()),
                ..flat(self.boxed(at))
            },
            Form::Rod => {
                let fall = self.relief * (1.0 - (1.0 - across() * across()).sqrt());
                Hit { fall, tilt: vec2(0.0, across() * 0.9), ..flat(self.boxed(at)) }
            }
            Form::Lens => {
                let along = at.x / self.half.x;
                let rise = vec2(2.0 * along * self.half.y / self.half.x, 1.0_f32.copysign(at.y));
                let shrink = rise.length_recip();
                let outside = (at.y.abs() - self.half.y * (1.0 - along * along)) * shrink;
                let tilt = vec2(0.0, if self.relief > 0.0 { 0.3_f32.copysign(at.y) } else { 0.0 });
                Hit { tilt, ..flat((outside, rise * shrink)) }
            }
            Form::Drum | Form::Ball | Form::Cone | Form::Heap => self.rounded(at, grain),
        }
    }

    #[inline(always)]
    fn boxed(&self, at: Vec2) -> (f32, Vec2) {
        let beyond = at.abs() - self.half + self.round;
        if beyond.min_element() > 0.0 {
            let length = beyond.length();
            (length - self.round, beyond.copysign(at) / length)
        } else if beyond.x > beyond.y {
            (beyond.x - self.round, vec2(1.0_f32.copysign(at.x), 0.0))
        } else {
            (beyond.y - self.round, vec2(0.0, 1.0_f32.copysign(at.y)))
        }
    }

    #[inline(always)]
    fn rounded(&self, at: Vec2, grain: &Grain) -> Hit {
        let unit = at / self.half + 1e-4;
        let (mut far, rise) = (unit.length(), unit / self.half);
        let steep = rise.length_recip();
        let (out, scale, mut lumps) = (rise * steep, far * steep, Vec2::ZERO);
        if matches!(self.form, Form::Heap) {
            let noise = grain.at(unit * 0.75 + self.shift);
            far *= 1.0 + (noise.x * 0.42).max(-0.15);
            lumps = vec2(noise.y, noise.z) * 0.5;
        }
        let near = far.min(1.0);
        let hit = Hit { outside: (far - 1.0) * scale, out, fall: 0.0, tilt: Vec2::ZERO, on_pattern: at };
        match self.form {
            Form::Drum => hit,
            _ if self.relief == 0.0 => hit,
            Form::Cone => {
                let round = (self.half.x * 4.5 / self.pattern.1).round().max(1.0) * self.pattern.1;
                let on_pattern = vec2(at.to_angle() / TAU * round, at.length());
                Hit { fall: self.relief * near, tilt: out * 0.65, on_pattern, ..hit }
            }
            _ => Hit { fall: self.relief * (1.0 - (1.0 - near * near).sqrt()), tilt: out * near * 0.9 + lumps, ..hit },
        }
    }

    #[inline(always)]
    pub fn height(&self, point: Vec2, hit: &Hit) -> f32 {
        self.top - hit.fall + self.slope.dot(point - self.at)
    }
}
