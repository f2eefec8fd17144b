//! Healers, who mend the heroes beside them.

use escalade_navgraph::INCH_M;

use crate::{Battle, Event, Nerve, Unit};

const REACH_M: f64 = 4.0 * INCH_M;

impl Battle<'_> {
    /// Each takes one wound a turn from the hero who is nearest to falling, himself included.
    pub(crate) fn tend_heroes(&mut self) {
        let can_heal = |unit: &Unit| u32::from(self.profile(unit).listed.troop.traits.heals) > unit.healings;
        for unit in self.roll_call(|unit| can_heal(unit) && unit.nerve != Nerve::Routing) {
            let healer = self.state.unit(unit);
            let is_in_need = |hero: &&Unit| {
                hero.wounds > 0
                    && self.profile(hero).listed.hero
                    && (hero.id == unit || self.are_within(healer, hero, REACH_M))
            };
            let left = |hero: &&Unit| self.site.rules.wounds(&self.profile(hero).fighters).saturating_sub(hero.wounds);
            if let Some(hero) = self.state.units_of(healer.side).filter(is_in_need).min_by_key(left) {
                let (hero, wounds) = (hero.id, hero.wounds - 1);
                self.emit(Event::Healed { unit, hero });
                self.emit(Event::Wounded { unit: hero, wounds });
            }
        }
    }
}
