//! An attack worked out for the terminal: what applies, what to roll, and what to expect.

use escalade_base::text::{capitalised, counted};
use escalade_rules::{Attack, Book, Modifier, Odds, Roll, Rule, Rules, Situation, signed};
use serde::Serialize;
use ts_rs::TS;

use escalade_document::{Block, Text};

/// Losses less likely than this, at either end, are put together.
const FAINT: f64 = 0.0005;
const MOST_BARS: usize = 24;
const LONGEST_BAR: f64 = 40.0;

pub fn explained(rules: &Rules, situation: &Situation, attack: &Attack, odds: &Odds) -> String {
    let mut title = capitalised(&attack.resolved_as.to_string());
    if attack.edge.is_some() {
        title += &format!(": {} against {}", situation.attacker.figures, attack.figures);
    }
    if attack.resolved_as != situation.kind {
        title += " (not shock, since formed troops stop an unformed charge)";
    }
    let outcome = match attack.foregone {
        Some(foregone) => format!("No roll: {}.", foregone.reason()),
        None => procedure(rules, attack).plain(),
    };
    let mean = format!("Mean losses: {:.2} of {}", odds.mean(), attack.figures);
    let parts = [title, modifiers(rules, attack).plain(), outcome, chart(odds).plain(), mean];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The faces that were rolled, and what they came to.
pub fn rolled(attack: &Attack, roll: &Roll) -> String {
    let faces = |faces: &[u8]| faces.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
    let lines = [
        ("Extra die", roll.part.map(|face| format!("{face} on the d100")).unwrap_or_default()),
        ("Rolled", faces(&roll.dice)),
        ("Saves", faces(&roll.saves)),
        (
            "Result",
            format!("{}, {} unsaved, {} lost", counted(roll.hits, "hit", "hits"), roll.unsaved, roll.losses(attack)),
        ),
    ];
    Block::facts(lines).plain()
}

/// One thing that applies to an attack.
#[derive(Serialize, TS)]
pub struct Line {
    value: String,
    reason: String,
    /// Its id, if it is a rule of the book.
    rule: String,
    /// It is the sum of those above it.
    total: bool,
}

/// The base edge and all that changes it, which add up to the attack's edge; then what else applies. `favour` is the
/// umpire's modifier.
pub fn lines(rules: &Rules, attack: &Attack, favour: i8) -> Vec<Line> {
    let line = |value: String, reason: &str, rule: &str| Line {
        value,
        reason: reason.into(),
        rule: rule.into(),
        total: false,
    };
    let of_edge = |value: i32, reason: &str, rule: &str| line(format!("{} edge", signed(value)), reason, rule);
    let listed = |it: &&Modifier| line(it.shown(), it.reason(), &it.figure().id);
    let base = attack.resolved_as.base().map(|rule| Book::get().entry(rule));
    let Some((edge, base)) = attack.edge.zip(base) else {
        return attack.modifiers.iter().map(|it| listed(&it)).collect();
    };
    let (added, others): (Vec<&Modifier>, Vec<_>) =
        attack.modifiers.iter().partition(|it| it.figure().unit.starts_with("edge"));
    let start = rules.whole(base.rule);
    let sum = start + added.iter().map(|it| i32::from(it.value)).sum::<i32>() + i32::from(favour);
    let limit = (sum != edge).then(|| Book::get().entry(if sum > edge { Rule::EdgeMost } else { Rule::EdgeLeast }));
    let gives = match rules.is_table_pace() {
        true => "in all, at which the grid gives the dice".into(),
        false => format!("in all, which gives {}% dice", rules.percentage(edge)),
    };
    let mut lines = vec![of_edge(start, &base.words, &base.id)];
    lines.extend(added.iter().map(listed));
    lines.extend((favour != 0).then(|| of_edge(favour.into(), "the umpire's ruling", "")));
    lines.extend(limit.map(|it| of_edge(edge.saturating_sub(sum), &format!("to keep to {}", it.words), &it.id)));
    lines.push(Line { total: true, ..of_edge(edge, &gives, "") });
    lines.extend(others.iter().map(listed));
    lines
}

/// Those lines as a table of value, rule and reason.
pub fn modifiers(rules: &Rules, attack: &Attack) -> Block {
    let row = |Line { value, reason, rule, total }| {
        let rule = Book::get().figure(&rule).map(|it| Text::code(&it.id)).unwrap_or_default();
        [if total { Text::strong(format!("= {value}")) } else { format!("  {value}").into() }, rule, reason.into()]
    };
    Block::table(["", "", ""], lines(rules, attack, 0).into_iter().map(row))
}

pub(crate) fn throw(attack: &Attack) -> String {
    let (whole, part) = (attack.dice / 100, attack.dice % 100);
    let dice = match (whole, part) {
        (_, 0) => format!("{whole}d{}", attack.die),
        (0, _) => format!("1d{} on {part} or less on a d100", attack.die),
        _ => format!("{whole}d{}, and one more on {part} or less on a d100", attack.die),
    };
    if attack.die_modifier == 0 { dice } else { format!("{dice}; {} on each die", signed(attack.die_modifier)) }
}

pub(crate) fn save(rules: &Rules, attack: &Attack) -> String {
    let save_die = rules.number(Rule::SaveDie);
    match f64::from(attack.armour) > save_die {
        true => format!("none, at armour rating {}", attack.armour),
        false => format!("{} or more on a d{save_die} cancels a hit", attack.armour),
    }
}

/// What to roll at the table.
pub fn procedure(rules: &Rules, attack: &Attack) -> Block {
    let loss = (attack.wounds > 1).then(|| format!("one figure for every {} unsaved hits", attack.wounds));
    Block::facts([
        ("Roll", throw(attack)),
        ("Hits", rules.worded("one on {hits.one}, two on {hits.two}, three on {hits.three}, four on {hits.four}")),
        ("Save", save(rules, attack)),
        ("Loss", loss.unwrap_or_default()),
    ])
}

fn chart(odds: &Odds) -> Block {
    let losses = &odds.losses;
    let first = losses.iter().position(|&chance| chance >= FAINT).unwrap_or(0);
    let last = losses.iter().rposition(|&chance| chance >= FAINT).unwrap_or(first);
    let step = (last + 1 - first).div_ceil(MOST_BARS);
    let spans = (first..=last).step_by(step).map(|from| from..(from + step).min(last + 1));
    let spans = std::iter::once(0..first).chain(spans).chain(std::iter::once(last + 1..losses.len()));
    let bars: Vec<_> =
        spans.map(|span| (losses[span.clone()].iter().sum::<f64>(), span)).filter(|bar| bar.0 > 0.0).collect();
    let tallest = bars.iter().map(|bar| bar.0).fold(0.0, f64::max);
    let rows = bars.into_iter().map(|(chance, span)| {
        let lost = if span.len() == 1 { span.start.to_string() } else { format!("{}–{}", span.start, span.end - 1) };
        let at_least = if span.start == 0 { 1.0 } else { odds.at_least(span.start) };
        [lost, percent(chance), percent(at_least), bar(chance / tallest)].map(Text::from)
    });
    Block::table(["Losses", "Chance", "At least", ""], rows)
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", chance * 100.0)
}

fn bar(share: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share * LONGEST_BAR * 8.0).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
