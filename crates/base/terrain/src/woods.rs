//! Where trees grow.

use escalade_base::Stream;
use glam::DVec2;

use crate::noise::{Noise, ease};
use crate::{Climate, Grid, Region, Wood};

const CELL_M: f64 = 12.0;
const SMALLEST_WOOD_M2: f64 = 500.0;
const SMALLEST_GLADE_M2: f64 = 400.0;
/// A wood larger than this is dense, and a copse is light.
const DENSE_FROM_M2: f64 = 9000.0;

/// The woods of a whole land, worked out only where a patch is cut.
#[derive(Clone, Debug)]
pub(crate) struct Woodland {
    pub climate: Climate,
    stream: Stream,
    /// Trees grow where their noise, from -1 to 1, passes this.
    sparseness: f64,
    /// Added to the noise, where a map already says which land is wooded.
    cover: Option<Grid>,
}

impl Climate {
    /// What it adds to the growth of trees, on a scale from -1 for open fields to 1 for unbroken forest.
    pub fn tree_cover(self) -> f64 {
        match self {
            Climate::Temperate => 0.0,
            Climate::Arid => -0.5,
            Climate::Boreal => 0.25,
        }
    }
}

impl Woodland {
    pub fn new(stream: Stream, sparseness: f64, cover: Option<Grid>) -> Woodland {
        Woodland { climate: Climate::Temperate, stream, sparseness, cover }
    }

    /// The woods on a patch, back from its middle by about `clearing_m`. `room` is the distance to where none grow.
    pub fn on(&self, heights: &Grid, clearing_m: f64, room: impl Fn(DVec2) -> f64) -> Vec<Wood> {
        let (bounds, half) = (heights.bounds(), CELL_M / 3.0);
        let stands = Noise::new(&self.stream, "stands", 520.0, 2);
        let fringe = Noise::new(&self.stream, "fringe", 110.0, 2);
        let growth = Grid::over(bounds, CELL_M, |point| {
            let rise = |way: DVec2| heights.at(point + way * half) - heights.at(point - way * half);
            let slope = DVec2::new(rise(DVec2::X), rise(DVec2::Y)).length() / (2.0 * half);
            // Slopes too steep to plough are left to the trees, and bare rock is not.
            let soil = 0.25 * ease(0.08, 0.35, slope) - 1.5 * ease(0.9, 1.6, slope);
            let fringe = fringe.at(point);
            let from_site = point.distance(bounds.centre()) - 30.0 * fringe;
            let felled = 1.6 * (1.0 - ease(0.7 * clearing_m, 1.4 * clearing_m, from_site));
            let cover = self.cover.as_ref().map_or(self.climate.tree_cover(), |cover| cover.at(point));
            let growth = stands.at(point) + 0.25 * fringe + soil + cover - felled - self.sparseness;
            growth.min((room(point) - CELL_M / 2.0) / 60.0)
        });
        let shapes = Region::intersection(&growth.regions_above(0.0), &[bounds.grown(-heights.cell_m.x / 2.0).into()]);
        let wood = |mut shape: Region| {
            shape.holes.retain(|glade| glade.area() >= SMALLEST_GLADE_M2 || room(glade.centroid()) < CELL_M);
            Wood { dense: shape.area() >= DENSE_FROM_M2, shape }
        };
        shapes.into_iter().filter(|shape| shape.area() >= SMALLEST_WOOD_M2).map(wood).collect()
    }
}
