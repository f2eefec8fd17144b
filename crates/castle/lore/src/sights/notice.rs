//! What there is to notice in a room besides its use: its furniture, its neighbours, its view and the weather.

use std::collections::BTreeMap;

use escalade_base::Stream;
use escalade_castle::{Castle, End, Part, PieceId, Room};

use super::Detail;
use super::view::Views;
use crate::Neighbour;
use crate::prose::{plural, spelt};
use crate::teller::Teller;

/// A room of this size has two things told of it.
const LARGE_M2: f64 = 45.0;
/// That a marked thing has a tale to it.
const TALE: f64 = 0.55;
const STUFFS: [&str; 4] = ["wood", "iron", "cloth", "stone"];

#[derive(Clone, Copy, PartialEq)]
enum Aspect {
    Thing,
    Neighbour,
    View,
}

pub(super) struct Observer<'a> {
    parts: BTreeMap<PieceId, Vec<&'a Part>>,
    views: Views<'a>,
}

impl<'a> Observer<'a> {
    pub fn of(castle: &'a Castle, neighbours: &'a [Neighbour]) -> Self {
        let mut parts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        castle
            .parts
            .iter()
            .filter(|part| part.stands())
            .for_each(|part| parts.entry(part.piece).or_default().push(part));
        Observer { parts, views: Views::of(castle, neighbours) }
    }

    /// Adds to what is told of a room until that is enough for its size, or there is no more to tell.
    pub fn complete(
        &self,
        teller: &mut Teller<'_>,
        part: &Part,
        room: &Room,
        told: &mut Vec<Detail>,
        stream: &mut Stream,
    ) {
        let wanted = if part.floor().is_some_and(|floor| floor.outline.area() > LARGE_M2) { 2 } else { 1 };
        let mut things = things_in(room);
        stream.shuffle(&mut things);
        let air = format!("air-{}", teller.castle.terrain.ground.climate);
        for deck in things.iter().map(|(thing, _)| format!("with-{thing}")).chain([air]) {
            if told.len() < wanted {
                told.extend(teller.seldom(&deck, stream));
            }
        }
        let (fellows, mut aspects) = (&self.parts[&part.piece], [Aspect::Thing, Aspect::Neighbour, Aspect::View]);
        stream.shuffle(&mut aspects);
        for aspect in aspects {
            match aspect {
                _ if told.len() >= wanted => break,
                Aspect::Thing => told.extend(marked(teller, &things, stream)),
                Aspect::Neighbour => told.extend(overheard(teller, part, room, fellows, stream)),
                Aspect::View => told.extend(self.views.from(teller, part, fellows, stream)),
            }
        }
    }
}

/// The word for each kind of thing that stands in a room, with how many there are.
fn things_in(room: &Room) -> Vec<(String, u32)> {
    let mut counts = BTreeMap::new();
    room.furnishings.iter().for_each(|thing| *counts.entry(thing.kind).or_default() += 1);
    counts.into_iter().map(|(kind, count)| (kind.to_string(), count)).collect()
}

/// Something that has happened to one of a room's things, and perhaps what is said of that.
fn marked(teller: &mut Teller<'_>, things: &[(String, u32)], stream: &mut Stream) -> Vec<Detail> {
    let prose = &teller.tradition.prose;
    let lists = STUFFS.map(|stuff| (stuff, prose.deck(&format!("things-{stuff}"))));
    let of_stuff = |(thing, count): &(String, u32)| {
        let lists_it = |card: &escalade_tradition::Card| card.text.split(' ').any(|word| word == thing);
        let (stuff, _) = lists.iter().find(|(_, cards)| cards.iter().any(lists_it))?;
        Some((*stuff, thing.replace('-', " "), *count))
    };
    let Some((stuff, thing, count)) = things.iter().find_map(of_stuff) else { return Vec::new() };
    teller.name(
        "thing",
        if count == 1 { format!("the {thing}") } else { format!("one of the {} {}", spelt(count), plural(&thing)) },
    );
    let Some(mark) = teller.fresh::<2>(&format!("mark-{stuff}"), stream) else { return Vec::new() };
    // What hides something needs no tale.
    let has_a_tale = mark[1].is_empty() && stream.chance(TALE);
    [mark].into_iter().chain(has_a_tale.then(|| teller.fresh("tale", stream)).flatten()).collect()
}

/// What comes in from a room above, below or next door.
fn overheard(
    teller: &mut Teller<'_>,
    part: &Part,
    room: &Room,
    fellows: &[&Part],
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
            _ if its_room.purpose == room.purpose => {}
            -1 if is_in_line() => near.push((its_room, "below")),
            1 if is_in_line() => near.push((its_room, "above")),
            0 if opens_on(other) => near.push((its_room, "next door")),
            _ => {}
        }
    }
    stream.shuffle(&mut near);
    near.into_iter().find_map(|(other, lies)| {
        teller.name("from", format!("the {} {lies}", super::kind_of_room(other).to_lowercase()));
        teller.fresh(&format!("from-{}", other.purpose), stream)
    })
}
