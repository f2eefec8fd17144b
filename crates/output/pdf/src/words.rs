//! The words of an SVG. Its letters are drawn as outlines, so a PDF needs them again to be searched.

use std::collections::BTreeMap;

use escalade_terrain::{DVec2, dvec2};
use svg2pdf::usvg::Transform;
use svg2pdf::usvg::roxmltree::{Document, Node};

use crate::run::{Run, Style};

/// One line of lettering.
pub struct Words {
    pub run: Run,
    /// From the start of its baseline to the picture's own units, with y down in both.
    pub placing: Transform,
}

pub fn of(svg: &str) -> Vec<Words> {
    let Ok(document) = Document::parse(svg) else { return Vec::new() };
    let holders = document.descendants().filter(|node| node.has_tag_name("text")).flat_map(|text| text.ancestors());
    let shared = holders.filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut words = Vec::new();
    gather(document.root_element(), Transform::identity(), &shared, &mut words);
    // A label with a halo is drawn twice.
    words.dedup_by(|a, b| a.placing == b.placing);
    words
}

/// `shared` has the elements with words in them that a `use` may draw.
fn gather(parent: Node, outer: Transform, shared: &BTreeMap<&str, Node>, words: &mut Vec<Words>) {
    for node in parent.children() {
        let number = |name| node.attribute(name).and_then(|text| text.parse::<f64>().ok());
        let own: svgtypes::Transform = node.attribute("transform").and_then(|it| it.parse().ok()).unwrap_or_default();
        let DVec2 { x, y } = dvec2(number("x").unwrap_or(0.0), number("y").unwrap_or(0.0));
        let [a, b, c, d, e, f] = [own.a, own.b, own.c, own.d, own.e, own.f].map(|value| value as f32);
        let placing = outer.pre_concat(Transform::from_row(a, b, c, d, e, f)).pre_translate(x as f32, y as f32);
        match node.tag_name().name() {
            "g" => gather(node, placing, shared, words),
            "use" => {
                let drawn = node.attribute("href").and_then(|href| shared.get(href.trim_start_matches('#')));
                drawn.into_iter().for_each(|&drawn| gather(drawn, placing, &BTreeMap::new(), words));
            }
            "text" => {
                let Some((text, size_mm)) = node.text().zip(number("font-size")) else { continue };
                let run = Style { size_mm, ..Style::points(0.0) }.set(text);
                let stretch = number("textLength").filter(|_| run.width() > 0.0).map_or(1.0, |it| it / run.width());
                words.push(Words { placing: placing.pre_scale(stretch as f32, 1.0), run });
            }
            _ => {}
        }
    }
}
