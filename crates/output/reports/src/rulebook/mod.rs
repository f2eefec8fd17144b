//! The rule book and its quick-reference sheet, from the data that the engine reads.

mod diagrams;
mod lessons;
mod peoples;
mod quick;
mod scenario;
pub(crate) mod tables;

use escalade_base::text::counted;
use escalade_base::{Fault, Result};
use escalade_rules::{Book, RuleValue, Rules, Section};

pub use quick::quick_reference;
pub use scenario::scenario_chapters;

use escalade_document::{Block, Document, Text};

pub fn rule_book(rules: &Rules) -> Document {
    let mut blocks = lessons::lessons(rules);
    if rules.changed().next().is_some() {
        blocks.push(Block::section("house-rules", "House rules", vec![figures(rules, rules.changed())]));
    }
    let ids = Block::paragraph(
        "Every figure has an id, by which a house rule can change it and the odds of an attack name it. Where table pace has \
         another value, that follows it in brackets. The words, and the tables of weights, missiles and troops, are of the \
         computer's pace: on a table, go by the chapters and the cards.",
    );
    let sections = Book::get().sections.iter().map(|one| section(rules, one));
    blocks.push(Block::section("appendix", "Appendix: every figure", [ids].into_iter().chain(sections).collect()));
    document(rules, "The rules of Escalade", blocks)
}

/// What an id names: a section, a people, or one figure and those whose ids go on from its own.
#[derive(Clone, Debug)]
pub enum Topic<'a> {
    Section(&'static Section),
    People(&'a escalade_rules::People),
    Figures(Vec<&'static RuleValue>),
}

impl<'a> Topic<'a> {
    pub fn find(rules: &'a Rules, id: &str) -> Result<Topic<'a>> {
        let sections = &Book::get().sections;
        let named = |section: &&Section| [&section.id, &section.title].iter().any(|name| name.eq_ignore_ascii_case(id));
        let figures: Vec<_> = Rules::look_up(id).into_iter().chain(Rules::family(id)).collect();
        let topic = (sections.iter().find(named).map(Topic::Section))
            .or((!figures.is_empty()).then_some(Topic::Figures(figures)))
            .or(rules.people(id).ok().map(Topic::People));
        topic.ok_or_else(|| {
            let ids = Book::get().figures().map(|figure| &figure.id).chain(sections.iter().map(|section| &section.id));
            Fault::unknown("rule, section or people", id, ids.chain(rules.peoples().map(|people| &people.name)))
        })
    }

    pub fn block(&self, rules: &Rules) -> Block {
        match self {
            Topic::Section(one) => section(rules, one),
            Topic::People(people) => peoples::section(rules, people),
            Topic::Figures(some) => figures(rules, some.iter().copied()),
        }
    }

    pub fn document(&self, rules: &Rules) -> Document {
        document(rules, "From the rules of Escalade", vec![self.block(rules)])
    }
}

fn document(rules: &Rules, title: &str, blocks: Vec<Block>) -> Document {
    let subtitle = match rules.changed().count() {
        0 => String::new(),
        changed => format!(
            "With {}",
            counted(changed as u64, "figure changed by house rules", "figures changed by house rules")
        ),
    };
    Document { title: title.into(), subtitle, blocks, ..Document::default() }
}

fn section(rules: &Rules, section: &'static Section) -> Block {
    let mut blocks: Vec<Block> = section.text.iter().map(|words| paragraph(&rules.worded(words))).collect();
    match section.id.as_str() {
        "R1" => {
            let ids = Text::from("Each percentage has its edge for an id, as in ") + Text::code("dice.-4") + ".";
            blocks.extend([tables::dice(rules, 11), Block::Paragraph(ids)]);
        }
        "R2" => blocks.extend([tables::weights(rules), tables::missiles(rules)]),
        "R9" => blocks.extend(rules.peoples().map(|people| peoples::section(rules, people))),
        _ => {}
    }
    let listed: Vec<&RuleValue> = section.figures.iter().filter(|figure| !figure.id.starts_with("dice.")).collect();
    if !listed.is_empty() {
        blocks.push(figures(rules, listed));
    }
    let Section { id, title, .. } = section;
    Block::Section(escalade_document::Section {
        id: id.clone(),
        badge: Some(id.clone()),
        title: title.clone(),
        note: None,
        blocks,
    })
}

/// A first sentence of one word, as in "Edge. Start from…", is a heading.
fn paragraph(words: &str) -> Block {
    match words.split_once(". ") {
        Some((lead, rest)) if !lead.contains(' ') => Block::Paragraph(Text::strong(format!("{lead}.")) + " " + rest),
        _ => Block::paragraph(words),
    }
}

fn figures(rules: &Rules, figures: impl IntoIterator<Item = &'static RuleValue>) -> Block {
    let table = rules.at_table_pace();
    let row = |figure: &'static RuleValue| {
        let (value, words) = (rules.number(figure.rule), rules.worded(&figure.words));
        let (shown, words) = match value == rules.usual(figure.rule) {
            true if value == table.number(figure.rule) => (figure.shown(value).into(), words),
            true => (format!("{} ({})", figure.shown(value), figure.brief(table.number(figure.rule))).into(), words),
            false => (
                Text::strong(figure.shown(value)),
                format!("{words} (a house rule, for {})", figure.brief(rules.usual(figure.rule))),
            ),
        };
        [Text::code(&figure.id), shown, words.into()]
    };
    Block::table(["Id", "Value", "Meaning"], figures.into_iter().map(row))
}
