//! `escalade castle` and `escalade export`.

use serde_json::{Value, json};

use crate::program::Desk;

const SMALL: &str = "castle --seed 1 --wealth poorest --ground flat";
const EXTENSIONS: [&str; 6] = ["json", "geojson", "svg", "png", "html", "md"];

fn every_format(stem: &str) -> String {
    EXTENSIONS.map(|extension| format!("-o {stem}.{extension}")).join(" ")
}

fn parsed(desk: &Desk, name: &str) -> Value {
    serde_json::from_slice(&desk.bytes(name)).unwrap()
}

fn features<'a>(plan: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    plan["features"].as_array().unwrap().iter().filter(move |feature| feature["properties"]["kind"] == kind)
}

fn png_width(bytes: &[u8]) -> u32 {
    assert!(bytes.starts_with(b"\x89PNG"));
    u32::from_be_bytes(bytes[16..20].try_into().unwrap())
}

/// An ESRI grid, 100 cells square, that rises 1 m a cell eastward from 100 m.
fn slope(corner: &str, cell: f64) -> String {
    let row = (100..200).map(|height| height.to_string()).collect::<Vec<_>>().join(" ") + "\n";
    format!("ncols 100\nnrows 100\n{corner}\ncellsize {cell}\n{}", row.repeat(100))
}

#[test]
fn a_saved_castle_exports_the_same_bytes_in_every_format() {
    let desk = Desk::new();
    let made = desk.json(&format!("{SMALL} --width 400 {}", every_format("made")));
    let opened = desk.json(&format!("export made.json --width 400 {}", every_format("opened")));
    for extension in EXTENSIONS {
        assert!(desk.bytes(&format!("made.{extension}")) == desk.bytes(&format!("opened.{extension}")), "{extension}");
    }
    assert_eq!((&made["name"], &made["site"]), (&opened["name"], &opened["site"]));
    assert_eq!(png_width(&desk.bytes("made.png")), 400);
}

#[test]
fn pins_show_in_the_plan_and_the_summary() {
    let desk = Desk::new();
    let pins = "--wealth rich --layout chain --keep round --rock 0 --moat wet --walls 4 --style roofs,no-hoardings";
    let summary = desk.run(&format!("castle --seed raven {pins} --seat --name Ravenmoor --ground flat -o a.geojson"));
    let plan = parsed(&desk, "a.geojson");
    let facts = json!({
        "name": "Ravenmoor", "seed": "raven", "wealth": "rich", "grand": false, "seat": true, "ruin": false,
        "town": false, "layout": "chain", "rock_levels": 0, "moat": "wet", "roofed": true, "hoardings": false,
        "earth": null,
    });
    assert_eq!(plan["castle"], facts);
    assert_eq!(features(&plan, "keep").next().unwrap()["properties"]["shape"], "round");
    for words in ["Ravenmoor (seed \"raven\")", "2 wards in a chain", "wet moat", "Wrote      a.geojson"] {
        assert!(summary.contains(words), "{summary}");
    }
    let grand = desk.json("castle --seed 1 --wealth grand");
    assert_eq!((&grand["wealth"], &grand["grand"], &grand["seed"]), (&json!("richest"), &json!(true), &json!(1)));
}

#[test]
fn the_road_comes_from_the_compass_bearing() {
    let desk = Desk::new();
    for (bearing, axis, sign) in [("north", 1, 1.0), ("270", 0, -1.0)] {
        desk.run(&format!("{SMALL} --rock 0 --road {bearing} -o a.geojson"));
        let plan = parsed(&desk, "a.geojson");
        let road = features(&plan, "road").find(|road| road["properties"]["type"] == "approach").unwrap();
        let start = |axis: usize| road["geometry"]["coordinates"][0][axis].as_f64().unwrap();
        assert!(start(axis) * sign > start(1 - axis).abs(), "{bearing}: {}, {}", start(0), start(1));
    }
}

#[test]
fn wrong_flags_are_refused_with_what_would_work() {
    let desk = Desk::new();
    for (flags, words) in [
        ("--wealth riche", &["rich"][..]),
        ("--ground hils", &["did you mean `hills`", "elevation file"]),
        ("--style roof", &["--style", "did you mean `roofs`"]),
        ("--style roofs,no-roofs", &["contradict"]),
        ("--wealth poorest --layout rings", &["rings", "help:"]),
        ("--rock 2 --moat wet", &["moat", "help:"]),
        ("--at 5", &["two numbers"]),
        ("--at NaN,1", &["two numbers"]),
        ("--at -50,-50", &["outside"]),
        ("--near 44,-71", &["--at"]),
        ("--cell 5", &["--ground"]),
        ("--name ' '", &["name"]),
        ("--count 2", &["{seed}"]),
    ] {
        desk.refuses(&format!("castle --seed 1 {flags} -o a.json"), words);
    }
}

#[test]
fn the_site_is_the_natural_ground_at_the_keep() {
    let desk = Desk::new();
    desk.write("slope.asc", slope("xllcorner 500000\nyllcorner 4000000", 20.0));
    let site = &desk.json("castle --seed 1 --wealth poorest --rock 2 --ground slope.asc --at 700,1200")["site"];
    let [x, y, elevation] = ["x_m", "y_m", "elevation_m"].map(|field| site[field].as_f64().unwrap());
    assert!((x - 700.0).abs() < 40.0 && (y - 1200.0).abs() < 40.0, "{site}");
    assert!((elevation - (99.5 + x / 20.0)).abs() < 0.3, "{site}");
}

#[test]
fn an_outline_in_degrees_is_built_where_it_lies() {
    let desk = Desk::new();
    desk.write("slope.asc", slope("xllcorner 10\nyllcorner 60", 0.0004));
    let ring = [[10.019, 60.0096], [10.021, 60.0096], [10.021, 60.0104], [10.019, 60.0104], [10.019, 60.0096]];
    desk.write("walls.geojson", json!({ "type": "Polygon", "coordinates": [ring] }).to_string());
    let call = "castle --seed 1 --wealth middling --rock 0 --outline walls.geojson";
    let site = &desk.json(&format!("{call} --ground slope.asc"))["site"];
    let [x, y] = ["x_m", "y_m"].map(|field| site[field].as_f64().unwrap());
    assert!((x - 1116.0).abs() < 60.0 && (y - 1114.0).abs() < 50.0, "{site}");

    desk.run(&format!("{call} --ground flat -o a.geojson"));
    let plan = parsed(&desk, "a.geojson");
    let ward = features(&plan, "ward").next().unwrap();
    let corners: Vec<[f64; 2]> = serde_json::from_value(ward["geometry"]["coordinates"][0].clone()).unwrap();
    assert!(corners.iter().all(|[x, y]| (x.abs() - 55.8).abs() < 0.1 || (y.abs() - 44.6).abs() < 0.1), "{corners:?}");
}

#[test]
fn a_batch_is_the_castles_of_its_seeds_on_any_number_of_threads() {
    let desk = Desk::new();
    for threads in ["1", "3"] {
        let mut call = desk.command(&format!("{SMALL} --count 3 -o on{threads}-{{seed}}.json"));
        assert!(call.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
    }
    desk.run("castle --seed 3 --wealth poorest --ground flat -o alone.json");
    assert!(
        desk.bytes("on1-3.json") == desk.bytes("alone.json") && desk.bytes("on3-3.json") == desk.bytes("alone.json")
    );
    assert!(desk.bytes("on1-2.json") != desk.bytes("alone.json"));

    let batch = desk.json("castle --seed a/b --wealth poorest --count 2 -o {seed}.geojson");
    assert_eq!(batch["castles"][1]["seed"], "a/b-1");
    assert_eq!(batch["castles"][1]["files"], json!(["a-b-1.geojson"]));
}

#[test]
fn each_picture_flag_changes_the_picture() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} -o a.json"));
    let flags = ["", "--players", "--grid", "--map-style print", "--floor 0", "--floor 1"].map(String::from);
    let views =
        ["--from N", "--from S", "--from S --map-style print"].map(|flag| format!("--birds-eye --width 200 {flag}"));
    let mut seen = Vec::new();
    for flags in flags.iter().chain(&views) {
        desk.run(&format!("export a.json {flags} -o a.svg"));
        assert!(!seen.contains(&desk.bytes("a.svg")), "`{flags}` changed nothing");
        seen.push(desk.bytes("a.svg"));
    }
    desk.run("export a.json --birds-eye --width 300 -o a.png");
    assert_eq!(png_width(&desk.bytes("a.png")), 300);
    desk.refuses("export a.json --width 900000 -o a.png", &["help:"]);
}

#[test]
fn flags_that_cannot_do_what_they_seem_to_are_warned_of() {
    let warnings = Desk::new().call(&format!("{SMALL} --grid -o a.json")).err;
    assert!(warnings.contains("warning: --grid"), "{warnings}");
}

#[test]
fn players_get_no_seed_and_no_saved_file() {
    let desk = Desk::new();
    desk.refuses(&format!("{SMALL} --players -o a.json -o a.svg"), &["a.json", "every secret"]);
    assert_eq!(desk.files(), [""; 0]);
    desk.run("realm --seed open-sesame --castles 4 --kingdoms 2 -o r.json");
    for call in ["realm r.json", "campaign r.json --years 0"] {
        desk.refuses(&format!("{call} --players -o p.json"), &["every secret"]);
        desk.run(&format!("{call} --players -o p.md -o p.geojson -o p.svg"));
        assert!(["p.md", "p.geojson", "p.svg"].iter().all(|file| !desk.text(file).contains("open-sesame")), "{call}");
    }
}

#[test]
fn a_file_that_is_no_castle_is_said_to_be_what_it_is() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} -o a.json -o a.geojson"));
    let saved = desk.text("a.json");
    for (text, words) in [
        (String::new(), "empty"),
        (saved.chars().take(5000).collect(), "cut short"),
        (desk.text("a.geojson"), "no `format`"),
        (saved.replacen("\"version\":2", "\"version\":9", 1), "version 9"),
        (saved.replacen("\"piece\":0", "\"piece\":99999", 1), "no piece has the id 99999"),
    ] {
        desk.write("bad.json", text);
        desk.refuses("export bad.json -o map.svg", &["bad.json", words, "help:"]);
    }
}

#[test]
fn a_scenes_picture_is_written_beside_it_or_nothing_is() {
    let desk = Desk::new();
    let call = format!("{SMALL} --building 1 --pixels 20");
    let summary = desk.json(&format!("{call} --tabletop roll20 -o a.foundry.json -o a.dd2vtt -o a.zip"));
    assert_eq!(summary["files"], json!(["a.foundry.json", "a.foundry.jpg", "a.dd2vtt", "a.jpg", "a.zip"]));
    assert_eq!(parsed(&desk, "a.foundry.json")["background"]["src"], "a.foundry.jpg");
    desk.refuses(&format!("{call} --tabletop roll20 -o b.dd2vtt -o b.uvtt"), &["b.jpg", "twice"]);
    std::fs::create_dir(desk.path("c.foundry.jpg")).unwrap();
    desk.refuses(&format!("{call} -o c.foundry.json"), &["c.foundry.jpg", "a folder"]);
}

#[test]
fn each_kind_of_pdf_is_written() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} -o a.json"));
    for (flags, shows) in [
        ("--birds-eye --width 200", "/Subtype /Image"),
        ("--paper Letter --pdf booklet", "/Title (Floors)"),
        ("--pdf tiles --square 6", "/Title (Index)"),
    ] {
        desk.run(&format!("export a.json {flags} -o a.pdf"));
        assert!(String::from_utf8_lossy(&desk.bytes("a.pdf")).contains(shows), "{flags}");
    }
    for call in
        ["siege --castle a.json --attacker vikings:40 --seed 1", "muster swiss --men 40 --seed 1", "rules --quick"]
    {
        desk.run(&format!("{call} --paper a3 -o b.pdf"));
        assert!(String::from_utf8_lossy(&desk.bytes("b.pdf")).contains("/MediaBox [0 0 841.8"), "{call}");
    }
    assert!(desk.call("export a.json --ward 1 -o a.pdf").err.contains("warning: --ward"));
}
