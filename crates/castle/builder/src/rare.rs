//! The rooms that a castle has one of, which take the place of those that it has too many of.

use std::collections::BTreeMap;
use std::sync::Arc;

use escalade_base::Stream;
use escalade_castle::RoomUse::{Armoury, Chamber, Dormitory, Hall, Library, Mess, Pantry, Solar, Store, Workshop};
use escalade_castle::{BuildingUse, Castle, Piece, PieceId, PieceKind, RoomUse};
use escalade_tradition::{Label, Rooms};

/// That a room which may well be repeated gives way, once there are two like it.
const VARIED: f64 = 0.3;

pub struct RareRooms {
    left: Vec<Label>,
    /// How many rooms have been planned under each name.
    seen: BTreeMap<Arc<str>, u32>,
    /// The first keeps its stores, however many the towers have.
    storehouse: Option<PieceId>,
    stream: Stream,
}

impl RareRooms {
    pub fn new(castle: &Castle, rooms: &Rooms) -> RareRooms {
        let mut stream = castle.seed.stream("rare rooms");
        let mut left = rooms.rare[..rooms.rare.len() * (castle.facts.wealth as usize + 1) / 4].to_vec();
        stream.shuffle(&mut left);
        let storehouse = castle.pieces.iter().find(|it| it.is_building(BuildingUse::Storehouse)).map(|it| it.id);
        RareRooms { left, seen: BTreeMap::new(), storehouse, stream }
    }

    /// The room to build where this one is planned. The keep, the gates and the town keep theirs.
    pub fn instead_of(&mut self, label: Label, piece: &Piece) -> Label {
        let varies = matches!(piece.kind, PieceKind::Tower { .. } | PieceKind::Building(_) | PieceKind::Range { .. });
        if !varies || piece.name.is_none() {
            return label;
        }
        let seen = self.seen.entry(label.0.clone()).or_default();
        *seen += 1;
        let gives_way = match label.1 {
            Workshop | Hall | Library | Solar => *seen > 1,
            Chamber => *seen > 2,
            Store | Armoury | Mess | Pantry | Dormitory => *seen > 2 && self.stream.chance(VARIED),
            _ => false,
        };
        if !gives_way || (label.1 == Store && self.storehouse == Some(piece.id)) {
            return label;
        }
        // A tower keeps the slits that it was planned with.
        let is_a_tower = matches!(piece.kind, PieceKind::Tower { .. });
        let class = |purpose| (size(purpose), is_a_tower && is_well_lit(purpose));
        match self.left.iter().position(|rare| class(rare.1) == class(label.1)) {
            Some(nth) => self.left.remove(nth),
            None if label.1 == Hall => ("Common hall".into(), Mess),
            None if label.1 == Workshop => ("Lumber room".into(), Store),
            None => label,
        }
    }
}

/// Whether such a room has some windows in place of slits, if it is high enough.
pub fn is_well_lit(purpose: RoomUse) -> bool {
    matches!(purpose, RoomUse::KeepHall | Solar | RoomUse::Chapel | Chamber | Library)
}

/// Halls are large, and the garrison must keep its beds. Any other room can stand for any other.
fn size(purpose: RoomUse) -> Option<RoomUse> {
    Some(purpose).filter(|purpose| matches!(purpose, Hall | Dormitory))
}
