//! A plan's wards: their lines, levels and walls.

use escalade_castle::{Guard, Ward, WardId, Wealth};
use escalade_terrain::geometry::{crossing, distance_to_segment, mm};
use escalade_terrain::{Bounds, DVec2, Polygon};

use super::Job;
use crate::draft::{Draft, Stretch, Wall};
use crate::plan::{Fabric, Kind, Plan, PlanPiece, PlanWall, PlanWard, Problem, limits};
use crate::shapes::{corners, least, outward, sides_m};
use crate::steps::outline::{overlaps, stretches};
use crate::{drawn, earth};

/// The depth of the ground that is held behind a lone wall.
const BEHIND_M: f64 = 24.0;
/// The open ground that is held round a tower house.
const ABOUT_M: f64 = 8.0;
/// Corners and walls of two wards that are this near each other are one.
const SAME_WALL_M: f64 = 0.3;
/// The least room between a wall and the edge of the ground, for an army to form up in.
const MARGIN_M: f64 = 55.0;

/// A ward's corners, with two more behind a wall that is too straight to hold any ground.
pub fn closed(ward: &PlanWard) -> Vec<DVec2> {
    let mut corners = ward.corners.clone();
    if let (true, &[first, .., last]) = (ward.open, &corners[..]) {
        let is_straight = corners.len() == 2 || sides_m(corners.iter().copied()).0 < BEHIND_M / 2.0;
        let behind = -outward(first, last) * BEHIND_M;
        corners.extend([last + behind, first + behind].into_iter().filter(|_| is_straight));
    }
    corners
}

/// The ward, with no wall, of pieces that stand in the open. Buildings that stand far off are left outside it.
pub fn open_ground(pieces: &[PlanPiece]) -> Option<PlanWard> {
    const NEAR_M: f64 = 30.0;
    let sound = || pieces.iter().filter(|piece| limits::of_piece(piece).is_empty());
    let first = sound().find(|piece| piece.kind != Kind::Building).or(sound().next())?;
    let about = |piece: &PlanPiece| {
        let reach_m = piece.size.map_or(12.0, |size| DVec2::from(size.sides_m()).length() / 2.0);
        Bounds::of([piece.at]).grown(reach_m + piece.motte.map_or(0.0, earth::motte::spread_m) + ABOUT_M)
    };
    let within = sound().filter(|piece| piece.kind != Kind::Building || piece.at.distance(first.at) < NEAR_M);
    let Bounds { min, max } = within.map(about).reduce(Bounds::with)?;
    Some(PlanWard {
        id: Some("ward-0".to_owned()),
        corners: [min, min.with_x(max.x), max, min.with_y(max.y)].map(DVec2::round).into(),
        walls: (1..=4).map(|side| PlanWall { side, built: Some(false), ..PlanWall::default() }).collect(),
        ..PlanWard::default()
    })
}

/// The plan with each ward before any that it holds, and with an unwalled one if it has none.
pub fn in_order(plan: &Plan) -> Plan {
    let mut plan = Plan { built: None, ..plan.clone() };
    if plan.wards.is_empty() {
        plan.wards.extend(open_ground(&plan.pieces));
    }
    if plan.wards.iter().all(|ward| limits::of_ward(ward).is_empty()) {
        for later in 1..plan.wards.len() {
            let outline = |at: usize| Polygon::new(closed(&plan.wards[at]));
            let holder = outline(later);
            let is_held = |at: &usize| holder.area() > outline(*at).area() && drawn::holds(&holder, &outline(*at));
            if let Some(held) = (0..later).find(is_held) {
                plan.wards[held..=later].rotate_right(1);
            }
        }
    }
    plan
}

pub fn outlines(plan: &Plan) -> Vec<Polygon> {
    let mut lines: Vec<_> = plan.wards.iter().map(|ward| Polygon::new(closed(ward)).points().to_vec()).collect();
    drawn::share_walls(&mut lines, SAME_WALL_M);
    lines.into_iter().map(Polygon::new).collect()
}

pub fn adopt(draft: &mut Draft, job: Job, problems: &mut Vec<Problem>) {
    let (plan, outlines) = (job.plan, draft.choices.outlines.clone());
    let was = |ward: &PlanWard| job.old?.ward(ward.id.as_deref()?);
    let is_as_before =
        job.old.filter(|old| old.wards.len() == outlines.len() && plan.wards.iter().all(|w| was(w).is_some()));
    draft.layout = is_as_before.map_or_else(|| drawn::layout(&outlines), |old| old.facts.layout);
    let ward = |(at, (entry, outline)): (usize, (&PlanWard, Polygon))| Ward {
        label: entry.id.clone(),
        name: entry.name.as_deref().or(was(entry).map(|was| was.name.as_str())).unwrap_or_default().trim().to_owned(),
        ..Ward::new(WardId::at(at), outline)
    };
    draft.wards = plan.wards.iter().zip(outlines).enumerate().map(ward).collect();
    level(draft, job, problems);
    draft.stretches = stretches(&draft.wards, Wall::of(draft.choices));
    for at in 0..draft.stretches.len() {
        let stretch = draft.stretches[at];
        let (wall, open) = wall(draft, &plan.wards[stretch.ward.index()], &stretch);
        draft.stretches[at] = Stretch { wall, open, guard: guard(draft, job, &stretch).filter(|_| !open), ..stretch };
    }
    for (entry, ward) in plan.wards.iter().zip(&draft.wards) {
        let is_unmoved = was(entry).is_some_and(|was| was.outline == ward.outline);
        let found = crosses(draft, ward).or_else(|| off_the_land(draft, ward).filter(|_| !is_unmoved));
        problems.extend(found.map(|problem| problem.of_ward(entry).over(&ward.outline)));
    }
}

/// A ward stays at the level that it had.
fn level(draft: &mut Draft, job: Job, problems: &mut Vec<Problem>) {
    let flush = job.plan.wards.iter().enumerate().skip(1).filter(|(_, entry)| entry.raised == Some(0.0));
    draft.flush = flush.map(|(at, _)| WardId::at(at)).collect();
    // Any depth of cut and fill is allowed, so this cannot fail.
    let _ = earth::levels::settle(draft, f64::INFINITY);
    let old = job.old.filter(|old| old.facts.rock_levels == draft.rock_levels);
    let old = old.filter(|old| draft.rock_levels == 0 || old.wards.len() == draft.wards.len());
    for (at, entry) in job.plan.wards.iter().enumerate() {
        let was = old.and_then(|old| old.ward(entry.id.as_deref()?));
        let before_m = at.checked_sub(1).map(|before| draft.wards[before].level_m);
        let level_m = match (before_m, entry.raised) {
            (Some(before_m), raised) if draft.rock_levels == 0 || raised == Some(0.0) => {
                Some(mm(before_m + raised.unwrap_or(0.0)))
            }
            (None, None) if was.is_none() => old.filter(|_| draft.rock_levels == 0).map(|old| old.wards[0].level_m),
            (_, None) => was.map(|was| was.level_m),
            (_, Some(_)) => {
                let cause = "only an inner ward, and one on no rock, can be raised";
                problems.push(Problem::new(cause, "leave `raised` out, and give the castle a `rock`").of_ward(entry));
                None
            }
        };
        draft.wards[at].level_m = level_m.unwrap_or(draft.wards[at].level_m);
    }
}

/// What a stretch is built of, and whether it is left open.
fn wall(draft: &Draft, ward: &PlanWard, stretch: &Stretch) -> (Wall, bool) {
    let line = closed(ward);
    let sides = corners(&line).zip(1..).map(|([_, a, b], side)| (side, distance_to_segment(stretch.middle(), a, b)));
    let side = least(sides, |(_, off_m)| *off_m).map_or(1, |(side, _)| side);
    let own = ward.walls.iter().find(|wall| wall.side == side).cloned().unwrap_or_default();
    let is_poor = draft.choices.wealth == Wealth::Poorest;
    let timber = own.material.or(ward.material).map_or(draft.choices.palisade, |material| material == Fabric::Timber);
    let usual_m = match (timber, is_poor) {
        (true, _) => crate::choices::PALISADE_HEIGHT_M,
        (false, true) => 2.0 * escalade_castle::STOREY_M,
        _ => draft.choices.wall_height_m,
    };
    let wall = Wall {
        height_m: mm(own.height.or(ward.height).unwrap_or(usual_m)),
        thickness_m: crate::plan::cm(own.thickness.or(ward.thickness).unwrap_or(Wall::usual_thickness_m(timber))),
        timber,
    };
    (wall, own.built == Some(false) || ward.open && side >= ward.corners.len())
}

/// A cliff or water goes on serving as a wall only where nothing about it has changed.
fn guard(draft: &Draft, job: Job, stretch: &Stretch) -> Option<Guard> {
    let old = job.old.filter(|old| old.facts.rock_levels == draft.rock_levels)?;
    let was = old.ward(draft.ward(stretch.ward).label.as_deref()?)?;
    let is_along =
        |line: &[DVec2]| line.iter().all(|&point| distance_to_segment(point, stretch.from, stretch.to) < 0.01);
    let is_unmoved = was.outline.edges().any(|side| side == (stretch.from, stretch.to));
    let is_sheer = draft.rock_levels == 0 || job.keeping.defences && was.outline == draft.ward(stretch.ward).outline;
    let unbuilt = old.unbuilt.iter().find(|unbuilt| is_along(&unbuilt.line))?;
    let is_held = |end: DVec2| {
        let post = old.pieces.iter().find(|piece| piece.footprint.contains(end));
        let stays = |entry: &PlanPiece| post.is_some_and(|post| super::placing::is_unmoved(entry, post));
        job.plan.pieces.iter().any(stays)
    };
    (is_unmoved && is_sheer && stretch.beyond.is_none() && is_held(stretch.from) && is_held(stretch.to))
        .then_some(unbuilt.guarded_by)
}

fn crosses(draft: &Draft, ward: &Ward) -> Option<Problem> {
    let cuts = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
        ![c, d].contains(&a) && ![c, d].contains(&b) && crossing(a, b, c, d).is_some()
    };
    let mut before = draft.wards[..ward.id.index()].iter();
    let other = before.find(|other| {
        let is_twin = other.outline.points().iter().all(|corner| ward.outline.points().contains(corner))
            && (other.outline.area() - ward.outline.area()).abs() < 1.0;
        is_twin || other.outline.edges().any(|side| ward.outline.edges().any(|own| cuts(own, side)))
    })?;
    let cause = format!("its wall crosses that of `{}`", other.label.as_deref().unwrap_or_default());
    Some(Problem::new(cause, "keep one within the other, or give both the same corners where they meet"))
}

fn off_the_land(draft: &Draft, ward: &Ward) -> Option<Problem> {
    let ground = &draft.terrain.ground;
    let room = ground.bounds().grown(-MARGIN_M);
    if ground.waters.iter().any(|water| overlaps(&ward.outline, &water.shape)) {
        Some(Problem::new("it runs into the water", "draw it back from the bank, or choose another site"))
    } else if ground.unknown.iter().any(|unknown| overlaps(&ward.outline, unknown)) {
        Some(Problem::new("it runs off the known ground", "draw it smaller, or choose another site"))
    } else if !ward.outline.points().iter().all(|&corner| room.contains(corner)) {
        let remedy =
            format!("keep its corners within {:.0} m of the site, east to west and north to south", room.max.x);
        Some(Problem::new("it comes too near the edge of the castle's ground", remedy))
    } else {
        None
    }
}
