//! Maps, booklets, table-scale tiles and scenario sheets as PDF.
//!
//! Each kind of file is laid out as a list of `Page`s, in millimetres from the top left corner, and `pdf` writes those.

mod booklet;
mod colour;
mod flow;
mod page;
mod pdf;
mod picture;
mod run;
mod scenario;
mod spare;
mod tiles;
mod words;

use escalade_base::Result;
use escalade_terrain::{DVec2, dvec2};

pub use booklet::{booklet, sheets};
pub use scenario::{Scenario, scenario};
pub use tiles::{SQUARES_MM, Tiling, tiles};

use page::{Mark, Page, fitted};
use picture::Graphic;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Paper {
    #[default]
    A4,
    Letter,
    A3,
}

impl Paper {
    /// Upright.
    fn size(self) -> DVec2 {
        match self {
            Paper::A4 => dvec2(210.0, 297.0),
            Paper::Letter => dvec2(215.9, 279.4),
            Paper::A3 => dvec2(297.0, 420.0),
        }
    }
}

/// One picture, as large as it goes on one page, which is turned to suit it. Lettering must be outlines.
pub fn poster(title: &str, svg: &str, paper: Paper) -> Result<Vec<u8>> {
    let picture = Graphic::svg(svg)?;
    let is_wide = picture.size.x > picture.size.y;
    let mut page = Page::new(if is_wide { dvec2(paper.size().y, paper.size().x) } else { paper.size() });
    let bounds = fitted(picture.size, page.printable());
    page.marks.push(Mark::Graphic { picture, bounds, turned: false });
    Ok(pdf::write(title, &[page]))
}
