//! The barred cell on the keep's ground floor.

use escalade_base::most;
use escalade_castle::{End, FloorKind, Material, PartId, Piece, RoomUse, STOREY_M};
use escalade_terrain::geometry::outward;
use escalade_terrain::{DVec2, Polygon};

use crate::berth::{Berth, Walls, clearest};
use crate::mason::{Gap, Leaf, Mason, SLAB_M, bare_floor, label};
use crate::shell::{Shell, Well};
use crate::solid::{block, cut, place};

const CELL_M: f64 = 2.6;
const WALL_M: f64 = 0.2;

/// Sites the cell, in a shell whose stair is the last thing to have been sited. In a small keep, a flight that leaves no
/// room for both the cell and its own aisle is moved.
pub fn site(shell: &mut Shell) -> Option<Berth> {
    // Only the ground floor's doorway, which is cut first, and the stair can be in the cell's way.
    let (doorway, stair) = (*shell.clear.first()?, *shell.clear.last()?);
    let sites: Vec<Berth> = Walls::of(&shell.inner).berths(CELL_M, CELL_M, 1.0).collect();
    let site = clearest(sites.iter().copied(), &[doorway, stair])?;
    let Some(aisle) = shell.well.and_then(Well::aisle).filter(|&aisle| !site.clears(aisle, 0.0)) else {
        return Some(site);
    };
    let doorway = doorway.at_a_pinch();
    let beside = |aisle: Berth| clearest(sites.iter().copied(), &[doorway, aisle]).unwrap_or(site);
    let spare_m = |aisle: Berth| beside(aisle).room_m(&[doorway, aisle]);
    if spare_m(aisle) < 0.0 {
        shell.move_flight(spare_m);
    }
    shell.well.and_then(Well::aisle).map(beside)
}

/// It is walled wherever the keep's own wall does not close it, and has its grille toward the middle of the room,
/// unless the stair is there.
pub fn build(mason: &mut Mason, piece: &Piece, berth: Berth, shell: &Shell, outside: PartId) {
    let room = &shell.inner;
    let (outline, base_m) = (berth.outline(), piece.base_m);
    let (inner, toward_room) = (outline.offset(-WALL_M), room.centroid() - berth.centre);
    let bare = bare_floor(piece, FloorKind::Room, inner.clone(), berth.facing, base_m);
    let floor = mason.room(piece, Material::Stone, &[], label("Cell", RoomUse::Cell), bare);
    let free = outline.edges().zip(inner.edges()).filter(|((a, b), _)| room.signed_distance(a.midpoint(*b)) < -0.05);
    let wall = |((a, b), (c, d))| block(Polygon::new([a, b, d, c]), base_m, base_m + STOREY_M - SLAB_M);
    let mut blocks: Vec<_> = free.map(wall).collect();
    let is_open = |way: &DVec2| {
        let step = berth.centre + *way * (CELL_M / 2.0 + 0.4);
        room.contains(step) && shell.well.is_none_or(|well| !well.outline().is_near(step, 0.4))
    };
    let sides = outline.edges().map(|(a, b)| outward(a, b)).filter(is_open);
    let front = most(sides, |way| way.dot(toward_room)).unwrap_or(berth.facing);
    let gap = Gap::doorway(place(berth.centre + front * (CELL_M - WALL_M) / 2.0, base_m), front, WALL_M);
    cut(&mut blocks, &gap.hollow());
    let wall = mason.wall(piece, Material::Stone, [WALL_M, CELL_M], &[floor], blocks);
    mason.door(piece, Leaf::BARS, gap, [floor, outside].map(End::Floor), &[wall]);
    mason.cells.push((piece.id, outline));
}
