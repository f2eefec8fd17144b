//! What players must be told to fight any recorded fight again by hand: its terms, and a siege's engines, stores and diary.

use escalade_base::text::{capitalised, counted, listed};
use escalade_battle::{Kind, Setup};
use escalade_document::{Block, Text};
use escalade_game::{Means, Record};
use escalade_rules::Rules;
use escalade_siege::Outset;

use crate::prose;
use crate::table::equipment;

/// Each is a section that starts a page.
pub fn scenario_chapters(record: &Record) -> Vec<Block> {
    let (rules, has_walls) = (&record.rules, record.site.castle().is_some());
    match (&record.siege, record.bouts.first()) {
        (Some(days), _) => {
            let Outset { armies, means, prepared, .. } = &days.outset;
            let gear = escalade_siege::gear(rules, &armies.attacker, means, prepared);
            let assault = Setup { kind: Kind::Assault, armies: armies.clone(), gear, before: Default::default() };
            vec![siege(rules, &days.outset), diary(), fight(rules, "An assault", &assault, true)]
        }
        (None, Some(bout)) => vec![fight(rules, "The fight", &bout.setup, has_walls)],
        (None, None) => Vec::new(),
    }
}

fn fight(rules: &Rules, title: &str, setup: &Setup, has_walls: bool) -> Block {
    let deployment = match (has_walls, setup.kind) {
        (true, Kind::Sally) => {
            "The garrison deploys first, before its walls, and then the besiegers, {deploy.from-walls} or more from them."
        }
        (true, _) => {
            "The defender deploys first, anywhere on or within the walls, and then the attacker, {deploy.from-walls} or more from them."
        }
        (false, _) => {
            "The defender deploys first, to the north, and then the attacker, {deploy.apart} or more to the south of him."
        }
    };
    let victory = match (has_walls, setup.kind) {
        (true, Kind::Assault) => {
            "The attacker wins when the keep is taken, or when the garrison is destroyed or fails its morale at bay. The defender \
             wins when {end.losses} of the attackers are lost or routing, unless they have him at bay, or when their chief falls."
        }
        (true, Kind::Raid) => {
            "The attacker wins by getting a figure into the keep. A side loses when {end.losses} of it are lost or routing."
        }
        _ => "A side loses when {end.losses} of it are lost or routing.",
    };
    let [attacker, defender] = escalade_battle::Side::BOTH.map(|side| Text::from(equipment(setup, side)));
    let facts = [
        ("Deployment", prose::text(rules, deployment)),
        ("Victory", prose::text(rules, victory)),
        ("The attacker has", attacker),
        ("The defender has", defender),
    ];
    let turn = prose::blocks(include_str!("../table/turn.txt"), rules, &|_| true, &|_| Vec::new());
    Block::section("fight", title, vec![Block::facts(facts), Block::section("turn", "The turn", turn)])
}

fn siege(rules: &Rules, Outset { means, prepared, plan, .. }: &Outset) -> Block {
    let words = |all: Vec<String>| if all.is_empty() { "nothing".into() } else { listed(&all) };
    let relief = plan.relief.as_ref().map(|it| format!("{} men come on day {}", it.army.heads(), it.day));
    let stores = plan.stores;
    let facts = [
        ("Means", words(means.iter().map(Means::to_string).collect())),
        ("Made ready", words(prepared.iter().map(ToString::to_string).collect())),
        ("Food", format!("{} on full rations", counted(stores.food_days, "day", "days"))),
        ("Water", format!("{} in the butts, if the well is lost", counted(stores.water_days, "day", "days"))),
        (
            "Other mouths",
            format!("{} of the household, and {}", stores.household, counted(stores.horses, "horse", "horses")),
        ),
        ("Season", plan.season.to_string()),
        ("Relief", relief.unwrap_or_default()),
        ("Last day", plan.deadline.map(|day| day.to_string()).unwrap_or_default()),
    ];
    let engine = |means: &Means| {
        let value = |figure: &str| rules.worded(&format!("{{{means}.{figure}}}"));
        let range = format!("{} to {} m", value("nearest"), value("furthest"));
        [
            capitalised(&means.to_string()),
            value("days"),
            value("crew"),
            range,
            value("shots"),
            value("hit"),
            value("damage"),
        ]
    };
    let engines = means.iter().filter(|it| matches!(it, Means::Ballista | Means::Mangonel | Means::Trebuchet));
    let rows: Vec<_> = engines.map(|it| engine(it).map(Text::from)).collect();
    let heads = ["Engine", "Days to make", "Crew", "Range", "Shots a day", "Hits, at best", "Damage a hit"];
    let engines = (!rows.is_empty()).then(|| Block::section("engines", "Engines", vec![Block::table(heads, rows)]));
    let how = Block::paragraph("The days are played by sections D1 to D7 of the rule book.");
    Block::section("siege", "The siege", [how, Block::facts(facts)].into_iter().chain(engines).collect())
}

fn diary() -> Block {
    const DAYS: u32 = 40;
    let heads = ["Day", "Besiegers' orders", "Garrison's orders", "Damage and losses", "Food left", "Resolve"];
    let row =
        |day: u32| std::array::from_fn(|column| if column == 0 { day.to_string().into() } else { Text::default() });
    Block::section("diary", "Diary", vec![Block::table(heads, (1..=DAYS).map(row))])
}
