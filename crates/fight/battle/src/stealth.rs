//! The end of a turn in a raid by stealth: locks, keys, the prize and the alarm.

use escalade_terrain::DVec3;

use crate::{Battle, Burglary, Cause, Ending, Event, Nerve, Outcome, Side, Theft, Unit};

/// A raider who is seen from this near is known for a stranger.
const CHALLENGE_M: f64 = 12.0;
/// The alarm rises no oftener than once in so many turns, which is the time that there is to silence a sentry.
const TURNS_A_STEP: u32 = 3;

impl Battle<'_> {
    fn is_by(&self, unit: &Unit, at: DVec3) -> bool {
        self.state.spots(unit).any(|spot| self.site.field.spot(spot).at.distance(at) <= Burglary::REACH_M)
    }

    pub(crate) fn burgle(&mut self, plan: &Burglary) {
        for unit in self.roll_call(|unit| unit.side == Side::Attacker && unit.nerve != Nerve::Routing) {
            let raider = self.state.unit(unit);
            let keys = (0..).zip(&plan.locks).filter(|(_, lock)| lock.keys.iter().any(|&key| self.is_by(raider, key)));
            let mut thefts: Vec<Theft> = keys.map(|(nth, _)| Theft::Key(nth)).collect();
            thefts.extend(self.is_by(raider, plan.prize_at).then_some(Theft::Prize));
            thefts.retain(|theft| !self.state.burglary.thefts.contains(theft));
            let is_shut = |&door: &_| {
                self.site.part(door).door().is_some() && self.state.is_solid(door) && self.is_at(raider, door)
            };
            let door = raider.doings.breaking.filter(is_shut);
            thefts.into_iter().for_each(|theft| self.emit(Event::Burgled { unit, theft }));
            if let Some(door) = door {
                self.emit(Event::Burgled { unit, theft: Theft::Pick(door) });
                let done = &self.state.burglary.thefts;
                let lock = (0..)
                    .zip(&plan.locks)
                    .find(|(nth, lock)| lock.doors.contains(&door) && !done.contains(&Theft::Key(*nth)));
                if done.iter().filter(|&&it| it == Theft::Pick(door)).count() as u32
                    >= lock.map_or(1, |(_, lock)| lock.turns)
                {
                    self.emit(Event::Opened { door, by: unit, in_passing: false });
                }
            }
        }
        let (state, progress) = (&self.state, &self.state.burglary);
        let sees = |guard: &Unit, raider: &Unit| {
            let is_in_sight = || state.spots(guard).any(|a| state.spots(raider).any(|b| self.can_see(a, b)));
            self.are_within(guard, raider, CHALLENGE_M) && is_in_sight()
        };
        let witness = state
            .units_of(Side::Defender)
            .find(|guard| state.units_of(Side::Attacker).any(|raider| sees(guard, raider)));
        let is_due = progress.alarm == 0 || state.turn >= progress.risen + TURNS_A_STEP;
        if let Some(unit) = witness.map(|guard| guard.id).filter(|_| is_due && progress.alarm < Burglary::ROUSED) {
            self.emit(Event::Alarmed { unit, step: progress.alarm + 1 });
        }
    }

    pub(crate) fn judge_burglary(&self, plan: &Burglary) -> Option<Ending> {
        let raiders = self.state.units_of(Side::Attacker).filter(|unit| unit.nerve != Nerve::Routing);
        let mut spots =
            raiders.flat_map(|unit| self.state.spots(unit)).map(|spot| self.site.field.spot(spot)).peekable();
        let is_out = |spot: &escalade_navgraph::Spot| spot.plan().distance(plan.way_at) <= Burglary::WAY_OUT_M;
        let (outcome, cause) = match spots.peek().copied() {
            None => (Outcome::Lost, Cause::Destroyed),
            Some(_) if self.state.burglary.has_prize() && spots.all(is_out) => (Outcome::Won, Cause::Target),
            Some(_) if self.state.turn >= Burglary::DAWN => (Outcome::Lost, Cause::Time),
            Some(_) => return None,
        };
        Some(Ending { outcome, cause })
    }
}
