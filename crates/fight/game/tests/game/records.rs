//! Records that are verified, and games that go on after the engine has changed.

use escalade_base::Seed;
use escalade_battle::{BySide, Side};
use escalade_castle::{Moat, Wealth};
use escalade_game::{Action, Game, Means, Record, Verification};
use escalade_siege::Order as DayOrder;
use serde_json::{Value, json};

use crate::cases::{assault, plain, played_by, siege, stocked};

type Edit = fn(&mut Value);

fn edited(bytes: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut json = serde_json::from_slice(bytes).unwrap();
    edit(&mut json);
    serde_json::to_vec(&json).unwrap()
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

fn turn_coat(step: &mut Value) {
    step["side"] = json!(if step["side"] == "attacker" { "defender" } else { "attacker" });
}

#[test]
fn nothing_that_was_changed_is_verified() {
    let scenario = siege([120, 14], &[Means::Ladders, Means::Mangonel], stocked(60));
    let record = scenario.stage(&plain(Wealth::Poorest, Moat::None, 0)).unwrap().record(&1.into());
    assert!(matches!(record.verify(), Ok(Verification::Whole { rulings: 0, table_rolls: 0, .. })));
    let verified = |edit: Edit| Record::open(&edited(&record.save(), edit)).and_then(|it| it.verify());
    let forgeries: [(&str, Edit); 7] = [
        ("other dice", |it| {
            let rolls = items(&mut it["siege"]["steps"]).filter_map(|step| step.get_mut("rolls")).flat_map(items);
            rolls.flat_map(|roll| items(&mut roll["faces"])).for_each(|face| *face = json!(1));
        }),
        ("another day or side", |it| it["siege"]["steps"][1]["day"] = json!(9)),
        ("another day or side", |it| turn_coat(&mut it["siege"]["steps"][1])),
        ("'s, not the", |it| turn_coat(&mut it["bouts"][0]["steps"][3])),
        ("other events", |it| it["seed"] = json!("2")),
        ("its places", |it| {
            it["atlas"]["spots"].as_object_mut().unwrap().values_mut().for_each(|at| at[0][2] = json!(0))
        }),
        ("this result", |it| it["verdict"]["winner"] = Value::Null),
    ];
    for (words, forge) in forgeries {
        let fault = verified(forge).unwrap_err();
        assert!(fault.cause.contains(words), "{words}: {fault}");
    }
    let Ok(Verification::Partial(fault)) = verified(|it| it["engine"] = json!(0)) else { panic!("it was verified") };
    assert!(fault.cause.contains("engine 0") && fault.cause.contains("orders give the same events"), "{fault}");
}

/// A siege in the middle of an assault.
fn under_way() -> Game {
    let scenario = siege([120, 20], &[Means::Ladders, Means::Mangonel], stocked(60));
    let mut game = played_by(Side::Attacker, &scenario, &plain(Wealth::Poorest, Moat::Dry, 0));
    (0..3).for_each(|_| game.give(Action::End).unwrap());
    game.give(Action::DayOrder(DayOrder::Assault)).unwrap();
    (0..14).for_each(|_| game.give(Action::HandOver).unwrap());
    game
}

fn play_out(game: &mut Game) {
    game.give(Action::Seat(BySide::default())).unwrap();
    while !game.is_over() {
        game.give(Action::HandOver).unwrap();
    }
    Record::open(&game.save()).unwrap();
}

#[test]
fn a_game_goes_on_from_its_state_when_its_orders_would_now_give_other_events() {
    let mut game = under_way();
    let mut opened = Game::open(&edited(&game.save(), |it| {
        for (rule, value) in [("base.missile", 0), ("move.foot.medium", 3), ("stores.man", 3), ("assault.men", 20)] {
            it["rules"]["figures"][rule] = json!(value);
        }
    }))
    .unwrap();
    assert!(opened.record().verify().is_err());
    assert!(opened.state().is_some() && opened.state() == game.state());
    play_out(&mut opened);
    let kept = &game.record().bouts[0].steps;
    assert!(opened.record().bouts[0].steps[..kept.len()] == kept[..]);
}

#[test]
fn a_game_finds_its_places_again_on_a_field_that_numbers_them_otherwise() {
    const SHIFT: u64 = 1000;
    fn shift(id: &mut Value) {
        *id = json!(id.as_u64().unwrap() + SHIFT);
    }
    fn renumber(event: &mut Value) {
        let ids = [
            "/step/1",
            "/deployed/home",
            "/attack/from",
            "/attack/at",
            "/entered/1",
            "/raised/foothold",
            "/toppling/foothold",
            "/poured/foothold",
            "/cleared/spot",
            "/loosed/at",
        ];
        ids.into_iter().for_each(|id| event.pointer_mut(id).into_iter().for_each(shift));
        for list in ["/deployed/spots", "/laid/spots", "/placed/spots"] {
            event.pointer_mut(list).into_iter().flat_map(items).for_each(shift);
        }
    }
    let mut game = under_way();
    let mut opened = Game::open(&edited(&game.save(), |it| {
        items(&mut it["bouts"][0]["steps"]).flat_map(|step| items(&mut step["events"])).for_each(renumber);
        for (kind, places) in it["atlas"].as_object_mut().unwrap() {
            let moved = std::mem::take(places.as_object_mut().unwrap()).into_iter().map(|(id, mut place)| {
                items(&mut place).filter(|_| kind != "spots").for_each(shift);
                ((id.parse::<u64>().unwrap() + SHIFT).to_string(), place)
            });
            *places = Value::Object(moved.collect());
        }
    }))
    .unwrap();
    assert!(opened.state().is_some() && opened.state() == game.state());
    play_out(&mut opened);
}

#[test]
fn a_game_with_events_missing_is_refused_or_shown_or_played_on_and_never_panics() {
    let mut game = played_by(Side::Attacker, &assault([30, 10]), &plain(Wealth::Poorest, Moat::None, 0));
    (0..12).for_each(|_| game.give(Action::HandOver).unwrap());
    let (saved, stream) = (game.save(), &mut Seed::from(1).stream("spoil"));
    let mut played = 0;
    for _ in 0..25 {
        let spoilt = edited(&saved, |it| {
            let steps = it["bouts"][0]["steps"].as_array_mut().unwrap();
            let step = stream.below(steps.len());
            let events = steps[step]["events"].as_array_mut().unwrap();
            events.remove(stream.below(events.len()));
        });
        if let Ok(mut game) = Game::open(&spoilt) {
            played += u32::from((0..3).all(|_| game.give(Action::HandOver).is_ok()));
        }
    }
    assert!(played > 0);
}
