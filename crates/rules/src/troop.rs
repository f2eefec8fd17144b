//! What one figure is: a man, a rider or a creature.

use escalade_base::Result;
use escalade_base::saved::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::facts::{Fact, Facts};
use crate::{Caltrops, Missile, Mount, Quality, Size, Weapon, Weight};

pub(crate) const MOST_WOUNDS: u32 = 1000;
pub(crate) const MOST_ATTACKS: u8 = 20;
pub(crate) const WORST_ARMOUR: u8 = 11;
const MOST_INCHES: f64 = 1000.0;

/// The description that all the figures of a unit share.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Troop {
    /// What such men are called: "longbowmen".
    #[serde(rename = "type")]
    pub name: String,
    pub people: Option<String>,
    pub weight: Weight,
    pub quality: Quality,
    #[serde(skip_serializing_if = "is_default")]
    pub mount: Mount,
    pub weapon: Weapon,
    pub missile: Option<Missile>,
    #[serde(skip_serializing_if = "is_default")]
    pub shield: bool,
    /// In place of R2's, by mount. `Rules::wounds` gives the one that counts.
    pub wounds: Option<u32>,
    /// The sides of its own die in close combat, in place of its weight's.
    pub die: Option<u8>,
    /// Its own armour rating, in place of its weight's.
    pub armour: Option<u8>,
    #[serde(flatten)]
    pub traits: Traits,
}

/// What sets a creature or hero apart from a common soldier.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Traits {
    pub size: Size,
    /// Large, hard to shoot, and with a troll's wounds.
    pub troll: bool,
    /// It strikes in close combat as this many figures.
    pub attacks: Option<u8>,
    /// Inches a turn on the ground, in place of its weight's.
    #[serde(rename = "move")]
    pub pace: Option<f64>,
    /// Inches a turn through the air, over anything.
    pub flight: Option<f64>,
    /// It goes up walls with no ladder.
    pub climbing: bool,
    /// Taken from the morale of enemies in close combat with it.
    pub fear: u8,
    /// It never checks morale.
    pub fearless: bool,
    /// It batters gates and walls as hard as this many men on a ram.
    pub wall_breaking: u8,
    /// Missiles carried, in place of `missile.shots`.
    pub shots: Option<u32>,
    pub area: Option<AreaAttack>,
    /// The wounds of heroes beside it that it can mend in one fight.
    pub heals: u8,
    #[serde(flatten)]
    pub d20: D20,
}

/// The figures of a d20 game that a troop was read from. No rule reads them.
#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct D20 {
    pub ac: Option<u8>,
    pub hp: Option<u32>,
    /// The mean of a round's, if every attack hits.
    pub damage: Option<f64>,
}

/// A breath, spell or boulder, which rolls one die on every figure within its circle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AreaAttack {
    pub name: String,
    /// Inches to the circle's centre.
    pub range: f64,
    /// In inches.
    pub radius: f64,
    pub die: u8,
    /// How often each figure can use it in one fight, if there is a limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<u32>,
    /// It sets timber alight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fire: bool,
}

/// The obstacles that a unit carries.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Kit {
    pub caltrops: Option<Caltrops>,
    pub spikes: bool,
    pub stakes: bool,
    pub breastworks: bool,
}

impl Troop {
    /// The same men on foot, where a lance is no use. An elephant's crew stay with it.
    #[must_use]
    pub fn dismounted(&self) -> Troop {
        if self.mount != Mount::Horse {
            return self.clone();
        }
        let weapon = if self.weapon == Weapon::Lance { Weapon::Slashing } else { self.weapon };
        Troop { mount: Mount::Foot, weapon, ..self.clone() }
    }

    /// Reads everything but the people, which is for the caller to settle.
    pub(crate) fn read(facts: &mut Facts) -> Result<Troop> {
        Ok(Troop {
            name: facts.text("type")?.unwrap_or_default(),
            people: None,
            weight: facts.word("weight")?,
            quality: facts.word("quality")?,
            mount: facts.word("mount")?,
            weapon: facts.word("weapon")?,
            missile: facts.word_or_none("missile")?,
            shield: facts.flag("shield")?,
            wounds: facts.whole("wounds", 1..=MOST_WOUNDS)?,
            die: facts.read("die", Fact::die)?,
            armour: facts.whole("armour", 2..=WORST_ARMOUR)?,
            traits: Traits::read(facts)?,
        })
    }
}

impl Traits {
    fn read(facts: &mut Facts) -> Result<Traits> {
        Ok(Traits {
            size: facts.word("size")?,
            troll: facts.flag("troll")?,
            attacks: facts.whole("attacks", 1..=MOST_ATTACKS)?,
            pace: facts.number("move", 0.0..=MOST_INCHES)?,
            flight: facts.number("flight", 0.0..=MOST_INCHES)?.filter(|&inches| inches > 0.0),
            climbing: facts.flag("climbing")?,
            fear: facts.whole("fear", 0..=10)?.unwrap_or(0),
            fearless: facts.flag("fearless")?,
            wall_breaking: facts.whole("wall-breaking", 0..=100)?.unwrap_or(0),
            shots: facts.whole("shots", 0..=1000)?,
            area: facts.take("area")?.map(AreaAttack::read).transpose()?,
            heals: facts.whole("heals", 0..=100)?.unwrap_or(0),
            d20: D20::default(),
        })
    }
}

impl AreaAttack {
    fn read(fact: Fact) -> Result<AreaAttack> {
        let mut facts = fact.table()?;
        let area = AreaAttack {
            name: facts.text("name")?.unwrap_or_else(|| "blast".into()),
            range: facts.number("range", 0.0..=MOST_INCHES)?.unwrap_or(12.0),
            radius: facts.number("radius", 0.5..=20.0)?.unwrap_or(2.0),
            die: facts.read("die", Fact::die)?.unwrap_or(6),
            uses: facts.whole("uses", 1..=1000)?,
            fire: facts.flag("fire")?,
        };
        facts.finish().map(|()| area)
    }
}

impl Kit {
    pub(crate) fn read(facts: &mut Facts) -> Result<Kit> {
        let caltrops = facts.read("caltrops", |fact| match fact.flag() {
            Ok(carried) => Ok(carried.then(Caltrops::default)),
            Err(_) => fact.word().map(Some),
        })?;
        Ok(Kit {
            caltrops: caltrops.flatten(),
            spikes: facts.flag("spikes")?,
            stakes: facts.flag("stakes")?,
            breastworks: facts.flag("breastworks")?,
        })
    }
}
