//! The blockade, and what the garrison eats and drinks.

use escalade_battle::Side;
use escalade_rules::Rule;
use escalade_terrain::Climate;

use crate::{Bane, Event, Mouths, Siege, WorkKind};

impl Siege<'_> {
    pub(crate) fn full_rations_kg(&self) -> f64 {
        let household = if self.state.mouths == Mouths::Within { self.outset.plan.stores.household } else { 0 };
        let mouths = f64::from(self.mortals(Side::Defender) + self.state.tolls.defender.wounded) + f64::from(household);
        mouths * self.number(Rule::StoresMan)
    }

    /// The men that it takes to close the ring.
    pub(crate) fn ring_men(&self) -> f64 {
        let to_watch = self.lines.ring_m / self.number(Rule::BlockadeSpacing).max(1.0);
        to_watch.max(f64::from(self.state.heads(Side::Defender)) * self.number(Rule::BlockadeOdds)).max(1.0)
    }

    /// The share of a full ration that gets in, by land or by water.
    fn supply(&self) -> f64 {
        if !self.state.blockaded {
            return 1.0;
        }
        let by_land = 1.0 - (f64::from(self.state.heads(Side::Attacker)) / self.ring_men()).min(1.0);
        let has_boats = self.lines.has_landing
            && self.state.lost_wards < self.lines.keep_line()
            && self.state.ready(WorkKind::Boom) == 0;
        (by_land + if has_boats { self.number(Rule::StoresBoats) } else { 0.0 }).min(1.0)
    }

    /// What a day takes from the stores.
    fn daily_kg(&self) -> f64 {
        let ration = if self.state.rationed { self.number(Rule::StoresShort) } else { 1.0 };
        self.full_rations_kg() * (ration - self.supply()).max(0.0)
    }

    /// At the present rate, and without end if as much comes in as is eaten.
    pub(crate) fn days_of_food(&self) -> f64 {
        let meat_kg = f64::from(self.state.horses) * self.number(Rule::StoresMeat);
        if self.daily_kg() > 0.0 { (f64::from(self.state.food_kg) + meat_kg) / self.daily_kg() } else { f64::INFINITY }
    }

    /// Whether the only water is that in the butts.
    pub(crate) fn is_dry(&self) -> bool {
        let has_failed = self.climate() == Climate::Arid && f64::from(self.state.day) > self.number(Rule::AridWell);
        let has_well = self.lines.has_well(self.state.lost_wards) && !has_failed;
        let has_source = has_well || self.supply() > 0.0 || self.lines.has_landing;
        !has_source && !self.is_fearless(Side::Defender)
    }

    /// Whether the besiegers can tell that the food is nearly gone, by those turned out and by deserters' tales.
    pub(crate) fn is_visibly_hungry(&self) -> bool {
        const LAST_DAYS: f64 = 21.0;
        let has_signs = self.state.mouths != Mouths::Within || self.state.rationed;
        self.state.unfed + self.state.unwatered > 0 || (has_signs && self.days_of_food() < LAST_DAYS)
    }

    pub(super) fn eat(&mut self) {
        let food_kg = self.daily_kg().ceil() as u32;
        let fodder = |siege: &Self| {
            (f64::from(siege.state.horses) * siege.number(Rule::StoresHorse) * (1.0 - siege.supply())) as u32
        };
        if self.state.horses > 0 && (fodder(self) > self.state.fodder_kg || food_kg > self.state.food_kg) {
            self.emit(Event::HorsesKilled {
                food_kg: (f64::from(self.state.horses) * self.number(Rule::StoresMeat)) as u32,
            });
        }
        let (fodder_kg, from_butts) = (fodder(self), self.is_dry());
        let (fed, watered) = (food_kg <= self.state.food_kg, !from_butts || self.state.water_days > 0);
        if food_kg > 0 || from_butts || self.state.unfed + self.state.unwatered > 0 {
            self.emit(Event::Ate { food_kg, fodder_kg, from_butts, fed, watered });
        }
        let want = self.state.unfed.max(self.state.unwatered).saturating_sub(self.number(Rule::HungerDays) as u32);
        if want > 0 {
            let dead = self.about(f64::from(self.state.heads(Side::Defender)) * self.number(Rule::HungerDeaths));
            self.lose(Side::Defender, Bane::Hunger, dead);
        }
    }
}
