//! Turning a layer to lie on the bed, and cutting it where it is too large.

use escalade_terrain::geometry::convex::breadth;
use escalade_terrain::{Bounds, DVec2, DVec3, Polygon, dvec3};

use super::Kit;
use super::cavity::Cavity;
use super::section::Layer;
use crate::print::long_side_first;
use crate::print::solid::Solid;

/// Left free at the bed's edges, in all.
const MARGIN_MM: f64 = 2.0;
/// Anything smaller or thinner that comes loose is thrown away.
const CRUMB_M3: f64 = 0.8;
const SHAVING_MM: f64 = 1.0;

pub struct Cut {
    pub solid_mm: Solid,
    pub cavities_mm: Vec<Cavity>,
    /// On the castle's plan.
    pub outline: Polygon,
    pub level_m: f64,
}

/// Whether a thing of this outline would need no cutting, but for its height.
pub fn lies_on_bed(hull: &Polygon, kit: Kit) -> bool {
    let back = breadth(hull).0 * DVec2::new(1.0, -1.0);
    let size_m = Bounds::of(hull.points().iter().map(|&corner| back.rotate(corner))).size();
    shares(size_m.extend(0.0), kit).max_element() <= 1.0
}

/// Into how many a box must be cut: along its length, across it, and up.
fn shares(size_m: DVec3, kit: Kit) -> DVec3 {
    (size_m * kit.mm_per_m() / (long_side_first(kit.bed.0) - MARGIN_MM)).ceil()
}

pub fn to_fit(layer: &Layer, kit: Kit) -> Vec<Cut> {
    let mm_per_m = kit.mm_per_m();
    let is_stout = |lump: &Solid| {
        let (min, max) = lump.extent();
        (max.z - min.z).min(breadth(&lump.hull()).1) * mm_per_m >= SHAVING_MM
    };
    let mut cuts = Vec::new();
    for lump in layer.solid.lumps(CRUMB_M3).into_iter().filter(is_stout) {
        let (outline, level_m) = (lump.hull(), lump.extent().0.z);
        let way = breadth(&outline).0;
        let laid = |point: DVec3| {
            let flat = (way * DVec2::new(1.0, -1.0)).rotate(point.truncate());
            if layer.is_leaf { dvec3(flat.x, point.z, -flat.y) } else { flat.extend(point.z) }
        };
        for share in divided(&lump.warped(laid), kit).into_iter().filter(is_stout) {
            let on_plan = Polygon::new(share.hull().points().iter().map(|&corner| way.rotate(corner)));
            let (outline, level_m) =
                if layer.is_leaf { (outline.clone(), level_m) } else { (on_plan, share.extent().0.z) };
            // The bed's long side may be its depth.
            let (bed, corner) = (kit.bed.0, share.extent().0);
            let turn = if bed.x >= bed.y { DVec2::X } else { DVec2::Y };
            let to_mm = |point: DVec3| turn.rotate((point - corner).truncate()).extend(point.z - corner.z) * mm_per_m;
            let is_near = |it: &&Cavity| Bounds::of(it.iter().map(|&at| laid(at).truncate())).meets(share.bounds());
            let cavities = layer.cavities.iter().filter(is_near);
            let cavities_mm = cavities.map(|cavity| cavity.iter().map(|&at| to_mm(laid(at))).collect()).collect();
            cuts.push(Cut { solid_mm: share.warped(to_mm), cavities_mm, outline, level_m });
        }
    }
    cuts
}

/// In equal blocks that each fit the bed.
fn divided(solid: &Solid, kit: Kit) -> Vec<Solid> {
    let (min, max) = solid.extent();
    let counts = shares(max - min, kit);
    let [along, across, up] = counts.to_array().map(|count| count as usize);
    let block = |i: usize| {
        let place = dvec3((i % along) as f64, (i / along % across) as f64, (i / along / across) as f64);
        let corner = |place: DVec3| {
            let within = DVec3::select(place.cmpeq(counts), DVec3::MAX, min + (max - min) * place / counts);
            DVec3::select(place.cmpeq(DVec3::ZERO), DVec3::MIN, within)
        };
        solid.within(corner(place), corner(place + 1.0)).lumps(CRUMB_M3 / 8.0)
    };
    (0..along * across * up).flat_map(block).collect()
}
