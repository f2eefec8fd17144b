//! A game and its record: saving it, opening it, and going on from any moment.

use std::sync::Arc;

use escalade_base::{Fault, Result};
use escalade_battle::{Battlefield, BySide, Goal, Phase, Side};
use escalade_battle_ai::Level;
use serde::Deserialize;

use super::bout::captain;
use super::driver::Game;
use super::journal::Recording;
use super::retrace::Retracer;
use super::seats::{Duty, Seats};
use crate::record::Relocation;
use crate::{FORMAT, Mark, Record, timeline};

pub(super) fn unplayable() -> Fault {
    Fault::new(
        "this record's events lead to a position that no fight could reach, so it cannot be played on",
        "undo any edit to the record, or take command from an earlier turn",
    )
}

impl Game {
    pub(crate) fn recording(record: Record, site: Arc<Battlefield>) -> Game {
        let cache = Default::default();
        Game::new(site.clone(), record.seed.clone(), record.commanders, Recording { record, cache, site })
    }

    /// Goes on from a record's last moment, with people playing these sides. A watched fight goes on only when asked.
    pub fn begin(mut record: Record, site: Arc<Battlefield>, people: BySide<bool>) -> Result<Game> {
        // A player is served by a captain, whoever had the side before.
        Side::BOTH.into_iter().filter(|&side| people[side]).for_each(|side| record.commanders[side] = Level::Captain);
        let mut game = Game::recording(record, site);
        game.seats.people = people;
        game.take_up()?;
        // A deployment that is already under way is the player's to finish.
        if let Some((bout, side)) = game.record().bouts.last().zip(game.state().map(|state| state.pending.side)) {
            game.seats.drafted[side] = bout.steps.iter().any(|step| step.side == side);
        }
        game.settle();
        game.propose_deployment();
        Ok(game)
    }

    /// Any record opens, and goes on from the state that its events lead to, whichever engine or rules gave them.
    pub fn open(bytes: &[u8]) -> Result<Game> {
        #[derive(Deserialize)]
        struct Beside {
            #[serde(default)]
            seats: Seats,
        }
        let (record, Beside { seats }) = (Record::open(bytes)?, FORMAT.read(bytes)?);
        let site = Arc::new(record.battlefield());
        let mut game = Game { seats, ..Game::recording(record, site) };
        game.relocate();
        if !game.is_over() && game.take_up().is_ok() && !game.are_seats_sound() {
            let cause = "a standing order or a step to undo names something that is not there";
            return Err(Fault::new(cause, "undo any edit to the record").at("seats"));
        }
        Ok(game)
    }

    /// The record that `escalade replay` reads, with the seats in a field of their own.
    pub fn save(&mut self) -> Vec<u8> {
        let Recording { record, cache, .. } = &mut self.journal;
        let goals = self.seats.all_duties().flat_map(Duty::spots).map(|spot| *spot);
        goals.for_each(|spot| record.atlas.add_spot(&self.site.field, spot));
        cache.write(record, &self.seats)
    }

    pub fn record(&self) -> &Record {
        &self.journal.record
    }

    pub fn into_record(mut self) -> Record {
        self.note_verdict();
        self.journal.record
    }

    pub fn mark(&self) -> Mark {
        Mark::latest(self.record())
    }

    pub fn is_over(&self) -> bool {
        timeline::is_over(self.record())
    }

    /// Why it cannot be played on, though it has not ended.
    pub fn frozen(&self) -> Option<Fault> {
        (!self.is_over() && self.pending().is_none()).then(unplayable)
    }

    /// A new game from a stop on this one's timeline.
    pub fn branch(&self, stop: Option<usize>, people: BySide<bool>) -> Result<Game> {
        let mut record = self.record().clone();
        if let Some(mark) = stop.and_then(|stop| timeline::stops(&record).get(stop).copied()) {
            timeline::cut(&mut record, mark);
        }
        if timeline::is_over(&record) {
            return Err(Fault::new("the fight is over by then", "go back to an earlier turn"));
        }
        Game::begin(record, self.site.clone(), people)
    }

    /// Forgets all that came after a moment.
    pub(super) fn go_back(&mut self, mark: Mark) -> Result<()> {
        timeline::cut(&mut self.journal.record, mark);
        self.journal.cache.forget_beyond(&self.journal.record);
        self.take_up()
    }

    /// Brings the game to the next decision of a person's, and its record up to date.
    pub(super) fn settle(&mut self) {
        if self.seats.is_watched() {
            self.conclude_bout();
        } else {
            self.play_on();
        }
        self.note_verdict();
    }

    /// A player who comes to deploy finds it done, as a step that he can undo.
    pub(super) fn propose_deployment(&mut self) {
        let is_due = |&side: &Side| !self.seats.drafted[side] && self.phase() == Some(Phase::Deploy);
        if let Some(side) = self.player().filter(is_due) {
            self.seats.undo.push((self.mark(), self.seats.duties.clone()));
            self.draft(side);
        }
    }

    /// A fresh captain deploys the side, and leaves the phase open for the player to change his work.
    pub(super) fn draft(&mut self, side: Side) {
        let fresh = captain(&self.seed, self.fought.len(), self.levels[side], side);
        if let Some(run) = &mut self.bout {
            (self.seats.drafted[side], run.captains[side]) = (true, fresh);
        }
        self.open_bout().into_iter().for_each(|mut bout| drop(bout.leave_to_captain(None)));
        self.note_verdict();
    }

    fn note_verdict(&mut self) {
        self.journal.record.verdict = self.verdict().unwrap_or(self.journal.record.verdict);
    }

    fn take_up(&mut self) -> Result<()> {
        (self.days, self.bout) = (None, None);
        let record = &self.journal.record;
        if !record.atlas.agrees_with(&self.site.field) {
            return Err(unplayable());
        }
        let mut retracer = Retracer::new(record, &self.site, true);
        let days = record.siege.as_ref().map(|_| retracer.days().ok_or_else(unplayable)).transpose()?;
        self.bout = self.mark().bout.map(|(nth, _)| retracer.bout(nth).ok_or_else(unplayable)).transpose()?;
        (self.days, self.fought) = days.map_or((None, Vec::new()), |(days, fought)| (Some(days), fought));
        Ok(())
    }

    fn relocate(&mut self) {
        let (record, field) = (&mut self.journal.record, &self.site.field);
        let Some(moved) = (!record.atlas.agrees_with(field)).then(|| Relocation::to(field, record)).flatten() else {
            return;
        };
        moved.apply(record, field);
        for duty in self.seats.all_duties() {
            if let Duty::Go { by, .. } = duty {
                *by = by.and_then(|by| moved.footholds.get(&by).copied());
            }
            // Version 1 kept no position for a goal.
            if !duty.spots().all(|spot| moved.spots.get(spot).map(|&now| *spot = now).is_some()) {
                *duty = Duty::Hold;
            }
        }
    }

    fn are_seats_sound(&mut self) -> bool {
        let (site, field) = (&self.site, &self.site.field);
        let is_sound = |duty: &mut Duty| match *duty {
            Duty::Go { by: Some(by), .. } if by.index() >= field.footholds().len() => false,
            Duty::Go { goal: Goal::Part(part), .. } if site.lane_of(part).is_none() => false,
            _ => duty.spots().all(|spot| spot.index() < field.spots().len()),
        };
        let are_sound = self.seats.all_duties().all(is_sound);
        are_sound
            && self.seats.undo.iter().all(|(mark, _)| mark.is_in(&self.journal.record))
            && self.seats.undo.is_sorted_by_key(|(mark, _)| (mark.days, mark.bout))
    }
}
