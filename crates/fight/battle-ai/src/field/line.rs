//! Moving the line of battle.

use escalade_battle::{Goal, ObstacleKind, Order, Seat};
use escalade_navgraph::{INCH_M, SpotId};
use escalade_rules::{Formation, Missile};
use escalade_terrain::DVec2;

use super::arms::{self, Arm};
use super::survey::{FieldSurvey, Plan};
use crate::sense::{self, Sighting, order};

/// Until the enemy is this near, a unit keeps its place in the line and goes straight ahead.
const CLOSING_M: f64 = 40.0;
/// Officers follow this far behind the men they watch over.
const BEHIND_M: f64 = 9.0;
/// The units that a front has room for.
const FRONT: usize = 40;
/// Friends on this many of six squares ahead leave a unit no room to go on, unless an enemy is this near.
const THICK: usize = 3;
const AT_HAND_M: f64 = 15.0;
/// A unit that could not move tries again once in so many turns.
const JAMMED: u32 = 3;

pub fn is_behind_works(seat: &Seat<'_, '_>, me: &Sighting) -> bool {
    matches!(seat.obstacle_at(me.spot), Some(ObstacleKind::Stakes | ObstacleKind::Breastworks))
}

/// Whether friends stand close before a unit, on its way to an enemy.
pub fn is_screened(seat: &Seat<'_, '_>, me: &Sighting, enemy: &Sighting) -> bool {
    let way = (enemy.plan() - me.plan()).normalize_or_zero();
    sense::friends_ahead(seat, me.id, me.plan(), way, &[2.0, 3.0, 4.0, 5.0]) >= THICK
}

/// How the whole line stands.
struct Line {
    is_joined: bool,
    is_under_fire: bool,
    middle: DVec2,
    /// From there toward the enemy.
    ahead: DVec2,
    /// How far that way the middle unit of its front is.
    front_m: f64,
}

/// The foremost move first, and leave room for the rest. A great army's rear stands in reserve until it is needed.
pub fn manoeuvre(seat: &mut Seat<'_, '_>, survey: &FieldSurvey) {
    let steady = || survey.own.all.iter().filter(|other| !other.routing);
    let middle = steady().map(Sighting::plan).sum::<DVec2>() / steady().count().max(1) as f64;
    let enemy = survey.enemies.all.iter().filter(|enemy| !enemy.routing).map(Sighting::plan);
    let toward = enemy.map(|at| at - middle).reduce(|a, b| a + b).unwrap_or(survey.enemy_at - middle);
    let ahead = toward.normalize_or_zero();
    let mut own: Vec<_> = survey.own.all.iter().map(|me| (me.plan().dot(ahead), me)).collect();
    own.sort_by(|a, b| b.0.total_cmp(&a.0));
    let is_of_line =
        |me: &Sighting| seat.unit(me.id).is_some_and(|u| !seat.profile(u).is_staff && !u.is_disorganised());
    let front: Vec<f64> = own.iter().filter(|(_, me)| is_of_line(me)).take(FRONT).map(|&(on_m, _)| on_m).collect();
    let line = Line {
        is_joined: seat.own_units().any(|unit| unit.rounds_engaged > 0),
        is_under_fire: seat.own_units().any(|unit| unit.last_turn.lost > 0),
        middle,
        ahead,
        front_m: front.get(front.len() / 2).copied().unwrap_or(middle.dot(ahead)),
    };
    for (_, me) in own {
        if !is_in_reserve(seat, survey, &line, me) {
            order_unit(seat, survey, &line, me);
        }
    }
}

/// Whether a steady unit has friends so thick before it, and the enemy so far off, that it does best to stand.
fn is_in_reserve(seat: &Seat<'_, '_>, survey: &FieldSurvey, line: &Line, me: &Sighting) -> bool {
    sense::friends_ahead(seat, me.id, me.plan(), line.ahead, &[4.0, 5.0, 7.0, 8.0, 10.0, 11.0]) >= THICK
        && seat.unit(me.id).is_some_and(|unit| !unit.is_disorganised())
        && !survey.enemies.has_any_within(me.plan(), AT_HAND_M)
}

fn order_unit(seat: &mut Seat<'_, '_>, survey: &FieldSurvey, line: &Line, me: &Sighting) {
    let Some(unit) = seat.unit(me.id).filter(|unit| seat.move_left(unit) > 0) else { return };
    let (arm, id) = (Arm::of(seat, unit, survey.keeps_staff_back), me.id);
    // Most units of a great army have no need to look.
    let nearest = std::cell::LazyCell::new(|| survey.enemies.nearest(me.plan()));
    let off_m = || nearest.map_or(f64::MAX, |enemy| me.plan().distance(enemy.plan()));
    // Men who found no room last turn wait a turn or two for some to be made.
    let is_still = !unit.last_turn.moved && unit.last_turn.lost == 0;
    let is_jammed = is_still && !(seat.turn() + id.0).is_multiple_of(JAMMED);
    if seat.is_engaged(unit) && !me.routing {
        if (!is_jammed || unit.rounds_engaged < 2)
            && !is_behind_works(seat, me)
            && let Some(enemy) = *nearest
        {
            let _ = order!(seat, Order::Move { unit: id, goal: Goal::Unit(enemy.id), by: None }, "press the fight");
        }
        return;
    }
    let ring = Order::Form { unit: id, formation: Formation::ShieldRing, frontage: 1 };
    let is_at_a_loss =
        !unit.led && arm == Arm::Foot && unit.formation != Formation::ShieldRing && off_m() < CLOSING_M / 2.0;
    if (is_at_a_loss && order!(seat, ring, "no officer, and the enemy close"))
        || sense::restore(seat, &survey.own.all, me)
    {
        return;
    }
    match arm {
        _ if is_jammed && line.is_joined && nearest.is_some_and(|enemy| is_screened(seat, me, enemy)) => {}
        Arm::Staff if is_still && line.is_joined && !(seat.turn() + id.0).is_multiple_of(2 * JAMMED) => {}
        Arm::Staff => follow(seat, survey, me),
        Arm::Bows => skirmish(seat, survey, me, *nearest),
        Arm::Foot | Arm::Horse => {
            reform(seat, survey, me, arm, off_m());
            close(seat, survey, line, me, arm, *nearest);
        }
    }
}

fn ground_toward(seat: &Seat<'_, '_>, me: &Sighting, point: DVec2) -> Option<SpotId> {
    let field = &seat.site().field;
    let inside = field.bounds().grown(-4.0 * INCH_M);
    field.nearest_ground(point.clamp(inside.min, inside.max), 12.0 * INCH_M, |spot| field.share_ground(spot, me.spot))
}

fn go(seat: &mut Seat<'_, '_>, me: &Sighting, point: DVec2, why: &str) {
    if let Some(spot) = ground_toward(seat, me, point) {
        let _ = order!(seat, Order::Move { unit: me.id, goal: Goal::Spot(spot), by: None }, "{why}");
    }
}

/// Romans cross the arrows in a tortoise, foot with horse behind them form square, and both re-form to fight.
fn reform(seat: &mut Seat<'_, '_>, survey: &FieldSurvey, me: &Sighting, arm: Arm, off_m: f64) {
    let Some(unit) = seat.unit(me.id).filter(|_| seat.kind() != escalade_battle::Kind::Raid) else { return };
    let near = |metres: f64| {
        let within = survey.enemies.within(me.plan(), metres).filter(|enemy| !enemy.routing);
        within.filter_map(|enemy| Some((enemy, seat.unit(enemy.id)?)))
    };
    let is_short_bow =
        |enemy| seat.profile(enemy).fighters.missile == Some(Missile::ShortBow) && seat.has_missiles(enemy);
    let is_under_arrows =
        || near(60.0).any(|(_, enemy)| is_short_bow(enemy)) && near(25.0).all(|(_, enemy)| is_short_bow(enemy));
    let is_outflanked = || {
        near(35.0).any(|(at, enemy)| {
            seat.profile(enemy).fighters.is_cavalry()
                && !is_short_bow(enemy)
                && unit.facing.dot(at.plan() - me.plan()) < 0.0
        })
    };
    let (formation, why) = match arm {
        Arm::Foot if survey.foes.horse && off_m < 35.0 && is_outflanked() => {
            (Formation::Square, "horse are round the flank")
        }
        Arm::Foot if seat.profile(unit).fighters.drill.allows(Formation::Tortoise) && is_under_arrows() => {
            (Formation::Tortoise, "short bows cannot hurt a tortoise")
        }
        _ if unit.doings.arrived
            || matches!(
                unit.formation,
                Formation::Square | Formation::Tortoise | Formation::ShieldRing | Formation::Open
            )
            || (!unit.formation.is_close() && off_m > 20.0 && unit.last_turn.shot) =>
        {
            (arms::formation(seat, unit, arm, survey.foes), "form up to fight")
        }
        _ => return,
    };
    if formation != unit.formation {
        let frontage = unit.frontage.min(unit.men());
        let _ = order!(seat, Order::Form { unit: me.id, formation, frontage }, "{why}");
    }
}

fn close(
    seat: &mut Seat<'_, '_>,
    survey: &FieldSurvey,
    line: &Line,
    me: &Sighting,
    arm: Arm,
    nearest: Option<&Sighting>,
) {
    let quarry = arms::quarry(seat, survey, me, arm);
    let off_m = quarry.map_or(f64::MAX, |enemy| me.plan().distance(enemy.plan()));
    let stands = survey.plan == Plan::Stand && (!line.is_joined || is_behind_works(seat, me));
    match quarry {
        _ if stands => face(seat, me, nearest),
        Some(enemy) if off_m < CLOSING_M || line.is_joined => {
            let _ = order!(seat, Order::Move { unit: me.id, goal: Goal::Unit(enemy.id), by: None }, "close with them");
        }
        _ => {
            let enemy = quarry.map_or(survey.enemy_at, Sighting::plan);
            if is_over_water(seat, me.plan(), enemy) {
                go(seat, me, enemy, "make for a crossing");
            } else {
                advance_in_line(seat, line, me, enemy);
            }
        }
    }
}

/// Whether there is water in the next stretch of the way from one point to another.
fn is_over_water(seat: &Seat<'_, '_>, from: DVec2, to: DVec2) -> bool {
    let (field, way) = (&seat.site().field, (to - from).clamp_length_max(CLOSING_M));
    let is_wet = |pace: u32| !field.spot(field.square_at(from + way * f64::from(pace) / 16.0)).is_ground();
    !seat.site().site.terrain().ground.waters.is_empty() && (1..=16).any(is_wet)
}

/// Nobody runs on ahead of the line's middle unit, so that all arrive together; but nobody waits under fire.
fn advance_in_line(seat: &mut Seat<'_, '_>, line: &Line, me: &Sighting, enemy: DVec2) {
    const AHEAD_M: f64 = 14.0;
    let is_wide = (enemy - line.middle).length() < CLOSING_M;
    let way = (enemy - if is_wide { me.plan() } else { line.middle.midpoint(me.plan()) }).normalize_or_zero();
    let is_foot = seat.unit(me.id).is_some_and(|unit| !seat.profile(unit).fighters.is_cavalry());
    let lead_m = if line.is_under_fire && is_foot { 0.0 } else { me.plan().dot(line.ahead) - line.front_m };
    let pace_m = seat.unit(me.id).map_or(0.0, |unit| f64::from(seat.move_left(unit)) / 10.0 * INCH_M);
    let stride_m = if is_wide || seat.turn() > super::LONGEST_WAIT { pace_m } else { (AHEAD_M - lead_m).min(pace_m) };
    if stride_m >= 2.0 * INCH_M {
        go(seat, me, me.plan() + way * stride_m, "advance, keeping the line");
    }
}

fn face(seat: &mut Seat<'_, '_>, me: &Sighting, enemy: Option<&Sighting>) {
    let Some(facing) = enemy.map(|enemy| (enemy.plan() - me.plan()).normalize_or_zero()) else { return };
    if seat.unit(me.id).is_some_and(|unit| unit.facing.dot(facing) < 0.7) {
        let _ = order!(seat, Order::Face { unit: me.id, facing }, "front to the enemy");
    }
}

/// Archers come within a good shot, and fall back from anyone who could charge them.
fn skirmish(seat: &mut Seat<'_, '_>, survey: &FieldSurvey, me: &Sighting, nearest: Option<&Sighting>) {
    let Some(unit) = seat.unit(me.id) else { return };
    let (id, profile) = (me.id, seat.profile(unit));
    let range_m = profile.fighters.missile.map_or(0.0, |missile| seat.site().rules.range(missile) * INCH_M);
    let pace_m = f64::from(profile.pace) / 10.0 * INCH_M;
    let is_threat = |enemy: &&Sighting| {
        seat.unit(enemy.id).is_some_and(|other| {
            let charge_m = f64::from(seat.profile(other).pace) / 10.0 * INCH_M * seat.site().battle_rules.charge;
            let can_be_outrun = seat.profile(other).pace <= profile.pace;
            let is_free = !enemy.routing && other.rounds_engaged == 0 && Arm::Bows != Arm::by_weapons(seat, other);
            is_free && can_be_outrun && me.plan().distance(enemy.plan()) < charge_m + 9.0
        })
    };
    let threat = survey.enemies.within(me.plan(), pace_m * seat.site().battle_rules.charge + 9.0).find(is_threat);
    let away = |enemy: &Sighting| me.plan() + (me.plan() - enemy.plan()).normalize_or_zero() * pace_m;
    if let Some(to) = threat.filter(|_| !is_behind_works(seat, me)).and_then(|it| ground_toward(seat, me, away(it))) {
        let _ = order!(seat, Order::Sow { unit: id, to }, "leave caltrops for the pursuers")
            || order!(seat, Order::Withdraw { unit: id, to }, "keep out of their reach");
        return;
    }
    let enemy = nearest.map_or(survey.enemy_at, Sighting::plan);
    let wanted_m = if unit.last_turn.shot || nearest.is_none() { range_m * 0.6 } else { range_m * 0.3 };
    let gap_m = me.plan().distance(enemy) - if nearest.is_some() { wanted_m } else { 0.0 };
    if gap_m > 2.0 * INCH_M && survey.plan != Plan::Stand {
        let is_out_of_range = me.plan().distance(enemy) > range_m * 0.6 || nearest.is_none();
        let far_m = if is_out_of_range && is_over_water(seat, me.plan(), enemy) { f64::MAX } else { gap_m.min(pace_m) };
        go(seat, me, me.plan() + (enemy - me.plan()).clamp_length_max(far_m), "come within a good shot");
    } else {
        face(seat, me, nearest);
    }
}

/// An officer goes to men who are routing or have no leader, and otherwise follows the nearest of the line.
fn follow(seat: &mut Seat<'_, '_>, survey: &FieldSurvey, me: &Sighting) {
    let is_police = seat.unit(me.id).is_some_and(|unit| seat.profile(unit).listed.police);
    const WANTED_M: f64 = 30.0;
    let cost = |other: &Sighting| {
        let unit = seat.unit(other.id).filter(|unit| !seat.profile(unit).is_staff && unit.id != me.id)?;
        let is_wanted = if is_police { seat.profile(unit).listed.expendable } else { other.routing || !unit.led };
        Some(me.plan().distance(other.plan()) - if is_wanted { WANTED_M } else { 0.0 })
    };
    if let Some(other) = survey.own.cheapest(me.plan(), WANTED_M, cost) {
        let place = other.plan() + (other.plan() - survey.enemy_at).normalize_or_zero() * BEHIND_M;
        if place.distance(me.plan()) > 3.0 * INCH_M {
            go(seat, me, place, "keep within call of the men");
        }
    }
}
