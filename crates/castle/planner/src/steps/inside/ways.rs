//! The routes from gate to gate and to the keep, and the mustering grounds.

use escalade_castle::{KeepShape, PieceKind, RoadKind, WardId};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::to_mm;

use super::yard::{DOORSTEP_M, Yard};
use crate::draft::{Draft, Fit, Misfit};
use crate::shapes::{grid_within, least, outward, ranked};

/// The radius of a town's market place.
const MARKET_M: f64 = 12.0;
pub const ROUTE_WIDTH_M: f64 = 3.0;
/// How far a route runs straight on from a gate, where there is room.
const RUN_IN_M: f64 = 6.0;
/// How far from its wall the way round a ring runs: clear of the buildings that back on to it.
const ROUND_WAY_M: f64 = 11.0;

/// How far from its wall the way round a large yard runs.
pub const CIRCUIT_M: f64 = 16.0;
/// A yard whose middle has less room than this needs no way round it.
const LARGE_YARD_M: f64 = 30.0;

/// Keeps a way round a large yard, so that the doors along its walls need no lanes across the middle.
pub fn circuit(yard: &mut Yard) -> Vec<DVec2> {
    if yard.is_ring() || -yard.outline.signed_distance(yard.muster.0) < LARGE_YARD_M {
        return Vec::new();
    }
    let inset = yard.outline.offset(-CIRCUIT_M);
    let turns: Vec<_> = inset.points().iter().copied().filter(|&turn| yard.is_open(turn)).collect();
    let first = least(0..turns.len(), |&i| turns[i].distance(yard.entrance)).unwrap_or(0);
    let mut path = vec![yard.entrance];
    for &turn in turns.iter().cycle().skip(first).take(turns.len() + 1) {
        let leg = yard.route(path[path.len() - 1], turn).unwrap_or_default();
        path.extend(leg.into_iter().skip(1));
    }
    path.split_off(1)
}

/// Each ward's yard, with its main ways kept clear.
pub fn open_yards(draft: &mut Draft) -> Fit<Vec<Yard>> {
    (0..draft.wards.len())
        .map(|ward| open(draft, WardId::at(ward)).ok_or(Misfit::Cramped("the way to the keep")))
        .collect()
}

fn open(draft: &mut Draft, ward: WardId) -> Option<Yard> {
    let gates = draft.gates().filter(|(piece, _)| piece.ward == Some(ward));
    let gates: Vec<_> = gates.map(|(_, gate)| gate.axis).collect();
    let within = |[outside, inside]: [DVec2; 2], in_m: f64| inside + (inside - outside).normalize() * in_m;
    let axis = draft.way_into(ward)?.1.axis;
    let mut yard = Yard::new(draft, ward, within(axis, DOORSTEP_M));
    let start = Some(within(axis, RUN_IN_M)).filter(|&start| yard.is_open(start) && !yard.is_ring());
    let start = start.unwrap_or(yard.entrance);
    let lead = [axis.to_vec(), yard.route(yard.entrance, start)?].concat();

    // Each is the end of a route: from open yard to a gate or a door.
    let mut tails: Vec<_> = draft.ascents.iter().filter(|way| way.ward == ward).map(|way| way.path.clone()).collect();
    let lesser = gates.into_iter().filter(|&other| other != axis);
    tails.extend(lesser.map(|axis| vec![within(axis, DOORSTEP_M), axis[1], axis[0]]));
    // A town's high street runs through its market.
    let market = yard.outline.centroid();
    for tail in tails {
        let via = if draft.brief.borough && yard.is_open(market) { market } else { start };
        let path = [yard.route(start, via)?, yard.route(via, tail[0])?].concat();
        draft.add_road(RoadKind::Route, [lead.clone(), path, tail].concat(), ROUTE_WIDTH_M);
    }
    if ward == draft.inner_ward().id {
        let from_market = draft.brief.borough && yard.is_open(market);
        let (lead, start) = if from_market { (Vec::new(), market) } else { (lead, start) };
        let path = to_the_keep(draft, &mut yard, start)?;
        draft.add_road(RoadKind::Route, [lead, path].concat(), ROUTE_WIDTH_M);
    }
    if draft.brief.borough && yard.is_open(market) {
        yard.muster = (market, MARKET_M);
    } else {
        muster(&mut yard, start);
    }
    draft.wards[ward.index()].muster = to_mm(yard.muster.0);
    round_the_walls(&mut yard);
    Some(yard)
}

/// Makes sure that a main way can be seen from near every wall.
pub fn round_the_walls(yard: &mut Yard) {
    for run in yard.runs.clone() {
        let parts = (run.length_m() / 40.0).ceil();
        for part in 0..parts as u32 {
            let at = run.stretch.at(run.from_m + run.length_m() * (f64::from(part) + 0.5) / parts);
            let places = [ROUND_WAY_M, 7.0].map(|in_m| at - run.stretch.outward() * in_m);
            if let Some(place) = places.into_iter().find(|&place| yard.is_open(place)) {
                yard.reach(place);
            }
        }
    }
}

/// Gives the keep the door that is nearest the gate, and returns the way to it.
fn to_the_keep(draft: &mut Draft, yard: &mut Yard, start: DVec2) -> Option<Vec<DVec2>> {
    /// A door nearer a corner than this would open into the side wall.
    const FROM_CORNER_M: f64 = 3.0;
    let keep = draft.pieces.iter_mut().find(|piece| matches!(piece.kind, PieceKind::Keep { .. }))?;
    let PieceKind::Keep { shape, door, .. } = &mut keep.kind else { return None };
    let doors = keep.footprint.edges().flat_map(|(a, b)| {
        let aside = (b - a).normalize() * FROM_CORNER_M;
        let places = [(a.midpoint(b), 0.0), (a + aside, 30.0), (b - aside, 30.0)];
        let count = if *shape == KeepShape::Square { 3 } else { 1 };
        places.into_iter().take(count).map(move |(at, toll)| (at, at + outward(a, b) * DOORSTEP_M, toll))
    });
    let doors = ranked(doors.filter(|door| yard.is_open(door.1)), |(_, step, toll)| step.distance(start) + toll);
    let (at, mut path) = doors.into_iter().take(4).find_map(|(at, step, _)| Some((at, yard.route(start, step)?)))?;
    *door = to_mm(at);
    path.push(at);
    Some(path)
}

pub fn muster(yard: &mut Yard, start: DVec2) {
    let middle = yard.outline.centroid();
    let places = grid_within(&yard.outline, 11).filter(|&place| yard.is_open(place));
    let places = places.map(|place| (place, yard.room_m(place)));
    let from = if yard.is_ring() { start } else { middle };
    let places = ranked(places, |(place, room_m)| 0.1 * place.distance(from) - room_m);
    if let Some((place, room_m)) = places.into_iter().take(3).find(|&(place, _)| yard.route(start, place).is_some()) {
        yard.muster = (place, (room_m * 0.45).min(18.0));
    }
}
