//! Cutting a patch of fine ground out of a land.

use glam::DVec2;

use crate::geometry::{mm, to_mm};
use crate::noise::ease;
use crate::{Bounds, Grid, Ground, HeightField, Land, Region, Water, Wood};

const CELL_M: f64 = 3.0;
/// How far from the water's edge the land is shaped to meet it, and the bed falls.
const BANK_M: f64 = 15.0;
/// How far the beach rises before the land takes over.
const FREEBOARD_M: f64 = 0.8;
const DEPTH_M: f64 = 3.0;
/// The woods stand back by this share of a patch's reach.
const CLEARING: f64 = 0.45;

impl Land {
    /// The ground to at least `reach_m` on each side of `at`, which becomes its 0, 0.
    pub fn ground_at(&self, at: DVec2, reach_m: f64) -> Ground {
        self.patch(at, reach_m, (CLEARING * reach_m).clamp(90.0, 260.0))
    }

    /// The same, but with the woods left standing, as no castle has felled them.
    pub fn wild_ground_at(&self, at: DVec2, reach_m: f64) -> Ground {
        self.patch(at, reach_m, 1.0)
    }

    fn patch(&self, at: DVec2, reach_m: f64, clearing_m: f64) -> Ground {
        let at = to_mm(at);
        let bounds = Bounds::of([at]).grown((reach_m / CELL_M).ceil().max(1.0) * CELL_M);
        let mut heights = self.cliff.as_ref().map_or(&self.heights, |cliff| &cliff.foot).resampled(bounds, CELL_M);
        // Cut wide, so that the cut itself is not taken for an edge.
        let wide = bounds.grown(2.0 * BANK_M);
        let unknown = self.unknown_in(wide);
        if !unknown.is_empty() {
            soften(&mut heights, bounds, &unknown);
        }
        for water in self.waters_in(wide) {
            shape_banks(&mut heights, &water);
        }
        if let Some(cliff) = &self.cliff {
            cliff.raise(&mut heights);
        }
        let room = |point| {
            let off_cliff = self.cliff.as_ref().map_or(f64::INFINITY, |cliff| cliff.clear_about(point));
            self.room_about(point).min(off_cliff)
        };
        let woods = self.woodland.on(&heights, clearing_m, room);
        let centimetres = heights.values.iter().map(|&height| (f64::from(height) * 100.0).round() as i32).collect();
        let waters = self.waters_in(bounds);
        Ground {
            origin: at,
            earth: self.placing.as_ref().and_then(|placing| placing.place_of(at)),
            climate: self.climate(),
            heights: HeightField { cell_m: CELL_M, side: heights.columns, centimetres },
            waters: waters.into_iter().map(|water| Water { shape: water.shape.moved(-at), ..water }).collect(),
            woods: woods.into_iter().map(|wood| Wood { shape: wood.shape.moved(-at), ..wood }).collect(),
            unknown: Region::intersection(&unknown, &[bounds.into()]).iter().map(|region| region.moved(-at)).collect(),
        }
    }

    fn waters_in(&self, bounds: Bounds) -> Vec<Water> {
        let mut waters = Vec::new();
        for water in self.waters.iter().filter(|water| water.shape.outline.bounds().meets(bounds)) {
            let shapes = Region::intersection(std::slice::from_ref(&water.shape), &[bounds.into()]);
            waters.extend(shapes.into_iter().map(|shape| Water {
                kind: water.kind,
                shape,
                level_m: mm(water.level_m),
            }));
        }
        waters
    }

    fn unknown_in(&self, bounds: Bounds) -> Vec<Region> {
        let mut unknown = Region::difference(&[bounds.into()], &[self.bounds().into()]);
        if let Some(voids) = &self.voids {
            let cell_m = (voids.cell_m.min_element() / 2.0).clamp(CELL_M / 2.0, 4.0 * CELL_M);
            unknown.extend(Grid::over(bounds, cell_m, |point| -voids.at(point)).regions_above(0.0));
            unknown = Region::union(&unknown);
        }
        unknown
    }
}

/// Heights carried out from the last known ones run in streaks, so they are melted together.
fn soften(heights: &mut Grid, bounds: Bounds, unknown: &[Region]) {
    const ROUNDS: usize = 40;
    let carried = Grid::over(bounds, BANK_M, |point| heights.at(point));
    let known = carried.near_distances(unknown, BANK_M);
    let mut melted = carried.clone();
    for _ in 0..ROUNDS {
        melted = melted.blurred(0.6);
        for index in (0..known.values.len()).filter(|&index| known.values[index] > 0.0) {
            melted.values[index] = carried.values[index];
        }
    }
    let (melted, distances) = (melted.resampled(bounds, CELL_M), heights.near_distances(unknown, BANK_M));
    for ((height, melted), &distance) in heights.values.iter_mut().zip(melted.values).zip(&distances.values) {
        *height += (melted - *height) * ease(0.0, BANK_M, (-distance).into()) as f32;
    }
}

/// Sinks a bed under the water, and brings the land to meet its edge from above.
fn shape_banks(heights: &mut Grid, water: &Water) {
    let distances = heights.near_distances(std::slice::from_ref(&water.shape), BANK_M);
    for (height, &distance) in heights.values.iter_mut().zip(&distances.values) {
        let (above, distance) = (f64::from(*height) - water.level_m, f64::from(distance));
        // The same slope on both sides of the edge keeps the level's contour on it, between samples too.
        let beach = (distance * 0.3).clamp(-DEPTH_M, FREEBOARD_M);
        if distance < 0.0 {
            *height = (water.level_m + beach) as f32;
        } else if distance < BANK_M {
            *height = (water.level_m + beach + (above - beach) * ease(0.0, BANK_M, distance)) as f32;
        }
    }
}
