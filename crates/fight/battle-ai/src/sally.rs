//! The captains of a sally: the one who goes out to wreck an engine, and the one who guards it.

use escalade_battle::{Fixture, Goal, Objective, Order, Phase, Seat, Side};
use escalade_navgraph::{INCH_M, SpotId};
use escalade_terrain::DVec2;

use crate::Commander;
use crate::sense::{self, Sighting, least, order};

/// The party fights those who are this near, and passes the rest by.
const IN_THE_WAY_M: f64 = 14.0;
/// It waits for men who are this far behind.
const STRAGGLING_M: f64 = 10.0;
/// The guard goes no further than this from its engine, until it is strong enough to hunt.
const LEASH_M: f64 = 25.0;
/// And never nearer than this to the walls.
const BOWSHOT_M: f64 = 25.0;
/// The party turns for home with this share of it gone, or when this turn comes. Later still, stragglers are given up.
const BLED: f64 = 0.4;
const DAWN: u32 = 90;
const SHUT_OUT: u32 = 160;

#[derive(Clone, Default)]
pub struct Sallier {
    is_homeward: bool,
}

/// What either captain sees.
struct Scene {
    engine: Fixture,
    is_wrecked: bool,
    /// Those who are fighting, and outside the walls.
    enemies: Vec<Sighting>,
}

impl Commander for Sallier {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        let Some(Objective::Wreck { engine, gate }) = seat.before().objective else { return };
        let (own, mut enemies) = (sense::own(seat), sense::enemies(seat));
        enemies.retain(|enemy| !enemy.routing && enemy.rear.is_none());
        let is_wrecked = seat.fixture(engine).is_some_and(|engine| engine.is_gone);
        let scene = Scene { engine: seat.before().fixtures[engine.index()], is_wrecked, enemies };
        let is_outmatched = scene.enemies.iter().map(|enemy| enemy.men).sum::<u32>() > 2 * seat.tally().fighting;
        self.is_homeward |= is_wrecked || is_outmatched || seat.tally().wastage() >= BLED || seat.turn() >= DAWN;
        let goes_home = seat.side() == Side::Defender && self.is_homeward;
        match seat.phase() {
            Phase::Deploy => gather(seat, gate, scene.engine.at),
            Phase::Move if goes_home => go_home(seat, &own, gate),
            Phase::Charge if goes_home => {}
            Phase::Charge => {
                for (me, enemy) in own.iter().filter_map(|me| Some((me, scene.quarry(seat, me)?))).collect::<Vec<_>>() {
                    let _ = order!(seat, Order::Charge { unit: me.id, target: enemy.id }, "they are within a charge");
                }
            }
            Phase::Move => own.iter().for_each(|me| scene.go_on(seat, &own, me)),
            Phase::Shoot => {
                for me in sense::shooters(seat) {
                    let _ = sense::blast(seat, &me, &scene.enemies)
                        || sense::shoot(seat, &me, &scene.enemies, |_, _, range| Some(range));
                }
            }
        }
    }
}

fn gather(seat: &mut Seat<'_, '_>, gate: DVec2, engine: DVec2) {
    let inward = seat.site().castle().map_or(DVec2::ZERO, |it| (it.wards[0].muster - gate).normalize_or_zero());
    for unit in seat.own_units().map(|unit| unit.id).collect::<Vec<_>>() {
        let places = (0..6).map(|nth| gate + inward * f64::from(nth) * 4.0 * INCH_M);
        let facing = (engine - gate).normalize_or(DVec2::Y);
        sense::deploy_near(seat, unit, places, facing, format_args!("gather behind the gate"));
    }
}

/// They go well in, so that those behind them can pass the gate.
fn go_home(seat: &mut Seat<'_, '_>, own: &[Sighting], gate: DVec2) {
    let field = &seat.site().field;
    let yard = seat.site().castle().map_or(gate, |castle| castle.wards[0].muster);
    let to = field.nearest_ground(yard, IN_THE_WAY_M, |spot| field.spot(spot).ward.is_some());
    let Some(to) = to.filter(|_| seat.turn() < SHUT_OUT) else {
        let _ = order!(seat, Order::GiveUp, "the gate can be kept open no longer");
        return;
    };
    for me in own {
        let _ = order!(seat, Order::Withdraw { unit: me.id, to }, "back to the gate, before the whole camp is out");
    }
}

impl Scene {
    fn quarry(&self, seat: &Seat<'_, '_>, me: &Sighting) -> Option<Sighting> {
        let is_open = |enemy: &Sighting| {
            seat.site().castle().is_none_or(|it| it.wards[0].outline.signed_distance(enemy.plan()) > BOWSHOT_M)
        };
        let hunts = || self.is_wrecked || !seat.awaits() && seat.turn() > 1 && self.is_outnumbered(seat);
        let is_fit = |enemy: &&Sighting| match seat.side() {
            Side::Defender => enemy.plan().distance(me.plan()) <= IN_THE_WAY_M,
            Side::Attacker => enemy.plan().distance(self.engine.at) <= LEASH_M || (hunts() && is_open(enemy)),
        };
        least(self.enemies.iter().filter(is_fit), |enemy| me.walk_to(enemy.at)).copied()
    }

    /// Whether the enemy is, by half as many again.
    fn is_outnumbered(&self, seat: &Seat<'_, '_>) -> bool {
        2 * seat.tally().fighting >= 3 * seat.army(seat.side().other()).heads()
    }

    fn go_on(&self, seat: &mut Seat<'_, '_>, own: &[Sighting], me: &Sighting) {
        let is_engaged = seat.unit(me.id).is_some_and(|unit| seat.is_engaged(unit));
        if !is_engaged && sense::restore(seat, own, me) {
            return;
        }
        let is_guard = seat.side() == Side::Attacker;
        let (goal, why) = match (self.quarry(seat, me), self.beside_the_engine(seat, me)) {
            (Some(enemy), _) => (Goal::Unit(enemy.id), "close with them"),
            _ if is_guard && me.plan().distance(self.engine.at) < IN_THE_WAY_M => return,
            _ if !is_guard && self.is_ahead(own, me) => return,
            (None, Some(spot)) => (Goal::Spot(spot), if is_guard { "stand by the engine" } else { "wreck the engine" }),
            (None, None) => return,
        };
        let _ = order!(seat, Order::Move { unit: me.id, goal, by: None }, "{why}");
    }

    /// Whether a unit of the party, still unseen, should wait for the rest, so that all fall on together.
    fn is_ahead(&self, own: &[Sighting], me: &Sighting) -> bool {
        let off_m = |unit: &Sighting| unit.plan().distance(self.engine.at);
        let behind = own.iter().filter(|unit| !unit.routing && off_m(unit) > off_m(me) + STRAGGLING_M);
        let men: u32 = own.iter().map(|unit| unit.men).sum();
        (LEASH_M..2.0 * LEASH_M).contains(&off_m(me)) && 3 * behind.map(|unit| unit.men).sum::<u32>() > men
    }

    /// On the side of it that is nearest to a unit.
    fn beside_the_engine(&self, seat: &Seat<'_, '_>, me: &Sighting) -> Option<SpotId> {
        let (field, outline) = (&seat.site().field, self.engine.outline());
        let is_clear = |spot| !outline.contains(field.spot(spot).plan());
        field.nearest_ground(outline.nearest_on_edge(me.plan()), 2.0 * INCH_M, is_clear)
    }
}
