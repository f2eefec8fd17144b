//! The rules in force: the book's figures and peoples, with any house rules laid over them.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use escalade_base::saved::Format;
use escalade_base::{Fault, Result, text};
use serde::{Deserialize, Serialize};

use crate::book::{Book, EDGES, RuleValue};
use crate::facts::{Fact, Facts, Value};
use crate::word::akin;
use crate::{People, Rule, Word};

static STANDARD: LazyLock<Rules> = LazyLock::new(|| {
    let figures = Book::get().figures().map(|figure| (figure.id.clone(), figure.standard)).collect();
    let bare = Rules::resolve(Written { figures, peoples: BTreeMap::new() });
    bare.amended(include_str!("../data/peoples.toml")).expect("the peoples' data is well formed")
});

const HOUSE_RULES: Format =
    Format { name: "escalade-house-rules", upgrades: &[], made_by: "escalade rules -o house.toml" };

/// Every figure and people that a fight is fought under. Clones share one copy.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules(Arc<Resolved>);

/// What is saved in a record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Written {
    figures: BTreeMap<String, f64>,
    peoples: BTreeMap<String, People>,
}

#[derive(Debug, PartialEq)]
struct Resolved {
    written: Written,
    /// By rule.
    numbers: [f64; Rule::ALL.len()],
    /// By edge, from the lowest up.
    percentages: Vec<u32>,
}

impl Default for Rules {
    fn default() -> Self {
        Rules::standard()
    }
}

impl Rules {
    /// The rules as the book prints them.
    pub fn standard() -> Rules {
        STANDARD.clone()
    }

    fn resolve(written: Written) -> Rules {
        let numbers = std::array::from_fn(|index| written.figures[Rule::ALL[index].word()]);
        let percentages = EDGES.map(|edge| written.figures[&format!("dice.{edge}")] as u32).collect();
        Rules(Arc::new(Resolved { written, numbers, percentages }))
    }

    /// These rules, changed by a TOML file of `"rule id" = value` and `[people.NAME]` tables.
    pub fn with_house_rules(&self, toml: &[u8]) -> Result<Rules> {
        self.amended(&text::decode(toml))
    }

    /// The built-in files come this way, so that the static site's first module has no need of other encodings.
    fn amended(&self, toml: &str) -> Result<Rules> {
        let mut facts = Facts::from_toml(toml)?;
        facts.check_label(&HOUSE_RULES)?;
        let mut written = self.0.written.clone();
        for fact in facts.take("people")?.map(Fact::table).transpose()?.unwrap_or_default().left {
            let name = written.peoples.keys().find(|name| akin(name, &fact.name)).unwrap_or(&fact.name).clone();
            let people = People::read(&name, fact, &written.peoples)?;
            written.peoples.insert(name, people);
        }
        let mut changed = BTreeMap::new();
        for fact in facts.left.into_iter().flat_map(dotted) {
            for figure in figures_set_by(&fact)? {
                if changed.insert(figure.id.clone(), figure.value_of(&fact)?).is_some() {
                    return Err(fact.fault(format!("`{}` is given twice", figure.id), "keep one of them"));
                }
            }
        }
        written.figures.extend(changed);
        Ok(Rules::resolve(written))
    }

    pub(crate) fn with_figures(&self, figures: impl Iterator<Item = (Rule, f64)>) -> Rules {
        let mut written = self.0.written.clone();
        written.figures.extend(figures.map(|(rule, value)| (rule.word().to_owned(), value)));
        Rules::resolve(written)
    }

    /// A house-rule file to edit. It lists every figure, with those that have their standard values commented out.
    pub fn house_rules_to_edit(&self) -> String {
        let (name, version) = (HOUSE_RULES.name, HOUSE_RULES.version());
        let mut file = format!(
            "# House rules for Escalade. To change a figure, take the # from the start of its line.\n\
             format = \"{name}\"\nversion = {version}\n"
        );
        for section in Book::get().sections.iter().filter(|section| !section.figures.is_empty()) {
            file += &format!("\n# {} {}\n", section.id, section.title);
            for figure in &section.figures {
                let value = self.number(figure.rule);
                let off = if value == figure.standard { "# " } else { "" };
                file +=
                    &format!("{off}\"{}\" = {value}  # {}: {}\n", figure.id, figure.unit, self.worded(&figure.words));
            }
        }
        file
    }

    /// The figures whose ids go on from this one: for `quality.attacker`, its four qualities.
    pub fn family(id: &str) -> Vec<&'static RuleValue> {
        let stem = format!("{}.", id.trim().replace(['_', ' '], "-").to_lowercase());
        Book::get().figures().filter(|figure| figure.id.to_lowercase().starts_with(&stem)).collect()
    }

    /// The book's entry for an id that a user gave.
    pub fn look_up(id: &str) -> Result<&'static RuleValue> {
        let book = Book::get();
        let typed = id.trim().replace(['_', ' '], "-");
        let found = book.figures().find(|figure| figure.id.eq_ignore_ascii_case(&typed));
        found.ok_or_else(|| Fault::unknown("rule id", id, book.figures().map(|figure| &figure.id)))
    }

    /// The figures that house rules have changed.
    pub fn changed(&self) -> impl Iterator<Item = &'static RuleValue> {
        Book::get().figures().filter(|figure| self.number(figure.rule) != self.usual(figure.rule))
    }

    /// Words from the book, with each `{id}` replaced by its value.
    pub fn worded(&self, words: &str) -> String {
        let pieces = words.split(['{', '}']).enumerate();
        pieces
            .map(|(place, piece)| match Book::get().figure(piece) {
                Some(figure) if place % 2 == 1 => figure.brief(self.number(figure.rule)),
                _ => piece.to_owned(),
            })
            .collect()
    }

    /// The people of this name, in any case, singular or plural.
    pub fn people(&self, name: &str) -> Result<&People> {
        People::among(&self.0.written.peoples, name)
    }

    /// Every people and creature, by name.
    pub fn peoples(&self) -> impl Iterator<Item = &People> {
        self.0.written.peoples.values()
    }

    /// Dice for each hundred striking figures at this edge.
    #[inline]
    pub fn percentage(&self, edge: i32) -> u32 {
        self.0.percentages[(edge.clamp(*EDGES.start(), *EDGES.end()) - EDGES.start()) as usize]
    }

    #[inline]
    pub fn number(&self, rule: Rule) -> f64 {
        self.0.numbers[rule as usize]
    }

    #[inline]
    pub fn whole(&self, rule: Rule) -> i32 {
        self.number(rule) as i32
    }
}

/// One figure, or a whole family if the fact switches it off.
fn figures_set_by(fact: &Fact) -> Result<Vec<&'static RuleValue>> {
    let family = Rules::family(&fact.name);
    match Rules::look_up(&fact.name) {
        Ok(figure) => Ok(vec![figure]),
        Err(unknown) if family.is_empty() => Err(unknown.at(&fact.place)),
        Err(_) if fact.text() == Ok("0") => Ok(family),
        Err(_) => Err(fact.fault(
            format!("`{}` has {} figures", fact.name, family.len()),
            format!("name one, such as `{}`, or give 0 to switch them all off", family[0].id),
        )),
    }
}

/// TOML reads an unquoted `shock.rear` as a table within a table; this gives such ids their dots back.
fn dotted(fact: Fact) -> Vec<Fact> {
    let Value::Table(inner) = fact.value else { return vec![fact] };
    inner.into_iter().flat_map(|one| dotted(Fact { name: format!("{}.{}", fact.name, one.name), ..one })).collect()
}

impl Serialize for Rules {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.0.written.serialize(serializer)
    }
}

/// Whatever an older record lacks takes its standard value.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let saved = Written::deserialize(deserializer)?;
        for (figure, value) in saved.figures.iter().filter_map(|(id, value)| Some((Book::get().figure(id)?, value))) {
            let checked = figure.value_of(&Fact::new(&figure.id, &value.to_string(), ""));
            checked.map_err(|fault| serde::de::Error::custom(fault.cause))?;
        }
        if let Some(people) = saved.peoples.values().find(|people| !people.can_be_raised()) {
            return Err(serde::de::Error::custom(format!("the people `{}` cannot be raised", people.name)));
        }
        let mut written = STANDARD.0.written.clone();
        written.figures.extend(saved.figures);
        written.peoples.extend(saved.peoples);
        Ok(Rules::resolve(written))
    }
}
