//! What the two sides have said to each other.

use escalade_base::words;
use escalade_battle::{BySide, Side};
use serde::{Deserialize, Serialize};

words! {
    /// The kindest come first.
    #[derive(Default)]
    pub enum Terms {
        /// The garrison marches out free.
        #[default]
        Honours,
        /// It is spared, and held to ransom.
        Ransom,
        /// It is promised nothing.
        None,
    }
}

impl Terms {
    /// What the garrison gets, as it stands in a sentence.
    pub fn words(self) -> &'static str {
        match self {
            Terms::Honours => "a free march out",
            Terms::Ransom => "their lives, for a ransom",
            Terms::None => "no promise of mercy",
        }
    }
}

/// What a garrison asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub terms: Terms,
    /// It yields after so many days unless it is relieved; with 0, at once.
    pub days: u32,
}

/// A day agreed for the castle's surrender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Truce {
    pub terms: Terms,
    /// The last day on which relief may come.
    pub until: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parley {
    /// It stands until the next assault.
    pub offer: Option<Terms>,
    /// It waits for the besiegers' answer.
    pub asked: Option<Request>,
    pub truce: Option<Truce>,
    /// Every summons and request so far, with its day.
    pub proposals: BySide<Vec<(u32, Request)>>,
    /// The side that has broken a truce.
    pub forsworn: Option<Side>,
    /// The besiegers have sworn to give no quarter.
    pub is_to_the_death: bool,
    /// The days on which a bribe was tried.
    pub bribes: Vec<u32>,
}
