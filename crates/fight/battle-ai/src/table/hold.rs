//! The moves of the side that wins by lasting.

use escalade_battle::{Goal, Load, Order, Seat, TableGame, TableGround};
use escalade_navgraph::{FootholdId, INCH_M};

use crate::sense::{self, Sighting, least, order};

/// With the enemy over the wall, only a unit that is this near to a ladder stays to guard it.
const AT_A_LADDER_M: f64 = 4.0 * INCH_M;
/// The guard of an engine or a keep goes for enemies who are this near to it.
const THREAT_M: f64 = 12.0 * INCH_M;

pub fn hold(seat: &mut Seat<'_, '_>, table: &TableGround) {
    let (site, field, top, own) = (seat.site(), &seat.site().field, &table.top, sense::own(seat));
    let is_a_threat = |enemy: &Sighting| match top.game.is_for_the_wall() {
        true => seat.unit(enemy.id).is_some_and(|unit| seat.spots(unit).any(|spot| site.is_over_the_wall(spot))),
        false => enemy.plan().distance(top.mark) <= THREAT_M,
    };
    let threats: Vec<Sighting> = sense::enemies(seat).into_iter().filter(is_a_threat).collect();
    let guards = guards(seat, &own, !threats.is_empty());
    for me in &own {
        let (unit, threat) = (me.id, least(&threats, |enemy| me.walk_to(enemy.at)));
        let place = guards.iter().find(|(guard, _)| guard.id == unit).map(|&(_, place)| field.foothold(place).head);
        let is_at_hand = |enemy: &&Sighting| place.is_none() || me.walk_to(enemy.at) <= AT_A_LADDER_M;
        let has_a_post = !field.spot(me.spot).is_ground() && seat.unit(unit).is_some_and(|men| seat.has_missiles(men));
        let (goal, why) = match (threat.filter(is_at_hand), place) {
            _ if sense::restore(seat, &own, me) => continue,
            (Some(enemy), _) => (Some(Goal::Unit(enemy.id)), "throw the nearest of them back"),
            (None, Some(head)) => (Some(Goal::Spot(head)), "meet the ladder"),
            (None, None) if matches!(top.game, TableGame::Escalade | TableGame::Raid) => {
                let heads = field.footholds().iter().map(|wall| wall.head).filter(|_| field.spot(me.spot).is_ground());
                (least(heads, |&head| me.walk_to(field.spot(head).at)).map(Goal::Spot), "man the wall")
            }
            (None, None) => {
                let is_there = top.game == TableGame::Sally && me.plan().distance(top.mark) <= THREAT_M / 2.0;
                let to = field.nearest_ground(top.mark, THREAT_M, |spot| {
                    top.game != TableGame::Sally || field.spot(spot).plan().distance(top.mark) > 3.0 * INCH_M
                });
                (to.filter(|_| !has_a_post && !is_there).map(Goal::Spot), "stand by what they are after")
            }
        };
        let _ = goal.is_some_and(|goal| order!(seat, Order::Move { unit, goal, by: None }, "{why}"));
    }
}

/// The nearest unit for each lettered place that has a ladder, or is the nearest to one that is being carried.
fn guards(seat: &Seat<'_, '_>, own: &[Sighting], is_hard_pressed: bool) -> Vec<(Sighting, FootholdId)> {
    let field = &seat.site().field;
    let mut places: Vec<FootholdId> = seat.ladders().iter().map(|ladder| ladder.foothold).collect();
    for enemy in seat.enemies().filter(|it| matches!(it.load, Some(Load::Ladder | Load::Grapple | Load::Tower))) {
        let free = field.footholds().iter().filter(|wall| !places.contains(&wall.id));
        places
            .extend(least(free, |wall| field.spot(wall.foot).plan().distance(seat.centre(enemy))).map(|wall| wall.id));
    }
    let mut pairs = Vec::new();
    for &place in &places {
        let head = field.spot(field.foothold(place).head).at;
        pairs.extend(own.iter().map(|me| (me.walk_to(head), *me, place)));
    }
    pairs.retain(|&(off_m, ..)| !is_hard_pressed || off_m <= AT_A_LADDER_M);
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    sense::paired(pairs)
}
