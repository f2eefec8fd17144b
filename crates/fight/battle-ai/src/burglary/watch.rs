//! The captain of the watch. Until a raider has been known for one, a shape in the dark is only a shape.

use escalade_battle::{Burglary, Goal, Order, Phase, Seat, Side};
use escalade_terrain::{DVec2, DVec3};

use super::chart::spot_at;
use crate::Commander;
use crate::sense::{self, Sighting, least, order};

/// A challenge is heard so far off, and a torch shows a man.
const EARSHOT_M: f64 = 18.0;
/// A round has reached its stop from this far off.
const AT_THE_STOP_M: f64 = 7.0;
/// The turns for which raiders who were seen are chased, and for which the place is searched.
const CHASE: u32 = 1;
const SEARCH: u32 = 6;

#[derive(Clone, Default)]
pub struct Watch {
    /// For each unit of the watch, the stops that it has passed.
    passed: Vec<usize>,
}

/// For a unit's place in its army, its place in the watch and the stops of its round.
fn round_of<'p>(seat: &Seat<'_, '_>, plan: &'p Burglary, listed: usize) -> Option<(usize, &'p [DVec3])> {
    let nth = (listed + plan.watch.len()).checked_sub(seat.army(Side::Defender).units.len())?;
    Some((nth, &plan.watch.get(nth).filter(|stops| !stops.is_empty())?[..]))
}

impl Commander for Watch {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        let Some(plan) = &seat.before().burglary else { return };
        let (own, mut raiders) = (sense::own(seat), sense::enemies(seat));
        raiders.retain(|it| !it.routing && seat.burglary().seen_within(CHASE, seat.turn()).is_some());
        match seat.phase() {
            Phase::Deploy => {
                let post = |listed| spot_at(seat, round_of(seat, plan, listed)?.1[0]);
                let posts: Vec<_> = seat.own_units().filter_map(|unit| Some((unit.id, post(unit.listed)?))).collect();
                for (unit, at) in posts {
                    let _ = order!(seat, Order::Deploy { unit, at, facing: DVec2::Y }, "it is their post by night");
                }
            }
            Phase::Move => {
                for me in &own {
                    let errand =
                        if sense::restore(seat, &own, me) { None } else { self.errand(seat, plan, me, &raiders) };
                    if let Some((goal, why)) = errand {
                        let _ = order!(seat, Order::Move { unit: me.id, goal, by: None }, "{why}");
                    }
                }
            }
            Phase::Shoot => {
                for me in sense::shooters(seat) {
                    let lit = raiders.iter().filter(|raider| me.at.distance(raider.at) <= EARSHOT_M);
                    sense::shoot(seat, &me, lit, |_, _, range| Some(range));
                }
            }
            Phase::Charge => {}
        }
    }
}

impl Watch {
    fn errand(
        &mut self,
        seat: &Seat<'_, '_>,
        plan: &Burglary,
        me: &Sighting,
        raiders: &[Sighting],
    ) -> Option<(Goal, &'static str)> {
        let (progress, at) = (seat.burglary(), |spot| seat.site().field.spot(spot).at);
        let near = raiders.iter().filter(|raider| me.walk_to(raider.at) <= EARSHOT_M);
        if let Some(raider) = least(near, |raider| me.walk_to(raider.at)) {
            return Some((Goal::Unit(raider.id), "there are strangers within the walls"));
        }
        let is_heard = |&spot: &_| progress.alarm >= Burglary::SEARCHING || me.walk_to(at(spot)) <= EARSHOT_M;
        if let Some(spot) = progress.seen_within(SEARCH, seat.turn()).filter(is_heard) {
            return Some((Goal::Spot(spot), "search where they were seen"));
        } else if progress.alarm >= Burglary::HORN {
            let (to, why) = match progress.has_prize() {
                true => (plan.ways[me.id.index() % plan.ways.len()].at, "stop the ways out"),
                false => (plan.prize_at.at, "see that all is safe"),
            };
            return Some((Goal::Spot(spot_at(seat, to)?), why));
        }
        let (nth, stops) = round_of(seat, plan, seat.unit(me.id)?.listed)?;
        self.passed.resize(plan.watch.len(), 0);
        let next = |passed: usize| stops[passed % stops.len()];
        let is_there = me.walk_to(next(self.passed[nth])) <= AT_THE_STOP_M;
        self.passed[nth] += usize::from(is_there);
        let stop = spot_at(seat, next(self.passed[nth])).filter(|_| !is_there || stops.len() > 1)?;
        Some((Goal::Spot(stop), if stops.len() > 1 { "go on with the round" } else { "back to their post" }))
    }
}
