//! What must come out over many seeds. The quick tests guard the shape; the ignored ones print the manual's figures.

#![allow(clippy::disallowed_methods, reason = "the environment may choose other seeds")]

use escalade_battle::{Battlefield, BySide, Kind, Setup, Side, Unrecorded};
use escalade_battle_ai::Level;
use escalade_castle::{KeepShape, Layout, Moat};
use escalade_planner::Brief;
use escalade_rules::{Caltrops, Rules, muster_for_points};

use crate::fights::{CAPTAINS, army, build, fight, plain, plain_castle, setup, winner};

/// The attacker's share of the decided fights.
fn share(site: &Battlefield, setup: &Setup, levels: BySide<Level>, trials: u64) -> f64 {
    let winners: Vec<_> = (0..trials).filter_map(|seed| winner(site, setup, levels, seed)).collect();
    winners.iter().filter(|&&side| side == Side::Attacker).count() as f64 / winners.len() as f64
}

fn mirror(people: &str, men: u32) -> Setup {
    setup(Kind::Field, army(people, men), army(people, men))
}

fn by_ladders(men: u32) -> Setup {
    setup(Kind::Assault, army("saxons", men), army("saxons", 60))
}

#[test]
fn the_same_seed_gives_the_same_fight_whatever_was_fought_on_the_field_before() {
    let (used, fresh) = (build(&plain_castle(1)), build(&plain_castle(1)));
    let fought = |site, seed| fight(site, &by_ladders(300), CAPTAINS, seed, &mut Unrecorded);
    let others: Vec<_> = (1..4).map(|seed| fought(&used, seed)).collect();
    let again = fought(&used, 0);
    assert!(again == fought(&fresh, 0) && !others.contains(&again));
}

#[test]
fn walls_hold_against_even_numbers_and_fall_to_a_host() {
    let site = build(&plain_castle(2));
    assert_eq!([60, 900].map(|men| share(&site, &by_ladders(men), CAPTAINS, 4)), [0.0, 1.0]);
}

#[test]
fn men_who_are_four_to_one_do_not_go_home_unhurt() {
    let site = build(&Brief { wealth: Some(escalade_castle::Wealth::Poorest), ..plain_castle(3) });
    let setup =
        Setup { armies: BySide { attacker: army("vikings", 80), defender: army("saxons", 20) }, ..ordinary(80) };
    for seed in 0..20 {
        let state = fight(&site, &setup, CAPTAINS, seed, &mut Unrecorded);
        let is_won = state.ending.unwrap().outcome.winner() == Some(Side::Attacker);
        assert!(is_won || state.tally(Side::Attacker).fighting < 75, "seed {seed}");
    }
}

#[test]
fn a_rock_helps_against_ladders() {
    let taken = |levels| -> f64 {
        let site = |castle| build(&Brief { rock_levels: Some(levels), ..plain_castle(castle) });
        (0..8).map(|castle| share(&site(castle), &by_ladders(330), CAPTAINS, 12)).sum()
    };
    assert!(taken(2) < taken(0));
}

#[test]
fn a_captain_beats_random_orders() {
    assert!(share(&plain(), &mirror("romans", 52), BySide { defender: Level::Random, ..CAPTAINS }, 200) >= 0.95);
}

#[test]
fn a_marshal_fights_to_an_end() {
    assert!(winner(&plain(), &mirror("romans", 26), BySide { attacker: Level::Marshal, ..CAPTAINS }, 1).is_some());
}

#[test]
#[ignore = "thousands of fights"]
fn equal_armies_win_equally_and_beat_random_orders() {
    let site = plain();
    for (people, men) in [("romans", 108), ("vikings", 160), ("mongols", 103)] {
        let even = share(&site, &mirror(people, men), CAPTAINS, 1000);
        let led = share(&site, &mirror(people, men), BySide { defender: Level::Random, ..CAPTAINS }, 200);
        println!("{people}: the attacker wins {even:.3} of even fights, and {led:.3} against random orders");
        assert!((0.45..=0.55).contains(&even) && led >= 0.95);
    }
}

#[test]
#[ignore = "thousands of fights"]
fn equal_points_make_a_fight() {
    let (site, rules) = (plain(), Rules::standard());
    let peoples = ["romans", "vikings", "saxons", "men-at-arms", "swiss", "turks", "mongols", "irish"];
    let raise =
        |people| muster_for_points(&rules, people, rules.army_points(&army("saxons", 120)) as u32, &1.into()).unwrap();
    let means = peoples.map(|people| {
        let others = peoples.into_iter().filter(|&other| other != people);
        let shares: Vec<_> =
            others.map(|other| share(&site, &setup(Kind::Field, raise(people), raise(other)), CAPTAINS, 20)).collect();
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        println!("{people}: {} men win {mean:.2} {shares:.2?}", raise(people).heads());
        mean
    });
    assert!(means.iter().all(|mean| (0.3..=0.7).contains(mean)));
}

#[test]
#[ignore = "hundreds of slow fights"]
fn a_marshal_beats_a_captain() {
    let site = plain();
    let armies = [("romans", 108), ("vikings", 110), ("saxons", 100), ("men-at-arms", 100), ("turks", 95)];
    let wins = (0..50).flat_map(|seed| Side::BOTH.map(|side| (seed, side))).filter(|&(seed, side)| {
        let (people, men) = armies[seed as usize % armies.len()];
        let levels = BySide::new(|other| if other == side { Level::Marshal } else { Level::Captain });
        winner(&site, &mirror(people, men), levels, seed) == Some(side)
    });
    let wins = wins.count();
    println!("the marshal wins {wins} of 100");
    assert!(wins >= 60);
}

#[test]
#[ignore = "thousands of fights"]
fn walls_are_worth_three_to_eight_men_for_one() {
    let sites: Vec<_> = (0..8).map(|seed| build(&plain_castle(seed))).collect();
    let shares = [1, 3, 4, 5, 6, 8, 15].map(|odds| {
        let share = sites.iter().map(|site| share(site, &by_ladders(60 * odds), CAPTAINS, 25)).sum::<f64>() / 8.0;
        println!("{odds} : 1 takes the castle {share:.3}");
        share
    });
    assert!(shares[0] < 0.05 && shares[1] < 0.5 && shares[5] > 0.5 && shares[6] > 0.9);
    assert!(shares.windows(2).all(|pair| pair[1] >= pair[0] - 0.05));
}

/// An attacker with his own bows and the usual gear: ladders, a ram and mantelets.
fn ordinary(men: u32) -> Setup {
    let mut setup = by_ladders(men);
    let archers = setup.armies.attacker.units.iter().filter(|unit| unit.troop.missile.is_some());
    (setup.gear.rams, setup.gear.mantelets) = (1, archers.count() as u32);
    setup
}

/// The fewest men with whom he wins half of some fights, on other seeds than those that are measured. Against many more
/// or many fewer, no work could change the result.
fn even_chance(site: &Battlefield, setup: impl Fn(u32) -> Setup) -> u32 {
    let sizes: Vec<u32> = (2..=30).map(|scores| 20 * scores).collect();
    let is_too_few = |&men: &u32| {
        let setup = setup(men);
        (1000..1012).filter(|&seed| winner(site, &setup, CAPTAINS, seed) == Some(Side::Attacker)).count() < 6
    };
    sizes[sizes.partition_point(is_too_few).min(sizes.len() - 1)]
}

/// A change to the castle or to the fight, made one way and then the other.
type Improvement = (&'static str, fn(&mut Brief, &mut Setup, bool));

const IMPROVEMENTS: [Improvement; 9] = [
    ("higher walls", |brief, _, with| brief.wall_storeys = Some(if with { 3 } else { 2 })),
    ("a moat", |brief, _, with| brief.moat = Some(if with { Moat::Wet } else { Moat::None })),
    ("a rock", |brief, _, with| brief.rock_levels = Some(if with { 2 } else { 0 })),
    ("hoardings", |brief, _, with| brief.hoardings = Some(with)),
    ("a second ward", |brief, _, with| brief.layout = Some(if with { Layout::Chain } else { Layout::Single })),
    // Stairs are fought for only when the keep is, so this is the assault that a siege makes on that.
    ("spiral stairs", |brief, setup, with| {
        (brief.spiral_stairs, brief.keep) = (Some(with), Some(KeepShape::Square));
        (setup.before.lost_wards, setup.before.held_wards) = (1, 1);
        setup.armies.defender = army("saxons", 30);
    }),
    ("a barbican", |brief, _, with| brief.barbican = Some(with)),
    ("caltrops", |_, setup, with| {
        setup.armies.defender.units.iter_mut().for_each(|unit| unit.kit.caltrops = with.then_some(Caltrops::Infantry));
    }),
    ("spikes", |_, setup, with| setup.armies.defender.units.iter_mut().for_each(|unit| unit.kit.spikes = with)),
];

/// Each must make the attacker lose more often, or lose more men for each defender, by more than two standard errors.
/// `ONLY` in the environment names those to try.
#[test]
#[ignore = "thousands of fights"]
fn each_improvement_helps_the_defender() {
    let mut idle = Vec::new();
    let is_wanted = |name: &str| std::env::var("ONLY").map_or(true, |only| only.contains(name));
    for (name, improve) in IMPROVEMENTS.into_iter().filter(|(name, _)| is_wanted(name)) {
        let staged = |castle, men, with| {
            let (mut brief, mut setup) = (plain_castle(castle), ordinary(men));
            improve(&mut brief, &mut setup, with);
            (brief, setup)
        };
        let even = |castle| even_chance(&build(&staged(castle, 100, false).0), |men| staged(castle, men, false).1);
        let sizes: Vec<_> = (0..8).map(even).collect();
        let [without, with] = [false, true].map(|with| {
            let trials = (0..).zip(&sizes).flat_map(|(castle, &men)| {
                let (brief, setup) = staged(castle, men, with);
                let site = build(&brief);
                // A fight for the keep alone is quick, and few of its blows are struck on the stair.
                let seeds = if setup.before.lost_wards > 0 { 150 } else { 45 };
                (0..seeds).map(move |seed| fight(&site, &setup, CAPTAINS, seed, &mut Unrecorded))
            });
            let measure = |state: escalade_battle::State| {
                let [attacker, defender] = Side::BOTH.map(|side| f64::from(state.tally(side).killed));
                [f64::from(state.ending.unwrap().outcome.winner() == Some(Side::Defender)), attacker - defender]
            };
            trials.map(measure).collect::<Vec<_>>()
        });
        let [held, blood] = [0, 1].map(|nth| {
            let gains: Vec<f64> = with.iter().zip(&without).map(|(with, without)| with[nth] - without[nth]).collect();
            let (count, mean) = (gains.len() as f64, gains.iter().sum::<f64>() / gains.len() as f64);
            (mean, (gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt())
        });
        println!(
            "{name}, against {sizes:?}: held {:+.3} ± {:.3}, balance of the dead {:+.1} ± {:.1}",
            held.0,
            2.0 * held.1,
            blood.0,
            2.0 * blood.1
        );
        if held.0 <= 2.0 * held.1 && (blood.0 <= 2.0 * blood.1 || held.0 < -2.0 * held.1) {
            idle.push(name);
        }
    }
    assert!(idle.is_empty(), "no help from {idle:?}");
}
