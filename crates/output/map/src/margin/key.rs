//! The key, and the signs that it shares with the map.

use escalade_terrain::{Bounds, DVec2, dvec2};

use crate::draw::{Face, Label, Path, Pen, Svg, Viewport, box_at};

/// The distance from one row to the next.
const LEAST_PITCH: f64 = 18.0;
const MOST_PITCH: f64 = 29.0;

pub enum Row {
    Heading(String),
    Entry(Sign, String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sign {
    Number(usize),
    /// A secret, by its letter.
    Secret(String),
    Guard,
    TripStep,
}

impl Sign {
    /// The room that it takes on the map.
    pub fn size(&self) -> DVec2 {
        DVec2::splat(match self {
            Sign::Number(_) | Sign::Secret(_) => 20.0,
            Sign::Guard | Sign::TripStep => 13.0,
        })
    }

    pub fn draw(&self, svg: &mut Svg, at: DVec2) -> Label {
        let (mut path, radius) = (Path::new(Viewport::PAGE), self.size().x / 2.0 - 0.5);
        let corner = |x, y| at + dvec2(x, y) * radius;
        match self {
            Sign::Number(_) | Sign::Secret(_) => path.circle(at, radius),
            Sign::Guard => {
                path.move_to(corner(-0.85, -0.9)).line_to(corner(0.85, -0.9));
                path.curve_to(corner(0.95, 0.6), corner(0.0, 1.1));
                path.curve_to(corner(-0.95, 0.6), corner(-0.85, -0.9)).close()
            }
            Sign::TripStep => path.polygon(&[corner(0.0, -1.1), corner(1.1, 0.9), corner(-1.1, 0.9)]),
        };
        let (text, disc, pen) = match self {
            Sign::Number(number) => (number.to_string(), Pen::Disc, Pen::Ink),
            Sign::Secret(letter) => (letter.clone(), Pen::SecretDisc, Pen::Reversed),
            Sign::Guard | Sign::TripStep => (String::new(), Pen::SecretDisc, Pen::Reversed),
        };
        svg.path(disc, &path);
        if !text.is_empty() {
            Face::Bold.at(13.5).fit(&text, radius * 1.6).draw(svg, pen, at + DVec2::Y * 0.3);
        }
        Label { text, bounds: box_at(at, self.size()) }
    }
}

pub fn columns_for(rows: usize, height: f64) -> usize {
    ((rows as f64 * LEAST_PITCH / height).ceil() as usize).max(1)
}

pub fn draw(svg: &mut Svg, rows: &[Row], room: Bounds, columns: usize) -> Vec<Label> {
    let columns = break_into(rows, columns);
    let longest = columns.iter().map(|column| column.len()).max().unwrap_or(1);
    let cell = dvec2(room.size().x / columns.len() as f64, (room.size().y / longest as f64).min(MOST_PITCH));
    let size = (cell.y * 0.76).min(if columns.len() > 1 { 16.0 } else { 19.0 });
    let mut labels = Vec::new();
    for (across, column) in columns.iter().enumerate() {
        for (down, row) in column.iter().enumerate() {
            let left = room.min + cell * dvec2(across as f64, down as f64 + 0.5);
            labels.extend(draw_row(svg, row, left, cell.x - 8.0, size));
        }
    }
    labels
}

/// Columns of much the same length, none of which ends with a heading.
fn break_into(mut rows: &[Row], columns: usize) -> Vec<&[Row]> {
    let next = |left: usize| {
        let even = rows.len().div_ceil(left);
        let strands_heading = left > 1 && even > 0 && matches!(rows[even - 1], Row::Heading(_));
        let (column, rest) = rows.split_at(even - usize::from(strands_heading));
        rows = rest;
        column
    };
    (1..=columns).rev().map(next).collect()
}

fn draw_row(svg: &mut Svg, row: &Row, left: DVec2, width: f64, size: f64) -> Vec<Label> {
    let from = |x: f64, line_width: f64| left + DVec2::X * (x + line_width / 2.0);
    match row {
        Row::Heading(text) => {
            let line = Face::SmallCaps.at(size).fit(text, width - 20.0);
            let mut rule = Path::new(Viewport::PAGE);
            let below = left + DVec2::Y * size * 0.15;
            svg.path(Pen::Rule, rule.segment(below + DVec2::X * (line.size().x + 12.0), below + DVec2::X * width));
            vec![line.draw(svg, Pen::Rubric, from(4.0, line.size().x))]
        }
        Row::Entry(sign, text) => {
            let (indent, gap) = (size * 2.3, size * 0.55);
            let mut lettered = |text: &str, pen| {
                let line = Face::Bold.at(size).set(text);
                line.draw(svg, pen, from(indent - gap - line.size().x, line.size().x))
            };
            let mark = match sign {
                Sign::Number(number) => lettered(&number.to_string(), Pen::Ink),
                Sign::Secret(letter) => lettered(letter, Pen::Rubric),
                Sign::Guard | Sign::TripStep => sign.draw(svg, from(indent - gap - sign.size().x, sign.size().x)),
            };
            let line = Face::Roman.at(size).fit(text, width - indent);
            vec![mark, line.draw(svg, Pen::Ink, from(indent, line.size().x))]
        }
    }
}
