use escalade_castle::{Form, Wealth};
use escalade_mesh::{Detail, Model, Motion, bodies};
use escalade_terrain::{DVec3, Polygon};
use glam::DQuat;
use proptest::prelude::*;

use crate::samples::{any, breach, cases, is_solid, plain, top_at};

proptest! {
    #![proptest_config(cases(10))]

    #[test]
    fn all_that_stands_is_made_of_closed_solids(seed in 0..10_000_u64) {
        let castle = any(seed);
        let bodies = bodies(&castle);
        for part in castle.parts.iter().filter(|part| part.stands()) {
            prop_assert!(bodies.iter().any(|body| body.part == part.id && !body.fallen), "no body for {part:?}");
        }
        for body in &bodies {
            prop_assert!(body.solids.iter().all(is_solid), "{:?} is open", castle.part(body.part));
        }
    }

    #[test]
    fn the_ground_is_a_closed_block_at_the_terrains_heights(seed in 0..10_000_u64) {
        let castle = any(seed);
        let ground = Model::of(&castle, castle.walled_bounds().grown(40.0), Detail::Low).scenery.ground;
        // Two banks may touch at a corner, so an edge may be in four faces. None may be left without its twin.
        let edges = |[from, to]: [usize; 2]| {
            let corners = ground.faces.iter().map(|face| face.corners);
            let mut edges: Vec<_> = corners.flat_map(|at| [0, 1, 2].map(|i| (at[(i + from) % 3], at[(i + to) % 3]))).collect();
            edges.sort();
            edges
        };
        prop_assert!(edges([0, 1]) == edges([1, 0]) && ground.volume() > 0.0);
        for ward in &castle.wards {
            prop_assert!((top_at(&ground, ward.muster).unwrap() - castle.terrain.height_at(ward.muster)).abs() < 0.01);
        }
    }

    #[test]
    fn doors_open_inward_and_drawbridges_go_up(seed in 0..10_000_u64) {
        let castle = any(seed);
        for body in bodies(&castle) {
            let Some(Motion::Swing { axis, degrees }) = body.motion else { continue };
            let (min, max) = body.solids[0].extent();
            let arm = min.midpoint(max) - body.pivot;
            let moved = DQuat::from_axis_angle(axis, degrees.to_radians()) * arm - arm;
            let wanted = match &castle.part(body.part).form {
                Form::Door(door) => {
                    let through = (door.leaf[1] - door.leaf[0]).perp().extend(0.0);
                    through * through.dot(door.way.path[door.way.path.len() - 1] - door.way.path[0])
                }
                _ => DVec3::Z,
            };
            prop_assert!(moved.dot(wanted) > 0.0, "{:?}", castle.part(body.part));
        }
    }
}

#[test]
fn a_fallen_wall_leaves_a_low_heap_where_it_stood() {
    let mut castle = plain(1, Wealth::Middling);
    let struck = breach(&mut castle);
    let bodies = bodies(&castle);
    for &part in &struck {
        let piece = castle.piece(castle.part(part).piece);
        let heap = bodies.iter().find(|body| body.part == part).unwrap();
        let points = || heap.solids.iter().flat_map(|solid| &solid.points);
        assert!(heap.fallen && points().all(|point| point.z < piece.base_m + 2.5));
        assert!(Polygon::hull(points().map(|point| point.truncate())).contains(piece.footprint.centroid()));
    }
    assert!(bodies.iter().all(|body| body.fallen != castle.part(body.part).stands()));
}

#[test]
fn rubble_lies_on_no_stair_within_a_building_that_stands() {
    let mut near = 0;
    for seed in 1..=6 {
        let mut castle = plain(seed, Wealth::Middling);
        breach(&mut castle);
        let heaps: Vec<_> = bodies(&castle).into_iter().filter(|it| it.fallen).flat_map(|it| it.solids).collect();
        for part in castle.parts.iter().filter(|it| it.stands() && castle.piece(it.piece).door().is_some()) {
            let Form::Stair(stair) = &part.form else { continue };
            let foot = stair.way.path[1];
            near += heaps.iter().filter(|it| it.points.iter().any(|at| at.distance(foot) < 3.0)).count();
            let top_m = heaps.iter().filter_map(|heap| top_at(heap, foot.truncate())).fold(f64::MIN, f64::max);
            assert!(top_m < foot.z + 0.05, "seed {seed}: {part:?}");
        }
    }
    assert!(near > 0);
}
