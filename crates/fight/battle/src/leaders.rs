//! Who has a leader (R8).

use escalade_rules::Role;

use crate::{Battle, Event, Kind, Unit};

impl Battle<'_> {
    pub(crate) fn find_leaders(&mut self) {
        let battle_rules = &self.site.battle_rules;
        // For each spare officer's unit, the men whom he can still take on.
        let mut spare = Vec::new();
        let mut wanting = Vec::new();
        for id in self.roll_call(|_| true) {
            let unit = self.state.unit(id);
            let capacity = self.state.officers(unit).count() as u32 * battle_rules.leader_men;
            if self.fights_on_unled(unit) || (1..=capacity).contains(&unit.men()) {
                self.set_led(id, true);
            } else if capacity == 0 {
                wanting.push(id);
            } else {
                let figures = unit.figures[..(unit.men() - capacity) as usize].to_vec();
                wanting.push(crate::UnitId::at(self.state.units.len()));
                self.emit(Event::Split { unit: id, figures });
            }
            if self.state.officers(self.state.unit(id)).any(|role| role != Role::SubCommander) {
                spare.push((id, capacity));
            }
        }
        let officers = (!wanting.is_empty()).then(|| self.nearby(spare.iter().map(|&(id, _)| id)));
        for id in wanting {
            let unit = self.state.unit(id);
            let near = officers.iter().flat_map(|officers| officers.about(self, unit, battle_rules.leader_reach_m));
            let leader = near.into_iter().find(|&nth| {
                let officer = self.state.unit(spare[nth].0);
                officer.side == unit.side
                    && spare[nth].1 > 0
                    && self.are_within(officer, unit, battle_rules.leader_reach_m)
            });
            let led = leader.map(|nth| spare[nth].1 = spare[nth].1.saturating_sub(unit.men())).is_some();
            self.set_led(id, led);
        }
    }

    fn set_led(&mut self, unit: crate::UnitId, led: bool) {
        if self.state.unit(unit).led != led {
            self.emit(Event::Led { unit, led });
        }
    }

    /// Heroes, raiders, both sides in a sally, and men on or within the walls need no leader. Nor do those who never had one to lose.
    fn fights_on_unled(&self, unit: &Unit) -> bool {
        let listed = self.profile(unit).listed;
        let is_climbing = |spot| self.site.foothold_under(spot).is_some();
        self.state.kind == Kind::Raid
            || self.is_for_an_engine()
            || listed.hero
            || (self.profile(unit).fighters.is_large() && listed.men.officers() == 0)
            || self
                .extent(unit)
                .is_some_and(|it| it.ward.is_some() || !it.is_in_the_open && self.state.spots(unit).any(is_climbing))
    }
}
