//! Setting up. It takes no dice, so the sheets can show where the obstacles lie.

use escalade_battle::{Load, ObstacleKind, Order, Seat, Side, TableGame, TableGround, UnitId};
use escalade_navgraph::{INCH_M, SpotId};
use escalade_terrain::DVec2;

use crate::sense::{least, order};

pub fn draw_up(seat: &mut Seat<'_, '_>, table: &TableGround) {
    let rank = |unit: &escalade_battle::Unit| {
        let profile = seat.profile(unit);
        Party { is_small: profile.is_staff || profile.listed.hero, has_bows: profile.has_bows(), unit: unit.id }
    };
    let mut parties: Vec<Party> = seat.own_units().map(rank).collect();
    parties.sort();
    for &Party { unit, .. } in &parties {
        // The obstacles are in plain sight, and there is no time to clear them.
        let _ = order!(seat, Order::Stance { unit, clears: false, holds_fire: true }, "press on over any obstacle");
    }
    match seat.side() {
        Side::Attacker => attack(seat, table, &parties),
        Side::Defender => {
            lay_obstacles(seat, table, &parties);
            defend(seat, table, &parties);
        }
    }
}

/// In order of their fitness to go first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Party {
    is_small: bool,
    has_bows: bool,
    unit: UnitId,
}

/// The `nth` of `count` things that are spread evenly over `among`.
fn spread(nth: usize, count: usize, among: usize) -> usize {
    if count > among { nth % among } else { (2 * nth + 1) * among / (2 * count) }
}

fn attack(seat: &mut Seat<'_, '_>, table: &TableGround, parties: &[Party]) {
    let (top, mut climbers, mut others) = (&table.top, Vec::new(), Vec::new());
    for &Party { unit, has_bows, .. } in parties {
        let mut take = |load| order!(seat, Order::Equip { unit, load }, "first among those who are left");
        if take(Load::Ram) {
            put(seat, table, unit, top.mark, "opposite the gate");
        } else if !top.places.is_empty() && [Load::Tower, Load::Ladder, Load::Grapple].into_iter().any(&mut take) {
            climbers.push(unit);
        } else {
            let _ = has_bows && take(Load::Mantelets);
            others.push(unit);
        }
    }
    for (nth, &unit) in climbers.iter().enumerate() {
        put(seat, table, unit, top.places[spread(nth, climbers.len(), top.places.len())], "opposite its place");
    }
    for (nth, &unit) in others.iter().enumerate() {
        let follows = matches!(top.game, TableGame::Escalade | TableGame::Raid) && !top.places.is_empty();
        let goal = if follows { top.places[spread(nth, others.len(), top.places.len())] } else { top.mark };
        put(seat, table, unit, goal, "as near as is allowed");
    }
}

fn defend(seat: &mut Seat<'_, '_>, table: &TableGround, parties: &[Party]) {
    let (top, field) = (&table.top, &seat.site().field);
    let has_a_gap = matches!(top.game, TableGame::Breach | TableGame::Gate);
    let mut walls: Vec<_> = field.footholds().iter().collect();
    if has_a_gap {
        walls.sort_by_key(|wall| escalade_battle::tenths(field.spot(wall.head).plan().distance(top.mark)));
    }
    let is_posted = |party: &&Party| !walls.is_empty() && if has_a_gap { party.has_bows } else { !party.is_small };
    let (posts, others): (Vec<&Party>, Vec<_>) = parties.iter().partition(is_posted);
    // Bows and blades take turns along the wall.
    let turns = (0..posts.len()).map(|nth| if nth % 2 == 0 { nth / 2 } else { posts.len() - 1 - nth / 2 });
    for (nth, unit) in turns.map(|place| posts[place].unit).enumerate() {
        let wall = walls[if has_a_gap { nth % walls.len() } else { spread(nth, posts.len(), walls.len()) }];
        if !order!(seat, Order::Deploy { unit, at: wall.head, facing: wall.outward }, "man the wall") {
            put(seat, table, unit, top.mark, "there is no room on the wall");
        }
    }
    others.into_iter().for_each(|party| put(seat, table, party.unit, top.mark, "by what is fought for"));
}

/// On the free ground of its zone that is nearest to a point.
fn put(seat: &mut Seat<'_, '_>, table: &TableGround, unit: UnitId, goal: DVec2, why: &str) {
    const TRIES: usize = 6;
    let (field, side) = (&seat.site().field, seat.side());
    let facing = table.top.frame.ahead * if side == Side::Attacker { 1.0 } else { -1.0 };
    let mut tried: Vec<SpotId> = Vec::new();
    for _ in 0..TRIES {
        let is_free = |&&spot: &&SpotId| {
            let is_fresh =
                tried.iter().all(|&it| field.spot(it).plan().distance(field.spot(spot).plan()) > 3.0 * INCH_M);
            field.spot(spot).is_ground() && is_fresh && seat.unit_at(spot).is_none()
        };
        let nearest =
            least(table.zones[side].iter().filter(is_free), |&&it| field.spot(it).plan().distance_squared(goal));
        match nearest {
            Some(&at) if !order!(seat, Order::Deploy { unit, at, facing }, "{why}") => tried.push(at),
            _ => return,
        }
    }
}

/// Caltrops lie at the foot of each lettered place and before the way in, and spikes before those.
fn lay_obstacles(seat: &mut Seat<'_, '_>, table: &TableGround, parties: &[Party]) {
    let (site, field, top) = (seat.site(), &seat.site().field, &table.top);
    let gap = top.gate.or(top.broken.first().copied().filter(|_| top.game == TableGame::Breach));
    let gap = gap.and_then(|part| site.lane_of(part)).map(|lane| field.spot(field.lane(lane).middle()[0]).plan());
    let door = (top.game == TableGame::LastStand).then(|| top.mark - top.frame.ahead * 8.0 * INCH_M);
    let walls = field.footholds().iter().map(|wall| (field.spot(wall.foot).plan(), wall.outward));
    let fronts: Vec<_> = gap.or(door).map(|point| (point, -top.frame.ahead)).into_iter().chain(walls).collect();
    for (kind, inches) in [(ObstacleKind::Caltrops, 0.5), (ObstacleKind::Spikes, 3.5)] {
        for &(point, facing) in &fronts {
            let at = field.square_at(point + facing * inches * INCH_M);
            let _ = parties.iter().any(|&Party { unit, .. }| {
                seat.unit(unit).is_some_and(|men| seat.carries(men, kind))
                    && order!(seat, Order::Prepare { unit, kind, at, facing }, "where they must come")
            });
        }
    }
}
