//! Orders for men who are on or within the walls.

use escalade_battle::{Goal, Order, Seat};

use super::queue::QUEUE;
use super::{StormSurvey, Stormer, Task};
use crate::sense::{Near, Sighting, least, order};

/// An enemy this near is fought, however many others are at him.
const AT_HAND_M: f64 = 6.0;
/// One this near must be dealt with before going on.
const THREAT_M: f64 = 16.0;
/// The men who are of use at the keep at one time.
const AT_THE_KEEP: u32 = 40;

impl Stormer {
    /// The unit inside that is nearest to the gate, and not fighting, goes to open it.
    pub(super) fn send_to_the_gate(&mut self, seat: &Seat<'_, '_>, survey: &StormSurvey) {
        let is_free =
            |me: &&Sighting| seat.unit(me.id).is_some_and(|unit| !seat.is_engaged(unit) && !unit.is_disorganised());
        let is_sent = survey.own.iter().any(|me| self.parties[me.id.index()].opens_gate && is_free(&me));
        let is_wanted = !survey.is_open && survey.own.iter().any(|me| me.ward.is_none() && !me.routing);
        if is_wanted && is_sent {
            return;
        }
        self.parties.iter_mut().for_each(|party| party.opens_gate = false);
        let Some([_, behind]) = survey.gateway.filter(|_| is_wanted && survey.within > 0) else { return };
        let gate = seat.site().field.spot(behind).at;
        let inside = survey.own.iter().filter(|me| me.ward.is_some()).filter(is_free);
        if let Some(me) = least(inside, |me| me.walk_to(gate) + if me.rear.is_none() { 20.0 } else { 0.0 }) {
            self.party(me.id).opens_gate = true;
        }
    }

    pub(super) fn fight_within(&mut self, seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) {
        let (site, unit) = (seat.site(), me.id);
        let party = *self.party(unit);
        if party.task == Task::Direct && survey.own.iter().any(|other| other.id != unit && other.ward.is_some()) {
            return;
        }
        if let Some([before, _]) = survey.gateway.filter(|_| party.opens_gate) {
            let by = party.by.filter(|&by| me.rear.is_none() && seat.unit(unit).is_some_and(|u| seat.can_scale(u, by)));
            let _ = order!(seat, Order::Move { unit, goal: Goal::Spot(before), by }, "open the gate from inside");
            return;
        }
        let inner_ward = site.castle().map(|castle| castle.inner_ward().id);
        if survey.is_crowded
            && me.ward < inner_ward
            && me.ward == me.rear
            && seat.unit(unit).is_some_and(|u| !seat.is_engaged(u))
        {
            return;
        }
        let goal = self.objective(seat, survey, me);
        let is_wanted = !matches!(goal, Goal::Spot(_))
            || me.ward != me.rear
            || men_ahead(seat, survey, me) < if me.rear == inner_ward { AT_THE_KEEP } else { QUEUE };
        if !is_wanted && !self.is_stalled(seat) {
            return;
        }
        let by = self.way_in(seat, survey, me, goal);
        if self.takes_a_breather(seat, survey, me, by) {
            return;
        }
        let _ = match goal {
            Goal::Unit(enemy) => {
                let at = survey.enemies.iter().find(|other| other.id == enemy).map_or(me.spot, |enemy| enemy.spot);
                order!(seat, Order::Move { unit, goal, by }, "clear the defenders from {}", Near(site, at))
            }
            _ => order!(seat, Order::Move { unit, goal, by }, "make for the keep"),
        };
    }

    /// The nearest enemy if he is close, or if the keep is reached; otherwise the keep, from bottom to top.
    pub(super) fn objective(&self, seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) -> Goal {
        let site = seat.site();
        let Some(refuge) = site.refuge() else { return Goal::Spot(me.spot) };
        let fighting = survey.enemies.iter().filter(|enemy| !enemy.routing && enemy.ward <= me.ward);

        let hunted = fighting.filter(|enemy| !site.is_in_keep(enemy.spot) || site.is_in_keep(me.spot));
        let nearest = least(hunted, |enemy| me.walk_to(enemy.at)).filter(|_| me.ward.is_some());
        let is_wanted = |enemy: &&Sighting| {
            let off_m = me.walk_to(enemy.at);
            off_m <= AT_HAND_M
                || ((off_m <= THREAT_M || men_ahead(seat, survey, me) >= AT_THE_KEEP)
                    && is_short_handed(survey, me, enemy))
        };
        match nearest.filter(is_wanted) {
            Some(enemy) => Goal::Unit(enemy.id),
            None if survey.is_keep_entered && me.ward.is_some() => Goal::Spot(site.keep_top().unwrap_or(refuge)),
            None => Goal::Spot(refuge),
        }
    }
}

/// The men who are nearer to the keep. Its door has room for few, so a unit with enough of them is better used elsewhere.
fn men_ahead(seat: &Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) -> u32 {
    let site = seat.site();
    let Some(keep) = site.refuge().filter(|_| !site.is_in_keep(me.spot)) else { return 0 };
    let off = |unit: &Sighting| unit.plan().distance_squared(site.field.spot(keep).plan());
    let is_ahead = |unit: &&Sighting| unit.ward > me.ward || (unit.ward == me.ward && off(unit) < off(me));
    survey.own.iter().filter(is_ahead).map(|unit| unit.men).sum()
}

/// Whether too few men are nearer than this unit to an enemy to be sure of him.
fn is_short_handed(survey: &StormSurvey, me: &Sighting, enemy: &Sighting) -> bool {
    let is_nearer = |unit: &&Sighting| unit.ward >= enemy.ward && unit.walk_to(enemy.at) < me.walk_to(enemy.at);
    survey.own.iter().filter(is_nearer).map(|unit| unit.men).sum::<u32>() < 10 + 3 * enemy.men
}
