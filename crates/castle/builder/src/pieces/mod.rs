//! One module for each kind of piece.

mod arcade;
mod barbican;
mod building;
mod curtain;
mod dungeon;
mod gate;
mod gatehouse;
mod grounds;
mod keep;
mod partition;
mod shell_keep;
mod tower;

use escalade_castle::{GateKind, KeepShape, Piece, PieceKind};

use crate::mason::Mason;
use crate::shell::{SILL_M, storey_reached, storeys};

/// The rise of the steps by which a walk at this level enters one of these pieces, if it needs any.
pub fn steps_to_m(pieces: &[Piece], post: &Piece, walk_m: f64) -> Option<f64> {
    let floors = match post.kind {
        PieceKind::Tower { .. } => tower::levels(pieces, post),
        PieceKind::Keep { .. } => storeys(post.base_m, post.top_m()),
        _ => return None,
    };
    Some(floors[storey_reached(&floors, walk_m)?] - walk_m).filter(|&rise_m| rise_m > SILL_M)
}

/// The walls come first, since all that they meet is entered from their walks, and drawbridges after their gates.
pub fn build_all(mason: &mut Mason) {
    let pieces = &mason.plan.pieces;
    curtain::build_lengths(mason);
    for piece in pieces {
        match &piece.kind {
            PieceKind::Tower { inward, door, .. } => tower::build(mason, piece, *inward, *door),
            PieceKind::Gate(gate) if gate.kind == GateKind::Gatehouse => gatehouse::build(mason, piece, gate),
            PieceKind::Gate(gate) => gate::build(mason, piece, gate),
            PieceKind::Keep { shape: KeepShape::Shell, door, .. } => shell_keep::build(mason, piece, *door),
            PieceKind::Keep { door, .. } => keep::build(mason, piece, *door),
            PieceKind::Building(building) => building::build(mason, piece, building),
            PieceKind::Range { back, depth_m, doors } => building::build_range(mason, piece, back, *depth_m, doors),
            PieceKind::Stair { flight, walk } => curtain::build_stair(mason, piece, *flight, *walk),
            PieceKind::Garderobe { walk } => curtain::build_garderobe(mason, piece, *walk),
            PieceKind::Tiltyard | PieceKind::Garden => grounds::build(mason, piece),
            // A barbican is built with its gatehouse, and a dungeon with the keep.
            PieceKind::Barbican { .. } | PieceKind::Dungeon { .. } | PieceKind::Vaults(_) => {}
            PieceKind::Curtain(_) | PieceKind::Palisade(_) | PieceKind::Drawbridge { .. } => {}
        }
    }
    for piece in pieces {
        if let PieceKind::Drawbridge { gate, axis } = piece.kind {
            gate::build_drawbridge(mason, piece, gate, axis);
        }
    }
}
