//! The ground, and the measures of all that stands on it. Each test is written so that a NaN fails it.

use std::ops::RangeInclusive;

use escalade_base::Result;
use escalade_terrain::{Bounds, DVec2, DVec3, Earthwork, HeightField, Polygon, Region, Surface, Terrain};

use super::{each, require};

/// Each is several times what any generated castle needs.
const WIDEST_GROUND_M: f64 = 4000.0;
const MOST_SAMPLES_A_SIDE: usize = 4001;
const GREATEST_HEIGHT_M: f64 = 100_000.0;
const OFF_THE_GROUND_M: f64 = 300.0;
const GREATEST_SIZE_M: f64 = 200.0;

/// Where things may be: on or near the ground.
#[derive(Clone, Copy)]
pub struct Space {
    plan: Bounds,
    lowest_m: f64,
    highest_m: f64,
}

impl Space {
    /// The space over a terrain, if that is sound.
    pub fn of(terrain: &Terrain) -> Result<Space> {
        let ground = &terrain.ground;
        let space = Space::over(&ground.heights).map_err(|fault| fault.at("ground.heights"))?;
        require(ground.origin.is_finite(), "ground.origin", "this is not a pair of numbers")?;
        require(ground.earth.is_none_or(|place| place.is_sound()), "ground.earth", "this is no place on the earth")?;
        each("ground.waters", &ground.waters, |_, water| {
            space.region(&water.shape)?;
            space.height("level_m", water.level_m)
        })?;
        each("ground.woods", &ground.woods, |_, wood| space.region(&wood.shape))?;
        each("ground.unknown", &ground.unknown, |_, region| space.region(region))?;
        each("earthworks", &terrain.earthworks, |_, earthwork| space.earthwork(earthwork))?;
        Ok(space)
    }

    fn over(heights: &HeightField) -> Result<Space> {
        let (side, count) = (heights.side, heights.centimetres.len());
        within("side", side as f64, 2.0..=MOST_SAMPLES_A_SIDE as f64)?;
        let cause = format_args!("a grid of side {side} has {} heights, and this has {count}", side * side);
        require(count == side * side, "centimetres", cause)?;
        within("cell_m", heights.cell_m, 0.1..=WIDEST_GROUND_M / (side - 1) as f64)?;
        let metres = || heights.centimetres.iter().map(|&centimetres| f64::from(centimetres) / 100.0);
        metres().try_for_each(|height| within("centimetres", height, -GREATEST_HEIGHT_M..=GREATEST_HEIGHT_M))?;
        Ok(Space {
            plan: heights.bounds().grown(OFF_THE_GROUND_M),
            lowest_m: metres().fold(f64::INFINITY, f64::min) - OFF_THE_GROUND_M,
            highest_m: metres().fold(f64::NEG_INFINITY, f64::max) + OFF_THE_GROUND_M,
        })
    }

    fn earthwork(&self, earthwork: &Earthwork) -> Result<()> {
        self.region(&earthwork.shape)?;
        match &earthwork.surface {
            Surface::Level { height_m } => self.height("height_m", *height_m),
            Surface::Sunk { depth_m } => size("depth_m", *depth_m),
            Surface::Slope { centre_line } => self.path("centre_line", centre_line),
        }
    }

    fn region(&self, region: &Region) -> Result<()> {
        region.rings().try_for_each(|ring| self.polygon("shape", ring))
    }

    pub fn polygon(&self, field: &str, polygon: &Polygon) -> Result<()> {
        require(polygon.points().len() >= 3, field, "a polygon needs three corners or more")?;
        self.points(field, polygon.points())
    }

    pub fn line(&self, field: &str, line: &[DVec2]) -> Result<()> {
        require(line.len() >= 2, field, "a line needs two points or more")?;
        self.points(field, line)
    }

    pub fn path(&self, field: &str, path: &[DVec3]) -> Result<()> {
        require(path.len() >= 2, field, "a line needs two points or more")?;
        path.iter().try_for_each(|&place| self.place(field, place))
    }

    pub fn points(&self, field: &str, points: &[DVec2]) -> Result<()> {
        points.iter().try_for_each(|&point| {
            let cause = format_args!("the point {:?}, {:?} lies far off the castle's ground", point.x, point.y);
            require(self.plan.contains(point), field, cause)
        })
    }

    pub fn place(&self, field: &str, place: DVec3) -> Result<()> {
        self.points(field, &[place.truncate()])?;
        self.height(field, place.z)
    }

    pub fn height(&self, field: &str, height_m: f64) -> Result<()> {
        let cause = format_args!("a height of {height_m:?} m is far from that of the ground");
        require((self.lowest_m..=self.highest_m).contains(&height_m), field, cause)
    }
}

/// A measure that may be 0.
pub fn size(field: &str, metres: f64) -> Result<()> {
    within(field, metres, 0.0..=GREATEST_SIZE_M)
}

/// A measure that others are divided by.
pub fn width(field: &str, metres: f64) -> Result<()> {
    within(field, metres, 0.01..=GREATEST_SIZE_M)
}

pub fn direction(field: &str, direction: DVec2) -> Result<()> {
    require((direction.length() - 1.0).abs() < 0.01, field, "a direction must have a length of 1")
}

fn within(field: &str, value: f64, range: RangeInclusive<f64>) -> Result<()> {
    require(range.contains(&value), field, format_args!("{value:?} is not from {} to {}", range.start(), range.end()))
}
