use escalade_api::spec::{self, FightSpec, Findings};
use escalade_base::Seed;
use escalade_game::{self as game, Stage, interval};

use super::{Commander, Error, FightOptions, Record, Side};

/// A siege or a battle, ready to be fought any number of times and from any number of threads.
///
/// ```
/// use escalade::{CastleOptions, Fight, FightOptions, Means, Side, Wealth};
///
/// let options = FightOptions::new()
///     .site("7", &CastleOptions::new().wealth(Wealth::Poorest))
///     .attacker("saxons:200")
///     .with(&[Means::Hunger])
///     .stores(10);
/// let siege = Fight::new("1", &options)?;
///
/// assert!(siege.fight(0).days() > 0);
/// assert!(siege.forecast(5).chance(Side::Attacker) > 0.5);
/// # Ok::<(), escalade::Error>(())
/// ```
#[derive(Debug)]
pub struct Fight {
    fight: spec::Fight,
    stage: Stage,
    warnings: Vec<String>,
}

/// How one trial came out. Collect these for a [`Forecast`].
#[derive(Clone, Debug)]
pub struct Trial(game::Verdict);

/// What many trials of one fight come to.
#[derive(Clone, Debug)]
pub struct Forecast(game::Forecast);

impl Fight {
    /// Sets up what `escalade siege --seed` sets up. The seed gives the armies, the dice, and the castle if it has no
    /// seed of its own. This surveys the ground, which takes longer than most fights.
    ///
    /// # Errors
    ///
    /// If a file is missing or wrong, an army has no room, or an option has no use in this kind of fight.
    pub fn new(seed: &str, options: &FightOptions) -> Result<Fight, Error> {
        options.fault.clone().map_or(Ok(()), |fault| Err(Error(fault)))?;
        let (top, mut files) = (FightSpec { seed: Some(seed.into()), ..options.spec.clone() }, options.files.clone());
        let gathered = options.gather(&options.scenario.under(&top, &mut files), &mut files);
        let fight = gathered.map_err(|fault| Error(options.scenario.placed(fault, &top)))?.surveyed();
        Ok(Fight { stage: fight.scenario.stage(&fight.site).map_err(Error)?, fight, warnings: files.warnings })
    }

    /// What was guessed or left out as the files were read, and how the armies break their peoples' lists.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Has the computer fight a trial to its end, and keeps all that happened. Trial 0 is the program's fight.
    pub fn fight(&self, trial: u32) -> Record {
        Record(game::Record { lore: self.fight.lore.clone(), ..self.stage.record(&self.fight.seed.nth(trial.into())) })
    }

    /// The same, with your own commanders for all that is fought in turns, and for a siege's days if they choose.
    pub fn command(&self, trial: u32, attacker: &mut dyn Commander, defender: &mut dyn Commander) -> Record {
        self.commanded(&self.fight.seed.nth(trial.into()), attacker, defender)
    }

    pub(super) fn commanded(&self, seed: &Seed, attacker: &mut dyn Commander, defender: &mut dyn Commander) -> Record {
        let mut record = super::seat::fight(self.stage.game(seed), attacker, defender);
        record.lore = self.fight.lore.clone();
        Record(record)
    }

    /// Has the computer fight a trial, and keeps only how it came out.
    pub fn trial(&self, trial: u32) -> Trial {
        Trial(self.stage.trial(&self.fight.seed, trial))
    }

    /// Fights this many trials on this thread, as `escalade forecast --trials` does on all.
    pub fn forecast(&self, trials: u32) -> Forecast {
        (0..trials).map(|trial| self.trial(trial)).collect()
    }

    /// A forecast of this fight, with its plots and maps, as one self-contained HTML page.
    pub fn report(&self, forecast: &Forecast) -> String {
        const MAPPED_TRIALS: usize = 10;
        let page = self.fight.report(&forecast.0, &Findings::default(), MAPPED_TRIALS, |_, _| Ok(()));
        page.expect("it was staged when it was made")
    }
}

impl FromIterator<Trial> for Forecast {
    fn from_iter<I: IntoIterator<Item = Trial>>(trials: I) -> Forecast {
        Forecast(game::Forecast { trials: trials.into_iter().map(|trial| trial.0).collect() })
    }
}

impl Forecast {
    /// How many trials were fought.
    pub fn trials(&self) -> u32 {
        self.0.trials.len() as u32
    }

    /// The share of them in which the attacker won, or in which the defender did not lose.
    pub fn chance(&self, side: Side) -> f64 {
        f64::from(self.successes(side)) / f64::from(self.trials().max(1))
    }

    /// Where that chance lies, with 95 % confidence.
    pub fn interval(&self, side: Side) -> [f64; 2] {
        interval(self.successes(side), self.trials())
    }

    /// What `escalade forecast --json` prints: the outcomes, and the spread of days, turns and losses.
    pub fn json(&self) -> String {
        serde_json::to_string(&self.0.summary()).expect("the figures are plain data")
    }

    fn successes(&self, side: Side) -> u32 {
        self.0.successes(side.inner())
    }
}
