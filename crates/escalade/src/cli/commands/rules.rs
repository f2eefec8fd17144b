//! `escalade rules`: the rule book, a part of it, or its quick-reference sheet.

use std::path::PathBuf;

use escalade_reports::rulebook::{Topic, quick_reference, rule_book};
use escalade_rules::{Book, People, RuleValue, Rules, Section};
use serde_json::{Value, json};

use crate::cli::spec_files::RulesFlag;
use crate::cli::{ForceFlag, JsonFlag, Outcome, Outputs, PaperFlag, console};

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Format {
    Txt,
    Md,
    Html,
    Pdf,
    Toml,
}

#[derive(clap::Args)]
pub struct Args {
    /// A rule id (shock.rear), the start of some (shock), a section (R4) or a people (vikings) [default: the whole book]
    id: Option<String>,
    /// The quick-reference sheet, in place of the book
    #[arg(long, conflicts_with = "id")]
    quick: bool,
    /// Write it as .txt, .md, .html or .pdf, or write a house-rule file to edit (.toml); may be repeated
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
    #[command(flatten)]
    paper: PaperFlag,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    json: JsonFlag,
}

pub fn run(args: Args) -> Outcome {
    let outputs = Outputs::of(&args.outputs, &args.force)?;
    let rules = args.rules.read(&outputs.reader())?;
    let topic = args.id.map(|id| Topic::find(&rules, &id)).transpose()?;
    let document = match &topic {
        Some(topic) => topic.document(&rules),
        None if args.quick => quick_reference(&rules),
        None => rule_book(&rules),
    };
    outputs.write(|format| {
        Ok(Vec::from(match format {
            Format::Txt => document.plain(),
            Format::Md => document.markdown(),
            Format::Html => document.html(),
            Format::Pdf => return escalade_pdf::booklet(&document, args.paper.size()),
            Format::Toml => rules.house_rules_to_edit(),
        }))
    })?;
    match &topic {
        _ if args.json.json => console::print_json(&data(&rules, topic)),
        _ if !args.outputs.is_empty() => Ok(()),
        Some(topic) => console::print(topic.block(&rules).plain()),
        None => console::print(document.plain()),
    }
}

fn data(rules: &Rules, topic: Option<Topic>) -> Value {
    let book = Book::get();
    let (sections, figures, peoples): (Vec<&Section>, Vec<&RuleValue>, Vec<&People>) = match topic {
        None => (book.sections.iter().collect(), book.figures().collect(), rules.peoples().collect()),
        Some(Topic::Section(section)) => (vec![section], section.figures.iter().collect(), Vec::new()),
        Some(Topic::Figures(figures)) => (Vec::new(), figures, Vec::new()),
        Some(Topic::People(people)) => (Vec::new(), Vec::new(), vec![people]),
    };
    let section = |Section { id, title, text, .. }: &Section| json!({ "id": id, "title": title, "text": text.iter().map(|words| rules.worded(words)).collect::<Value>() });
    let figure = |RuleValue { rule, id, standard, unit, words }: &RuleValue| json!({ "id": id, "value": rules.number(*rule), "standard": standard, "unit": unit, "meaning": rules.worded(words) });
    json!({
        "sections": sections.into_iter().map(section).collect::<Value>(),
        "figures": figures.into_iter().map(figure).collect::<Value>(),
        "peoples": peoples,
    })
}
