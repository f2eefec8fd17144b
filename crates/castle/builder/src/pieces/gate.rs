//! Arch gates, palisade gates, posterns and drawbridges.

use escalade_base::least;
use escalade_castle::{Bridge, DoorKind, End, Floor, FloorKind, Gate, GateKind, Material, PartId, Piece, PieceId, Way};
use escalade_terrain::geometry::mm;
use escalade_terrain::{DVec2, Polygon};

use super::curtain::walks_to;
use crate::mason::{BATTLEMENT_M, DOOR_HEIGHT_M, DOOR_WIDTH_M, Gap, Leaf, Mason, bare_floor, soundings};
use crate::solid::{Frame, block, extent, line_without, place};

/// Two map squares, for a cart or two men abreast.
pub const PASSAGE_M: f64 = 3.0;
pub const ARCH_M: f64 = 4.2;

/// The way through a gate passage, `in_m` along it.
pub fn gateway(frame: Frame, piece: &Piece, in_m: f64, height_m: f64) -> Gap {
    Gap {
        sill: place(frame.at(0.0, in_m), piece.base_m),
        inward: frame.inward,
        reach_m: 1.0,
        width_m: PASSAGE_M,
        height_m,
    }
}

/// The road's surface within a gate.
pub fn pave(mason: &mut Mason, piece: &Piece, kind: FloorKind, outline: Polygon, frame: Frame) -> PartId {
    let thickness_m = mm(piece.base_m - mason.footing_m(piece, outline.points().iter().copied()));
    let floor = Floor { thickness_m, ..bare_floor(piece, kind, outline, frame.inward, piece.base_m) };
    mason.floor(piece, Material::Stone, &[], floor)
}

/// Two solid piers, and a span between them that carries the walk across.
pub fn build(mason: &mut Mason, piece: &Piece, gate: &Gate) {
    let (frame, top_m) = (Frame::along(gate.axis), piece.top_m());
    let (width_m, height_m, leaf) = match gate.kind {
        GateKind::Postern => (DOOR_WIDTH_M, DOOR_HEIGHT_M, Leaf::POSTERN),
        _ => (PASSAGE_M, ARCH_M, Leaf::GATE),
    };
    let (half_m, way_m, depth) = (frame.half_width_m(&piece.footprint), width_m / 2.0, [0.0, frame.depth_m]);
    let timber = gate.kind == GateKind::Palisade || piece.material.unwrap_or(mason.gate_material()) == Material::Timber;
    let (material, pier_m) = if timber { (Material::Timber, 1.0) } else { (Material::Stone, half_m - way_m) };
    let arch_m = height_m.min(piece.height_m - 0.8);
    let piers = [[way_m, half_m], [-half_m, -way_m]].map(|across| {
        let outline = frame.rectangle(across, depth);
        let footing_m = mason.footing_m(piece, soundings(&outline.ring()));
        mason.wall(piece, material, [pier_m, frame.depth_m], &[], vec![block(outline, footing_m, top_m)])
    });
    let span = block(frame.rectangle([-way_m, way_m], depth), piece.base_m + arch_m, top_m);
    let span = mason.wall(piece, material, [pier_m / 2.0, PASSAGE_M], &piers, vec![span]);

    let leaves = Gap { width_m, ..gateway(frame, piece, 0.6, arch_m) };
    let passage = pave(mason, piece, FloorKind::Passage, frame.rectangle([-way_m, way_m], [0.7, frame.depth_m]), frame);
    mason.door(piece, leaf, leaves, [End::Ground, End::Floor(passage)], &piers);
    mason.open(
        Gap { inward: -frame.inward, width_m, ..gateway(frame, piece, frame.depth_m, arch_m) },
        End::Ground,
        passage,
    );

    let deck = bare_floor(piece, FloorKind::Deck, piece.footprint.offset(-BATTLEMENT_M), frame.left(), top_m);
    let deck = mason.floor(piece, material, &[span], deck);
    let mut gaps = Vec::new();
    for walk in walks_to(mason, piece, None).into_iter().filter(|walk| (walk.level_m - top_m).abs() < 0.5) {
        gaps.push(Polygon::rectangle(walk.at, walk.inward, 2.0, if timber { 1.4 } else { 2.4 }));
        if let End::Floor(walk) = walk.from {
            mason.join(deck, walk);
        }
    }
    // The ring is begun where a walk comes in, so that each corner lies within one battlement.
    let (front, middle, back) = (0.0, frame.depth_m / 2.0, frame.depth_m);
    let line = [(1.0, middle), (1.0, front), (-1.0, front), (-1.0, back), (1.0, back), (1.0, middle)];
    let line = line.map(|(side, in_m)| frame.at(side * half_m, in_m));
    for stretch in line_without(&line, &gaps.iter().collect::<Vec<_>>()) {
        mason.battlement(piece, stretch, span, deck);
    }
    mason.hoarding(piece, &[frame.at(half_m, 0.0), frame.at(-half_m, 0.0)], deck);
}

/// It is worked with the outermost door of what it serves.
pub fn build_drawbridge(mason: &mut Mason, piece: &Piece, serves: PieceId, axis: [DVec2; 2]) {
    let doors = mason.parts.iter().filter(|part| part.piece == serves).filter_map(|part| Some((part.id, part.door()?)));
    let gates = doors.filter(|(_, door)| matches!(door.kind, DoorKind::Gate | DoorKind::Portcullis));
    let Some((gate, _)) = least(gates, |(_, door)| door.leaf[0].distance(axis[1])) else { return };
    let (right_m, left_m) = extent(&piece.footprint, Frame::along(axis).left());
    let width_m = mm(left_m - right_m);
    let way = Way { ends: [End::Ground; 2], path: axis.map(|end| place(end, piece.base_m)).into(), width_m };
    mason.drawbridge(piece, Bridge { way, gate });
}
