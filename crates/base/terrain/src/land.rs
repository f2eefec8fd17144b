//! A stretch of country, from which patches of ground are cut.

use escalade_base::{Fault, Result, Seed};
use glam::DVec2;

use crate::generate::Cliff;
use crate::globe::Placing;
use crate::woods::Woodland;
use crate::{Bounds, Climate, Country, Grid, Water};

/// Country that was generated or read from a file, in metres east and north of its south-west corner.
#[derive(Clone, Debug)]
pub struct Land {
    pub(crate) country: Option<Country>,
    pub(crate) file: Option<String>,
    pub(crate) heights: Grid,
    pub(crate) waters: Vec<Water>,
    /// The distance to water, if there is any.
    pub(crate) shore: Option<Grid>,
    /// The distance to a void, if there is one.
    pub(crate) voids: Option<Grid>,
    pub(crate) cliff: Option<Cliff>,
    pub(crate) woodland: Woodland,
    pub(crate) placing: Option<Placing>,
    pub(crate) notes: Vec<String>,
}

impl Land {
    /// A part of some larger map, in that map's metres. `cover` runs from -1 in open fields to 1 in unbroken forest.
    pub fn mapped(heights: Grid, waters: Vec<Water>, cover: Grid, seed: &Seed) -> Land {
        let (shore, woodland) = (shore(&heights, &waters), Woodland::new(seed.stream("woods"), 0.0, Some(cover)));
        let notes = Vec::new();
        Land {
            country: None,
            file: None,
            heights,
            waters,
            shore,
            voids: None,
            cliff: None,
            woodland,
            placing: None,
            notes,
        }
    }

    /// The same heights and waters, with the woods of this climate.
    #[must_use]
    pub fn in_climate(mut self, climate: Climate) -> Land {
        self.woodland.climate = climate;
        self
    }

    pub fn climate(&self) -> Climate {
        self.woodland.climate
    }

    /// The kind of country, if it was generated.
    pub fn country(&self) -> Option<Country> {
        self.country
    }

    /// What the user should know of how a file was understood: lower-case clauses with no full stop.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub fn bounds(&self) -> Bounds {
        self.heights.bounds()
    }

    /// The heights at the source's own spacing, with voids filled and spikes levelled.
    pub fn heights(&self) -> &Grid {
        &self.heights
    }

    /// The height without the fine detail of banks and cliffs that [`Land::ground_at`] adds.
    pub fn height_at(&self, point: DVec2) -> f64 {
        self.heights.smooth_at(point)
    }

    pub fn waters(&self) -> &[Water] {
        &self.waters
    }

    /// Whether the source has data here.
    pub fn is_known(&self, point: DVec2) -> bool {
        self.known_about(point) >= 0.0
    }

    /// Where a latitude and longitude, in degrees north and east, lie in this land.
    pub fn locate(&self, latitude: f64, longitude: f64) -> Result<DVec2> {
        let Some(placing) = &self.placing else {
            let remedy =
                "give the place in metres, or use an SRTM tile, a grid in degrees or a GeoTIFF with a projection";
            return Err(self.fault("this ground has no known latitude and longitude", remedy).field("at"));
        };
        let within = |latitude: f64, longitude: f64| {
            placing.locate(latitude, longitude).filter(|&point| latitude.abs() <= 90.0 && self.bounds().contains(point))
        };
        within(latitude, longitude).ok_or_else(|| {
            let remedy = match within(longitude, latitude) {
                Some(_) => format!("latitude and longitude seem to be swapped: try {longitude},{latitude}"),
                None => {
                    let DVec2 { x: east, y: north } = placing.middle;
                    format!("give a place nearer its middle, {north:.4},{east:.4} (south and west are negative)")
                }
            };
            self.fault(format!("latitude {latitude}, longitude {longitude} is outside this ground"), remedy)
        })
    }

    /// The distance to the nearest void or edge.
    pub(crate) fn known_about(&self, point: DVec2) -> f64 {
        let bounds = self.bounds();
        let to_edge = (point - bounds.min).min(bounds.max - point).min_element();
        self.voids.as_ref().map_or(to_edge, |voids| to_edge.min(voids.at(point)))
    }

    /// The distance to the nearest water.
    pub(crate) fn dry_about(&self, point: DVec2) -> f64 {
        self.shore.as_ref().map_or(f64::INFINITY, |shore| shore.at(point))
    }

    /// The distance to the nearest void, edge or water.
    pub(crate) fn room_about(&self, point: DVec2) -> f64 {
        self.known_about(point).min(self.dry_about(point))
    }

    pub(crate) fn fault(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Fault {
        Fault { file: self.file.clone(), ..Fault::new(cause, remedy) }
    }
}

/// The distance from each of the grid's cells to water, if there is any.
pub(crate) fn shore(grid: &Grid, waters: &[Water]) -> Option<Grid> {
    let shapes: Vec<_> = waters.iter().map(|water| water.shape.clone()).collect();
    (!shapes.is_empty()).then(|| grid.distances(&shapes))
}
