use std::collections::BTreeSet;

use escalade_castle::Wealth;
use escalade_terrain::Climate;
use escalade_tradition::{BUILT_IN, Tradition};

#[test]
fn a_copy_of_a_built_in_file_is_the_same_tradition() {
    for (name, text) in BUILT_IN {
        let (built_in, copy) = (Tradition::named(name).unwrap(), Tradition::read(text.as_bytes()).unwrap());
        assert!(copy.plan == built_in.plan && copy.rooms == built_in.rooms && copy.prose == built_in.prose, "{name}");
        assert!(Tradition::open(&copy.source(None)).unwrap() == copy && built_in.source(None).text.is_none(), "{name}");
    }
}

#[test]
fn a_file_need_say_only_what_differs() {
    let (own, levantine) = ("like = 'Levantine'\nplan.barbican.rich = 0.25", Tradition::named("levantine").unwrap());
    let own = Tradition::read(own.as_bytes()).unwrap();
    assert_eq!((own.climate, &own.build), (Climate::Arid, &levantine.build));
    assert_eq!([Wealth::Rich, Wealth::Richest].map(|wealth| own.plan.barbican[wealth]), [0.25, 1.0]);
}

#[test]
fn a_slip_gets_its_line_and_what_was_meant() {
    let slips = [
        ("like = 'nothern'", 1, "did you mean `northern`"),
        ("name = 'x'\nclimat = 'arid'", 2, "did you mean `climate`"),
        ("[plan]\nroofs = 1\nround-tower = 1", 3, "did you mean `round-towers`"),
        ("[plan]\n\nroofs = 50", 3, "0 to 1"),
        ("[plan]\nkeeps = { sqare = 1 }", 2, "did you mean `square`"),
        ("[plan]\nacross.rich = [200, 120]", 2, "[least, greatest]"),
        ("[biuld]\ntalus = 3", 1, "did you mean `build`"),
        ("[look]\nstone = 'grey'", 2, "six hexadecimal digits"),
        ("[buildings.hall]\nbelow = 'Oven: kichen'", 2, "did you mean `kitchen`"),
        ("[people]\nsoldiers = 'legions'", 2, "romans"),
        ("[decks]\nmaner = 'Tall.'", 2, "did you mean `manner`"),
        ("[decks]\nmanner = '''\nTall.\nHates {stewart}.\n'''", 4, "did you mean `steward`"),
        ("[decks]\nmanner = '''\nTall.\ngrimm: Dead.\n'''", 4, "did you mean `grim`"),
        ("[decks]\njob = 'A title :: and no secret'", 2, "give 3"),
        ("[decks]\nthread = '{forge} Hot. :: Cold. :: Why.'", 2, "different uses"),
        ("[arms]\nemblems = 'ravn'", 2, "did you mean `raven`"),
        ("[arms]\ndark = 'sable'", 2, "two or more"),
        ("[arms]\n\nlight = 'or, gules'", 3, "with it in one"),
        ("[prose]\ndrop = 'manner'", 2, "some of your own"),
        ("[[situation]]\nsaid = 'A.'\ntruht = 'B.'", 3, "did you mean `truth`"),
        ("[[household]]\ntold = 'A.'\nsigns.kichen = 'B.'", 3, "did you mean `kitchen`"),
        ("[[household]]\ntold = 'A.'\nwho.cook = { maner = 'B.' }", 3, "did you mean `manner`"),
        ("[[household]]\ntold = '{kin} rules.'", 1, "add `who.kin"),
        ("[decks]\nretainer = 'taster :: kichen :: Fat. :: To eat.'", 2, "did you mean `kitchen`"),
    ];
    for (text, line, words) in slips {
        let fault = Tradition::read(text.as_bytes()).map(drop).expect_err(text);
        let is_placed = fault.place.as_ref().is_some_and(|place| place.contains(&format!("line {line}")));
        assert!(is_placed && fault.remedy.contains(words), "{text}: {fault:?}");
    }
}

#[test]
fn inherited_cards_can_be_dropped_avoided_and_reworded() {
    let text = "[prose]\ndrop = 'horse'\navoid = 'goose'\nwords = { castellan = 'abbot' }\n[decks]\nhorse = 'Goose'";
    let prose = &Tradition::read(text.as_bytes()).unwrap().prose;
    let all: Vec<_> = prose.decks().flat_map(|(_, cards)| cards).map(|card| &card.text[..]).collect();
    let count = |words| all.iter().filter(|text| text.contains(words)).count();
    assert_eq!((prose.deck("horse").len(), count("goose"), count("the castellan")), (1, 0, 0));
    assert!(count("the abbot") > 0 && count("{castellan}") > 0);
}

#[test]
fn every_rare_room_has_something_to_be_seen_in_it() {
    for (name, _) in BUILT_IN {
        let tradition = Tradition::named(name).unwrap();
        let has = |deck: String| !tradition.prose.deck(&deck).is_empty();
        let bare = tradition.rooms.rare.iter().filter(|(room, purpose)| {
            let slug = room.to_lowercase().replace(' ', "-");
            let first = slug.split(['-', '\'']).next().unwrap();
            let is_its_use = slug.starts_with(&purpose.to_string()) && has(format!("room-{purpose}"));
            !(has(format!("named-{slug}")) || has(format!("named-{first}")) || is_its_use)
        });
        assert_eq!(bare.map(|(room, _)| &room[..]).collect::<Vec<_>>(), [""; 0], "{name}");
    }
}

#[test]
fn no_card_is_in_a_tradition_twice() {
    for (name, _) in BUILT_IN {
        let (tradition, mut seen) = (Tradition::named(name).unwrap(), BTreeSet::new());
        for card in tradition.prose.decks().flat_map(|(_, cards)| cards) {
            assert!(seen.insert(&card.text), "{name}: {}", card.text);
        }
    }
}
