//! The shape of the natural ground: washes of light and shade, and contours.

use escalade_terrain::{Bounds, DVec2, Grid, Ground, Noise};

use crate::draw::{Canvas, Path, Pen, SHADOW, Svg};

/// Every fifth contour is heavier, and bears its height.
const INDEX_EVERY: i64 = 5;

/// Samples the window about `cells` times along its longer side.
fn sampled(canvas: &Canvas, cells: f64, value: impl FnMut(DVec2) -> f64) -> Grid {
    let cell_m = (canvas.window.size().max_element() / cells).max(3.0);
    let bounds = canvas.window.grown(cell_m);
    Grid::over(Bounds { min: (bounds.min / cell_m).floor() * cell_m, ..bounds }, cell_m, value)
}

/// The unevenness of growth, and of a wash laid by hand.
pub fn mottle(svg: &mut Svg, canvas: &Canvas) {
    let growth = Noise::new(&canvas.stream, "growth", 55.0, 3);
    let lushness = sampled(canvas, 26.0, |point| growth.at(point));
    glaze(svg, canvas, lushness, [Pen::Lush, Pen::Parched], &[0.05, 0.2, 0.36]);
}

/// The like for open water.
pub fn depths(svg: &mut Svg, canvas: &Canvas) {
    let swell = Noise::new(&canvas.stream, "swell", 80.0, 2);
    glaze(svg, canvas, sampled(canvas, 24.0, |point| swell.at(point)), [Pen::Deep, Pen::Sheen], &[0.05, 0.25, 0.45]);
}

pub fn shade(svg: &mut Svg, canvas: &Canvas, ground: &Ground) {
    let sun = -SHADOW.normalize() * 4.0;
    let light = sampled(canvas, 52.0, |point| (ground.height_at(point - sun) - ground.height_at(point + sun)) / 8.0);
    glaze(svg, canvas, light, [Pen::Sunlit, Pen::Shaded], &[0.025, 0.06, 0.1, 0.15, 0.21, 0.29, 0.4, 0.55]);
}

/// Thin washes, each over the ground that passes one more level, build up to a soft shading.
/// The first pen goes where the values are above each level, and the second where they are below its negative.
fn glaze(svg: &mut Svg, canvas: &Canvas, mut grid: Grid, pens: [Pen; 2], levels: &[f64]) {
    for pen in pens {
        let most = f64::from(grid.values.iter().copied().fold(f32::MIN, f32::max));
        for &level in levels.iter().filter(|&&level| level < most) {
            let mut path = canvas.path();
            for ring in grid.rings_above(level, 0) {
                path.blob(&ring);
            }
            svg.path(pen, &path);
        }
        grid.values.iter_mut().for_each(|value| *value = -*value);
    }
}

pub struct Contours {
    pub interval_m: f64,
    /// Each line, with its height counted in intervals.
    lines: Vec<(i64, Vec<DVec2>)>,
}

impl Contours {
    pub(super) fn trace(canvas: &Canvas, ground: &Ground) -> Contours {
        const MOST_LEVELS: f64 = 26.0;
        let heights = sampled(canvas, 64.0, |point| ground.height_at(point));
        let (low, high) = heights.extremes();
        let (low, high) = (f64::from(low), f64::from(high));
        let mut intervals = (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let interval_m = intervals.find(|interval| (high - low) / interval <= MOST_LEVELS).unwrap_or(high - low);
        let within = heights.bounds();
        let mut lines = Vec::new();
        for step in (low / interval_m).ceil() as i64..=(high / interval_m).floor() as i64 {
            // Heights are whole centimetres, so this keeps a contour off ground that is level at its very height.
            for ring in heights.rings_above(step as f64 * interval_m + 0.005, 0) {
                lines.extend(opened(ring, within).into_iter().map(|line| (step, line)));
            }
        }
        Contours { interval_m, lines }
    }

    pub(super) fn draw(&self, svg: &mut Svg, canvas: &Canvas) {
        let mut layers = canvas.layers();
        for (step, line) in &self.lines {
            let path: &mut Path = layers.pen(if step % INDEX_EVERY == 0 { Pen::IndexContour } else { Pen::Contour });
            if line.first() == line.last() {
                path.blob(&line[1..])
            } else {
                path.smooth(line)
            };
        }
        svg.layers(layers);
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The heavier lines, with their heights. Higher ground is to their left.
    pub fn index_lines(&self) -> impl Iterator<Item = (f64, &[DVec2])> {
        let heavy = self.lines.iter().filter(|(step, _)| step % INDEX_EVERY == 0);
        heavy.map(|(step, line)| (*step as f64 * self.interval_m, line.as_slice()))
    }
}

/// The stretches of a ring that lie within a box. One that never leaves it repeats its first point.
fn opened(mut ring: Vec<DVec2>, within: Bounds) -> Vec<Vec<DVec2>> {
    match ring.iter().position(|&point| !within.contains(point)) {
        Some(outside) => ring.rotate_left(outside),
        None => ring.extend_from_within(..1),
    }
    ring.split(|&point| !within.contains(point)).filter(|line| line.len() > 2).map(<[_]>::to_vec).collect()
}
