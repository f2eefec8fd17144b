use std::collections::BTreeMap;

use escalade_castle::{Castle, FurnishingKind, RoomUse, Voice, Wealth};
use escalade_lore::prose::the;
use escalade_lore::{FindKind, Lore, Office, Person, Sex, Surroundings, kind_of_room};
use escalade_planner::{Brief, build_best};
use escalade_terrain::{Climate, Country, Land};
use escalade_tradition::{BUILT_IN, Tradition};

use crate::castles::{all, lived_in};
use crate::saved::assert_whole;

pub fn build(seed: u64, tradition: &str, wealth: Wealth) -> Castle {
    let tradition = Tradition::named(tradition).unwrap();
    let land = Land::generate(Country::Flat, &seed.into()).in_climate(tradition.climate);
    let brief = Brief { wealth: Some(wealth), tradition: Some(tradition), ..Brief::new(seed, "Wenlow") };
    build_best(&land, &brief).unwrap()
}

#[test]
fn every_tradition_can_be_told_in_every_voice_and_climate() {
    for ((name, _), wealth) in BUILT_IN.into_iter().flat_map(|it| [(it, Wealth::Poorest), (it, Wealth::Rich)]) {
        let mut castle = build(3, name, wealth);
        for nth in 0..18 {
            let voice = [Voice::Plain, Voice::Grim, Voice::Wry][nth % 3];
            (castle.seed, castle.tradition.voice) = (castle.seed.nth(1), Some(voice));
            castle.terrain.ground.climate = [Climate::Temperate, Climate::Arid, Climate::Boreal][nth / 3 % 3];
            let lore = Lore::of(&castle);
            assert_whole(&castle, &lore);
            let (said, tradition) = (serde_json::to_string(&lore).unwrap(), Tradition::of(&castle.tradition));
            let cards = tradition.prose.decks().flat_map(|(_, cards)| cards);
            let mut foreign = cards.filter(|card| ![Voice::Plain, voice].contains(&card.voice) && card.text.len() > 20);
            assert_eq!(foreign.find(|card| said.contains(&card.text[..])), None, "{name}, {voice}");
        }
    }
}

#[test]
fn what_is_told_of_a_room_is_in_it() {
    use FurnishingKind::{Barrel, Brazier, Chest, Desk, Hearth, Washstand};
    let (mut told, large_hand) = (0, Tradition::read(b"prose.hand = 0.08").unwrap().source(None));
    for (castle, _) in lived_in() {
        let castle = &Castle { tradition: large_hand.clone(), ..castle.clone() };
        let lore = Lore::of(castle);
        for (sight, room) in lore.sights.iter().filter_map(|it| Some((it, it.place.room(castle)?))) {
            for kind in [Barrel, Brazier, Chest, Desk, Hearth, Washstand] {
                if sight.seen.to_lowercase().contains(&format!("the {kind} ")) {
                    assert!(room.furnishings.iter().any(|it| it.kind == kind), "{}: {}", room.name, sight.seen);
                    told += 1;
                }
            }
        }
    }
    assert!(told > 20, "{told}");
}

#[test]
fn one_situation_runs_through_rumour_people_job_and_proof() {
    for (castle, lore) in lived_in() {
        let (truth, _) = lore.rumour.secret.split_once(" If nobody acts: ").unwrap();
        let proof = lore.proof().unwrap();
        assert!(lore.services.jobs[0].secret.ends_with(truth), "seed {}", castle.seed);
        assert!(truth.contains(&proof.place.name(castle)), "seed {}: {truth}", castle.seed);
        let is_in_the_tale = |person: &Person| truth.contains(&person.name) && proof.what.contains(&person.name);
        assert!(!proof.what.starts_with("Proof against") || lore.household.iter().any(is_in_the_tale), "{truth}");
        assert!(lore.secrets.finds.iter().any(|find| find.kind == FindKind::Sign), "seed {}", castle.seed);
    }
}

#[test]
fn a_tale_brings_its_people_and_hides_its_proof_in_a_real_thing() {
    let tradition = "
        [prose]
        drop = 'situation, household'
        [[household]]
        told = '{kin} rules.'
        vacant = 'consort'
        who.kin = { called = 'aunt', sex = 'woman', age = 90 }
        [[situation]]
        said = 'A.'
        truth = '{guest} left it in {hidden}.'
        next = 'C.'
        proof = 'A ring.'
        hidden = 'menagerie, forge'
        title = 'D'
        job = 'E.'
        who.guest = { called = 'tinker', at = 'stable', manner = 'Fears {castle}.' }
        signs.guest = 'Tin.'";
    let plan = build(2, "western", Wealth::Middling);
    let castle = Castle { tradition: Tradition::read(tradition.as_bytes()).unwrap().source(None), ..plan };
    let lore = Lore::of(&castle);
    let holder = |office| lore.household.iter().find(|it| it.office == office);
    let (aunt, tinker, proof) = (holder(Office::Kin).unwrap(), holder(Office::Guest).unwrap(), lore.proof().unwrap());
    assert_eq!((aunt.age, aunt.sex, holder(Office::Consort)), (90, Sex::Woman, None));
    assert_eq!((&lore.house, &tinker.manner), (&format!("{} rules.", aunt.name), &format!("Fears {}.", castle.name)));
    assert_eq!(
        [tinker.by_day, proof.place].map(|it| it.room(&castle).unwrap().purpose),
        [RoomUse::Stable, RoomUse::Forge]
    );
    assert!(lore.secrets.finds.iter().any(|find| find.what == "Tin." && find.place == tinker.by_night));
    let spot = proof.what.strip_prefix("A ring. Look ").unwrap().trim_end_matches('.');
    let prose = &Tradition::of(&castle.tradition).prose;
    let mut things = proof.place.room(&castle).unwrap().furnishings.iter();
    assert!(
        things.any(|it| prose.deck(&format!("hiding-{}", it.kind)).iter().any(|card| *card.text == *spot)),
        "{spot}"
    );
}

#[test]
fn a_great_castle_has_many_kinds_of_room_and_one_of_each_workshop() {
    let names = |castle: &Castle| {
        let mut names = BTreeMap::new();
        let keyed = castle.parts.iter().filter(|part| castle.piece(part.piece).name.is_some());
        for room in keyed.filter_map(|part| part.floor()?.room.as_ref()) {
            *names.entry((kind_of_room(room).to_owned(), room.purpose)).or_insert(0) += 1;
        }
        names
    };
    let (grand, _) = all().find(|(castle, _)| castle.facts.grand).unwrap();
    let (great, small) = (names(grand), names(&build(1, "western", Wealth::Middling)));
    assert!(great.len() > 2 * small.len(), "{} and {}", great.len(), small.len());
    assert!(great.iter().all(|((_, purpose), &count)| *purpose != RoomUse::Workshop || count == 1), "{great:?}");
}

#[test]
fn a_conqueror_does_not_take_over_the_old_castellan_s_past() {
    let (castle, told) = lived_in().next().unwrap();
    let mut lore = told.clone();
    lore.hand_over(
        castle,
        &Surroundings { castellan: Some(("Ulla the Bold".into(), Sex::Woman)), ..Default::default() },
    );
    lore.check(castle).unwrap();
    assert!(lore.household[0].name == "Ulla the Bold" && lore.household[0].secret != told.household[0].secret);
    assert!(lore.history.starts_with(&told.history), "{}", lore.history);
}

#[test]
fn a_place_that_is_named_for_someone_takes_no_article() {
    let names = ["North Tower", "Constable's Tower", "Mortimer's Tower", "The Wenlow Arms"];
    assert_eq!(names.map(the), ["the North Tower", "the Constable's Tower", "Mortimer's Tower", "The Wenlow Arms"]);
}
