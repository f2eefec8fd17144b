//! Roofs, and the posts that hold up those that no wall reaches.

use std::collections::BTreeSet;

use escalade_castle::{Castle, Form, Part, Roof};
use escalade_terrain::{DVec2, DVec3, Polygon};

use super::wall_finish;
use crate::{Finish, Mesh};

/// `fellows` are all the parts of the roof's piece.
pub fn solids(castle: &Castle, part: &Part, roof: &Roof, fellows: &[&Part]) -> Vec<Mesh> {
    let covering = Finish::of_roof(part.material);
    let wall = fellows.iter().rev().find(|part| matches!(part.form, Form::Wall(_)));
    let mut solids = vec![hull(roof, covering, wall.map_or(covering, |wall| wall_finish(castle, wall)))];
    if roof.faces.iter().any(|face| is_gable(face)) {
        let thickness_m = if covering == Finish::Thatch { 0.35 } else { 0.14 };
        let slopes = roof.faces.iter().filter(|face| !is_gable(face));
        solids.extend(slopes.map(|slope| Mesh::extrusion(overhung(slope), DVec3::Z * thickness_m, covering)));
    }
    solids.extend(posts(roof, fellows, 0.24));
    solids
}

fn normal(face: &[DVec3]) -> DVec3 {
    face.windows(2).map(|edge| (edge[0] - face[0]).cross(edge[1] - face[0])).sum::<DVec3>().normalize_or(DVec3::Z)
}

fn is_gable(face: &[DVec3]) -> bool {
    normal(face).z < 0.05
}

/// The roof's faces, joined and closed below.
pub fn hull(roof: &Roof, covering: Finish, gable: Finish) -> Mesh {
    let mut mesh = Mesh { points: vec![roof.eaves.centroid().extend(roof.eaves_m)], faces: Vec::new() };
    for face in &roof.faces {
        let mut place = |&corner: &DVec3| {
            let known = mesh.points.iter().position(|point| point.distance(corner) < 0.005);
            known.unwrap_or_else(|| {
                mesh.points.push(corner);
                mesh.points.len() - 1
            }) as u32
        };
        let corners: Vec<u32> = face.iter().map(&mut place).collect();
        for edge in corners.windows(2) {
            mesh.add([corners[0], edge[0], edge[1]], if is_gable(face) { gable } else { covering });
        }
    }
    let edges: BTreeSet<_> =
        mesh.faces.iter().flat_map(|face| [0, 1, 2].map(|i| (face.corners[i], face.corners[(i + 1) % 3]))).collect();
    for &(a, b) in edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a))) {
        mesh.add([0, b, a], Finish::Beam);
    }
    mesh
}

/// A slope, lengthened along its ridge to hang over the gables.
fn overhung(slope: &[DVec3]) -> Vec<DVec3> {
    const VERGE_M: f64 = 0.2;
    let along = normal(slope).cross(DVec3::Z).normalize_or_zero();
    let middle = slope.iter().sum::<DVec3>() / slope.len() as f64;
    slope.iter().map(|&corner| corner + along * VERGE_M.copysign((corner - middle).dot(along))).collect()
}

pub fn posts(roof: &Roof, fellows: &[&Part], side_m: f64) -> Vec<Mesh> {
    const MOST_POSTS: usize = 8;
    let blocks = fellows.iter().filter_map(|part| part.wall()).flat_map(|wall| &wall.blocks);
    let under: Vec<_> =
        blocks.filter(|block| block.bottom_m < roof.eaves_m && block.outline.meets(&roof.eaves)).collect();
    // A turret may rise through the roof, so the walls are taken to end where the lowest of the top storey's do.
    let top_storey = || under.iter().filter(|block| block.top_m <= roof.eaves_m + 0.6);
    let Some(top_m) = top_storey().map(|block| block.top_m).max_by(f64::total_cmp) else { return Vec::new() };
    if top_m > roof.eaves_m - 0.05 {
        return Vec::new();
    }
    let heads = top_storey().filter(|block| block.top_m > top_m - 0.1).flat_map(|block| block.outline.points());
    let walls = Polygon::hull(heads.copied());
    let ring = walls.offset(-(walls.area().sqrt() / 12.0).min(0.45));
    let corners = ring.points().iter().step_by(ring.points().len().div_ceil(MOST_POSTS).max(1));
    let post = |corner: &DVec2| Mesh::bar(corner.extend(top_m), corner.extend(roof.eaves_m), side_m, Finish::Beam);
    corners.filter(|&&corner| roof.eaves.contains(corner)).map(post).collect()
}
