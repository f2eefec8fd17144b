//! What time does to a castle that nobody keeps.

use escalade_base::Stream;
use escalade_castle::{Block, BuildingUse, Castle, Form, Part, Piece, PieceKind, RoomUse, Wall};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::{convex, mm};

use crate::solid::{block, extent, long_axis, outline_of};

const FALLEN_SHARE: f64 = 1.0 / 3.0;
/// The widest stretch of a wall whose top breaks off level.
const TOOTH_M: f64 = 1.3;
/// The lowest that a wall dips, as a share of the height that its piece is left with.
const LOWEST_SHARE: f64 = 0.55;

/// Fells a third of the lengths and all that is above ground but the walls, and breaks those down.
pub fn weather(castle: &mut Castle) {
    let mut stream = castle.seed.stream("ruin");
    let felled = felled_lengths(castle, &mut stream);
    let mut share = 0.6;
    let mut worn_to = |piece: &Piece| {
        // Neighbours wear alike.
        share = (share + stream.between(-0.07, 0.07)).clamp(0.5, 0.75);
        piece.height_m * if is_spared(piece) { 1.0 } else { share }
    };
    let heights: Vec<f64> = castle.pieces.iter().map(&mut worn_to).collect();
    for index in 0..castle.parts.len() {
        let (earlier, rest) = castle.parts.split_at_mut(index);
        let part = &mut rest[0];
        let piece = &castle.pieces[part.piece.index()];
        if is_spared(piece) {
            continue;
        }
        let carried = part.rests_on.iter().all(|under| earlier[under.index()].stands());
        if !wear(part, piece, heights[piece.id.index()], &mut stream) || felled[piece.id.index()] || !carried {
            part.damage = part.hit_points;
        }
    }
    castle.pieces.iter_mut().zip(heights).for_each(|(piece, height_m)| piece.height_m = mm(height_m));
}

/// The wells, the bridges and the vaults, and what stands outside the walls.
fn is_spared(piece: &Piece) -> bool {
    piece.ward.is_none()
        || piece.is_vaults()
        || piece.is_building(BuildingUse::Well)
        || matches!(piece.kind, PieceKind::Drawbridge { .. })
}

/// For each piece, whether it is a length that has fallen. They go in runs of two to five.
fn felled_lengths(castle: &Castle, stream: &mut Stream) -> Vec<bool> {
    let lengths: Vec<usize> =
        castle.pieces.iter().filter(|piece| piece.length().is_some()).map(|piece| piece.id.index()).collect();
    let mut felled = vec![false; castle.pieces.len()];
    let mut left = (lengths.len() as f64 * FALLEN_SHARE).round() as usize;
    while left > 0 {
        let standing = lengths
            .iter()
            .cycle()
            .skip(stream.below(lengths.len()))
            .take(lengths.len())
            .filter(|&&length| !felled[length]);
        let run: Vec<usize> = standing.take(left.min(stream.whole(2, 5) as usize)).copied().collect();
        left -= run.len();
        run.into_iter().for_each(|length| felled[length] = true);
    }
    felled
}

/// Returns whether any of the part is left.
fn wear(part: &mut Part, piece: &Piece, height_m: f64, stream: &mut Stream) -> bool {
    let low = |level_m: f64| level_m < piece.base_m + 0.1;
    match &mut part.form {
        Form::Wall(_) if matches!(piece.kind, PieceKind::Dungeon { .. }) => true,
        Form::Wall(wall) => part.rests_on.is_empty() && break_down(wall, piece.base_m, height_m, stream),
        Form::Floor(floor) => {
            floor.room.take_if(|room| !matches!(room.purpose, RoomUse::Cell | RoomUse::Cellar));
            floor.room.iter_mut().for_each(|room| room.furnishings.clear());
            low(floor.level_m)
        }
        Form::Stair(stair) => stair.way.path.iter().all(|place| low(place.z)),
        Form::Battlement(_) | Form::Door(_) | Form::Bridge(_) | Form::Roof(_) => false,
    }
}

fn break_down(wall: &mut Wall, base_m: f64, height_m: f64, stream: &mut Stream) -> bool {
    let mut blocks: Vec<Block> = Vec::new();
    for old in &wall.blocks {
        let axis = long_axis(&old.outline);
        let (from_m, to_m) = extent(&old.outline, axis);
        let teeth = ((to_m - from_m) / TOOTH_M).ceil();
        for tooth in 0..teeth as u32 {
            let [near_m, far_m] = [tooth, tooth + 1].map(|edge| from_m + (to_m - from_m) * f64::from(edge) / teeth);
            let middle = old.outline.centroid();
            let here = middle + axis * (near_m.midpoint(far_m) - middle.dot(axis));
            let standing = (0.9 * swell(here) + 0.1 * stream.unit()) * (1.0 - LOWEST_SHARE) + LOWEST_SHARE;
            let top_m = old.top_m.min(base_m + height_m * standing);
            let outline = outline_of(convex::slice(old.outline.points(), axis * near_m, axis, 0.0, far_m - near_m));
            blocks.extend(
                outline.filter(|_| top_m > old.bottom_m + 0.3).map(|outline| block(outline, old.bottom_m, top_m)),
            );
        }
    }
    if blocks.is_empty() {
        return false;
    }
    wall.slits.retain(|slit| slit.mouth.z < base_m + height_m * LOWEST_SHARE - 0.8);
    wall.talus.iter_mut().for_each(|talus| talus.top_m = mm(talus.top_m.min(base_m + height_m * LOWEST_SHARE)));
    wall.talus.retain(|talus| talus.top_m > talus.bottom_m);
    wall.blocks = blocks;
    true
}

/// From 0 to 1, rising and falling over ten metres or so. Tops that stepped up and down would look like battlements.
fn swell(point: DVec2) -> f64 {
    let wave = |across: DVec2| DVec2::from_angle(point.dot(across)).x;
    0.5 + (wave(DVec2::new(0.45, 0.2)) + wave(DVec2::new(-0.15, 0.6))) / 4.0
}
