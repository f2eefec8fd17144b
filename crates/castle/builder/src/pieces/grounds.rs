//! Gardens and the tilt yard.

use escalade_castle::{FloorKind, Material, Piece, PieceKind, RoomUse};

use crate::mason::{Mason, bare_floor, label};
use crate::solid::long_axis;

pub fn build(mason: &mut Mason, piece: &Piece) {
    let label =
        if piece.kind == PieceKind::Garden { label("Garden", RoomUse::Garden) } else { label("Lists", RoomUse::Lists) };
    let bare = bare_floor(piece, FloorKind::Court, piece.footprint.clone(), long_axis(&piece.footprint), piece.base_m);
    mason.room(piece, Material::Earth, &[], label, bare);
}
