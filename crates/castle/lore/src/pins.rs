//! The people whom a user has chosen for a castle.

use escalade_base::Result;
use escalade_castle::{Castle, RoomUse};
use escalade_tradition::{Tradition, is_a_woman_s};

use crate::edit::checked;
use crate::household::{holder, manner, succeed, want};
use crate::mention::blank;
use crate::place::room_for;
use crate::teller::Teller;
use crate::{FieldKind, Lore, Named, Neighbour, Office, Person, PersonId, Place, Sex, Surroundings};

const MEN: &str = "Sir Lord Baron Count Earl Viscount Marquis Margrave Duke Prince King Emperor Jarl Thane Abbot Bishop Master Emir Sultan Warlord Magister Overlord";
const WOMEN: &str = "Dame Lady Baroness Countess Viscountess Marchioness Margravine Duchess Princess Queen Empress Abbess Mistress Emira Sultana Magistra";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PinnedPeople<'a> {
    /// The castellan, or in a ruin the leader. No title is added to the name.
    pub lord: Option<&'a str>,
    /// In place of any that the lord has.
    pub title: Option<&'a str>,
    pub prisoner: Option<&'a str>,
}

fn sex_of_title(word: &str) -> Option<Sex> {
    let is_in = |titles: &str| titles.split(' ').any(|title| title.eq_ignore_ascii_case(word));
    is_in(MEN).then_some(Sex::Man).or(is_in(WOMEN).then_some(Sex::Woman))
}

/// By the title, or else by the given name.
pub fn sex_of(name: &str) -> Sex {
    let first = name.split(' ').next().unwrap_or_default();
    let is_hers = name.split(' ').take(2).any(is_a_woman_s);
    sex_of_title(first).unwrap_or(if is_hers { Sex::Woman } else { Sex::Man })
}

fn untitled(name: &str) -> &str {
    name.split_once(' ').filter(|(first, _)| sex_of_title(first).is_some()).map_or(name, |(_, rest)| rest)
}

impl Lore {
    /// Puts these people in, and in every sentence that speaks of their offices.
    pub fn pin(&mut self, castle: &Castle, pins: PinnedPeople<'_>) -> Result<()> {
        let read = |field, what, typed: Option<&str>| {
            typed.map(|typed| checked(what, typed, FieldKind::Name).map_err(|fault| fault.field(field))).transpose()
        };
        let (lord, title) = (read("lord", "a lord's name", pins.lord)?, read("title", "a title", pins.title)?);
        let prisoner = read("prisoner", "a prisoner's name", pins.prisoner)?;
        if pins != PinnedPeople::default() {
            self.make_blanks(castle);
            self.pin_lord(castle, lord, title);
            prisoner.into_iter().for_each(|name| self.imprison(castle, name));
            self.fill_blanks(castle);
        }
        Ok(())
    }

    fn pin_lord(&mut self, castle: &Castle, lord: Option<String>, title: Option<String>) {
        let Some(old) = self.household.first().cloned() else { return };
        let sex = title.as_deref().and_then(sex_of_title).or(lord.as_deref().map(sex_of)).unwrap_or(old.sex);
        let tradition = Tradition::of(&castle.tradition);
        let names = tradition.people.names(self.tongue);
        let another = || names.noble(sex, &mut castle.seed.stream("lore").fork("pinned lord"));
        let name = lord.unwrap_or_else(|| if sex == old.sex { old.name.clone() } else { another() });
        let name = title.map(|title| format!("{title} {}", untitled(&name))).unwrap_or(name);
        if !old.name.ends_with(untitled(&name)) && !name.ends_with(untitled(&old.name)) || sex != old.sex {
            succeed(castle, &tradition, names, &mut self.household, &name, sex);
        }
        (self.household[0].name, self.household[0].sex) = (name, sex);
    }

    /// Where there is no cell, the strongest room serves.
    fn imprison(&mut self, castle: &Castle, name: String) {
        const AGES: (u32, u32) = (22, 64);
        let sex = sex_of(&name);
        if let Some(id) = holder(&self.household, Office::Prisoner) {
            (self.household[id.index()].name, self.household[id.index()].sex) = (name, sex);
            return;
        }
        let tradition = Tradition::of(&castle.tradition);
        let (mut teller, neighbours) = self.teller(castle, &tradition);
        let stream = &mut teller.stream("prisoner");
        let rooms = [RoomUse::Cell, RoomUse::Cellar, RoomUse::Store];
        let cell =
            rooms.into_iter().find_map(|room| room_for(castle, room)).unwrap_or(Place::Piece(castle.refuge().id));
        let manner = manner(&mut teller, Office::Prisoner, stream);
        let [secret, _] = want(&mut teller, Office::Prisoner, stream);
        let (office, age) = (Office::Prisoner, stream.whole(AGES.0, AGES.1));
        self.household.push(Person {
            name,
            office,
            called: None,
            sex,
            age,
            manner,
            by_day: cell,
            by_night: cell,
            secret,
        });
        self.neighbours = neighbours;
    }

    /// One who knows this household, and the neighbours that his cards will name.
    pub(crate) fn teller<'a>(&self, castle: &'a Castle, tradition: &'a Tradition) -> (Teller<'a>, Vec<Neighbour>) {
        let given =
            Surroundings { tongue: Some(self.tongue), neighbours: self.neighbours.clone(), ..Surroundings::default() };
        let known = given.completed(castle, tradition);
        let mut teller = Teller::new(castle, tradition, &known);
        for (nth, person) in self.household.iter().enumerate() {
            teller.name(person.office, blank(Named::Person(PersonId::at(nth))));
        }
        (teller, known.neighbours)
    }
}
