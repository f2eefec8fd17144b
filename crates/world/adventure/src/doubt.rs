//! Choosing besiegers, and a day by which they must be done, that leave a siege in doubt.

use std::sync::Arc;

use escalade_base::{Result, Seed};
use escalade_battle::{Battlefield, Side};
use escalade_game::{Relief, Scenario, Trial, TrialRunner};
use escalade_rules::{Army, muster, muster_for_points};

use crate::kind::Kind;

/// The chance that the party's side should have without it: enough to hope for, and too little to rely on.
const AIM: f64 = 0.36;
const NEAR_ENOUGH: f64 = 0.1;
const TRIALS: u32 = 20;
/// The besiegers' points for each of the garrison's, to begin with, and the step from one try to the next.
const ODDS: f64 = 3.3;
const STEP: f64 = 1.35;
const MOST_ARMIES: usize = 5;
const DAYS: [u32; 2] = [16, 64];
const MOST_DAYS_TRIED: usize = 2;
/// A relief's points for each of the besiegers': so many that its coming is the end.
const RELIEF: f64 = 1.6;

/// What a request has left open.
#[derive(Clone, Debug, Default)]
pub struct Unsettled {
    /// The people of the besiegers, if their number is wanted, and any creatures that march with them.
    pub people: Option<String>,
    pub creatures: Option<(String, u32)>,
    /// Whether a day is wanted; and the people of the relief that comes on it, if it is not the besiegers' last.
    pub has_clock: bool,
    pub relief: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Balance {
    pub men: Option<u32>,
    pub day: Option<u32>,
    pub relief_men: Option<u32>,
}

/// How far a day is in doubt. Were it certain, the first scene that bought a few days would settle the siege.
pub fn leeway(day: u32) -> u32 {
    day / 3
}

impl Unsettled {
    /// `seed` is that of the armies.
    pub fn settle(
        &self,
        kind: Kind,
        site: &Arc<Battlefield>,
        given: &Scenario,
        seed: &Seed,
        run: TrialRunner,
    ) -> Result<Balance> {
        let aim = if kind == Kind::Defend { AIM } else { 1.0 - AIM };
        let mut tried: Vec<(f64, Balance)> = Vec::new();
        // How far above the aim the castle's chance is, and the days on which it fell. An army that has no room on the
        // ground is too many.
        let mut excess = |odds: f64, day: u32| -> Result<(f64, Vec<u32>)> {
            let (scenario, balance) = self.varied(site, given, odds, day, seed)?;
            let Ok(stage) = scenario.stage(site) else { return Ok((-1.0, vec![0; TRIALS as usize])) };
            let verdicts = run(0..TRIALS, &|nth| Trial::fight(&stage, seed, nth).verdict);
            let falls: Vec<u32> =
                verdicts.iter().filter(|it| it.winner == Some(Side::Attacker)).map(|it| it.days).collect();
            let above = 1.0 - falls.len() as f64 / f64::from(TRIALS) - aim;
            tried.push((above.abs(), balance));
            Ok((above, falls))
        };
        let (mut odds, mut step, mut last) = (ODDS, STEP, None);
        for _ in 0..if self.people.is_some() { MOST_ARMIES } else { 1 } {
            let (above, falls) = excess(odds, DAYS[1])?;
            let guess = |day: u32| {
                let beaten =
                    |fall: &u32| f64::from((day + leeway(day)).saturating_sub(*fall)) / f64::from(2 * leeway(day));
                1.0 - falls.iter().map(|fall| beaten(fall).min(1.0)).sum::<f64>() / f64::from(TRIALS) - aim
            };
            let is_too_weak = match above {
                _ if above.abs() <= NEAR_ENOUGH => break,
                _ if above > 0.0 || !self.has_clock => above > 0.0,
                _ if guess(DAYS[0]) < -NEAR_ENOUGH && self.people.is_some() => false,
                _ => {
                    // Besiegers who are short of time hurry, so a guess from how they go at leisure has to be tried.
                    let mut day = (DAYS[0]..DAYS[1]).find(|&day| guess(day) <= 0.0).unwrap_or(DAYS[1]);
                    for _ in 0..MOST_DAYS_TRIED {
                        let (above, _) = excess(odds, day)?;
                        if above.abs() <= NEAR_ENOUGH {
                            break;
                        }
                        day = day
                            .saturating_add_signed((above * f64::from(2 * leeway(day))).round() as i32)
                            .max(DAYS[0] / 2);
                    }
                    break;
                }
            };
            step = if last.replace(is_too_weak) == Some(!is_too_weak) { step.sqrt() } else { step };
            odds = if is_too_weak { odds * step } else { odds / step };
        }
        let best = tried.into_iter().rev().min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or_else(|| Ok(self.varied(site, given, 1.0, DAYS[1], seed)?.1), |(_, balance)| Ok(balance))
    }

    fn varied(
        &self,
        site: &Battlefield,
        given: &Scenario,
        odds: f64,
        day: u32,
        seed: &Seed,
    ) -> Result<(Scenario, Balance)> {
        let (rules, mut scenario, mut balance) = (&site.rules, given.clone(), Balance::default());
        let points = |army: &Army| rules.army_points(&army.dismounted()) as f64;
        // Riders are priced as they will fight, on foot.
        let worth = |people: &str, wanted: f64| {
            let least = rules.army_points(&muster(rules, people, 1, seed)?) as f64;
            let first = muster_for_points(rules, people, wanted.max(least) as u32, seed)?;
            muster(rules, people, ((f64::from(first.heads()) * wanted / points(&first).max(1.0)) as u32).max(1), seed)
        };
        if let Some(people) = &self.people {
            let host = worth(people, odds * points(&given.armies.defender))?;
            let creatures =
                self.creatures.as_ref().map(|(people, count)| muster(rules, people, *count, seed)).transpose()?;
            balance.men = Some(host.heads());
            scenario.armies.attacker = Army::joined([host].into_iter().chain(creatures))?;
        }
        if let Some(plan) = scenario.siege.as_mut().filter(|_| self.has_clock) {
            let relief = self
                .relief
                .as_ref()
                .map(|people| worth(people, RELIEF * points(&scenario.armies.attacker)))
                .transpose()?;
            (balance.day, balance.relief_men) = (Some(day), relief.as_ref().map(Army::heads));
            plan.leeway = leeway(day);
            (plan.deadline, plan.relief) = (relief.is_none().then_some(day), relief.map(|army| Relief { day, army }));
        }
        Ok((scenario, balance))
    }
}
