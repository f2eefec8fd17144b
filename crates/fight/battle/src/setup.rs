//! What a fight starts from, and how it can end.

use std::ops::Range;

use escalade_base::saved::is_default;
use escalade_base::words;
use escalade_castle::PartId;
use escalade_navgraph::LaneId;
use escalade_rules::Army;
use escalade_terrain::DVec2;
use serde::{Deserialize, Serialize};

use crate::{BySide, Fixture, FixtureId, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub kind: Kind,
    pub armies: BySide<Army>,
    pub gear: Gear,
    #[serde(default)]
    pub before: Before,
}

/// What the days before a fight have left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Before {
    /// The whole damage of each part that has more than the castle shows.
    pub damage: Vec<(PartId, u32)>,
    /// Doors and gates that stand open.
    pub open: Vec<PartId>,
    /// Crossings that have been made. [`LaneId::SCRAMBLE`] stands for the dry ditch, filled so that engines can cross.
    pub filled: Vec<LaneId>,
    /// How many wards the garrison has given up, from the outermost.
    pub lost_wards: u32,
    /// How many of those the attacker has moved into, so that he forms up there.
    #[serde(skip_serializing_if = "is_default")]
    pub held_wards: u32,
    pub night: bool,
    /// Men who are cut off have nothing to gain by yielding.
    #[serde(skip_serializing_if = "is_default")]
    pub no_quarter: bool,
    /// The assault is for the outermost ward that is still held, and ends when that is taken.
    pub one_ward: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fixtures: Vec<Fixture>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arrivals: Vec<Arrival>,
    #[serde(skip_serializing_if = "is_default")]
    pub objective: Option<Objective>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub burglary: Option<crate::Burglary>,
    /// If it is a game on a real table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<crate::TableTerms>,
}

/// What a fight is for, when it is not for the castle or the field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    /// The defender gathers at `gate`, which is within the walls, goes out to wreck a fixture, and must get back.
    Wreck { engine: FixtureId, gate: DVec2 },
}

impl Setup {
    /// A side's men who are there in the first turn.
    pub fn at_hand(&self, side: Side) -> u32 {
        let is_late =
            |nth| self.before.arrivals.iter().any(|it| it.side == side && it.turn > 1 && it.units.contains(&nth));
        self.armies[side].units.iter().enumerate().filter(|&(nth, _)| !is_late(nth)).map(|(_, it)| it.heads()).sum()
    }
}

/// Units that do not deploy, but come on later. Until then they count as fighting men.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub side: Side,
    /// Their places in their army's list.
    pub units: Range<usize>,
    /// They come at its start, or as soon after as there is room.
    pub turn: u32,
    /// The middle of their front.
    pub at: DVec2,
    pub facing: DVec2,
}

words! {
    #[derive(Default, ts_rs::TS)]
    #[ts(rename = "FightKind")]
    pub enum Kind {
        /// One attempt to storm a castle.
        Assault,
        /// Small, and man to man: by night on a castle, or in the open.
        Raid,
        /// The defender comes out of the castle: against an engine, or to join a relief.
        Sally,
        #[default]
        Field,
    }

    /// Something that takes a whole unit to carry.
    #[derive(ts_rs::TS)]
    pub enum Load {
        Ladder,
        Grapple,
        /// Under a roof.
        Ram,
        Tower,
        /// A screen for each man.
        Mantelets,
    }
}

/// How many the attacker has of each load, and the defender of his pots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gear {
    pub ladders: u32,
    pub grapples: u32,
    pub rams: u32,
    pub mantelets: u32,
    pub towers: u32,
    /// Of hot oil or sand.
    pub pots: u32,
}

impl Gear {
    pub fn count(mut self, load: Load) -> u32 {
        *self.count_mut(load)
    }

    pub fn count_mut(&mut self, load: Load) -> &mut u32 {
        match load {
            Load::Ladder => &mut self.ladders,
            Load::Grapple => &mut self.grapples,
            Load::Ram => &mut self.rams,
            Load::Tower => &mut self.towers,
            Load::Mantelets => &mut self.mantelets,
        }
    }
}

words! {
    pub enum Outcome {
        Stormed,
        Surrendered,
        Starved,
        Repulsed,
        /// The besiegers went away.
        Lifted,
        Relieved,
        /// A field battle or raid, from the attacker's side.
        Won,
        Lost,
        Drawn,
        Timeout,
        /// A game that is still being played.
        Unfinished,
    }
}

impl Outcome {
    pub fn winner(self) -> Option<Side> {
        match self {
            Outcome::Stormed | Outcome::Surrendered | Outcome::Starved | Outcome::Won => Some(Side::Attacker),
            Outcome::Repulsed | Outcome::Lifted | Outcome::Relieved | Outcome::Lost => Some(Side::Defender),
            Outcome::Drawn | Outcome::Timeout | Outcome::Unfinished => None,
        }
    }

    /// Whether the attack came to nothing.
    pub fn is_failure(self) -> bool {
        self.winner() != Some(Side::Attacker)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub outcome: Outcome,
    pub cause: Cause,
}

impl Ending {
    /// What is said of a fight that has none yet.
    pub const UNFINISHED: Ending = Ending { outcome: Outcome::Unfinished, cause: Cause::Unfinished };
}

/// What brought the fight to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The loser has no man left who will fight.
    Destroyed,
    /// The loser has lost too many to go on.
    Losses,
    Hunger,
    Thirst,
    /// The garrison took the terms that were offered.
    Terms,
    /// The day that was agreed for the castle's surrender came, and no relief with it.
    Respite,
    /// Some of the garrison were bought, and opened a gate.
    Treachery,
    /// The besiegers could no longer be paid.
    Purse,
    /// The weeks of a siege wore out the loser's resolve.
    Weariness,
    /// A relieving army came.
    Relief,
    /// The attacker has nobody to direct the assault.
    ChiefLost,
    KeepTaken,
    /// The scorer of a game on a table has reached his target.
    Target,
    /// The ward that the assault was for is taken, and the garrison holds on further in.
    WardTaken,
    /// The garrison's nerve failed at its last stand.
    AtBay,
    /// A sally's men are back within the walls, or none is left outside.
    Returned,
    /// The loser's commander chose to stop.
    GaveUp,
    /// Neither side would come on.
    Lull,
    Time,
    /// The umpire gave the fight to the winner.
    Umpire,
    /// It has not ended.
    Unfinished,
}
