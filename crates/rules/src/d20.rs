//! Heroes and monsters from the figures of a d20 game: armour class, hit points and damage a round.

use escalade_base::Result;
use serde_json::Map;

use crate::facts::{Fact, Facts, Value};
use crate::troop::{D20, MOST_ATTACKS, MOST_WOUNDS, WORST_ARMOUR};
use crate::word::alike;
use crate::{Size, Word};

/// The armour rating is this, less half the armour class: leather (11) is light, and plate (18) heavy.
pub(crate) const RATING_AT_CLASS_ZERO: u8 = 14;
/// A troll's 84 hit points are its six wounds.
pub(crate) const HIT_POINTS_A_WOUND: f64 = 14.0;
pub(crate) const DAMAGE_A_HIT: f64 = 8.0;
/// Each attack die, and its mean hits by R1.
const DICE: [(u8, f64); 5] = [(4, 1.0 / 4.0), (6, 4.0 / 6.0), (8, 1.0), (10, 1.3), (12, 20.0 / 12.0)];
const MOST_DAMAGE: f64 = 1000.0;
/// The sizes that have other names here.
const SIZES: [(&str, Size); 3] = [("tiny", Size::Small), ("medium", Size::Man), ("gargantuan", Size::Huge)];
const KINDS_OF_DAMAGE: &str = "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant \
    slashing thunder damage";

impl Facts {
    /// Turns `ac`, `hp` and `damage` into `armour`, `wounds`, `die` and `attacks`, where those are not given, and
    /// returns what they were.
    pub(crate) fn convert_d20(&mut self) -> Result<D20> {
        let mut converted = Map::new();
        for size in self.left.iter_mut().filter(|fact| alike(&fact.name, "size")) {
            if let Some((_, ours)) = SIZES.iter().find(|(theirs, _)| size.text().is_ok_and(|it| alike(theirs, it))) {
                size.value = Value::Text(ours.word().into());
            }
        }
        let given = D20 {
            ac: self.read("ac", |fact| bare(fact)?.whole(0..=50_u8))?,
            hp: self.read("hp", hit_points)?,
            damage: self.read("damage", mean_damage)?,
        };
        if let Some(class) = given.ac {
            converted
                .insert("armour".into(), RATING_AT_CLASS_ZERO.saturating_sub(class / 2).clamp(2, WORST_ARMOUR).into());
        }
        if let Some(points) = given.hp {
            let wounds = (f64::from(points) / HIT_POINTS_A_WOUND).round() as u32;
            converted.insert("wounds".into(), wounds.clamp(1, MOST_WOUNDS).into());
        }
        if let Some(damage) = given.damage {
            let hits = damage / DAMAGE_A_HIT;
            let (_, best) = DICE[DICE.len() - 1];
            let fewest = ((hits / best).ceil() as u8).clamp(1, MOST_ATTACKS);
            let attacks = self.peek("attacks").map_or(Ok(fewest), |given| given.whole(1..=MOST_ATTACKS))?;
            let miss = |&(_, mean): &(u8, f64)| (mean * f64::from(attacks) - hits).abs();
            let (die, _) = DICE.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).expect("there are dice");
            converted.extend([("die".into(), die.into()), ("attacks".into(), attacks.into())]);
        }
        self.inherit(converted);
        Ok(given)
    }
}

/// Those of the nearest die that is listed.
pub(crate) fn mean_hits(die: u8) -> f64 {
    DICE.into_iter().min_by_key(|(sides, _)| sides.abs_diff(die)).map_or(0.0, |(_, mean)| mean)
}

/// Without what a stat block adds in brackets, as in `59 (7d10 + 21)`.
fn bare(fact: &Fact) -> Result<Fact> {
    let outside = fact.text()?.split('(').map(|part| part.split_once(')').map_or(part, |(_, after)| after));
    Ok(Fact::new(&fact.name, &outside.collect::<Vec<_>>().join(" "), &fact.place))
}

fn hit_points(fact: &Fact) -> Result<u32> {
    const MOST: u32 = 10_000;
    let fact = bare(fact)?;
    let rolled = fact.text()?.contains(['d', 'D']).then(|| mean(&fact)).flatten();
    rolled.map(|mean| mean as u32).filter(|points| (1..=MOST).contains(points)).map_or_else(|| fact.whole(1..=MOST), Ok)
}

fn mean_damage(fact: &Fact) -> Result<f64> {
    let fact = bare(fact)?;
    match mean(&fact) {
        Some(mean) if (0.0..=MOST_DAMAGE).contains(&mean) => Ok(mean),
        _ => fact.number(0.0..=MOST_DAMAGE).map_err(|mut fault| {
            fault.remedy += ", or dice such as 2d6+3";
            fault
        }),
    }
}

/// Of numbers and dice, as in `2d6+3 slashing plus 1d6 fire`.
fn mean(fact: &Fact) -> Option<f64> {
    let typed = fact.text().ok()?.to_lowercase().replace("plus", "+").replace(['-', '−', '–'], "+-");
    let term = |term: &str| {
        let words = term.split_whitespace().filter(|word| !KINDS_OF_DAMAGE.split_whitespace().any(|it| it == *word));
        let term = words.collect::<Vec<_>>().join(" ").replace("- ", "-");
        let Some((count, sides)) = term.split_once('d') else { return term.parse::<f64>().ok() };
        let count = if count.is_empty() { 1 } else { count.trim().parse::<u8>().ok()? };
        Some(f64::from(count) * (f64::from(sides.trim().parse::<u8>().ok()?) + 1.0) / 2.0)
    };
    typed.split('+').map(term).sum()
}
