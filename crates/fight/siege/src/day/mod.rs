//! What a day brings once both sides have given their orders.

mod fire;
mod labour;
mod stores;
mod wear;

use escalade_battle::{Cause, Outcome, Side};
use escalade_rules::Rule;

use crate::{Event, Siege};

impl Siege<'_> {
    pub(crate) fn pass_the_day(&mut self) {
        self.burn_on();
        if self.state.parley.truce.is_none() {
            if self.state.day >= self.state.paused_until {
                self.labour();
            }
            self.shoot_back();
            self.dig_against_mines();
            self.mend();
        }
        self.eat();
        self.pay();
        for side in Side::BOTH {
            self.sicken(side);
            self.heal(side);
            self.test_resolve(side);
        }
        self.sight_relief();
        self.close_the_day();
    }

    fn close_the_day(&mut self) {
        let deadline = self.outset.plan.deadline.map(|day| self.state.due(day));
        let last_day = deadline.unwrap_or(u32::MAX).min(self.number(Rule::SiegeDays) as u32);
        let is_spent = |side| self.state.resolve[side] == 0 || self.state.heads(side) == 0;
        match self.state.parley.truce {
            _ if self.state.ending.is_some() || Side::BOTH.into_iter().any(is_spent) => {}
            Some(truce) if self.state.day >= truce.until => self.yield_castle(Cause::Respite, truce.terms),
            _ if self.state.day >= last_day => self.end(Outcome::Lifted, Cause::Time),
            _ => self.emit(Event::Dawn),
        }
    }
}
