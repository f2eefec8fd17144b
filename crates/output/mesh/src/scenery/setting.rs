//! What scenery is laid out from: a terrain, and the castle on it if there is one.

use escalade_base::Seed;
use escalade_castle::{Castle, Piece, Road};
use escalade_terrain::geometry::distance_to_path;
use escalade_terrain::{DVec2, Terrain};

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub terrain: &'a Terrain,
    pub seed: &'a Seed,
    pub castle: Option<&'a Castle>,
}

impl<'a> Setting<'a> {
    pub fn of(castle: &'a Castle) -> Setting<'a> {
        Setting { terrain: &castle.terrain, seed: &castle.seed, castle: Some(castle) }
    }

    pub fn roads(self) -> &'a [Road] {
        self.castle.map_or(&[], |castle| &castle.roads)
    }

    pub fn is_in_ward(self, point: DVec2) -> bool {
        self.castle.is_some_and(|castle| castle.ward_at(point).is_some())
    }

    /// Whether a thing of this radius may stand here without being on a road or in a building.
    pub fn is_clear(self, point: DVec2, radius_m: f64) -> bool {
        let on_road = |road: &Road| distance_to_path(point, &road.path) < radius_m + road.width_m / 2.0;
        let in_piece = |piece: &Piece| piece.footprint.is_near(point, radius_m);
        !self.castle.is_some_and(|castle| castle.pieces.iter().any(in_piece)) && !self.roads().iter().any(on_road)
    }
}
