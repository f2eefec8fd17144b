//! Whole sieges and scenario files.

use std::fs;

use serde_json::Value;

use crate::program::Desk;

const SCENARIO: &str = "attacker = 'saxons:200+party.toml'\ndefender = 'levy:20'\nwith = ['mangonel']\ndeadline = 30\n\
    defender-temper = 'stubborn'\n[castle]\nwealth = 'poorest'\nground = 'flat'\nmoat = 'none'\nseed = 1\n";

fn desk() -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("game")).unwrap();
    desk.write("game/party.toml", "[[hero]]\nname = 'Odo'");
    desk.write("game/a.toml", SCENARIO);
    desk
}

#[test]
fn a_scenario_is_its_flags_and_flags_go_over_it() {
    let desk = desk();
    let flags = "--attacker saxons:200+game/party.toml --defender levy:20 --with mangonel --deadline 30 \
        --wealth poorest --ground flat --moat none --castle-seed 1 --defender-temper stubborn";
    assert_eq!(desk.json("siege game/a.toml --seed 2"), desk.json(&format!("siege {flags} --seed 2")));
    let cut_short = desk.json("siege game/a.toml --seed 2 --deadline 1");
    assert_eq!(
        (&cut_short["outcome"], &cut_short["days"], &cut_short["attacker"]["men"]),
        (&"lifted".into(), &1.into(), &201.into())
    );
    assert_eq!(desk.json("forecast game/a.toml --seed 2 --deadline 1 --trials 3")["outcomes"]["lifted"], 3);
}

#[test]
fn the_damaged_castle_is_saved_and_besieged_again() {
    let desk = desk();
    let first = desk.json("siege game/a.toml --seed 2 -o after.castle.json -o record.json");
    assert!(first["parts_broken"].as_u64() > Some(0));
    assert_eq!(desk.json("replay record.json --verify"), first);
    let again = desk.run("siege game/a.toml --castle after.castle.json --seed 2 --diary");
    let is_early = |line: &&str| ["   1  ", "   2  ", "   3  "].iter().any(|day| line.starts_with(day));
    assert!(again.lines().filter(is_early).any(|line| line.contains("the breach")), "{again}");
}

#[test]
fn slips_in_a_scenario_give_their_line() {
    let desk = desk();
    for (right, wrong, words) in [
        ("defender", "defendr", ["line 2", "did you mean `defender`"]),
        ("mangonel", "manganel", ["line 3", "did you mean `mangonel`"]),
        ("= 30", "= 0", ["line 4", "deadline"]),
        ("wealth", "welth", ["line 7", "did you mean `wealth`"]),
        ("levy", "lvey", ["a.toml: line 2", "unknown people"]),
        ("seed = 1", "at = [5]", ["line 10", "two numbers"]),
        ("seed = 1", "rock = 9", ["line 10", "from 0 to 4"]),
        ("seed = 1", "road = 'up'", ["line 10", "help: give a point of the compass"]),
    ] {
        desk.write("game/a.toml", SCENARIO.replace(right, wrong));
        desk.refuses("siege game/a.toml --seed 1", &words);
    }
    desk.refuses("siege --kind assault --stores 5 --seed 1", &["--kind siege"]);
    desk.refuses("siege --kind assault --with mine --wealth poorest --seed 1", &["`mine` takes days"]);
}

#[test]
fn a_battle_by_a_lake_has_dry_ground_for_its_armies() {
    let line = "siege --seed 107 --kind field --ground lake --attacker men-at-arms:624 --defender swiss:78";
    assert_eq!(Desk::new().json(line)["winner"], "attacker");
}

#[test]
fn every_shipped_scenario_opens() {
    let files: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios")).unwrap().collect();
    assert!(files.len() >= 6);
    for file in files {
        let line = format!("siege '{}' --seed 1 --deadline 1", file.unwrap().path().display());
        assert_eq!(Desk::new().json(&line)["days"], 1, "{line}");
    }
}

/// The real length must lie within the middle 80 % of the trials, and most must go as the real siege did.
#[test]
#[ignore = "a hundred great sieges"]
fn real_sieges_last_and_end_about_as_they_did() {
    const TRIALS: usize = 30;
    /// Judges a trial by its figures and its diary.
    type Manner = fn(&Value, &str) -> bool;
    let sieges: [(&str, Option<u64>, Manner); 4] = [
        ("rochester-1215", Some(50), |end, diary| {
            let has_fallen = |how| diary.contains(&format!("wall of the Great Tower {how}"));
            end["outcome"] == "starved" && ["comes down", "gives way"].into_iter().any(has_fallen)
        }),
        ("bedford-1224", Some(55), |end, _| end["winner"] == "attacker" && end["assaults"].as_u64() >= Some(2)),
        ("kenilworth-1266", Some(172), |end, diary| {
            end["winner"] == "attacker" && diary.contains("throw them back") && !diary.contains("they overcome")
        }),
        ("caernarfon-1403", None, |end, _| end["winner"] == "defender" && end["assaults"] != 0),
    ];
    let fits = sieges.map(|(name, real_days, went_so)| {
        let (desk, mut days, mut alike) = (Desk::new(), Vec::new(), 0);
        for seed in 101..101 + TRIALS {
            let diary = desk.run(&format!("siege {name} --seed {seed} --diary -o {seed}.json"));
            let end = desk.json(&format!("replay {seed}.json"));
            days.push(end["days"].as_u64());
            alike += usize::from(went_so(&end, &diary));
        }
        days.sort_unstable();
        let [low, median, high] = [TRIALS / 10, TRIALS / 2, TRIALS - 1 - TRIALS / 10].map(|nth| days[nth]);
        println!("{name}: {median:?} days, {low:?} to {high:?}; {alike} of {TRIALS} went as it did");
        (real_days.is_none() || (low..=high).contains(&real_days)) && 2 * alike > TRIALS
    });
    assert_eq!(fits, [true; 4]);
}

/// Of those that the rules were not fitted to, two in three of the short and of the long must have their real length
/// within the middle 80 % of the trials.
#[test]
#[ignore = "five hundred great sieges"]
fn other_sieges_last_about_as_long_as_they_did() {
    const LONG_DAYS: u64 = 60;
    let listed: Value = toml::from_str(include_str!("other-sieges.toml")).unwrap();
    let mut unseen = [Vec::new(), Vec::new()];
    for siege in listed["siege"].as_array().unwrap() {
        let [name, flags] = ["name", "flags"].map(|key| siege[key].as_str().unwrap());
        let (year, real_days) = (name.rsplit(' ').next().unwrap(), siege["days"].as_u64().unwrap());
        let sides =
            format!("--attacker men-at-arms:{} --defender men-at-arms:{}", siege["sides"][0], siege["sides"][1]);
        let odds = Desk::new().json(&format!("forecast --seed 1 --trials 20 --castle-seed {year} {sides} {flags}"));
        let [low, median, high] = ["low", "median", "high"].map(|key| odds["days"][key].as_u64().unwrap());
        println!("{name}: {real_days} days; median {median}, {low} to {high}; held in {}", odds["defender_wins"]);
        if siege["unseen"] == true {
            unseen[usize::from(real_days > LONG_DAYS)].push((low..=high).contains(&real_days));
        }
    }
    for fits in unseen {
        assert!(!fits.is_empty() && 3 * fits.iter().filter(|&&fits| fits).count() >= 2 * fits.len(), "{fits:?}");
    }
}

#[test]
fn a_rich_besieger_may_try_hunger_on_a_strong_place_and_a_poor_one_cannot() {
    let line = "siege --castle-seed 3 --wealth middling --rock 4 --attacker men-at-arms:900 --defender men-at-arms:60 \
        --attacker-temper steady --defender-temper stubborn --stores 30 --with hunger,trebuchet --diary --seed 1";
    let [rich, poor] = [240, 20].map(|purse| Desk::new().run(&format!("{line} --purse {purse}")));
    assert!(rich.contains("cheaper to starve") && !rich.contains("   1  A trebuchet is begun"), "{rich}");
    assert!(!poor.contains("cheaper to starve") && poor.contains("   1  A trebuchet is begun"), "{poor}");
}

#[test]
fn any_day_of_a_siege_is_saved_with_its_camp_and_drawn() {
    let desk = desk();
    desk.run("siege game/a.toml --seed 2 -o record.json -o after.castle.json");
    desk.run("replay record.json --day 1 -o day.castle.json");
    let tents = |file| {
        let saved: Value = serde_json::from_slice(&desk.bytes(file)).unwrap();
        saved["castle"]["scenery"]["props"].as_array().unwrap().iter().filter(|prop| prop["kind"] == "tent").count()
    };
    assert!(tents("day.castle.json") > tents("after.castle.json") + 10);
    desk.run("export day.castle.json --light night --time-of-year winter --pixels 20 -o night.jpg");
    assert!(desk.bytes("night.jpg").starts_with(&[0xff, 0xd8]));
    desk.refuses("replay record.json --day 999 -o late.castle.json", &["no day 999", "1 to"]);
    desk.refuses("replay record.json --day 1", &[".castle.json"]);
}
