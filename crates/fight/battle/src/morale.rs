//! Morale checks, routs and rallies (R8).

use escalade_castle::FloorKind;
use escalade_rules::Role;

use crate::{Battle, Event, Fate, Nerve, Shock, Side, Unit, UnitId};

impl Battle<'_> {
    /// Each unit checks at most once a turn, for the worst that has befallen it.
    pub(crate) fn check_morale(&mut self) {
        let units = self.roll_call(|_| true);
        let mut is_checked = vec![false; self.state.units.len()];
        let mut routs = Vec::new();
        for &id in &units {
            if let Some(cause) = self.shock_of_losses(self.state.unit(id)) {
                is_checked[id.index()] = true;
                routs.extend(self.shake(id, cause).then_some(id));
            }
        }
        let reach_m = self.site.battle_rules.friend_routs_m;
        // Only a unit that has had its check can have moved since this was made.
        let all = (!routs.is_empty()).then(|| self.nearby(units.iter().copied()));
        while let Some((routed, all)) = routs.pop().zip(all.as_ref()) {
            for id in all.about(self, self.state.unit(routed), reach_m).into_iter().map(|nth| units[nth]) {
                let (unit, routed) = (self.state.unit(id), self.state.unit(routed));
                if unit.side == routed.side && !is_checked[id.index()] && self.are_within(unit, routed, reach_m) {
                    is_checked[id.index()] = true;
                    routs.extend(self.shake(id, Shock::FriendRouted).then_some(id));
                }
            }
        }
        for id in units {
            let unit = self.state.unit(id);
            if unit.nerve == Nerve::Routing && unit.turns_routing >= self.site.battle_rules.rout_turns {
                self.leave_the_fight(id);
            }
        }
    }

    pub(crate) fn shock_of_losses(&self, unit: &Unit) -> Option<Shock> {
        let (lost, before) = (unit.doings.lost, unit.men() + unit.doings.lost);
        match lost {
            0 => None,
            _ if lost >= self.site.battle_rules.heavy_losses => Some(Shock::HeavyLosses),
            _ if 2 * unit.men() <= unit.mustered && 2 * before > unit.mustered => Some(Shock::HalfStrength),
            _ => (before >= unit.mustered).then_some(Shock::FirstLoss),
        }
    }

    /// Returns whether the unit has begun to rout.
    pub(crate) fn shake(&mut self, id: UnitId, cause: Shock) -> bool {
        let unit = self.state.unit(id);
        let was = unit.nerve;
        if was == Nerve::Routing || self.profile(unit).listed.troop.traits.fearless {
            return false;
        }
        let worse = if was == Nerve::Steady { Nerve::Shaken } else { Nerve::Routing };
        let passed = self.test_nerve(id, cause, [was, worse])
            || (self.has_police_behind(self.state.unit(id)) && self.test_nerve(id, Shock::Police, [was, worse]));
        if !passed && worse == Nerve::Shaken && !self.is_garrison(self.state.unit(id)) {
            self.retreat(id, self.site.battle_rules.retreat_shaken);
        }
        if !passed && worse == Nerve::Routing && self.state.unit(id).load.is_some() {
            self.emit(Event::Carrying { unit: id, load: None });
        }
        !passed && worse == Nerve::Routing
    }

    /// Rolls a check that leaves the unit with the first nerve if it passes, and the second if not.
    pub(crate) fn test_nerve(&mut self, unit: UnitId, cause: Shock, [passing, failing]: [Nerve; 2]) -> bool {
        let (rules, morale) = (&self.site.rules, self.morale(self.state.unit(unit), cause));
        let roll = self.roll(|dice| rules.check_morale(morale, dice));
        let nerve = if roll.passed() { passing } else { failing };
        self.emit(Event::Morale { unit, cause, rolls: roll.faces, morale: roll.morale, nerve });
        roll.passed()
    }

    pub(crate) fn morale(&self, unit: &Unit, cause: Shock) -> i32 {
        let (field, battle_rules) = (&self.site.field, &self.site.battle_rules);
        let in_passage = |spot| field.spot(spot).floor_kind() == Some(FloorKind::KillingPassage);
        let foes = self.state.spots(unit).flat_map(|spot| self.enemies_beside(spot, unit.side));
        let fear =
            foes.filter_map(|spot| self.state.unit_at(spot)).map(|foe| self.profile(foe).listed.troop.traits.fear);
        let is_to_yield = matches!(cause, Shock::AtBay | Shock::CutOff);
        let despair = if is_to_yield { battle_rules.despair * self.state.tally(unit.side).wastage() } else { 0.0 };
        self.profile(unit).morale + i32::from(unit.favour.morale) - i32::from(fear.max().unwrap_or(0)) - despair as i32
            + if self.state.spots(unit).any(in_passage) { battle_rules.passage_morale } else { 0 }
            + if self.is_garrison(unit) && !is_to_yield { battle_rules.walls_morale } else { 0 }
    }

    /// Whether it defends walls that it is on or within, and so has nowhere to retreat to.
    pub(crate) fn is_garrison(&self, unit: &Unit) -> bool {
        unit.side == Side::Defender && self.extent(unit).is_some_and(|extent| extent.ward.is_some())
    }

    fn has_police_behind(&self, unit: &Unit) -> bool {
        let is_police = |other: &&Unit| self.profile(other).listed.police && other.nerve == Nerve::Steady;
        let mut police = self.state.units_of(unit.side).filter(is_police);
        police.any(|other| other.id != unit.id && self.are_within(other, unit, self.site.battle_rules.police_reach_m))
    }

    /// Men in rout, or who lost a comrade last turn, heed no officer below a commander, unless they have their own
    /// walls about them.
    pub(crate) fn can_be_rallied(&self, unit: &Unit) -> bool {
        let can_rally = |other: &Unit| {
            self.state.officers(other).any(|role| role != Role::SubCommander)
                && (other.id == unit.id || self.are_within(other, unit, self.site.battle_rules.leader_reach_m))
        };
        (unit.nerve != Nerve::Routing && unit.last_turn.lost == 0)
            || self.profile(unit).listed.hero
            || self.is_garrison(unit)
            || self.state.units_of(unit.side).any(can_rally)
    }

    pub(crate) fn rally(&mut self, id: UnitId) {
        let unit = self.state.unit(id);
        let (was, broken_up) = (unit.nerve, unit.broken_up);
        self.emit(Event::Spent { unit: id, tenths: self.full_move(unit) });
        let better = if was == Nerve::Routing { Nerve::Shaken } else { Nerve::Steady };
        if (was == Nerve::Steady || self.test_nerve(id, Shock::Rally, [better, was])) && broken_up {
            self.emit(Event::Disorganised { unit: id, disorganised: false });
        }
    }

    /// Attackers who rout within walls that are still held have no way home.
    pub(crate) fn leave_the_fight(&mut self, id: UnitId) {
        let unit = self.state.unit(id);
        let side = unit.side;
        for (figure, spot) in self.state.places(unit).collect::<Vec<_>>() {
            let trapped = side == Side::Attacker && self.is_on_enemy_ground(spot);
            self.emit(Event::Lost(figure, if trapped { Fate::Captured } else { Fate::Fled }));
        }
    }
}
