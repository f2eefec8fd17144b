//! Which tales a castle has, and so who lives in it.

use std::collections::BTreeSet;

use escalade_castle::{Castle, RoomUse, Wealth};
use escalade_tradition::{Household, Office, Role, Site, Situation, Tale};
use strum::VariantArray;

use crate::place::{room_for, workplace};
use crate::teller::Teller;

pub(crate) struct Cast<'a> {
    pub situation: &'a Situation,
    /// None if no make-up goes with the situation.
    pub household: Option<&'a Household>,
    /// In order of rank, each with what a tale settles.
    pub people: Vec<(Office, Option<&'a Role>)>,
}

/// The chance that the holder of an office is worth naming, where no tale speaks of one.
fn prominence(office: Office, castle: &Castle) -> f64 {
    use Office::*;
    match office {
        Kin | Guest => 0.0,
        Retainer if castle.facts.wealth == Wealth::Poorest => 0.6,
        Heir | Chaplain | Herald | Physician | BeastKeeper => 0.75,
        Marshal | Clerk | Gardener => 0.5,
        Butler | Carpenter | Falconer | Huntsman | Laundress | Page => 0.35,
        _ => 1.0,
    }
}

impl<'a> Cast<'a> {
    pub fn deal(teller: &Teller<'a>, is_wanted: impl Fn(Office) -> bool) -> Cast<'a> {
        let (castle, prose) = (teller.castle, &teller.tradition.prose);
        let has_a_place =
            |it: &Office| !teller.tradition.people.vacant.contains(it) && workplace(*it, castle).is_some();
        let possible: BTreeSet<Office> = Office::VARIANTS.iter().copied().filter(has_a_place).collect();
        let first = tellable(teller, "situation", &prose.situations, &possible).next();
        let situation = first.unwrap_or_else(|| teller.stream("trouble").pick(&prose.situations));
        let taken = situation.concerns();
        // Both may speak of the castellan, so long as the make-up does not say what sort of person that is.
        let agrees = |it: &&Household| {
            let is_shared = |office: &Office| *office == Office::Castellan && it.role(*office).is_none();
            it.concerns().intersection(&taken).all(is_shared)
        };
        let household = tellable(teller, "household", &prose.households, &possible).find(agrees);
        let spoken_of = &taken | &household.map(Tale::concerns).unwrap_or_default();
        let is_vacant =
            |it: &Office| situation.vacant.iter().chain(household.iter().flat_map(|it| &it.vacant)).any(|no| no == it);
        let stream = teller.stream("cast");
        let is_named = |it: &Office| {
            spoken_of.contains(it) || is_wanted(*it) || stream.fork(&it.to_string()).chance(prominence(*it, castle))
        };
        let people = possible.into_iter().filter(|it| !is_vacant(it) && is_named(it));
        let people = people.map(|office| (office, situation.role(office).or_else(|| household?.role(office))));
        Cast { situation, household, people: people.collect() }
    }
}

/// The tales that this castle has the people and the setting for, in the order that it is dealt them.
fn tellable<'a, const TEXTS: usize>(
    teller: &Teller<'_>,
    deck: &str,
    tales: &'a [Tale<TEXTS>],
    possible: &BTreeSet<Office>,
) -> impl Iterator<Item = &'a Tale<TEXTS>> {
    let has = |purpose: RoomUse| room_for(teller.castle, purpose).is_some();
    // A tale that hides its proof in one place only may be about that place.
    let has_its_room = move |tale: &Tale<TEXTS>| !matches!(tale.hidden[..], [Site::Room(only)] if !has(only));
    let order = teller.cut.order(deck, tales, |tale| teller.weight(tale.voice, tale.is_own));
    order.into_iter().map(|(_, tale)| tale).filter(move |tale| {
        tale.needs().is_subset(possible) && has_its_room(tale) && tale.story().all(|text| teller.suits(text))
    })
}
