//! `escalade table`.

use escalade::{FightOptions, TableGame};

use crate::program::Desk;

const SMALL: &str =
    "table --seed 4 --wealth poorest --ground flat --size 4x3ft --attacker vikings:40 --defender saxons:16";
/// With nothing to search for, a game takes only the trials that measure it.
const TERMS: &str = "--target 6 --turns 8";

#[test]
fn a_game_is_fair_on_other_dice_and_its_sheets_hold_it() {
    let desk = Desk::new();
    let made = desk.json(&format!("{SMALL} -o game.toml -o game.md -o game.pdf"));
    assert!(made["advice"].is_null() && made["turns"].as_u64() <= Some(12), "{made}");
    let forecast = desk.json("forecast game.toml --seed 99 --trials 400");
    assert!((140..=260).contains(&forecast["attacker_wins"].as_u64().unwrap()), "{forecast}");

    let fought = desk.json("siege game.toml --seed 5 -o game.json");
    assert_eq!([&fought["attacker"]["men"], &fought["defender"]["men"], &fought["attacks_without_dice"]], [40, 16, 0]);
    desk.run("replay game.json --verify");

    let sheets = desk.text("game.md");
    for words in ["Initiative", "deploys first", "Turn track", "Where ladders go", "Solo chart", "95% confidence"] {
        assert!(sheets.contains(words), "no `{words}`");
    }
    assert!(["L×W×H", "Shut gates and doors", "Broken at"].iter().all(|words| sheets.contains(words)));
    assert!(!sheets.contains("d100") && !sheets.contains("lances"));
    assert!(desk.bytes("game.pdf").starts_with(b"%PDF"));

    assert_eq!(desk.json("table game.toml"), made);
    assert_eq!(desk.call("table game.toml --size 4x3ft").err, "");
    let again = TableGame::new("4", &FightOptions::scenario(&desk.bytes("game.toml")).unwrap()).unwrap();
    assert_eq!(again.scenario().unwrap(), desk.text("game.toml"));
}

#[test]
fn every_kind_of_game_is_made_and_fought() {
    let desk = Desk::new();
    for game in ["breach", "gate", "sally", "raid", "last-stand"] {
        let made = desk.json(&format!("{SMALL} {TERMS} --game {game} -o {game}.toml -o {game}.md"));
        assert_eq!(made["table"]["game"], game);
        assert!(made["attacks"].as_u64() > Some(0), "{made}");
        assert!(desk.json(&format!("siege {game}.toml -o {game}.json"))["turns"].as_u64() <= Some(8));
        desk.run(&format!("replay {game}.json --verify"));
    }
}

#[test]
fn linked_games_carry_losses_over() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} {TERMS} --kind siege -o one.toml"));
    desk.refuses("table one.toml --lost 41,0", &["cannot have lost 41"]);
    desk.run("table one.toml --lost 10,4 -o two.toml");
    let second = desk.json("siege two.toml -o two.json");
    assert_eq!([&second["attacker"]["men"], &second["defender"]["men"]], [35, 14]);
    desk.refuses("table one.toml --after two.json", &["not of this game"]);
    desk.run("table two.toml --after two.json -o three.toml");
    desk.refuses("table three.toml --lost 1,1", &["no game follows"]);
}

#[test]
fn figures_that_make_no_fair_game_get_advice() {
    let line = "table --seed 4 --wealth poorest --ground flat --size 4x3ft --attacker vikings:6 --defender saxons:60";
    let made = Desk::new().json(&format!("{line} --game last-stand --turns 6"));
    assert!(made["chance"].as_f64() < Some(0.4) && made["advice"].as_str().unwrap().contains("the attacker"), "{made}");
}

#[test]
fn what_cannot_be_a_table_is_refused() {
    let desk = Desk::new();
    desk.refuses("table --seed 4 --size big", &["6x4ft"]);
    desk.refuses("table --seed 4 --size 1x1ft", &["cannot be 1x1ft"]);
    desk.refuses("table --seed 4 --kind field", &["castle"]);
    desk.refuses("table --seed 4 --game sally --ladders 3", &["no wall"]);
}

#[test]
fn a_quick_question_says_what_a_ladder_implies() {
    let ended = Desk::new().call("odds --attacker '1 axemen ladder' --rules table-pace");
    assert!(ended.err.contains("behind battlements") && ended.out.contains("1d8"), "{ended:?}");
}
