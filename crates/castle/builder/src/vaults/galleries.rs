//! Passages in the thickness of the curtain, from the foot of one tower to the next.

use escalade_castle::{Castle, End, Floor, FloorKind, Material, Part, PartId, Piece, PieceKind};
use escalade_terrain::geometry::convex;
use escalade_terrain::{DVec2, Polygon};
use escalade_tradition::Tradition;

use crate::berth::Berth;
use crate::furnish::thoroughfares;
use crate::mason::{DOOR_HEIGHT_M, DOOR_WIDTH_M, Gap, Leaf, Mason, bare_floor};
use crate::solid::{block, cut, extent, place};

const MOST_GALLERIES: usize = 3;
/// The lengths of wall that one may run through.
const LENGTHS: std::ops::RangeInclusive<usize> = 2..=16;
const LEAST_THICKNESS_M: f64 = 2.8;
const LEAST_HEIGHT_M: f64 = 4.5;
/// From the face of a tower to its room, for a wall that comes to it aslant.
const DEEPEST_DOORWAY_M: f64 = 3.0;

struct Gallery<'a> {
    lengths: Vec<(&'a Piece, [DVec2; 2])>,
    /// At each end: the tower, its room, and the way through its wall.
    doorways: [(&'a Piece, PartId, Gap); 2],
}

pub fn add(castle: &mut Castle, tradition: &Tradition) {
    let bare = thoroughfares(castle);
    let mut galleries: Vec<Gallery> = castle.pieces.iter().filter_map(|first| from(castle, first, &bare)).collect();
    castle.seed.stream("galleries").shuffle(&mut galleries);
    galleries.sort_by_key(|gallery| std::cmp::Reverse(gallery.lengths[0].0.ward));
    let mut mason = Mason::new(castle, tradition);
    mason.parts.clone_from(&castle.parts);
    galleries.iter().take(MOST_GALLERIES).for_each(|gallery| build(&mut mason, gallery));
    castle.parts = mason.parts;
}

/// The one that begins with this length, if stone that is thick enough runs level from there to another tower.
fn from<'a>(castle: &'a Castle, first: &'a Piece, bare: &[Vec<Berth>]) -> Option<Gallery<'a>> {
    let met = |piece: &Piece, end: usize| Some(castle.piece(piece.length()?.meets[end]?));
    let run = std::iter::successors(Some(first), |piece| met(piece, 1)).take(LENGTHS.end() + 1);
    let lengths: Vec<_> = run.map_while(|piece| Some((piece, piece.length()?.line))).collect();
    let is_level = |piece: &Piece| piece.ward == first.ward && (piece.base_m - first.base_m).abs() < 0.05;
    let doorway = |(piece, line): (&Piece, [DVec2; 2]), end: usize| {
        let tower = met(piece, end).filter(|it| matches!(it.kind, PieceKind::Tower { .. }) && is_level(it))?;
        let (room, floor) = castle.parts_of(tower.id).find_map(|part| Some((part.id, part.floor()?)))?;
        let (at, inward) = (line[end], (line[end] - line[1 - end]).try_normalize()?);
        let depths = [-0.5, 0.5].map(|side| convex::span(&floor.outline, at + inward.perp() * side, inward));
        let depth_m = depths[0]?.0.max(depths[1]?.0);
        let before = Berth::new(at + inward * (depth_m + 0.5), inward, DOOR_WIDTH_M, 1.0);
        let is_clear = bare[room.index()].iter().all(|&other| before.clears(other, -0.3));
        let gap = Gap::doorway(place(at + inward * depth_m / 2.0, tower.base_m), inward, depth_m);
        (floor.storey == 0 && is_clear && (0.0..DEEPEST_DOORWAY_M).contains(&depth_m)).then_some((tower, room, gap))
    };
    let doorways = [doorway(*lengths.first()?, 0)?, doorway(*lengths.last()?, 1)?];
    let is_fit = |&(piece, [start, end]): &(&Piece, [DVec2; 2])| {
        let (back_m, front_m) = extent(&piece.footprint, (end - start).normalize_or(DVec2::X).perp());
        is_level(piece)
            && castle.parts_of(piece.id).next().is_some_and(|wall| wall.material == Material::Stone)
            && front_m - back_m >= LEAST_THICKNESS_M
            && piece.height_m >= LEAST_HEIGHT_M
            && castle.terrain.height_at(start.midpoint(end)) < piece.base_m + 0.3
    };
    (LENGTHS.contains(&lengths.len()) && lengths.iter().all(is_fit)).then_some(Gallery { lengths, doorways })
}

fn build(mason: &mut Mason, Gallery { lengths, doorways }: &Gallery) {
    let (mut floors, mut hollows) = (Vec::new(), Vec::from(doorways.map(|(_, _, gap)| gap.hollow())));
    for &(piece, [start, end]) in lengths {
        let wall: Vec<PartId> = mason.plan.parts_of(piece.id).map(|part| part.id).take(1).collect();
        let (along, outline) = ((end - start).normalize_or(DVec2::X), Polygon::strip(start, end, DOOR_WIDTH_M));
        let floor: Floor = bare_floor(piece, FloorKind::Passage, outline, along, piece.base_m);
        floors.push(mason.floor(piece, Material::Stone, &wall, floor));
        // A little longer, to clear the corner at a bend.
        let hollow = Polygon::strip(start - along * 0.3, end + along * 0.3, DOOR_WIDTH_M);
        hollows.push(block(hollow, piece.base_m, piece.base_m + DOOR_HEIGHT_M));
    }
    floors.windows(2).for_each(|pair| mason.join(pair[0], pair[1]));
    for (&(tower, room, gap), floor) in doorways.iter().zip([floors[0], floors[floors.len() - 1]]) {
        mason.door(tower, Leaf::DOOR, gap, [floor, room].map(End::Floor), &[floor]);
    }
    let pierced = lengths.iter().map(|it| it.0.id).chain(doorways.iter().map(|it| it.0.id)).collect::<Vec<_>>();
    for wall in mason.parts.iter_mut().filter(|part| pierced.contains(&part.piece)).filter_map(Part::wall_mut) {
        hollows.iter().for_each(|hollow| cut(&mut wall.blocks, hollow));
        let is_gone = |at| hollows.iter().any(|it| it.outline.contains(at));
        wall.slits.retain(|slit| slit.mouth.z > hollows[0].top_m || !is_gone(slit.mouth.truncate()));
    }
}
