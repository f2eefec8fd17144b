//! Things that stand on the field for a while, and are no part of the castle.

use escalade_base::{id, words};
use escalade_castle::PartId;
use escalade_terrain::{DVec2, Polygon};
use serde::{Deserialize, Serialize};

use crate::Side;

id! { FixtureId }

/// Of two on one spot, the later kind counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FixtureKind {
    /// Rough going, and natural cover.
    Rubble,
    /// The spoil at the head of a mine, which is the same.
    Diggings,
    /// Natural cover.
    Tent,
    /// Breastworks for those who man it. The enemy's foot climb it slowly, and his horse and engines not at all.
    Barricade,
    /// Nobody passes it or sees through it.
    Engine,
    /// Nobody enters it or sees through its smoke. It burns those who are caught in it, and dies down.
    Fire,
}

impl FixtureKind {
    /// As a sentence names one.
    pub fn one(self) -> &'static str {
        ["rubble", "diggings", "a tent", "a barricade", "an engine", "a fire"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub kind: FixtureKind,
    /// The other side's men break up a barricade or an engine when they stand by it with nobody to fight.
    pub side: Side,
    /// Its middle.
    pub at: DVec2,
    pub facing: DVec2,
    /// Its width, and its depth along its facing, in metres.
    pub size: DVec2,
    /// Of an engine that is ready to shoot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub artillery: Option<Artillery>,
}

words! {
    pub enum EngineKind { Trebuchet, Mangonel, Ballista }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Artillery {
    pub kind: EngineKind,
    /// The wall or door that it is laid on.
    pub target: Option<PartId>,
}

impl Fixture {
    /// One of the usual size.
    pub fn new(kind: FixtureKind, side: Side, at: DVec2, facing: DVec2) -> Fixture {
        let size = match kind {
            FixtureKind::Barricade => DVec2::new(9.0, 2.2),
            FixtureKind::Engine => DVec2::new(4.5, 6.0),
            FixtureKind::Rubble | FixtureKind::Diggings | FixtureKind::Tent | FixtureKind::Fire => DVec2::splat(4.6),
        };
        Fixture { kind, side, at, facing, size, artillery: None }
    }

    /// "mangonel", or else its kind.
    pub fn name(&self) -> String {
        self.artillery.map_or(self.kind.to_string(), |artillery| artillery.kind.to_string())
    }

    pub fn outline(&self) -> Polygon {
        let ahead = self.facing.normalize_or(DVec2::Y) * self.size.y / 2.0;
        Polygon::strip(self.at - ahead, self.at + ahead, self.size.x)
    }

    /// Whether a file could honestly hold it.
    pub fn is_sound(&self) -> bool {
        const LARGEST_M: f64 = 200.0;
        self.at.is_finite()
            && self.facing.is_finite()
            && self.size.to_array().iter().all(|m| (0.1..=LARGEST_M).contains(m))
    }
}
