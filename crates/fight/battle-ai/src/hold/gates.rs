//! Defending a gate: its killing passage is a trap, with archers waiting at the slits.

use escalade_battle::{Goal, Load, Order, Seat, Unit};
use escalade_castle::{FloorKind, Piece, PieceKind, WardId};
use escalade_navgraph::SpotId;
use escalade_terrain::DVec2;

use crate::sense::{Near, Sighting, least, order};

/// An enemy this near to a gate or its barbican is attacking it.
const AT_THE_GATE_M: f64 = 14.0;
const MOST_POSTS: usize = 4;
/// A slit shows only a few squares of a passage, so this many men in it are looked for.
const MARKS: usize = 8;

/// A killing passage, and the slit that shows most of it.
#[derive(Clone, Copy)]
pub struct Trap {
    middle: DVec2,
    slit: SpotId,
}

fn gates<'a>(seat: &Seat<'_, 'a>, held: WardId) -> impl Iterator<Item = &'a Piece> + use<'a> {
    let is_gate = |piece: &&Piece| matches!(piece.kind, PieceKind::Gate(_) | PieceKind::Barbican { .. });
    seat.site().castle().into_iter().flat_map(|it| &it.pieces).filter(is_gate).filter(move |it| it.ward >= Some(held))
}

/// Those of the ward's own gates.
pub fn traps(seat: &Seat<'_, '_>, ward: WardId) -> Vec<Trap> {
    let (field, Some(castle)) = (&seat.site().field, seat.site().castle()) else { return Vec::new() };
    let floors = gates(seat, ward).filter(|gate| gate.ward == Some(ward)).flat_map(|gate| castle.parts_of(gate.id));
    let passages = floors.filter(|part| part.floor().is_some_and(|floor| floor.kind == FloorKind::KillingPassage));
    let trap = |marks: &[SpotId]| {
        let middle = field.spot(*marks.get(marks.len() / 2)?).plan();
        let shown = |&slit: &SpotId| marks.iter().filter(|&&mark| bears(seat, slit, mark)).count();
        Some(Trap { middle, slit: places(seat, ward, marks).into_iter().take(MARKS).rev().max_by_key(shown)? })
    };
    passages.filter_map(|passage| trap(field.spots_on(passage.id))).collect()
}

/// Sends archers to the slits and crenels that bear on men at a gate, and takes them out of `free`. With more `threats`
/// than posts, few can be spared.
pub fn man_the_slits(
    seat: &mut Seat<'_, '_>,
    (ward, traps): (WardId, &[Trap]),
    enemies: &[Sighting],
    threats: usize,
    free: &mut Vec<Sighting>,
) {
    let (field, has_spare) = (&seat.site().field, threats < free.len());
    let is_in_a_passage = |&spot: &SpotId| {
        field.spot(spot).floor_kind() == Some(FloorKind::KillingPassage) && field.spot(spot).ward >= Some(ward)
    };
    let within = enemies.iter().filter(|enemy| enemy.ward >= Some(ward)).filter_map(|enemy| seat.unit(enemy.id));
    let trapped: Vec<SpotId> = within.flat_map(|unit| seat.spots(unit)).filter(is_in_a_passage).take(MARKS).collect();
    if !trapped.is_empty() {
        let places = places(seat, ward, &trapped).into_iter().take(if has_spare { MOST_POSTS } else { MOST_POSTS / 2 });
        return send(seat, places, free, "shoot the men who are in the passage of");
    }
    // Men inside are making for the gate to open it, and those outside will be through it too soon to be met.
    let off_m = |trap: &&Trap| enemies.iter().map(|it| it.plan().distance(trap.middle)).fold(f64::MAX, f64::min);
    let sprung = least(traps, off_m).filter(|trap| off_m(trap) < 2.0 * AT_THE_GATE_M);
    send(seat, sprung.map(|trap| trap.slit), free, "lie in wait at the slits of");

    let is_battering = |enemy: &&Sighting| {
        let is_at_work = |unit: &Unit| unit.last_turn.breaking.is_some() || unit.load == Some(Load::Ram);
        seat.unit(enemy.id).is_some_and(is_at_work)
            && gates(seat, ward).any(|gate| gate.footprint.signed_distance(enemy.plan()) < AT_THE_GATE_M)
    };
    if let Some(enemy) = enemies.iter().filter(|_| has_spare).find(is_battering) {
        let places = places(seat, ward, &[enemy.spot]).into_iter().take(MOST_POSTS);
        send(seat, places, free, "shoot the men who batter");
    }
}

fn bears(seat: &Seat<'_, '_>, spot: SpotId, mark: SpotId) -> bool {
    let is_solid = |part| !seat.part(part).fallen && !seat.part(part).open;
    seat.site().field.lookout_toward(spot, mark, is_solid).is_some() && seat.can_see(spot, mark)
}

/// The slits and crenels of a gate that bear on any of some spots, the nearest first.
fn places(seat: &Seat<'_, '_>, held: WardId, marks: &[SpotId]) -> Vec<SpotId> {
    let (field, Some(castle)) = (&seat.site().field, seat.site().castle()) else { return Vec::new() };
    let first = field.spot(marks[0]);
    let near = gates(seat, held).filter(|gate| gate.footprint.signed_distance(first.plan()) < 2.0 * AT_THE_GATE_M);
    let floors = near.flat_map(|gate| castle.parts_of(gate.id)).filter(|part| !seat.part(part.id).fallen);
    let spots = floors.flat_map(|part| field.spots_on(part.id)).copied();
    let mut places: Vec<SpotId> = spots.filter(|&spot| marks.iter().any(|&mark| bears(seat, spot, mark))).collect();
    places.sort_by_key(|&spot| escalade_battle::tenths(field.spot(spot).at.distance(first.at)));
    places
}

fn send(seat: &mut Seat<'_, '_>, places: impl IntoIterator<Item = SpotId>, free: &mut Vec<Sighting>, why: &str) {
    let site = seat.site();
    for spot in places {
        let has_bows = |(_, me): &(usize, &Sighting)| seat.unit(me.id).is_some_and(|unit| seat.has_missiles(unit));
        let nearest = least(free.iter().enumerate().filter(has_bows), |(_, me)| me.walk_to(site.field.spot(spot).at));
        let Some(me) = nearest.map(|(index, _)| index).map(|index| free.swap_remove(index)) else { return };
        let order = Order::Move { unit: me.id, goal: Goal::Spot(spot), by: None };
        let _ = seat.unit_at(spot).is_some() || order!(seat, order, "{why} {}", Near(site, spot));
    }
}
