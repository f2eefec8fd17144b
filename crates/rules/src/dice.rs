//! Rolling an attack (R1), with dice from a seed or from a person at the table.

use escalade_base::Stream;
use escalade_base::saved::is_default;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Attack, Foregone, Rule, Rules};

/// A source of rolls.
pub trait Dice {
    /// A face from 1 to `sides`.
    fn roll(&mut self, sides: u8) -> u8;
}

impl Dice for Stream {
    #[inline]
    fn roll(&mut self, sides: u8) -> u8 {
        ((u64::from(self.bits()) * u64::from(sides)) >> 32) as u8 + 1
    }
}

/// The faces that an attack rolled, in the order of its fields, and what they came to.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Roll {
    /// The d100 for the part of a die, if there was a part.
    pub part: Option<u8>,
    pub dice: SmallVec<[u8; 24]>,
    /// One for each hit, unless the armour cannot save.
    pub saves: SmallVec<[u8; 24]>,
    pub hits: u32,
    pub unsaved: u32,
}

impl Roll {
    /// The losses to a target that had no wounds before.
    pub fn losses(&self, attack: &Attack) -> u32 {
        (self.unsaved / attack.wounds.max(1)).min(attack.figures)
    }
}

impl Rules {
    /// The hits that one face of an attack's die makes.
    #[inline]
    pub fn hits(&self, attack: &Attack, face: u8) -> u32 {
        self.hit_scores().iter().filter(|&&score| i32::from(face) + attack.die_modifier >= score).count() as u32
    }

    pub fn roll(&self, attack: &Attack, dice: &mut (impl Dice + ?Sized)) -> Roll {
        let mut roll = Roll::default();
        if attack.foregone == Some(Foregone::Impaled) {
            let hits = attack.figures.saturating_mul(attack.wounds);
            return Roll { hits, unsaved: hits, ..roll };
        }
        let part = attack.dice % 100;
        roll.part = (part > 0).then(|| dice.roll(100));
        let count = attack.dice / 100 + u32::from(roll.part.is_some_and(|face| u32::from(face) <= part));
        for _ in 0..count {
            let face = dice.roll(attack.die);
            roll.hits += self.hits(attack, face);
            roll.dice.push(face);
        }
        let sides = self.whole(Rule::SaveDie);
        if attack.armour <= sides {
            roll.saves.extend((0..roll.hits).map(|_| dice.roll(sides as u8)));
        }
        roll.unsaved = roll.hits - roll.saves.iter().filter(|&&face| i32::from(face) >= attack.armour).count() as u32;
        roll
    }
}
