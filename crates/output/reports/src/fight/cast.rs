//! What the sides, units and officers of a bout are called.

use escalade_base::text::capitalised;
use escalade_battle::{BySide, Setup, Side, State, UnitId};
use escalade_game::{Leader, Record};
use escalade_rules::{Army, Unit};

pub struct Cast<'a> {
    pub setup: &'a Setup,
    /// As they stand in a sentence: "the Vikings", "the garrison".
    pub sides: BySide<String>,
    /// For each unit in each army's list.
    leaders: BySide<Vec<String>>,
}

impl<'a> Cast<'a> {
    pub fn of(record: &Record, setup: &'a Setup) -> Self {
        let leaders =
            BySide::new(|side| setup.armies[side].units.iter().map(|unit| record.leader(side, unit)).collect());
        let mut sides = sides_of(record);
        if record.is_relief(setup) {
            sides.defender = "the relief".into();
        }
        Cast { setup, sides, leaders }
    }

    pub fn listed(&self, state: &State, unit: UnitId) -> &'a Unit {
        let unit = state.unit(unit);
        &self.setup.armies[unit.side].units[unit.listed]
    }

    pub fn leader(&self, side: Side, listed: usize) -> String {
        self.leaders[side][listed].clone()
    }

    /// As it is in the army's list, with a letter for each post that has been split from it: "Billmen B".
    pub fn name(&self, state: &State, id: UnitId) -> String {
        let (unit, name) = (state.unit(id), &self.listed(state, id).name);
        match state.units[..id.index()].iter().filter(|it| (it.side, it.listed) == (unit.side, unit.listed)).count() {
            0 => name.clone(),
            nth @ ..26 => format!("{name} {}", char::from(b'A' + nth as u8)),
            nth => format!("{name} ({})", nth + 1),
        }
    }

    /// "Ketil Ironside's axemen", or for an officer or hero, his name.
    pub fn band(&self, state: &State, id: UnitId) -> String {
        let (unit, listed) = (state.unit(id), self.listed(state, id));
        let leader = self.leader(unit.side, unit.listed);
        let men = if listed.troop.name.is_empty() { "men" } else { &listed.troop.name };
        if listed.hero || listed.is_staff() || listed.heads() == 1 { leader } else { format!("{leader}'s {men}") }
    }

    /// How a hero is: "2 of 3 wounds left, fireball 1, healing 2". None for any other unit.
    pub fn condition(&self, state: &State, id: UnitId, rules: &escalade_rules::Rules) -> Option<String> {
        let (unit, listed) = (state.unit(id), self.listed(state, id));
        let (traits, whole) = (&listed.troop.traits, rules.wounds(&rules.fighters(&listed.troop)));
        let wounds = format!("{} of {whole} wounds left", whole.saturating_sub(unit.wounds));
        let area =
            traits.area.as_ref().and_then(|it| Some(format!("{} {}", it.name, it.uses?.saturating_sub(unit.blasts))));
        let heals =
            (traits.heals > 0).then(|| format!("healing {}", u32::from(traits.heals).saturating_sub(unit.healings)));
        listed.hero.then(|| [wounds].into_iter().chain(area).chain(heals).collect::<Vec<_>>().join(", "))
    }

    /// Whoever directs a side.
    pub fn chief(&self, side: Side) -> Option<String> {
        self.setup.armies[side].chief().map(|chief| self.leader(side, chief))
    }
}

pub(crate) fn sides_of(record: &Record) -> BySide<String> {
    sides(record.armies(), &record.leaders, record.site.castle().is_some())
}

/// A side goes by its army's name, its commander's or its people's, if it has one of its own.
pub(crate) fn sides(armies: &BySide<Army>, leaders: &BySide<Leader>, has_walls: bool) -> BySide<String> {
    BySide::new(|side| {
        let name = &armies[side].name;
        let people = armies[side].units.first().and_then(|unit| unit.troop.people.as_deref());
        let is_a_people = people.is_some_and(|people| capitalised(people) == *name);
        match side {
            Side::Defender if has_walls => "the garrison".into(),
            _ if name.starts_with("The ") && *name != armies[side.other()].name => name.replacen('T', "t", 1),
            _ if let Some(leader) = &leaders[side].name => format!("the men of {leader}"),
            _ if is_a_people && (has_walls || *name != armies[side.other()].name) => format!("the {name}"),
            _ => format!("the {side}s"),
        }
    })
}
