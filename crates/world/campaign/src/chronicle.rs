//! Dates, and the record of what was done.

use std::fmt;

use escalade_game::Season;
use escalade_realm::HoldId;
use serde::{Deserialize, Serialize};

/// A count of seasons from the spring of year 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Date(pub u32);

impl Date {
    pub fn year(self) -> u32 {
        self.0 / 4 + 1
    }

    pub fn season(self) -> Season {
        [Season::Spring, Season::Summer, Season::Autumn, Season::Winter][self.0 as usize % 4]
    }

    pub(crate) fn years_since(self, earlier: Date) -> u32 {
        self.0.saturating_sub(earlier.0) / 4
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} of year {}", self.season(), self.year())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub date: Date,
    pub deed: Deed,
    /// Whole sentences.
    pub text: String,
    /// The castle that it most concerns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub castle: Option<HoldId>,
    /// The number of the fight that it tells of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fight: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Raid,
    /// A siege that failed.
    Siege,
    /// Two kings meet in the field.
    Battle,
    CastleTaken,
    TownTaken,
    Revolt,
    War,
    Peace,
    /// A kingdom has fallen or risen, or its seat has moved.
    Upheaval,
    Succession,
    Repair,
    /// The game master's doing.
    Decree,
}
