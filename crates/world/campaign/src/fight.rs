//! A campaign's fights, on the real engine. Each is kept as it was fought.

use escalade_base::Result;
use escalade_battle::BySide;
use escalade_game::{Record, Verdict};
use escalade_realm::{HoldId, KingdomId, Packed, PlaceId, Walled};
use serde::{Deserialize, Serialize};

use crate::{Damage, Date};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    /// From 1.
    pub number: u32,
    pub date: Date,
    pub target: Target,
    pub forces: BySide<Force>,
    /// As the walls were before it.
    #[serde(default, skip_serializing_if = "Damage::is_none")]
    pub damage: Damage,
    /// The defenders' food.
    #[serde(default)]
    pub stores_days: u32,
    /// The army that marches to a siege's relief, and the day that it comes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relief: Option<(Force, u32)>,
    /// None until it has been fought, or if there was no room to fight it.
    pub verdict: Option<Verdict>,
    /// Its whole record. A fight from a version 1 file has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<Packed>,
}

impl Fight {
    /// None if its playback was not stored.
    pub fn playback(&self) -> Result<Option<Record>> {
        let opened = self.record.as_ref().map(|packed| Record::open(&packed.unpack()?));
        opened.transpose().map_err(|fault| fault.at(format_args!("fights[{}].record", self.number - 1)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Castle(HoldId),
    Town(PlaceId),
    Village(PlaceId),
    /// Two kings meet by this village.
    Field(PlaceId),
}

impl Target {
    pub(crate) fn walled(self) -> Option<Walled> {
        match self {
            Target::Castle(id) => Some(Walled::Castle(id)),
            Target::Town(id) => Some(Walled::Town(id)),
            Target::Village(_) | Target::Field(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    pub kingdom: KingdomId,
    /// Where it set out from, or whose claim it defends.
    pub castle: HoldId,
    pub people: String,
    pub men: u32,
}

/// What a fight leaves behind.
#[derive(Clone, Debug)]
pub struct Aftermath {
    pub(crate) verdict: Verdict,
    pub(crate) damage: Damage,
    /// The dead and the taken of a relieving army.
    pub(crate) relief_lost: u32,
    pub(crate) record: Packed,
}
