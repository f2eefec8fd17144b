//! The natural ground about one place.

use escalade_base::saved::is_default;
use escalade_base::words;
use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Bounds, EarthPlace, Region};

/// A patch of country, in local metres with the place of interest at 0, 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ground {
    /// Where 0, 0 lies in the land that the patch was cut from: metres east and north of its south-west corner.
    #[schemars(with = "[f64; 2]")]
    pub origin: DVec2,
    /// Known if the land was read from a file that says where it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earth: Option<EarthPlace>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub climate: Climate,
    /// Under water these are the heights of the bed.
    pub heights: HeightField,
    pub waters: Vec<Water>,
    pub woods: Vec<Wood>,
    /// Where the source had no data. Heights there carry on from the nearest known ones, and nothing is built.
    pub unknown: Vec<Region>,
}

impl Ground {
    /// Bare, level ground that reaches `reach_m` from the middle on each side.
    pub fn level(reach_m: f64, height_m: f64) -> Ground {
        let heights = HeightField::sample(reach_m, reach_m, |_| height_m);
        let (origin, climate) = (DVec2::ZERO, Climate::Temperate);
        Ground { origin, earth: None, climate, heights, waters: Vec::new(), woods: Vec::new(), unknown: Vec::new() }
    }

    #[inline]
    pub fn height_at(&self, point: DVec2) -> f64 {
        self.heights.at(point)
    }

    pub fn water_at(&self, point: DVec2) -> Option<&Water> {
        self.waters.iter().find(|water| water.shape.contains(point))
    }

    pub fn bounds(&self) -> Bounds {
        self.heights.bounds()
    }
}

/// Heights on a square grid centred on 0, 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HeightField {
    pub cell_m: f64,
    /// Samples along each side: two or more.
    pub side: usize,
    /// Row by row from the south-west corner.
    pub centimetres: Vec<i32>,
}

impl HeightField {
    /// Samples `height_m` every `cell_m`, to at least `reach_m` from the middle on each side.
    pub fn sample(reach_m: f64, cell_m: f64, mut height_m: impl FnMut(DVec2) -> f64) -> HeightField {
        let side = 2 * ((reach_m / cell_m).ceil() as usize).max(1) + 1;
        let mut field = HeightField { cell_m, side, centimetres: Vec::new() };
        field.centimetres =
            (0..side * side).map(|i| (height_m(field.point(i % side, i / side)) * 100.0).round() as i32).collect();
        field
    }

    /// Where the sample in this column and row lies.
    #[inline]
    pub fn point(&self, column: usize, row: usize) -> DVec2 {
        DVec2::new(column as f64, row as f64) * self.cell_m - self.reach_m()
    }

    /// The height between samples; past the edge, that of the edge.
    #[inline]
    pub fn at(&self, point: DVec2) -> f64 {
        let last = (self.side - 1) as f64;
        let cell = ((point + self.reach_m()) / self.cell_m).clamp(DVec2::ZERO, DVec2::splat(last));
        let (column, row) = ((cell.x as usize).min(self.side - 2), (cell.y as usize).min(self.side - 2));
        let (east, north) = (cell.x - column as f64, cell.y - row as f64);
        let along_row = |row: usize| {
            let west = row * self.side + column;
            f64::from(self.centimetres[west]) * (1.0 - east) + f64::from(self.centimetres[west + 1]) * east
        };
        (along_row(row) * (1.0 - north) + along_row(row + 1) * north) / 100.0
    }

    /// The rise per metre, eastward and northward.
    pub fn slope_at(&self, point: DVec2) -> DVec2 {
        let rise = |way: DVec2| self.at(point + way * self.cell_m / 2.0) - self.at(point - way * self.cell_m / 2.0);
        DVec2::new(rise(DVec2::X), rise(DVec2::Y)) / self.cell_m
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: DVec2::splat(-self.reach_m()), max: DVec2::splat(self.reach_m()) }
    }

    #[inline]
    fn reach_m(&self) -> f64 {
        (self.side - 1) as f64 * self.cell_m / 2.0
    }
}

/// Open water, too deep to wade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Water {
    pub kind: WaterKind,
    pub shape: Region,
    pub level_m: f64,
}

words! {
    pub enum WaterKind { River, Lake, Sea }

    #[derive(Default)]
    pub enum Climate {
        #[default]
        Temperate,
        Arid,
        Boreal,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Wood {
    pub shape: Region,
    pub dense: bool,
}
