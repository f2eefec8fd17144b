//! Straight flights and spiral stairs.

use escalade_castle::{Block, Castle, Material, Stair, StairKind, Way};
use escalade_terrain::geometry::convex;
use escalade_terrain::{DVec2, DVec3, Polygon};

use crate::{Finish, Mesh};

const RISER_M: f64 = 0.25;
const NEWEL_M: f64 = 0.2;
/// The clear height over each stair, and over the way to it.
const HEADROOM_M: f64 = 2.2;
const ELBOW_M: f64 = 0.4;
/// Of a landing, and of a ramp that has nothing under it.
const SLAB_M: f64 = 0.1;
/// How far a spiral's landing goes on round.
const LANDING: f64 = std::f64::consts::FRAC_PI_4;

pub fn solids(stair: &Stair, material: Material) -> Vec<Mesh> {
    let finish = if material == Material::Stone { Finish::Masonry } else { Finish::Beam };
    built(stair, finish, NEWEL_M).into_iter().chain(landing(stair, finish)).collect()
}

/// What no wall may stand in: a spiral is sunk in one, and a cellar's stair may rise through a footing.
pub fn headroom(stair: &Stair) -> Vec<Block> {
    let clear = |leg: &[DVec3]| {
        let (low_m, high_m) = (leg[0].z.min(leg[1].z), leg[0].z.max(leg[1].z));
        if stair.kind == StairKind::Spiral && high_m - low_m > 0.01 {
            return None;
        }
        let width_m = stair.way.width_m - 0.1;
        let [from, to] = [leg[0], leg[1]].map(|end| end.truncate());
        // One who turns off the head of a flight needs room behind him and before.
        let turns_off = matches!(stair.way.path[..], [_, foot, head, _]
            if head == leg[0] && (to - from).normalize_or_zero().dot((head - foot).truncate().normalize_or_zero()) < 0.5);
        let beyond = (to - from).normalize_or_zero() * if turns_off { ELBOW_M } else { 0.0 };
        (from != to).then(|| Block {
            outline: Polygon::strip(from - beyond, to + beyond, width_m),
            bottom_m: low_m + 0.01,
            top_m: high_m + HEADROOM_M,
        })
    };
    let (path, outline) = (&stair.way.path, stair.outline.offset(-0.02));
    let well = Block { outline, bottom_m: path[0].z + 0.01, top_m: path[path.len() - 1].z };
    path.windows(2).filter_map(clear).chain((stair.kind == StairKind::Spiral).then_some(well)).collect()
}

/// A smooth slope in place of the steps, for a body that slides and does not step.
pub fn ramp(stair: &Stair, material: Material) -> Vec<Mesh> {
    let (flights, finish) = (flights(stair), Finish::Masonry);
    let (Some(&(foot, _)), Some(&(_, head))) = (flights.first(), flights.last()) else { return Vec::new() };
    if stair.kind == StairKind::Spiral {
        let centre = stair.outline.centroid();
        let rim_m = stair.outline.points()[0].distance(centre);
        // In narrow bands, since each triangle is as steep as its inner edge.
        let section = |at: DVec3| {
            let place = |radius_m: f64, drop_m| {
                (centre + (at.truncate() - centre).normalize_or(DVec2::X) * radius_m).extend(at.z - drop_m)
            };
            let top = [NEWEL_M, 0.42, 0.8, rim_m].map(|radius_m| place(radius_m, 0.0));
            [place(NEWEL_M, SLAB_M)].into_iter().chain(top).chain([place(rim_m, SLAB_M)]).collect()
        };
        let sections = flights.iter().flat_map(|&(foot, head)| [foot, foot.midpoint(head)]).chain([head]);
        let slope = Mesh::loft(&sections.map(section).collect::<Vec<_>>(), finish);
        return [slope, newel(stair, foot, head, NEWEL_M, finish)].into_iter().chain(landing(stair, finish)).collect();
    }
    let mut solids = Vec::from_iter(landing(stair, finish));
    for &(from, to) in &flights {
        let lane = Polygon::strip(from.truncate(), to.truncate(), stair.way.width_m);
        let outline = if flights.len() == 1 { &stair.outline } else { &lane };
        let (way, run_m) = (to - from).truncate().normalize_and_length();
        let top_m = |at: DVec2| from.lerp(to, ((at - from.truncate()).dot(way) / run_m).clamp(0.0, 1.0)).z;
        let bottom_m = |at: DVec2| if material == Material::Stone { foot.z } else { top_m(at) } - SLAB_M;
        for (near_m, far_m) in [(0.0, run_m), (run_m, run_m + outline.perimeter())] {
            let share = convex::slice(outline.points(), from.truncate(), way, near_m, far_m);
            let rings = [&bottom_m as &dyn Fn(DVec2) -> f64, &top_m]
                .map(|z| share.iter().map(|&at| at.extend(z(at))).collect());
            solids.extend((run_m > 0.0 && !share.is_empty()).then(|| Mesh::loft(&rings, finish)));
        }
    }
    solids
}

/// Before a flight that starts late; or at a spiral's head, where the next would begin.
fn landing(stair: &Stair, finish: Finish) -> Option<Mesh> {
    let (foot, head) = *flights(stair).last()?;
    if stair.kind == StairKind::Straight {
        let before =
            convex::beyond(stair.outline.points(), foot.truncate(), (foot - head).truncate().normalize_or(DVec2::X));
        let is_late = open_side(stair).is_some() && !before.is_empty();
        return is_late.then(|| Mesh::prism(&before, foot.z - SLAB_M, foot.z + 0.01, finish));
    }
    let centre = stair.outline.centroid();
    let start = (head.truncate() - centre).normalize_or(DVec2::X) * -stair.outline.signed_distance(centre);
    let [near, middle, far] = [0.0, 0.5, 1.0].map(|share| DVec2::from_angle(LANDING * share).rotate(start));
    let outline = [centre, centre + near, centre + middle / libm::cos(LANDING / 2.0), centre + far];
    Some(Mesh::prism(&outline, head.z - SLAB_M, head.z, finish))
}

/// A stair as it is modelled, with room for a walker to turn. A flight that is entered from the side is widened on that
/// side and starts late, and one that is left from the side ends early.
pub fn eased(stair: &Stair) -> Stair {
    const WIDER_M: f64 = 0.3;
    const STEEPEST: f64 = 1.55;
    const LEAST_RUN_M: f64 = 2.6;
    const TURNING_M: f64 = 0.8;
    let &[before, foot, head, after] = &stair.way.path[..] else { return stair.clone() };
    let (way, run_m) = (head - foot).with_z(0.0).normalize_and_length();
    let spare_m = (run_m - LEAST_RUN_M.max((head.z - foot.z) / STEEPEST)).max(0.0);
    let (wider, late, early) = match open_side(stair) {
        Some(side) => (side * WIDER_M, way * spare_m / 2.0, way * spare_m / 2.0),
        None if (after - head).normalize_or_zero().dot(way).abs() < 0.5 => {
            (DVec2::ZERO, DVec3::ZERO, way * spare_m.min(TURNING_M))
        }
        None => return stair.clone(),
    };
    let path = [before + late, foot + late, head - early, after - early].map(|at| at + (wider / 2.0).extend(0.0));
    Stair {
        way: Way { path: path.into(), width_m: stair.way.width_m + wider.length(), ..stair.way },
        outline: Polygon::hull(stair.outline.points().iter().flat_map(|&corner| [corner, corner + wider])),
        ..*stair
    }
}

/// The way along the open side of a flight, by which its foot is reached.
pub fn aisle(stair: &Stair) -> Option<Block> {
    const WIDTH_M: f64 = 1.0;
    let (aside, foot) = (open_side(stair)? * (stair.way.width_m + WIDTH_M) / 2.0, stair.way.path[1]);
    let [from, to] = [foot, stair.way.path[2]].map(|end| end.truncate() + aside);
    let outline = Polygon::strip(from.move_towards(to, -WIDTH_M / 2.0), to, WIDTH_M);
    Some(Block { outline, bottom_m: foot.z - SLAB_M, top_m: foot.z + 2.8 })
}

/// The unit vector toward the side from which a straight flight is entered, if it is not entered from its end.
fn open_side(stair: &Stair) -> Option<DVec2> {
    let &[before, foot, head, _] = &stair.way.path[..] else { return None };
    let (side, way) = ((before - foot).truncate().try_normalize()?, (head - foot).truncate().try_normalize()?);
    (side.dot(way).abs() < 0.5).then_some(side)
}

/// Each stair of a castle, [`eased`].
pub fn all(castle: &Castle) -> impl Iterator<Item = Stair> {
    castle.parts.iter().filter_map(|part| part.form.try_as_stair_ref()).map(eased)
}

fn flights(stair: &Stair) -> Vec<(DVec3, DVec3)> {
    stair.way.path.windows(2).map(|leg| (leg[0], leg[1])).filter(|(foot, head)| head.z - foot.z > 0.01).collect()
}

fn newel(stair: &Stair, foot: DVec3, head: DVec3, radius_m: f64, finish: Finish) -> Mesh {
    Mesh::turned(stair.outline.centroid().extend(foot.z), 8, &[(radius_m, 0.0), (radius_m, head.z - foot.z)], finish)
}

/// As if of stone, about a newel that is no thinner than `least_m`.
pub fn sturdy(stair: &Stair, least_m: f64) -> Vec<Mesh> {
    built(stair, Finish::Masonry, least_m.max(0.3))
}

fn built(stair: &Stair, finish: Finish, newel_m: f64) -> Vec<Mesh> {
    let flights = flights(stair);
    let (Some(&(foot, _)), Some(&(_, head))) = (flights.first(), flights.last()) else { return Vec::new() };
    let mut solids = Vec::new();
    if stair.kind == StairKind::Spiral {
        solids.push(newel(stair, foot, head, newel_m, finish));
        solids.extend(flights.iter().flat_map(|&(foot, head)| winders(&stair.outline, foot, head, finish)));
        return solids;
    }
    for &(from, to) in &flights {
        let lane = Polygon::strip(from.truncate(), to.truncate(), stair.way.width_m);
        let outline = if flights.len() == 1 { &stair.outline } else { &lane };
        let base_m = (finish == Finish::Masonry).then_some(foot.z);
        solids.extend(steps(outline, from, to, base_m, finish));
        if base_m.is_none() {
            solids.extend(strings(from, to, stair.way.width_m));
        }
    }
    solids
}

fn step_count(foot: DVec3, head: DVec3) -> f64 {
    ((head.z - foot.z) / RISER_M).round().max(1.0)
}

/// Steps across the outline, built up from `base_m`, or else open treads. What is left past the head is a landing.
fn steps(outline: &Polygon, foot: DVec3, head: DVec3, base_m: Option<f64>, finish: Finish) -> Vec<Mesh> {
    let (count, run) = (step_count(foot, head), (head - foot).truncate());
    let step = |i: usize| {
        let (near, far) = (i as f64 / count, (i + 1) as f64 / count);
        let end_m = if far < 1.0 { run.length() * far } else { run.length() + outline.perimeter() };
        let way = run.normalize_or(DVec2::X);
        let tread = convex::slice(outline.points(), foot.truncate(), way, run.length() * near, end_m);
        let top_m = foot.lerp(head, far).z;
        (!tread.is_empty()).then(|| Mesh::prism(&tread, base_m.unwrap_or(top_m - 0.1), top_m, finish))
    };
    (0..count as usize).filter_map(step).collect()
}

/// The sloping beams that carry a timber flight's treads.
fn strings(foot: DVec3, head: DVec3, width_m: f64) -> [Mesh; 2] {
    let side = ((head - foot).truncate().normalize_or(DVec2::X).perp() * (width_m / 2.0 - 0.1)).extend(0.0);
    [side, -side].map(|side| Mesh::bar(foot + side, head + side - DVec3::Z * 0.1, 0.2, Finish::Beam))
}

fn winders(outline: &Polygon, foot: DVec3, head: DVec3, finish: Finish) -> Vec<Mesh> {
    let (centre, count) = (outline.centroid(), step_count(foot, head));
    let start = (foot.truncate() - centre).normalize_or(DVec2::X);
    let turn = start.angle_to((head.truncate() - centre).normalize_or(start));
    let rim = |share: f64| {
        centre
            + DVec2::from_angle(turn.abs().max(0.05).copysign(turn) * share).rotate(start)
                * -outline.signed_distance(centre)
    };
    let winder = |i: usize| {
        let (near, far) = (i as f64 / count, (i + 1) as f64 / count);
        let top_m = foot.lerp(head, far).z;
        Mesh::prism(&[centre, rim(near), rim(near.midpoint(far)), rim(far)], top_m - 1.5 * RISER_M, top_m, finish)
    };
    (0..count as usize).map(winder).collect()
}
