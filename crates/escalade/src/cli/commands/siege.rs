//! `escalade siege`: fights once, and tells how it went.

use std::path::PathBuf;

use escalade_game::Entry;

use super::replay;
use crate::cli::fight_options::FightOptions;
use crate::cli::{ForceFlag, JsonFlag, Outcome, Outputs, PaperFlag, SeedFlag, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade siege -o siege.html
  escalade siege scenarios/rochester-1215.toml --diary -o after.castle.json
  escalade siege --kind assault --castle castle.json --attacker vikings:400 -o siege.html -o siege.json
  escalade siege --kind field --ground hills --attacker mongols:103 --defender swiss:132")]
pub struct Args {
    /// Write a file: the report (.html, .md), the map (.svg, .png), sheets for the table (.pdf), the record (.json) or
    /// the castle as it was left (.castle.json). May be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,

    /// Print every day of a siege, with the reason for each order
    #[arg(long, conflicts_with = "json")]
    diary: bool,

    #[command(flatten)]
    paper: PaperFlag,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    fight: FightOptions,
}

pub fn run(args: &Args) -> Outcome {
    let outputs = Outputs::of(&args.output, &args.force)?;
    let record = args.fight.fight(&args.seed, &outputs.reader())?.record(0)?;
    replay::tell(&record, outputs, args.paper.size(), None, &args.json)?;
    let line = |Entry { day, words, why, .. }| match why.is_empty() {
        true => format!("{day:>4}  {words}\n"),
        false => format!("{day:>4}  {words} ({why})\n"),
    };
    if args.diary { console::print(record.diary().into_iter().map(line).collect::<String>()) } else { Ok(()) }
}
