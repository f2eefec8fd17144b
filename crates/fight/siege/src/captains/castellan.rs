//! The captain who holds a castle through the weeks.

use escalade_base::Stream;
use escalade_base::text::counted;
use escalade_battle::{Outcome, Side};

use super::{Commander, Decision, propose, treating};
use crate::{Fight, Knowledge, Order, Temper, WorkKind};

/// He halves the rations when the food would last no longer than this.
const RATION_AT_DAYS: f64 = 21.0;
/// And he turns out the household when it would last no longer than this.
const EXPEL_AT_DAYS: f64 = 16.0;
/// A garrison smaller than this cannot spare a party.
const FEWEST_TO_SALLY: u32 = 40;
/// The share of the days on which he sees the besiegers off their guard.
const OFF_GUARD: f64 = 0.05;
/// The days that a messenger takes to his lord and back, who may be near or far.
const ERRAND: (u32, u32) = (8, 24);

pub(super) struct Castellan {
    stream: Stream,
    /// The points that he wants in a sally, for each of the guard's.
    caution: f64,
}

impl Castellan {
    pub fn new(mut stream: Stream) -> Castellan {
        Castellan { caution: stream.between(1.6, 2.4), stream }
    }

    fn sally(&self, view: &Knowledge<'_, '_>) -> Option<Decision> {
        let failed = |&(_, fight, outcome): &(u32, Fight, Outcome)| {
            matches!(fight, Fight::Sally(_)) && outcome.winner() != Some(Side::Defender)
        };
        if view.heads(Side::Defender) < FEWEST_TO_SALLY
            || !self.stream.fork_nth(view.day().into()).chance(OFF_GUARD)
            || view.fights().iter().any(failed)
            || view.prospect().chance >= 0.5 && view.prospect().is_open
        {
            return None;
        }
        // Burning a thing that is barely begun would cost the besiegers nothing.
        let threats = view.works(Side::Attacker).filter(|(_, work)| work.is_ready() && work.kind != WorkKind::Ballista);
        let mut threats: Vec<_> = threats.collect();
        threats.sort_by_key(|(_, work)| work.kind);
        threats.into_iter().find_map(|(id, _)| {
            let (party, guard) = view.sally(id);
            let is_enough = view.strength(Side::Defender, party) >= self.caution * view.strength(Side::Attacker, guard);
            propose(view, Order::Sally(id), "the besiegers keep a poor watch").filter(|_| is_enough)
        })
    }
}

/// A bold or stubborn man stands in any breach, and nobody gives up a ward while his envoy is out.
fn fall_back(view: &Knowledge<'_, '_>) -> Option<Decision> {
    const LOST: f64 = 0.9;
    let is_lost =
        view.breaches().any(|breach| breach.line < view.lines().keep_line()) && view.prospect().chance >= LOST;
    let why = format!("the breach cannot be held at {:.0} to 1, and the men are needed further in", view.odds());
    propose(view, Order::FallBack, why)
        .filter(|_| is_lost && view.temper() < Temper::Bold && view.parley().asked.is_none())
}

/// No more at once than he has crews for, so that some are finished.
fn barricade(view: &Knowledge<'_, '_>) -> Option<Decision> {
    let begun =
        view.works(Side::Defender).filter(|(_, work)| work.kind == WorkKind::Barricade && work.left > 0).count();
    let crews = f64::from(view.heads(Side::Defender)) / WorkKind::Barricade.crew(view.lines().rules()).max(1.0);
    let mut fallen = view.targets().filter(|wall| (begun as f64) < crews && view.points_left(wall.part) == 0);
    fallen.find_map(|wall| propose(view, Order::Barricade(wall.part), "the gap must be stopped before they come"))
}

fn expel(view: &Knowledge<'_, '_>) -> Option<Decision> {
    let days = view.days_of_food()?;
    let is_short = days < EXPEL_AT_DAYS && view.relief().is_none_or(|(until, _)| f64::from(until) > days);
    let is_hard = view.temper() != Temper::Wary && view.parley().asked.is_none();
    propose(view, Order::Expel, "the food must go to those who can fight").filter(|_| is_short && is_hard)
}

fn sortie(view: &Knowledge<'_, '_>) -> Option<Decision> {
    let is_due = view.relief()?.0 == 0 && view.temper() != Temper::Wary;
    propose(view, Order::Sortie, "the besiegers can be taken from behind").filter(|_| is_due)
}

fn ration(view: &Knowledge<'_, '_>) -> Option<Decision> {
    let days = view.days_of_food()?;
    let ends = view
        .relief()
        .map(|(days, _)| days)
        .into_iter()
        .chain(view.parley().truce.map(|it| it.until.saturating_sub(view.day())));
    let is_short = days < RATION_AT_DAYS && ends.min().is_none_or(|left| f64::from(left) > days);
    propose(view, Order::Ration, format!("there is food for only {}", counted(days as u32, "day", "days")))
        .filter(|_| is_short)
}

fn mend(view: &Knowledge<'_, '_>) -> Option<Decision> {
    let shot_at = view.works(Side::Attacker).filter(|(_, work)| work.is_ready() && work.kind.batters());
    let standing = shot_at.filter_map(|(_, work)| work.target).filter(|&part| view.points_left(part) > 0);
    let weakest = standing.min_by_key(|&part| (view.points_left(part), part))?;
    propose(view, Order::Mend(weakest), "their engines are working on it")
}

fn countermine(view: &Knowledge<'_, '_>) -> Option<Decision> {
    view.works(Side::Attacker)
        .find_map(|(id, _)| propose(view, Order::Countermine(id), "picks have been heard under the wall"))
}

impl Commander for Castellan {
    fn decide(&mut self, view: &Knowledge<'_, '_>) -> Option<Decision> {
        (ration(view).or_else(|| treating::renege(view)))
            .or_else(|| treating::treat(view, self.stream.fork("errand").whole(ERRAND.0, ERRAND.1)))
            .or_else(|| expel(view))
            .or_else(|| sortie(view))
            .or_else(|| fall_back(view))
            .or_else(|| barricade(view))
            .or_else(|| propose(view, Order::Watch, "they may try that again").filter(|_| view.plots() > 0))
            .or_else(|| propose(view, Order::Douse, "they have tried fire").filter(|_| view.fires() > 0))
            .or_else(|| countermine(view))
            .or_else(|| mend(view))
            .or_else(|| self.sally(view))
    }
}
