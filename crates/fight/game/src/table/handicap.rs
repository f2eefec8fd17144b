//! The ladders, engines, obstacles and waves that tilt a game, as one scale.

use std::ops::RangeInclusive;

use escalade_battle::{Side, TableGame};
use escalade_siege::{Means, Preparation};

use super::plan::{Reserve, TablePlan};
use crate::Scenario;

/// From the best for the defender to the best for the attacker.
pub const TILTS: RangeInclusive<i32> = -7..=8;

const MEN_A_LADDER: u32 = 20;

/// The scenario at a tilt, with whatever it gives already left as it is. The wall has so many `places` to climb.
pub fn tilted(scenario: &Scenario, plan: &TablePlan, places: u32, tilt: i32) -> Scenario {
    let (game, mut plan) = (plan.game.unwrap_or(TableGame::Escalade), plan.clone());
    for side in Side::BOTH {
        let (share, turn) = held_back(game, side, tilt);
        let turn = turn.min(plan.turns.unwrap_or(u32::MAX).saturating_sub(1).max(2));
        let army = plan.army(&scenario.armies[side], side);
        let units = ((share * army.units.len() as f64).round() as u32).min(army.units.len().saturating_sub(1) as u32);
        plan.reserves[side].get_or_insert(Reserve { units, turn: if units > 0 { turn } else { 0 } });
    }
    let attacker = plan.army(&scenario.armies.attacker, Side::Attacker);
    let has = |wanted: &[Means]| scenario.means.as_ref().map(|given| given.iter().any(|it| wanted.contains(it)));
    let has_tower = has(&[Means::Tower]).unwrap_or(game == TableGame::Escalade && tilt >= 7);
    let has_ram = has(&[Means::Ram]).unwrap_or(game == TableGame::Gate);
    let bearers = (attacker.units.len() as u32).saturating_sub(plan.reserves.attacker.unwrap_or_default().units);
    let room = bearers.saturating_sub(u32::from(has_ram)).min(places).saturating_sub(has_tower.into());
    let usual = attacker.heads().div_ceil(MEN_A_LADDER).clamp(2, places.max(2));
    let wanted = match game {
        TableGame::Escalade | TableGame::Raid if tilt < -2 => (usual * (8 + tilt) as u32).div_ceil(6),
        TableGame::Escalade | TableGame::Raid => usual + tilt.clamp(0, 3) as u32,
        _ => tilt.clamp(0, 4) as u32,
    };
    let ladders = *plan.ladders.get_or_insert(match has(&[Means::Ladders, Means::Grapples]) {
        Some(true) => wanted.min(room).max(1),
        Some(false) => 0,
        None => wanted.min(room),
    });
    let is_at_a_wall = game.is_for_the_wall();
    let means = [
        (ladders > 0, Means::Ladders),
        (has_ram, Means::Ram),
        (is_at_a_wall && game != TableGame::Raid && tilt > 0, Means::Mantelets),
        (has_tower, Means::Tower),
    ];
    let is_ready = is_at_a_wall && game != TableGame::Raid;
    let prepared = [
        (is_ready && tilt <= -1 && ladders > 0, Preparation::Oil),
        (is_at_a_wall && tilt <= -2, Preparation::Caltrops),
        (is_at_a_wall && tilt <= -4, Preparation::Spikes),
    ];
    Scenario {
        kind: TablePlan::kind_of(game),
        means: scenario.means.clone().or_else(|| Some(chosen(means))),
        prepared: scenario.prepared.clone().or_else(|| Some(chosen(prepared))),
        table: Some(plan),
        ..scenario.clone()
    }
}

fn chosen<T, const N: usize>(all: [(bool, T); N]) -> Vec<T> {
    all.into_iter().filter_map(|(holds, it)| holds.then_some(it)).collect()
}

/// The share of a side's units that come late, and their turn.
fn held_back(game: TableGame, side: Side, tilt: i32) -> (f64, u32) {
    let against = if side == Side::Attacker { -tilt } else { tilt };
    let steps = |from: i32| f64::from((against - from).max(0));
    let late = against.max(0) as u32;
    match (game, side) {
        (TableGame::Raid, Side::Defender) => ((0.55 + 0.04 * f64::from(tilt)).max(0.3), (4 + tilt / 2).max(2) as u32),
        (TableGame::Sally, Side::Attacker) => ((0.5 + 0.06 * f64::from(against)).max(0.0), 3 + late * 2 / 3),
        (TableGame::Sally, Side::Defender) => (0.15 * steps(4), 3),
        (TableGame::LastStand, _) => (0.11 * steps(0), 2 + late * 2 / 3),
        (_, Side::Attacker) => (0.16 * steps(2), 3 + late / 2),
        (_, Side::Defender) => (0.11 * steps(1), 3 + late / 2),
    }
}
