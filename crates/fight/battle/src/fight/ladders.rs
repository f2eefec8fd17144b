//! What men on the wall can do about those who climb it.

use escalade_navgraph::{FootholdId, INCH_M, SpotId};
use escalade_rules::{Dice, Fighters, Height, Kind, Missile, Situation};

use super::Blow;
use crate::{Battle, Climb, Event, Toppled, Unit, UnitId};

/// Men this near to a ladder's head can reach it.
pub(super) const HEAD_M: f64 = 2.5 * INCH_M;
/// Stones fall on those this near to its foot.
const FOOT_M: f64 = 1.5 * INCH_M;
const TOPPLE_DIE: u8 = 10;

impl Battle<'_> {
    /// The unit's men on the walk by a foothold.
    pub(crate) fn men_at_head<'u>(&'u self, unit: &'u Unit, id: FootholdId) -> impl Iterator<Item = SpotId> + 'u {
        let field = &self.site.field;
        let head = field.spot(field.foothold(id).head).at;
        self.state.spots(unit).filter(move |&spot| {
            let spot = field.spot(spot);
            spot.floor_kind().is_some() && (spot.at.z - head.z).abs() < 1.0 && spot.at.distance(head) <= HEAD_M
        })
    }

    /// From the top down.
    pub(crate) fn rungs(&self, id: FootholdId) -> impl Iterator<Item = SpotId> + '_ {
        let file = self.site.field.lane(self.site.field.foothold(id).lane).middle();
        file[1..file.len() - 1].iter().rev().copied()
    }

    /// The rungs, and the ground about the foot.
    pub(crate) fn below(&self, id: FootholdId) -> impl Iterator<Item = SpotId> + '_ {
        let (field, foot) = (&self.site.field, self.site.field.foothold(id).foot);
        let ground =
            field.ground_near(field.spot(foot).plan(), FOOT_M).filter(move |&spot| field.share_ground(spot, foot));
        self.rungs(id).chain(ground)
    }

    pub(super) fn has_hoarding(&self, id: FootholdId) -> bool {
        self.site.field.foothold(id).hoarding.is_some_and(|hoarding| self.state.stands(hoarding))
    }

    /// The stones that those of the unit's men who are not fighting could drop at a foothold.
    pub(crate) fn stones(&self, unit: &Unit, id: FootholdId) -> Option<Blow> {
        let battle_rules = &self.site.battle_rules;
        let room = battle_rules.topple_men + if self.has_hoarding(id) { battle_rules.hoarding_men } else { 0 };
        let free = || self.men_at_head(unit, id).filter(|&spot| !self.touches_enemy(spot, unit.side));
        let (from, figures) = (free().next()?, (free().count() as u32).min(room));
        let below = || self.below(id);
        let is_enemy = |spot: &SpotId| self.state.side_at(*spot) == Some(unit.side.other());
        let target = self.state.unit_at(below().find(is_enemy)?)?;
        let of_target = |spot: &SpotId| self.state.unit_at(*spot).is_some_and(|other| other.id == target.id);
        let victims: smallvec::SmallVec<_> = below().filter(of_target).collect();
        let throwers = Fighters { figures, missile: Some(Missile::Dart), ..self.standing(self.fighters(unit), from) };
        let struck = Fighters { figures: victims.len() as u32, ..self.standing(self.fighters(target), victims[0]) };
        let situation = Situation { height: Height::Above, ..Situation::new(Kind::Missile, throwers, struck) };
        Some(Blow { unit: unit.id, target: target.id, from, victims, situation })
    }

    pub(crate) fn hurl(&mut self, unit: UnitId, id: FootholdId) {
        let Some(blow) = self.stones(self.state.unit(unit), id) else { return };
        self.emit(Event::Shot { unit, missiles: 0, point_blank: false, exposed: !self.has_hoarding(id) });
        if let Some(aimed) = self.aim(&blow) {
            self.land(&blow, aimed, true);
        }
    }

    /// None if nothing stands there that men could throw down.
    pub(crate) fn topple_score(&self, unit: &Unit, id: FootholdId) -> Option<u32> {
        let battle_rules = &self.site.battle_rules;
        let helpers = (self.men_at_head(unit, id).count() as u32).min(battle_rules.topple_men).checked_sub(1)?;
        let climbers = self.rungs(id).filter(|&spot| self.state.occupant(spot).is_some()).count() as u32;
        let score = match self.state.ladder_at(id).filter(|ladder| ladder.raised)?.kind {
            Climb::Ladder => {
                let ledge = if self.site.is_on_a_ledge(id) { battle_rules.topple_ledge } else { 0 };
                (battle_rules.topple_score + battle_rules.topple_weight * climbers).saturating_sub(ledge)
            }
            Climb::Grapple => battle_rules.topple_rope,
            Climb::Tower => return None,
        };
        Some(score.saturating_sub(helpers).min(TOPPLE_DIE.into()))
    }

    pub(crate) fn topple(&mut self, unit: UnitId, id: FootholdId) {
        let Some(needed) = self.topple_score(self.state.unit(unit), id) else { return };
        let roll = self.roll(|dice| dice.roll(TOPPLE_DIE));
        let result = match roll {
            _ if u32::from(roll) < needed => Toppled::Held,
            TOPPLE_DIE => Toppled::Broken,
            _ if self.site.is_on_a_ledge(id) => Toppled::Broken,
            _ => Toppled::Down,
        };
        self.emit(Event::Toppling { unit, foothold: id, roll, needed, result });
        if self.has_hoarding(id) {
            self.emit(Event::Shot { unit, missiles: 0, point_blank: false, exposed: false });
        }
        if result != Toppled::Held {
            let foot = self.site.field.foothold(id).foot;
            self.drop_men(&self.rungs(id).collect::<Vec<_>>(), |_| foot);
        }
    }
}
