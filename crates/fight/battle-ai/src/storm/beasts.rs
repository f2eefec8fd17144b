//! Orders for creatures that need no ladder: those that fly, and those that break walls.

use escalade_battle::{Gait, Goal, Order, Seat};
use escalade_castle::PartId;

use super::{StormSurvey, Stormer};
use crate::sense::{Near, Sighting, least, order};

impl Stormer {
    /// Says whether the unit is such a creature, and has had its order.
    pub(super) fn unleash(&mut self, seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) -> bool {
        let (site, field) = (seat.site(), &seat.site().field);
        let (Some(men), Some(castle)) = (seat.unit(me.id), site.castle()) else { return false };
        let (profile, unit) = (seat.profile(men), me.id);
        let (traits, is_bulky) = (&profile.listed.troop.traits, profile.gait == Gait::Bulky);
        let (flies, breaks) = (traits.flight.is_some(), traits.wall_breaking > 0 && men.load.is_none());
        if !(flies || breaks) || (!flies && !is_bulky && (me.ward.is_some() || survey.is_open)) {
            return false;
        }
        let can_reach = |enemy: &&Sighting| {
            let spot = field.spot(enemy.spot);
            !enemy.routing && spot.is_under_sky() && (flies || field.share_ground(enemy.spot, me.spot))
        };
        let inner = castle.inner_ward();
        match least(survey.enemies.iter().filter(can_reach), |enemy| me.walk_to(enemy.at)) {
            Some(enemy) if field.spot(enemy.spot).is_ground() || !is_bulky || seat.area_attack(men).is_some() => {
                let goal = Goal::Unit(enemy.id);
                order!(seat, Order::Move { unit, goal, by: None }, "fall on the men by {}", Near(site, enemy.spot))
            }
            _ if me.ward == Some(inner.id) && !is_bulky => false,
            _ if me.ward == Some(inner.id) => keep_wall(seat, me).filter(|_| breaks).is_some_and(|wall| {
                order!(seat, Order::Move { unit, goal: Goal::Part(wall), by: None }, "pull the keep down about them")
            }),
            _ => {
                let goal = field.square_at(inner.muster);
                let is_barred = !flies && seat.distance(unit, me.spot, goal).is_none();
                let goal = survey.gateway.filter(|_| is_barred).map_or(goal, |[before, _]| before);
                order!(seat, Order::Move { unit, goal: Goal::Spot(goal), by: None }, "no gate will stop it")
            }
        }
    }
}

/// The nearest of the keep's walls that still stands on the ground.
fn keep_wall(seat: &Seat<'_, '_>, me: &Sighting) -> Option<PartId> {
    let (site, field) = (seat.site(), &seat.site().field);
    let castle = site.castle()?;
    let walls = castle.parts_of(castle.refuge().id).filter(|part| part.door().is_none() && !seat.part(part.id).fallen);
    let feet = walls.filter_map(|part| Some((part.id, field.lane(site.lane_of(part.id)?).mouths().next()?)));
    least(feet.filter(|&(_, foot)| field.share_ground(foot, me.spot)), |&(_, foot)| me.walk_to(field.spot(foot).at))
        .map(|(id, _)| id)
}
