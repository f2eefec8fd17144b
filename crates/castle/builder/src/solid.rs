//! Blocks and lines, and cutting gaps in them.

use escalade_castle::Block;
use escalade_terrain::geometry::{convex, mm, reach, to_mm};
use escalade_terrain::{DVec2, DVec3, Polygon};

pub fn block(outline: Polygon, bottom_m: f64, top_m: f64) -> Block {
    Block { outline, bottom_m: mm(bottom_m), top_m: mm(top_m) }
}

/// A block on each edge of an outline, as far in as the same edge of another.
pub fn ring_wall(outer: &Polygon, inner: &Polygon, bottom_m: f64, top_m: f64) -> Vec<Block> {
    let wall = |((a, b), (c, d))| block(Polygon::new([a, b, d, c]), bottom_m, top_m);
    outer.edges().zip(inner.edges()).map(wall).collect()
}

/// A point in space, to the millimetre.
pub fn place(point: DVec2, height_m: f64) -> DVec3 {
    to_mm(point).extend(mm(height_m))
}

/// A unit vector, in few enough digits to save.
pub fn heading(direction: DVec2) -> DVec2 {
    (direction * 1e4).round() / 1e4
}

/// The unit vector along the longest edge, or the first of several that are much alike.
pub fn long_axis(outline: &Polygon) -> DVec2 {
    let runs = outline.edges().map(|(a, b)| b - a);
    runs.fold(DVec2::ZERO, |best, run| if run.length() > best.length() + 0.05 { run } else { best })
        .normalize_or(DVec2::X)
}

/// How far an outline reaches along a unit vector, measured from the origin: the least, then the most.
pub fn extent(outline: &Polygon, axis: DVec2) -> (f64, f64) {
    reach(outline.points(), axis)
}

/// The outline that some cut corners make, unless it is a sliver that rounding might turn inside out.
pub fn outline_of(mut corners: Vec<DVec2>) -> Option<Polygon> {
    const THINNEST_M: f64 = 0.01;
    corners.dedup_by(|a, b| a.distance_squared(*b) < 1e-5);
    let outline = Polygon::new(corners);
    (outline.area() > THINNEST_M * outline.bounds().size().max_element().max(0.1)).then_some(outline)
}

/// The part of an outline between two lines across `axis`; or all of it, if next to none lies there.
pub fn band(outline: &Polygon, axis: DVec2, from_m: f64, to_m: f64) -> Polygon {
    let (least, most) = extent(outline, axis);
    let corners = convex::slice(outline.points(), DVec2::ZERO, axis, from_m.max(least - 1.0), to_m.min(most + 1.0));
    outline_of(corners).unwrap_or_else(|| outline.clone())
}

/// Takes a gap out of some blocks, leaving what is beside, below and above it.
pub fn cut(blocks: &mut Vec<Block>, gap: &Block) {
    const THINNEST_COURSE_M: f64 = 0.05;
    let mut remnants = Vec::new();
    blocks.retain(|old| {
        let level_with = old.bottom_m < gap.top_m && gap.bottom_m < old.top_m;
        let near = level_with && old.outline.bounds().meets(gap.outline.bounds());
        let Some((beside, within)) = near.then(|| convex::split(old.outline.points(), &gap.outline)).flatten() else {
            return true;
        };
        let Some(within) = outline_of(within) else { return true };
        remnants.extend(beside.into_iter().filter_map(outline_of).map(|side| block(side, old.bottom_m, old.top_m)));
        for (bottom_m, top_m) in [(old.bottom_m, gap.bottom_m), (gap.top_m, old.top_m)] {
            remnants.extend((top_m - bottom_m > THINNEST_COURSE_M).then(|| block(within.clone(), bottom_m, top_m)));
        }
        false
    });
    blocks.append(&mut remnants);
}

/// The stretches of a line that lie outside some convex gaps.
pub fn line_without(line: &[DVec2], gaps: &[&Polygon]) -> Vec<Vec<DVec2>> {
    const SHORTEST_M: f64 = 0.25;
    let mut stretches: Vec<Vec<DVec2>> = Vec::new();
    for leg in line.windows(2) {
        let (way, length_m) = (leg[1] - leg[0]).normalize_and_length();
        let crossed = gaps.iter().filter_map(|gap| convex::span(gap, leg[0], way));
        let mut skipped: Vec<_> = crossed.filter(|&(near, far)| far > 0.0 && near < length_m).collect();
        skipped.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut from_m = 0.0_f64;
        for (near, far) in skipped.into_iter().chain([(length_m, length_m)]) {
            if near - from_m >= SHORTEST_M {
                let [start, end] = [from_m, near].map(|at_m| to_mm(leg[0] + way * at_m));
                match stretches.last_mut().filter(|last| last[last.len() - 1].distance(start) < 0.01) {
                    Some(last) => last.push(end),
                    None => stretches.push(vec![start, end]),
                }
            }
            from_m = from_m.max(far);
        }
    }
    stretches
}

/// Distances measured from a point on a piece: across it to the left, and in along its axis.
#[derive(Clone, Copy)]
pub struct Frame {
    pub origin: DVec2,
    pub inward: DVec2,
    /// How far the axis runs.
    pub depth_m: f64,
}

impl Frame {
    pub fn along([outside, inside]: [DVec2; 2]) -> Frame {
        let (inward, depth_m) = (inside - outside).normalize_and_length();
        Frame { origin: outside, inward, depth_m }
    }

    pub fn left(self) -> DVec2 {
        self.inward.perp()
    }

    pub fn at(self, across_m: f64, in_m: f64) -> DVec2 {
        self.origin + self.left() * across_m + self.inward * in_m
    }

    pub fn rectangle(self, [right, left]: [f64; 2], [near, far]: [f64; 2]) -> Polygon {
        Polygon::new([(right, near), (right, far), (left, far), (left, near)].map(|(across, at)| self.at(across, at)))
    }

    /// How far an outline reaches to the left of the axis.
    pub fn half_width_m(self, outline: &Polygon) -> f64 {
        extent(outline, self.left()).1 - self.origin.dot(self.left())
    }
}
