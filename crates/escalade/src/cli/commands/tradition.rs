//! `escalade tradition`: a built-in tradition's file, to copy and change.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use escalade_tradition::BUILT_IN;

use crate::cli::{ForceFlag, Outcome, Outputs, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade tradition northern -o mine.toml
  escalade castle --tradition mine.toml -o map.png")]
pub struct Args {
    /// The one to start from. The western file has every key, and the others only what differs
    #[arg(default_value = BUILT_IN[0].0, value_parser = PossibleValuesParser::new(BUILT_IN.map(|(name, _)| name)))]
    name: String,
    /// Write it to a .toml file, in place of printing it
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

pub fn run(args: &Args) -> Outcome {
    let (_, text) = BUILT_IN.into_iter().find(|(name, _)| *name == args.name).expect("the name is one of theirs");
    Outputs::check(&args.outputs, &[("toml", ())], &args.force)?.write(|()| Ok(text.into()))?;
    if args.outputs.is_empty() { console::print(text.trim_end()) } else { Ok(()) }
}
