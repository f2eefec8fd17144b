//! Segments, and paths made of them.

use glam::DVec2;

/// The point of the segment `a`–`b` that is nearest to `point`.
#[inline]
pub fn nearest_on_segment(point: DVec2, a: DVec2, b: DVec2) -> DVec2 {
    let run = b - a;
    let length_squared = run.length_squared();
    if length_squared == 0.0 { a } else { a + run * ((point - a).dot(run) / length_squared).clamp(0.0, 1.0) }
}

#[inline]
pub fn distance_to_segment(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    point.distance(nearest_on_segment(point, a, b))
}

/// Infinite for a path of fewer than two points.
pub fn distance_to_path(point: DVec2, path: &[DVec2]) -> f64 {
    path.windows(2).map(|leg| distance_to_segment(point, leg[0], leg[1])).fold(f64::INFINITY, f64::min)
}

/// How far along `a`–`b`, from 0 to 1, it meets `c`–`d`. Parallel segments do not meet.
#[inline]
pub fn crossing(a: DVec2, b: DVec2, c: DVec2, d: DVec2) -> Option<f64> {
    let turn = (b - a).perp_dot(d - c);
    if turn == 0.0 {
        return None;
    }
    let (on_first, on_second) = ((c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn);
    ((0.0..=1.0).contains(&on_first) && (0.0..=1.0).contains(&on_second)).then_some(on_first)
}

pub fn path_length(path: &[DVec2]) -> f64 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The point `distance` along a path of two points or more, held to its ends, and the direction there.
pub fn along(path: &[DVec2], distance: f64) -> (DVec2, DVec2) {
    let mut left = distance.max(0.0);
    let mut direction = DVec2::X;
    for leg in path.windows(2) {
        let length = leg[0].distance(leg[1]);
        direction = (leg[1] - leg[0]).normalize_or(direction);
        if left <= length {
            return (leg[0] + direction * left, direction);
        }
        left -= length;
    }
    (path[path.len() - 1], direction)
}

/// Whether two sides of a closed line meet, other than neighbours at their corner.
pub fn crosses_itself(corners: &[DVec2]) -> bool {
    let count = corners.len();
    let side = |i: usize| (corners[i], corners[(i + 1) % count]);
    (0..count).any(|i| {
        (i + 2..count - usize::from(i == 0)).any(|j| crossing(side(i).0, side(i).1, side(j).0, side(j).1).is_some())
    })
}

/// The least and the most that some points reach along a unit vector.
#[inline]
pub fn reach(points: &[DVec2], way: DVec2) -> (f64, f64) {
    span(points.iter().map(|point| point.dot(way)))
}

/// The least and the greatest of some values.
#[inline]
pub fn span(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// Points from `a` to `b`, both included, at most `step_m` apart.
pub fn paces(a: DVec2, b: DVec2, step_m: f64) -> impl Iterator<Item = DVec2> + Clone {
    let steps = (a.distance(b) / step_m).ceil().max(1.0);
    (0..=steps as u32).map(move |i| a.lerp(b, f64::from(i) / steps))
}

/// The unit vector to the right of `a`–`b`, which is out of an anticlockwise outline.
#[inline]
pub fn outward(a: DVec2, b: DVec2) -> DVec2 {
    -(b - a).normalize_or(DVec2::X).perp()
}
