//! Triangle meshes, and the few closed shapes that everything is made from.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use escalade_scenery::Finish;
use escalade_terrain::{DVec2, DVec3};

/// A triangle, anticlockwise seen from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// Places in the mesh's list of points.
    pub corners: [u32; 3],
    pub finish: Finish,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub points: Vec<DVec3>,
    pub faces: Vec<Face>,
}

impl Mesh {
    pub fn corners(&self, face: &Face) -> [DVec3; 3] {
        face.corners.map(|corner| self.points[corner as usize])
    }

    /// A face's outward normal, as long as twice its area.
    pub fn across(&self, face: &Face) -> DVec3 {
        let [a, b, c] = self.corners(face);
        (b - a).cross(c - a)
    }

    /// The least and the greatest of each coordinate.
    pub fn extent(&self) -> (DVec3, DVec3) {
        self.points.iter().fold((DVec3::MAX, DVec3::MIN), |(min, max), &point| (min.min(point), max.max(point)))
    }

    /// Several meshes as one, with nothing joined.
    pub(crate) fn gathered<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> Mesh {
        let mut all = Mesh::default();
        for mesh in meshes {
            let first = all.points.len() as u32;
            all.points.extend(&mesh.points);
            all.faces
                .extend(mesh.faces.iter().map(|&face| Face { corners: face.corners.map(|at| first + at), ..face }));
        }
        all
    }

    #[must_use]
    pub(crate) fn warped(mut self, to: impl Fn(DVec3) -> DVec3) -> Mesh {
        self.points.iter_mut().for_each(|point| *point = to(*point));
        self
    }

    /// Puts each point on a place of its own in a grid, whose step is a power of two that `f32` can hold exactly.
    /// Readers join points that coincide, and where two solids touched they would find an edge with four faces.
    #[must_use]
    pub(crate) fn with_distinct_points(mut self, step: f64) -> Mesh {
        let mut taken = BTreeSet::new();
        for point in &mut self.points {
            let wanted = (*point / step).round().to_array().map(|steps| steps as i64);
            // Sideways only, so that level faces stay level.
            let ring = |far: i64| (-far..=far).flat_map(move |x| (-far..=far).map(move |y| [x, y]));
            let mut near = (0..).flat_map(ring).map(|[x, y]| [wanted[0] + x, wanted[1] + y, wanted[2]]);
            let free = near.find(|&place| taken.insert(place)).unwrap_or(wanted);
            *point = DVec3::from(free.map(|steps| steps as f64)) * step;
        }
        self
    }

    /// What a closed mesh holds, in cubic metres; negative if it is inside out.
    pub fn volume(&self) -> f64 {
        let Some(&origin) = self.points.first() else { return 0.0 };
        let cone = |face| {
            let [a, b, c] = self.corners(face).map(|corner| corner - origin);
            a.dot(b.cross(c)) / 6.0
        };
        self.faces.iter().map(cone).sum()
    }

    /// A closed skin over a run of rings, each with as many points as the others, or with one for a tip. The end
    /// rings must be wholly in sight of their first points.
    pub(crate) fn loft(rings: &[Vec<DVec3>], finish: Finish) -> Mesh {
        let mut mesh = Mesh { points: rings.concat(), faces: Vec::new() };
        let sides = rings.iter().map(Vec::len).max().unwrap_or(0) as u32;
        let mut start = 0;
        for (place, ring) in rings.iter().enumerate() {
            let count = ring.len() as u32;
            for i in start + 2..start + count {
                if place == 0 {
                    mesh.add([start, i, i - 1], finish);
                } else if place == rings.len() - 1 {
                    mesh.add([start, i - 1, i], finish);
                }
            }
            if let Some(next) = rings.get(place + 1) {
                let (here, there) = (|i| start + i % count, |i| start + count + i % next.len() as u32);
                for i in 0..sides {
                    mesh.add([here(i), here(i + 1), there(i + 1)], finish);
                    mesh.add([here(i), there(i + 1), there(i)], finish);
                }
            }
            start += count;
        }
        if mesh.volume() < 0.0 {
            mesh.faces.iter_mut().for_each(|face| face.corners.swap(1, 2));
        }
        mesh
    }

    /// An upright prism on a convex outline.
    pub(crate) fn prism(outline: &[DVec2], bottom_m: f64, top_m: f64, finish: Finish) -> Mesh {
        Mesh::loft(&[level(outline, bottom_m), level(outline, top_m)], finish)
    }

    /// A flat shape, pushed along `by`.
    pub(crate) fn extrusion(shape: Vec<DVec3>, by: DVec3, finish: Finish) -> Mesh {
        let far = shape.iter().map(|&point| point + by).collect();
        Mesh::loft(&[shape, far], finish)
    }

    /// A square bar from `a` to `b`.
    pub(crate) fn bar(a: DVec3, b: DVec3, side_m: f64, finish: Finish) -> Mesh {
        let along = (b - a).normalize_or(DVec3::Z);
        let across = along.cross(DVec3::Z).normalize_or(DVec3::X) * side_m / 2.0;
        let up = across.cross(along);
        Mesh::extrusion(vec![a - across - up, a + across - up, a + across + up, a - across + up], b - a, finish)
    }

    /// A thing turned about an upright axis. The profile is of (radius, height above `foot`); a radius of 0 is a tip.
    pub(crate) fn turned(foot: DVec3, sides: u32, profile: &[(f64, f64)], finish: Finish) -> Mesh {
        let ring = |&(radius, height): &(f64, f64)| {
            let corner = |i| foot + (DVec2::from_angle(TAU * f64::from(i) / f64::from(sides)) * radius).extend(height);
            (0..if radius == 0.0 { 1 } else { sides }).map(corner).collect()
        };
        Mesh::loft(&profile.iter().map(ring).collect::<Vec<_>>(), finish)
    }

    /// Adds a triangle, unless two of its corners are one point.
    pub(crate) fn add(&mut self, corners: [u32; 3], finish: Finish) {
        let [a, b, c] = corners;
        if a != b && b != c && c != a {
            self.faces.push(Face { corners, finish });
        }
    }

    /// Adds a flat, convex face with points of its own.
    pub(crate) fn add_polygon(&mut self, corners: &[DVec3], finish: Finish) {
        let first = self.points.len() as u32;
        self.points.extend(corners);
        (first + 2..self.points.len() as u32).for_each(|i| self.add([first, i - 1, i], finish));
    }
}

/// An outline, lifted to a height.
pub(crate) fn level(outline: &[DVec2], height_m: f64) -> Vec<DVec3> {
    outline.iter().map(|point| point.extend(height_m)).collect()
}
