//! The obstacles that a garrison lays before an assault.

use escalade_battle::{ObstacleKind, Order, Seat, UnitId};
use escalade_castle::WardId;
use escalade_navgraph::{Foothold, INCH_M, LaneKind};
use escalade_rules::Formation;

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

/// After the breaches, spikes go along the foot of the walls, the lowest first, and breastworks behind the gate. Other
/// caltrops are kept to be thrown where the ladders come.
pub fn prepare(seat: &mut Seat<'_, '_>, held: WardId, walls: &[Foothold]) {
    strew_breaches(seat, held);
    let (site, field) = (seat.site(), &seat.site().field);
    let mut walls = walls.to_vec();
    walls.sort_by_key(|wall| std::cmp::Reverse(wall.height_m as u32));
    for (unit, men) in seat.own_units().map(|unit| (unit.id, unit.men())).collect::<Vec<(UnitId, u32)>>() {
        let carries = |seat: &Seat<'_, '_>, kind| seat.unit(unit).is_some_and(|unit| seat.carries(unit, kind));
        if carries(seat, ObstacleKind::Spikes) {
            let _ = order!(
                seat,
                Order::Form { unit, formation: Formation::Loose, frontage: men.div_ceil(SPIKES_DEEP) },
                "a working party"
            );
        }
        while let Some(wall) = carries(seat, ObstacleKind::Spikes).then(|| walls.pop()).flatten() {
            let out_m = (0.6 + f64::from(SPIKES_DEEP) / 2.0) * INCH_M;
            let at = field.square_at(field.spot(wall.foot).plan() + wall.outward * out_m);
            if seat.obstacle_at(at).is_none() {
                let order = Order::Prepare { unit, kind: ObstacleKind::Spikes, at, facing: wall.outward };
                let _ = order!(seat, order, "spikes, before the wall by {}", Near(site, wall.head));
            }
        }
        if let Some(castle) = site.castle().filter(|_| carries(seat, ObstacleKind::Breastworks)) {
            let [outside, inside] = castle.entrance().1;
            let facing = (outside - inside).normalize_or_zero();
            let at = field.square_at(inside - facing * INCH_M);
            if seat.obstacle_at(at).is_none() {
                let _ = order!(
                    seat,
                    Order::Prepare { unit, kind: ObstacleKind::Breastworks, at, facing },
                    "a barricade behind the gate"
                );
            }
        }
    }
}
