//! All that changes in a fight. It holds ids and no geometry, so a record's events replay without a field.

mod apply;
mod obstacle;
mod occupants;
mod placed;
mod unit;

use escalade_base::words;
use escalade_castle::{Part, PartId};
use escalade_navgraph::{FootholdId, LaneId, SpotId};
pub use obstacle::{Obstacle, ObstacleId, ObstacleKind};
pub use placed::{Fixtures, Placed};
use serde::{Deserialize, Serialize};
pub(crate) use unit::rank;
pub use unit::{Doings, Fate, Favour, Figure, FigureId, Nerve, Unit, UnitId};

use self::occupants::Occupants;
use crate::{Before, BySide, Ending, Gear, Kind, Setup, Side};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub kind: Kind,
    pub before: Before,
    /// 0 while the sides deploy.
    pub turn: u32,
    pub pending: Pending,
    /// Who has this turn's initiative.
    pub first: Side,
    pub ending: Option<Ending>,
    pub units: Vec<Unit>,
    pub figures: Vec<Figure>,
    /// What has not yet been handed out or used.
    pub gear: Gear,
    pub ladders: Vec<Ladder>,
    pub causeways: Vec<Causeway>,
    pub parts: Vec<PartState>,
    pub parts_broken: u32,
    pub obstacles: Vec<Obstacle>,
    pub fixtures: Fixtures,
    pub burglary: crate::BurglaryProgress,
    /// The passages of the vaults whose traps are spent.
    pub sprung: Vec<u32>,
    /// The turn in which a man was last lost, or a unit arrived.
    pub last_loss: u32,
    /// Living figures, summed over the turns fought.
    pub figure_turns: u64,
    /// The men who have gone into each narrow lane this turn.
    traffic: Vec<(LaneId, u32)>,
    /// The gates that are ajar, and who opened them.
    pub(crate) ajar: Vec<(PartId, UnitId)>,
    occupants: Occupants,
    /// For each spot, one more than the id of the obstacle on it; 0 if it has none.
    strewn: Vec<u32>,
    /// The attacker's men have the ids below this.
    first_defender: u32,
    /// The men who have met each fate.
    fates: BySide<[u32; 3]>,
}

/// Whose decision the fight waits for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pending {
    pub side: Side,
    pub phase: Phase,
}

words! {
    /// Close combat and morale follow the shooting, and call for no decisions.
    #[derive(Default, ts_rs::TS)]
    pub enum Phase { #[default] Deploy, Charge, Move, Shoot }
}

/// A way up the wall that the attacker has brought to a foothold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ladder {
    pub foothold: FootholdId,
    pub kind: Climb,
    /// Otherwise it lies at the foot, to be raised again.
    pub raised: bool,
}

words! {
    #[derive(ts_rs::TS)]
    pub enum Climb { Ladder, Grapple, Tower }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Causeway {
    pub lane: LaneId,
    /// In turns of one man's work.
    pub labour: u32,
    pub done: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartState {
    pub damage: u32,
    pub fallen: bool,
    /// For a door.
    pub open: bool,
    /// It is open only until the men who are passing are through.
    pub ajar: bool,
}

impl State {
    /// Before anyone has deployed.
    pub fn new(setup: &Setup, parts: &[Part]) -> State {
        let mut state = State {
            kind: setup.kind,
            before: setup.before.clone(),
            pending: Pending { side: Side::Defender, phase: Phase::Deploy },
            first: Side::Attacker,
            gear: setup.gear,
            causeways: setup.before.filled.iter().map(|&lane| Causeway { lane, labour: 0, done: true }).collect(),
            parts: parts
                .iter()
                .map(|p| PartState { damage: p.damage, fallen: !p.stands(), open: false, ajar: false })
                .collect(),
            first_defender: setup.armies.attacker.heads(),
            ..State::default()
        };
        for &(id, damage) in &setup.before.damage {
            if let Some((part, state)) = parts.get(id.index()).zip(state.parts.get_mut(id.index())) {
                state.damage = damage.max(part.damage);
                state.fallen = state.damage >= part.hit_points;
            }
        }
        for door in setup.before.open.iter().filter(|door| door.index() < parts.len()) {
            state.parts[door.index()].open = true;
        }
        Side::BOTH.into_iter().for_each(|side| state.enlist(side, &setup.armies[side]));
        state
    }

    #[inline]
    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }

    #[inline]
    pub fn figure(&self, id: FigureId) -> &Figure {
        &self.figures[id.index()]
    }

    /// A side's units that still have men.
    pub fn units_of(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(move |unit| unit.side == side && !unit.figures.is_empty())
    }

    /// Where a unit's men stand.
    pub fn places<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = (FigureId, SpotId)> + Clone + 'a {
        unit.figures.iter().filter_map(|&id| Some((id, self.figure(id).spot?)))
    }

    pub fn spots<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = SpotId> + Clone + 'a {
        self.places(unit).map(|(_, spot)| spot)
    }

    #[inline]
    pub fn occupant(&self, spot: SpotId) -> Option<FigureId> {
        self.occupants.at(spot)
    }

    /// As [`Distances::about`](escalade_navgraph::Distances::about), with 0 for a spot that is free.
    #[inline]
    pub(crate) fn men_about(&self, square: SpotId, row: usize) -> Option<&[u32]> {
        self.occupants.about(square, row)
    }

    #[inline]
    pub fn side_at(&self, spot: SpotId) -> Option<Side> {
        self.occupant(spot).map(|figure| if figure.0 < self.first_defender { Side::Attacker } else { Side::Defender })
    }

    #[inline]
    pub(crate) fn has_foe_at(&self, spot: SpotId, side: Side) -> bool {
        self.side_at(spot) == Some(side.other())
    }

    #[inline]
    pub fn unit_at(&self, spot: SpotId) -> Option<&Unit> {
        self.occupant(spot).map(|figure| self.unit(self.figure(figure).unit))
    }

    #[inline]
    pub fn stands(&self, part: PartId) -> bool {
        !self.parts[part.index()].fallen
    }

    /// Whether a part stops men and sight: it stands, and is not an open door.
    #[inline]
    pub fn is_solid(&self, part: PartId) -> bool {
        let part = self.parts[part.index()];
        !part.fallen && !part.open
    }

    pub fn ladder_at(&self, foothold: FootholdId) -> Option<&Ladder> {
        self.ladders.iter().find(|ladder| ladder.foothold == foothold)
    }

    pub fn is_filled(&self, lane: LaneId) -> bool {
        self.causeways.iter().any(|causeway| causeway.lane == lane && causeway.done)
    }

    pub(crate) fn labour_at(&self, lane: LaneId) -> u32 {
        self.causeways.iter().find(|causeway| causeway.lane == lane).map_or(0, |causeway| causeway.labour)
    }

    pub(crate) fn traffic(&self, lane: LaneId) -> u32 {
        self.traffic.iter().find(|(used, _)| *used == lane).map_or(0, |&(_, men)| men)
    }

    /// Whether any unit has still to arrive.
    pub fn awaits(&self, side: Side) -> bool {
        !self.before.arrivals.is_empty() && self.units.iter().any(|unit| unit.side == side && !unit.awaited.is_empty())
    }

    /// Whether a fight can go on from here. Events from a file may have left out what the engine never would.
    pub fn is_playable(&self) -> bool {
        let has_deployed = |side| self.turn > 0 || (side == Side::Defender && self.pending.side == Side::Attacker);
        let is_placed = |unit: &Unit| match self.places(unit).count() {
            0 if unit.men() > 0 => !has_deployed(unit.side),
            placed => placed == unit.figures.len() && (placed == 0 || unit.home.is_some()),
        };
        let is_whole = |unit: &Unit| unit.figures.iter().all(|&id| self.figure(id).side == unit.side);
        (self.turn == 0) == (self.pending.phase == Phase::Deploy)
            && self.units.iter().all(|unit| is_placed(unit) && is_whole(unit))
    }

    /// How a side's men stand now.
    pub fn tally(&self, side: Side) -> Tally {
        let [killed, fled, captured] = self.fates[side];
        let mut tally = Tally { killed, fled, captured, ..Tally::default() };
        for unit in self.units.iter().filter(|unit| unit.side == side) {
            tally.fighting += unit.awaited.len() as u32;
            *if unit.nerve == Nerve::Routing { &mut tally.routing } else { &mut tally.fighting } += unit.men();
        }
        tally
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Tally {
    pub fighting: u32,
    pub routing: u32,
    pub killed: u32,
    pub fled: u32,
    pub captured: u32,
}

impl Tally {
    pub fn men(self) -> u32 {
        self.fighting + self.routing + self.fled + self.lost()
    }

    /// Those who will not come home.
    pub fn lost(self) -> u32 {
        self.killed + self.captured
    }

    /// The share of the side that is no longer fighting.
    pub fn wastage(self) -> f64 {
        1.0 - f64::from(self.fighting) / f64::from(self.men().max(1))
    }
}
