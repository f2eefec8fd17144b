//! Where a land lies on the globe, taken as the WGS 84 ellipsoid.

use std::fmt;
use std::sync::Arc;

use glam::{DMat2, DVec2, dvec2};
use proj_core::{AreaOfInterest, Coord, CrsDef, SelectionOptions, Transform};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) const WGS_84: u32 = 4326;
pub const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
const FLATTENING: f64 = 1.0 / 298.257_223_563;
const ECCENTRICITY_SQUARED: f64 = FLATTENING * (2.0 - FLATTENING);
/// A projection whose metres are truer than this, as a national grid's are, is taken at its word.
const MOST_STRETCH: f64 = 0.01;

/// What a file's own coordinates mean: the way to them from WGS 84, if they are any others.
pub(crate) struct Projection(Option<Transform>);

impl Projection {
    /// Longitude and latitude.
    pub const DEGREES: Projection = Projection(None);

    pub fn of(system: &CrsDef) -> Option<Projection> {
        let way = Transform::from_horizontal_components(&proj_core::lookup_epsg(WGS_84)?, system);
        way.ok().map(|way| Projection(Some(way)))
    }

    /// An old datum has a shift for each region. This takes the one for a longitude and latitude.
    fn suited_to(self, place: DVec2) -> Projection {
        let here = AreaOfInterest::geographic_point(Coord::new(place.x, place.y));
        let options = SelectionOptions::new().with_area_of_interest(here);
        let suited = |way: Transform| {
            Transform::from_crs_defs_with_selection_options(way.source_crs(), way.target_crs(), options).unwrap_or(way)
        };
        Projection(self.0.map(suited))
    }

    pub fn is_in_degrees(&self) -> bool {
        self.unit_m().is_none()
    }

    fn unit_m(&self) -> Option<f64> {
        Some(self.0.as_ref()?.target_crs().as_projected()?.linear_unit_to_meter())
    }

    /// From longitude and latitude to the file's degrees or metres.
    fn forward(&self, place: DVec2) -> Option<DVec2> {
        let Some(way) = &self.0 else { return Some(place) };
        let point = DVec2::from(way.convert((place.x, place.y)).ok()?);
        Some(self.unit_m().map_or(rounded(point, 1e9), |unit_m| rounded(point * unit_m, 1e3)))
    }

    /// The longitude and latitude of a point of the file, and the metres that one of its units covers there.
    fn measure(&self, point: DVec2) -> Option<(DVec2, DVec2)> {
        const STEP_M: f64 = 100.0;
        let Some(unit_m) = self.unit_m() else { return Some((point, metres_per_degree(point.y))) };
        let back = self.0.as_ref()?.inverse().ok()?;
        let place = |point: DVec2| back.convert::<(f64, f64)>((point / unit_m).into()).ok().map(DVec2::from);
        let here = place(point)?;
        let along = |way: DVec2| {
            let step = place(point + way * STEP_M)? - here;
            Some((dvec2(half_turn(step.x), step.y) * metres_per_degree(here.y)).length() / STEP_M)
        };
        let scale = dvec2(along(DVec2::X)?, along(DVec2::Y)?);
        Some((here, if scale.abs_diff_eq(DVec2::ONE, MOST_STRETCH) { DVec2::ONE } else { rounded(scale, 1e5) }))
    }
}

/// The library uses the platform's sines, whose last digits must not reach a castle.
fn rounded(point: DVec2, parts: f64) -> DVec2 {
    (point * parts).round() / parts
}

/// Ties a land's metres to a file's coordinates.
#[derive(Clone)]
pub(crate) struct Placing {
    /// Behind a pointer, so that a build which reads no files leaves out the projections and their tables.
    to_land: Arc<dyn Fn(DVec2) -> Option<DVec2> + Send + Sync>,
    pub metres_per_unit: DVec2,
    /// Its longitude and latitude.
    pub middle: DVec2,
}

impl Placing {
    /// `south_west` and `size` are in the file's degrees or metres. The scale is true at the middle.
    pub fn new(projection: Projection, south_west: DVec2, size: DVec2) -> Option<Placing> {
        let (middle, metres_per_unit) = projection.measure(south_west + size / 2.0)?;
        let middle = middle.with_x(half_turn(middle.x));
        let projection = projection.suited_to(middle);
        let to_land = move |place| {
            let from_corner = projection.forward(place)? - south_west;
            // Some files count longitude from 0 to 360.
            let east = if projection.is_in_degrees() { half_turn(from_corner.x) } else { from_corner.x };
            Some(from_corner.with_x(east) * metres_per_unit)
        };
        Some(Placing { to_land: Arc::new(to_land), metres_per_unit, middle })
    }

    /// None for a place that the projection does not reach.
    pub fn locate(&self, latitude: f64, longitude: f64) -> Option<DVec2> {
        (self.to_land)(dvec2(half_turn(longitude), latitude))
    }

    /// The reverse of [`Placing::locate`], by Newton's method.
    pub fn place_of(&self, point: DVec2) -> Option<EarthPlace> {
        const STEP_DEG: f64 = 1e-3;
        const NEAR_M: f64 = 0.005;
        let locate = |place: DVec2| self.locate(place.y, place.x);
        let mut place = self.middle;
        for _ in 0..12 {
            let along = |way: DVec2| Some((locate(place + way * STEP_DEG)? - locate(place - way * STEP_DEG)?) / 2.0);
            let (east, north, miss) = (along(DVec2::X)?, along(DVec2::Y)?, point - locate(place)?);
            if miss.length() < NEAR_M {
                let DVec2 { x: longitude, y: latitude } = rounded(place.with_x(half_turn(place.x)), 1e8);
                let bearing_deg = (libm::atan2(-north.x, north.y).to_degrees() * 1e3).round() / 1e3 + 0.0;
                return Some(EarthPlace { longitude, latitude, bearing_deg }).filter(|place| place.is_sound());
            }
            place += DMat2::from_cols(east, north).inverse() * miss * STEP_DEG;
        }
        None
    }
}

/// Where a plan's 0, 0 lies on the earth, in degrees of WGS 84.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EarthPlace {
    pub longitude: f64,
    pub latitude: f64,
    /// Of the plan's y axis, clockwise from true north: a national grid's north is a little aside.
    pub bearing_deg: f64,
}

impl EarthPlace {
    /// At a pole, east and north mean nothing.
    pub fn is_sound(self) -> bool {
        self.longitude.abs() <= 180.0 && self.latitude.abs() < 89.9 && self.bearing_deg.abs() <= 180.0
    }

    /// The longitude and latitude of a point of the plan, to about a millimetre.
    pub fn degrees_at(self, point: DVec2) -> DVec2 {
        let DVec2 { x: east, y: north } = DVec2::from_angle(-self.bearing_deg.to_radians()).rotate(point);
        // A straight line that starts due east bends toward the equator.
        let bend_m = east * east * libm::tan(self.latitude.to_radians()) / (2.0 * EQUATOR_RADIUS_M);
        let latitude = self.latitude + (north - bend_m) / metres_per_degree(self.latitude).y;
        rounded(dvec2(self.longitude + east / metres_per_degree(latitude).x, latitude), 1e8)
    }

    /// The plan's metres as a projection, in PROJ's words.
    pub fn proj(self) -> String {
        let EarthPlace { longitude, latitude, bearing_deg } = self;
        let projection = match bearing_deg {
            0.0 => format!("tmerc +lat_0={latitude} +lon_0={longitude}"),
            // Its line runs east and west, where this projection is best behaved.
            _ => format!("omerc +lat_0={latitude} +lonc={longitude} +alpha=90 +gamma={:.3}", 90.0 - bearing_deg),
        };
        format!("+proj={projection} +k=1 +x_0=0 +y_0=0 +datum=WGS84 +units=m +no_defs")
    }
}

impl fmt::Debug for Placing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placing").field("middle", &self.middle).finish_non_exhaustive()
    }
}

/// The same angle, between -180 and 180 degrees.
fn half_turn(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// Of longitude, then of latitude.
pub fn metres_per_degree(latitude: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(latitude.to_radians());
    let squeeze = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
    dvec2(cosine, (1.0 - ECCENTRICITY_SQUARED) / squeeze) * EQUATOR_RADIUS_M.to_radians() / squeeze.sqrt()
}
