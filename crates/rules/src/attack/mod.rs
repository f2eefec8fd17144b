//! The one rule function: a situation becomes an itemised attack, for the calculator and the battle alike.

mod close;
mod forbidden;
mod missile;
mod obstacle;

use escalade_base::saved::is_default;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use forbidden::Forbidden;

use crate::book::{Book, RuleValue};
use crate::word::words;
use crate::{Fighters, Kind, Rule, Rules, Situation, Weight};

/// More modifiers than any one attack can have, so that the list never needs the heap.
const MOST_MODIFIERS: usize = 20;

/// Everything needed to roll an attack or to give its odds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attack {
    pub resolved_as: Kind,
    /// After the limits. Obstacles and area attacks have none.
    #[serde(skip_serializing_if = "is_default")]
    pub edge: Option<i32>,
    /// In hundredths: 420 is four dice and a 20 % chance of a fifth.
    pub dice: u32,
    /// The attack die's sides.
    pub die: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub die_modifier: i32,
    /// The least roll that saves.
    pub armour: i32,
    /// Those of each figure of the target.
    pub wounds: u32,
    /// The target's figures, which limit its losses.
    pub figures: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: SmallVec<[Modifier; MOST_MODIFIERS]>,
    /// The outcome, if no die is needed to know it.
    #[serde(skip_serializing_if = "is_default")]
    pub foregone: Option<Foregone>,
}

/// A rule that applied, and what it added. It is saved as a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Rule, i16)", into = "(Rule, i16)")]
pub struct Modifier {
    pub rule: Rule,
    pub value: i16,
}

words! {
    /// Why an attack is settled without dice.
    Foregone, "outcome":
    Tortoise = "tortoise", Slits = "slits", TooSmall = "too-small", WithThePoints = "with-the-points",
    Impaled = "impaled"
}

impl Foregone {
    pub fn reason(self) -> &'static str {
        match self {
            Foregone::Tortoise => "short bows cannot harm a formed tortoise",
            Foregone::Slits => "troops in a killing passage cannot harm the men behind its slits",
            Foregone::TooSmall => "cavalry caltrops harm only large figures",
            Foregone::WithThePoints => "spikes harm only those who come against their points",
            Foregone::Impaled => "large figures that rout into spikes are destroyed",
        }
    }
}

impl Modifier {
    /// The book's entry, with the id, the unit and the reason in words.
    pub fn figure(self) -> &'static RuleValue {
        Book::get().entry(self.rule)
    }

    pub fn reason(self) -> &'static str {
        &self.figure().words
    }

    /// The value with what it changes: `+4 edge`, `−1 each die`.
    pub fn shown(self) -> String {
        match self.rule {
            Rule::CommandDifference => format!("{} edge", crate::signed(self.value)),
            _ => self.figure().shown(self.value.into()),
        }
    }
}

impl From<(Rule, i16)> for Modifier {
    fn from((rule, value): (Rule, i16)) -> Self {
        Modifier { rule, value }
    }
}

impl From<Modifier> for (Rule, i16) {
    fn from(modifier: Modifier) -> Self {
        (modifier.rule, modifier.value)
    }
}

impl Rules {
    /// Works out an attack, or says why the rules forbid it. Nothing is allocated.
    pub fn attack(&self, situation: &Situation) -> Result<Attack, Forbidden> {
        forbidden::check_formations(situation)?;
        let mut tally = Tally::new(self, situation.kind, &situation.target);
        match situation.kind {
            Kind::Shock | Kind::Melee => close::work_out(&mut tally, situation)?,
            Kind::Missile => missile::work_out(&mut tally, situation)?,
            Kind::Caltrops => obstacle::caltrops(&mut tally, situation),
            Kind::Spikes => obstacle::spikes(&mut tally, situation)?,
            Kind::Area => {
                let die = situation.attacker.die.unwrap_or(self.whole(Rule::DieMissile) as u8);
                return Ok(self.area_attack(die, &situation.target));
            }
        }
        Ok(tally.attack)
    }

    /// One die on each of the target's figures, saved at their own weight.
    pub fn area_attack(&self, die: u8, target: &Fighters) -> Attack {
        Attack { dice: target.figures.saturating_mul(100), die, ..Tally::new(self, Kind::Area, target).attack }
    }

    /// One die on each of the target's figures, with no save: a fall, or a wall coming down.
    pub fn unsaved_attack(&self, die: u8, target: &Fighters) -> Attack {
        Attack { armour: self.whole(Rule::SaveDie) + 1, ..self.area_attack(die, target) }
    }

    /// The sides of their die in close combat, `steps` above their weight's.
    pub fn die(&self, fighters: &Fighters, steps: i32) -> u8 {
        const BY_STEP: [Rule; 5] =
            [Rule::DieBelowLight, Rule::DieLight, Rule::DieMedium, Rule::DieHeavy, Rule::DieAboveHeavy];
        let table = BY_STEP.map(|rule| self.whole(rule) as u8);
        let Some(own) = fighters.die else { return table[step(fighters.weight, steps)] };
        (0..steps.abs()).fold(own, |die, _| match steps > 0 {
            true => table.into_iter().find(|&other| other > die).unwrap_or(die),
            false => table.into_iter().rfind(|&other| other < die).unwrap_or(die),
        })
    }

    /// Their armour rating, `steps` above their weight's.
    pub fn armour(&self, fighters: &Fighters, steps: i32) -> i32 {
        const BY_STEP: [Rule; 5] =
            [Rule::ArmourBelowLight, Rule::ArmourLight, Rule::ArmourMedium, Rule::ArmourHeavy, Rule::ArmourAboveHeavy];
        /// A roll of 1 never saves, so no hero is past harming.
        const BEST: i32 = 2;
        let rating = |steps| self.whole(BY_STEP[step(fighters.weight, steps)]);
        fighters.armour.map_or(rating(steps), |own| (i32::from(own) + rating(steps) - rating(0)).max(BEST))
    }
}

/// A place in R2's table, from 0 (below light) to 4 (above heavy).
fn step(weight: Weight, steps: i32) -> usize {
    (weight as i32 + 1 + steps).clamp(0, 4) as usize
}

/// An attack as it is added up.
struct Tally<'a> {
    rules: &'a Rules,
    edge: i32,
    attack: Attack,
}

impl<'a> Tally<'a> {
    fn new(rules: &'a Rules, resolved_as: Kind, target: &Fighters) -> Self {
        let (armour, wounds) = (rules.armour(target, 0), rules.wounds(target));
        let attack = Attack { resolved_as, armour, wounds, figures: target.figures, ..Attack::default() };
        Tally { rules, edge: 0, attack }
    }

    /// Lists a modifier, unless it comes to nothing, and gives its value.
    #[inline]
    fn list(&mut self, rule: Rule, value: i32) -> i32 {
        if value != 0 {
            self.attack.modifiers.push(Modifier { rule, value: value as i16 });
        }
        value
    }

    #[inline]
    fn when(&mut self, applies: bool, rule: Rule) -> i32 {
        if applies { self.list(rule, self.rules.whole(rule)) } else { 0 }
    }

    #[inline]
    fn edge(&mut self, applies: bool, rule: Rule) {
        self.edge += self.when(applies, rule);
    }

    #[inline]
    fn each_die(&mut self, applies: bool, rule: Rule) {
        self.attack.die_modifier += self.when(applies, rule);
    }

    /// Turns the edge into dice.
    fn strike(&mut self, base: Rule, strikers: u32) {
        let rules = self.rules;
        let edge = (rules.whole(base) + self.edge).max(rules.whole(Rule::EdgeLeast)).min(rules.whole(Rule::EdgeMost));
        self.attack.edge = Some(edge);
        self.attack.dice = rules.dice(strikers, edge);
    }

    fn settle(&mut self, foregone: Foregone) {
        self.attack.foregone = Some(foregone);
        self.attack.dice = 0;
    }
}

impl Kind {
    /// The edge that an attack of this kind starts from. Obstacles have none.
    pub fn base(self) -> Option<Rule> {
        match self {
            Kind::Shock => Some(Rule::BaseShock),
            Kind::Melee => Some(Rule::BaseMelee),
            Kind::Missile => Some(Rule::BaseMissile),
            _ => None,
        }
    }
}
