//! The north arrow and the scale bar.

use std::f64::consts::FRAC_PI_4;

use escalade_terrain::{DVec2, dvec2};

use crate::draw::{Face, Label, Layers, Pen, Svg, Viewport};

const FOOT_M: f64 = 0.3048;

/// A compass rose. `north` is a unit vector on the picture.
pub fn north_arrow(svg: &mut Svg, middle: DVec2, radius: f64, north: DVec2) -> Label {
    let mut layers = Layers::new(Viewport::PAGE);
    layers.pen(Pen::Rule).circle(middle, radius * 0.68).circle(middle, radius * 0.6);
    let way = |eighths: f64| north.rotate(DVec2::from_angle(eighths * FRAC_PI_4));
    for tick in (0..32).map(|i| way(f64::from(i) / 4.0) * radius) {
        layers.pen(Pen::Rule).segment(middle + tick * 0.6, middle + tick * 0.68);
    }
    for point in 0..8 {
        let (is_cardinal, eighths) = (point % 2 == 0, f64::from(point));
        let length = if is_cardinal { 0.86 } else { 0.56 };
        let tip = middle + way(eighths) * radius * if point == 0 { 1.0 } else { length };
        let [left, right] = [-1.0, 1.0].map(|side| middle + way(eighths + side) * radius * 0.18);
        layers.at_height(if is_cardinal { 2.0 } else { 1.0 });
        layers.pen(if is_cardinal { Pen::Plate } else { Pen::Gilt }).polygon(&[middle, left, tip, right]);
        layers.pen(if point == 0 { Pen::Rubric } else { Pen::Ink }).polygon(&[middle, tip, right]);
    }
    svg.layers(layers);
    let size = (radius * 0.4).max(12.0);
    Face::Bold.at(size).set("N").draw(svg, Pen::Ink, middle + north * (radius + size * 0.55))
}

/// Metres above and feet below, from the same nought. It is no wider than `width`, but for its lettering.
pub fn scale_bar(svg: &mut Svg, middle: DVec2, width: f64, units_per_m: f64) -> Vec<Label> {
    const THICKNESS: f64 = 4.5;
    let bars = [(units_per_m, "m", -1.0), (units_per_m * FOOT_M, "ft", 1.0)];
    let bars = bars.map(|(unit, name, side)| (unit, name, side, divisions(width / unit)));
    let longest = bars.iter().map(|&(unit, _, _, (step, count))| unit * step * f64::from(count)).fold(0.0, f64::max);
    let nought = middle - DVec2::X * (longest / 2.0 + 6.0);

    let (mut layers, mut labels) = (Layers::new(Viewport::PAGE), Vec::new());
    for (unit, name, side, (step, count)) in bars {
        let at = |i: u32, out: f64| nought + dvec2(f64::from(i) * step * unit, side * out);
        for i in 0..count {
            let (from, to) = (at(i, THICKNESS / 2.0), at(i + 1, THICKNESS / 2.0));
            layers.pen(Pen::Plate).strip(from, to, THICKNESS);
            if (i % 2 == 0) == (side < 0.0) {
                layers.pen(Pen::Ink).strip(from, to, THICKNESS);
            }
        }
        for i in 0..=count {
            let figure = Face::Roman.at(13.0).set(&(f64::from(i) * step).to_string());
            labels.push(figure.draw(svg, Pen::Ink, at(i, 14.0)));
            if i == count {
                let name = Face::Italic.at(13.0).set(name);
                let beyond = DVec2::X * ((figure.size().x + name.size().x) / 2.0 + 3.0);
                labels.push(name.draw(svg, Pen::Ink, at(i, 14.0) + beyond));
            }
        }
    }
    svg.layers(layers);
    labels
}

/// A round step, and how many of them fit in `span`: five at most.
fn divisions(span: f64) -> (f64, u32) {
    let mut steps = (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step = steps.find(|step| span / step < 6.0).unwrap_or(span);
    (step, (span / step) as u32)
}
