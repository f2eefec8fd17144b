//! The named people of a castle, and where they are by day and by night.

use escalade_base::{Stream, id};
use escalade_castle::{Castle, Room, RoomUse};
use escalade_tradition::{Names, Role, Tradition, titled};
use schemars::JsonSchema;

use crate::cast::Cast;
use crate::garrison::is_for_soldiers;
use crate::mention::blank;
use crate::place::{nearest, room_for, rooms_for, workplace};
use crate::story::Lurkers;
use crate::teller::{Teller, has_all_named_in};
use crate::{Find, FindKind, Garrison, Named, Office, Place, Sex, saved};

id! {
    #[derive(JsonSchema)]
    PersonId
}

saved! {
    pub struct Person {
        /// With any title.
        pub name: String,
        pub office: Office,
        /// What the office is called, where its tradition has a word for it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub called: Option<String>,
        pub sex: Sex,
        pub age: u32,
        /// What a stranger notices.
        pub manner: String,
        pub by_day: Place,
        pub by_night: Place,
        /// What this person wants.
        pub secret: String,
    }
}

impl Person {
    /// "Steward: Agnes Pye".
    pub(crate) fn heading(&self) -> String {
        let office = self.called.clone().unwrap_or_else(|| self.office.to_string().replace('-', " "));
        format!("{}: {}", escalade_base::text::capitalised(&office), self.name)
    }
}

/// The share who are women, and the least and greatest age.
fn holders(office: Office) -> (f64, u32, u32) {
    match office {
        Office::Castellan => (0.3, 38, 66),
        Office::Consort => (0.7, 36, 58),
        Office::Heir => (0.5, 18, 23),
        Office::Page => (0.2, 9, 13),
        Office::Captain | Office::Chaplain | Office::Porter | Office::Herald | Office::Huntsman => (0.0, 34, 62),
        Office::Steward | Office::Marshal => (0.3, 40, 68),
        Office::Laundress => (1.0, 18, 55),
        Office::Cook | Office::Innkeeper => (0.6, 28, 60),
        _ => (0.35, 22, 64),
    }
}

/// Whether a room of this name, such as "Cook's chamber", is meant for the holder.
fn owns(office: Office, room: &str) -> bool {
    let Some((owner, _)) = room.split_once("'s ") else { return false };
    let others = [(Office::Captain, "Constable"), (Office::Carpenter, "Wright"), (Office::BeastKeeper, "Keeper")];
    owner.eq_ignore_ascii_case(&office.to_string()) || others.contains(&(office, owner))
}

/// The others sleep where they work, unless a room is named for them.
fn has_a_chamber(office: Office) -> bool {
    office <= Office::Clerk && office != Office::Marshal
}

/// The household of a castle that is no ruin. From here on the teller knows each of them by office, so that their
/// wants, which come later, can name one another. A manner that a tale gives comes later too.
pub(crate) fn appoint(teller: &mut Teller<'_>, cast: &Cast<'_>, castellan: Option<&(String, Sex)>) -> Vec<Person> {
    let (castle, tradition, places) = (teller.castle, teller.tradition, teller.places.clone());
    let titles =
        teller.lord.and_then(|lord| lord.titles.as_ref()).unwrap_or(tradition.titles.of_a_lord(castle.facts.wealth));
    let styles = Styles { names: teller.names, lord: titles, priest: &tradition.titles.priest, places: &places };
    let house = styles.unused(&[], &mut teller.stream("house"), |stream| styles.names.house(stream));
    // A castellan named by the realm is of a house that is not known here.
    let house = castellan.is_none().then_some(&house[..]);
    if cast.people.iter().all(|(office, _)| *office != Office::Heir) {
        teller.lacks.extend(["he heir", "'s heir"]);
    }
    let mut household: Vec<Person> = Vec::new();
    for &(office, role) in &cast.people {
        let stream = &mut teller.stream("household").fork(&office.to_string());
        let (role, secret) = match role {
            Some(role) => (role.clone(), String::new()),
            None if office == Office::Retainer => match retainer(teller, stream) {
                Some(retainer) => retainer,
                None => continue,
            },
            None => Default::default(),
        };
        let work = role.at.and_then(|purpose| room_for(castle, purpose));
        let Some(by_day) = work.or_else(|| workplace(office, castle)) else { continue };
        let (women, youngest, oldest) = holders(office);
        let given = castellan.filter(|_| office == Office::Castellan);
        let sex = match (office, given) {
            (_, Some(&(_, sex))) => sex,
            (Office::Consort, _) => household[0].sex.either(Sex::Woman, Sex::Man),
            _ => role.sex.unwrap_or_else(|| Sex::pick(women, stream)),
        };
        let name =
            given.map_or_else(|| christen(styles, office, sex, house, &household, stream), |given| given.0.clone());
        let by_night = bed(castle, office, by_day, &household);
        let age = role.age.unwrap_or_else(|| match office {
            Office::Consort => (household[0].age + stream.whole(0, 10)).saturating_sub(6).max(youngest),
            _ => stream.whole(youngest, oldest),
        });
        let manner = role.manner.unwrap_or_else(|| manner(teller, office, stream));
        teller.name(office, blank(Named::Person(PersonId::at(household.len()))));
        let kind_of_lord = teller.lord.filter(|_| office == Office::Castellan).map(|lord| &lord.called);
        let called = role.called.or_else(|| kind_of_lord.or(tradition.people.offices.get(&office)).cloned());
        household.push(Person { name, office, called, sex, age, manner, by_day, by_night, secret });
    }
    teller.taken = household.iter().map(|person| person.name.clone()).collect();
    household
}

/// The holder of an odd post for which the castle has a room, and what that person wants.
fn retainer(teller: &mut Teller<'_>, stream: &mut Stream) -> Option<(Role, String)> {
    loop {
        let card = teller.draw("retainer", None)?;
        let [called, purpose, manner, want] = teller.read(card, stream);
        let at = purpose.parse().ok().filter(|&purpose| room_for(teller.castle, purpose).is_some());
        if at.is_some() {
            return Some((Role { called: Some(called), at, manner: Some(manner), ..Role::default() }, want));
        }
    }
}

/// Gives a want to each who has none yet. Returns what shows of them, each in the room where its person sleeps.
pub(crate) fn give_wants(teller: &mut Teller<'_>, household: &mut [Person]) -> Vec<Find> {
    const GROWN: u32 = 18;
    let (stream, mut signs) = (&mut teller.stream("wants"), Vec::new());
    for (nth, person) in household.iter_mut().enumerate().filter(|(_, person)| person.secret.is_empty()) {
        teller.name("who", blank(Named::Person(PersonId::at(nth))));
        // A child whom a tale brings has a child's wants.
        let [secret, what] = want(teller, if person.age < GROWN { Office::Page } else { person.office }, stream);
        let place = person.by_night;
        let is_private = |room: &Room| room.purpose != RoomUse::KeepHall && has_all_named_in(room, &what);
        if !what.is_empty() && place.room(teller.castle).is_some_and(is_private) {
            signs.push(Find { place, what, kind: FindKind::Sign });
        }
        person.secret = secret;
    }
    signs
}

pub(crate) fn manner(teller: &mut Teller<'_>, office: Office, stream: &mut Stream) -> String {
    let deck = match office {
        Office::Heir | Office::Page => "manner-young",
        Office::Prisoner => "manner-prisoner",
        _ => "manner",
    };
    let lordly = (office == Office::Castellan).then(|| teller.of_the_lord("manner", stream));
    lordly.flatten().map_or_else(|| teller.tell(deck, stream), |[manner]| manner)
}

/// What someone wants, and what shows of it, which may be nothing. A servant's wants have seldom to do with the work.
pub(crate) fn want(teller: &mut Teller<'_>, office: Office, stream: &mut Stream) -> [String; 2] {
    let own = format!("want-{office}");
    let own = match office {
        Office::Castellan => teller.of_the_lord("want", stream).or_else(|| teller.fresh(&own, stream)),
        Office::Consort | Office::Heir | Office::Page | Office::Prisoner => teller.fresh(&own, stream),
        _ => teller.seldom(&own, stream),
    };
    own.unwrap_or_else(|| teller.about(office, |teller| teller.deal("want", stream)))
}

/// A new castellan brings a consort and an heir, who step into the tales of the old ones.
pub(crate) fn succeed(
    castle: &Castle,
    tradition: &Tradition,
    names: Names<'_>,
    household: &mut [Person],
    name: &str,
    sex: Sex,
) {
    let titles = &tradition.titles;
    let styles = Styles { names, lord: titles.of_a_lord(castle.facts.wealth), priest: &titles.priest, places: &[] };
    let stream = &mut castle.seed.stream("lore").fork("family").fork(name);
    if let Some(lord) = household.iter_mut().find(|person| person.office == Office::Castellan) {
        (lord.name, lord.sex) = (name.to_owned(), sex);
    }
    for office in [Office::Consort, Office::Heir] {
        let Some(place) = holder(household, office).map(PersonId::index) else { continue };
        let sex = if office == Office::Heir { household[place].sex } else { sex.either(Sex::Woman, Sex::Man) };
        (household[place].name, household[place].sex) = (christen(styles, office, sex, None, household, stream), sex);
    }
}

/// How a household is named and titled.
#[derive(Clone, Copy)]
struct Styles<'a> {
    names: Names<'a>,
    lord: &'a [String; 2],
    priest: &'a str,
    /// Nobody is called after one of these.
    places: &'a [String],
}

impl Styles<'_> {
    /// A part of a name that nobody else has, so that players can tell people apart.
    fn unused(self, others: &[Person], stream: &mut Stream, draw: impl Fn(&mut Stream) -> String) -> String {
        const TRIES: usize = 50;
        let is_taken = |name: &str| {
            others.iter().any(|other| other.name.split(' ').any(|word| word == name))
                || self.places.iter().any(|place| name.ends_with(place))
        };
        (0..TRIES).map(|_| draw(stream)).find(|name| !is_taken(name)).unwrap_or_else(|| draw(stream))
    }
}

fn christen(
    styles: Styles<'_>,
    office: Office,
    sex: Sex,
    house: Option<&str>,
    others: &[Person],
    stream: &mut Stream,
) -> String {
    let Styles { names, lord, priest, .. } = styles;
    let given = styles.unused(others, stream, |stream| names.given_name(sex, stream));
    let title = &lord[sex as usize];
    match (office, house) {
        (Office::Castellan, Some(house)) => titled(title, &format!("{given} {house}")),
        (Office::Heir, Some(house)) => format!("{given} {house}"),
        (Office::Consort, _) if !title.is_empty() => titled(title, &given),
        (Office::Chaplain, _) if !priest.is_empty() => titled(priest, &given),
        (Office::Heir | Office::Kin | Office::Page, _) => given,
        _ => format!("{given} {}", styles.unused(others, stream, |stream| names.byname(stream))),
    }
}

fn is_a_public_room(room: &Room) -> bool {
    matches!(room.purpose, RoomUse::KeepHall | RoomUse::Hall | RoomUse::Solar | RoomUse::Library | RoomUse::Chapel)
}

fn bed(castle: &Castle, office: Office, by_day: Place, others: &[Person]) -> Place {
    let keep = castle.refuge();
    let name = |place: &Place| place.room(castle).map_or("", |room| &room.name);
    let is_free = |place: &Place| !name(place).contains("'s ") && others.iter().all(|other| other.by_night != *place);
    let is_within = |place: &Place| place.piece(castle).is_some_and(|piece| piece.ward.is_some());
    let beds = |purpose| rooms_for(castle, purpose).filter(is_within);
    let in_keep = |purpose| beds(purpose).filter(|place| place.piece(castle) == Some(keep)).last();
    let here = by_day.point(castle);
    let own = nearest(castle, rooms_for(castle, RoomUse::Chamber).filter(|room| owns(office, name(room))), here);
    let common = || nearest(castle, beds(RoomUse::Dormitory).filter(|&room| !is_for_soldiers(castle, room)), here);
    let beside_work = |purpose| rooms_for(castle, purpose).find(|place| place.piece(castle) == by_day.piece(castle));
    let found = match office {
        Office::Castellan => {
            let elsewhere = |purpose| nearest(castle, beds(purpose).filter(is_free), keep.footprint.centroid());
            let rooms = [RoomUse::Chamber, RoomUse::Solar];
            let room = rooms.into_iter().find_map(in_keep).or_else(|| rooms.into_iter().rev().find_map(elsewhere));
            room.or(Some(Place::Piece(keep.id)))
        }
        Office::Consort => Some(others[0].by_night),
        Office::Porter => beside_work(RoomUse::Guardroom),
        Office::Marshal => beside_work(RoomUse::Hayloft),
        Office::Innkeeper => beside_work(RoomUse::Chamber),
        Office::Guest if by_day.room(castle).is_some_and(|room| !is_a_public_room(room)) => None,
        _ if has_a_chamber(office) => nearest(castle, beds(RoomUse::Chamber).filter(is_free), here),
        _ => None,
    };
    let sleeps_at_work = office == Office::Porter || by_day.room(castle).is_some();
    let hall = || room_for(castle, RoomUse::KeepHall);
    own.or(found).or(sleeps_at_work.then_some(by_day)).or_else(common).or_else(hall).unwrap_or(Place::Piece(keep.id))
}

/// The one named person in a ruin.
pub(crate) fn leader(teller: &mut Teller<'_>, lurkers: &Lurkers, garrison: &mut Garrison) -> Person {
    let stream = &mut teller.stream("leader");
    let station = &mut garrison.stations[garrison.army.chief().unwrap_or(0)];
    Person {
        name: std::mem::replace(&mut station.leader, blank(Named::Person(PersonId(0)))),
        office: Office::Leader,
        called: None,
        sex: Sex::Man,
        age: stream.whole(25, 60),
        manner: teller.tell("manner-leader", stream),
        by_day: station.quarters,
        by_night: station.quarters,
        secret: lurkers.want.clone(),
    }
}

/// Who holds an office, if anyone does.
pub(crate) fn holder(household: &[Person], office: Office) -> Option<PersonId> {
    household.iter().position(|person| person.office == office).map(PersonId::at)
}
