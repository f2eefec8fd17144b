//! A game that people play on a table, as the list of what has happened in it.

use escalade_base::{Fault, Result, Seed};
use escalade_battle::{Battle, Battlefield, Deed, Event, Order, Pending, Phase, Seat, Setup, Side, State, UnitId};
use escalade_battle_ai::Level;

use crate::{Notes, Step};

pub struct Companion<'a> {
    pub battle: Battle<'a>,
}

impl<'a> Companion<'a> {
    /// The same events and seed give the same next dice, so that undoing a roll does not roll it again.
    pub fn resume(site: &'a Battlefield, setup: &'a Setup, events: &[Event], seed: &Seed) -> Result<Companion<'a>> {
        let (field, mut state) = (&site.field, State::new(setup, site.parts()));
        let stale = || Fault::new("what was noted of this game does not fit its table", "begin the game again");
        for event in events {
            let is_there = event.foothold().is_none_or(|id| id.index() < field.footholds().len())
                && event.lane().is_none_or(|id| id.index() < field.lanes().len());
            if !is_there || !state.admits(event, field.spots().len()) {
                return Err(stale());
            }
            state.apply(event);
        }
        let dice = seed.stream("companion").fork_nth(events.len() as u64);
        state.is_playable().then(|| Companion { battle: Battle::resume(site, setup, state, dice) }).ok_or_else(stale)
    }

    /// The captain deploys both sides, and the first turn begins.
    pub fn set_up(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        while self.battle.state().turn == 0 && self.battle.state().ending.is_none() {
            steps.extend(self.play_on(&[]));
        }
        steps
    }

    /// The captain plays the phase that is pending to its end, as in any other fight, but for a player's own units.
    pub fn play_on(&mut self, players: &[UnitId]) -> Vec<Step> {
        let (mut notes, state) = (Notes::default(), self.battle.state());
        let his: Vec<_> =
            state.units_of(state.pending.side).map(|it| it.id).filter(|it| !players.contains(it)).collect();
        let mut captain = Level::Captain.commander(self.battle.dice().fork("captain"));
        captain.command(&mut Seat::pending(&mut self.battle, &mut notes).over(&his));
        notes.0.into_iter().chain(self.give(&Order::Done)).collect()
    }

    pub fn note(&mut self, deed: &Deed) -> Result<Step> {
        let side = self.battle.state().pending.side;
        Ok(Step::new(side, &Order::Done, "", self.battle.do_by_hand(deed)?))
    }

    /// The captain's charges and moves for one side, which are carried out. Close combat is left to the players.
    pub fn captains_moves(&mut self, side: Side) -> Vec<Step> {
        [Phase::Charge, Phase::Move].into_iter().flat_map(|phase| self.captain(Pending { side, phase })).collect()
    }

    /// The captain's orders for one phase, which is left open.
    pub fn captain(&mut self, Pending { side, phase }: Pending) -> Vec<Step> {
        let mut notes = Notes(vec![Step::new(side, &Order::Done, "", self.battle.give_the_floor(side, phase))]);
        let mut captain = Level::Captain.commander(self.battle.dice().fork("captain"));
        captain.command(&mut Seat::pending(&mut self.battle, &mut notes));
        notes.0
    }

    /// Gives a player's order, if it can be carried out.
    pub fn give(&mut self, order: &Order) -> Option<Step> {
        let mut notes = Notes::default();
        Seat::pending(&mut self.battle, &mut notes).give(order, format_args!("")).ok()?;
        notes.0.pop()
    }
}
