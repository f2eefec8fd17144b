//! Castles as meshes: painted from above, written for game engines, and made ready to print.
//!
//! [`Model`] turns a castle's parts and terrain into triangles. [`birds_eye`] paints those triangles and [`glb`]
//! writes them. [`Print`] makes sturdier solids of the same parts, and fuses them. Lengths are metres: x east,
//! y north, z up.

mod banner;
mod gltf;
mod mesh;
mod names;
mod parts;
mod print;
mod scenery;
mod shading;
mod things;
mod view;

use escalade_castle::Castle;
use escalade_terrain::Bounds;

pub use escalade_scenery::Finish;
pub use gltf::{Contents, glb, glb_of_ground, glb_on, walk_graph};
pub use mesh::{Face, Mesh};
pub use parts::{Body, Motion, bodies};
pub use print::{Bed, Item, Kit, Plate, Print, Scale, Showpiece};
pub use scenery::Scenery;
pub use view::{BirdsEye, Painting, Palette, birds_eye};

/// A castle and the country about it.
#[derive(Clone, Debug)]
pub struct Model {
    pub bodies: Vec<Body>,
    pub scenery: Scenery,
}

/// How finely a model is divided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Detail {
    /// A mesh for each piece, on coarse ground.
    Low,
    /// A mesh for each part.
    #[default]
    High,
    /// The same, with collision and lights.
    Game,
}

impl Model {
    /// The whole castle, on as much of its ground as lies within `bounds`.
    pub fn of(castle: &Castle, bounds: Bounds, detail: Detail) -> Model {
        Model { bodies: bodies(castle), scenery: Scenery::of(scenery::Setting::of(castle), bounds, detail) }
    }
}
