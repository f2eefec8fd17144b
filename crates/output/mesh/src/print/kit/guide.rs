//! The sheet that shows where each of a kit's items goes.

use escalade_base::text::escaped;
use escalade_terrain::{Bounds, DVec2, Polygon, dvec2};

use super::{Kit, Place};
use crate::Item;

const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 40.0;
const HEADING: f64 = 120.0;
const LINE: f64 = 17.0;
const COLUMNS: usize = 3;

pub fn svg(title: &str, kit: Kit, items: &[Item], places: &[Place]) -> String {
    let mm_per_m = kit.mm_per_m();
    let bounds = places.iter().fold(Bounds::EMPTY, |bounds, place| bounds.with(place.outline.bounds()));
    let zoom = (WIDTH - 2.0 * MARGIN) / bounds.size().max_element();
    let left = (WIDTH - bounds.size().x * zoom) / 2.0;
    let on_page =
        |point: DVec2| dvec2(left + (point.x - bounds.min.x) * zoom, HEADING + (bounds.max.y - point.y) * zoom);
    let (list_top, rows) = (HEADING + bounds.size().y * zoom + MARGIN, items.len().div_ceil(COLUMNS));
    let (height, table_mm) = ((list_top + rows as f64 * LINE + MARGIN).ceil(), bounds.size() * mm_per_m);
    let title = escaped(title);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12">"#
        ),
        format!(r#"<title>{title}</title><rect width="100%" height="100%" fill="white"/>"#),
        format!(r#"<text x="{MARGIN}" y="52" font-size="28">{title}</text>"#),
        format!(
            r#"<text x="{MARGIN}" y="78" font-size="15">For {} mm figures (1:{:.0}) on bases of up to {} mm. {} items, which cover {:.0} × {:.0} mm of table. North is up.</text>"#,
            kit.scale,
            kit.ratio(),
            kit.base_mm(),
            items.len(),
            table_mm.x,
            table_mm.y
        ),
        format!(
            r#"<text x="{MARGIN}" y="98" font-size="15">“+12 mm” is the height of an item's underside above the table. Raise a ward on foam or card to match. * needs supports.</text>"#
        ),
    ];
    for Place { outline, .. } in places {
        let corners: Vec<_> =
            outline.points().iter().map(|&at| on_page(at)).map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect();
        lines.push(format!(
            r##"<polygon points="{}" fill="#d9cfb8" fill-opacity="0.45" stroke="#5a5040"/>"##,
            corners.join(" ")
        ));
    }
    let mut first = 1;
    for section in places.chunk_by(|a, b| a.section == b.section) {
        let at = on_page(Polygon::hull_of(section.iter().map(|place| &place.outline)).centroid());
        let numbers =
            if section.len() > 1 { format!("{first}–{}", first + section.len() - 1) } else { first.to_string() };
        lines.push(format!(
            r#"<text x="{:.1}" y="{:.1}" text-anchor="middle" font-weight="bold">{numbers}</text>"#,
            at.x,
            at.y + 4.0
        ));
        first += section.len();
    }
    let table_m = places.iter().map(|place| place.level_m).fold(f64::MAX, f64::min);
    for (i, (item, place)) in items.iter().zip(places).enumerate() {
        let (x, y) =
            (MARGIN + (i / rows) as f64 * (WIDTH - 2.0 * MARGIN) / COLUMNS as f64, list_top + (i % rows) as f64 * LINE);
        let mark = if item.supports_from_mm.is_some() { "*" } else { "" };
        let (name, raised_mm) = (escaped(&item.name), (place.level_m - table_m) * mm_per_m);
        lines.push(format!(r#"<text x="{x:.0}" y="{y:.0}">{name}{mark}: +{raised_mm:.0} mm</text>"#));
    }
    lines.join("\n") + "\n</svg>\n"
}
