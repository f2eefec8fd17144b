//! The kinds of adventure.

use escalade_base::words;
use escalade_battle::Side;
use escalade_lore::{Lore, Office, Place};

words! {
    #[derive(Default, ts_rs::TS)]
    #[ts(rename = "AdventureKind")]
    pub enum Kind {
        BreakIn,
        /// The party is with the besiegers.
        Storm,
        #[default]
        Defend,
    }

    /// What a break-in is for.
    #[derive(ts_rs::TS)]
    pub enum Goal { Prisoner, Proof, Strongroom }
}

impl Kind {
    /// The party's.
    pub fn side(self) -> Side {
        if self == Kind::Defend { Side::Defender } else { Side::Attacker }
    }

    /// What the party wants, as a clause.
    pub fn success(self) -> &'static str {
        match self {
            Kind::BreakIn => "the party gets away with it",
            Kind::Storm => "the castle falls",
            Kind::Defend => "the castle holds",
        }
    }
}

impl Goal {
    /// What it is called in a sentence, and where it is. None if this castle has no such thing.
    pub fn prize(self, lore: &Lore) -> Option<(String, Place)> {
        match self {
            Goal::Prisoner => {
                let prisoner = lore.household.iter().find(|person| person.office == Office::Prisoner);
                prisoner.map(|prisoner| (prisoner.name.clone(), prisoner.by_night))
            }
            Goal::Proof => lore.proof().map(|proof| ("the proof".into(), proof.place)),
            Goal::Strongroom => Some(("the treasure".into(), lore.secrets.treasure.place)),
        }
    }
}
