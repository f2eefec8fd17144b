//! Sieges from their first day to their last.

use std::sync::Arc;

use escalade_base::Seed;
use escalade_battle::{Battlefield, BySide, Cause, Outcome, Side, Site, Unrecorded};
use escalade_battle_ai::Level;
use escalade_castle::{Layout, Moat, Wealth};
use escalade_game::{Means, Plan, Record, Relief, Scenario, Terms, Verdict, Verification};
use escalade_planner::Brief;
use escalade_siege::{Event, Knowledge, Lines, Order, Outset, Refusal, Siege, WorkKind};
use escalade_terrain::Country;
use strum::VariantArray;

use crate::cases::{plain, saxons, siege, site, steady, stocked};

fn verdicts(site: &Arc<Battlefield>, scenario: &Scenario, trials: u64) -> Vec<Verdict> {
    let stage = scenario.stage(site).unwrap();
    (0..trials).map(|seed| stage.decide(&seed.into(), &mut Unrecorded)).collect()
}

fn events(record: &Record) -> impl Iterator<Item = &Event> {
    record.siege.iter().flat_map(|days| &days.steps).flat_map(|step| &step.events)
}

#[test]
fn each_way_in_wins_some_sieges() {
    let (stone, timber) = (plain(Wealth::Middling, Moat::None, 0), plain(Wealth::Poorest, Moat::None, 0));
    for (means, site, trials) in [
        (Means::Ladders, &stone, 4),
        (Means::Grapples, &stone, 8),
        (Means::Tower, &stone, 8),
        (Means::Ram, &stone, 8),
        (Means::Trebuchet, &stone, 4),
        (Means::Mangonel, &stone, 8),
        (Means::Mine, &stone, 8),
        (Means::Fire, &timber, 8),
        (Means::Stealth, &stone, 40),
        (Means::Hunger, &stone, 4),
    ] {
        let scenario = siege([400, 30], &[means], Plan { terms: Terms::None, ..stocked(20) });
        let stage = scenario.stage(site).unwrap();
        let wins = |seed: u64| stage.decide(&seed.into(), &mut Unrecorded).winner == Some(Side::Attacker);
        assert!((0..trials).any(wins), "{means} never wins");
    }
}

#[test]
fn hunger_takes_as_long_as_the_stores_last_and_only_with_a_closed_ring() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let stubborn = |days| Plan {
        resolve: BySide { attacker: Some(50), defender: Some(8) },
        terms: Terms::None,
        ..steady(stocked(days))
    };
    // Short rations stretch the last three weeks to six.
    for (days, within) in [(0, 1..25), (30, 45..80)] {
        for verdict in verdicts(&site, &siege([400, 200], &[Means::Hunger], stubborn(days)), 6) {
            assert!(verdict.outcome == Outcome::Starved && within.contains(&verdict.days), "{days}: {verdict:?}");
            assert_eq!(verdict.sides.defender.lost + verdict.sides.defender.fled, 200);
        }
    }
    for verdict in verdicts(&site, &siege([30, 60], &[Means::Hunger], stubborn(30)), 4) {
        assert_eq!((verdict.outcome, verdict.cause), (Outcome::Lifted, Cause::GaveUp));
    }
}

#[test]
fn relief_a_deadline_and_terms_end_a_siege() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let end = |plan| verdicts(&site, &siege([300, 200], &[Means::Hunger], steady(plan)), 1)[0];
    let relief = |men| Some(Relief { day: 10, army: saxons(men) });
    let relieved = end(Plan { relief: relief(900), ..stocked(100) });
    assert_eq!((relieved.outcome, relieved.days), (Outcome::Relieved, 10));
    let unrelieved = end(Plan { relief: relief(60), deadline: Some(12), ..stocked(100) });
    assert_eq!((unrelieved.outcome, unrelieved.cause, unrelieved.days), (Outcome::Lifted, Cause::Time, 12));
    let freed = end(stocked(1));
    assert_eq!((freed.outcome, freed.cause, freed.sides.defender.captured), (Outcome::Starved, Cause::Terms, 0));
}

#[test]
fn no_mine_passes_under_water_or_into_rock_and_the_garrison_cannot_see_one() {
    let outset = Outset {
        armies: BySide { attacker: saxons(300), defender: saxons(40) },
        means: vec![Means::Mine],
        prepared: Vec::new(),
        plan: stocked(50),
    };
    for (moat, rock, expected) in
        [(Moat::Wet, 0, Err(Refusal::Undiggable)), (Moat::None, 2, Err(Refusal::Undiggable)), (Moat::Dry, 0, Ok(()))]
    {
        let site = plain(Wealth::Middling, moat, rock);
        let lines = Lines::of(&site).unwrap();
        let mut siege = Siege::new(&lines, &outset, Seed::from(1).stream("dice"));
        let target = Knowledge::pending(&siege).targets().next().map(|target| target.part);
        let begun = siege.give(Order::Begin { kind: WorkKind::Mine, target }, Vec::new()).map(drop);
        assert!(begun == expected || (target.is_none() && rock > 0), "{moat}, rock {rock}: {begun:?}");
        assert!(Knowledge::pending(&siege).days_of_stores().is_none());
        siege.give(Order::Done, Vec::new()).unwrap();
        let garrison = Knowledge::pending(&siege);
        assert!(garrison.works(Side::Attacker).next().is_none() && garrison.camp().is_none());
    }
}

#[test]
fn an_outer_wall_at_the_foot_of_the_rock_can_be_mined_and_one_on_it_cannot() {
    let (wealth, layout) = (Some(Wealth::Richest), Some(Layout::Rings));
    let pins = Brief { wealth, layout, moat: Some(Moat::None), rock_levels: Some(1), ..Brief::new(0, "Test") };
    let armies = BySide { attacker: saxons(300), defender: saxons(40) };
    let outset = Outset { armies, means: vec![Means::Mine, Means::Tower], prepared: Vec::new(), plan: stocked(50) };
    for seed in 1..4 {
        let lines = Lines::of(&site(seed, Country::Flat, pins.clone())).unwrap();
        let mut siege = Siege::new(&lines, &outset, Seed::from(1).stream("dice"));
        assert_eq!(siege.check(Order::Begin { kind: WorkKind::Tower, target: None }), Ok(()));
        for (line, expected) in [(0, Ok(())), (lines.keep_line() - 1, Err(Refusal::Undiggable))] {
            while siege.state().lost_wards < line {
                for order in [Order::Done, Order::FallBack, Order::Done] {
                    siege.give(order, Vec::new()).unwrap();
                }
            }
            let walls: Vec<_> = Knowledge::pending(&siege).targets().filter(|it| it.line == line).collect();
            assert!(line > 0 || !walls.is_empty());
            for wall in walls {
                assert_eq!(siege.check(Order::Begin { kind: WorkKind::Mine, target: Some(wall.part) }), expected);
            }
        }
    }
}

/// Castles, numbers and commanders all vary with the seed.
fn check_varied(seed: u64) {
    let stream = &mut Seed::from(seed).stream("case");
    let wealth = Some(*stream.pick(&Wealth::VARIANTS[..3]));
    let site = site(seed, *stream.pick(Country::VARIANTS), Brief { wealth, ..Brief::new(0, "Test") });
    let garrison = stream.whole(5, 60);
    let mut scenario = siege([garrison * stream.whole(1, 12), garrison], Means::VARIANTS, stocked(stream.whole(0, 90)));
    scenario.siege.iter_mut().for_each(|plan| plan.tempers = BySide::default());
    scenario.commanders = BySide::new(|_| if stream.chance(0.25) { Level::Random } else { Level::Captain });
    let stage = scenario.stage(&site).unwrap();
    let record = stage.record(&seed.into());
    let verdict = record.verdict;
    assert!(verdict.winner.is_some(), "seed {seed}: {verdict:?}");
    assert_eq!(verdict, stage.decide(&seed.into(), &mut Unrecorded), "seed {seed}");
    for side in Side::BOTH {
        assert_eq!(verdict.sides[side].men, scenario.armies[side].heads(), "seed {seed}: a man is lost count of");
    }
    let opened = Record::open(&record.save()).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    assert!(matches!(opened.verify(), Ok(Verification::Whole { .. })), "seed {seed}: {:?}", opened.verify());
    let after = opened.aftermath();
    after.check().unwrap();
    let fallen = |site: &Site| site.parts().iter().filter(|part| !part.stands()).count() as u32;
    assert_eq!(fallen(&after) - fallen(&record.site), verdict.parts_broken, "seed {seed}");
    assert_eq!(opened.diary().iter().filter_map(|entry| entry.bout).count(), record.bouts.len());
}

#[test]
fn varied_sieges_end_keep_count_and_replay() {
    (0..10).for_each(check_varied);
}

#[test]
#[ignore = "a soak"]
fn many_varied_sieges_end_keep_count_and_replay() {
    (10..1000).for_each(check_varied);
}

#[test]
fn an_edited_day_is_found_out() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let plan = Plan { deadline: Some(20), ..stocked(50) };
    let record = siege([300, 60], &[Means::Trebuchet], plan).stage(&site).unwrap().record(&1.into());
    assert!(events(&record).any(|event| matches!(event, Event::Damaged { .. })));
    let edited = |change: fn(&mut Event)| {
        let mut record = record.clone();
        record.siege.iter_mut().flat_map(|days| &mut days.steps).flat_map(|step| &mut step.events).for_each(change);
        Record::open(&record.save()).and_then(|record| record.verify()).unwrap_err().to_string()
    };
    let more_hits = edited(|event| {
        if let Event::Shot { hits, .. } = event {
            *hits += 1
        }
    });
    assert!(more_hits.contains("gives other events"), "{more_hits}");
    let no_such_part = edited(|event| {
        if let Event::Damaged { part, .. } = event {
            part.0 = u32::MAX
        }
    });
    assert!(no_such_part.contains("is not there"), "{no_such_part}");
}

#[test]
fn a_steady_besieger_leaves_whole_walls_to_his_engines_unless_the_garrison_is_a_trifle() {
    let site = plain(Wealth::Middling, Moat::None, 0);
    let storms_first = |men| {
        let plan = Plan { terms: Terms::None, deadline: Some(20), ..steady(stocked(200)) };
        let record = siege(men, &[Means::Ladders, Means::Trebuchet], plan).stage(&site).unwrap().record(&1.into());
        // He looks the walls over for up to 15 days, and on his last five he storms whatever the cost.
        let mut days = 0;
        events(&record).any(|event| {
            days += u32::from(matches!(event, Event::Dawn));
            days < 15 && matches!(event, Event::Fought { fight, .. } if fight.is_storm())
        })
    };
    assert!(!storms_first([700, 50]));
    assert!(storms_first([700, 20]));
}

#[test]
fn before_a_broken_wall_nobody_climbs_a_garderobe_and_a_handful_stop_one_gap_at_a_time() {
    let mut castle = plain(Wealth::Middling, Moat::Wet, 0).castle().unwrap().clone();
    let lengths: Vec<_> = castle.pieces.iter().filter(|piece| piece.length().is_some()).map(|it| it.id).collect();
    castle.parts.iter_mut().filter(|part| lengths.contains(&part.piece)).for_each(|it| it.damage = it.hit_points);
    let ruin = Arc::new(Battlefield::new(Site::Castle(Box::new(castle)), escalade_rules::Rules::standard()));
    let plan = Plan { terms: Terms::None, deadline: Some(35), ..steady(stocked(200)) };
    let stage = siege([20, 6], &[Means::Stealth], plan).stage(&ruin).unwrap();
    for seed in 0..4 {
        let record = stage.record(&seed.into());
        assert!(!events(&record).any(|event| matches!(event, Event::Crept { .. })));
        let first_day = events(&record).take_while(|event| !matches!(event, Event::Dawn));
        assert_eq!(
            first_day.filter(|it| matches!(it, Event::Begun(work) if work.kind == WorkKind::Barricade)).count(),
            1
        );
    }
}
