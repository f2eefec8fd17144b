//! The saved things: listed, brought in, taken out and removed.

use escalade_base::{Fault, Result};
use escalade_campaign::Campaign;
use escalade_game::Record;
use escalade_planner::plan::Plan;
use escalade_realm::Realm;
use escalade_rules::{Roster, Rules};
use escalade_terrain::Land;
use escalade_tradition::Tradition;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::folio::{Folio, Outline};
use crate::kind::FileKind;
use crate::spec::ScenarioFile;
use crate::wire::TypeFile;
use crate::{App, Call, Entry, FileName, Reply, Route, house_rules, odds};

pub(crate) const ROUTES: &[Route] =
    &[("files/list", list), ("files/add", add), ("files/download", download), ("files/remove", remove)];

pub(crate) fn types(file: &mut TypeFile) {
    file.add::<Listing>().add::<Added>().add::<crate::call::SavedAs>();
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    file: FileName,
}

#[derive(Serialize, TS)]
struct Listing {
    /// The newest first.
    files: Vec<SavedFile>,
}

#[derive(Serialize, TS)]
struct SavedFile {
    name: FileName,
    kind: FileKind,
    bytes: u64,
    written_ms: u64,
}

#[derive(Serialize, TS)]
struct Added {
    file: FileName,
    kind: FileKind,
}

#[derive(Serialize, TS)]
struct Removed {}

/// The folder may hold other files, which are none of the app's business.
fn kind_of(app: &App, Entry { name, stamp, opening }: &Entry) -> Option<FileKind> {
    const MOST_BYTES_SEARCHED: u64 = 64 << 20;
    if name.as_str() == house_rules::FILE {
        return Some(FileKind::Rules);
    }
    let whole = || (stamp.bytes <= MOST_BYTES_SEARCHED).then(|| app.store.read(name).ok())?;
    FileKind::of(name, opening, whole).filter(|kind| *kind != FileKind::Rules)
}

fn listed(app: &App, call: &Call) -> Result<FileName> {
    let Named { file } = call.read()?;
    let found = app.store.list()?.into_iter().find(|entry| entry.name == file && kind_of(app, entry).is_some());
    found.map(|entry| entry.name).ok_or_else(|| file.missing())
}

fn list(app: &mut App, _: &Call) -> Result<Reply> {
    let mut entries = app.store.list()?;
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.stamp.written_ns));
    let files = entries.into_iter().filter_map(|entry| {
        let (kind, Entry { name, stamp, .. }) = (kind_of(app, &entry)?, entry);
        Some(SavedFile { name, kind, bytes: stamp.bytes, written_ms: stamp.written_ns / 1_000_000 })
    });
    Reply::json(&Listing { files: files.collect() })
}

/// The list, if there are no files. Telling their kinds takes the tables of every text encoding.
pub(crate) fn list_of_none(app: &App) -> Option<Result<Reply>> {
    app.store.list().ok()?.is_empty().then(|| Reply::json(&Listing { files: Vec::new() }))
}

fn add(app: &mut App, call: &Call) -> Result<Reply> {
    let (Named { file }, bytes) = (call.read()?, call.upload);
    let kind = FileKind::of(&file, &[], || Some(bytes.to_vec())).ok_or_else(|| {
        let remedy = format!(
            "give something that Escalade saved (.json), a plan, a scenario, a situation, a tradition or house \
             rules (.toml), an army (.toml, .json, .{}), an outline (.{}) or an elevation file (.{})",
            Roster::SHEET_EXTENSIONS.join(", ."),
            Outline::EXTENSIONS.join(", ."),
            Land::EXTENSIONS.join(", ."),
        );
        Fault::new("Escalade cannot open this file", remedy).in_file(&file)
    })?;
    check(app, kind, &file, bytes).map_err(|fault| fault.in_file(&file))?;
    if kind != FileKind::Rules && file.as_str() == house_rules::FILE {
        return Err(Fault::new("this name is kept for house rules", "rename the file").in_file(file));
    }
    let file = if kind == FileKind::Rules { app.adopt(bytes) } else { app.store.keep(&file, bytes) }?;
    Reply::json(&Added { file, kind })
}

/// No file is kept that could not be read.
fn check(app: &App, kind: FileKind, name: &FileName, bytes: &[u8]) -> Result<()> {
    match kind {
        FileKind::Castle => Folio::open(bytes).map(drop),
        FileKind::Fight => Record::open(bytes).map(drop),
        FileKind::Army => Roster::read(&app.rules()?, name.as_str(), bytes).map(drop),
        FileKind::Realm => Realm::open(bytes).map(drop),
        FileKind::Campaign => Campaign::open(bytes).map(drop),
        FileKind::Rules => Rules::standard().with_house_rules(bytes).map(drop),
        FileKind::Ground => Land::check(name.as_str(), bytes),
        FileKind::Situation => odds::situations(&app.rules()?, name, bytes).map(drop),
        FileKind::Scenario => ScenarioFile::read(bytes).map(drop),
        FileKind::Plan => Ok(Plan::read(bytes).map(drop)?),
        FileKind::Tradition => Tradition::read(bytes).map(drop),
        FileKind::Outline => Outline::check(bytes),
    }
}

fn download(app: &mut App, call: &Call) -> Result<Reply> {
    let file = listed(app, call)?;
    Ok(Reply::File { bytes: app.store.read(&file)?, name: file.to_string() })
}

fn remove(app: &mut App, call: &Call) -> Result<Reply> {
    app.store.remove(&listed(app, call)?)?;
    Reply::json(&Removed {})
}
