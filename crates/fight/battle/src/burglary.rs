//! A raid by stealth: what it is for, who is on watch, and how far it has got.

use escalade_castle::PartId;
use escalade_navgraph::{Footing, Spot, SpotId};
use escalade_terrain::DVec3;
use serde::{Deserialize, Serialize};

/// The raiders deploy just inside any of the ways in. They must reach the prize, and get back to any of those.
///
/// In such a fight an arrival's `turn` is 1 more than the step of the alarm that brings it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burglary {
    /// As it stands in a sentence: "the treasure".
    pub prize: String,
    pub prize_at: Stash,
    pub ways: Vec<Entry>,
    /// For each of the garrison's last units, the stops of its round. A sentry has one.
    pub watch: Vec<Vec<DVec3>>,
    pub locks: Vec<Lock>,
}

/// The inner end of a way in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// As it stands in a sentence: "up the garderobe chute".
    pub how: String,
    pub at: DVec3,
}

/// Where a thing is kept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stash {
    pub floor: PartId,
    pub at: DVec3,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub doors: Vec<PartId>,
    /// To pick it.
    pub turns: u32,
    /// The beds of those who hold its keys.
    pub keys: Vec<Stash>,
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
    /// Where a raider was last known for one, and in which turn.
    pub sighting: Option<(SpotId, u32)>,
}

impl Burglary {
    /// The step of the alarm at which the whole watch joins the search, at which the garrison begins to turn out, and
    /// at which all of it has.
    pub const SEARCHING: u32 = 2;
    pub const HORN: u32 = 3;
    pub const ROUSED: u32 = 4;
    /// The turn in which it grows light, and those who are still within are lost.
    pub const DAWN: u32 = 90;
    /// How far off a guard may know a raider for one, and how near he is likely to.
    pub const SIGHT_M: f64 = 12.0;
    pub const CLOSE_M: f64 = 5.0;

    pub fn is_sound(&self) -> bool {
        let stashes = self.locks.iter().flat_map(|lock| &lock.keys).chain([&self.prize_at]).map(|it| &it.at);
        let mut places = self.watch.iter().flatten().chain(stashes).chain(self.ways.iter().map(|way| &way.at));
        !self.ways.is_empty() && places.all(|at| at.is_finite())
    }

    pub fn way_at(&self, spot: &Spot) -> Option<&Entry> {
        self.ways.iter().find(|way| way.holds(spot))
    }

    /// The turns of work that open a door. One with no lock, or whose key has been taken, takes one.
    pub fn turns_to_open(&self, door: PartId, thefts: &[Theft]) -> u32 {
        let mut locks = (0..).zip(&self.locks).filter(|(nth, _)| !thefts.contains(&Theft::Key(*nth)));
        locks.find(|(_, lock)| lock.doors.contains(&door)).map_or(1, |(_, lock)| lock.turns)
    }
}

impl Entry {
    /// Whether a man on this spot is at it.
    pub fn holds(&self, spot: &Spot) -> bool {
        const ABOUT_M: f64 = 6.0;
        const STEP_M: f64 = 1.5;
        spot.ward.is_some()
            && (spot.is_ground() || spot.floor_kind().is_some())
            && spot.plan().distance(self.at.truncate()) <= ABOUT_M
            && (spot.at.z - self.at.z).abs() <= STEP_M
    }
}

impl Stash {
    pub fn is_in_reach_of(&self, spot: &Spot) -> bool {
        const REACH_M: f64 = 2.4;
        matches!(spot.footing, Footing::Floor(floor, _) if floor == self.floor) && spot.at.distance(self.at) <= REACH_M
    }
}

impl Progress {
    pub fn has_prize(&self) -> bool {
        self.thefts.contains(&Theft::Prize)
    }

    /// Where a raider has been seen in the last so many turns before this one.
    pub fn seen_within(&self, turns: u32, turn: u32) -> Option<SpotId> {
        self.sighting.filter(|&(_, then)| turn <= then + turns).map(|(spot, _)| spot)
    }
}
