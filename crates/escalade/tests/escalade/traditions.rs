use escalade::{Castle, CastleOptions, Climate, Voice};
use serde_json::json;

use crate::program::Desk;

/// The fifth tradition, as the manual gives it.
fn roman() -> &'static str {
    let manual = include_str!("../../../../docs/traditions.md");
    let block = &manual[manual.find("# roman.toml").unwrap()..];
    &block[..block.find("```").unwrap()]
}

#[test]
fn the_manual_s_roman_fort_is_built_and_held_by_romans_and_its_save_needs_no_other_file() {
    let desk = Desk::new();
    desk.write("roman.toml", roman());
    let made = desk.json("castle --seed 4 --wealth rich --tradition roman.toml -o fort.json -o fort.md");
    assert_eq!(made["tradition"], "roman");
    for words in ["Principia", "prefect", "Granary"] {
        assert!(desk.text("fort.md").contains(words), "{words}");
    }
    std::fs::remove_file(desk.path("roman.toml")).unwrap();
    desk.run("export fort.json -o again.md -o fort.plan.toml");
    assert_eq!(desk.text("again.md"), desk.text("fort.md"));
    assert_eq!(desk.json("castle --plan fort.plan.toml")["tradition"], "roman");
    desk.run("siege --seed 1 --kind assault --castle fort.json --attacker saxons:40 -o fight.md");
    assert!(desk.text("fight.md").to_lowercase().contains("legionaries"));
}

#[test]
fn a_tradition_brings_its_climate_unless_another_is_given() {
    let desk = Desk::new();
    for (flags, climate) in [("", "arid"), ("--climate boreal", "boreal")] {
        let made = desk.json(&format!("castle --seed 1 --wealth poorest --tradition levantine {flags}"));
        assert_eq!((&made["tradition"], &made["climate"]), (&json!("levantine"), &json!(climate)));
    }
}

#[test]
fn a_slip_is_refused_with_its_file_and_line() {
    let desk = Desk::new();
    desk.refuses("castle --tradition dred", &["did you mean `dread`"]);
    desk.run("tradition northern -o mine.toml");
    desk.write("mine.toml", desk.text("mine.toml").replacen("elongated", "elongate", 1));
    desk.refuses("castle --tradition mine.toml -o map.svg", &["mine.toml", "line 16", "did you mean `elongated`"]);
}

#[test]
fn plans_and_scenarios_name_a_tradition_beside_them() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("game")).unwrap();
    desk.write("game/roman.toml", roman());
    desk.write(
        "game/plan.toml",
        "tradition = 'roman.toml'\nclimate = 'arid'\n[[ward]]\ncorners = [[0, 0], [70, 0], [70, 60], [0, 60]]",
    );
    let made = desk.json("castle --seed 1 --plan game/plan.toml");
    assert_eq!((&made["tradition"], &made["climate"]), (&json!("roman"), &json!("arid")));
    let castle = "[castle]\ntradition = 'roman.toml'\nwealth = 'poorest'\nclimate = 'boreal'\nvoice = 'grim'";
    desk.write("game/fight.toml", format!("kind = 'assault'\n{castle}"));
    desk.run("siege game/fight.toml --seed 1 -o after.castle.json");
    let after = desk.json("export after.castle.json -o after.svg");
    assert_eq!((&after["tradition"], &after["climate"]), (&json!("roman"), &json!("boreal")));
}

#[test]
fn a_realm_s_kingdoms_take_traditions_in_turn_and_build_in_them() {
    let desk = Desk::new();
    let realm =
        desk.json("realm --seed 2 --castles 6 --kingdoms 2 --tradition northern,dread --climate arid -o r.json");
    for (nth, tradition) in ["northern", "dread"].into_iter().enumerate() {
        let kingdom = &realm["kingdoms"][nth];
        assert_eq!(kingdom["tradition"], tradition);
        let made = desk.json(&format!("realm r.json --castle '{}' -o {nth}.md", kingdom["seat"].as_str().unwrap()));
        assert_eq!((&made["tradition"], &made["climate"]), (&json!(tradition), &json!("arid")));
    }
}

#[test]
fn the_library_builds_what_the_command_builds() {
    let desk = Desk::new();
    desk.write("roman.toml", roman());
    desk.run("castle --seed 2 --tradition roman.toml --climate arid --voice grim -o fort.json");
    let options = CastleOptions::new().own_tradition(roman()).unwrap().climate(Climate::Arid).voice(Voice::Grim);
    assert!(Castle::generate("2", &options).unwrap().save() == desk.bytes("fort.json"));
    assert!(CastleOptions::new().tradition("dred").is_err());
}

#[test]
fn ground_whose_lines_all_but_coincide_can_be_drawn() {
    let castle = "castle --seed 733 --tradition dread --climate boreal --ground hills";
    let desk = Desk::new();
    desk.run(&format!("{castle} --birds-eye --width 400 -o view.png"));
    assert!(desk.path("view.png").exists());
}
