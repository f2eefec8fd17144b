use escalade_castle::{DoorKind, Form, PartId, Wealth};
use escalade_mesh::{Contents, Detail, bodies, glb};
use escalade_planner::{Brief, build_best, build_on};
use escalade_terrain::{Country, DVec3, Ground, Land, dvec3};
use glam::DQuat;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::samples::{any, cases, floats, is_watertight, plain};

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

impl Glb {
    fn read(file: &[u8]) -> Glb {
        let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&file[..4], word(8)), (&b"glTF"[..], file.len()));
        Glb { json: serde_json::from_slice(&file[20..20 + word(12)]).unwrap(), buffer: file[28 + word(12)..].to_vec() }
    }

    fn list(&self, name: &str) -> &[Value] {
        self.json[name].as_array().unwrap()
    }

    fn children<'a>(&'a self, node: &'a Value) -> impl Iterator<Item = &'a Value> {
        node["children"].as_array().into_iter().flatten().map(|child| &self.json["nodes"][index(child)])
    }

    fn pieces(&self) -> impl Iterator<Item = &Value> {
        let root = &self.json["nodes"][index(&self.json["scenes"][0]["nodes"][0])];
        self.children(root).filter(|node| node["name"] != "scenery")
    }

    fn elements(&self, accessor: &Value) -> impl Iterator<Item = &[u8]> {
        let accessor = &self.json["accessors"][index(accessor)];
        let view = &self.json["bufferViews"][index(&accessor["bufferView"])];
        let bytes = &self.buffer[index(&view["byteOffset"])..][..index(&view["byteLength"])];
        bytes.chunks(bytes.len() / index(&accessor["count"]))
    }

    fn triangles(&self, mesh: &Value) -> Vec<[[f32; 3]; 3]> {
        let mut corners = Vec::new();
        for primitive in mesh["primitives"].as_array().unwrap() {
            let positions: Vec<_> = self.elements(&primitive["attributes"]["POSITION"]).map(floats).collect();
            let place = |bytes: &[u8]| bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
            corners.extend(self.elements(&primitive["indices"]).map(|bytes| positions[place(bytes)]));
        }
        corners.as_chunks().0.to_vec()
    }

    /// Every corner of a node and its children, as its parent sees them.
    fn corners(&self, node: &Value) -> Vec<DVec3> {
        let own = node.get("mesh").map(|mesh| self.triangles(&self.json["meshes"][index(mesh)])).unwrap_or_default();
        let own = own.into_iter().flatten().map(|corner| DVec3::from(corner.map(f64::from)));
        own.chain(self.children(node).flat_map(|child| self.corners(child))).map(|at| at + offset(node)).collect()
    }
}

fn offset(node: &Value) -> DVec3 {
    serde_json::from_value(node["translation"].clone()).unwrap()
}

proptest! {
    #![proptest_config(cases(3))]

    #[test]
    fn each_part_is_a_closed_mesh_in_its_place_below_its_piece(seed in 0..10_000_u64) {
        let castle = any(seed);
        let (file, bodies) = (Glb::read(&glb(&castle, &Contents { detail: Detail::High, furnished: true, ..Contents::default() })), bodies(&castle));
        let mut seen = Vec::new();
        for (piece, node) in file.pieces().flat_map(|piece| file.children(piece).map(move |node| (piece, node))) {
            let (part, facts) = (castle.part(PartId::at(index(&node["extras"]["part"]))), &node["extras"]);
            prop_assert_eq!(&piece["extras"]["piece"], &json!(part.piece));
            prop_assert_eq!([&facts["hit_points"], &facts["damage"]], [part.hit_points, part.damage]);
            prop_assert_eq!(&facts["rests_on"], &json!(part.rests_on));
            let solids = bodies.iter().filter(|body| body.part == part.id).flat_map(|body| &body.solids);
            let up_m = castle.entrance().0.base_m;
            let wanted = solids.flat_map(|solid| &solid.points).map(|at| dvec3(at.x, at.z - up_m, -at.y));
            let written = file.corners(node).into_iter().fold(DVec3::MAX, DVec3::min) + offset(piece);
            prop_assert!(written.abs_diff_eq(wanted.fold(DVec3::MAX, DVec3::min), 0.002), "{part:?} has moved");
            seen.push(part.id);
        }
        prop_assert!(castle.parts.iter().all(|part| !part.stands() || seen.contains(&part.id)));
        for mesh in file.list("meshes").iter().filter(|mesh| mesh["name"].as_str().unwrap().contains('_')) {
            let triangles = file.triangles(mesh).into_iter().map(|corners| corners.map(|at| at.map(f32::to_bits)));
            prop_assert!(is_watertight(triangles), "{} is open", mesh["name"]);
        }
        let mut names: Vec<_> = file.list("nodes").iter().map(|node| node["name"].as_str().unwrap()).collect();
        names.sort();
        prop_assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
    }
}

#[test]
fn a_gates_leaves_hang_on_its_jambs_and_swing_opposite_ways() {
    let castle = plain(2, Wealth::Middling);
    let is_gate = |part: &&escalade_castle::Part| part.door().is_some_and(|door| door.kind == DoorKind::Gate);
    let gate = castle.parts_of(castle.entrance().0.id).find(is_gate).unwrap();
    for detail in [Detail::High, Detail::Low] {
        let file = Glb::read(&glb(&castle, &Contents { detail, furnished: true, ..Contents::default() }));
        let piece = file.pieces().nth(gate.piece.index()).unwrap();
        let node = file.children(piece).find(|node| node["extras"]["part"] == gate.id.0).unwrap();
        let mut turns = Vec::new();
        for (leaf, jamb) in file.children(node).zip(gate.door().unwrap().leaf) {
            assert!((offset(piece) + offset(node) + offset(leaf)).abs_diff_eq(dvec3(jamb.x, 0.0, -jamb.y), 0.002));
            turns.push(leaf["extras"]["hinge"]["degrees"].as_f64().unwrap());
        }
        assert!(turns == [90.0, -90.0] || turns == [-90.0, 90.0]);
        assert!(file.list("animations").iter().any(|animation| animation["name"] == node["name"]));
    }
}

#[test]
fn low_detail_merges_parts_and_loses_none() {
    let castle = plain(3, Wealth::Middling);
    let [high, low] = [Detail::High, Detail::Low]
        .map(|detail| Glb::read(&glb(&castle, &Contents { detail, furnished: true, ..Contents::default() })));
    assert!(low.list("meshes").len() * 2 < high.list("meshes").len());
    assert!(low.buffer.len() < high.buffer.len());
    for (fine, coarse) in high.pieces().zip(low.pieces()) {
        assert_eq!(high.corners(fine).len(), low.corners(coarse).len());
    }
}

#[test]
fn the_same_castle_gives_the_same_bytes() {
    assert!(
        glb(&any(1), &Contents { detail: Detail::High, furnished: true, ..Contents::default() })
            == glb(&any(1), &Contents { detail: Detail::High, furnished: true, ..Contents::default() })
    );
}

#[test]
fn a_piece_and_a_part_of_one_word_and_number_are_told_apart() {
    let mut castle = plain(1, Wealth::Poorest);
    castle.pieces[0].name = Some("Wall".into());
    let file = Glb::read(&glb(&castle, &Contents::default()));
    let named = |name: &str| file.list("nodes").iter().filter(|node| node["name"] == name).count();
    assert_eq!([named("wall_0"), named("wall-piece_0")], [1, 1]);
}

/// Whether a segment passes through a triangle.
fn pierces([from, to]: [DVec3; 2], [a, b, c]: [DVec3; 3]) -> bool {
    let side = |p: DVec3, q: DVec3, r: DVec3, of: DVec3| (q - p).cross(r - p).dot(of - p) > 0.0;
    let round = [(a, b), (b, c), (c, a)].map(|(p, q)| side(from, to, p, q));
    side(a, b, c, from) != side(a, b, c, to) && round[0] == round[1] && round[1] == round[2]
}

/// Says whether anything that stops a walker lies between two points.
fn blocker(file: &Glb) -> impl Fn([DVec3; 2]) -> bool {
    let (mut solid, mut open) =
        (Vec::new(), vec![(&file.json["nodes"][index(&file.json["scenes"][0]["nodes"][0])], DVec3::ZERO)]);
    while let Some((node, from)) = open.pop() {
        let (name, at) =
            (node["name"].as_str().unwrap(), node.get("translation").map_or(from, |_| from + offset(node)));
        if name.contains("-col") {
            let turn = serde_json::from_value(node["rotation"].clone()).map_or(DQuat::IDENTITY, DQuat::from_array);
            let triangles = file.triangles(&file.json["meshes"][index(&node["mesh"])]);
            solid.extend(
                triangles.iter().map(|corners| corners.map(|corner| at + turn * DVec3::from(corner.map(f64::from)))),
            );
        }
        open.extend(file.children(node).map(|child| (child, at)));
    }
    move |ends: [DVec3; 2]| {
        let (min, max) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let is_near = |&&[a, b, c]: &&[DVec3; 3]| a.min(b).min(c).cmple(max).all() && a.max(b).max(c).cmpge(min).all();
        solid.iter().filter(is_near).any(|&triangle| pierces(ends, triangle))
    }
}

fn paths(file: &Glb) -> Vec<Vec<DVec3>> {
    file.list("nodes").iter().filter_map(|node| serde_json::from_value(node["extras"]["path"].clone()).ok()).collect()
}

#[test]
fn a_flag_that_flies_over_a_stair_stops_nobody() {
    let brief = Brief { wealth: Some(Wealth::Poorest), ..Brief::new(171_948, "Sample") };
    let castle = build_best(&Land::generate(Country::default(), &brief.seed), &brief).unwrap();
    let file = Glb::read(&glb(&castle, &Contents { detail: Detail::Game, ..Contents::default() }));
    let is_blocked = blocker(&file);
    for leg in paths(&file).iter().flat_map(|path| path.windows(2)) {
        for height_m in [0.3, 0.8, 1.3] {
            assert!(!is_blocked([leg[0], leg[1]].map(|end| end + DVec3::Y * height_m)), "{leg:?}");
        }
    }
}

#[test]
fn a_game_level_has_headroom_on_every_stair_open_windows_and_lights() {
    let brief = Brief {
        wealth: Some(Wealth::Middling),
        vaults: Some(true),
        spiral_stairs: Some(true),
        ..Brief::new(4, "Sample")
    };
    let castle = build_on(Ground::level(400.0, 0.0), &brief).unwrap();
    let file = Glb::read(&glb(&castle, &Contents { detail: Detail::Game, ..Contents::default() }));
    let is_blocked = blocker(&file);
    let (paths, mut lowest_m) = (paths(&file), 0.0_f64);
    assert_eq!(paths.len(), castle.parts.iter().filter(|part| matches!(part.form, Form::Stair(_))).count());
    for leg in paths.iter().flat_map(|path| path.windows(2)).filter(|leg| leg[1].y > leg[0].y) {
        let up = |height_m: f64| leg[0].lerp(leg[1], 0.63) + DVec3::Y * height_m;
        assert!(is_blocked([up(0.15), up(-0.15)]) && !is_blocked([up(0.15), up(1.9)]), "{leg:?}");
        assert!(!is_blocked([leg[0], leg[1]].map(|end| end + DVec3::Y)), "{leg:?}");
        lowest_m = lowest_m.min(leg[0].y);
    }
    for slit in
        castle.parts.iter().filter_map(|part| if let Form::Wall(wall) = &part.form { wall.slits.first() } else { None })
    {
        let ends = [0.0, slit.depth_m].map(|in_m| slit.mouth - (slit.outward * in_m).extend(0.0));
        assert!(!is_blocked(ends.map(|at| dvec3(at.x, at.z - castle.entrance().0.base_m, -at.y))), "{slit:?}");
    }
    assert!(lowest_m < -2.0, "it has a cellar");
    assert!(
        file.list("nodes").iter().filter(|node| node["extensions"]["KHR_lights_punctual"].is_object()).count() > 10
    );
}
