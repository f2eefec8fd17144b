//! The tablet that bears the arms, the title and the subtitle.

use escalade_terrain::{Bounds, DVec2, dvec2};

use crate::draw::{Face, Label, Layers, Line, Path, Pen, Svg, Viewport, box_at};

/// With arms, and two lines each of title and subtitle.
pub const USUAL_HEIGHT: f64 = 300.0;
const TITLE_SIZE: f64 = 40.0;
const PADDING: f64 = 26.0;
const ARMS: DVec2 = dvec2(84.0, 98.0);
const ARMS_GAP: f64 = 10.0;
const DIVIDER: f64 = 24.0;

/// Draws a title at the head of a panel. Gives its lettering, and where it ends.
pub fn cartouche(svg: &mut Svg, title: &str, subtitle: &str, panel: Bounds) -> (Vec<Label>, f64) {
    with_arms(svg, None, title, subtitle, panel)
}

pub fn with_arms(svg: &mut Svg, arms: Option<&str>, title: &str, subtitle: &str, panel: Bounds) -> (Vec<Label>, f64) {
    let width = panel.size().x - 2.0 * PADDING;
    let lettering = |size| Face::SmallCaps.at(size).spaced(0.03);
    // A long name is set smaller, so that it fits in three or four lines.
    let share = (2.7 * width / lettering(TITLE_SIZE).set(title).size().x).clamp(0.5, 1.0);
    let title = lettering(TITLE_SIZE * share).wrap(title, width, 4);
    let subtitle = Face::Italic.at(17.5).wrap(subtitle, width, 3);
    let lines: f64 = title.iter().chain(&subtitle).map(leading).sum();
    let height = 2.0 * PADDING + arms.map_or(0.0, |_| ARMS.y + ARMS_GAP) + lines + DIVIDER;
    let bounds = Bounds { min: panel.min, max: panel.max.with_y(panel.min.y + height) };

    let mut layers = Layers::new(Viewport::PAGE);
    layers.pens([Pen::Plate, Pen::HeavyRule], |path| tablet(path, bounds, 14.0));
    tablet(layers.pen(Pen::Rule), bounds.grown(-5.5), 14.0);
    svg.layers(layers);

    let mut at = bounds.centre().with_y(bounds.min.y + PADDING);
    if let Some(arms) = arms {
        svg.inset(arms, box_at(at + DVec2::Y * ARMS.y / 2.0, ARMS));
        at.y += ARMS.y + ARMS_GAP;
    }
    let mut labels = stack(svg, &title, Pen::Rubric, &mut at);
    divider(svg, at + DVec2::Y * DIVIDER / 2.0);
    at.y += DIVIDER;
    labels.extend(stack(svg, &subtitle, Pen::Ink, &mut at));
    (labels, bounds.max.y)
}

fn leading(line: &Line) -> f64 {
    line.size().y * 1.1
}

/// Draws lines one under another, and moves `at` below them.
fn stack(svg: &mut Svg, lines: &[Line], pen: Pen, at: &mut DVec2) -> Vec<Label> {
    let draw = |line: &Line| {
        at.y += leading(line);
        line.draw(svg, pen, *at - DVec2::Y * leading(line) / 2.0)
    };
    lines.iter().map(draw).collect()
}

/// A rectangle with its corners scooped out.
fn tablet(path: &mut Path, bounds: Bounds, scoop: f64) -> &mut Path {
    let mut way = DVec2::X;
    path.move_to(bounds.min + way * scoop);
    for _ in 0..4 {
        let next = way.perp();
        let corner = bounds.centre() + (way - next) * bounds.size() / 2.0;
        path.line_to(corner - way * scoop).curve_to(corner + (next - way) * scoop, corner + next * scoop);
        way = next;
    }
    path.close()
}

/// A lozenge between two tapering rules.
fn divider(svg: &mut Svg, middle: DVec2) {
    let mut layers = Layers::new(Viewport::PAGE);
    layers.pen(Pen::Gilt).polygon(&[DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|way| middle + way * 5.0));
    for side in [-1.0, 1.0] {
        let taper = [dvec2(17.0, -1.1), dvec2(95.0, 0.0), dvec2(17.0, 1.1)].map(|point| middle + point * side);
        layers.pen(Pen::Ink).polygon(&taper).circle(middle + DVec2::X * side * 11.0, 1.7);
    }
    svg.layers(layers);
}
