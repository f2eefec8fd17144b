//! The model as a flat list of things to draw.

use escalade_base::Stream;
use escalade_castle::Castle;
use escalade_scenery::{Palette, on_floor};
use glam::Vec3;

use crate::shading::{Bow, Smooth};
use crate::{Finish, Mesh, Model, things};

/// Leaves are painted as dabs of about this radius.
const DAB_M: f32 = 0.34;

#[derive(Clone, Copy)]
pub enum Shape {
    Triangle {
        corners: [Vec3; 3],
        normals: [Vec3; 3],
    },
    /// A disc that faces whoever looks at it.
    Dab {
        centre: Vec3,
        radius_m: f32,
    },
}

#[derive(Clone, Copy)]
pub struct Facet {
    pub shape: Shape,
    pub normal: Vec3,
    pub finish: Finish,
    /// From 0 to 1, and alike over one building, rock or tree: it tells like things apart.
    pub tint: f32,
    /// The level that storeys are counted from.
    pub base_m: f32,
}

impl Facet {
    /// The normal to light a point by, which bends across a face that stands for a curved one.
    pub fn normal_at(&self, point: Vec3) -> Vec3 {
        match self.shape {
            Shape::Triangle { corners: [a, b, c], normals } if normals[0] != normals[1] || normals[0] != normals[2] => {
                let weight = |from: Vec3, to: Vec3| (from - point).cross(to - point).dot(self.normal).max(0.0);
                (normals[0] * weight(b, c) + normals[1] * weight(c, a) + normals[2] * weight(a, b))
                    .normalize_or(self.normal)
            }
            _ => self.normal,
        }
    }
}

pub fn all(castle: &Castle, model: &Model, palette: &Palette, staffage: &[Vec<Mesh>]) -> Vec<Facet> {
    let tints = castle.seed.stream("tints");
    let mut list = List { facets: Vec::new(), stream: tints.fork("scenery"), tint: 0.5, base_m: 0.0 };
    let bows: Vec<_> = castle.pieces.iter().map(Bow::of).collect();
    for body in &model.bodies {
        let piece = castle.piece(castle.part(body.part).piece);
        (list.tint, list.base_m) = (tints.fork_nth(piece.id.0.into()).unit() as f32, piece.base_m as f32);
        let bow = bows[piece.id.index()].as_ref().filter(|_| !body.fallen);
        for solid in &body.solids {
            list.add(solid, |_, corners, normal| bow.map_or([normal; 3], |bow| bow.normals(corners, normal)));
        }
    }
    let scenery = &model.scenery;
    let open = castle.parts.iter().filter(|part| part.floor().is_some_and(|floor| floor.kind.is_open()));
    let standing = open.flat_map(|part| on_floor(castle, part, true)).chain(scenery.things.iter().cloned());
    let props: Vec<Vec<Mesh>> = standing.map(|it| things::meshes(&it.solids(palette), 0.25)).collect();
    let things = props.iter().chain(staffage).map(Vec::as_slice);
    for solids in scenery.rocks.iter().map(std::slice::from_ref).chain(things) {
        list.tint = list.stream.unit() as f32;
        solids.iter().for_each(|solid| list.add(solid, |_, _, normal| [normal; 3]));
    }
    list.tint = 0.5;
    list.add(&scenery.water, |_, _, normal| [normal; 3]);
    let smooth = Smooth::ground(&scenery.ground);
    list.add(&scenery.ground, |places, _, normal| smooth.normals(places, normal));
    list.facets
}

struct List {
    facets: Vec<Facet>,
    stream: Stream,
    tint: f32,
    base_m: f32,
}

impl List {
    /// `bend` is given a face's places in the mesh, its corners and its normal, and gives the corners' normals.
    fn add(&mut self, mesh: &Mesh, bend: impl Fn([u32; 3], [Vec3; 3], Vec3) -> [Vec3; 3]) {
        for face in &mesh.faces {
            let across = mesh.across(face);
            let Some(normal) = across.try_normalize().map(|normal| normal.as_vec3()) else { continue };
            let corners = mesh.corners(face).map(|corner| corner.as_vec3());
            let shape = Shape::Triangle { corners, normals: bend(face.corners, corners, normal) };
            let facet = Facet { shape, normal, finish: face.finish, tint: self.tint, base_m: self.base_m };
            self.facets.push(facet);
            if matches!(face.finish, Finish::Leaves | Finish::Needles | Finish::Ivy) && normal.z > -0.8 {
                self.dab(facet, corners, across.length() as f32 / 2.0);
            }
        }
    }

    fn dab(&mut self, on: Facet, [a, b, c]: [Vec3; 3], area_m2: f32) {
        let size_m = if on.finish == Finish::Needles { DAB_M * 0.7 } else { DAB_M };
        let mut unit = || self.stream.bits() as f32 / u32::MAX as f32;
        for _ in 0..(area_m2 / (size_m * size_m * 3.2) + unit()) as usize {
            let (far, side) = (unit().sqrt(), unit());
            let centre = a.lerp(b.lerp(c, side), far) + on.normal * size_m * (0.3 + unit());
            let normal = (on.normal + (Vec3::new(unit(), unit(), unit() + 0.3) - 0.5) * 0.8).normalize_or(Vec3::Z);
            let shape = Shape::Dab { centre, radius_m: size_m * (0.6 + 0.7 * unit()) };
            self.facets.push(Facet { shape, normal, ..on });
        }
    }
}
