//! The lettering on a map, and the rows of its key.

mod key;
mod places;
mod rooms;

pub use key::rows;
pub use rooms::rooms;

use escalade_castle::Castle;
use escalade_terrain::{Bounds, DVec2};

use crate::draw::{Canvas, Label, Line, Pen, Placer, Svg, box_at};

/// Letters one map. What is lettered first has the best choice of places.
pub struct Captions<'a> {
    svg: &'a mut Svg,
    canvas: &'a Canvas,
    castle: &'a Castle,
    placer: Placer,
    pub labels: Vec<Label>,
}

impl<'a> Captions<'a> {
    pub fn new(svg: &'a mut Svg, canvas: &'a Canvas, castle: &'a Castle, within: Bounds) -> Self {
        Captions { svg, canvas, castle, placer: Placer::new(within), labels: Vec::new() }
    }

    /// Letters along a direction in the world, the right way up, if there is room.
    fn along(&mut self, line: &Line, pens: &[Pen], point: DVec2, way: DVec2) -> bool {
        let way = self.canvas.view.direction(way);
        let way = way * way.x.signum();
        let place = self.placer.place(line.size_along(way), [self.canvas.view.point(point)]);
        self.labels.extend(place.map(|place| line.draw_along(self.svg, pens, place, way)));
        place.is_some()
    }

    /// Letters lines one under another at the first of some points in the world where there is room.
    fn block(&mut self, lines: &[Line], pen: Pen, points: impl IntoIterator<Item = DVec2>) -> bool {
        let (size, view) = (block_size(lines), self.canvas.view);
        let Some(middle) = self.placer.place(size, points.into_iter().map(|point| view.point(point))) else {
            return false;
        };
        let mut top = middle - DVec2::Y * size.y / 2.0;
        let mut texts = Vec::new();
        for line in lines {
            texts.push(
                line.draw_along(self.svg, &[Pen::Halo, pen], top + DVec2::Y * line.size().y / 2.0, DVec2::X).text,
            );
            top.y += line.size().y;
        }
        self.labels.push(Label { text: texts.join(" "), bounds: box_at(middle, size) });
        true
    }
}

fn block_size(lines: &[Line]) -> DVec2 {
    lines.iter().map(Line::size).fold(DVec2::ZERO, |size, line| DVec2::new(size.x.max(line.x), size.y + line.y))
}

/// Whether nothing is built within about `margin_m` of a point.
fn is_open(castle: &Castle, point: DVec2, margin_m: f64) -> bool {
    !castle.pieces.iter().any(|piece| piece.footprint.is_near(point, margin_m))
}
