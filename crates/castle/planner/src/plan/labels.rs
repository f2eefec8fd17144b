//! What a castle's wards and pieces are called in its plan.

use escalade_castle::{Piece, PieceKind, Ward};

use super::Kind;

pub fn ward_id(ward: &Ward) -> String {
    ward.label.clone().unwrap_or_else(|| format!("ward-{}", ward.id))
}

pub fn piece_id(piece: &Piece) -> String {
    piece.label.clone().unwrap_or_else(|| unlabelled_id(piece))
}

pub(super) fn unlabelled_id(piece: &Piece) -> String {
    format!("{}-{}", kind_of(piece).map_or("piece".to_owned(), |kind| kind.to_string()), piece.id)
}

/// Whether a plan has an entry for it. The rest follows from what is listed.
pub fn is_listed(piece: &Piece) -> bool {
    kind_of(piece).is_some()
}

/// None for what only follows from other pieces.
pub(super) fn kind_of(piece: &Piece) -> Option<Kind> {
    Some(match piece.kind {
        PieceKind::Tower { .. } => Kind::Tower,
        PieceKind::Gate(_) => Kind::Gate,
        PieceKind::Barbican { .. } => Kind::Barbican,
        PieceKind::Keep { .. } => Kind::Keep,
        PieceKind::Building(_) => Kind::Building,
        PieceKind::Range { .. } => Kind::Range,
        PieceKind::Garderobe { .. } => Kind::Garderobe,
        PieceKind::Tiltyard => Kind::Tiltyard,
        PieceKind::Garden => Kind::Garden,
        PieceKind::Stair { .. } => return piece.label.as_ref().map(|_| Kind::Stair),
        PieceKind::Curtain(_)
        | PieceKind::Palisade(_)
        | PieceKind::Drawbridge { .. }
        | PieceKind::Dungeon { .. }
        | PieceKind::Vaults(_) => {
            return None;
        }
    })
}
