//! Fonts for the letters that the built-in one lacks, such as those of a Chinese name.
//!
//! An SVG leaves these to its viewer. A PNG or a PDF must draw them, so the program may lend the machine's fonts.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use resvg::usvg::{self, fontdb};

use crate::draw::Face;

/// A font's file, and the face's place in it.
#[derive(Clone, Copy, Debug)]
pub struct SpareFont {
    pub bytes: &'static [u8],
    pub index: u32,
}

impl SpareFont {
    /// Whether a face has a letter as an outline, rather than as a picture or not at all.
    pub fn draws(bytes: &[u8], index: u32, letter: char) -> bool {
        let face = rustybuzz::ttf_parser::Face::parse(bytes, index);
        face.is_ok_and(|face| {
            face.glyph_index(letter).is_some_and(|id| letter.is_whitespace() || face.glyph_bounding_box(id).is_some())
        })
    }
}

type Lender = fn(char) -> Option<SpareFont>;

static LENDER: OnceLock<Lender> = OnceLock::new();

/// Names where a font with a letter is to be had. Only the first call counts.
pub fn borrow_fonts_from(lender: Lender) {
    LENDER.get_or_init(|| lender);
}

/// A font that has a letter which the built-in one lacks.
pub fn spare_font(letter: char) -> Option<SpareFont> {
    LENDER.get().and_then(|lend| lend(letter))
}

/// The built-in font, and those that this picture's letters need beside it.
pub(crate) fn fonts_for(svg: &str) -> usvg::Options<'static> {
    let lacked: BTreeSet<char> = svg.chars().filter(|&letter| !letter.is_ascii() && Face::lacks(letter)).collect();
    let mut files: Vec<&[u8]> = Face::ALL.map(Face::bytes).into();
    for font in lacked.into_iter().filter_map(spare_font) {
        if !files.iter().any(|&file| std::ptr::eq(file, font.bytes)) {
            files.push(font.bytes);
        }
    }
    let mut options = usvg::Options::default();
    for file in files {
        options.fontdb_mut().load_font_source(fontdb::Source::Binary(Arc::new(file)));
    }
    // An address that is not the picture itself would be opened as a file.
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    options.fontdb_mut().set_serif_family(Face::FAMILY);
    options
}
