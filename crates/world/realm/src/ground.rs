//! The ground under one castle or town: the realm's own, in finer detail.

use escalade_terrain::geometry::Corners;
use escalade_terrain::{Bounds, DVec2, Grid, Ground, Land, Noise, Region, Water, WaterKind, ease};

use crate::{Realm, River};

const CELL_M: f64 = 12.0;
/// What lies this far beyond a patch still shapes it.
const BEYOND_M: f64 = 120.0;
/// How far the lowest land lies above the water.
const MEADOW_M: f64 = 1.2;
/// Any wider, and a river in its gorge would pull down the mountain that a castle stands on.
const WIDEST_BANK_M: f64 = 180.0;

impl Realm {
    /// The ground to at least `reach_m` on each side of `at`, which becomes its 0, 0.
    pub fn ground_at(&self, at: DVec2, reach_m: f64) -> Ground {
        self.land_about(at, reach_m).ground_at(at, reach_m)
    }

    pub(crate) fn land_about(&self, at: DVec2, reach_m: f64) -> Land {
        let wanted = Bounds::of([at]).grown(reach_m + BEYOND_M);
        // The standard disc is surveyed past its rim, but nothing is known beyond a file's edge.
        let known = if self.round { wanted } else { self.bounds() };
        let bounds = Bounds { min: wanted.min.max(known.min), max: wanted.max.min(known.max) };
        let mut heights = self.survey.heights(bounds).resampled(bounds, CELL_M);
        // Folds too small for the survey to hold. They are higher in rough country.
        let (low, high) = heights.extremes();
        let fold_m = (0.6 + 0.012 * f64::from(high - low)).min(2.5) * (self.survey.cell_m / 150.0).min(1.0);
        let folds = Noise::new(&self.seed.stream("realm"), "folds", 190.0, 2);
        heights.change(|point, height| height + fold_m * folds.at(point));
        let waters = self.waters_in(heights.bounds(), at);
        waters.iter().for_each(|water| meet(&mut heights, water));

        let woods = self.woods.iter().filter(|wood| wood.shape.outline.bounds().meets(bounds));
        let woods: Vec<Region> = woods.map(|wood| wood.shape.clone()).collect();
        let mut cover = Grid::over(bounds, 4.0 * CELL_M, |_| 0.0).distances(&woods);
        cover.change(|_, out_m| 0.9 - 1.5 * ease(-80.0, 80.0, out_m));
        Land::mapped(heights, waters, cover, &self.seed).in_climate(self.climate)
    }

    /// The furthest from `at` first. Water that is joined has one level: that of its nearest part.
    fn waters_in(&self, bounds: Bounds, at: DVec2) -> Vec<Water> {
        let window = [Region::from(bounds)];
        let mut parts: Vec<Water> = Vec::new();
        let mut add = |kind, level_m, shapes: &[Region]| {
            parts.extend(Region::intersection(shapes, &window).into_iter().map(|shape| Water { kind, shape, level_m }));
        };
        for Water { kind, shape, level_m } in self.waters.iter().map(|waters| &waters.water) {
            if shape.outline.bounds().meets(bounds) {
                add(*kind, *level_m, std::slice::from_ref(shape));
            }
        }
        for river in self.rivers.iter().filter(|river| Bounds::of(river.path.iter().copied()).meets(bounds)) {
            let leg = river.nearest(at).1;
            add(WaterKind::River, river.levels_m[leg], &channel(river, bounds, river.widths_m[leg]));
        }
        parts.sort_by(|a, b| a.shape.signed_distance(at).total_cmp(&b.shape.signed_distance(at)));
        let shapes: Vec<Region> = parts.iter().map(|part| part.shape.clone()).collect();
        let joined = Region::union(&shapes).into_iter().filter_map(|shape| {
            let is_within = |part: &&Water| shape.signed_distance(part.shape.outline.points()[0]) < 0.5;
            let nearest = parts.iter().find(is_within)?;
            Some(Water { kind: nearest.kind, level_m: nearest.level_m, shape })
        });
        let mut waters: Vec<Water> = joined.collect();
        waters.sort_by(|a, b| b.shape.signed_distance(at).total_cmp(&a.shape.signed_distance(at)));
        waters
    }
}

/// The river's water near `bounds`, with its bends rounded.
fn channel(river: &River, bounds: Bounds, width_m: f64) -> Vec<Region> {
    let near = bounds.grown(400.0);
    let stretches = river.path.chunk_by(|a, b| near.contains(*a) && near.contains(*b)).filter(|run| run.len() > 1);
    let rounded = |run: &[DVec2]| crate::make::rounded(&crate::make::rounded(run));
    stretches.flat_map(|run| Region::band(&rounded(run), width_m, Corners::Round)).collect()
}

/// Brings the land to the water's one level, over a wider bank where it has further to go.
fn meet(heights: &mut Grid, water: &Water) {
    let distances = heights.distances(std::slice::from_ref(&water.shape));
    let shore_m = water.level_m + MEADOW_M;
    for (height, &out_m) in heights.values.iter_mut().zip(&distances.values) {
        let (above_m, out_m) = (f64::from(*height) - shore_m, f64::from(out_m));
        let bank_m = (60.0 + 3.0 * above_m).min(WIDEST_BANK_M);
        let kept = if above_m > 0.0 { ease(0.0, bank_m, out_m) } else { ease(120.0, 400.0, out_m) };
        *height = (shore_m + above_m * kept) as f32;
    }
}
