//! Puts furniture in every room, clear of its doors and stairs.

mod flues;
mod kit;
mod placing;
mod trades;

use escalade_base::threads;
use escalade_castle::{BuildingUse, Castle, DoorKind, End, Floor, Form, RoomUse};
use escalade_terrain::DVec2;

use crate::berth::Berth;

pub fn all_rooms(castle: &mut Castle) {
    let (stream, ways) = (castle.seed.stream("furniture"), thoroughfares(castle));
    let stances = stances(castle);
    let keep = castle.refuge().id;
    let rooms = castle.parts_of(keep).filter_map(|part| part.floor()?.room.as_ref());
    let has_chamber = rooms.map(|room| room.purpose).any(|purpose| purpose == RoomUse::Chamber);
    let furniture = threads::each(castle.parts.len(), |nth| {
        let part = &castle.parts[nth];
        let (floor, room) = part.floor().and_then(|floor| Some((floor, floor.room.as_ref()?)))?;
        let items = kit::of(room.purpose, castle.piece(part.piece).is_building(BuildingUse::PalaceHall));
        let is_slept_in = room.purpose == RoomUse::Solar && part.piece == keep && !has_chamber;
        Some(placing::place(
            &[if is_slept_in { &kit::BEDS[..] } else { &[] }, trades::kit(room).unwrap_or(items)].concat(),
            floor,
            [&ways[nth], &stances[nth]],
            castle.facts.wealth,
            stream.fork_nth(part.id.0.into()),
        ))
    });
    let mut fires = vec![Vec::new(); castle.parts.len()];
    for (part, things) in castle.parts.iter_mut().zip(furniture) {
        if let (Form::Floor(Floor { room: Some(room), .. }), Some(things)) = (&mut part.form, things) {
            fires[part.id.index()].extend(things.iter().filter(|it| flues::needs_one(it.kind)).map(placing::berth_of));
            room.furnishings = things;
        }
    }
    flues::build(castle, &fires);
}

/// For each floor, what must be left bare: its stair, its doorways, and the dungeon if that stands on it.
pub fn thoroughfares(castle: &Castle) -> Vec<Vec<Berth>> {
    let mut bare = vec![Vec::new(); castle.parts.len()];
    for part in &castle.parts {
        let taken = match &part.form {
            Form::Stair(stair) => Some(Berth::round(&stair.outline)),
            _ => None,
        };
        for way in part.ways() {
            let last = way.path.len() - 1;
            for (end, at, next) in [(way.ends[0], 0, 1), (way.ends[1], last, last - 1)] {
                let End::Floor(floor) = end else { continue };
                let facing = (way.path[at] - way.path[next]).truncate().normalize_or(DVec2::X);
                let depth_m = if taken.is_some() { 1.0 } else { 1.4 };
                bare[floor.index()].push(Berth::new(way.path[at].truncate(), facing, way.width_m, depth_m));
                bare[floor.index()].extend(taken);
            }
        }
        if let Some([End::Floor(cell), End::Floor(room)]) = part
            .door()
            .filter(|door| door.kind == DoorKind::Bars && !castle.piece(part.piece).is_vaults())
            .map(|door| door.way.ends)
        {
            bare[room.index()].extend(castle.part(cell).floor().map(|cell| Berth::round(&cell.outline.offset(0.2))));
        }
    }
    bare
}

/// For each floor, where men stand to shoot through its slits.
fn stances(castle: &Castle) -> Vec<Vec<Berth>> {
    let mut stances = vec![Vec::new(); castle.parts.len()];
    let walls =
        castle.parts.iter().filter_map(|part| if let Form::Wall(wall) = &part.form { Some(wall) } else { None });
    for slit in walls.flat_map(|wall| &wall.slits).filter(|slit| !slit.window) {
        let at = slit.mouth.truncate() - slit.outward * (slit.depth_m + 0.3);
        stances[slit.floor.index()].push(Berth::new(at, slit.outward, 0.7, 0.6));
    }
    stances
}
