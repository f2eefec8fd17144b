//! What an adventure's scenes are worth. Each figure is the times in 100 that things end as the party wants.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "AdventureOdds")]
pub struct Odds {
    /// Behind each figure of a stake, and `idle`.
    pub trials: u32,
    /// With no scene played; or in a break-in, with all left to the dice.
    pub idle: u32,
    /// With every scene won, and with every scene lost.
    pub won: u32,
    pub lost: u32,
    pub scenes: Vec<Stake>,
}

/// With this one scene won or lost, on the same seeds. The others are won and lost by turns, or left to the dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct Stake {
    pub id: String,
    pub won: u32,
    pub lost: u32,
}

pub(crate) fn in_100(successes: u32, trials: u32) -> u32 {
    (100.0 * f64::from(successes) / f64::from(trials.max(1))).round() as u32
}

/// How far out a figure from so many trials may be, 19 times in 20.
pub fn margin(trials: u32) -> u32 {
    (98.0 / f64::from(trials.max(1)).sqrt()).round() as u32
}

impl Odds {
    pub fn stake(&self, id: &str) -> Option<&Stake> {
        self.scenes.iter().find(|stake| stake.id == id)
    }
}

impl Stake {
    /// From the successes in so many trials each way. Winning is taken to do no harm, so counts that have come out the
    /// wrong way round are pooled.
    pub fn counted(id: &str, [won, lost]: [u32; 2], trials: u32) -> Stake {
        let [won, lost] = match won < lost {
            true => [in_100(won + lost, 2 * trials); 2],
            false => [won, lost].map(|count| in_100(count, trials)),
        };
        Stake { id: id.into(), won, lost }
    }

    /// `success` is what the party wants, as a clause.
    pub fn told(&self, success: &str) -> String {
        match *self {
            Stake { won, lost, .. } if won > lost => format!("Won, {success} {won} times in 100; lost, {lost}."),
            Stake { won, .. } => {
                format!("Won or lost, {success} about {won} times in 100: what it changes is too little to measure.")
            }
        }
    }
}
