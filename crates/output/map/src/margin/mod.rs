//! All that stands round the map: the frame, and a panel with the title, key, north arrow and scale.

mod bearings;
mod cartouche;
mod key;

pub use bearings::{north_arrow, scale_bar};
pub use cartouche::cartouche;
pub use key::{Row, Sign};

use escalade_terrain::{Bounds, DVec2, dvec2};

use crate::draw::{Face, Label, Layers, Pen, Svg, Viewport, box_at, num};

/// The paper round the map, and between it and the panel.
const BORDER: f64 = 34.0;
const LEAST_HEIGHT: f64 = 1080.0;
const LEAST_WIDTH: f64 = 340.0;
const COLUMN_WIDTH: f64 = 225.0;
const BEARINGS_HEIGHT: f64 = 215.0;
/// A map that is taller than this has its margin enlarged to match.
const USUAL_HEIGHT: f64 = 1300.0;

/// What the panel says.
pub struct Legend<'a> {
    pub title: &'a str,
    pub subtitle: String,
    pub arms: Option<&'a str>,
    pub rows: Vec<Row>,
    /// Stands under the scale.
    pub note: String,
}

/// The layout of a sheet. All but `zoom` is in the margin's own units.
pub struct Margin {
    zoom: f64,
    map: Bounds,
    panel: Bounds,
    columns: usize,
}

impl Margin {
    pub fn new(map_size: DVec2, rows: usize) -> Margin {
        let zoom = map_size.y / map_size.y.clamp(LEAST_HEIGHT, USUAL_HEIGHT);
        let map = Bounds { min: DVec2::splat(BORDER), max: BORDER + map_size / zoom };
        let columns = key::columns_for(rows, map.size().y - cartouche::USUAL_HEIGHT - BEARINGS_HEIGHT);
        let left = map.max.x + BORDER;
        let right = left + LEAST_WIDTH.max(COLUMN_WIDTH * columns as f64);
        Margin { zoom, map, panel: Bounds { min: dvec2(left, BORDER), max: dvec2(right, map.max.y) }, columns }
    }

    /// Where the map goes on the sheet.
    pub fn map(&self) -> Bounds {
        self.on_sheet(self.map)
    }

    pub fn sheet_size(&self) -> DVec2 {
        ((self.panel.max + BORDER) * self.zoom).round()
    }

    fn on_sheet(&self, bounds: Bounds) -> Bounds {
        Bounds { min: bounds.min * self.zoom, max: bounds.max * self.zoom }
    }

    pub fn draw(&self, svg: &mut Svg, legend: &Legend, view: Viewport) -> Vec<Label> {
        let mut labels = Vec::new();
        svg.group(format_args!(r#"transform="scale({})""#, num(self.zoom)), |svg| {
            svg.layers(self.frame(view));
            let (title, bottom) = cartouche::with_arms(svg, legend.arms, legend.title, &legend.subtitle, self.panel);
            labels.extend(title);

            let (top, foot) = (bottom + 18.0, self.panel.max.y - BEARINGS_HEIGHT);
            let room = Bounds { min: self.panel.min.with_y(top), max: self.panel.max.with_y(foot) };
            labels.extend(key::draw(svg, &legend.rows, room, self.columns));

            let middle = self.panel.centre().with_y(foot);
            labels.push(north_arrow(svg, middle + dvec2(0.0, 78.0), 48.0, DVec2::NEG_Y));
            labels.extend(scale_bar(svg, middle + dvec2(0.0, 162.0), LEAST_WIDTH - 80.0, view.scale() / self.zoom));
            let note = Face::Italic.at(13.5).fit(&legend.note, self.panel.size().x);
            labels.push(note.draw(svg, Pen::Ink, middle + dvec2(0.0, 205.0)));
        });
        labels.into_iter().map(|label| Label { bounds: self.on_sheet(label.bounds), ..label }).collect()
    }

    /// A double rule round the sheet, and round the map a band chequered every 10 m.
    fn frame(&self, view: Viewport) -> Layers {
        const BAND: f64 = 5.0;
        let mut layers = Layers::new(Viewport::PAGE);
        let whole = self.map.with(self.panel);
        layers.pen(Pen::HeavyRule).rectangle(whole.grown(BORDER - 13.0));
        layers.pen(Pen::Rule).rectangle(whole.grown(BORDER - 17.5)).rectangle(self.map).rectangle(self.map.grown(BAND));

        let (chequer, outer) = (10.0 * view.scale() / self.zoom, self.map.grown(BAND / 2.0));
        for (way, across) in [(DVec2::X, DVec2::Y), (DVec2::Y, DVec2::X)] {
            let length = self.map.size().dot(way);
            let starts = (0..).map(|i| f64::from(2 * i + 1) * chequer).take_while(|&start| start < length);
            for start in starts.take(length as usize) {
                for side in [outer.min, outer.max] {
                    let at = |along: f64| side * across + way * (self.map.min.dot(way) + along.min(length));
                    layers.pen(Pen::Ink).strip(at(start), at(start + chequer), BAND);
                }
            }
        }
        for corner in [outer.min, outer.max, outer.min.with_x(outer.max.x), outer.min.with_y(outer.max.y)] {
            layers.pen(Pen::Gilt).rectangle(box_at(corner, DVec2::splat(BAND + 4.0)));
        }
        layers
    }
}
