//! The named people of a castle, and where they are by day and by night.

use escalade_base::{Stream, id};
use escalade_castle::{BuildingUse, Castle, PieceKind, RoomUse, Wealth};
use escalade_tradition::{Names, Tradition, titled};
use schemars::JsonSchema;
use strum::VariantArray;

use crate::garrison::is_for_soldiers;
use crate::mention::blank;
use crate::place::{buildings, nearest, room_for, room_in, rooms_for};
use crate::story::Lurkers;
use crate::teller::Teller;
use crate::{Garrison, Named, Office, Place, Sex, saved};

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

/// Where the work is done, if this castle has such a person.
pub(crate) fn workplace(office: Office, castle: &Castle) -> Option<Place> {
    let room = |purpose| room_for(castle, purpose);
    let within = |building, purpose| room_in(castle, building, purpose);
    let keep = Place::Piece(castle.refuge().id);
    let hall = || room(RoomUse::KeepHall).or_else(|| room(RoomUse::Hall)).unwrap_or(keep);
    let or_hall = |purpose| room(purpose).unwrap_or_else(hall);
    let piece = |kind| castle.pieces.iter().find(|piece| piece.kind == kind).map(|piece| Place::Piece(piece.id));
    let from = |wealth, place| (castle.facts.wealth >= wealth).then_some(place);
    match office {
        Office::Castellan => Some(hall()),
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

/// The share who are women, and the least and greatest age.
fn holders(office: Office) -> (f64, u32, u32) {
    match office {
        Office::Castellan => (0.3, 38, 66),
        Office::Consort => (0.7, 36, 58),
        Office::Heir => (0.5, 15, 20),
        Office::Page => (0.2, 9, 13),
        Office::Captain | Office::Chaplain | Office::Porter | Office::Herald | Office::Huntsman => (0.0, 34, 62),
        Office::Steward | Office::Marshal => (0.3, 40, 68),
        Office::Laundress => (1.0, 17, 55),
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
/// wants, which come later, can name one another.
pub(crate) fn appoint(teller: &mut Teller<'_>, castellan: Option<&(String, Sex)>) -> Vec<Person> {
    let (castle, tradition) = (teller.castle, teller.tradition);
    let titles =
        teller.lord.and_then(|lord| lord.titles.as_ref()).unwrap_or(tradition.titles.of_a_lord(castle.facts.wealth));
    let styles = Styles { names: teller.names, lord: titles, priest: &tradition.titles.priest };
    let house = teller.names.house(&mut teller.stream("house"));
    let mut household: Vec<Person> = Vec::new();
    for &office in Office::VARIANTS.iter().filter(|office| !tradition.people.vacant.contains(office)) {
        let Some(by_day) = workplace(office, castle) else { continue };
        let stream = &mut teller.stream("household").fork(&office.to_string());
        let (women, youngest, oldest) = holders(office);
        let given = castellan.filter(|_| office == Office::Castellan);
        let sex = match (office, given) {
            (_, Some(&(_, sex))) => sex,
            (Office::Consort, _) => household[0].sex.either(Sex::Woman, Sex::Man),
            _ => Sex::pick(women, stream),
        };
        // A castellan named by the realm is of a house that is not known here.
        let house = castellan.is_none().then_some(&house[..]);
        let name =
            given.map_or_else(|| christen(styles, office, sex, house, &household, stream), |given| given.0.clone());
        teller.name(office, blank(Named::Person(PersonId::at(household.len()))));
        let by_night = bed(castle, office, by_day, &household);
        let (age, manner) = (stream.whole(youngest, oldest), manner(teller, office, stream));
        let kind_of_lord = teller.lord.filter(|_| office == Office::Castellan).map(|lord| &lord.called);
        let called = kind_of_lord.or(tradition.people.offices.get(&office)).cloned();
        household.push(Person { name, office, called, sex, age, manner, by_day, by_night, secret: String::new() });
    }
    teller.taken = household.iter().map(|person| person.name.clone()).collect();
    household
}

/// Gives a want to each who has none yet. Returns what shows of them, each in the room where its person sleeps.
pub(crate) fn give_wants(teller: &mut Teller<'_>, household: &mut [Person]) -> Vec<(Place, String)> {
    /// With more, a reader of several castles would meet them again too soon.
    const MOST_SIGNS: usize = 2;
    let (stream, mut signs) = (&mut teller.stream("wants"), Vec::new());
    for (nth, person) in household.iter_mut().enumerate().filter(|(_, person)| person.secret.is_empty()) {
        teller.name("who", blank(Named::Person(PersonId::at(nth))));
        let [secret, sign] = want(teller, person.office, stream);
        person.secret = secret;
        let bedroom = person.by_night.room(teller.castle).filter(|room| room.purpose != RoomUse::KeepHall);
        signs.extend((bedroom.is_some() && !sign.is_empty()).then_some((person.by_night, sign)));
    }
    stream.shuffle(&mut signs);
    signs.truncate(MOST_SIGNS);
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
    let styles = Styles { names, lord: titles.of_a_lord(castle.facts.wealth), priest: &titles.priest };
    let stream = &mut castle.seed.stream("lore").fork("family").fork(name);
    for office in [Office::Castellan, Office::Consort, Office::Heir] {
        let Some(place) = holder(household, office).map(PersonId::index) else { continue };
        let sex = match office {
            Office::Castellan => sex,
            Office::Consort => sex.either(Sex::Woman, Sex::Man),
            _ => household[place].sex,
        };
        let name = match office {
            Office::Castellan => name.to_owned(),
            _ => christen(styles, office, sex, None, household, stream),
        };
        (household[place].name, household[place].sex) = (name, sex);
    }
}

/// How a household is named and titled.
#[derive(Clone, Copy)]
struct Styles<'a> {
    names: Names<'a>,
    lord: &'a [String; 2],
    priest: &'a str,
}

/// A name whose given part nobody else has, so that players can tell people apart.
fn christen(
    Styles { names, lord, priest }: Styles<'_>,
    office: Office,
    sex: Sex,
    house: Option<&str>,
    others: &[Person],
    stream: &mut Stream,
) -> String {
    const TRIES: usize = 50;
    let mut unused = |draw: &dyn Fn(&mut Stream) -> String| {
        let is_taken = |name: &str| others.iter().any(|other| other.name.split(' ').any(|word| word == name));
        (0..TRIES).map(|_| draw(stream)).find(|name| !is_taken(name)).unwrap_or_else(|| draw(stream))
    };
    let given = unused(&|stream| names.given_name(sex, stream));
    let title = &lord[sex as usize];
    match (office, house) {
        (Office::Castellan, Some(house)) => titled(title, &format!("{given} {house}")),
        (Office::Heir, Some(house)) => format!("{given} {house}"),
        (Office::Consort, _) if !title.is_empty() => titled(title, &given),
        (Office::Chaplain, _) if !priest.is_empty() => titled(priest, &given),
        (Office::Heir | Office::Page, _) => given,
        _ => format!("{given} {}", unused(&|stream| names.byname(stream))),
    }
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
