//! A closed outline with no holes.

use std::f64::consts::TAU;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bounds, crossing, nearest_on_segment, to_mm};

/// Corners in anticlockwise order, so the inside is to the left of each edge. The first is not repeated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<DVec2>", into = "Vec<DVec2>")]
#[schemars(with = "Vec<[f64; 2]>")]
pub struct Polygon {
    points: Vec<DVec2>,
    bounds: Bounds,
}

impl Polygon {
    /// Takes corners in either order, and rounds them to the millimetre.
    pub fn new(points: impl IntoIterator<Item = DVec2>) -> Polygon {
        let mut points: Vec<DVec2> = points.into_iter().map(to_mm).collect();
        if signed_area(&points) < 0.0 {
            points.reverse();
        }
        Polygon { bounds: Bounds::of(points.iter().copied()), points }
    }

    /// `length` runs along the unit vector `axis`, and `width` across it. The first edge runs along `axis`.
    pub fn rectangle(centre: DVec2, axis: DVec2, length: f64, width: f64) -> Polygon {
        let (along, across) = (axis * length / 2.0, axis.perp() * width / 2.0);
        Polygon::new([-along - across, along - across, along + across, across - along].map(|corner| centre + corner))
    }

    /// A rectangle with `a`–`b` as its centre line.
    pub fn strip(a: DVec2, b: DVec2, width: f64) -> Polygon {
        Polygon::rectangle(a.midpoint(b), (b - a).normalize_or(DVec2::X), a.distance(b), width)
    }

    /// A round thing: its corners lie on the circle, the first in the direction `angle`.
    pub fn regular(centre: DVec2, radius: f64, sides: u32, angle: f64) -> Polygon {
        let corner = |side| centre + DVec2::from_angle(angle + TAU * f64::from(side) / f64::from(sides)) * radius;
        Polygon::new((0..sides).map(corner))
    }

    /// The least convex outline round some points.
    pub fn hull(points: impl IntoIterator<Item = DVec2>) -> Polygon {
        let mut coords: Vec<_> = points.into_iter().map(|point| geo::coord! { x: point.x, y: point.y }).collect();
        let ring = geo::convex_hull::quick_hull(&mut coords);
        Polygon::new(ring.coords().skip(1).map(|corner| DVec2::new(corner.x, corner.y)))
    }

    /// The least convex outline round some others.
    pub fn hull_of<'a>(outlines: impl IntoIterator<Item = &'a Polygon>) -> Polygon {
        Polygon::hull(outlines.into_iter().flat_map(Polygon::points).copied())
    }

    #[inline]
    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Each edge from corner `i` to the next, ending with the one that closes the outline.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
        let closing = self.points.last().zip(self.points.first());
        self.points.windows(2).map(|edge| (edge[0], edge[1])).chain(closing.map(|(&a, &b)| (a, b)))
    }

    /// The outline as a line that ends where it began.
    pub fn ring(&self) -> Vec<DVec2> {
        self.points.iter().chain(self.points.first()).copied().collect()
    }

    pub fn area(&self) -> f64 {
        signed_area(&self.points)
    }

    pub fn perimeter(&self) -> f64 {
        self.edges().map(|(a, b)| a.distance(b)).sum()
    }

    pub fn centroid(&self) -> DVec2 {
        let (origin, area) = (self.bounds.centre(), self.area());
        if area < 1e-9 {
            return origin;
        }
        let moment = |(a, b): (DVec2, DVec2)| (a + b - 2.0 * origin) * (a - origin).perp_dot(b - origin);
        origin + self.edges().map(moment).sum::<DVec2>() / (6.0 * area)
    }

    #[inline]
    pub fn contains(&self, point: DVec2) -> bool {
        self.bounds.contains(point) && self.winds_round(point)
    }

    /// Counts the edges that a ray to the east cuts. It is the planner's hottest loop.
    fn winds_round(&self, point: DVec2) -> bool {
        let Some(mut a) = self.points.last() else { return false };
        let (mut is_inside, mut was_above) = (false, a.y > point.y);
        for b in &self.points {
            let is_above = b.y > point.y;
            if is_above != was_above {
                is_inside ^= ((*b - *a).perp_dot(point - *a) > 0.0) == is_above;
            }
            (a, was_above) = (b, is_above);
        }
        is_inside
    }

    /// The point of the outline that is nearest to `point`.
    pub fn nearest_on_edge(&self, point: DVec2) -> DVec2 {
        let nearer = |best: (f64, DVec2), (a, b)| {
            let on_edge = nearest_on_segment(point, a, b);
            let far = on_edge.distance_squared(point);
            if far < best.0 { (far, on_edge) } else { best }
        };
        self.edges().fold((f64::INFINITY, point), nearer).1
    }

    /// The distance to the outline: negative inside.
    pub fn signed_distance(&self, point: DVec2) -> f64 {
        let distance = point.distance(self.nearest_on_edge(point));
        if self.contains(point) { -distance } else { distance }
    }

    /// Whether the point lies inside, or less than `margin` outside.
    #[inline]
    pub fn is_near(&self, point: DVec2, margin: f64) -> bool {
        self.bounds.grown(margin).contains(point) && self.signed_distance(point) < margin
    }

    /// Whether the segment touches the outline or lies inside it.
    pub fn meets_segment(&self, a: DVec2, b: DVec2) -> bool {
        self.bounds.meets(Bounds { min: a.min(b), max: a.max(b) })
            && (self.contains(a) || self.edges().any(|(c, d)| crossing(a, b, c, d).is_some()))
    }

    /// Whether the two touch or overlap.
    pub fn meets(&self, other: &Polygon) -> bool {
        self.bounds.meets(other.bounds)
            && (self.points.first().is_some_and(|&corner| other.contains(corner))
                || other.edges().any(|(a, b)| self.meets_segment(a, b)))
    }

    /// Every edge moved out by `margin` (in, if negative), corner for corner. For convex shapes and small margins;
    /// [`Region::grown`](super::Region::grown) is slower, and right for any shape.
    #[must_use]
    pub fn offset(&self, margin: f64) -> Polygon {
        let count = self.points.len();
        Polygon::new((0..count).map(|i| {
            let [before, corner, after] = [count - 1, 0, 1].map(|step| self.points[(i + step) % count]);
            let [first, second] = [corner - before, after - corner].map(|edge| -edge.normalize_or_zero().perp());
            corner + (first + second) * margin / (1.0 + first.dot(second)).max(0.1)
        }))
    }
}

fn signed_area(points: &[DVec2]) -> f64 {
    let Some((&first, rest)) = points.split_first() else { return 0.0 };
    rest.windows(2).map(|edge| (edge[0] - first).perp_dot(edge[1] - first)).sum::<f64>() / 2.0
}

impl TryFrom<Vec<DVec2>> for Polygon {
    type Error = &'static str;

    fn try_from(points: Vec<DVec2>) -> Result<Self, Self::Error> {
        if points.len() < 3 { Err("a polygon needs three corners or more") } else { Ok(Polygon::new(points)) }
    }
}

impl From<Polygon> for Vec<DVec2> {
    fn from(polygon: Polygon) -> Self {
        polygon.points
    }
}
