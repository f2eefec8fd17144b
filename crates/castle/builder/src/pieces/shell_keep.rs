//! A ring of wall about a little yard, with the lord's rooms built against its far side.

use escalade_base::most;
use escalade_castle::{End, Floor, FloorKind, Material, PartId, Piece};
use escalade_terrain::geometry::{convex, outward};
use escalade_terrain::{DVec2, Polygon};

use super::keep;
use crate::mason::{BATTLEMENT_M, Leaf, Mason, bare_floor};
use crate::shell::{Entry, Lights, Raised, Shell};
use crate::solid::{outline_of, place};

const RING_M: f64 = 2.0;
const LODGING_WALL_M: f64 = 0.4;
/// The lodging takes the least part of the ring that makes it this deep, and never more than half.
const LODGING_DEPTH_M: f64 = 6.0;

pub fn build(mason: &mut Mason, piece: &Piece, door: DVec2) {
    let mut ring =
        Shell::new(piece, piece.footprint.clone(), Material::Stone, RING_M, vec![piece.base_m, piece.top_m()]);
    let inward = (piece.footprint.centroid() - door).normalize_or(DVec2::X);
    let gate = ring.pierce(door, inward, 0).gap;
    let ring = ring.raise(mason, Vec::new());

    let outline = lodging(&ring.shell.inner, inward);
    let front = (outline.points()[outline.points().len() - 1], outline.points()[0]);
    let (middle, facing) = (front.0.midpoint(front.1), outward(front.0, front.1));
    let yard =
        outline_of(convex::beyond(ring.shell.inner.points(), middle, facing)).unwrap_or(ring.shell.inner.clone());
    let court =
        mason.floor(piece, Material::Stone, &[], bare_floor(piece, FloorKind::Court, yard, facing, piece.base_m));
    mason.door(piece, Leaf::STOUT, gate, [End::Ground, End::Floor(court)], &[ring.wall_at(gate.sill)]);

    let mut shell = Shell::new(piece, outline, Material::Stone, LODGING_WALL_M, keep::levels(mason, piece)).with_deck();
    shell.admit(Entry::door(court, piece.base_m, middle, -facing, Leaf::DOOR));
    let lodging = keep::raise(mason, shell);
    lodging.light(mason, Lights::Windows, |place| (place.truncate() - middle).dot(facing) < 0.1);
    let parapet = lodging.wall_at(middle.extend(piece.top_m()));
    mason.battlement(piece, vec![front.0, front.1], parapet, lodging.deck());
    if mason.plan.facts.style.stair_turret {
        lodging.stair_turret(mason);
    }

    for (walk, at) in build_walk(mason, &ring) {
        let behind = (at - middle).dot(facing) < 0.0;
        let within = ring.shell.inner.nearest_on_edge(at);
        let floor = if behind { lodging.floor_at(lodging.floors.len() - 2, within) } else { court };
        if behind {
            mason.join(walk, lodging.deck());
        }
        let mouth = piece.footprint.nearest_on_edge(at);
        if mouth.distance(door) > 2.5 {
            let depth_m = RING_M + if behind { LODGING_WALL_M } else { 0.0 };
            mason.slit(
                ring.wall_at(place(mouth, piece.base_m)),
                mouth,
                (mouth - at).normalize_or(facing),
                depth_m,
                floor,
                false,
            );
        }
    }
}

/// Some of the ring's corners on the far side from the door. The last edge is the straight front.
fn lodging(ring: &Polygon, inward: DVec2) -> Polygon {
    let (corners, count) = (ring.points(), ring.points().len());
    let furthest = most(0..count, |&nth| corners[nth].dot(inward)).unwrap_or(0);
    let corner = |nth: usize| corners[nth % count];
    let depth_m =
        |reach: usize| corner(furthest).distance(corner(furthest + count - reach).midpoint(corner(furthest + reach)));
    let reach = (2..count / 4).find(|&reach| depth_m(reach) >= LODGING_DEPTH_M).unwrap_or(count / 4);
    Polygon::new((furthest + count - reach..=furthest + count + reach).map(corner))
}

/// A floor and a battlement on each edge of the ring. Returns each floor with its middle.
fn build_walk(mason: &mut Mason, ring: &Raised) -> Vec<(PartId, DVec2)> {
    let (shell, top_m) = (&ring.shell, ring.shell.top_m());
    let mut walks: Vec<(PartId, DVec2)> = Vec::new();
    let behind_merlons = shell.outline.offset(-BATTLEMENT_M);
    for ((face, (a, b)), (c, d)) in shell.outline.edges().zip(behind_merlons.edges()).zip(shell.inner.edges()) {
        let out = outward(face.0, face.1);
        let middle = face.0.midpoint(face.1) - out * RING_M / 2.0;
        let wall = ring.wall_at(middle.extend(top_m));
        let bare = bare_floor(shell.piece, FloorKind::Walk, Polygon::new([a, b, d, c]), out.perp(), top_m);
        let floor = Floor { joins: walks.last().map(|&(last, _)| last).into_iter().collect(), ..bare };
        let walk = mason.floor(shell.piece, Material::Stone, &[wall], floor);
        mason.battlement(shell.piece, vec![face.0, face.1], wall, walk);
        walks.push((walk, middle));
    }
    mason.join(walks[walks.len() - 1].0, walks[0].0);
    walks
}
