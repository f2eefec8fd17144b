//! Any file that the program reads, however it was spoilt, is refused in words or else works.

mod spoil;

use std::ops::Range;
use std::process::Stdio;
use std::time::Duration;

use escalade_base::Seed;
use rayon::prelude::*;

use crate::kept::sample;
use crate::program::Desk;

const FIGHT: &str = "siege --seed 1 --castle castle-1.json";
const OUTLINE: &str = r#"{"type": "FeatureCollection", "features": [{"type": "Feature", "geometry":
    {"type": "Polygon", "coordinates": [[[0.0, 0.0], [60.5, 0.0], [70.0, 40.0], [0.0, 50.0], [0.0, 0.0]]]}}]}"#;
const SITUATION: &str = r#"{"kind": "missile", "range": 26.5, "target": {"figures": 12, "ranks": 2, "hp": 30},
    "attacker": {"figures": 20, "missile": "long-bow", "command": 1, "die": 8, "attacks": 2}}"#;
const SHEET: &str = "Name,People,Type,Men,Role,Under,Move\nJarl,vikings,huscarls,5,commander,,\n\
    Wolves,vikings,axemen,15,,Jarl,10.5\n";
const HEROES: &str = r#"muster = [{ people = "saxons", men = 20, seed = 2 }]
    unit = [{ name = "Brutes", men = 3, times = 2, ac = 15, hp = 60, damage = "2d8+6", fear = 2, move = 9.5 }]
    [[hero]]
    name = "Zoë"
    wounds = 5
    command = 2
    flight = 20
    wall-breaking = 4
    area = { name = "fireball", range = 30, radius = 2.5, die = 8, uses = 2, fire = true }"#;

/// A sound file's name, and calls that between them use all that it holds.
fn subjects() -> Vec<(&'static str, Vec<String>)> {
    let calls = |lines: &[&str]| lines.iter().map(|line| line.replace("FIGHT", FIGHT)).collect();
    let record = "replay FILE -o out.html -o out.svg -o out.castle.json";
    vec![
        (
            "castle-1.json",
            calls(&[
                "export FILE -o out.html -o out.geojson -o out.glb -o out.nav.json",
                "export FILE --floor 0 --ward 1 --pixels 20 -o out.svg -o out.foundry.json",
                "export FILE --birds-eye --width 200 -o out.png -o out.stl",
                "FIGHT --attacker vikings:60 -o out.md",
            ]),
        ),
        ("record-1-siege.json", calls(&[record, "replay FILE -o out.pdf"])),
        ("record-1-field.json", calls(&["replay FILE -o out.html -o out.svg"])),
        // Only this engine's records can be verified.
        ("fresh-siege.json", calls(&["replay FILE --verify"])),
        ("fresh-field.json", calls(&["replay FILE --verify -o out.pdf"])),
        (
            "realm-1.json",
            calls(&["realm FILE -o out.svg -o out.geojson -o out.md", "campaign FILE --seed 1 --years 1"]),
        ),
        ("campaign-1.json", calls(&["campaign FILE --seasons 3 -o out.html", "campaign FILE --fight 1 -o out.md"])),
        ("army-1.json", calls(&["FIGHT --kind assault --attacker FILE -o out.md"])),
        ("heroes.toml", calls(&["muster FILE -o out.html -o out.csv", "FIGHT --attacker FILE -o out.md"])),
        ("army.csv", calls(&["muster FILE -o out.html -o out.toml"])),
        (
            "house.toml",
            calls(&[
                "FIGHT --rules FILE --attacker vikings:60 -o out.md",
                "FIGHT --rules FILE --kind assault --prepared caltrops,spikes,oil --attacker men-at-arms:60 -o out.md",
                "siege --seed 1 --kind field --rules FILE --attacker mongols:30 --defender swiss:30 -o out.md",
            ]),
        ),
        ("scenario-1.toml", calls(&["siege FILE --seed 1"])),
        ("situation.json", calls(&["odds FILE --roll --seed 1"])),
        ("walls.geojson", calls(&["castle --seed 1 --ground flat --outline FILE"])),
        ("western.toml", calls(&["castle --seed 1 --wealth middling --tradition FILE -o out.md -o out.glb"])),
        ("dread.toml", calls(&["castle --seed 2 --wealth middling --tradition FILE -o out.md -o out.svg"])),
    ]
}

fn sound(name: &str) -> Vec<u8> {
    match name {
        "walls.geojson" => OUTLINE.into(),
        "situation.json" => SITUATION.into(),
        "army.csv" => SHEET.into(),
        "heroes.toml" => HEROES.into(),
        "western.toml" | "dread.toml" => Desk::new().run(&format!("tradition {}", name.replace(".toml", ""))).into(),
        "house.toml" => {
            let rules = escalade_rules::Rules::standard();
            let figures = escalade_rules::Book::get().figures().map(|it| (&it.id, rules.number(it.rule)));
            toml::to_string(&figures.collect::<std::collections::BTreeMap<_, _>>()).unwrap().into()
        }
        "fresh-siege.json" => fought("--seed 7 --wealth poorest --attacker vikings:90 --defender-temper bold"),
        "fresh-field.json" => fought("--seed 6 --kind field --attacker mongols:24 --defender swiss:30"),
        _ => sample(name),
    }
}

fn fought(flags: &str) -> Vec<u8> {
    let desk = Desk::new();
    desk.run(&format!("siege {flags} -o fight.json"));
    desk.text("fight.json").into()
}

/// Whether the file was taken, or else what went wrong.
fn tried(name: &str, bytes: &[u8], line: &str) -> Result<bool, String> {
    /// Some minutes' worth, for calls that take a second.
    const MOST_LOOKS: u32 = 20_000;
    let desk = Desk::new();
    ["castle-1.json", "army-1.toml", "rules-1.toml"].into_iter().for_each(|name| desk.write(name, sample(name)));
    desk.write(name, bytes);
    let said = std::fs::File::create(desk.path("said")).unwrap();
    let mut child = desk.command(&line.replace("FILE", name)).stdout(Stdio::null()).stderr(said).spawn().unwrap();
    let mut looks = (0..MOST_LOOKS).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    let status = looks.find_map(|_| child.try_wait().unwrap());
    child.kill().and_then(|()| child.wait()).unwrap();
    match status.map(|status| status.code()) {
        Some(Some(0)) => Ok(true),
        Some(Some(2)) if desk.text("said").contains("help:") => Ok(false),
        // A record of another engine is not bad input, and has its own status.
        Some(Some(1))
            if ["not verified: it was fought by", "help:"].iter().all(|it| desk.text("said").contains(it)) =>
        {
            Ok(false)
        }
        None => Err("it hangs".into()),
        Some(code) => Err(format!("status {code:?}: {:.300}", desk.text("said").trim())),
    }
}

fn survives(seeds: Range<u64>) {
    let mut faults = Vec::new();
    for (name, lines) in subjects() {
        let sound = sound(name);
        let spoilt = |seed: u64| {
            let (mut bytes, line) = (sound.clone(), &lines[seed as usize % lines.len()]);
            let what = spoil::spoil(name, &mut bytes, &mut Seed::from(seed).stream(name));
            tried(name, &bytes, line).map_err(|fault| format!("{name}, seed {seed}, {what}: `{line}`: {fault}"))
        };
        let ends: Vec<_> = seeds.clone().into_par_iter().map(spoilt).collect();
        let count = |end| ends.iter().filter(|&other| *other == Ok(end)).count();
        println!("{name}: {} taken, {} refused", count(true), count(false));
        faults.extend(ends.into_iter().filter_map(Result::err).inspect(|fault| println!("{fault}")));
    }
    assert!(faults.is_empty(), "{} spoilt files broke the program", faults.len());
}

#[test]
fn the_sound_files_are_taken() {
    for (name, lines) in subjects() {
        lines.iter().for_each(|line| assert_eq!(tried(name, &sound(name), line), Ok(true), "{name}: {line}"));
    }
}

#[test]
fn spoilt_files_are_refused_or_work() {
    survives(0..4);
}

#[test]
#[ignore = "thousands of files"]
fn thousands_of_spoilt_files_are_refused_or_work() {
    let from = std::env::var("FUZZ_FROM").map_or(4, |seed| seed.parse().unwrap());
    survives(from..from + 500);
}
