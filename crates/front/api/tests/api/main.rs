//! Calls the routes as the page does, over a store in memory.

#![allow(clippy::disallowed_methods, reason = "these tests read the docs and write generated files")]

mod adventure;
mod armies;
mod castles;
mod files;
mod folio;
mod forecasts;
mod play;
mod realms;
mod table;
mod vaults;
mod wire;

use escalade_api::{App, Call, Reply};
use escalade_base::{Fault, Result};
use serde_json::{Value, json};

fn call(app: &mut App, route: &str, arguments: &Value, upload: &[u8]) -> Result<Reply> {
    app.answer(route, &Call { arguments: arguments.to_string().as_bytes(), upload })
}

#[track_caller]
fn ask(app: &mut App, route: &str, arguments: Value) -> Value {
    match call(app, route, &arguments, &[]) {
        Ok(Reply::Json(bytes)) => serde_json::from_slice(&bytes).unwrap(),
        Ok(Reply::File { name, .. }) => panic!("{route} gave the file {name}"),
        Err(fault) => panic!("{route}: {fault}"),
    }
}

#[track_caller]
fn fetch(app: &mut App, route: &str, arguments: Value) -> (String, Vec<u8>) {
    match call(app, route, &arguments, &[]).unwrap() {
        Reply::File { name, bytes } => (name, bytes),
        Reply::Json(_) => panic!("{route} gave no file"),
    }
}

#[track_caller]
fn refusal(app: &mut App, route: &str, arguments: Value) -> Fault {
    call(app, route, &arguments, &[]).err().unwrap_or_else(|| panic!("{route} took {arguments}"))
}

#[test]
fn every_route_is_documented() {
    let page = |name| std::fs::read_to_string(format!("../../../docs/{name}.md")).unwrap_or_default();
    let docs = page("web") + &page("playing");
    let missing: Vec<_> = App::routes().filter(|route| !docs.contains(&format!("`{route}`"))).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_route_refuses_what_is_not_its_arguments() {
    let mut app = App::new(escalade_api::Memory::default());
    for route in App::routes().filter(|route| !["files/list", "rules/words", "scenario/list"].contains(route)) {
        for arguments in [json!(7), json!("text"), json!({ "file": "../out.json", "castle": 1, "realm": 1 })] {
            assert!(!refusal(&mut app, route, arguments).remedy.is_empty());
        }
    }
}

#[test]
fn the_calculator_gives_odds_or_a_reason() {
    let mut app = App::new(escalade_api::Memory::default());
    let melee = json!({ "kind": "melee", "attacker": { "figures": 12 }, "target": { "figures": 10 } });
    let odds = ask(&mut app, "rules/odds", json!({ "situation": melee, "seed": "1" }));
    let chances: Vec<f64> = serde_json::from_value(odds["losses"].clone()).unwrap();
    assert!(chances.len() == 11 && (chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(odds["roll"]["losses"].as_u64().unwrap() <= 10);
    let unarmed = json!({ "kind": "missile", "range": 3, "attacker": { "figures": 1 }, "target": { "figures": 1 } });
    assert!(refusal(&mut app, "rules/odds", json!({ "situation": unarmed })).cause.contains("missile"));
}

#[test]
fn no_route_passes_over_an_argument_that_it_does_not_know() {
    let mut app = App::new(escalade_api::Memory::default());
    for route in App::routes().filter(|route| !["files/list", "rules/words", "scenario/list"].contains(route)) {
        let fault = refusal(&mut app, route, json!({ "umpier": true }));
        assert!(fault.cause.contains("umpier"), "{route}: {fault}");
    }
}
