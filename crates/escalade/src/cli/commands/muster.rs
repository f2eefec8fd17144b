//! `escalade muster`: raising, converting and checking armies.

use std::path::{Path, PathBuf};

use escalade_api::armies;
use escalade_api::folio::Folio;
use escalade_api::spec::{ArmySpec, Contingent, Size};
use escalade_base::text::counted;
use escalade_base::{Fault, Seed};
use escalade_reports::roster::tree;
use escalade_rules::{Army, Breach, Rules, Unit};
use serde_json::{Value, json};

use crate::cli::spec_files::RulesFlag;
use crate::cli::{ForceFlag, JsonFlag, Outcome, Outputs, PaperFlag, SeedFlag};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade muster vikings --men 160 -o army.toml -o roster.html
  escalade muster orcs:200+trolls:4+party.toml
  escalade muster saxons --points 1500
  escalade muster --check army.xlsx

`escalade rules armies` lists the peoples.")]
pub struct Args {
    /// A people, PEOPLE:MEN, an army file (.toml, .json, .csv, .xlsx), `garrison`, or several joined by +
    army: String,
    /// The saved castle whose `garrison` is meant
    #[arg(long, value_name = "CASTLE.json")]
    castle: Option<PathBuf>,
    /// How many to raise of the people, officers and all
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    men: Option<u32>,
    /// Raise as many of the people as these points buy
    #[arg(long, value_name = "N", conflicts_with = "men", allow_negative_numbers = true)]
    points: Option<u32>,
    /// List every breach of the army lists in place of the army, and exit with status 2 if there is one
    #[arg(long)]
    check: bool,
    /// What the army is called
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// A file to edit (.toml, .json, .csv) or a roster to print (.html, .md, .pdf); may be repeated
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
    #[command(flatten)]
    paper: PaperFlag,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    json: JsonFlag,
}

pub fn run(args: Args) -> Outcome {
    let outputs = Outputs::check(&args.outputs, &armies::WRITERS, &args.force)?;
    let reader = outputs.reader();
    let rules = args.rules.read(&reader)?;
    let spec = ArmySpec::parse(&args.army, Path::is_file)?;
    if args.castle.is_some() != spec.0.contains(&Contingent::Garrison) {
        let remedy = "give both, as in `escalade muster garrison --castle castle.json`";
        return Err(Fault::new("`garrison` and `--castle` each need the other", remedy).into());
    }
    let castle = args.castle.as_ref().map(|file| reader.read(file, Size::Data, Folio::open)).transpose()?;
    let lore = castle.as_ref().map(|castle| &castle.lore);
    if (args.men.is_some() || args.points.is_some()) && !matches!(spec.0[..], [Contingent::Raised { men: None, .. }]) {
        let remedy = "name one people, or leave the flag out and write PEOPLE:MEN for each";
        return Err(Fault::new(format!("`--men` and `--points` cannot size `{}`", args.army), remedy).into());
    }
    let needs_seed = spec.0.iter().any(|contingent| matches!(contingent, Contingent::Raised { .. }));
    let seed = if needs_seed { args.seed.settle() } else { Seed::from(0) };
    let mut army = match (args.men, args.points) {
        (Some(men), _) => escalade_rules::muster(&rules, &args.army, men, &seed)?,
        (_, Some(points)) => escalade_rules::muster_for_points(&rules, &args.army, points, &seed)?,
        _ if args.check => spec.raise(&rules, &seed, lore, &mut &reader)?,
        _ => spec.raise_checked(&rules, &seed, lore, &mut &reader)?,
    };
    army.name = args.name.unwrap_or(army.name);
    outputs.write(|writer| writer(&rules, &army, args.paper.size()))?;
    let breaches = rules.breaches(&army);
    let text = if args.check { verdict(&army, &breaches) } else { tree(&rules, &army) };
    args.json.print(text, &summary(&rules, &army, &breaches))?;
    if args.check && !breaches.is_empty() {
        let cause = format!("the army has {} of the army lists", counted(breaches.len() as u64, "breach", "breaches"));
        return Err(Fault::new(cause, "mend those listed, or fight as it is, with a warning")
            .in_file(args.army)
            .into());
    }
    Ok(())
}

fn verdict(army: &Army, breaches: &[Breach]) -> String {
    match breaches {
        [] => format!("{}: {}, and no breach of the army lists", army.name, counted(army.heads(), "figure", "figures")),
        _ => breaches.iter().map(|breach| format!("{breach}\n")).collect(),
    }
}

fn summary(rules: &Rules, army: &Army, breaches: &[Breach]) -> Value {
    let unit = |unit: &Unit| {
        let (troop, fighters) = (&unit.troop, rules.fighters(&unit.troop));
        json!({
            "name": unit.name, "under": unit.superior.map(|place| &army.units[place].name),
            "people": troop.people, "type": troop.name, "heads": unit.heads(), "roles": unit.men,
            "weight": troop.weight, "quality": troop.quality, "mount": troop.mount, "weapon": troop.weapon,
            "missile": troop.missile, "shield": troop.shield, "die": rules.die(&fighters, 0),
            "attacks": fighters.attacks, "armour": rules.armour(&fighters, 0), "wounds": rules.wounds(&fighters),
            "move": rules.move_allowance(troop), "command": unit.command, "hero": unit.hero,
            "points": rules.unit_points(unit),
        })
    };
    json!({
        "name": army.name, "heads": army.heads(), "points": rules.army_points(army), "roles": army.roles(),
        "units": army.units.iter().map(unit).collect::<Vec<_>>(), "breaches": breaches,
    })
}
