//! What a fight's commanders and officers are called.

use escalade_battle::{Fate, Figure, Setup, Side};
use escalade_lore::{Sex, officer_name};
use escalade_rules::Unit;

use super::{Bout, Leader, Record};

impl Record {
    /// Whoever answers for a side: the one whom the scenario names, the castellan, or the senior officer.
    pub fn commander(&self, side: Side) -> String {
        let (army, lore) = (&self.armies()[side], self.lore.as_ref().filter(|_| side == Side::Defender));
        let chief = army.chief().or((!army.units.is_empty()).then_some(0));
        (self.leaders[side].name.clone().or_else(|| Some(lore?.castellan()?.name.clone())))
            .or_else(|| chief.map(|chief| self.leader(side, &army.units[chief])))
            .unwrap_or_else(|| format!("the {side}"))
    }

    /// Whether a bout is a relief's battle, which has defenders who are none of the garrison.
    pub fn is_relief(&self, setup: &Setup) -> bool {
        let is_stranger = |unit: &Unit| self.armies().defender.units.iter().all(|own| own.name != unit.name);
        self.siege.is_some() && setup.armies.defender.units.iter().any(is_stranger)
    }

    /// The men of a relieving army who were struck down or taken. A siege's own toll is of the garrison alone.
    pub fn relief_lost(&self) -> u32 {
        let lost = |bout: &Bout| {
            let last = self.replay(bout, |_, _, _| {});
            let help = bout.setup.before.arrivals.iter().find(|it| it.side == Side::Defender)?;
            let is_of_help =
                |man: &&Figure| man.side == Side::Defender && help.units.contains(&last.unit(man.unit).listed);
            Some(
                last.figures
                    .iter()
                    .filter(is_of_help)
                    .filter(|man| man.fate.is_some_and(|fate| fate != Fate::Fled))
                    .count() as u32,
            )
        };
        self.bouts.iter().filter(|bout| self.is_relief(&bout.setup)).filter_map(lost).sum()
    }

    /// "Ketil Ironside", or with his rank if he has one: "Jarl Ketil Ironside".
    pub fn leader(&self, side: Side, unit: &Unit) -> String {
        let (Leader { name, tongue }, army) = (&self.leaders[side], &self.armies()[side]);
        let is_chief = army.chief().is_some_and(|chief| army.units[chief].name == unit.name);
        if let Some(name) = unit.hero.then_some(&unit.name).or(name.as_ref().filter(|_| is_chief)) {
            return name.clone();
        }
        let lore = self.lore.as_ref().filter(|_| side == Side::Defender);
        let mut roster = lore.into_iter().flat_map(|lore| lore.garrison.army.units.iter().zip(&lore.garrison.stations));
        let known = roster.find(|(own, _)| own.name == unit.name && own.troop.people == unit.troop.people);
        // Drawn by the unit's name, so that he is the same man in every bout of a siege.
        let stream = &mut self.seed.stream("officers").fork(&side.to_string()).fork(&unit.name);
        let name = match (tongue, known, lore, unit.troop.people.as_deref().unwrap_or_default()) {
            (Some(tongue), ..) if unit.is_staff() => tongue.noble(Sex::Man, stream),
            (Some(tongue), ..) => tongue.commoner(Sex::Man, stream),
            (_, Some((_, station)), ..) => station.leader.clone(),
            (_, None, Some(lore), "men-at-arms" | "levy" | "peasants") => lore.tongue.commoner(Sex::Man, stream),
            (_, None, _, people) => officer_name(people, stream),
        };
        let rank = unit.name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
        let is_titled = unit.is_staff() && !name.starts_with("Sir ") && !["Commander", "Chief"].contains(&rank);
        if is_titled { format!("{rank} {name}") } else { name }
    }
}
