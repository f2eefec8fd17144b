//! Where each roll's dice come from: the seed, or people at a table.

use escalade_base::Stream;
use escalade_rules::Dice;

use crate::{Battle, Event, Order, Refusal, TableRoll};

pub(crate) struct DiceSource<'d> {
    seed: &'d mut Stream,
    faces: std::slice::Iter<'d, u8>,
}

impl Dice for DiceSource<'_> {
    #[inline]
    fn roll(&mut self, sides: u8) -> u8 {
        self.faces.next().copied().filter(|face| (1..=sides).contains(face)).unwrap_or_else(|| self.seed.roll(sides))
    }
}

impl Battle<'_> {
    /// As [`Battle::give`], with some of the dice rolled at the table.
    pub fn give_rolled(&mut self, order: &Order, table: &[TableRoll]) -> Result<&[Event], Refusal> {
        self.check(order)?;
        self.carry_out(order, table, true);
        Ok(&self.events)
    }

    /// Forgets the last order's rolls and events.
    pub(crate) fn begin_order(&mut self, table: &[TableRoll], is_heard: bool) {
        table.clone_into(&mut self.table);
        (self.rolls, self.is_heard) = (0, is_heard);
        self.events.clear();
    }

    /// The order must have been checked. Its events are kept only if they are to be heard.
    pub(crate) fn carry_out(&mut self, order: &Order, table: &[TableRoll], is_heard: bool) {
        self.begin_order(table, is_heard);
        if self.state.turn == 0
            && self.state.fixtures.all().is_empty()
            && self.state.units.iter().all(|it| it.home.is_none())
        {
            self.set_the_scene();
        }
        self.execute(order);
    }

    /// Makes the roll for one event. The seed is always drawn on, so that the table's faces change no other roll.
    #[inline]
    pub(crate) fn roll<T>(&mut self, throw: impl Fn(&mut DiceSource<'_>) -> T) -> T {
        let (seeded, nth) = (throw(&mut DiceSource { seed: &mut self.dice, faces: [].iter() }), self.rolls);
        self.rolls += 1;
        let Some(entered) = self.table.iter().find(|roll| roll.nth == nth) else { return seeded };
        let mut spare = self.dice.fork_nth(self.dice.clone().bits().into());
        throw(&mut DiceSource { seed: &mut spare, faces: entered.faces.iter() })
    }
}

impl Event {
    /// If it is a roll, its faces in the order that they were thrown.
    pub fn faces(&self) -> Option<Vec<u8>> {
        Some(match self {
            Event::Initiative { rolls, .. } => vec![rolls.attacker, rolls.defender],
            Event::Attack(strike) => {
                strike.roll.part.iter().chain(&strike.roll.dice).chain(&strike.roll.saves).copied().collect()
            }
            Event::Battered { dice, .. }
            | Event::Fall { dice, .. }
            | Event::Hacked { dice, .. }
            | Event::Crushed { dice, .. }
            | Event::Snared { dice, .. }
            | Event::Burnt { dice, .. } => dice.clone(),
            Event::Toppling { roll, .. }
            | Event::Loosed { roll, .. }
            | Event::RamFired { roll, .. }
            | Event::Spied { roll, .. }
            | Event::Trapped { roll, .. } => vec![*roll],
            Event::Morale { rolls, .. } => rolls.to_vec(),
            _ => return None,
        })
    }
}
