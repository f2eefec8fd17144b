//! The things on the plan, and what they name.

use std::iter;

use escalade_base::Result;

use super::{Check, own_id, require, space};
use crate::{Gate, Piece, PieceId, PieceKind};

impl Check<'_> {
    pub(super) fn piece(&self, index: usize, piece: &Piece) -> Result<()> {
        own_id(index, piece.id.index())?;
        piece.ward.map_or(Ok(()), |ward| self.ward_id(ward))?;
        self.space.polygon("footprint", &piece.footprint)?;
        self.space.height("base_m", piece.base_m)?;
        space::size("height_m", piece.height_m)?;
        self.kind(&piece.kind)
    }

    fn kind(&self, kind: &PieceKind) -> Result<()> {
        let is_length = |piece: &Piece| piece.length().is_some();
        match kind {
            PieceKind::Curtain(length) | PieceKind::Palisade(length) => {
                length.meets.iter().flatten().try_for_each(|&id| self.names_piece("meets", id, "piece", |_| true))?;
                self.space.line("line", &length.line)
            }
            PieceKind::Tower { inward, door, .. } => {
                space::direction("inward", *inward)?;
                self.space.points("door", door.as_slice())
            }
            PieceKind::Gate(gate) => self.gate(gate),
            PieceKind::Barbican { gatehouse, axis } => {
                self.names_piece("gatehouse", *gatehouse, "gate", is_gate)?;
                self.space.line("axis", axis)
            }
            PieceKind::Drawbridge { gate, axis } => {
                let is_entrance = |piece: &Piece| is_gate(piece) || matches!(piece.kind, PieceKind::Barbican { .. });
                self.names_piece("gate", *gate, "gate or barbican", is_entrance)?;
                self.space.line("axis", axis)
            }
            PieceKind::Keep { door, .. } => self.space.points("door", &[*door]),
            PieceKind::Building(building) => self.space.points("door", &[building.door]),
            PieceKind::Range { back, depth_m, doors } => {
                self.space.line("back", back)?;
                space::width("depth_m", *depth_m)?;
                self.space.points("doors", doors)
            }
            PieceKind::Stair { flight, walk } => {
                self.names_piece("walk", *walk, "length of wall", is_length)?;
                self.space.line("flight", flight)
            }
            PieceKind::Garderobe { walk } => self.names_piece("walk", *walk, "length of wall", is_length),
            PieceKind::Vaults(vaults) => {
                vaults.spread.iter().try_for_each(|spread| self.space.polygon("spread", spread))?;
                vaults.passages.iter().try_for_each(|passage| self.space.line("path", &passage.path))
            }
            PieceKind::Dungeon { .. } | PieceKind::Tiltyard | PieceKind::Garden => Ok(()),
        }
    }

    fn gate(&self, gate: &Gate) -> Result<()> {
        self.space.line("axis", &gate.axis)?;
        gate.after.map_or(Ok(()), |id| self.names_piece("after", id, "gate", is_gate))?;
        let before = |id: &PieceId| self.castle.pieces.get(id.index())?.gate()?.after;
        let ends = iter::successors(gate.after, before).nth(self.castle.pieces.len()).is_none();
        require(ends, "after", "the gates come after each other in a circle")
    }

    pub(super) fn names_piece(&self, field: &str, id: PieceId, what: &str, is: impl Fn(&Piece) -> bool) -> Result<()> {
        require(self.castle.pieces.get(id.index()).is_some_and(is), field, format_args!("no {what} has the id {id}"))
    }
}

fn is_gate(piece: &Piece) -> bool {
    matches!(piece.kind, PieceKind::Gate(_))
}
