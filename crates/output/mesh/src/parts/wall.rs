//! Walls, with holes for their slits and arches under their lintels.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use escalade_castle::{Arches, Block, Door, Material, Part, Slit, Talus, Wall};
use escalade_terrain::geometry::convex;
use escalade_terrain::{DVec2, DVec3, Polygon};

use super::floor::PROUD_M;
use crate::{Finish, Mesh};

/// How far within a slit its dark lies.
const REVEAL_M: f64 = 0.16;
/// Less wall than this is not left above or below a slit.
const THINNEST_COURSE_M: f64 = 0.02;

/// `fellows` are all the parts of the wall's piece, and `base_m` is its level.
pub fn solids(wall: &Wall, fellows: &[&Part], base_m: f64, arches: Arches, finish: Finish) -> Vec<Mesh> {
    let mut solids: Vec<Mesh> = wall.talus.iter().map(talus).collect();
    for block in &wall.blocks {
        // A footing shows once its wall has gone, and would flicker if it were flush with the ground.
        let top_m = if (block.top_m - base_m).abs() < PROUD_M { base_m + PROUD_M / 2.0 } else { block.top_m };
        let whole = Chunk { outline: block.outline.points().to_vec(), bottom_m: block.bottom_m, top_m, finish };
        let pierce = |chunks: Vec<Chunk>, slit| chunks.into_iter().flat_map(|chunk| chunk.pierced(slit)).collect();
        let chunks = wall.slits.iter().fold(vec![whole], pierce);
        solids.extend(chunks.iter().map(|it| Mesh::prism(&it.outline, it.bottom_m, it.top_m, it.finish)));
        if finish == Finish::Masonry {
            solids.extend(haunches(block, fellows, arches));
        }
    }
    solids
}

/// A wedge along the wall's face, with its back sunk a little into the wall.
pub fn talus(talus: &Talus) -> Mesh {
    const SUNK_M: f64 = 0.1;
    let section = |(&face, foot): (&DVec2, DVec2)| {
        let back = face - (foot - face).normalize_or_zero() * SUNK_M;
        vec![
            back.extend(talus.bottom_m),
            foot.extend(talus.bottom_m),
            face.extend(talus.top_m),
            back.extend(talus.top_m),
        ]
    };
    let finish = if talus.material == Material::Earth { Finish::Grass } else { Finish::Masonry };
    Mesh::loft(&talus.line.iter().zip(talus.foot()).map(section).collect::<Vec<_>>(), finish)
}

/// What rounds off the gap under a block, if it is the lintel of one of its piece's doors.
pub fn haunches(block: &Block, fellows: &[&Part], form: Arches) -> impl Iterator<Item = Mesh> + use<> {
    let mut doors = fellows.iter().filter_map(|part| part.door()).filter(|_| form != Arches::Flat);
    doors.find_map(|door| arch(block, door, form)).into_iter().flatten()
}

/// Width and height.
pub fn opening_m(slit: &Slit) -> (f64, f64) {
    if slit.window { (0.8, 1.2) } else { (0.24, 1.3) }
}

/// What is left of a block as it is cut.
#[derive(Clone)]
struct Chunk {
    outline: Vec<DVec2>,
    bottom_m: f64,
    top_m: f64,
    finish: Finish,
}

impl Chunk {
    fn is_solid(&self) -> bool {
        !self.outline.is_empty() && self.top_m - self.bottom_m >= THINNEST_COURSE_M
    }

    fn pierced(self, slit: &Slit) -> Vec<Chunk> {
        let (width_m, height_m) = opening_m(slit);
        let sill_m = (slit.mouth.z - height_m / 2.0).max(self.bottom_m);
        let head_m = (slit.mouth.z + height_m / 2.0).min(self.top_m);
        if head_m - sill_m < THINNEST_COURSE_M {
            return vec![self];
        }
        let (mouth, across, half_m) = (slit.mouth.truncate(), slit.outward.perp(), width_m / 2.0);
        let bore = convex::slice(&self.outline, mouth, across, -half_m, half_m);
        if convex::slice(&bore, mouth, slit.outward, -slit.depth_m, width_m).is_empty() {
            return vec![self];
        }
        let reveal_m = REVEAL_M.min(slit.depth_m / 3.0);
        let dark = convex::slice(&bore, mouth, -slit.outward, reveal_m, 2.0 * reveal_m);
        let jamb = |side: DVec2| Chunk { outline: convex::beyond(&self.outline, mouth + side * half_m, side), ..self };
        let mut chunks = vec![
            jamb(across),
            jamb(-across),
            Chunk { outline: dark, bottom_m: sill_m, top_m: head_m, finish: Finish::Gloom },
            Chunk { outline: bore.clone(), top_m: sill_m, ..self },
            Chunk { outline: bore, bottom_m: head_m, ..self },
        ];
        chunks.retain(Chunk::is_solid);
        chunks
    }
}

/// The two haunches that round off the gap under a block, if it is a lintel over the way through this door.
fn arch(lintel: &Block, door: &Door, form: Arches) -> Option<[Mesh; 2]> {
    const STEPS: u32 = 6;
    /// The arch is this thick at its crown, so that no solid comes to a knife's edge.
    const CROWN_M: f64 = 0.02;
    let headroom_m = lintel.bottom_m - door.sill_m;
    if (headroom_m - door.height_m).abs() > 0.6 {
        return None;
    }
    let (middle, half) = (door.leaf[0].midpoint(door.leaf[1]), (door.leaf[1] - door.leaf[0]) / 2.0);
    let through = half.try_normalize()?.perp();
    let (near, far) = spanned(&lintel.outline, middle, half)?;
    if near.max(-far) > 2.0 * half.length() {
        return None;
    }
    // A pointed arch is the lower part of a curve of twice the radius.
    let (radii, sweep) = if form == Arches::Pointed { (2.0, FRAC_PI_3) } else { (1.0, FRAC_PI_2) };
    let rise_m = (half.length() * radii).min(headroom_m * 0.4);
    Some([half, -half].map(|side| {
        let at = |share: f64, drop_m: f64| (middle + through * near + side * share).extend(lintel.bottom_m - drop_m);
        let curve = (0..=STEPS).map(|step| DVec2::from_angle(sweep * f64::from(step) / f64::from(STEPS)));
        let curve = curve.map(|on| DVec2::new(1.0 + radii * (on.x - 1.0), on.y / DVec2::from_angle(sweep).y));
        let mut profile: Vec<DVec3> = vec![at(1.0, 0.0)];
        profile.extend(curve.map(|point| at(point.x, CROWN_M + rise_m * (1.0 - point.y))));
        profile.push(at(0.0, 0.0));
        Mesh::extrusion(profile, (through * (far - near)).extend(0.0), Finish::Masonry)
    }))
}

/// The stretch of a way over which the outline covers it from side to side.
fn spanned(outline: &Polygon, middle: DVec2, half: DVec2) -> Option<(f64, f64)> {
    let through = half.normalize().perp();
    let left = convex::span(outline, middle + half * 0.9, through)?;
    let right = convex::span(outline, middle - half * 0.9, through)?;
    Some((left.0.max(right.0), left.1.min(right.1))).filter(|(near, far)| far - near > 0.1)
}
