//! The pen line: along outlines and creases, found from the depth buffer.

use super::facet::Facet;
use super::raster::{NOTHING, Raster};
use crate::Finish;

/// Faces that meet with a cosine above this are one curved surface.
const SMOOTH: f32 = 0.8;
/// A step in depth that is less than this is no edge.
const LEAST_STEP_M: f32 = 0.06;
/// Neither of these has creases.
const FOLIAGE: [Finish; 3] = [Finish::Leaves, Finish::Needles, Finish::Ivy];
const STAFFAGE: [Finish; 5] = [Finish::Banner, Finish::Charge, Finish::Homespun, Finish::Skin, Finish::Wool];

/// Fills the hairline cracks between abutting solids, which would otherwise be inked as specks.
pub fn mend(raster: &mut Raster, facets: &[Facet]) {
    let width = raster.camera.width;
    for at in width..raster.facets.len() - width {
        for (axis, stride) in [1, width].into_iter().enumerate() {
            let [before, here, after] = [at - stride, at, at + stride].map(|sample| raster.facets[sample]);
            if here == before || here == after || before == NOTHING || after == NOTHING {
                continue;
            }
            let [first, second] = [before, after].map(|facet| &facets[facet as usize]);
            let [near, far] = [raster.depths[at - stride], raster.depths[at + stride]];
            if first.normal.dot(second.normal) > SMOOTH
                && (near + 2.0 * raster.tilt(first)[axis] - far).abs() < LEAST_STEP_M
                && raster.depths[at] > near.midpoint(far) - 0.01
            {
                (raster.facets[at], raster.depths[at]) = (before, near.midpoint(far));
                break;
            }
        }
    }
}

/// How much ink lies on each sample, out of 255.
pub fn lines(raster: &Raster, facets: &[Facet]) -> Vec<u8> {
    let width = raster.camera.width;
    let mut ink = vec![0; raster.facets.len()];
    for at in 0..ink.len() - width {
        for (axis, next) in [at + 1, at + width].into_iter().enumerate() {
            let (here, there) = (raster.facets[at], raster.facets[next]);
            if here == there || here == NOTHING || there == NOTHING {
                continue;
            }
            let (first, second) = (&facets[here as usize], &facets[there as usize]);
            // Where two faces meet, the step between samples lies between the faces' own slopes.
            let (a, b) = (raster.tilt(first)[axis], raster.tilt(second)[axis]);
            let step_m = raster.depths[next] - raster.depths[at];
            let leap_m = (step_m - step_m.clamp(a.min(b), a.max(b).max(a.min(b)))).abs();
            let (near, far, front) = if step_m > 0.0 { (at, next, first) } else { (next, at, second) };
            let (on_near, on_far) =
                if leap_m > LEAST_STEP_M { outline(front, leap_m) } else { (crease(first, second), 0.0) };
            ink[near] = ink[near].max((on_near * 255.0) as u8);
            ink[far] = ink[far].max((on_far * 255.0) as u8);
        }
    }
    ink
}

/// The ink on a thing's rim, and on what is behind it. It is heavier the further the thing stands out.
fn outline(front: &Facet, leap_m: f32) -> (f32, f32) {
    let weight = (leap_m / 2.5).min(1.0);
    match front.finish {
        finish if FOLIAGE.contains(&finish) => (0.0, ((leap_m - 1.0) * 0.3).clamp(0.0, 0.7)),
        finish if STAFFAGE.contains(&finish) => (0.0, 0.6),
        Finish::Grass | Finish::Yard | Finish::Road | Finish::Water => (0.5 * weight, 0.7 * weight),
        Finish::Rock => (0.3 + 0.4 * weight, 0.7 * weight),
        _ => (0.6 + 0.35 * weight, 0.9 * weight),
    }
}

fn crease(first: &Facet, second: &Facet) -> f32 {
    let either = |wanted: fn(Finish) -> bool| wanted(first.finish) || wanted(second.finish);
    let bend = first.normal.dot(second.normal);
    if bend > SMOOTH || either(|finish| FOLIAGE.contains(&finish) || STAFFAGE.contains(&finish)) {
        0.0
    } else if either(|finish| matches!(finish, Finish::Rock | Finish::Water | Finish::Grass)) {
        ((SMOOTH - bend) * 1.2).min(0.5)
    } else {
        0.7
    }
}
