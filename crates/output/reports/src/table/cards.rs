//! A card for each kind of unit, with its usual attacks worked out against each kind of enemy.

use escalade_base::text::{capitalised, counted};
use escalade_battle::{Blows, Described, Side, Stand, TableGame};
use escalade_document::{Block, Section, Table, Text};
use escalade_rules::{Rule, Unit, signed};

use super::attacks::{fighters, throw};
use super::terms::Game;
use crate::troops;

const MOST_COLUMNS: usize = 6;

pub(super) const KEY: &str = "Each cell is an attack at that enemy's front, when both are steady and loose and the striker has not \
    moved or shot: its edge, its dice, and the enemy's save. The figures that strike are in brackets. For any other number, \
    or with another modifier, start from that edge and read the grid.";

pub(super) fn cards(game: Game<'_>, side: Side) -> Vec<Block> {
    let mut enemies: Vec<&Unit> = game.setup.armies[side.other()].units.iter().collect();
    enemies.sort_by_key(|unit| unit.is_staff());
    let mut kinds: Vec<&Unit> = Vec::new();
    for enemy in enemies {
        if kinds.len() < MOST_COLUMNS
            && kinds.iter().all(|kind| (&kind.troop, kind.command) != (&enemy.troop, enemy.command))
        {
            kinds.push(enemy);
        }
    }
    let mut alike: Vec<Vec<(usize, &Unit)>> = Vec::new();
    for (nth, unit) in game.setup.armies[side].units.iter().enumerate() {
        let is_like = |it: &Unit| (&it.troop, it.command, it.hero) == (&unit.troop, unit.command, unit.hero);
        match alike.iter_mut().find(|units| is_like(units[0].1)) {
            Some(units) => units.push((nth, unit)),
            None => alike.push(vec![(nth, unit)]),
        }
    }
    alike.iter().map(|units| card(game, side, units, &kinds)).collect()
}

/// A box for each figure, with a bar where the unit falls to half.
fn roll(game: Game<'_>, side: Side, (nth, unit): (usize, &Unit)) -> Block {
    let (heads, late) = (unit.heads(), game.arrival(side, nth).map(|turn| format!("; comes on in turn {turn}")));
    let boxes: String =
        (1..=heads).map(|it| if it == heads.div_ceil(2) && it < heads { "☐ | " } else { "☐ " }).collect();
    let about = format!(" ({}{}) {boxes}· Shaken ☐", counted(heads, "figure", "figures"), late.unwrap_or_default());
    Block::Paragraph(Text::strong(unit.name.clone()) + about)
}

/// Of units that differ only in their names and numbers.
fn card(game: Game<'_>, side: Side, units: &[(usize, &Unit)], enemies: &[&Unit]) -> Block {
    let (nth, unit) = units[0];
    let (rules, troop) = (&game.site.rules, &unit.troop);
    let men = fighters(rules, unit);
    let walls = rules.morale(troop.quality) + rules.whole(Rule::MoraleWalls);
    let morale = match side {
        _ if troop.traits.fearless => "never checks".into(),
        Side::Attacker => rules.morale(troop.quality).to_string(),
        Side::Defender => format!("{} ({walls} within the walls)", rules.morale(troop.quality)),
    };
    let pace = rules.move_allowance(troop);
    let laden = (side == Side::Attacker)
        .then(|| format!(" ({}″ laden)", (pace * (1.0 - rules.number(Rule::LoadBurden)) * 10.0).round() / 10.0));
    let wounds = Some(rules.wounds(&men)).filter(|&it| it > 1).map(|it| (" · Wounds ", it.to_string()));
    let figures = [
        ("Move ", format!("{pace}″{}", laden.unwrap_or_default())),
        (" · Die ", troops::die(rules, &men)),
        (" · AR ", rules.armour(&men, 0).to_string()),
        (" · Morale ", morale),
        (" · Command ", unit.command.to_string()),
    ];
    let line = figures
        .into_iter()
        .chain(wounds)
        .fold(Text::default(), |line, (name, value)| line + name + Text::strong(value));

    let cell = |how: &Described, enemy: &Unit| match rules.attack(&how.situation(men, fighters(rules, enemy))) {
        Ok(attack) => {
            Text::from(format!("{}, ", signed(attack.edge.unwrap_or(0))))
                + Text::strong(throw(&attack))
                + format!(", {}+", attack.armour)
        }
        Err(_) => Text::default(),
    };
    let row = |(words, how): (String, Described)| {
        [format!("{words} ({})", how.figures).into()]
            .into_iter()
            .chain(enemies.iter().map(|enemy| cell(&how, enemy)))
            .collect()
    };
    let heads = [String::new()].into_iter().chain(enemies.iter().map(|enemy| kind_name(enemy))).collect();
    let attacks = Table { heads, rows: usual_attacks(game, side, unit).into_iter().map(row).collect() };
    let rolls = units.iter().map(|&it| roll(game, side, it));
    Block::Section(Section {
        id: format!("{side}-{nth}"),
        title: kind_name(unit),
        note: Some(troops::described(troop, Default::default())),
        blocks: [Block::Paragraph(line), Block::Table(attacks)].into_iter().chain(rolls).collect(),
        badge: None,
    })
}

fn kind_name(unit: &Unit) -> String {
    let own = unit.name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    if unit.is_staff() || unit.hero || unit.troop.name.is_empty() { own.into() } else { capitalised(&unit.troop.name) }
}

fn usual_attacks(game: Game<'_>, side: Side, unit: &Unit) -> Vec<(String, Described)> {
    use Stand::{Ground, Ladder, Wall};
    let (rules, gear) = (&game.site.rules, game.setup.gear);
    // A commander does not strike while he has men.
    let guards = if unit.is_staff() { unit.heads() - unit.men.officers() } else { 0 };
    let heads = if guards > 0 { guards } else { unit.heads() };
    let is_climbed = gear.ladders + gear.grapples > 0;
    let (few, mut attacks) = (heads.min(3), Vec::new());
    let mut add = |holds: bool, words: &str, how| attacks.extend(holds.then(|| (words.to_owned(), how)));
    if side == Side::Attacker {
        add(is_climbed, "From a ladder: shock", Described::new(Blows::Shock, 1, [Ladder, Wall], 1));
        add(is_climbed, "From a ladder: melee", Described::new(Blows::Melee, 1, [Ladder, Wall], 1));
    } else {
        add(is_climbed, "At a climber: shock", Described::new(Blows::Shock, few, [Wall, Ladder], 1));
        add(is_climbed, "At a climber: melee", Described::new(Blows::Melee, few, [Wall, Ladder], 1));
        add(is_climbed, "Stones", Described::new(Blows::Stones, few, [Wall, Ladder], 1));
    }
    let is_in_the_open = !matches!(game.kind(), TableGame::Escalade | TableGame::Raid);
    let charge = Described {
        charging: [true, false],
        ranks: [2; 2],
        ..Described::new(Blows::Shock, heads.min(5), [Ground; 2], 1)
    };
    add(is_in_the_open, "Charging, in two ranks", charge);
    add(
        true,
        "On the level: melee",
        Described::new(Blows::Melee, few, [if is_in_the_open { Ground } else { Wall }; 2], 1),
    );
    let (words, stands) = match (game.kind().is_for_the_wall(), side) {
        (false, _) => ("Shots", [Ground; 2]),
        (true, Side::Attacker) => ("At the wall", [Ground, Wall]),
        (true, Side::Defender) => ("From the wall", [Wall, Ground]),
    };
    let ranges = unit
        .troop
        .missile
        .into_iter()
        .flat_map(|it| [1.0, 2.0, 3.0].map(|thirds| (rules.range(it) * thirds / 3.0).floor()));
    for range in ranges {
        add(
            true,
            &format!("{words}, to {range}″"),
            Described { range, ..Described::new(Blows::Shots, heads, stands, 1) },
        );
    }
    attacks
}
