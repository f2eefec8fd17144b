//! Country made from a seed: hills are raised about its waters, and then worn by rain.

mod cliff;
mod country;
mod erosion;
mod waters;

use std::f64::consts::TAU;

use escalade_base::{Seed, Stream};
use glam::DVec2;

pub(crate) use cliff::Cliff;
pub use country::Country;

use self::country::SIDE_M;
use crate::land::shore;
use crate::noise::{Noise, ease};
use crate::woods::Woodland;
use crate::{Bounds, Grid, Land, Water, WaterKind};

const CELL_M: f64 = 24.0;
/// How far the lowest land lies above the water.
const MEADOW_M: f64 = 1.2;

impl Land {
    /// A square of country 2.4 km across.
    pub fn generate(country: Country, seed: &Seed) -> Land {
        let stream = seed.stream("land").fork(&country.to_string());
        let blank =
            Grid::over(Bounds { min: DVec2::ZERO, max: DVec2::splat(SIDE_M) }.grown(-CELL_M / 2.0), CELL_M, |_| 0.0);
        let mut cliff = (country == Country::Cliff).then(|| Cliff::new(&blank, &stream.fork("cliff")));
        let (kind, shapes) = match (country, &cliff) {
            (_, Some(cliff)) => (WaterKind::Sea, cliff.sea(&stream.fork("sea"))),
            (Country::River, _) => (WaterKind::River, waters::river(stream.fork("river"))),
            (Country::Lake, _) => (WaterKind::Lake, waters::lake(&blank, stream.fork("lake"))),
            _ => (WaterKind::Lake, Vec::new()),
        };
        let at_sea = kind == WaterKind::Sea && !shapes.is_empty();
        let level_m = if at_sea { 0.0 } else { stream.fork("level").between(20.0, 160.0).round() };
        let waters: Vec<Water> = shapes.into_iter().map(|shape| Water { kind, shape, level_m }).collect();
        let shore = shore(&blank, &waters);

        let mut heights = blank;
        if country != Country::Flat {
            raise_hills(&mut heights, country, shore.as_ref(), &stream.fork("hills"));
            erosion::wear(&mut heights, shore.as_ref());
            heights.change(|_, height| height.max(0.0) + MEADOW_M);
        }
        heights.change(|_, height| height + level_m);
        if let Some(cliff) = &mut cliff {
            cliff.foot = heights.clone();
            cliff.raise(&mut heights);
        }
        let sparseness = if country == Country::Flat { 0.42 } else { stream.fork("cover").between(0.12, 0.42) };
        let woodland = Woodland::new(stream.fork("woods"), sparseness, None);
        let (country, notes) = (Some(country), Vec::new());
        Land { country, file: None, heights, waters, shore, voids: None, cliff, woodland, placing: None, notes }
    }
}

/// Heights above the water: swells and ridges that share a grain, and knolls, falling to meadows and bluffs at the shore.
fn raise_hills(heights: &mut Grid, country: Country, shore: Option<&Grid>, stream: &Stream) {
    let mut choices = stream.fork("choices");
    let (least_m, most_m) = country.relief_m();
    let relief_m = choices.between(least_m, most_m);
    let wavelength_m = choices.between(1000.0, 1600.0);
    let grain = DVec2::from_angle(choices.between(0.0, TAU));
    let stretch = DVec2::new(choices.between(0.55, 1.0), 1.0);
    let ridged = choices.between(0.1, 0.55);
    let swells = Noise::new(stream, "swells", wavelength_m, 4);
    let ridges = Noise::new(stream, "ridges", 1.5 * wavelength_m, 1);
    let knolls = Noise::new(stream, "knolls", choices.between(420.0, 600.0), 1);
    let meadows = Noise::new(stream, "meadows", 700.0, 1);
    heights.change(|point, _| {
        let along_grain = grain.rotate(point) * stretch;
        let swell = swells.at(along_grain);
        let ridge = 1.0 - (ridges.at(along_grain) + 0.2 * swell).abs();
        let hill = (0.5 + 0.6 * swell) * (1.0 - ridged) + ridge * ridged;
        let valley = shore.map_or(1.0, |shore| {
            let meadow = ease(-0.3, 0.6, meadows.at(point));
            let back_m = shore.at(point) - 130.0 * meadow;
            0.25 * ease(0.0, 50.0 + 150.0 * meadow, back_m) + 0.75 * ease(0.0, 520.0, back_m)
        });
        let knoll = ease(0.15, 1.0, knolls.at(point)) * shore.map_or(1.0, |shore| ease(-10.0, 70.0, shore.at(point)));
        relief_m * hill * valley + knoll * (6.0 + 0.08 * relief_m)
    });
}
