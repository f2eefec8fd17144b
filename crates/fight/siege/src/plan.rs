//! What a siege starts from.

use escalade_base::words;
use escalade_battle::{BySide, Gear};
use escalade_rules::{Army, Caltrops, Rule, Rules};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::Terms;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outset {
    pub armies: BySide<Army>,
    pub means: Vec<Means>,
    pub prepared: Vec<Preparation>,
    pub plan: Plan,
}

/// The circumstances that only a whole siege has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub stores: Stores,
    /// The most engines that the besiegers can build, in place of `engine.most`.
    pub engines: Option<u32>,
    pub relief: Option<Relief>,
    /// That of the first day.
    pub season: Season,
    /// The best that the besiegers will grant.
    pub terms: Terms,
    /// The besiegers must leave after this day.
    pub deadline: Option<u32>,
    /// That day, and the relief's, are off by up to so many days either way, by the dice.
    #[serde(skip_serializing_if = "escalade_base::saved::is_default")]
    pub leeway: u32,
    /// In place of `resolve.start`.
    pub resolve: BySide<Option<u32>>,
    /// Where there is none, the dice choose.
    pub tempers: BySide<Option<Temper>>,
    /// The days of pay that the besiegers have, for when their term of service is over. With none, the dice choose.
    pub purse: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missions: Vec<crate::Mission>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stores {
    /// On full rations, for all who are within on the first day.
    pub food_days: u32,
    /// In butts and cisterns, for when there is no well.
    pub water_days: u32,
    /// Those who eat and do not fight.
    pub household: u32,
    pub horses: u32,
    pub fodder_kg: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relief {
    pub day: u32,
    pub army: Army,
}

words! {
    /// Something that the attacker has to get in with.
    pub enum Means {
        Ladders, Grapples, Ram, Mantelets, Tower, Ballista, Mangonel, Trebuchet, Mine, Fire, Stealth, Hunger,
    }
}

words! {
    /// Something that the garrison has made ready.
    pub enum Preparation { Caltrops, Spikes, Stakes, Oil, Engines, Nothing }
}

words! {
    #[derive(Default)]
    pub enum Season { #[default] Spring, Summer, Autumn, Winter }
}

words! {
    /// How a commander weighs a risk, and how long his men will stand by him.
    #[derive(Default)]
    pub enum Temper { Wary, #[default] Steady, Bold, Stubborn }
}

impl Means {
    /// Whether it is of use in one assault, with no days to prepare.
    pub fn serves_an_assault(self) -> bool {
        self <= Means::Tower
    }
}

/// What a season does to the chances and the work of a day.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weather {
    pub labour: f64,
    pub sickness: f64,
    pub fire: f64,
    pub morale: f64,
}

impl Season {
    pub(crate) fn weather(self, rules: &Rules) -> Weather {
        let [labour, sickness, fire, morale] = match self {
            Season::Spring => [Rule::SpringLabour, Rule::SpringSickness, Rule::SpringFire, Rule::SpringMorale],
            Season::Summer => [Rule::SummerLabour, Rule::SummerSickness, Rule::SummerFire, Rule::SummerMorale],
            Season::Autumn => [Rule::AutumnLabour, Rule::AutumnSickness, Rule::AutumnFire, Rule::AutumnMorale],
            Season::Winter => [Rule::WinterLabour, Rule::WinterSickness, Rule::WinterFire, Rule::WinterMorale],
        }
        .map(|rule| rules.number(rule));
        Weather { labour, sickness, fire, morale }
    }

    /// The season on this day, if the first day began this one.
    pub fn on(self, day: u32) -> Season {
        const DAYS: u32 = 91;
        Season::VARIANTS[(self as usize + (day.saturating_sub(1) / DAYS) as usize) % Season::VARIANTS.len()]
    }
}

/// What both sides have to hand when an army storms with these means.
pub fn gear(rules: &Rules, attacker: &Army, means: &[Means], prepared: &[Preparation]) -> Gear {
    let has = |wanted| means.contains(&wanted);
    let climbs = attacker.heads().div_ceil((rules.number(Rule::LadderMen) as u32).max(1));
    let grapples = match (has(Means::Ladders), has(Means::Grapples)) {
        (_, false) => 0,
        (true, true) => climbs / 2,
        (false, true) => climbs,
    };
    let archers = attacker.units.iter().filter(|unit| unit.troop.missile.is_some()).count() as u32;
    Gear {
        ladders: if has(Means::Ladders) { climbs - grapples } else { 0 },
        grapples,
        rams: has(Means::Ram).into(),
        mantelets: if has(Means::Mantelets) { archers } else { 0 },
        towers: has(Means::Tower).into(),
        pots: if prepared.contains(&Preparation::Oil) { rules.number(Rule::PreparePots) as u32 } else { 0 },
    }
}

/// Hands out to a garrison the obstacles that it has made ready.
pub fn prepare(garrison: &mut Army, prepared: &[Preparation]) {
    for unit in garrison.units.iter_mut().filter(|unit| !unit.is_staff() && !unit.hero) {
        let kit = &mut unit.kit;
        kit.caltrops = kit.caltrops.or(prepared.contains(&Preparation::Caltrops).then_some(Caltrops::Infantry));
        kit.spikes |= prepared.contains(&Preparation::Spikes);
        kit.stakes |= prepared.contains(&Preparation::Stakes);
    }
}
