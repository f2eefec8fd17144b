//! Lays a plan out on its ground: what it lists, then what `fill` allows, then all that follows from both.

mod fitting;
mod placing;
mod posts;
mod rest;
mod wards;

use escalade_castle::{Castle, Drawn, KeepShape, Moat, Piece, PieceKind, RoadKind, STOREY_M, TowerShape};
use escalade_terrain::{Ground, Polygon, Terrain};

use super::ids::Taken;
use super::labels::{kind_of, unlabelled_id};
use super::{Built, Kind, Plan, Problem, Problems, Shape, limits, piece_id};
use crate::choices::Choices;
use crate::draft::{Draft, Misfit};
use crate::earth::{self, Keeping};
use crate::{Brief, attempts, names, steps};

pub use wards::{closed, open_ground};

/// How many ways of shaping the ground afresh are tried.
const MOST_TRIES: u32 = 10;

/// What a plan is laid on.
pub struct Footing<'a> {
    pub ground: Ground,
    /// The castle as it last stood there.
    pub old: Option<&'a Built>,
    /// The ground was saved with that castle, and so is cut to size already.
    pub is_cleared: bool,
}

/// Why one try was given up.
enum Setback {
    /// No other shaping of the ground would help.
    Lasting(Problems),
    Passing(Problems),
}

impl From<Problems> for Setback {
    fn from(problems: Problems) -> Setback {
        Setback::Lasting(problems)
    }
}

/// What every step of one try needs to know.
#[derive(Clone, Copy)]
struct Job<'a> {
    plan: &'a Plan,
    old: Option<&'a Built>,
    keeping: Keeping,
}

/// The castle, with no parts yet. Every ward and piece of the plan has an id.
pub fn castle(plan: &Plan, brief: &Brief, footing: Footing) -> Result<Castle, Problems> {
    let Footing { ground, old, is_cleared } = footing;
    let (plan, mut flaws) = (&wards::in_order(plan), limits::problems(plan));
    if plan.wards.is_empty() && flaws.is_empty() {
        flaws.push(Problem::new("the plan has no ward and no piece", "add a [[ward]], or a keep for a tower house"));
    }
    if plan.wards.is_empty() || plan.wards.iter().any(|ward| !limits::of_ward(ward).is_empty()) {
        Problems::check(flaws.clone())?;
    }
    let (brief, choices) = settle(plan, brief)?;
    let choices = choices.in_climate(&brief, ground.climate);
    let mut terrain = Terrain { ground, earthworks: Vec::new() };
    let thrifty = [(true, true), (false, true), (true, false)].map(|(defences, roads)| Keeping { defences, roads });
    let afresh = (0..MOST_TRIES).map(|_| Keeping::default());
    let mut last = None;
    for (keeping, nth) in thrifty.into_iter().filter(|_| old.is_some()).chain(afresh).zip(0..) {
        let stream = brief.seed.nth(plan.roll.into()).stream("listed plan").fork_nth(nth);
        let mut draft = Draft::new(&brief, &choices, &mut terrain, stream);
        match run_steps(&mut draft, Job { plan, old, keeping }, &flaws) {
            Ok(()) => return Ok(finish(draft, plan, old, is_cleared)),
            Err(Setback::Lasting(problems)) => return Err(problems),
            // One that names its piece says more than one that cannot.
            Err(Setback::Passing(problems)) => {
                last = last.filter(|last: &Problems| last.0[0].id.is_some()).or(Some(problems));
            }
        }
    }
    Err(last.unwrap_or_else(|| misfit(Misfit::NoRoad).into()))
}

/// The choices for what the plan leaves open, made to match what it lists.
fn settle(plan: &Plan, brief: &Brief) -> Result<(Brief, Choices), Problems> {
    let lies_open = plan.wards[0].open || plan.wards[0].walls.iter().any(|wall| wall.built == Some(false));
    let is_watered = !plan.waters.is_empty() || plan.moat_width.is_some();
    let usual_moat = if is_watered { Some(Moat::Wet) } else { lies_open.then_some(Moat::None) };
    let rock_levels = brief.rock_levels.unwrap_or(0);
    if is_watered && rock_levels > 0 {
        return Err(
            Problem::new("a castle on a rock has no moat or lake", "leave out the water, or give rock = 0").into()
        );
    }
    let brief = Brief {
        wealth: Some(plan.wealth_with(brief)),
        rock_levels: Some(rock_levels),
        moat: brief.moat.or(usual_moat),
        ..brief.clone()
    };
    if brief.layout.is_some() {
        return Err(Problem::new("a plan fixes the wards", "leave out the layout, or the plan").into());
    }
    let rolled = Choices::settle(&Brief { seed: brief.seed.nth(plan.roll.into()), ..brief.clone() })?;
    let mut choices = Choices { keep: rolled.keep, towers: rolled.towers, ..Choices::settle(&brief)? };
    let mut towers = plan.pieces.iter().filter(|piece| piece.kind == Kind::Tower && limits::of_piece(piece).is_empty());
    if let Some(tower) = towers.next() {
        let is_round = tower.shape.is_some_and(|shape| shape != Shape::Square);
        choices.towers.at_turns = if is_round { TowerShape::Round } else { TowerShape::Square };
        choices.towers.size_m = tower.size.map_or(choices.towers.size_m, |size| size.sides_m()[0].clamp(8.0, 14.0));
    }
    if let Some(height_m) = plan.wards.last().and_then(|ward| ward.height) {
        let storeys = (height_m / STOREY_M).ceil() + if choices.keep.shape == KeepShape::Shell { 1.0 } else { 2.0 };
        choices.keep.height_m = choices.keep.height_m.max(storeys * STOREY_M);
    }
    choices.outlines = wards::outlines(plan);
    Ok((brief, choices))
}

/// `flaws` are what is known to be wrong already, to which more may be added.
fn run_steps(draft: &mut Draft, job: Job, flaws: &[Problem]) -> Result<(), Setback> {
    (draft.thrifty, draft.from_plan) = (true, true);
    let mut problems = flaws.to_vec();
    wards::adopt(draft, job, &mut problems);
    let placed = fitting::all(draft, job, &mut problems);
    problems.extend(posts::wanting(draft, job.plan, &placed));
    Problems::check(problems)?;

    let waters = job.plan.waters.iter().map(|water| Polygon::new(water.corners.iter().copied()));
    draft.drawn = Drawn { refuge: None, moat_width_m: job.plan.moat_width, waters: waters.collect() };
    draft.reserved = placed.iter().map(|placed| placed.claim.clone()).collect();
    posts::raise(draft, job, &placed)?;
    steps::curtain::close(draft);
    earth::reshape(draft, job.old, job.keeping).map_err(|why| Setback::Passing(misfit(why).into()))?;
    rest::add(draft, job, &placed)?;
    // No path is worn over a ledge. Whether all can be reached is for the walk graph to say.
    let roads = std::mem::take(&mut draft.roads).into_iter();
    draft.roads = roads.filter(|road| road.kind != RoadKind::Route || earth::is_even(draft, &road.path)).collect();
    if Piece::strongest(&draft.pieces).is_none() {
        let problem = Problem::new("the garrison has no refuge", "add a keep, a tower, a gate or a hall");
        return Err(Setback::Lasting(problem.into()));
    }
    names::give(draft);
    Ok(())
}

fn misfit(why: Misfit) -> Problem {
    let remedy = "turn the gates toward open, dry ground, or choose another site";
    match why {
        Misfit::Cramped(what) => Problem::new(format!("there is no room for {what}"), remedy),
        _ => Problem::new("no road can reach one of the gates", remedy),
    }
}

fn finish(mut draft: Draft, plan: &Plan, old: Option<&Built>, is_cleared: bool) -> Castle {
    // What was filled in must not be taken for something that is listed, or that was there before.
    let mut taken = Taken::by(plan, old);
    for piece in &mut draft.pieces {
        if let Some(kind) = kind_of(piece).filter(|_| piece.label.is_none()) {
            piece.label = Some(taken.take(kind, piece.id.index()));
        }
        if piece_id(piece) == unlabelled_id(piece) && !matches!(piece.kind, PieceKind::Stair { .. }) {
            piece.label = None;
        }
    }
    for ward in &mut draft.wards {
        ward.label.take_if(|label| *label == format!("ward-{}", ward.id));
    }
    let terrain = if is_cleared { earth::clearing::clear_further(&draft) } else { earth::clearing::cut_down(&draft) };
    attempts::castle(draft, terrain)
}
