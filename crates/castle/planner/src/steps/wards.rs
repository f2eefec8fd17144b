//! Step 1: the wards' shapes and how they lie to each other, before the ground has a say.

use std::f64::consts::{PI, TAU};

use escalade_base::Stream;
use escalade_castle::Layout;
use escalade_terrain::{DVec2, dvec2};
use escalade_tradition::{Outline, Planning};

use crate::draft::{Draft, Fit, Misfit};
use crate::sketch::{Sketch, stand_apart};

/// Draws the wards about the origin, with the road to the west.
pub fn sketch(draft: &Draft, across_m: f64, wards: usize) -> Fit<Sketch> {
    const MOST_SKETCHES: usize = 12;
    let stream = &mut draft.stream.fork("wards");
    (0..MOST_SKETCHES).find_map(|_| draw(draft, across_m, wards, stream)).ok_or(Misfit::Cramped("its towers"))
}

fn draw(draft: &Draft, across_m: f64, wards: usize, stream: &mut Stream) -> Option<Sketch> {
    let (plan, least_stretch_m) = (&draft.brief.tradition().plan, draft.choices.least_stretch_m());
    let (mut sketch, rings) = match draft.layout {
        Layout::Single => {
            let aspect = if draft.brief.borough {
                stream.between(1.0, 1.4)
            } else if stream.chance(plan.elongated) {
                1.3 + 1.1 * stream.unit() * stream.unit()
            } else {
                1.0
            };
            (Sketch::of_one(single(plan, stream, across_m, aspect, true)), 0)
        }
        Layout::Rings => {
            let aspect = stream.between(1.0, 1.7);
            (Sketch::of_one(single(plan, stream, across_m * 0.6, aspect, false)), wards - 1)
        }
        Layout::Chain => (row(stream, wards, 1.0), 0),
        Layout::Abreast => (row(stream, 2, 0.85), 0),
        Layout::Enclosed => (row(stream, 2, 0.85), 1),
    };
    let facing = match draft.layout {
        Layout::Single | Layout::Rings => DVec2::from_angle(stream.between(0.0, TAU)),
        Layout::Abreast => *stream.pick(&[DVec2::Y, DVec2::NEG_Y]),
        Layout::Chain | Layout::Enclosed => DVec2::X,
    };
    sketch.move_turns(|turn| facing.rotate(turn));
    // A ring that holds a ramp must leave room to pass it.
    let (gap_m, core) = (stream.between(16.0, 17.5), sketch.wards.len());
    let ramped = |ring: usize| usize::from(draft.rock_levels) >= core + ring;
    sketch.ring_gaps_m = (0..rings).map(|ring| gap_m + if ramped(ring) { 3.5 } else { 0.0 }).collect();
    sketch.scale_to(across_m, false);
    sketch.drop_needless_turns(least_stretch_m);
    if draft.rock_levels > 0 || draft.choices.towers.along_stretches.is_none() {
        break_long_sides(&mut sketch, stream);
    }
    sketch.scale_to(across_m, draft.rock_levels > 0);
    let cliff = sketch.cliff(DVec2::NEG_X).filter(|_| draft.rock_levels > 0);
    (sketch.is_sound(least_stretch_m) && stand_apart(&sketch.outlines(cliff), rings)).then_some(sketch)
}

/// Bends each side that would otherwise run far with no tower, or with no wall at all above a cliff.
fn break_long_sides(sketch: &mut Sketch, stream: &mut Stream) {
    const LONGEST_M: f64 = 78.0;
    let sides: Vec<_> = sketch.sides().collect();
    for &[from, to] in sides.iter().filter(|&&[from, to]| !sides.contains(&[to, from])) {
        let (a, b) = (sketch.turns[from], sketch.turns[to]);
        if a.distance(b) > LONGEST_M {
            let swell = crate::shapes::outward(a, b) * a.distance(b) * stream.between(0.06, 0.11);
            sketch.split([from, to], a.lerp(b, stream.between(0.38, 0.62)) + swell);
        }
    }
}

/// One ward's turns, anticlockwise. Only a ward with no ring round it may have a hollow side.
fn single(plan: &Planning, stream: &mut Stream, across_m: f64, aspect: f64, hollow: bool) -> Vec<DVec2> {
    let mut outlines = plan.outlines.clone();
    outlines.retain(|(outline, _)| hollow && across_m > 70.0 || !matches!(outline, Outline::Crook | Outline::Notched));
    let family = if outlines.is_empty() { Outline::Polygon } else { *stream.weighted(&outlines) };
    let turns = (3.6 + across_m / 32.0 + stream.between(0.0, 1.8)).min(10.0) as u32;
    let (a, b) = (stream.unit(), stream.unit());
    let listed = |points: &[(f64, f64)]| points.iter().map(|&(x, y)| dvec2(x, y)).collect();
    let (points, roughness): (Vec<DVec2>, f64) = match family {
        Outline::Quadrangle => (listed(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]), 0.12 * a * a),
        Outline::Wedge => (listed(&[(-1.0, -1.0), (1.0, -0.4 - 0.4 * a), (1.0, 0.4 + 0.4 * b), (-1.0, 1.0)]), 0.08),
        Outline::Kite => {
            let waist = -0.15 - 0.35 * a;
            (listed(&[(-1.0, -0.3), (waist, -1.0), (1.0, -0.35), (1.0, 0.35), (waist, 1.0), (-1.0, 0.3)]), 0.1)
        }
        Outline::Shield => {
            (listed(&[(-1.0, -0.9), (0.5 * a, -1.0), (1.0, b - 0.5), (0.4 * b, 1.0), (-1.0, 0.9)]), 0.08)
        }
        Outline::Dee => {
            let arc = |i| DVec2::from_angle(PI * (f64::from(i) / f64::from(turns - 1) * 1.2 - 0.1));
            ((0..turns).map(|i| arc(i) * dvec2(1.0, 1.5) - dvec2(0.0, 0.5)).collect(), 0.06)
        }
        Outline::Polygon => {
            let spoke = |i| {
                let angle = TAU * (f64::from(i) + stream.between(-0.3, 0.3)) / f64::from(turns);
                DVec2::from_angle(angle) * stream.between(0.85, 1.15)
            };
            ((0..turns).map(spoke).collect(), 0.0)
        }
        Outline::Ring => {
            let turns = turns + u32::from(across_m > 45.0) + u32::from(across_m > 70.0);
            ((0..turns).map(|i| DVec2::from_angle(TAU * f64::from(i) / f64::from(turns))).collect(), 0.02)
        }
        Outline::Chamfered => {
            (listed(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 0.4 * a - 0.2), (0.6 * b, 1.0), (-1.0, 1.0)]), 0.05)
        }
        Outline::Crook => {
            let (knee, bend) = (0.5 * a - 0.25, 0.35 + 0.3 * b);
            let back = [(1.0, 0.5), (0.35, 0.75 + bend), (-0.4, 0.8 + bend), (-1.0, 0.6)];
            (listed(&[[(-0.85, -0.9), (knee, bend - 0.85), (0.85, -0.9)].as_slice(), &back].concat()), 0.08)
        }
        Outline::Notched => {
            let (x, y) = (0.1 + 0.25 * a, 0.25 * b);
            (listed(&[(-1.0, -1.0), (1.0, -1.0), (1.0, y), (x + 0.05, y + 0.1), (x - 0.1, 1.0), (-1.0, 1.0)]), 0.05)
        }
    };
    let mirror = stream.chance(0.5);
    let stretch = dvec2(aspect, if mirror { -1.0 } else { 1.0 });
    let mut points: Vec<_> = points.into_iter().map(|point| (point + jitter(stream, roughness)) * stretch).collect();
    if mirror {
        points.reverse();
    }
    points
}

/// Wards in a row from west to east, the inner last, each sharing a cross wall with the next.
fn row(stream: &mut Stream, wards: usize, slenderness: f64) -> Sketch {
    let size = |ward: usize| if ward + 1 == wards { 0.8 } else { 1.1 };
    let depth = slenderness * if wards > 2 { 1.35 } else { 1.8 };
    let mut half_widths: Vec<f64> = (0..wards).map(|ward| size(ward) * stream.between(0.8, 1.2)).collect();
    half_widths.push(half_widths[wards - 1]);
    let regular = stream.chance(0.2);
    let (bend, roughness) = if regular { (0.0, 0.02) } else { (stream.between(-0.45, 0.45), 0.13) };
    let mut sketch = Sketch::default();
    // Each cross wall, and each end of the row, is a pair of turns: right, then left.
    let (mut spine, mut heading) = (DVec2::ZERO, -bend * wards as f64 / 2.0);
    for ward in 0..=wards {
        let narrowest = half_widths[ward].min(half_widths[ward.saturating_sub(1)]);
        let waist = if ward == 0 || ward == wards { stream.between(0.45, 0.85) } else { stream.between(0.75, 1.0) };
        let half = DVec2::from_angle(heading).perp() * narrowest * if regular { 1.0 } else { waist };
        sketch.turns.extend([spine - half + jitter(stream, roughness), spine + half + jitter(stream, roughness)]);
        spine += DVec2::from_angle(heading + bend / 2.0) * depth * size(ward) * stream.between(0.85, 1.2);
        heading += bend;
    }
    for (ward, half_width) in half_widths.into_iter().take(wards).enumerate() {
        let [right, next_right, next_left, left] = [0, 2, 3, 1].map(|corner| 2 * ward + corner);
        let flank = if regular { 0.0 } else { half_width * 0.5 };
        let end = |is_end: bool| if is_end && !regular { half_width * 0.35 } else { 0.0 };
        let sides = [
            (right, next_right, flank),
            (next_right, next_left, end(ward + 1 == wards)),
            (next_left, left, flank),
            (left, right, end(ward == 0)),
        ];
        let mut ring = Vec::new();
        for (from, to, swell) in sides {
            ring.push(from);
            for turn in bulge(stream, sketch.turns[from], sketch.turns[to], swell) {
                ring.push(sketch.turns.len());
                sketch.turns.push(turn);
            }
        }
        sketch.wards.push(ring);
    }
    sketch
}

/// Up to two turns that swell a side outward by about `swell`.
fn bulge(stream: &mut Stream, from: DVec2, to: DVec2, swell: f64) -> Vec<DVec2> {
    let shares: &[f64] = stream.weighted::<&[f64]>(&[(&[], 1.0), (&[0.5], 2.0), (&[0.27, 0.73], 1.6)]);
    let turn = |share: &f64| {
        let base = from.lerp(to, share + stream.between(-0.12, 0.12) / shares.len() as f64);
        base + crate::shapes::outward(from, to) * swell * stream.between(0.55, 1.1)
    };
    shares.iter().filter(|_| swell > 0.0).map(turn).collect()
}

fn jitter(stream: &mut Stream, reach: f64) -> DVec2 {
    dvec2(stream.between(-reach, reach), stream.between(-reach, reach))
}
