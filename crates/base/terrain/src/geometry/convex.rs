//! Cutting convex outlines. Corners are not rounded, so that the pieces fit exactly.

use glam::DVec2;

use super::Polygon;

/// Anything thinner is left out: it would not survive being written to a file.
const THINNEST_M: f64 = 0.004;

/// What lies on the side of `point` that the unit vector `toward` points to. Empty if that is next to nothing.
pub fn beyond(outline: &[DVec2], point: DVec2, toward: DVec2) -> Vec<DVec2> {
    let side = |corner: DVec2| Some((corner - point).dot(toward)).filter(|far| far.abs() > THINNEST_M).unwrap_or(0.0);
    if outline.iter().all(|&corner| side(corner) <= 0.0) {
        return Vec::new();
    }
    let mut kept = Vec::new();
    for (i, &a) in outline.iter().enumerate() {
        let b = outline[(i + 1) % outline.len()];
        if side(a) >= 0.0 {
            kept.push(a);
        }
        if side(a) * side(b) < 0.0 {
            kept.push(a.lerp(b, side(a) / (side(a) - side(b))));
        }
    }
    kept
}

/// What lies from `near_m` to `far_m` past `point`, along the unit vector `way`.
pub fn slice(outline: &[DVec2], point: DVec2, way: DVec2, near_m: f64, far_m: f64) -> Vec<DVec2> {
    beyond(&beyond(outline, point + way * near_m, way), point + way * far_m, -way)
}

/// The convex pieces of the outline that lie outside a convex hole, and the piece within it. None if none is within.
pub fn split(outline: &[DVec2], hole: &Polygon) -> Option<(Vec<Vec<DVec2>>, Vec<DVec2>)> {
    let mut within = outline.to_vec();
    let mut outside = Vec::new();
    for (a, b) in hole.edges().filter(|(a, b)| a != b) {
        let inward = (b - a).normalize().perp();
        outside.extend(Some(beyond(&within, a, -inward)).filter(|piece| !piece.is_empty()));
        within = Some(beyond(&within, a, inward)).filter(|piece| !piece.is_empty())?;
    }
    Some((outside, within))
}

/// The outline less a convex hole, as convex pieces.
pub fn without(outline: &[DVec2], hole: &Polygon) -> Vec<Vec<DVec2>> {
    split(outline, hole).map_or_else(|| vec![outline.to_vec()], |(outside, _)| outside)
}

/// How far from `point`, along the unit vector `way`, a line enters and leaves the outline.
pub fn span(outline: &Polygon, point: DVec2, way: DVec2) -> Option<(f64, f64)> {
    let met = outline.edges().filter_map(|(a, b)| {
        let (from, to) = (way.perp_dot(a - point), way.perp_dot(b - point));
        ((from < 0.0) != (to < 0.0)).then(|| (a.lerp(b, from / (from - to)) - point).dot(way))
    });
    let (near, far) = super::span(met);
    (far - near > THINNEST_M).then_some((near, far))
}

/// The unit vector along which a convex outline lies when it is narrowest, and its breadth across that.
pub fn breadth(outline: &Polygon) -> (DVec2, f64) {
    let across = |(a, b): (DVec2, DVec2)| {
        let way = (b - a).try_normalize()?;
        // Both sides are measured, since rounding may have turned a short edge.
        let offsets = || outline.points().iter().map(|&corner| way.perp_dot(corner - a));
        Some((way, offsets().fold(0.0, f64::max) - offsets().fold(0.0, f64::min)))
    };
    outline.edges().filter_map(across).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((DVec2::X, 0.0))
}
