//! What a floor is used for, and what stands on it.

use escalade_base::words;
use escalade_terrain::{DVec2, Polygon};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Room {
    /// No two in one piece are alike.
    pub name: String,
    #[serde(rename = "use")]
    pub purpose: RoomUse,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub furnishings: Vec<Furnishing>,
}

words! {
    pub enum RoomUse {
        Guardroom, Armoury, Store, Dormitory, Mess, Chamber, Solar, Hall, Kitchen, Pantry, Chapel, Vestry, Forge,
        Workshop, Stable, TackRoom, Hayloft, Mews, Kennel, Menagerie, Taproom, Library, Privy, Bath, Cistern,
        Laboratory, Crypt, TortureChamber,
        /// Over a gate passage, where the portcullis is raised.
        WinchRoom,
        /// A tower's top storey, open toward the ward.
        FightingFloor,
        /// The keep's hall, where the castellan holds court.
        KeepHall,
        /// Exactly one in a castle that is no ruin.
        Strongroom,
        Cell,
        /// Unlit, under the keep's footing.
        Cellar,
        Garden,
        Lists,
    }
}

/// A thing in a room. It is drawn and described, and hinders nobody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Furnishing {
    pub kind: FurnishingKind,
    #[schemars(with = "[f64; 2]")]
    pub centre: DVec2,
    /// The unit vector from its back to its front.
    #[schemars(with = "[f64; 2]")]
    pub facing: DVec2,
    /// From side to side.
    pub width_m: f64,
    /// From back to front.
    pub depth_m: f64,
}

impl Furnishing {
    pub fn outline(&self) -> Polygon {
        Polygon::rectangle(self.centre, self.facing, self.depth_m, self.width_m)
    }
}

words! {
    pub enum FurnishingKind {
        Table, Bench, Chair, Throne, Bed, Pallet, Chest, Shelves, Desk, Rug, Hearth, Oven, Brazier, Barrel, Crate,
        Sacks, Hay, WeaponRack, Anvil, Forge, Trough, Stall, Perch, Cage, Altar, Pew, Winch, PrivySeat, Chains,
        Workbench, Counter, FlowerBed, Tree, Tilt, Stand,
    }
}
