//! The table's screen: a game, its companion, and the first game.

use escalade_api::{App, Memory};
use escalade_base::Seed;
use escalade_game::table::{Course, Fairness, first};
use serde_json::{Value, json};

use crate::{ask, fetch, refusal};

/// A game, and the events that the page keeps of it.
struct Table {
    app: App,
    fight: Value,
    events: Vec<Value>,
}

impl Table {
    fn new() -> Table {
        let mut app = App::new(Memory::default());
        let fight = json!({
            "castle": { "seed": "4", "wealth": "poorest", "ground": "flat" },
            "attacker": [{ "people": "vikings", "men": 40 }],
            "defender": [{ "people": "saxons", "men": 16 }],
            "table": {
                "size": "4x3ft", "game": "escalade", "target": 6, "turns": 6, "ladders": 3, "round": 1,
                "attacker_reserve": [0, 0], "defender_reserve": [0, 0],
            },
            "with": ["ladders"],
            "prepared": [],
        });
        let fight = ask(&mut app, "table/design", json!({ "fight": fight }))["fight"].take();
        Table { app, fight, events: Vec::new() }
    }

    fn with(&self, mut arguments: Value) -> Value {
        (arguments["fight"], arguments["events"], arguments["seed"]) =
            (self.fight.clone(), json!(self.events), json!("1"));
        arguments
    }

    #[track_caller]
    fn play(&mut self, act: Value) -> Value {
        let arguments = self.with(json!({ "act": act }));
        let tally = ask(&mut self.app, "table/play", arguments);
        self.events.extend(tally["events"].as_array().unwrap().iter().cloned());
        tally
    }
}

#[test]
fn the_companion_takes_the_players_dice() {
    let mut table = Table::new();
    let units = table.play(Value::Null)["units"].take();
    let of = |side: &str| {
        let mut own = units.as_array().unwrap().iter().filter(|it| it["side"] == side);
        own.find(|it| it["figures"].as_u64() >= Some(3)).unwrap().clone()
    };
    let (climber, guard) = (of("attacker"), of("defender"));
    let aimed = table.with(json!({ "unit": guard["id"], "target": climber["id"] }));
    let how = ask(&mut table.app, "table/attack", aimed.clone())["how"].take();
    let how = json!({ "blows": "melee", "figures": 3, "exposed": 1, "from": "wall", "at": "ladder" })
        .as_object()
        .unwrap()
        .iter()
        .fold(how, |mut how, (name, value)| {
            how[name] = value.clone();
            how
        });
    let mut aimed = aimed;
    aimed["how"] = how.clone();
    let dice = vec![4; ask(&mut table.app, "table/attack", aimed)["dice"].as_u64().unwrap() as usize];
    let attack = |dice: &[u8], save: u8| {
        let saves = vec![save; dice.len()];
        json!({ "note": { "attack": { "unit": guard["id"], "target": climber["id"], "how": how, "dice": dice, "saves": saves } } })
    };
    let left = |tally: &Value| tally["units"][climber["id"].as_u64().unwrap() as usize]["figures"].as_u64().unwrap();
    let had = climber["figures"].as_u64().unwrap();
    assert_eq!(left(&table.play(attack(&dice, 10))), had);
    assert_eq!(left(&table.play(attack(&dice, 1))), had - 1);
    let wrong = table.with(json!({ "act": attack(&[13], 1) }));
    assert!(refusal(&mut table.app, "table/play", wrong).cause.contains("not a face"));

    let check = json!({ "note": { "morale": { "unit": climber["id"], "rally": false, "dice": [10, 10] } } });
    table.play(check.clone());
    assert_eq!(left(&table.play(check)), 0);
    let off =
        table.with(json!({ "act": { "note": { "put": { "unit": guard["id"], "at": [99, 1], "on": "ground" } } } }));
    assert!(refusal(&mut table.app, "table/play", off).cause.contains("off the table"));
    assert!(table.play(json!({ "note": { "end-turn": { "score": 6 } } }))["result"].is_string());

    let next = ask(&mut table.app, "table/design", json!({ "fight": table.fight, "after": table.events }));
    assert_eq!(next["fight"]["table"]["absent"], json!([had / 2, 0]));
}

#[test]
fn the_captain_gives_his_orders_in_inches_until_the_game_ends() {
    let (mut table, mut told) = (Table::new(), String::new());
    let mut tally = table.play(Value::Null);
    while tally["result"].is_null() {
        for act in [json!({ "moves": "attacker" }), json!({ "moves": "defender" }), json!({ "shots": "defender" })] {
            tally = table.play(act);
            told += &tally["lines"].to_string();
        }
        tally = table.play(json!({ "note": { "end-turn": { "score": tally["score"] } } }));
    }
    assert!(told.contains('″') && told.contains("ladder"), "{told}");
    assert!(fetch(&mut table.app, "table/file", json!({ "fight": table.fight })).1.starts_with(b"%PDF"));
}

#[test]
fn the_first_game_is_the_one_in_the_book_and_is_fair() {
    let stage = escalade_api::table::first_game().unwrap();
    let top = &stage.site().table.as_ref().unwrap().top;
    let places: Vec<f64> = top.places.iter().map(|&place| top.frame.inches(place).x.round()).collect();
    assert_eq!((&places[..], top.strip), (&first::PLACES[..], Some(first::STRIP)));
    let run = &|trials, fight: &(dyn Fn(u32) -> Course + Sync)| (0..trials).map(fight).collect();
    let chance = Fairness::of(&stage, &Seed::default(), run).chance;
    assert!((0.4..=0.6).contains(&chance), "{chance}");
}

#[test]
fn the_guided_game_explains_an_attack_and_ends() {
    let (mut app, mut orders, mut is_explained) = (App::new(Memory::default()), Vec::new(), false);
    loop {
        let lesson = ask(&mut app, "table/lesson", json!({ "seed": "1", "orders": orders }));
        is_explained |=
            lesson["beats"].as_array().unwrap().iter().any(|it| it["tip"].is_string() && it["attack"].is_array());
        if lesson["result"].is_string() {
            break;
        }
        let choice = &lesson["choices"][0];
        orders.push(if orders.is_empty() { json!([[choice["unit"], choice["places"][0][0]]]) } else { json!([]) });
    }
    assert!(is_explained && orders.len() <= first::TURNS as usize);
}
