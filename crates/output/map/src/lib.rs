//! Draws castles as maps and floor plans, in SVG and PNG.
//!
//! `draw` knows nothing of castles: it holds the SVG writer, the palette, lettering and label placing. `ground` draws
//! terrain, `built` draws parts, `captions` names them, and `margin` draws all that stands round the map. `battle`
//! paints the same castle close to, for tabletops.

mod battle;
mod built;
mod captions;
pub mod draw;
mod floors;
mod ground;
mod margin;
mod options;
mod plan;
mod raster;
mod sheet;
mod spare;
mod things;

pub use battle::{BattleMap, Bitmap, FROM_ABOVE, Frame, JPEG_QUALITY, PIXELS_PER_SQUARE, battle_map};
pub use built::cut_m;
pub use draw::{Face, Label, Look, Viewport};
pub use floors::{floor, floors_of, storey_name, storeys};
pub use margin::{cartouche, north_arrow, scale_bar};
pub use options::{Mark, MarkKind, Options, SQUARE_M};
pub use plan::{bare, bare_terrain, plan, window};
pub use raster::{PNG_PIXEL_LIMIT, PNG_SIDE_LIMIT, outlined, png};
pub use sheet::Sheet;
pub use spare::{SpareFont, borrow_fonts_from, spare_font};
