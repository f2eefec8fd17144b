//! Whether the besieger tries hunger before force.

use escalade_battle::Side;

use super::storming::A_TRIFLE;
use crate::{Camp, Knowledge, Means, Temper};

/// The longest that he sits, for each thing past the second that makes a place hard to storm.
const SITS_DAYS: f64 = 45.0;
/// He keeps this long in hand, for engines and mines.
const FOR_FORCE: f64 = 90.0;

/// A man with time and money, before a strong place, gives hunger its chance. `patience` is from 0 to 1.
pub(super) fn is_his_course(view: &Knowledge<'_, '_>, camp: &Camp<'_>, patience: f64) -> bool {
    let castle = view.lines().castle();
    // Each level of a rock counts, as does a side on a cliff or on water; and a castellan who will fight it out, twice.
    let hardships = u32::from(castle.facts.rock_levels)
        + u32::from(!castle.unbuilt.is_empty() || view.lines().has_landing)
        + 2 * u32::from(view.repute() == Temper::Stubborn);
    let can_starve = camp.means.contains(&Means::Hunger)
        && f64::from(view.heads(Side::Attacker)) >= camp.ring_men
        && !view.is_fearless(Side::Defender);
    let can_wait = camp.days_to_go() > FOR_FORCE && view.heart() > 0.4 && view.relief().is_none();
    let is_shut = view.lost_wards() == 0 && !view.prospect().is_open && view.lines().is_masonry();
    view.temper() != Temper::Bold
        && f64::from(view.day()) < patience * SITS_DAYS * f64::from(hardships.saturating_sub(2))
        && view.awe() < A_TRIFLE
        && can_starve
        && can_wait
        && is_shut
}
