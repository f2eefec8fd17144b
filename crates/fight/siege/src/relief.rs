//! A relieving army's battle before the castle.

use escalade_battle::{Arrival, BySide, Cause, Ending, Gear, Kind, Outcome, Setup, Side};
use escalade_rules::{Army, Rule, Unit};
use escalade_terrain::DVec2;

use crate::siege::Engagement;
use crate::{Event, Fight, Relief, Siege};

impl<'a> Siege<'a> {
    /// The relief that is to give battle today.
    pub(crate) fn relief_at_hand(&self) -> Option<&'a Relief> {
        self.outset
            .plan
            .relief
            .as_ref()
            .filter(|relief| !self.state.relief_beaten && self.state.day >= self.state.due(relief.day))
    }

    pub(crate) fn sight_relief(&mut self) {
        let warning = self.number(Rule::ReliefWarning) as u32;
        let is_near = |relief: &Relief| self.state.day.saturating_add(warning) >= self.state.due(relief.day);
        if !self.state.relief_sighted && self.outset.plan.relief.as_ref().is_some_and(is_near) {
            self.emit(Event::ReliefSighted);
        }
    }

    /// The besiegers turn about at their camp. If the ground is too small for all, a like share of each army fights.
    pub(crate) fn meet_relief(&mut self, relief: &Army) {
        // Its units take names that none of the garrison's has.
        let garrison = &self.outset.armies.defender;
        let named = Army::joined([garrison.clone(), relief.clone()]);
        let named = named.map_or_else(|_| relief.units.clone(), |mut all| all.units.split_off(garrison.units.len()));
        let sortie = if self.state.sortie {
            f64::from(self.state.heads(Side::Defender)) * self.number(Rule::ReliefSortie)
        } else {
            0.0
        };
        let men = [f64::from(self.state.heads(Side::Attacker)), f64::from(relief.heads())];
        let mut share = (self.number(Rule::AssaultMen).max(1.0) / men[0].max(men[1])).min(1.0);
        loop {
            let host = self.detach(Side::Attacker, (men[0] * share).ceil() as u32);
            let mut help = self.detach(Side::Defender, (sortie * share) as u32);
            let (first, count) = (help.army.units.len(), (named.len() as f64 * share).ceil() as usize);
            let moved = |unit: &Unit| {
                let above = unit.superior.and_then(|place| place.checked_sub(garrison.units.len()));
                Unit { superior: above.filter(|&place| place < count).map(|place| first + place), ..unit.clone() }
            };
            help.army.units.extend(named.iter().take(count).map(moved));
            let mut before = self.before(Fight::Relief);
            let ([front, line], facing) = self.battle_lines();
            before.arrivals = vec![
                Arrival { side: Side::Attacker, units: 0..host.army.units.len(), turn: 1, at: front, facing },
                Arrival {
                    side: Side::Defender,
                    units: first..help.army.units.len(),
                    turn: 1,
                    at: line,
                    facing: -facing,
                },
            ];
            let armies = BySide { attacker: host.army, defender: help.army };
            let setup = Setup { kind: Kind::Sally, armies, gear: Gear::default(), before };
            if self.lines.site.admit(&setup).is_ok() || men[0].max(men[1]) * share <= 1.0 {
                let places = BySide { attacker: host.places, defender: help.places };
                self.awaited = Some(Engagement { fight: Fight::Relief, setup, places });
                return;
            }
            share *= 0.75;
        }
    }

    /// The middle of the besiegers' front and of the relief's, and the way from one to the other.
    fn battle_lines(&self) -> ([DVec2; 2], DVec2) {
        const APART_M: f64 = 70.0;
        const DEPTH_M: f64 = 25.0;
        let (camp, ground) = (self.lines.camp, self.lines.site.field.bounds().grown(-DEPTH_M));
        let outward = (self.lines.castle().approach().path[0] - camp).try_normalize();
        let outward = outward.unwrap_or((camp - self.lines.castle().walled_bounds().centre()).normalize_or(DVec2::Y));
        let line = (camp + outward * APART_M).max(ground.min).min(ground.max);
        ([line - outward * APART_M, line], outward)
    }

    /// A relief that is not victorious is beaten, and the day goes on.
    pub(crate) fn after_relief(&mut self, ending: Ending) {
        if ending.outcome.winner() == Some(Side::Defender) {
            return self.end(Outcome::Relieved, Cause::Relief);
        }
        (0..self.number(Rule::ResolveReliefBeaten) as u32).for_each(|_| self.emit(Event::Disheartened(Side::Defender)));
        self.pass_the_day();
    }
}
