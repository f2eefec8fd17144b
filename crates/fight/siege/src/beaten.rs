//! What becomes of men who are lost: the dead and the wounded, prisoners and their ransoms (D7).

use escalade_battle::Side;
use escalade_rules::{Quality, Role, Rule, Weight};

use crate::{Bane, Casualty, Event, Siege};

pub(crate) fn count(men: &[Casualty]) -> u32 {
    men.iter().fold(0, |sum, casualty| sum.saturating_add(casualty.2))
}

impl Siege<'_> {
    /// Takes men at random. Heroes are lost only in a fight, and a unit's officers go last.
    pub(crate) fn lose(&mut self, side: Side, bane: Bane, count: u32) {
        let men = self.at_random(side, count);
        self.lose_these(side, bane, men);
    }

    /// The same, where some may be only wounded.
    pub(crate) fn strike_down(&mut self, side: Side, bane: Bane, count: u32) {
        let men = self.at_random(side, count);
        self.tend(side, bane, men);
    }

    pub(crate) fn lose_these(&mut self, side: Side, bane: Bane, men: Vec<Casualty>) {
        if !men.is_empty() {
            self.emit(Event::Lost { side, bane, men });
        }
    }

    /// Tells the dead from the wounded, among men who have been struck down.
    pub(crate) fn tend(&mut self, side: Side, bane: Bane, men: Vec<Casualty>) {
        let (share, units) = (self.number(Rule::WoundsShare), &self.outset.armies[side].units);
        // The commander is carried off by his men, and goes on giving orders from his bed.
        let chief = self.outset.armies[side].chief().and_then(|place| Some((place, units[place].men.senior()?)));
        let has_fallen = self.state.wounded[side].units();
        let [wounded, dead] = self.part(&men, |Casualty(unit, role, _)| match chief {
            Some(chief) if chief == (unit, role) && role.is_officer() => 1.0,
            // A hero falls wounded, and dies only if he is struck down again.
            _ if units[unit].hero && !has_fallen.contains(&unit) => 1.0,
            _ if units[unit].troop.traits.fearless => 0.0,
            _ => share,
        });
        self.lose_these(side, bane, dead);
        self.lose_these(side, Bane::Wound, wounded);
    }

    pub(crate) fn heal(&mut self, side: Side) {
        // Each healer who is on his feet does as much again as rest alone.
        let healers =
            self.state.armies[side].units.iter().filter(|unit| unit.troop.traits.heals > 0 && unit.heads() > 0);
        let share = (self.number(Rule::WoundsHeal) * (1 + healers.count()) as f64).min(1.0);
        let [healed, _] = self.part(&self.state.wounded[side].men(), |_| share);
        self.restore(side, Bane::Wound, healed);
    }

    pub(crate) fn free_prisoners(&mut self, side: Side) {
        self.restore(side, Bane::Capture, self.state.captives[side].men());
    }

    /// The knights of this side whom the enemy holds, and their price.
    pub(crate) fn knights_held(&self, side: Side) -> (Vec<Casualty>, u32) {
        let mut knights = self.state.captives[side].men();
        knights.retain(|&man| self.is_gentle(side, man));
        let marks = (f64::from(count(&knights)) * self.number(Rule::RansomKnight)) as u32;
        (knights, marks)
    }

    /// The besiegers' knights come back at once, and the garrison's when the siege is long over.
    pub(crate) fn ransom(&mut self, side: Side) {
        let (knights, marks) = self.knights_held(side);
        if !knights.is_empty() {
            self.emit(Event::Ransomed { side, knights: count(&knights), marks });
        }
        if side == Side::Attacker {
            self.restore(side, Bane::Capture, knights);
        }
    }

    /// All of the garrison who are still on their feet.
    pub(crate) fn survivors(&self) -> Vec<Casualty> {
        let units = self.state.armies.defender.units.iter().enumerate();
        units.flat_map(|(at, unit)| unit.men.iter().map(move |(role, men)| Casualty(at, role, men))).collect()
    }

    /// Knights are worth more alive.
    pub(crate) fn refuse_quarter(&mut self) {
        let (share, mut commons) = (self.number(Rule::QuarterSlain), self.state.captives.defender.men());
        commons.retain(|&man| !self.is_gentle(Side::Defender, man));
        let [slain, _] = self.part(&commons, |_| share);
        self.slay(slain);
    }

    /// Puts these prisoners from the garrison to death.
    pub(crate) fn slay(&mut self, men: Vec<Casualty>) {
        if !men.is_empty() {
            self.emit(Event::Slain { side: Side::Defender, men });
        }
    }

    /// Those on whom a chance falls, and the rest.
    pub(crate) fn part(&mut self, men: &[Casualty], chance: impl Fn(Casualty) -> f64) -> [Vec<Casualty>; 2] {
        let mut parts = [Vec::new(), Vec::new()];
        for &Casualty(unit, role, all) in men {
            let some = self.about(f64::from(all) * chance(Casualty(unit, role, all))).min(all);
            for (part, men) in parts.iter_mut().zip([some, all - some]).filter(|(_, men)| *men > 0) {
                part.push(Casualty(unit, role, men));
            }
        }
        parts
    }

    fn restore(&mut self, side: Side, from: Bane, men: Vec<Casualty>) {
        if !men.is_empty() {
            self.emit(Event::Returned { side, from, men });
        }
    }

    fn is_gentle(&self, side: Side, Casualty(unit, role, _): Casualty) -> bool {
        let unit = &self.state.armies[side].units[unit];
        let is_knightly = unit.troop.weight == Weight::Heavy && matches!(unit.troop.quality, Quality::A | Quality::B);
        !unit.troop.traits.fearless && (is_knightly || unit.hero || (role.is_officer() && role != Role::SubCommander))
    }

    fn at_random(&mut self, side: Side, count: u32) -> Vec<Casualty> {
        if count == 0 {
            return Vec::new();
        }
        let units = &self.state.armies[side].units;
        let mut left: Vec<_> = units.iter().map(|unit| if unit.hero { 0 } else { unit.heads() }).collect();
        let mut all: u32 = left.iter().sum();
        for _ in 0..count.min(all) {
            let mut nth = self.dice.below(all as usize) as u32;
            let unit = left.iter().position(|&men| nth.checked_sub(men).map(|rest| nth = rest).is_none());
            left[unit.expect("the man is in some unit")] -= 1;
            all -= 1;
        }
        let mut men = Vec::new();
        for (place, unit) in units.iter().enumerate().filter(|(_, unit)| !unit.hero) {
            let mut due = unit.heads() - left[place];
            let ranks = unit.men.iter().map(|(role, _)| role).filter(|role| !role.is_officer());
            for role in ranks.chain(Role::OFFICERS.into_iter().rev()) {
                let taken = due.min(unit.men.of(role));
                men.extend((taken > 0).then_some(Casualty(place, role, taken)));
                due -= taken;
            }
        }
        men
    }
}
