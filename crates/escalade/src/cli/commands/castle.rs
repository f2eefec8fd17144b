//! `escalade castle`: makes one castle, or a batch.

use std::path::{Path, PathBuf};

use escalade_api::folio::Format;
use escalade_base::{Fault, Result, Seed};
use rayon::prelude::*;
use serde_json::json;

use super::export;
use crate::cli::castle_options::CastleOptions;
use crate::cli::picture_options::PictureOptions;
use crate::cli::summary::Summary;
use crate::cli::{Failure, ForceFlag, JsonFlag, Outcome, Outputs, Reader, SeedFlag, console};

const SEED_MARK: &str = "{seed}";
const LARGEST_BATCH: i64 = 100_000;
/// Castles for each thread between looks for a fault, so that the one reported is always the first.
const ROUND: usize = 32;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade castle -o map.png -o gazetteer.html -o castle.json
  escalade castle --seed ravenmoor --wealth rich --ground river --keep round -o map.svg
  escalade castle --plan bodiam -o bodiam.png -o bodiam.plan.toml
  escalade castle --seed 1 --count 20 -o 'castle-{seed}.png'")]
pub struct Args {
    #[arg(short, long, value_name = "FILE", help = export::OUTPUT_HELP)]
    output: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,

    #[command(flatten)]
    seed: SeedFlag,

    /// Make this many castles, counting on from the seed. Put {seed} in each file's name
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=LARGEST_BATCH))]
    count: Option<u32>,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    castle: CastleOptions,

    #[command(flatten)]
    picture: PictureOptions,
}

pub fn run(args: &Args) -> Outcome {
    // A plan may hold the seed, which the files' names wait for.
    let guarded = args.output.iter().filter(|_| !args.force.force);
    let reader = Reader { to_be_written: guarded.filter_map(|file| file.canonicalize().ok()).collect() };
    let spec = args.castle.spec().with_plan_read(&&reader)?;
    let first = spec.seed.clone().filter(|_| !args.seed.is_given()).unwrap_or_else(|| args.seed.settle());
    let seeds: Vec<Seed> = (0..args.count.unwrap_or(1)).map(|n| first.nth(n.into())).collect();
    let outputs = Outputs::check(&names(&args.output, &seeds)?, Format::BY_EXTENSION, &args.force)?;
    let shown = args.picture.presentation();
    let commission = spec.commission(&mut &outputs.reader())?;

    let make = |n: usize| -> Outcome<Summary> {
        let mut warnings = Vec::new();
        let folio = spec.retell(commission.build_noting(&seeds[n], &mut warnings)?)?;
        warnings.iter().for_each(console::warn);
        let files = &outputs.files()[n * args.output.len()..][..args.output.len()];
        export::stage(&folio, &shown, &outputs, files)
    };
    let summaries = if args.count.is_some() { on_all_cores(&seeds, make)? } else { vec![make(0)?] };
    outputs.commit()?;

    if args.count.is_some() {
        let lines: Vec<String> = summaries.iter().map(Summary::line).collect();
        return args.json.print(lines.join("\n"), &json!({ "castles": summaries }));
    }
    summaries[0].print(&args.json)
}

/// Every file's name, castle by castle.
fn names(patterns: &[PathBuf], seeds: &[Seed]) -> Result<Vec<PathBuf>> {
    let is_marked = |pattern: &Path| pattern.to_str().is_some_and(|text| text.contains(SEED_MARK));
    if let Some(pattern) = patterns.iter().find(|pattern| seeds.len() > 1 && !is_marked(pattern)) {
        let remedy = format!("put {SEED_MARK} in the name, as in 'castle-{SEED_MARK}.png'");
        return Err(Fault::new("every castle of the batch would have this file", remedy).in_file(pattern.display()));
    }
    let name = |pattern: &PathBuf, seed: &Seed| {
        let seed = seed.to_string().replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
        if is_marked(pattern) { pattern.to_string_lossy().replace(SEED_MARK, &seed).into() } else { pattern.clone() }
    };
    Ok(seeds.iter().flat_map(|seed| patterns.iter().map(move |pattern| name(pattern, seed))).collect())
}

fn on_all_cores(seeds: &[Seed], make: impl Fn(usize) -> Outcome<Summary> + Sync) -> Outcome<Vec<Summary>> {
    let count = seeds.len();
    let make = |n: usize| {
        make(n).map_err(|failure| match failure {
            Failure::Input(fault) => fault.at(format_args!("seed {}", seeds[n])).into(),
            other => other,
        })
    };
    let progress = console::progress(count as u64, "castles");
    let mut summaries = Vec::with_capacity(count);
    while summaries.len() < count {
        let round = summaries.len()..count.min(summaries.len() + ROUND * rayon::current_num_threads());
        let made: Vec<_> = round.into_par_iter().map(make).inspect(|_| progress.inc(1)).collect();
        summaries.extend(made.into_iter().collect::<Outcome<Vec<_>>>()?);
    }
    Ok(summaries)
}
