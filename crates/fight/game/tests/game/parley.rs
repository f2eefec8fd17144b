//! Summonses, truces, bribes, useless mouths and the purse.

use std::sync::{Arc, LazyLock};

use escalade_battle::{Battlefield, BySide, Cause, Outcome, Side, Unrecorded};
use escalade_castle::{Moat, Wealth};
use escalade_game::{Action, Game, Means, Plan, Relief, Stores, Temper, Terms};
use escalade_siege::Order::{self, *};
use escalade_siege::{Refusal, Request};

use crate::cases::{by_hand, order, plain, played_by, refusal, ruled, saxons, siege, steady, stocked, wait_until};

static STONE: LazyLock<Arc<Battlefield>> = LazyLock::new(|| plain(Wealth::Middling, Moat::None, 0));
const A_WEEK: Order = Ask(Request { terms: Terms::Honours, days: 7 });

fn game(plan: Plan) -> Game {
    by_hand(&siege([200, 60], &[Means::Hunger, Means::Ladders, Means::Stealth], steady(plan)), &STONE)
}

fn end(game: &Game) -> (Outcome, Cause, u32) {
    let verdict = game.record().verdict;
    (verdict.outcome, verdict.cause, verdict.days)
}

fn told(game: &Game, words: &str) -> bool {
    game.record().diary().iter().any(|entry| entry.words.contains(words))
}

#[test]
fn the_sides_haggle_and_the_garrison_gets_what_was_agreed() {
    let mut freed = game(stocked(50));
    order(&mut freed, &[Summon(Terms::Ransom), Done, Ask(Request { terms: Terms::Honours, days: 0 }), Done]);
    let mut ransomed = Game::open(&freed.save()).unwrap();
    order(&mut freed, &[Grant]);
    order(&mut ransomed, &[Done]);
    assert!(told(&ransomed, "will not grant"));
    order(&mut ransomed, &[Accept]);
    for (game, taken) in [(freed, 0), (ransomed, 60)] {
        assert_eq!(end(&game), (Outcome::Surrendered, Cause::Terms, 2));
        assert_eq!(game.record().verdict.sides.defender.captured, taken);
        game.record().verify().unwrap();
    }

    let mut game = game(Plan { terms: Terms::Ransom, ..stocked(50) });
    assert_eq!(refusal(&game, Summon(Terms::Honours)), Some(Refusal::TooKind));
    order(&mut game, &[Done]);
    assert_eq!(refusal(&game, Ask(Request { terms: Terms::Ransom, days: 41 })), Some(Refusal::TooLong));
    order(&mut game, &[A_WEEK, Done]);
    assert_eq!(refusal(&game, Grant), Some(Refusal::TooKind));
}

#[test]
fn a_day_agreed_gives_the_castle_up_unless_relief_comes_first() {
    for (relief_day, expected) in
        [(10, (Outcome::Surrendered, Cause::Respite, 9)), (9, (Outcome::Relieved, Cause::Relief, 9))]
    {
        let mut game = game(Plan { relief: Some(Relief { day: relief_day, army: saxons(600) }), ..stocked(50) });
        order(&mut game, &[Done, A_WEEK, Done, Grant]);
        assert_eq!(game.record().verdict.sides.defender.captured, 3, "the hostages");
        wait_until(&mut game, 4);
        assert_eq!(refusal(&game, Assault), Some(Refusal::Truce));
        wait_until(&mut game, 20);
        game.give(Action::Seat(BySide::default())).ok();
        game.play_on();
        let verdict = game.into_record().verdict;
        assert_eq!(
            (verdict.outcome, verdict.cause, verdict.days, verdict.sides.defender.captured),
            (expected.0, expected.1, expected.2, 0)
        );
    }
}

#[test]
fn a_garrison_that_breaks_its_word_loses_its_hostages_and_is_not_heard_again() {
    let mut game = game(stocked(50));
    order(&mut game, &[Done, A_WEEK, Done, Grant, Done, Renege]);
    assert_eq!(game.record().verdict.sides.defender.killed, 3);
    wait_until(&mut game, 12);
    assert_eq!((refusal(&game, Assault), refusal(&game, Offer)), (None, Some(Refusal::Forsworn)));
}

#[test]
fn a_bribe_is_paid_from_the_purse_and_may_open_a_gate() {
    let scenario = |purse| siege([200, 60], &[Means::Stealth], Plan { purse: Some(purse), ..stocked(50) });
    assert_eq!(refusal(&by_hand(&scenario(0), &STONE), Bribe), Some(Refusal::TooPoor));
    let mut game = by_hand(&scenario(10), &ruled(&STONE, "bribe.chance = 1"));
    order(&mut game, &[Bribe]);
    assert_eq!(end(&game), (Outcome::Surrendered, Cause::Treachery, 1));
    assert_eq!(game.survey(|_, state| state.purse), Some(Some(40 - 30)));
    let garrison = game.record().verdict.sides.defender;
    assert!(garrison.fled > 0 && garrison.fled + garrison.captured == 60, "{garrison:?}");
}

#[test]
fn turning_out_the_household_stretches_the_food_and_driving_it_back_costs_the_garrison_resolve() {
    let mut game = game(Plan { stores: Stores { household: 60, ..stocked(20).stores }, ..Plan::default() });
    order(&mut game, &[Blockade, Done]);
    let days = |game: &Game| game.survey(|view, _| view.days_of_food()).flatten().unwrap().round();
    assert_eq!(days(&game), 20.0);
    order(&mut game, &[Expel]);
    assert_eq!(days(&game), 40.0);
    order(&mut game, &[Done, TurnBack]);
    assert_eq!(game.survey(|_, state| state.resolve.defender), Some(4));
}

#[test]
fn an_army_goes_home_when_its_service_is_over_and_its_purse_is_empty() {
    let verdict = |purse| {
        let resolve = BySide { attacker: Some(6), defender: Some(100) };
        let plan = Plan { resolve, purse: Some(purse), ..steady(stocked(900)) };
        let stage = siege([300, 150], &[Means::Hunger], plan).stage(&STONE).unwrap();
        (0..6).map(move |seed| stage.decide(&seed.into(), &mut Unrecorded))
    };
    assert!(verdict(0).all(|it| it.winner == Some(Side::Defender) && it.days > 40));
    assert!(verdict(0).any(|it| it.cause == Cause::Purse) && verdict(400).all(|it| it.cause != Cause::Purse));
    assert!(verdict(0).map(|it| it.days).sum::<u32>() < verdict(400).map(|it| it.days).sum());
}

#[test]
fn a_hopeless_garrison_yields_at_once_unless_it_is_stubborn() {
    for (temper, yields) in
        [(Temper::Wary, true), (Temper::Steady, true), (Temper::Bold, true), (Temper::Stubborn, false)]
    {
        let tempers = BySide { attacker: Some(Temper::Steady), defender: Some(temper) };
        let plan = Plan { tempers, deadline: Some(5), ..stocked(100) };
        let verdict =
            siege([900, 30], &[Means::Hunger], plan).stage(&STONE).unwrap().decide(&1.into(), &mut Unrecorded);
        assert_eq!(verdict.cause == Cause::Terms && verdict.turns == 0, yields, "{temper}: {verdict:?}");
    }
}

#[test]
fn a_players_captain_advises_terms_and_leaves_them_to_him() {
    let mut game = played_by(Side::Defender, &siege([900, 30], &[Means::Hunger], steady(stocked(10))), &STONE);
    game.give(Action::HandOver).unwrap();
    assert!(!game.is_over() && game.survey(|_, state| state.rationed) == Some(true));
    assert!(game.seats().counsel.defender.as_ref().is_some_and(|it| it.starts_with("accept the terms, since")));
}

#[test]
fn a_relief_fights_before_the_castle_with_the_garrison_and_can_be_saved_halfway() {
    for (relief, outcome) in [(200, Outcome::Relieved), (10, Outcome::Lifted)] {
        let plan = Plan { relief: Some(Relief { day: 3, army: saxons(relief) }), deadline: Some(4), ..stocked(50) };
        let mut game = by_hand(&siege([80, 20], &[Means::Hunger], plan), &STONE);
        wait_until(&mut game, 3);
        order(&mut game, &[Done, Sortie, Done]);
        game.give(Action::Seat(BySide::default())).unwrap();
        (0..3).for_each(|_| game.give(Action::HandOver).unwrap());
        let mut game = Game::open(&game.save()).unwrap();
        let setup = &game.record().bouts[0].setup;
        assert!(game.record().is_relief(setup) && setup.armies.defender.heads() == relief + 12);
        game.play_on();
        let record = game.into_record();
        assert_eq!((record.verdict.outcome, record.verdict.sides.defender.men), (outcome, 20));
        record.verify().unwrap();
    }
}

#[test]
fn stone_walls_are_not_given_up_to_a_show_of_numbers_that_would_open_timber_ones() {
    let [timber, stone] = [Wealth::Poorest, Wealth::Middling].map(|wealth| {
        let site = plain(wealth, Moat::None, 0);
        let stage = siege([1200, 30], &[Means::Trebuchet, Means::Hunger], steady(stocked(100))).stage(&site).unwrap();
        stage.record(&1.into()).verdict.days
    });
    assert!(timber == 1 && stone > 7, "{timber}, {stone}");
}
