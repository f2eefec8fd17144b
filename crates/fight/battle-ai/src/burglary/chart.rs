//! The quietest way about a castle, for a party that has watched it and knows where the sentries stand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use escalade_battle::{Burglary, Seat, Theft};
use escalade_castle::PartId;
use escalade_navgraph::{Crossing, LaneKind, Link, Spot, SpotId};
use escalade_terrain::DVec3;

use crate::sense::least;

/// Costs are in tenths of an inch. This is about a turn's walk.
const TURN: u32 = 90;
/// What a step counts for besides its length: in the open yard where the rounds go, and in a sentry's sight.
const IN_THE_OPEN: u32 = 4;
const IN_SIGHT: u32 = 80;
const UNDER_HIS_NOSE: u32 = 400;
/// And what it counts for to risk being heard, at a lock or a bedside.
pub const NOISE: u32 = 200;
const UNREACHED: u32 = u32::MAX;

/// Those within the walls.
pub fn spots_where(seat: &Seat<'_, '_>, is_wanted: impl Fn(&Spot) -> bool) -> Vec<SpotId> {
    let spots = seat.site().field.spots().iter().enumerate();
    spots.filter(|(_, spot)| spot.ward.is_some() && is_wanted(spot)).map(|(nth, _)| SpotId::at(nth)).collect()
}

/// The nearest place to stand.
pub fn spot_at(seat: &Seat<'_, '_>, at: DVec3) -> Option<SpotId> {
    const NEAR_M: f64 = 15.0;
    let field = &seat.site().field;
    let floors = field.built_spots().filter(|&spot| field.spot(spot).floor_kind().is_some());
    let ground = field.ground_near(at.truncate(), NEAR_M).filter(|&spot| field.spot(spot).ward.is_some());
    least(floors.chain(ground), |&spot| field.spot(spot).at.distance_squared(at))
}

/// The door that a step must wait for.
pub fn door_across(seat: &Seat<'_, '_>, crossing: Crossing) -> Option<PartId> {
    let LaneKind::Door { part, .. } = seat.site().field.lane(crossing.lane()).kind else { return None };
    (crossing.is_inward() && !seat.is_open(crossing.lane())).then_some(part)
}

/// For each spot, what it counts for to be there.
#[derive(Clone, Default)]
pub struct Risks(Vec<u32>);

impl Risks {
    pub fn of(seat: &Seat<'_, '_>, plan: &Burglary) -> Risks {
        let field = &seat.site().field;
        let mut risks: Vec<u32> = field.spots().iter().map(|it| if it.is_ground() { IN_THE_OPEN } else { 0 }).collect();
        for post in plan.watch.iter().filter(|stops| stops.len() == 1).filter_map(|stops| spot_at(seat, stops[0])) {
            let apart_m = |spot: &Spot| spot.at.distance(field.spot(post).at);
            for spot in spots_where(seat, |spot| apart_m(spot) <= Burglary::SIGHT_M) {
                if seat.can_see(post, spot) {
                    let is_close = apart_m(field.spot(spot)) <= Burglary::CLOSE_M;
                    risks[spot.index()] += if is_close { UNDER_HIS_NOSE } else { IN_SIGHT };
                }
            }
        }
        Risks(risks)
    }
}

/// For each spot, the cost of the best way to some goals.
#[derive(Clone, Default)]
pub struct Chart {
    costs: Vec<u32>,
    /// The first step of that way.
    onward: Vec<Option<Link>>,
}

impl Chart {
    /// `thefts` has the keys that the party will hold.
    pub fn toward(seat: &Seat<'_, '_>, plan: &Burglary, risks: &Risks, thefts: &[Theft], goals: &[SpotId]) -> Chart {
        /// The steps that a turn spent in one place is as risky as.
        const STEPS: u32 = 6;
        let field = &seat.site().field;
        let mut chart = Chart { costs: vec![UNREACHED; field.spots().len()], onward: vec![None; field.spots().len()] };
        goals.iter().for_each(|goal| chart.costs[goal.index()] = 0);
        let mut open: BinaryHeap<_> = goals.iter().map(|&goal| Reverse((0, goal))).collect();
        while let Some(Reverse((cost, to))) = open.pop() {
            let links = field.links(to).iter().filter(|back| field.spot(back.to).ward.is_some());
            for back in links.take(if cost > chart.costs[to.index()] { 0 } else { usize::MAX }) {
                let (from, link) = (back.to, Link { to, crossing: back.crossing.reversed(), ..*back });
                let (lane, risk) = (link.crossing.lane(), risks.0[from.index()]);
                let wait = match door_across(seat, link.crossing) {
                    Some(door) => {
                        let turns = plan.turns_to_open(door, thefts);
                        turns * (TURN + STEPS * risk + if turns > 1 { NOISE } else { 0 })
                    }
                    None if seat.is_open(lane) || matches!(field.lane(lane).kind, LaneKind::Door { .. }) => 0,
                    None => continue,
                };
                let cost = cost + u32::from(link.cost) + risk + wait;
                if cost < chart.costs[from.index()] {
                    (chart.costs[from.index()], chart.onward[from.index()]) = (cost, Some(link));
                    open.push(Reverse((cost, from)));
                }
            }
        }
        chart
    }

    pub fn cost(&self, from: SpotId) -> Option<u32> {
        self.costs.get(from.index()).copied().filter(|&cost| cost != UNREACHED)
    }

    pub fn steps(&self, from: SpotId) -> impl Iterator<Item = Link> {
        let onward = |spot: SpotId| self.onward.get(spot.index()).copied().flatten();
        std::iter::successors(onward(from), move |link| onward(link.to))
    }
}
