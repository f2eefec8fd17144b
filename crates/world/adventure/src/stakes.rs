//! Measuring what a siege's scenes are worth.
//!
//! Each seed is fought twice: with some scenes won and the rest lost, and then the other way about. So every pair tells
//! of every scene. The patterns are the rows of a Hadamard matrix, in which any two scenes agree as often as they differ.

use std::ops::Range;

use escalade_base::Result;
use escalade_game::{Stage, TrialRunner, Verdict};
use escalade_siege::{Cue, Fortune, Mission};

use crate::odds::{Odds, Stake, in_100};
use crate::setting::Setting;
use crate::work::{FOR_STAKES, work};

/// The sieges that are fought before it is known how many can be afforded, and the most that are.
const FEWEST_TRIALS: u32 = 16;
const MOST_TRIALS: u32 = 120;
/// The sieges that are fought for each trial: an idle one, a pair, and half a pair each to sift the scenes and to try
/// them all won and all lost.
const SIEGES_A_TRIAL: u64 = 5;
/// Scenes are sifted on trials of their own, so that no figure is the better for having been picked.
const FIRST_SIFTED: u32 = 200_000;
/// Beyond the fewest, a scene is kept only if it is worth so many sieges in 100. So many that wait for a cue are kept.
const FEWEST_SCENES: usize = 5;
const WORTH_PLAYING: u32 = 12;
const FEWEST_CUED: usize = 2;

fn is_won(row: usize, scene: usize) -> bool {
    (row & (scene + 1)).count_ones().is_multiple_of(2)
}

impl Setting {
    /// The verdict of each trial with no party. With no number, as many as can be afforded.
    pub(crate) fn idle_trials(&self, trials: Option<u32>, run: TrialRunner) -> Result<Vec<Verdict>> {
        let (stage, seed) = (self.staged(&[])?, &self.seed);
        let fight = |numbers| run(numbers, &|nth| stage.trial(seed, nth));
        let mut verdicts = fight(0..FEWEST_TRIALS);
        let afforded = FOR_STAKES * u64::from(FEWEST_TRIALS) / (SIEGES_A_TRIAL * work(self.castle(), &verdicts));
        // Whole rounds of the patterns.
        let trials = trials.unwrap_or((afforded as u32 / 8 * 8).min(MOST_TRIALS));
        verdicts.extend(fight(FEWEST_TRIALS..trials.max(FEWEST_TRIALS)));
        Ok(verdicts)
    }

    /// What each mission is worth, over these trials. With `is_mixed` false, all are won or lost together.
    fn stakes(&self, trials: Range<u32>, is_mixed: bool, run: TrialRunner) -> Result<Vec<Stake>> {
        let (missions, count) = (self.missions(), trials.end - trials.start);
        let staged = |row: usize, as_written: bool| {
            let settled = |(nth, mission): (usize, &Mission)| Mission {
                result: Some(if is_won(row, nth) == as_written { Fortune::Won } else { Fortune::Lost }),
                ..mission.clone()
            };
            self.staged(&missions.iter().enumerate().map(settled).collect::<Vec<_>>())
        };
        // The first row has every scene won.
        let rows = if is_mixed { (missions.len() + 1).next_power_of_two().min(count as usize) } else { 1 };
        let stages = (0..2 * rows).map(|nth| staged(nth / 2, nth % 2 == 0)).collect::<Result<Vec<Stage>>>()?;
        let seed = &self.seed;
        let fight = |nth: u32| stages[nth as usize % stages.len()].trial(seed, trials.start + nth / 2);
        let verdicts = run(0..2 * count, &fight);
        let stake = |(scene, mission): (usize, &Mission)| {
            let successes = |won: bool| {
                let pairs = verdicts.chunks(2).enumerate();
                let those = pairs.map(|(nth, pair)| &pair[usize::from(is_won(nth % rows, scene) != won)]);
                those.filter(|verdict| self.is_success(verdict)).count() as u32
            };
            Stake::counted(&mission.id, [true, false].map(successes), count)
        };
        Ok(missions.iter().enumerate().map(stake).collect())
    }

    /// Drops the scenes that count for least. Nobody leaves a dragon out.
    pub(crate) fn sift_missions(&mut self, trials: u32, run: TrialRunner) -> Result<()> {
        let mut stakes = self.stakes(FIRST_SIFTED..FIRST_SIFTED + trials.div_ceil(2), true, run)?;
        stakes.retain(|it| it.id != "beast" && it.won - it.lost < WORTH_PLAYING);
        stakes.sort_by_key(|it| it.won - it.lost);
        let cued = |missions: &[Mission]| missions.iter().filter(|it| it.when != Cue::Walls).count();
        for Stake { id, .. } in stakes {
            let rest: Vec<Mission> = self.missions().iter().filter(|it| it.id != id).cloned().collect();
            if rest.len() >= FEWEST_SCENES && cued(&rest) >= cued(self.missions()).min(FEWEST_CUED) {
                self.set_missions(rest);
            }
        }
        Ok(())
    }

    /// There are as many trials as there are `idle` ones.
    pub(crate) fn siege_odds(&self, idle: &[Verdict], run: TrialRunner) -> Result<Odds> {
        let trials = idle.len() as u32;
        let all = self.stakes(0..trials.div_ceil(2), false, run)?;
        let [won, lost] = all.first().map_or([0; 2], |it| [it.won, it.lost]);
        let idle = in_100(idle.iter().filter(|verdict| self.is_success(verdict)).count() as u32, trials);
        Ok(Odds { trials, idle, won, lost, scenes: self.stakes(0..trials, true, run)? })
    }
}
