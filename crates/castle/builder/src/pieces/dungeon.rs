//! The barred cell on the keep's ground floor.

use escalade_base::most;
use escalade_castle::{End, FloorKind, Material, PartId, Piece, RoomUse, STOREY_M};
use escalade_terrain::Polygon;
use escalade_terrain::geometry::outward;

use crate::berth::{Berth, Walls, clearest};
use crate::mason::{Gap, Leaf, Mason, SLAB_M, bare_floor, label};
use crate::solid::{block, cut, place};

const CELL_M: f64 = 2.6;
const WALL_M: f64 = 0.2;

/// Where it cannot leave the whole of the stair's aisle free, it keeps away from the stair's foot.
pub fn site(room: &Polygon, clear: &[Berth], aisle: Option<Berth>) -> Option<Berth> {
    let walls = Walls::of(room);
    let site = |clear: &[Berth]| clearest(walls.berths(CELL_M, CELL_M, 1.0), clear);
    site(clear).filter(|site| aisle.is_none_or(|aisle| site.clears(aisle, 0.0))).or_else(|| {
        let foot = aisle.map(|it| Berth { centre: it.centre - it.facing.perp() * it.width_m / 2.0, ..it });
        site(&[clear, foot.as_slice()].concat())
    })
}

/// It is walled wherever the keep's own wall does not close it, and has its grille toward the middle of the room.
pub fn build(mason: &mut Mason, piece: &Piece, berth: Berth, room: &Polygon, outside: PartId) {
    let (outline, base_m) = (berth.outline(), piece.base_m);
    let (inner, toward_room) = (outline.offset(-WALL_M), room.centroid() - berth.centre);
    let bare = bare_floor(piece, FloorKind::Room, inner.clone(), berth.facing, base_m);
    let floor = mason.room(piece, Material::Stone, &[], label("Cell", RoomUse::Cell), bare);
    let free = outline.edges().zip(inner.edges()).filter(|((a, b), _)| room.signed_distance(a.midpoint(*b)) < -0.05);
    let wall = |((a, b), (c, d))| block(Polygon::new([a, b, d, c]), base_m, base_m + STOREY_M - SLAB_M);
    let mut blocks: Vec<_> = free.map(wall).collect();
    let front = most(outline.edges().map(|(a, b)| outward(a, b)), |way| way.dot(toward_room)).unwrap_or(berth.facing);
    let gap = Gap::doorway(place(berth.centre + front * (CELL_M - WALL_M) / 2.0, base_m), front, WALL_M);
    cut(&mut blocks, &gap.hollow());
    let wall = mason.wall(piece, Material::Stone, [WALL_M, CELL_M], &[floor], blocks);
    mason.door(piece, Leaf::BARS, gap, [floor, outside].map(End::Floor), &[wall]);
    mason.cells.push((piece.id, outline));
}
