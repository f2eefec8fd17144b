//! The yards of a plan, whose pieces stand where they were put: doors, routes and stairs are fitted round them.
//!
//! A plan may be tighter than the planner would build, so each step takes the best that it can get.

use escalade_castle::{GateKind, Piece, PieceId, PieceKind, Road, RoadKind, WardId};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::{distance_to_segment, to_mm};

use super::yard::{DOORSTEP_M, Yard};
use super::{buildings, ranges, stairs, streets, ways};
use crate::draft::Draft;
use crate::earth::{is_built_on, motte};
use crate::plan::Built;
use crate::shapes::{grid_within, least, outward, ranked};

/// The least room that a door needs before it.
const PORCH_M: f64 = 1.1;

/// What is known of a piece's doors.
pub struct Doors {
    pub piece: PieceId,
    /// Those that it had, if it has not moved.
    pub kept: Option<Vec<DVec2>>,
    pub asked: Option<DVec2>,
    /// Where the old one would be, on a piece that has moved.
    pub near: Option<DVec2>,
}

/// Returns the pieces that need a door and have no place for one.
pub fn complete(draft: &mut Draft, old: Option<&Built>, wishes: &[Doors], is_filled: bool) -> Vec<PieceId> {
    let mut yards: Vec<Yard> = (0..draft.wards.len()).map(|ward| yard(draft, WardId::at(ward))).collect();
    let streets = old.into_iter().flat_map(|old| &old.roads).filter(|road| still_leads(draft, old, road));
    let streets: Vec<Road> = streets.cloned().collect();
    for road in &streets {
        yards.iter_mut().for_each(|yard| yard.keep_way(&road.path));
    }
    draft.roads.extend(streets);

    let refuge = draft.refuge().map(|piece| piece.id);
    let filled =
        draft.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Keep { .. }) && piece.label.is_none());
    let filled: Vec<_> = filled.map(|keep| Doors { piece: keep.id, kept: None, asked: None, near: None }).collect();
    let (first, rest): (Vec<_>, Vec<_>) = wishes.iter().chain(&filled).partition(|wish| Some(wish.piece) == refuge);
    let mut doorless: Vec<_> = first.into_iter().filter_map(|wish| hang(draft, &mut yards, wish)).collect();
    for yard in &mut yards {
        routes(draft, yard, refuge);
        let was = old.and_then(|old| old.ward(draft.ward(yard.ward).label.as_deref()?));
        muster(draft, yard, was.map(|was| was.muster));
    }
    doorless.extend(rest.into_iter().filter_map(|wish| hang(draft, &mut yards, wish)));
    stairs::keep_clear(draft, &mut yards);
    let is_fresh = old.is_none() || is_filled;
    if is_fresh {
        yards.iter_mut().for_each(ways::round_the_walls);
    }
    if is_filled && !draft.brief.ruin {
        ranges::place(draft, &mut yards).ok();
    }
    stairs::where_wanting(draft, &mut yards);
    if is_filled {
        fill(draft, &mut yards);
    } else if is_fresh {
        stairs::further(draft, &mut yards);
    }
    let unlisted = draft.pieces.iter().filter(|piece| piece.label.is_none()).map(|piece| piece.id);
    for id in unlisted.collect::<Vec<_>>() {
        stairs::tower_door(draft, &mut yards, id);
    }
    doorless
}

fn fill(draft: &mut Draft, yards: &mut [Yard]) {
    if !draft.brief.ruin && !buildings::has_grandest(draft) {
        buildings::grandest(draft, yards).ok();
    }
    streets::lay_where_due(draft, yards);
    stairs::further(draft, yards);
    buildings::the_rest(draft, yards);
    if draft.brief.borough && !draft.brief.ruin {
        streets::line(draft, &mut yards[0]);
    }
}

/// The gate that a ward is entered by: its passage's outer end, then its inner.
fn way_in(draft: &Draft, ward: WardId) -> Option<[DVec2; 2]> {
    draft.way_into(ward).map(|(_, gate)| gate.axis).or_else(|| {
        let end = *draft.roads.iter().find(|road| road.kind == RoadKind::Approach)?.path.last()?;
        let edge = draft.ward(ward).outline.nearest_on_edge(end);
        (0.1..2.0).contains(&edge.distance(end)).then_some([end, edge])
    })
}

fn yard(draft: &Draft, ward: WardId) -> Yard {
    let step = way_in(draft, ward).map(|[outside, inside]| inside.move_towards(outside, -DOORSTEP_M));
    let mut yard = Yard::new(draft, ward, step.unwrap_or(draft.ward(ward).muster));
    if !yard.is_open(yard.entrance) {
        let open = grid_within(&yard.outline, 15).filter(|&place| yard.is_open(place));
        let entrance = least(open, |place| place.distance(yard.entrance)).unwrap_or(yard.entrance);
        yard = Yard::new(draft, ward, entrance);
    }
    yard
}

/// Whether an old route or street is still clear, and still has at its ends what it had.
fn still_leads(draft: &Draft, old: Option<&Built>, road: &Road) -> bool {
    let is_at = |piece: &Piece, end: DVec2| {
        piece.footprint.bounds().grown(0.1).contains(end) && piece.footprint.signed_distance(end).abs() < 0.05
    };
    let is_unchanged = |&end: &DVec2| {
        let mut met =
            old.into_iter().flat_map(|old| &old.pieces).filter(|piece| piece.strength().is_some() && is_at(piece, end));
        met.all(|was| draft.pieces.iter().any(|piece| piece.footprint == was.footprint))
    };
    matches!(road.kind, RoadKind::Route | RoadKind::Street)
        && road.path.first().into_iter().chain(road.path.last()).all(is_unchanged)
        && !is_built_on(draft, road)
        && (road.kind == RoadKind::Street || crate::earth::is_even(draft, &road.path))
}

/// Lays whatever routes are missing from a ward's gate to its other gates, and to the last refuge.
fn routes(draft: &mut Draft, yard: &mut Yard, refuge: Option<PieceId>) {
    let Some(axis) = way_in(draft, yard.ward) else { return };
    let ascents = draft.ascents.iter().filter(|way| way.ward == yard.ward);
    let mut tails: Vec<_> = ascents.map(|way| way.path.clone()).collect();
    let ward = yard.ward;
    let lesser = draft.gates().filter(|(piece, gate)| piece.ward == Some(ward) && gate.axis != axis);
    for (_, gate) in lesser {
        let [outside, inside] = gate.axis;
        let step = inside.move_towards(outside, -DOORSTEP_M);
        match gate.kind {
            GateKind::Postern => yard.keep_door(inside, step),
            _ => tails.push(vec![step, inside, outside]),
        }
    }
    let refuge = refuge.map(|id| draft.piece(id)).filter(|piece| !matches!(piece.kind, PieceKind::Gate(_)));
    if let Some((piece, door)) = refuge.filter(|piece| piece.ward == Some(yard.ward)).and_then(|p| Some((p, p.door()?)))
    {
        tails.push(vec![doorstep(draft, piece, door), door]);
    }
    for tail in tails {
        let is_laid = |road: &Road| {
            road.kind == RoadKind::Route
                && road.path.last() == tail.last()
                && (road.path[0] == axis[0] || draft.brief.borough)
        };
        if !draft.roads.iter().any(is_laid)
            && let Some(path) = yard.route(yard.entrance, tail[0])
        {
            draft.add_road(RoadKind::Route, [axis.to_vec(), path, tail].concat(), ways::ROUTE_WIDTH_M);
        }
    }
}

/// It stays where it was while that is open ground.
fn muster(draft: &mut Draft, yard: &mut Yard, was: Option<DVec2>) {
    match was.filter(|&was| yard.is_open(was)) {
        Some(was) => {
            yard.reach(was);
            yard.muster = (was, (yard.room_m(was) * 0.45).min(18.0));
        }
        None => ways::muster(yard, yard.entrance),
    }
    draft.wards[yard.ward.index()].muster = to_mm(yard.muster.0);
}

/// The unit vector out of the face that a door is in.
fn facing(piece: &Piece, door: DVec2) -> DVec2 {
    let face = least(piece.footprint.edges(), |&(a, b)| distance_to_segment(door, a, b));
    face.map_or(DVec2::X, |(a, b)| outward(a, b))
}

/// Where the open yard begins before a door: for a keep on a motte, at the mound's foot.
fn doorstep(draft: &Draft, piece: &Piece, door: DVec2) -> DVec2 {
    let step = door + facing(piece, door) * DOORSTEP_M;
    motte::under(draft, piece).map_or(step, |foot| {
        let middle = piece.footprint.centroid();
        middle + (step - middle).normalize() * (foot.points()[0].distance(middle) + DOORSTEP_M)
    })
}

/// Whether a man could stand before a door, on level ground of the piece's own ward.
fn is_unblocked(draft: &Draft, piece: &Piece, door: DVec2) -> bool {
    let before = door + facing(piece, door) * PORCH_M;
    let hinders = |other: &Piece| {
        !matches!(other.kind, PieceKind::Garden | PieceKind::Tiltyard)
            && other.footprint.is_near(before, PORCH_M - 0.25)
    };
    draft.wards.iter().rev().find(|ward| ward.outline.contains(before)).map(|ward| ward.id) == piece.ward
        && (draft.terrain.height_at(before) - piece.base_m).abs() < 0.1
        && !draft.pieces.iter().any(hinders)
}

/// The places where a door could be: the middle of each face, and more along a long one.
fn places(piece: &Piece) -> Vec<DVec2> {
    const FROM_CORNER_M: f64 = 3.0;
    let along = |(a, b): (DVec2, DVec2)| {
        let more = ((a.distance(b) / 2.0 - FROM_CORNER_M) / 2.0).max(0.0).ceil() as i32;
        let step_m = (a.distance(b) / 2.0 - FROM_CORNER_M) / f64::from(more.max(1));
        (-more..=more).map(move |nth| to_mm(a.midpoint(b) + (b - a).normalize() * step_m * f64::from(nth)))
    };
    piece.footprint.edges().flat_map(along).collect()
}

/// Gives a piece its doors. Returns it if it needs one and can have none.
fn hang(draft: &mut Draft, yards: &mut [Yard], wish: &Doors) -> Option<PieceId> {
    use PieceKind::{Building, Keep, Range, Tower};
    let piece = draft.piece(wish.piece).clone();
    let yard = &mut yards
        [piece.ward.filter(|_| matches!(piece.kind, Tower { .. } | Keep { .. } | Building(_) | Range { .. }))?.index()];
    let is_walked_to = draft.runs.iter().any(|run| run.joins.contains(&Some(piece.id)));
    let mut doors = wish.kept.clone().unwrap_or_default();
    doors.retain(|&door| is_unblocked(draft, &piece, door));
    let stays_shut = is_walked_to && wish.kept.as_ref().is_some_and(Vec::is_empty);
    if let Some(asked) = wish.asked {
        let door = least(places(&piece), |place| place.distance(asked))?;
        doors.extend(is_unblocked(draft, &piece, door).then_some(door));
    } else if doors.is_empty() && !stays_shut {
        doors.extend(best_door(draft, yard, &piece, wish.near, is_walked_to));
    }
    doors.iter().for_each(|&door| yard.keep_door(door, doorstep(draft, &piece, door)));
    match (&mut draft.pieces[piece.id.index()].kind, doors.first().copied()) {
        (Tower { door, .. }, found) if found.is_some() || is_walked_to && wish.asked.is_none() => *door = found,
        (Keep { door, .. } | Building(escalade_castle::Building { door, .. }), Some(found)) => *door = found,
        (Range { doors: own, .. }, Some(_)) => *own = doors,
        _ => return Some(piece.id),
    }
    None
}

/// The best place that a lane can reach; failing that, unless the door `is_optional`, any that is not blocked.
fn best_door(draft: &Draft, yard: &mut Yard, piece: &Piece, near: Option<DVec2>, is_optional: bool) -> Option<DVec2> {
    const MOST_ROUTED: usize = 3;
    let cost = |door: &DVec2| {
        let face = least(piece.footprint.edges(), |&(a, b)| distance_to_segment(*door, a, b));
        let (off_middle_m, face_m) = face.map_or((0.0, 0.0), |(a, b)| (a.midpoint(b).distance(*door), a.distance(b)));
        near.map_or(door.distance(yard.muster.0) + 1.5 * off_middle_m - face_m, |near| near.distance(*door))
    };
    let doors = ranked(places(piece).into_iter().filter(|&door| is_unblocked(draft, piece, door)), cost);
    let open: Vec<_> =
        doors.iter().map(|&door| (door, doorstep(draft, piece, door))).filter(|d| yard.is_open(d.1)).collect();
    let mut reached = open.iter().enumerate().filter(|&(nth, &(door, step))| {
        yard.join(step, facing(piece, door)) || nth < MOST_ROUTED && yard.route(yard.entrance, step).is_some()
    });
    let reached = reached.next().map(|(_, &(door, _))| door);
    reached.or(open.first().map(|door| door.0).or(doors.first().copied()).filter(|_| !is_optional))
}
