//! `escalade table`: a fair game for a real table, with its sheets.

use std::path::PathBuf;

use escalade_api::folio;
use escalade_api::spec::{FightSpec, Size, TableSpec};
use escalade_api::table::{Design, Outcome as Played};
use escalade_battle::{BySide, TableGame};
use escalade_game::Record;
use escalade_game::table::Course;
use rayon::prelude::*;

use crate::cli::fight_options::{FightOptions, make_absolute};
use crate::cli::flags::word;
use crate::cli::{ForceFlag, JsonFlag, Outcome, Outputs, PaperFlag, SeedFlag, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade table --size 6x4ft --attacker vikings:120 --defender saxons:40 -o game.toml -o game.pdf
  escalade table --size 120x90cm --scale 15 --game gate --castle castle.json --attacker mine.csv --defender yours.csv -o game.pdf
  escalade table --kind siege -o first.toml
  escalade table first.toml --lost 22,9 -o second.toml -o second.pdf

With no armies, it is vikings:60 against saxons:20. `--kind siege` begins three linked games.")]
pub struct Args {
    /// Your table, with the attacker's edge first: 6x4ft, 72x48in or 180x120cm [default: 6x4ft]
    #[arg(long, value_name = "SIZE")]
    size: Option<String>,
    /// The height of your figures [default: 28]
    #[arg(long, value_name = "MM")]
    scale: Option<u32>,
    /// What is fought for [default: the first of escalade, breach, gate and last-stand that makes a good game]
    #[arg(long, value_parser = word::<TableGame>())]
    game: Option<TableGame>,
    /// The ladders or grapples that you have [default: what makes it fair]
    #[arg(long, value_name = "N")]
    ladders: Option<u32>,
    /// The score that wins [default: what makes it fair]
    #[arg(long, value_name = "N")]
    target: Option<u32>,
    /// The last turn [default: from 6 to 12]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Find a scenario's front, equipment and terms again, as after a change of figures
    #[arg(long, conflicts_with_all = ["after", "lost"])]
    rebalance: bool,
    /// Make the next of three linked games, from the record of the scenario's
    #[arg(long, value_name = "RECORD.json", conflicts_with_all = ["lost", "game", "ladders", "target", "turns"])]
    after: Option<PathBuf>,
    /// The same, from the figures that the attacker and the defender lost or that ran
    #[arg(long, value_name = "A,D", value_parser = lost, conflicts_with_all = ["game", "ladders", "target", "turns"])]
    lost: Option<BySide<u32>>,
    /// The room in your 3D printer, in millimetres [default: 220x220x250]
    #[arg(long, value_name = "WxDxH", value_parser = crate::cli::model_options::bed)]
    bed: Option<escalade_mesh::Bed>,
    /// Write a file: the scenario (.toml), the sheets (.pdf, .html, .md) or the front as plates to print (.zip). May be repeated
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
    fight: FightOptions,
}

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Format {
    Toml,
    Pdf,
    Html,
    Md,
    Zip,
}

fn lost(text: &str) -> Result<BySide<u32>, &'static str> {
    let counts = text.split_once(',').and_then(|(a, d)| a.trim().parse().ok().zip(d.trim().parse().ok()));
    let counts = counts.map(|(attacker, defender)| BySide { attacker, defender });
    counts.ok_or("give the attacker's losses and the defender's with a comma between, such as 22,9")
}

pub fn run(args: &Args) -> Outcome {
    let outputs = Outputs::<Format>::of(&args.output, &args.force)?;
    let (reader, &Args { scale, game, ladders, target, turns, .. }) = (outputs.reader(), args);
    let table = TableSpec { size: args.size.clone(), scale, game, ladders, target, turns, ..TableSpec::default() };
    let (scenario, top) = args.fight.request(&args.seed, &reader)?;
    let scenario = if args.rebalance { scenario.unsettled() } else { scenario };
    let top = FightSpec { table: Some(table), ..top };
    let spec = scenario.under(&top, &mut &reader);
    let gather = &mut |spec: &FightSpec| scenario.gather(spec, &top, &mut &reader);
    let run = &|trials, fight: &(dyn Fn(u32) -> Course + Sync)| (0..trials).into_par_iter().map(fight).collect();
    let record = args.after.as_ref().map(|file| reader.read(file, Size::Data, Record::open)).transpose()?;
    let mut design = match record.as_ref().map(Played::Recorded).or(args.lost.map(Played::Lost)) {
        Some(played) => Design::next(&spec, played, gather, run)?,
        None => Design::of(&spec, gather, run)?,
    };
    make_absolute(&mut design.spec, outputs.files().iter().filter(|it| it.format == Format::Toml).map(|it| &*it.name))?;
    outputs.write(|format| match format {
        Format::Toml => design.scenario().map(String::into_bytes),
        Format::Pdf => escalade_pdf::sheets(&design.document()?, args.paper.size()),
        Format::Html => Ok(design.document()?.html().into_bytes()),
        Format::Md => Ok(design.document()?.markdown().into_bytes()),
        Format::Zip => {
            let kit = design.front(args.bed.unwrap_or_default())?;
            console::note(format_args!("The front is {}.", kit.bulk()));
            Ok(folio::printer_files(&kit, "", folio::Format::Pack).bytes)
        }
    })?;
    args.json.print(design.sheets(|sheets| sheets.summary())?, &design.figures())
}
