//! One trial of a game on a table, turn by turn.
//!
//! The captains pay no heed to the target or the last turn. So one trial that has neither tells how it would have
//! ended under any pair of them, and balancing can try them all on the same trials.

use std::fmt;

use escalade_base::Stream;
use escalade_battle::{Battle, BySide, Event, Order, Scribe, Side};
use escalade_battle_ai::play_phase;

use crate::Stage;

/// Gives the courses of so many trials, in order. A front end that has threads can use them.
pub type CourseRunner<'a> = &'a dyn Fn(u32, &(dyn Fn(u32) -> Course + Sync)) -> Vec<Course>;

#[derive(Clone, Debug)]
pub struct Course {
    turns: Vec<Standing>,
    winner: Side,
}

/// How things stood at the end of a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub turn: u32,
    pub score: u32,
    /// Those rolled so far.
    pub attacks: u32,
    pub down: BySide<u32>,
}

struct AttackCounter(u32);

impl Scribe for AttackCounter {
    fn note(&mut self, _: Side, _: &Order, _: fmt::Arguments<'_>, events: &[Event]) {
        self.0 += events.iter().filter(|it| matches!(it, Event::Attack(it) if it.attack.edge.is_some())).count() as u32;
    }
}

impl Course {
    pub(super) fn fight(stage: &Stage, dice: &Stream) -> Course {
        let mut battle = Battle::new(stage.site(), stage.setup(), dice.fork("dice"));
        let mut captains = BySide::new(|side| stage.commanders()[side].commander(dice.fork(&side.to_string())));
        let (mut attacks, mut turns) = (AttackCounter(0), Vec::new());
        loop {
            let (turn, side) = (battle.state().turn, battle.state().pending.side);
            play_phase(&mut battle, captains[side].as_mut(), &mut attacks);
            let state = battle.state();
            if turn > 0 && (state.turn > turn || state.ending.is_some()) {
                let down = BySide::new(|side| state.tally(side).men() - state.tally(side).fighting);
                turns.push(Standing { turn, score: battle.score(), attacks: attacks.0, down });
            }
            if let Some(ending) = state.ending {
                return Course { turns, winner: ending.outcome.winner().unwrap_or(Side::Defender) };
            }
        }
    }

    pub(super) fn best_score(&self) -> u32 {
        self.turns.iter().map(|it| it.score).max().unwrap_or(0)
    }

    /// The winner and the last turn, had the game had this target and this limit.
    pub(super) fn under(&self, scorer: Side, target: u32, limit: u32) -> (Side, Standing) {
        let played = &self.turns[..self.turns.len().min(limit as usize)];
        match (played.iter().find(|it| it.score >= target), played.last()) {
            (Some(&won), _) => (scorer, won),
            (None, Some(&last)) if played.len() < self.turns.len() => (scorer.other(), last),
            (None, Some(&last)) => (self.winner, last),
            (None, None) => (self.winner, Standing { turn: 0, score: 0, attacks: 0, down: BySide::default() }),
        }
    }
}
