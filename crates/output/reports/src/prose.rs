//! Rules that are written as prose, in text files beside the code that sets them.
//!
//! A line is `# id Title` for a section, `- ` for an item, `@name` for something that the code supplies, or else a
//! paragraph. It may begin with `[tag]`, and is left out unless that applies. `**Words**` are bold, and `{id}` is a
//! figure of the rules.

use escalade_document::{Block, Text};
use escalade_rules::Rules;

pub fn blocks(
    script: &str,
    rules: &Rules,
    applies: &dyn Fn(&str) -> bool,
    supply: &dyn Fn(&str) -> Vec<Block>,
) -> Vec<Block> {
    let mut all: Vec<Block> = Vec::new();
    for line in script.lines().filter(|line| !line.is_empty()) {
        let (tag, line) = line.strip_prefix('[').and_then(|rest| rest.split_once("] ")).unwrap_or(("", line));
        if !tag.is_empty() && !applies(tag) {
            continue;
        } else if let Some((id, title)) = line.strip_prefix("# ").and_then(|rest| rest.split_once(' ')) {
            all.push(Block::section(id, title, Vec::new()));
            continue;
        }
        let blocks = match all.last_mut() {
            Some(Block::Section(section)) => &mut section.blocks,
            _ => &mut all,
        };
        match (line.strip_prefix('@'), line.strip_prefix("- "), blocks.last_mut()) {
            (Some(name), ..) => blocks.extend(supply(name)),
            (_, Some(item), Some(Block::List(items))) => items.push(text(rules, item)),
            (_, Some(item), _) => blocks.push(Block::List(vec![text(rules, item)])),
            _ => blocks.push(Block::Paragraph(text(rules, line))),
        }
    }
    all
}

/// The words must be the program's own.
pub fn text(rules: &Rules, words: &str) -> Text {
    let worded = rules.worded(words);
    let runs =
        worded.split("**").enumerate().map(|(nth, run)| if nth % 2 == 1 { Text::strong(run) } else { run.into() });
    Text::joined(runs, "")
}
