//! What is seen in each piece and room, and what a search there finds.
//!
//! A room's description is put together from what is true of it: its use, who works there, what stands in it, what lies
//! next to it and what its windows look on. A castle has only a small hand of cards for this, and a room that gets none
//! has nothing told of it. Such rooms share one entry if they are alike.

mod notice;
mod threads;
mod view;

use std::collections::{BTreeMap, BTreeSet};

use escalade_base::Stream;
use escalade_base::saved::is_default;
use escalade_base::text::listed;
use escalade_castle::{
    BuildingUse, Castle, FloorKind, Form, FurnishingKind, Material, Part, Piece, PieceKind, Room, RoomUse,
};

use crate::garrison::is_for_soldiers;
use crate::mention::blank;
use crate::place::{floors, rooms, stands};
use crate::prose::a;
use crate::teller::{Teller, slug};
use crate::{Find, Named, Neighbour, Office, Person, PersonId, Place, saved};
use notice::Observer;

/// So many rooms of one name share a description.
const FEWEST_ALIKE: usize = 3;
/// How many times larger the hand is for a rare room, and for a ruin, which has little else to tell.
const RARE_HAND: u32 = 4;
const RUIN_HAND: u32 = 16;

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

/// `finds` has the signs of the castle's tales and wants, and is given what lies hidden behind the sights.
pub(crate) fn deal(
    teller: &mut Teller<'_>,
    household: &[Person],
    neighbours: &[Neighbour],
    finds: &mut Vec<Find>,
) -> Vec<Sight> {
    let castle = teller.castle;
    let stream = &mut teller.stream("sights");
    let mut told: BTreeMap<Place, Vec<Detail>> = BTreeMap::new();
    let mut pieces: Vec<_> = castle.key().iter().map(|entry| entry.piece).filter(|it| stands(castle, it)).collect();
    stream.shuffle(&mut pieces);
    for piece in pieces {
        told.entry(Place::Piece(piece.id)).or_default().extend(of_a_piece(teller, piece, stream));
    }
    for part in ruined_rooms(castle) {
        told.entry(Place::Floor(part.id)).or_default().extend(teller.often("ruined-room", RUIN_HAND, stream));
    }

    let mut rooms: Vec<_> = rooms(castle).collect();
    stream.shuffle(&mut rooms);
    let usual: Vec<_> = rooms.iter().copied().filter(|(part, room)| is_usual(teller, part, room)).collect();
    finds.extend(threads::deal(teller, &usual, stream));
    // The hand soon runs out, and then it is rooms with a sign in them, and after those the towers, that go short.
    rooms.sort_by_cached_key(|(part, _)| {
        let has_a_sign = finds.iter().any(|find| find.place == Place::Floor(part.id));
        (has_a_sign, matches!(castle.piece(part.piece).kind, PieceKind::Tower { .. }))
    });
    for &(part, room) in &rooms {
        let (place, details) = (Place::Floor(part.id), told.entry(Place::Floor(part.id)).or_default());
        teller.inside(room, |teller| {
            details.extend(of_its_kind(teller, part, room, stream));
            details.extend(of_its_worker(teller, household, place, stream));
        });
    }

    let mut sights = share(teller, &mut rooms, &told, stream);
    let observer = Observer::of(castle, neighbours, &usual);
    // Whatever is left of the hand when each room has had its turn gives some a second thing to notice.
    for most in [1, 2] {
        for &(part, room) in &rooms {
            let details = told.entry(Place::Floor(part.id)).or_default();
            if details.len() < most {
                details.extend(teller.inside(room, |teller| observer.notice(teller, part, room, stream)));
            }
        }
    }
    for (place, details) in told.into_iter().filter(|(_, details)| !details.is_empty()) {
        let (seen, hidden): (Vec<_>, Vec<_>) = details.into_iter().map(|[seen, what]| (seen, what)).unzip();
        sights.push(Sight { place, seen: seen.join(" "), shared: false });
        // They are in the order of what they lie behind, and a room's sights are told before its signs.
        finds.splice(..0, hidden.into_iter().filter(|what| !what.is_empty()).map(|what| Find::hidden(place, what)));
    }
    sights.sort_by_key(|sight| sight.place);
    sights
}

/// Takes out the rooms that are alike and have nothing to tell, and gives a sight for each kind of them.
fn share(
    teller: &mut Teller<'_>,
    rooms: &mut Vec<(&Part, &Room)>,
    told: &BTreeMap<Place, Vec<Detail>>,
    stream: &mut Stream,
) -> Vec<Sight> {
    let refuge = teller.castle.refuge().id;
    let mut kinds: BTreeMap<_, Vec<(&Part, &Room)>> = BTreeMap::new();
    for &(part, room) in rooms.iter().filter(|(part, _)| part.piece != refuge) {
        if told[&Place::Floor(part.id)].is_empty() {
            kinds.entry(kind_of_room(room)).or_default().push((part, room));
        }
    }
    let mut sights = Vec::new();
    for alike in kinds.into_values().filter(|alike| alike.len() >= FEWEST_ALIKE) {
        let (first, room) = alike[0];
        let custom = teller.seldom(&format!("like-{}", room.purpose), stream).or_else(|| teller.seldom("like", stream));
        let seen = custom.into_iter().fold(furnished_alike(&alike), |seen, [custom]: [String; 1]| seen + " " + &custom);
        sights.push(Sight { place: Place::Floor(first.id), seen, shared: true });
        rooms.retain(|(part, _)| alike.iter().all(|(other, _)| other.id != part.id));
    }
    sights
}

/// "Each guardroom has a table, a brazier and sacks."
fn furnished_alike(alike: &[(&Part, &Room)]) -> String {
    let kinds = |room: &Room| room.furnishings.iter().map(|thing| thing.kind).collect::<BTreeSet<_>>();
    let common = alike.iter().map(|(_, room)| kinds(room)).reduce(|all, its| &all & &its).unwrap_or_default();
    let worded = |kind: FurnishingKind| {
        let word = kind.to_string().replace('-', " ");
        if kind.is_plural() { word } else { a(&word) }
    };
    let things: Vec<String> = common.into_iter().filter(|kind| !kind.is_trifle()).map(worded).collect();
    let name = kind_of_room(alike[0].1).to_lowercase();
    if things.is_empty() {
        format!("Each {name} is furnished in its own way.")
    } else {
        format!("Each {name} has {}.", listed(&things))
    }
}

/// The deck for rooms of its name, if there is one.
fn named_deck(teller: &Teller<'_>, room: &Room) -> Option<String> {
    let name = slug(kind_of_room(room));
    let first_word = name.split(['-', '\'']).next().unwrap_or_default();
    let mut decks = [&name, first_word].map(|name| format!("named-{name}")).into_iter();
    decks.find(|deck| !teller.tradition.prose.deck(deck).is_empty())
}

/// Whether it is what its use suggests. A brewhouse is not the kitchen, nor is an inn's bedroom a barrack.
fn is_usual(teller: &Teller<'_>, part: &Part, room: &Room) -> bool {
    let castle = teller.castle;
    let is_in_its_place = match room.purpose {
        RoomUse::Taproom => true,
        RoomUse::Dormitory if !is_for_soldiers(castle, Place::Floor(part.id)) => false,
        _ => castle.piece(part.piece).ward.is_some(),
    };
    is_in_its_place && named_deck(teller, room).is_none()
}

/// A card for its name, or else for its use. Only the lord's hall is sure of one.
fn of_its_kind(teller: &mut Teller<'_>, part: &Part, room: &Room, stream: &mut Stream) -> Option<Detail> {
    use RoomUse::{Dormitory, KeepHall, Taproom};
    let is_rare = teller.tradition.rooms.rare.iter().any(|(rare, _)| **rare == *kind_of_room(room));
    let deck = match named_deck(teller, room) {
        Some(named) => named,
        None if is_usual(teller, part, room) => format!("room-{}", room.purpose),
        None if room.purpose == Dormitory && teller.castle.piece(part.piece).ward.is_some() => "named-servants".into(),
        None => "room-outside".into(),
    };
    match room.purpose {
        Taproom if teller.castle.facts.ruin => teller.fresh("ruined-taproom", stream),
        KeepHall => teller.fresh(&deck, stream),
        _ if is_rare => teller.often(&deck, RARE_HAND, stream),
        _ => teller.seldom(&deck, stream),
    }
}

/// What one of those who spend the day there is doing.
fn of_its_worker(teller: &mut Teller<'_>, household: &[Person], place: Place, stream: &mut Stream) -> Option<Detail> {
    let (nth, person) = household
        .iter()
        .enumerate()
        .find(|(_, it)| it.by_day == place && it.office != Office::Leader && !it.office.is_extra())?;
    teller.name("who", blank(Named::Person(PersonId::at(nth))));
    let own = format!("doing-{}", person.office);
    teller.about(person.office, |teller| match person.office {
        Office::Castellan => teller.fresh(&own, stream),
        Office::Consort | Office::Page | Office::Prisoner => teller.seldom(&own, stream),
        _ => teller.seldom(&own, stream).or_else(|| teller.seldom("doing", stream)),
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
        PieceKind::Building(building) if building.purpose == BuildingUse::Inn && !castle.facts.ruin => "piece-inn",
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
    // Everyone looks at the keep, the gate and the inn.
    if deck == "piece-inn" || [castle.refuge().id, castle.entrance().0.id].contains(&piece.id) {
        teller.fresh(deck, stream)
    } else if castle.facts.ruin {
        teller.often(deck, RUIN_HAND, stream)
    } else {
        teller.seldom(deck, stream)
    }
}
