//! A knock-out joust, with every course rolled on the combat rules.

use escalade_base::Stream;
use escalade_castle::{PieceId, PieceKind};
use escalade_rules::{Attack, Fighters, Kind, Mount, Quality, Rules, Situation, Weapon, Weight};
use escalade_tradition::titled;

use crate::teller::Teller;
use crate::{Arms, Sex, saved};

const ENTRANTS: usize = 8;
/// A bout is this many courses, and goes on while the riders are level.
const COURSES: u32 = 3;
/// After this many the judges decide.
const MOST_COURSES: u32 = 9;

saved! {
    pub struct Tournament {
        pub piece: PieceId,
        pub prize: String,
        pub entrants: Vec<Entrant>,
        /// The bouts of each round. The last is the final.
        pub rounds: Vec<Vec<Bout>>,
    }

    pub struct Entrant {
        pub name: String,
        pub arms: Arms,
        pub quality: Quality,
        pub repute: String,
    }

    pub struct Bout {
        /// Places in the list of entrants: the winner, then the loser.
        pub riders: [usize; 2],
        /// The lances that each broke.
        pub lances: [u32; 2],
        pub courses: u32,
        /// The loser was thrown.
        pub unhorsed: bool,
    }
}

pub(super) fn hold(teller: &mut Teller<'_>) -> Option<Tournament> {
    let piece = teller.castle.pieces.iter().find(|piece| piece.kind == PieceKind::Tiltyard);
    let piece = piece.filter(|_| teller.tradition.people.tournaments)?.id;
    let stream = &mut teller.stream("tournament");
    let mut given: Vec<String> = Vec::new();
    while given.len() < ENTRANTS {
        let name = teller.names.given_name(Sex::Man, stream);
        given.extend((!given.contains(&name)).then_some(name));
    }
    let entrant = |given| Entrant {
        name: titled(&teller.tradition.titles.knight, &format!("{given} {}", teller.names.house(stream))),
        arms: Arms::devise(&teller.tradition.heraldry, stream),
        quality: *stream.weighted(&[(Quality::A, 2.0), (Quality::B, 3.0), (Quality::C, 3.0), (Quality::D, 1.0)]),
        repute: teller.tell("repute", stream),
    };
    let entrants: Vec<Entrant> = given.into_iter().map(entrant).collect();
    let rounds = knock_out(&entrants, stream);
    Some(Tournament { piece, prize: teller.tell("prize", stream), entrants, rounds })
}

impl Tournament {
    /// The same entrants ride again, with other dice.
    #[must_use]
    pub fn run_again(&self, stream: &mut Stream) -> Tournament {
        Tournament { rounds: knock_out(&self.entrants, stream), ..self.clone() }
    }
}

/// An odd rider out has a bye.
fn knock_out(entrants: &[Entrant], stream: &mut Stream) -> Vec<Vec<Bout>> {
    let mut left: Vec<usize> = (0..entrants.len()).collect();
    let mut rounds = Vec::new();
    while left.len() > 1 {
        let (pairs, bye) = left.as_chunks();
        let round: Vec<Bout> = pairs.iter().map(|&pair| ride(entrants, pair, stream)).collect();
        left = bye.iter().copied().chain(round.iter().map(|bout| bout.riders[0])).collect();
        rounds.push(round);
    }
    rounds
}

/// One rider's blow in one course: a shock attack between heavy lancers, both charging.
fn blow(rules: &Rules, rider: Quality, other: Quality) -> Attack {
    let knight = |quality| Fighters {
        quality,
        weight: Weight::Heavy,
        mount: Mount::Horse,
        weapon: Weapon::Lance,
        shield: true,
        charging: true,
        ..Fighters::default()
    };
    rules.attack(&Situation::new(Kind::Shock, knight(rider), knight(other))).expect("knights may charge each other")
}

/// A hit breaks a lance, and a hit that is not saved unhorses. If both fall, both remount.
fn ride(entrants: &[Entrant], mut riders: [usize; 2], stream: &mut Stream) -> Bout {
    let rules = Rules::standard();
    let [first, second] = riders.map(|rider| entrants[rider].quality);
    let blows = [blow(&rules, first, second), blow(&rules, second, first)];
    let (mut lances, mut courses, mut threw) = ([0, 0], 0, [false, false]);
    while threw[0] == threw[1] && courses < MOST_COURSES && (courses < COURSES || lances[0] == lances[1]) {
        courses += 1;
        for side in 0..2 {
            let roll = rules.roll(&blows[side], stream);
            lances[side] += u32::from(roll.hits > 0);
            threw[side] = roll.unsaved > 0;
        }
    }
    let unhorsed = threw[0] != threw[1];
    let second_wins = match (unhorsed, lances[0] == lances[1]) {
        (true, _) => threw[1],
        (false, false) => lances[1] > lances[0],
        (false, true) => stream.chance(0.5),
    };
    if second_wins {
        riders.reverse();
        lances.reverse();
    }
    Bout { riders, lances, courses, unhorsed }
}
