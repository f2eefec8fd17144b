//! The choices that shaped a castle.

use escalade_base::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What was settled for a castle, by its seed or by the user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Facts {
    pub wealth: Wealth,
    /// One of the largest of the richest, with a tilt yard and gardens.
    pub grand: bool,
    /// The chief castle of a kingdom.
    pub seat: bool,
    pub ruin: bool,
    /// A town lies at its foot.
    pub town: bool,
    /// It is a walled town, with a strong house for its keep.
    #[serde(default)]
    pub borough: bool,
    pub layout: Layout,
    /// 0 if it stands on no rock.
    pub rock_levels: u8,
    pub moat: Moat,
    pub style: Style,
    /// Stairs within towers wind; otherwise they are straight flights.
    pub spiral_stairs: bool,
    /// It has them wherever there is room.
    #[serde(default, skip_serializing_if = "escalade_base::saved::is_default")]
    pub vaults: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Style {
    /// Towers have cones or pyramids over their decks.
    pub roofed: bool,
    /// On the keep and the gatehouses.
    pub corner_turrets: bool,
    /// On the keep.
    pub stair_turret: bool,
    pub hoardings: bool,
}

words! {
    pub enum Wealth { Poorest, Middling, Rich, Richest }

    /// How the wards lie to each other.
    pub enum Layout {
        Single,
        /// Along a ridge, with the inner ward at the high end.
        Chain,
        /// Side by side, across the line of approach.
        Abreast,
        /// One within another.
        Rings,
        /// A pair, with a further wall round both.
        Enclosed,
    }

    pub enum Moat { None, Dry, Wet }

    pub enum KeepShape {
        Square,
        Round,
        /// A ring of wall about a little yard.
        Shell,
    }
}
