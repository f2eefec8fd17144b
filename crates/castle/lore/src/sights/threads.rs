//! Small stories that begin in one room and are explained in another.

use std::collections::BTreeMap;

use escalade_base::Stream;
use escalade_castle::{Part, Room};
use escalade_tradition::thread_end;

use crate::teller::Teller;
use crate::{Find, FindKind, Place};

/// A sign at both ends of each thread in the castle's hand, with the truth at the second. No room has two.
pub(super) fn deal(teller: &mut Teller<'_>, rooms: &[(&Part, &Room)], stream: &mut Stream) -> Vec<Find> {
    // The earliest room of each use is the one that is left.
    let mut free: BTreeMap<_, _> =
        rooms.iter().rev().map(|(part, room)| (room.purpose, Place::Floor(part.id))).collect();
    free.iter().for_each(|(purpose, place)| teller.name(purpose, place.name(teller.castle)));
    let mut told = Vec::new();
    while let Some(card) = teller.draw("thread", Some(1)) {
        let [first, second, truth] = card.fields();
        let Some((first, second)) = thread_end(first).zip(thread_end(second)) else { continue };
        let Some((&here, &there)) = free.get(&first.0).zip(free.get(&second.0)) else { continue };
        free.retain(|_, place| ![here, there].contains(place));
        let slots = stream.fork_nth(told.len() as u64);
        let [first, second, truth] = [first.1, second.1, truth].map(|text| teller.worded(text, &slots));
        told.extend([(here, first), (there, second)].map(|(place, what)| Find { place, what, kind: FindKind::Sign }));
        told.push(Find::hidden(there, truth));
    }
    told
}
