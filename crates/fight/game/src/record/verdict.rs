//! How a fight came out, in figures.

use escalade_battle::{BySide, Cause, Ending, Fate, Outcome, Setup, Side, State};
use escalade_rules::{Rule, Rules};
use escalade_siege::Toll;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Verdict {
    #[ts(as = "String")]
    pub outcome: Outcome,
    #[ts(as = "String")]
    pub cause: Cause,
    pub winner: Option<Side>,
    /// 0 for a fight that is over in a day.
    pub days: u32,
    pub turns: u32,
    /// Those that fell in this fight.
    pub parts_broken: u32,
    #[serde(flatten)]
    pub sides: BySide<Losses>,
    /// Living figures, summed over the turns fought.
    pub figure_turns: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Losses {
    pub men: u32,
    /// The dead and the captured.
    pub lost: u32,
    pub killed: u32,
    /// Dead of sickness or hunger.
    #[serde(default)]
    pub perished: u32,
    /// Those who lie wounded at the end.
    #[serde(default)]
    pub wounded: u32,
    /// In a siege, the wounded who went back to the ranks.
    #[serde(default)]
    pub recovered: u32,
    pub captured: u32,
    pub fled: u32,
}

impl Verdict {
    /// That of a fight in turns which is no part of a siege.
    pub fn of_bout(state: &State, setup: &Setup, rules: &Rules) -> Verdict {
        let mut verdict = Verdict::of(state);
        for side in Side::BOTH {
            let struck = state.figures.iter().filter(|man| man.side == side && man.fate == Some(Fate::Killed));
            let listed = struck.map(|man| &setup.armies[side].units[state.unit(man.unit).listed]);
            // A hero falls wounded.
            let (heroes, others): (Vec<_>, Vec<_>) =
                listed.filter(|it| !it.troop.traits.fearless).partition(|it| it.hero);
            let wounded = heroes.len() as u32 + (others.len() as f64 * rules.number(Rule::WoundsShare)) as u32;
            let losses = &mut verdict.sides[side];
            (losses.wounded, losses.killed, losses.lost) = (wounded, losses.killed - wounded, losses.lost - wounded);
        }
        verdict
    }

    /// With all who were struck down counted as killed.
    pub fn of(state: &State) -> Verdict {
        let Ending { outcome, cause } = state.ending.unwrap_or(Ending::UNFINISHED);
        let losses = |side| {
            let tally = state.tally(side);
            let (killed, captured) = (tally.killed, tally.captured);
            Losses {
                men: tally.men(),
                lost: tally.lost(),
                killed,
                captured,
                fled: tally.fled + tally.routing,
                ..Losses::default()
            }
        };
        Verdict {
            outcome,
            cause,
            winner: outcome.winner(),
            days: 0,
            turns: state.turn,
            parts_broken: state.parts_broken,
            sides: BySide::new(losses),
            figure_turns: state.figure_turns,
        }
    }

    /// A siege's, from its last state and the verdicts of its bouts.
    pub fn of_siege(state: &escalade_siege::State, bouts: &[Verdict]) -> Verdict {
        let Ending { outcome, cause } = state.ending.unwrap_or(Ending::UNFINISHED);
        let losses = |side| {
            let Toll { killed, perished, captured, deserted, wounded, recovered } = state.tolls[side];
            let lost = killed + perished + captured;
            let men = state.heads(side) + lost + deserted + wounded;
            Losses { men, lost, killed, perished, wounded, recovered, captured, fled: deserted }
        };
        Verdict {
            outcome,
            cause,
            winner: outcome.winner(),
            days: state.day,
            turns: bouts.iter().map(|bout| bout.turns).sum(),
            parts_broken: state.parts_broken,
            sides: BySide::new(losses),
            figure_turns: bouts.iter().map(|bout| bout.figure_turns).sum(),
        }
    }
}
