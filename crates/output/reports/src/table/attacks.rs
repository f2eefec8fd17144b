//! Attacks as the sheets and the rule book show them: worked step by step, and the modifiers that go into them.

use std::iter::repeat_with;

use escalade_base::text::{capitalised, counted};
use escalade_document::{Block, Table, Text};
use escalade_rules::{Attack, Book, Fighters, Modifier, Roll, Rule, RuleValue, Rules, Unit, signed};

pub fn fighters(rules: &Rules, unit: &Unit) -> Fighters {
    Fighters { command: unit.command, ..rules.fighters(&unit.troop) }
}

/// On a table "the attacker" is a player, so whoever makes an attack is the striker.
fn reason(words: &str) -> String {
    words.replace("the attacker", "the striker").replace("attacking rank", "rank")
}

/// "4d8", or "2d6−1" with a change to each die.
pub(super) fn throw(attack: &Attack) -> String {
    let change = if attack.die_modifier == 0 { String::new() } else { signed(attack.die_modifier) };
    format!("{}d{}{change}", attack.dice / 100, attack.die)
}

/// The steps of an attack at table pace, as far as its roll and its losses if it has been rolled.
pub fn worked(rules: &Rules, figures: u32, attack: &Attack, rolled: Option<(&Roll, u32)>) -> Block {
    let told = |it: &Modifier| format!("{}, {}", it.shown().trim_end_matches(" edge"), reason(it.reason()));
    let (added, others): (Vec<_>, Vec<_>) =
        attack.modifiers.iter().partition(|it| it.figure().unit.starts_with("edge"));
    let others: String = others.into_iter().map(|it| format!(" {}.", capitalised(&told(it)))).collect();
    let (edge, dice) = match attack.edge.zip(attack.resolved_as.base()) {
        Some((edge, base)) => {
            let start = format!("{} for {}", signed(rules.whole(base)), attack.resolved_as);
            let sum = [start].into_iter().chain(added.into_iter().map(told)).collect::<Vec<_>>().join("; ");
            let strikers = counted(figures, "figure", "figures");
            (Text::strong(signed(edge)) + format!(" in all: {sum}."), format!(" for {strikers} at that edge."))
        }
        None => (Text::default(), ", with no edge.".into()),
    };
    let dice = match attack.foregone {
        Some(foregone) => format!("None: {}.", foregone.reason()).into(),
        None => Text::strong(format!("{}d{}", attack.dice / 100, attack.die)) + dice + others,
    };
    let faces = |faces: &[u8]| faces.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
    let can_save = attack.armour <= rules.whole(Rule::SaveDie);
    let needs = if can_save { format!("{} or more cancels a hit", attack.armour) } else { "There is no save".into() };
    let Some((roll, lost)) = rolled else {
        return Block::facts([("Edge", edge), ("Dice", dice), ("Saves", format!("{needs}.").into())]);
    };
    let hits =
        Text::from(format!("Rolled {}: ", faces(&roll.dice))) + Text::strong(counted(roll.hits, "hit", "hits")) + ".";
    let saves = match (roll.hits, can_save) {
        (0, _) => String::new(),
        (_, false) => format!("{needs}."),
        _ => format!("{needs}. Rolled {}: {} saved.", faces(&roll.saves), roll.hits - roll.unsaved),
    };
    let is_capped = roll.unsaved / attack.wounds.max(1) > lost;
    let cap = if is_capped { format!(", since no more than {lost} can fall.") } else { ".".into() };
    let losses = Text::strong(counted(lost, "figure", "figures")) + cap;
    Block::facts([("Edge", edge), ("Dice", dice), ("Hits", hits), ("Saves", saves.into()), ("Losses", losses)])
}

/// The modifiers of shooting, of close combat or of both: a table for each kind, with so many in a row.
pub fn edges(
    rules: &Rules,
    [shooting, close]: [bool; 2],
    across: usize,
    can_arise: &dyn Fn(&str) -> bool,
) -> Vec<Block> {
    const SLOPES: [&str; 2] = ["melee.downhill", "melee.uphill"];
    let groups: [(bool, &str, &[&str]); 4] = [
        (shooting, "Shooting", &["missile.", "passage.armour"]),
        (close, "Shock", &["shock."]),
        (close, "Melee", &["melee."]),
        (close, "Shock and melee", &["quality.", "command.", "woods.", "duel.", "stair.", "cavalry.", "formation."]),
    ];
    let table = |(_, title, stems): (bool, &str, &[&str])| {
        let is_wanted = |it: &&RuleValue| {
            ["edge", "edge either way", "each die", "steps", "armour change"].contains(&it.unit.as_str())
                && stems.iter().any(|stem| it.id.starts_with(stem))
                && rules.number(it.rule) != 0.0
                && !SLOPES.contains(&it.id.as_str())
                && can_arise(&it.id)
        };
        let cells: Vec<_> = Book::get().figures().filter(is_wanted).map(|it| modifier(rules, it)).collect();
        let row = |some: &[[Text; 2]]| {
            some.iter().flatten().cloned().chain(repeat_with(Text::default)).take(2 * across).collect()
        };
        let heads = [title, "Edge"].into_iter().cycle().take(2 * across).map(String::from).collect();
        Block::Table(Table { heads, rows: cells.chunks(across).map(row).collect() })
    };
    groups.into_iter().filter(|group| group.0).map(table).collect()
}

fn modifier(rules: &Rules, figure: &RuleValue) -> [Text; 2] {
    let (value, words) = (figure.brief(rules.number(figure.rule)), capitalised(&reason(&figure.words)));
    match (figure.unit.as_str(), figure.rule) {
        (_, Rule::ShockRanks) => {
            [format!("{words}, up to +{}", rules.number(Rule::ShockRanksMost)).into(), Text::strong(value)]
        }
        (_, Rule::CommandDifference) => {
            [format!("{words}, at most {}", rules.number(Rule::CommandDifference)).into(), Text::strong("±1 each")]
        }
        ("each die", _) => [words.into(), Text::emphasis(format!("{value} a die"))],
        ("steps", _) => [words.into(), Text::emphasis(format!("{value} weight"))],
        ("armour change", _) => [words.into(), Text::emphasis(format!("{value} AR"))],
        _ => [words.into(), Text::strong(value)],
    }
}
