//! Roofs, and what a castle covers them with.

use std::f64::consts::FRAC_PI_2;

use escalade_castle::{Form, Material, Roof};
use escalade_terrain::geometry::{mm, outward};
use escalade_terrain::{DVec2, DVec3, Polygon};
use escalade_tradition::Cap;

use crate::mason::Mason;
use crate::solid::place;

/// A flat roof's thickness.
pub const TERRACE_M: f64 = 0.45;

/// What the castle's better roofs are made of.
pub fn covering(mason: &Mason) -> Material {
    *mason.plan.seed.stream("roofing").pick(&mason.tradition.build.coverings[mason.plan.facts.wealth])
}

/// The roof of a tower or a turret, with its covering.
pub fn cap(mason: &Mason, eaves: Polygon, eaves_m: f64) -> (Material, Form) {
    let build = &mason.tradition.build;
    let form = match build.cap {
        Cap::Cone => tapering(eaves, eaves_m, &[(0.0, build.cap_pitch)]),
        Cap::Dome => dome(eaves, eaves_m),
    };
    (build.cap_covering.unwrap_or_else(|| covering(mason)), form)
}

/// A little higher than it is round, and pointed.
pub fn dome(eaves: Polygon, eaves_m: f64) -> Form {
    let ring = |turn: f64| DVec2::from_angle(FRAC_PI_2 * turn);
    let rings = [0.27, 0.52, 0.76].map(ring).map(|at| (at.x, 1.2 * at.y));
    tapering(eaves, eaves_m, &[rings[0], rings[1], rings[2], (0.0, 1.3)])
}

/// Each ring is the eaves' outline at a share of its size, and at a height in the eaves' radii. The last is a point.
fn tapering(eaves: Polygon, eaves_m: f64, rings: &[(f64, f64)]) -> Form {
    let middle = eaves.centroid();
    let radius_m = -eaves.signed_distance(middle);
    let at = |corner: DVec2, (size, rise): (f64, f64)| place(middle.lerp(corner, size), eaves_m + radius_m * rise);
    let mut faces: Vec<Vec<DVec3>> = Vec::new();
    for (&below, &above) in [(1.0, 0.0)].iter().chain(rings).zip(rings) {
        for (a, b) in eaves.edges() {
            let mut face = vec![at(a, below), at(b, below), at(b, above), at(a, above)];
            face.dedup();
            faces.push(face);
        }
    }
    Form::Roof(Roof { eaves, eaves_m: mm(eaves_m), faces })
}

/// A terrace, with a bevelled edge.
pub fn flat(corners: [DVec2; 4], eaves_m: f64) -> Form {
    let top = Polygon::new(corners);
    let eaves = top.offset(0.15);
    let lifted = |corner: &DVec2| place(*corner, eaves_m + TERRACE_M);
    let bevel = |((a, b), (c, d))| vec![place(a, eaves_m), place(b, eaves_m), lifted(&d), lifted(&c)];
    let faces = eaves.edges().zip(top.edges()).map(bevel).chain([top.points().iter().map(lifted).collect()]).collect();
    Form::Roof(Roof { eaves, eaves_m: mm(eaves_m), faces })
}

/// Two slopes over four corners, anticlockwise. The first edge and the third are parallel, and the eaves overhang them.
/// The ends of a hipped roof slope too.
pub fn pitched(corners: [DVec2; 4], eaves_m: f64, pitch: f64, is_hipped: bool) -> Form {
    const OVERHANG_M: f64 = 0.3;
    let span_m = (corners[0] - corners[3]).dot(outward(corners[0], corners[1]));
    let beyond =
        |corner: usize, opposite: usize| corners[corner] + (corners[corner] - corners[opposite]) * OVERHANG_M / span_m;
    let eaves = [beyond(0, 3), beyond(1, 2), beyond(2, 1), beyond(3, 0)];
    let ridge_m = eaves_m + (span_m / 2.0 + OVERHANG_M) * pitch;
    let ends = [(0, 3), (1, 2)].map(|(a, b)| eaves[a].midpoint(eaves[b]));
    let hip_m = if is_hipped { (0.45 * span_m).min(0.4 * ends[0].distance(ends[1])) } else { 0.0 };
    let [near, far] = [(0, 1), (1, 0)].map(|(end, other)| place(ends[end].move_towards(ends[other], hip_m), ridge_m));
    let [a, b, c, d] = eaves.map(|corner| place(corner, eaves_m));
    let faces = vec![vec![a, b, far, near], vec![b, c, far], vec![c, d, near, far], vec![d, a, near]];
    Form::Roof(Roof { eaves: Polygon::new(eaves), eaves_m: mm(eaves_m), faces })
}
