//! Figures that read best as a grid.

use escalade_base::text::capitalised;
use escalade_rules::{EDGES, Missile, Rule, Rules, Word, signed};

use escalade_document::{Block, Table, Text};

/// The percentage for each edge, running down columns of this many rows.
pub(super) fn dice(rules: &Rules, rows: usize) -> Block {
    let edges: Vec<i32> = EDGES.collect();
    let pair = |&edge: &i32| [Text::strong(signed(edge)), format!("{}%", rules.percentage(edge)).into()];
    let row = |first: usize| edges[first..].iter().step_by(rows).flat_map(pair).collect();
    let heads = ["Edge", "Dice"].repeat(edges.len().div_ceil(rows)).into_iter().map(String::from).collect();
    Block::Table(Table { heads, rows: (0..rows).map(row).collect() })
}

/// The whole dice of table pace, for each edge and up to so many figures.
pub(crate) fn grid(rules: &Rules, figures: u32) -> Block {
    let row = |edge: i32| {
        let dice = (1..=figures).map(|strikers| (rules.dice(strikers, edge) / 100).to_string().into());
        [Text::strong(signed(edge))].into_iter().chain(dice).collect()
    };
    let heads = ["Edge ↓ Figures →".into()].into_iter().chain((1..=figures).map(|it| it.to_string())).collect();
    Block::Table(Table { heads, rows: (rules.whole(Rule::EdgeLeast)..=rules.whole(Rule::EdgeMost)).map(row).collect() })
}

pub(super) fn weights(rules: &Rules) -> Block {
    let row = |step: &str| {
        let value = |stem: &str| rules.worded(&format!("{{{stem}.{step}}}"));
        let moves = |stem: &str| if step.contains('-') { String::new() } else { value(stem) };
        [capitalised(&step.replace('-', " ")), value("die"), value("armour"), moves("move.foot"), moves("move.horse")]
    };
    let steps = ["below-light", "light", "medium", "heavy", "above-heavy"];
    Block::table(["Weight", "Die", "AR", "Foot", "Horse"], steps.map(|step| row(step).map(Text::from)))
}

pub(super) fn missiles(rules: &Rules) -> Block {
    let row = |&missile: &Missile| {
        // Rounded down, since a shot of the next whole inch is in the next band.
        let limit = |thirds: f64| format!("{}″", (rules.range(missile) * thirds / 3.0 * 10.0).floor() / 10.0);
        [capitalised(&missile.word().replace('-', " ")), limit(1.0), limit(2.0), limit(3.0)].map(Text::from)
    };
    Block::table(["Missile", "Short", "Medium", "Long"], Missile::ALL.iter().map(row))
}
