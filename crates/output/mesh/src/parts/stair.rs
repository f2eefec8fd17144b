//! Straight flights and spiral stairs.

use escalade_castle::{Material, Stair, StairKind};
use escalade_terrain::geometry::convex;
use escalade_terrain::{DVec2, DVec3, Polygon};

use crate::{Finish, Mesh};

const RISER_M: f64 = 0.25;
const NEWEL_M: f64 = 0.2;
/// Of a landing, and of a ramp that has nothing under it.
const SLAB_M: f64 = 0.1;
/// How far a spiral's landing goes on round.
const LANDING: f64 = std::f64::consts::FRAC_PI_4;

pub fn solids(stair: &Stair, material: Material) -> Vec<Mesh> {
    let finish = if material == Material::Stone { Finish::Masonry } else { Finish::Beam };
    built(stair, finish, NEWEL_M).into_iter().chain(landing(stair, finish)).collect()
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
        let is_late = !before.is_empty() && Polygon::new(before.clone()).area() > 0.1;
        return is_late.then(|| Mesh::prism(&before, foot.z - SLAB_M, foot.z + 0.01, finish));
    }
    let centre = stair.outline.centroid();
    let start = (head.truncate() - centre).normalize_or(DVec2::X) * -stair.outline.signed_distance(centre);
    let [near, middle, far] = [0.0, 0.5, 1.0].map(|share| DVec2::from_angle(LANDING * share).rotate(start));
    let outline = [centre, centre + near, centre + middle / libm::cos(LANDING / 2.0), centre + far];
    Some(Mesh::prism(&outline, head.z - SLAB_M, head.z, finish))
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
