//! The castle and its people as a fight left them.

use escalade_base::text::{counted, figures};
use escalade_battle::{Outcome, Side, Site};
use escalade_castle::Castle;
use escalade_lore::{Lore, Surroundings, sex_of};
use escalade_rules::{Army, Role, Unit};
use escalade_siege::Mouths;

use super::{Losses, Record};

impl Record {
    /// The site with all the damage that the fight did.
    pub fn aftermath(&self) -> Site {
        let mut site = self.site.clone();
        if let (Site::Castle(castle), Some(last)) = (&mut site, self.replay_days(|_, _, _| {})) {
            castle.parts.iter_mut().zip(last.damage).for_each(|(part, damage)| part.damage = damage);
        } else if let (Site::Castle(castle), Some(bout)) = (&mut site, self.bouts.last()) {
            for (part, left) in castle.parts.iter_mut().zip(self.replay(bout, |_, _, _| {}).parts) {
                part.damage = if left.fallen { part.hit_points } else { left.damage.min(part.hit_points) };
            }
        }
        site
    }

    /// The same of a castle, with its lore: who holds it now, with what men and stores, and what its history says of it.
    pub fn castle_afterwards(&self) -> Option<(Castle, Lore)> {
        let (before, Site::Castle(castle)) = (self.site.castle()?, self.aftermath()) else { return None };
        let mut lore = self.lore.clone().unwrap_or_else(|| Lore::of(before));
        if self.verdict.outcome == Outcome::Unfinished {
            return Some((*castle, lore));
        }
        let has_fallen = matches!(self.verdict.outcome, Outcome::Stormed | Outcome::Surrendered | Outcome::Starved);
        let (holder, last) = (if has_fallen { Side::Attacker } else { Side::Defender }, self.replay_days(|_, _, _| {}));
        let most = if has_fallen { lore.garrison.army.heads() } else { u32::MAX };
        let garrison = Some(thinned(&self.survivors(holder), most)).filter(|army| army.heads() > 0);
        let mut now = Surroundings { garrison, ..Surroundings::default() };
        // A conqueror leaves the place to his next in command.
        let host = &self.armies().attacker;
        let mut juniors =
            host.units.iter().enumerate().filter(|&(place, _)| Some(place) != host.chief()).map(|it| it.1);
        let deputy = juniors.clone().find(|unit| unit.is_staff()).or(juniors.next());
        if has_fallen {
            let liege = self.commander(Side::Attacker);
            let name = deputy.map_or_else(|| liege.clone(), |unit| self.leader(Side::Attacker, unit));
            (now.castellan, now.liege) = (Some((name.clone(), sex_of(&name))), Some(liege));
            now.tongue = self.leaders.attacker.tongue;
            lore.hand_over(&castle, &now);
        } else {
            lore.resettle(&castle, &now);
        }
        if now.garrison.is_some() && !castle.facts.ruin {
            let units = lore.garrison.army.units.iter().zip(&mut lore.garrison.stations);
            units.for_each(|(unit, station)| station.leader = self.leader(holder, unit));
        }
        if let Some((last, days)) = last.zip(self.siege.as_ref()) {
            let stores = &mut lore.stores;
            (stores.food_kg, stores.fodder_kg, stores.horses) = (last.food_kg, last.fodder_kg, last.horses);
            if last.mouths != Mouths::Within {
                stores.mouths =
                    stores.mouths.saturating_sub(days.outset.plan.stores.household).max(lore.garrison.army.heads());
            }
        }
        lore.add_to_history(&castle, &self.epitaph());
        Some((*castle, lore))
    }

    /// A side as it came, less those whom it has lost. The wounded are counted among the living.
    fn survivors(&self, side: Side) -> Army {
        let Losses { men, lost, fled, .. } = self.verdict.sides[side];
        thinned(&self.armies()[side], men - lost - if self.siege.is_some() { fled } else { 0 })
    }

    fn epitaph(&self) -> String {
        let (verdict, [besieger, holder]) = (&self.verdict, Side::BOTH.map(|side| self.commander(side)));
        let how = match verdict.days {
            0 => "in a day's fighting".into(),
            days => format!("in a siege of {}", counted(days, "day", "days")),
        };
        let deed = match verdict.outcome {
            Outcome::Stormed => format!("{besieger} lately stormed it {how}"),
            Outcome::Starved => format!("{besieger} lately starved it out {how}"),
            Outcome::Surrendered => format!("It lately yielded to {besieger} {how}"),
            _ => format!("{holder} lately held it against {besieger} {how}"),
        };
        let [without, within] = Side::BOTH.map(|side| verdict.sides[side].killed + verdict.sides[side].perished);
        match without + within {
            0 => format!("{deed}, and nobody died."),
            _ => format!(
                "{deed}. The dead lie outside the gate: {} of the garrison, and {} of its enemies.",
                figures(within),
                figures(without)
            ),
        }
    }
}

/// An army of no more than so many men, with every unit thinned alike. Its officers stay to the last.
pub(crate) fn thinned(army: &Army, most: u32) -> Army {
    let (all, mut seen, mut kept) = (u64::from(army.heads().max(1)), 0, 0);
    let mut units: Vec<Unit> = Vec::new();
    for unit in &army.units {
        seen += u64::from(unit.heads());
        let due = ((seen * u64::from(most)).div_ceil(all).min(seen) as u32).saturating_sub(kept).min(unit.heads());
        let mut left = Unit { superior: None, ..unit.clone() };
        let ranks = unit.men.iter().map(|(role, _)| role).filter(|role| !role.is_officer());
        for role in ranks.chain(Role::OFFICERS.into_iter().rev()) {
            left.men.set(role, left.men.of(role).saturating_sub(left.heads() - due));
        }
        kept += due;
        units.extend((due > 0).then_some(left));
    }
    let thin = Army { name: army.name.clone(), units };
    Army::joined([thin.clone()]).unwrap_or(thin)
}
