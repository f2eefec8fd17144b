//! Measures and tests of shapes that several steps need.

use std::f64::consts::TAU;

pub use escalade_base::least;
use escalade_terrain::geometry::{crossing, to_mm};
pub use escalade_terrain::geometry::{outward, paces, span};
use escalade_terrain::{Bounds, DVec2, Polygon, Region};

/// The sides of anything round.
pub const ROUND_SIDES: u32 = 16;

/// The shorter and the longer side of the smallest rectangle round some points.
pub fn sides_m(points: impl IntoIterator<Item = DVec2>) -> (f64, f64) {
    let hull = Polygon::hull(points);
    let size_along = |(a, b): (DVec2, DVec2)| {
        let axis = (b - a).normalize_or(DVec2::X);
        Bounds::of(hull.points().iter().map(|p| DVec2::new(p.dot(axis), p.dot(axis.perp())))).size()
    };
    let size = least(hull.edges().map(size_along), |size| size.x * size.y).unwrap_or_default();
    (size.min_element(), size.max_element())
}

/// The mean of those two sides.
pub fn across_m(points: impl IntoIterator<Item = DVec2>) -> f64 {
    let (short, long) = sides_m(points);
    short.midpoint(long)
}

/// The items from the least cost to the greatest.
pub fn ranked<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f64) -> Vec<T> {
    let mut costed: Vec<_> = items.into_iter().map(|item| (cost(&item), item)).collect();
    costed.sort_by(|a, b| a.0.total_cmp(&b.0));
    costed.into_iter().map(|(_, item)| item).collect()
}

/// Unit vectors spread evenly round the compass, the first to the east.
pub fn compass(count: u32) -> impl Iterator<Item = DVec2> + Clone {
    (0..count).map(move |i| DVec2::from_angle(TAU * f64::from(i) / f64::from(count)))
}

/// Each corner of a closed outline, between the one before and the one after.
pub fn corners(points: &[DVec2]) -> impl Iterator<Item = [DVec2; 3]> + '_ {
    (0..points.len()).map(|i| [points.len() - 1, 0, 1].map(|step| points[(i + step) % points.len()]))
}

/// How far a wall turns at a corner, in radians: positive to the left.
pub fn turn([before, corner, after]: [DVec2; 3]) -> f64 {
    let (first, second) = (corner - before, after - corner);
    libm::atan2(first.perp_dot(second), first.dot(second))
}

/// The first and last distances along `a`–`b` at which it is within the shape.
pub fn passage(shape: &Polygon, a: DVec2, b: DVec2) -> Option<(f64, f64)> {
    if !shape.bounds().meets(Bounds::of([a, b])) {
        return None;
    }
    let ends = [(a, 0.0), (b, 1.0)].into_iter().filter(|&(end, _)| shape.contains(end)).map(|(_, share)| share);
    let (first, last) = span(shape.edges().filter_map(|(c, d)| crossing(a, b, c, d)).chain(ends));
    (first < last).then(|| (first * a.distance(b), last * a.distance(b)))
}

/// Points on a square grid that lie within the outline, about `across` to a side.
pub fn grid_within(outline: &Polygon, across: u32) -> impl Iterator<Item = DVec2> + '_ {
    let bounds = outline.bounds();
    let cell = move |i: u32| (DVec2::new(f64::from(i % across), f64::from(i / across)) + 0.5) / f64::from(across);
    (0..across * across).map(move |i| bounds.min + bounds.size() * cell(i)).filter(|&point| outline.contains(point))
}

/// Corners this close are one.
const KNOT_M: f64 = 0.02;

/// Whether an edge comes back to a corner that it has left, as it does along a hairline of ditch or of land.
pub fn is_pinched(region: &Region) -> bool {
    region.rings().map(Polygon::points).any(|points| {
        let returns = |(at, corner): (usize, &DVec2)| {
            let is_same = |other: &&DVec2| other.distance_squared(*corner) < KNOT_M * KNOT_M;
            points[at..].iter().skip_while(is_same).take(points.len().saturating_sub(3)).any(|other| is_same(&other))
        };
        points.iter().enumerate().any(returns)
    })
}

/// Merges corners so close that rounding to the millimetre may have tied them in a knot.
pub fn unknotted(region: &Region) -> Region {
    region.map_rings(|ring| {
        let mut points = ring.points().to_vec();
        points.dedup_by(|a, b| a.distance(*b) < KNOT_M);
        while points.len() > 3 && points[0].distance(points[points.len() - 1]) < KNOT_M {
            points.pop();
        }
        if points.len() < 3 { ring.clone() } else { Polygon::new(points) }
    })
}

/// Cuts off the specks that an outline loops round, or runs out to and back from, once it is rounded to the millimetre.
/// An outline that does not meet itself is left as it is.
pub fn without_loops(region: &Region) -> Region {
    region.map_rings(|ring| {
        let mut points = ring.points().to_vec();
        while let Some((from, edges, meeting)) = small_loop(&points) {
            points.rotate_left(from);
            points.splice(1..=edges, [meeting]);
            points.dedup();
            if points.first() == points.last() {
                points.pop();
            }
        }
        Polygon::new(points)
    })
}

/// An edge that is met by a later one, how much later that is, and where they meet.
fn small_loop(points: &[DVec2]) -> Option<(usize, usize, DVec2)> {
    const MOST_EDGES: usize = 12;
    const SPECK_M2: f64 = 1.0;
    let at = |nth: usize| points[nth % points.len()];
    let later = 2..=MOST_EDGES.min(points.len().saturating_sub(4));
    (0..points.len()).flat_map(|from| later.clone().map(move |edges| (from, edges))).find_map(|(from, edges)| {
        let [a, b, c, d] = [from, from + 1, from + edges, from + edges + 1].map(at);
        if !Bounds::of([a, b]).meets(Bounds::of([c, d])) {
            return None;
        }
        let meeting = if b == d { b } else { to_mm(a.lerp(b, crossing(a, b, c, d)?)) };
        let speck = Polygon::new((from + 1..=from + edges).map(at).chain([meeting]));
        (speck.area() < SPECK_M2).then_some((from, edges, meeting))
    })
}
