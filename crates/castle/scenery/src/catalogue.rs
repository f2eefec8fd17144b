//! The shape of every kind of thing, and the groups that things are put down in.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::LazyLock;

use escalade_base::{Seed, Stream};
use escalade_castle::{Furnishing, FurnishingKind, Wealth};
use escalade_terrain::geometry::{mm, to_mm};
use escalade_terrain::{DVec2, DVec3, dvec2, dvec3};
use strum::{VariantArray, VariantNames};

use crate::script::{self, Choice, Entry, Line, Subject};
use crate::{Finish, Flame, Palette, Shape, Solid};

/// Each kind has so many, so that a model can hold each once.
const VARIANTS: u8 = 8;

static ENTRIES: LazyLock<BTreeMap<&str, Entry>> = LazyLock::new(|| {
    script::read(&[
        include_str!("../data/parts.txt"),
        include_str!("../data/indoors.txt"),
        include_str!("../data/outdoors.txt"),
        include_str!("../data/groups.txt"),
    ])
});

fn entry(name: &str) -> &'static Entry {
    ENTRIES.get(name).unwrap_or_else(|| panic!("the catalogue has no `{name}`"))
}

fn word(kind: FurnishingKind) -> &'static str {
    <FurnishingKind as VariantNames>::VARIANTS[kind as usize]
}

fn kind_named(name: &str) -> Option<FurnishingKind> {
    let place = <FurnishingKind as VariantNames>::VARIANTS.iter().position(|&word| word == name)?;
    Some(<FurnishingKind as VariantArray>::VARIANTS[place])
}

/// The usual width and depth of a kind or a group.
pub fn size_m(name: &str) -> DVec2 {
    entry(name).size_m
}

pub(crate) fn flame(kind: FurnishingKind) -> Option<Flame> {
    entry(word(kind)).flame
}

/// Which of its kind's variants a thing is. That goes by its place, so it is the same in every picture.
pub fn variant(thing: &Furnishing) -> u8 {
    let [x, y] = (thing.centre * 100.0).round().to_array().map(|centimetres| centimetres as i32 as u32);
    ((x.wrapping_mul(0x9e37_79b1) ^ y).wrapping_mul(0x85eb_ca77) >> 16) as u8 % VARIANTS
}

/// A thing's solids, about its own middle: x to its right, y to its front, and z above what it stands on.
pub fn solids(thing: &Furnishing, palette: &Palette) -> Vec<Solid> {
    let (entry, variant) = (entry(word(thing.kind)), variant(thing));
    let stream = Seed::default().stream(word(thing.kind)).fork_nth(variant.into());
    let mut maker = Maker { stream, wealth: palette.wealth, is_bare: palette.is_frozen() };
    let stretch = dvec2(thing.width_m, thing.depth_m) / entry.size_m;
    let (scale, stretch) = if entry.grows { (stretch.x, DVec2::ONE) } else { (1.0, stretch) };
    let mut solids = Vec::new();
    maker.make(entry, variant, stretch, Pose { at: DVec3::ZERO, right: DVec2::X, scale }, &mut solids);
    solids
}

/// The things of a group, or the one thing of a kind, put down at a place.
pub fn arranged(name: &str, centre: DVec2, facing: DVec2, wealth: Wealth, stream: &mut Stream) -> Vec<Furnishing> {
    let put = |name: &str, at: DVec2, facing: DVec2, size_m: DVec2| {
        let (kind, facing) = (kind_named(name)?, (facing * 1e4).round() / 1e4);
        Some(Furnishing { kind, centre: to_mm(at), facing, width_m: mm(size_m.x), depth_m: mm(size_m.y) })
    };
    let group = entry(name);
    if let Some(thing) = put(name, centre, facing, group.size_m) {
        return vec![thing];
    }
    let (variant, right) = (stream.below(VARIANTS.into()) as u8, -facing.perp());
    let mut maker = Maker { stream: stream.fork_nth(stream.clone().bits().into()), wealth, is_bare: false };
    let mut things = Vec::new();
    for line in &group.lines {
        let Subject::Entry(names) = &line.subject else { continue };
        for (at, way) in maker.copies(line, variant, dvec2(line.numbers[0], line.numbers[1]), DVec2::Y, group.size_m.x)
        {
            let name = maker.pick(names, variant);
            let size_m = [0, 1].map(|side| line.how.size_m[side].unwrap_or(size_m(name)[side]));
            let thing = put(name, centre + right.rotate(at), right.rotate(way), size_m.into());
            things.push(thing.unwrap_or_else(|| panic!("`{name}` is no kind of thing")));
        }
    }
    things
}

#[derive(Clone, Copy)]
struct Pose {
    at: DVec3,
    right: DVec2,
    scale: f64,
}

impl Pose {
    fn place(self, at: DVec2, height_m: f64) -> DVec3 {
        self.at + self.right.rotate(at).extend(height_m) * self.scale
    }
}

struct Maker {
    stream: Stream,
    wealth: Wealth,
    is_bare: bool,
}

impl Maker {
    fn pick<T: Copy>(&mut self, choice: &Choice<T>, variant: u8) -> T {
        match &choice.among[..] {
            &[only] => only,
            among if choice.is_by_variant => among[usize::from(variant) % among.len()],
            among => *self.stream.pick(among),
        }
    }

    /// Where each copy of a line goes, and what becomes of the unit vector `way` there.
    fn copies(&mut self, line: &Line, variant: u8, at: DVec2, way: DVec2, width_m: f64) -> Vec<(DVec2, DVec2)> {
        let how = &line.how;
        if how.only.is_some_and(|only| !only.contains(char::from(b'a' + variant)))
            || how.wealth.as_ref().is_some_and(|wealth| !wealth.contains(&self.wealth))
        {
            return Vec::new();
        }
        let across = how.each_m.map(|each_m| (((width_m * 0.9 / each_m) as u32).clamp(1, 60), each_m));
        let [(columns, x_m), (rows, y_m)] = [across.or(how.rows[0]), how.rows[1]].map(|row| row.unwrap_or((1, 0.0)));
        let way = how.turn.map_or(way, |turn| turn.rotate(way));
        let cell = |nth: u32| dvec2((nth % columns).into(), (nth / columns % rows).into());
        let middle = dvec2((columns - 1).into(), (rows - 1).into()) / 2.0;
        let cells = 0..columns * rows * how.copies.unwrap_or(1);
        let mut copies: Vec<_> = cells.map(|nth| (at + (cell(nth) - middle) * dvec2(x_m, y_m), way)).collect();
        for (_, flip) in how.mirrors.into_iter().zip([dvec2(-1.0, 1.0), dvec2(1.0, -1.0)]).filter(|it| it.0) {
            copies.extend(copies.clone().into_iter().map(|(at, way)| (at * flip, way * flip)));
        }
        if let Some((count, step)) = how.fan {
            let turns = (0..count).map(|nth| DVec2::from_angle(step * f64::from(nth)));
            let turned = |turn: DVec2| copies.iter().map(move |&(at, way)| (turn.rotate(at), turn.rotate(way)));
            copies = turns.flat_map(turned).collect();
        }
        copies.retain_mut(|(at, way)| {
            *at += how.stray_m * dvec2(self.stream.between(-1.0, 1.0), self.stream.between(-1.0, 1.0));
            if how.spins {
                *way = DVec2::from_angle(self.stream.between(0.0, TAU));
            }
            how.odds.is_none_or(|odds| self.stream.chance(odds))
        });
        copies
    }

    /// `stretch` moves and resizes an entry's own solids, but only moves the entries that it uses.
    fn make(&mut self, made: &Entry, variant: u8, stretch: DVec2, pose: Pose, solids: &mut Vec<Solid>) {
        let (width_m, is_bare) = (made.size_m.x * stretch.x, self.is_bare);
        for line in made.lines.iter().filter(|line| is_bare || !line.how.is_bare) {
            let (numbers, how) = (&line.numbers, &line.how);
            match &line.subject {
                Subject::Entry(names) => {
                    let at = dvec2(numbers[0], numbers[1]) * stretch;
                    for (at, way) in self.copies(line, variant, at, DVec2::Y, width_m) {
                        let (used, own) = (entry(self.pick(names, variant)), self.stream.below(VARIANTS.into()) as u8);
                        let (right, scale) = (pose.right.rotate(-way.perp()), pose.scale * how.scale.unwrap_or(1.0));
                        self.make(used, own, DVec2::ONE, Pose { at: pose.place(at, numbers[2]), right, scale }, solids);
                    }
                }
                Subject::Solid(shape, finishes) => {
                    // What is copied across the width keeps its own.
                    let stretch = if how.each_m.is_some() { stretch.with_x(1.0) } else { stretch };
                    let (foot, way, size, rise_m) = measured(*shape, line, stretch);
                    for (at, way) in self.copies(line, variant, foot.truncate(), way, width_m) {
                        let (finish, axis) = (self.pick(finishes, variant), pose.right.rotate(way));
                        let varied = 1.0 + how.vary * self.stream.between(-1.0, 1.0);
                        let solid = Solid {
                            shape: *shape,
                            finish,
                            foot: pose.place(at, foot.z),
                            axis,
                            size: size * dvec3(varied, varied, 1.0) * pose.scale,
                            slope: axis * 2.0 * rise_m / size.x,
                            is_sunk: how.is_sunk,
                            is_figured: how.is_figured,
                        };
                        let has_fallen = is_bare && matches!(finish, Finish::Leaves | Finish::Flowers);
                        solids.extend((!has_fallen).then(|| lengthwise(solid)));
                    }
                }
            }
        }
    }
}

/// A line's foot, axis and size, and how far its forward end is above its middle.
fn measured(shape: Shape, line: &Line, stretch: DVec2) -> (DVec3, DVec2, DVec3, f64) {
    let numbers = &line.numbers;
    if shape == Shape::Rod {
        let [from, to] = [0, 3].map(|first| DVec3::from_slice(&numbers[first..]) * stretch.extend(1.0));
        let (run, thick_m) = ((to - from).truncate(), numbers[6]);
        let size = dvec3(run.length().max(0.01), thick_m, thick_m);
        return (from.midpoint(to) - DVec3::Z * thick_m / 2.0, run.normalize_or(DVec2::X), size, (to.z - from.z) / 2.0);
    }
    let [at, size] = [0, 2].map(|first| DVec2::from_slice(&numbers[first..]) * stretch);
    (at.extend(numbers[4]), DVec2::X, size.extend(numbers[5] - numbers[4]), line.how.rise_m)
}

/// Grain and points run along the longer side.
fn lengthwise(solid: Solid) -> Solid {
    let (size, is_turned) = (solid.size, matches!(solid.shape, Shape::Box | Shape::Pad | Shape::Lens));
    if is_turned && size.y > size.x {
        Solid { axis: solid.axis.perp(), size: dvec3(size.y, size.x, size.z), ..solid }
    } else {
        solid
    }
}
