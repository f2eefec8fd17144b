//! What every captain looks at and does, whichever side he is on.

use std::fmt;

pub use escalade_base::least;
use escalade_battle::{Battlefield, Extent, Goal, Nerve, Order, Seat, Unit, UnitId};
use escalade_castle::WardId;
use escalade_navgraph::{Field, Foothold, FootholdId, INCH_M, SpotId};
use escalade_terrain::{DVec2, DVec3};

/// Gives an order with its reason, and says whether it was carried out.
macro_rules! order {
    ($seat:expr, $order:expr, $($why:tt)+) => {
        $seat.give(&$order, format_args!($($why)+)).is_ok()
    };
}
pub(crate) use order;

/// An archer tries this many targets before he saves his arrows.
const TARGETS_TRIED: usize = 3;

/// A unit as it is seen at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub id: UnitId,
    pub men: u32,
    /// Where its foremost man stands: the one furthest into the castle.
    pub spot: SpotId,
    pub at: DVec3,
    /// The innermost and the outermost wards that its men are in or on.
    pub ward: Option<WardId>,
    pub rear: Option<WardId>,
    pub routing: bool,
}

impl Sighting {
    #[inline]
    pub fn of(seat: &Seat<'_, '_>, unit: &Unit) -> Option<Sighting> {
        let Extent { foremost: spot, ward, rear, .. } = seat.extent(unit)?;
        let (at, routing) = (seat.site().field.spot(spot).at, unit.nerve == Nerve::Routing);
        Some(Sighting { id: unit.id, men: unit.men(), spot, at, ward, rear, routing })
    }

    #[inline]
    pub fn plan(&self) -> DVec2 {
        self.at.truncate()
    }

    /// Roughly how far it is to walk, since a change of level means a way round by the stairs.
    #[inline]
    pub fn walk_to(&self, at: DVec3) -> f64 {
        self.plan().distance(at.truncate()) + 3.0 * (self.at.z - at.z).abs()
    }
}

fn sightings<'u>(seat: &Seat<'_, '_>, units: impl Iterator<Item = &'u Unit>) -> Vec<Sighting> {
    /// Enough for most fights.
    const UNITS: usize = 48;
    let mut all = Vec::with_capacity(UNITS);
    all.extend(units.filter_map(|unit| Sighting::of(seat, unit)));
    all
}

pub fn own(seat: &Seat<'_, '_>) -> Vec<Sighting> {
    sightings(seat, seat.own_units())
}

/// Those of its own that can shoot or use an area attack now.
pub fn shooters(seat: &Seat<'_, '_>) -> Vec<Sighting> {
    sightings(seat, seat.own_units().filter(|unit| seat.can_shoot(unit) || seat.area_attack(unit).is_some()))
}

pub fn enemies(seat: &Seat<'_, '_>) -> Vec<Sighting> {
    sightings(seat, seat.enemies())
}

/// In the open a unit is better placed by its middle than by its foremost man.
pub fn by_centre(seat: &Seat<'_, '_>, mut units: Vec<Sighting>) -> Vec<Sighting> {
    for unit in &mut units {
        unit.at = seat.unit(unit.id).map_or(unit.at, |men| seat.centre(men).extend(unit.at.z));
    }
    units
}

/// Uses an area attack on the thickest crowd in range that has no friends in it. A limited one waits for a crowd.
pub fn blast(seat: &mut Seat<'_, '_>, me: &Sighting, enemies: &[Sighting]) -> bool {
    let Some(area) = seat.unit(me.id).and_then(|unit| seat.area_attack(unit)) else { return false };
    let own = &own(seat);
    let caught = |units: &[Sighting], at: DVec3| -> u32 {
        let near = units.iter().filter(|unit| unit.id != me.id && unit.at.distance(at) <= (area.radius + 2.0) * INCH_M);
        near.map(|unit| unit.men).sum()
    };
    let in_range =
        enemies.iter().filter(|enemy| me.at.distance(enemy.at) <= (area.range + 2.0) * INCH_M && !enemy.routing);
    let mut marks: Vec<_> =
        in_range.filter(|enemy| caught(own, enemy.at) == 0).map(|e| (caught(enemies, e.at), e.id)).collect();
    marks.retain(|&(men, _)| area.uses.is_none() || men >= 3.min(enemies.iter().map(|enemy| enemy.men).sum()));
    marks.sort_by_key(|&(men, _)| std::cmp::Reverse(men));
    marks.into_iter().take(TARGETS_TRIED).any(|(men, target)| {
        order!(seat, Order::Blast { unit: me.id, target }, "{men} men stand close enough for one {}", area.name)
    })
}

/// On how many of the squares so many inches along a way there stands a friend of another unit.
pub fn friends_ahead(seat: &Seat<'_, '_>, unit: UnitId, from: DVec2, way: DVec2, inches: &[f64]) -> usize {
    let there = |inches: &f64| seat.unit_at(seat.site().field.square_at(from + way * *inches * INCH_M));
    inches.iter().filter_map(there).filter(|other| other.id != unit && other.side == seat.side()).count()
}

/// The footholds that lead from ground outside a ward on to its walls, or those of any ward within it.
pub fn walls_about(field: &Field, ward: WardId) -> impl Iterator<Item = &Foothold> {
    field.footholds().iter().filter(move |wall| wall.ward >= ward && field.spot(wall.foot).ward < Some(ward))
}

/// The name of the nearest named thing, looked up only if the reason is written down.
pub struct Near<'a>(pub &'a Battlefield, pub SpotId);

impl fmt::Display for Near<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.landmark_near(self.1).unwrap_or("ground ahead");
        let has_article = name.starts_with("The ") || name.starts_with("St ");
        write!(f, "{}{name}", if has_article { "" } else { "the " })
    }
}

/// Rallies a unit that needs it, or sends one with no leader to find one. Says whether that used its turn.
pub fn restore(seat: &mut Seat<'_, '_>, own: &[Sighting], me: &Sighting) -> bool {
    let Some(unit) = seat.unit(me.id) else { return true };
    if !unit.led {
        let is_spare =
            |other: &&Sighting| seat.unit(other.id).is_some_and(|u| seat.profile(u).is_staff && !other.routing);
        // Nobody goes to look for one on the other side of a wall or a moat.
        let is_at_hand = |other: &&Sighting| match me.rear {
            None => seat.site().field.share_ground(me.spot, other.spot),
            ward => other.ward == ward,
        };
        if let Some(staff) = least(own.iter().filter(is_spare).filter(is_at_hand), |staff| me.walk_to(staff.at)) {
            let _ = order!(seat, Order::Move { unit: me.id, goal: Goal::Unit(staff.id), by: None }, "find an officer");
        }
        return true;
    }
    (unit.is_disorganised() && order!(seat, Order::Rally { unit: me.id }, "steady the men before going on"))
        || me.routing
}

/// Shoots at the best target that the unit has a shot at. `worth` ranks them, lowest first, or rules one out.
pub fn shoot<'e>(
    seat: &mut Seat<'_, '_>,
    me: &Sighting,
    enemies: impl IntoIterator<Item = &'e Sighting>,
    worth: impl Fn(&Unit, &Sighting, f64) -> Option<f64>,
) -> bool {
    let shooter = seat.unit(me.id).filter(|unit| seat.can_shoot(unit));
    let Some(missile) = shooter.and_then(|unit| seat.profile(unit).fighters.missile) else { return false };
    let range_m = seat.site().rules.range(missile) * INCH_M;
    let rank = |enemy: &Sighting| {
        let share = Some(me.at.distance_squared(enemy.at)).filter(|&far| far <= range_m * range_m)?.sqrt() / range_m;
        let unit = seat.unit(enemy.id)?;
        Some((worth(unit, enemy, share)? + if enemy.routing { 1.0 } else { 0.0 }, enemy.id))
    };
    let mut targets = [(f64::INFINITY, UnitId(u32::MAX)); TARGETS_TRIED];
    for mut target in enemies.into_iter().filter_map(rank) {
        targets.iter_mut().for_each(|other| {
            if target < *other {
                std::mem::swap(other, &mut target)
            }
        });
    }
    // Those who have had nothing to shoot at look about them less often.
    let is_keen = |unit: &Unit| unit.last_turn.shot || unit.doings.moved || (seat.turn() + me.id.0).is_multiple_of(3);
    let tried = if shooter.is_some_and(is_keen) { TARGETS_TRIED } else { 1 };
    let mut targets = targets.into_iter().take(tried).take_while(|(worth, _)| worth.is_finite());
    targets.any(|(_, target)| {
        seat.has_fair_shot_at(me.id, target)
            && order!(seat, Order::Shoot { unit: me.id, target }, "the best mark in range")
    })
}

/// Gives each unit one place and each place one unit, from pairs that come best first.
pub fn paired<T>(pairs: Vec<(T, Sighting, FootholdId)>) -> Vec<(Sighting, FootholdId)> {
    let mut taken: Vec<(Sighting, FootholdId)> = Vec::new();
    for (_, me, place) in pairs {
        if taken.iter().all(|(other, its)| other.id != me.id && *its != place) {
            taken.push((me, place));
        }
    }
    taken
}

/// Deploys a unit at the first point that has room, and says whether any had.
pub fn deploy_near(
    seat: &mut Seat<'_, '_>,
    unit: UnitId,
    points: impl IntoIterator<Item = DVec2>,
    facing: DVec2,
    why: fmt::Arguments<'_>,
) -> bool {
    let site = seat.site();
    points.into_iter().any(|point| {
        let at = site.field.nearest_ground(point, 4.0 * INCH_M, |spot| seat.may_deploy(spot));
        at.is_some_and(|at| seat.give(&Order::Deploy { unit, at, facing }, why).is_ok())
    })
}

/// Where the men stand, of those units that have any on or within the walls.
pub fn spots_of_those_within<'s>(seat: &'s Seat<'_, '_>, own: &'s [Sighting]) -> impl Iterator<Item = SpotId> + 's {
    own.iter().filter(|me| me.ward.is_some()).filter_map(|me| seat.unit(me.id)).flat_map(|unit| seat.spots(unit))
}
