//! Sums and differences of closed meshes. This is all that knows of the library that works them out.

use escalade_terrain::{Bounds, DVec2, DVec3, Polygon, dvec2, dvec3};
use manifold_rust::linalg::Vec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{Error, MeshGL64};

use crate::{Face, Finish, Mesh};

#[derive(Clone)]
pub struct Solid(Manifold);

impl Solid {
    /// A mesh that is not closed, as an edited castle file may give, is taken as its convex hull.
    pub fn of(mesh: &Mesh) -> Solid {
        let solid = Manifold::from_mesh_gl64(&MeshGL64 {
            num_prop: 3,
            vert_properties: mesh.points.iter().flat_map(DVec3::to_array).collect(),
            tri_verts: mesh.faces.iter().flat_map(|face| face.corners.map(u64::from)).collect(),
            ..MeshGL64::default()
        });
        if solid.status() == Error::NoError {
            return Solid(solid);
        }
        Solid::round(mesh.points.iter().copied())
    }

    /// The convex hull of some points.
    pub fn round(points: impl Iterator<Item = DVec3>) -> Solid {
        let corners = points.filter(|point| point.is_finite());
        Solid(Manifold::hull(&corners.map(|point| Vec3::new(point.x, point.y, point.z)).collect::<Vec<_>>()))
    }

    /// It is quickest when neighbours in the list are neighbours in space.
    pub fn sum(solids: impl IntoIterator<Item = Solid>) -> Solid {
        let mut solids: Vec<Solid> = solids.into_iter().filter(|solid| !solid.0.is_empty()).collect();
        while solids.len() > 1 {
            let mut left = std::mem::take(&mut solids).into_iter();
            while let Some(first) = left.next() {
                solids.push(match left.next() {
                    Some(second) => Solid(first.0.union(&second.0)),
                    None => first,
                });
            }
        }
        solids.pop().unwrap_or(Solid(Manifold::empty()))
    }

    pub fn fused(meshes: &[Mesh]) -> Solid {
        Solid::sum(meshes.iter().map(Solid::of))
    }

    #[must_use]
    pub fn less(self, other: &Solid) -> Solid {
        if other.0.is_empty() { self } else { Solid(self.0.difference(&other.0)) }
    }

    /// What lies within a box.
    #[must_use]
    pub fn within(&self, min: DVec3, max: DVec3) -> Solid {
        let (own_min, own_max) = self.extent();
        if self.0.is_empty() || (min.cmple(own_min) & max.cmpge(own_max)).all() {
            return self.clone();
        }
        let (min, max) = (min.max(own_min - 1.0), max.min(own_max + 1.0));
        if min.cmpge(max).any() {
            return Solid(Manifold::empty());
        }
        let outline = [dvec2(min.x, min.y), dvec2(max.x, min.y), dvec2(max.x, max.y), dvec2(min.x, max.y)];
        Solid(self.0.intersection(&Solid::of(&Mesh::prism(&outline, min.z, max.z, Finish::Masonry)).0))
    }

    #[must_use]
    pub fn between(&self, bottom: f64, top: f64) -> Solid {
        self.within(DVec3::MIN.with_z(bottom), DVec3::MAX.with_z(top))
    }

    /// `to` must not mirror it.
    #[must_use]
    pub fn warped(&self, to: impl Fn(DVec3) -> DVec3) -> Solid {
        Solid(self.0.warp(|point| {
            let moved = to(dvec3(point.x, point.y, point.z));
            *point = Vec3::new(moved.x, moved.y, moved.z);
        }))
    }

    /// Its separate lumps that hold more than `least`, the largest first. Sealed hollows are filled.
    pub fn lumps(&self, least: f64) -> Vec<Solid> {
        // The library's own volume has no sign, so it cannot tell a hollow from a lump.
        let mut lumps: Vec<_> = self.0.decompose().into_iter().map(Solid).map(|it| (it.mesh().volume(), it)).collect();
        lumps.sort_by(|a, b| b.0.total_cmp(&a.0));
        lumps.into_iter().filter(|(volume, _)| *volume > least).map(|(_, lump)| lump).collect()
    }

    pub fn extent(&self) -> (DVec3, DVec3) {
        let bounds = self.0.bounding_box();
        (dvec3(bounds.min.x, bounds.min.y, bounds.min.z), dvec3(bounds.max.x, bounds.max.y, bounds.max.z))
    }

    pub fn bounds(&self) -> Bounds {
        let (min, max) = self.extent();
        Bounds { min: min.truncate(), max: max.truncate() }
    }

    /// The least convex outline round its plan.
    pub fn hull(&self) -> Polygon {
        Polygon::hull(self.0.as_impl().vert_pos.iter().map(|point| dvec2(point.x, point.y)))
    }

    /// The rings, outer and inner alike, in which a level plane cuts it.
    pub fn section(&self, height: f64) -> Vec<Polygon> {
        let rings = self.0.slice(height).to_polygons();
        rings.iter().map(|ring| Polygon::new(ring.iter().map(|point| DVec2::new(point.x, point.y)))).collect()
    }

    /// The area of what lies within `width` of the edge, where a level plane cuts it.
    pub fn rim_area(&self, height: f64, width: f64) -> f64 {
        const MITRED: i32 = 2;
        let section = self.0.slice(height);
        section.area() - section.offset_with_params(-width, MITRED, 2.0, 0).area()
    }

    pub fn mesh(&self) -> Mesh {
        let mesh = self.0.get_mesh_gl64(-1);
        let face = |corners: &[u64; 3]| Face { corners: corners.map(|at| at as u32), finish: Finish::Masonry };
        Mesh {
            points: mesh.vert_properties.chunks(mesh.num_prop.max(3) as usize).map(DVec3::from_slice).collect(),
            faces: mesh.tri_verts.as_chunks().0.iter().map(face).collect(),
        }
    }
}
