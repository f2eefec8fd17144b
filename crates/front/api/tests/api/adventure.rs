//! Adventures: that their places and foes exist, that handouts keep secrets, and running them.

use std::collections::BTreeSet;
use std::path::Path;

use escalade_adventure::in_feet;
use escalade_api::adventure::Design;
use escalade_api::spec::{FightSpec, Files, Size};
use escalade_api::{App, Memory};
use escalade_base::Result;
use escalade_lore::Office;
use escalade_rules::Rules;
use serde_json::{Value, json};

use crate::{ask, refusal};

pub struct NoFiles;

impl Files for NoFiles {
    fn has(&self, _: &Path) -> bool {
        false
    }

    fn open<T>(&self, file: &Path, _: Size, _: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        panic!("{} is asked for", file.display())
    }

    fn warn(&mut self, _: String) {}
}

fn design(fight: Value) -> Design {
    let spec: FightSpec = serde_json::from_value(fight).unwrap();
    let gather =
        &|files: &mut NoFiles, spec: &FightSpec| spec.gather(Rules::standard(), files, |it, files| it.build(files));
    Design::of(&spec, Some(1), &mut NoFiles, gather, |numbers, fight| numbers.map(fight).collect()).unwrap()
}

fn check(design: &Design) {
    let (setting, adventure) = (&design.setting, &design.adventure);
    let (castle, lore, name) = (setting.castle(), &setting.lore, &adventure.title);
    assert!((3..=7).contains(&adventure.scenes.len()), "{name}");
    let armies = &setting.scenario.armies;
    let troops: Vec<&str> =
        armies.attacker.units.iter().chain(&armies.defender.units).map(|it| &it.troop.name[..]).collect();
    for scene in &adventure.scenes {
        assert!(castle.key().iter().any(|entry| entry.name == scene.place), "{name}: {}", scene.place);
        let is_real = |kind: &str| troops.contains(&kind) || ["hounds", "burglars"].contains(&kind);
        assert!(scene.encounter.foes.iter().all(|foe| foe.count > 0 && is_real(&foe.troops)), "{name}: {}", scene.id);
        assert!(scene.ways.len() >= 2, "{name}: {}", scene.id);
        let then = design.castle_at(scene, adventure.record.as_ref()).unwrap();
        let figures =
            setting.party.heroes.len() + scene.encounter.foes.iter().map(|foe| foe.count as usize).sum::<usize>();
        assert_eq!(design.booklet().figures_placed(scene, &then), figures, "{name}: {}", scene.id);
        let texts =
            [&scene.title, &scene.brief, &scene.aloud, &scene.ground, &scene.tactics, &scene.clock, &scene.find];
        let mut texts = texts.into_iter().chain([&scene.won, &scene.lost]).chain(scene.ways.iter().flatten());
        assert_eq!(texts.clone().find(|&text| in_feet(text) != *text), None);
        assert_eq!(texts.find(|text| text.contains(['{', '[', '|'])), None);
    }
    let told = [&adventure.situation[..], &adventure.endings].concat().join(" ");
    assert!(!told.contains(['{', '[', '|']) && !told.contains("Proof against"), "{name}: {told}");
    let wants = adventure.cast.iter().fold(told, |told, it| told + &it.wants);
    assert_eq!(in_feet(&wants), wants, "{name}: it is in feet and gold");
    for named in lore.household.iter().filter(|it| wants.contains(&it.name)) {
        assert!(adventure.cast.iter().any(|it| it.name == named.name), "{name}: who is {}?", named.name);
    }
    assert!(lore.house.is_empty() || adventure.situation.contains(&lore.house), "{name}: {}", lore.house);

    let copy = design.booklet().players_copy();
    let handouts = copy.plain() + &format!("{:?}", copy.blocks);
    assert!(!copy.plain().contains('{') && copy.plain().split_whitespace().count() < 600, "{name}");
    let secrets = &lore.secrets;
    let prisoners = lore.household.iter().filter(|it| it.office == Office::Prisoner).map(|it| &it.name);
    let hidden = (lore.household.iter().map(|it| &it.secret).chain(prisoners))
        .chain([&lore.rumour.secret, &secrets.treasure.safeguard].into_iter().chain(&secrets.watchword))
        .chain(secrets.ways_in.iter().flat_map(|way| [&way.how, &way.clue, &way.snag]))
        .chain(secrets.finds.iter().map(|find| &find.what).chain(&secrets.treasure.things));
    for secret in hidden.flat_map(|secret| secret.split(". ")).filter(|sentence| sentence.len() > 8) {
        assert!(!handouts.contains(secret), "{name}: {secret}");
    }
    assert!(!handouts.to_lowercase().contains("strongroom") && !handouts.contains("seed"), "{name}");
}

#[test]
fn every_scene_has_a_real_place_and_foes_and_no_handout_has_a_secret() {
    let castles = [
        json!({ "seed": "1", "wealth": "middling", "ground": "flat" }),
        json!({ "seed": "2", "wealth": "poorest", "ground": "river" }),
        json!({ "seed": "3", "wealth": "poorest", "ruin": true }),
    ];
    let mut lists = BTreeSet::new();
    for castle in &castles {
        for kind in ["break-in", "storm", "defend"] {
            let design = design(json!({ "castle": castle, "adventure": { "kind": kind } }));
            check(&design);
            lists.insert(design.adventure.scenes.iter().map(|scene| scene.id.clone()).collect::<Vec<_>>());
        }
    }
    assert_eq!(lists.len(), 9);
}

#[test]
fn a_scene_that_is_won_is_never_said_to_be_worse_than_one_that_is_lost() {
    let [sound, astray] = [[12, 4], [7, 9]].map(|counts| escalade_adventure::Stake::counted("mine", counts, 16));
    assert_eq!([sound.won, sound.lost, astray.won, astray.lost], [75, 25, 50, 50]);
    assert!(astray.told("the castle holds").contains("too little to measure"));
}

#[test]
fn break_ins_have_patrons_of_several_kinds() {
    let letters = (1..=8).map(|seed: u32| {
        let castle = json!({ "seed": "2", "wealth": "poorest", "ground": "flat" });
        let design = design(json!({ "castle": castle, "seed": seed.to_string(), "adventure": { "kind": "break-in" } }));
        check(&design);
        assert!(design.adventure.situation.iter().chain(&design.adventure.endings).all(|it| !it.is_empty()));
        design.adventure.letter.title
    });
    assert!(letters.collect::<BTreeSet<_>>().len() >= 3);
}

#[test]
fn a_dragon_is_faced() {
    let castle = json!({ "seed": "4", "wealth": "poorest", "ground": "flat" });
    let design = design(json!({ "castle": castle, "attacker": "orcs:40+dragon:1", "adventure": { "level": 12 } }));
    check(&design);
    let scene = design.adventure.scenes.iter().find(|scene| scene.id == "beast").unwrap();
    let line = &scene.encounter.foes[0].line;
    assert!(scene.title == "Face the dragon" && line.flight_ft.is_some() && line.blast.is_some());
}

#[test]
#[ignore = "hundreds of adventures"]
fn any_castle_makes_sound_adventures() {
    for seed in 1..=60_u32 {
        let tradition = ["western", "northern", "levantine", "dread"][seed as usize % 4];
        for kind in ["break-in", "storm", "defend"] {
            let castle = json!({ "seed": seed.to_string(), "tradition": tradition, "ruin": seed % 15 == 0 });
            check(&design(json!({ "castle": castle, "adventure": { "kind": kind, "level": 1 + seed % 20 } })));
        }
    }
}

#[test]
fn a_siege_halts_at_each_scene_and_goes_on_from_its_result() {
    let app = &mut App::new(Memory::default());
    let fight =
        json!({ "castle": { "seed": "2", "wealth": "middling", "ground": "flat" }, "adventure": { "kind": "defend" } });
    let made = ask(app, "adventure/design", json!({ "fight": fight, "trials": 1 }));
    let so_far = |plays: &[Value]| json!({ "fight": made["fight"], "odds": made["odds"], "plays": plays });
    let mut play_out = |result: Value| {
        let (mut plays, mut told) = (Vec::new(), Vec::new());
        loop {
            let halted = ask(app, "adventure/run", so_far(&plays));
            // What has been told is never untold, though its last day may be added to.
            let story = halted["story"].as_array().unwrap().clone();
            assert!(story.starts_with(&told[..told.len().saturating_sub(1)]));
            if halted["scene"].is_null() {
                return (plays, halted);
            }
            plays.push(json!({ "id": halted["scene"]["id"], "result": result, "party": halted["party"] }));
            told = story;
        }
    };
    let (passed, idle) = play_out(Value::Null);
    let ids = |all: &[Value]| all.iter().map(|it| it["id"].clone()).collect::<Vec<_>>();
    assert_eq!(ids(&passed), ids(made["missions"].as_array().unwrap()));
    assert_eq!(idle["ending"]["is_won"], false);
    let (won, end) = play_out("won".into());
    assert_eq!(end["story"].as_array().unwrap().iter().filter(|line| line["is_scene"] == true).count(), won.len());

    let mut asked = so_far(&[]);
    (asked["party"], asked["foes_hp"]) = (passed[0]["party"].clone(), json!([]));
    let rolled = ask(app, "adventure/roll", asked.clone());
    assert!(rolled["id"] == passed[0]["id"] && rolled["log"][0].as_str().unwrap().contains("DC"), "{rolled}");
    asked["party"][0]["hp"] = 9999.into();
    assert!(refusal(app, "adventure/roll", asked).cause.contains("wounds"));
    assert!(refusal(app, "adventure/run", so_far(&passed[1..2])).cause.contains("does not come"));
}
