//! The outlines of a grid's high parts, by marching squares.

use std::collections::BTreeMap;

use glam::{DVec2, dvec2};

use super::Grid;
use crate::Region;

/// A column and a row, which may be one step outside the grid.
type Sample = (i32, i32);

/// Where an outline passes between two samples: the one inside it, then the one outside.
type Gap = (Sample, Sample);

impl Grid {
    /// Where the values pass `level`, with rounded outlines. Those that reach the edge close a cell beyond it.
    pub fn regions_above(&self, level: f64) -> Vec<Region> {
        Region::within(&self.rings_above(level, 1))
    }

    /// The same as bare rings, with their corners cut off `roundings` times.
    pub fn rings_above(&self, level: f64, roundings: u32) -> Vec<Vec<DVec2>> {
        let level = level as f32;
        let mut links = self.links(level);
        let mut rings = Vec::new();
        while let Some((start, mut gap)) = links.pop_first() {
            let mut ring = vec![self.crossing(start, level)];
            while let Some(next) = links.remove(&gap) {
                ring.push(self.crossing(gap, level));
                gap = next;
            }
            rings.push((0..roundings).fold(ring, |ring, _| rounded(&ring)));
        }
        rings
    }

    /// For each gap, the next one along its outline.
    fn links(&self, level: f32) -> BTreeMap<Gap, Gap> {
        let mut links = BTreeMap::new();
        let is_inside = |corner| self.sample(corner).is_some_and(|value| value > level);
        for row in -1..self.rows as i32 {
            let mut inside = [false; 4];
            for column in -1..self.columns as i32 {
                let corners = [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)];
                inside = [inside[1], is_inside(corners[1]), is_inside(corners[2]), inside[2]];
                if inside == [inside[0]; 4] {
                    continue;
                }
                for leaving in (0..4).filter(|&side| inside[side] && !inside[(side + 1) % 4]) {
                    let back =
                        (2..=4).map(|step| (leaving + step) % 4).find(|&corner| inside[corner]).unwrap_or(leaving);
                    links.insert(
                        (corners[leaving], corners[(leaving + 1) % 4]),
                        (corners[back], corners[(back + 3) % 4]),
                    );
                }
            }
        }
        links
    }

    #[inline]
    fn sample(&self, (column, row): Sample) -> Option<f32> {
        let (column, row) = (column as usize, row as usize);
        (column < self.columns && row < self.rows).then(|| self.values[row * self.columns + column])
    }

    fn crossing(&self, (inside, outside): Gap, level: f32) -> DVec2 {
        let values = self.sample(inside).zip(self.sample(outside));
        let share = values.map_or(1.0, |(high, low)| (high - level) / (high - low));
        let place = |(column, row): Sample| dvec2(column.into(), row.into());
        self.first + place(inside).lerp(place(outside), share.into()) * self.cell_m
    }
}

/// Chaikin's corner cutting.
fn rounded(ring: &[DVec2]) -> Vec<DVec2> {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges.flat_map(|(&a, &b)| [a.lerp(b, 0.25), a.lerp(b, 0.75)]).collect()
}
