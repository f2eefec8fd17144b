//! The captains of a raid by stealth: the one who goes in for the prize, and the one who has the watch.

use escalade_battle::{Burglary, Goal, Order, Phase, Seat, Side};
use escalade_navgraph::SpotId;
use escalade_terrain::{DVec2, DVec3};

use crate::Commander;
use crate::sense::{self, Sighting, least, order};

/// Raiders fall on a guard who is this near, and pass the rest by.
const IN_THE_WAY_M: f64 = 7.0;
/// They wait for a friend who is this far behind.
const STRAGGLING_M: f64 = 12.0;
/// A round has reached its stop from this far off.
const AT_THE_STOP_M: f64 = 7.0;
/// The step of the alarm at which every guard who has nobody in sight runs to the prize or to the way out.
const SEARCHING: u32 = 2;

#[derive(Clone, Default)]
pub struct Burglars {
    /// The prize, and the way in.
    ends: Option<[SpotId; 2]>,
    /// For each unit of the watch, the stops that it has passed.
    passed: Vec<usize>,
}

/// The nearest place to stand.
fn spot_at(seat: &Seat<'_, '_>, at: DVec3) -> Option<SpotId> {
    const NEAR_M: f64 = 15.0;
    let field = &seat.site().field;
    let floors = field.built_spots().filter(|&spot| field.spot(spot).floor_kind().is_some());
    let ground = field.ground_near(at.truncate(), NEAR_M).filter(|&spot| field.spot(spot).ward.is_some());
    least(floors.chain(ground), |&spot| field.spot(spot).at.distance_squared(at))
}

/// The stops of a unit's round, if it is one of the watch.
fn round_of<'p>(seat: &Seat<'_, '_>, plan: &'p Burglary, me: &Sighting) -> Option<(usize, &'p [DVec3])> {
    let first = seat.army(Side::Defender).units.len().checked_sub(plan.watch.len())?;
    let nth = seat.unit(me.id)?.listed.checked_sub(first)?;
    Some((nth, plan.watch.get(nth)?))
}

impl Commander for Burglars {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        let Some(plan) = &seat.before().burglary else { return };
        let field = &seat.site().field;
        let way = || field.nearest_ground(plan.way_at, Burglary::WAY_OUT_M, |_| true);
        self.ends = self.ends.or_else(|| Some([spot_at(seat, plan.prize_at)?, way()?]));
        let (own, mut enemies) = (sense::own(seat), sense::enemies(seat));
        // Until somebody has given the alarm, a shape in the dark is only a shape.
        enemies.retain(|enemy| !enemy.routing && (seat.side() == Side::Attacker || seat.burglary().alarm > 0));
        match (seat.phase(), seat.side()) {
            (Phase::Deploy, Side::Defender) => post(seat, plan),
            (Phase::Move, Side::Attacker) => self.steal(seat, &own, &enemies),
            (Phase::Move, Side::Defender) => own.iter().for_each(|me| self.watch(seat, plan, &own, me, &enemies)),
            (Phase::Shoot, _) if seat.burglary().alarm > 0 => {
                for me in sense::shooters(seat) {
                    let _ = sense::blast(seat, &me, &enemies)
                        || sense::shoot(seat, &me, &enemies, |_, _, range| Some(range));
                }
            }
            _ => {}
        }
    }
}

fn post(seat: &mut Seat<'_, '_>, plan: &Burglary) {
    let first = seat.army(Side::Defender).units.len().saturating_sub(plan.watch.len());
    let posts =
        seat.own_units().filter_map(|unit| Some((unit.id, *plan.watch.get(unit.listed.checked_sub(first)?)?.first()?)));
    for (unit, at) in posts.collect::<Vec<_>>() {
        if let Some(at) = spot_at(seat, at) {
            let _ = order!(seat, Order::Deploy { unit, at, facing: DVec2::Y }, "it is their post by night");
        }
    }
}

impl Burglars {
    fn steal(&self, seat: &mut Seat<'_, '_>, own: &[Sighting], enemies: &[Sighting]) {
        let (has_prize, tally) = (seat.burglary().has_prize(), seat.tally());
        let is_hopeless = 2 * tally.fighting < tally.men() && !has_prize;
        let Some([prize, way]) = self.ends.filter(|_| !is_hopeless) else {
            let _ = order!(seat, Order::GiveUp, "too few are left to go on");
            return;
        };
        let (to, why) =
            if has_prize { (way, "back the way that they came") } else { (prize, "on to what they came for") };
        let left = |seat: &mut Seat<'_, '_>, me: &Sighting| seat.distance(me.id, me.spot, to).map(f64::from);
        let distances: Vec<Option<f64>> = own.iter().map(|me| left(seat, me)).collect();
        let hindmost =
            own.iter().zip(&distances).filter(|(me, _)| !me.routing).filter_map(|(_, it)| *it).fold(0.0, f64::max);
        for (me, distance) in own.iter().zip(distances) {
            if sense::restore(seat, own, me) {
                continue;
            }
            let is_near = |enemy: &&Sighting| me.walk_to(enemy.at) <= IN_THE_WAY_M;
            let is_ahead =
                distance.is_some_and(|it| hindmost - it > 2.0 * f64::from(escalade_battle::tenths(STRAGGLING_M)));
            let is_fighting = seat.unit(me.id).is_some_and(|unit| seat.is_engaged(unit));
            let _ = match least(enemies.iter().filter(is_near), |enemy| me.walk_to(enemy.at)) {
                Some(enemy) if !has_prize || is_fighting => {
                    order!(seat, Order::Move { unit: me.id, goal: Goal::Unit(enemy.id), by: None }, "silence them")
                }
                _ if is_ahead && !has_prize && seat.turn().is_multiple_of(2) => false,
                _ => order!(seat, Order::Move { unit: me.id, goal: Goal::Spot(to), by: None }, "{why}"),
            };
        }
    }

    fn watch(
        &mut self,
        seat: &mut Seat<'_, '_>,
        plan: &Burglary,
        own: &[Sighting],
        me: &Sighting,
        enemies: &[Sighting],
    ) {
        if sense::restore(seat, own, me) {
            return;
        }
        let progress = seat.burglary();
        let (goal, why) = match (least(enemies, |enemy| me.walk_to(enemy.at)), self.ends) {
            (Some(enemy), _) => (Goal::Unit(enemy.id), "there are strangers within the walls"),
            (None, Some([_, way])) if progress.alarm >= SEARCHING && progress.has_prize() => {
                (Goal::Spot(way), "cut them off")
            }
            (None, Some([prize, _])) if progress.alarm >= SEARCHING => (Goal::Spot(prize), "see that all is safe"),
            (None, _) => {
                let Some((nth, stops)) = round_of(seat, plan, me).filter(|(_, stops)| stops.len() > 1) else { return };
                self.passed.resize(plan.watch.len(), 0);
                let next = |passed: usize| stops[passed % stops.len()];
                self.passed[nth] += usize::from(me.plan().distance(next(self.passed[nth]).truncate()) <= AT_THE_STOP_M);
                let Some(stop) = spot_at(seat, next(self.passed[nth])) else { return };
                (Goal::Spot(stop), "go on with the round")
            }
        };
        let _ = order!(seat, Order::Move { unit: me.id, goal, by: None }, "{why}");
    }
}
