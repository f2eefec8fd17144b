//! When the castellan treats, and for what. He sets the peril against the terms, his temper and the hope of relief.

use escalade_battle::Side;
use escalade_rules::Rule;

use super::{Decision, propose};
use crate::{Knowledge, Order, Request, Temper, Terms, WorkKind};

/// What the peril counts for before a wall is down, when honour asks that he should wait.
const UNBREACHED: f64 = 0.6;
/// And once a wall is all but down or a mine is heard, and for each ward that lies behind the one in danger.
const CRUMBLING: f64 = 0.8;
const A_WARD_BEHIND: f64 = 0.85;
/// The share of its strength that is left to a wall which is all but down.
const TOTTERS: f64 = 0.25;
/// The further peril that he will bear for each step of harder terms, and with relief on its way.
const A_HARDER_STEP: f64 = 0.18;
const HOPE: f64 = 0.15;
/// With relief this near he will not yield.
const AT_HAND: u32 = 10;
/// He stands on his honour only with food for longer than this.
const WELL_FOUND: f64 = 21.0;
const A_FORTNIGHT: u32 = 15;
const A_WEEK: u32 = 7;
/// With only one man in this many on his feet, there are too few to keep a watch.
const REMNANT: u32 = 6;

/// The peril that he bears rather than take a free march out, the odds in points that overawe him at once, and the
/// days of food at which he treats.
fn mettle(temper: Temper) -> (f64, f64, f64) {
    match temper {
        Temper::Wary => (0.55, 10.0, 12.0),
        Temper::Steady => (0.72, 15.0, 6.0),
        Temper::Bold => (0.9, 22.0, 4.0),
        Temper::Stubborn => (1.6, 45.0, 2.0),
    }
}

/// The chance, as he sees it, that the castle will soon be taken by force.
fn peril(view: &Knowledge<'_, '_>) -> (f64, &'static str) {
    let (prospect, lines) = (view.prospect(), view.lines());
    let behind = |line: u32| libm::pow(A_WARD_BEHIND, f64::from(lines.keep_line().saturating_sub(line + 1)));
    let line = view.breaches().map(|breach| breach.line).max().unwrap_or(view.lost_wards());
    let today = match (prospect.is_open, view.lost_wards() == lines.keep_line()) {
        (true, _) => (prospect.chance * behind(line), "the enemy have a way in and are too many to stop"),
        (false, true) => (CRUMBLING * view.chance_by_breach(line), "only the keep is left"),
        (false, false) => (UNBREACHED * prospect.chance * behind(line), "there are too few to man the walls"),
    };
    let doomed = view.works(Side::Attacker).filter_map(|(_, work)| {
        let wall = view.targets().find(|wall| Some(wall.part) == work.target && view.points_left(wall.part) > 0)?;
        let left = f64::from(view.points_left(wall.part)) / f64::from(lines.castle().part(wall.part).hit_points);
        let why = match work.kind {
            WorkKind::Mine if work.left == 0 => "the wall stands on the miners' props",
            _ if work.kind.batters() && left <= TOTTERS => "the wall will not stand many more days",
            _ => return None,
        };
        Some((CRUMBLING * view.chance_by_breach(wall.line) * behind(wall.line), why))
    });
    doomed.fold(today, |worst, next| if next.0 > worst.0 { next } else { worst })
}

/// The hardest terms that he would take today, and why; None if he would take none.
fn limit(view: &Knowledge<'_, '_>) -> Option<(Terms, &'static str)> {
    let ((bears, overawed_at, last_days), stores) = (mettle(view.temper()), view.days_of_stores()?);
    let awe = view.awe() / overawed_at;
    let (peril, danger) = peril(view);
    let hope = if view.relief().is_some() { HOPE } else { 0.0 };
    let fear = if view.parley().is_to_the_death && view.temper() != Temper::Stubborn { HOPE } else { 0.0 };
    let bears = bears * (0.55 + 0.45 * view.heart()) + hope - fear;
    let is_spent = view.heads(Side::Defender) * REMNANT <= view.mustered() && view.prospect().chance >= 0.5;
    let is_keep_open = view.breaches().any(|breach| breach.line == view.lines().keep_line());
    let reason = |terms: Terms| {
        let step = f64::from(terms as u8);
        let reasons = [
            (
                stores < last_days / (1.0 + 3.0 * step) && (terms != Terms::None || stores < 1.0),
                "the stores are all but gone",
            ),
            (is_spent && (terms != Terms::None || is_keep_open), "too few are left to keep a watch"),
            (awe >= 1.0 + step * step, "no garrison so small could hold against such a host"),
            (peril >= bears + A_HARDER_STEP * step && (terms != Terms::None || is_keep_open), danger),
        ];
        reasons.into_iter().find(|reason| reason.0).map(|(_, why)| (terms, why))
    };
    [Terms::None, Terms::Ransom, Terms::Honours].into_iter().find_map(reason)
}

/// The day that he would ask for, if he has not yet asked for one since the last assault.
fn respite(view: &Knowledge<'_, '_>, is_pressed: bool, errand: u32) -> Option<(u32, &'static str)> {
    let (stores, most) = (view.days_of_stores()?, view.lines().rules().number(Rule::RespiteMost));
    let since = view.storms().next_back().map_or(0, |(day, _)| day);
    if view.parley().proposals.defender.iter().any(|&(day, request)| request.days > 0 && day >= since) {
        return None;
    }
    let is_failing = stores <= most && stores >= f64::from(A_FORTNIGHT) && view.heart() <= 0.5;
    let (days, why) = match view.relief() {
        Some((days, _)) if is_pressed => (days.max(A_WEEK - 1) + 1, "help is on its way"),
        None if is_failing => (stores as u32, "the men are weary and the food is running low"),
        None if is_pressed && view.temper() != Temper::Wary => {
            let days = if view.prospect().is_open { A_WEEK } else { errand };
            (days, "the castle's lord must have the chance to save it")
        }
        _ => return None,
    };
    (f64::from(days) <= most.min(stores)).then_some((days, why))
}

/// `errand` is the days that it takes to send to his lord and have an answer.
pub(super) fn treat(view: &Knowledge<'_, '_>, errand: u32) -> Option<Decision> {
    let (parley, stores) = (view.parley(), view.days_of_stores()?);
    if view.is_fearless(Side::Defender) || parley.truce.is_some() || parley.asked.is_some() {
        return None;
    }
    let limit = limit(view);
    // Behind whole walls of stone, honour asks that he send to his lord first, unless the odds are past all reason.
    let is_stone = view.lines().is_masonry();
    let proud_to =
        if is_stone && stores > WELL_FOUND && !view.prospect().is_open { Terms::Ransom } else { Terms::Honours };
    let is_overawed =
        limit.is_some_and(|(terms, _)| terms > proud_to) && view.day() <= A_WEEK && view.relief().is_none();
    let terms = parley.offer.filter(|&offer| offer != Terms::None).unwrap_or_default();
    let may_hope = parley.offer != Some(Terms::None) && limit.is_none_or(|(hardest, _)| terms <= hardest);
    if let Some((days, why)) = respite(view, limit.is_some(), errand).filter(|_| may_hope && !is_overawed) {
        return propose(view, Order::Ask(Request { terms, days }), why);
    }
    let (hardest, why) = limit?;
    if view.relief().is_some_and(|(days, _)| days <= AT_HAND && f64::from(days) <= stores) {
        return None;
    }
    // He tries once for better terms than he would take.
    let asks = parley.proposals.defender.iter().filter(|(_, request)| request.days == 0).count();
    match parley.offer {
        Some(offer) if offer <= hardest && (offer == Terms::Honours || asks > 0) => propose(view, Order::Accept, why),
        None if hardest == Terms::None && asks > 0 => propose(view, Order::GiveUp, why),
        Some(Terms::None) if asks > 1 => None,
        _ => {
            let terms = if asks > 0 && parley.offer != Some(Terms::Ransom) {
                hardest.min(Terms::Ransom)
            } else {
                Terms::Honours
            };
            propose(view, Order::Ask(Request { terms, days: 0 }), why)
        }
    }
}

/// A bold man will forfeit his hostages when relief is only just too late.
pub(super) fn renege(view: &Knowledge<'_, '_>) -> Option<Decision> {
    const JUST: u32 = 3;
    let (truce, (days, _)) = view.parley().truce.zip(view.relief())?;
    let is_late = view.day() == truce.until && (1..=JUST).contains(&days) && view.temper() >= Temper::Bold;
    propose(view, Order::Renege, "the relief is all but in sight").filter(|_| is_late)
}
