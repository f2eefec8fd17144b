//! Forecasts, a few trials to a call. The page gathers them, so it can show its progress and stop when it likes.

use std::path::PathBuf;
use std::rc::Rc;

use escalade_base::{Fault, Result};
use escalade_game::{Forecast, Means, Preparation, Summary, Variant, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::recent::Recent;
use crate::spec::{Fight, FightSpec, Findings, Questions};
use crate::wire::TypeFile;
use crate::{App, Call, Reply, Route};

pub(crate) const ROUTES: &[Route] = &[
    ("forecast/check", check),
    ("forecast/trials", trials),
    ("forecast/summary", summary),
    ("forecast/findings", findings),
    ("forecast/report", report),
    ("forecast/record", record),
];

pub(crate) fn types(file: &mut TypeFile) {
    file.add::<CheckedFight>().add::<Trials>().add::<Summary>().add::<Progress>();
    crate::scenarios::types(file.add::<Questions>().add::<Run>());
}

const MOST_AT_ONCE: u32 = 500;
/// These many trials are fought again, for the report's maps.
const MAPPED_TRIALS: usize = 10;

/// By edition: the fight, and the variant of it that is being tried. Surveying a castle takes longer than a fight.
pub(crate) type Cache = Recent<(String, Variant), Option<Fight>, 2>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    fight: FightSpec,
    /// With this, the call is refused if the fight has changed since.
    edition: Option<String>,
    variant: Variant,
    /// The number of the first trial, from 0.
    from: u32,
    count: u32,
    verdicts: Vec<Verdict>,
    questions: Questions,
    runs: Vec<Run>,
}

/// Whether the attacker won each of a variant's trials. There are none if it cannot be fought.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
struct Run {
    variant: Variant,
    won: Vec<bool>,
}

#[derive(Serialize, TS)]
struct CheckedFight {
    /// Files that it names, and that are not there.
    missing: Vec<PathBuf>,
    ready: Option<Gathered>,
}

/// A fight, with all that was left open filled in.
#[derive(Serialize, TS)]
struct Gathered {
    /// It changes with the fight, and with any file or house rule that goes into it.
    edition: String,
    attackers: u32,
    defenders: u32,
    #[ts(as = "Vec<String>")]
    means: Vec<Means>,
    #[ts(as = "Vec<String>")]
    prepared: Vec<Preparation>,
    stores: Option<u32>,
    relief_day: Option<u32>,
    warnings: Vec<String>,
}

#[derive(Serialize, TS)]
struct Trials {
    castle: Option<String>,
    verdicts: Vec<Verdict>,
}

/// The findings are whole only when there is nothing `next`.
#[derive(Serialize, TS)]
struct Progress {
    findings: Findings,
    next: Option<NextRun>,
}

#[derive(Serialize, TS)]
struct NextRun {
    variant: Variant,
    words: String,
}

fn changed() -> Fault {
    Fault::new("an army, the castle or the rules have changed since these trials were fought", "run the forecast again")
}

impl Asked {
    /// None if the variant cannot be fought.
    fn varied(&self, app: &mut App, variant: Variant) -> Result<Rc<Option<Fight>>> {
        let key = (app.edition_of(&self.fight), variant);
        if self.edition.as_ref().is_some_and(|edition| *edition != key.0) {
            return Err(changed());
        }
        let vary = |app: &mut App| match variant {
            Variant::AsGiven => app.fight(&self.fight).map(Some),
            _ => self.fight(app)?.varied(variant),
        };
        Recent::recall(app, |app| &mut app.forecasts, key, vary)
    }

    fn fight(&self, app: &mut App) -> Result<Fight> {
        Ok(Option::clone(&*self.varied(app, Variant::AsGiven)?).expect("only other variants are left out"))
    }

    fn forecast(&self) -> Result<Forecast> {
        const LARGEST: u32 = 1_000_000;
        let is_sound = |it: &Verdict| {
            let figures = [it.days, it.turns, it.parts_broken, it.sides.attacker.lost, it.sides.defender.lost];
            figures.iter().all(|&figure| figure <= LARGEST) && it.figure_turns <= u32::MAX.into()
        };
        if self.verdicts.is_empty() || !self.verdicts.iter().all(is_sound) {
            return Err(Fault::new("these are not a forecast's trials", "give those that `forecast/trials` returned"));
        }
        Ok(Forecast { trials: self.verdicts.clone() })
    }

    /// Answers the questions from the runs so far, and finds the first that is still needed.
    fn progress(&self, fight: &Fight) -> Result<Progress> {
        let mut next = None;
        let findings = self.questions.answer(fight, &mut |variant| {
            let run = self.runs.iter().find(|run| run.variant == variant);
            next = next.or(run.is_none().then_some(variant));
            Ok(run.map(|run| run.won.clone()).unwrap_or_default())
        })?;
        Ok(Progress { findings, next: next.map(|variant| NextRun { variant, words: variant.to_string() }) })
    }
}

/// Reads a fight's files and raises its armies, which is quick enough for each change to a form.
fn check(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["fight"])?.read()?;
    let mut missing: Vec<PathBuf> = asked.fight.clone().files().into_iter().map(|file| file.clone()).collect();
    // A bare word is no file, but a kind of ground or a plan of the gallery.
    missing.retain(|file| file.extension().is_some() && app.stamp_of(file).is_none());
    missing.sort();
    missing.dedup();
    if !missing.is_empty() {
        return Reply::json(&CheckedFight { missing, ready: None });
    }
    let (edition, mut files) = (app.edition_of(&asked.fight), app.files());
    let Fight { site: (site, _), scenario, .. } = files.gather(&asked.fight)?;
    // A castle that is remembered gives no warnings again.
    if site.castle().is_some() && asked.fight.castle.is_new() {
        asked.fight.castle.commission(&mut files)?;
    }
    let ready = Gathered {
        edition,
        attackers: scenario.armies.attacker.heads(),
        defenders: scenario.armies.defender.heads(),
        means: scenario.means(),
        prepared: scenario.prepared(site.castle()),
        stores: scenario.siege.as_ref().map(|plan| plan.stores.food_days),
        relief_day: scenario.siege.as_ref().and_then(|plan| Some(plan.relief.as_ref()?.day)),
        warnings: files.warnings,
    };
    Reply::json(&CheckedFight { missing, ready: Some(ready) })
}

fn trials(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["fight", "edition", "variant", "from", "count"])?.read()?;
    if asked.count > MOST_AT_ONCE {
        let remedy = format!("ask for up to {MOST_AT_ONCE} at a time");
        return Err(Fault::new(format!("{} trials are too many for one call", asked.count), remedy));
    }
    let Some(fight) = &*asked.varied(app, asked.variant)? else {
        return Reply::json(&Trials { castle: None, verdicts: Vec::new() });
    };
    let stage = fight.scenario.stage(&fight.site)?;
    let numbers = asked.from..asked.from.saturating_add(asked.count);
    let verdicts = (app.run_trials)(numbers, &|nth| stage.trial(&fight.seed, nth));
    Reply::json(&Trials { castle: fight.site.castle().map(|castle| castle.name.clone()), verdicts })
}

fn summary(_: &mut App, call: &Call) -> Result<Reply> {
    Reply::json(&call.only(&["verdicts"])?.read::<Asked>()?.forecast()?.summary())
}

fn findings(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["fight", "edition", "questions", "runs"])?.read()?;
    Reply::json(&asked.progress(&asked.fight(app)?)?)
}

fn report(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["fight", "edition", "verdicts", "questions", "runs"])?.read()?;
    let (forecast, fight) = (asked.forecast()?, asked.fight(app)?);
    let Progress { findings, next: None } = asked.progress(&fight)? else {
        return Err(Fault::new(
            "the questions are not all answered",
            "give each run that `forecast/findings` asks for",
        ));
    };
    let page = fight.report(&forecast, &findings, MAPPED_TRIALS, |nth, record| {
        if record.verdict == asked.verdicts[nth] { Ok(()) } else { Err(changed()) }
    })?;
    Reply::file("forecast", "html", page.into())
}

/// Fights one trial again and saves it, to be watched.
fn record(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["fight", "edition", "from"])?.read()?;
    let fight = asked.fight(app)?;
    let place = fight.site.castle().map_or("field", |castle| &castle.name);
    let title = format!("trial {} at {place}", u64::from(asked.from) + 1);
    Reply::saved(app.store.keep_as(&title, &fight.record(asked.from)?.save())?)
}
