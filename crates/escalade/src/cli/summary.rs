//! What `castle` and `export` print.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use escalade_api::folio::{Folio, KitFigures};
use escalade_base::text::{capitalised, counted, listed};
use escalade_castle::{Castle, GateKind, KeepShape, Layout, Moat, Piece, PieceKind, TowerShape, Wealth};
use escalade_terrain::geometry::mm;
use escalade_terrain::{Climate, DVec2};
use serde::Serialize;
use serde_json::Value;

use super::{JsonFlag, Outcome, console};

/// The fields are those of `--json`.
#[derive(Serialize)]
pub struct Summary {
    name: String,
    seed: Value,
    tradition: String,
    climate: Climate,
    wealth: Wealth,
    grand: bool,
    layout: Layout,
    rock_levels: u8,
    moat: Moat,
    site: SiteSummary,
    files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kit: Option<KitFigures>,
    #[serde(skip)]
    gist: String,
    #[serde(skip)]
    rows: Vec<(&'static str, String)>,
}

/// The natural ground at the keep.
#[derive(Serialize)]
struct SiteSummary {
    x_m: f64,
    y_m: f64,
    elevation_m: f64,
    /// Longitude and latitude, on real ground.
    #[serde(skip_serializing_if = "Option::is_none")]
    lonlat: Option<DVec2>,
}

impl Summary {
    pub fn of(folio: &Folio, files: &[PathBuf], kit: Option<KitFigures>) -> Summary {
        let castle = &folio.castle;
        let (facts, ground, keep) = (&castle.facts, &castle.terrain.ground, castle.refuge().footprint.centroid());
        let at = ground.origin + keep;
        let lonlat = ground.earth.map(|place| place.degrees_at(keep));
        let site = SiteSummary { x_m: mm(at.x), y_m: mm(at.y), elevation_m: mm(ground.height_at(keep)), lonlat };
        let files: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
        let rows = vec![
            ("Site", format!("{:.0} m east and {:.0} m north, at a height of {:.0} m", at.x, at.y, site.elevation_m)),
            ("Place", lonlat.map(|at| format!("latitude {:.5}, longitude {:.5}", at.y, at.x)).unwrap_or_default()),
            ("Walls", walls(castle)),
            ("Towers", towers(castle)),
            ("Gate", gate(castle)),
            ("Keep", keep_words(castle.refuge())),
            ("Buildings", buildings(castle)),
            ("Held by", holders(folio)),
            ("Kit", kit.as_ref().map(|kit| kit.words.clone()).unwrap_or_default()),
            ("Wrote", files.join(", ")),
        ];
        Summary {
            name: castle.name.clone(),
            seed: seed_json(&castle.seed),
            tradition: castle.tradition.name.clone(),
            climate: ground.climate,
            wealth: facts.wealth,
            grand: facts.grand,
            layout: facts.layout,
            rock_levels: facts.rock_levels,
            moat: facts.moat,
            site,
            files,
            kit,
            gist: gist(castle),
            rows,
        }
    }

    pub fn print(&self, json: &JsonFlag) -> Outcome {
        json.print(self, self)?;
        if self.files.is_empty() && self.kit.is_none() && !json.json {
            console::note("\nTo see it, add `-o map.png` or `-o gazetteer.html`.");
        }
        Ok(())
    }

    /// The castle's line in a batch.
    pub fn line(&self) -> String {
        format!("{:>6}  {}: {}", self.seed.to_string(), self.name, self.gist)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} (seed {})\n{}.\n", self.name, self.seed, capitalised(&self.gist))?;
        let mut rows = self.rows.iter().filter(|(_, words)| !words.is_empty());
        rows.try_for_each(|(heading, words)| writeln!(f, "  {heading:<11}{words}"))
    }
}

/// A number if it is one that every reader of JSON holds exactly, and otherwise text.
pub fn seed_json(seed: &escalade_base::Seed) -> Value {
    let number = seed.number().filter(|&number| number < 1 << f64::MANTISSA_DIGITS);
    number.map_or_else(|| seed.to_string().into(), Value::from)
}

fn gist(castle: &Castle) -> String {
    let facts = &castle.facts;
    let rank = match facts.wealth {
        Wealth::Poorest => "poor",
        Wealth::Middling => "middling",
        Wealth::Rich => "rich",
        Wealth::Richest if facts.grand => "grand",
        Wealth::Richest => "very rich",
    };
    let ruin = if facts.ruin { "the ruin of " } else { "" };
    let kind = if facts.seat { "royal seat" } else { "castle" };
    let lie = match facts.layout {
        Layout::Single => "",
        Layout::Chain => " in a chain",
        Layout::Abreast => " abreast",
        Layout::Rings => " in rings",
        Layout::Enclosed => ", one round the rest",
    };
    let footing = match (facts.rock_levels, facts.moat) {
        (0, Moat::None) => String::new(),
        (0, moat) => format!(", within a {moat} moat"),
        (levels, _) => format!(", on a rock of {}", counted(levels, "level", "levels")),
    };
    let town = if facts.town { ", above its town" } else { "" };
    format!("{ruin}a {rank} {kind} of {}{lie}{footing}{town}", counted(castle.wards.len() as u64, "ward", "wards"))
}

fn walls(castle: &Castle) -> String {
    let lengths = || castle.pieces.iter().filter_map(|piece| Some((piece, piece.length()?)));
    let long_m: f64 = lengths().map(|(_, length)| length.line[0].distance(length.line[1])).sum();
    let Some(high_m) = lengths().map(|(piece, _)| piece.height_m).reduce(f64::max) else { return String::new() };
    let timber = lengths().all(|(piece, _)| matches!(piece.kind, PieceKind::Palisade(_)));
    let kind = if timber { "palisade" } else { "curtain" };
    let hoardings = if castle.facts.style.hoardings { ", with hoardings" } else { "" };
    let size = castle.walled_bounds().size();
    format!("{long_m:.0} m of {kind} up to {high_m:.0} m high{hoardings}, spanning {:.0} by {:.0} m", size.x, size.y)
}

fn towers(castle: &Castle) -> String {
    let counts = tally(castle, |kind| match kind {
        PieceKind::Tower { shape: TowerShape::D, .. } => Some("D-shaped".to_owned()),
        PieceKind::Tower { shape, .. } => Some(shape.to_string()),
        _ => None,
    });
    let roofs = if castle.facts.style.roofed && !counts.is_empty() { ", roofed" } else { "" };
    listed(&counts.iter().map(|(shape, count)| format!("{count} {shape}")).collect::<Vec<_>>()) + roofs
}

fn gate(castle: &Castle) -> String {
    let Some((_, gate)) = castle.main_gate() else { return String::new() };
    let kind = match gate.kind {
        GateKind::Arch => "an arch",
        GateKind::Gatehouse => "a gatehouse",
        GateKind::Palisade => "a timber gate",
        GateKind::Postern => "a postern",
    };
    let outworks = tally(castle, |kind| match kind {
        PieceKind::Barbican { .. } => Some("a barbican"),
        PieceKind::Drawbridge { .. } => Some("a drawbridge"),
        _ => None,
    });
    let outworks: Vec<&str> = outworks.into_keys().collect();
    if outworks.is_empty() { kind.to_owned() } else { format!("{kind}, with {}", listed(&outworks)) }
}

fn keep_words(keep: &Piece) -> String {
    let PieceKind::Keep { shape, in_wall, .. } = keep.kind else { return String::new() };
    let shape = if shape == KeepShape::Shell { "a shell".to_owned() } else { shape.to_string() };
    format!("{shape}, {:.0} m high, {}", keep.height_m, if in_wall { "in the wall" } else { "standing free" })
}

fn buildings(castle: &Castle) -> String {
    let is_building = |piece: &&Piece| matches!(piece.kind, PieceKind::Building(_) | PieceKind::Range { .. });
    let (within, outside): (Vec<_>, Vec<_>) =
        castle.pieces.iter().filter(is_building).partition(|piece| piece.ward.is_some());
    let rooms = castle.parts.iter().filter_map(|part| part.floor()?.room.as_ref()).count();
    format!("{} within the walls and {} outside; {rooms} rooms in all", within.len(), outside.len())
}

fn holders(folio: &Folio) -> String {
    let men = counted(folio.lore.garrison.army.heads(), "man", "men");
    folio.lore.castellan().map_or(String::new(), |castellan| format!("{}, with {men}", castellan.name))
}

/// How many pieces `sort` gives each answer for.
fn tally<K: Ord>(castle: &Castle, sort: impl Fn(&PieceKind) -> Option<K>) -> BTreeMap<K, u32> {
    let mut counts = BTreeMap::new();
    for sort in castle.pieces.iter().filter_map(|piece| sort(&piece.kind)) {
        *counts.entry(sort).or_default() += 1;
    }
    counts
}
