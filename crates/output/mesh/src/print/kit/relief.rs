//! Stones and boards that stand proud of a piece's outer faces. Their edges slope, so none needs support.

use escalade_base::Stream;
use escalade_castle::{Block, Castle, Material, Part, Piece, Slit};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::convex::breadth;

use crate::parts::wall::opening_m;
use crate::print::casting::{Mould, SEAM_M};
use crate::{Finish, Mesh};

/// The height of a course and the width of a board, where the scale lets them show.
const COURSE_M: f64 = 0.5;
const BOARD_M: f64 = 0.35;
const LEAST_MM: f64 = 2.4;
const DEPTH_MM: f64 = 0.5;
const PROUD_STONES: f64 = 0.4;
/// Kept clear at a face's ends, so that no two solids meet round a corner.
const MARGIN_M: f64 = 0.02;

/// Along a face and up it: the least, then the most.
type Patch = [(f64, f64); 2];

/// Solids that do not touch each other.
pub fn of(mould: Mould, piece: &Piece, parts: &[&Part], mm_per_m: f64) -> Vec<Mesh> {
    let (castle, mut pads) = (mould.castle, Vec::new());
    let stream = &mut castle.seed.stream("relief").fork_nth(piece.id.0.into());
    let neighbours = neighbours(castle, piece);
    for (part, wall) in parts.iter().filter(|part| part.stands()).filter_map(|part| Some((part, part.wall()?))) {
        for (block, (a, b)) in wall.blocks.iter().flat_map(|block| block.outline.edges().map(move |edge| (block, edge)))
        {
            let (way, length_m) = (b - a).normalize_and_length();
            if length_m < BOARD_M || piece.footprint.signed_distance(a.midpoint(b)).abs() > 0.05 {
                continue;
            }
            let face_m = SEAM_M + (mould.least_m - breadth(&block.outline).1).max(0.0) / 2.0;
            let (depth_m, out) = (DEPTH_MM / mm_per_m, -way.perp());
            // It starts just within the face, so as to be fused with it.
            let slope_m = depth_m + 1.5 * SEAM_M;
            let at = |along_m: f64, out_m: f64| a + way * (along_m - a.dot(way)) + out * out_m;
            let is_seen = |&[(from, to), (bottom, _)]: &Patch| {
                let before = [from, from.midpoint(to), to].map(|along_m| at(along_m, face_m + 2.0 * depth_m + 0.06));
                let is_in = |other: &Piece| before.iter().any(|&point| other.footprint.signed_distance(point) < 0.05);
                !is_in(piece) && !neighbours.iter().any(|other| bottom < other.top_m() + 3.0 && is_in(other))
            };
            let whole = [(a.dot(way) + MARGIN_M, b.dot(way) - MARGIN_M), heights(block, piece)];
            for patch in patches(whole, part.material, LEAST_MM / mm_per_m, stream) {
                let [(from, to), (bottom, top)] = patch;
                let is_stout = (to - from).min(top - bottom) > 2.5 * slope_m;
                if is_stout && is_seen(&patch) && !wall.slits.iter().any(|slit| covers(patch, way, slit)) {
                    let ring = |out_m: f64, inset_m: f64| {
                        let ([left, right], [low, high]) =
                            ([from + inset_m, to - inset_m], [bottom + inset_m, top - inset_m]);
                        [(left, low), (right, low), (right, high), (left, high)]
                            .map(|(x, z)| at(x, out_m).extend(z))
                            .to_vec()
                    };
                    pads.push(Mesh::loft(
                        &[ring(face_m + depth_m - slope_m, 0.0), ring(face_m + depth_m, slope_m)],
                        Finish::Masonry,
                    ));
                }
            }
        }
    }
    pads
}

fn neighbours<'a>(castle: &'a Castle, piece: &Piece) -> Vec<&'a Piece> {
    let near = piece.footprint.bounds().grown(1.0);
    castle
        .pieces
        .iter()
        .filter(|it| it.id != piece.id && !it.is_vaults() && it.footprint.bounds().meets(near))
        .collect()
}

fn heights(block: &Block, piece: &Piece) -> (f64, f64) {
    (block.bottom_m.max(piece.base_m) + MARGIN_M, block.top_m - MARGIN_M)
}

/// Some of the stones of a face, in courses that break joint; or every other board.
fn patches([along, up]: Patch, material: Material, least_m: f64, stream: &mut Stream) -> Vec<Patch> {
    let cells = |(from, to): (f64, f64), pitch: f64, shift: f64| {
        let numbers = (from / pitch - shift).floor() as i64..(to / pitch - shift).ceil() as i64;
        let edge = move |nth: i64| (nth as f64 + shift) * pitch;
        numbers.map(move |nth| (nth, (from.max(edge(nth) + MARGIN_M), to.min(edge(nth + 1) - MARGIN_M))))
    };
    match material {
        Material::Stone => {
            let course_m = COURSE_M.max(least_m);
            let stones = cells(up, course_m, 0.0).flat_map(|(course, heights)| {
                cells(along, 2.0 * course_m, course.rem_euclid(2) as f64 / 2.0).map(move |(_, ends)| [ends, heights])
            });
            stones.filter(|_| stream.chance(PROUD_STONES)).collect()
        }
        Material::Timber => cells(along, BOARD_M.max(least_m), 0.0)
            .filter(|(nth, _)| nth % 2 == 0)
            .map(|(_, ends)| [ends, up])
            .collect(),
        _ => Vec::new(),
    }
}

fn covers([(from, to), (bottom, top)]: Patch, way: DVec2, slit: &Slit) -> bool {
    let ((width_m, height_m), along_m) = (opening_m(slit), slit.mouth.truncate().dot(way));
    slit.outward.perp_dot(way) > 0.9
        && (from - width_m / 2.0..to + width_m / 2.0).contains(&along_m)
        && (bottom - height_m / 2.0..top + height_m / 2.0).contains(&slit.mouth.z)
}
