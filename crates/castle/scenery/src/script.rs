//! Reads the catalogue's files. They are built in, so a slip in one is a bug.
//!
//! An entry begins `NAME WIDTH DEPTH`, with `grows` if its height follows its width, and `light=` if it burns. Lengths
//! are centimetres from its middle: x to the right, y to the front, z up. Each indented line is one of
//!
//! - `SHAPE FINISH x y width depth bottom top`
//! - `rod FINISH x y z x y z thickness`
//! - `use NAME x y z`
//!
//! `a|b` picks anew for each copy, and `a/b` by the thing's variant. `dye` and `trim` are cloths that go together.
//!
//! | After the numbers | Does |
//! |---|---|
//! | `nx=N:PITCH`, `ny=N:PITCH`, `each=PITCH`, `n=N` | copies it in a row, across the whole width, or on the spot |
//! | `mx`, `my`, `round=N`, `fan=N:DEGREES` | mirrors it, or copies it about the middle |
//! | `turn=DEGREES`, `spin`, `rise=CM` | turns it, or lifts one end |
//! | `stray=CM` or `stray=X:Y`, `vary=PERCENT`, `odds=PERCENT` | moves it, resizes it or leaves it out, by chance |
//! | `size=PERCENT`, `wide=CM`, `deep=CM` | resizes what it uses |
//! | `only=abc`; `poor`, `plain`, `fair`, `rich`; `bare` | keeps it to those variants, to that wealth, or to winter |
//! | `sunk`, `figured` | see [`Solid`](crate::Solid) |

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use escalade_castle::Wealth;
use escalade_terrain::{DVec2, dvec2};

use crate::{Finish, Flame, Shape};

pub struct Entry {
    pub size_m: DVec2,
    pub grows: bool,
    pub flame: Option<Flame>,
    pub lines: Vec<Line>,
}

pub enum Subject {
    Solid(Shape, Choice<Finish>),
    Entry(Choice<&'static str>),
}

pub struct Choice<T> {
    pub among: Vec<T>,
    pub is_by_variant: bool,
}

pub struct Line {
    pub subject: Subject,
    /// In metres.
    pub numbers: Vec<f64>,
    pub how: How,
}

#[derive(Default)]
pub struct How {
    /// How many, and how far apart: along x, then along y.
    pub rows: [Option<(u32, f64)>; 2],
    pub each_m: Option<f64>,
    pub copies: Option<u32>,
    pub mirrors: [bool; 2],
    /// How many, and the radians between them.
    pub fan: Option<(u32, f64)>,
    pub turn: Option<DVec2>,
    pub spins: bool,
    pub rise_m: f64,
    pub stray_m: DVec2,
    pub vary: f64,
    pub odds: Option<f64>,
    pub scale: Option<f64>,
    pub size_m: [Option<f64>; 2],
    pub only: Option<&'static str>,
    pub wealth: Option<RangeInclusive<Wealth>>,
    pub is_bare: bool,
    pub is_sunk: bool,
    pub is_figured: bool,
}

pub fn read(files: &[&'static str]) -> BTreeMap<&'static str, Entry> {
    let mut entries: Vec<(&str, Entry)> = Vec::new();
    for text in files.iter().flat_map(|file| file.lines()).filter(|text| !text.is_empty() && !text.starts_with('#')) {
        let words: Vec<&str> = text.split_whitespace().collect();
        match entries.last_mut().filter(|_| text.starts_with(' ')) {
            Some((_, entry)) => entry.lines.push(line(&words)),
            None => entries.push((words[0], entry(&words))),
        }
    }
    entries.into_iter().collect()
}

fn parsed<T: FromStr>(word: &str) -> T {
    word.parse().unwrap_or_else(|_| panic!("the catalogue cannot have `{word}` there"))
}

fn hundredths(word: &str) -> f64 {
    parsed::<f64>(word) / 100.0
}

fn entry(words: &[&str]) -> Entry {
    let flame = words.iter().find_map(|word| word.strip_prefix("light=")).map(parsed);
    let size_m = dvec2(hundredths(words[1]), hundredths(words[2]));
    Entry { size_m, grows: words.contains(&"grows"), flame, lines: Vec::new() }
}

fn choice<T>(word: &'static str, read: impl Fn(&'static str) -> T) -> Choice<T> {
    let word = match word {
        "dye" => "madder/woad/sage/plum/woad/madder/plum/madder",
        "trim" => "weld/bone/weld/weld/madder/woad/bone/sage",
        _ => word,
    };
    Choice { among: word.split(['|', '/']).map(read).collect(), is_by_variant: word.contains('/') }
}

fn line(words: &[&'static str]) -> Line {
    let (subject, count) = match words[0] {
        "use" => (Subject::Entry(choice(words[1], |name| name)), 3),
        shape => (Subject::Solid(parsed(shape), choice(words[1], parsed)), if shape == "rod" { 7 } else { 6 }),
    };
    let mut how = How::default();
    words[2 + count..].iter().for_each(|word| how.learn(word));
    Line { subject, numbers: words[2..2 + count].iter().copied().map(hundredths).collect(), how }
}

impl How {
    fn learn(&mut self, word: &'static str) {
        let (key, value) = word.split_once('=').unwrap_or((word, ""));
        let (first, second) = value.split_once(':').unwrap_or((value, value));
        match key {
            "nx" | "ny" => self.rows[usize::from(key == "ny")] = Some((parsed(first), hundredths(second))),
            "each" => self.each_m = Some(hundredths(value)),
            "n" => self.copies = Some(parsed(value)),
            "mx" | "my" => self.mirrors[usize::from(key == "my")] = true,
            "round" => self.fan = Some((parsed(value), std::f64::consts::TAU / parsed::<f64>(value))),
            "fan" => self.fan = Some((parsed(first), parsed::<f64>(second).to_radians())),
            "turn" => self.turn = Some(DVec2::from_angle(parsed::<f64>(value).to_radians())),
            "spin" => self.spins = true,
            "rise" => self.rise_m = hundredths(value),
            "stray" => self.stray_m = dvec2(hundredths(first), hundredths(second)),
            "vary" => self.vary = hundredths(value),
            "odds" => self.odds = Some(hundredths(value)),
            "size" => self.scale = Some(hundredths(value)),
            "wide" | "deep" => self.size_m[usize::from(key == "deep")] = Some(hundredths(value)),
            "only" => self.only = Some(value),
            "poor" => self.wealth = Some(Wealth::Poorest..=Wealth::Poorest),
            "plain" => self.wealth = Some(Wealth::Poorest..=Wealth::Middling),
            "fair" => self.wealth = Some(Wealth::Middling..=Wealth::Richest),
            "rich" => self.wealth = Some(Wealth::Rich..=Wealth::Richest),
            "bare" => self.is_bare = true,
            "sunk" => self.is_sunk = true,
            "figured" => self.is_figured = true,
            _ => panic!("the catalogue cannot have `{word}` there"),
        }
    }
}
