//! The whole of a castle's country in relief, to pick a site on.

use escalade_base::Result;
use escalade_mesh::Palette;
use escalade_terrain::{DVec2, DVec3, Grid, Land, dvec2, dvec3};
use serde::Serialize;
use ts_rs::TS;

use crate::picture::PlanPicture;
use crate::spec::CastleSpec;
use crate::{App, Call, Reply};

const LONGER_SIDE_PX: f64 = 900.0;
const TINTS: [DVec3; 4] =
    [dvec3(176.0, 196.0, 138.0), dvec3(219.0, 217.0, 160.0), dvec3(206.0, 176.0, 132.0), dvec3(240.0, 234.0, 224.0)];
const WATER: [u8; 3] = [140, 182, 204];
const UNKNOWN: [u8; 3] = [120, 116, 110];
const SUN: DVec3 = dvec3(-0.53, 0.53, 0.662);
/// Low country is not tinted as if it were mountains.
const LEAST_RELIEF_M: f64 = 120.0;

#[derive(Serialize, TS)]
pub(super) struct Relief {
    picture: PlanPicture,
    /// The lowest and the highest.
    heights_m: [f32; 2],
    /// What was mended or assumed in reading the ground.
    notes: Vec<String>,
}

pub(super) fn view(app: &mut App, call: &Call) -> Result<Reply> {
    let castle: CastleSpec = call.sole("castle")?;
    let commission = castle.commission(&mut app.files())?;
    let land = commission.land(&castle.seed());
    let pixel_m = land.bounds().size().max_element() / LONGER_SIDE_PX;
    let heights = Grid::over(land.bounds(), pixel_m, |point| land.height_at(point));
    let (low, high) = heights.extremes();
    let painting = escalade_mesh::Painting {
        width_px: heights.columns as u32,
        height_px: heights.rows as u32,
        bearing_deg: 0.0,
        palette: Palette::Colour,
        pixels: paint(&land, &heights, low.into(), high.into()),
    };
    let picture = PlanPicture { svg: painting.svg("The country"), bounds: heights.bounds().into() };
    Reply::json(&Relief { picture, heights_m: [low, high], notes: land.notes().to_vec() })
}

fn paint(land: &Land, heights: &Grid, low_m: f64, high_m: f64) -> Vec<[u8; 3]> {
    let waters: Vec<_> = land.waters().iter().map(|water| water.shape.clone()).collect();
    let shore = (!waters.is_empty()).then(|| heights.distances(&waters));
    let colour = |cell: usize| {
        let point = heights.point(cell);
        if shore.as_ref().is_some_and(|shore| shore.values[cell] <= 0.0) {
            return WATER;
        } else if land.bounds().contains(point) && !land.is_known(point) {
            return UNKNOWN;
        }
        let rise = |way: DVec2| heights.at(point + way * heights.cell_m) - heights.at(point - way * heights.cell_m);
        let facing = (-dvec2(rise(DVec2::X), rise(DVec2::Y)) / heights.cell_m).extend(1.0).normalize();
        let share = (f64::from(heights.values[cell]) - low_m) / (high_m - low_m).max(LEAST_RELIEF_M) * 2.999;
        let tint = TINTS[share as usize].lerp(TINTS[share as usize + 1], share.fract());
        (tint * (0.5 + 0.75 * facing.dot(SUN))).to_array().map(|channel| channel as u8)
    };
    let rows = (0..heights.rows).rev();
    rows.flat_map(|row| row * heights.columns..(row + 1) * heights.columns).map(colour).collect()
}
