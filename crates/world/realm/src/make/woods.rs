//! Woods keep the slopes that are not worth ploughing.

use escalade_base::Stream;
use escalade_terrain::{Bounds, Climate, DVec2, Grid, Noise, Region, ease};

use super::cells::Cover;
use super::country::Country;
use super::quantile;
use crate::{Hold, Place, PlaceKind};

const SMALLEST_M2: f64 = 150_000.0;

/// Above 0 where trees would grow if no one felled them.
pub fn growth(country: &Country, climate: Climate, stream: &Stream) -> Grid {
    let stands = Noise::new(stream, "stands", 11_000.0, 5);
    let heights = &country.heights;
    let dry = || (0..country.cover.len()).filter(|&cell| country.cover[cell] == Cover::Dry);
    let tree_line_m = f64::from(quantile(dry().map(|cell| heights.values[cell]).collect(), 0.93)).max(300.0);
    let soil = heights.with(country.slopes.iter().copied()).blurred(0.66).blurred(0.66);
    let mut growth = heights.with(std::iter::repeat_n(-1.0, country.cover.len()));
    for cell in dry() {
        let bleak = ease(0.8 * tree_line_m, 1.2 * tree_line_m, heights.values[cell].into());
        let steep = ease(0.02, 0.16, soil.values[cell].into());
        growth.values[cell] = (stands.at(heights.point(cell)) + 0.22 * steep - 1.2 * bleak) as f32;
    }
    let by_climate = match climate {
        Climate::Temperate => 1.0,
        Climate::Arid => 0.15,
        Climate::Boreal => 2.0,
    };
    let open = 1.0 - stream.fork("share").between(0.22, 0.3) * by_climate;
    let level = quantile(dry().map(|cell| growth.values[cell]).collect(), open);
    for (growth, &to_water_m) in growth.values.iter_mut().zip(&country.to_water.values) {
        *growth = (*growth - level).min(if to_water_m < 0.0 { 0.02 } else { 1.0 });
    }
    growth
}

/// What is left once every settlement has cleared its fields, largest first.
pub fn woods(country: &Country, mut growth: Grid, places: &[Place], castles: &[Hold]) -> Vec<Region> {
    let fields = places.iter().map(|place| (place.at, if place.kind == PlaceKind::Town { 1000.0 } else { 480.0 }));
    for (at, radius_m) in fields.chain(castles.iter().filter(|castle| !castle.ruin).map(|castle| (castle.at, 420.0))) {
        fell(&mut growth, at, radius_m);
    }
    let mut woods = growth.regions_above(0.0);
    woods.retain(|wood| wood.area() >= SMALLEST_M2.min(country.dry_m2() / 100.0));
    woods.sort_by(|a, b| b.area().total_cmp(&a.area()));
    woods
}

fn fell(growth: &mut Grid, at: DVec2, radius_m: f64) {
    let near = Bounds::of([at]).grown(1.6 * radius_m);
    let (first, last) = (growth.index_at(near.min), growth.index_at(near.max));
    let across = last % growth.columns - first % growth.columns;
    for cell in (first..=last).step_by(growth.columns).flat_map(|west| west..=west + across) {
        let felled = 1.0 - ease(0.4 * radius_m, 1.6 * radius_m, growth.point(cell).distance(at));
        growth.values[cell] -= (felled * (f64::from(growth.values[cell]).max(0.0) + 0.25)) as f32;
    }
}
