//! What a filament printer makes of an item: its weight, and what of it would hang in the air.

use std::collections::BTreeMap;

use escalade_terrain::geometry::distance_to_segment;
use escalade_terrain::{DVec2, Polygon};

use super::solid::Solid;
use crate::{Face, Mesh};

/// What the weights are for.
pub const SETTINGS: &str = "PLA with a 0.4 mm nozzle, 2 perimeters, 0.8 mm of top and bottom, and 15% infill";
pub const PERIMETERS_MM: f64 = 0.86;
pub const INFILL: f64 = 0.15;
/// A slicer runs its infill along the perimeters, which adds about this much to them.
const ANCHORS_MM: f64 = 0.18;
const TOP_MM: f64 = 0.8;
const GRAMS_A_MM3: f64 = 1.24e-3;

/// A face that looks down more steeply than this, as a sine, does not carry itself.
const STEEPEST: f64 = 0.8;
/// How far a layer can reach past the one below: to the side, and to the middle of a bridge.
const LEDGE_MM: f64 = 3.5;
const HALF_BRIDGE_MM: f64 = 20.0;
/// The number in an underside is no deeper.
const ON_BED_MM: f64 = 0.6;

/// `mesh` is that of the solid. Supports are not counted.
pub fn grams(solid: &Solid, mesh: &Mesh) -> f64 {
    const SLICES: u32 = 9;
    let (min, max) = solid.extent();
    let (step, volume) = ((max.z - min.z) / f64::from(SLICES), mesh.volume());
    let rim = |nth: u32| solid.rim_area(min.z + (f64::from(nth) + 0.5) * step, PERIMETERS_MM + ANCHORS_MM) * step;
    let tops = mesh.faces.iter().map(|face| mesh.across(face)).filter(|it| it.z.abs() > 0.5 * it.length());
    let dense = (0..SLICES).map(rim).sum::<f64>() + tops.map(|across| across.z.abs() / 2.0 * TOP_MM).sum::<f64>();
    GRAMS_A_MM3 * (INFILL * volume + (1.0 - INFILL) * dense.min(volume))
}

/// The height of the lowest overhang that is neither a short ledge nor a bridge.
pub fn unsupported_mm(mesh: &Mesh) -> Option<f64> {
    let edges = |face: &Face| [0, 1, 2].map(|i| [face.corners[i], face.corners[(i + 1) % 3]]);
    let hangs = |face: &&Face| {
        let across = mesh.across(face);
        across.z < -STEEPEST * across.length() && mesh.corners(face).iter().any(|corner| corner.z > ON_BED_MM)
    };
    let mut left: BTreeMap<[u32; 2], &Face> =
        mesh.faces.iter().filter(hangs).flat_map(|face| edges(face).map(|edge| (edge, face))).collect();
    let beyond = mesh.faces.iter().flat_map(|face| edges(face).map(|[a, b]| ([b, a], face)));
    let beyond: BTreeMap<[u32; 2], &Face> = beyond.filter(|(edge, _)| left.contains_key(edge)).collect();
    let mut lowest_mm = None::<f64>;
    while let Some((_, &first)) = left.first_key_value() {
        let (mut patch, mut held, mut open) = (Vec::new(), Vec::new(), vec![first]);
        while let Some(face) = open.pop() {
            if edges(face).map(|edge| left.remove(&edge)) == [None; 3] {
                continue;
            }
            patch.push(face);
            for (edge, other) in edges(face).into_iter().filter_map(|edge| Some((edge, *beyond.get(&edge)?))) {
                let [a, b] = edge.map(|corner| mesh.points[corner as usize]);
                if hangs(&other) {
                    open.push(other);
                } else if mesh.corners(other).iter().any(|corner| corner.z < a.z.min(b.z) - 1e-3) {
                    held.push([a.truncate(), b.truncate()]);
                }
            }
        }
        if !is_carried(mesh, &patch, &held) {
            let heights = patch.iter().flat_map(|face| mesh.corners(face)).map(|corner| corner.z);
            lowest_mm = heights.chain(lowest_mm).reduce(f64::min);
        }
    }
    lowest_mm
}

/// `held` are the edges of the patch that have something under them.
fn is_carried(mesh: &Mesh, patch: &[&Face], held: &[[DVec2; 2]]) -> bool {
    const SPECK_MM2: f64 = 1.0;
    let between = Polygon::hull(held.iter().flatten().copied());
    let is_near = |at: DVec2| {
        let far_mm = held.iter().map(|&[a, b]| distance_to_segment(at, a, b)).fold(f64::MAX, f64::min);
        far_mm <= LEDGE_MM
            || far_mm <= HALF_BRIDGE_MM && between.points().len() > 2 && between.signed_distance(at) <= LEDGE_MM
    };
    let samples = |face: &&Face| {
        let [a, b, c] = mesh.corners(face).map(|corner| corner.truncate());
        [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)]
    };
    patch.iter().map(|face| -mesh.across(face).z / 2.0).sum::<f64>() < SPECK_MM2
        || patch.iter().flat_map(samples).all(is_near)
}
