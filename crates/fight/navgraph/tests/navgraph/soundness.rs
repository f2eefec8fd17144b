//! The parts themselves.

use std::collections::BTreeSet;

use escalade_castle::{DoorKind, End, FloorKind, Form, Material, Part, PieceKind, RoomUse, StairKind};
use escalade_planner::Brief;

use crate::castles::{CASES, Case, brief, build, holds, named, quick};

quick!(nothing_floats, no_door_is_buried, rooms_are_named_and_furnished);

/// Each wall is in the ground or on other parts, and all else that is above the ground is carried.
pub fn nothing_floats(case: &Case) -> Vec<String> {
    let castle = &case.castle;
    let floats = |part: &&Part| {
        let base_m = castle.piece(part.piece).base_m;
        match &part.form {
            _ if !part.rests_on.is_empty() => false,
            Form::Wall(wall) => {
                let foot_m = wall.blocks.iter().map(|block| block.bottom_m).fold(f64::INFINITY, f64::min);
                let lowest = wall.blocks.iter().filter(|block| block.bottom_m == foot_m);
                lowest
                    .flat_map(|block| block.outline.points())
                    .any(|&corner| castle.terrain.height_at(corner) < foot_m - 0.05)
            }
            Form::Floor(floor) => floor.level_m > base_m + 0.01,
            Form::Bridge(bridge) => {
                bridge.way.path.iter().any(|end| (castle.terrain.height_at(end.truncate()) - end.z).abs() > 0.5)
            }
            Form::Stair(_) | Form::Door(_) | Form::Battlement(_) | Form::Roof(_) => true,
        }
    };
    let floating = castle
        .parts
        .iter()
        .filter(floats)
        .map(|part| format!("part {} of {} floats", part.id, named(castle.piece(part.piece))));
    castle.check().err().map(|fault| fault.to_string()).into_iter().chain(floating).collect()
}

#[test]
fn a_rampart_that_is_cut_to_meet_a_tower_on_a_scarp_stands_in_the_ground() {
    holds([618, 2606, 2942, 2990].into_iter().filter_map(Case::nth), &[nothing_floats]);
}

/// Each door and stair has a lane, the ground before it is at its level, and no wall stands in a doorway.
pub fn no_door_is_buried(case: &Case) -> Vec<String> {
    let castle = &case.castle;
    let laid = case.field.lanes().filter_map(|(_, lane)| match lane.kind {
        escalade_navgraph::LaneKind::Door { part, .. } | escalade_navgraph::LaneKind::Stair { part, .. } => Some(part),
        _ => None,
    });
    let laid: BTreeSet<_> = laid.collect();
    let walls =
        castle.parts.iter().filter_map(|part| if let Form::Wall(wall) = &part.form { Some(wall) } else { None });
    let blocks: Vec<_> = walls.flat_map(|wall| &wall.blocks).collect();
    let mut complaints = Vec::new();
    for part in &castle.parts {
        let mut complain =
            |what: &str| complaints.push(format!("part {} of {} {what}", part.id, named(castle.piece(part.piece))));
        if matches!(part.form, Form::Door(_) | Form::Stair(_)) && !laid.contains(&part.id) {
            complain("leads nowhere");
        }
        for way in part.ways() {
            let ends = [(way.ends[0], way.path[0]), (way.ends[1], way.path[way.path.len() - 1])];
            if ends
                .iter()
                .any(|&(end, at)| end == End::Ground && (castle.terrain.height_at(at.truncate()) - at.z).abs() > 0.7)
            {
                complain("is not level with the ground");
            }
            let [from, to] = ends.map(|(_, at)| at);
            let bars = |block: &&escalade_castle::Block| {
                (block.bottom_m..block.top_m).contains(&(to.z + 1.0))
                    && block.outline.meets_segment(from.truncate(), to.truncate())
            };
            if !matches!(part.form, Form::Stair(_)) && blocks.iter().any(bars) {
                complain("is walled up");
            }
        }
    }
    complaints
}

/// Furniture lies within its room, and one piece of it does not stand in another, though it may on a rug.
pub fn rooms_are_named_and_furnished(case: &Case) -> Vec<String> {
    let castle = &case.castle;
    let (mut complaints, mut names, mut uses) = (Vec::new(), BTreeSet::new(), Vec::new());
    for (part, floor) in castle.parts.iter().filter_map(|part| Some((part, part.floor()?))) {
        let mut complain = |what: &str| {
            complaints.push(format!("storey {} of {} {what}", floor.storey, named(castle.piece(part.piece))))
        };
        let Some(room) = &floor.room else {
            if floor.kind == FloorKind::Room {
                complain("has no name");
            }
            continue;
        };
        uses.push(room.purpose);
        let outlines: Vec<_> = room.furnishings.iter().map(|thing| thing.outline().offset(-0.03)).collect();
        if !names.insert((part.piece, &room.name)) {
            complain(&format!("has a second {}", room.name));
        }
        if outlines.is_empty() {
            complain(&format!("has a bare {}", room.name));
        }
        if outlines.iter().flat_map(|outline| outline.points()).any(|&corner| !floor.outline.contains(corner)) {
            complain("has furniture in its wall");
        }
        let standing = outlines.iter().zip(&room.furnishings).filter(|(_, thing)| !thing.kind.is_flat());
        let standing: Vec<_> = standing.map(|(outline, _)| outline).collect();
        if standing.iter().enumerate().any(|(i, one)| standing[..i].iter().any(|other| one.meets(other))) {
            complain("has furniture in a heap");
        }
    }
    let dungeons = castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Dungeon { .. })).count();
    for (purpose, due) in [(RoomUse::Strongroom, 1), (RoomUse::KeepHall, 1), (RoomUse::Cell, dungeons)] {
        let count = uses.iter().filter(|&&other| other == purpose).count();
        complaints.extend((count != due).then(|| format!("there are {count} of {purpose}")));
    }
    complaints
}

fn all_parts() -> impl Iterator<Item = (&'static PieceKind, &'static Part)> {
    CASES.iter().flat_map(|case| case.castle.parts.iter().map(|part| (&case.castle.piece(part.piece).kind, part)))
}

#[test]
fn strength_goes_by_material_and_thickness() {
    for (kind, part) in all_parts() {
        let due: &[u32] = match (kind, &part.form) {
            (PieceKind::Curtain(_), Form::Wall(_)) if part.material == Material::Earth => &[450],
            (PieceKind::Curtain(_), Form::Wall(_)) => &[600],
            (PieceKind::Palisade(_), Form::Wall(_)) => &[90],
            (PieceKind::Keep { .. }, Form::Door(door)) if door.way.ends[0] == End::Ground => &[30],
            (_, Form::Door(door)) => match door.kind {
                DoorKind::Door => &[10, 30],
                DoorKind::Bars => &[40],
                DoorKind::Gate => &[80],
                DoorKind::Portcullis => &[120],
            },
            _ => continue,
        };
        assert!(due.contains(&part.hit_points), "{part:?}");
    }
}

#[test]
fn spirals_turn_left_and_some_stairs_trip() {
    let stairs: Vec<_> = all_parts()
        .filter_map(|(_, part)| if let Form::Stair(stair) = &part.form { Some(stair) } else { None })
        .collect();
    let spirals: Vec<_> = stairs.iter().filter(|stair| stair.kind == StairKind::Spiral).collect();
    assert!(!spirals.is_empty() && spirals.len() < stairs.len());
    for stair in spirals {
        let (newel, rising) = (stair.outline.centroid(), stair.way.path.windows(2).filter(|leg| leg[1].z > leg[0].z));
        assert!(rising.into_iter().all(|leg| (leg[1] - leg[0]).truncate().perp_dot(newel - leg[0].truncate()) > 0.0));
    }
    let share = stairs.iter().filter(|stair| stair.trip_step).count() as f64 / stairs.len() as f64;
    assert!((0.02..0.2).contains(&share), "{share}");
}

#[test]
fn killing_passages_have_a_gate_at_the_end_and_slits_in_both_sides() {
    let mut passages = 0;
    for castle in CASES.iter().map(|case| &case.castle) {
        for (part, floor) in castle
            .parts
            .iter()
            .filter_map(|part| Some((part, part.floor().filter(|f| f.kind == FloorKind::KillingPassage)?)))
        {
            // A bent way is several floors, and has a gallery on one side only.
            let legs = castle.parts_of(part.piece).filter_map(Part::floor).filter(|it| it.kind == floor.kind);
            if matches!(castle.piece(part.piece).kind, PieceKind::Barbican { .. }) && legs.count() > 1 {
                continue;
            }
            let slits = castle
                .parts_of(part.piece)
                .flat_map(|part| if let Form::Wall(wall) = &part.form { &wall.slits[..] } else { &[] });
            let on_it: Vec<_> =
                slits.filter(|slit| floor.outline.contains(slit.mouth.truncate() + slit.outward * 0.5)).collect();
            for side in [floor.axis.perp(), -floor.axis.perp()] {
                assert!(
                    on_it.iter().any(|slit| slit.outward.dot(side) > 0.9),
                    "seed {}, part {}",
                    castle.seed,
                    part.id
                );
            }
            let doors =
                castle.parts.iter().filter_map(Part::door).filter(|door| door.way.ends.contains(&End::Floor(part.id)));
            // A barbican's far end is shut by its gatehouse.
            let due = if matches!(castle.piece(part.piece).kind, PieceKind::Barbican { .. }) { 1 } else { 2 };
            assert_eq!(doors.count(), due);
            passages += 1;
        }
    }
    assert!(passages > 20);
}

#[test]
fn a_ruin_has_lost_a_third_of_its_walls_and_the_rest_are_lower() {
    for n in 0..8 {
        let castle = build(n, &Brief { ruin: true, ..brief(n) }).expect("a ruin fits");
        castle.check().expect("a ruin is sound");
        let walls = castle
            .parts
            .iter()
            .filter(|part| castle.piece(part.piece).length().is_some() && matches!(part.form, Form::Wall(_)));
        let (standing, fallen): (Vec<&Part>, Vec<&Part>) = walls.partition(|part| part.stands());
        assert!((standing.len() as f64 - 2.0 * fallen.len() as f64).abs() <= 2.0, "seed {n}");
        let whole_m = if n % 4 == 0 { 4.0 } else { 12.0 };
        assert!(standing.iter().all(|part| castle.piece(part.piece).height_m <= 0.75 * whole_m + 0.01));
        for part in castle.parts.iter().filter(|part| part.stands()) {
            assert!(part.rests_on.iter().all(|&under| castle.part(under).stands()), "seed {n}, part {}", part.id);
        }
    }
}
