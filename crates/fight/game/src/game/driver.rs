//! A fight that is being fought, by computers or people.

use std::sync::Arc;

use escalade_base::{Result, Seed};
use escalade_battle::{Battle, Battlefield, BySide, Phase, Setup, Side, State, TableRoll};
use escalade_battle_ai::Level;
use escalade_siege::{self as siege, Knowledge, Order, Request};

use super::bout::{BoutRun, OpenBout, refused};
use super::days::{DayRun, Given};
use super::journal::{Journal, Recording};
use super::seats::Seats;
use crate::Verdict;

/// With neither days nor a bout, it is a record that was opened and cannot go on.
pub struct Game<J = Recording> {
    pub(super) site: Arc<Battlefield>,
    pub(super) seed: Seed,
    pub(super) levels: BySide<Level>,
    pub(super) seats: Seats,
    pub(crate) days: Option<DayRun>,
    pub(super) bout: Option<BoutRun>,
    /// Of a siege's bouts that are over.
    pub(super) fought: Vec<Verdict>,
    pub(super) journal: J,
}

impl<J: Journal> Game<J> {
    /// One that has neither days nor a bout yet.
    pub(crate) fn new(site: Arc<Battlefield>, seed: Seed, levels: BySide<Level>, journal: J) -> Game<J> {
        Game { site, seed, levels, seats: Seats::default(), days: None, bout: None, fought: Vec::new(), journal }
    }

    pub(crate) fn begin_bout(&mut self, setup: Setup) {
        self.bout = Some(BoutRun::new(&self.site, setup, &self.seed, self.fought.len(), self.levels));
        self.seats.clear();
    }

    pub fn site(&self) -> &Arc<Battlefield> {
        &self.site
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    /// Of the bout that is under way.
    pub fn state(&self) -> Option<&State> {
        self.bout.as_ref().map(|run| &run.state)
    }

    /// A copy of that bout, to try orders in.
    pub fn battle(&self) -> Option<Battle<'_>> {
        self.bout.as_ref().map(|run| run.battle(&self.site))
    }

    pub fn phase(&self) -> Option<Phase> {
        self.state().map(|state| state.pending.phase)
    }

    /// Looks at the siege as the side that is to order sees it. None in a bout, or if there is no siege.
    pub fn survey<T>(&self, look: impl FnOnce(&Knowledge<'_, '_>, &siege::State) -> T) -> Option<T> {
        let siege = self.days.as_ref().filter(|_| self.bout.is_none())?.siege();
        Some(look(&Knowledge::pending(&siege), siege.state()))
    }

    /// The side whose orders are awaited, if the fight can go on.
    pub fn pending(&self) -> Option<Side> {
        match (self.state(), &self.days) {
            (Some(state), _) => state.ending.is_none().then_some(state.pending.side),
            (None, Some(days)) => days.suspended.state.ending.is_none().then(|| days.pending()),
            (None, None) => None,
        }
    }

    /// The same, if a person plays it.
    pub fn player(&self) -> Option<Side> {
        self.pending().filter(|&side| self.seats.people[side])
    }

    /// As things now stand.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        let Some(days) = &self.days else {
            return self.bout.as_ref().map(|run| Verdict::of_bout(&run.state, &run.setup, &self.site.rules));
        };
        let bout = self.state().map(Verdict::of);
        Some(Verdict::of_siege(&days.suspended.state, &self.fought.iter().copied().chain(bout).collect::<Vec<_>>()))
    }

    /// Lets the computer play until a person has something to decide, or else to the end.
    pub fn play_on(&mut self) {
        self.play_while(|_| true);
    }

    /// Plays on to the start of the next turn or day.
    pub(super) fn play_a_turn(&mut self) {
        let start = (self.days.as_ref().map(|days| days.suspended.state.day), self.state().map(|state| state.turn));
        self.play_while(|clock| clock == start);
    }

    /// `goes_on` is asked with the day and the turn.
    fn play_while(&mut self, goes_on: impl Fn((Option<u32>, Option<u32>)) -> bool) {
        loop {
            let day = self.days.as_ref().map(|days| days.suspended.state.day);
            if let Some(mut bout) = self.open_bout() {
                while goes_on((day, Some(bout.battle.state().turn))) && bout.play_unattended() {}
            }
            let has_played = goes_on((day, None)) && self.play_day_unattended();
            if !self.conclude_bout() && !has_played {
                return;
            }
        }
    }

    /// The side that is to order a day of the siege now, once any bout that has ended is carried back into it.
    pub fn next_day(&mut self) -> Option<Side> {
        self.conclude_bout();
        self.pending().filter(|_| self.bout.is_none())
    }

    /// Lets the computer order the days until a bout needs orders, and opens that. None once the fight is over, or when
    /// a person is to order the day.
    pub fn next_bout(&mut self) -> Option<OpenBout<'_>> {
        while self.conclude_bout() || self.play_day_unattended() {}
        self.pending()?;
        self.open_bout()
    }

    pub(super) fn open_bout(&mut self) -> Option<OpenBout<'_>> {
        Some(self.bout.as_mut()?.open(&self.site, self.journal.scribe(), &mut self.seats))
    }

    /// Carries a bout that has ended back into its siege, and says whether there was one.
    pub(super) fn conclude_bout(&mut self) -> bool {
        let Some(days) = &mut self.days else { return false };
        let Some(bout) = self.bout.take_if(|bout| bout.state.ending.is_some()) else { return false };
        self.fought.push(Verdict::of(&bout.state));
        self.seats.clear();
        days.conclude(&bout.state).into_iter().for_each(|step| self.journal.add_day_step(step));
        true
    }

    /// Gives one order of the side whose day it is.
    pub fn order_day(&mut self, order: Order, why: &str, table: Vec<TableRoll>) -> Result<()> {
        let days = self.days.as_mut().ok_or_else(|| refused("that is an order for a day of a siege"))?;
        match days.give(order, why, table).map_err(refused)? {
            Given::Step(step) => self.journal.add_day_step(step),
            Given::Bout(setup) => {
                self.journal.begin_bout(order, why, &setup);
                self.begin_bout(*setup);
            }
        }
        Ok(())
    }

    fn play_day_unattended(&mut self) -> bool {
        self.bout.is_none()
            && self.pending().is_some_and(|side| !self.seats.people[side])
            && self.captains_day().is_ok()
    }

    /// The captain gives a side's orders until its day ends or a bout begins. For a player, he only advises what would bind him.
    pub fn captains_day(&mut self) -> Result<()> {
        while let (Some(side), Some(days), None) = (self.pending(), &mut self.days, &self.bout) {
            let is_players = self.seats.people[side];
            let chosen = if is_players { &self.seats.chosen[..] } else { &[] };
            let (mut order, mut why) = days.decide(chosen, false);
            self.seats.counsel[side] = None;
            if is_players && order.is_binding() {
                self.seats.counsel[side] = Some(counsel(order, &why));
                (order, why) = days.decide(chosen, true);
            }
            self.order_day(order, &why, Vec::new())?;
            if order == Order::Done {
                break;
            }
        }
        Ok(())
    }
}

/// What a player's captain would do, and why.
fn counsel(order: Order, why: &str) -> String {
    let deed = match order {
        Order::Accept => "accept the terms".into(),
        Order::Grant => "grant what they ask".into(),
        Order::Renege => "break the truce".into(),
        Order::Ask(Request { terms, days: 0 }) => format!("offer the castle for {}", terms.words()),
        Order::Ask(_) => "ask for a truce".into(),
        _ => "give up".into(),
    };
    format!("{deed}, since {why}")
}
