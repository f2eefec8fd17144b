//! Stat lines, monsters in the SRD's JSON, and what heroes are worth. The monsters here are made up.

use escalade_rules::{Army, Roster, Rules, Size};
use serde_json::json;

fn read(name: &str, text: &str) -> Army {
    Roster::read(&Rules::standard(), name, text.as_bytes()).unwrap().army
}

#[test]
fn a_stat_line_reads_back_as_the_troop_that_it_came_from() {
    let rules = Rules::standard();
    for levy in rules.peoples().flat_map(|people| &people.troops) {
        let troop = levy.troop.dismounted();
        let (line, fighters) = (rules.stat_line(&troop), rules.fighters(&troop));
        let (ac, hp, attacks) = (line.ac, line.hp, line.attacks);
        let damage = line.damage.mean() * f64::from(attacks);
        let again = read("a.toml", &format!("[[hero]]\nac = {ac}\nhp = {hp}\nattacks = {attacks}\ndamage = {damage}"));
        let again = rules.fighters(&again.units[0].troop);
        let figures = |it| (rules.armour(it, 0), rules.wounds(it), rules.die(it, 0));
        assert_eq!(figures(&again), figures(&fighters), "{}: {line}", troop.name);
    }
}

#[test]
fn a_monster_is_read_in_either_layout_with_its_flight_and_breath() {
    let actions = json!([
        { "name": "Multiattack", "desc": "It makes three attacks: one with its beak and two with its talons." },
        { "name": "Beak", "desc": "Melee Weapon Attack: +9 to hit. Hit: 15 (2d10 + 4) piercing damage plus 3 (1d6) fire damage." },
        { "name": "Talon", "desc": "Melee Weapon Attack: +9 to hit. Hit: 11 (2d6 + 4) slashing damage." },
        { "name": "Cinder Breath (Recharge 6)", "desc": "Cinders fill a 30-foot cone. A failed saving throw means 42 (12d6) fire damage." },
    ]);
    let bits = json!({ "name": "Cinder Drake", "size": "Large", "armor_class": [{ "type": "natural", "value": 17 }],
        "hit_points": 140, "speed": { "walk": "40 ft.", "fly": "80 ft." }, "actions": actions });
    let open = json!({ "count": 1, "results": [{ "name": "Cinder Drake", "size": { "name": "Large" }, "armor_class": 17,
        "hit_points": 140, "speed": { "walk": 40, "fly": 80 }, "actions": actions }] });
    let [one, other] = [bits, open].map(|file| read("drake.json", &file.to_string()));
    assert_eq!(one, other);
    let (rules, troop) = (Rules::standard(), &one.units[0].troop);
    let (traits, line) = (&troop.traits, rules.stat_line(troop));
    assert_eq!(
        (traits.size, traits.flight, traits.d20.damage, troop.wounds),
        (Size::Large, Some(24.0), Some(40.0), Some(10))
    );
    let breath = traits.area.as_ref().unwrap();
    assert_eq!((&breath.name[..], breath.range, breath.die, breath.fire), ("cinder breath", 6.0, 10, true));
    assert_eq!((line.ac, line.hp, line.speed_ft, line.flight_ft), (17, 140, 40, Some(80)));
    let written = one.to_toml(&rules);
    assert!(!written.contains("saving throw"));
    assert_eq!(read("drake.toml", &written), one);

    let lacking = Roster::read(&rules, "a.json", br#"{"name": "Blob", "hit_points": 9}"#).unwrap_err();
    assert!(lacking.cause.contains("armor_class"), "{lacking}");
}

#[test]
fn a_healer_counts_and_a_wizard_is_not_worth_three_fighters() {
    let rules = Rules::standard();
    let points = |facts: &str| rules.points(&read("a.toml", &format!("[[hero]]\n{facts}")).units[0].troop);
    let fighter = points("ac = 18\nhp = 44\ndamage = '4d6+8'");
    let wizard = points("ac = 12\nhp = 27\ndamage = '2d10'\narea = { range = 30, radius = 4, die = 8, uses = 2 }");
    assert!(wizard > fighter / 3.0 && wizard < 3.0 * fighter, "{wizard} and {fighter}");
    assert!(points("name = 'Cleric'\nhp = 38") > points("name = 'Cleric'\nhp = 38\nheals = 0"));
    let lapsed = read("a.toml", "[[hero]]\nname = 'Cleric'\nheals = 0");
    assert_eq!(read("a.toml", &lapsed.to_toml(&rules)), lapsed);
}
