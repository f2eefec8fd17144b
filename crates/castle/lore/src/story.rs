//! A castle's past, and who lurks in it if it is a ruin.

use escalade_castle::Moat;

use crate::teller::Teller;
use crate::{Sex, saved};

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

/// Those who live in a ruin.
pub(crate) struct Lurkers {
    /// In the rule book.
    pub people: String,
    pub called: String,
    pub rumour: Rumour,
    /// Their leader's.
    pub want: String,
}

impl Lurkers {
    pub fn deal(teller: &mut Teller<'_>) -> Lurkers {
        let [people, called, said, habits, want] = teller.deal("lurkers", &mut teller.stream("lurkers"));
        let rumour = Rumour { said, secret: format!("The ruin is held by {called}. {habits}") };
        Lurkers { people, called, rumour, want }
    }
}
