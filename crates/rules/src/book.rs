//! The rule book's data file: its sections, and each figure's standard value, unit and words.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use escalade_base::Result;
use serde::{Deserialize, Deserializer};

use crate::facts::Fact;
use crate::{Rule, Word};

static BOOK: LazyLock<Book> =
    LazyLock::new(|| toml::from_str(include_str!("../data/rules.toml")).expect("the rule book's data is well formed"));
static BY_ID: LazyLock<BTreeMap<&str, &RuleValue>> =
    LazyLock::new(|| BOOK.figures().map(|figure| (figure.rule.word(), figure)).collect());

/// The lowest and highest edge in the table of dice.
pub const EDGES: std::ops::RangeInclusive<i32> = -20..=12;

#[derive(Debug, Deserialize)]
pub struct Book {
    #[serde(rename = "section")]
    pub sections: Vec<Section>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    pub id: String,
    pub title: String,
    /// Paragraphs, which `Rules::worded` completes.
    pub text: Vec<String>,
    #[serde(deserialize_with = "figures")]
    pub figures: Vec<RuleValue>,
}

#[derive(Debug)]
pub struct RuleValue {
    pub rule: Rule,
    pub id: String,
    /// The value without house rules.
    pub standard: f64,
    pub unit: String,
    pub words: String,
}

impl Book {
    pub fn get() -> &'static Book {
        &BOOK
    }

    pub fn figures(&self) -> impl Iterator<Item = &RuleValue> {
        self.sections.iter().flat_map(|section| &section.figures)
    }

    pub fn figure(&self, id: &str) -> Option<&RuleValue> {
        BY_ID.get(id).copied()
    }

    pub fn entry(&self, rule: Rule) -> &RuleValue {
        BY_ID[rule.word()]
    }
}

/// Rules are declared in the order of the file, so sorting by them keeps that order.
fn figures<'de, D: Deserializer<'de>>(table: D) -> std::result::Result<Vec<RuleValue>, D::Error> {
    let figure =
        |(rule, (standard, unit, words)): (Rule, _)| RuleValue { rule, id: rule.word().into(), standard, unit, words };
    Ok(BTreeMap::deserialize(table)?.into_iter().map(figure).collect())
}

impl RuleValue {
    /// Reads a value for this figure, within what its unit allows.
    pub(crate) fn value_of(&self, fact: &Fact) -> Result<f64> {
        let within = match self.unit.as_str() {
            "edge" | "each die" | "armour change" | "morale change" => -100..=100,
            "edge either way" | "dice each" | "score" | "armour" => 0..=100,
            "edge limit" => EDGES,
            "steps" => -4..=4,
            "wounds" => 1..=1000,
            "count" | "percent" => 0..=10_000,
            "sides" => return fact.die().map(f64::from),
            "share" => return fact.number(0.0..=1.0),
            _ => return fact.number(0.0..=1e6),
        };
        fact.whole(within).map(f64::from)
    }

    /// A value of this figure as it stands in a sentence: `+2`, `d8`, `12″`.
    pub fn brief(&self, value: f64) -> String {
        match self.unit.as_str() {
            "edge" | "edge limit" | "each die" | "steps" | "armour change" | "morale change" => signed(value),
            "edge either way" => format!("±{value}"),
            "sides" => format!("d{value}"),
            "inches" => format!("{value}″"),
            "percent" => format!("{value}%"),
            "share" => format!("{}%", (value * 1e4).round() / 100.0),
            _ => value.to_string(),
        }
    }

    /// A value of this figure with its unit: `+2 edge`, `d8`, `3 days`.
    pub fn shown(&self, value: f64) -> String {
        let unit = match self.unit.as_str() {
            "edge limit" | "sides" | "inches" | "percent" | "share" | "score" | "armour" | "count" => "",
            "edge either way" => "edge",
            "armour change" => "armour rating",
            "morale change" => "morale",
            "steps" | "wounds" | "moves" | "days" | "turns" if value.abs() == 1.0 => self.unit.trim_end_matches('s'),
            unit => unit,
        };
        format!("{} {unit}", self.brief(value)).trim_end().into()
    }
}

/// `+2`, `0` or `−2`.
pub fn signed(value: impl Into<f64>) -> String {
    match value.into() {
        0.0 => "0".into(),
        value if value < 0.0 => format!("−{}", -value),
        value => format!("+{value}"),
    }
}
