//! What users saved with any release opens whole. `tests/kept` holds a sample of each version of each format; a sample
//! is never made again.

use std::io::Read;

use serde_json::Value;

use crate::program::Desk;

pub fn sample(name: &str) -> Vec<u8> {
    let packed = std::fs::read(format!("{}/tests/kept/{name}.gz", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

/// A later release may add to a file, but may not drop or change what it held.
fn assert_within(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => old
            .iter()
            .filter(|(key, _)| *key != "version")
            .for_each(|(key, value)| assert_within(value, &new[key], &format!("{place}.{key}"))),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_within(old, new, place));
        }
        _ => assert!(old == new, "{place} has changed"),
    }
}

#[test]
fn saved_things_open_and_are_saved_again_whole() {
    for (command, name) in [
        ("export", "castle-1.json"),
        ("export", "castle-2.json"),
        ("replay", "record-1-siege.json"),
        ("replay", "record-1-field.json"),
        ("realm", "realm-1.json"),
        ("campaign", "campaign-1.json"),
        ("realm", "realm-2.json"),
        ("campaign", "campaign-2.json"),
        ("muster --check", "army-1.json"),
    ] {
        let desk = Desk::new();
        desk.write(name, sample(name));
        desk.run(&format!("{command} {name} -o again.json -o report.md"));
        let [old, new] = [name, "again.json"].map(|file| serde_json::from_slice(&desk.bytes(file)).unwrap());
        assert_within(&old, &new, name);
        assert!(desk.text("report.md").starts_with("# "), "{name} has no report");
    }
}

#[test]
fn an_old_castle_and_an_old_plan_are_built_again() {
    let desk = Desk::new();
    let castle = |file| serde_json::from_slice::<Value>(&desk.bytes(file)).unwrap()["castle"].take();
    for name in ["castle-1.json", "castle-2.json", "plan-1.plan.toml"] {
        desk.write(name, sample(name));
    }
    desk.run("export castle-1.json -o old.plan.toml");
    for (plan, saved) in [("old.plan.toml", "castle-1.json"), ("plan-1.plan.toml", "castle-2.json")] {
        desk.run(&format!("castle --plan {plan} -o again.json"));
        for list in ["wards", "pieces", "roads"] {
            assert!(castle("again.json")[list] == castle(saved)[list], "{plan} gives other {list}");
        }
    }
}

#[test]
fn a_realm_s_castle_and_a_campaign_s_fights_are_those_that_were_stored() {
    let desk = Desk::new();
    ["realm-2.json", "campaign-2.json"].into_iter().for_each(|name| desk.write(name, sample(name)));
    desk.run("realm realm-2.json --castle Rocheperdu -o castle.json");
    let saved: Value = serde_json::from_slice(&desk.bytes("castle.json")).unwrap();
    let count = |list: &str| saved["castle"][list].as_array().unwrap().len();
    assert_eq!((count("pieces"), count("parts")), (50, 362));
    assert_eq!(saved["lore"]["household"][2]["name"], "Florent Doucet");

    let campaign: Value = serde_json::from_slice(&desk.bytes("campaign-2.json")).unwrap();
    for fight in campaign["fights"].as_array().unwrap() {
        let told = desk.json(&format!("campaign campaign-2.json --fight {} -o fight.html", fight["number"]));
        assert_within(&fight["verdict"], &told, "verdict");
    }
    desk.run("campaign campaign-2.json --castle Pietrasanta -o battered.json");
    let battered: Value = serde_json::from_slice(&desk.bytes("battered.json")).unwrap();
    let hurt = battered["castle"]["parts"].as_array().unwrap().iter().filter(|part| !part["damage"].is_null());
    let hurt: Value = hurt.map(|part| serde_json::json!([part["id"], part["damage"]])).collect();
    assert_eq!(hurt, serde_json::json!([[272, 133], [299, 30], [334, 30], [469, 10]]));
}

#[test]
fn typed_files_keep_their_meaning() {
    let desk = Desk::new();
    for name in ["army-1.toml", "rules-1.toml", "scenario-1.toml"] {
        desk.write(name, sample(name));
    }
    assert_eq!(desk.json("muster army-1.toml")["heads"], 45);
    assert!(desk.run("rules shock.rear --rules rules-1.toml").contains('7'));
    let fought = desk.json("siege scenario-1.toml --seed 1");
    assert_eq!([&fought["attacker"]["men"], &fought["defender"]["men"]], [45, 10]);
}

#[test]
fn an_old_castle_is_given_scenery_once_and_keeps_it() {
    let desk = Desk::new();
    let read = |file| serde_json::from_slice::<Value>(&desk.bytes(file)).unwrap();
    desk.write("old.json", sample("castle-2.json"));
    desk.run("export old.json -o dressed.json");
    assert!(read("old.json")["castle"]["scenery"].is_null());
    let mut dressed = read("dressed.json");
    let props = dressed["castle"]["scenery"]["props"].as_array_mut().unwrap();
    assert!(props.len() > 50);
    props.truncate(3);
    desk.write("swept.json", dressed.to_string());
    desk.run("export swept.json -o again.json");
    assert_eq!(read("again.json")["castle"]["scenery"], dressed["castle"]["scenery"]);
}
