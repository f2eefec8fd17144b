use escalade_api::spec::FightSpec;
use escalade_api::table::{Design, Outcome};
use escalade_game::table::Course;
use escalade_pdf::Paper;

use super::{Error, FightOptions, Record};

/// A fair game for a real table, as `escalade table` makes one.
#[derive(Debug)]
pub struct TableGame {
    design: Design,
    options: FightOptions,
}

mirror! {
    /// What a game on a table is fought for.
    TableKind of escalade_battle::TableGame {
        /// Over the wall by ladders.
        Escalade,
        /// Through a wall that is down.
        Breach,
        /// Through the gate, with a ram.
        Gate,
        /// The garrison comes out to wreck an engine.
        Sally,
        /// Over the wall by night.
        Raid,
        /// Before the keep's door.
        LastStand,
    }
}

fn run(trials: u32, fight: &(dyn Fn(u32) -> Course + Sync)) -> Vec<Course> {
    (0..trials).map(fight).collect()
}

impl FightOptions {
    /// Sets a real table's size, such as `6x4ft` or `180x120cm`, and the height of its figures in millimetres.
    pub fn table(mut self, size: &str, scale: u32) -> Self {
        let table = self.spec.table.get_or_insert_default();
        (table.size, table.scale) = (Some(size.into()), Some(scale));
        self
    }

    /// Sets what a game on a table is fought for.
    pub fn table_kind(mut self, kind: TableKind) -> Self {
        self.spec.table.get_or_insert_default().game = Some(kind.inner());
        self
    }
}

impl TableGame {
    /// Cuts a front out of the castle, and balances it by some 2,000 trials on this thread. With
    /// [`FightKind::Siege`](super::FightKind::Siege), it is the first of three linked games.
    ///
    /// # Errors
    ///
    /// As [`Fight::new`](super::Fight::new), or if no part of the castle makes such a game on the table.
    pub fn new(seed: &str, options: &FightOptions) -> Result<TableGame, Error> {
        options.fault.clone().map_or(Ok(()), |fault| Err(Error(fault)))?;
        let table = Some(options.spec.table.clone().unwrap_or_default());
        let top = FightSpec { seed: Some(seed.into()), table, ..options.spec.clone() };
        TableGame::designed(&options.scenario.under(&top, &mut options.files.clone()), None, options)
    }

    /// The next of three linked games, after this one went as the record tells.
    ///
    /// # Errors
    ///
    /// If no game follows this one, or the record is of another.
    pub fn next(&self, record: &Record) -> Result<TableGame, Error> {
        TableGame::designed(&self.design.spec, Some(Outcome::Recorded(&record.0)), &self.options)
    }

    fn designed(spec: &FightSpec, after: Option<Outcome<'_>>, options: &FightOptions) -> Result<TableGame, Error> {
        let mut files = options.files.clone();
        let gather = &mut |spec: &FightSpec| options.gather(spec, &mut files);
        let design = match after {
            Some(outcome) => Design::next(spec, outcome, gather, &run),
            None => Design::of(spec, gather, &run),
        };
        Ok(TableGame { design: design.map_err(Error)?, options: options.clone() })
    }

    /// The attacker's chance between computer captains.
    pub fn chance(&self) -> f64 {
        self.design.fairness.chance
    }

    /// Where that chance lies, with 95 % confidence.
    pub fn interval(&self) -> [f64; 2] {
        self.design.fairness.interval
    }

    /// What to add or take away, if these figures make no fair game.
    pub fn advice(&self) -> Option<&str> {
        self.design.fairness.advice.as_deref()
    }

    /// Has the computer play both sides.
    pub fn fight(&self, trial: u32) -> Record {
        Record(self.design.fight.record(trial).expect("it was staged when it was balanced"))
    }

    /// The TOML that [`FightOptions::scenario`] and the program take.
    ///
    /// # Errors
    ///
    /// If an army was given as an [`Army`](super::Army), which a scenario has no way to name.
    pub fn scenario(&self) -> Result<String, Error> {
        self.design.scenario().map_err(Error)
    }

    /// The sheets, as a PDF of A4 pages.
    ///
    /// # Errors
    ///
    /// If the plan cannot be drawn.
    pub fn sheets(&self) -> Result<Vec<u8>, Error> {
        self.design.document().and_then(|sheets| escalade_pdf::sheets(&sheets, Paper::A4)).map_err(Error)
    }
}
