//! Writing an army as a file that reads back the same.

use serde_json::{Map, Value, json};

use super::entry::{description, is_healer};
use super::{FORMAT, headings, line};
use crate::facts::NONE;
use crate::{Army, Role, Rules, Unit, Word};

const PREFACE: &str = "\
# An army for Escalade. Edit it freely, then run `escalade muster --check` on it.
# `men` counts everyone in a unit; those with no other role are soldiers. A fact left out is that of the unit's `type`.
# Add a named person like this:
#   [[hero]]
#   name = \"Aldith\"
#   die = \"d12\"
#   armour = 4
#   wounds = 5
#   command = 2

";

impl Army {
    pub fn to_toml(&self, rules: &Rules) -> String {
        let file = json!({ "format": FORMAT.name, "version": FORMAT.version(), "name": self.name, "unit": self.entries(rules) });
        PREFACE.to_owned() + &toml::to_string(&file).expect("an army is plain data with no nulls")
    }

    pub fn to_json(&self, rules: &Rules) -> Vec<u8> {
        FORMAT.write(&json!({ "name": self.name, "unit": self.entries(rules) }))
    }

    /// One row a unit, with only the columns that some unit needs.
    pub fn to_csv(&self, rules: &Rules) -> Vec<u8> {
        let rows: Vec<_> = self.entries(rules).into_iter().map(flattened).collect();
        let columns: Vec<&str> =
            headings::columns().filter(|column| rows.iter().any(|row| row.contains_key(*column))).collect();
        let cell = |value: Option<&Value>| match value {
            Some(Value::String(text)) => line::escaped(text),
            Some(Value::Bool(flag)) => if *flag { "yes" } else { "no" }.into(),
            other => other.map(Value::to_string).unwrap_or_default(),
        };
        // Without the mark, Excel takes the file for a legacy encoding.
        let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let headings = columns.iter().map(|&column| column.to_owned()).collect::<Vec<_>>();
        let lines = rows.iter().map(|row| columns.iter().map(|&column| cell(row.get(column))).collect());
        for line in std::iter::once(headings).chain(lines) {
            writer.write_record(line).expect("rows are of one length, and go to memory");
        }
        writer.into_inner().expect("the rows go to memory")
    }

    fn entries(&self, rules: &Rules) -> Vec<Map<String, Value>> {
        self.units.iter().map(|unit| self.entry(rules, unit)).collect()
    }

    fn entry(&self, rules: &Rules, unit: &Unit) -> Map<String, Value> {
        let mut entry = Map::new();
        let mut put = |name: &str, wanted: bool, value: Value| {
            if wanted {
                entry.insert(name.into(), value);
            }
        };
        let (troop, superior) = (&unit.troop, unit.superior.and_then(|place| self.units.get(place)));
        put("name", true, json!(unit.name));
        put("under", superior.is_some(), json!(superior.map(|superior| &superior.name)));
        put("hero", unit.hero, json!(true));
        put("men", true, json!(unit.heads()));
        put(Role::SubCommander.word(), unit.men.officers() == 0, json!(0));
        unit.men.iter().for_each(|(role, heads)| put(role.word(), role != Role::Soldier, json!(heads)));
        put("people", troop.people.is_some(), json!(troop.people));

        let own = description(troop, unit.kit);
        own.iter().for_each(|(name, value)| put(name, true, value.clone()));
        let people = troop.people.as_deref().and_then(|name| rules.people(name).ok());
        if let Some(levy) = people.and_then(|people| people.levy(&troop.name).or(people.creature())) {
            description(&levy.troop, levy.kit).keys().for_each(|name| put(name, !own.contains_key(name), json!(NONE)));
        }
        put("heals", unit.hero && troop.traits.heals == 0 && is_healer(&[&unit.name, &troop.name]), json!(0));
        let usual = Unit::usual(rules, troop.clone(), unit.men.clone(), unit.hero);
        put("command", unit.command != usual.command, json!(unit.command));
        put("police", unit.police || usual.police, json!(unit.police));
        put("expendable", unit.expendable != usual.expendable, json!(unit.expendable));
        put("falls-back", unit.falls_back != usual.falls_back, json!(unit.falls_back));
        put("notes", !unit.notes.is_empty(), json!(unit.notes));
        entry
    }
}

/// An area attack's facts become columns of their own: `area.range`.
fn flattened(entry: Map<String, Value>) -> Map<String, Value> {
    let spread = |(name, value): (String, Value)| match value {
        Value::Object(inner) => inner.into_iter().map(|(part, value)| (format!("{name}.{part}"), value)).collect(),
        value => vec![(name, value)],
    };
    entry.into_iter().flat_map(spread).collect()
}
