//! Which lanes are open now, to whom, and at what cost. Planner and mover both ask here.

use std::sync::Arc;

use escalade_castle::{Block, PartId};
use escalade_navgraph::{Crossing, Lane, LaneId, LaneKind, Spot, SpotId, Tenths, Tolls};

use crate::{BattleRules, Battlefield, Fixture, FixtureKind, ObstacleKind, Placed, Side, State};

/// What a route counts for a common door, shut or not, so that routes can be shared while doors come and go.
const DOOR_TOLL: Tenths = 30;
/// What it counts for a shut gate or keep door that must be broken: any open way nearby is better.
const BARRIER_TOLL: Tenths = 600;
/// What it counts for each step of a crossing that is still to be made.
const DITCH_TOLL: Tenths = 80;

/// How a unit gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Foot,
    /// Riders, engines, and creatures too big for a door: open ground, gates and bridges only.
    Bulky,
    /// On foot, and up any wall without a ladder.
    Climbing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Passage {
    Open,
    /// Open, with no limit to those who pass and nothing to meet.
    Floor,
    Shut(PartId),
    Unbridged,
    Cut,
}

/// Where a route may lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    /// Such a route is shared whatever has happened outside.
    WithinWalls,
    /// And this, whatever has happened to the walls and gates.
    BeforeWalls,
}

impl Scope {
    fn has(self, spot: &Spot) -> bool {
        self == Scope::Everywhere || spot.ward.is_some() == (self == Scope::WithinWalls)
    }
}

/// Whose routes some tolls are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traveller {
    pub side: Side,
    pub gait: Gait,
    pub scope: Scope,
}

/// What a man meets when he tries a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Free,
    /// A shut door that he can open.
    Unbar(PartId),
    Barred(Barrier),
    Impossible,
}

/// What work could clear from a man's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Door(PartId),
    /// A wet ditch, or the gap that a raised drawbridge leaves.
    Ditch(LaneId),
}

/// Derived from the state, and mended lane by lane and spot by spot as that changes.
#[derive(Clone, Debug)]
pub struct Access {
    passages: Vec<Passage>,
    /// Engines can cross the dry ditch.
    is_ditch_filled: bool,
    /// Nothing but doors has fallen.
    pub is_whole: bool,
    /// Those that have been asked for.
    tolls: Vec<(Traveller, Arc<Tolls>)>,
}

impl Access {
    pub fn new(site: &Battlefield, state: &State) -> Access {
        let passages = site.field.lanes().map(|(id, lane)| passage(state, id, lane)).collect();
        let is_whole = site.parts().iter().all(|part| state.stands(part.id) || part.door().is_some());
        Access { passages, is_whole, is_ditch_filled: state.is_filled(LaneId::SCRAMBLE), tolls: Vec::new() }
    }

    /// A part has fallen, opened or shut.
    pub fn refresh_part(&mut self, site: &Battlefield, state: &State, part: PartId) {
        self.is_whole &= site.part(part).door().is_some();
        site.lanes_needing(part).iter().for_each(|&lane| self.refresh_lane(site, state, lane));
    }

    /// Something that a lane depends on has changed.
    pub fn refresh_lane(&mut self, site: &Battlefield, state: &State, lane: LaneId) {
        self.passages[lane.index()] = passage(state, lane, site.field.lane(lane));
        self.is_ditch_filled = state.is_filled(LaneId::SCRAMBLE);
        for nth in 0..self.tolls.len() {
            let tolls = self.lane_tolls(site, self.tolls[nth].0, lane);
            Arc::make_mut(&mut self.tolls[nth].1).set_lane(lane, tolls);
        }
    }

    /// What lies on a spot has changed, or who knows of it.
    pub fn refresh_spot(&mut self, site: &Battlefield, state: &State, spot: SpotId) {
        for (traveller, tolls) in &mut self.tolls {
            Arc::make_mut(tolls).set_spot(&site.field, spot, spot_toll(site, state, *traveller, spot));
        }
    }

    #[inline]
    pub fn is_open(&self, lane: LaneId) -> bool {
        matches!(self.passages[lane.index()], Passage::Open | Passage::Floor)
    }

    #[inline]
    pub fn is_open_floor(&self, lane: LaneId) -> bool {
        self.passages[lane.index()] == Passage::Floor
    }

    /// Whether men at the two ends of a link can strike each other. A creature may cling where no ladder stands.
    #[inline]
    pub fn can_strike_along(&self, site: &Battlefield, crossing: Crossing) -> bool {
        self.is_open(crossing.lane()) || matches!(site.field.lane(crossing.lane()).kind, LaneKind::Climb(_))
    }

    #[inline]
    pub fn step(&self, site: &Battlefield, side: Side, gait: Gait, crossing: Crossing) -> Step {
        let id = crossing.lane();
        if id == LaneId::OPEN_GROUND {
            return Step::Free;
        }
        let kind = site.field.lane(id).kind;
        match self.passages[id.index()] {
            _ if id == LaneId::SCRAMBLE && self.is_ditch_filled => Step::Free,
            _ if gait == Gait::Bulky && !site.takes_bulk(id) => Step::Impossible,
            Passage::Open | Passage::Floor => Step::Free,
            Passage::Cut if gait == Gait::Climbing && matches!(kind, LaneKind::Climb(_)) => Step::Free,
            Passage::Cut => Step::Impossible,
            Passage::Unbridged if side == Side::Defender => Step::Impossible,
            Passage::Unbridged => Step::Barred(Barrier::Ditch(id)),
            // The garrison has the keys. A common door is shut again before anyone could follow.
            Passage::Shut(_) if side == Side::Defender && !kind.is_gate() => Step::Free,
            Passage::Shut(door) if side == Side::Attacker && crossing.is_inward() => Step::Barred(Barrier::Door(door)),
            Passage::Shut(door) => Step::Unbar(door),
        }
    }

    pub fn tolls(&mut self, site: &Battlefield, state: &State, traveller: Traveller) -> Arc<Tolls> {
        if let Some((_, tolls)) = self.tolls.iter().find(|(known, _)| *known == traveller) {
            return Arc::clone(tolls);
        }
        let mut tolls = Tolls::new(&site.field, |id, _| self.lane_tolls(site, traveller, id));
        state.cluttered().for_each(|spot| tolls.set_spot(&site.field, spot, spot_toll(site, state, traveller, spot)));
        let tolls = Arc::new(tolls);
        self.tolls.push((traveller, Arc::clone(&tolls)));
        tolls
    }

    /// Outward, and then inward. Routes do not use ladders: a unit is sent to one.
    fn lane_tolls(
        &self,
        site: &Battlefield,
        Traveller { side, gait, scope }: Traveller,
        id: LaneId,
    ) -> [Option<Tenths>; 2] {
        if gait != Gait::Bulky && self.is_open_floor(id) {
            return [Some(0); 2];
        }
        let lane = site.field.lane(id);
        let is_in_scope =
            |file: &Vec<SpotId>| [0, file.len() - 1].iter().all(|&end| scope.has(site.field.spot(file[end])));
        if scope != Scope::Everywhere && !lane.files.first().is_none_or(is_in_scope) {
            return [None; 2];
        }
        [false, true].map(|inward| match (lane.kind, self.step(site, side, gait, Crossing::new(id, inward))) {
            (_, Step::Impossible) => None,
            (LaneKind::Climb(_), _) => (gait == Gait::Climbing).then_some(site.battle_rules.rope_storey / 2),
            (_, Step::Barred(Barrier::Ditch(_))) => Some(DITCH_TOLL),
            (LaneKind::Door { part, .. }, step) if site.is_barrier(part) => {
                Some(if matches!(step, Step::Barred(_)) { BARRIER_TOLL } else { 0 })
            }
            (LaneKind::Door { .. }, _) if side == Side::Attacker && inward => Some(DOOR_TOLL),
            _ => Some(0),
        })
    }
}

/// The engines and the smoke, which cannot be seen through.
pub fn screens(site: &Battlefield, state: &State) -> Vec<Block> {
    const HEIGHT_M: f64 = 5.0;
    let screens = state.fixtures.standing().map(|(_, it)| it).filter(|it| it.fixture.kind >= FixtureKind::Engine);
    let block = |it: &Placed| {
        let levels = || it.spots.iter().map(|&spot| site.field.spot(spot).at.z);
        let (bottom_m, top_m) = (levels().reduce(f64::min)?, levels().reduce(f64::max)? + HEIGHT_M);
        Some(Block { outline: it.fixture.outline(), bottom_m, top_m })
    };
    screens.filter_map(block).collect()
}

/// The cost of an inch of a fixture. None if he cannot enter it.
pub fn going_over(rules: &BattleRules, fixture: &Fixture, side: Side, gait: Gait) -> Option<f64> {
    match fixture.kind {
        FixtureKind::Rubble | FixtureKind::Diggings => Some(rules.going.rough),
        FixtureKind::Tent => Some(1.0),
        FixtureKind::Barricade if gait != Gait::Bulky => {
            Some(if side == fixture.side { 1.0 } else { rules.barricade_going })
        }
        FixtureKind::Barricade | FixtureKind::Engine | FixtureKind::Fire => None,
    }
}

/// What a route counts for stepping on to a spot, for all that the side knows to lie there.
fn spot_toll(
    site: &Battlefield,
    state: &State,
    Traveller { side, gait, scope }: Traveller,
    spot: SpotId,
) -> Option<Tenths> {
    if !scope.has(site.field.spot(spot)) {
        return Some(0);
    }
    let (rules, toll) =
        (&site.battle_rules, |going: f64| ((going - 1.0) * 10.0).min(f64::from(BARRIER_TOLL)) as Tenths);
    let fixture = match state.fixtures.at(spot) {
        Some(fixture) if fixture.kind == FixtureKind::Engine && fixture.side == side => return None,
        // With no way round, men go as far as they can, and there wait for a fire to die or break up what stops them.
        Some(fixture) => going_over(rules, fixture, side, gait).map_or(BARRIER_TOLL, toll),
        None => 0,
    };
    // Harm is worth as long a way round as clearing would take.
    let obstacle = state.obstacle_at(spot).map(|id| state.obstacle(id)).filter(|obstacle| obstacle.is_known_to(side));
    Some(
        fixture
            + obstacle.map_or(0, |obstacle| match obstacle.kind {
                ObstacleKind::Stakes | ObstacleKind::Breastworks => 0,
                ObstacleKind::Caltrops => toll(rules.caltrops[1]),
                ObstacleKind::Spikes => toll(rules.spikes[1]),
            }),
    )
}

fn passage(state: &State, id: LaneId, lane: &Lane) -> Passage {
    let open_if = |open| if open { Passage::Open } else { Passage::Cut };
    let stands = lane.needs.iter().all(|&part| state.stands(part));
    match lane.kind {
        LaneKind::Causeway | LaneKind::Drawbridge { .. } if state.is_filled(id) => Passage::Open,
        LaneKind::Drawbridge { gate } if stands && !state.is_solid(gate) => Passage::Open,
        LaneKind::Causeway | LaneKind::Drawbridge { .. } => Passage::Unbridged,
        _ if !stands => Passage::Cut,
        LaneKind::Door { part, .. } if state.is_solid(part) => Passage::Shut(part),
        LaneKind::Climb(foothold) => open_if(state.ladder_at(foothold).is_some_and(|ladder| ladder.raised)),
        LaneKind::Breach(wall) => open_if(!state.stands(wall)),
        LaneKind::Floor => Passage::Floor,
        _ => Passage::Open,
    }
}
