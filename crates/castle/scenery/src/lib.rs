//! What stands about a castle, and what it all looks like. Every picture and model takes these from here.
//!
//! [`dress`] places the props, plants, fields and trails that are saved with a castle. The catalogue in `data/` gives
//! each kind of thing as a few [`Solid`]s, each of one [`Finish`], which has a colour in the [`Palette`] and a
//! [`Pattern`]. A map paints those solids from above, and a model turns them into triangles.

mod catalogue;
mod finish;
mod lamps;
mod palette;
mod place;
mod script;
mod solid;
mod standing;
pub mod texture;

pub use catalogue::{arranged, size_m, solids, variant};
pub use finish::Finish;
pub use lamps::{Flame, Lamp, is_chimney, lamps};
pub use palette::{Ambience, Light, Palette, Season, rgb};
pub use place::{Siege, besiege, carry_over, complete, dress, scar, siege_ground, strike_camp, wild_plants};
pub use solid::{Shape, Solid};
pub use standing::{Standing, on_floor, outdoors};
pub use texture::Pattern;
