//! `escalade realm`: makes or opens a realm, and writes it or one of its castles.

use std::path::PathBuf;

use escalade_api::folio::Folio;
use escalade_api::realms::Format;
use escalade_api::spec::{Size, read_land, read_tradition};
use escalade_base::{Fault, Result, Seed};
use escalade_castle::Voice;
use escalade_document::Document;
use escalade_realm::{Charter, Hold, PlaceKind, Realm, Walled};
use escalade_reports::realm::{Edition, atlas, castle_facts, castle_gist, castle_page, gist, motto};
use escalade_terrain::{Climate, ReadOptions};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::export;
use crate::cli::flags::{number, pair, word};
use crate::cli::picture_options::PictureOptions;
use crate::cli::summary::seed_json;
use crate::cli::{ForceFlag, JsonFlag, Outcome, Outputs, Reader, SeedFlag, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade realm --seed 7 -o map.png -o atlas.html -o realm.json
  escalade realm --ground N44W072.hgt --kingdoms 5 -o map.svg
  escalade realm realm.json --castle Ravenscar -o gazetteer.html -o castle.json")]
pub struct Args {
    /// Open a saved realm instead of making one
    #[arg(value_name = "REALM.json", conflicts_with_all = ["seed", "Making"])]
    realm: Option<PathBuf>,

    /// Write a file: the map (.png, .svg, .pdf), the atlas (.html, .md), the realm itself (.json) or its features
    /// (.geojson). May be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,

    /// Write this one castle in full, in any format that `escalade castle` writes
    #[arg(long, value_name = "NAME")]
    castle: Option<String>,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    making: Making,

    #[command(flatten)]
    picture: PictureOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The realm")]
struct Making {
    /// An elevation file (.asc, .hgt, .tif or .png) [default: a generated disc 60 km across]
    #[arg(long, value_name = "FILE")]
    ground: Option<PathBuf>,

    /// How many castles, up to 500 [default: 34, or one for each 80 km² of a file's land]
    #[arg(long, value_name = "N")]
    castles: Option<usize>,

    /// How many kingdoms, up to 8 [default: 3 to 6]
    #[arg(long, value_name = "N")]
    kingdoms: Option<usize>,

    /// western, northern, levantine, dread or a tradition's file; or several with commas between, which the kingdoms
    /// take in turn [default: western]
    #[arg(long, value_delimiter = ',')]
    tradition: Vec<PathBuf>,

    /// Its woods, water and weather [default: the first tradition's]
    #[arg(long, value_parser = word::<Climate>())]
    climate: Option<Climate>,

    /// The tone of its castles' gazetteers [default: each tradition's]
    #[arg(long, value_parser = word::<Voice>())]
    voice: Option<Voice>,

    /// The width of a cell of the elevation file, which a PNG needs
    #[arg(long, value_name = "METRES", value_parser = number, requires = "ground")]
    cell: Option<f64>,

    /// The heights of black and white in a PNG [default: a pixel's value is metres]
    #[arg(long, value_name = "LOW,HIGH", value_parser = pair, allow_hyphen_values = true, requires = "ground")]
    heights: Option<(f64, f64)>,

    /// The level of the sea in the elevation file [default: 0]
    #[arg(long, value_name = "METRES", value_parser = number, allow_negative_numbers = true, requires = "ground")]
    sea: Option<f64>,
}

pub fn run(args: &Args) -> Outcome {
    if let Some(name) = &args.castle {
        let outputs = Outputs::check(&args.output, escalade_api::folio::Format::BY_EXTENSION, &args.force)?;
        let folio = Folio::of_realm(&args.realm(&outputs.reader())?, name)?;
        return export::tell(&folio, outputs, &args.picture, &args.json);
    }
    let outputs = Outputs::of(&args.output, &args.force)?;
    let shown = args.picture.for_a_realm()?;
    let realm = args.realm(&outputs.reader())?;
    store_if_saved(&realm, &outputs);
    outputs.write(|format| format.write((&realm, &motto(&realm)), &shown, || realm.save(), |it| book(&realm, it)))?;
    args.json.print(text(&realm, &args.output), &facts(&realm, &args.output))
}

impl Args {
    fn realm(&self, reader: &Reader) -> Result<Realm> {
        match &self.realm {
            Some(file) => reader.read(file, Size::Data, Realm::open),
            None => self.making.make(&self.seed.settle(), reader),
        }
    }
}

impl Making {
    fn make(&self, seed: &Seed, reader: &Reader) -> Result<Realm> {
        let options = ReadOptions { cell_m: self.cell, heights_m: self.heights, sea_m: self.sea };
        let read = |file: &PathBuf| {
            if file.extension().is_none() && !file.exists() {
                let cause = format!("there is no file `{}`", file.display());
                return Err(Fault::new(
                    cause,
                    "a realm's --ground is an elevation file: leave it out for the standard disc",
                ));
            }
            read_land(file, &options, &mut { reader })
        };
        let land = self.ground.as_ref().map(read).transpose()?;
        let traditions =
            &self.tradition.iter().map(|name| read_tradition(name, &reader)).collect::<Result<Vec<_>>>()?;
        let &Making { castles, kingdoms, climate, voice, .. } = self;
        let made = Charter { ground: land.as_deref(), castles, kingdoms, traditions, climate, voice }.make(seed);
        let realm = made.map_err(|fault| match &self.ground {
            Some(file) if fault.place.is_none() => fault.in_file(file.display()),
            _ => fault,
        })?;
        realm.notes.iter().for_each(console::warn);
        Ok(realm)
    }
}

/// Builds the castles and towns side by side, which saving would do one after another.
pub fn store_if_saved(realm: &Realm, outputs: &Outputs<Format>) {
    if outputs.files().iter().any(|file| file.format == Format::Json) {
        let sites = realm.walled();
        let progress = console::progress(sites.len() as u64, "castles and towns");
        sites.into_par_iter().map(|site| realm.store(site)).for_each(|()| progress.inc(1));
    }
}

fn book(realm: &Realm, edition: Edition) -> Result<Document> {
    let progress = console::progress(realm.castles.len() as u64, "castles");
    let page = |hold: &Hold| Ok(castle_page(realm, hold, &realm.in_full(Walled::Castle(hold.id))?, edition));
    let pages = realm.castles.par_iter().map(page);
    let pages: Vec<Result<_>> = pages.inspect(|_| progress.inc(1)).collect();
    Ok(atlas(realm, pages.into_iter().collect::<Result<_>>()?, edition))
}

fn text(realm: &Realm, files: &[PathBuf]) -> String {
    let mut lines = vec![format!("{} (seed {})\n{}.", realm.name, realm.seed, gist(realm))];
    let widest = realm.castles.iter().map(|castle| castle.name.chars().count()).max().unwrap_or(0);
    for kingdom in &realm.kingdoms {
        lines.push(format!("\n{}, under {}", kingdom.name, kingdom.crown()));
        let own = realm.castles.iter().filter(|castle| castle.kingdom == kingdom.id);
        lines.extend(own.map(|castle| format!("  {:widest$}  {}", castle.name, castle_gist(realm, castle))));
    }
    lines.extend(wrote(files));
    lines.join("\n")
}

/// The last line of what is printed, if any file was written.
pub fn wrote(files: &[PathBuf]) -> Option<String> {
    let names: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    (!names.is_empty()).then(|| format!("\nWrote {}", names.join(", ")))
}

fn facts(realm: &Realm, files: &[PathBuf]) -> Value {
    let kingdoms = realm.kingdoms.iter().map(
        |kingdom| json!({ "name": kingdom.name, "monarch": kingdom.crown(), "tradition": kingdom.tradition.name, "seat": realm.castle(kingdom.seat).name }),
    );
    json!({
        "name": realm.name,
        "seed": seed_json(&realm.seed),
        "climate": realm.climate,
        "kingdoms": kingdoms.collect::<Value>(),
        "castles": realm.castles.iter().map(|castle| castle_facts(realm, castle)).collect::<Value>(),
        "towns": realm.places_of(PlaceKind::Town).count(),
        "villages": realm.places_of(PlaceKind::Village).count(),
        "notes": realm.notes,
        "files": files.iter().map(|file| file.display().to_string()).collect::<Value>(),
    })
}
