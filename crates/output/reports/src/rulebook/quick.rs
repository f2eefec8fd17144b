//! The sheet to keep at the table: the procedure, and every modifier that is in force.

use escalade_base::text::capitalised;
use escalade_rules::{Book, RuleValue, Rules};

use super::{document, paragraph, tables};
use escalade_document::{Block, Document, Text};

const PROCEDURE: [&str; 5] = [
    "Edge. Shock {base.shock}, melee {base.melee} or missiles {base.missile}, plus modifiers, within {edge.least} and {edge.most}.",
    "Dice. Striking figures × the percentage. The fraction is the chance of one more.",
    "Hits. One on {hits.one}, two on {hits.two}, three on {hits.three}, four on {hits.four}. Missiles roll {die.missile}.",
    "Saves. A {save.die} that reaches the armour rating (AR) cancels a hit.",
    "Losses. Unsaved hits ÷ wounds: man {wounds.man}, rider {wounds.rider}, troll {wounds.troll}, elephant {wounds.elephant}.",
];
const MORALE: [&str; 3] = [
    "Morale. Two {morale.die} for {morale.A} (A), {morale.B} (B), {morale.C} (C) or {morale.D} (D), or less. Check at the first \
     loss, at half strength, on {morale.heavy-losses} losses in a turn, and when a friend routs within {morale.friend-routs}.",
    "Failure. The steady are shaken and retreat {retreat.shaken}. The shaken rout.",
    "Leaders. Each keeps {leader.men} men within {leader.reach} in the fight.",
];

pub fn quick_reference(rules: &Rules) -> Document {
    let mut procedure = PROCEDURE;
    if rules.is_table_pace() {
        procedure[1] = "Dice. Read them from the grid, by the edge and the striking figures.";
    }
    let percentages = (!rules.is_table_pace()).then(|| tables::dice(rules, 11));
    let sentences = |all: &[&str]| all.iter().map(|words| paragraph(&rules.worded(words))).collect::<Vec<_>>();
    let of = |unit: fn(&str) -> bool, stems: &[&str]| {
        let is_wanted = |figure: &&RuleValue| {
            unit(&figure.unit)
                && stems.iter().any(|stem| figure.id.starts_with(stem))
                && rules.number(figure.rule) != 0.0
        };
        let row = |figure: &RuleValue| {
            let value = rules.number(figure.rule);
            let shown = if figure.unit == "dice each" { figure.shown(value) } else { figure.brief(value) };
            [capitalised(&rules.worded(&figure.words)).into(), Text::strong(shown)]
        };
        Book::get().figures().filter(is_wanted).map(row).collect::<Vec<_>>()
    };
    let edges = |stems| vec![Block::table(["When", "Edge"], of(|unit| unit.starts_with("edge"), stems))];
    let changes = vec![
        Block::table(["When", "Die"], of(|unit| unit == "each die", &[""])),
        Block::table(["When", "Steps"], of(|unit| unit == "steps", &[""])),
        Block::table(["When", "AR"], of(|unit| unit == "armour change", &[""])),
    ];
    let obstacles = of(|_| true, &["obstacle.", "caltrops.die", "caltrops.c", "spikes."]);
    let sections = vec![
        Block::section("attack", "An attack", [sentences(&procedure), Vec::from_iter(percentages)].concat()),
        Block::section("troops", "Troops", vec![tables::weights(rules), tables::missiles(rules)]),
        Block::section("morale", "Morale", sentences(&MORALE)),
        Block::section("obstacles", "Obstacles", vec![Block::table(["Rule", "Value"], obstacles)]),
        Block::section("shock", "Shock", vec![Block::table(["When", "Edge"], of(|_| true, &["shock."]))]),
        Block::section("melee", "Melee", edges(&["melee."])),
        Block::section("close", "Shock and melee", edges(&["woods.", "quality.", "command."])),
        Block::section("missiles", "Missiles", edges(&["missile."])),
        Block::section("dice", "Dice, weight and armour", changes),
    ];
    let grid = rules.is_table_pace().then(|| tables::grid(rules, escalade_rules::GRID_FIGURES));
    document(rules, "Escalade at the table", [Block::Columns(sections)].into_iter().chain(grid).collect())
}
