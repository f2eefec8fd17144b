//! How much of a castle's prose a reader of four others has met already.

use std::collections::BTreeSet;

use escalade_base::Seed;
use escalade_castle::{Castle, FurnishingKind, RoomUse, Voice, Wealth};
use escalade_lore::prose::plural;
use escalade_lore::{FindKind, Lore};
use escalade_tradition::{BUILT_IN, Tradition};
use strum::VariantNames;

use crate::castles::lived_in;
use crate::prose::build;

/// A sentence's first and last words, leaving out names, figures, furniture and all else that a slot may have put in.
fn gist(sentence: &str, things: &BTreeSet<String>) -> Vec<String> {
    const FILLERS: &str = "a an the of one two three four five six seven eight nine ten eleven twelve north south east \
        west slit window above below next door";
    let words = sentence.split(|letter: char| !letter.is_alphabetic()).filter(|it| it.starts_with(char::is_lowercase));
    let words: Vec<&str> = words.filter(|it| !things.contains(*it) && FILLERS.split(' ').all(|no| no != *it)).collect();
    let [head, tail] = [&words[..words.len().min(5)], &words[words.len().saturating_sub(5)..]];
    // Too few words would match by chance.
    if words.len() < 3 { vec![sentence.to_owned()] } else { vec![head.join(" "), tail.join(" ")] }
}

fn of_rooms(lore: &Lore) -> impl Iterator<Item = &str> {
    // A shared entry begins with its rooms' furniture, which other rooms have listed outside their sights.
    let seen = lore.sights.iter().flat_map(|sight| sight.seen.split_inclusive(". ").skip(sight.shared.into()));
    seen.chain(lore.secrets.finds.iter().filter(|find| find.kind == FindKind::Sign).map(|sign| &sign.what[..]))
}

/// Each castle is read after the four before it. Gives the share of its rooms' sentences that begin or end as one of
/// theirs did, and how many sentences a castle has.
fn read_before(castles: impl Iterator<Item = Castle>) -> (f64, usize) {
    let words = FurnishingKind::VARIANTS.iter().flat_map(|kind| kind.split('-'));
    let things: BTreeSet<String> = words.flat_map(|word| [word.to_owned(), plural(word)]).collect();
    let gists =
        |castle: Castle| -> Vec<Vec<String>> { of_rooms(&Lore::of(&castle)).map(|it| gist(it, &things)).collect() };
    let told: Vec<_> = castles.map(gists).collect();
    let (mut again, mut all) = (0, 0);
    for five in told.windows(5) {
        let read: BTreeSet<&String> = five[..4].iter().flatten().flatten().collect();
        again += five[4].iter().filter(|ends| ends.iter().any(|end| read.contains(end))).count();
        all += five[4].len();
    }
    (again as f64 / all as f64, all / (told.len() - 4))
}

#[test]
fn the_fifth_castle_s_rooms_are_new_whatever_the_names() {
    for (name, _) in BUILT_IN {
        let plans: Vec<Castle> = (0..5).map(|seed| build(seed, name, Wealth::Middling)).collect();
        let castles =
            plans.iter().cycle().zip(0..30).map(|(plan, nth)| Castle { seed: plan.seed.nth(10 * nth), ..plan.clone() });
        let (share, sentences) = read_before(castles);
        println!("{name}: {share:.3} of {sentences}");
        assert!(share < 0.12 && sentences >= 60, "{name}: {share:.3} of {sentences}");
    }
}

/// The words of each sentence about rooms; people; the story; and jobs, finds and ways in. Names and figures are left out.
fn by_topic(lore: &Lore) -> [Vec<BTreeSet<&str>>; 4] {
    let people = lore.household.iter().flat_map(|it| [&it.manner, &it.secret]).chain([&lore.house]);
    let story = [&lore.history, &lore.rumour.said, &lore.rumour.secret];
    let jobs = lore.services.jobs.iter().chain(&lore.services.heads).flat_map(|it| [&it.text, &it.secret]);
    let finds = lore.secrets.finds.iter().filter(|it| it.kind != FindKind::Sign).map(|it| &it.what);
    let ways = lore.secrets.ways_in.iter().flat_map(|it| [&it.how, &it.snag, &it.clue]);
    let texts: [Vec<&String>; 3] = [people.collect(), story.into(), jobs.chain(finds).chain(ways).collect()];
    let [people, story, rest] = texts.map(|it| it.into_iter().flat_map(|text| text.split_inclusive(". ")).collect());
    [of_rooms(lore).collect(), people, story, rest].map(|sentences: Vec<&str>| {
        let words = sentences.into_iter().map(|it| it.split(|letter: char| !letter.is_alphabetic()));
        let words = words.map(|it| it.filter(|word| word.starts_with(char::is_lowercase)).collect::<BTreeSet<_>>());
        words.filter(|it| !it.is_empty()).collect()
    })
}

#[test]
#[ignore = "prints the table in docs/figures.md"]
fn most_of_a_fifth_gazetteer_is_new_on_unrelated_seeds() {
    const RUNS: usize = 400;
    let is_like = |one: &BTreeSet<&str>, other: &BTreeSet<&str>| {
        100 * one.intersection(other).count() >= 72 * one.len().max(other.len())
    };
    let western = [Voice::Wry, Voice::Plain, Voice::Grim].map(|voice| ("western", voice));
    let others = [("northern", Voice::Plain), ("levantine", Voice::Plain), ("dread", Voice::Grim)];
    for (name, voice) in western.into_iter().chain(others) {
        let mut stream = Seed::from(1).stream(name);
        let tradition = Tradition::named(name).unwrap().source(Some(voice));
        let castles = (0..12).map(|_| build(stream.below(1_000_000) as u64, name, Wealth::Middling));
        let lore: Vec<_> = castles.map(|it| Lore::of(&Castle { tradition: tradition.clone(), ..it })).collect();
        let (mut told, mut again, mut all) = (Vec::from_iter(lore.iter().map(by_topic)), [0; 4], [0; 4]);
        for _ in 0..RUNS {
            stream.shuffle(&mut told);
            for (topic, fifth) in told[4].iter().enumerate() {
                let read = || told[..4].iter().flat_map(|it| &it[topic]);
                again[topic] += fifth.iter().filter(|it| read().any(|other| is_like(it, other))).count();
                all[topic] += fifth.len();
            }
        }
        let percents = [0, 1, 2, 3].map(|topic| (100.0 * again[topic] as f64 / all[topic] as f64).round());
        println!("{name}, {voice:?}: {} sentences about rooms; read before, in %: {percents:?}", all[0] / RUNS);
        assert!(percents.iter().all(|&it| it < 50.0), "{name}");
    }
}

#[test]
fn castles_in_a_row_have_other_troubles_households_and_ways_in() {
    for (name, _) in BUILT_IN {
        let plan = build(1, name, Wealth::Middling);
        let told: Vec<Lore> =
            (0..16).map(|nth| Lore::of(&Castle { seed: (32_u64 + nth).into(), ..plan.clone() })).collect();
        for five in told.windows(5) {
            let titles: BTreeSet<_> = five.iter().map(|lore| &lore.services.jobs[0].title).collect();
            let offices =
                |lore: &Lore| lore.household.iter().map(|it| (it.office, it.called.clone())).collect::<Vec<_>>();
            assert_eq!((titles.len(), five.iter().map(offices).collect::<BTreeSet<_>>().len()), (5, 5), "{name}");
        }
        let ways: BTreeSet<_> = told.iter().flat_map(|lore| &lore.secrets.ways_in).map(|way| &way.called).collect();
        let is_in_a_bedroom =
            |lore: &&Lore| lore.proof().unwrap().place.room(&plan).is_some_and(|it| it.purpose == RoomUse::Chamber);
        assert!(ways.len() >= 24 && told.iter().filter(is_in_a_bedroom).count() < 8, "{name}: {}", ways.len());
    }
}

#[test]
fn a_whole_hand_tells_of_every_room_and_an_empty_one_of_few() {
    let plan = build(2, "western", Wealth::Middling);
    let [whole, empty] = ["1", "0"].map(|hand| {
        let tradition = Tradition::read(format!("prose.hand = {hand}").as_bytes()).unwrap();
        Lore::of(&Castle { tradition: tradition.source(Some(Voice::Plain)), ..plan.clone() }).sights
    });
    let rooms = plan.parts.iter().filter(|part| part.floor().is_some_and(|floor| floor.room.is_some())).count();
    let told = whole.iter().filter(|sight| sight.place.room(&plan).is_some()).count();
    assert!(10 * told > 9 * rooms && 4 * empty.len() < rooms, "{told} and {} of {rooms}", empty.len());
}

#[test]
fn a_thread_has_both_ends_and_its_truth_names_the_other() {
    let tradition = "[prose]\ndrop = 'thread'\nown-hand = 1\n[decks]\n\
        thread = '{forge} A nail is missing. :: {stable} A shoe is loose. :: It never left {forge}.'";
    let (castle, _) = lived_in().next().unwrap();
    let castle = Castle { tradition: Tradition::read(tradition.as_bytes()).unwrap().source(None), ..castle.clone() };
    let lore = Lore::of(&castle);
    let [forge, stable] = ["A nail is missing.", "A shoe is loose."]
        .map(|end| lore.secrets.finds.iter().find(|it| it.what == end).unwrap().place);
    let uses = [forge, stable].map(|place| place.room(&castle).unwrap().purpose.to_string());
    let truth = format!("It never left {}.", forge.name(&castle));
    assert_eq!(uses, ["forge", "stable"]);
    assert!(lore.secrets.finds.iter().any(|find| find.place == stable && find.what == truth));
}

#[test]
fn what_someone_wants_shows_where_that_person_sleeps() {
    let mut shown = 0;
    for (castle, lore) in lived_in() {
        let tradition = Tradition::of(&castle.tradition);
        for [want, sign] in tradition.prose.deck("want").iter().map(|card| card.fields()) {
            let Some(person) = lore.household.iter().find(|it| it.secret == want && !sign.is_empty()) else { continue };
            let sign = sign.replace("{who}", &person.name);
            assert!(lore.sights.iter().all(|sight| !sight.seen.contains(&sign)), "players would read: {sign}");
            for find in lore.secrets.finds.iter().filter(|find| find.what == sign) {
                assert_eq!(find.place, person.by_night, "{sign}");
                shown += 1;
            }
        }
    }
    assert!(shown > 20, "{shown}");
}
