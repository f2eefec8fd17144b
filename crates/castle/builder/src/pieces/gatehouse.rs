//! Twin towers, with a killing passage between them and rooms over it.

use std::f64::consts::FRAC_PI_2;

use escalade_castle::{Block, End, Floor, FloorKind, Gate, Material, PartId, Piece, STOREY_M};
use escalade_terrain::{DVec2, Polygon};

use super::barbican::{self, Barbican};
use super::curtain::walks_to;
use super::gate::{ARCH_M, PASSAGE_M, gateway, pave};
use crate::berth::Berth;
use crate::mason::{BATTLEMENT_M, Gap, Leaf, Mason, SLAB_M, bare_floor};
use crate::shell::{Doorway, Lights, Raised, Shell, Storey};
use crate::solid::{Frame, block};

const WALL_M: f64 = 1.2;
const WAY_M: f64 = PASSAGE_M / 2.0;
/// How far the towers stand out before the arch.
const PORCH_M: f64 = 1.8;
/// The lowest storey that clears the arch.
const OVER_THE_ARCH: usize = 2;

/// One of the twins, and its doorways to the rooms between them.
struct Twin<'a> {
    tower: Raised<'a>,
    doorways: Vec<Doorway>,
}

pub fn build(mason: &mut Mason, piece: &Piece, gate: &Gate) {
    let frame = Frame::along(gate.axis);
    let barbican = barbican::build_before(mason, piece);
    let round = gate.rounded.unwrap_or_else(|| mason.plan.pieces.iter().any(Piece::is_round_tower));
    let twins = [0, 1].map(|twin| build_twin(mason, piece, frame, twin, round, barbican.as_ref()));
    let piers = [(&twins[0], WAY_M), (&twins[1], -WAY_M)]
        .map(|(twin, across_m)| twin.tower.wall_at(frame.at(across_m, frame.depth_m / 2.0).extend(piece.base_m)));

    let (across, gate_m) = ([-WAY_M, WAY_M], frame.depth_m - 0.6);
    let porch = pave(mason, piece, FloorKind::Passage, frame.rectangle(across, [0.0, PORCH_M + 0.4]), frame);
    let passage =
        pave(mason, piece, FloorKind::KillingPassage, frame.rectangle(across, [PORCH_M + 0.6, gate_m]), frame);
    match barbican {
        Some(barbican) => mason.join(porch, barbican.passage),
        None => mason.open(gateway(frame, piece, 0.0, ARCH_M), End::Ground, porch),
    }
    let (portcullis, leaves) = (gateway(frame, piece, PORCH_M + 0.5, ARCH_M), gateway(frame, piece, gate_m, ARCH_M));
    mason.door(piece, Leaf::PORTCULLIS, portcullis, [porch, passage].map(End::Floor), &piers);
    mason.door(piece, Leaf::GATE, Gap { reach_m: 1.3, ..leaves }, [End::Floor(passage), End::Ground], &piers);
    build_middle(mason, piece, frame, &twins, piers);
}

fn build_twin<'a>(
    mason: &mut Mason,
    piece: &'a Piece,
    frame: Frame,
    twin: usize,
    round: bool,
    barbican: Option<&Barbican>,
) -> Twin<'a> {
    let side = [1.0, -1.0][twin];
    let half_m = frame.half_width_m(&piece.footprint);
    let corners = twin_corners(half_m, frame.depth_m, round);
    let outline = Polygon::new(corners.iter().map(|corner| frame.at(corner.x * side, corner.y)));
    let mut shell =
        Shell::new(piece, outline, mason.gate_material(), WALL_M, super::tower::levels(&mason.plan.pieces, piece))
            .with_deck();

    let on_this_side = |at: DVec2| (at - frame.origin).dot(frame.left()) * side > 0.0;
    let entries = walks_to(mason, piece, Some(Leaf::DOOR))
        .into_iter()
        .chain(barbican.into_iter().flat_map(|b| b.entries.clone()));
    entries.filter(|entry| on_this_side(entry.at)).for_each(|entry| shell.admit(entry));
    let door = frame.at(side * (WAY_M + WALL_M + 0.9), frame.depth_m);
    if opens_on_yard(mason, piece, door + frame.inward * 1.5) {
        shell.admit_from_ground(door, Leaf::DOOR);
    }
    let beside_passage = frame.at(side * WAY_M, PORCH_M.midpoint(frame.depth_m));
    let over_the_arch = OVER_THE_ARCH..shell.storey_count();
    let doorways = over_the_arch.map(|storey| shell.pierce(beside_passage, frame.left() * side, storey)).collect();
    // The slits on the passage must not be lost to the stair.
    shell.clear.push(Berth::new(beside_passage, frame.inward, 2.0 * WALL_M + 1.0, frame.depth_m));
    shell.site_stair(mason);

    let rooms = mason.tradition.rooms.gatehouse[twin]
        .iter()
        .cycle()
        .take(shell.storey_count())
        .cloned()
        .map(Storey::undivided)
        .collect();
    let tower = shell.raise(mason, rooms);
    let between = frame.rectangle([-WAY_M, WAY_M], [PORCH_M - 0.5, frame.depth_m]);
    tower.light(mason, Lights::Slits, |place| place.z > piece.base_m + STOREY_M && between.contains(place.truncate()));
    tower.crenellate(
        mason,
        &[frame.rectangle([-WAY_M - 0.3, WAY_M + 0.3], [PORCH_M + BATTLEMENT_M, frame.depth_m - BATTLEMENT_M])],
    );
    tower.machicolate(mason);
    if mason.plan.facts.style.corner_turrets {
        let depths = if round { vec![frame.depth_m] } else { vec![0.0, frame.depth_m] };
        tower.corner_turrets(mason, depths.into_iter().map(|in_m| frame.at(side * half_m, in_m)));
    } else {
        tower.roof_deck(mason);
    }
    Twin { tower, doorways }
}

/// The left twin's corners, across and in. A rounded one keeps a flat nose, for a barbican to meet.
fn twin_corners(half_m: f64, depth_m: f64, round: bool) -> Vec<DVec2> {
    const RADIUS_M: f64 = 3.0;
    let mut corners = vec![DVec2::new(half_m, depth_m), DVec2::new(WAY_M, depth_m)];
    if round && half_m > 8.1 {
        // A great gatehouse has drums, which curve in toward the arch too.
        let radius_m = (half_m - WAY_M - 3.2).min(depth_m * 0.6);
        corners.extend([(0.0, PORCH_M + 0.6), (0.5, 1.3), (1.6, 0.4)].map(|(x, y)| DVec2::new(WAY_M + x, y)));
        let turns = (0..=5).map(|step| DVec2::from_angle(FRAC_PI_2 * (f64::from(step) / 5.0 - 1.0)));
        corners.extend(turns.map(|turn| DVec2::new(half_m - radius_m, radius_m) + turn * radius_m));
    } else if round {
        corners.extend([DVec2::new(WAY_M, PORCH_M), DVec2::new(WAY_M + 1.1, 0.0)]);
        let turns = (0..=3).map(|step| DVec2::from_angle(FRAC_PI_2 * (f64::from(step) / 3.0 - 1.0)));
        corners.extend(turns.map(|turn| DVec2::new(half_m - RADIUS_M, RADIUS_M) + turn * RADIUS_M));
    } else {
        corners.extend([DVec2::new(WAY_M, 0.0), DVec2::new(half_m, 0.0)]);
    }
    corners
}

fn opens_on_yard(mason: &Mason, piece: &Piece, before: DVec2) -> bool {
    let built_on = |other: &Piece| other.footprint.is_near(before, 1.0);
    (mason.plan.terrain.height_at(before) - piece.base_m).abs() < 0.3 && !mason.plan.pieces.iter().any(built_on)
}

/// The vault over the passage, the rooms on it, and the deck that joins the twins' own.
fn build_middle(mason: &mut Mason, piece: &Piece, frame: Frame, twins: &[Twin; 2], piers: [PartId; 2]) {
    let (levels, top_m) = (&twins[0].tower.shell.levels, piece.top_m());
    let (walls, rooms) = (mason.gate_material(), &mason.tradition.rooms.gatehouse[2]);
    let between = |from_m: f64, to_m: f64| frame.rectangle([-WAY_M, WAY_M], [from_m, to_m]);
    let vault_m = levels.get(OVER_THE_ARCH).copied().unwrap_or(top_m);
    let vault = block(between(PORCH_M, frame.depth_m), piece.base_m + ARCH_M, vault_m);
    let vault = mason.wall(piece, walls, [WALL_M, PASSAGE_M], &piers, vec![vault]);
    let faces: [Block; 2] =
        [PORCH_M, frame.depth_m - WALL_M].map(|from_m| block(between(from_m, from_m + WALL_M), vault_m, top_m));
    let faces = mason.wall(piece, walls, [WALL_M, PASSAGE_M], &[vault], faces.into());

    for (nth, label) in rooms.iter().cloned().cycle().enumerate().take(twins[0].doorways.len()) {
        let level_m = levels[OVER_THE_ARCH + nth];
        let (material, thickness_m) = if nth == 0 { (walls, 0.0) } else { (Material::Timber, SLAB_M) };
        let outline = between(PORCH_M + WALL_M, frame.depth_m - WALL_M);
        let bare = Floor { thickness_m, ..bare_floor(piece, FloorKind::Room, outline, frame.inward, level_m) };
        let floor = mason.room(piece, material, &[vault], label, bare);
        twins.iter().for_each(|twin| twin.tower.hang(mason, twin.doorways[nth], End::Floor(floor), None));
        for (in_m, outward) in [(PORCH_M, -frame.inward), (frame.depth_m, frame.inward)] {
            mason.slit(faces, frame.at(0.0, in_m), outward, WALL_M, floor, false);
        }
    }

    let reach_m = WAY_M + BATTLEMENT_M;
    let outline = frame.rectangle([-reach_m, reach_m], [PORCH_M + BATTLEMENT_M, frame.depth_m - BATTLEMENT_M]);
    let deck = Floor { thickness_m: SLAB_M, ..bare_floor(piece, FloorKind::Deck, outline, frame.inward, top_m) };
    let deck = mason.floor(piece, walls, &[faces], deck);
    twins.iter().for_each(|twin| mason.join(deck, twin.tower.deck()));
    let front = [frame.at(WAY_M, PORCH_M), frame.at(-WAY_M, PORCH_M)];
    let back = [frame.at(-WAY_M, frame.depth_m), frame.at(WAY_M, frame.depth_m)];
    [front, back].into_iter().for_each(|line| mason.battlement(piece, line.into(), faces, deck));
    mason.hoarding(piece, &front, deck);
}
