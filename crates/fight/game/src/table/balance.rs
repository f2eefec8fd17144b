//! Making a game on a table fair, by fighting it.

use std::sync::Arc;

use escalade_base::text::counted;
use escalade_base::{Fault, Result, Seed, Stream, least};
use escalade_battle::{Battlefield, BySide, Frame, Kind, Setup, Side, Site, Surveyor, TableGame};
use escalade_rules::Rules;
use serde::Serialize;

use super::course::{Course, CourseRunner, Standing};
use super::handicap::{TILTS, tilted};
use super::plan::TablePlan;
use crate::{Scenario, Stage, interval};

/// The attacker's chances that count as fair.
pub const FAIR: std::ops::RangeInclusive<f64> = 0.4..=0.6;

/// What fits an evening: the last turn, and the attacks that three games in four stay within.
const TURNS: std::ops::RangeInclusive<u32> = 6..=12;
const MOST_ATTACKS: u32 = 82;
/// With fewer in the middle game, it is mostly marching.
const FEW_ATTACKS: u32 = 24;
/// With fewer it is a race, and another kind of game is sought.
const FEWEST_ATTACKS: u32 = 18;
/// The tilts that are still in the running, and the further trials of each, round by round.
const ROUNDS: [(usize, u32); 3] = [(usize::MAX, 24), (4, 96), (2, 280)];
/// The chance that is reported comes from trials of its own, since those that chose the terms flatter them.
const MEASURED: u32 = 400;
/// A kind of game that was not asked for is passed over if its flaws come to more than this.
const GOOD_ENOUGH: f64 = 22.0;

pub struct Balanced {
    pub site: Arc<Battlefield>,
    pub scenario: Scenario,
    pub fairness: Fairness,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Fairness {
    pub trials: u32,
    /// The attacker's, and where it lies with 95 % confidence.
    pub chance: f64,
    pub interval: [f64; 2],
    /// Medians.
    pub turns: u32,
    pub attacks: u32,
    pub down: BySide<u32>,
    /// What to add or take away, if these figures make no fair game.
    pub advice: Option<String>,
}

/// The scenario at one tilt, with the target and the last turn that suit its trials best.
struct Entry {
    tilt: i32,
    scenario: Scenario,
    courses: Vec<Course>,
    terms: (u32, u32),
    /// In points of the attacker's chance.
    flaws: f64,
}

/// Fills in all that the scenario's table leaves open: its kind of game, its place, its handicaps, its target and its
/// last turn.
pub fn balance(site: Site, rules: Rules, scenario: &Scenario, seed: &Seed, run: CourseRunner<'_>) -> Result<Balanced> {
    let plan = scenario.table.clone().unwrap_or_default();
    let (whole, dice) = (Battlefield::new(site, rules), seed.stream("balance"));
    let castle = whole.castle().ok_or_else(|| Fault::new("a game on a table needs a castle", "give one"))?;
    let mut surveyor = Surveyor::new(castle, &whole.field, whole.battle_rules.ladder_reach_m);
    let mut best: Option<(Arc<Battlefield>, TablePlan, Entry)> = None;
    for game in games(scenario, &plan) {
        let top = match plan.place {
            Some((centre, bearing)) => surveyor.at(game, Frame::new(centre, bearing, plan.size)),
            None => surveyor.best(game, plan.size),
        };
        let Some(top) = top else { continue };
        let place = plan.place.or(Some((top.frame.centre, top.frame.bearing())));
        let plan = TablePlan { game: Some(game), place, ..plan.clone() };
        let site = Arc::new(Battlefield::on_table(whole.site.clone(), whole.rules.clone(), top));
        let mut entry = race(&site, scenario, &plan, &ROUNDS, &dice, run)?;
        // Only between kinds, so that no fairness is given up for it within one.
        let (_, ends) = played(&entry.courses, game.scorer(), entry.terms.0, entry.terms.1);
        if !ends.is_empty() && quantile(&ends, 0.5, |it| it.attacks) < FEWEST_ATTACKS {
            entry.flaws += GOOD_ENOUGH;
        }
        if best.as_ref().is_none_or(|(.., other)| entry.flaws < other.flaws) {
            best = Some((site, plan, entry));
        }
        // A target that is given would mean something else in another kind of game.
        if best.as_ref().is_some_and(|(_, plan, entry)| plan.target.is_some() || entry.flaws <= GOOD_ENOUGH) {
            break;
        }
    }
    let (site, open, Entry { scenario: mut chosen, terms: (target, turns), .. }) =
        best.ok_or_else(|| no_front(&plan))?;
    chosen.table.iter_mut().for_each(|plan| (plan.target, plan.turns) = (Some(target), Some(turns)));
    let mut fairness = Fairness::of(&chosen.stage(&site)?, seed, run);
    let is_in_doubt = fairness.interval[0] <= *FAIR.end() && fairness.interval[1] >= *FAIR.start();
    if !is_in_doubt && plan.target.is_none() {
        fairness.advice = Some(advice(&site, scenario, &open, fairness.chance, &dice, run)?);
    }
    Ok(Balanced { site, scenario: chosen, fairness })
}

/// The kinds to try, in turn.
fn games(scenario: &Scenario, plan: &TablePlan) -> Vec<TableGame> {
    use TableGame::{Breach, Escalade, Gate, LastStand, Raid, Sally};
    let is_armed = scenario.means.as_ref().is_some_and(|it| !it.is_empty()) || plan.ladders.is_some_and(|it| it > 0);
    let mut games = match (plan.game, scenario.kind, plan.round) {
        (Some(game), ..) => return vec![game],
        (_, Kind::Raid, _) => vec![Raid],
        (_, Kind::Sally, _) => vec![Sally],
        (.., Some(2)) => vec![Breach, Gate, Escalade, LastStand],
        (.., Some(3)) => vec![LastStand, Gate, Breach],
        _ if scenario.means.as_ref().is_some_and(|it| it.contains(&escalade_siege::Means::Ram)) => vec![Gate],
        _ => vec![Escalade, Breach, Gate, LastStand],
    };
    games.retain(|game| *game != LastStand || !is_armed);
    games
}

fn no_front(plan: &TablePlan) -> Fault {
    let game = plan.game.map_or("a game".into(), |game| format!("the game `{game}`"));
    let cause = format!("no part of this castle makes {game} on this table");
    Fault::new(cause, "try another kind of game, a larger table or another castle").field("game").field("size")
}

/// Tries every tilt a little, and the better ones more.
fn race(
    site: &Arc<Battlefield>,
    scenario: &Scenario,
    plan: &TablePlan,
    rounds: &[(usize, u32)],
    dice: &Stream,
    run: CourseRunner<'_>,
) -> Result<Entry> {
    let endless = TablePlan { target: Some(u32::MAX), turns: plan.turns.or(Some(*TURNS.end())), ..plan.clone() };
    let (mut tilts, mut entries): (Vec<i32>, Vec<Entry>) = (TILTS.collect(), Vec::new());
    tilts.sort_by_key(|tilt| tilt.abs());
    for tilt in tilts {
        let scenario = tilted(scenario, &endless, site.field.footholds().len() as u32, tilt);
        let terms = |it: &Scenario| (it.table.clone(), it.means.clone(), it.prepared.clone());
        if entries.iter().all(|entry| terms(&entry.scenario) != terms(&scenario)) {
            entries.push(Entry {
                tilt,
                scenario,
                courses: Vec::new(),
                terms: plan.target.zip(plan.turns).unwrap_or((1, 1)),
                flaws: 0.0,
            });
        }
    }
    let is_settled = entries.len() == 1 && plan.target.is_some() && plan.turns.is_some();
    for &(kept, trials) in rounds.iter().filter(|_| !is_settled) {
        entries.truncate(kept);
        for entry in &mut entries {
            let (stage, fought) = (entry.scenario.stage(site)?, entry.courses.len() as u32);
            entry.courses.extend(run(trials, &|nth| Course::fight(&stage, &dice.fork_nth((fought + nth).into()))));
            let (terms, flaws) = best_terms(plan, stage.setup(), &entry.courses);
            (entry.terms, entry.flaws) = (terms, flaws + 0.5 * f64::from(entry.tilt.abs()));
        }
        entries.sort_by(|a, b| a.flaws.total_cmp(&b.flaws));
    }
    Ok(entries.swap_remove(0))
}

/// The target and the last turn that make the best game of these trials, and what is still wrong with it.
fn best_terms(plan: &TablePlan, setup: &Setup, courses: &[Course]) -> ((u32, u32), f64) {
    let (game, garrison) = (plan.game.unwrap_or(TableGame::Escalade), setup.armies.defender.heads());
    // Figures that come on should have time to fight.
    let all_in = setup.before.arrivals.iter().map(|it| it.turn + 2).max().unwrap_or(0);
    // A smaller target would turn on one die.
    let worthy = f64::from(match game {
        TableGame::LastStand => garrison / 2,
        TableGame::Sally => 10,
        _ => (garrison / 4).clamp(5, 15),
    });
    let flaws = |(target, limit): (u32, u32)| {
        let (chance, ends) = played(courses, game.scorer(), target, limit);
        let short = TURNS.start().saturating_sub(quantile(&ends, 0.3, |it| it.turn));
        let long = quantile(&ends, 0.75, |it| it.attacks).saturating_sub(MOST_ATTACKS);
        let off = 100.0 * (chance - 0.5).abs();
        let slight = (1.0 - f64::from(target) / worthy).max(0.0);
        let thin = FEW_ATTACKS.saturating_sub(quantile(&ends, 0.5, |it| it.attacks));
        let length = 8.0 * f64::from(short) + 0.8 * f64::from(long) + 0.4 * f64::from(thin + limit.saturating_sub(9));
        let idle = all_in.saturating_sub(quantile(&ends, 0.5, |it| it.turn));
        off + 3.0 * (off - 4.0).max(0.0) + length + 3.0 * f64::from(idle) + 16.0 * slight
    };
    let lowest = ((worthy / 3.0).ceil() as u32).max(1);
    let highest = courses.iter().map(Course::best_score).max().unwrap_or(0).max(lowest);
    let targets = plan.target.map_or(lowest..=highest, |given| given..=given);
    let all = targets.flat_map(|target| plan.turns.map_or(TURNS, |it| it..=it).map(move |limit| (target, limit)));
    let best = least(all, |&terms| flaws(terms)).unwrap_or((1, *TURNS.end()));
    (best, flaws(best))
}

/// The attacker's share of the wins under these terms, and how each game stood at its end.
fn played(courses: &[Course], scorer: Side, target: u32, limit: u32) -> (f64, Vec<Standing>) {
    let (winners, ends): (Vec<Side>, _) = courses.iter().map(|course| course.under(scorer, target, limit)).unzip();
    (winners.iter().filter(|&&side| side == Side::Attacker).count() as f64 / courses.len().max(1) as f64, ends)
}

fn quantile(ends: &[Standing], share: f64, figure: impl Fn(&Standing) -> u32) -> u32 {
    let mut figures: Vec<u32> = ends.iter().map(figure).collect();
    *figures.select_nth_unstable((share * (ends.len() - 1) as f64).round() as usize).1
}

/// Takes figures from the stronger side until a game can be balanced.
fn advice(
    site: &Arc<Battlefield>,
    scenario: &Scenario,
    plan: &TablePlan,
    chance: f64,
    dice: &Stream,
    run: CourseRunner<'_>,
) -> Result<String> {
    let stronger = if chance > 0.5 { Side::Attacker } else { Side::Defender };
    let men = BySide::new(|side| scenario.armies[side].heads().saturating_sub(plan.absent[side]));
    for fifths in 1..5 {
        let (spare, mut fewer) = (men[stronger] * fifths / 5, plan.clone());
        fewer.absent[stronger] += spare;
        if spare > 0 && race(site, scenario, &fewer, &[(usize::MAX, 16), (2, 64)], dice, run)?.flaws <= GOOD_ENOUGH {
            let more = men[stronger.other()] * spare / (men[stronger] - spare);
            let [spare, more] = [spare, more.max(1)].map(|count| counted(count, "figure", "figures"));
            let weaker = stronger.other();
            return Ok(format!("take {spare} from the {stronger}, or give the {weaker} about {more} more"));
        }
    }
    Ok(format!("give the {} many more figures, or try another kind of game or a larger table", stronger.other()))
}

impl Fairness {
    /// Of a game on a table as it stands.
    pub fn of(stage: &Stage, seed: &Seed, run: CourseRunner<'_>) -> Fairness {
        let dice = seed.stream("fairness");
        let courses = run(MEASURED, &|nth| Course::fight(stage, &dice.fork_nth(nth.into())));
        let (chance, ends) = played(&courses, Side::Attacker, u32::MAX, u32::MAX);
        let median = |figure: &dyn Fn(&Standing) -> u32| quantile(&ends, 0.5, figure);
        Fairness {
            trials: MEASURED,
            chance,
            interval: interval((chance * f64::from(MEASURED)).round() as u32, MEASURED),
            turns: median(&|it| it.turn),
            attacks: median(&|it| it.attacks),
            down: BySide::new(|side| median(&|it| it.down[side])),
            advice: None,
        }
    }
}
