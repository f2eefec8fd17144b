//! The chapters that teach the game at table pace. Their words are in `lessons.txt`.

use escalade_base::Seed;
use escalade_base::text::listed;
use escalade_battle::{Blows, Described, Side, Stand};
use escalade_document::{Block, Text};
use escalade_game::table::first;
use escalade_rules::{Face, GRID_FIGURES, Rule, Rules, Unit};

use super::{diagrams, tables};
use crate::table::{edges, fighters, worked};
use crate::{prose, troops};

pub(super) fn lessons(rules: &Rules) -> Vec<Block> {
    let rules = &rules.at_table_pace();
    let plain = |script| prose::blocks(script, rules, &|_| true, &|_| Vec::new());
    let armies = first::armies();
    let ([axemen, _, spearmen], [guards, archers]) = (&armies.attacker.units[..], &armies.defender.units[..]) else {
        unreachable!("the first game has three units against two")
    };
    let is_on_foot = |id: &str| !["mounted", "lance", "cavalry", "stakes"].iter().any(|word| id.contains(word));
    let supply = |name: &str| match name {
        "weights" => vec![tables::weights(rules)],
        "missiles" => vec![tables::missiles(rules)],
        "grid" => vec![tables::grid(rules, GRID_FIGURES)],
        "turn" => plain(include_str!("../table/turn.txt")),
        "attack" => plain(include_str!("../table/attack.txt")),
        "missile-edges" => edges(rules, [true, false], 2, &is_on_foot),
        "close-edges" => edges(rules, [false, true], 2, &is_on_foot),
        "shooting-example" => {
            let how = Described { range: 10.0, ..Described::new(Blows::Shots, 5, [Stand::Wall, Stand::Ground], 8) };
            example(
                rules,
                "Five archers on a wall, who have not moved, shoot at eight axemen with shields 10″ off.",
                [archers, axemen],
                how,
            )
        }
        "close-example" => {
            let how = Described::new(Blows::Shock, 4, [Stand::Ground; 2], 3);
            let how = Described { side: Face::Left, charging: [true, false], ranks: [2, 2], ..how };
            example(
                rules,
                "Spearmen charge the flank of the guards. Four of them touch three guards.",
                [spearmen, guards],
                how,
            )
        }
        "ladder-example" => {
            let up = Described::new(Blows::Melee, 1, [Stand::Ladder, Stand::Wall], 1);
            let down = Described::new(Blows::Melee, 3, [Stand::Wall, Stand::Ladder], 1);
            let first = example(
                rules,
                "In a later round at a ladder's top, the axeman strikes one guard.",
                [axemen, guards],
                up,
            );
            [first, example(rules, "At the same moment three guards strike him.", [guards, axemen], down)].concat()
        }
        "morale-example" => vec![morale_example(rules, axemen)],
        "first-game" => first_game(rules),
        diagram => Vec::from_iter(diagrams::named(rules, diagram)),
    };
    prose::blocks(include_str!("lessons.txt"), rules, &|_| true, &supply)
}

/// The dice are the same in every copy of the book.
fn example(rules: &Rules, story: &'static str, [unit, target]: [&Unit; 2], how: Described) -> Vec<Block> {
    let Ok(attack) = rules.attack(&how.situation(fighters(rules, unit), fighters(rules, target))) else {
        return Vec::new();
    };
    let roll = rules.roll(&attack, &mut Seed::from("rule book").stream(story));
    vec![
        Block::Aside("Example", story.into()),
        worked(rules, how.figures, &attack, Some((&roll, roll.losses(&attack)))),
    ]
}

fn morale_example(rules: &Rules, unit: &Unit) -> Block {
    let roll = rules.check_morale(rules.morale(unit.troop.quality), &mut Seed::from("rule book").stream("morale"));
    let ([first, second], quality) = (roll.faces, unit.troop.quality);
    let sequel = if roll.passed() { "pass, and are steady" } else { "fail, and are shaken" };
    let words = format!(
        "Eight axemen of quality {quality} lose their first figure, and need {} or less. They roll {first} and {second}, and \
         {sequel}. They will check again when they are down to four.",
        roll.morale
    );
    Block::Aside("Example", words.into())
}

fn first_game(rules: &Rules) -> Vec<Block> {
    let armies = first::armies();
    let units = || Side::BOTH.into_iter().flat_map(|side| &armies[side].units);
    let named = |side: Side| {
        listed(
            &armies[side]
                .units
                .iter()
                .map(|it| format!("{} {}", it.heads(), it.name.to_lowercase()))
                .collect::<Vec<_>>(),
        )
    };
    let half = (f64::from(armies.attacker.heads()) * rules.number(Rule::EndLosses)).ceil();
    let facts = [
        ("The wall", format!("It runs across the table {}″ from the raiders' edge. It is {} storeys high, with a walk 2″ wide. A stair behind it climbs to the right, from {}″ along to {}″. Ladders can go up at the three lettered places.", first::WALL, first::STOREYS, first::STAIR[0], first::STAIR[1])),
        ("The watch", format!("{} deploy first, anywhere on the wall.", named(Side::Defender))),
        ("The raiders", format!("{} then deploy within {}″ of their edge. Each unit has a ladder.", named(Side::Attacker), first::STRIP)),
        ("Victory", format!("The raiders win if {} of them stand on or behind the wall at the end of any turn. The watch wins if {half} raiders are lost, or when turn {} ends.", first::TARGET, first::TURNS)),
        ("Advice", "Each unit of the watch can hold one place, and there are three ladders. Every unit has command 1, so command never changes an edge.".into()),
    ];
    let kinds = units().map(|unit| (unit.name.clone(), &unit.troop, unit.kit));
    vec![
        diagrams::first_game(),
        Block::facts(facts.map(|(label, words)| (label, Text::from(words)))),
        troops::table(rules, kinds),
    ]
}
