//! The obstacles that a garrison lays before an assault.

use escalade_battle::{ObstacleKind, Order, Seat, UnitId, abreast};
use escalade_castle::{Castle, GateRole, WardId};
use escalade_navgraph::{Foothold, INCH_M, LaneKind};
use escalade_rules::Formation;
use escalade_terrain::DVec2;

use crate::sense::{Near, order};

/// Spikes can be cleared unhurt, so they help only if they hold men up for some turns under the walls.
const SPIKES_DEEP: u32 = 4;

/// Each breach has caltrops at its foot, and spikes beyond them.
fn strew_breaches(seat: &mut Seat<'_, '_>, held: WardId) {
    let (site, field) = (seat.site(), &seat.site().field);
    let units: Vec<_> = seat.own_units().map(|unit| unit.id).collect();
    for lane in site.openings().iter().filter(|&&id| seat.is_open(id)).map(|&id| field.lane(id)).collect::<Vec<_>>() {
        let [foot, behind] = [0, lane.middle().len() - 1].map(|end| field.spot(lane.middle()[end]));
        if !matches!(lane.kind, LaneKind::Breach(_)) || foot.ward >= Some(held) || behind.ward < Some(held) {
            continue;
        }
        let facing = (foot.plan() - behind.plan()).normalize_or_zero();
        for (kind, out) in [(ObstacleKind::Caltrops, 1.0), (ObstacleKind::Spikes, 5.0)] {
            let at = field.square_at(foot.plan() + facing * out * INCH_M);
            let _ = seat.obstacle_at(at).is_some()
                || units
                    .iter()
                    .any(|&unit| order!(seat, Order::Prepare { unit, kind, at, facing }, "{kind}, before the breach"));
        }
    }
}

/// The gate of the ward that is held has breastworks behind it, laid by the unit that covers most ground.
fn barricade_gates(seat: &mut Seat<'_, '_>, held: WardId) {
    let (site, field) = (seat.site(), &seat.site().field);
    let Some(unit) = seat.own_units().max_by_key(|unit| unit.men()).map(|unit| unit.id) else { return };
    for [outside, inside] in gates_of(seat, held) {
        let facing = (outside - inside).normalize_or_zero();
        let at = field.square_at(inside - facing * INCH_M);
        let order = Order::Prepare { unit, kind: ObstacleKind::Breastworks, at, facing };
        let _ = order!(seat, order, "a barricade behind {}", Near(site, at));
    }
}

/// The outer and inner ends of each gate that a ram could come to, in this ward and those within it.
fn gates_of(seat: &Seat<'_, '_>, held: WardId) -> Vec<[DVec2; 2]> {
    let gates = seat.site().castle().into_iter().flat_map(Castle::gates);
    let gates =
        gates.filter(|(piece, gate)| piece.ward >= Some(held) && matches!(gate.role, GateRole::Main | GateRole::Inner));
    gates.map(|(_, gate)| gate.axis).collect()
}

/// Spikes go before the breaches, then before the gate, and then along the foot of the walls, the lowest first. Caltrops
/// that the breaches do not take are kept to be thrown where the ladders come.
pub fn prepare(seat: &mut Seat<'_, '_>, held: WardId, walls: &[Foothold]) {
    strew_breaches(seat, held);
    barricade_gates(seat, held);
    let (site, field) = (seat.site(), &seat.site().field);
    let mut walls = walls.to_vec();
    walls.sort_by_key(|wall| std::cmp::Reverse(wall.height_m as u32));
    let out_m = f64::from(SPIKES_DEEP) / 2.0 * INCH_M;
    // The plots overlap, since men would file through any gap.
    let along = |wall: &Foothold, nth| {
        field.spot(wall.foot).plan() + (wall.outward * 0.75 + wall.outward.perp() * abreast(nth)) * out_m
    };
    let mut places: Vec<_> =
        walls.iter().flat_map(|wall| [2, 1, 0].map(|nth| (along(wall, nth), wall.outward))).collect();
    for [outside, inside] in gates_of(seat, held).into_iter().take(1) {
        let facing = (outside - inside).normalize_or_zero();
        let plot = |nth: usize| facing * (1 + 2 * (nth / 3)) as f64 + facing.perp() * abreast(nth % 3);
        places.extend((0..6).rev().map(|nth| (outside + plot(nth) * out_m, facing)));
    }
    for (unit, men) in seat.own_units().map(|unit| (unit.id, unit.men())).collect::<Vec<(UnitId, u32)>>() {
        let has_spikes = |seat: &Seat<'_, '_>| seat.unit(unit).is_some_and(|it| seat.carries(it, ObstacleKind::Spikes));
        // A handful would leave gaps.
        if !has_spikes(seat) || men < SPIKES_DEEP.min(seat.tally().fighting / 4) {
            continue;
        }
        let party = Order::Form { unit, formation: Formation::Loose, frontage: men.div_ceil(SPIKES_DEEP) };
        let _ = order!(seat, party, "a working party");
        while let Some((at, facing)) = has_spikes(seat).then(|| places.pop()).flatten() {
            let at = field.square_at(at);
            let order = Order::Prepare { unit, kind: ObstacleKind::Spikes, at, facing };
            let _ = seat.obstacle_at(at).is_some() || order!(seat, order, "spikes, before {}", Near(site, at));
        }
    }
}
