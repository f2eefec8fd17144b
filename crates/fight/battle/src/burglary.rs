//! A raid by stealth: what it is for, who is on watch, and how far it has got.

use escalade_castle::PartId;
use escalade_terrain::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// The raiders are within the walls already. They must reach the prize, and get back to where they came in.
///
/// In such a fight an arrival's `turn` is 1 more than the step of the alarm that brings it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burglary {
    /// As they stand in a sentence: "the prisoner", "up the garderobe chute".
    pub prize: String,
    pub way: String,
    pub prize_at: DVec3,
    pub way_at: DVec2,
    /// For each of the garrison's last units, the stops of its round. A sentry has one.
    pub watch: Vec<Vec<DVec3>>,
    pub locks: Vec<Lock>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub doors: Vec<PartId>,
    /// To pick it. Any other door, and one whose key has been taken, takes a turn.
    pub turns: u32,
    /// The beds of those who hold its keys.
    pub keys: Vec<DVec3>,
}

/// What a raider does by stealth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theft {
    /// A turn's work at a door.
    Pick(PartId),
    /// That of the lock at this place in the list.
    Key(u32),
    Prize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// From 0, when all is quiet, to [`Burglary::ROUSED`]; and the turn in which it last rose.
    pub alarm: u32,
    pub risen: u32,
    pub thefts: Vec<Theft>,
}

impl Burglary {
    pub const ROUSED: u32 = 4;
    /// The turn in which it grows light, and those who are still within are lost.
    pub const DAWN: u32 = 90;
    /// How near a raider must come to the prize or a key, and to the way out.
    pub const REACH_M: f64 = 2.4;
    pub const WAY_OUT_M: f64 = 6.0;

    pub fn is_sound(&self) -> bool {
        let keys = self.locks.iter().flat_map(|lock| &lock.keys);
        self.way_at.is_finite()
            && self.watch.iter().flatten().chain(keys).chain([&self.prize_at]).all(|at| at.is_finite())
    }
}

impl Progress {
    pub fn has_prize(&self) -> bool {
        self.thefts.contains(&Theft::Prize)
    }
}
