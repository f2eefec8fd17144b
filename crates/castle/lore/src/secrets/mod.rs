//! What a party must find out for itself: the watch, the locks, the treasure and the ways in.

pub(crate) mod locks;
mod watch;
mod ways;

use escalade_base::saved::is_default;
use escalade_base::words;
use escalade_castle::{Castle, RoomUse, Wealth};

pub use locks::{Hours, Lock, LockGrade};
pub use watch::{Patrol, Post, Stop, Watch};
pub use ways::{WayIn, WayInKind};

use crate::place::{floors, room_for};
use crate::teller::Teller;
use crate::{Garrison, Person, Place, saved};

saved! {
    pub struct Secrets {
        pub ways_in: Vec<WayIn>,
        pub posts: Vec<Post>,
        pub patrols: Vec<Patrol>,
        /// Tonight's challenge and its answer. A ruin has none.
        pub watchword: Option<String>,
        pub locks: Vec<Lock>,
        pub treasure: Treasure,
        pub finds: Vec<Find>,
    }

    /// What is in the strongroom, or is hidden in a ruin.
    pub struct Treasure {
        pub place: Place,
        /// In pennies.
        pub silver: u32,
        pub things: Vec<String>,
        /// What protects it, besides any lock.
        pub safeguard: String,
    }

    /// What only the game master is told of a place.
    pub struct Find {
        pub place: Place,
        pub what: String,
        #[serde(default, skip_serializing_if = "is_default")]
        pub kind: FindKind,
    }
}

words! {
    #[derive(Default)]
    pub enum FindKind {
        /// What a search turns up, or a danger that lies in wait.
        #[default]
        Hidden,
        /// It is in plain sight, and points to a secret.
        Sign,
        /// It is hidden, and would settle the castle's trouble.
        Key,
    }
}

impl Find {
    pub(crate) fn hidden(place: Place, what: String) -> Find {
        Find { place, what, kind: FindKind::Hidden }
    }

    /// In a version 1 file it is known only by its words.
    pub(crate) fn is_proof(&self) -> bool {
        self.kind == FindKind::Key || self.what.starts_with("Proof against")
    }
}

pub(crate) fn hide(
    teller: &mut Teller<'_>,
    household: &[Person],
    garrison: &Garrison,
    mut finds: Vec<Find>,
) -> Secrets {
    let castle = teller.castle;
    let treasure = treasure(teller);
    let (posts, patrols) = watch::set(castle, garrison.army.heads());
    if castle.facts.ruin {
        finds.extend(hazards(teller));
    }
    finds.extend(walled_up(teller));
    finds.sort_by_key(|find| find.place);
    Secrets {
        ways_in: ways::find(teller, &posts, &patrols),
        watchword: (!castle.facts.ruin).then(|| teller.tell("watchword", &mut teller.stream("watchword"))),
        locks: locks::fit(castle, household),
        posts,
        patrols,
        treasure,
        finds,
    }
}

/// Sets the watch afresh, for another garrison or an altered plan.
pub(crate) fn set_watch(castle: &Castle, secrets: &mut Secrets, garrison: u32) {
    (secrets.posts, secrets.patrols) = watch::set(castle, garrison);
    ways::look_beyond(castle, &mut secrets.ways_in, &secrets.posts, &secrets.patrols);
}

fn treasure(teller: &mut Teller<'_>) -> Treasure {
    let castle = teller.castle;
    let stream = &mut teller.stream("treasure");
    let keep = Place::Piece(castle.refuge().id);
    let pennies = match castle.facts.wealth {
        Wealth::Poorest => 600,
        Wealth::Middling => 4_000,
        Wealth::Rich => 15_000,
        Wealth::Richest => 50_000,
    };
    let silver = 10 * stream.whole(pennies / 20, pennies * 3 / 20);
    if castle.facts.ruin {
        let anywhere: Vec<Place> = floors(castle).map(|(part, _)| Place::Floor(part.id)).chain([keep]).collect();
        let place = room_for(castle, RoomUse::Cellar).unwrap_or(*stream.pick(&anywhere));
        let things = vec![teller.tell("hoard", stream)];
        return Treasure { place, silver: silver / 5, things, safeguard: teller.tell("ward-of-hoard", stream) };
    }
    Treasure {
        place: room_for(castle, RoomUse::Strongroom).unwrap_or(keep),
        silver,
        things: (0..2 + castle.facts.wealth as u32).map(|_| teller.tell("treasure", stream)).collect(),
        safeguard: teller.tell("ward-of-treasure", stream),
    }
}

/// What is in the room of the vaults that has no way in but a secret one.
fn walled_up(teller: &mut Teller<'_>) -> Option<Find> {
    let castle = teller.castle;
    let room = castle.hidden_floors().into_iter().map(Place::Floor).rfind(|floor| floor.room(castle).is_some())?;
    let hoard = teller.tell("hoard", &mut teller.stream("walled up"));
    Some(Find::hidden(room, format!("{hoard}.")))
}

fn hazards(teller: &mut Teller<'_>) -> Vec<Find> {
    const HAZARDS: usize = 3;
    let stream = &mut teller.stream("hazards");
    let mut places: Vec<Place> = teller.castle.key().iter().map(|entry| Place::Piece(entry.piece.id)).collect();
    stream.shuffle(&mut places);
    places.into_iter().take(HAZARDS).map(|place| Find::hidden(place, teller.tell("hazard", stream))).collect()
}
