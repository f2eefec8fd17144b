//! The leader of a party: he picks the way in, fetches a key where that is quicker than the lock, keeps out of sight,
//! and silences those who see him.

use escalade_battle::{Burglary, Goal, Order, Phase, Seat, Stash, Theft};
use escalade_navgraph::SpotId;
use escalade_terrain::DVec2;

use super::chart::{self, Chart, NOISE, Risks, spots_where};
use crate::Commander;
use crate::sense::{self, Sighting, least, order};

/// They fall on a guard who is this near and has seen them, and slip away from the rest.
const IN_THE_WAY_M: f64 = 7.0;
/// They wait for a friend who is this far behind.
const STRAGGLING_M: f64 = 12.0;
/// The turns in the whole night that they will spend on letting rounds go by.
const PATIENCE: u32 = 12;

#[derive(Clone, Copy, PartialEq)]
enum Errand {
    /// That of the lock at this place in the list.
    Key(u32),
    Prize,
    Out,
}

#[derive(Clone, Default)]
pub struct Raiders {
    risks: Option<Risks>,
    errand: Option<Errand>,
    chart: Chart,
    waited: u32,
}

fn beside(seat: &Seat<'_, '_>, stashes: &[Stash]) -> Vec<SpotId> {
    spots_where(seat, |spot| stashes.iter().any(|stash| stash.is_in_reach_of(spot)))
}

impl Commander for Raiders {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        let Some(plan) = &seat.before().burglary else { return };
        let mut guards = sense::enemies(seat);
        guards.retain(|guard| !guard.routing);
        match seat.phase() {
            Phase::Deploy => self.get_in(seat, plan),
            Phase::Move => self.steal(seat, plan, &guards),
            Phase::Shoot if seat.burglary().seen_within(1, seat.turn()).is_some() => {
                for me in sense::shooters(seat) {
                    // A fireball would wake the dead, so it is kept until they are awake.
                    let _ = (seat.burglary().alarm >= Burglary::SEARCHING && sense::blast(seat, &me, &guards))
                        || sense::shoot(seat, &me, &guards, |_, _, range| Some(range));
                }
            }
            _ => {}
        }
    }
}

impl Raiders {
    fn chart(&mut self, seat: &Seat<'_, '_>, plan: &Burglary, thefts: &[Theft], goals: &[SpotId]) -> Chart {
        Chart::toward(seat, plan, self.risks.get_or_insert_with(|| Risks::of(seat, plan)), thefts, goals)
    }

    fn get_in(&mut self, seat: &mut Seat<'_, '_>, plan: &Burglary) {
        let (field, units) = (&seat.site().field, seat.own_units().map(|unit| unit.id).collect::<Vec<_>>());
        let chart = self.chart(seat, plan, &[], &beside(seat, &[plan.prize_at]));
        let ways = plan.ways.iter().map(|way| {
            let mut spots = spots_where(seat, |spot| way.holds(spot));
            spots.retain(|&spot| chart.cost(spot).is_some());
            spots.sort_by_key(|&spot| (escalade_battle::tenths(field.spot(spot).at.distance(way.at)), spot));
            (way, spots)
        });
        let best = ways.filter(|(_, spots)| spots.len() >= units.len()).min_by_key(|(_, spots)| chart.cost(spots[0]));
        let Some((way, spots)) = best else { return };
        for (unit, at) in units.into_iter().zip(spots) {
            let _ = order!(seat, Order::Deploy { unit, at, facing: DVec2::Y }, "the quietest way is {}", way.how);
        }
    }

    /// To the prize, or to the key of a lock on the way there if that makes the whole the shorter.
    fn next_errand(&mut self, seat: &Seat<'_, '_>, plan: &Burglary, from: SpotId) -> (Errand, Chart) {
        let (thefts, prize) = (&seat.burglary().thefts, beside(seat, &[plan.prize_at]));
        let direct = self.chart(seat, plan, thefts, &prize);
        let doors: Vec<_> = direct.steps(from).filter_map(|link| chart::door_across(seat, link.crossing)).collect();
        let mut best = (direct.cost(from).unwrap_or(u32::MAX), Errand::Prize, direct);
        let locks = (0..).zip(&plan.locks).filter(|(nth, _)| !thefts.contains(&Theft::Key(*nth)));
        for (nth, lock) in locks.filter(|(_, lock)| lock.doors.iter().any(|door| doors.contains(door))) {
            let to_key = self.chart(seat, plan, thefts, &beside(seat, &lock.keys));
            let bedside = to_key.steps(from).last().map_or(from, |link| link.to);
            let onward = self.chart(seat, plan, &[&thefts[..], &[Theft::Key(nth)]].concat(), &prize);
            let cost = to_key.cost(from).zip(onward.cost(bedside)).map(|(there, on)| there + NOISE + on);
            if let Some(cost) = cost.filter(|&cost| cost < best.0) {
                best = (cost, Errand::Key(nth), to_key);
            }
        }
        (best.1, best.2)
    }

    fn steal(&mut self, seat: &mut Seat<'_, '_>, plan: &Burglary, guards: &[Sighting]) {
        let (progress, tally, own) = (seat.burglary(), seat.tally(), sense::own(seat));
        let Some(first) = own.first().filter(|_| progress.has_prize() || 2 * tally.fighting >= tally.men()) else {
            let _ = order!(seat, Order::GiveUp, "too few are left to go on");
            return;
        };
        let is_done = match self.errand {
            Some(Errand::Key(nth)) => progress.thefts.contains(&Theft::Key(nth)),
            other => other.is_none(),
        };
        if progress.has_prize() && self.errand != Some(Errand::Out) {
            let ways = spots_where(seat, |spot| plan.way_at(spot).is_some());
            // The middle of each, so that there is room for all.
            let middles = plan.ways.iter().filter_map(|way| {
                least(ways.iter().copied(), |&spot| seat.site().field.spot(spot).at.distance(way.at))
            });
            let middles: Vec<SpotId> = middles.collect();
            (self.errand, self.chart) = (Some(Errand::Out), self.chart(seat, plan, &progress.thefts, &middles));
        } else if is_done {
            let (errand, chart) = self.next_errand(seat, plan, first.spot);
            (self.errand, self.chart) = (Some(errand), chart);
        }
        let hindmost = own.iter().filter(|me| !me.routing).max_by_key(|me| self.chart.cost(me.spot)).copied();
        let (mut in_order, mut has_waited) = (own.clone(), false);
        in_order.sort_by_key(|me| self.chart.cost(me.spot));
        for me in &in_order {
            let is_ahead = hindmost.is_some_and(|last| me.at.distance(last.at) > STRAGGLING_M);
            let waits = is_ahead && self.errand != Some(Errand::Out) && seat.turn().is_multiple_of(2);
            if !sense::restore(seat, &own, me) && !fight(seat, me, guards) && !waits {
                has_waited |= !self.creep(seat, me, guards);
            }
        }
        self.waited += u32::from(has_waited);
    }

    /// Goes on, to a place that is out of sight if there is one. False if he lets a round go by first.
    fn creep(&self, seat: &mut Seat<'_, '_>, me: &Sighting, guards: &[Sighting]) -> bool {
        let Some(mut left) = seat.unit(me.id).map(|unit| seat.move_left(unit)) else { return true };
        let (mut path, mut door) = (Vec::new(), None);
        for link in self.chart.steps(me.spot) {
            door = chart::door_across(seat, link.crossing);
            if door.is_some() || (link.cost > left && !path.is_empty()) {
                break;
            }
            left = left.saturating_sub(link.cost);
            path.push(link.to);
        }
        let watchers = |spot: SpotId| {
            let (at, seat) = (seat.site().field.spot(spot).at, &*seat);
            guards.iter().filter(move |it| it.at.distance(at) <= Burglary::SIGHT_M && seat.can_see(it.spot, spot))
        };
        let is_hidden = |&spot: &SpotId| watchers(spot).next().is_none();
        let (end, is_quiet) = (path.last().copied(), seat.burglary().alarm < Burglary::SEARCHING);
        let cover = path[path.len() / 3..].iter().copied().rfind(is_hidden).filter(|_| is_quiet);
        let is_passing = |guard: &Sighting| seat.unit(guard.id).is_some_and(|it| it.last_turn.moved || it.doings.moved);
        let would_be_met = cover.is_none() && end.is_some_and(|end| watchers(end).any(is_passing));
        if would_be_met && is_quiet && is_hidden(&me.spot) && self.waited < PATIENCE {
            return false;
        }
        let why = match self.errand {
            Some(Errand::Key(_)) => "the key will be quicker than the lock",
            Some(Errand::Out) => "to the quietest way out",
            _ => "on to what they came for",
        };
        let is_engaged = seat.unit(me.id).is_some_and(|unit| seat.is_engaged(unit));
        let order = match (door, cover.or(end)) {
            (_, Some(to)) if is_engaged => Order::Withdraw { unit: me.id, to },
            (Some(door), _) => Order::Move { unit: me.id, goal: Goal::Part(door), by: None },
            (None, Some(to)) => Order::Move { unit: me.id, goal: Goal::Spot(to), by: None },
            (None, None) => return true,
        };
        let _ = order!(seat, order, "{why}");
        true
    }
}

/// Says whether he is taken up with a guard. Once the horn has sounded, a party that has the prize only runs.
fn fight(seat: &mut Seat<'_, '_>, me: &Sighting, guards: &[Sighting]) -> bool {
    let (progress, is_engaged) = (seat.burglary(), seat.unit(me.id).is_some_and(|unit| seat.is_engaged(unit)));
    let is_seen = progress.seen_within(1, seat.turn()).is_some();
    let must =
        if progress.alarm >= Burglary::HORN { is_engaged && !progress.has_prize() } else { is_engaged || is_seen };
    let near = guards.iter().filter(|it| must && me.walk_to(it.at) <= IN_THE_WAY_M && seat.can_see(me.spot, it.spot));
    let Some(guard) = least(near, |guard| me.walk_to(guard.at)) else { return must && is_engaged };
    let _ = order!(seat, Order::Move { unit: me.id, goal: Goal::Unit(guard.id), by: None }, "silence them");
    true
}
