//! `escalade adventure`: scenes for a party to play, and what each is worth.

use std::path::PathBuf;

use escalade_adventure::{Goal, Kind};
use escalade_api::adventure::{Design, Format};
use escalade_api::folio::Table;
use escalade_api::spec::{AdventureSpec, ArmySpec, FightSpec};
use escalade_vtt::Preset;
use rayon::prelude::*;

use crate::cli::fight_options::{SideOptions, make_absolute};
use crate::cli::flags::word;
use crate::cli::{ForceFlag, JsonFlag, Outcome, Outputs, PaperFlag, Reader, SeedFlag};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade adventure --kind defend --party party.toml --level 5 -o siege.pdf -o siege.toml
  escalade adventure --kind storm --castle castle.json --attacker orcs --party party.toml -o storm.html
  escalade adventure --kind break-in --goal prisoner --castle castle.json --party party.toml -o night.md
  escalade adventure siege.toml --players -o handouts.pdf
  escalade siege siege.toml --mission engine=won --mission breach=lost

With no --attacker, or a people with no number, besiegers are picked that leave the result in doubt.")]
pub struct Args {
    /// Get into the castle by night, take it with an army, or hold it against one [default: defend]
    #[arg(long, value_parser = word::<Kind>())]
    kind: Option<Kind>,

    /// An army's file of heroes [default: a fighter, a rogue, a cleric and a wizard]
    #[arg(long, value_name = "FILE")]
    party: Option<String>,

    /// The heroes' level, which sets the DCs [default: judged from their hit points; 5 for the stock party]
    #[arg(long, value_name = "N")]
    level: Option<u32>,

    /// What a break-in is for [default: by the seed]
    #[arg(long, value_parser = word::<Goal>())]
    goal: Option<Goal>,

    /// How many times each scene's winning and losing is tried [default: 16 to 120, by the size of the siege]
    #[arg(long, value_name = "N")]
    trials: Option<u32>,

    /// Write the handouts alone
    #[arg(long)]
    players: bool,

    /// The versions of Foundry that a .zip is for [default: foundry-module, for 12 and 13]
    #[arg(long, value_name = "NAME", value_parser = ["foundry-module", "foundry-module-14"])]
    tabletop: Option<String>,

    /// The pixels to a square in a .zip [default: 100, or what fits]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(i64::from(Preset::LEAST_PIXELS)..=300))]
    pixels: Option<u32>,

    /// Write a file: the adventure (.html, .md, .pdf), its scenario (.toml) or a Foundry module (.zip). May be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,
    #[command(flatten)]
    paper: PaperFlag,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    sides: SideOptions,
}

/// None is a module.
const FORMATS: [(&str, Option<Format>); 5] = [
    ("html", Some(Format::Html)),
    ("md", Some(Format::Md)),
    ("pdf", Some(Format::Pdf)),
    ("toml", Some(Format::Toml)),
    ("zip", None),
];

pub fn run(args: &Args) -> Outcome {
    let outputs = Outputs::check(&args.output, &FORMATS, &args.force)?;
    let (reader, &Args { kind, level, goal, .. }) = (outputs.reader(), args);
    let party = args.party.as_deref().map(|text| ArmySpec::parse(text, std::path::Path::is_file));
    let party = party.transpose().map_err(|fault| fault.field("party"))?;
    let (scenario, top) = args.sides.request(&args.seed, &reader)?;
    let top = FightSpec { adventure: Some(AdventureSpec { kind, party, level, goal, muster: None }), ..top };
    let spec = scenario.under(&top, &mut &reader);
    let gather = &|files: &mut &Reader, spec: &FightSpec| scenario.gather(spec, &top, files);
    let mut design = Design::of(&spec, args.trials, &mut &reader, gather, |numbers, fight| {
        numbers.into_par_iter().map(fight).collect()
    })?;
    make_absolute(
        &mut design.spec,
        outputs.files().iter().filter(|it| it.format == Some(Format::Toml)).map(|it| &*it.name),
    )?;
    let preset = args.tabletop.as_deref().and_then(|name| name.parse().ok()).unwrap_or_default();
    outputs.write(|format| match format {
        Some(format) => design.export(format, args.players, args.paper.size()),
        None => design.module(Table { preset, pixels_per_square: args.pixels, ..Table::default() }, args.players),
    })?;
    args.json.print(design.booklet().summary(), &design.figures())
}
