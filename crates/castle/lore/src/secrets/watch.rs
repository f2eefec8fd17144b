//! Guard posts and patrols. A third of the garrison is on watch at a time.

use escalade_base::words;
use escalade_castle::{Castle, GateRole, Piece, PieceKind, RoomUse, Ward, Wealth};
use escalade_terrain::DVec2;

use crate::garrison::{spread, towers};
use crate::place::{room_for, top_of};

use crate::{Place, saved, walls};

const WATCHES: u32 = 3;
/// A sentry's stroll.
const METRES_A_MINUTE: f64 = 35.0;
/// To look about, or to try a door.
const MINUTES_A_STOP: f64 = 1.0;

saved! {
    pub struct Post {
        pub place: Place,
        pub by_day: u32,
        pub by_night: u32,
    }

    pub struct Patrol {
        pub name: String,
        pub watch: Watch,
        pub men: u32,
        /// From one setting out to the next.
        pub every_minutes: u32,
        /// The last is the first again.
        pub stops: Vec<Stop>,
    }

    pub struct Stop {
        pub place: Place,
        /// Since setting out.
        pub minute: u32,
    }
}

words! {
    pub enum Watch { Day, Night }
}

pub(super) fn set(castle: &Castle, garrison: u32) -> (Vec<Post>, Vec<Patrol>) {
    let on_watch = garrison.div_ceil(WATCHES);
    let pair = if castle.facts.wealth == Wealth::Poorest || castle.facts.ruin { 1 } else { 2 };
    let (outer, inner) = (&castle.wards[0], castle.inner_ward());
    let mut patrols = Vec::new();
    if castle.facts.ruin {
        patrols.extend(yard_round(castle, outer, pair));
    } else {
        patrols.push(day_round(castle, pair));
        let has_outer_wall = |ward: &&Ward| walls::outer_lengths(castle).any(|(piece, _)| piece.ward == Some(ward.id));
        patrols.extend(castle.wards.iter().filter(has_outer_wall).filter_map(|ward| wall_round(castle, ward, pair)));
        if castle.facts.wealth > Wealth::Poorest {
            patrols.extend(yard_round(castle, inner, pair));
        }
    }
    let left = |watch| {
        let walking: u32 = patrols.iter().filter(|patrol| patrol.watch == watch).map(|patrol| patrol.men).sum();
        on_watch.saturating_sub(walking).max(1)
    };
    (posts(castle, pair, [left(Watch::Day), left(Watch::Night)]), patrols)
}

/// Mans the posts in order of need, until the men of each watch run out.
fn posts(castle: &Castle, pair: u32, mut left: [u32; 2]) -> Vec<Post> {
    let (gate, keep) = (castle.entrance().0, castle.refuge());
    let mut wanted = vec![(Place::Piece(gate.id), [2 * pair, pair]), (top_of(castle, keep), [1, 1])];
    if !castle.facts.ruin {
        wanted.extend((keep.id != gate.id).then_some((Place::Piece(keep.id), [pair, pair])));
        let others = castle.gates().filter(|(_, gate)| gate.role != GateRole::Main);
        wanted.extend(
            others.map(|(piece, gate)| (Place::Piece(piece.id), [2, if gate.role == GateRole::Inner { 2 } else { 1 }])),
        );
        let strongroom = room_for(castle, RoomUse::Strongroom).filter(|_| castle.facts.wealth >= Wealth::Rich);
        wanted.extend(strongroom.map(|room| (room, [1, 1])));
        // Every third tower is enough to see all the ground by day, and leaves dark stretches by night.
        let count = towers(castle).count().div_ceil(3);
        // No sentry will stand over the garderobe.
        let garderobes = castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Garderobe { .. }));
        let shunned: Vec<Place> =
            [gate, keep].into_iter().chain(garderobes).map(|piece| Place::Piece(piece.id)).collect();
        let towers = spread(castle, shunned.clone(), towers(castle).collect());
        let manned = towers[shunned.len()..].iter().take(count).filter_map(|tower| tower.piece(castle));
        wanted.extend(manned.map(|tower| (top_of(castle, tower), [1, 1])));
    }
    let manned = wanted.into_iter().map(|(place, men)| {
        let [by_day, by_night] = [0, 1].map(|watch| {
            let men = men[watch].min(left[watch]);
            left[watch] -= men;
            men
        });
        Post { place, by_day, by_night }
    });
    manned.filter(|post| post.by_day + post.by_night > 0).collect()
}

/// Along the wall from a gate, by way of every tower.
fn wall_round(castle: &Castle, ward: &Ward, men: u32) -> Option<Patrol> {
    let mut circuit = walls::circuit(castle, ward);
    let is_own_gate = |piece: &Piece| matches!(piece.kind, PieceKind::Gate(_)) && piece.ward == Some(ward.id);
    let gate = circuit.iter().position(|(_, piece)| is_own_gate(piece)).unwrap_or(0);
    circuit.rotate_left(gate);
    let (start, perimeter) = (circuit.first()?.0, ward.outline.perimeter());
    let mut route: Vec<_> = circuit
        .iter()
        .map(|(metres, piece)| (Place::Piece(piece.id), (metres - start).rem_euclid(perimeter)))
        .collect();
    route.push((route[0].0, perimeter));
    Some(Patrol::timed(wall_round_name(ward), Watch::Night, men, &route))
}

pub(super) fn wall_round_name(ward: &Ward) -> String {
    format!("{}: round of the walls", ward.name)
}

/// Out to whatever stands by the road, then in through every gate to the keep, and back.
fn day_round(castle: &Castle, men: u32) -> Patrol {
    let main = Place::Piece(castle.entrance().0.id);
    let key = castle.key();
    let outside = key.iter().filter(|it| it.piece.is_outbuilding());
    let mut outside: Vec<Place> = outside.map(|entry| Place::Piece(entry.piece.id)).collect();
    let from_gate = |place: &Place| place.point(castle).distance(main.point(castle));
    outside.sort_by(|a, b| from_gate(a).total_cmp(&from_gate(b)));
    let mut stops = vec![main];
    if let Some(&farthest) = outside.last() {
        stops.extend([farthest, main]);
    }
    let after = |gate: &Place| castle.gates().find(|(_, it)| it.after.map(Place::Piece) == Some(*gate));
    let inward = std::iter::successors(Some(main), |gate| after(gate).map(|(piece, _)| Place::Piece(piece.id)));
    let gates: Vec<Place> = inward.take(castle.wards.len()).collect();
    stops.extend(&gates[1..]);
    stops.extend([Place::Ward(castle.inner_ward().id), Place::Piece(castle.refuge().id)]);
    stops.extend(gates.iter().rev());
    stops.dedup();
    let name = if castle.main_gate().is_some() { "Round of the road and gates" } else { "Round of the road and yard" };
    Patrol::timed(name.into(), Watch::Day, men, &walked(castle, stops))
}

/// Each stop, with the metres walked to it.
fn walked(castle: &Castle, stops: Vec<Place>) -> Vec<(Place, f64)> {
    let (mut metres, mut last) = (0.0, stops[0].point(castle));
    let walked = stops.into_iter().map(|place| {
        metres += std::mem::replace(&mut last, place.point(castle)).distance(last);
        (place, metres)
    });
    walked.collect()
}

/// Round the yard by night, from door to door.
fn yard_round(castle: &Castle, ward: &Ward, men: u32) -> Option<Patrol> {
    const MOST_STOPS: usize = 8;
    let keyed =
        castle.pieces.iter().filter(|piece| piece.ward == Some(ward.id) && piece.name.is_some() && !piece.is_vaults());
    let is_visited = |kind: &PieceKind| match kind {
        PieceKind::Gate(_) | PieceKind::Keep { .. } | PieceKind::Building(_) | PieceKind::Range { .. } => true,
        PieceKind::Tower { .. } => castle.facts.ruin,
        _ => false,
    };
    let (ends, others): (Vec<_>, Vec<_>) = keyed
        .filter(|piece| is_visited(&piece.kind))
        .partition(|piece| matches!(piece.kind, PieceKind::Gate(_) | PieceKind::Keep { .. }));
    let places = |pieces: Vec<&Piece>| pieces.iter().map(|piece| Place::Piece(piece.id)).collect();
    let mut stops = spread(castle, places(ends), places(others));
    stops.truncate(MOST_STOPS);
    let first = *stops.first().filter(|_| stops.len() > 1)?;
    let round = |place: &Place| walls::metres_round(ward, place.point(castle));
    stops.sort_by(|a, b| round(b).total_cmp(&round(a)));
    let start = stops.iter().position(|&stop| stop == first)?;
    stops.rotate_left(start);
    stops.push(first);
    let round = if castle.facts.ruin { "the lookout's round" } else { "round of the doors" };
    Some(Patrol::timed(format!("{}: {round}", ward.name), Watch::Night, men, &walked(castle, stops)))
}

impl Post {
    /// Where the sentries stand.
    pub fn point(&self, castle: &Castle) -> DVec2 {
        self.keep_door(castle).unwrap_or_else(|| self.place.point(castle))
    }

    /// As it stands in a sentence.
    pub fn name(&self, castle: &Castle) -> String {
        let door = if self.keep_door(castle).is_some() { "the door of " } else { "" };
        format!("{door}{}", self.place.name(castle))
    }

    fn keep_door(&self, castle: &Castle) -> Option<DVec2> {
        let Place::Piece(id) = self.place else { return None };
        if let PieceKind::Keep { door, .. } = castle.piece(id).kind { Some(door) } else { None }
    }
}

impl Patrol {
    /// `route` has the metres walked to each stop.
    fn timed(name: String, watch: Watch, men: u32, route: &[(Place, f64)]) -> Patrol {
        const LEAST_REST_MINUTES: u32 = 10;
        let stop = |(nth, &(place, metres)): (usize, &(Place, f64))| {
            let minute = (metres / METRES_A_MINUTE + nth as f64 * MINUTES_A_STOP).round() as u32;
            Stop { place, minute }
        };
        let stops: Vec<_> = route.iter().enumerate().map(stop).collect();
        let round = stops.last().map_or(0, |stop| stop.minute);
        let step = if watch == Watch::Day { 60 } else { 15 };
        Patrol { name, watch, men, every_minutes: (round + LEAST_REST_MINUTES).next_multiple_of(step), stops }
    }
}
