//! The trouble that a castle is in now, as it runs through the rumour, a job, people's wants and the rooms.

use escalade_base::Stream;
use escalade_castle::{Castle, RoomUse};
use escalade_tradition::{Site, Tale};

use crate::cast::Cast;
use crate::household::holder;
use crate::mention::blank;
use crate::place::rooms;
use crate::story::Lurkers;
use crate::teller::{Teller, has_all_named_in};
use crate::{Find, FindKind, Named, Notice, Person, Place, Rumour};

pub(crate) struct Plot {
    pub rumour: Rumour,
    /// How the household is made up.
    pub house: String,
    pub job: Option<Notice>,
    /// The signs and the proof.
    pub finds: Vec<Find>,
}

impl Plot {
    /// Those who are caught up in the castle's tales get their manners and wants from them.
    pub fn tell(teller: &mut Teller<'_>, cast: &Cast<'_>, household: &mut [Person]) -> Plot {
        let (castle, situation, stream) = (teller.castle, cast.situation, &mut teller.stream("trouble"));
        let culprit = situation.culprit.and_then(|office| holder(household, office));
        let sites = situation.hidden.iter().copied().chain(situation.culprit.map(Site::Bed));
        let mut sites = sites.chain([RoomUse::Store, RoomUse::KeepHall].map(Site::Room));
        let place = sites.find_map(|site| places(castle, household, site, stream).pop());
        let place = place.unwrap_or(Place::Piece(castle.refuge().id));
        teller.name("hidden", place.name(castle));

        let (mut finds, mut house) = (Vec::new(), String::new());
        if let Some(tale) = cast.household {
            [house] = run_through(teller, tale, household, &mut finds, &mut stream.fork("house"));
        }
        let [said, mut truth, next, proof, title, text] = run_through(teller, situation, household, &mut finds, stream);
        if !situation.texts[1].contains("{hidden}") {
            truth = format!("{truth} The proof is in {}.", place.name(castle));
        }
        let against = culprit.map(|id| format!("Proof against {}.", blank(Named::Person(id))));
        let what: Vec<_> = against.into_iter().chain([proof]).chain(hiding_place(teller, place, stream)).collect();
        finds.push(Find { place, what: what.join(" "), kind: FindKind::Key });
        let secret = format!("This leads to the castle's own trouble. {truth}");
        Plot {
            rumour: Rumour { said, secret: format!("{truth} If nobody acts: {next}") },
            house,
            job: Some(Notice { title, text, reward: Notice::reward(castle, stream) * 2, secret }),
            finds,
        }
    }

    pub fn of_a_ruin(lurkers: Lurkers) -> Plot {
        Plot { rumour: lurkers.rumour, house: String::new(), job: None, finds: Vec::new() }
    }
}

/// Gives out a tale's manners, wants and signs, and words its own texts.
fn run_through<const TEXTS: usize>(
    teller: &Teller<'_>,
    tale: &Tale<TEXTS>,
    household: &mut [Person],
    finds: &mut Vec<Find>,
    stream: &mut Stream,
) -> [String; TEXTS] {
    let (castle, slots) = (teller.castle, stream.fork("slots"));
    for person in &mut *household {
        if let Some(manner) = tale.role(person.office).and_then(|role| role.manner.as_ref()) {
            person.manner = teller.worded(manner, &slots);
        }
        if let Some((_, want)) = tale.wants.iter().find(|(office, want)| *office == person.office && teller.fits(want))
        {
            person.secret = teller.worded(want, &slots);
        }
    }
    for (site, sign) in tale.signs.iter().filter(|(_, sign)| teller.fits(sign)) {
        let can_hold_it = |place: &Place| place.room(castle).is_some_and(|room| has_all_named_in(room, sign));
        let place = places(castle, household, *site, stream).into_iter().rfind(can_hold_it);
        finds.extend(place.map(|place| Find { place, what: teller.worded(sign, &slots), kind: FindKind::Sign }));
    }
    tale.texts.each_ref().map(|text| teller.worded(text, &slots))
}

/// Those that a site may be. The likeliest is last: a room where someone of the household works, or else one that is
/// named for its use.
fn places(castle: &Castle, household: &[Person], site: Site, stream: &mut Stream) -> Vec<Place> {
    let purpose = match site {
        Site::Bed(office) => return Vec::from_iter(holder(household, office).map(|id| household[id.index()].by_night)),
        Site::Room(purpose) => purpose,
    };
    let mut found: Vec<_> = rooms(castle).filter(|(_, room)| room.purpose == purpose).collect();
    found.retain(|(part, _)| castle.piece(part.piece).ward.is_some() || purpose == RoomUse::Taproom);
    // What is walled up has not been visited lately.
    let walled_up = castle.hidden_floors();
    found.retain(|(part, _)| !walled_up.contains(&part.id));
    stream.shuffle(&mut found);
    found.sort_by_cached_key(|(part, room)| {
        let is_a_workplace = household.iter().any(|person| person.by_day == Place::Floor(part.id));
        (is_a_workplace, room.name.to_lowercase().contains(&purpose.to_string()))
    });
    found.into_iter().map(|(part, _)| Place::Floor(part.id)).collect()
}

/// Where a search finds the proof, among the things that really stand in its room.
fn hiding_place(teller: &mut Teller<'_>, place: Place, stream: &mut Stream) -> Option<String> {
    let mut things: Vec<_> = place.room(teller.castle)?.furnishings.iter().map(|thing| thing.kind).collect();
    things.sort();
    things.dedup();
    stream.shuffle(&mut things);
    let [spot] = things.iter().find_map(|thing| teller.fresh(&format!("hiding-{thing}"), stream))?;
    Some(format!("Look {spot}."))
}
