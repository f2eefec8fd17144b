//! Roads from the gates to the edge of the ground.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::TAU;

use escalade_castle::{GateRole, Moat, PieceKind, Road, RoadKind};
use escalade_terrain::{DVec2, DVec3, EarthworkKind, Ground};

use super::{Exit, ROAD_WIDTH_M, is_wet, lay};
use crate::draft::{Draft, Fit, Misfit};
use crate::shapes::paces;

const STEP_M: f64 = 7.0;
/// A search visits each square of this size once.
const SQUARE_M: f64 = 4.5;
/// How far a road runs straight on from what was made for it.
const LEAD_M: f64 = 7.0;
/// The level part of that.
const LANDING_M: f64 = 3.5;
const EASY_GRADE: f64 = 1.0 / 6.0;
const STEEPEST_GRADE: f64 = 0.5;
/// The steepest hillside that a road may cross.
const STEEPEST_SIDE: f64 = 0.85;
/// How near a road's middle comes to water or an earthwork.
const VERGE_M: f64 = 3.0;
/// The turns that a road may take in one step, in radians.
const TURNS: [f64; 9] = [0.0, 0.13, -0.13, 0.38, -0.38, 0.8, -0.8, 1.45, -1.45];
const MOST_STEPS: usize = 30_000;

/// It joins the `old` road where it can, so that what stands beside that stays beside it.
pub(super) fn make(draft: &mut Draft, exit: &Exit, old: Option<&Road>) -> Fit<()> {
    let start = exit.end() + exit.heading * LEAD_M;
    let away = (start - draft.wards[0].outline.centroid()).normalize_or(exit.heading);
    let (kind, bearing, width_m) = match exit.role {
        GateRole::Main if draft.brief.road_bearing.is_some() => (RoadKind::Approach, draft.toward_road, ROAD_WIDTH_M),
        GateRole::Main => (RoadKind::Approach, (draft.toward_road + away).normalize_or(away), ROAD_WIDTH_M),
        _ => (RoadKind::Track, away, 3.0),
    };
    if !is_open(draft, start, exit.heading) {
        return Err(Misfit::NoRoad);
    }
    let mut way = vec![exit.end(), exit.end() + exit.heading * LANDING_M];
    let joined = old.and_then(|old| join(draft, start, exit.heading, &old.path));
    way.extend(joined.or_else(|| search(draft, start, exit.heading, bearing)).ok_or(Misfit::NoRoad)?);
    let mut bank = embankment(&draft.terrain.ground, &way, exit.height_m).ok_or(Misfit::NoRoad)?;
    // At a gate or a ramp the bank starts a little way back, so that no crack is left. At a ditch it must not.
    if let Some(first) =
        bank.first_mut().filter(|_| draft.moat == Moat::None && draft.drawn.waters.is_empty() || exit.path.len() == 1)
    {
        *first -= exit.heading.extend(0.0) * 1.0;
    }
    lay(draft, EarthworkKind::Ramp, &bank, ROAD_WIDTH_M + 1.0);
    draft.add_road(kind, exit.path.iter().chain(&way).rev().copied(), width_m);
    Ok(())
}

/// A straight way to the first bend of an old road that lies ahead, and on along that.
fn join(draft: &Draft, start: DVec2, heading: DVec2, old: &[DVec2]) -> Option<Vec<DVec2>> {
    const FURTHEST_M: f64 = 70.0;
    let is_ahead = |&at: &usize| {
        let (way, off_m) = (old[at] - start).normalize_and_length();
        (STEP_M..FURTHEST_M).contains(&off_m)
            && way.dot(heading) > 0.5
            && way.dot((old[at - 1] - old[at]).normalize()) > 0.5
    };
    let by = |at: usize| paces(start, old[at], STEP_M).chain(old[..at].iter().rev().copied()).collect::<Vec<_>>();
    let is_passable = |leg: &[DVec2]| {
        toil(&draft.terrain.ground, leg[0], leg[1]).is_some()
            && paces(leg[0], leg[1], VERGE_M)
                .all(|point| is_open(draft, point, (leg[1] - leg[0]).normalize_or(heading)))
    };
    (1..old.len()).rev().filter(is_ahead).map(by).find(|way| way.windows(2).all(is_passable))
}

/// The bank or cutting that brings a way from `height_m` to the natural ground. Empty if it starts there.
fn embankment(ground: &Ground, way: &[DVec2], height_m: f64) -> Option<Vec<DVec3>> {
    if way[..2].iter().all(|&point| (ground.height_at(point) - height_m).abs() < 0.05) {
        return Some(Vec::new());
    }
    let mut bank = vec![way[0].extend(height_m), way[1].extend(height_m)];
    for point in way[1..].windows(2).flat_map(|leg| paces(leg[0], leg[1], STEP_M / 2.0 + 0.1).skip(1)) {
        let last = bank[bank.len() - 1];
        let (ground_m, step_m) = (ground.height_at(point), point.distance(last.truncate()));
        // Where the ground itself falls away, the bank must fall faster to meet it.
        let falling_m = (ground.height_at(last.truncate()) - ground_m) * (last.z - ground_m).signum();
        let change_m = (EASY_GRADE * step_m).max(falling_m + 0.12 * step_m).min(0.65 * step_m);
        bank.push(point.extend(ground_m.clamp(last.z - change_m, last.z + change_m)));
        if (ground_m - last.z).abs() <= change_m {
            return Some(bank);
        }
    }
    None
}

/// Whether a road has no step in it, as it may where a bank doubles back or another is laid across it.
pub fn is_even(draft: &Draft, path: &[DVec2]) -> bool {
    const PACE_M: f64 = 0.5;
    const HIGHEST_STEP_M: f64 = 0.42;
    let bridges: Vec<_> =
        draft.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Drawbridge { .. })).collect();
    let underfoot_m = |point: DVec2| {
        let bridge = bridges.iter().find(|bridge| bridge.footprint.contains(point));
        bridge.map_or_else(|| draft.terrain.height_at(point), |bridge| bridge.base_m)
    };
    let heights: Vec<_> = path.windows(2).flat_map(|leg| paces(leg[0], leg[1], PACE_M)).map(underfoot_m).collect();
    heights.windows(2).all(|pace| (pace[1] - pace[0]).abs() <= HIGHEST_STEP_M)
}

fn is_open(draft: &Draft, point: DVec2, heading: DVec2) -> bool {
    let (ground, aside) = (&draft.terrain.ground, heading.perp() * VERGE_M);
    let mut works = draft.terrain.earthworks.iter().map(|work| &work.shape.outline).chain(&draft.reserved);
    ![point, point + aside, point - aside].into_iter().any(|point| is_wet(ground, point))
        && !works.any(|work| work.is_near(point, VERGE_M))
}

struct Step {
    at: DVec2,
    heading: DVec2,
    cost: f64,
    before: Option<usize>,
}

/// The easiest way to the edge of the ground, by a search that leans toward `bearing`.
fn search(draft: &Draft, start: DVec2, heading: DVec2, bearing: DVec2) -> Option<Vec<DVec2>> {
    const HASTE: f64 = 1.6;
    let (ground, reach_m) = (&draft.terrain.ground, draft.reach_m);
    let goal = bearing * (reach_m + 20.0) / bearing.abs().max_element();
    let side = (2.0 * (reach_m + STEP_M) / SQUARE_M) as usize + 2;
    let square = |point: DVec2| {
        let cell = (point + reach_m + STEP_M) / SQUARE_M;
        cell.y as usize * side + cell.x as usize
    };
    let mut stream = draft.stream.fork("road");
    let (phase, wave_m) = (stream.between(0.0, TAU), stream.between(18.0, 32.0));
    let turns = TURNS.map(|angle| (angle, DVec2::from_angle(angle)));
    let mut visited = vec![false; side * side];
    let mut steps = vec![Step { at: start, heading, cost: 0.0, before: None }];
    let mut open = BinaryHeap::from([Reverse((0_u64, 0_usize))]);
    while let Some(Reverse((_, index))) = open.pop().filter(|_| steps.len() < MOST_STEPS) {
        let Step { at, heading, cost, before } = steps[index];
        let passable = || [at, at - heading * STEP_M / 2.0].into_iter().all(|point| is_open(draft, point, heading));
        if visited[square(at)] || before.is_some() && !passable() {
            continue;
        }
        visited[square(at)] = true;
        if at.abs().max_element() >= reach_m {
            let mut way: Vec<_> =
                std::iter::successors(Some(index), |&i| steps[i].before).map(|i| steps[i].at).collect();
            way[0] = at.clamp(DVec2::splat(-reach_m), DVec2::splat(reach_m));
            way.reverse();
            return Some(way);
        }
        // Even on a plain a road wanders a little.
        let wander = DVec2::from_angle(0.4 * libm::sin(phase + at.distance(start) / wave_m));
        let wanted = wander.rotate((goal - at).normalize_or(bearing));
        for (angle, turn) in turns {
            let heading = turn.rotate(heading);
            let next = at + heading * STEP_M;
            let Some(toil) = toil(ground, at, next).filter(|_| !visited[square(next)]) else { continue };
            let cost = cost + STEP_M * (toil + 0.9 * angle * angle + 2.5 * (1.0 - heading.dot(wanted)).min(0.2));
            open.push(Reverse((((cost + HASTE * next.distance(goal)) * 100.0) as u64, steps.len())));
            steps.push(Step { at: next, heading, cost, before: Some(index) });
        }
    }
    None
}

/// What a metre of road costs between two points. None if it is too steep.
fn toil(ground: &Ground, from: DVec2, to: DVec2) -> Option<f64> {
    let middle = from.midpoint(to);
    let [first, second, third] = [from, middle, to].map(|point| ground.height_at(point));
    let grade = (second - first).abs().max((third - second).abs()) / (STEP_M / 2.0);
    let passable = grade <= STEEPEST_GRADE && ground.heights.slope_at(to).length() <= STEEPEST_SIDE;
    passable.then(|| 1.0 + 0.6 * (grade / EASY_GRADE) * (grade / EASY_GRADE))
}
