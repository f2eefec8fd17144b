//! A mesh as vertices with normals and texture coordinates, sorted by finish.

use std::collections::BTreeMap;

use escalade_terrain::DVec3;
use glam::{Vec2, Vec3, vec2};

use super::y_up;
use crate::shading::{Bow, Smooth};
use crate::{Finish, Mesh};

/// What is drawn with one material.
#[derive(Default)]
pub struct Primitive {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Where each vertex lies on its face, in metres: along the level, and down the slope.
    pub on_face: Vec<Vec2>,
    pub indices: Vec<u32>,
}

pub enum Shading<'a> {
    Flat,
    Bowed(&'a Bow),
    Smooth(Smooth),
}

/// How light and textures lie on a mesh.
pub struct Skin<'a> {
    pub shading: Shading<'a>,
    /// The level that courses are counted from.
    pub base_m: f64,
    /// The unit vector that they follow on level faces.
    pub axis: Vec2,
}

/// Positions are relative to `pivot`.
pub fn primitives(mesh: &Mesh, skin: &Skin, pivot: DVec3) -> BTreeMap<Finish, Primitive> {
    let mut primitives: BTreeMap<Finish, Primitive> = BTreeMap::new();
    // For each point, the last few vertices made of it: faces that lie in one plane share them.
    let mut made = vec![[None::<(Finish, u32)>; 3]; mesh.points.len()];
    for face in &mesh.faces {
        let corners = mesh.corners(face);
        let normal = mesh.across(face).normalize_or(DVec3::Z).as_vec3();
        let normals = match &skin.shading {
            Shading::Flat => [normal; 3],
            Shading::Bowed(bow) => bow.normals(corners.map(|corner| corner.as_vec3()), normal),
            Shading::Smooth(smooth) => smooth.normals(face.corners, normal),
        };
        let primitive = primitives.entry(face.finish).or_default();
        for ((place, corner), bent) in face.corners.into_iter().zip(corners).zip(normals) {
            let on_face = on_face((corner - DVec3::Z * skin.base_m).as_vec3(), normal, skin.axis, face.finish);
            let bent = y_up(bent.as_dvec3()).as_vec3();
            let serves = |&&(finish, vertex): &&(Finish, u32)| {
                finish == face.finish
                    && bent.dot(primitive.normals[vertex as usize].into()) > 0.9999
                    && on_face.abs_diff_eq(primitive.on_face[vertex as usize], 0.02)
            };
            let made = &mut made[place as usize];
            let vertex = made.iter().flatten().find(serves).map(|&(_, vertex)| vertex).unwrap_or_else(|| {
                let vertex = primitive.positions.len() as u32;
                primitive.positions.push(y_up(corner - pivot).as_vec3().into());
                primitive.normals.push(bent.into());
                primitive.on_face.push(on_face);
                *made = [Some((face.finish, vertex)), made[0], made[1]];
                vertex
            });
            primitive.indices.push(vertex);
        }
    }
    primitives
}

fn on_face(point: Vec3, normal: Vec3, axis: Vec2, finish: Finish) -> Vec2 {
    let lean = normal.truncate().length();
    match finish {
        Finish::Leaves | Finish::Needles => point.truncate() + point.z * vec2(0.5, -0.7),
        Finish::Thatch | Finish::Slate | Finish::Tile | Finish::Shingle if lean > 0.2 => up_slope(point, normal, lean),
        // Boards stand on end.
        Finish::Planks | Finish::Logs if lean > 0.85 => up_slope(point, normal, lean).perp(),
        _ if lean > 0.85 => up_slope(point, normal, lean),
        _ => vec2(axis.dot(point.truncate()), axis.perp_dot(point.truncate())),
    }
}

fn up_slope(point: Vec3, normal: Vec3, lean: f32) -> Vec2 {
    vec2(normal.truncate().perp_dot(point.truncate()), -point.z) / lean
}
