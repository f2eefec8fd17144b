//! Lengths of curtain and palisade, with the stairs and the garderobe that lean on them.

use escalade_castle::{
    Castle, End, Floor, FloorKind, Length, Material, Piece, PieceId, PieceKind, RoomUse, StairKind, Way,
};
use escalade_terrain::geometry::mm;
use escalade_terrain::{DVec2, Polygon};

use crate::flight;
use crate::mason::{BATTLEMENT_M, DOOR_WIDTH_M, Leaf, Mason, bare_floor, label, soundings};
use crate::roof;
use crate::shell::{Entry, Lights, Shell, Storey};
use crate::solid::{band, block, cut, extent, line_without, place};

const STAKES_M: f64 = 0.6;
const PLANKS_M: f64 = 0.2;
const POST_M: f64 = 0.3;

pub fn build_lengths(mason: &mut Mason) {
    let pieces = &mason.plan.pieces;
    let garderobes = pieces.iter().filter_map(|piece| match piece.kind {
        PieceKind::Garderobe { walk } => Some((piece, mason.plan.piece(walk).length()?.outward())),
        _ => None,
    });
    let garderobes: Vec<_> = garderobes.map(|(piece, outward)| (piece.footprint.centroid(), outward)).collect();
    let lengths = || pieces.iter().filter_map(|piece| Some((piece, piece.length()?)));
    lengths().for_each(|(piece, length)| build_length(mason, piece, length, &garderobes));
    for (piece, length) in lengths() {
        let earlier = length.meets.into_iter().flatten().filter(|&other| other < piece.id);
        let earlier = earlier.filter(|other| (pieces[other.index()].top_m() - piece.top_m()).abs() < 0.5);
        for other in earlier {
            if let (Some(walk), Some(other)) = (mason.walks[piece.id.index()], mason.walks[other.index()]) {
                mason.join(walk, other);
            }
        }
    }
}

/// `garderobes` gives the middle of each, and the way that it faces.
fn build_length(mason: &mut Mason, piece: &Piece, length: &Length, garderobes: &[(DVec2, DVec2)]) {
    let (outward, top_m) = (length.outward(), piece.top_m());
    let (along, (back_m, front_m)) = (outward.perp(), extent(&piece.footprint, outward));
    let (start_m, end_m) = extent(&piece.footprint, along);
    let face = [start_m, end_m].map(|at_m| along * at_m + outward * front_m);
    let footing_m = mason.footing_m(piece, soundings(&face).chain(length.line));
    let timber = matches!(piece.kind, PieceKind::Palisade(_));
    let (material, thickness_m, blocks) = if timber {
        let stakes = band(&piece.footprint, outward, front_m - STAKES_M, front_m);
        let post = |share: f64| along * (start_m + (end_m - start_m) * share) + outward * (back_m + POST_M / 2.0);
        let posts = [0.25, 0.75]
            .map(|share| block(Polygon::rectangle(post(share), along, POST_M, POST_M), footing_m, top_m - PLANKS_M));
        (Material::Timber, STAKES_M, [block(stakes, footing_m, top_m)].into_iter().chain(posts).collect())
    } else {
        let material = if mason.tradition.build.earthen { Material::Earth } else { Material::Stone };
        let mut blocks = vec![block(piece.footprint.clone(), footing_m, top_m)];
        // A thick wall that comes aslant to a tower of timber would push its corner into the room.
        let met = length.meets.into_iter().flatten().map(|id| mason.plan.piece(id));
        let towers = met.filter(|it| matches!(it.kind, PieceKind::Tower { .. } | PieceKind::Keep { .. }));
        for tower in towers.filter(|tower| tower.material == Some(Material::Timber)) {
            cut(&mut blocks, &block(tower.footprint.offset(-POST_M), footing_m - 1.0, top_m + 1.0));
        }
        // The cut makes new corners, and on a scarp the ground may be lower there.
        for rest in blocks.iter_mut().filter(|it| it.outline != piece.footprint) {
            rest.bottom_m = rest.bottom_m.min(mm(mason.footing_m(piece, rest.outline.points().iter().copied())));
        }
        (material, front_m - back_m, blocks)
    };
    // Its thickness is read off a rounded outline, which must not make one length weaker than the next.
    let wall = mason.wall(piece, material, [(thickness_m * 10.0).round() / 10.0, 0.0], &[], blocks);

    let met = length.meets.map(|other| other.map(|id| mason.plan.piece(id)).filter(|other| other.length().is_none()));
    let [from_m, to_m] =
        [0, 1].map(|end| if met[end].is_some() { length.line[end].dot(along) } else { [start_m, end_m][end] });
    let outline = band(&band(&piece.footprint, along, from_m, to_m), outward, back_m, front_m - BATTLEMENT_M);
    let bare = bare_floor(piece, FloorKind::Walk, outline, along, top_m);
    // A rampart's walk is planked.
    let material = if material == Material::Earth { Material::Timber } else { material };
    let walk =
        mason.floor(piece, material, &[wall], Floor { thickness_m: if timber { PLANKS_M } else { 0.0 }, ..bare });
    mason.walks[piece.id.index()] = Some(walk);

    let beside = garderobes.iter().filter(|(middle, _)| middle.distance(face[0]) < 10.0);
    let privies =
        |width_m: f64| beside.clone().map(move |&(middle, outward)| Polygon::rectangle(middle, outward, 5.0, width_m));
    let stretches = |privies: Vec<Polygon>| {
        let gaps: Vec<&Polygon> = met.iter().flatten().map(|other| &other.footprint).chain(&privies).collect();
        line_without(&face, &gaps)
    };
    stretches(privies(DOOR_WIDTH_M).collect()).into_iter().for_each(|line| mason.battlement(piece, line, wall, walk));
    if mason.plan.facts.style.hoardings {
        stretches(privies(3.0).collect()).iter().for_each(|line| mason.hoarding(piece, line, walk));
    }
}

/// The walks that end at a piece. One from another ward's wall is shut by a stout door, and the rest by `leaf`.
pub fn walks_to(mason: &Mason, piece: &Piece, leaf: Option<Leaf>) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (wall, walk) in mason.plan.pieces.iter().zip(&mason.walks) {
        let (Some(length), Some(walk)) = (wall.length(), *walk) else { continue };
        for end in (0..2).filter(|&end| length.meets[end] == Some(piece.id)) {
            let outward = length.outward();
            let inward = if end == 1 { outward.perp() } else { -outward.perp() };
            let (at, level_m) = (length.line[end] - outward * BATTLEMENT_M / 2.0, wall.top_m());
            if wall.ward == piece.ward {
                entries.push(Entry { from: End::Floor(walk), level_m, at, inward, leaf });
            } else if !is_overbuilt(mason.plan, &Polygon::strip(at - inward * 4.0, at, DOOR_WIDTH_M), level_m) {
                entries.push(Entry::door(walk, level_m, at, inward, Leaf::STOUT));
            }
        }
    }
    entries
}

/// Where two walls come to a tower close together, the higher may stand on the end of the other's walk.
fn is_overbuilt(castle: &Castle, walk: &Polygon, level_m: f64) -> bool {
    castle
        .pieces
        .iter()
        .any(|wall| wall.length().is_some() && wall.top_m() > level_m + 0.5 && wall.footprint.meets(walk))
}

pub fn build_stair(mason: &mut Mason, piece: &Piece, [foot, head]: [DVec2; 2], wall: PieceId) {
    /// The level ground at its head, on which a man turns on to the walk.
    const TURNING_M: f64 = 0.8;
    let (wall, walk) = (mason.plan.piece(wall), mason.walks[wall.index()]);
    let (Some(length), Some(walk)) = (wall.length(), walk) else { return };
    let (up, outward) = ((head - foot).normalize_or(DVec2::X), length.outward());
    let spare_m = foot.distance(head) - (wall.top_m() - piece.base_m) / flight::STEEPEST;
    let head = head - up * spare_m.clamp(0.0, TURNING_M);
    let (back_m, front_m) = extent(&piece.footprint, outward);
    let width_m = mm(front_m - back_m);
    let path = vec![
        place(foot - up * 0.6, piece.base_m),
        place(foot, piece.base_m),
        place(head, wall.top_m()),
        place(head + outward * (width_m / 2.0 + flight::ON_TO_WALK_M), wall.top_m()),
    ];
    let way = Way { ends: [End::Ground, End::Floor(walk)], path, width_m };
    let material = mason.parts[walk.index()].material;
    mason.stair(piece, material, StairKind::Straight, way, piece.footprint.clone(), &[walk]);
}

/// A closet at the level of the walk, over a shaft.
pub fn build_garderobe(mason: &mut Mason, piece: &Piece, wall: PieceId) {
    const WALL_M: f64 = 0.4;
    const CLOSET_M: f64 = 2.7;
    let (wall, walk) = (mason.plan.piece(wall), mason.walks[wall.index()]);
    let (Some(length), Some(walk)) = (wall.length(), walk) else { return };
    let (material, level_m, outward) = (mason.parts[walk.index()].material, wall.top_m(), length.outward());
    let mut shell = Shell::new(piece, piece.footprint.clone(), material, WALL_M, vec![level_m, level_m + CLOSET_M]);
    let at = piece.footprint.centroid() - outward * 1.5;
    shell.admit(Entry::door(walk, level_m, at, outward, Leaf::DOOR));
    let closet = shell.raise(mason, vec![Storey::undivided(label("Privy", RoomUse::Privy))]);
    closet.light(mason, Lights::Slits, |_| false);
    let (covering, cap) = roof::cap(mason, piece.footprint.offset(0.2), level_m + CLOSET_M);
    mason.fitting(piece, covering, &closet.walls_under(level_m + CLOSET_M), cap);
}
