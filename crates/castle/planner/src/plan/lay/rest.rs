//! What is added once the wall stands and the ground is shaped: in the yards, on the wall, and outside.

use escalade_castle::{Building, KeepShape, Piece, PieceKind, RoadKind, STOREY_M};
use escalade_terrain::geometry::{distance_to_path, mm, to_mm};
use escalade_terrain::{DVec2, Earthwork, EarthworkKind, Polygon};

use super::placing::{Placed, TOUCH_M, is_unmoved};
use super::posts::is_post;
use super::{Job, Setback};
use crate::draft::Draft;
use crate::outside;
use crate::plan::problem::typed;
use crate::plan::{Fill, Kind, PlanPiece, Problem, Problems, Role, heading, piece_id, to_cm};
use crate::shapes::least;
use crate::steps::finish;
use crate::steps::inside::{self, Doors};
use crate::steps::outline::overlaps;

/// A garderobe follows its wall this far.
const FOLLOWS_M: f64 = 15.0;

pub fn add(draft: &mut Draft, job: Job, placed: &[Placed]) -> Result<(), Setback> {
    on_sound_ground(draft, placed)?;
    let mut problems = in_the_yards(draft, job, placed);
    let chosen = job.plan.pieces.iter().find(|entry| entry.role == Some(Role::Refuge));
    let chosen = chosen.and_then(|chosen| draft.pieces.iter().find(|piece| piece.label == chosen.id));
    draft.drawn.refuge = chosen.map(|piece| piece.id);
    let wishes: Vec<_> = placed.iter().filter_map(|placed| doors(draft, placed)).collect();
    let is_filled = job.plan.fill.contains(&Fill::Buildings);
    for id in inside::complete(draft, job.old, &wishes, is_filled) {
        let piece = draft.piece(id);
        let is_asked = job.plan.pieces.iter().any(|entry| entry.id == piece.label && entry.door.is_some());
        let problem = match is_asked {
            true => Problem::new("there is no open ground before its door", "put the door elsewhere, or leave it out"),
            false => Problem::new(
                "there is no open ground before any of its walls for a door",
                "leave 2 m clear on one side",
            ),
        };
        problems.push(problem.of(piece_id(piece), job.plan).over(&piece.footprint));
    }
    dungeons(draft, job, is_filled);
    problems.extend(garderobes(draft, job, is_filled));
    Problems::check(problems)?;
    placed.iter().filter(|placed| placed.piece.ward.is_none()).for_each(|placed| beyond_the_walls(draft, job, placed));
    Problems::check(crowded_plots(draft, placed))?;
    if is_filled {
        // What finds no room beside the road is done without.
        outside::settle(draft).ok();
    }
    Ok(())
}

/// Nothing stands on a ramp, a ledge, a road or a ditch. What has not moved may yet be spared by another shaping.
fn on_sound_ground(draft: &Draft, placed: &[Placed]) -> Result<(), Setback> {
    let hindrance = |placed: &Placed| {
        let core = placed.piece.footprint.offset(-TOUCH_M);
        let is_under = |work: &&Earthwork| match (placed.piece.ward, work.kind) {
            (_, EarthworkKind::Yard) => false,
            (None, _) | (Some(_), EarthworkKind::Ramp) => overlaps(&core, &work.shape),
            (Some(_), _) => core
                .points()
                .iter()
                .any(|&corner| draft.terrain.earthwork_at(corner).is_some_and(|top| std::ptr::eq(top, *work))),
        };
        Some(match draft.terrain.earthworks.iter().find(is_under)?.kind {
            EarthworkKind::DryDitch | EarthworkKind::WetDitch => "the moat",
            EarthworkKind::Terrace => "the face of the rock",
            _ => "a ramp",
        })
    };
    let free = placed.iter().filter(|placed| !is_post(placed));
    let found: Vec<_> = free.filter_map(|placed| Some((placed, hindrance(placed)?))).collect();
    let problem = |&(placed, what): &(&Placed, &str)| {
        Problem::new(format!("it stands on {what}"), "move it to level ground")
            .of_piece(placed.entry)
            .over(&placed.claim)
    };
    let is_lasting = found.iter().any(|(placed, _)| placed.was.is_some() && !placed.is_unmoved);
    Problems::check(found.iter().map(problem).collect()).map_err(if is_lasting {
        Setback::Lasting
    } else {
        Setback::Passing
    })
}

/// Adds the buildings and the stairs, in the order that they had.
fn in_the_yards(draft: &mut Draft, job: Job, placed: &[Placed]) -> Vec<Problem> {
    let free = placed.iter().filter(|placed| !is_post(placed) && placed.piece.ward.is_some());
    let mut due: Vec<_> = free.map(|placed| (placed.was.map(|was| was.id), placed.piece.clone())).collect();
    let mut problems = Vec::new();
    for entry in job.plan.pieces.iter().filter(|entry| entry.kind == Kind::Stair) {
        let was = job.old.and_then(|old| old.piece(entry.id.as_deref()?));
        let kept = was.filter(|was| is_unmoved(entry, was)).and_then(|was| inside::stair_again(draft, was));
        match kept.or_else(|| inside::stair_near(draft, entry.at, entry.bearing.map(heading))) {
            Some(stair) => {
                draft.reserved.push(stair.footprint.clone());
                due.push((was.map(|was| was.id), Piece { label: entry.id.clone(), ..stair }));
            }
            None => {
                let remedy = "put it against a wall's inner face, with room for its length, 2 m before its foot, \
                              and its head clear of any steps to a tower";
                problems.push(Problem::new("there is no room for it here", remedy).of_piece(entry));
            }
        }
    }
    let unlisted = job.old.iter().flat_map(|old| &old.pieces).filter(|piece| piece.label.is_none());
    due.extend(unlisted.filter_map(|was| Some((Some(was.id), inside::stair_again(draft, was)?))));
    due.sort_by_key(|(was, _)| (was.is_none(), *was));
    for (_, piece) in due {
        draft.push(piece);
    }
    problems
}

/// The doors that a piece had, or on a piece that has moved the same place on its wall.
fn doors(draft: &Draft, placed: &Placed) -> Option<Doors> {
    let piece = draft.pieces.iter().find(|piece| piece.label == placed.entry.id)?;
    let had = |was: &Piece| match &was.kind {
        PieceKind::Range { doors, .. } => doors.clone(),
        _ => Vec::from_iter(was.door()),
    };
    let kept = placed.was.filter(|was| placed.entry.door.is_none() && was.footprint == piece.footprint).map(had);
    let moved = placed.was.and_then(|was| Some(was.door()? - was.footprint.centroid() + piece.footprint.centroid()));
    Some(Doors { piece: piece.id, kept, asked: placed.entry.door, near: moved })
}

fn dungeons(draft: &mut Draft, job: Job, is_filled: bool) {
    let keeps = draft.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Keep { .. }));
    let listed = job.plan.pieces.iter().any(|entry| entry.dungeon);
    let cellar = |(nth, keep): (usize, &Piece)| {
        let entry = job.plan.pieces.iter().find(|entry| entry.id.is_some() && entry.id == keep.label);
        let is_due =
            is_filled && !listed && nth == 0 && !matches!(keep.kind, PieceKind::Keep { shape: KeepShape::Shell, .. });
        let cellar = entry.filter(|entry| entry.dungeon).map(|entry| entry.cellar);
        Some((keep.clone(), cellar.or(is_due.then_some(draft.choices.cellar))?))
    };
    for (keep, cellar) in keeps.enumerate().filter_map(cellar).collect::<Vec<_>>() {
        draft.push(Piece::new(PieceKind::Dungeon { cellar }, keep.ward, finish::cell(&keep), keep.base_m, STOREY_M));
    }
}

fn garderobes(draft: &mut Draft, job: Job, is_filled: bool) -> Vec<Problem> {
    let listed: Vec<&PlanPiece> = job.plan.pieces.iter().filter(|entry| entry.kind == Kind::Garderobe).collect();
    if is_filled && listed.is_empty() {
        finish::garderobe(draft, None);
    }
    let add = |entry: &PlanPiece| {
        let Some(id) = finish::garderobe(draft, Some(entry.at)) else {
            return Some(Problem::new("no outer wall has room for it", "leave it out").of_piece(entry));
        };
        let (piece, was) = (&mut draft.pieces[id.index()], job.old.and_then(|old| old.piece(entry.id.as_deref()?)));
        (piece.label, piece.name) = (entry.id.clone(), entry.name.clone().or(was.and_then(|was| was.name.clone())));
        if let Some(was) = was.filter(|was| was.footprint.centroid().distance(piece.footprint.centroid()) < TOUCH_M) {
            piece.footprint = was.footprint.clone();
        }
        let at = to_cm(piece.footprint.centroid());
        let remedy = format!("move it: it would fit at {}", typed(at));
        let problem = Problem { fits: Some(at), ..Problem::new("no outer wall near it has room for it", remedy) };
        (at.distance(entry.at) > FOLLOWS_M && was.is_none_or(|was| !is_unmoved(entry, was)))
            .then(|| problem.of_piece(entry))
    };
    listed.into_iter().filter_map(add).collect()
}

/// A building outside has a plot of its own, and its door to the road.
fn beyond_the_walls(draft: &mut Draft, job: Job, placed: &Placed) {
    let (mut piece, was) = (placed.piece.clone(), placed.was.filter(|was| placed.is_unmoved && was.ward.is_none()));
    let is_plot =
        |work: &&Earthwork| work.kind == EarthworkKind::Yard && work.shape.contains(piece.footprint.centroid());
    let plot = job.old.filter(|_| was.is_some()).and_then(|old| old.earthworks.iter().rev().find(is_plot));
    let roads = || draft.roads.iter().filter(|road| road.kind != RoadKind::Route);
    let to_road_m = |at: &DVec2| roads().map(|road| distance_to_path(*at, &road.path)).fold(f64::INFINITY, f64::min);
    let middles = piece.footprint.edges().map(|(a, b)| to_mm(a.midpoint(b)));
    let faced = least(middles, |at| placed.entry.door.map_or_else(|| to_road_m(at), |asked| asked.distance(*at)));
    let door = was.filter(|_| placed.entry.door.is_none()).and_then(Piece::door).or(faced).unwrap_or_default();
    if let PieceKind::Building(Building { door: own, .. }) = &mut piece.kind {
        *own = door;
    }
    if let Some((plot, was)) = plot.zip(was) {
        piece.base_m = was.base_m;
        draft.terrain.earthworks.push(plot.clone());
    } else {
        let sill = door.move_towards(piece.footprint.centroid(), -1.5);
        piece.base_m = mm(draft.terrain.ground.height_at(sill));
        let corners = piece.footprint.offset(0.3).points().to_vec();
        let step = Polygon::regular(sill, 0.9, 4, 0.0).points().to_vec();
        draft.level(EarthworkKind::Yard, Polygon::hull([corners, step].concat()), piece.base_m);
    }
    draft.push(piece);
}

/// Two buildings outside whose plots overlap at different levels. The fault is with the one that has moved.
fn crowded_plots(draft: &Draft, placed: &[Placed]) -> Vec<Problem> {
    const PLOT_M: f64 = 2.5;
    let is_uneven = |piece: &&Piece| {
        let core = piece.footprint.offset(-0.01);
        core.points().iter().any(|&corner| (draft.terrain.height_at(corner) - piece.base_m).abs() >= 0.01)
    };
    let outside = draft.pieces.iter().filter(|piece| piece.is_outbuilding());
    let uneven: Vec<_> = outside.filter(is_uneven).map(|piece| piece.footprint.offset(PLOT_M)).collect();
    let moved = placed.iter().filter(|placed| placed.piece.ward.is_none() && !placed.is_unmoved);
    let cause = "its plot cuts into a neighbour's, which lies at another level";
    let problem =
        |placed: &Placed| Problem::new(cause, "move it further off").of_piece(placed.entry).over(&placed.claim);
    moved.filter(|placed| uneven.iter().any(|plot| plot.meets(&placed.claim))).map(problem).collect()
}
