//! Where the garrison stands when nothing calls for it elsewhere.

use escalade_battle::{Gait, Goal, Order, Seat, UnitId};
use escalade_castle::WardId;
use escalade_navgraph::Foothold;
use escalade_terrain::DVec2;

use crate::sense::{self, Near, Sighting, least, order};

/// A large garrison has larger posts, not more.
const MOST_POSTS: u32 = 40;
/// An archer who is this near to the wall nearest the enemy stays where he is.
const NEAR_ENOUGH_M: f64 = 20.0;

/// Splits the garrison into posts and spaces them round the walls of the wards that he holds. Returns the unit of its senior officer.
pub fn set_the_watch(seat: &mut Seat<'_, '_>, held: WardId, post: u32) -> Option<UnitId> {
    let (site, field) = (seat.site(), &seat.site().field);
    let castle = site.castle()?;
    let staffs = seat.own_units().filter(|unit| seat.profile(unit).is_staff);
    let chief = staffs.max_by_key(|unit| seat.profile(unit).listed.command).map(|unit| unit.id);
    let chief = chief.filter(|_| seat.own_units().count() > 1);
    let walls = walls_of(seat, held);
    super::works::prepare(seat, held, &walls);
    split_into_posts(seat, chief, post);

    let is_post = |unit: &&escalade_battle::Unit| Some(unit.id) != chief && seat.profile(unit).gait != Gait::Bulky;
    let (mut bows, mut blades): (Vec<_>, Vec<_>) = seat.own_units().filter(is_post).partition(|u| seat.has_missiles(u));
    // Bows are spread evenly among the rest.
    let (all, mut posts) = (bows.len() + blades.len(), Vec::new());
    for left in (1..=all).rev() {
        let is_bow = bows.len() * all >= left * (bows.len() + posts.iter().filter(|(_, bow)| *bow).count());
        posts.extend((if is_bow { bows.pop() } else { blades.pop() }).or_else(|| bows.pop()).map(|u| (u.id, is_bow)));
    }
    // By night one post in three is on watch.
    let posts: Vec<_> = posts.into_iter().step_by(if seat.before().night { 3 } else { 1 }).collect();
    for (nth, &(unit, _)) in posts.iter().enumerate() {
        let first = nth * walls.len() / posts.len();
        let _ = walls.iter().cycle().skip(first).take(walls.len().min(4)).any(|wall| {
            let order = Order::Deploy { unit, at: wall.head, facing: wall.outward };
            order!(seat, order, "watch the wall by {}", Near(site, wall.head))
        });
    }
    let Some(ward) = castle.wards.get(held.index()) else {
        hold_the_keep(seat);
        return chief;
    };
    let muster = ward.muster;
    let facing = (castle.entrance().1[0] - muster).normalize_or(DVec2::Y);
    for unit in seat.own_units().filter(|unit| unit.home.is_none()).map(|unit| unit.id).collect::<Vec<_>>() {
        if field.bounds().contains(muster) {
            let why = format_args!("stand in the yard, ready to go to any wall");
            sense::deploy_near(seat, unit, [muster], facing, why);
        }
    }
    chief
}

/// The keep is filled from its stair outward.
fn hold_the_keep(seat: &mut Seat<'_, '_>) {
    let site = seat.site();
    for unit in seat.own_units().map(|unit| unit.id).collect::<Vec<_>>() {
        let mut places = [site.keep_stairhead(), site.keep_top(), site.refuge()].into_iter().flatten();
        let _ = places.any(|at| order!(seat, Order::Deploy { unit, at, facing: DVec2::Y }, "only the keep is left"));
    }
}

fn split_into_posts(seat: &mut Seat<'_, '_>, chief: Option<UnitId>, post: u32) {
    let size = post.max(seat.tally().fighting.div_ceil(MOST_POSTS)) as usize;
    for unit in seat.own_units().map(|unit| unit.id).filter(|&unit| Some(unit) != chief).collect::<Vec<_>>() {
        while let Some(men) =
            seat.unit(unit).map(|unit| &unit.figures).filter(|men| men.len() >= size + 2.max(size / 2))
        {
            if !order!(seat, Order::Split { unit, figures: men[..size].to_vec() }, "posts of {size} cover more wall") {
                break;
            }
        }
    }
}

/// The standing walls that could be climbed from ground that is not held, in order round the castle.
pub fn walls_of(seat: &Seat<'_, '_>, held: WardId) -> Vec<Foothold> {
    let (site, field) = (seat.site(), &seat.site().field);
    let stands = |wall: &&Foothold| field.lane(wall.lane).needs.iter().all(|&part| !seat.part(part).fallen);
    let outer = sense::walls_about(field, held).filter(stands);
    let (low, high): (Vec<_>, Vec<_>) = outer.partition(|wall| wall.height_m <= site.battle_rules.ladder_reach_m);
    if low.is_empty() { high } else { low }
}

/// Archers with nothing else to do go to the wall that the enemy is nearest to.
pub fn stand_to(seat: &mut Seat<'_, '_>, me: &Sighting, ward: WardId, enemies: &[Sighting]) {
    let (site, field) = (seat.site(), &seat.site().field);
    let has_bows =
        seat.unit(me.id).is_some_and(|unit| seat.has_missiles(unit) && seat.profile(unit).gait != Gait::Bulky);
    let Some(enemy) = least(enemies.iter().filter(|e| has_bows && !e.routing), |e| e.at.distance(me.at)) else {
        return;
    };
    let walls = sense::walls_about(field, ward);
    let Some(wall) = least(walls, |wall| field.spot(wall.head).at.distance_squared(enemy.at)) else { return };
    let is_ill_placed = me.walk_to(field.spot(wall.head).at) > NEAR_ENOUGH_M || field.lookouts(me.spot).is_empty();
    if is_ill_placed && !super::is_cut_off(seat, me, wall.head) {
        let order = Order::Move { unit: me.id, goal: Goal::Spot(wall.head), by: None };
        let _ = order!(seat, order, "bring the bows to bear from {}", Near(site, wall.head));
    }
}
