//! `escalade adventure`, `--mission`, and a party's raid.

use crate::program::Desk;

const PARTY: &str = "[[hero]]\nname = 'Aldith'\nac = 18\nhp = 44\ndamage = '4d6+8'\n\
    [[hero]]\nname = 'Cleric'\nac = 18\nhp = 38\ndamage = '2d8+6'\n\
    [[hero]]\nname = 'Wat'\nac = 15\nhp = 33\ndamage = '4d6+4'\n";
const CASTLE: &str = "--seed 2 --wealth middling --ground flat --layout single";

#[test]
fn a_forecast_of_the_scenario_gives_the_stakes_that_are_printed() {
    let desk = Desk::new();
    desk.write("party.toml", PARTY);
    let made = desk.json(
        "adventure --seed 2 --wealth poorest --ground flat --party party.toml --trials 4 -o a.toml -o a.md -o a.pdf",
    );
    let (odds, text) = (&made["odds"], desk.text("a.md"));
    let ids = made["missions"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect::<Vec<_>>();
    let all = |result: &str| ids.iter().map(|id| format!("--mission {id}={result}")).collect::<Vec<_>>().join(" ");
    let held = |trials: u64, flags: &str| {
        let forecast = desk.json(&format!("forecast a.toml --seed 2 --trials {trials} {flags}"));
        forecast["defender_wins"].as_u64().map(|wins| 100 * wins / trials)
    };
    let id = ids[0];
    assert_eq!([held(4, ""), held(2, &all("lost"))], [odds["idle"].as_u64(), odds["lost"].as_u64()]);
    assert!(odds["scenes"].as_array().unwrap().iter().all(|it| it["won"].as_u64() >= it["lost"].as_u64()), "{odds}");
    assert!(odds["won"].as_u64() > odds["lost"].as_u64(), "{odds}");
    for words in ["AC ", "DC ", " ft", " gp", "If the party does nothing", "times in 100", "Aldith"] {
        assert!(text.contains(words), "no `{words}`");
    }
    assert!(desk.bytes("a.pdf").starts_with(b"%PDF"));

    // The timeline is the scenario's own siege, which the party's side loses.
    assert_eq!(desk.json("siege a.toml")["winner"], "attacker");
    let told = desk.run(&format!("siege a.toml {} -o won.json", all("won")));
    assert!(told.contains("The party"), "{told}");
    desk.run("replay won.json --verify");
    assert_eq!(desk.json("adventure a.toml --trials 4"), made);

    desk.refuses("siege a.toml --mission dragon=won", &["unknown mission", id]);
    desk.refuses(&format!("siege a.toml --mission {id}"), &["ID=won"]);
    desk.refuses("adventure a.toml --trials 1 --players -o b.toml", &["players' copy"]);
}

#[test]
fn what_cannot_be_an_adventure_is_refused() {
    let desk = Desk::new();
    desk.refuses("adventure --seed 2 --level 21", &["1 to 20"]);
    desk.refuses("adventure --seed 2 --goal proof", &["break-in"]);
    desk.refuses("adventure --seed 2 --kind break-in --attacker orcs:9", &["party"]);
    desk.refuses("adventure --seed 2 --kind break-in --party orcs:40", &["40 figures"]);
    desk.refuses("adventure --seed 2 --kind break-in --ruin --goal prisoner", &["no prisoner"]);
    desk.refuses("siege --seed 2 --mission engine=won", &["no missions"]);
}

#[test]
fn a_party_raids_by_a_way_in_and_does_not_dawdle() {
    let desk = Desk::new();
    desk.write("party.toml", PARTY);
    let line = format!("{CASTLE} --moat wet --kind raid --attacker party.toml");
    let forecast = desk.json(&format!("forecast {line} --trials 12"));
    assert!(forecast["turns"]["most"].as_u64() <= Some(90), "{forecast}");
    desk.run(&format!("siege {line} -o raid.json -o raid.md"));
    desk.run("replay raid.json --verify");
    let told = desk.text("raid.md");
    assert!(told.contains("Aldith, Cleric and Wat got in") && !told.contains("across the ditch"), "{told}");
}

#[test]
fn a_gazetteer_can_be_had_in_feet_with_game_figures() {
    let desk = Desk::new();
    desk.run(&format!("castle {CASTLE} --d20 -o d20.md"));
    let text = desk.text("d20.md");
    assert!(["Game figures", "AC ", "to pick", " ft)", " gp"].iter().all(|words| text.contains(words)));
    let metres = text.split(' ').collect::<Vec<_>>();
    let is_metres =
        |two: &&[&str]| two[0].ends_with(|it: char| it.is_ascii_digit()) && ["m", "m.", "m,", "m)"].contains(&two[1]);
    assert_eq!(metres.windows(2).find(is_metres), None);
}
