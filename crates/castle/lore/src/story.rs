//! A castle's past, and the trouble that it is in now.

use escalade_base::{Seed, Stream};
use escalade_castle::{Moat, RoomUse};

use crate::household::holder;
use crate::mention::blank;
use crate::teller::Teller;
use crate::{Find, Named, Notice, Person, Sex, saved};

saved! {
    pub struct Rumour {
        /// What anyone in the neighbourhood will tell.
        pub said: String,
        /// What lies behind it.
        pub secret: String,
    }
}

pub(crate) fn history(teller: &mut Teller<'_>) -> String {
    let facts = &teller.castle.facts;
    let stream = &mut teller.stream("history");
    let ago = 10 * stream.whole(3, 7);
    teller.name("founder", teller.names.noble(Sex::Man, stream));
    teller.name("ago", ago);
    teller.name("age", ago + 10 * stream.whole(5, 18));
    let site = match (facts.rock_levels, facts.moat) {
        (1.., _) => "site-rock",
        (_, Moat::Wet) => "site-water",
        _ => "site-land",
    };
    let past = ["founding", site, "event"].map(|deck| teller.tell(deck, stream)).join(" ");
    let lately = match facts.ruin {
        true => teller.tell("fall", stream),
        false => teller.of_the_lord("tenure", stream).map_or_else(|| teller.tell("tenure", stream), |[it]| it),
    };
    format!("{past} {lately}")
}

/// One situation, which runs through the rumour, a job, what people want, and what is seen and hidden in rooms.
pub(crate) struct Plot {
    pub rumour: Rumour,
    pub proof: Option<Find>,
    pub job: Option<Notice>,
    pub signs: Vec<(RoomUse, String)>,
}

impl Plot {
    /// Those who are caught up in it get their wants from it.
    pub fn deal(teller: &mut Teller<'_>, household: &mut [Person]) -> Plot {
        let stream = &mut teller.stream("trouble");
        let all = &teller.tradition.prose.situations;
        let mut likely: Vec<_> = all.iter().map(|it| (it, teller.weight(it.voice, it.is_own))).collect();
        likely.retain(|(it, weight)| *weight > 0.0 && it.story().iter().all(|text| teller.fits(text)));
        let situation =
            if likely.is_empty() { stream.pick(all) } else { in_turn(&likely, &teller.castle.seed, stream) };
        let slots = stream.fork("slots");
        let [said, truth, next, proof, title, work] = situation.story().map(|text| teller.worded(text, &slots));
        for (office, want) in situation.wants.iter().filter(|(_, want)| teller.fits(want)) {
            if let Some(id) = holder(household, *office) {
                household[id.index()].secret = teller.worded(want, &slots);
            }
        }
        let signs = situation.signs.iter().filter(|(_, sign)| teller.fits(sign));
        let id = holder(household, situation.culprit).expect("an office always held");
        let (bedroom, name) = (household[id.index()].by_night, blank(Named::Person(id)));
        let secret = format!("This leads to the castle's own trouble. {truth}");
        let whole = format!("{truth} The proof is in {}. If nobody acts: {next}", bedroom.name(teller.castle));
        Plot {
            rumour: Rumour { said, secret: whole },
            proof: Some(Find { place: bedroom, what: format!("Proof against {name}. {proof}") }),
            job: Some(Notice { title, text: work, reward: Notice::reward(teller.castle, stream) * 2, secret }),
            signs: signs.map(|(purpose, sign)| (*purpose, teller.worded(sign, &slots))).collect(),
        }
    }
}

/// One of some choices, by weight. Seeds that are counted on step round them by the golden ratio, so that castles which
/// are made in a row do not get the same one.
fn in_turn<T: Copy>(choices: &[(T, f64)], seed: &Seed, stream: &mut Stream) -> T {
    const GOLDEN: u32 = 0x9E37_79B9;
    let Some(number) = seed.number() else { return *stream.weighted(choices) };
    let share = f64::from((number as u32).wrapping_mul(GOLDEN)) / f64::from(u32::MAX);
    let mut left = share * choices.iter().map(|(_, weight)| weight).sum::<f64>();
    let reached = choices.iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    reached.unwrap_or(&choices[0]).0
}

/// Those who live in a ruin.
pub(crate) struct Lurkers {
    /// In the rule book.
    pub people: String,
    pub called: String,
    said: String,
    habits: String,
    /// Their leader's.
    pub want: String,
}

impl Lurkers {
    pub fn deal(teller: &mut Teller<'_>) -> Lurkers {
        let [people, called, said, habits, want] = teller.deal("lurkers", &mut teller.stream("lurkers"));
        Lurkers { people, called, said, habits, want }
    }

    pub fn plot(self) -> Plot {
        let secret = format!("The ruin is held by {}. {}", self.called, self.habits);
        Plot { rumour: Rumour { said: self.said, secret }, proof: None, job: None, signs: Vec::new() }
    }
}
