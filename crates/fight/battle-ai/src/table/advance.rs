//! The moves of the side that has a target to reach.

use escalade_battle::{Gait, Goal, Load, Order, Seat, TableGame, TableGround};
use escalade_navgraph::{Foothold, FootholdId, INCH_M, Tenths};

use crate::sense::{self, Sighting, least, order};

/// A walk into the yard that is counted as shorter than this has no gate to break.
const OPEN_WAY: Tenths = 580;
/// Those who have nothing to climb wait this far from the wall.
const WAITING_M: f64 = 5.0 * INCH_M;

pub fn advance(seat: &mut Seat<'_, '_>, table: &TableGround) {
    let (mut own, enemies) = (sense::own(seat), sense::enemies(seat));
    // Those in front move first, and leave room for the rest.
    own.sort_by_key(|me| (std::cmp::Reverse(me.ward), seat.unit(me.id).is_some_and(|unit| unit.load.is_none())));
    let places = places_of_climbers(seat, &own);
    let mut waiting = vec![0; seat.site().field.footholds().len()];
    for me in &own {
        if sense::restore(seat, &own, me) {
            continue;
        }
        let (unit, nearest) = (me.id, least(&enemies, |enemy| me.walk_to(enemy.at)).map(|enemy| Goal::Unit(enemy.id)));
        let is_fighting = seat.unit(unit).is_some_and(|men| seat.is_engaged(men));
        let _ = match table.top.game {
            TableGame::Sally if !is_fighting => {
                order!(seat, Order::Move { unit, goal: Goal::Spot(table.mark), by: None }, "wreck the engine")
            }
            TableGame::Sally | TableGame::LastStand => {
                let goal = nearest.unwrap_or(Goal::Spot(table.mark));
                order!(seat, Order::Move { unit, goal, by: None }, "close with the nearest enemy")
            }
            _ => {
                let own_place = places.iter().find(|(climber, _)| climber.id == unit).map(|&(_, place)| place);
                let ladder = own_place.or_else(|| shortest_queue(seat, me, &mut waiting));
                let goal = nearest.filter(|_| me.ward.is_some() || ladder.is_some()).unwrap_or(Goal::Spot(table.entry));
                storm(seat, table, me, (goal, ladder, own_place.is_some()), &places)
            }
        };
    }
}

/// `way` is the unit's goal beyond the wall, the ladder that it would go by, and whether it carries that itself.
fn storm(
    seat: &mut Seat<'_, '_>,
    table: &TableGround,
    me: &Sighting,
    (goal, ladder, is_its_own): (Goal, Option<FootholdId>, bool),
    places: &[(Sighting, FootholdId)],
) -> bool {
    let (field, unit) = (&seat.site().field, me.id);
    let Some(men) = seat.unit(unit) else { return false };
    let (load, profile) = (men.load, *seat.profile(men));
    let is_on_a_ladder = seat.spots(men).any(|spot| seat.site().foothold_under(spot).is_some());
    let gate = table.top.gate.filter(|&gate| !seat.part(gate).fallen && !seat.part(gate).open);
    let has_a_ram = seat.own_units().any(|other| other.load == Some(Load::Ram));
    if let Some(gate) = gate.filter(|_| load == Some(Load::Ram) || (!has_a_ram && ladder.is_none())) {
        return order!(seat, Order::Move { unit, goal: Goal::Part(gate), by: None }, "break the gate");
    }
    let is_bound = is_its_own || is_on_a_ladder || (me.ward != me.rear && !seat.site().is_in_gateway(me.spot));
    let is_open = gate.is_none() && seat.distance(unit, me.spot, table.mark).is_some_and(|walk| walk < OPEN_WAY);
    let last = seat.unit(unit).and_then(|men| seat.spots(men).min_by_key(|&spot| field.spot(spot).ward));
    let can_walk_in =
        is_open && last.and_then(|it| seat.distance(unit, it, table.mark)).is_some_and(|it| it < OPEN_WAY);
    if me.rear.is_some()
        || (can_walk_in && !is_its_own && !is_on_a_ladder)
        || profile.listed.troop.traits.flight.is_some()
    {
        let _ =
            matches!(load, Some(Load::Ram | Load::Mantelets)) && order!(seat, Order::Drop { unit }, "the way is open");
        let goal = if me.ward.is_some() { goal } else { Goal::Spot(table.entry) };
        return order!(seat, Order::Move { unit, goal, by: None }, "the way in is open");
    }
    let is_lodged = seat.own_units().any(|other| seat.extent(other).is_some_and(|it| it.ward.is_some()));
    if ladder.is_some() && (is_bound || !profile.has_bows() || is_lodged) {
        return order!(seat, Order::Move { unit, goal, by: ladder }, "over the wall");
    }
    let walls = places.iter().map(|&(_, place)| field.foothold(place)).map(|it| (it.foot, it.outward));
    let door =
        gate.and_then(|gate| seat.site().lane_of(gate)).map(|it| (field.lane(it).middle()[0], -table.top.frame.ahead));
    let stand = least(walls.chain(door), |&(spot, _)| me.walk_to(field.spot(spot).at)).and_then(|(spot, outward)| {
        let point = field.spot(spot).plan() + outward * WAITING_M * if profile.has_bows() { 2.0 } else { 1.0 };
        field.nearest_ground(point, WAITING_M, |it| field.share_ground(it, me.spot))
    });
    let stand = stand.filter(|&spot| field.spot(spot).plan().distance(me.plan()) > WAITING_M);
    stand.is_some_and(|to| order!(seat, Order::Move { unit, goal: Goal::Spot(to), by: None }, "wait for a way in"))
}

/// Each unit that has something to climb with takes the nearest lettered place that is free. That is by foot, or it
/// would change its mind at each bend of a ramp.
fn places_of_climbers(seat: &mut Seat<'_, '_>, own: &[Sighting]) -> Vec<(Sighting, FootholdId)> {
    let field = &seat.site().field;
    let can_climb = |me: &&Sighting| {
        me.rear.is_none()
            && seat.unit(me.id).is_some_and(|unit| {
                matches!(unit.load, Some(Load::Ladder | Load::Grapple | Load::Tower))
                    || seat.profile(unit).gait == Gait::Climbing
            })
    };
    let is_free = |wall: &&Foothold| seat.ladders().iter().all(|ladder| ladder.foothold != wall.id);
    let (walls, mut pairs) = (field.footholds().iter().filter(is_free).collect::<Vec<_>>(), Vec::new());
    for me in own.iter().filter(can_climb).collect::<Vec<_>>() {
        let men: Vec<_> = seat.unit(me.id).into_iter().flat_map(|unit| seat.spots(unit)).collect();
        let walk =
            |wall: &&Foothold| (seat.nearest(me.id, &men, wall.foot).map_or(Tenths::MAX, |it| it.0), *me, wall.id);
        pairs.extend(walls.iter().map(walk));
    }
    pairs.sort_by_key(|pair| pair.0);
    sense::paired(pairs)
}

/// The nearest ladder, counting half an inch for each figure that is ahead in its queue. Those at a ladder stay by it.
fn shortest_queue(seat: &Seat<'_, '_>, me: &Sighting, waiting: &mut [u32]) -> Option<FootholdId> {
    const AT_IT_M: f64 = 2.5 * INCH_M;
    let (field, unit) = (&seat.site().field, seat.unit(me.id).filter(|_| me.rear.is_none())?);
    let cost = |id: &FootholdId| {
        let foot = field.spot(field.foothold(*id).foot).plan();
        let outside = seat.spots(unit).map(|spot| field.spot(spot)).filter(|spot| spot.ward.is_none());
        let off_m = outside.map(|spot| spot.plan().distance(foot)).fold(f64::MAX, f64::min);
        if off_m <= AT_IT_M { off_m } else { off_m + 0.5 * INCH_M * f64::from(waiting[id.index()]) }
    };
    let ladder = least(seat.ladders().iter().map(|it| it.foothold).filter(|&id| seat.can_scale(unit, id)), cost)?;
    waiting[ladder.index()] += me.men;
    Some(ladder)
}
