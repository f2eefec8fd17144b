//! Hacking at the gate, when there is no better way in.

use escalade_battle::{Gait, Load, Seat, Unit};
use escalade_castle::{Form, Material, Part, PartId};

use super::{ENOUGH, StormSurvey, Stormer, Task, outside};
use crate::sense::{Sighting, least};

/// With his ladders lost, he sets men to hack at the gate only if he has this many for each defender.
const AXES_ALONE: u32 = 8;
/// At a gate of timber `ENOUGH` will do, while he has this many on their feet for each that he has lost.
const UNSCATHED: u32 = 10;
/// He does not begin a work that would take longer, such as a sound portcullis.
const MOST_TURNS: f64 = 100.0;
/// The units that hack. More would only stand under the walls to be shot at.
const PARTIES: usize = 2;
/// The rest come up when the gate will last only so many turns more.
const GIVING: f64 = 12.0;

/// How long axes would take to break a door, with all the men that it has room for.
fn turns_at(seat: &Seat<'_, '_>, door: PartId) -> f64 {
    let site = seat.site();
    let chance = site.hack_score(door).map_or(0.0, |score| f64::from(7_u8.saturating_sub(score)) / 6.0);
    let left = site.part(door).hit_points.saturating_sub(seat.part(door).damage);
    f64::from(left) / (chance * f64::from(site.room_to_hack(door)))
}

fn turns_to_break(seat: &Seat<'_, '_>) -> f64 {
    outside::shut_doors(seat).map(|door| turns_at(seat, door)).sum()
}

/// The harm done to the door that a unit is breaking, unless it is only scratching at iron.
pub(super) fn useful_harm(seat: &Seat<'_, '_>, unit: &Unit) -> Option<u32> {
    let has_ram = unit.load == Some(Load::Ram) || seat.profile(unit).listed.troop.traits.wall_breaking > 0;
    let is_soft = |&door: &PartId| seat.site().part(door).material != Material::Iron || turns_at(seat, door) <= GIVING;
    unit.last_turn.breaking.filter(|door| has_ram || is_soft(door)).map(|door| seat.part(door).damage)
}

impl Stormer {
    pub(super) fn are_axes_enough(&self, seat: &Seat<'_, '_>) -> bool {
        let is_masonry = |part: &Part| matches!(part.form, Form::Wall(_)) && part.material == Material::Stone;
        let is_timber = seat.site().castle().is_some_and(|it| !it.parts_of(it.entrance().0.id).any(is_masonry));
        let men = seat.tally();
        let is_unscathed = men.fighting > UNSCATHED * (men.killed + men.fled + men.routing);
        let odds = if is_unscathed && is_timber { ENOUGH } else { AXES_ALONE };
        men.fighting >= odds * self.garrison && turns_to_break(seat) <= MOST_TURNS
    }

    /// With no ladder in use and no ram, the units that are nearest to the gate take axes to it.
    pub(super) fn is_needed_at_the_gate(&mut self, seat: &Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) -> bool {
        let outside = || self.tasks(&survey.own).filter(|(unit, _)| unit.ward.is_none());
        if outside().any(|(unit, party)| unit.id != me.id && (party.by.is_some() || party.task == Task::Ram)) {
            return false;
        }
        let party = self.parties[me.id.index()];
        if party.hacks || (party.committed && (self.is_stalled(seat) || turns_to_break(seat) <= GIVING)) {
            return true;
        } else if self.tasks(&survey.own).filter(|(_, party)| party.hacks).count() >= PARTIES {
            return false;
        }
        let is_fit = |(other, party): &(&Sighting, super::Party)| {
            let is_ready = |unit: &Unit| seat.profile(unit).gait != Gait::Bulky && unit.led && !unit.is_disorganised();
            !party.hacks && party.committed && seat.unit(other.id).is_some_and(is_ready)
        };
        let gate = survey.gateway.map_or(me.at, |[before, _]| seat.site().field.spot(before).at);
        let nearest = least(outside().filter(is_fit), |(unit, _)| unit.walk_to(gate));
        let hacks = nearest.is_none_or(|(unit, _)| unit.id == me.id);
        self.party(me.id).hacks = hacks;
        hacks
    }
}
