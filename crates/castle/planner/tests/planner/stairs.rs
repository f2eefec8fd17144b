//! Stairs suit the agent of `docs/models.md`.

use escalade_castle::{Castle, End, Form, PieceKind, StairKind, Wealth};
use escalade_planner::plan::{self, Kind, Plan, PlanPiece};
use escalade_planner::{Brief, build_best, build_on};
use escalade_terrain::{Country, Land, Polygon};

use crate::cases::{brief, of_any_land, plain};
use crate::plans::difference;

const RADIUS_M: f64 = 0.3;
const STEP_M: f64 = 0.4;
const HEIGHT_M: f64 = 1.8;
/// His breadth, and a cell of the navmesh on each side.
const AISLE_M: f64 = 0.8;
/// 60°.
const STEEPEST: f64 = 1.73;
/// A flight in each came out against the steps to a tower or a keep.
const ONCE_BY_STEPS: [u64; 3] = [603, 616, 2124];

pub fn faults(castle: &Castle) -> Vec<String> {
    let walls = castle.parts.iter().filter(|part| part.stands()).filter_map(|part| Some((part.id, part.wall()?)));
    let blocks = walls.flat_map(|(id, wall)| wall.blocks.iter().map(move |it| (id, it, it.outline.bounds())));
    let blocks: Vec<_> = blocks.collect();
    let stairs = castle.parts.iter().filter_map(|part| Some((part.id, part.form.try_as_stair_ref()?)));
    let (stairs, mut faults): (Vec<_>, _) = (stairs.collect(), Vec::new());
    for &(id, stair) in &stairs {
        let exit = stair.way.path[stair.way.path.len() - 1];
        // The flights of one well lie over each other.
        let across = stairs.iter().filter(|(_, it)| it.outline != stair.outline).find(|(_, it)| {
            (it.way.path[0].z - exit.z).abs() < STEP_M && it.outline.signed_distance(exit.truncate()) < RADIUS_M
        });
        faults.extend(across.map(|(other, _)| format!("stair {id} comes out against stair {other}")));
        for leg in stair.way.path.windows(2).map(|leg| leg[1] - leg[0]) {
            faults.extend((leg.z > STEEPEST * leg.truncate().length()).then(|| format!("stair {id} is too steep")));
        }
        for at in &stair.way.path {
            let in_the_way = blocks.iter().find(|(_, block, bounds)| {
                (block.top_m > at.z + STEP_M && block.bottom_m < at.z + HEIGHT_M)
                    && bounds.grown(RADIUS_M).contains(at.truncate())
                    && block.outline.signed_distance(at.truncate()) < RADIUS_M
            });
            faults.extend(in_the_way.map(|(wall, ..)| format!("wall {wall} crowds stair {id} at {at:.1}")));
        }
    }
    let keeps = castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Keep { .. }));
    for (keep, (cell, _)) in keeps.filter_map(|keep| Some((keep, castle.dungeon_in(keep)?))) {
        let flights = castle.parts_of(keep.id).filter_map(|part| part.form.try_as_stair_ref());
        let grilles: Vec<_> = castle.parts_of(cell.id).flat_map(|part| part.ways()).flat_map(|way| &way.path).collect();
        let crowded = flights.filter(|it| it.kind == StairKind::Straight).any(|it| {
            let [off, foot, head, ..] = it.way.path[..] else { return false };
            let aside = (off - foot).truncate().normalize() * (it.way.width_m + AISLE_M) / 2.0;
            Polygon::strip(foot.truncate() + aside, head.truncate() + aside, AISLE_M).meets(&cell.footprint)
                || grilles.iter().any(|at| it.outline.contains(at.truncate()))
        });
        faults.extend(crowded.then(|| "the cell crowds the keep's stair".into()));
    }
    faults.into_iter().take(2).map(|fault| format!("seed {}: {fault}", castle.seed)).collect()
}

#[test]
fn a_walker_has_room_on_every_stair() {
    // A stair from its vaults once came up against a wall.
    let brief = Brief { wealth: Some(Wealth::Middling), vaults: Some(true), ..Brief::new(782_383, "Sample") };
    let vaulted = build_best(&Land::generate(Country::default(), &brief.seed), &brief);
    let castles = (300..360).chain(ONCE_BY_STEPS).map(of_any_land).chain([vaulted]);
    let faults: Vec<_> = castles.flat_map(|castle| faults(&castle.unwrap())).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_cell_of_a_small_keep_leaves_room_for_the_stair() {
    let poor = |seed| Brief { wealth: Some(Wealth::Poorest), spiral_stairs: Some(false), ..brief(seed) };
    let faults: Vec<_> = (0..200).flat_map(|seed| faults(&build_on(plain(), &poor(seed)).unwrap())).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_flight_that_is_put_beside_a_towers_steps_keeps_clear_of_them() {
    let mut placed = 0;
    for old in ONCE_BY_STEPS.map(|seed| of_any_land(seed).unwrap()) {
        let is_on_a_wall = |end| matches!(end, End::Floor(id) if old.piece(old.part(id).piece).length().is_some());
        for steps in old.stairs().filter(|stair| is_on_a_wall(stair.way.ends[0])) {
            let mut plan = Plan::of(&old);
            let at = steps.way.path[0].truncate();
            plan.pieces.push(PlanPiece::new(Kind::Stair, at));
            if let Ok(new) = plan::edit(&old, &plan) {
                assert_eq!(faults(&new), [""; 0]);
                placed += 1;
            }
        }
    }
    assert!(placed > 0);
}

#[test]
fn an_edit_leaves_the_narrow_stairs_and_the_rooms_of_an_old_keep() {
    let brief = Brief { wealth: Some(Wealth::Middling), spiral_stairs: Some(false), ..Brief::new(5, "Old") };
    let mut old = build_best(&Land::generate(Country::default(), &brief.seed), &brief).unwrap();
    let keep = old.refuge().id;
    assert!(matches!(old.refuge().kind, PieceKind::Keep { .. }));
    for part in old.parts.iter_mut().filter(|part| part.piece == keep) {
        match &mut part.form {
            Form::Floor(floor) => floor.room.iter_mut().for_each(|room| room.name.push_str(" of old")),
            Form::Stair(stair) if stair.kind == StairKind::Straight && stair.way.path.len() == 4 => {
                let back = (stair.way.path[1] - stair.way.path[0]).normalize() * 0.15;
                stair.way.path.iter_mut().for_each(|at| *at += back);
                stair.way.width_m = 1.1;
            }
            _ => {}
        }
    }
    let new = plan::edit(&old, &Plan::of(&old)).unwrap();
    assert_eq!(difference(&old, &new), None);
}
