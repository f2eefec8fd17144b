use escalade_api::folio::Folio;
use escalade_api::{App, Call, Memory, Reply};
use serde_json::{Value, json};

use crate::{ask, call, fetch, refusal};

fn folio(app: &mut App, castle: &Value) -> Folio {
    Folio::open(&fetch(app, "castle/export", json!({ "castle": castle, "format": "json" })).1).unwrap()
}

#[test]
fn a_draft_shows_all_that_fits_and_says_why_the_rest_does_not() {
    let mut app = App::new(Memory::default());
    let sound = ask(&mut app, "castle/draft", json!({ "castle": { "plan": "toy" } }));
    let mut plan = sound["plan"].clone();
    let hall = json!({ "id": "mine", "kind": "building", "use": "hall", "at": plan["ward"][0]["corners"][0] });
    plan["piece"].as_array_mut().unwrap().push(hall);
    let castle = json!({ "plan": "toy", "edit": plan });
    let draft = ask(&mut app, "castle/draft", json!({ "castle": castle }));
    assert_eq!((&sound["problems"], &draft["problems"][0]["id"]), (&json!([]), &json!("mine")));
    assert_eq!((&draft["footprints"], &draft["plan"]), (&sound["footprints"], &plan));
    refusal(&mut app, "castle/save", json!({ "castle": castle }));
}

#[test]
fn names_that_were_given_outlast_an_edit_and_a_roll() {
    let mut app = App::new(Memory::default());
    let mut castle = json!({ "seed": "8", "ground": "flat", "wealth": "middling", "names": { "Smithy": "Forge" } });
    let mut plan = ask(&mut app, "castle/draft", json!({ "castle": castle }))["plan"].take();
    plan["piece"].as_array_mut().unwrap().iter_mut().find(|piece| piece["name"] == "Forge").unwrap()["locked"] =
        json!(true);
    (castle["names"], castle["edit"]) = (json!({}), plan.clone());
    castle["edit"] = ask(&mut app, "castle/roll", json!({ "castle": castle }))["plan"].take();
    assert!(castle["edit"]["piece"] != plan["piece"] && castle["edit"]["ward"] == plan["ward"]);
    assert!(folio(&mut app, &castle).castle.key().iter().any(|entry| entry.name == "Forge"));
}

#[test]
fn names_are_changed_and_stay_text() {
    let mut app = App::new(Memory::default());
    let plan = ask(&mut app, "castle/plan", json!({ "castle": { "seed": "3" } }));
    let [first, second] = [1, 2].map(|place| plan["key"][place]["name"].as_str().unwrap());
    let castle = json!({ "seed": "3", "name": "<b>Keep", "names": { first: "<script>" } });
    let renamed = ask(&mut app, "castle/plan", json!({ "castle": castle, "floor": 0 }));
    assert_eq!(renamed["key"][1]["name"], "<script>");
    let svg = renamed["picture"]["svg"].as_str().unwrap();
    assert!(!svg.contains("<script") && !svg.contains("<b>"));
    let twice = json!({ "castle": { "seed": "3", "names": { first: second } } });
    assert!(refusal(&mut app, "castle/plan", twice).cause.contains("something else"));
}

#[test]
fn a_saved_castle_opens_as_it_was_and_follows_its_file() {
    let store = Memory::default();
    let (mut app, mut other) = (App::new(store.clone()), App::new(store));
    let recipe = json!({ "seed": "4", "wealth": "poorest", "name": "Fort" });
    let saved = ask(&mut app, "castle/save", json!({ "castle": recipe }));
    assert_eq!(saved, ask(&mut app, "castle/save", json!({ "castle": recipe })), "the same castle is kept once");
    let saved = json!({ "file": saved["file"] });
    assert_eq!(folio(&mut app, &saved), folio(&mut app, &recipe));

    ask(&mut other, "files/remove", saved.clone());
    let again = ask(&mut other, "castle/save", json!({ "castle": { "seed": "5", "name": "Fort" } }));
    assert_eq!(saved["file"], again["file"]);
    assert_eq!(folio(&mut app, &saved).castle.seed, 5.into());
}

#[test]
fn a_castle_stands_where_it_is_put_on_an_elevation_file() {
    let mut app = App::new(Memory::default());
    let rows: String = (0..80).map(|row| format!("{} ", 100 + row / 4).repeat(80) + "\n").collect();
    let grid = format!("ncols 80\nnrows 80\nxllcorner 0\nyllcorner 0\ncellsize 20\n{rows}");
    call(&mut app, "files/add", &json!({ "file": "vale.asc" }), grid.as_bytes()).unwrap();
    let castle = json!({ "ground": "vale.asc", "wealth": "poorest", "at": [700, 900] });
    assert_eq!(ask(&mut app, "castle/plan", json!({ "castle": castle }))["site"], json!([700.0, 900.0]));
    let country = ask(&mut app, "castle/ground", json!({ "castle": castle }));
    assert!((country["picture"]["bounds"]["max"][0].as_f64().unwrap() - 1600.0).abs() < 25.0);
}

#[test]
fn the_tournament_can_be_run_again() {
    let mut app = App::new(Memory::default());
    let mut castles = (1..20).map(|seed| json!({ "seed": seed.to_string(), "wealth": "grand" }));
    let castle = castles.find(|castle| call(&mut app, "castle/tournament", &json!({ "castle": castle }), &[]).is_ok());
    let [first, again, other] =
        ["a", "a", "b"].map(|seed| ask(&mut app, "castle/tournament", json!({ "castle": castle, "seed": seed })));
    assert_eq!((&first, &first["entrants"]), (&again, &other["entrants"]));
    assert_ne!(first["rounds"], other["rounds"]);
    assert_eq!(first["rounds"].as_array().unwrap().len(), 3);
}

#[test]
fn files_that_go_together_come_as_one_archive() {
    let mut app = App::new(Memory::default());
    let castle = json!({ "seed": "4", "wealth": "poorest", "name": "Fort" });
    let asked = json!({ "castle": castle, "format": "foundry.json", "building": "1" });
    let (name, bytes) = fetch(&mut app, "castle/export", asked);
    let archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let stem = name.strip_suffix("-foundry-json.zip").unwrap();
    assert!(["json", "jpg"].iter().all(|end| archive.index_for_name(&format!("{stem}.foundry.{end}")).is_some()));
}

#[test]
fn saving_again_replaces_ones_own_save_and_no_other() {
    let mut app = App::new(Memory::default());
    let mut save = |seed: &str, over: &Value| {
        ask(
            &mut app,
            "castle/save",
            json!({ "castle": { "seed": seed, "wealth": "poorest", "name": "Кремль" }, "over": over }),
        )
    };
    let [first, second, again] = ["4", "5", "5"].map(|seed| save(seed, &Value::Null));
    assert_eq!([&first["file"], &second["file"], &again["file"]], ["кремль.json", "кремль-2.json", "кремль-2.json"]);
    assert_eq!(save("6", &first)["file"], "кремль.json");
    assert_eq!(save("7", &first)["file"], "кремль-3.json", "the file has changed since `first`");
}

#[test]
fn downloads_that_differ_have_different_names() {
    let mut app = App::new(Memory::default());
    let wanted = [
        (json!({ "format": "svg" }), "fort.svg"),
        (json!({ "format": "svg", "players": true }), "fort-players.svg"),
        (json!({ "format": "svg", "floor": 0, "grid": true, "look": "print" }), "fort-ground-floor-grid-ink.svg"),
        (json!({ "format": "md", "floor": 0, "grid": true }), "fort.md"),
        (json!({ "format": "pdf", "paper": "a3" }), "fort-a3.pdf"),
    ];
    for (mut asked, name) in wanted {
        asked["castle"] = json!({ "seed": "4", "wealth": "poorest", "name": "Fort" });
        assert_eq!(fetch(&mut app, "castle/export", asked).0, name);
    }
}

#[test]
fn no_players_copy_holds_the_seed() {
    const SEED: &str = "open-sesame";
    let mut app = App::new(Memory::default());
    let castle = json!({ "seed": SEED, "wealth": "poorest" });
    let holds_seed = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(SEED);
    // The other formats are pictures, or are made of these.
    for format in ["geojson", "svg", "html", "md", "glb"] {
        let mut copy = |players| {
            fetch(&mut app, "castle/export", json!({ "castle": castle, "format": format, "players": players })).1
        };
        assert!(holds_seed(&copy(false)) && !holds_seed(&copy(true)), "{format}");
    }
    for route in ["castle/plan", "castle/gazetteer", "castle/model"] {
        let reply = call(&mut app, route, &json!({ "castle": castle, "players": true }), &[]).unwrap();
        let (Reply::Json(bytes) | Reply::File { bytes, .. }) = reply;
        assert!(!holds_seed(&bytes), "{route}");
    }
    let whole = json!({ "castle": castle, "format": "json", "players": true });
    assert!(refusal(&mut app, "castle/export", whole).cause.contains("every secret"));
}

#[test]
fn a_wrong_recipe_is_refused() {
    let mut app = App::new(Memory::default());
    let wrong = [
        json!({ "wealth": "vast" }),
        json!({ "rock": 9 }),
        json!({ "walls": 0 }),
        json!({ "style": ["spires"] }),
        json!({ "name": " " }),
        json!({ "at": [1e300, 0] }),
        json!({ "at": [-5, -5] }),
        json!({ "edit": { "ward": [{ "corners": [] }] } }),
        json!({ "edit": { "ward": [{ "corners": [[0, 0], [0, 0], [0, 0]] }] } }),
        json!({ "edit": { "ward": [{ "corners": [[0, 0], [60, 60], [60, 0], [0, 60]] }] } }),
        json!({ "edit": { "ward": [{ "corners": [[600, 0], [660, 0], [660, 60], [600, 60]] }] } }),
        json!({ "file": "none.json" }),
        json!({ "ground": "none.asc" }),
    ];
    for castle in wrong {
        assert!(!refusal(&mut app, "castle/plan", json!({ "castle": castle })).remedy.is_empty());
    }
}

#[test]
fn the_first_module_answers_as_the_whole_does_or_not_at_all() {
    let first = |route, castle: &Value| {
        let arguments = json!({ "castle": castle }).to_string();
        App::new(Memory::default()).answer_first(route, &Call { arguments: arguments.as_bytes(), upload: &[] })
    };
    for route in ["castle/plan", "castle/gazetteer"] {
        let castle = json!({ "seed": "4", "wealth": "poorest", "ground": "river", "name": "Den" });
        let Some(Ok(Reply::Json(bytes))) = first(route, &castle) else { panic!("{route} was not answered") };
        let whole = ask(&mut App::new(Memory::default()), route, json!({ "castle": castle }));
        assert!(serde_json::from_slice::<Value>(&bytes).unwrap() == whole);
        let renamed = json!({ "names": { "Barracks": "Den" } });
        for castle in [json!({ "file": "a.json" }), json!({ "ground": "a.asc" }), json!({ "hold": "A" }), renamed] {
            assert!(first(route, &castle).is_none(), "{castle}");
        }
    }
}
