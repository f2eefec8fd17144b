mod barriers;
mod files;
mod module;
mod picture;

use escalade_castle::{Castle, Piece, Wealth};
use escalade_planner::{Brief, build_on};
use escalade_terrain::{Ground, Polygon};
use strum::VariantArray;

/// Walled all round, and of each wealth in turn.
fn castle(seed: u64) -> Castle {
    let mut brief = Brief::new(seed, "Ravenmoor");
    (brief.wealth, brief.rock_levels) = (Some(Wealth::VARIANTS[seed as usize % 4]), Some(0));
    build_on(Ground::level(400.0, 0.0), &brief).unwrap()
}

/// Brings down a length of the outermost wall that has nothing built before or behind it.
fn breach(castle: &mut Castle) {
    let is_clear = |piece: &&Piece| {
        let Some(length) = piece.length().filter(|length| length.line[0].distance(length.line[1]) > 2.5) else {
            return false;
        };
        let through = Polygon::rectangle(piece.footprint.centroid(), length.outward(), 8.0, 1.5);
        castle.pieces.iter().all(|other| other.length().is_some() || !other.footprint.meets(&through))
    };
    let length = castle.pieces.iter().filter(|piece| piece.ward == Some(castle.wards[0].id)).find(is_clear).unwrap();
    for part in castle.parts_of(length.id).map(|part| part.id).collect::<Vec<_>>() {
        castle.damage(part, u32::MAX);
    }
}
