//! When a fight is over, and what its outcome is called (S4).

use escalade_castle::WardId;
use escalade_rules::Role;

use crate::{Battle, Cause, Ending, Event, FixtureId, Kind, Nerve, Objective, Outcome, Side};

impl Battle<'_> {
    pub(crate) fn judge(&mut self) -> Option<Ending> {
        if self.state.before.table.is_some() {
            return self.judge_table(self.score());
        }
        let decided = match self.state.before.objective {
            _ if let Some(plan) = &self.setup.before.burglary => self.judge_burglary(plan),
            Some(Objective::Wreck { engine, .. }) => self.judge_sally(engine),
            None if self.state.kind == Kind::Assault => self.judge_assault(),
            None => self.judge_field(),
        };
        let out_of_time = self.state.turn >= self.site.battle_rules.most_turns;
        decided.or(out_of_time.then_some(Ending { outcome: Outcome::Timeout, cause: Cause::Time }))
    }

    pub(crate) fn is_for_an_engine(&self) -> bool {
        matches!(self.state.before.objective, Some(Objective::Wreck { .. }))
    }

    fn judge_sally(&self, engine: FixtureId) -> Option<Ending> {
        let is_wrecked = self.state.fixtures.all().get(engine.index()).is_some_and(|engine| engine.is_gone);
        let mut party = self.state.units_of(Side::Defender).filter_map(|unit| self.extent(unit)).peekable();
        let may_end = is_wrecked || party.peek().is_none() || self.state.turn >= self.site.battle_rules.sally_turns;
        let tally = self.state.tally(Side::Defender);
        let outcome = match (is_wrecked, 2 * tally.lost() <= tally.men()) {
            (true, true) => Outcome::Lost,
            (true, false) => Outcome::Drawn,
            (false, _) => Outcome::Won,
        };
        (may_end && party.all(|extent| extent.rear.is_some())).then_some(Ending { outcome, cause: Cause::Returned })
    }

    fn judge_field(&self) -> Option<Ending> {
        let is_at_walls = self.state.kind == Kind::Raid && self.site.castle().is_some();
        if is_at_walls && self.fighting_where(Side::Attacker, |spot| self.site.is_in_keep(spot)) > 0 {
            return Some(Ending { outcome: Outcome::Won, cause: Cause::KeepTaken });
        }
        let is_awaited = Side::BOTH.into_iter().any(|side| self.state.awaits(side));
        let is_lull =
            !is_at_walls && !is_awaited && self.state.turn >= self.state.last_loss + self.site.battle_rules.lull;
        let tallies = Side::BOTH.map(|side| self.state.tally(side));
        let outcome =
            match tallies.map(|tally| tally.fighting == 0 || tally.wastage() >= self.site.battle_rules.end_losses) {
                [false, false] => return is_lull.then_some(Ending { outcome: Outcome::Drawn, cause: Cause::Lull }),
                [false, true] => Outcome::Won,
                [true, false] => Outcome::Lost,
                [true, true] => Outcome::Drawn,
            };
        let cause = if tallies.iter().any(|tally| tally.fighting == 0) { Cause::Destroyed } else { Cause::Losses };
        Some(Ending { outcome, cause })
    }

    fn judge_assault(&mut self) -> Option<Ending> {
        let ending = |outcome, cause| Some(Ending { outcome, cause });
        let (site, battle_rules) = (self.site, &self.site.battle_rules);
        let [attackers, garrison] = Side::BOTH.map(|side| self.state.tally(side));
        let inner_ward = site.castle().map(|castle| castle.inner_ward().id);
        let within = self.fighting_where(Side::Attacker, |spot| {
            site.field.spot(spot).ward == inner_ward && !site.is_in_gateway(spot)
        });
        let [stormers, holders] = Side::BOTH.map(|side| self.fighting_where(side, |spot| site.is_in_keep(spot)));
        let outnumbered = within > 0 && within >= battle_rules.at_bay * garrison.fighting;
        let is_penned = outnumbered && 2 * holders >= garrison.fighting;
        let is_spent = !self.state.before.one_ward
            && garrison.wastage() >= battle_rules.spent
            && attackers.wastage() < battle_rules.end_losses
            && self.fighting_where(Side::Attacker, |spot| self.is_on_enemy_ground(spot) && !site.is_in_gateway(spot))
                >= garrison.fighting;
        // Those who have shut themselves in the keep have refused a summons already.
        let is_shut_in = stormers == 0 && inner_ward < Some(WardId(self.state.before.lost_wards));
        if attackers.fighting == 0 {
            ending(Outcome::Repulsed, Cause::Destroyed)
        } else if garrison.fighting == 0 {
            ending(Outcome::Stormed, Cause::Destroyed)
        } else if self.is_ward_taken() || (is_penned && self.has_ward_to_take()) {
            ending(Outcome::Stormed, Cause::WardTaken)
        } else if outnumbered && stormers > 0 && holders == 0 {
            ending(Outcome::Stormed, Cause::KeepTaken)
        } else if (outnumbered && !self.has_ward_to_take() && !is_shut_in) || is_spent {
            let is_summoned = self.state.turn.is_multiple_of(battle_rules.summons);
            let cause = if is_penned { Cause::AtBay } else { Cause::Losses };
            (is_summoned && self.yields()).then_some(Ending { outcome: Outcome::Surrendered, cause })
        } else if attackers.wastage() >= battle_rules.end_losses {
            ending(Outcome::Repulsed, Cause::Losses)
        } else if !self.has_chief(Side::Attacker) {
            ending(Outcome::Repulsed, Cause::ChiefLost)
        } else {
            None
        }
    }

    /// Whether the assault is for one ward alone. Its fall is not the castle's, so nobody is summoned to yield.
    fn has_ward_to_take(&self) -> bool {
        let before = &self.state.before;
        before.one_ward && self.site.castle().is_some_and(|castle| (before.lost_wards as usize) < castle.wards.len())
    }

    /// For an assault on one ward: the attackers in it outnumber the whole garrison, and few of that are left there.
    fn is_ward_taken(&self) -> bool {
        let (site, before) = (self.site, &self.state.before);
        let ward = WardId(before.lost_wards);
        if !self.has_ward_to_take() {
            return false;
        }
        let is_in_ward = |spot| site.field.spot(spot).ward == Some(ward) && !site.is_in_keep(spot);
        let [attackers, left] = Side::BOTH.map(|side| self.fighting_where(side, is_in_ward));
        let garrison = self.state.tally(Side::Defender).fighting;
        attackers > garrison && 5 * left <= garrison
    }

    /// Of the men on or within the walls.
    pub(crate) fn fighting_where(&self, side: Side, holds: impl Fn(escalade_navgraph::SpotId) -> bool) -> u32 {
        let fighting = self.state.units_of(side).filter(|unit| unit.nerve != Nerve::Routing);
        let within = fighting.filter(|unit| self.extent(unit).is_some_and(|extent| extent.ward.is_some()));
        within.flat_map(|unit| self.state.spots(unit)).filter(|&spot| holds(spot)).count() as u32
    }

    /// Whether anyone is left to direct the whole: an officer of the highest rank that was mustered, or a sub-chief.
    fn has_chief(&self, side: Side) -> bool {
        let officers = || self.state.figures.iter().filter(|figure| figure.side == side && figure.role.is_officer());
        let Some(senior) = Role::OFFICERS.into_iter().find(|&role| officers().any(|figure| figure.role == role)) else {
            return true;
        };
        officers().any(|figure| figure.fate.is_none() && [senior, Role::SubChief].contains(&figure.role))
    }

    pub(crate) fn give_up(&mut self, side: Side, cause: Cause) {
        let outcome = match (self.state.kind, side) {
            (Kind::Assault, Side::Attacker) => Outcome::Repulsed,
            (Kind::Assault, Side::Defender) => Outcome::Surrendered,
            (_, Side::Attacker) => Outcome::Lost,
            (_, Side::Defender) => Outcome::Won,
        };
        self.end(Ending { outcome, cause });
    }

    /// A castle's fall makes prisoners of its garrison. An assault that fails leaves behind those who were in, and a
    /// sally those who were out.
    pub(crate) fn end(&mut self, ending: Ending) {
        let is_within = |battle: &Self, spot| battle.site.field.spot(spot).ward.is_some();
        match ending.outcome.winner() {
            Some(Side::Attacker) if self.is_for_an_engine() => {
                self.take_prisoners(Side::Defender, |battle, spot| !is_within(battle, spot));
            }
            _ if self.state.kind != Kind::Assault || ending.cause == Cause::WardTaken || self.site.table.is_some() => {}
            Some(Side::Attacker) => self.take_prisoners(Side::Defender, is_within),
            Some(Side::Defender) => self.take_prisoners(Side::Attacker, Self::is_on_enemy_ground),
            None => {}
        }
        self.emit(Event::Ended(ending));
    }
}
