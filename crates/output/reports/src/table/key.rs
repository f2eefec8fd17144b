//! How each thing on a table's plan is drawn, and the key to those that one plan shows.

use std::collections::BTreeSet;

use escalade_battle::Side;
use escalade_terrain::{DVec2, dvec2};

use crate::sketch::{INK, SIDES, STONE, Sketch, TIMBER, through};

pub(super) const GROUND: &str = "#fbf9f2";

/// In the key's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Zone(Side),
    Wall,
    Breach,
    Tower,
    Building,
    Stair,
    Door,
    Place,
    Entry,
    Mark,
    Engine,
    Caltrops,
    Spikes,
    Water,
    Ford,
    Crossing,
    Ditch,
    Rock,
    Road,
    LightWoods,
    DenseWoods,
}

impl Sign {
    fn words(self) -> &'static str {
        match self {
            Sign::Zone(Side::Attacker) => "the attacker deploys",
            Sign::Zone(Side::Defender) => "the defender deploys",
            Sign::Wall => "wall, about 2″ thick",
            Sign::Breach => "fallen wall",
            Sign::Tower => "tower, with stairs inside",
            Sign::Building => "building, entered by its door",
            Sign::Stair => "stair",
            Sign::Door => "shut door or gate",
            Sign::Place => "place for a ladder",
            Sign::Entry => "the defender's reserves",
            Sign::Mark => "what is fought for",
            Sign::Engine => "the engine",
            Sign::Caltrops => "caltrops",
            Sign::Spikes => "spikes, pointing outward",
            Sign::Water => "water: impassable",
            Sign::Ford => "ford",
            Sign::Crossing => "crossing",
            Sign::Ditch => "dry ditch",
            Sign::Rock => "rock, edged by a cliff",
            Sign::Road => "road or ramp: open ground",
            Sign::LightWoods => "light woods",
            Sign::DenseWoods => "dense woods",
        }
    }

    /// For one that is an area, and a path's data.
    pub fn fill(self, sketch: &mut Sketch, outline: &str) {
        let (fill, edge) = match self {
            Sign::Breach => {
                return sketch.path(outline, &format!(r##"fill="#f3e3c3" stroke="{INK}" stroke-dasharray="4 3""##));
            }
            Sign::Wall => (STONE, 0.6),
            Sign::Tower => ("#a39b8b", 1.6),
            Sign::Building => ("#dcc9b4", 1.2),
            Sign::Engine => ("#c9a56b", 1.5),
            Sign::Water => ("#b7d3e6", 0.6),
            Sign::Ford => ("#dcebf2", 0.6),
            Sign::Ditch => ("#e3cfa6", 0.8),
            Sign::Rock => ("#ece7dc", 2.5),
            Sign::LightWoods => ("#cfe2c2", 0.5),
            Sign::DenseWoods => ("#9dbb88", 0.5),
            _ => (GROUND, 0.8),
        };
        sketch.area(outline, fill, edge);
    }

    /// For one that runs between two points. `inch` is in the picture's units.
    pub fn stroke(self, sketch: &mut Sketch, ends: [DVec2; 2], inch: f64) {
        match self {
            Sign::Stair => sketch.ladder(ends, inch),
            Sign::Door => sketch.line(ends, TIMBER, 0.45 * inch),
            _ => sketch.line(ends, "#c9a56b", 1.2 * inch),
        }
    }

    /// For one that is a set of squares.
    pub fn dots(self, sketch: &mut Sketch, points: impl Iterator<Item = DVec2>, inch: f64) {
        let (inches, colour, opacity) = match self {
            Sign::Zone(side) => (1.45, SIDES[side], 0.22),
            Sign::Caltrops => (0.3, INK, 1.0),
            _ => (0.6, TIMBER, 1.0),
        };
        let (data, width) = (points.map(|point| through([point]) + "h.1").collect::<String>(), inches * inch);
        let style =
            format!(r#"stroke="{colour}" opacity="{opacity}" stroke-width="{width:.1}" stroke-linecap="round""#);
        sketch.path(&data, &style);
    }

    /// For one that marks a point. `size` is 1 on paper.
    pub fn badge(self, sketch: &mut Sketch, at: DVec2, size: f64, letter: &str) {
        if self == Sign::Mark {
            let length = |nth: u32| if nth.is_multiple_of(2) { 15.0 } else { 6.0 };
            let ray = |nth: u32| DVec2::from_angle(f64::from(36 * nth + 270).to_radians()) * length(nth);
            return sketch.area(&(through((0..10).map(|nth| at + ray(nth))) + "z"), "#f2c230", 1.2);
        }
        sketch.disc(at, 11.0 * size, if self == Sign::Entry { SIDES.defender } else { INK });
        sketch.text(at, 17.0 * size, "#fff", letter);
    }
}

pub(super) fn key(signs: &BTreeSet<Sign>) -> String {
    const COLUMNS: usize = 4;
    const CELL: DVec2 = dvec2(286.0, 32.0);
    const INCH: f64 = 14.0;
    let rows = signs.len().div_ceil(COLUMNS);
    let mut sketch = Sketch::new(CELL * dvec2(COLUMNS as f64, rows as f64));
    for (nth, &sign) in signs.iter().enumerate() {
        let at = CELL * dvec2((nth / rows) as f64, (nth % rows) as f64 + 0.5) + DVec2::X * 24.0;
        let about = |x: f64, y: f64| at + dvec2(x, y) * INCH;
        match sign {
            Sign::Zone(_) | Sign::Caltrops | Sign::Spikes => {
                sign.dots(&mut sketch, [-0.8, 0.0, 0.8].map(|x| about(x, 0.0)).into_iter(), INCH);
            }
            Sign::Stair | Sign::Door | Sign::Crossing => {
                sign.stroke(&mut sketch, [-1.2, 1.2].map(|x| about(x, 0.0)), INCH)
            }
            Sign::Place => sign.badge(&mut sketch, at, 1.0, "A"),
            Sign::Entry | Sign::Mark => sign.badge(&mut sketch, at, 1.0, "R"),
            _ => {
                let corners = [(-1.2, -0.7), (1.2, -0.7), (1.2, 0.7), (-1.2, 0.7)].map(|(x, y)| about(x, y));
                sign.fill(&mut sketch, &(through(corners) + "z"));
            }
        }
        sketch.caption(about(2.0, 0.0), 18.0, sign.words());
    }
    sketch.finish()
}
