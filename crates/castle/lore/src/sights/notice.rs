//! What there is to notice in a room besides its use: its furniture, its neighbours, its view and the weather.

use std::collections::{BTreeMap, BTreeSet};

use escalade_base::Stream;
use escalade_castle::{Castle, End, Part, PartId, Piece, Room};

use super::Detail;
use crate::Neighbour;
use crate::prose::{plural, spelt};
use crate::teller::Teller;

const STUFFS: [&str; 4] = ["wood", "iron", "cloth", "stone"];

#[derive(Clone, Copy)]
enum Aspect {
    Thing,
    Mark,
    Neighbour,
    View,
    Air,
}

pub(super) struct Observer<'a> {
    /// The standing parts of each piece.
    parts: Vec<Vec<&'a Part>>,
    /// The rooms that are what their use suggests.
    usual: BTreeSet<PartId>,
    pub castle: &'a Castle,
    pub neighbours: &'a [Neighbour],
    /// What can stand in the way of a view.
    pub solid: Vec<&'a Piece>,
}

impl<'a> Observer<'a> {
    pub fn of(castle: &'a Castle, neighbours: &'a [Neighbour], usual: &[(&Part, &Room)]) -> Self {
        let mut parts = castle.parts_by_piece();
        parts.iter_mut().for_each(|parts| parts.retain(|part| part.stands()));
        let usual = usual.iter().map(|(part, _)| part.id).collect();
        let solid = castle.pieces.iter().filter(|piece| piece.height_m > 2.0).collect();
        Observer { parts, usual, castle, neighbours, solid }
    }

    /// One thing about a room, if the castle's hand has anything that is true of it.
    pub fn notice(&self, teller: &mut Teller<'_>, part: &Part, room: &Room, stream: &mut Stream) -> Option<Detail> {
        let mut things = things_in(room);
        stream.shuffle(&mut things);
        let mut aspects = [Aspect::Thing, Aspect::Neighbour, Aspect::View, Aspect::Mark, Aspect::Air];
        // The first two suit few rooms, so they are looked for first.
        stream.shuffle(&mut aspects[2..]);
        // What is overheard or looked out on is told of those who hold the castle, and not of an inn or a town house.
        let (fellows, is_within) = (&self.parts[part.piece.index()], teller.castle.piece(part.piece).ward.is_some());
        aspects.into_iter().find_map(|aspect| match aspect {
            Aspect::Thing => things.iter().find_map(|(thing, _)| teller.seldom(&format!("with-{thing}"), stream)),
            Aspect::Mark => marked(teller, &things, stream),
            Aspect::Air => teller.seldom(&format!("air-{}", teller.castle.terrain.ground.climate), stream),
            Aspect::Neighbour | Aspect::View if !is_within => None,
            Aspect::Neighbour => overheard(teller, part, room, fellows, &self.usual, stream),
            Aspect::View => self.view(teller, part, fellows, stream),
        })
    }
}

/// The word for each kind of thing that stands in a room, with how many there are.
fn things_in(room: &Room) -> Vec<(String, u32)> {
    let mut counts = BTreeMap::new();
    room.furnishings.iter().for_each(|thing| *counts.entry(thing.kind).or_default() += 1);
    counts.into_iter().map(|(kind, count)| (kind.to_string(), count)).collect()
}

/// Something that has happened to one of a room's things.
fn marked(teller: &mut Teller<'_>, things: &[(String, u32)], stream: &mut Stream) -> Option<Detail> {
    let prose = &teller.tradition.prose;
    let lists = STUFFS.map(|stuff| (stuff, prose.deck(&format!("things-{stuff}"))));
    let of_stuff = |(thing, count): &(String, u32)| {
        let lists_it = |card: &escalade_tradition::Card| card.text.split(' ').any(|word| word == thing);
        let (stuff, _) = lists.iter().find(|(_, cards)| cards.iter().any(lists_it))?;
        Some((*stuff, thing.replace('-', " "), *count))
    };
    let (stuff, thing, count) = things.iter().find_map(of_stuff)?;
    teller.name(
        "thing",
        if count == 1 { format!("the {thing}") } else { format!("one of the {} {}", spelt(count), plural(&thing)) },
    );
    teller.seldom(&format!("mark-{stuff}"), stream)
}

/// What comes in from a room above, below or next door.
fn overheard(
    teller: &mut Teller<'_>,
    part: &Part,
    room: &Room,
    fellows: &[&Part],
    usual: &BTreeSet<PartId>,
    stream: &mut Stream,
) -> Option<Detail> {
    let floor = part.floor()?;
    let opens_on = |other: &Part| {
        let ends = [End::Floor(part.id), End::Floor(other.id)];
        fellows.iter().filter_map(|part| part.door()).any(|door| ends.iter().all(|end| door.way.ends.contains(end)))
    };
    let mut near: Vec<(&Room, &str)> = Vec::new();
    for &other in fellows {
        let Some((its, its_room)) = other.floor().and_then(|its| Some((its, its.room.as_ref()?))) else { continue };
        let is_in_line = || its.outline.contains(floor.outline.centroid());
        match its.storey - floor.storey {
            _ if its_room.purpose == room.purpose || !usual.contains(&other.id) => {}
            -1 if is_in_line() => near.push((its_room, "below")),
            1 if is_in_line() => near.push((its_room, "above")),
            0 if opens_on(other) => near.push((its_room, "next door")),
            _ => {}
        }
    }
    stream.shuffle(&mut near);
    near.into_iter().find_map(|(other, lies)| {
        teller.name("from", format!("the {} {lies}", super::kind_of_room(other).to_lowercase()));
        teller.seldom(&format!("from-{}", other.purpose), stream)
    })
}
