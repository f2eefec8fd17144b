//! The picture of a battle map. In colour it is painted from above as a relief, with light and shadow; in black and
//! white it is the floor plan's own drawing.

mod band;
mod frame;
mod land;
mod lanes;
mod light;
mod painter;
mod picture;
mod plane;
mod scene;
mod stamp;

pub use frame::Frame;
pub use picture::{Bitmap, JPEG_QUALITY};

use std::ops::Range;

use escalade_base::{Fault, Result};
use escalade_castle::Castle;
use escalade_terrain::{Bounds, DVec2};
use resvg::tiny_skia::{Color, Pixmap, Transform};

use crate::built::{self, Section};
use crate::draw::{Canvas, Look, Viewport};
use crate::{Options, PNG_SIDE_LIMIT, SQUARE_M, floors, ground, plan, raster};
use painter::Painter;

/// The fewest and the most pixels along a square's side.
pub const PIXELS_PER_SQUARE: std::ops::RangeInclusive<u32> = 10..=400;
/// A storey above all others, at which every roof is on.
pub const FROM_ABOVE: i8 = 100;
/// The scale that lines are weighed at, whatever the pixels.
const UNITS_PER_SQUARE: f64 = 30.0;

/// One storey as a tabletop shows it, `frame.squares` times `pixels_per_square` in size. It has no lettering and no
/// marks.
pub struct BattleMap {
    size: [u32; 2],
    source: Source,
}

enum Source {
    Painted(Box<Painter>),
    /// With its zoom.
    Drawn(Box<resvg::usvg::Tree>, f32),
}

/// The whole of a [`BattleMap`], as pixels.
pub fn battle_map(castle: &Castle, storey: i8, frame: &Frame, pixels: u32, options: &Options) -> Result<Bitmap> {
    BattleMap::new(castle, storey, frame, pixels, options).map(|map| map.bitmap())
}

impl BattleMap {
    pub fn new(castle: &Castle, storey: i8, frame: &Frame, pixels: u32, options: &Options) -> Result<BattleMap> {
        if storey != FROM_ABOVE {
            floors::check_storey(castle, storey)?;
        }
        let (castle, size) = (&*castle.as_shown(options.players), size(frame, pixels)?);
        let source = match options.look {
            Look::Colour => Source::Painted(Painter::new(castle, storey, frame, pixels, options).into()),
            Look::Print => {
                let zoom = (f64::from(pixels) / UNITS_PER_SQUARE) as f32;
                Source::Drawn(drawn(castle, storey, frame, options)?.into(), zoom)
            }
        };
        Ok(BattleMap { size, source })
    }

    pub fn bitmap(&self) -> Bitmap {
        let [width, height] = self.size;
        Bitmap { width, height, rgb: picture::strips(height, self.strip_rows(), |rows| self.strip(rows)).concat() }
    }

    /// `quality` runs from 1 to 100. Only a strip of rows is held at a time, by each thread.
    pub fn jpeg(&self, quality: u8) -> Vec<u8> {
        picture::jpeg(self.size, quality, self.strip_rows(), |rows| self.strip(rows))
    }

    /// All of a drawing's paths are gone through for each strip, so it has few.
    fn strip_rows(&self) -> usize {
        if matches!(self.source, Source::Painted(_)) { 64 } else { 768 }
    }

    fn strip(&self, rows: Range<usize>) -> Vec<u8> {
        let (tree, zoom) = match &self.source {
            Source::Painted(painter) => return painter.paint(rows),
            Source::Drawn(tree, zoom) => (tree, *zoom),
        };
        let mut band = Pixmap::new(self.size[0], rows.len() as u32).expect("the size is within the limits");
        band.fill(Color::WHITE);
        resvg::render(
            tree,
            Transform::from_scale(zoom, zoom).post_translate(0.0, -(rows.start as f32)),
            &mut band.as_mut(),
        );
        band.data().as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }
}

fn size(frame: &Frame, pixels_per_square: u32) -> Result<[u32; 2]> {
    let ([across, down], least) = (frame.squares, *PIXELS_PER_SQUARE.start());
    let most = (PNG_SIDE_LIMIT / across.max(down).max(1)).min(*PIXELS_PER_SQUARE.end());
    if across.min(down) > 0 && (least..=most).contains(&pixels_per_square) {
        return Ok(frame.squares.map(|squares| squares * pixels_per_square));
    }
    let cause = format!("a battle map of {across} by {down} squares cannot have {pixels_per_square} pixels a square");
    Err(if across.min(down) > 0 && least <= most {
        Fault::new(cause, format!("ask for {least} to {most} pixels a square, or for less of the castle"))
    } else {
        Fault::new(cause, format!("ask for 1 to {} squares a side", PNG_SIDE_LIMIT / least))
    })
}

fn drawn(castle: &Castle, storey: i8, frame: &Frame, options: &Options) -> Result<resvg::usvg::Tree> {
    let squares: DVec2 = frame.squares.map(f64::from).into();
    let corners = [DVec2::ZERO, squares, squares.with_x(0.0), squares.with_y(0.0)];
    let view = Viewport::new(frame.origin, DVec2::ZERO, UNITS_PER_SQUARE / SQUARE_M, frame.right);
    let canvas = Canvas::new(&castle.terrain.ground, view, Bounds::of(corners.map(|corner| frame.world(corner))));
    let (mut svg, size) = (options.svg(&castle.terrain, Some(castle)), squares * UNITS_PER_SQUARE);
    ground::under_storey(&mut svg, &canvas, castle, Some(storey));
    built::draw(&mut svg, &canvas, castle, Section::at(storey), options);
    if options.grid {
        plan::squares(&mut svg, Bounds { min: DVec2::ZERO, max: size }, DVec2::ZERO, UNITS_PER_SQUARE);
    }
    raster::parsed(&svg.finish(size, &castle.name), &resvg::usvg::Options::default())
}
