//! Step 5: a tower on each turn of the wall, and in some castles more along the stretches.

use std::f64::consts::{FRAC_PI_4, PI};

use escalade_castle::{PieceKind, TowerShape, WardId};
use escalade_terrain::{DVec2, Polygon};

use crate::draft::{Draft, Fit, Misfit, Stretch};
use crate::shapes::{self, ROUND_SIDES, corners, outward, passage, turn};

const SPACING_M: f64 = 24.0;
/// Where a range is to stand, the towers leave room for it.
const SPACING_BY_RANGES_M: f64 = 46.0;
const LEAST_SIZE_M: f64 = 8.0;
/// How far a tower along a stretch stands in from the wall's centre line: enough for the walk to pass through it.
const BACK_M: f64 = 3.2;

/// Their doors are settled later, with the yards.
pub fn place(draft: &mut Draft) -> Fit<()> {
    at_turns(draft)?;
    if let Some(shape) = draft.choices.towers.along_stretches {
        let inner = draft.stretches.iter().filter(|s| s.ward == draft.inner_ward().id && s.is_walled());
        let mut by_ranges = shapes::ranked(inner.copied(), |s| -s.length_m().min(60.0) - draft.to_gates_m(s.middle()));
        by_ranges.truncate(draft.choices.ranges);
        for stretch in draft.stretches.clone().iter().filter(|stretch| stretch.is_walled()) {
            let by_range = by_ranges.iter().any(|other| other.from == stretch.from);
            along(draft, stretch, shape, if by_range { SPACING_BY_RANGES_M } else { SPACING_M });
        }
    }
    Ok(())
}

/// The unit vector that halves a corner, toward its ward.
pub fn inward([before, corner, after]: [DVec2; 3]) -> DVec2 {
    -(outward(before, corner) + outward(corner, after)).normalize_or(DVec2::X)
}

/// The way to turn a square at a corner so that both walls meet its faces, and not its angles.
pub fn square_axis(corner: [DVec2; 3]) -> DVec2 {
    let sharp = turn(corner).abs() > 1.05;
    if sharp { DVec2::from_angle(FRAC_PI_4).rotate(inward(corner)) } else { inward(corner) }
}

fn at_turns(draft: &mut Draft) -> Fit<()> {
    let (choice, drawn) = (draft.choices.towers, !draft.choices.outlines.is_empty());
    let mut turns: Vec<(WardId, [DVec2; 3])> = Vec::new();
    for ward in draft.wards.iter().rev() {
        for corner in corners(ward.outline.points()) {
            if turns.iter().all(|(_, other)| other[1] != corner[1]) {
                turns.push((ward.id, corner));
            }
        }
    }
    // A drawn outline may have more turns than there is room for: those that most need a tower come first.
    let needs_tower = |at: DVec2| {
        let meeting: Vec<_> = draft.stretches.iter().filter(|stretch| stretch.ends_at(at)).collect();
        meeting.len() > 2 || meeting.iter().any(|stretch| stretch.guard.is_some())
    };
    let turns = turns.into_iter().map(|(ward, corner)| (ward, corner, needs_tower(corner[1])));
    for (ward, corner, needed) in
        shapes::ranked(turns, |&(_, c, needed)| -turn(c).abs() - if needed { PI } else { 0.0 })
    {
        let is_bare = draft.stretches.iter().all(|stretch| stretch.open || !stretch.ends_at(corner[1]));
        if is_bare || draft.pieces.iter().any(|piece| piece.footprint.contains(corner[1])) {
            continue;
        }
        // A ring's towers are smaller than those that look over them, which leaves room to ride between.
        let is_ring = ward != draft.inner_ward().id && draft.ward(ward).outline.contains(draft.inner_ward().muster);
        let least_m = LEAST_SIZE_M + if choice.at_turns == TowerShape::Round { 1.0 } else { 0.0 };
        let size_m = if is_ring { (choice.size_m - 2.5).max(least_m) } else { choice.size_m };
        let footprint = match choice.at_turns {
            TowerShape::Round => Polygon::regular(corner[1], size_m / 2.0, ROUND_SIDES, inward(corner).to_angle()),
            _ => Polygon::rectangle(corner[1], square_axis(corner), size_m, size_m),
        };
        let optional = drawn && !needed || draft.from_plan;
        let room_m = if optional && turn(corner).abs() < 0.9 { 9.0 } else { 1.0 };
        if is_clear(draft, &footprint, room_m) && (!is_ring || lets_a_rider_pass(draft, ward, &footprint)) {
            build(draft, ward, choice.at_turns, footprint, inward(corner));
        } else if !optional {
            return Err(Misfit::Cramped("its towers"));
        }
    }
    Ok(())
}

fn along(draft: &mut Draft, stretch: &Stretch, shape: TowerShape, spacing_m: f64) {
    let size_m = (draft.choices.towers.size_m - 2.0).max(LEAST_SIZE_M);
    let gates = draft.gates().filter_map(|(piece, _)| passage(&piece.footprint, stretch.from, stretch.to));
    let mut stations: Vec<f64> = gates.map(|(from, to)| from.midpoint(to)).chain([0.0, stretch.length_m()]).collect();
    stations.sort_by(f64::total_cmp);
    for pair in stations.windows(2) {
        let bays = ((pair[1] - pair[0]) / spacing_m + 0.2).floor();
        for bay in 1..bays as u32 {
            let at = stretch.at(pair[0] + (pair[1] - pair[0]) * f64::from(bay) / bays);
            let centre = at + stretch.outward() * (size_m / 2.0 - BACK_M);
            let footprint = match shape {
                TowerShape::D => dee(centre, stretch.outward(), size_m),
                _ => Polygon::rectangle(centre, stretch.along(), size_m, size_m),
            };
            if is_clear(draft, &footprint, 4.0) {
                build(draft, stretch.ward, shape, footprint, -stretch.outward());
            }
        }
    }
}

pub fn dee(centre: DVec2, out: DVec2, size_m: f64) -> Polygon {
    let (radius_m, steps) = (size_m / 2.0, ROUND_SIDES / 2 + 2);
    let arc = (0..=steps).map(|i| DVec2::from_angle(PI * (f64::from(i) / f64::from(steps) - 0.5)));
    let points = arc.chain([DVec2::new(-1.0, 1.0), DVec2::new(-1.0, -1.0)]);
    Polygon::new(points.map(|point| centre + out.rotate(point) * radius_m))
}

fn is_clear(draft: &Draft, footprint: &Polygon, room_m: f64) -> bool {
    let grown = footprint.offset(room_m);
    let in_the_way = |ascent: &crate::draft::Ascent| {
        ascent.banks.iter().any(|bank| bank.meets(footprint))
            || ascent.path.windows(2).any(|leg| footprint.offset(2.0).meets_segment(leg[0], leg[1]))
    };
    !draft.pieces.iter().any(|piece| piece.footprint.meets(&grown))
        && !draft.reserved.iter().any(|claim| claim.meets(&grown))
        && !draft.ascents.iter().any(in_the_way)
}

fn lets_a_rider_pass(draft: &Draft, ring: WardId, footprint: &Polygon) -> bool {
    const RIDER_M: f64 = 3.0;
    let grown = footprint.offset(RIDER_M);
    !draft.pieces.iter().any(|piece| piece.ward != Some(ring) && piece.footprint.meets(&grown))
}

fn build(draft: &mut Draft, ward: WardId, shape: TowerShape, footprint: Polygon, inward: DVec2) {
    let height_m = draft.choices.wall_height_m + draft.choices.towers.rise_m;
    draft.add(PieceKind::Tower { shape, inward, door: None }, ward, footprint, height_m);
}
