//! What is seen in each piece and room, and what a search there finds.
//!
//! A room's description is put together from what is true of it: who works there, what shows of the castle's
//! situation, what stands in it, what lies next to it and what its windows look on. Rooms that are alike, and that
//! have nothing of their own to tell, share one description.

mod notice;
mod view;

use std::collections::BTreeMap;

use escalade_base::Stream;
use escalade_base::saved::is_default;
use escalade_castle::{BuildingUse, Castle, FloorKind, Form, Material, Part, Piece, PieceKind, Room, RoomUse};

use crate::mention::blank;
use crate::place::{floors, rooms, stands};
use crate::teller::{Teller, slug};
use crate::{Find, Named, Neighbour, Office, Person, PersonId, Place, saved};
use notice::Observer;

/// So many rooms of one name share a description.
const FEWEST_ALIKE: usize = 3;

saved! {
    pub struct Sight {
        pub place: Place,
        /// Fit to be read aloud.
        pub seen: String,
        /// It is of every room of this one's name that has no sight of its own.
        #[serde(default, skip_serializing_if = "is_default")]
        pub shared: bool,
    }
}

/// A room's name without the number that tells it from its fellows in one piece.
pub fn kind_of_room(room: &Room) -> &str {
    room.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end()
}

/// What is seen, and what a search finds, which may be nothing.
type Detail = [String; 2];

/// `signs` are what shows of the castle's situation, each in a room of some use.
pub(crate) fn deal(
    teller: &mut Teller<'_>,
    household: &[Person],
    neighbours: &[Neighbour],
    signs: Vec<(RoomUse, String)>,
) -> (Vec<Sight>, Vec<Find>) {
    let castle = teller.castle;
    let stream = &mut teller.stream("sights");
    let mut told: BTreeMap<Place, Vec<Detail>> = BTreeMap::new();
    let mut pieces: Vec<_> = castle.key().iter().map(|entry| entry.piece).filter(|it| stands(castle, it)).collect();
    stream.shuffle(&mut pieces);
    for piece in pieces {
        told.entry(Place::Piece(piece.id)).or_default().extend(of_a_piece(teller, piece, stream));
    }
    for part in ruined_rooms(castle) {
        told.entry(Place::Floor(part.id)).or_default().extend(teller.fresh("ruined-room", stream));
    }

    let mut rooms: Vec<_> = rooms(castle).collect();
    stream.shuffle(&mut rooms);
    // The decks may run out in a great castle, and then it is the towers that go short.
    rooms.sort_by_key(|(part, _)| matches!(castle.piece(part.piece).kind, PieceKind::Tower { .. }));
    for &(part, room) in &rooms {
        let details = told.entry(Place::Floor(part.id)).or_default();
        details.extend(of_its_kind(teller, room, stream));
        details.extend(of_its_worker(teller, household, Place::Floor(part.id), stream));
    }
    for (purpose, sign) in signs {
        let is_within = |part: &Part| castle.piece(part.piece).ward.is_some() || purpose == RoomUse::Taproom;
        if let Some((part, _)) = rooms.iter().find(|(part, room)| room.purpose == purpose && is_within(part)) {
            told.entry(Place::Floor(part.id)).or_default().push([sign, String::new()]);
        }
    }

    let mut sights = share(teller, &mut rooms, &told, stream);
    let observer = Observer::of(castle, neighbours);
    for (part, room) in rooms {
        observer.complete(teller, part, room, told.entry(Place::Floor(part.id)).or_default(), stream);
    }
    let mut finds = Vec::new();
    for (place, details) in told.into_iter().filter(|(_, details)| !details.is_empty()) {
        let (seen, hidden): (Vec<_>, Vec<_>) = details.into_iter().map(|[seen, what]| (seen, what)).unzip();
        sights.push(Sight { place, seen: seen.join(" "), shared: false });
        finds.extend(hidden.into_iter().filter(|what| !what.is_empty()).map(|what| Find { place, what }));
    }
    sights.sort_by_key(|sight| sight.place);
    (sights, finds)
}

/// Takes out the rooms that are alike and have nothing to tell, and gives a sight for each kind of them.
fn share(
    teller: &mut Teller<'_>,
    rooms: &mut Vec<(&Part, &Room)>,
    told: &BTreeMap<Place, Vec<Detail>>,
    stream: &mut Stream,
) -> Vec<Sight> {
    let refuge = teller.castle.refuge().id;
    let mut kinds: BTreeMap<_, Vec<&Part>> = BTreeMap::new();
    for (part, room) in rooms.iter().filter(|(part, _)| part.piece != refuge) {
        if told[&Place::Floor(part.id)].is_empty() {
            kinds.entry((kind_of_room(room), room.purpose)).or_default().push(part);
        }
    }
    let mut sights = Vec::new();
    for ((_, purpose), alike) in kinds.into_iter().filter(|(_, alike)| alike.len() >= FEWEST_ALIKE) {
        if let Some([seen]) = teller.fresh(&format!("like-{purpose}"), stream).or_else(|| teller.fresh("like", stream))
        {
            sights.push(Sight { place: Place::Floor(alike[0].id), seen, shared: true });
            rooms.retain(|(part, _)| alike.iter().all(|other| other.id != part.id));
        }
    }
    sights
}

/// A card for its name, or else for its use. Only a room that is known for one thing is sure of one.
fn of_its_kind(teller: &mut Teller<'_>, room: &Room, stream: &mut Stream) -> Option<Detail> {
    use RoomUse::{Bath, Cell, Cellar, Cistern, Crypt, KeepHall, Laboratory, Menagerie, TortureChamber};
    let (prose, name) = (&teller.tradition.prose, slug(kind_of_room(room)));
    let first_word = name.split(['-', '\'']).next().unwrap_or_default();
    let named =
        [&name, first_word].map(|name| format!("named-{name}")).into_iter().find(|it| !prose.deck(it).is_empty());
    let is_rare = teller.tradition.rooms.rare.iter().any(|(rare, _)| **rare == *kind_of_room(room));
    let is_singular =
        [Bath, Cell, Cellar, Cistern, Crypt, KeepHall, Laboratory, Menagerie, TortureChamber].contains(&room.purpose);
    let deck = named.unwrap_or_else(|| format!("room-{}", room.purpose));
    match room.purpose {
        RoomUse::Taproom if teller.castle.facts.ruin => teller.fresh("ruined-taproom", stream),
        _ if is_rare || is_singular => teller.fresh(&deck, stream),
        _ => teller.seldom(&deck, stream),
    }
}

/// What one of those who spend the day there is doing.
fn of_its_worker(teller: &mut Teller<'_>, household: &[Person], place: Place, stream: &mut Stream) -> Option<Detail> {
    use Office::{Castellan, Consort, Leader, Page, Prisoner};
    let (nth, person) = household.iter().enumerate().find(|(_, it)| it.by_day == place && it.office != Leader)?;
    teller.name("who", blank(Named::Person(PersonId::at(nth))));
    let is_a_servant = ![Castellan, Consort, Page, Prisoner].contains(&person.office);
    let own = format!("doing-{}", person.office);
    teller.about(person.office, |teller| match is_a_servant {
        true => teller.seldom(&own, stream).or_else(|| teller.fresh("doing", stream).filter(|_| stream.chance(0.7))),
        false => teller.fresh(&own, stream),
    })
}

/// The roofless floors that are large enough to have been rooms.
fn ruined_rooms(castle: &Castle) -> impl Iterator<Item = &Part> {
    const LEAST_M2: f64 = 14.0;
    let bare = floors(castle).filter(|(_, floor)| castle.facts.ruin && floor.room.is_none());
    bare.filter(|(_, floor)| floor.kind == FloorKind::Room && floor.outline.area() > LEAST_M2).map(|(part, _)| part)
}

fn of_a_piece(teller: &mut Teller<'_>, piece: &Piece, stream: &mut Stream) -> Option<Detail> {
    let castle = teller.castle;
    let mut walls = castle.parts_of(piece.id).filter(|part| matches!(part.form, Form::Wall(_)));
    let is_stone = piece.material != Some(Material::Timber) && walls.any(|wall| wall.material == Material::Stone);
    let deck = match &piece.kind {
        PieceKind::Building(building) if building.purpose == BuildingUse::Well && castle.facts.ruin => "ruined-well",
        PieceKind::Building(building) if building.purpose == BuildingUse::Well => "piece-well",
        PieceKind::Building(_) | PieceKind::Range { .. } => "piece-building",
        _ if castle.facts.ruin && is_stone => "ruined-piece",
        _ if castle.facts.ruin => "ruined-timber",
        PieceKind::Keep { .. } if is_stone => "piece-keep",
        PieceKind::Tower { .. } if is_stone => "piece-tower",
        PieceKind::Gate(_) if is_stone => "piece-gate",
        PieceKind::Keep { .. } | PieceKind::Tower { .. } => "piece-timber-tower",
        PieceKind::Gate(_) => "piece-timber-gate",
        PieceKind::Barbican { .. } => "piece-barbican",
        PieceKind::Garderobe { .. } => "piece-garderobe",
        PieceKind::Tiltyard => "piece-tiltyard",
        PieceKind::Garden => "piece-garden",
        _ => return None,
    };
    // A ruin has little else to tell, and everyone looks at the keep and the gate.
    let is_sure = castle.facts.ruin || [castle.refuge().id, castle.entrance().0.id].contains(&piece.id);
    if is_sure || stream.chance(0.15) { teller.fresh(deck, stream) } else { teller.seldom(deck, stream) }
}
