//! The tree of nodes: the castle, its pieces, and their parts.

use std::collections::BTreeMap;

use escalade_castle::{Castle, DoorKind, Form, FurnishingKind, Part, Piece};
use escalade_scenery::{Ambience, Palette, Standing, is_chimney, on_floor, solids, variant};
use escalade_terrain::geometry::convex;
use escalade_terrain::{Climate, DVec2, DVec3};
use glam::{DQuat, Vec2};
use serde_json::{Value, json};

use super::file::File;
use super::geometry::{Shading, Skin, primitives};
use super::materials::Materials;
use super::obstacles::Obstacles;
use super::{lights, origin, y_up};
use crate::names::{form_of, kind_of, slug, title_of};
use crate::parts::stair;
use crate::scenery::cellars;
use crate::shading::{Bow, Smooth};
use crate::{Body, Detail, Finish, Mesh, Model, Motion, Scenery, banner, things};

/// The grid that vertices and pivots lie on: an eighth of a millimetre, which `f32` holds for 2 km about the origin.
const STEP_M: f64 = 1.0 / 8192.0;
/// How long a gate takes to open.
const OPENING_S: f32 = 2.0;
/// Godot gives a node whose name ends so a body of its mesh's shape. With the second, the mesh is then thrown away.
const SOLID: &str = "-col";
const SOLID_AND_UNSEEN: &str = "-colonly";

/// What a castle's file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contents {
    pub detail: Detail,
    /// With what stands in the rooms, as well as what is under the sky.
    pub furnished: bool,
    /// To be seen from outside: windows and slits are dark, and the ground is whole.
    pub sealed: bool,
    /// With no seed written in it, and nothing in the strongroom.
    pub players: bool,
    pub ambience: Ambience,
}

pub fn scene(castle: &Castle, model: &Model, contents: &Contents) -> File {
    let (detail, told_seed) = (contents.detail, (!contents.players).then_some(&castle.seed));
    let mut writer = Writer::new(Palette::of(castle, contents.ambience), origin(castle));
    (writer.obstacles, writer.is_sealed) = ((detail == Detail::Game).then(|| Obstacles::of(castle)), contents.sealed);
    let mut furniture = Vec::new();
    for (part, floor) in castle.parts.iter().filter_map(|part| Some((part, part.floor()?))) {
        if contents.furnished || floor.kind.is_open() {
            let extras = json!({"part": part.id, "piece": part.piece, "base_m": castle.piece(part.piece).base_m});
            furniture.extend(writer.things(
                &format!("on-floor_{}", part.id),
                &on_floor(castle, part, contents.players),
                extras,
            ));
        }
    }
    for (piece, (part, solids)) in castle.pieces.iter().filter_map(|it| Some((it, banner::over(castle, it, DVec2::X)?)))
    {
        let (name, skin) =
            (format!("banner-over-{part}"), Skin { shading: Shading::Flat, base_m: piece.base_m, axis: Vec2::X });
        let mesh = writer.mesh(&name, &Mesh::gathered(&solids), writer.origin, &skin);
        let extras = json!({"part": part, "piece": piece.id, "base_m": piece.base_m});
        furniture.push(writer.file.add("nodes", &json!({"name": name, "mesh": mesh, "extras": extras})));
    }
    let mut by_piece = vec![Vec::new(); castle.pieces.len()];
    model.bodies.iter().for_each(|body| by_piece[castle.part(body.part).piece.index()].push(body));
    let lights = (detail == Detail::Game).then(|| lights::node(castle, &mut writer.file)).flatten();
    let mut children = vec![writer.scenery(&model.scenery, Some(castle), furniture, lights)];
    children
        .extend(castle.pieces.iter().zip(&by_piece).map(|(piece, bodies)| writer.piece(castle, piece, bodies, detail)));
    let entrance = castle.entrance().1.map(|end| y_up(end.extend(0.0)));
    let extras = json!({"entrance": entrance, "castle": castle.name, "seed": told_seed, "origin_elevation_m": origin(castle).z, "chimneys": chimneys(castle)});
    let root = writer.file.add("nodes", &json!({"name": "castle", "children": children, "extras": extras}));
    writer.file.add("scenes", &json!({"name": castle.name, "nodes": [root]}));
    writer.file
}

/// The top of each that stands over a fire.
fn chimneys(castle: &Castle) -> Vec<DVec3> {
    let mut tops = Vec::new();
    for part in castle.parts.iter().filter(|part| part.stands() && !castle.facts.ruin) {
        let Form::Wall(wall) = &part.form else { continue };
        let stacks = wall.blocks.iter().filter(|block| is_chimney(castle.piece(part.piece), block));
        tops.extend(stacks.map(|it| y_up(on_grid(it.outline.centroid().extend(it.top_m)) - origin(castle))));
    }
    tops
}

pub fn open_ground(scenery: &Scenery, climate: Climate, origin: DVec3) -> File {
    let mut writer = Writer::new(Palette::wild(climate), origin);
    let (children, extras) =
        ([writer.scenery(scenery, None, Vec::new(), None)], json!({"origin_elevation_m": origin.z}));
    let root = writer.file.add("nodes", &json!({"name": "field", "children": children, "extras": extras}));
    writer.file.add("scenes", &json!({"name": "field", "nodes": [root]}));
    writer.file
}

struct Writer {
    origin: DVec3,
    file: File,
    materials: Materials,
    /// The mesh of each kind, variant and size in centimetres that has been written, if it is more than a mark.
    shapes: BTreeMap<(FurnishingKind, u8, [u32; 2]), Option<Shape>>,
    things: usize,
    /// None unless what stops a walker is to be marked so.
    obstacles: Option<Obstacles>,
    is_sealed: bool,
}

#[derive(Clone, Copy)]
struct Shape {
    mesh: usize,
    /// The furthest that it goes from its foot, each way.
    reach_m: DVec3,
}

/// What the nodes below a piece share.
struct Parent<'a> {
    pivot: DVec3,
    skin: Skin<'a>,
}

impl Writer {
    fn new(palette: Palette, origin: DVec3) -> Writer {
        let (file, materials) = (File::default(), Materials::of(palette));
        Writer { origin, file, materials, shapes: BTreeMap::new(), things: 0, obstacles: None, is_sealed: true }
    }

    /// A node's name, marked if it `stops` a walker.
    fn marked(&self, name: &str, stops: bool) -> String {
        format!("{name}{}", if stops && self.obstacles.is_some() { SOLID } else { "" })
    }

    /// A node that stops a walker, and is not seen.
    fn collider(&mut self, name: &str, solids: &[Mesh], pivot: DVec3) -> usize {
        let (mesh, name) = (Mesh::gathered(solids), format!("{name}{SOLID_AND_UNSEEN}"));
        let positions: Vec<[f32; 3]> = mesh.points.iter().map(|&at| y_up(at - pivot).as_vec3().into()).collect();
        let indices: Vec<u32> = mesh.faces.iter().flat_map(|face| face.corners).collect();
        let primitive = json!({
            "attributes": {"POSITION": self.file.positions(&positions)},
            "indices": self.file.indices(&indices),
            "material": self.materials.unseen(&mut self.file),
        });
        let mesh = self.file.add("meshes", &json!({"name": name, "primitives": [primitive]}));
        self.file.add("nodes", &json!({"name": name, "mesh": mesh}))
    }

    /// Bodies as one mesh, with or without the dark in their windows.
    fn shown(&self, bodies: &[&Body]) -> Mesh {
        let is_shown = |solid: &&Mesh| self.is_sealed || solid.faces.iter().any(|face| face.finish != Finish::Gloom);
        Mesh::gathered(bodies.iter().flat_map(|body| &body.solids).filter(is_shown)).with_distinct_points(STEP_M)
    }

    /// A node with a child for each thing, if there are any. Like things share a mesh.
    fn things(&mut self, name: &str, things: &[Standing], extras: Value) -> Option<usize> {
        const LEAST_M: f64 = 0.2;
        let mut children = Vec::new();
        for standing in things {
            let thing = &standing.thing;
            let key = (thing.kind, variant(thing), [thing.width_m, thing.depth_m].map(|side| (side * 100.0) as u32));
            if !self.shapes.contains_key(&key) {
                let mesh = Mesh::gathered(&things::meshes(&solids(thing, &self.materials.palette), LEAST_M));
                let shading = if thing.kind.is_tree() { Shading::Smooth(Smooth::whole(&mesh)) } else { Shading::Flat };
                let skin = Skin { shading, base_m: 0.0, axis: Vec2::X };
                let written = (!mesh.faces.is_empty()).then(|| Shape {
                    mesh: self.mesh(&thing.kind.to_string(), &mesh, DVec3::ZERO, &skin),
                    reach_m: mesh.points.iter().fold(DVec3::ZERO, |reach_m, at| reach_m.max(at.abs())),
                });
                self.shapes.insert(key, written);
            }
            let Some(Shape { mesh, reach_m }) = self.shapes[&key] else { continue };
            self.things += 1;
            let at = on_grid(standing.foot() + DVec3::Z * crate::parts::floor::PROUD_M) - self.origin;
            let name = self.marked(
                &format!("{}-{}", thing.kind, self.things),
                self.obstacles.as_ref().is_some_and(|it| it.include(standing, reach_m)),
            );
            let mut node = placed(&name, at, json!({"what": thing.kind}));
            let turn = DQuat::from_rotation_y((-thing.facing.perp()).to_angle()).as_quat();
            (node["mesh"], node["rotation"]) = (mesh.into(), json!(turn.to_array()));
            children.push(self.file.add("nodes", &node));
        }
        (!children.is_empty())
            .then(|| self.file.add("nodes", &json!({"name": name, "children": children, "extras": extras})))
    }

    /// `furniture` has a node for each floor that has any.
    fn scenery(
        &mut self,
        scenery: &Scenery,
        castle: Option<&Castle>,
        furniture: Vec<usize>,
        lights: Option<usize>,
    ) -> usize {
        let open = castle.filter(|_| !self.is_sealed);
        let rocks = match open {
            Some(castle) => Mesh::gathered(cellars::rocks_clear(&scenery.rocks, castle)),
            None => Mesh::gathered(&scenery.rocks),
        };
        let ground = open.map_or_else(|| scenery.ground.clone(), |castle| cellars::opened(&scenery.ground, castle));
        let ceilings = open.map(cellars::ceilings).unwrap_or_default();
        let layers = [
            ("ground", &ground, Shading::Smooth(Smooth::ground(&ground))),
            ("ceilings", &ceilings, Shading::Flat),
            ("water", &scenery.water, Shading::Flat),
            ("rocks", &rocks, Shading::Flat),
        ];
        let (pivot, mut children) = (self.origin, Vec::new());
        for (name, mesh, shading) in layers.into_iter().filter(|(_, mesh, _)| !mesh.faces.is_empty()) {
            let mesh = self.mesh(name, mesh, pivot, &Skin { shading, base_m: pivot.z, axis: Vec2::X });
            let name = self.marked(name, name != "water");
            children.push(self.file.add("nodes", &json!({"name": name, "mesh": mesh})));
        }
        let is_plant = |it: &Standing| it.thing.kind.is_tree() || it.thing.kind == FurnishingKind::Bush;
        let (trees, props): (Vec<_>, Vec<_>) = scenery.things.iter().cloned().partition(is_plant);
        children.extend(
            [self.things("trees", &trees, json!({})), self.things("props", &props, json!({}))].iter().flatten(),
        );
        if !furniture.is_empty() {
            children.push(self.file.add("nodes", &json!({"name": "furniture", "children": furniture})));
        }
        children.extend(lights);
        self.file.add("nodes", &json!({"name": "scenery", "children": children}))
    }

    fn piece(&mut self, castle: &Castle, piece: &Piece, bodies: &[&Body], detail: Detail) -> usize {
        let (bow, pivot) = (Bow::of(piece), on_grid(piece.footprint.centroid().extend(piece.base_m)));
        let axis = convex::breadth(&piece.footprint).0.as_vec2();
        let shading = bow.as_ref().map_or(Shading::Flat, Shading::Bowed);
        let parent = Parent { pivot, skin: Skin { shading, base_m: piece.base_m, axis } };
        let word = slug(title_of(piece));
        // Pieces and parts are numbered apart, and a stair or a drawbridge is a word for both.
        let is_taken = castle.parts.get(piece.id.index()).is_some_and(|part| word_for(part) == word);
        let name = format!("{word}{}_{}", if is_taken { "-piece" } else { "" }, piece.id);
        let extras = json!({"piece": piece.id, "kind": kind_of(piece), "title": piece.name, "ward": piece.ward, "base_m": piece.base_m});
        let mut node = placed(&name, pivot - self.origin, extras);
        let stays_apart = |body: &&Body| detail != Detail::Low || is_gate(castle, body);
        let (apart, merged): (Vec<&Body>, Vec<&Body>) = bodies.iter().copied().partition(stays_apart);
        if !merged.is_empty() {
            let mesh = self.shown(&merged);
            node["mesh"] = self.mesh(&name, &mesh, pivot, &parent.skin).into();
            let parts = merged.chunk_by(|a, b| a.part == b.part).map(|bodies| bodies[0].part);
            node["extras"]["parts"] = json!(parts.collect::<Vec<_>>());
        }
        if !apart.is_empty() {
            node["children"] =
                apart.chunk_by(|a, b| a.part == b.part).map(|it| self.part(castle, it, &parent)).collect();
        }
        self.file.add("nodes", &node)
    }

    /// One node, or one with a child for each leaf.
    fn part(&mut self, castle: &Castle, bodies: &[&Body], parent: &Parent) -> usize {
        let part = castle.part(bodies[0].part);
        let name = format!("{}_{}", word_for(part), part.id);
        let (node, moved) = if let [body] = bodies {
            let node = self.body(&name, (part, body), parent.pivot, facts_of(part), parent);
            (node, vec![node])
        } else {
            let pivot = on_grid(bodies[0].pivot.midpoint(bodies[1].pivot));
            let leaf =
                |(body, number)| self.body(&format!("{name}_leaf_{number}"), (part, body), pivot, json!({}), parent);
            let leaves: Vec<usize> = bodies.iter().copied().zip(1..).map(leaf).collect();
            let mut node = placed(&name, pivot - parent.pivot, facts_of(part));
            node["children"] = json!(leaves);
            (self.file.add("nodes", &node), leaves)
        };
        if is_gate(castle, bodies[0]) {
            self.animate(&name, bodies, &moved, parent);
        }
        node
    }

    fn body(
        &mut self,
        name: &str,
        (part, body): (&Part, &Body),
        from: DVec3,
        mut extras: Value,
        parent: &Parent,
    ) -> usize {
        match body.motion {
            Some(Motion::Swing { axis, degrees }) => extras["hinge"] = json!({"axis": y_up(axis), "degrees": degrees}),
            Some(Motion::Rise { height_m }) => extras["rise_m"] = height_m.into(),
            None => {}
        }
        let pivot = on_grid(body.pivot);
        // What moves keeps its plain name, by which its animation finds it.
        let stand_in = match &part.form {
            _ if self.obstacles.is_none() => None,
            Form::Stair(flight) if !body.fallen => {
                extras["path"] =
                    json!(flight.way.path.iter().map(|&at| y_up(on_grid(at) - self.origin)).collect::<Vec<_>>());
                Some(stair::ramp(flight, part.material))
            }
            _ => body.motion.map(|_| body.solids.clone()),
        };
        let mut node = placed(&self.marked(name, stand_in.is_none()), pivot - from, extras);
        node["mesh"] = self.mesh(name, &self.shown(&[body]), pivot, &parent.skin).into();
        if let Some(solids) = stand_in {
            node["children"] = json!([self.collider(&format!("{name}_shape"), &solids, pivot)]);
        }
        self.file.add("nodes", &node)
    }

    fn animate(&mut self, name: &str, bodies: &[&Body], nodes: &[usize], parent: &Parent) {
        let times = self.file.keyframes(&[[0.0], [OPENING_S]]);
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (body, node) in bodies.iter().zip(nodes) {
            let (path, output) = match body.motion {
                Some(Motion::Swing { axis, degrees }) => {
                    let turn = |degrees: f64| DQuat::from_axis_angle(y_up(axis), degrees.to_radians()).as_quat().into();
                    ("rotation", self.file.keyframes::<4>(&[0.0, degrees].map(turn)))
                }
                Some(Motion::Rise { height_m }) => {
                    let at = |up_m: f64| y_up(on_grid(body.pivot) - parent.pivot + DVec3::Z * up_m).as_vec3().into();
                    ("translation", self.file.keyframes::<3>(&[0.0, height_m].map(at)))
                }
                None => continue,
            };
            channels.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers.push(json!({"input": times, "output": output}));
        }
        self.file.add("animations", &json!({"name": name, "samplers": samplers, "channels": channels}));
    }

    fn mesh(&mut self, name: &str, mesh: &Mesh, pivot: DVec3, skin: &Skin) -> usize {
        let mut written = Vec::new();
        for (finish, primitive) in primitives(mesh, skin, pivot) {
            let (_, repeat_m) = Materials::pattern(finish);
            let on_tile: Vec<[f32; 2]> = primitive.on_face.iter().map(|&place| (place / repeat_m).into()).collect();
            let file = &mut self.file;
            written.push(json!({
                "attributes": {
                    "POSITION": file.positions(&primitive.positions),
                    "NORMAL": file.attribute(&primitive.normals),
                    "TEXCOORD_0": file.attribute(&on_tile),
                },
                "indices": file.indices(&primitive.indices),
                "material": self.materials.place_of(finish, file),
            }));
        }
        self.file.add("meshes", &json!({"name": name, "primitives": written}))
    }
}

/// Whether it is a gate's leaf, a portcullis or a drawbridge.
fn is_gate(castle: &Castle, body: &Body) -> bool {
    let is_small = |kind| matches!(kind, DoorKind::Door | DoorKind::Bars);
    body.motion.is_some() && !castle.part(body.part).door().is_some_and(|door| is_small(door.kind))
}

fn on_grid(point: DVec3) -> DVec3 {
    (point / STEP_M).round() * STEP_M
}

fn word_for(part: &Part) -> String {
    if part.stands() { form_of(part) } else { "rubble".into() }
}

fn placed(name: &str, offset: DVec3, extras: Value) -> Value {
    let mut node = json!({"name": name, "translation": y_up(offset)});
    node["extras"] = extras;
    node
}

fn facts_of(part: &Part) -> Value {
    json!({
        "part": part.id,
        "form": form_of(part),
        "material": part.material,
        "hit_points": part.hit_points,
        "damage": part.damage,
        "rests_on": part.rests_on,
    })
}
