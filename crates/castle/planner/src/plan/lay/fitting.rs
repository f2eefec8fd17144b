//! Whether the listed pieces fit together, and where one that does not would.

use escalade_castle::PieceKind;
use escalade_terrain::DVec2;
use escalade_terrain::geometry::nearest_on_segment;

use super::Job;
use super::placing::{Placed, TOUCH_M, place};
use crate::draft::Draft;
use crate::plan::problem::typed;
use crate::plan::{Kind, PlanPiece, Problem, Role, limits, to_cm};
use crate::shapes::{compass, least};
use crate::steps::outline::overlaps;

/// How far off a place that would fit is looked for.
const TRIED_M: [f64; 14] = [0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.5, 8.0, 10.0, 12.0, 15.0, 19.0, 24.0];
/// Past this many problems, no more such places are looked for.
const MOST_SEARCHES: usize = 40;

/// The pieces that fit, in the plan's order. Stairs and garderobes are left for when the wall stands.
pub fn all<'a>(draft: &Draft, job: Job<'a>, problems: &mut Vec<Problem>) -> Vec<Placed<'a>> {
    let is_due =
        |entry: &&PlanPiece| !matches!(entry.kind, Kind::Stair | Kind::Garderobe) && limits::of_piece(entry).is_empty();
    let entries = || job.plan.pieces.iter().filter(is_due);
    let was = |entry: &PlanPiece| job.old?.piece(entry.id.as_deref()?);
    let gates = entries().filter(|entry| entry.kind == Kind::Gate);
    let gates: Vec<_> = gates.filter_map(|entry| place(draft, entry, entry.at, was(entry), &[]).ok()).collect();
    let tried: Vec<_> = entries().map(|entry| (entry, place(draft, entry, entry.at, was(entry), &gates))).collect();

    // Of two that overlap, the fault is with the one that has moved, or else with the later.
    let mut order: Vec<usize> = (0..tried.len()).collect();
    order.sort_by_key(|&at| !tried[at].1.as_ref().is_ok_and(|placed| placed.is_unmoved));
    let (mut fitted, mut misfits) = (Vec::<Placed>::new(), Vec::new());
    for (entry, placed) in order.into_iter().map(|at| tried[at].clone()) {
        match placed.and_then(|placed| among(draft, placed, &fitted)) {
            Ok(placed) => fitted.push(placed),
            Err(problem) => misfits.push((entry, problem)),
        }
    }
    for (nth, (entry, problem)) in misfits.into_iter().enumerate() {
        let fits = |at: &DVec2| place(draft, entry, *at, None, &gates).and_then(|it| among(draft, it, &fitted)).is_ok();
        let is_sought = nth < MOST_SEARCHES && entry.kind != Kind::Barbican && problem.remedy.starts_with("move it");
        let fits = is_sought.then(|| problem.fits.into_iter().chain(places_near(draft, entry)).find(fits)).flatten();
        let remedy = match fits {
            Some(at) => format!("{}: it would fit at {}", problem.remedy, typed(at)),
            None if is_sought => format!("{}, or make it smaller", problem.remedy),
            None => problem.remedy,
        };
        problems.push(Problem { fits, remedy, ..problem }.of_piece(entry));
    }
    let place_in_plan = |placed: &Placed| job.plan.pieces.iter().position(|entry| std::ptr::eq(entry, placed.entry));
    fitted.sort_by_cached_key(place_in_plan);
    fitted
}

fn among<'a>(draft: &Draft, placed: Placed<'a>, others: &[Placed]) -> Result<Placed<'a>, Problem> {
    // Beside pieces that were built already, only this one's figures are rounded.
    let touch_m = if placed.was.is_some() || others.iter().any(|other| other.was.is_some()) { 0.009 } else { TOUCH_M };
    let (core, ground) = (placed.claim.offset(-touch_m), &draft.terrain.ground);
    let blocks_gate = |gate: &Placed, other: &Placed| match (&gate.piece.kind, &other.piece.kind) {
        (_, PieceKind::Barbican { .. } | PieceKind::Garden | PieceKind::Tiltyard) => false,
        (PieceKind::Gate(gate), _) => [[0, 1], [1, 0]]
            .into_iter()
            .any(|[end, far]| other.claim.signed_distance(gate.axis[end].move_towards(gate.axis[far], -1.0)) < 1.0),
        _ => false,
    };
    let rivals = || others.iter().filter(|other| !(placed.is_unmoved && other.is_unmoved));
    let id = |other: &Placed| other.entry.id.clone().unwrap_or_default();
    let problem = if let Some(other) = rivals().find(|other| other.claim.meets(&core)) {
        Problem::new(format!("it overlaps `{}`", id(other)), "move it")
    } else if let Some(other) = rivals().find(|other| blocks_gate(other, &placed)) {
        Problem::new(format!("it blocks the way through `{}`", id(other)), "move it")
    } else if let Some(other) = rivals().find(|other| blocks_gate(&placed, other)) {
        Problem::new(format!("the way through it is blocked by `{}`", id(other)), "move it")
    } else if placed.piece.ward.is_none() && ground.waters.iter().any(|water| overlaps(&core, &water.shape)) {
        Problem::new("it stands in the water", "move it")
    } else if !core.points().iter().all(|&corner| ground.bounds().grown(-2.0).contains(corner)) {
        Problem::new("it stands off the castle's ground", "move it")
    } else if placed.entry.role == Some(Role::Refuge) && placed.piece.ward != Some(draft.inner_ward().id) {
        Problem::new("the last refuge must be in the last ward", "list its ward last, or leave out the role")
    } else {
        return Ok(placed);
    };
    Err(problem.over(&placed.claim))
}

/// The nearest first: along the wall for what stands in one, and otherwise all round.
fn places_near<'a>(draft: &'a Draft, entry: &'a PlanPiece) -> impl Iterator<Item = DVec2> + 'a {
    let on_wall = |at: DVec2| {
        let walls = draft.stretches.iter().filter(|stretch| !stretch.open);
        least(walls.map(|stretch| nearest_on_segment(at, stretch.from, stretch.to)), |on| on.distance(at))
    };
    let is_in_wall = entry.kind == Kind::Gate
        || entry.kind == Kind::Tower && on_wall(entry.at).is_some_and(|on| on.distance(entry.at) < 4.0);
    let from = on_wall(entry.at).filter(|_| is_in_wall).unwrap_or(entry.at);
    let round = TRIED_M.into_iter().flat_map(move |out_m| compass(16).map(move |way| from + way * out_m));
    round.map(move |at| if is_in_wall { to_cm(on_wall(at).unwrap_or(at)) } else { (at * 10.0).round() / 10.0 })
}
