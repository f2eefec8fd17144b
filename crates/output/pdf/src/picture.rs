//! Pictures, as the PDF objects that draw them in a unit square.

use std::rc::Rc;

use escalade_base::{Fault, Result};
use escalade_document as document;
use escalade_terrain::{DVec2, dvec2};
use pdf_writer::{Chunk, Filter, Finish, Ref};
use svg2pdf::usvg;

use crate::words::{self, Words};

pub struct Graphic {
    /// In its own units.
    pub size: DVec2,
    pub objects: Chunk,
    /// The one among them to draw.
    pub root: Ref,
    pub words: Vec<Words>,
}

impl Graphic {
    pub fn svg(svg: &str) -> Result<Rc<Graphic>> {
        let unsound =
            |error: String| Fault::new(format!("a picture cannot be put in a PDF: {error}"), "write it as SVG or PNG");
        let mut options = usvg::Options::default();
        // An address that is not the picture itself would be opened as a file.
        options.image_href_resolver.resolve_string = Box::new(|_, _| None);
        let tree = usvg::Tree::from_str(&escalade_map::outlined(svg)?, &options)
            .map_err(|error| unsound(error.to_string()))?;
        let (objects, root) = svg2pdf::to_chunk(&tree, svg2pdf::ConversionOptions::default())
            .map_err(|error| unsound(error.to_string()))?;
        let size = dvec2(tree.size().width().into(), tree.size().height().into());
        Ok(Rc::new(Graphic { size, objects, root, words: words::of(svg) }))
    }

    pub fn of(picture: &document::Picture) -> Result<Rc<Graphic>> {
        Graphic::svg(picture.as_svg())
    }

    pub fn painted(painted: &escalade_map::Bitmap) -> Rc<Graphic> {
        let (mut objects, root, jpeg) = (Chunk::new(), Ref::new(1), painted.jpeg());
        let mut image = objects.image_xobject(root, &jpeg);
        image.filter(Filter::DctDecode);
        image.width(painted.width as i32).height(painted.height as i32).bits_per_component(8);
        image.color_space().device_rgb();
        image.finish();
        Rc::new(Graphic { size: dvec2(painted.width.into(), painted.height.into()), objects, root, words: Vec::new() })
    }
}
