//! The end of a turn in a raid by stealth: locks, keys, the prize and the alarm.

use escalade_base::least;
use escalade_rules::Dice;

use crate::{Battle, Burglary, Cause, Ending, Event, Nerve, Outcome, Side, Stash, Theft, Unit, UnitId};

/// A guard's chances in 10 of knowing a raider for one, close by and further off. Each step of the alarm adds one.
const CHANCE_CLOSE: u32 = 6;
const CHANCE_FAR: u32 = 2;
/// The chances in 10 that somebody hears a turn's work at a lock, a key being lifted, and the prize being taken.
const NOISE_LOCK: u8 = 2;
const NOISE_KEY: u8 = 3;
const NOISE_PRIZE: u8 = 6;
/// The alarm rises no oftener than once in so many turns, which is the time that there is to silence a sentry.
const TURNS_A_STEP: u32 = 3;

impl Battle<'_> {
    pub(crate) fn burgle(&mut self, plan: &Burglary) {
        let mut picked = Vec::new();
        for unit in self.roll_call(|unit| unit.side == Side::Attacker && unit.nerve != Nerve::Routing) {
            let (raider, field) = (self.state.unit(unit), &self.site.field);
            let is_by = |stash: &Stash| self.state.spots(raider).any(|spot| stash.is_in_reach_of(field.spot(spot)));
            let keys = (0..).zip(&plan.locks).filter(|(_, lock)| lock.keys.iter().any(is_by));
            let mut thefts: Vec<Theft> = keys.map(|(nth, _)| Theft::Key(nth)).collect();
            thefts.extend(is_by(&plan.prize_at).then_some(Theft::Prize));
            thefts.retain(|theft| !self.state.burglary.thefts.contains(theft));
            let is_shut = |&door: &_| {
                self.site.part(door).door().is_some() && self.state.is_solid(door) && self.is_at(raider, door)
            };
            // A lock has room for one pair of hands.
            let door = raider.doings.breaking.filter(is_shut).filter(|door| !picked.contains(door));
            picked.extend(door);
            thefts.extend(door.map(Theft::Pick));
            let noise = thefts.iter().filter_map(|&theft| match theft {
                Theft::Pick(door) => (plan.turns_to_open(door, &self.state.burglary.thefts) > 1).then_some(NOISE_LOCK),
                Theft::Key(_) => Some(NOISE_KEY),
                Theft::Prize => Some(NOISE_PRIZE),
            });
            let noise = noise.max();
            thefts.into_iter().for_each(|theft| self.emit(Event::Burgled { unit, theft }));
            if let Some(needs) = noise {
                self.risk_notice(unit, unit, needs);
            }
            let done = &self.state.burglary.thefts;
            let turns = |door| done.iter().filter(|&&it| it == Theft::Pick(door)).count() as u32;
            if let Some(door) = door.filter(|&door| turns(door) >= plan.turns_to_open(door, done)) {
                self.emit(Event::Opened { door, by: unit, in_passing: false });
            }
        }
        for unit in self.roll_call(|unit| unit.side == Side::Defender) {
            let Some((raider, needs)) = self.glimpse(self.state.unit(unit)) else { continue };
            if self.risk_notice(unit, raider, needs) {
                return;
            }
        }
    }

    /// Says whether the raider is noticed. `unit` is the guard who sees him, or himself if he is only heard.
    fn risk_notice(&mut self, unit: UnitId, raider: UnitId, needs: u8) -> bool {
        let roll = self.roll(|dice| dice.roll(10));
        self.emit(Event::Spied { unit, raider, roll, needs });
        if roll <= needs {
            self.raise_alarm(unit);
        }
        roll <= needs
    }

    /// The nearest raider that a guard could see, and the d10 on which he is known for one.
    fn glimpse(&self, guard: &Unit) -> Option<(UnitId, u8)> {
        let (state, at) = (&self.state, |spot| self.site.field.spot(spot).at);
        let apart_m = |raider: &Unit| {
            let pairs = state.spots(guard).flat_map(|eye| state.spots(raider).map(move |spot| (eye, spot)));
            let near = pairs.filter(|&(eye, spot)| at(eye).distance(at(spot)) <= Burglary::SIGHT_M);
            let seen = near.filter(|&(eye, spot)| self.can_see(eye, spot));
            Some((raider.id, seen.map(|(eye, spot)| at(eye).distance(at(spot))).reduce(f64::min)?))
        };
        let (raider, metres) = least(state.units_of(Side::Attacker).filter_map(apart_m), |it| it.1)?;
        let chance = if metres <= Burglary::CLOSE_M { CHANCE_CLOSE } else { CHANCE_FAR } + state.burglary.alarm;
        Some((raider, if self.is_engaged(guard) { 10 } else { chance.min(10) as u8 }))
    }

    /// By a step, if one is due. `unit` is who has made the noise.
    pub(crate) fn raise_alarm(&mut self, unit: UnitId) {
        let (turn, progress) = (self.state.turn, &self.state.burglary);
        let is_due = progress.alarm == 0 || turn >= progress.risen + TURNS_A_STEP;
        if is_due && progress.alarm < Burglary::ROUSED {
            self.emit(Event::Alarmed { unit, step: progress.alarm + 1 });
        }
    }

    pub(crate) fn judge_burglary(&self, plan: &Burglary) -> Option<Ending> {
        let raiders = self.state.units_of(Side::Attacker).filter(|unit| unit.nerve != Nerve::Routing);
        let mut spots =
            raiders.flat_map(|unit| self.state.spots(unit)).map(|spot| self.site.field.spot(spot)).peekable();
        let (outcome, cause) = match spots.peek().copied() {
            None => (Outcome::Lost, Cause::Destroyed),
            Some(_) if self.state.burglary.has_prize() && spots.all(|spot| plan.way_at(spot).is_some()) => {
                (Outcome::Won, Cause::Target)
            }
            Some(_) if self.state.turn >= Burglary::DAWN => (Outcome::Lost, Cause::Time),
            Some(_) => return None,
        };
        Some(Ending { outcome, cause })
    }
}
