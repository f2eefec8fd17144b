//! Playing the days of a siege.

use std::sync::Arc;

use escalade_base::Seed;
use escalade_battle::{self as battle, BySide, Setup, Side, TableRoll};
use escalade_battle_ai::Level;
use escalade_siege::{Commander, Knowledge, Lines, Order, Outset, Progress, Refusal, Siege, Suspended, commander};

use crate::DayStep;

/// A commander who has given this many orders in a day is taken to be done.
const MOST_ORDERS: u32 = 100;

/// A siege between calls.
pub(crate) struct DayRun {
    lines: Arc<Lines>,
    outset: Arc<Outset>,
    pub(super) suspended: Suspended,
    captains: BySide<Box<dyn Commander>>,
    /// The orders that the side has given today.
    given: u32,
    /// The step whose events wait for the end of a bout.
    under_way: Option<DayStep>,
}

/// What came of an order.
pub(super) enum Given {
    Step(DayStep),
    Bout(Box<Setup>),
}

impl DayRun {
    pub fn new(lines: Arc<Lines>, outset: Arc<Outset>, seed: &Seed, levels: BySide<Level>) -> DayRun {
        let stream = seed.stream("days");
        let suspended = Siege::new(&lines, &outset, stream.fork("dice")).suspend();
        let captains = BySide::new(|side| commander(levels[side], side, stream.fork(&side.to_string())));
        DayRun { lines, outset, suspended, captains, given: 0, under_way: None }
    }

    /// A copy, to look at or to try orders in.
    pub(super) fn siege(&self) -> Siege<'_> {
        Siege::resume(&self.lines, &self.outset, self.suspended.clone())
    }

    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Siege<'_>) -> T) -> T {
        let mut siege = self.siege();
        let answer = change(&mut siege);
        self.suspended = siege.suspend();
        answer
    }

    /// The next order of the pending side's captain, who leaves alone what a player has `chosen`. If he
    /// `only_advises`, it is none that would bind the side.
    pub(super) fn decide(&mut self, chosen: &[Order], only_advises: bool) -> (Order, String) {
        let siege = Siege::resume(&self.lines, &self.outset, self.suspended.clone());
        if let Some(scene) = siege.mission_due(None) {
            return (scene, String::new());
        }
        let knowledge = Knowledge::pending(&siege).bound_by(chosen);
        let knowledge = if only_advises { knowledge.advising() } else { knowledge };
        let decision = self.captains[siege.state().pending].decide(&knowledge);
        let sound = decision.filter(|&(order, _)| self.given < MOST_ORDERS && knowledge.check(order).is_ok());
        let scene = sound.as_ref().and_then(|&(order, _)| siege.mission_due(Some(order)));
        scene.map(|scene| (scene, String::new())).or(sound).unwrap_or((Order::Done, String::new()))
    }

    pub(super) fn give(&mut self, order: Order, why: &str, table: Vec<TableRoll>) -> Result<Given, Refusal> {
        let mut step = self.step(order, why);
        let (progress, rolls) = self.change(|siege| siege.give(order, table).map(|it| (it, siege.rolls().to_vec())))?;
        (self.given, step.rolls) = (if order == Order::Done { 0 } else { self.given + 1 }, rolls);
        Ok(match progress {
            Progress::Went(events) => Given::Step(DayStep { events, ..step }),
            Progress::Awaits(setup) => {
                self.under_way = Some(step);
                Given::Bout(setup)
            }
        })
    }

    /// See [`Siege::adopt_bout`].
    pub(super) fn adopt_bout(&mut self, order: Order, why: &str, setup: &Setup) -> Option<()> {
        self.under_way = Some(self.step(order, why));
        self.change(|siege| siege.adopt_bout(order, setup))
    }

    /// The step of the order that began a bout, now that the bout has come to this.
    pub(super) fn conclude(&mut self, last: &battle::State) -> Option<DayStep> {
        let step = self.under_way.take()?;
        let (events, rolls) = self.change(|siege| (siege.conclude(last), siege.rolls().to_vec()));
        Some(DayStep { events, rolls, ..step })
    }

    pub(super) fn pending(&self) -> Side {
        self.suspended.state.pending
    }

    fn step(&self, order: Order, why: &str) -> DayStep {
        let (day, side) = (self.suspended.state.day, self.pending());
        DayStep { day, side, order, why: why.into(), events: Vec::new(), rolls: Vec::new() }
    }
}
