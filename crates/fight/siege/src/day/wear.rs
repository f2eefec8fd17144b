//! What the weeks do to both sides: sickness, pay, and the loss of resolve (S4).

use escalade_battle::Side;
use escalade_rules::Rule;
use escalade_terrain::Climate;

use crate::{Bane, Event, Hazard, Mouths, Season, Siege, Toll};

const WEEK: u32 = 7;

impl Siege<'_> {
    pub(super) fn sicken(&mut self, side: Side) {
        let day = self.state.day;
        if f64::from(day) <= self.number(Rule::SicknessFrom) || self.is_fearless(side) {
            return;
        }
        if day > self.state.sick_until[side] {
            let risk = match side {
                Side::Attacker => self.number(Rule::SicknessCamp),
                Side::Defender if self.state.rationed => self.number(Rule::SicknessHungry),
                Side::Defender => self.number(Rule::SicknessCastle),
            };
            let ditch = if self.state.mouths == Mouths::InTheDitch { self.number(Rule::SicknessDitch) } else { 1.0 };
            if !self.befalls(Hazard::Outbreak(side), risk * ditch * self.weather().sickness) {
                return;
            }
            self.emit(Event::Outbreak { side, until: day + self.number(Rule::SicknessDays) as u32 });
        }
        let dead = self.about(f64::from(self.state.heads(side)) * self.number(Rule::SicknessDeaths));
        self.lose(side, Bane::Sickness, dead);
    }

    /// Once their term of service is over. Men who are not paid go home, week by week.
    pub(super) fn pay(&mut self) {
        let is_due = f64::from(self.state.day) > self.number(Rule::ServiceDays) && !self.is_fearless(Side::Attacker);
        let Some(purse) = self.state.purse.filter(|_| is_due) else { return };
        if !self.state.unpaid {
            self.emit(Event::Paid { marks: self.wages().min(purse), in_full: self.wages() <= purse });
        } else if self.state.day.is_multiple_of(WEEK) {
            let gone = self.about(f64::from(self.mortals(Side::Attacker)) * self.number(Rule::ServiceDesertion));
            self.lose(Side::Attacker, Bane::Desertion, gone);
        }
    }

    /// The days for which the besiegers will still serve or can be paid.
    pub(crate) fn days_of_pay(&self) -> f64 {
        let Some(purse) = self.state.purse.filter(|_| self.wages() > 0) else { return f64::INFINITY };
        (self.number(Rule::ServiceDays) - f64::from(self.state.day)).max(0.0) + f64::from(purse / self.wages())
    }

    /// The share of a side that is dead or taken. The wounded count for half, since they will be back.
    pub(crate) fn bled(&self, side: Side) -> f64 {
        let Toll { killed, perished, captured, wounded, .. } = self.state.tolls[side];
        f64::from(killed + perished + captured + wounded / 2) / f64::from(self.outset.armies[side].heads().max(1))
    }

    /// Every week, and for a garrison every day that it goes without.
    pub(super) fn test_resolve(&mut self, side: Side) {
        let is_wanting = side == Side::Defender && self.state.unfed + self.state.unwatered > 0;
        let is_due = is_wanting || self.state.day.is_multiple_of(WEEK);
        if !is_due || self.is_fearless(side) || self.state.parley.truce.is_some() {
            return;
        }
        let roll = self.roll_resolve(side, self.morale(side, is_wanting));
        self.emit(Event::Tested { side, roll });
        if !roll.passed() {
            self.emit(Event::Disheartened(side));
            if side == Side::Attacker || self.state.rationed {
                let gone = self.about(f64::from(self.state.heads(side)) * self.number(Rule::ResolveDesertion));
                self.lose(side, Bane::Desertion, gone);
            }
        }
    }

    fn morale(&self, side: Side, is_wanting: bool) -> i32 {
        let (state, rules) = (&self.state, self.lines.rules());
        let own = state.armies[side]
            .units
            .iter()
            .map(|unit| f64::from(unit.heads()) * f64::from(rules.morale(unit.troop.quality)));
        let steps = match side {
            Side::Attacker => [Rule::WearAttackerFirst, Rule::WearAttackerSecond, Rule::WearAttackerThird],
            Side::Defender => [Rule::WearDefenderFirst, Rule::WearDefenderSecond, Rule::WearDefenderThird],
        };
        let begun = steps.into_iter().filter(|&step| f64::from(state.day) >= self.number(step));
        let wear = begun.count() as f64 * self.number(Rule::WearMorale);
        let wear = wear + (10.0 * self.bled(side)).floor() * self.number(Rule::ResolveBled);
        let holds = |depths: f64| {
            let marks = depths * self.number(Rule::PurseDeep) * f64::from(self.wages());
            state.purse.is_some_and(|purse| f64::from(purse) >= marks)
        };
        let (is_garrison, hopes) = (side == Side::Defender, self.outset.plan.relief.is_some() && !state.relief_beaten);
        let is_waterless = self.climate() == Climate::Arid && self.lines.castle().terrain.ground.waters.is_empty();
        let is_cold = self.climate() == Climate::Boreal && self.outset.plan.season.on(state.day) != Season::Summer;
        let changes = [
            (true, Rule::ResolveMorale),
            (state.day <= state.sick_until[side], Rule::ResolveSick),
            (is_garrison && state.rationed, Rule::ResolveRationed),
            (is_wanting, Rule::ResolveStarving),
            (is_garrison && self.breaches().next().is_some(), Rule::ResolveBreach),
            (is_garrison && hopes, Rule::ResolveHope),
            (is_garrison && state.parley.is_to_the_death, Rule::ResolveThreat),
            (is_garrison && state.watched, Rule::ResolveWatch),
            (!is_garrison && state.lost_wards > 0, Rule::ResolveLodged),
            (!is_garrison && holds(1.0), Rule::ResolvePaid),
            (!is_garrison && holds(3.0), Rule::ResolveHoused),
            (!is_garrison && state.unpaid, Rule::ResolveUnpaid),
            (!is_garrison && self.is_visibly_hungry(), Rule::ResolveScent),
            (!is_garrison && is_waterless, Rule::AridThirst),
            (!is_garrison && is_cold, Rule::BorealCold),
        ];
        let changes: f64 = changes.into_iter().filter(|&(applies, _)| applies).map(|(_, id)| self.number(id)).sum();
        let weather = if is_garrison { 0.0 } else { self.weather().morale };
        (own.sum::<f64>() / f64::from(state.heads(side).max(1)) + wear + changes + weather).round() as i32
    }
}
