//! The hollows in thick walls and in roofs. Each is open below, and closes at 45° so that it needs no support.

use escalade_castle::{Block, Roof, Slit};
use escalade_terrain::geometry::convex;
use escalade_terrain::{DVec2, DVec3, Polygon};

use crate::parts::wall::opening_m;
use crate::print::filament::{INFILL, PERIMETERS_MM};

/// What is left about a hollow: three perimeters.
const SKIN_MM: f64 = 1.3;
/// A hollow starts this far below its item, so that it is sure to be open.
const BELOW_M: f64 = 0.1;

/// The points that it is the convex hull of.
pub type Cavity = Vec<DVec3>;

/// Those in the share of a block between two heights, clear of its wall's slits.
pub fn in_wall(block: &Block, slits: &[Slit], [bottom_m, top_m]: [f64; 2], mm_per_m: f64) -> Vec<Cavity> {
    let (skin_m, top_m) = (SKIN_MM / mm_per_m, top_m.min(block.top_m));
    let mut shares = vec![block.outline.points().to_vec()];
    for slit in slits.iter().filter(|slit| (bottom_m - 1.0..top_m + 1.0).contains(&slit.mouth.z)) {
        let mouth = slit.mouth.truncate();
        let bore = Polygon::strip(mouth + slit.outward, mouth - slit.outward * (slit.depth_m + 1.0), opening_m(slit).0);
        shares = shares.iter().flat_map(|share| convex::without(share, &bore)).collect();
    }
    let hollow = |share: Vec<DVec2>| {
        let inward = |inner: Vec<DVec2>, (a, b): (DVec2, DVec2)| {
            let way = (b - a).normalize_or(DVec2::X).perp();
            convex::beyond(&inner, a + way * skin_m, way)
        };
        let outline = Polygon::new(Polygon::new(share.clone()).edges().fold(share, inward));
        // A narrow hollow takes more plastic in its walls than it saves.
        if outline.points().len() < 3 || INFILL * outline.area() * mm_per_m < PERIMETERS_MM * outline.perimeter() {
            return None;
        }
        let ((way, breadth_m), middle) = (convex::breadth(&outline), outline.centroid());
        let (near, far) = convex::span(&outline, middle, way)?;
        let ridge = [near + 0.01, far - 0.01].map(|at_m| (middle + way * at_m).extend(top_m - skin_m));
        let aside = outline.points().iter().map(|&corner| way.perp_dot(corner - middle).abs());
        let eaves_m = top_m - skin_m - aside.fold(breadth_m / 2.0, f64::max);
        let sides = outline.points().iter().flat_map(|corner| [bottom_m - BELOW_M, eaves_m].map(|z| corner.extend(z)));
        (eaves_m > bottom_m).then(|| sides.chain(ridge).collect())
    };
    shares.into_iter().filter_map(hollow).collect()
}

/// A smaller roof within it, and a steeper one if need be.
pub fn in_roof(roof: &Roof, mm_per_m: f64) -> Option<Cavity> {
    const SHARE: f64 = 0.78;
    let pitch = |face: &Vec<DVec3>| {
        let across = face.windows(2).map(|edge| (edge[0] - face[0]).cross(edge[1] - face[0])).sum::<DVec3>();
        across.truncate().length() / across.z.max(1e-9)
    };
    let narrowing = SHARE * roof.faces.iter().map(pitch).fold(1.0, f64::min);
    let (foot, scale) = (roof.eaves.centroid().extend(roof.eaves_m), DVec3::new(narrowing, narrowing, SHARE));
    let corners = roof.faces.iter().flatten().map(|&corner| foot + (corner - foot) * scale);
    let mouth =
        roof.eaves.points().iter().map(|at| foot + (at.extend(roof.eaves_m) - foot) * scale - DVec3::Z * BELOW_M);
    // The hollow is a quarter as deep as it is broad, on the whole.
    let depth_mm = convex::breadth(&roof.eaves).1 * narrowing * mm_per_m / 4.0;
    (INFILL * depth_mm > PERIMETERS_MM).then(|| corners.chain(mouth).collect())
}
