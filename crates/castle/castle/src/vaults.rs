//! What lies under a castle. Its rooms and passages are ordinary floors, and this says how they hang together.

use escalade_base::words;
use escalade_terrain::geometry::{along, path_length};
use escalade_terrain::{DVec2, Polygon};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Block;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Vaults {
    pub passages: Vec<Passage>,
    /// The least convex outline that holds it all. Its piece's footprint is only a token, within the last refuge's.
    pub spread: Option<Polygon>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Passage {
    pub kind: PassageKind,
    /// Its centre line, from a room's wall to another's, or to the foot of a tunnel's stair.
    #[schemars(with = "Vec<[f64; 2]>")]
    pub path: Vec<DVec2>,
    /// Half way along. A secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trap: Option<Trap>,
}

impl Vaults {
    /// They are dug on squares of this side, counted from 0, 0.
    pub const SQUARE_M: f64 = 1.5;

    pub fn spread_over(&mut self, lining: &[Block]) {
        self.spread = Some(Polygon::hull_of(lining.iter().map(|block| &block.outline)));
    }
}

impl Passage {
    pub fn middle(&self) -> DVec2 {
        along(&self.path, path_length(&self.path) / 2.0).0
    }
}

words! {
    pub enum PassageKind {
        Plain,
        /// With a grating at one end.
        Drain,
        /// With a secret door at each end.
        Hidden,
        /// From a secret door, out under the walls.
        Tunnel,
    }

    pub enum Trap { Pit, Deadfall, Bell, Grille, Crossbow, Sluice }
}
