//! Orders for the men who carry a ram.

use escalade_battle::{Goal, Load, Order, Seat};
use escalade_castle::PartId;

use super::outside::{LODGMENT, shut_doors};
use super::{StormSurvey, Stormer, Task};
use crate::sense::{Sighting, least, order};

impl Stormer {
    /// Says whether the unit still has a use for a ram. One that has none drops it, and fights like the rest.
    pub(super) fn drive_the_ram(&mut self, seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) -> bool {
        let unit = me.id;
        if seat.unit(unit).is_some_and(|men| men.load == Some(Load::Ram)) {
            if let Some((goal, why)) = next_door(seat, survey, me) {
                let _ = order!(seat, Order::Move { unit, goal, by: None }, "{why}");
                return true;
            }
            let _ = order!(seat, Order::Drop { unit }, "the ram is of no more use");
        }
        if self.party(unit).task == Task::Ram {
            self.party(unit).task = Task::Support;
        }
        false
    }
}

/// Where the ram is wanted, and why.
fn next_door(seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) -> Option<(Goal, &'static str)> {
    let (site, castle) = (seat.site(), seat.site().castle()?);
    let inner = castle.inner_ward();
    let yard = site.field.square_at(inner.muster);
    // Until a breach is won, the ram makes the garrison hold the gate too.
    let is_contested = survey.is_open && seat.before().lost_wards == 0 && survey.within < 3 * LODGMENT;
    if let Some(door) = is_contested.then(|| outermost_door(seat, survey, me)).flatten() {
        Some((Goal::Part(door), "ram the gate, to divide them"))
    } else if me.ward.is_none() {
        let is_needed = !survey.is_open || castle.wards.len() > 1;
        (is_needed && seat.distance(me.id, me.spot, yard).is_some())
            .then_some((Goal::Spot(yard), "bring the ram to the gate"))
    } else if let Some(door) = (seat.before().held_wards > inner.id.0).then(|| keep_door(seat)).flatten() {
        Some((Goal::Part(door), "ram the keep's door"))
    } else {
        (me.ward < Some(inner.id) || site.is_in_gateway(me.spot) || !survey.is_open)
            .then_some((Goal::Spot(yard), "on to the next gate"))
    }
}

/// Of those of the main gate that are shut, if the unit can get there.
fn outermost_door(seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) -> Option<PartId> {
    let (site, [before, _]) = (seat.site(), survey.gateway?);
    let off_m =
        |&door: &PartId| site.part(door).door().map_or(0.0, |it| it.leaf[0].distance(site.field.spot(before).plan()));
    least(shut_doors(seat), off_m).filter(|_| seat.distance(me.id, me.spot, before).is_some())
}

/// The door by which the keep is entered, if it stands and a ram can be brought to it.
fn keep_door(seat: &Seat<'_, '_>) -> Option<PartId> {
    let (site, castle) = (seat.site(), seat.site().castle()?);
    let is_reached = |door| {
        site.lane_of(door).is_some_and(|lane| site.field.lane(lane).mouths().any(|it| site.field.spot(it).is_ground()))
    };
    let mut doors = castle.parts_of(castle.refuge().id).map(|part| part.id);
    doors.find(|&door| site.is_barrier(door) && !seat.part(door).fallen && !seat.part(door).open && is_reached(door))
}
