//! The pieces that fights and stories turn on, which a castle has whatever it is made of.

use escalade_terrain::DVec2;
use escalade_terrain::geometry::{distance_to_segment, paces};

use crate::{BuildingUse, Castle, Gate, GateKind, GateRole, Piece, PieceKind, Vaults, WardId};

impl Castle {
    /// Where the lord lives and the garrison makes its last stand: the piece that the plan chose, or else the
    /// greatest keep, tower, gatehouse or hall of the inner ward.
    pub fn refuge(&self) -> &Piece {
        let chosen = self.drawn.refuge.map(|id| self.piece(id));
        chosen.or_else(|| Piece::strongest(&self.pieces)).expect("a castle has a refuge")
    }

    /// None where the outer ward lies open, as a tower house's does.
    pub fn main_gate(&self) -> Option<(&Piece, &Gate)> {
        self.gates().find(|(_, gate)| gate.role == GateRole::Main)
    }

    /// The main way in, with a point outside it and one inside: the main gate, or else the refuge's door.
    pub fn entrance(&self) -> (&Piece, [DVec2; 2]) {
        const WITHIN_M: f64 = 2.0;
        self.main_gate().map(|(piece, gate)| (piece, gate.axis)).unwrap_or_else(|| {
            let refuge = self.refuge();
            let door = refuge.door().unwrap_or(refuge.footprint.points()[0]);
            (refuge, [door, door.move_towards(refuge.footprint.centroid(), WITHIN_M)])
        })
    }

    /// The piece that a piece is part of: a dungeon is within its keep, and anything else is itself.
    pub fn host<'a>(&'a self, piece: &'a Piece) -> &'a Piece {
        if !matches!(piece.kind, PieceKind::Dungeon { .. }) {
            return piece;
        }
        let mut keeps = self.pieces.iter().filter(|other| matches!(other.kind, PieceKind::Keep { .. }));
        keeps.find(|keep| keep.footprint.contains(piece.footprint.centroid())).unwrap_or(piece)
    }

    /// A keep's dungeon, and whether there is a cellar.
    pub fn dungeon_in(&self, keep: &Piece) -> Option<(&Piece, bool)> {
        self.pieces.iter().find_map(|piece| match piece.kind {
            PieceKind::Dungeon { cellar } if self.host(piece).id == keep.id => Some((piece, cellar)),
            _ => None,
        })
    }

    pub fn vaults(&self) -> Option<(&Piece, &Vaults)> {
        self.pieces.last().and_then(|piece| Some((piece, piece.kind.try_as_vaults_ref()?)))
    }

    /// Whether a side of a ward was left with no wall, and with no cliff or water to serve as one.
    pub fn lies_open(&self, (a, b): (DVec2, DVec2)) -> bool {
        let is_along = |line: &[DVec2]| line.iter().all(|&point| distance_to_segment(point, a, b) < 0.01);
        let is_built_on = |point| self.pieces.iter().any(|piece| piece.footprint.is_near(point, 0.1));
        !self.pieces.iter().filter_map(Piece::length).any(|length| is_along(&length.line))
            && !self.unbuilt.iter().any(|unbuilt| is_along(&unbuilt.line))
            && !paces(a, b, 1.0).all(is_built_on)
    }

    pub fn has_wall(&self, ward: WardId) -> bool {
        self.pieces.iter().any(|piece| piece.ward == Some(ward) && piece.length().is_some())
    }
}

impl Piece {
    /// Its first door from the ground.
    pub fn door(&self) -> Option<DVec2> {
        match &self.kind {
            PieceKind::Tower { door, .. } => *door,
            PieceKind::Keep { door, .. } => Some(*door),
            PieceKind::Building(building) => Some(building.door),
            PieceKind::Range { doors, .. } => doors.first().copied(),
            PieceKind::Gate(gate) => Some(gate.axis[0]),
            _ => None,
        }
    }

    /// How fit it is to be a last refuge. None if men cannot stand in it.
    pub fn strength(&self) -> Option<u8> {
        match &self.kind {
            PieceKind::Keep { .. } => Some(4),
            PieceKind::Tower { .. } => Some(3),
            PieceKind::Gate(gate) => Some(if gate.kind == GateKind::Gatehouse { 2 } else { 0 }),
            PieceKind::Building(building) if building.purpose == BuildingUse::Well => None,
            PieceKind::Building(_) | PieceKind::Range { .. } => Some(1),
            _ => None,
        }
    }

    /// The fittest to be a last refuge, in the innermost ward that has any. Of equals, the first.
    pub fn strongest(pieces: &[Piece]) -> Option<&Piece> {
        let bulk = |piece: &Piece| (piece.footprint.area() * piece.height_m / 10.0) as u32;
        let rank = |piece: &Piece| Some((piece.ward?, piece.strength()?, bulk(piece)));
        let ranked = pieces.iter().rev().filter(|piece| piece.strength().is_some());
        ranked.filter_map(|piece| Some((rank(piece)?, piece))).max_by_key(|(rank, _)| *rank).map(|(_, piece)| piece)
    }
}
