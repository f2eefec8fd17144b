//! `escalade campaign`: runs a realm's years, and writes its chronicle, maps, castles and fights.

use std::path::PathBuf;

use escalade_api::folio::Folio;
use escalade_api::spec::Size;
use escalade_base::text::counted;
use escalade_base::{Fault, Result};
use escalade_campaign::{Campaign, Decree, Deed, Entry, MOST_YEARS};
use escalade_realm::{Charter, Realm};
use escalade_reports::realm::{NO_PLAYBACK, annal, as_of, chronicle, mapped, tally};
use escalade_rules::Rules;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::export;
use super::realm::{store_if_saved, wrote};
use super::replay;
use crate::cli::picture_options::PictureOptions;
use crate::cli::spec_files::RulesFlag;
use crate::cli::summary::seed_json;
use crate::cli::{ForceFlag, JsonFlag, Outcome, Outputs, Reader, SeedFlag, console};

const USUAL_YEARS: u32 = 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade campaign realm.json --years 30 -o chronicle.html -o campaign.json
  escalade campaign campaign.json --war Eldmarsh,Dalby --garrison Ravenscar=150 --seasons 2 -o later.json
  escalade campaign campaign.json --fight 12 -o fight.html
  escalade campaign campaign.json --year 20 -o map.png")]
pub struct Args {
    /// A saved realm to begin on, or a saved campaign to go on with [default: a new realm, from the seed]
    #[arg(value_name = "REALM.json")]
    file: Option<PathBuf>,

    /// How many years to run [default: 10 for a new campaign, and none for a saved one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=i64::from(MOST_YEARS)))]
    years: Option<u32>,

    /// How many seasons to run, besides any years
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=4 * i64::from(MOST_YEARS)))]
    seasons: Option<u32>,

    /// Write a file: the chronicle (.html, .md), the map (.png, .svg, .pdf, .geojson) or the campaign itself (.json).
    /// May be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,

    /// Map the realm as it was at the end of this year; 0 is the start [default: as it is now]
    #[arg(long, value_name = "N", conflicts_with_all = ["castle", "fight"])]
    year: Option<u32>,

    /// Write this castle as it now stands, in any format that `escalade castle` writes
    #[arg(long, value_name = "NAME", conflicts_with = "fight")]
    castle: Option<String>,

    /// Write this fight of the chronicle, in any format that `escalade siege` writes
    #[arg(long, value_name = "N")]
    fight: Option<u32>,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    rules: RulesFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    decrees: Decrees,

    #[command(flatten)]
    picture: PictureOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The game master (done in this order, before any season is run; each may be repeated)")]
struct Decrees {
    /// Give a castle, and all that it claims, to a kingdom
    #[arg(long, value_name = "CASTLE=KINGDOM", value_parser = halves::<'='>)]
    give: Vec<[String; 2]>,

    /// Make someone a castle's castellan, such as "Ravenscar=Lady Maud"
    #[arg(long, value_name = "CASTLE=NAME", value_parser = halves::<'='>)]
    castellan: Vec<[String; 2]>,

    /// Set a garrison, which the castle keeps up for as long as it can pay
    #[arg(long, value_name = "CASTLE=MEN", value_parser = halves::<'='>)]
    garrison: Vec<[String; 2]>,

    /// End a war
    #[arg(long, value_name = "KINGDOM,KINGDOM", value_parser = halves::<','>)]
    peace: Vec<[String; 2]>,

    /// Have the first declare war on the second
    #[arg(long, value_name = "KINGDOM,KINGDOM", value_parser = halves::<','>)]
    war: Vec<[String; 2]>,
}

fn halves<const BETWEEN: char>(text: &str) -> std::result::Result<[String; 2], String> {
    let halves = text.split_once(BETWEEN).map(|(first, second)| [first, second].map(|half| half.trim().to_owned()));
    halves.ok_or_else(|| format!("give two things with `{BETWEEN}` between them"))
}

impl Decrees {
    fn carry_out(&self, campaign: &mut Campaign) -> Result<()> {
        type Make = fn([String; 2]) -> Result<Decree>;
        let flags: [(&str, &[[String; 2]], Make); 5] = [
            ("--give", &self.give, |[castle, kingdom]| Ok(Decree::Give { castle, kingdom })),
            ("--castellan", &self.castellan, |[castle, castellan]| Ok(Decree::Appoint { castle, castellan })),
            ("--garrison", &self.garrison, |[castle, men]| {
                let wrong = |_| Fault::new(format!("`{men}` is not a number of men"), "write it as `Ravenscar=80`");
                Ok(Decree::Garrison { men: men.parse().map_err(wrong)?, castle })
            }),
            ("--peace", &self.peace, |kingdoms| Ok(Decree::Peace { kingdoms })),
            ("--war", &self.war, |[attacker, defender]| Ok(Decree::War { attacker, defender })),
        ];
        for (flag, given, make) in flags {
            for halves in given {
                make(halves.clone()).and_then(|decree| campaign.decree(&decree)).map_err(|fault| fault.at(flag))?;
            }
        }
        Ok(())
    }
}

pub fn run(args: &Args) -> Outcome {
    if let Some(name) = &args.castle {
        let outputs = Outputs::check(&args.output, escalade_api::folio::Format::BY_EXTENSION, &args.force)?;
        let folio = Folio::of_campaign(&args.play(&outputs.reader())?.0, name)?;
        return export::tell(&folio, outputs, &args.picture, &args.json);
    }
    if let Some(number) = args.fight {
        // A fight's record and report both give its seed.
        args.picture.for_a_realm()?.whole(Vec::new)?;
        return tell_fight(args, number);
    }
    let outputs = Outputs::of(&args.output, &args.force)?;
    let shown = args.picture.for_a_realm()?;
    let (campaign, told) = args.play(&outputs.reader())?;
    let (realm, subtitle) = mapped(&campaign, args.year).map_err(|fault| fault.at("--year"))?;
    let book = |edition| Ok(chronicle(&campaign, edition));
    store_if_saved(&campaign.realm, &outputs);
    outputs.write(|format| format.write((&realm, &subtitle), &shown, || campaign.save(), book))?;
    args.json.print(text(&campaign, &campaign.chronicle[told..], &args.output), &facts(&campaign))
}

fn tell_fight(args: &Args, number: u32) -> Outcome {
    let outputs = Outputs::of(&args.output, &args.force)?;
    let (campaign, _) = args.play(&outputs.reader())?;
    let fight = campaign.fight_numbered(number)?;
    if let Some(record) = fight.playback()? {
        return replay::tell(&record, outputs, args.picture.for_a_realm()?.table.paper, None, &args.json);
    }
    let told = annal(&campaign, fight)?;
    outputs.write(|format| match format {
        replay::Format::Html => Ok(told.html().into_bytes()),
        replay::Format::Md => Ok(told.markdown().into_bytes()),
        _ => Err(Fault::new(NO_PLAYBACK, "write it as .html or .md").at(format_args!("fight {number}"))),
    })?;
    args.json.print(told.plain(), &fight.verdict)
}

impl Args {
    /// The campaign after this call's decrees and seasons, and how many of its entries are older than the call.
    fn play(&self, reader: &Reader) -> Result<(Campaign, usize)> {
        let (mut campaign, usual_years) = self.open(reader)?;
        let years = self.years.unwrap_or(if self.seasons.is_some() { 0 } else { usual_years });
        let (seasons, told) = (4 * years + self.seasons.unwrap_or(0), campaign.chronicle.len());
        if campaign.date.0 + seasons > 4 * MOST_YEARS {
            let cause = format!("it is {}, and a campaign lasts at most {MOST_YEARS} years", campaign.date);
            return Err(Fault::new(cause, "ask for fewer `--years`"));
        }
        self.decrees.carry_out(&mut campaign)?;
        let progress = console::progress(seasons.into(), "seasons");
        for _ in 0..seasons {
            campaign.advance_with(|campaign, fights| fights.par_iter().map(|fight| campaign.fight(fight)).collect())?;
            progress.inc(1);
        }
        Ok((campaign, told))
    }

    fn open(&self, reader: &Reader) -> Result<(Campaign, u32)> {
        let rules = self.rules.read(reader)?;
        let Some(file) = &self.file else {
            let seed = self.seed.settle();
            return Ok((Campaign::new(Charter::default().make(&seed)?, seed, rules), USUAL_YEARS));
        };
        reader.read(file, Size::Data, |bytes| {
            if !Campaign::is_saved_in(bytes) {
                return Ok((Campaign::new(Realm::open(bytes)?, self.seed.settle(), rules), USUAL_YEARS));
            }
            let campaign = Campaign::open(bytes)?;
            let is_reseeded = self.seed.is_given() && self.seed.settle() != campaign.seed;
            if is_reseeded || (rules != Rules::standard() && rules != campaign.rules) {
                let cause = "a saved campaign keeps its own seed and rules";
                return Err(Fault::new(cause, "leave out --seed and --rules"));
            }
            Ok((campaign, 0))
        })
    }
}

/// All the news of a year or less; of a longer run, only what changed the map.
fn text(campaign: &Campaign, news: &[Entry], files: &[PathBuf]) -> String {
    let is_short = news.first().is_none_or(|first| campaign.date.0 <= first.date.0 + 4);
    let is_great =
        |deed| matches!(deed, Deed::CastleTaken | Deed::TownTaken | Deed::Revolt | Deed::Upheaval | Deed::Decree);
    let mut lines = vec![format!("{} (seed {})\n{}.\n", campaign.realm.name, campaign.seed, tally(campaign))];
    for entry in news.iter().filter(|entry| is_short || is_great(entry.deed)) {
        let fight = entry.fight.map(|number| format!(" (fight {number})")).unwrap_or_default();
        lines.push(format!("Year {}, {}: {}{fight}", entry.date.year(), entry.date.season(), entry.text));
    }
    lines.push(format!("\n{}:", as_of(campaign)));
    for (kingdom, crown) in campaign.realm.kingdoms.iter().zip(&campaign.crowns) {
        let castles = counted(campaign.castles_of(kingdom.id).count() as u64, "castle", "castles");
        lines.push(format!("  {} has {castles}, under {}", kingdom.name, crown.monarch.crowned()));
    }
    lines.extend(wrote(files));
    lines.join("\n")
}

fn facts(campaign: &Campaign) -> Value {
    let realm = &campaign.realm;
    let kingdoms = realm.kingdoms.iter().zip(&campaign.crowns).map(|(kingdom, crown)| {
        json!({
            "name": kingdom.name, "monarch": crown.monarch.crowned(), "seat": realm.castle(crown.seat).name,
            "castles": campaign.castles_of(kingdom.id).count(), "treasury": crown.treasury,
        })
    });
    let castles = realm.castles.iter().zip(&campaign.fiefs).map(|(hold, fief)| {
        json!({
            "name": hold.name, "kingdom": realm.kingdom(fief.kingdom).name, "ruin": hold.ruin,
            "castellan": fief.castellan.as_ref().map(|castellan| &castellan.name), "garrison": fief.garrison,
            "silver": fief.silver, "stores_days": fief.stores_days, "parts_damaged": fief.damage.parts(),
        })
    });
    let entries = campaign.chronicle.iter().map(|entry| {
        let (year, season) = (entry.date.year(), entry.date.season().to_string());
        json!({ "year": year, "season": season, "deed": entry.deed, "text": entry.text, "fight": entry.fight })
    });
    json!({
        "name": realm.name,
        "seed": seed_json(&campaign.seed),
        "year": campaign.date.year(),
        "season": campaign.date.season().to_string(),
        "kingdoms": kingdoms.collect::<Value>(),
        "castles": castles.collect::<Value>(),
        "wars": campaign.open_wars().map(|war| json!(war.kingdoms.map(|id| &realm.kingdom(id).name))).collect::<Value>(),
        "chronicle": entries.collect::<Value>(),
    })
}
