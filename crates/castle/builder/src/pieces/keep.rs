//! Square and round keeps, and the rooms that every keep has.

use escalade_base::most;
use escalade_castle::{Material, Piece, RoomUse, STOREY_M};
use escalade_terrain::geometry::convex;
use escalade_terrain::{DVec2, DVec3};

use super::curtain::walks_to;
use super::dungeon;
use super::tower::TIMBER_M;
use crate::mason::{Leaf, Mason, label};
use crate::shell::{Lights, Raised, Shell, Storey, storeys};
use crate::solid::extent;

const WALL_M: f64 = 2.0;

pub fn build(mason: &mut Mason, piece: &Piece, door: DVec2) {
    let material = piece.material.unwrap_or(Material::Stone);
    let stone_m = if convex::breadth(&piece.footprint).1 < 9.5 { 0.7 * WALL_M } else { WALL_M };
    let thickness_m = if material == Material::Stone { stone_m } else { TIMBER_M };
    let mut shell = Shell::new(piece, piece.footprint.clone(), material, thickness_m, levels(mason, piece)).with_deck();
    shell.admit_from_ground(door, Leaf::STOUT);
    walks_to(mason, piece, Some(Leaf::STOUT)).into_iter().for_each(|walk| shell.admit(walk));
    let keep = raise(mason, shell);
    let cell = mason.cells.last().map(|(_, cell)| cell.clone());
    let behind_cell =
        |place: DVec3| cell.as_ref().is_some_and(|cell| cell.signed_distance(place.truncate()) < WALL_M + 1.0);
    keep.light(mason, Lights::Slits, |place| place.z < piece.base_m + STOREY_M && behind_cell(place));
    keep.crenellate(mason, &[]);
    if mason.plan.facts.style.stair_turret {
        keep.stair_turret(mason);
    }
    let corners = piece.footprint.points();
    keep.corner_turrets(mason, corners.iter().copied().step_by(corners.len() / 4));
    keep.machicolate(mason);
    if mason.tradition.build.keep_roof {
        keep.roof_deck(mason);
    }
    // Turrets would stand in a hoarding's way.
    if !mason.plan.facts.style.corner_turrets {
        keep.hang_hoardings(mason);
    }
}

/// With the cellar's, if there is one.
pub fn levels(mason: &Mason, piece: &Piece) -> Vec<f64> {
    let cellar = mason.plan.dungeon_in(piece).is_some_and(|(_, cellar)| cellar);
    cellar.then_some(piece.base_m - STOREY_M).into_iter().chain(storeys(piece.base_m, piece.top_m())).collect()
}

/// Gives a shell whose doorways are cut a stair, a keep's rooms and the dungeon, and builds it.
pub fn raise<'a>(mason: &mut Mason, mut shell: Shell<'a>) -> Raised<'a> {
    let ground = shell.levels.iter().filter(|&&level_m| level_m < shell.piece.base_m - 0.1).count();
    shell.site_stair(mason);
    let cell = mason.plan.dungeon_in(shell.piece).and_then(|_| dungeon::site(&mut shell));
    let has_strongroom = mason.plan.refuge().id == shell.piece.id;
    let rooms = lay_out(mason, &mut shell, ground, has_strongroom);
    let keep = shell.raise(mason, rooms);
    if let Some((cell, (piece, _))) = cell.zip(mason.plan.dungeon_in(keep.shell.piece)) {
        dungeon::build(mason, piece, cell, &keep.shell, keep.floors[ground][0]);
    }
    keep
}

/// A storey that no walk enters has a closet at the end away from the stair. The lowest of these is the strongroom.
fn lay_out(mason: &Mason, shell: &mut Shell, ground: usize, has_strongroom: bool) -> Vec<Storey> {
    let from_stair = shell.well.map_or(shell.axis, |well| shell.inner.centroid() - well.berth.centre);
    let room_beyond = |axis: &DVec2| {
        let stair_m = shell.well.map_or(f64::MIN, |well| extent(&well.outline(), *axis).1);
        extent(&shell.inner, *axis).1 - stair_m
    };
    let axes = [shell.axis, -shell.axis, shell.axis.perp(), -shell.axis.perp()];
    let squarest = most(axes, room_beyond);
    let round = shell.outline.points().len() >= 12;
    shell.axis = squarest.filter(|_| !round).unwrap_or(from_stair.normalize_or(shell.axis));
    let (near_m, far_m) = extent(&shell.inner, shell.axis);
    let partition_m = far_m - ((far_m - near_m) / 3.0).max(2.4);

    let (hall, count) = (ground + 1, shell.storey_count());
    let strong = (hall + 1..count).chain([hall]).find(|&storey| !shell.is_entered_at(storey)).unwrap_or(hall);
    let strong = has_strongroom.then_some(strong);
    let rooms = &mason.tradition.rooms;
    let storey = |storey: usize| {
        let (main, closet) = match storey.checked_sub(ground) {
            None => (mason.plan.seed.stream("cellar").pick(&rooms.cellar).clone(), None),
            Some(0) if far_m - near_m > 8.5 => (label("Guardroom", RoomUse::Guardroom), None),
            Some(0) => (label("Undercroft", RoomUse::Store), None),
            Some(1) => {
                let kitchen = (far_m - near_m > 10.0).then(|| label("Privy kitchen", RoomUse::Kitchen));
                (label(&rooms.keep_hall, RoomUse::KeepHall), kitchen)
            }
            Some(above) => {
                let nth = (above - 2) % rooms.keep.len();
                (rooms.keep[nth].clone(), nth.checked_sub(1).and_then(|nth| rooms.keep_closets.get(nth)).cloned())
            }
        };
        let closet = match Some(storey) == strong {
            true => Some(label("Strongroom", RoomUse::Strongroom)),
            false => closet.filter(|_| !shell.is_entered_at(storey)),
        };
        match closet {
            Some(closet) => Storey { rooms: vec![main, closet], partitions: vec![partition_m], main: 0 },
            None => Storey::undivided(main),
        }
    };
    (0..count).map(storey).collect()
}
