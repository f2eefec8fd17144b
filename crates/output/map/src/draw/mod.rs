//! The draughtsman's tools. Nothing here knows of castles.

mod canvas;
mod layers;
mod lettering;
mod paint;
mod palette;
mod path;
mod patterns;
mod pen;
mod placing;
pub(crate) mod shapes;
mod svg;
mod viewport;

pub(crate) use canvas::{Canvas, strayed};
pub use layers::{Layers, Tag};
pub use lettering::{Face, Line, Type};
pub use path::Path;
pub use pen::{Look, Pen, Tone};
pub use placing::{Label, Placer, about, box_at};
pub use svg::{Svg, num};
pub use viewport::Viewport;

use escalade_terrain::{DVec2, dvec2};

/// Where the shadow of a point falls, for each metre of its height. Light comes from the north-west, as on most maps.
pub const SHADOW: DVec2 = dvec2(0.36, -0.3);

/// How much light a slope that falls this way catches: 1 facing the sun, -1 facing away.
pub fn sunlight(downhill: DVec2) -> f64 {
    -downhill.normalize_or_zero().dot(SHADOW.normalize())
}
