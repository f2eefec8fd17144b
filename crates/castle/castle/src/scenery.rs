//! What lies about a castle and is not built. Every picture shows these, and no others.

use escalade_base::words;
use escalade_terrain::{DVec2, Polygon};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Furnishing, PartId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Scenery {
    /// All that stands outside the rooms, but for the trees of the ground's woods.
    pub props: Vec<Prop>,
    pub plots: Vec<Plot>,
    /// Paths that feet have worn, from a door to a road or to another trail.
    #[schemars(with = "Vec<Vec<[f64; 2]>>")]
    pub trails: Vec<Vec<DVec2>>,
}

impl Scenery {
    pub const BARE: &Scenery = &Scenery { props: Vec::new(), plots: Vec::new(), trails: Vec::new() };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prop {
    #[serde(flatten)]
    pub thing: Furnishing,
    /// The floor that it stands on and falls with. None if it is on the ground.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub floor: Option<PartId>,
    /// It belongs to one day of a siege, and is gone when the castle is next fought over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub passing: bool,
}

/// Ground with a surface of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Plot {
    pub kind: PlotKind,
    /// A field's furrows run along its first edge.
    pub outline: Polygon,
}

words! {
    pub enum PlotKind { Corn, Beans, Fallow, Trodden, Mud, Cobbles }
}

impl PlotKind {
    pub fn is_field(self) -> bool {
        self <= PlotKind::Fallow
    }
}
