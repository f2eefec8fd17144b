//! Army files, and their breaches of R9.

use escalade_base::Result;
use escalade_rules::{Army, Caltrops, Missile, Mount, Quality, Role, Roster, Rules, Unit, Weight, muster};

const TYPED: &str = include_str!("../samples/army-1.toml");
const SHEET: &str = include_str!("../samples/army.csv");

fn read(name: &str, contents: impl AsRef<[u8]>) -> Result<Army> {
    Roster::read(&Rules::standard(), name, contents.as_ref()).map(|roster| roster.army)
}

fn named<'a>(army: &'a Army, name: &str) -> &'a Unit {
    army.units.iter().find(|unit| unit.name == name).unwrap_or_else(|| panic!("no {name} in {army:#?}"))
}

fn assert_reads_back(army: &Army) {
    let rules = Rules::standard();
    assert_eq!(&read("a.toml", army.to_toml(&rules)).unwrap(), army);
    assert_eq!(&read("a.json", army.to_json(&rules)).unwrap(), army);
    assert_eq!(read("a.csv", army.to_csv(&rules)).unwrap().units, army.units);
}

#[test]
fn a_typed_army_of_version_1_is_read() {
    let army = read("a.toml", TYPED).unwrap();
    assert_eq!((army.name.as_str(), army.heads(), army.units.len()), ("The Host of Ælfgar", 40, 7));
    let (captain, bows) = (named(&army, "Captain"), named(&army, "Bows 2"));
    assert_eq!((captain.troop.mount, captain.command, captain.is_staff()), (Mount::Horse, 2, true));
    assert_eq!((bows.troop.missile, bows.kit.stakes, bows.men.of(Role::Soldier)), (Some(Missile::LongBow), false, 9));
    assert_eq!(&army.units[bows.superior.unwrap()], captain);
    assert_eq!(named(&army, "Sellswords").kit.caltrops, Some(Caltrops::Cavalry));
    let zoe = named(&army, "Zoë the Red");
    assert_eq!((zoe.hero, zoe.heads(), zoe.command, zoe.troop.die, zoe.troop.wounds), (true, 1, 2, Some(12), Some(5)));
    assert_eq!(zoe.troop.traits.area.as_ref().map(|area| (area.radius, area.uses)), Some((2.5, Some(2))));
    assert_reads_back(&army);
}

#[test]
fn a_written_army_of_version_1_is_read() {
    let saved = read("a.json", include_bytes!("../samples/army-1.json")).unwrap();
    let typed = read("a.toml", TYPED).unwrap();
    assert_eq!(saved.heads(), 40);
    for name in ["Sellswords", "Zoë the Red", "Brother Odo"] {
        // That version did not keep the d20 figures that a unit was made from.
        let mut typed = named(&typed, name).clone();
        typed.troop.traits.d20 = Default::default();
        assert_eq!(named(&saved, name), &typed);
    }
}

#[test]
fn d20_figures_are_converted() {
    for (figures, expected) in [
        ("ac = 10\nhp = 4\ndamage = 2", (9, 1, 4, 1)),
        ("ac = 13\nhp = 15\ndamage = '1d12+3'", (8, 1, 10, 1)),
        ("ac = 18\nhp = 44\ndamage = '2d8 + 6'", (5, 3, 8, 2)),
        ("ac = 15\nhp = 84\ndamage = 29", (7, 6, 10, 3)),
        ("ac = 30\nhp = 256\ndamage = 29\nattacks = 4\nwounds = 9", (2, 9, 8, 4)),
    ] {
        let troop = read("a.toml", format!("[[hero]]\n{figures}")).unwrap().units.remove(0).troop;
        let got = (troop.armour.unwrap(), troop.wounds.unwrap(), troop.die.unwrap(), troop.traits.attacks.unwrap());
        assert_eq!(got, expected, "{figures}");
    }
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let army = read("army.csv", SHEET).unwrap();
    let (jarl, wolves) = (named(&army, "Jarl Håkon"), named(&army, "Wolves"));
    assert_eq!(
        (jarl.troop.weight, jarl.troop.quality, jarl.men.senior()),
        (Weight::Heavy, Quality::A, Some(Role::Commander))
    );
    assert_eq!((wolves.heads(), wolves.troop.shield, wolves.troop.traits.pace), (15, false, Some(10.5)));
    assert!(named(&army, "Bridge trolls").troop.traits.troll);

    let utf16 = format!("\u{feff}{SHEET}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let semicolons = SHEET.replace(',', ";").replace("Bows;", "Bows,").replace("10.5", "10,5");
    let padded = format!("My army\n\n{}\r\n,,,\r\nTotal,,,34\r\n", SHEET.replace('\n', "\r\n"));
    for saved in [utf16, semicolons.into(), padded.into(), include_bytes!("../samples/army.xlsx").to_vec()] {
        assert_eq!(read("army.csv", saved).unwrap(), army);
    }
}

#[test]
fn an_army_with_an_empty_name_takes_its_files() {
    assert_eq!(read("raiders.toml", "name = ''\n[[unit]]\nmen = 3").unwrap().name, "Raiders");
}

#[test]
fn a_name_never_becomes_a_formula() {
    let army = read("a.toml", "[[unit]]\nname = '=1+2'\nmen = 3").unwrap();
    assert!(String::from_utf8(army.to_csv(&Rules::standard())).unwrap().contains("\n'=1+2,"));
    assert_reads_back(&army);
}

#[test]
fn faults_give_their_place_and_a_remedy() {
    for (name, contents, words) in [
        (
            "a.toml",
            "[[unit]]\nmen = 5\nwieght = 'light'",
            "line 3: unknown fact `wieght`\n  help: did you mean `weight`",
        ),
        (
            "a.toml",
            "[[unit]]\nmen = 5\npeople = 'vikngs'",
            "line 3: unknown people `vikngs`\n  help: did you mean `vik",
        ),
        ("a.toml", "[[unit]]\nmen = 5\npeople = 'huns'\ntype = 'lancrs'", "did you mean `lancers`"),
        ("a.toml", "[[unit]]\nmen = 5\ntype = 'archers'", "several peoples have `archers`"),
        ("a.toml", "[[unit]]\nname = 'A'", "line 1: this unit has no `men`"),
        ("a.toml", "[[unit]]\nmen = 2\nguard = 3", "`men` is 2, but the roles add up to 3"),
        ("a.toml", "[[unit]]\nname = 'A'\nmen = 2\nunder = 'A'", "line 4: the chain of command above `A`"),
        ("a.toml", "[[unit]]\nmen = 100000\ntimes = 100000", "an army cannot have 200000 men"),
        ("a.toml", "version = 2", "newer release"),
        ("a.toml", "", "no units"),
        ("a.json", "{\"format\": \"escalade-castle\"}", "`escalade-castle`, not `escalade-army`"),
        ("a.csv", "name,men,qualty\nA,5,B", "line 1: unknown column `qualty`\n  help: did you mean `quality`"),
        ("a.csv", "name,men\n\nA,ten", "line 3: `men` cannot be `ten`"),
        ("a.csv", "name,men\nA,1,000", "line 2: `000` lies beyond the last heading"),
        ("a.csv", "A,5\nB,6", "no row of headings"),
        ("a.xlsx", "PK\x03\x04 cut short", "the workbook cannot be read"),
    ] {
        let fault = read(name, contents).unwrap_err().to_string();
        assert!(fault.contains(words), "{contents:?} gave {fault}");
    }
}

#[test]
fn every_mustered_army_keeps_r9_and_reads_back() {
    let rules = Rules::standard();
    for people in rules.peoples() {
        for men in (1..330).chain([1003, 5000]) {
            let army = muster(&rules, &people.name, men, &u64::from(men).into()).unwrap();
            assert_eq!(rules.breaches(&army), [], "{}:{men}", people.name);
            if [1, 7, 170].contains(&men) {
                assert_reads_back(&army);
            }
        }
    }
}

#[test]
fn every_breach_is_listed_at_once() {
    let sheet = "name,people,type,men,weight,mount,sub-commander,weapon\n\
        Horde,huns,lancers,40,heavy,,,\nWalkers,huns,horse archers,10,,foot,0,\nSwords,swiss,,13,,,,slashing\nMob,,,21,,,,";
    let breaches = Rules::standard().breaches(&read("a.csv", sheet).unwrap());
    let listed: Vec<String> = breaches.iter().map(|breach| format!("{}: {}", breach.of, breach.cause)).collect();
    let expected = [
        "Horde: it has 40 men, and a full unit is 10",
        "Horde: the huns have no troops with heavy weight",
        "Walkers: it has no officer",
        "Walkers: the huns have no troops with the mount `foot`",
        "Swords: the swiss have no troops with the weapon `slashing`",
        "Mob: it has 21 men, and a full unit is 20",
        "huns: a line of 50 calls for 1 commander, and the army has 0",
        "huns: 10 of a line of 50 are horse archers, and 50% must be",
    ];
    assert_eq!(listed, expected);
}

#[test]
fn joined_armies_follow_one_chief_and_share_no_name() {
    let rules = Rules::standard();
    let raised = [("saxons", 25), ("turks", 95), ("turks", 95)]
        .map(|(people, men)| muster(&rules, people, men, &1.into()).unwrap());
    let army = Army::joined(raised).unwrap();
    assert_eq!((army.name.as_str(), army.heads()), ("Saxons and Turks", 215));
    assert_eq!(army.under(None).collect::<Vec<_>>(), [army.chief().unwrap()]);
    assert_eq!(army.tree().len(), army.units.len());
    assert_eq!(rules.breaches(&army), []);
    assert_reads_back(&army);
}
