//! Ways in that go through a gate, by someone's folly or greed.

use escalade_base::Stream;
use escalade_castle::{BuildingUse, GateRole, Piece, PieceKind};
use escalade_terrain::DVec2;

use super::{Chance, Scout, WayInKind};
use crate::Place;
use crate::place::buildings;

impl Scout<'_> {
    pub(super) fn postern(&self, stream: &mut Stream) -> Option<Chance> {
        let mut gates = self.castle.gates().filter(|_| !self.castle.facts.ruin);
        let (piece, gate) = gates.find(|(_, gate)| matches!(gate.role, GateRole::Rear | GateRole::Field))?;
        Some(self.through(piece, WayInKind::Postern, gate.axis[0], Place::Ward(piece.ward?), stream))
    }

    /// By the main way in: on a pretext, under a load, or by the porter's leave.
    pub(super) fn by_talk(&self, stream: &mut Stream) -> Chance {
        let castle = self.castle;
        let (piece, [at, _]) = castle.entrance();
        let has_gate = castle.main_gate().is_some();
        let store = buildings(castle, BuildingUse::Storehouse).find(|store| has_gate && store.ward.is_some());
        let yard = Place::Ward(piece.ward.unwrap_or(castle.wards[0].id));
        let inside = if has_gate { yard } else { Place::Piece(piece.id) };
        let (kind, leads_to) = match (stream.below(5), store) {
            (0, Some(store)) => (WayInKind::Cart, Place::Piece(store.id)),
            (0 | 2.., _) if has_gate => (WayInKind::Guise, inside),
            _ => (WayInKind::Porter, inside),
        };
        self.through(piece, kind, at, leads_to, stream)
    }

    fn through(&self, gate: &Piece, kind: WayInKind, at: DVec2, leads_to: Place, stream: &mut Stream) -> Chance {
        let price = 5 * stream.whole(4, 12) * (self.castle.facts.wealth as u32 + 1);
        let slots = vec![
            ("place", self.name(gate)),
            ("opens", self.opening(gate).into()),
            ("price", format!("{price} silver")),
        ];
        Chance { kind, at, leads_to, slots, measured: String::new() }
    }

    /// What it takes to let someone in at a gate by night.
    fn opening(&self, gate: &Piece) -> &'static str {
        let serves = |id| {
            id == gate.id
                || matches!(self.castle.piece(id).kind, PieceKind::Barbican { gatehouse, .. } if gatehouse == gate.id)
        };
        let has_bridge = self
            .castle
            .pieces
            .iter()
            .any(|piece| matches!(piece.kind, PieceKind::Drawbridge { gate, .. } if serves(gate)));
        match gate.kind {
            _ if has_bridge => "eases the drawbridge down and opens the wicket",
            PieceKind::Gate(_) => "opens the wicket",
            _ => "unbars the door",
        }
    }
}
