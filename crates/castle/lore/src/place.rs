//! Where in a castle someone or something is, and how to find such places.

use escalade_base::{least, most};
use escalade_castle::{
    BuildingUse, Castle, Floor, FloorKind, Form, Part, PartId, Piece, PieceId, PieceKind, Room, RoomUse, WardId, Wealth,
};
use escalade_terrain::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::prose::the;
use crate::{Office, walls};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    /// Its open yard.
    Ward(WardId),
    Piece(PieceId),
    /// A room, a deck or any other floor.
    Floor(PartId),
}

impl Place {
    /// The piece that it is, or is in. The dungeon counts as part of the keep.
    pub fn piece(self, castle: &Castle) -> Option<&Piece> {
        match self {
            Place::Ward(_) => None,
            Place::Piece(id) => Some(castle.piece(id)),
            Place::Floor(id) => match castle.piece(castle.part(id).piece) {
                piece @ Piece { name: None, .. } => Some(castle.host(piece)),
                piece => Some(piece),
            },
        }
    }

    pub fn floor(self, castle: &Castle) -> Option<&Floor> {
        let Place::Floor(id) = self else { return None };
        castle.part(id).floor()
    }

    pub fn room(self, castle: &Castle) -> Option<&Room> {
        self.floor(castle)?.room.as_ref()
    }

    /// Its middle.
    pub fn point(self, castle: &Castle) -> DVec2 {
        match (self, self.floor(castle), self.piece(castle)) {
            (Place::Ward(id), ..) => castle.ward(id).muster,
            (_, Some(floor), _) => floor.outline.centroid(),
            (.., piece) => piece.map_or(DVec2::ZERO, |piece| piece.footprint.centroid()),
        }
    }

    /// As it stands in a sentence: "the solar in the Keep", "the top of the North Tower".
    pub fn name(self, castle: &Castle) -> String {
        if let Place::Ward(id) = self {
            return the(&castle.ward(id).name);
        }
        let whole = self.piece(castle).map(|piece| piece_name(castle, piece)).unwrap_or_default();
        let room = self.room(castle).map(|room| room.name.to_lowercase());
        match (room, self.floor(castle).map(|floor| floor.kind)) {
            (Some(room), _) if whole.to_lowercase().trim_end_matches('s').ends_with(room.trim_end_matches('s')) => {
                whole
            }
            (Some(_), _) if self.room(castle).is_some_and(|room| room.purpose == RoomUse::KeepHall) => {
                format!("the hall of {whole}")
            }
            (Some(room), _) => format!("the {room} in {whole}"),
            (None, Some(FloorKind::Deck | FloorKind::Walk)) => format!("the top of {whole}"),
            (None, Some(FloorKind::Passage | FloorKind::KillingPassage)) => format!("the passage of {whole}"),
            (None, _) => whole,
        }
    }
}

fn piece_name(castle: &Castle, piece: &Piece) -> String {
    match (&piece.name, &piece.kind, piece.ward) {
        (Some(name), ..) => the(name),
        (None, PieceKind::Curtain(_) | PieceKind::Palisade(_), Some(ward)) => {
            format!("the wall {}", walls::whereabouts(castle, castle.ward(ward), piece.footprint.centroid()))
        }
        (None, PieceKind::Dungeon { .. }, _) => "the dungeon".into(),
        (None, PieceKind::Garderobe { .. }, _) => "the garderobe".into(),
        (None, PieceKind::Tower { .. }, _) => "a tower".into(),
        (None, PieceKind::Gate(_) | PieceKind::Barbican { .. }, _) => "a gate".into(),
        (None, ..) => "an outbuilding".into(),
    }
}

/// Where the work is done, if this castle can have such a person.
pub(crate) fn workplace(office: Office, castle: &Castle) -> Option<Place> {
    let room = |purpose| room_for(castle, purpose);
    let within = |building, purpose| {
        let building = buildings(castle, building).next()?;
        rooms_for(castle, purpose).find(|room| room.piece(castle).is_some_and(|piece| piece.id == building.id))
    };
    let keep = Place::Piece(castle.refuge().id);
    let hall = || room(RoomUse::KeepHall).or_else(|| room(RoomUse::Hall)).unwrap_or(keep);
    let or_hall = |purpose| room(purpose).unwrap_or_else(hall);
    let piece = |kind| castle.pieces.iter().find(|piece| piece.kind == kind).map(|piece| Place::Piece(piece.id));
    let from = |wealth, place| (castle.facts.wealth >= wealth).then_some(place);
    match office {
        Office::Castellan | Office::Guest | Office::Retainer => Some(hall()),
        Office::Kin => Some(or_hall(RoomUse::Solar)),
        Office::Consort => Some(room(RoomUse::Garden).unwrap_or_else(|| or_hall(RoomUse::Solar))),
        Office::Heir => {
            from(Wealth::Middling, piece(PieceKind::Tiltyard).unwrap_or(Place::Ward(castle.inner_ward().id)))
        }
        Office::Steward => Some(or_hall(RoomUse::Hall)),
        Office::Captain => Some(Place::Ward(castle.wards[0].id)),
        Office::Chaplain => within(BuildingUse::Temple, RoomUse::Chapel).or_else(|| room(RoomUse::Chapel)),
        Office::Marshal => {
            within(BuildingUse::GreatStable, RoomUse::Stable).or_else(|| within(BuildingUse::Stables, RoomUse::Stable))
        }
        Office::Herald => piece(PieceKind::Tiltyard),
        Office::Physician => room(RoomUse::Laboratory).or_else(|| from(Wealth::Richest, or_hall(RoomUse::Library))),
        Office::Clerk => from(Wealth::Rich, or_hall(RoomUse::Library)),
        Office::Porter => Some(Place::Piece(castle.entrance().0.id)),
        Office::Cook => Some(
            within(BuildingUse::Kitchens, RoomUse::Kitchen)
                .or_else(|| room(RoomUse::Kitchen))
                .unwrap_or_else(|| or_hall(RoomUse::Hall)),
        ),
        Office::Butler => from(Wealth::Rich, or_hall(RoomUse::Pantry)),
        Office::Smith => within(BuildingUse::Smithy, RoomUse::Forge),
        Office::Carpenter => within(BuildingUse::Workshop, RoomUse::Workshop),
        Office::Falconer => within(BuildingUse::Mews, RoomUse::Mews),
        Office::Huntsman => within(BuildingUse::Kennels, RoomUse::Kennel),
        Office::Gardener => piece(PieceKind::Garden),
        Office::BeastKeeper => room(RoomUse::Menagerie),
        Office::Laundress => from(Wealth::Middling, Place::Piece(buildings(castle, BuildingUse::Well).next()?.id)),
        Office::Page => from(Wealth::Middling, hall()),
        Office::Innkeeper => within(BuildingUse::Inn, RoomUse::Taproom),
        Office::Prisoner => room(RoomUse::Cell),
        Office::Leader => None,
    }
}

/// The standing rooms of keyed pieces.
pub(crate) fn rooms(castle: &Castle) -> impl Iterator<Item = (&Part, &Room)> {
    floors(castle).filter_map(|(part, floor)| Some((part, floor.room.as_ref()?)))
}

/// The standing floors of keyed pieces.
pub(crate) fn floors(castle: &Castle) -> impl Iterator<Item = (&Part, &Floor)> {
    let floors = castle.parts.iter().filter(|part| part.stands()).filter_map(|part| Some((part, part.floor()?)));
    floors.filter(|(part, _)| Place::Floor(part.id).piece(castle).is_some_and(|piece| piece.name.is_some()))
}

pub(crate) fn rooms_for(castle: &Castle, purpose: RoomUse) -> impl Iterator<Item = Place> {
    rooms(castle).filter(move |(_, room)| room.purpose == purpose).map(|(part, _)| Place::Floor(part.id))
}

/// The room of this use within the walls that is nearest to the keep.
pub(crate) fn room_for(castle: &Castle, purpose: RoomUse) -> Option<Place> {
    let within = rooms_for(castle, purpose).filter(|room| room.piece(castle).is_some_and(|it| it.ward.is_some()));
    nearest(castle, within, castle.refuge().footprint.centroid())
}

pub(crate) fn buildings(castle: &Castle, purpose: BuildingUse) -> impl Iterator<Item = &Piece> {
    castle.pieces.iter().filter(move |piece| piece.is_building(purpose))
}

pub(crate) fn nearest(castle: &Castle, places: impl IntoIterator<Item = Place>, to: DVec2) -> Option<Place> {
    least(places, |place| place.point(castle).distance(to))
}

/// The highest standing floor of a piece, or else the piece.
pub(crate) fn top_of(castle: &Castle, piece: &Piece) -> Place {
    let floors =
        castle.parts_of(piece.id).filter(|part| part.stands()).filter_map(|part| Some((part.id, part.floor()?)));
    most(floors, |(_, floor)| floor.level_m).map_or(Place::Piece(piece.id), |(id, _)| Place::Floor(id))
}

/// Whether any of a piece's walls are still up. What has no walls always stands.
pub(crate) fn stands(castle: &Castle, piece: &Piece) -> bool {
    let mut walls = castle.parts_of(piece.id).filter(|part| matches!(part.form, Form::Wall(_))).peekable();
    walls.peek().is_none() || walls.any(Part::stands)
}
