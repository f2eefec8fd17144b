//! Choosing besiegers, and a day by which they must be done, that leave a siege in doubt.

use std::sync::Arc;

use escalade_base::{Result, Seed, least};
use escalade_battle::{Battlefield, Side};
use escalade_game::{Relief, Scenario, TrialRunner};
use escalade_rules::{Army, muster, muster_for_points};

use crate::kind::Kind;
use crate::work::{FOR_BALANCE, work};

/// The chance that the party's side should have without it: enough to hope for, and too little to rely on.
const AIM: f64 = 0.4;
/// The sieges that are fought at one pressure before the next is chosen; and the fewest and most such batches.
const BATCH: u32 = 8;
const BATCHES: [u32; 2] = [4, 40];
/// Clear of those that the stakes are measured on.
const FIRST_TRIAL: u32 = 100_000;
/// Pressure on the castle goes so many steps either way. Each adds to the besiegers' number, and to their days.
const STEPS: i32 = 20;
/// With none: the besiegers' points for each of the garrison's, and their days.
const ODDS: f64 = 3.6;
const DAY: f64 = 42.0;
const DAYS: [f64; 2] = [12.0, 80.0];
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

/// What the sieges fought so far say of how a castle's chance falls with the pressure: some curves, each with its weight.
struct Belief(Vec<(Curve, f64)>);

#[derive(Clone, Copy)]
struct Curve {
    /// The pressure at which the chance is even, and the steps from there to 85 in 100.
    middle: f64,
    width: f64,
}

impl Curve {
    fn holds(self, pressure: i32) -> f64 {
        let ease = (self.middle - f64::from(pressure)) / self.width;
        0.5 + 0.5 * ease / (1.0 + ease * ease).sqrt()
    }
}

impl Belief {
    fn new() -> Belief {
        let curves =
            (-2 * STEPS..=2 * STEPS).flat_map(|middle| [3.0, 6.0, 12.0].map(|width| (f64::from(middle), width)));
        Belief(curves.map(|(middle, width)| (Curve { middle, width }, 1.0 / (100.0 + middle * middle))).collect())
    }

    fn note(&mut self, pressure: i32, has_held: bool) {
        for (curve, weight) in &mut self.0 {
            *weight *= if has_held { curve.holds(pressure) } else { 1.0 - curve.holds(pressure) };
        }
    }

    /// The one, up to `most`, at which the castle's chance is nearest to `aim`.
    fn pressure_for(&self, aim: f64, most: i32) -> i32 {
        let off =
            |&pressure: &i32| self.0.iter().map(|(it, weight)| (it.holds(pressure) - aim) * weight).sum::<f64>().abs();
        least(-STEPS..=most, off).unwrap_or(-STEPS)
    }
}

/// `by` to the power of `steps`, alike on every platform.
fn compounded(by: f64, steps: i32) -> f64 {
    (0..steps.abs()).map(|_| if steps > 0 { by } else { 1.0 / by }).product()
}

impl Unsettled {
    /// `seed` is that of the armies. With few `trials` of each scene, few are spent on this.
    pub fn settle(
        &self,
        kind: Kind,
        site: &Arc<Battlefield>,
        given: &Scenario,
        (seed, trials): (&Seed, Option<u32>),
        run: TrialRunner,
    ) -> Result<Balance> {
        let Some(castle) = site.castle().filter(|_| self.people.is_some() || self.has_clock) else {
            return Ok(Balance::default());
        };
        let aim = if kind == Kind::Defend { AIM } else { 1.0 - AIM };
        let batches = trials.map_or(BATCHES[1], |trials| (trials / 2).clamp(BATCHES[0], BATCHES[1]));
        let (mut belief, mut most, mut fought, mut spent) = (Belief::new(), STEPS, 0, 0);
        loop {
            let pressure = if fought == 0 { most.min(0) } else { belief.pressure_for(aim, most) };
            let (scenario, balance) = self.varied(site, given, pressure, seed)?;
            match scenario.stage(site) {
                // The ground has no room for so many.
                Err(_) if pressure > -STEPS && self.people.is_some() => most = pressure - 1,
                Ok(stage) if fought < batches && (fought < BATCHES[0] || spent < FOR_BALANCE) => {
                    let numbers = FIRST_TRIAL + fought * BATCH..FIRST_TRIAL + (fought + 1) * BATCH;
                    let verdicts = run(numbers, &|nth| stage.trial(seed, nth));
                    verdicts.iter().for_each(|it| belief.note(pressure, it.winner != Some(Side::Attacker)));
                    (fought, spent) = (fought + 1, spent + work(castle, &verdicts));
                }
                _ => return Ok(balance),
            }
        }
    }

    fn varied(&self, site: &Battlefield, given: &Scenario, pressure: i32, seed: &Seed) -> Result<(Scenario, Balance)> {
        let odds = ODDS * compounded(if self.has_clock { 1.04 } else { 1.06 }, pressure);
        let day = (DAY * compounded(1.055, pressure)).clamp(DAYS[0], DAYS[1]) as u32;
        let (rules, mut scenario, mut balance) = (&site.rules, given.clone(), Balance::default());
        let points = |army: &Army| rules.army_points(&army.dismounted()) as f64;
        // Riders are priced as they will fight, on foot.
        let worth = |people: &str, wanted: f64| {
            let one_man = rules.army_points(&muster(rules, people, 1, seed)?) as f64;
            let first = muster_for_points(rules, people, wanted.max(one_man) as u32, seed)?;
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
