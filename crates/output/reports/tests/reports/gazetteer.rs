use std::collections::BTreeSet;
use std::sync::LazyLock;

use escalade_castle::{Castle, Floor, Form, Furnishing, FurnishingKind, Wealth};
use escalade_lore::{Lore, Sight, kind_of_room};
use escalade_map::Options;
use escalade_planner::{Brief, build_on};
use escalade_reports::gazetteer::{html, markdown, marks};
use escalade_terrain::{DVec2, Ground};
use serde_json::Value;

/// One of each wealth, and a ruin.
static CASTLES: LazyLock<Vec<(Castle, Lore)>> = LazyLock::new(|| {
    let wealths = [Wealth::Poorest, Wealth::Middling, Wealth::Rich, Wealth::Richest, Wealth::Middling];
    let castles = wealths.into_iter().zip(1..).map(|(wealth, seed)| {
        let grand = Some(wealth == Wealth::Richest);
        let brief = Brief { wealth: Some(wealth), grand, ruin: seed == 5, ..Brief::new(seed, "Wenlow") };
        let castle = build_on(Ground::level(400.0, 0.0), &brief).unwrap();
        let lore = Lore::of(&castle);
        (castle, lore)
    });
    castles.collect()
});

fn both(castle: &Castle, lore: &Lore, players: bool) -> [String; 2] {
    let options = Options { players, marks: marks(castle, lore), ..Options::default() };
    [html(castle, lore, &options), markdown(castle, lore, &options)]
}

fn attributes<'a>(page: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    page.split(start).skip(1).map(|rest| rest.split('"').next().unwrap())
}

#[test]
fn every_piece_and_room_has_an_entry_and_every_link_arrives() {
    for (castle, lore) in CASTLES.iter() {
        for players in [false, true] {
            let [page, notes] = both(castle, lore, players);
            let ids: BTreeSet<&str> = attributes(&page, " id=\"").collect();
            assert_eq!(ids.len(), attributes(&page, " id=\"").count());
            for link in attributes(&page, " href=\"#") {
                assert!(ids.contains(link), "{link}");
            }
            assert!(attributes(&page, " src=\"").all(|source| source.starts_with("data:")));
            for entry in castle.key() {
                assert!(notes.contains(&format!("\n### {}. {} (", entry.number, entry.name)), "{}", entry.name);
            }
            for part in castle.parts.iter().filter(|part| part.stands() && castle.piece(part.piece).name.is_some()) {
                let Some(room) = part.floor().and_then(|floor| floor.room.as_ref()) else { continue };
                let shares = |(nth, sight): (usize, &Sight)| {
                    let is_its_like = sight.place.room(castle).is_some_and(|it| kind_of_room(it) == kind_of_room(room));
                    sight.shared && is_its_like && ids.contains(&format!("like-{nth}")[..])
                };
                assert!(ids.contains(&format!("room-{}", part.id)[..]) || lore.sights.iter().enumerate().any(shares));
            }
        }
    }
}

#[test]
fn a_grand_castle_has_every_service() {
    let (castle, lore) = &CASTLES[3];
    let [page, _] = both(castle, lore, true);
    for tab in ["Garrison", "Jobs", "Heads", "Tournament", "Armourer", "Weaponsmith", "Stables"] {
        assert_eq!(page.matches(&format!(">{tab}</label>")).count(), 1, "{tab}");
    }
}

fn reword(value: &mut Value, wanted: &dyn Fn(&str) -> bool, words: &str) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| reword(item, wanted, words)),
        Value::Object(fields) => {
            for (name, field) in fields {
                if field.is_string() && wanted(name) {
                    *field = words.into();
                }
                reword(field, wanted, words);
            }
        }
        _ => {}
    }
}

fn reworded(lore: &Lore, wanted: impl Fn(&str) -> bool, words: &str) -> Lore {
    let mut saved = serde_json::to_value(lore).unwrap();
    reword(&mut saved, &wanted, words);
    serde_json::from_value(saved).unwrap()
}

/// If no change to a secret can change the players' copy, then no secret can be read from it.
#[test]
fn the_players_copy_does_not_depend_on_any_secret() {
    for (castle, lore) in CASTLES.iter() {
        let mut other = reworded(lore, |field| field == "secret", "Something else.");
        other.secrets.ways_in.clear();
        other.secrets.posts.clear();
        other.secrets.patrols.clear();
        other.secrets.locks.clear();
        other.secrets.finds.clear();
        other.secrets.watchword = None;
        other.secrets.treasure = CASTLES[0].1.secrets.treasure.clone();
        other.secrets.treasure.place = other.garrison.stations[0].post;
        other.stores = CASTLES[4].1.stores.clone();
        other.household.iter_mut().for_each(|person| person.by_night = person.by_day);
        other.garrison.stations.iter_mut().for_each(|station| station.post = station.quarters);
        if castle.facts.ruin {
            other.household.clear();
            other.garrison.army.units.clear();
        }
        let mut rebuilt = castle.clone();
        for part in &mut rebuilt.parts {
            if let Form::Stair(stair) = &mut part.form {
                stair.trip_step = !stair.trip_step;
            }
        }
        let copy = both(castle, lore, true);
        assert!(copy == both(&rebuilt, &other, true));
        assert!(copy.iter().all(|copy| !copy.to_lowercase().contains("strongroom")));
        assert!(both(castle, lore, false)[1] != both(&rebuilt, &other, false)[1]);
    }
}

#[test]
fn a_thing_is_told_of_where_it_stands() {
    let (castle, lore) = &CASTLES[1];
    let mut castle = castle.clone();
    for part in &mut castle.parts {
        let Form::Floor(Floor { room: Some(room), outline, .. }) = &mut part.form else { continue };
        let (kind, centre) = (FurnishingKind::Anvil, outline.centroid());
        room.furnishings = vec![Furnishing { kind, centre, facing: DVec2::X, width_m: 0.1, depth_m: 0.1 }];
    }
    let [_, notes] = both(&castle, lore, true);
    let told: Vec<_> =
        notes.lines().filter(|line| line.to_lowercase().contains("an anvil") && line.contains(" to the ")).collect();
    let is_true =
        |line: &&str| ["in the middle", "clear of the walls"].iter().any(|it| line.to_lowercase().contains(it));
    assert!(told.len() > 10 && told.iter().all(is_true), "{told:?}");
}

#[test]
fn hostile_names_stay_text() {
    const NAME: &str = "<script>\"é城 & {castle} | [x](y)\n# *z*";
    let (castle, _) = &CASTLES[1];
    let mut castle = Castle { name: NAME.into(), seed: NAME.into(), ..castle.clone() };
    castle.wards[0].name = NAME.into();
    castle.pieces.iter_mut().filter_map(|piece| piece.name.as_mut()).for_each(|name| name.push_str(NAME));
    let lore = reworded(&Lore::of(&castle), |field| ["name", "leader", "title", "secret"].contains(&field), NAME);
    let [page, notes] = both(&castle, &lore, false);
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;&quot;é城 &amp; {castle}"));
    assert!(["<script", "[x](y)", "\n# *z", "} | "].iter().all(|mark| !notes.contains(mark)));
}

#[test]
fn the_same_castle_gives_the_same_bytes() {
    let (castle, lore) = &CASTLES[2];
    assert!(both(castle, lore, false) == both(castle, &Lore::of(castle), false));
}

#[test]
fn damage_shows() {
    let (mut castle, lore) = CASTLES[1].clone();
    assert!(!both(&castle, &lore, false)[1].contains("lies in rubble"));
    for part in &mut castle.parts {
        part.damage = part.hit_points;
    }
    let [_, notes] = both(&castle, &lore, false);
    assert!(["lies in rubble", "little more than a heap", "Its floor has fallen"].iter().all(|it| notes.contains(it)));
}

#[test]
fn no_more_mounts_are_stabled_than_there_are_stalls() {
    for (castle, lore) in CASTLES.iter().filter(|(castle, _)| !castle.facts.ruin) {
        let rooms = castle.parts.iter().filter_map(|part| part.floor()?.room.as_ref());
        let stalls = rooms.flat_map(|room| &room.furnishings).filter(|it| it.kind == FurnishingKind::Stall).count();
        let [_, notes] = both(castle, lore, false);
        let is_crowded = stalls < lore.stores.horses as usize;
        assert_eq!(notes.contains("picketed or at grass"), is_crowded);
        assert_eq!(notes.contains(&format!(": {stalls} in the stalls")), is_crowded && stalls > 0);
    }
}
