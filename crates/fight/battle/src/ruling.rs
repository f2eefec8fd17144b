//! What a game master may decree, whoever is to act. A ruling is an order like any other, so its record replays.

use escalade_castle::PartId;
use escalade_navgraph::SpotId;
use serde::{Deserialize, Serialize};

use crate::{Favour, FixtureKind, Nerve, Side, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    /// Puts a unit's men about a spot, however far off.
    Place {
        unit: UnitId,
        at: SpotId,
    },
    /// Kills so many, officers last.
    Hurt {
        unit: UnitId,
        men: u32,
    },
    /// Brings back so many of those who are out of the fight, officers first.
    Restore {
        unit: UnitId,
        men: u32,
    },
    /// The wounds that a unit carries, short of a whole figure.
    Wounds {
        unit: UnitId,
        wounds: u32,
    },
    Nerve {
        unit: UnitId,
        nerve: Nerve,
    },
    /// In place of any that the unit had.
    Modify {
        unit: UnitId,
        favour: Favour,
    },
    Damage {
        part: PartId,
        points: u32,
    },
    Door {
        door: PartId,
        open: bool,
    },
    /// A barricade, an engine, rubble or fire, about a spot.
    Put {
        kind: FixtureKind,
        side: Side,
        at: SpotId,
    },
    /// Takes away the one that is on a spot.
    Remove {
        at: SpotId,
    },
    End {
        winner: Side,
    },
}

impl Ruling {
    pub fn unit(mut self) -> Option<UnitId> {
        self.unit_mut().copied()
    }

    /// The same ruling, for another unit.
    #[must_use]
    pub fn for_unit(mut self, other: UnitId) -> Ruling {
        if let Some(unit) = self.unit_mut() {
            *unit = other;
        }
        self
    }

    fn unit_mut(&mut self) -> Option<&mut UnitId> {
        match self {
            Ruling::Place { unit, .. }
            | Ruling::Hurt { unit, .. }
            | Ruling::Restore { unit, .. }
            | Ruling::Wounds { unit, .. }
            | Ruling::Nerve { unit, .. }
            | Ruling::Modify { unit, .. } => Some(unit),
            _ => None,
        }
    }

    pub fn part(self) -> Option<PartId> {
        if let Ruling::Damage { part, .. } | Ruling::Door { door: part, .. } = self { Some(part) } else { None }
    }
}
