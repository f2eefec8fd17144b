//! Furniture, props and trees, from their solids.

use escalade_base::Stream;
use escalade_scenery::{Finish, Pattern, Shape, Solid, Standing};
use escalade_terrain::{DVec2, dvec2};

use super::{FINE_M, Form, Scene, any_way};

impl Scene<'_> {
    pub(super) fn thing(&mut self, standing: &Standing) {
        let mut stream = self.canvas.chance_at(standing.thing.centre);
        let reach_m = standing.thing.width_m.max(standing.thing.depth_m);
        let is_seen = self.seen.grown(reach_m).contains(standing.thing.centre);
        for solid in standing.solids(self.palette) {
            let broad_m = solid.size.truncate().max_element();
            match (solid.shape, solid.finish) {
                // What is off the picture is wanted only for its shadow.
                _ if broad_m < if is_seen { self.pixel_m * 1.5 } else { 1.0 } => {}
                (Shape::Ball, Finish::Leaves | Finish::Ivy) if is_seen => self.foliage(&solid, &mut stream),
                (Shape::Cone, Finish::Needles) if is_seen => self.boughs(&solid, &mut stream),
                _ => self.solid(&solid, standing.level_m, &mut stream),
            }
        }
    }

    fn solid(&mut self, solid: &Solid, level_m: f64, stream: &mut Stream) {
        let (at, size, finish) = (solid.foot.truncate(), solid.size.truncate(), solid.finish);
        let (least, tall) = (size.min_element() as f32, solid.size.z as f32);
        let (form, relief, bevel) = match solid.shape {
            Shape::Rock => {
                self.rock(finish, at, solid.axis, size / 2.0, solid.top_m(), stream);
                return;
            }
            Shape::Box => (Form::Box, 0.0, (least * 0.12).min(0.025).min(tall)),
            Shape::Pad => (Form::Box, 0.0, (least * 0.25).min(0.08)),
            Shape::Drum => (Form::Drum, 0.0, (least * 0.1).min(0.03).min(tall)),
            Shape::Cask => (Form::Drum, 0.0, least * 0.12),
            Shape::Ball => (Form::Ball, tall / 2.0, 0.0),
            Shape::Heap => (Form::Heap, tall * 0.7, 0.0),
            Shape::Stain => (Form::Heap, 0.0, 0.0),
            Shape::Cone => (Form::Cone, tall, 0.0),
            Shape::Ridge => (Form::Ridge, tall, 0.0),
            Shape::Rod => (Form::Rod, tall / 2.0, 0.0),
            Shape::Lens => (
                Form::Lens,
                if least > 0.9 || solid.is_sunk { 0.0 } else { tall },
                if least > 0.9 { 0.05 } else { 0.0 },
            ),
        };
        let slope = self.plane.point(solid.slope);
        let stamp = self.shape(form, finish, at, solid.axis, size, solid.top_m());
        (stamp.relief, stamp.slope) = (relief, slope);
        stamp.toned(stream.between(0.95, 1.08) as f32);
        if solid.shape == Shape::Stain {
            let is_liquid = matches!(finish, Finish::Water | Finish::Blood);
            stamp.snow *= 0.5;
            if is_liquid {
                // What it lies on shows through.
                stamp.mark(0.55, 0.03).sunk()
            } else {
                stamp.mark(0.62, least * 0.3)
            };
            return;
        }
        if solid.is_figured {
            stamp.pattern.0 = Pattern::Brocade;
        }
        if matches!(stamp.pattern.0, Pattern::Boards) {
            // Furniture is of narrower boards than a floor, and they begin at its edge.
            (stamp.pattern.1, stamp.shift.y) = (stamp.pattern.1 * 0.7, stamp.half.y);
        }
        if matches!(stamp.pattern.0, Pattern::Straw | Pattern::Foliage | Pattern::Fibres | Pattern::Thatch)
            && finish != Finish::Bark
        {
            stamp.fray = (least * 0.5).min(0.3);
        }
        if finish == Finish::Fronds {
            (stamp.fray, stamp.pattern) = (0.7, (Pattern::Thatch, 12.0));
        }
        stamp.round = if solid.shape == Shape::Pad { bevel * 1.2 } else { (least * 0.1).min(0.015) };
        // Little snow settles on what is narrow.
        stamp.snow *= (0.35 + least * 0.65).min(1.0);
        stamp.is_sunk = solid.is_sunk;
        stamp.grime = if least > 0.6 { 0.5 } else { 0.0 };
        if finish.glows() {
            stamp.feather = least * 0.3;
            return;
        }
        let is_thin = least < 0.035 || tall < 0.015 && !solid.is_sunk;
        stamp.inked(if is_thin {
            0.0
        } else if stamp.fray > 0.0 {
            FINE_M * 0.6
        } else {
            FINE_M * (1.0 + least.min(1.0) * 0.6)
        });
        if !solid.is_sunk {
            stamp
                .bevelled(bevel)
                .shadowed((0.03 + (solid.top_m() - level_m) as f32 * 0.3).min(0.06 + least * 0.45).min(0.3));
        }
    }

    /// A mass of leaves, as many small clumps over a dark heart.
    fn foliage(&mut self, mass: &Solid, stream: &mut Stream) {
        let (middle, radius_m) = (mass.foot.truncate(), mass.size.x / 2.0);
        let heart = self.shape(
            Form::Heap,
            mass.finish,
            middle,
            mass.axis,
            DVec2::splat(radius_m * 1.7),
            mass.top_m() - 0.3 * radius_m,
        );
        heart.toned(0.6).shadowed(0.4).relief = mass.size.z as f32 / 2.0;
        let (clump_m, hue) = ((radius_m * 0.42).clamp(0.16, 0.55), stream.between(0.0, 0.5) as f32);
        let count = (radius_m / clump_m).powi(2) * 1.7;
        for nth in 0..count as u32 {
            let far = ((f64::from(nth) + 0.5) / count).sqrt();
            // Each turns by the golden angle from the last, which spreads them evenly.
            let out = DVec2::from_angle(f64::from(nth) * 2.4 + stream.between(-0.3, 0.3)).rotate(mass.axis) * far;
            let top_m =
                mass.top_m() - mass.size.z / 2.0 * (1.0 - (1.0 - far * far * 0.9).sqrt()) + stream.between(-0.1, 0.1);
            let sunny = self.plane.point(out).dot(super::super::band::TO_LIGHT);
            self.clump(
                mass.finish,
                middle + out * (radius_m - clump_m * 0.6),
                clump_m,
                top_m,
                stream,
                hue + sunny * 0.35,
            );
        }
    }

    /// `sunny` runs from about 0, in the shade, to 1.
    pub(super) fn clump(
        &mut self,
        finish: Finish,
        at: DVec2,
        radius_m: f64,
        top_m: f64,
        stream: &mut Stream,
        sunny: f32,
    ) {
        let size = dvec2(stream.between(1.8, 2.5), stream.between(1.6, 2.1)) * radius_m;
        let stamp = self.shape(Form::Heap, finish, at, any_way(stream), size, top_m);
        let colour = stamp.colours[0].lerp(stamp.colours[1], (sunny + stream.between(0.0, 0.5) as f32).clamp(0.0, 1.4));
        (stamp.colours, stamp.relief, stamp.fray) = ([colour, colour * 1.1], radius_m as f32 * 0.5, 0.32);
        stamp.shadowed(radius_m as f32 * 0.5);
    }

    /// One tier of a conifer.
    fn boughs(&mut self, tier: &Solid, stream: &mut Stream) {
        let (middle, radius_m) = (tier.foot.truncate(), tier.size.x / 2.0);
        for (share, count) in [(1.0, 17), (0.78, 14), (0.52, 10)] {
            let (first, top_m) = (any_way(stream), tier.foot.z + tier.size.z * (1.1 - share));
            for nth in 0..count {
                let turn = std::f64::consts::TAU * (f64::from(nth) + stream.between(-0.25, 0.25)) / f64::from(count);
                let (way, length_m) =
                    (DVec2::from_angle(turn).rotate(first), radius_m * share * stream.between(0.85, 1.08));
                let ends = [middle, middle + way * length_m];
                let stamp =
                    self.bar(Form::Lens, Finish::Needles, ends, length_m * 0.36, top_m + stream.between(0.0, 0.2));
                (stamp.relief, stamp.fray) = (0.1, 0.4);
                stamp.toned((1.35 - share * 0.4 + stream.between(-0.08, 0.08)) as f32).shadowed(0.25);
            }
        }
    }
}
