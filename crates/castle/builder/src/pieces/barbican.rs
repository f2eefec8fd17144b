//! Two hollow walls and a gate before a gatehouse.

use escalade_castle::{End, FloorKind, PartId, Piece, PieceKind, RoomUse};

use super::gate::{ARCH_M, PASSAGE_M, gateway, pave};
use crate::mason::{BATTLEMENT_M, Leaf, Mason, bare_floor, label, soundings};
use crate::shell::{Entry, Lights, Shell, Storey};
use crate::solid::{Frame, block, cut};

/// Each side holds a gallery one map square wide.
const WALL_M: f64 = 0.75;
const SIDE_M: f64 = 3.0;
/// The thickness of the wall that holds the gate.
const FRONT_M: f64 = 3.0;
/// A bent way has a plain wall on its left, and a baffle that reaches this far to the left of the middle.
const SCREEN_M: f64 = 0.6;
const BAFFLE_M: f64 = 1.5;

/// What the gatehouse must join up with.
pub struct Barbican {
    pub passage: PartId,
    /// From its galleries and its walks.
    pub entries: Vec<Entry>,
}

/// Builds the gatehouse's barbican, if it has one.
pub fn build_before(mason: &mut Mason, gatehouse: &Piece) -> Option<Barbican> {
    let (piece, frame) = mason.plan.pieces.iter().find_map(|piece| match piece.kind {
        PieceKind::Barbican { gatehouse: served, axis } if served == gatehouse.id => Some((piece, Frame::along(axis))),
        _ => None,
    })?;
    let (half_m, top_m) = (frame.half_width_m(&piece.footprint), piece.top_m());
    let way_m = half_m - SIDE_M;
    let mut entries = Vec::new();
    let material = mason.gate_material();
    let is_bent = mason.tradition.build.bent_entrance && half_m > 4.9 && frame.depth_m > 11.9;
    let sides = [(1.0, "Left gallery"), (-1.0, "Right gallery")].map(|(side, name)| {
        if is_bent && side > 0.0 {
            return (build_screen(mason, piece, frame, half_m), None);
        }
        let outline = frame.rectangle([side * way_m, side * half_m], [0.0, frame.depth_m]);
        let mut shell = Shell::new(piece, outline, material, WALL_M, vec![piece.base_m, top_m]).with_deck();
        let at = frame.at(side * way_m.midpoint(half_m), frame.depth_m);
        shell.pierce(at, -frame.inward, 0);
        shell.pierce(at, -frame.inward, 1);
        let gallery = shell.raise(mason, vec![Storey::undivided(label(name, RoomUse::Guardroom))]);
        let front = frame.rectangle([-way_m, way_m], [0.0, FRONT_M]);
        gallery.light(mason, Lights::Slits, |place| front.contains(place.truncate()));
        let crossing = frame.rectangle([-way_m - 0.3, way_m + 0.3], [BATTLEMENT_M, FRONT_M - BATTLEMENT_M]);
        gallery.crenellate(mason, &[crossing]);
        for (floor, level_m) in [(gallery.floors[0][0], piece.base_m), (gallery.deck(), top_m)] {
            entries.push(Entry::door(floor, level_m, at, frame.inward, Leaf::STOUT));
        }
        (gallery.wall_at(frame.at(side * way_m, frame.depth_m / 2.0).extend(piece.base_m)), Some(gallery.deck()))
    });

    let (piers, face) = (sides.map(|(wall, _)| wall), [frame.at(way_m, 0.0), frame.at(-way_m, 0.0)]);
    let footing_m = mason.footing_m(piece, soundings(&face));
    let left_m = if is_bent { half_m - SCREEN_M } else { way_m };
    let mut blocks = vec![block(frame.rectangle([-way_m, left_m], [0.0, FRONT_M]), footing_m, top_m)];
    let arch = frame.rectangle([-PASSAGE_M / 2.0, PASSAGE_M / 2.0], [-1.0, FRONT_M + 1.0]);
    cut(&mut blocks, &block(arch, piece.base_m - 0.1, piece.base_m + ARCH_M));
    let front = mason.wall(piece, material, [FRONT_M / 2.0, PASSAGE_M], &piers, blocks);
    let straight = frame.rectangle([-way_m, way_m], [0.7, if is_bent { FRONT_M } else { frame.depth_m }]);
    let entry = pave(mason, piece, FloorKind::KillingPassage, straight, frame);
    mason.door(piece, Leaf::GATE, gateway(frame, piece, 0.6, ARCH_M), [End::Ground, End::Floor(entry)], &[front]);
    let passage = if is_bent { build_bend(mason, piece, frame, [-way_m, left_m], entry) } else { entry };

    let deck_m = if is_bent { left_m } else { way_m + BATTLEMENT_M };
    let outline = frame.rectangle([-way_m - BATTLEMENT_M, deck_m], [BATTLEMENT_M, FRONT_M - BATTLEMENT_M]);
    let deck = mason.floor(piece, material, &[front], bare_floor(piece, FloorKind::Deck, outline, frame.left(), top_m));
    sides.into_iter().filter_map(|(_, side)| side).for_each(|side| mason.join(deck, side));
    for line in [[frame.at(left_m, 0.0), face[1]], [frame.at(-way_m, FRONT_M), frame.at(left_m, FRONT_M)]] {
        mason.battlement(piece, line.into(), front, deck);
    }
    mason.hoarding(piece, &[frame.at(half_m, 0.0), frame.at(-half_m, 0.0)], deck);
    Some(Barbican { passage, entries })
}

fn build_screen(mason: &mut Mason, piece: &Piece, frame: Frame, half_m: f64) -> PartId {
    let outline = frame.rectangle([half_m - SCREEN_M, half_m], [0.0, frame.depth_m]);
    let footing_m = mason.footing_m(piece, soundings(&outline.ring()));
    let blocks = vec![block(outline, footing_m, piece.top_m() + 1.0)];
    // It is as hard to break as the two walls of a gallery.
    mason.wall(piece, mason.gate_material(), [2.0 * WALL_M, frame.depth_m], &[], blocks)
}

/// A wall across the way, and the three floors that lead round its end. Returns the last of them.
fn build_bend(mason: &mut Mason, piece: &Piece, frame: Frame, across: [f64; 2], entry: PartId) -> PartId {
    let middle_m = FRONT_M.midpoint(frame.depth_m);
    let (near_m, far_m) = (middle_m - 0.8, middle_m + 0.8);
    let baffle = frame.rectangle([across[0], BAFFLE_M], [near_m, far_m]);
    let footing_m = mason.footing_m(piece, baffle.points().iter().copied());
    mason.wall(piece, mason.gate_material(), [1.6, PASSAGE_M], &[], vec![block(baffle, footing_m, piece.top_m())]);
    let legs =
        [(across, [FRONT_M, near_m]), ([BAFFLE_M, across[1]], [near_m, far_m]), (across, [far_m, frame.depth_m])];
    legs.into_iter().fold(entry, |before, (across, along)| {
        let floor = pave(mason, piece, FloorKind::KillingPassage, frame.rectangle(across, along), frame);
        mason.join(floor, before);
        floor
    })
}
