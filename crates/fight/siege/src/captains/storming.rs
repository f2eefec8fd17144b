//! The besieger's weightiest choices: when to storm, and when to go home.

use escalade_base::Stream;
use escalade_battle::Side;
use strum::VariantArray;

use super::{Decision, propose};
use crate::{Camp, Knowledge, Means, Order, Prospect, Temper, WayIn, WorkKind};

/// The chance that he wants, to go in with a breach in the making, or when hunger is doing his work.
const SURE: f64 = 0.93;
/// With this many for each of the garrison, he does not count what an assault will cost.
pub(super) const A_TRIFLE: f64 = 25.0;
/// With time running out he settles for this much, and rather than leave without a blow for this.
const DESPERATE: f64 = 0.25;
const FOR_HONOUR: f64 = 0.02;
/// The chance that he wants is halved for each so many days that he has sat before an open way.
const IMPATIENCE: f64 = 20.0;
const LAST_DAYS: f64 = 4.0;
/// The odds, in points, at which works are worth making, and a surprise worth trying.
const FOR_WORKS: f64 = 1.05;
const FOR_STEALTH: f64 = 2.5;
const MOST_STEALTHS: usize = 2;
const A_GUIDE: f64 = 0.35;

/// The chance that he wants for an assault, and the share of his army that he will spend.
fn stomach(temper: Temper) -> (f64, f64) {
    match temper {
        Temper::Wary => (0.8, 0.2),
        Temper::Steady => (0.68, 0.3),
        Temper::Bold => (0.45, 0.4),
        Temper::Stubborn => (0.55, 0.5),
    }
}

pub(super) struct Storming {
    /// By this day he has learnt the watch's habits.
    pub knows_watch: u32,
    /// Few have a man who knows the castle well enough to creep in.
    has_guide: bool,
    /// The day on which he first thought of force.
    began: Option<u32>,
    /// The last day on which he had anything in hand.
    last_busy: u32,
    /// The first day of the present open way, since the last assault.
    open_since: Option<u32>,
}

impl Storming {
    pub fn new(stream: &mut Stream) -> Storming {
        let (knows_watch, has_guide) = (stream.whole(6, 30), stream.chance(A_GUIDE));
        Storming { knows_watch, has_guide, began: None, last_busy: 1, open_since: None }
    }

    /// Whether he has the men to use a breach, if he had one.
    pub fn is_in_prospect(&self, view: &Knowledge<'_, '_>) -> bool {
        view.odds() >= FOR_WORKS
    }

    pub fn storm(&mut self, view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
        let (Prospect { chance, way, is_open }, (usual, spends)) = (view.prospect(), stomach(view.temper()));
        let last = view.storms().next_back().map_or(0, |(day, _)| day);
        let is_last_chance = view.resolve() <= 1 || camp.days_to_go() <= LAST_DAYS;
        let is_desperate = is_last_chance || view.relief().is_some_and(|(_, points)| Storming::fears(view, points));
        let awaits_answer = view.parley().proposals.attacker.last().is_some_and(|&(day, _)| day == view.day());
        let works = || view.works(Side::Attacker).map(|(_, work)| work);
        let is_breaching = works().any(|work| {
            (work.kind.batters() || work.kind == WorkKind::Mine)
                && work.target.is_some_and(|part| view.points_left(part) > 0)
        });
        let is_building = works().any(|work| !work.is_ready() && !work.kind.is_engine() && work.kind != WorkKind::Boom);
        let is_at_bay = view.lost_wards() == view.lines().keep_line();
        // Before a keep, with nothing in the making, its door is the only way that there will ever be.
        let is_ripe = is_open || (is_at_bay && !is_breaching && !is_building);
        self.open_since = is_ripe.then(|| self.open_since.unwrap_or(view.day()).max(last));
        let studied = view.day() + 1 - *self.began.get_or_insert(view.day());
        view.check(Order::Assault).ok()?;
        let (wanted, haste) = match self.open_since {
            _ if awaits_answer && camp.days_left != Some(0) => return None,
            _ if is_last_chance && last == 0 => (FOR_HONOUR, "the army will soon be gone without having struck a blow"),
            _ if view.bled() >= spends => (SURE, ""),
            _ if is_desperate => (DESPERATE, "time is running out"),
            // A keep's stair is held by a handful, however many come.
            _ if is_at_bay && (view.is_visibly_hungry() || (!is_open && (is_breaching || is_building))) => return None,
            _ if view.is_visibly_hungry() => (SURE, ""),
            Some(since) => (usual * libm::pow(0.5, f64::from(view.day() - since) / IMPATIENCE), ""),
            // He looks the walls over before he sends men up them.
            None if view.temper() != Temper::Bold && 2 * studied < self.knows_watch => return None,
            // Whole walls cost about as many men as hold them, and engines cost only days.
            None if is_breaching && view.temper() != Temper::Bold && view.awe() < A_TRIFLE => return None,
            None if is_breaching || is_building => (usual.midpoint(1.0).max(if usual < 0.5 { 0.0 } else { SURE }), ""),
            None => (usual, ""),
        };
        let why = match self.open_since {
            _ if !haste.is_empty() => haste.into(),
            Some(since) if chance < usual && f64::from(view.day() - since) >= IMPATIENCE / 2.0 => {
                "the army has sat long enough before the walls".into()
            }
            _ => match view.odds() {
                ..1.5 => way.into(),
                odds => format!("{way} and the army is stronger by {odds:.0} to 1"),
            },
        };
        (chance >= wanted.max(FOR_HONOUR)).then_some((Order::Assault, why))
    }

    pub fn creep(&self, view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
        let is_due = view.day() >= self.knows_watch * (camp.stealths as u32 + 1) && camp.stealths < MOST_STEALTHS;
        // With no other means, he must find one.
        let is_able = self.has_guide || camp.means == [Means::Stealth];
        let is_worth_it = is_due && is_able && view.odds() >= FOR_STEALTH && !super::has_a_way_in(view);
        // The watch is not caught out twice in one place.
        let open = WayIn::VARIANTS.iter().filter(|&&way| view.lines().gate_for(way).is_some());
        let mut ways = open.skip(camp.stealths).filter(|_| is_worth_it);
        ways.find_map(|&way| propose(view, Order::Creep(way), "the watch has been studied, and the night is dark"))
    }

    fn fears(view: &Knowledge<'_, '_>, relief_points: f64) -> bool {
        relief_points > 0.9 * view.strength(Side::Attacker, view.heads(Side::Attacker))
    }

    /// He does not wait to be caught between a stronger army and the walls.
    pub fn withdraw(&self, view: &Knowledge<'_, '_>) -> Option<Decision> {
        let (days, points) = view.relief()?;
        let dares = if view.temper() == Temper::Wary { 1.0 } else { 1.4 };
        let is_hopeless = days == 0 && Storming::fears(view, points / dares);
        propose(view, Order::GiveUp, "the relieving army is too strong to meet").filter(|_| is_hopeless)
    }

    /// With nothing in hand for a fortnight and no ring to starve them with, there is nothing to stay for. Nor is there
    /// when his stomach for it is gone, and he cannot hope to starve the garrison.
    pub fn despair(&mut self, view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
        const PATIENCE: u32 = 14;
        const LONG_STAY: f64 = 60.0;
        let pinches = view.is_blockaded() && f64::from(view.heads(Side::Attacker)) >= 0.6 * camp.ring_men;
        let works = |(_, work): (_, &crate::Work)| {
            !work.is_ready() || work.target.is_some_and(|part| view.points_left(part) > 0)
        };
        let is_spent = view.check(Order::Assault) == Err(crate::Refusal::Enough) || !self.is_in_prospect(view);
        let may_creep = camp.means == [Means::Stealth] && camp.stealths < MOST_STEALTHS && view.odds() >= FOR_STEALTH;
        let may_storm = view.prospect().is_open && view.prospect().chance >= FOR_HONOUR;
        if pinches
            || (!is_spent
                && (may_storm || view.works(Side::Attacker).any(works) || (may_creep && view.lost_wards() == 0)))
        {
            self.last_busy = view.day();
        }
        let since = self.last_busy.max(view.fights().last().map_or(0, |&(day, ..)| day));
        let is_sickened = view.bled() >= stomach(view.temper()).1 && view.prospect().chance < DESPERATE;
        let can_starve = view.is_visibly_hungry() || (pinches && camp.days_to_go() >= LONG_STAY);
        let reasons = [
            (view.day() >= since + PATIENCE, "there are too few to storm the place or to starve it"),
            (is_sickened && !can_starve && view.lost_wards() == 0, "it has cost too many men already"),
        ];
        let (_, why) = reasons.into_iter().find(|reason| reason.0)?;
        let is_untried = view.storms().next().is_none() && view.prospect().chance >= DESPERATE / 2.0;
        let blow = propose(view, Order::Assault, "the army must not leave without a blow").filter(|_| is_untried);
        blow.or_else(|| propose(view, Order::GiveUp, why))
    }
}
