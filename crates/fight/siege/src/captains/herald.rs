//! What the besieger says to the castle: his summonses, answers, threats and bribes.

use super::{Decision, propose};
use crate::{Camp, Knowledge, Order, Request, Temper, Terms};

/// With a chance of storming as good as this, he can name his price.
const MASTER: f64 = 0.8;
/// He gives way on the terms when they have been asked for this often.
const HAGGLES: usize = 2;
/// The longest truce that he grants when he could storm today, and when he is bold.
const A_WEEK: u32 = 8;
const A_FORTNIGHT: u32 = 15;
/// He summons the castle again after so many days, if nothing else has given him cause.
const SILENCE: u32 = 30;
const MOST_BRIBES: usize = 2;

/// Whether time, money or his men's patience is running out.
fn is_pressed(view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> bool {
    camp.days_to_go() < f64::from(A_FORTNIGHT) || view.heart() < 0.45 || view.relief().is_some()
}

/// The kindest terms that he will hear of today.
fn price(view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Terms {
    let is_master = view.prospect().chance >= MASTER || view.is_visibly_hungry();
    let is_hard = matches!(view.temper(), Temper::Bold | Temper::Stubborn)
        && is_master
        && !is_pressed(view, camp)
        && view.parley().proposals.defender.len() < HAGGLES;
    camp.best_terms.max(if is_hard { Terms::Ransom } else { Terms::Honours })
}

pub(super) fn answer(view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
    let (Request { terms, days }, prospect) = (view.parley().asked?, view.prospect());
    let patience = match view.temper() {
        _ if view.relief().is_some() => 0,
        _ if prospect.is_open && prospect.chance >= MASTER => A_WEEK,
        Temper::Bold => A_FORTNIGHT,
        _ => u32::MAX,
    };
    let is_soon = days == 0 || (days <= patience && f64::from(days) <= camp.days_to_go());
    let why = if days == 0 { "it is cheaper than an assault" } else { "waiting will cost no lives" };
    propose(view, Order::Grant, why).filter(|_| terms >= price(view, camp) && is_soon)
}

pub(super) fn summon(view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
    let (parley, terms) = (view.parley(), price(view, camp));
    let last = parley.proposals.attacker.last().map(|&(day, _)| day);
    let is_since = |day: u32| last.is_some_and(|last| last <= day);
    let is_at_bay = view.lost_wards() == view.lines().keep_line();
    let why = match last {
        None => "a castle is summoned before it is attacked",
        Some(_) if view.storms().any(|(day, how)| day == view.day() && how.is_failure()) => {
            return None;
        }
        Some(_) if parley.asked.is_some() && parley.offer != Some(terms) => "they are ready to treat",
        Some(_) if parley.offer.is_some_and(|offer| offer > terms) => "kinder terms may end it sooner",
        Some(_) if terms == Terms::None && parley.offer.is_some() => return None,
        Some(_) if view.breaches().next().is_some() && view.last_fall().is_some_and(is_since) => {
            "they can see the breach for themselves"
        }
        Some(_) if parley.offer.is_none() && is_at_bay => "they have nothing left but the keep",
        Some(day) if view.day() >= day + SILENCE => "they have had time to think again",
        Some(_) => return None,
    };
    propose(view, Order::Summon(terms), why)
}

pub(super) fn threaten(view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
    let was_repulsed = view.storms().any(|(_, how)| how.is_failure());
    let why = match view.temper() {
        Temper::Bold | Temper::Stubborn if camp.best_terms == Terms::None && view.day() > 1 => {
            "they have defied a summons"
        }
        Temper::Bold if was_repulsed => "they have cost the army too much blood",
        _ => return None,
    };
    propose(view, Order::Threaten, why)
}

/// From the day on which he `knows` whom to approach.
pub(super) fn bribe(view: &Knowledge<'_, '_>, knows: u32) -> Option<Decision> {
    let tried = view.parley().bribes.len();
    let is_due = tried < MOST_BRIBES && view.day() >= knows * (tried as u32 + 1) && !super::has_a_way_in(view);
    let is_his_way = view.temper() == Temper::Wary || (view.temper() == Temper::Steady && view.heart() < 1.0);
    (is_due && is_his_way).then(|| propose(view, Order::Bribe, "silver is cheaper than blood"))?
}

/// Those who are turned out, and knights who have been taken.
pub(super) fn deal(view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
    let is_ruthless = view.temper() == Temper::Stubborn || camp.best_terms == Terms::None;
    let can_spare = camp.purse.is_some_and(|purse| purse >= 3 * camp.ransom_marks);
    (propose(view, Order::TurnBack, "the sight of them will break the garrison").filter(|_| is_ruthless))
        .or_else(|| propose(view, Order::Ransom, "the purse can bear it").filter(|_| can_spare))
}
