//! Army files: TOML and JSON with one table a unit, or a spreadsheet with one row a unit.

mod entry;
mod grid;
mod headings;
mod line;
mod sheet;
mod srd;
mod sums;
mod workbook;
mod write;

use std::collections::BTreeMap;

use escalade_base::saved::Format;
use escalade_base::{Fault, Result, Seed, text};

use crate::army::{check_strength, yield_names};
use crate::facts::{Fact, Facts};
use crate::{Army, MOST_MEN, Rules, muster};
use entry::Entry;

const FORMAT: Format = Format { name: "escalade-army", upgrades: &[], made_by: "escalade muster -o army.toml" };
/// Levels of command, from the chief down.
const DEEPEST: usize = 20;

/// An army that was read from a file.
#[derive(Clone, Debug)]
pub struct Roster {
    pub army: Army,
    /// What was passed over, such as a spreadsheet's column that means nothing here.
    pub warnings: Vec<String>,
}

impl Roster {
    /// How the names of spreadsheets end.
    pub const SHEET_EXTENSIONS: [&str; 6] = ["csv", "tsv", "txt", "xlsx", "xls", "ods"];

    /// Reads any kind of army file. Its name tells a CSV from TOML, and names an army that has no name of its own.
    pub fn read(rules: &Rules, file_name: &str, bytes: &[u8]) -> Result<Roster> {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let mut warnings = Vec::new();
        let facts = if workbook::is_workbook(bytes) {
            sheet::facts(&workbook::sheets(bytes)?, &mut warnings)?
        } else {
            let text = text::decode(bytes);
            match extension.to_lowercase().as_str() {
                end if Self::SHEET_EXTENSIONS.contains(&end) => sheet::facts(&[grid::of_text(&text)?], &mut warnings)?,
                _ if let Some(monsters) = srd::facts(&text) => monsters?,
                end if end == "json" || text.trim_start().starts_with('{') => Facts::from_json(&text, 1)?,
                _ => Facts::from_toml(&text)?,
            }
        };
        Ok(Roster { army: army(rules, facts, stem)?, warnings })
    }
}

fn army(rules: &Rules, mut facts: Facts, stem: &str) -> Result<Army> {
    facts.check_label(&FORMAT)?;
    let name = facts.text("name")?.filter(|name| !name.is_empty()).unwrap_or_else(|| text::capitalised(stem));
    let mut strength = 0;
    let mut count = |men: u32| {
        strength += u64::from(men);
        check_strength(strength)
    };
    let mut army = Army { name, units: Vec::new() };
    for contingent in facts.take("muster")?.map(Fact::list).unwrap_or_default() {
        let mut contingent = mustered(rules, contingent)?;
        yield_names(&mut contingent.units, &army.units);
        count(contingent.heads())?;
        army.append(contingent);
    }
    let (mut superiors, raised) = (Vec::new(), army.units.len());
    for (table, are_heroes) in [("unit", false), ("hero", true)] {
        for fact in facts.take(table)?.map(Fact::list).unwrap_or_default() {
            let Entry { unit, times, under } = Entry::read(rules, fact, are_heroes)?;
            for _ in 0..times {
                count(unit.heads())?;
                superiors.extend(under.clone().map(|under| (army.units.len(), under)));
                army.units.push(unit.clone());
            }
        }
    }
    facts.finish()?;
    if army.units.is_empty() {
        return Err(Fault::new(
            "the army has no units",
            "add a `[[unit]]`, or in a spreadsheet a row under the headings",
        ));
    }
    let (raised, own) = army.units.split_at_mut(raised);
    yield_names(raised, own);
    place_under_superiors(&mut army, &superiors)?;
    Army::joined([army])
}

/// A `[[muster]]` table. It has a seed of its own, so that the file always gives the same army.
fn mustered(rules: &Rules, fact: Fact) -> Result<Army> {
    let lacking = fact.fault("a `muster` needs a `people` and its `men`", "give both");
    let mut facts = fact.table()?;
    let (people, men) = (facts.people(rules)?, facts.whole("men", 1..=MOST_MEN)?);
    let seed = Seed::from(facts.text("seed")?.as_deref().unwrap_or("1"));
    facts.finish()?;
    let (people, men) = people.zip(men).ok_or(lacking)?;
    muster(rules, &people.name, men, &seed)
}

fn place_under_superiors(army: &mut Army, superiors: &[(usize, Fact)]) -> Result<()> {
    let mut bearers: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (place, unit) in army.units.iter().enumerate() {
        bearers.entry(unit.name.to_lowercase()).or_default().push(place);
    }
    for (place, under) in superiors {
        let name = under.label()?;
        army.units[*place].superior = match bearers.get(&name.to_lowercase()).map(Vec::as_slice) {
            Some(&[superior]) => Some(superior),
            Some(_) => return Err(under.fault(format!("several units are called `{name}`"), "give each its own name")),
            None => {
                return Err(Fault::unknown("unit", &name, army.units.iter().map(|unit| &unit.name)).at(&under.place));
            }
        };
    }
    for (place, under) in superiors {
        if std::iter::successors(Some(*place), |&place| army.units[place].superior).nth(DEEPEST).is_some() {
            let cause = format!(
                "the chain of command above `{}` runs in a circle or past {DEEPEST} levels",
                army.units[*place].name
            );
            return Err(under.fault(cause, "take `under` away from the unit that leads the army"));
        }
    }
    Ok(())
}
