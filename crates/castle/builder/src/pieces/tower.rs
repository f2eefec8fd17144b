//! Wall towers.

use escalade_castle::{Material, Piece, RoomUse, STOREY_M, Wealth};
use escalade_terrain::geometry::convex;
use escalade_terrain::{DVec2, Polygon};

use super::curtain::walks_to;
use crate::berth::Berth;
use crate::mason::{Leaf, Mason, label};
use crate::shell::{Entry, Lights, Shell, Storey, storeys};
use crate::solid::{block, extent};

const STONE_M: f64 = 1.5;
/// For a tower that thicker walls would leave no room in.
const SLIGHT_M: f64 = 0.7;
pub const TIMBER_M: f64 = 0.4;
/// What is left of the wall over the open side, to carry the deck.
const LINTEL_M: f64 = 0.6;

pub fn build(mason: &mut Mason, piece: &Piece, inward: DVec2, door: Option<DVec2>) {
    let timber = piece.material.map_or(mason.plan.facts.wealth == Wealth::Poorest, |it| it == Material::Timber);
    let stone_m = if convex::breadth(&piece.footprint).1 < 7.5 { SLIGHT_M } else { STONE_M };
    let (material, thickness_m) = if timber { (Material::Timber, TIMBER_M) } else { (Material::Stone, stone_m) };
    let mut shell =
        Shell::new(piece, piece.footprint.clone(), material, thickness_m, levels(&mason.plan.pieces, piece))
            .with_deck();
    let walks = walks_to(mason, piece, None);
    walks.iter().for_each(|&walk| shell.admit(walk));
    if let Some(door) = door {
        shell.admit_from_ground(door, Leaf::DOOR);
    }
    if is_open_backed(mason, piece) {
        open_toward_ward(&mut shell, inward, &walks);
    }
    shell.site_stair(mason);

    let (mut stream, rooms) = (mason.plan.seed.stream("tower rooms").fork_nth(piece.serial()), &mason.tradition.rooms);
    let mut above = rooms.tower.clone();
    stream.shuffle(&mut above);
    let foot = stream.pick(&rooms.tower_foot).clone();
    let below = [foot].into_iter().chain(above.into_iter().cycle()).take(shell.storey_count() - 1);
    let rooms = below.chain([label("Fighting floor", RoomUse::FightingFloor)]).map(Storey::undivided).collect();
    let tower = shell.raise(mason, rooms);
    tower.light(mason, Lights::Slits, |_| false);
    tower.crenellate(mason, &[]);
    tower.machicolate(mason);
    tower.roof_deck(mason);
}

/// The level of the highest of its own ward's walks that come to a piece.
fn walk_m(pieces: &[Piece], piece: &Piece) -> Option<f64> {
    let meets = |wall: &&Piece| wall.length().is_some_and(|length| length.meets.contains(&Some(piece.id)));
    pieces.iter().filter(meets).filter(|wall| wall.ward == piece.ward).map(Piece::top_m).reduce(f64::max)
}

/// A floor is at the level of the walk, whatever the height of the wall. As a rule it is that of the top storey.
pub fn levels(pieces: &[Piece], piece: &Piece) -> Vec<f64> {
    const LOWEST_STOREY_M: f64 = 2.4;
    let (usual_m, top_m) = (piece.top_m() - STOREY_M, piece.top_m());
    let walk_m =
        walk_m(pieces, piece).filter(|walk_m| top_m - walk_m >= LOWEST_STOREY_M && (walk_m - usual_m).abs() > 0.01);
    let above = walk_m.map_or(vec![top_m], |walk_m| storeys(walk_m, top_m).split_off(1));
    [storeys(piece.base_m, walk_m.unwrap_or(usual_m)), above].concat()
}

/// A tower that rises higher above its walk, or that stands alone, is closed all round.
fn is_open_backed(mason: &Mason, piece: &Piece) -> bool {
    let is_on_the_line = |ward| {
        mason.plan.has_wall(ward)
            && mason.plan.ward(ward).outline.edges().any(|(a, b)| piece.footprint.meets_segment(a, b))
    };
    let is_usual = |walk_m: f64| (piece.top_m() - STOREY_M - walk_m).abs() < 0.01;
    walk_m(&mason.plan.pieces, piece).map_or_else(|| piece.ward.is_some_and(is_on_the_line), is_usual)
}

/// Takes out as much of the top storey's back as leaves a pier beside each walk's doorway.
fn open_toward_ward(shell: &mut Shell, inward: DVec2, walks: &[Entry]) {
    const PIER_M: f64 = 1.2;
    let (middle, across) = (shell.outline.centroid(), inward.perp());
    let (right_m, left_m) = extent(&shell.inner, across);
    let aside = walks.iter().map(|walk| walk.at - middle).filter(|to| to.dot(inward) > 0.0);
    let widest_m = ((left_m - right_m) / 2.0 - 0.1).min(2.4);
    let half_m = aside.map(|to| to.dot(across).abs() - PIER_M).fold(widest_m, f64::min).max(1.0);
    let (floor_m, reach_m) = (shell.levels[shell.storey_count() - 1], shell.outline.bounds().size().max_element());
    let outline = Polygon::strip(middle, middle + inward * reach_m, 2.0 * half_m);
    shell.clear.push(Berth::new(middle + inward * (reach_m / 2.0 + 1.0), inward, 2.0 * half_m, reach_m));
    shell.hollows.push(block(outline, floor_m, shell.top_m() - LINTEL_M));
}
