//! Armies: mustered, costed and checked as they are edited, and saved.

use escalade_base::{Fault, Result, Seed};
use escalade_pdf::Paper;
use escalade_reports::roster::roster;
use escalade_rules::{Army, Breach, Roster, Rules, muster};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::wire::TypeFile;
use crate::word::look_up;
use crate::{App, Call, FileName, Reply, Route, Stamp};

pub(crate) const ROUTES: &[Route] = &[("army/open", open), ("army/save", save), ("army/export", export)];

pub(crate) fn types(file: &mut TypeFile) {
    file.add::<Sheet>();
}

pub type Writer = fn(&Rules, &Army, Paper) -> Result<Vec<u8>>;

/// By extension: the files to edit, and then the rosters to print.
pub const WRITERS: [(&str, Writer); 6] = [
    ("toml", |rules, army, _| Ok(army.to_toml(rules).into())),
    ("json", |rules, army, _| Ok(army.to_json(rules))),
    ("csv", |rules, army, _| Ok(army.to_csv(rules))),
    ("html", |rules, army, _| Ok(roster(rules, army).html().into())),
    ("md", |rules, army, _| Ok(roster(rules, army).markdown().into())),
    ("pdf", |rules, army, paper| escalade_pdf::booklet(&roster(rules, army), paper)),
];

/// More would not fit on a battlefield, and the editor lists every unit.
const MOST_MEN: u32 = 20_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Opened {
    file: FileName,
    /// For an export: a file's extension.
    #[serde(default)]
    format: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edited {
    /// As an army's JSON file has it, `muster` tables and all.
    army: Value,
    /// None for a new army.
    file: Option<FileName>,
    /// The `stamp` that the file had when it was read. If it has changed since, nothing is saved.
    over: Option<String>,
    /// Men to raise and add. The units that are there keep their names and their places.
    add: Option<Levy>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Levy {
    people: String,
    men: u32,
    seed: Seed,
}

/// An army that is saved, with all that the engine says of it.
#[derive(Serialize, TS)]
#[ts(rename = "Roster")]
struct Sheet {
    file: FileName,
    stamp: String,
    army: Written,
    rows: Vec<Row>,
    heads: u32,
    points: u64,
    #[ts(type = "{ of: string, cause: string, remedy: string }[]")]
    breaches: Vec<Breach>,
    /// What was passed over in reading the file.
    warnings: Vec<String>,
}

/// An army as its file has it.
#[derive(Serialize, Deserialize, TS)]
#[ts(rename = "Army")]
struct Written {
    name: String,
    #[ts(type = "({ name: string, men: number, under?: string } & Record<string, unknown>)[]")]
    unit: Vec<Value>,
}

#[derive(Serialize, TS)]
struct Row {
    place: usize,
    depth: usize,
    points: u32,
    arms: String,
    die: u8,
    armour: i32,
    wounds: u32,
    r#move: f64,
}

fn open(app: &mut App, call: &Call) -> Result<Reply> {
    let (Opened { file, .. }, rules) = (call.only(&["file"])?.read()?, app.rules()?);
    let stamp = app.store.find(&file)?;
    sheet(&rules, app.store.open(&file, |bytes| Roster::read(&rules, file.as_str(), bytes))?, file, stamp)
}

fn save(app: &mut App, call: &Call) -> Result<Reply> {
    let (Edited { army, file, over, add }, rules) = (call.read()?, app.rules()?);
    let read = Roster::read(&rules, "army.json", army.to_string().as_bytes());
    let mut army = read.map_err(|fault| Fault { place: None, ..fault })?.army;
    if let Some(Levy { people, men, seed }) = add {
        army = Army::joined([army, Army { name: String::new(), ..muster(&rules, &people, men, &seed)? }])?;
    }
    if army.heads() > MOST_MEN {
        return Err(Fault::new(format!("the army has {} men", army.heads()), format!("keep to {MOST_MEN}")));
    }
    let stamp = file.as_ref().and_then(|file| app.store.stamp(file));
    let (file, stamp) = match file {
        Some(file) if over.is_some() && over != stamp.map(|stamp| stamp.to_string()) => return Err(file.changed()),
        Some(file) if file.extension() == "json" && (stamp.is_none() || is_as_written(app, &rules, &file)?) => {
            (file, stamp)
        }
        _ => (app.store.unused_name(&army.name, "json")?, None),
    };
    let stamp = app.store.replace(&file, stamp, &army.to_json(&rules))?;
    sheet(&rules, Roster { army, warnings: Vec::new() }, file, stamp)
}

/// Whether the file holds nothing that writing it again would lose, as a typed one may. If it does, edits go to a copy.
fn is_as_written(app: &App, rules: &Rules, file: &FileName) -> Result<bool> {
    let parsed = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).ok();
    let again = |bytes: &[u8]| Roster::read(rules, file.as_str(), bytes).map(|read| read.army.to_json(rules));
    app.store.open(file, |bytes| Ok(parsed(&again(bytes)?) == parsed(bytes)))
}

fn sheet(rules: &Rules, Roster { army, warnings }: Roster, file: FileName, stamp: Stamp) -> Result<Reply> {
    let rows = army.tree().into_iter().map(|(place, depth)| {
        let (unit, fighters) = (&army.units[place], rules.fighters(&army.units[place].troop));
        Row {
            place,
            depth,
            points: rules.unit_points(unit),
            arms: escalade_reports::troops::arms(&unit.troop),
            die: rules.die(&fighters, 0),
            armour: rules.armour(&fighters, 0),
            wounds: rules.wounds(&fighters),
            r#move: rules.move_allowance(&unit.troop),
        }
    });
    Reply::json(&Sheet {
        file,
        stamp: stamp.to_string(),
        army: serde_json::from_slice(&army.to_json(rules)).expect("an army's file has its name and units"),
        rows: rows.collect(),
        heads: army.heads(),
        points: rules.army_points(&army),
        breaches: rules.breaches(&army),
        warnings,
    })
}

fn export(app: &mut App, call: &Call) -> Result<Reply> {
    let (Opened { file, format }, rules) = (call.read()?, app.rules()?);
    let army = app.store.open(&file, |bytes| Roster::read(&rules, file.as_str(), bytes))?.army;
    let writer = look_up("format", &format, &WRITERS)?;
    Reply::file(&army.name, &format, writer(&rules, &army, Paper::default())?)
}
