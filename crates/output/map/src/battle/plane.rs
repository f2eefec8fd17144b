//! The picture's own axes, and a lattice of samples over it for what changes slowly from pixel to pixel.

use escalade_terrain::{Bounds, DVec2, Grid, Polygon};
use glam::{Vec2, Vec4, vec2};

use super::Frame;
use super::lanes::{LANES, transposed};
use crate::SQUARE_M;

/// Metres right and down. Its origin is the world's, so that pictures cut from one lattice agree.
#[derive(Clone, Copy)]
pub struct Plane {
    right: DVec2,
}

impl Plane {
    pub fn of(frame: &Frame) -> Plane {
        Plane { right: frame.right }
    }

    /// A point or a direction.
    #[inline]
    pub fn turned(self, world: DVec2) -> DVec2 {
        DVec2::new(self.right.dot(world), -self.right.perp_dot(world))
    }

    #[inline]
    pub fn point(self, world: DVec2) -> Vec2 {
        self.turned(world).as_vec2()
    }

    #[inline]
    pub fn world(self, point: Vec2) -> DVec2 {
        self.right * f64::from(point.x) - self.right.perp() * f64::from(point.y)
    }
}

/// Finds where the lines of some rings cross a row, from the left. Between each pair is inside.
pub fn crossings(rings: &[Vec<Vec2>], y: f32, found: &mut Vec<f32>) {
    found.clear();
    for ring in rings {
        let Some(mut from) = ring.last() else { continue };
        for to in ring {
            if (from.y > y) != (to.y > y) {
                found.push(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
            }
            from = to;
        }
    }
    found.sort_unstable_by(f32::total_cmp);
}

/// Pixels or samples in rows.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub plane: Plane,
    /// The middle of the top left one.
    pub first: Vec2,
    pub cell_m: f32,
    pub columns: usize,
    pub rows: usize,
}

impl Lattice {
    /// Over a frame and so many squares round it.
    pub fn over(frame: &Frame, per_square: u32, margin: u32) -> Lattice {
        let (plane, cell_m) = (Plane::of(frame), SQUARE_M / f64::from(per_square));
        let first = (plane.turned(frame.origin) - f64::from(margin) * SQUARE_M + cell_m / 2.0).as_vec2();
        let [columns, rows] = frame.squares.map(|squares| ((squares + 2 * margin) * per_square) as usize);
        Lattice { plane, first, cell_m: cell_m as f32, columns, rows }
    }

    pub fn count(&self) -> usize {
        self.columns * self.rows
    }

    #[inline]
    pub fn point(&self, column: usize, row: usize) -> Vec2 {
        self.first + vec2(column as f32, row as f32) * self.cell_m
    }

    pub fn points(&self) -> impl Iterator<Item = Vec2> + '_ {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| self.point(column, row)))
    }

    /// The box round it in the world.
    pub fn window(&self) -> Bounds {
        let corners = [(0, 0), (self.columns, 0), (0, self.rows), (self.columns, self.rows)];
        Bounds::of(corners.map(|(column, row)| self.plane.world(self.point(column, row))))
    }

    /// The columns whose middles lie between two places across.
    #[inline]
    pub fn columns_in(&self, from: f32, to: f32) -> std::ops::Range<usize> {
        let column = |x: f32| (((x - self.first.x) / self.cell_m + 1.0) as usize).min(self.columns);
        column(from)..column(to)
    }

    #[inline]
    pub fn rows_in(&self, from: f32, to: f32) -> std::ops::Range<usize> {
        let row = |y: f32| (((y - self.first.y) / self.cell_m + 1.0) as usize).min(self.rows);
        row(from)..row(to)
    }

    /// Visits each sample within some rings of the world, with its place in the plane.
    pub fn fill<'a>(&self, rings: impl IntoIterator<Item = &'a [DVec2]>, mut visit: impl FnMut(usize, Vec2)) {
        let rings: Vec<Vec<Vec2>> =
            rings.into_iter().map(|ring| ring.iter().map(|&corner| self.plane.point(corner)).collect()).collect();
        let (top, bottom) =
            rings.iter().flatten().fold((f32::MAX, f32::MIN), |it, at| (it.0.min(at.y), it.1.max(at.y)));
        let mut spans = Vec::new();
        for row in self.rows_in(top, bottom) {
            crossings(&rings, self.point(0, row).y, &mut spans);
            for &[from, to] in spans.as_chunks().0 {
                self.columns_in(from, to)
                    .for_each(|column| visit(row * self.columns + column, self.point(column, row)));
            }
        }
    }

    /// Each sample's distance from the regions' edges, negative inside them.
    pub fn distances(&self, regions: &[escalade_terrain::Region]) -> Vec<f32> {
        let turned = |ring: &Polygon| Polygon::new(ring.points().iter().map(|&corner| self.plane.turned(corner)));
        let regions: Vec<_> = regions.iter().map(|region| region.map_rings(turned)).collect();
        let (cell_m, first) = (DVec2::splat(self.cell_m.into()), self.first.as_dvec2());
        Grid { columns: self.columns, rows: self.rows, cell_m, first, values: vec![0.0; self.count()] }
            .distances(&regions)
            .values
    }

    /// Two box blurs each way, each of this radius.
    pub fn blurred(&self, values: &[f32], radius_m: f32) -> Vec<f32> {
        let reach = ((radius_m / self.cell_m).round() as usize).max(1);
        let (columns, share) = (self.columns, 1.0 / (2 * reach + 1) as f64);
        let (mut from, mut to) = (values.to_vec(), values.to_vec());
        for _ in 0..2 {
            for (from, to) in from.chunks_exact(columns).zip(to.chunks_exact_mut(columns)) {
                let at = |column: usize| f64::from(from[column.saturating_sub(reach).min(columns - 1)]);
                let mut sum: f64 = (0..=2 * reach).map(at).sum();
                for (column, to) in to.iter_mut().enumerate() {
                    *to = (sum * share) as f32;
                    sum += at(column + 2 * reach + 1) - at(column);
                }
            }
            let row = |nth: usize| &to[nth.saturating_sub(reach).min(self.rows - 1) * columns..][..columns];
            let mut sums = vec![0.0_f64; columns];
            (0..=2 * reach).for_each(|nth| sums.iter_mut().zip(row(nth)).for_each(|(sum, &it)| *sum += f64::from(it)));
            for (nth, from) in from.chunks_exact_mut(columns).enumerate() {
                let moves = row(nth + 2 * reach + 1).iter().zip(row(nth));
                for ((from, sum), (&comes, &goes)) in from.iter_mut().zip(&mut sums).zip(moves) {
                    *from = (*sum * share) as f32;
                    *sum += f64::from(comes) - f64::from(goes);
                }
            }
        }
        from
    }
}

/// Reads samples at the pixels between them.
pub struct Enlarger {
    columns: usize,
    /// For each column or row of pixels: the sample before it, and how far past that it lies.
    pub spans: Vec<(u32, f32)>,
}

impl Enlarger {
    pub fn new(pixels: &Lattice, samples: &Lattice) -> Enlarger {
        let start = f64::from(((pixels.first.x - samples.first.x) / samples.cell_m * 1024.0).round()) / 1024.0;
        let span = |pixel: usize| {
            let place = start + pixel as f64 * f64::from(pixels.cell_m / samples.cell_m);
            (place as u32, place.fract() as f32)
        };
        Enlarger {
            columns: samples.columns,
            spans: (0..pixels.columns.max(pixels.rows).next_multiple_of(LANES)).map(span).collect(),
        }
    }

    /// The samples along one row of pixels.
    pub fn along<const N: usize>(&self, samples: &[[Vec4; N]], row: usize) -> Vec<[Vec4; N]> {
        let (above, down) = self.spans[row];
        let (upper, lower) = samples[above as usize * self.columns..].split_at(self.columns);
        upper.iter().zip(lower).map(|(upper, lower)| between(upper, lower, down)).collect()
    }
}

/// Each of the channels of a row of samples, at the four pixels that have these spans.
#[inline(always)]
pub fn enlarged<const N: usize>(samples: &[[Vec4; N]], spans: &[(u32, f32); LANES]) -> [[Vec4; 4]; N] {
    let mut channels = [[Vec4::ZERO; LANES]; N];
    for (lane, &(left, across)) in spans.iter().enumerate() {
        let sample = between(&samples[left as usize], &samples[left as usize + 1], across);
        for nth in 0..N {
            channels[nth][lane] = sample[nth];
        }
    }
    for four in &mut channels {
        *four = transposed(*four);
    }
    channels
}

#[inline(always)]
fn between<const N: usize>(from: &[Vec4; N], to: &[Vec4; N], share: f32) -> [Vec4; N] {
    let mut mixed = *from;
    for nth in 0..N {
        mixed[nth] += (to[nth] - from[nth]) * share;
    }
    mixed
}
