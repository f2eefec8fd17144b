//! The bird's-eye view: the model, painted by a small software renderer.
//!
//! The mesh becomes [`facet`]s, which are drawn three times with a depth buffer: from the eye, from the sun and from
//! straight above. The [`painter`] then colours each pixel from those, and lays the [`ink`] over it.

mod camera;
mod facet;
mod framing;
mod ink;
mod light;
mod painter;
mod picture;
mod raster;
mod staffage;
mod survey;
mod texture;

use std::ops::RangeInclusive;

use escalade_base::{Fault, Result};
use escalade_castle::Castle;
use escalade_scenery::Ambience;

pub use picture::Painting;
pub(crate) use picture::png_file;

use crate::{Detail, Model};
use framing::Framing;

/// How a castle is to be painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BirdsEye {
    /// Within [`BirdsEye::WIDTHS_PX`]. The height follows from the castle's shape.
    pub width_px: u32,
    /// The compass bearing, in degrees, that it is seen from. None picks one that shows the main gate.
    pub bearing_deg: Option<f64>,
    pub palette: Palette,
    pub ambience: Ambience,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Colour,
    /// Ink, hatching and a pale wash, for printing.
    BlackAndWhite,
}

impl BirdsEye {
    pub const WIDTHS_PX: RangeInclusive<u32> = 200..=5000;
}

impl Default for BirdsEye {
    fn default() -> Self {
        BirdsEye { width_px: 2000, bearing_deg: None, palette: Palette::Colour, ambience: Ambience::default() }
    }
}

/// Paints the castle as it stands, damage included.
pub fn birds_eye(castle: &Castle, view: &BirdsEye) -> Result<Painting> {
    if !BirdsEye::WIDTHS_PX.contains(&view.width_px) {
        return Err(Fault::new(
            format!("a bird's-eye view cannot be {} pixels wide", view.width_px),
            format!("ask for {} to {}", BirdsEye::WIDTHS_PX.start(), BirdsEye::WIDTHS_PX.end()),
        ));
    }
    if let Some(bearing) = view.bearing_deg.filter(|bearing| !bearing.is_finite()) {
        return Err(Fault::new(format!("{bearing} is not a bearing"), "give degrees from north, such as 225"));
    }
    let framing = Framing::of(castle, view);
    let staffage = staffage::all(castle, framing.eye.right.truncate().as_dvec2());
    let colours = escalade_scenery::Palette::of(castle, view.ambience);
    let facets = facet::all(castle, &Model::of(castle, framing.ground, Detail::High), &colours, &staffage);
    Ok(painter::paint(castle, &facets, &framing, view.palette, colours))
}
