//! What a floor is used for, and what stands on it.

use escalade_base::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Furnishing;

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
