//! Measures and draws text. Letters are drawn as outlines, so they look the same on a machine without the font;
//! the same words lie unseen beneath, to be searched and copied.

use std::sync::LazyLock;

use escalade_base::text::{escaped, is_unprintable};
use escalade_terrain::{DVec2, dvec2};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder, Tag};
use rustybuzz::{Direction, Feature, ShapePlan, UnicodeBuffer, script};

use super::{Label, Path, Pen, Svg, Viewport, box_at, num};

/// The size that outlines are kept at. Paths are good to a tenth of a unit.
const EM: f64 = 40.0;
/// The room that a line takes, and the drop from its middle to its baseline, as shares of its size.
const LINE_HEIGHT: f64 = 1.04;
const BASELINE: f64 = 0.29;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Roman,
    Italic,
    Bold,
    SmallCaps,
}

struct Font {
    face: rustybuzz::Face<'static>,
    features: Vec<Feature>,
    /// Making a plan costs more than using it, and nearly all text is Latin.
    latin: ShapePlan,
}

impl Face {
    pub const FAMILY: &str = "Libertinus Serif";
    pub const ALL: [Face; 4] = [Face::Roman, Face::Italic, Face::Bold, Face::SmallCaps];

    pub fn bytes(self) -> &'static [u8] {
        static ROMAN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Regular.otf"));
        static ITALIC: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Italic.otf"));
        static BOLD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Semibold.otf"));
        match self {
            Face::Roman => ROMAN,
            Face::Italic => ITALIC,
            Face::Bold | Face::SmallCaps => BOLD,
        }
    }

    pub const fn at(self, size: f64) -> Type {
        Type { face: self, size, spacing: if matches!(self, Face::SmallCaps) { 0.06 } else { 0.0 } }
    }

    pub(crate) fn lacks(letter: char) -> bool {
        !letter.is_control() && Face::ALL.iter().any(|face| face.font().face.glyph_index(letter).is_none())
    }

    fn font(self) -> &'static Font {
        static FONTS: LazyLock<[Font; 4]> = LazyLock::new(|| Face::ALL.map(Face::load));
        &FONTS[self as usize]
    }

    fn load(self) -> Font {
        let face = rustybuzz::Face::from_slice(self.bytes(), 0).expect("the font is built in");
        let small_caps = (self == Face::SmallCaps).then(|| Feature::new(Tag::from_bytes(b"smcp"), 1, ..));
        let features: Vec<_> = small_caps.into_iter().collect();
        let latin = ShapePlan::new(&face, Direction::LeftToRight, Some(script::LATIN), None, &features);
        Font { face, features, latin }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Type {
    face: Face,
    size: f64,
    /// Added between letters, as a share of the size.
    spacing: f64,
}

impl Type {
    pub const fn spaced(self, spacing: f64) -> Type {
        Type { spacing, ..self }
    }

    pub fn set(self, text: &str) -> Line {
        let (font, text) = (self.face.font(), text.replace(is_unprintable, " "));
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text);
        buffer.guess_segment_properties();
        let shaped = if text.is_ascii() || buffer.script() == script::LATIN {
            buffer.set_script(script::LATIN);
            rustybuzz::shape_with_plan(&font.face, &font.latin, buffer)
        } else {
            rustybuzz::shape(&font.face, &font.features, buffer)
        };
        let unit = EM / f64::from(font.face.units_per_em());
        let (mut glyphs, mut pen) = (Vec::with_capacity(shaped.len()), 0.0);
        for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let offset = dvec2(f64::from(place.x_offset), -f64::from(place.y_offset)) * unit;
            glyphs.push((glyph.glyph_id as u16, offset + DVec2::X * pen));
            pen += self.spacing * EM + if glyph.glyph_id == 0 { EM } else { f64::from(place.x_advance) * unit };
        }
        Line { text, kind: self, glyphs, ems: (pen / EM - self.spacing).max(0.0) }
    }

    /// One line no wider than `width`: set smaller if need be, and cut short if that is not enough.
    pub fn fit(self, text: &str, width: f64) -> Line {
        const LEAST_SHARE: f64 = 0.62;
        const MOST_LETTERS: usize = 200;
        let mut letters: Vec<char> = text.chars().take(MOST_LETTERS).collect();
        let mut line = self.set(&String::from_iter(&letters));
        while line.size().x * LEAST_SHARE > width && !letters.is_empty() {
            letters.truncate(letters.len() * 9 / 10);
            line = self.set(&format!("{}…", String::from_iter(&letters).trim_end()));
        }
        line.kind.size *= (width / line.size().x).min(1.0);
        line
    }

    /// Lines about `width` wide, and wider if a word is. Only a very long text is cut short.
    pub fn wrap_whole(self, text: &str, width: f64) -> Vec<Line> {
        const MOST_LINES: usize = 3;
        let mut lines: Vec<Line> = Vec::new();
        for word in text.split_whitespace().take(12) {
            let joined = lines.last().map(|last| self.fit(&format!("{} {word}", last.text), 20.0 * self.size));
            match joined.filter(|joined| joined.size().x <= width || lines.len() == MOST_LINES) {
                Some(joined) => *lines.last_mut().expect("it was joined to a line") = joined,
                None => lines.push(self.fit(word, 20.0 * self.size)),
            }
        }
        lines
    }

    /// At most `most` lines no wider than `width`, broken between words, and of much the same length.
    pub fn wrap(self, text: &str, width: f64, most: usize) -> Vec<Line> {
        let mut words: Vec<&str> = text.split_whitespace().collect();
        let needed = (self.set(text).size().x * 1.05 / width).ceil() as usize;
        let mut lines = Vec::new();
        for left in (1..=needed.min(most).min(words.len())).rev() {
            let letters = |words: &[&str]| words.iter().map(|word| word.chars().count() + 1).sum::<usize>();
            let share = letters(&words) / left;
            let counts = 1..=(words.len() + 1 - left).min(share);
            let even = counts.min_by_key(|&count| letters(&words[..count]).abs_diff(share)).filter(|_| left > 1);
            let taken: Vec<_> = words.drain(..even.unwrap_or(words.len())).collect();
            lines.push(self.fit(&taken.join(" "), width));
        }
        let size = lines.iter().map(|line| line.kind.size).fold(self.size, f64::min);
        lines.iter_mut().for_each(|line| line.kind.size = size);
        lines
    }
}

/// A line of text, measured.
#[derive(Clone, Debug)]
pub struct Line {
    text: String,
    kind: Type,
    glyphs: Vec<(u16, DVec2)>,
    ems: f64,
}

impl Line {
    pub fn size(&self) -> DVec2 {
        dvec2(self.ems, LINE_HEIGHT) * self.kind.size
    }

    /// The room that it takes when it runs along the unit vector `way`.
    pub fn size_along(&self, way: DVec2) -> DVec2 {
        way.abs() * self.size().x + way.perp().abs() * self.size().y
    }

    /// Draws it level, about its middle.
    pub fn draw(&self, svg: &mut Svg, pen: Pen, middle: DVec2) -> Label {
        self.draw_along(svg, &[pen], middle, DVec2::X)
    }

    /// Draws it with each pen in turn, running along the unit vector `way`.
    pub fn draw_along(&self, svg: &mut Svg, pens: &[Pen], middle: DVec2, way: DVec2) -> Label {
        let zoom = self.kind.size / EM;
        let start = middle - way * self.size().x / 2.0 + way.perp() * self.kind.size * BASELINE;
        let [a, b, x, y] = [way.x * zoom, way.y * zoom, start.x.round(), (start.y * 2.0).round() / 2.0].map(num);
        svg.group(format_args!(r#"transform="matrix({a} {b} {} {a} {x} {y})""#, num(-b)), |svg| {
            let shared = (pens.len() > 1)
                .then(|| svg.define_new(|svg, id| svg.group(format_args!(r#"id="{id}""#), |svg| self.letters(svg))));
            for &pen in pens {
                let Some(paint) = svg.paint(pen, true) else { continue };
                match &shared {
                    Some(id) => svg.write(format_args!(r##"<use href="#{id}"{paint}/>"##)),
                    None => svg.group(format_args!("{}", paint.trim_start()), |svg| self.letters(svg)),
                }
            }
            if !self.lacks_glyphs() {
                self.words(svg, r##"fill="#000" fill-opacity="0""##);
            }
        });
        Label { text: self.text.clone(), bounds: box_at(middle, self.size_along(way)) }
    }

    fn lacks_glyphs(&self) -> bool {
        self.glyphs.iter().any(|&(glyph, _)| glyph == 0)
    }

    fn letters(&self, svg: &mut Svg) {
        if self.lacks_glyphs() {
            // The viewer's own fonts may have them.
            return self.words(svg, &format!(r#"font-family="{},serif""#, Face::FAMILY));
        }
        let face = &self.kind.face.font().face;
        let space = face.glyph_index(' ');
        for &(glyph, at) in self.glyphs.iter().filter(|(glyph, _)| Some(GlyphId(*glyph)) != space) {
            let id = svg.define(&format!("{}{glyph}", self.kind.face as u8), |svg, id| {
                let mut outline =
                    Outline { path: Path::new(Viewport::PAGE), unit: EM / f64::from(face.units_per_em()) };
                face.outline_glyph(GlyphId(glyph), &mut outline);
                svg.write(format_args!(r#"<path id="{id}" d="{}"/>"#, outline.path.data()));
            });
            let raised = if at.y == 0.0 { String::new() } else { format!(r#" y="{}""#, num(at.y)) };
            svg.write(format_args!(r##"<use href="#{id}" x="{}"{raised}/>"##, (at.x * 2.0).round() / 2.0));
        }
    }

    fn words(&self, svg: &mut Svg, attributes: &str) {
        let (width, text) = ((self.ems * EM).round(), escaped(&self.text));
        svg.write(format_args!(r#"<text font-size="{EM}" textLength="{width}" {attributes}>{text}</text>"#));
    }
}

struct Outline {
    path: Path,
    unit: f64,
}

impl Outline {
    fn point(&self, x: f32, y: f32) -> DVec2 {
        dvec2(f64::from(x), -f64::from(y)) * self.unit
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(x1, y1), self.point(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.point(x1, y1), self.point(x2, y2), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close();
    }
}
