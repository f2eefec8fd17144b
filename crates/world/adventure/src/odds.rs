//! What an adventure's scenes are worth. Each figure counts the trials, all on the same seeds, that end as the party wants.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "AdventureOdds")]
pub struct Odds {
    pub trials: u32,
    /// With no scene played; or in a break-in, with all left to the dice.
    pub idle: u32,
    /// With every scene won, and with every scene lost.
    pub won: u32,
    pub lost: u32,
    pub scenes: Vec<Stake>,
}

/// With this one scene won or lost, and the rest as for `idle`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct Stake {
    pub id: String,
    pub won: u32,
    pub lost: u32,
}

impl Odds {
    pub fn in_100(&self, successes: u32) -> u32 {
        (100.0 * f64::from(successes) / f64::from(self.trials.max(1))).round() as u32
    }

    pub fn stake(&self, id: &str) -> Option<&Stake> {
        self.scenes.iter().find(|stake| stake.id == id)
    }
}
