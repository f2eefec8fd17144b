//! Simple drawings in ink and two colours: the rule book's diagrams, and the plan of a table.

use escalade_base::text::escaped;
use escalade_battle::{BySide, Side};
use escalade_map::Face;
use escalade_terrain::DVec2;

pub const SIDES: BySide<&str> = BySide { attacker: "#b3372a", defender: "#245a9c" };
pub const INK: &str = "#221d18";
pub const STONE: &str = "#b9b2a4";
pub const TIMBER: &str = "#8a5a24";

pub struct Sketch {
    size: DVec2,
    body: String,
}

/// Path data through some points.
pub fn through(points: impl IntoIterator<Item = DVec2>) -> String {
    let step = |(nth, at): (usize, DVec2)| format!("{}{:.0} {:.0}", if nth == 0 { 'M' } else { 'L' }, at.x, at.y);
    points.into_iter().enumerate().map(step).collect()
}

impl Sketch {
    pub fn new(size: DVec2) -> Sketch {
        Sketch { size, body: String::new() }
    }

    /// `style` is the path's own attributes, and never a user's words.
    pub fn path(&mut self, data: &str, style: &str) {
        if !data.is_empty() {
            self.body += &format!("<path d=\"{data}\" {style}/>\n");
        }
    }

    /// Over the whole drawing. The address is the program's own.
    pub fn picture(&mut self, address: &str) {
        let [width, height] = self.size.round().to_array();
        self.body += &format!("<image width=\"{width}\" height=\"{height}\" href=\"{address}\"/>\n");
    }

    pub fn area(&mut self, data: &str, fill: &str, edge: f64) {
        self.path(data, &format!(r#"fill="{fill}" stroke="{INK}" stroke-width="{edge}""#));
    }

    pub fn line(&mut self, [from, to]: [DVec2; 2], colour: &str, width: f64) {
        self.path(&through([from, to]), &format!(r#"stroke="{colour}" stroke-width="{width}""#));
    }

    pub fn block(&mut self, corner: DVec2, size: DVec2, fill: &str) {
        self.area(&format!("{}h{:.0}v{:.0}h{:.0}z", through([corner]), size.x, size.y, -size.x), fill, 1.5);
    }

    pub fn arrow(&mut self, from: DVec2, to: DVec2, colour: &str) {
        let back = (from - to).normalize_or_zero() * 12.0;
        let head = through([to + back + back.perp() * 0.5, to, to + back - back.perp() * 0.5]);
        self.path(&(through([from, to]) + &head), &format!(r#"stroke="{colour}" stroke-width="2.5""#));
    }

    pub fn disc(&mut self, at: DVec2, radius: f64, fill: &str) {
        let (x, y) = (at.x.round(), at.y.round());
        self.body +=
            &format!(r##"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="{fill}" stroke="#fff" stroke-width="1.5"/>"##);
    }

    /// The sides differ in shape as well as in colour.
    pub fn figure(&mut self, at: DVec2, radius: f64, side: Side) {
        if side == Side::Attacker {
            return self.disc(at, radius, SIDES.attacker);
        }
        let (corner, width) = (through([at - 0.9 * radius]), (1.8 * radius).round());
        let style = format!(r##"fill="{}" stroke="#fff" stroke-width="1.5""##, SIDES.defender);
        self.path(&format!("{corner}h{width}v{width}h-{width}z"), &style);
    }

    /// Rungs are the dashes of a broad line.
    pub fn ladder(&mut self, ends: [DVec2; 2], width: f64) {
        self.line(ends, TIMBER, width);
        let (inner, gap) = (width * 0.6, width * 0.5);
        self.path(
            &through(ends),
            &format!(r##"stroke="#fff" stroke-width="{inner:.1}" stroke-dasharray="{gap:.1} 2""##),
        );
    }

    /// About its middle, with a pale edge so that it can be read over anything.
    pub fn text(&mut self, at: DVec2, size: f64, colour: &str, words: &str) {
        let (x, y, words) = (at.x.round(), (at.y + 0.3 * size).round(), escaped(words));
        let halo = if colour == "#fff" { "" } else { r##" stroke="#fff" stroke-width="4" paint-order="stroke""## };
        self.body +=
            &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size:.0}\" fill=\"{colour}\"{halo}>{words}</text>\n");
    }

    /// From its left end.
    pub fn caption(&mut self, at: DVec2, size: f64, words: &str) {
        self.body += r#"<g text-anchor="start">"#;
        self.text(at, size, INK, words);
        self.body += "</g>";
    }

    pub fn label(&mut self, at: DVec2, words: &str) {
        self.text(at, 21.0, INK, words);
    }

    /// All that `draw` draws is cut to a box.
    pub fn within(&mut self, corner: DVec2, size: DVec2, draw: impl FnOnce(&mut Sketch)) {
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(f64::round);
        self.body +=
            &format!(r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#);
        draw(self);
        self.body += "</svg>";
    }

    pub fn finish(self) -> String {
        let ([width, height], family) = (self.size.round().to_array(), Face::FAMILY);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             fill=\"none\" fill-rule=\"evenodd\" stroke-linejoin=\"round\" text-anchor=\"middle\" font-family=\"{family},Georgia,serif\">\
             <path d=\"M0 0h{width}v{height}H0z\" fill=\"#fff\"/>\n{}</svg>",
            self.body
        )
    }
}
