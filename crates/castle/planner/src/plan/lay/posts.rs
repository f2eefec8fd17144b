//! What the wall runs between: the gates, keeps and towers, both listed and filled in.

use escalade_castle::{GateKind, GateRole, Piece, PieceKind, RoadKind, WardId};
use escalade_terrain::geometry::distance_to_segment;
use escalade_terrain::{DVec2, Surface};

use super::Job;
use super::placing::{Placed, suit_to_the_wall};
use crate::draft::{Draft, Stretch};
use crate::earth::ascent;
use crate::plan::{Fill, Kind, Plan, Problem, Problems, Role};
use crate::shapes::least;
use crate::{drawn, steps};

pub fn is_post(placed: &Placed) -> bool {
    placed.stretch.is_some() || matches!(placed.entry.kind, Kind::Tower | Kind::Keep | Kind::Barbican)
}

/// Gates whose roles do not suit their walls, and wards that have no way in and are to be given none.
pub fn wanting(draft: &Draft, plan: &Plan, placed: &[Placed]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for gate in placed.iter().filter(|placed| placed.entry.kind == Kind::Gate) {
        let Some(stretch) = gate.stretch else { continue };
        let cause = match gate.entry.role {
            Some(Role::Main) if stretch.ward != WardId(0) => "the main gate must be in the wall of the first ward",
            Some(Role::Main | Role::Rear | Role::Field) if stretch.beyond.is_some() => "it lies between two wards",
            Some(Role::Inner) if stretch.beyond.is_none() => "it opens on the field, and so is no inner gate",
            _ => continue,
        };
        problems.push(Problem::new(cause, "leave out its role, or move it").of_piece(gate.entry));
    }
    let listed = plan.pieces.iter().filter(|piece| piece.kind == Kind::Gate).count();
    let gates: Vec<_> = placed.iter().filter(|it| it.entry.kind == Kind::Gate).filter_map(|it| it.stretch).collect();
    if !plan.fill.contains(&Fill::Gates) && gates.len() == listed {
        for (entry, ward) in plan.wards.iter().zip(&draft.wards) {
            let mut ways = gates.iter().chain(draft.stretches.iter().filter(|stretch| stretch.open));
            if !ways.any(|stretch| stretch.leads_into(ward.id)) {
                problems.push(no_way_in(draft, ward.id).of_ward(entry));
            }
        }
    }
    problems
}

fn no_way_in(draft: &Draft, ward: WardId) -> Problem {
    let walls = draft.stretches.iter().filter(|stretch| stretch.leads_into(ward));
    match least(walls, |stretch| -stretch.length_m()).map(Stretch::middle) {
        Some(at) => {
            let remedy = format!("add a gate, such as at {}", crate::plan::problem::typed(at));
            Problem { fits: Some(at), ..Problem::new("it has no way in", remedy) }
        }
        None => {
            Problem::new("it does not join the wards before it", "draw it within one, or give the two a side in common")
        }
    }
}

pub fn raise(draft: &mut Draft, job: Job, placed: &[Placed]) -> Result<(), Problems> {
    let gates: Vec<_> = placed.iter().filter(|placed| placed.entry.kind == Kind::Gate).collect();
    let main = main_gate(&gates);
    for post in placed.iter().filter(|placed| is_post(placed) && placed.entry.kind != Kind::Barbican) {
        let mut piece = post.piece.clone();
        if let PieceKind::Gate(gate) = &mut piece.kind {
            match post.entry.role {
                _ if main == post.entry.id.as_ref() => gate.role = GateRole::Main,
                Some(Role::Field) => gate.role = GateRole::Field,
                _ => {}
            }
        }
        let id = draft.push(piece);
        for barbican in placed {
            if let PieceKind::Barbican { gatehouse, axis } = barbican.piece.kind
                && gates[gatehouse.index()].entry.id == post.entry.id
            {
                draft.push(Piece { kind: PieceKind::Barbican { gatehouse: id, axis }, ..barbican.piece.clone() });
            }
        }
    }
    face_the_road(draft, job);
    let listed = draft.pieces.len();
    let mut problems = ascents(draft, job, 0);
    if job.plan.fill.contains(&Fill::Gates) {
        let shut = steps::gates::fill(draft).into_iter();
        problems.extend(shut.map(|ward| no_way_in(draft, ward).of_ward(&job.plan.wards[ward.index()])));
        problems.extend(ascents(draft, job, listed));
    }
    Problems::check(problems)?;
    fill(draft, job.plan, listed);
    link_gates(draft);
    Ok(())
}

/// The one that is said to be, or else the first in the outer wall, with posterns last.
fn main_gate<'a>(gates: &[&Placed<'a>]) -> Option<&'a String> {
    let outer = gates.iter().filter(|gate| gate.stretch.is_some_and(|stretch| stretch.leads_into(WardId(0))));
    let rank = |gate: &&&Placed| match (gate.entry.role, gate.entry.gate) {
        (Some(Role::Main), _) => 0,
        (_, Some(GateKind::Postern)) => 3,
        (Some(Role::Rear | Role::Field), _) => 2,
        _ => 1,
    };
    outer.min_by_key(rank)?.entry.id.as_ref()
}

/// The road comes to the main gate, or to the door of a house that has none, or else from where it did.
fn face_the_road(draft: &mut Draft, job: Job) {
    let middle = draft.wards[0].outline.centroid();
    let gate = draft.gates().find(|(_, gate)| gate.role == GateRole::Main).map(|(_, gate)| gate.axis[0] - gate.axis[1]);
    let door = job.plan.pieces.first().and_then(|piece| Some(piece.door? - piece.at));
    let old = job.old.and_then(|old| old.roads.iter().find(|road| road.kind == RoadKind::Approach)?.path.last());
    let known = gate.or(door).or(old.map(|end| *end - middle)).and_then(DVec2::try_normalize);
    let outlines = draft.choices.outlines.clone();
    drawn::face(draft, &outlines, known);
    // A gate at the back may need the side that the cliff would take.
    if draft.stream.fork("cliff").chance(0.3) {
        draft.cliff = None;
    }
}

/// Finds the way up to each inner gate from this piece on that has none yet.
fn ascents(draft: &mut Draft, job: Job, first: usize) -> Vec<Problem> {
    let inner = draft.gates().filter(|(piece, gate)| piece.id.index() >= first && gate.role == GateRole::Inner);
    let inner: Vec<_> = inner.map(|(piece, gate)| (piece.clone(), gate.axis)).collect();
    let mut problems = Vec::new();
    for (piece, [sill, within]) in inner {
        let Some(stretch) = stretch_of(draft, &piece) else { continue };
        let Some(below) = stretch.beyond.filter(|_| draft.ascents.iter().all(|way| way.path.last() != Some(&sill)))
        else {
            continue;
        };
        let levels_m = [piece.base_m, draft.ward(below).level_m];
        let ramps = job.old.iter().flat_map(|old| &old.earthworks).filter_map(|work| match &work.surface {
            Surface::Slope { centre_line } if ascent::is_ramp_to(centre_line, sill) => Some(centre_line),
            _ => None,
        });
        let kept = { ramps }.find_map(|ramp| ascent::again(draft, below, sill, ramp, levels_m));
        // Listed pieces are kept clear of by their claims, which asks less room than the planner's own do.
        let pieces = std::mem::take(&mut draft.pieces);
        let found = match levels_m[0] - levels_m[1] < 0.01 {
            true => Some(ascent::level(below, sill, (sill - within).normalize())),
            false => kept.or_else(|| ascent::plan(draft, &stretch, sill)),
        };
        draft.pieces = pieces;
        if found.is_none() {
            let cause = format!("there is no room for a ramp {:.0} m high before it", levels_m[0] - levels_m[1]);
            let problem = Problem::new(cause, "move it, clear the ground before it, or raise its ward less");
            let id = piece.label.or(draft.ward(stretch.ward).label.clone()).unwrap_or_default();
            problems.push(problem.of(id, job.plan).over(&piece.footprint));
        }
        draft.ascents.extend(found);
    }
    problems
}

fn stretch_of(draft: &Draft, gate: &Piece) -> Option<Stretch> {
    let own = draft.stretches.iter().filter(|stretch| Some(stretch.ward) == gate.ward && !stretch.open);
    least(own.copied(), |stretch| distance_to_segment(gate.footprint.centroid(), stretch.from, stretch.to))
}

/// Adds the keep and the towers that are due, where there is room. `listed` pieces come before any that were filled in.
fn fill(draft: &mut Draft, plan: &Plan, listed: usize) {
    let has_refuge = plan.pieces.iter().any(|piece| piece.kind == Kind::Keep || piece.role == Some(Role::Refuge));
    if plan.fill.contains(&Fill::Keep) && !has_refuge {
        steps::keep::place(draft).ok();
    }
    if plan.fill.contains(&Fill::Towers) {
        steps::towers::place(draft).ok();
    }
    for at in listed..draft.pieces.len() {
        if !matches!(draft.pieces[at].kind, PieceKind::Keep { .. }) {
            let mut piece = draft.pieces[at].clone();
            suit_to_the_wall(draft, &mut piece, None);
            draft.pieces[at] = piece;
        }
    }
}

/// Gives the first gate of each inner ward the gate that comes before it, and leaves unsaid what need not be said.
fn link_gates(draft: &mut Draft) {
    let way_into = |draft: &Draft, ward: WardId| draft.way_into(ward).map(|(piece, _)| piece.id);
    let any_round = draft.pieces.iter().any(Piece::is_round_tower);
    for at in 0..draft.pieces.len() {
        let piece = &draft.pieces[at];
        let is_first = piece.ward.and_then(|ward| way_into(draft, ward)) == Some(piece.id);
        let below = stretch_of(draft, piece).and_then(|stretch| stretch.beyond).filter(|&ward| Some(ward) < piece.ward);
        let after = below.filter(|_| is_first).and_then(|ward| way_into(draft, ward));
        if let PieceKind::Gate(gate) = &mut draft.pieces[at].kind {
            (gate.after, gate.rounded) = (after, gate.rounded.filter(|&rounded| rounded != any_round));
        }
    }
}
