//! `escalade forecast`: fights many times, and gives the chances.

use std::path::PathBuf;

use escalade_api::spec::{Fight, Findings, Questions};
use escalade_base::{Fault, Result};
use escalade_battle::Side;
use escalade_game::{Forecast, Summary, Variant};
use rayon::ThreadPool;
use rayon::prelude::*;
use serde::Serialize;

use crate::cli::fight_options::FightOptions;
use crate::cli::flags::word;
use crate::cli::{ForceFlag, JsonFlag, Outcome, Outputs, SeedFlag, console};

const MOST_TRIALS: i64 = 1_000_000;
const MOST_THREADS: i64 = 1024;
/// These many trials are fought again and recorded, for the maps.
const MAPPED_TRIALS: usize = 40;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade forecast --kind assault --castle castle.json --attacker vikings:400 --trials 1000 -o forecast.html
  escalade forecast --kind assault --castle castle.json --attacker orcs:300 --smallest attacker
  escalade forecast --kind assault --castle castle.json --attacker orcs:300 --improve")]
pub struct Args {
    /// How many times to fight
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=MOST_TRIALS))]
    trials: u32,

    /// How many to fight at once. The result is the same for any number [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u32).range(1..=MOST_THREADS))]
    threads: Option<u32>,

    /// Also find the smallest army that wins, or the smallest garrison that holds
    #[arg(long, value_name = "SIDE", value_parser = word::<Side>())]
    smallest: Option<Side>,

    /// The share of the trials in which that side must succeed [default: 80]
    #[arg(long, value_name = "PERCENT")]
    chance: Option<u8>,

    /// Also rank what would help the defender: more men, drill, hoardings, a moat and the like
    #[arg(long)]
    improve: bool,

    /// Write a file: the report with plots and maps (.html), its text (.md) or its figures (.json). May be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    fight: FightOptions,
}

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Format {
    Html,
    Md,
    Json,
}

#[derive(Serialize)]
struct Figures<'a> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    findings: &'a Findings,
}

pub fn run(args: &Args) -> Outcome {
    let outputs = Outputs::of(&args.output, &args.force)?;
    let fight = args.fight.fight(&args.seed, &outputs.reader())?;
    fight.scenario.stage(&fight.site)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0) as usize).build();
    let pool =
        pool.map_err(|error| Fault::new(format!("cannot start the threads: {error}"), "ask for fewer --threads"))?;
    let run = |fight: &Fight| fight_trials(&pool, fight, args.trials);

    let mut as_given = None;
    let questions = Questions { smallest: args.smallest, chance: args.chance, improve: args.improve };
    let findings = questions.answer(&fight, &mut |variant| {
        let Some(varied) = fight.varied(variant)? else { return Ok(Vec::new()) };
        let forecast = run(&varied)?;
        let won = forecast.trials.iter().map(|trial| trial.winner == Some(Side::Attacker)).collect();
        as_given = as_given.take().or((variant == Variant::AsGiven).then_some(forecast));
        Ok(won)
    })?;
    let forecast = as_given.map_or_else(|| run(&fight), Ok)?;

    let (figures, outlook) =
        (Figures { summary: forecast.summary(), findings: &findings }, fight.outlook(&forecast, &findings));
    outputs.write(|format| {
        let text = match format {
            Format::Html => {
                let progress = console::progress(MAPPED_TRIALS.min(forecast.trials.len()) as u64, "trials mapped");
                fight.report(&forecast, &findings, MAPPED_TRIALS, |_, _| {
                    progress.inc(1);
                    Ok(())
                })?
            }
            Format::Md => outlook.markdown(),
            Format::Json => console::json(&figures) + "\n",
        };
        Ok(text.into_bytes())
    })?;
    args.json.print(outlook.summary(), &figures)
}

fn fight_trials(pool: &ThreadPool, fight: &Fight, count: u32) -> Result<Forecast> {
    let (stage, progress) = (fight.scenario.stage(&fight.site)?, console::progress(count.into(), "trials"));
    let trial = |nth| stage.trial(&fight.seed, nth);
    Ok(Forecast {
        trials: pool.install(|| (0..count).into_par_iter().map(trial).inspect(|_| progress.inc(1)).collect()),
    })
}
