//! Many trials of one fight, and what they come to.

use std::collections::BTreeMap;

use escalade_base::Seed;
use escalade_battle::{Outcome, Side, Unrecorded};
use serde::Serialize;

use crate::{Stage, Verdict};

/// Fights the trials of these numbers, and gives their verdicts in order. A front end that has threads can use them.
pub type TrialRunner = fn(std::ops::Range<u32>, &(dyn Fn(u32) -> Verdict + Sync)) -> Vec<Verdict>;

impl Stage {
    /// The same `nth` has the same dice on any stage, so that two forecasts can be compared trial by trial.
    pub fn trial(&self, seed: &Seed, nth: u32) -> Verdict {
        self.decide(&seed.nth(nth.into()), &mut Unrecorded)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub trials: Vec<Verdict>,
}

/// How a figure varies over the trials. Eight trials in ten lie from `low` to `high`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ts_rs::TS)]
pub struct Spread {
    pub least: u32,
    pub low: u32,
    pub median: u32,
    pub high: u32,
    pub most: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Summary {
    pub trials: u32,
    pub attacker_wins: u32,
    pub defender_wins: u32,
    #[ts(as = "BTreeMap<String, u32>")]
    pub outcomes: BTreeMap<Outcome, u32>,
    /// Where the attacker's chance lies, with 95 % confidence.
    pub interval: [f64; 2],
    pub figure_turns: u64,
    pub days: Spread,
    pub turns: Spread,
    pub attacker_lost: Spread,
    pub defender_lost: Spread,
}

impl Forecast {
    /// The trials in which a side got what it came for. A defender does so by not losing.
    pub fn successes(&self, side: Side) -> u32 {
        self.trials.iter().filter(|it| (it.winner == Some(Side::Attacker)) == (side == Side::Attacker)).count() as u32
    }

    pub fn spread(&self, figure: impl Fn(&Verdict) -> u32) -> Spread {
        let mut figures: Vec<u32> = self.trials.iter().map(figure).collect();
        figures.sort_unstable();
        let tenth = |tenths: usize| figures.get((figures.len().saturating_sub(1) * tenths + 5) / 10).copied();
        let [least, low, median, high, most] = [0, 1, 5, 9, 10].map(|tenths| tenth(tenths).unwrap_or(0));
        Spread { least, low, median, high, most }
    }

    pub fn summary(&self) -> Summary {
        let wins = |side| self.trials.iter().filter(|verdict| verdict.winner == Some(side)).count() as u32;
        let mut outcomes = BTreeMap::new();
        self.trials.iter().for_each(|verdict| *outcomes.entry(verdict.outcome).or_default() += 1);
        let trials = self.trials.len() as u32;
        Summary {
            trials,
            attacker_wins: wins(Side::Attacker),
            defender_wins: wins(Side::Defender),
            outcomes,
            interval: interval(wins(Side::Attacker), trials),
            figure_turns: self.trials.iter().map(|verdict| verdict.figure_turns).sum(),
            days: self.spread(|verdict| verdict.days),
            turns: self.spread(|verdict| verdict.turns),
            attacker_lost: self.spread(|verdict| verdict.sides.attacker.lost),
            defender_lost: self.spread(|verdict| verdict.sides.defender.lost),
        }
    }
}

/// Wilson's 95 % interval, which stays honest when all the trials or none went one way.
pub fn interval(successes: u32, trials: u32) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (n, share) = (f64::from(trials.max(1)), f64::from(successes) / f64::from(trials.max(1)));
    let middle = share + Z * Z / (2.0 * n);
    let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    [middle - spread, middle + spread].map(|end| (end / (1.0 + Z * Z / n)).clamp(0.0, 1.0))
}
