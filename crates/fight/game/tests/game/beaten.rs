//! What a siege leaves of men, timber and the castle's people.

use escalade_battle::{self as battle, BySide, Cause, FixtureKind, Kind, Outcome, Ruling, Setup, Side, Unrecorded};
use escalade_castle::{Moat, Wealth};
use escalade_game::{Action, Game, Leader, Means, Plan, Record, Scenario, Terms};
use escalade_lore::{Lore, Tongue, part_name};
use escalade_planner::Brief;
use escalade_rules::{Rules, muster};
use escalade_siege::{Event, Lines, Order, WorkId, WorkKind};
use escalade_terrain::Country;

use crate::cases::{assault, by_hand, order, plain, refusal, ruled, saxons, siege, site, steady, stocked, wait_until};

#[test]
fn many_of_those_struck_down_are_only_wounded_unless_they_are_undead() {
    let site = plain(Wealth::Poorest, Moat::None, 0);
    let record = assault([60, 30]).stage(&site).unwrap().record(&1.into());
    let last = record.replay(&record.bouts[0], |_, _, _| {});
    for side in Side::BOTH {
        let (losses, struck) = (record.verdict.sides[side], last.tally(side).killed);
        assert!(struck >= 2, "{side}");
        assert_eq!((losses.wounded, losses.killed + losses.wounded), (struck * 3 / 5, struck));
    }
    assert_eq!(Record::open(&record.save()).unwrap().verdict, record.verdict);
    let tale = record.tale();
    assert!(
        tale.assaults == 1
            && tale.attacks > tale.attacks_without_dice
            && tale.rules_used.keys().any(|it| it.starts_with("missile.")),
        "{tale:?}"
    );

    let armies =
        BySide { attacker: muster(&Rules::standard(), "undead", 60, &1.into()).unwrap(), defender: saxons(30) };
    let undead =
        Scenario::new(Kind::Assault, armies).stage(&site).unwrap().decide(&1.into(), &mut Unrecorded).sides.attacker;
    assert!(undead.killed > 0 && undead.wounded == 0);
}

#[test]
fn the_wounded_of_an_assault_come_back_to_the_ranks() {
    let mut game =
        by_hand(&siege([60, 60], &[Means::Ladders], steady(stocked(200))), &plain(Wealth::Poorest, Moat::None, 0));
    wait_until(&mut game, 3);
    order(&mut game, &[Order::Assault]);
    while game.state().is_some() {
        game.give(Action::HandOver).unwrap();
        if game.seats().counsel.attacker.is_some() && game.pending() == Some(Side::Attacker) && game.state().is_some() {
            game.give(Action::Order(escalade_battle::Order::GiveUp)).unwrap();
        }
    }
    let before = game.record().verdict.sides.attacker;
    wait_until(&mut game, 14);
    let after = game.record().verdict.sides.attacker;
    assert!(
        after.recovered > 0 && after.wounded + after.recovered == before.wounded && after.men == 60,
        "{before:?} {after:?}"
    );
}

#[test]
fn after_a_storm_some_slip_away_and_an_oath_is_kept_on_all_but_the_knights() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let garrison = |oath: &[Order]| {
        let mut scenario = siege([200, 60], &[Means::Ladders], steady(stocked(50)));
        scenario.armies.defender = muster(&Rules::standard(), "men-at-arms", 60, &1.into()).unwrap();
        let mut game = by_hand(&scenario, &site);
        order(&mut game, oath);
        order(&mut game, &[Order::Done, Order::FallBack]);
        wait_until(&mut game, 3);
        order(&mut game, &[Order::Assault]);
        game.give(Action::Order(escalade_battle::Order::Umpire(Ruling::End { winner: Side::Attacker }))).unwrap();
        assert!(game.record().diary().last().unwrap().words.contains("held to ransom"));
        game.record().verdict.sides.defender
    };
    let (spared, slain) = (garrison(&[]), garrison(&[Order::Threaten]));
    assert!(spared.killed == 0 && spared.fled > 0 && spared.fled + spared.captured == 60, "{spared:?}");
    assert!(slain.killed > 20 && slain.captured >= 5 && slain.men == 60, "{slain:?}");
}

#[test]
fn fire_goes_from_timber_to_timber_day_by_day() {
    let timber = ruled(
        &plain(Wealth::Poorest, Moat::None, 0),
        "fire.catches = 1\nfire.spreads = 1\nfire.quenched = 0\nspring.fire = 1",
    );
    let mut game = by_hand(&siege([200, 30], &[Means::Fire], steady(stocked(50))), &timber);
    order(&mut game, &[Order::Burn(Lines::of(&timber).unwrap().targets[0].part)]);
    let broken = [1, 2, 3].map(|day| {
        wait_until(&mut game, day);
        game.record().verdict.parts_broken
    });
    assert!(0 < broken[0] && broken[0] < broken[1] && broken[1] < broken[2], "{broken:?}");
}

#[test]
fn engines_shoot_at_towers_and_gates_and_a_breach_can_be_barricaded() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let lines = Lines::of(&site).unwrap();
    let is_door = |part| site.part(part).door().is_some();
    let marks =
        [true, false].map(|door| lines.marks.iter().find(|it| it.line == 0 && is_door(it.part) == door).unwrap().part);
    let scenario = Scenario { prepared: Some(Vec::new()), ..siege([400, 30], &[Means::Mangonel], steady(stocked(50))) };
    let mut game = by_hand(&scenario, &site);
    order(&mut game, &marks.map(|part| Order::Begin { kind: WorkKind::Mangonel, target: Some(part) }));
    wait_until(&mut game, 10);
    assert_eq!(game.survey(|_, state| marks.map(|part| state.damage[part.index()] > 0)), Some([true; 2]));

    let wall = lines.targets.iter().find(|it| it.line == 0).unwrap().part;
    order(&mut game, &[Order::Done]);
    assert!(refusal(&game, Order::Barricade(wall)).is_some());
    order(
        &mut game,
        &[
            Order::Umpire(escalade_siege::Ruling::Damage { part: wall, points: u32::MAX }),
            Order::Barricade(wall),
            Order::Done,
        ],
    );
    assert_eq!(game.survey(|_, state| state.is_barricaded(wall)), Some(true));
}

#[test]
fn every_wall_that_is_aimed_at_has_its_own_name_and_leads_to_a_yard() {
    for seed in 0..4 {
        let site = site(seed, Country::Rolling, Brief { wealth: Some(Wealth::Rich), ..Brief::new(0, "Test") });
        let (lines, field) = (Lines::of(&site).unwrap(), &site.field);
        let mut names: Vec<_> =
            lines.targets.iter().chain(&lines.marks).map(|it| part_name(lines.castle(), it.part)).collect();
        names.sort();
        assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None, "seed {seed}");
        for wall in lines.targets.iter().filter(|it| lines.castle().piece(site.part(it.part).piece).length().is_some())
        {
            let room = |exit| field.ground_near(wall.at, 40.0).filter(|&spot| field.share_ground(exit, spot)).count();
            assert!(
                field.lane(site.lane_of(wall.part).unwrap()).exits().any(|exit| room(exit) > 40),
                "seed {seed}: {wall:?}"
            );
        }
    }
}

#[test]
fn a_dragon_does_not_wait_for_engines() {
    let mut scenario =
        siege([100, 30], &[Means::Trebuchet, Means::Hunger], steady(Plan { terms: Terms::None, ..stocked(200) }));
    let dragon = muster(&Rules::standard(), "dragon", 1, &1.into()).unwrap();
    scenario.armies.attacker = escalade_rules::Army::joined([saxons(100), dragon]).unwrap();
    let record = scenario.stage(&plain(Wealth::Middling, Moat::None, 0)).unwrap().record(&1.into());
    let first = record.siege.iter().flat_map(|days| &days.steps).find(|step| step.has_fight()).unwrap();
    assert!(first.day <= 4 && first.events.iter().any(|event| matches!(event, Event::Fought { .. })));
    assert!(record.bouts[0].setup.armies.attacker.units.iter().any(|unit| unit.troop.traits.flight.is_some()));
}

#[test]
fn a_castle_that_has_fallen_has_its_new_holder_and_what_is_left_of_its_stores() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let lore = Lore::of(site.castle().unwrap());
    let mut scenario = siege([300, 60], &[Means::Hunger], steady(stocked(10)));
    scenario.leaders.attacker = Leader { name: Some("Queen Maud".into()), tongue: Some(Tongue::Welsh) };
    let record = Record { lore: Some(lore.clone()), ..scenario.stage(&site).unwrap().record(&1.into()) };
    assert_eq!(record.verdict.outcome, Outcome::Starved);
    assert!(record.diary()[0].words.starts_with("Queen Maud sits down"));

    let (castle, now) = Record::open(&record.save()).unwrap().castle_afterwards().unwrap();
    now.check(&castle).unwrap();
    assert!(now.liege == "Queen Maud" && now.castellan().unwrap().name != lore.castellan().unwrap().name);
    assert!(now.garrison.army.units.iter().all(|unit| unit.troop.people.as_deref() == Some("saxons")));
    assert_eq!(now.garrison.army.heads(), lore.garrison.army.heads());
    assert!(
        now.stores.days_of_food() < 7 && now.history.contains("Queen Maud lately starved it out"),
        "{}",
        now.history
    );
}

#[test]
fn a_sally_meets_its_guard_at_the_engine_and_an_assault_meets_the_barricade() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let wall = *Lines::of(&site).unwrap().targets.iter().find(|it| it.line == 0).unwrap();
    let scenario = Scenario { prepared: Some(Vec::new()), ..siege([200, 60], &[Means::Mangonel], stocked(50)) };
    let mut game = by_hand(&scenario, &site);
    order(&mut game, &[Order::Begin { kind: WorkKind::Mangonel, target: Some(wall.part) }, Order::Done]);
    let (engine, mut sally) = (game.survey(|_, state| state.works[0].at).unwrap(), Game::open(&game.save()).unwrap());
    order(&mut sally, &[Order::Sally(WorkId::at(0))]);
    while sally.state().unwrap().turn == 0 {
        sally.give(Action::End).unwrap();
    }
    let state = sally.state().unwrap();
    assert!(state.fixtures.all().iter().any(|it| it.fixture.kind == FixtureKind::Engine && it.fixture.at == engine));
    let mut guard = state.units_of(Side::Attacker).flat_map(|unit| state.spots(unit)).peekable();
    assert!(guard.peek().is_some() && guard.all(|spot| site.field.spot(spot).plan().distance(engine) < 30.0));

    let breach = Order::Umpire(escalade_siege::Ruling::Damage { part: wall.part, points: u32::MAX });
    order(&mut game, &[breach, Order::Barricade(wall.part)]);
    wait_until(&mut game, 3);
    order(&mut game, &[Order::Assault]);
    let fixtures = &game.record().bouts[0].setup.before.fixtures;
    assert!(
        fixtures.iter().any(|it| it.kind == FixtureKind::Barricade && it.at.distance(wall.at) < 5.0),
        "{fixtures:?}"
    );
}

/// The events of a record's bouts, each with the state before it.
fn watch(record: &Record, mut see: impl FnMut(&Setup, &battle::State, &battle::Event)) {
    for bout in &record.bouts {
        record.replay(bout, |state, _, event| see(&bout.setup, state, event));
    }
}

#[test]
fn a_sally_starts_within_the_walls_and_wins_only_by_wrecking_its_engine_and_coming_back() {
    let site = plain(Wealth::Middling, Moat::Wet, 0);
    let sally = |men| Scenario { siege: None, kind: Kind::Sally, ..siege(men, &[], stocked(50)) }.stage(&site).unwrap();
    let is_within = |spot| site.field.spot(spot).ward.is_some();
    let winners = [[8, 60], [120, 12]].map(|men| {
        let (record, mut is_wrecked) = (sally(men).record(&1.into()), false);
        watch(&record, |_, state, event| {
            is_wrecked |= matches!(event, battle::Event::Removed(_));
            if matches!(event, battle::Event::Turn(1) | battle::Event::Ended(_)) {
                assert!(state.units_of(Side::Defender).flat_map(|unit| state.spots(unit)).all(is_within));
            }
        });
        (record.verdict.winner, record.verdict.cause, is_wrecked)
    });
    assert_eq!(
        winners,
        [(Some(Side::Defender), Cause::Returned, true), (Some(Side::Attacker), Cause::Returned, false)]
    );
}

#[test]
fn engines_shoot_in_an_assault_and_the_next_starts_from_the_ward_that_was_won() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let wall = *Lines::of(&site).unwrap().targets.iter().find(|it| it.line == 0).unwrap();
    let mut game = by_hand(&siege([400, 60], &[Means::Mangonel, Means::Ladders], stocked(50)), &site);
    order(&mut game, &[Order::Begin { kind: WorkKind::Mangonel, target: Some(wall.part) }]);
    wait_until(&mut game, 12);
    let mut later = Game::open(&game.save()).unwrap();
    order(&mut game, &[Order::Assault]);
    for _ in 0..200 {
        let _ = game.give(Action::End);
    }
    let mut shooters = Vec::new();
    watch(game.record(), |_, state, event| {
        if let battle::Event::Loosed { fixture, .. } = event {
            shooters.push(state.fixtures.all()[fixture.index()].fixture.side);
        }
    });
    assert!(Side::BOTH.iter().all(|side| shooters.contains(side)), "{shooters:?}");

    order(&mut later, &[Order::Done, Order::FallBack, Order::Done, Order::Assault]);
    while later.state().unwrap().turn == 0 {
        later.give(Action::End).unwrap();
    }
    let state = later.state().unwrap();
    let mut stormers = state.units_of(Side::Attacker).flat_map(|unit| state.spots(unit));
    assert!(stormers.all(|spot| site.field.spot(spot).ward.is_some() && !site.is_in_keep(spot)));
}

#[test]
fn a_garrison_that_is_overrun_is_mostly_taken_alive() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let stage = Scenario { siege: None, means: None, ..siege([500, 60], &[], stocked(50)) }.stage(&site).unwrap();
    let mut struck_down = 0;
    for seed in 0..6 {
        watch(&stage.record(&seed.into()), |_, state, event| {
            struck_down += if let battle::Event::Ended(_) = event { state.tally(Side::Defender).killed } else { 0 };
        });
    }
    assert!(struck_down < 6 * 60 / 2, "{struck_down}");
}
