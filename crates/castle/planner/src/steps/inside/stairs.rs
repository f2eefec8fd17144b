//! Flights from the yards to the wall walks, and the towers' doors.

use escalade_builder::{ON_TO_WALK_M, steps_to_m};
use escalade_castle::{Piece, PieceId, PieceKind};
use escalade_terrain::geometry::{distance_to_segment, to_mm};
use escalade_terrain::{DVec2, Polygon};

use super::plots::{Plot, free_spans};
use super::yard::{DOORSTEP_M, Yard};
use crate::draft::{Draft, Fit, Misfit, Run};
use crate::shapes::{least, outward, ranked, span};

const WIDTH_M: f64 = 1.8;
/// Metres of flight for each metre of rise.
const RUN: f64 = 1.1;
/// A further stair is added where a wall is further than this from any.
const FURTHEST_M: f64 = 42.0;

/// Gives each separate walk one stair, near a gate if it can.
pub fn to_every_walk(draft: &mut Draft, yards: &mut [Yard]) -> Fit<()> {
    let is_led_up = walks(draft).into_iter().all(|walk| lead_up(draft, yards, walk));
    let alone = |id: &PieceId| !draft.runs.iter().any(|run| run.joins.contains(&Some(*id)));
    let alone: Vec<_> = towers(draft).into_iter().filter(alone).collect();
    let any_flight = draft.pieces.iter().any(|piece| matches!(piece.kind, PieceKind::Stair { .. }));
    if is_led_up && any_flight && alone.into_iter().all(|tower| tower_door(draft, yards, tower)) {
        Ok(())
    } else {
        Err(Misfit::Cramped("its stairs"))
    }
}

/// Gives a walk a flight, near a gate if it can, or else a door in one of its towers.
fn lead_up(draft: &mut Draft, yards: &mut [Yard], walk: Vec<Run>) -> bool {
    let runs = ranked(walk, |run| draft.to_gates_m(run.middle()));
    runs.iter().any(|run| flight(draft, &mut yards[run.stretch.ward.index()], run))
        || runs.iter().flat_map(|run| run.joins).flatten().any(|tower| tower_door(draft, yards, tower))
}

/// Gives a door to each tower that has a way to it.
pub fn tower_doors(draft: &mut Draft, yards: &mut [Yard]) {
    for tower in towers(draft) {
        tower_door(draft, yards, tower);
    }
}

/// Adds a stair to each wall that is far from any, if there is room.
pub fn further(draft: &mut Draft, yards: &mut [Yard]) {
    for run in draft.runs.clone() {
        let stairs = draft.pieces.iter().filter(|piece| piece.ward == Some(run.stretch.ward));
        let stairs = stairs.filter(|piece| matches!(piece.kind, PieceKind::Stair { .. }));
        if span(stairs.map(|stair| stair.footprint.bounds().centre().distance(run.middle()))).0 > FURTHEST_M {
            flight(draft, &mut yards[run.stretch.ward.index()], &run);
        }
    }
}

fn towers(draft: &Draft) -> Vec<PieceId> {
    draft.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Tower { .. })).map(|piece| piece.id).collect()
}

/// The runs of wall, in groups that a man can walk between without coming down.
fn walks(draft: &Draft) -> Vec<Vec<Run>> {
    let mut walks: Vec<Vec<Run>> = Vec::new();
    for run in &draft.runs {
        let joined = |other: &Run| {
            other.stretch.ward == run.stretch.ward
                && (run.joins.iter().flatten().any(|&post| other.joins.contains(&Some(post)))
                    || run.stretch.wall.height_m == other.stretch.wall.height_m
                        && run.bends().any(|bend| other.bends().any(|other| other == bend)))
        };
        let (met, apart): (Vec<_>, Vec<_>) = walks.into_iter().partition(|walk| walk.iter().any(joined));
        walks = apart;
        walks.push(met.into_iter().flatten().chain([run.clone()]).collect());
    }
    walks
}

/// Builds a flight as near an end of the run as it will go, climbing toward that end.
fn flight(draft: &mut Draft, yard: &mut Yard, run: &Run) -> bool {
    let height_m = run.stretch.wall.height_m;
    let spans = free_spans(yard, run, 0.0, WIDTH_M);
    let plots = Plot::within(run, &spans, 0.0, (height_m * RUN, WIDTH_M), 1.0);
    let plots = ranked(plots, |plot| -plot.back.distance(run.middle()));
    let ways = plots.into_iter().flat_map(|plot| {
        let up = plot.axis() * (plot.back - run.middle()).dot(plot.axis()).signum();
        [(plot, up), (plot, -up)]
    });
    for (plot, up) in ways {
        let doorstep = doorstep(ends(&plot, up), plot.facing);
        if yard.is_open(doorstep)
            && let Some(stair) = stair(draft, run, ends(&plot, up), plot.footprint())
            && !meets_steps(draft, run, &stair, ends(&plot, up)[1])
            && yard.place(&plot.footprint(), doorstep, plot.facing)
        {
            draft.push(stair);
            return true;
        }
    }
    false
}

/// A walk that is between a tower's floors has steps up to it, and a flight must not come out against their side.
fn meets_steps(draft: &Draft, run: &Run, stair: &Piece, head: DVec2) -> bool {
    let on_the_walk = head + run.stretch.outward() * (WIDTH_M / 2.0 + ON_TO_WALK_M);
    let near = draft.pieces.iter().filter(|post| post.footprint.is_near(on_the_walk, 5.0));
    near.filter_map(|post| Some((post, steps_to_m(&draft.pieces, post, stair.top_m())?)))
        .any(|(post, rise_m)| post.footprint.is_near(on_the_walk, rise_m + 0.3))
}

/// The foot and the head of a flight on a plot.
fn ends(plot: &Plot, up: DVec2) -> [DVec2; 2] {
    let middle = plot.back + plot.facing * WIDTH_M / 2.0;
    [-0.5, 0.5].map(|end| to_mm(middle + up * plot.length_m * end))
}

fn doorstep([foot, head]: [DVec2; 2], facing: DVec2) -> DVec2 {
    let along = -facing.perp();
    foot - along * (head - foot).dot(along).signum() * DOORSTEP_M + facing * (DOORSTEP_M - WIDTH_M / 2.0)
}

fn stair(draft: &Draft, run: &Run, flight: [DVec2; 2], footprint: Polygon) -> Option<Piece> {
    let along = -run.stretch.outward().perp();
    let head = flight[1] - along * (flight[1] - flight[0]).dot(along).signum() * 0.5;
    let from_head = |id: &PieceId| {
        draft.piece(*id).length().map_or(f64::INFINITY, |wall| distance_to_segment(head, wall.line[0], wall.line[1]))
    };
    let walk = least(run.lengths.clone().map(PieceId::at), from_head)?;
    Some(Piece { kind: PieceKind::Stair { flight, walk }, footprint, ..draft.piece(walk).clone() })
}

/// An old flight, if it still leans on a wall of its height and nothing is in its way.
pub fn stair_again(draft: &Draft, old: &Piece) -> Option<Piece> {
    let PieceKind::Stair { flight, .. } = old.kind else { return None };
    let leans_on = |run: &&Run| {
        let (from, to) = (run.stretch.at(run.from_m), run.stretch.at(run.to_m));
        let off_m = (run.stretch.wall.thickness_m + WIDTH_M) / 2.0;
        let is_by = |&end: &DVec2| {
            (distance_to_segment(end, from, to) - off_m).abs() < 0.04 && (end - from).dot(run.stretch.outward()) < 0.0
        };
        flight.iter().all(is_by) && run.stretch.wall.height_m == old.height_m
    };
    let run = draft.runs.iter().find(leans_on)?;
    stair(draft, run, flight, old.footprint.clone()).filter(|stair| is_unhindered(draft, run, stair, flight))
}

/// A flight against the wall that is nearest to a place, climbing this way or else toward the wall's nearer end.
/// It is drawn back from any steps to a tower, by up to 4 m.
pub fn stair_near(draft: &Draft, at: DVec2, up: Option<DVec2>) -> Option<Piece> {
    const FURTHEST_M: f64 = 8.0;
    let off_m = |run: &&Run| distance_to_segment(at, run.stretch.at(run.from_m), run.stretch.at(run.to_m));
    let run = least(&draft.runs, off_m).filter(|run| off_m(run) < FURTHEST_M)?;
    let half_m = run.stretch.wall.height_m * RUN / 2.0;
    let (least_m, most_m) = (run.from_m + half_m + 0.1, run.to_m - half_m - 0.1);
    let at_m = (least_m <= most_m).then(|| (at - run.stretch.from).dot(run.stretch.along()).clamp(least_m, most_m))?;
    let plot = |at_m| Plot::on(run, at_m, 0.0, (2.0 * half_m, WIDTH_M));
    let asked = plot(at_m);
    let up = asked.axis() * up.unwrap_or(asked.back - run.middle()).dot(asked.axis()).signum();
    let on = |plot: Plot| {
        let flight = ends(&plot, up);
        let stair = stair(draft, run, flight, plot.footprint())?;
        is_unhindered(draft, run, &stair, flight).then(|| (meets_steps(draft, run, &stair, flight[1]), stair))
    };
    on(asked)?;
    let back = (0..=8).map(|nth| at_m - up.dot(run.stretch.along()) * 0.5 * f64::from(nth));
    let mut flights = back.filter(|at_m| (least_m..=most_m).contains(at_m)).map(plot).filter_map(on);
    flights.find_map(|(meets, stair)| (!meets).then_some(stair))
}

fn is_unhindered(draft: &Draft, run: &Run, stair: &Piece, flight: [DVec2; 2]) -> bool {
    let (core, step) = (stair.footprint.offset(-0.03), doorstep(flight, -run.stretch.outward()));
    let mut taken = draft.pieces.iter().map(|piece| &piece.footprint).chain(&draft.reserved);
    let is_level = |&point: &DVec2| (draft.terrain.height_at(point) - stair.base_m).abs() < 0.01;
    !taken.any(|other| other.meets(&core) || other.is_near(step, 1.0))
        && core.points().iter().chain([&step]).all(is_level)
}

/// Keeps the way clear to each flight that is there already.
pub fn keep_clear(draft: &Draft, yards: &mut [Yard]) {
    for piece in &draft.pieces {
        if let (PieceKind::Stair { flight, walk }, Some(ward)) = (&piece.kind, piece.ward)
            && let Some(wall) = draft.piece(*walk).length()
        {
            yards[ward.index()].keep_door(flight[0], doorstep(*flight, -wall.outward()));
        }
    }
}

/// Gives a flight, or else a tower's door, to each walk of a plan that has neither. One that gets neither may yet be
/// reached through a gatehouse or a keep.
pub fn where_wanting(draft: &mut Draft, yards: &mut [Yard]) {
    for runs in walks(draft) {
        let leads_up = |piece: &Piece| match piece.kind {
            PieceKind::Stair { walk, .. } => runs.iter().any(|run| run.lengths.contains(&walk.index())),
            PieceKind::Tower { door, .. } => {
                door.is_some() && runs.iter().any(|run| run.joins.contains(&Some(piece.id)))
            }
            _ => false,
        };
        if !draft.pieces.iter().any(leads_up) {
            lead_up(draft, yards, runs);
        }
    }
}

/// Says whether the piece is a tower that has a door now.
pub fn tower_door(draft: &mut Draft, yards: &mut [Yard], id: PieceId) -> bool {
    let piece = &mut draft.pieces[id.index()];
    let (PieceKind::Tower { inward, door, .. }, Some(ward)) = (&mut piece.kind, piece.ward) else { return false };
    if door.is_none() {
        let faces = piece.footprint.edges().map(|(a, b)| (a.midpoint(b), outward(a, b)));
        let faces = ranked(faces.filter(|face| face.1.dot(*inward) > 0.6), |face| -face.1.dot(*inward));
        let open = faces.into_iter().find(|&(at, facing)| yards[ward.index()].join(at + facing * DOORSTEP_M, facing));
        *door = open.map(|(at, _)| to_mm(at));
    }
    door.is_some()
}
