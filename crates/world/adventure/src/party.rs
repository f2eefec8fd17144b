//! The heroes, and how they are.

use escalade_base::{Fault, Result};
use escalade_rules::{Army, Roster, Rules, StatLine};
use serde::{Deserialize, Serialize};

use crate::difficulty::skill;

pub const MOST_LEVEL: u32 = 20;
const MOST_HEROES: u32 = 12;
/// The days of rest that give back all of a hero's hit points, when there is a siege on.
const DAYS_TO_MEND: u32 = 6;

#[derive(Clone, Debug)]
pub struct Party {
    pub level: u32,
    pub heroes: Vec<Hero>,
}

#[derive(Clone, Debug)]
pub struct Hero {
    pub name: String,
    pub line: StatLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct Health {
    pub hp: u32,
    /// The uses that are left of his area attack, and of his healing.
    pub blasts: u32,
    pub heals: u32,
    /// He has fallen, and has not been whole since. If he falls again in a later scene that is lost, he dies.
    pub is_wounded: bool,
    pub is_dead: bool,
}

impl Party {
    /// With no level, it is judged from their hit points.
    pub fn of(army: &Army, level: Option<u32>, rules: &Rules) -> Result<Party> {
        if army.heads() > MOST_HEROES {
            let remedy = format!("give up to {MOST_HEROES}, and put the rest in an army");
            return Err(Fault::new(format!("a party cannot have {} figures", army.heads()), remedy).field("party"));
        }
        let mut heroes = Vec::new();
        for unit in &army.units {
            let name = |nth| if unit.heads() > 1 { format!("{} {nth}", unit.name) } else { unit.name.clone() };
            heroes.extend((1..=unit.heads()).map(|nth| Hero { name: name(nth), line: rules.stat_line(&unit.troop) }));
        }
        let usual_hp = heroes.iter().map(|hero| hero.line.hp).sum::<u32>() / army.heads().max(1);
        let level = level.unwrap_or((usual_hp / 7).clamp(1, MOST_LEVEL));
        heroes.iter_mut().for_each(|hero| hero.line.to_hit = skill(level) + 1);
        Ok(Party { level, heroes })
    }

    /// Four heroes of this level, for a game master who has not typed in his own.
    pub fn stock(level: u32, rules: &Rules) -> Army {
        let hero = |name: &str, ac: u32, die: u32, damage: u32| {
            let hp = die + 2 + (level - 1) * (die / 2 + 3);
            format!("[[hero]]\nname = \"{name}\"\nac = {ac}\nhp = {hp}\ndamage = {damage}\n")
        };
        let (die, uses) = (if level < 5 { 4 } else { 8 }, level.div_ceil(3).min(4));
        let spell = format!(
            "area = {{ name = \"fireball\", range = 24, radius = 3, die = {die}, uses = {uses}, fire = true }}"
        );
        let file = [
            hero("Fighter", 18, 10, 7 + 3 * level),
            hero("Rogue", 15, 8, 8 + 2 * level) + "missile = \"short-bow\"\n",
            hero("Cleric", 18, 8, 6 + 3 * level / 2),
            hero("Wizard", 12, 6, 5 + level) + &spell,
        ];
        Roster::read(rules, "the party.toml", file.concat().as_bytes()).expect("it is written here").army
    }

    pub fn fresh(&self) -> Vec<Health> {
        self.heroes.iter().map(Hero::fresh).collect()
    }

    /// A night gives back spells, and each day some hit points. A healer halves the time.
    pub(crate) fn rested(&self, health: &[Health], days: u32) -> Vec<Health> {
        let has_healer = self.heroes.iter().zip(health).any(|(hero, now)| hero.line.heals > 0 && !now.is_dead);
        let rest = |(hero, &now): (&Hero, &Health)| {
            let mended = hero.line.hp * days.min(DAYS_TO_MEND) * (1 + u32::from(has_healer)) / DAYS_TO_MEND;
            let hp = now.hp.saturating_add(mended).min(hero.line.hp);
            let rested = Health { hp, is_wounded: now.is_wounded && hp < hero.line.hp, ..hero.fresh() };
            if now.is_dead || days == 0 { now } else { rested }
        };
        self.heroes.iter().zip(health).map(rest).collect()
    }

    /// Refuses figures that these heroes could not have.
    pub fn admit(&self, health: &[Health]) -> Result<()> {
        let fits = |(hero, now): (&Hero, &Health)| now.hp <= hero.line.hp && now.blasts.max(now.heals) <= 1000;
        let is_sound = health.len() == self.heroes.len() && self.heroes.iter().zip(health).all(fits);
        let fault = || Fault::new("these wounds are not this party's", "begin the adventure again");
        is_sound.then_some(()).ok_or_else(fault)
    }
}

impl Hero {
    pub fn fresh(&self) -> Health {
        /// Of an area attack that has no limit.
        const USUAL_USES: u32 = 3;
        let blasts = self.line.blast.as_ref().map_or(0, |blast| blast.uses.unwrap_or(USUAL_USES));
        Health { hp: self.line.hp, blasts, heals: self.line.heals, is_wounded: false, is_dead: false }
    }

    /// "Wizard 12 of 27 hp, fireball 1".
    pub fn state(&self, now: Health) -> String {
        let spells = self.line.blast.as_ref().map(|blast| format!(", {} {}", blast.name, now.blasts));
        let heals = (self.line.heals > 0).then(|| format!(", healing {}", now.heals));
        let [spells, heals] = [spells, heals].map(Option::unwrap_or_default);
        match now {
            Health { is_dead: true, .. } => format!("{} is dead", self.name),
            Health { hp: 0, .. } => format!("{} lies wounded", self.name),
            _ => format!("{} has {} of {} hp{spells}{heals}", self.name, now.hp, self.line.hp),
        }
    }
}
