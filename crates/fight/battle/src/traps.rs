//! The traps of the vaults, which the garrison knows and steps round. Each acts once, on the first attacker to come to it.

use escalade_castle::Trap;
use escalade_navgraph::Link;
use escalade_rules::Dice;

use crate::{Battle, Event, FigureId};

/// It is noticed and jammed on a d10 of this or less.
const NOTICED: u8 = 4;
const REACH_M: f64 = 0.9;

impl Battle<'_> {
    /// The first passage with a trap still set that these steps take a man through.
    pub(crate) fn trap_along(&self, steps: &[Link]) -> Option<u32> {
        let (piece, vaults) = self.site.castle()?.vaults()?;
        let spots = steps.iter().map(|step| self.site.field.spot(step.to));
        spots.filter(|spot| spot.piece == Some(piece.id)).find_map(|spot| {
            let set =
                (0..).zip(&vaults.passages).filter(|(nth, it)| it.trap.is_some() && !self.state.sprung.contains(nth));
            set.filter(|(_, it)| it.middle().distance(spot.plan()) <= REACH_M).map(|(nth, _)| nth).next()
        })
    }

    pub(crate) fn spring_trap(&mut self, figure: FigureId, passage: u32) {
        let man = *self.state.figure(figure);
        let trap = self.site.castle().and_then(|castle| castle.vaults()?.1.passages[passage as usize].trap);
        let Some((spot, trap)) = man.spot.zip(trap) else { return };
        let roll = self.roll(|dice| dice.roll(10));
        self.emit(Event::Trapped { unit: man.unit, passage, trap, roll, needs: NOTICED });
        match trap {
            _ if roll <= NOTICED => {}
            Trap::Bell if self.setup.before.burglary.is_some() => self.raise_alarm(man.unit),
            Trap::Bell => {}
            _ => self.catch_men(&[spot], self.site.battle_rules.fall_die, |unit, dice| Event::Snared { unit, dice }),
        }
    }
}
