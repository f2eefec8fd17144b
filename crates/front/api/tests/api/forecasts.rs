use escalade_api::spec::{CastleSpec, FightSpec};
use escalade_api::{App, FileName, Memory, Store};
use escalade_game::{Record, Variant};
use escalade_rules::Rules;
use serde_json::{Value, json};

use crate::adventure::NoFiles;
use crate::{ask, fetch, refusal};

#[test]
fn trials_are_the_same_however_they_are_batched() {
    let mut app = App::new(Memory::default());
    let fight = json!({ "kind": "assault", "castle": { "seed": "4", "wealth": "poorest" } });
    let mut trials = |from, count| {
        let batch = ask(&mut app, "forecast/trials", json!({ "fight": fight, "from": from, "count": count }));
        batch["verdicts"].as_array().unwrap().clone()
    };
    let whole = trials(0, 3);
    assert_eq!(whole, [trials(0, 1), trials(1, 2)].concat());
    assert_eq!(ask(&mut app, "forecast/summary", json!({ "verdicts": whole }))["trials"], 3);

    let saved = ask(&mut app, "forecast/record", json!({ "fight": fight, "from": 2 }));
    let record = Record::open(&fetch(&mut app, "files/download", saved).1).unwrap();
    assert_eq!(json!(record.verdict), whole[2]);
    assert!(refusal(&mut app, "forecast/trials", json!({ "fight": fight, "count": 501 })).cause.contains("too many"));
}

fn assault() -> Value {
    json!({ "kind": "assault", "attacker": "band.toml", "castle": { "seed": "4", "wealth": "poorest", "ground": "flat" } })
}

fn write_band(store: &Memory, men: u32) {
    let rules = Rules::standard();
    let toml = escalade_rules::muster(&rules, "vikings", men, &1.into()).unwrap().to_toml(&rules);
    store.write(&FileName::new("band.toml").unwrap(), toml.as_bytes()).unwrap();
}

#[test]
fn trials_of_an_army_that_has_since_been_edited_are_not_reported() {
    let (store, fight) = (Memory::default(), assault());
    let mut app = App::new(store.clone());
    assert_eq!(ask(&mut app, "forecast/check", json!({ "fight": fight }))["missing"], json!(["band.toml"]));
    write_band(&store, 30);
    let edition = ask(&mut app, "forecast/check", json!({ "fight": fight }))["ready"]["edition"].take();
    let verdicts = ask(&mut app, "forecast/trials", json!({ "fight": fight, "count": 1 }))["verdicts"].take();
    let reported = json!({ "fight": fight, "edition": edition, "verdicts": verdicts });
    assert_eq!(fetch(&mut app, "forecast/report", reported.clone()).0, "forecast.html");

    write_band(&store, 31);
    for route in ["forecast/trials", "forecast/findings", "forecast/record"] {
        let asked = json!({ "fight": fight, "edition": edition });
        assert!(refusal(&mut app, route, asked).cause.contains("changed"), "{route}");
    }
    let unmarked = json!({ "fight": fight, "verdicts": verdicts });
    for asked in [reported, unmarked] {
        assert!(refusal(&mut app, "forecast/report", asked).cause.contains("changed"));
    }
}

#[test]
fn every_shipped_scenario_is_listed_and_opens_with_no_warning_of_its_own() {
    let mut app = App::new(Memory::default());
    let listed = ask(&mut app, "scenario/list", json!({}))["scenarios"].take();
    assert_eq!(listed.as_array().unwrap().len(), std::fs::read_dir("scenarios").unwrap().count());
    for shipped in listed.as_array().unwrap() {
        let opened = ask(&mut app, "scenario/open", json!({ "scenario": shipped["scenario"] }));
        assert_eq!((&opened["name"], &opened["warnings"]), (&shipped["name"], &json!([])));
    }
}

#[test]
fn a_route_refuses_a_field_that_would_have_no_effect_and_names_it() {
    let mut app = App::new(Memory::default());
    for (fight, field) in [
        (json!({ "kind": "assault", "stores": 5 }), "stores"),
        (json!({ "kind": "field", "castle": { "wealth": "rich" } }), "wealth"),
        (json!({ "castle": { "file": "keep.json", "moat": "wet" } }), "moat"),
        (json!({ "castle": { "cell": 5 } }), "cell"),
        (json!({ "deadline": 0 }), "deadline"),
    ] {
        let fault = refusal(&mut app, "fight/new", json!({ "matchup": fight }));
        assert_eq!(fault.fields[0].name, field, "{fault}");
    }
}

#[test]
fn further_works_are_built_in_the_castles_own_tradition() {
    let castle = json!({ "seed": "4", "wealth": "middling", "tradition": "levantine", "style": ["no-hoardings"] });
    let spec: FightSpec = serde_json::from_value(json!({ "kind": "assault", "castle": castle })).unwrap();
    let fight = spec.gather(Rules::standard(), &mut NoFiles, CastleSpec::build).unwrap().surveyed();
    let hoarded = fight.varied(Variant::Works(0)).unwrap().unwrap();
    let [before, after] = [&fight, &hoarded].map(|it| it.site.castle().unwrap());
    assert!(after.facts.style.hoardings);
    assert_eq!(after.tradition, before.tradition);
}
