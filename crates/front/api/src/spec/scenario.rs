//! A scenario: a [`FightSpec`] in TOML, with a name and a few words for the reader.

use std::path::{Path, PathBuf};

use escalade_base::{Fault, Result, saved, text};
use escalade_battle::Site;
use escalade_rules::{Fact, Facts, Rules, Value, alike};

use super::castle::CastleSpec;
use super::fight::{Fight, FightSpec};
use super::files::Files;
use super::lenient;
use super::table::TableSpec;

const FORMAT: saved::Format =
    saved::Format { name: "escalade-scenario", upgrades: &[], made_by: "the `scenarios` folder of Escalade's source" };

macro_rules! shipped {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../scenarios/", $name, ".toml")))),+] };
}

/// Each one's name and text.
pub const SHIPPED: [(&str, &str); 7] = shipped!(
    "the-burning-of-thornby",
    "the-eagles-nest",
    "the-horde",
    "rochester-1215",
    "bedford-1224",
    "kenilworth-1266",
    "caernarfon-1403"
);

#[derive(Clone, Debug, Default)]
pub struct ScenarioFile {
    pub name: Option<String>,
    pub about: Option<String>,
    spec: FightSpec,
    /// Each key that gives a field of the spec, and its line.
    lines: Vec<(String, String)>,
    path: Option<PathBuf>,
}

impl ScenarioFile {
    pub fn read(bytes: &[u8]) -> Result<ScenarioFile> {
        let mut facts = Facts::from_toml(&text::decode(bytes))?;
        if facts.left.is_empty() {
            return Err(Fault::new("the scenario is empty", "give it at least an `attacker`, such as \"vikings:400\""));
        }
        facts.check_label(&FORMAT)?;
        let mut note = |key| facts.take(key).map(|note| note.and_then(|note| note.text().ok().map(str::to_owned)));
        let (name, about) = (note("name")?, note("about")?);
        let castle = facts.take("castle")?.map(castle_table).transpose()?;
        let within = castle.iter().flat_map(|(_, keys)| keys);
        let lines = facts.left.iter().chain(within).map(|fact| (fact.name.clone(), fact.place.clone())).collect();
        facts.left.extend(castle.map(|(table, keys)| Fact { value: Value::Table(keys), ..table }));
        let spec = lenient::read(Fact { value: Value::Table(facts.left), ..Fact::new("scenario", "", "line 1") })?;
        Ok(ScenarioFile { name, about, spec, lines, path: None })
    }

    /// Says where it was read from, so that the files that it names are looked for beside it.
    #[must_use]
    pub fn at(mut self, path: &Path) -> ScenarioFile {
        // A bare word may be a slip for a kind of ground.
        let files =
            self.spec.files().into_iter().filter(|file| !file.to_string_lossy().chars().all(char::is_alphabetic));
        files.for_each(|file| *file = path.parent().unwrap_or(Path::new("")).join(&file));
        ScenarioFile { path: Some(path.into()), ..self }
    }

    /// Its spec with `top` laid over it. What the scenario has only for another kind of fight is left out, with a
    /// warning.
    pub fn under(&self, top: &FightSpec, files: &mut impl Files) -> FightSpec {
        let table = self.spec.table.clone().or(top.table.as_ref().map(|_| TableSpec::default()));
        let mut spec = FightSpec { kind: top.kind.or(self.spec.kind), table, ..self.spec.clone() };
        if let Some(asked) =
            top.adventure.as_ref().map(|it| it.clone().over(spec.adventure.clone().unwrap_or_default()))
        {
            // Scenes belong to the kind of adventure that they were dealt for.
            if spec.adventure.as_ref().is_some_and(|own| own.kind != asked.kind) && super::empty(&mut spec.mission) {
                files.warn(
                    "left out of the scenario: its missions, since another kind of adventure is asked for".into(),
                );
            }
            if spec.kind.take().is_some_and(|kind| kind != asked.undertaking()) || spec.table.take().is_some() {
                files.warn("left out of the scenario: its kind of fight, since an adventure is asked for".into());
            }
            spec.adventure = Some(asked);
        }
        for unused in spec.fit_kind() {
            files.warn(format!("left out of the scenario: {}", unused.cause));
        }
        let was_built = !spec.castle.is_new();
        let spec = top.clone().over(spec);
        if was_built && spec.castle.is_new() {
            files.warn("left out of the scenario: its saved castle, since a new one is asked for".into());
        }
        spec
    }

    /// Gathers a `spec` that was made of it with `top` laid over. A fault in one of its own fields has its line.
    pub fn gather(&self, spec: &FightSpec, top: &FightSpec, files: &mut impl Files) -> Result<Fight<(Site, Rules)>> {
        spec.gather(Rules::standard(), files, CastleSpec::build).map_err(|fault| self.placed(fault, top))
    }

    /// With the place, the equipment and the terms of its game on a table left open, to be found again.
    #[must_use]
    pub fn unsettled(mut self) -> ScenarioFile {
        if let Some(table) = &mut self.spec.table {
            *table = TableSpec { game: table.game, ..table.unsettled() };
            (self.spec.with, self.spec.prepared) = (None, None);
        }
        self
    }

    pub fn has_seed(&self) -> bool {
        self.spec.seed.is_some()
    }

    /// Gives its line to a fault in a field that `top` leaves to the scenario.
    pub fn placed(&self, mut fault: Fault, top: &FightSpec) -> Fault {
        let path = self.path.as_ref().map(|path| path.display().to_string());
        let (Some(field), None) = (fault.fields.first(), &fault.file) else {
            return Fault { file: fault.file.or(path), ..fault };
        };
        let [top, open] = [top, &FightSpec::default()].map(|spec| serde_json::to_value(spec).unwrap_or_default());
        let is_own = top[field.name] == open[field.name] && top["castle"][field.name] == open["castle"][field.name];
        let Some((_, line)) = self.lines.iter().find(|(key, _)| is_own && alike(key, field.name)) else { return fault };
        fault.fields.clear();
        fault.file = path;
        fault.at(line)
    }
}

impl FightSpec {
    /// As a scenario that gives it again.
    pub fn scenario_file(&self, name: &str, about: &str) -> Result<String> {
        let unwritable = || {
            let cause = "a scenario cannot hold an army or a castle that has no file";
            Fault::new(cause, "save those, and name their files")
        };
        let mut keys =
            serde_json::json!({ "format": FORMAT.name, "version": FORMAT.version(), "name": name, "about": about });
        let [given, usual] = [
            self,
            &FightSpec {
                table: Some(TableSpec::default()),
                adventure: Some(Default::default()),
                ..FightSpec::default()
            },
        ]
        .map(serde_json::to_value);
        add_given(&mut keys, &given.map_err(|_| unwritable())?, &usual.unwrap_or_default());
        let text = toml::to_string(&keys).map_err(|_| unwritable())?;
        let again = ScenarioFile::read(text.as_bytes()).map_err(|_| unwritable())?.spec;
        if (&again.castle, &again.table) == (&self.castle, &self.table) { Ok(text) } else { Err(unwritable()) }
    }
}

/// Copies the fields that have not their usual values.
fn add_given(keys: &mut serde_json::Value, given: &serde_json::Value, usual: &serde_json::Value) {
    for (key, value) in
        given.as_object().into_iter().flatten().filter(|(key, value)| usual[key] != **value && !value.is_null())
    {
        match usual[key].is_object() {
            true => add_given(&mut keys[key], value, &usual[key]),
            false => keys[key] = value.clone(),
        }
    }
}

/// `castle = "keep.json"` is short for a table with only `file`. Beside `realm`, `file` is the name of its castle.
fn castle_table(table: Fact) -> Result<(Fact, Vec<Fact>)> {
    let short = Fact { name: "file".into(), ..table.clone() };
    let mut keys = if table.text().is_ok() { vec![short] } else { table.clone().table()?.left };
    if let Some(realm) = keys.iter().position(|key| alike(&key.name, "realm")) {
        keys.iter_mut().filter(|key| alike(&key.name, "file")).for_each(|key| key.name = "hold".into());
        keys[realm].name = "file".into();
    }
    Ok((table, keys))
}
