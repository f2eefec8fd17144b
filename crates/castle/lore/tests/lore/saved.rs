use escalade_lore::Lore;
use serde_json::{Value, json};

use crate::castles::{all, build, lived_in};

#[test]
fn the_same_castle_has_the_same_lore_and_it_survives_saving() {
    for (castle, lore) in all() {
        let saved = serde_json::to_string(lore).unwrap();
        assert_eq!(saved, serde_json::to_string(&Lore::of(castle)).unwrap());
        assert_eq!(&serde_json::from_str::<Lore>(&saved).unwrap(), lore);
    }
}

pub fn assert_whole(castle: &escalade_castle::Castle, lore: &Lore) {
    lore.check(castle).unwrap_or_else(|fault| panic!("seed {}: {fault}", castle.seed));
    let mut values = vec![serde_json::to_value(lore).unwrap()];
    while let Some(value) = values.pop() {
        match value {
            Value::String(text) => {
                let is_raw = text.contains(['{', '}', '[', ']', '|']) || text.contains("::") || text.contains("  ");
                assert!(!text.is_empty() && !is_raw, "seed {}: {text:?}", castle.seed);
            }
            Value::Array(items) => values.extend(items),
            Value::Object(fields) => values.extend(fields.into_iter().map(|(_, value)| value)),
            _ => {}
        }
    }
    let ways = lore.secrets.ways_in.iter().filter(|way| way.kind != escalade_lore::WayInKind::Tunnel);
    assert!((2..=3).contains(&ways.count()), "seed {}", castle.seed);
}

#[test]
fn every_reference_is_real_and_every_slot_is_filled() {
    all().for_each(|(castle, lore)| assert_whole(castle, lore));
}

/// Other seeds on the same plans deal nearly every card in the decks.
#[test]
fn every_card_can_be_dealt() {
    for (castle, _) in all() {
        let mut castle = castle.clone();
        for n in 0..6 {
            castle.seed = castle.seed.nth(1000 + n);
            assert_whole(&castle, &Lore::of(&castle));
        }
    }
}

#[test]
#[ignore = "a thousand castles"]
fn a_thousand_castles_have_whole_lore() {
    (0..1000).map(build).for_each(|castle| assert_whole(&castle, &Lore::of(&castle)));
}

#[test]
fn an_edit_that_breaks_a_reference_is_refused() {
    let (castle, lore) = lived_in().next().unwrap();
    let edits = [
        ("/household/0/by_night", json!({ "floor": 999_999 }), "household"),
        ("/sights/0/place", json!({ "ward": 99 }), "sights"),
        ("/secrets/locks/0/holders/0", json!(99), "secrets.locks"),
        ("/secrets/locks/0/doors/0", json!(999_999), "secrets.locks"),
        ("/secrets/ways_in/0/at", json!([1e300, 0]), "secrets.ways_in"),
        ("/garrison/stations", json!([]), "garrison.stations"),
        ("/garrison/army/units/1/superior", json!(1), "garrison.army"),
        ("/garrison/army/units/1/men", json!({ "soldier": u32::MAX }), "garrison.army"),
    ];
    for (field, value, place) in edits {
        let mut saved = serde_json::to_value(lore).unwrap();
        *saved.pointer_mut(field).expect(field) = value;
        let fault = serde_json::from_value::<Lore>(saved).unwrap().check(castle).expect_err(field);
        assert_eq!(fault.place.as_deref(), Some(place));
    }
}
