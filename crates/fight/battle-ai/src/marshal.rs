//! The marshal: a captain who plays each of his plans out in his head, and follows the one that ends best.

use escalade_base::Stream;
use escalade_battle::{Order, Phase, Seat, Side, State, Unrecorded};

use crate::captain::Captain;
use crate::{Commander, play_phase};

/// What he may imagine for one decision, in living figures summed over turns. It is counted so, and not in seconds,
/// so that he decides alike on every machine.
const BUDGET: u64 = 24_000;
/// When the end is near, a trial is so short that the budget alone would allow thousands.
const MOST_ROUNDS: u64 = 4;
/// He looks this many turns ahead, and while deploying this many more.
const HORIZON: u32 = 12;
const APPROACH: u32 = 10;
/// He thinks again after this many turns.
const RETHINK: u32 = 4;

pub struct Marshal {
    captain: Captain,
    stream: Stream,
}

impl Commander for Marshal {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        let is_time = seat.phase() == Phase::Deploy || (seat.phase() == Phase::Charge && seat.turn() % RETHINK == 1);
        if is_time {
            self.choose_plan(seat);
        }
        self.captain.command(seat);
    }
}

impl Marshal {
    pub fn new(stream: Stream) -> Marshal {
        Marshal { captain: Captain::Summoned(stream.clone()), stream: stream.fork("marshal") }
    }

    /// Every plan is tried with the same dice, round after round, and the worse half is dropped as he goes.
    fn choose_plan(&mut self, seat: &mut Seat<'_, '_>) {
        let mut plans: Vec<_> = self.captain.alternatives(seat).into_iter().map(|plan| (0.0, plan)).collect();
        let (mut spent, mut tried, all) = (0, 0, plans.len());
        for round in 0..MOST_ROUNDS {
            if plans.len() < 2 || spent >= BUDGET {
                break;
            }
            let dice = self.stream.fork_nth(seat.turn().into()).fork_nth(round);
            let mut played = 0;
            for (score, (_, captain)) in plans.iter_mut() {
                if spent >= BUDGET && round == 0 {
                    break;
                }
                let (worth, cost) = play_out(seat, captain.clone(), dice.clone());
                (*score, spent, played) = (*score + worth, spent + cost, played + 1);
            }
            plans.truncate(played);
            plans.sort_by(|a, b| b.0.total_cmp(&a.0));
            plans.truncate(if spent > BUDGET / 3 { all.div_ceil(2).max(2) } else { all });
            tried += played;
        }
        let (_, (name, captain)) = plans.swap_remove(0);
        self.captain = captain;
        // An order that changes nothing carries his reason into the record.
        let first = seat.own_units().next().map(|unit| (unit.id, unit.clears, unit.holds_fire));
        if let Some((unit, clears, holds_fire)) = first.filter(|_| tried > 0) {
            let _ = seat
                .give(&Order::Stance { unit, clears, holds_fire }, format_args!("{name}: the best of {tried} trials"));
        }
    }
}

/// How well a plan goes against a captain, and the figure-turns that it took to find out.
fn play_out(seat: &Seat<'_, '_>, mut own: Captain, dice: Stream) -> (f64, u64) {
    let mut enemy = Captain::Summoned(dice.fork("enemy"));
    let mut battle = seat.imagine(dice);
    let start = battle.state().figure_turns;
    let last_turn = seat.turn() + HORIZON + APPROACH.saturating_sub(seat.turn());
    while battle.state().ending.is_none() && battle.state().turn <= last_turn {
        if battle.state().figure_turns - start > BUDGET / 3 {
            break;
        }
        let is_own = battle.state().pending.side == seat.side();
        play_phase(&mut battle, if is_own { &mut own } else { &mut enemy }, &mut Unrecorded);
    }
    (worth(battle.state(), seat.side()), (battle.state().figure_turns - start).max(1))
}

/// The enemy's wastage less his own, and a half more or less for winning or losing.
fn worth(state: &State, side: Side) -> f64 {
    let result =
        state.ending.and_then(|ending| ending.outcome.winner()).map(|winner| if winner == side { 0.5 } else { -0.5 });
    state.tally(side.other()).wastage() - state.tally(side).wastage() + result.unwrap_or(0.0)
}
