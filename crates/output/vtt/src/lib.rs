//! Battle maps with walls, doors and lights, for virtual tabletops.
//!
//! A [`Scene`] is one floor of an [`Area`]: the picture that `map` paints, and the [`Barriers`] and lights that lie
//! on it. Within a scene, lengths are squares from the picture's top left corner, with y down.

mod area;
mod barriers;
mod foundry;
mod lights;
pub mod module;
mod pack;
mod preset;
mod scene;
mod universal;

pub use area::{Area, Extent};
pub use barriers::{Barriers, Opening, OpeningKind};
pub use pack::{File, pack, slug, zipped};
pub use preset::Preset;
pub use scene::{Request, Scene, picture};
