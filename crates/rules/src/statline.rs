//! Troops as the figures of a d20 game: the way back from what `d20` reads.

use std::fmt;

use escalade_base::text::{capitalised, counted};

use crate::d20::{DAMAGE_A_HIT, HIT_POINTS_A_WOUND, RATING_AT_CLASS_ZERO, mean_hits};
use crate::{Missile, Quality, Rule, Rules, Size, Troop, Weapon, Weight};

/// An inch on the table.
pub const SQUARE_FT: f64 = 5.0;
/// What medium foot cover in a round.
const USUAL_SPEED_FT: f64 = 30.0;

/// All that a game master needs to run one figure.
#[derive(Clone, Debug, PartialEq)]
pub struct StatLine {
    pub ac: u32,
    pub hp: u32,
    pub speed_ft: u32,
    pub flight_ft: Option<u32>,
    pub climbs: bool,
    pub weapon: &'static str,
    pub attacks: u32,
    pub to_hit: u32,
    /// Of each attack.
    pub damage: Damage,
    /// With its range in feet.
    pub missile: Option<(String, u32, Damage)>,
    pub blast: Option<Blast>,
    /// How often it can mend a friend in one fight.
    pub heals: u32,
    pub is_fearless: bool,
    pub is_frightening: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Blast {
    pub name: String,
    pub range_ft: u32,
    pub radius_ft: u32,
    pub damage: Damage,
    pub uses: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub dice: u32,
    pub sides: u32,
    pub plus: u32,
}

impl Damage {
    /// Dice whose mean is within half a point of this, or a d4.
    pub fn averaging(mean: f64) -> Damage {
        let (dice, sides) = match mean {
            ..4.5 => (1, 4),
            4.5..7.5 => (1, 6),
            7.5..10.0 => (1, 8),
            _ => ((mean / 5.2).round() as u32, 6),
        };
        let rolled = Damage { dice, sides, plus: 0 };
        Damage { plus: (mean - rolled.mean()).round() as u32, ..rolled }
    }

    pub fn mean(self) -> f64 {
        f64::from(self.dice * (self.sides + 1)) / 2.0 + f64::from(self.plus)
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.dice, self.sides)?;
        if self.plus > 0 { write!(f, "+{}", self.plus) } else { Ok(()) }
    }
}

fn feet(length_ft: f64) -> u32 {
    ((length_ft / SQUARE_FT).round() * SQUARE_FT) as u32
}

fn weapon(troop: &Troop) -> &'static str {
    match troop.weapon {
        _ if troop.traits.flight.is_some() && troop.traits.size >= Size::Large => "teeth and claws",
        Weapon::Slashing if troop.traits.size >= Size::Large => "blow",
        Weapon::Slashing | Weapon::Lance => "blade",
        Weapon::Bludgeoning => "club",
        Weapon::Piercing => "knife",
        Weapon::Spear => "spear",
        Weapon::Polearm => "polearm",
        Weapon::Pike => "pike",
    }
}

impl Rules {
    /// Figures that the troop was read from stand as they were given.
    pub fn stat_line(&self, troop: &Troop) -> StatLine {
        let (fighters, traits) = (self.fighters(troop), &troop.traits);
        let is_nimble = troop.shield || troop.weight == Weight::Light;
        let ac = 2 * (i32::from(RATING_AT_CLASS_ZERO) - self.armour(&fighters, 0)).max(0) as u32 + u32::from(is_nimble);
        let hp = traits.d20.hp.unwrap_or(match (self.wounds(&fighters), troop.quality) {
            (1, Quality::A) => 20,
            (1, Quality::B) => 16,
            (1, Quality::C) => 11,
            (1, Quality::D) => 8,
            (wounds, _) => (f64::from(wounds) * HIT_POINTS_A_WOUND) as u32,
        });
        let attacks = u32::from(traits.attacks.unwrap_or(1));
        let each = traits.d20.damage.map(|round| round / f64::from(attacks));
        let pace = |inches: f64| feet(USUAL_SPEED_FT * inches / self.number(Rule::MoveFootMedium).max(1.0));
        let missile = |missile: Missile| {
            let mean = match missile {
                Missile::Dart | Missile::ShortBow => 4.5,
                Missile::LongBow | Missile::Crossbow => 6.5,
                Missile::HeavyCrossbow => 8.5,
            };
            (missile.to_string().replace('-', " "), feet(self.range(missile) * SQUARE_FT), Damage::averaging(mean))
        };
        StatLine {
            ac: traits.d20.ac.map_or(ac, u32::from),
            hp,
            // Armour slows a rank on the march more than it does a man in a room.
            speed_ft: traits.pace.map_or(if troop.weight == Weight::Heavy { 25 } else { 30 }, pace),
            flight_ft: traits.flight.map(pace),
            climbs: traits.climbing,
            weapon: weapon(troop),
            attacks,
            to_hit: (1.4 + 0.62 * f64::from(hp).sqrt()).round().min(19.0) as u32,
            damage: Damage::averaging(each.unwrap_or(mean_hits(self.die(&fighters, 0)) * DAMAGE_A_HIT)),
            missile: troop.missile.map(missile),
            blast: traits.area.as_ref().map(|area| Blast {
                name: area.name.clone(),
                range_ft: feet(area.range * SQUARE_FT),
                radius_ft: feet(area.radius * SQUARE_FT),
                damage: Damage { dice: (u32::from(area.die).pow(2) / 8).clamp(1, 30), sides: 6, plus: 0 },
                uses: area.uses,
            }),
            heals: traits.heals.into(),
            is_fearless: traits.fearless,
            is_frightening: traits.fear > 0,
        }
    }
}

impl StatLine {
    /// The same kind of man after so many more campaigns, to stand against a stronger party.
    #[must_use]
    pub fn seasoned(&self, steps: u32) -> StatLine {
        let harder = |damage: Damage| Damage::averaging(damage.mean() + f64::from(steps));
        StatLine {
            hp: self.hp + steps * 11,
            attacks: self.attacks + (steps / 2).min(2),
            to_hit: self.to_hit + steps.div_ceil(2).min(8),
            damage: harder(self.damage),
            missile: self.missile.clone().map(|(name, range_ft, damage)| (name, range_ft, harder(damage))),
            ..self.clone()
        }
    }

    /// What it adds to any saving throw or check.
    pub fn save(&self) -> u32 {
        self.to_hit / 2
    }

    /// Of whatever it forces others to resist.
    pub fn dc(&self) -> u32 {
        8 + self.to_hit
    }
}

impl fmt::Display for StatLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AC {}, {} hp, {} ft", self.ac, self.hp, self.speed_ft)?;
        self.flight_ft.iter().try_for_each(|feet| write!(f, ", flies {feet} ft"))?;
        let (climbs, save) = (if self.climbs { ", climbs" } else { "" }, self.save());
        let times = if self.attacks > 1 { format!(" ×{}", self.attacks) } else { String::new() };
        write!(f, "{climbs}; saves +{save}, notices DC {}. ", 10 + save)?;
        write!(f, "{}{times} +{} ({})", capitalised(self.weapon), self.to_hit, self.damage)?;
        if let Some((name, range_ft, damage)) = &self.missile {
            write!(f, " or {name} +{} ({damage}, {range_ft} ft)", self.to_hit)?;
        }
        if let Some(Blast { name, range_ft, radius_ft, damage, uses }) = &self.blast {
            let uses = uses.map(|uses| format!(", {}", counted(uses, "use", "uses"))).unwrap_or_default();
            let (name, dc) = (capitalised(name), self.dc());
            write!(f, ". {name}: {damage} in a {radius_ft} ft radius within {range_ft} ft, DC {dc} for half{uses}")?;
        }
        if self.heals > 0 {
            write!(f, ". Heals {}", counted(self.heals, "time", "times"))?;
        }
        if self.is_frightening {
            write!(f, ". Frightens those who close with it, DC {}", self.dc())?;
        }
        f.write_str(if self.is_fearless { ". Never flees." } else { "." })
    }
}
