//! The solids of furniture, props and plants, as closed meshes.

use escalade_scenery::{Shape, Solid};
use escalade_terrain::{DVec3, dvec3};

use crate::{Finish, Mesh};

/// Those that are at least `least_m` long, and are more than a mark.
pub fn meshes(solids: &[Solid], least_m: f64) -> Vec<Mesh> {
    let is_wanted = |solid: &&Solid| {
        let mut sides = solid.size.to_array();
        sides.sort_by(f64::total_cmp);
        solid.shape != Shape::Stain && sides[2] >= least_m && sides[1] >= least_m / 5.0
    };
    solids.iter().filter(is_wanted).map(mesh).collect()
}

fn mesh(solid: &Solid) -> Mesh {
    let (size, finish) = (solid.size, solid.finish);
    let sides = match size.truncate().max_element() {
        _ if matches!(finish, Finish::Leaves | Finish::Ivy | Finish::Bark) => 5,
        ..0.5 => 6,
        ..2.0 => 8,
        _ if finish == Finish::Needles => 7,
        _ => 12,
    };
    let turned = |sides, profile: &[(f64, f64)]| Mesh::turned(DVec3::ZERO, sides, profile, finish);
    let ring = |corners: &[[f64; 2]], z: f64, girth: f64| {
        corners.iter().map(|&[x, y]| dvec3(x * girth, y * girth, z)).collect()
    };
    // Each is made in a box of side 1, standing on its foot.
    let unit = match solid.shape {
        Shape::Box | Shape::Pad | Shape::Stain => {
            let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
            Mesh::loft(
                &[ring(&corners, 0.0, 1.0), ring(&corners, 1.0, if solid.shape == Shape::Pad { 0.92 } else { 1.0 })],
                finish,
            )
        }
        Shape::Lens => {
            let corners = [[-0.5, 0.0], [-0.2, -0.46], [0.2, -0.46], [0.5, 0.0], [0.2, 0.46], [-0.2, 0.46]];
            Mesh::loft(&[ring(&corners, 0.0, 0.75), ring(&corners, 1.0, 1.0)], finish)
        }
        Shape::Drum => turned(sides, &[(0.5, 0.0), (0.5, 1.0)]),
        Shape::Cask => turned(sides, &[(0.44, 0.0), (0.5, 0.45), (0.44, 1.0)]),
        Shape::Cone => turned(sides, &[(0.5, 0.0), (0.0, 1.0)]),
        Shape::Ball => turned(sides.min(8), &[(0.0, 0.0), (0.48, 0.27), (0.46, 0.72), (0.0, 1.0)]),
        Shape::Heap => turned(sides.min(8), &[(0.5, 0.0), (0.4, 0.65), (0.0, 1.0)]),
        Shape::Rock => turned(5, &[(0.42, 0.0), (0.52, 0.5), (0.3, 1.0)]),
        Shape::Ridge => Mesh::extrusion(
            vec![dvec3(-0.5, -0.5, 0.0), dvec3(-0.5, 0.5, 0.0), dvec3(-0.5, 0.0, 1.0)],
            DVec3::X,
            finish,
        ),
        Shape::Rod => return rod(solid),
    };
    unit.warped(|point| {
        let level = solid.axis.rotate((point * size).truncate());
        solid.foot + level.extend(point.z * size.z + solid.slope.dot(level))
    })
}

fn rod(solid: &Solid) -> Mesh {
    let (half, radius_m) = (solid.axis * solid.size.x / 2.0, solid.size.y / 2.0);
    let (middle, (along, half_m)) =
        (solid.foot + DVec3::Z * radius_m, half.extend(solid.slope.dot(half)).normalize_and_length());
    let (across, sides) = (
        solid.axis.perp().extend(0.0),
        if radius_m > 0.25 {
            10
        } else if radius_m > 0.08 {
            6
        } else {
            4
        },
    );
    let upright = Mesh::turned(DVec3::ZERO, sides, &[(radius_m, -half_m), (radius_m, half_m)], solid.finish);
    upright.warped(|point| middle + across * point.x + along.cross(across) * point.y + along * point.z)
}
