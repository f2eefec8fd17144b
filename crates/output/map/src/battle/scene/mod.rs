//! Turns a castle into stamps. Places here are the world's.

mod fabric;
mod masonry;
mod nature;
mod things;
mod ways;
mod wreck;

use std::f64::consts::TAU;

use escalade_base::Stream;
use escalade_castle::{Castle, Rubble};
use escalade_scenery::texture::scatter;
use escalade_scenery::{Finish, Palette};
use escalade_terrain::geometry::reach;
use escalade_terrain::{Bounds, DVec2, dvec2};
use glam::{Vec2, vec2};

use super::land::deepened;
use super::plane::{Lattice, Plane};
use super::stamp::{Form, Lit, Stamp};
use crate::draw::Canvas;
use crate::draw::shapes::lump;

/// The width of the outline of a thing, and of what is built.
const FINE_M: f32 = 0.014;
const BOLD_M: f32 = 0.05;

pub struct Scene<'a> {
    castle: &'a Castle,
    palette: &'a Palette,
    /// Its window takes in what only casts a shadow on the picture.
    canvas: &'a Canvas,
    seen: Bounds,
    plane: Plane,
    pixel_m: f64,
    players: bool,
    rubble: Vec<Rubble>,
    /// It is given to each stamp as it is made.
    lit: Lit,
    stamps: Vec<Stamp>,
}

impl<'a> Scene<'a> {
    pub fn new(castle: &'a Castle, palette: &'a Palette, canvas: &'a Canvas, pixels: &Lattice, players: bool) -> Self {
        let (seen, plane, pixel_m) = (pixels.window().grown(1.5), pixels.plane, pixels.cell_m.into());
        let rubble = castle.rubble().collect();
        Scene { castle, palette, canvas, seen, plane, pixel_m, players, rubble, lit: Lit::Sky, stamps: Vec::new() }
    }

    /// From the lowest up.
    pub fn finish(mut self) -> Vec<Stamp> {
        self.stamps.sort_by(|a, b| a.top.total_cmp(&b.top));
        self.stamps
    }

    /// A plain stamp. `size` is along the unit vector `axis`, and across it.
    fn shape(&mut self, form: Form, finish: Finish, at: DVec2, axis: DVec2, size: DVec2, top_m: f64) -> &mut Stamp {
        let [x, y] = (at * 50.0).floor().to_array().map(|place| place as i32);
        let ([own, other], pattern) = (self.palette.pair(finish).map(deepened), finish.pattern());
        let is_snowed_on =
            self.lit == Lit::Sky && self.palette.is_frozen() && !finish.glows() && finish != Finish::Water;
        self.stamps.push(Stamp {
            form,
            at: self.plane.point(at),
            axis: self.plane.point(axis),
            half: (size / 2.0).as_vec2().max(Vec2::splat(1e-3)),
            top: top_m as f32,
            relief: 0.0,
            slope: Vec2::ZERO,
            colours: match finish {
                _ if finish.glows() => [self.palette.colour(finish); 2],
                _ if pattern.0.has_two_colours() => [own, other],
                _ => [own, own.lerp(other, 0.7)],
            },
            pattern,
            shift: vec2(scatter(x, y), scatter(y, x)) * pattern.1,
            lit: if finish.glows() { Lit::Glowing } else { self.lit },
            ink: 0.0,
            bevel: 0.0,
            shadow: 0.0,
            feather: 0.0,
            fray: 0.0,
            round: 0.0,
            opacity: 1.0,
            gloss: finish.gloss(),
            grime: 0.0,
            moss: 0.0,
            snow: if is_snowed_on { 0.55 } else { 0.0 },
            is_sunk: false,
        });
        self.stamps.last_mut().expect("it has just been added")
    }

    /// A convex outline, in either order. Its pattern runs along `axis`.
    fn polygon(&mut self, finish: Finish, corners: &[DVec2], axis: DVec2, top_m: f64) -> &mut Stamp {
        let [along, across] = [axis, axis.perp()].map(|way| reach(corners, way));
        let middle = axis.rotate(dvec2(along.0.midpoint(along.1), across.0.midpoint(across.1)));
        // The picture's plane is the world's reflection.
        let local = |corner: DVec2| dvec2(axis.dot(corner - middle), -axis.perp_dot(corner - middle));
        let heart = local(corners.iter().sum::<DVec2>() / corners.len() as f64);
        let edges = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| a.distance(**b) > 0.02);
        let edge = |(&a, &b): (&DVec2, &DVec2)| {
            let normal = (local(b) - local(a)).normalize().perp();
            let normal = normal * normal.dot(local(a) - heart).signum();
            (normal.as_vec2(), normal.dot(local(a)) as f32)
        };
        let edges: Vec<_> = edges.map(edge).collect();
        let form = if edges.len() < 3 { Form::Box } else { Form::Polygon(edges) };
        self.shape(form, finish, middle, axis, dvec2(along.1 - along.0, across.1 - across.0), top_m)
    }

    /// A box or a rod from one point to another.
    fn bar(&mut self, form: Form, finish: Finish, [from, to]: [DVec2; 2], width_m: f64, top_m: f64) -> &mut Stamp {
        let (axis, length_m) = (to - from).normalize_and_length();
        self.shape(form, finish, from.midpoint(to), axis, dvec2(length_m, width_m), top_m)
    }

    /// A soft mark with an uneven edge.
    fn stain(&mut self, finish: Finish, at: DVec2, across_m: f64, top_m: f64, opacity: f32) -> &mut Stamp {
        self.shape(Form::Heap, finish, at, DVec2::X, DVec2::splat(across_m), top_m).mark(opacity, across_m as f32 * 0.3)
    }

    /// A stone with flat faces. `half` is its reach along `axis`, and across it.
    fn rock(
        &mut self,
        finish: Finish,
        at: DVec2,
        axis: DVec2,
        half: DVec2,
        top_m: f64,
        stream: &mut Stream,
    ) -> &mut Stamp {
        let outline = lump(DVec2::ZERO, 1.05, stream.whole(5, 7), stream);
        let hull = escalade_terrain::Polygon::hull(outline.into_iter().map(|corner| at + axis.rotate(corner * half)));
        let corners = if hull.points().len() < 3 { vec![at; 3] } else { hull.points().to_vec() };
        let (least, lean) = (half.min_element() as f32, any_way(stream).as_vec2() * stream.between(0.0, 0.35) as f32);
        let stamp = self.polygon(finish, &corners, axis, top_m).toned(stream.between(0.84, 1.08) as f32);
        stamp.slope = lean;
        stamp.inked(FINE_M * (1.0 + least)).bevelled(least * 0.38).shadowed((least * 0.7).min(0.4))
    }
}

fn any_way(stream: &mut Stream) -> DVec2 {
    DVec2::from_angle(stream.between(0.0, TAU))
}
