//! Writes one SVG element. It holds no style sheet and its ids are its own, so it can stand inline in a page.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use escalade_base::text::escaped;
use escalade_scenery::Palette;
use escalade_terrain::{Bounds, Climate, DVec2};

use super::paint::{Fill, Paint};
use super::{Layers, Look, Path, Pen, Tag, Viewport};

/// Stands for the ids' prefix until the picture is whole. XML allows it nowhere, so no text can hold it.
const PREFIX: char = '\u{1}';

pub struct Svg {
    pub look: Look,
    pub(crate) palette: Palette,
    definitions: String,
    defined: BTreeSet<String>,
    body: String,
}

impl Svg {
    pub fn new(look: Look) -> Svg {
        Svg::in_colours(look, Palette::wild(Climate::Temperate))
    }

    pub(crate) fn in_colours(look: Look, palette: Palette) -> Svg {
        Svg { look, palette, definitions: String::new(), defined: BTreeSet::new(), body: String::new() }
    }

    pub fn write(&mut self, markup: fmt::Arguments) {
        self.body.write_fmt(markup).expect("a string takes any text");
    }

    /// The id for a name. The first time, `draw` is given the id and writes the element that bears it.
    pub fn define(&mut self, name: &str, draw: impl FnOnce(&mut Svg, &str)) -> String {
        let id = format!("{PREFIX}{name}");
        if !self.defined.contains(name) {
            self.defined.insert(name.to_owned());
            let body = std::mem::take(&mut self.body);
            draw(self, &id);
            let element = std::mem::replace(&mut self.body, body);
            self.definitions.push_str(&element);
        }
        id
    }

    /// Like [`Svg::define`], for a thing that needs no name.
    pub fn define_new(&mut self, draw: impl FnOnce(&mut Svg, &str)) -> String {
        self.define(&format!("-{}", self.defined.len()), draw)
    }

    /// The id of a drawing about 0, 0, for [`Svg::stamp`].
    pub fn symbol(&mut self, name: &str, draw: impl FnOnce(&mut Layers)) -> String {
        self.define(name, |svg, id| {
            let mut layers = Layers::new(Viewport::PAGE);
            draw(&mut layers);
            svg.group(format_args!(r#"id="{id}""#), |svg| svg.layers(layers));
        })
    }

    pub fn stamp(&mut self, id: &str, at: DVec2) {
        self.write(format_args!(r##"<use href="#{id}" x="{}" y="{}"/>"##, at.x.round() as i64, at.y.round() as i64));
    }

    pub fn group(&mut self, attributes: fmt::Arguments, draw: impl FnOnce(&mut Svg)) {
        self.write(format_args!("<g {attributes}>"));
        draw(self);
        self.body.push_str("</g>\n");
    }

    /// Shows only what falls within `outline`.
    pub fn clipped(&mut self, outline: &Path, draw: impl FnOnce(&mut Svg)) {
        let id = self.define_new(|svg, id| {
            svg.write(format_args!(r#"<clipPath id="{id}"><path d="{}"/></clipPath>"#, outline.data()));
        });
        self.group(format_args!(r#"clip-path="url(#{id})""#), draw);
    }

    pub fn path(&mut self, pen: Pen, path: &Path) {
        if let Some(paint) = self.paint(pen, false).filter(|_| !path.data().is_empty()) {
            self.write(format_args!("<path{paint} d=\"{}\"/>\n", path.data()));
        }
    }

    /// Paints one path with several pens, and holds its data once.
    pub fn repaint(&mut self, pens: impl IntoIterator<Item = Pen>, path: &Path) {
        if path.data().is_empty() {
            return;
        }
        let id = self.define_new(|svg, id| svg.write(format_args!(r#"<path id="{id}" d="{}"/>"#, path.data())));
        for pen in pens {
            if let Some(paint) = self.paint(pen, false) {
                self.write(format_args!(r##"<use href="#{id}"{paint}/>"##));
            }
        }
    }

    pub fn layers(&mut self, layers: Layers) {
        for ((_, pen), paths) in layers.paths {
            if let (1, Some(path)) = (paths.len(), paths.get(&None)) {
                self.path(pen, path);
            } else if let Some(paint) = self.paint(pen, matches!(pen, Pen::Shadow | Pen::Shade)) {
                self.group(format_args!("{}", paint.trim_start()), |svg| {
                    paths.iter().for_each(|(tag, path)| svg.tagged(*tag, path));
                });
            }
        }
    }

    fn tagged(&mut self, tag: Option<Tag>, path: &Path) {
        match (tag, path.data()) {
            (_, "") => {}
            (None, data) => self.write(format_args!(r#"<path d="{data}"/>"#)),
            (Some(Tag::Part(id)), data) => self.write(format_args!(r#"<path data-part="{id}" d="{data}"/>"#)),
            (Some(Tag::Rubble(id)), data) => {
                self.write(format_args!(r#"<path data-rubble="{id}" display="none" d="{data}"/>"#));
            }
        }
    }

    /// Fits another `<svg>` element into a box, and makes its ids this picture's own.
    pub fn inset(&mut self, element: &str, place: Bounds) {
        let own = |text: String, lead: &str| text.replace(lead, &format!("{lead}{PREFIX}_"));
        let element = [" id=\"", "url(#", "href=\"#"].into_iter().fold(element.to_owned(), own);
        let [x, y, width, height] = [place.min.x, place.min.y, place.size().x, place.size().y].map(num);
        self.write(format_args!(r#"<svg x="{x}" y="{y}" width="{width}" height="{height}">{element}</svg>"#));
    }

    /// A pen's attributes, or none if this look does without it. With `as_one`, a group is made see-through as a
    /// whole, so that its paths do not darken each other, which is slow to draw.
    pub(super) fn paint(&mut self, pen: Pen, as_one: bool) -> Option<String> {
        let Paint { fill, stroke, width, opacity, dashes } = pen.paint(self.look, &self.palette)?;
        let mut text = match fill {
            Fill::None => String::new(),
            Fill::Colour(colour) => format!(r##" fill="#{colour:06x}""##),
            Fill::Pattern(pattern) => format!(r#" fill="url(#{})""#, self.pattern(pattern)),
        };
        if let Some(colour) = stroke {
            text += &format!(r##" stroke="#{colour:06x}" stroke-width="{}""##, num(width));
        }
        if !dashes.is_empty() {
            text += &format!(r#" stroke-dasharray="{dashes}" stroke-linecap="butt""#);
        }
        if opacity < 1.0 {
            let of = [(as_one, ""), (fill == Fill::None, "stroke-")].into_iter().find(|(holds, _)| *holds);
            text += &format!(r#" {}opacity="{}""#, of.map_or("fill-", |(_, of)| of), num(opacity));
        }
        Some(text)
    }

    pub fn finish(self, size: DVec2, title: &str) -> String {
        let (width, height) = (num(size.x), num(size.y));
        let head = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img""#);
        let opening = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {head}>\n<title>{}</title>\n<defs>{}</defs>\n\
             <g fill=\"none\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n",
            escaped(title),
            self.definitions,
        );
        let texts = [opening.as_str(), &self.body, "</g></svg>\n"];
        let prefix = prefix_for(&texts);
        // Joined once, since a map is half a megabyte.
        let mut pieces = Vec::new();
        for text in texts {
            pieces.extend(text.split(PREFIX).flat_map(|piece| [prefix.as_str(), piece]).skip(1));
        }
        pieces.concat()
    }
}

/// Six letters from a hash of the picture, so that two pictures that differ share no id.
fn prefix_for(texts: &[&str]) -> String {
    let words = texts.iter().map(|text| text.as_bytes().as_chunks()).flat_map(|(words, rest)| {
        words.iter().copied().map(u64::from_le_bytes).chain(rest.iter().copied().map(u64::from))
    });
    let hash = words.fold(0, |hash: u64, word| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29));
    (0..6).map(|place| char::from(b'a' + (hash / 26u64.pow(place) % 26) as u8)).collect()
}

/// A number to three places at most, for an attribute.
pub fn num(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}
