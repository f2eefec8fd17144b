//! What kind of thing a file holds.

use std::collections::BTreeMap;

use escalade_base::text;
use escalade_rules::Roster;
use escalade_terrain::Land;
use serde::Serialize;
use serde::de::IgnoredAny;
use ts_rs::TS;

use crate::FileName;
use crate::folio::Outline;

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FileKind {
    Castle,
    Fight,
    Army,
    Realm,
    Campaign,
    Ground,
    Outline,
    Plan,
    Rules,
    Situation,
    Scenario,
    Tradition,
}

const LABELS: &[(&str, FileKind)] = &[
    ("escalade-castle", FileKind::Castle),
    ("escalade-record", FileKind::Fight),
    ("escalade-army", FileKind::Army),
    ("escalade-realm", FileKind::Realm),
    ("escalade-campaign", FileKind::Campaign),
    ("escalade-plan", FileKind::Plan),
    ("escalade-scenario", FileKind::Scenario),
    ("escalade-tradition", FileKind::Tradition),
    ("escalade-house-rules", FileKind::Rules),
];

/// A typed file needs no label. It is of the first kind that has one of its keys.
const KEYS: &[(&[&str], FileKind)] = &[
    (&["unit", "units", "hero", "heroes", "muster", "hit_points", "results"], FileKind::Army),
    (&["ward", "piece", "fill"], FileKind::Plan),
    (&["like", "build", "look", "buildings", "rooms", "called", "titles", "prose", "decks"], FileKind::Tradition),
    (&["target"], FileKind::Situation),
    (&["attacker", "defender", "castle", "kind", "with", "adventure"], FileKind::Scenario),
];

impl FileKind {
    /// `whole` is asked for only if the name and the `opening` do not tell.
    pub fn of(name: &FileName, opening: &[u8], whole: impl FnOnce() -> Option<Vec<u8>>) -> Option<FileKind> {
        let extension = name.extension();
        match extension.as_str() {
            "toml" | "json" | "jsonl" => labelled(&String::from_utf8_lossy(opening)).or_else(|| {
                let bytes = whole()?;
                let text = text::decode(&bytes);
                labelled(&text).or_else(|| if extension == "toml" { of_toml(&text) } else { of_json(&text) })
            }),
            end if Outline::EXTENSIONS.contains(&end) => Some(FileKind::Outline),
            end if Roster::SHEET_EXTENSIONS.contains(&end) => Some(FileKind::Army),
            end if Land::EXTENSIONS.contains(&end) => Some(FileKind::Ground),
            _ => None,
        }
    }
}

/// By the first label, since one saved thing may hold others.
fn labelled(text: &str) -> Option<FileKind> {
    let rest = |(at, _)| &text[at..];
    let mut labels = text.match_indices("escalade-").map(rest);
    labels.find_map(|rest| LABELS.iter().find(|(label, _)| rest.starts_with(label))).map(|(_, kind)| *kind)
}

fn by_keys(keys: &[String]) -> Option<FileKind> {
    let is_there = |sign: &&str| keys.iter().any(|key| key.eq_ignore_ascii_case(sign));
    KEYS.iter().find(|(signs, _)| signs.iter().any(is_there)).map(|(_, kind)| *kind)
}

/// Read line by line, so that a file with a slip is still handed to the reader that can explain it.
fn of_toml(text: &str) -> Option<FileKind> {
    let (mut keys, mut is_in_table) = (Vec::new(), false);
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        is_in_table |= line.starts_with('[');
        if line.starts_with('[') || !is_in_table {
            let word = line.trim_start_matches(['[', '"', '\'', ' ']).split(['.', ']', '=', '"', '\'', ' ']).next();
            keys.extend(word.map(str::to_owned));
        }
    }
    // Only house rules have keys too many to list.
    let is_army = keys.is_empty() || keys.iter().any(|key| key == "name");
    by_keys(&keys).or(Some(if is_army { FileKind::Army } else { FileKind::Rules }))
}

/// By its first object. Other JSON may well have a `castle` or a `kind`, and a scenario, plan or tradition is never JSON.
fn of_json(text: &str) -> Option<FileKind> {
    let first = text.trim_start().trim_start_matches('[');
    let object = serde_json::Deserializer::from_str(first).into_iter::<BTreeMap<String, IgnoredAny>>().next()?.ok()?;
    by_keys(&object.into_keys().collect::<Vec<_>>())
        .filter(|kind| !matches!(kind, FileKind::Scenario | FileKind::Plan | FileKind::Tradition))
}
