//! Where each thing goes in one room.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use escalade_base::{Stream, least};
use escalade_castle::{Floor, Furnishing, FurnishingKind, Wealth};
use escalade_scenery::{arranged, size_m};
use escalade_terrain::geometry::mm;
use escalade_terrain::{DVec2, Polygon, dvec2};

use super::kit::Item;
use crate::berth::{Berth, Walls, clearest};
use crate::solid::extent;

/// The room left to walk round a thing that stands free.
const AISLE_M: f64 = 0.45;
/// The room left before a thing that stands against a wall.
const ACCESS_M: f64 = 0.7;

/// Finds places for as many of the items as fit, clear of the `ways`, and of the `stances` where it can.
pub fn place(
    items: &[Item],
    floor: &Floor,
    [ways, stances]: [&[Berth]; 2],
    wealth: Wealth,
    stream: Stream,
) -> Vec<Furnishing> {
    let Floor { outline, axis, .. } = floor;
    let [length_m, width_m] = [*axis, axis.perp()].map(|axis| extent(outline, axis)).map(|(near, far)| far - near);
    let long_way = if width_m > length_m + 0.1 { axis.perp() } else { *axis };
    let (walls, (taken, flats, things)) = (Walls::of(outline), Default::default());
    let mut furnisher = Furnisher {
        outline,
        long_way,
        walls,
        ways,
        stances,
        wealth,
        stream,
        head: None,
        rows: Vec::new(),
        taken,
        flats,
        things,
    };
    items.iter().for_each(|&item| furnisher.add(item));
    furnisher.things
}

pub fn berth_of(thing: &Furnishing) -> Berth {
    Berth::new(thing.centre, thing.facing, thing.width_m, thing.depth_m)
}

fn is_flat(name: &str) -> bool {
    name.parse().is_ok_and(FurnishingKind::is_flat)
}

struct Furnisher<'a> {
    outline: &'a Polygon,
    long_way: DVec2,
    walls: Walls,
    ways: &'a [Berth],
    stances: &'a [Berth],
    wealth: Wealth,
    stream: Stream,
    /// What the room is arranged about.
    head: Option<Berth>,
    /// How far aside from the middle the rows of tables lie, once there are any.
    rows: Vec<f64>,
    /// The ground of each thing or group that stands, and of each that lies flat or hangs.
    taken: Vec<Berth>,
    flats: Vec<Berth>,
    things: Vec<Furnishing>,
}

impl Furnisher<'_> {
    fn add(&mut self, item: Item) {
        let share = |square_metres: f64| (self.outline.area() / square_metres).round().max(1.0) as usize;
        match item {
            Item::Head(names) | Item::End(names) | Item::East(names) => self.head(names, item),
            Item::One(names) => self.fill(names, 1, Self::line_walls),
            Item::Lacking(name) if !self.has(name) => self.add(Item::One(name)),
            Item::Row(names, square_metres) => self.fill(names, share(square_metres), Self::line_walls),
            Item::Spread(names, square_metres) => (0..share(square_metres)).for_each(|_| self.add(Item::One(names))),
            Item::Middle(names) => self.fill(names, 1, Self::stand_free),
            Item::Tables(names, square_metres) => self.fill(names, share(square_metres), Self::stand_free),
            Item::Ranks(name) => self.ranks(name),
            Item::Aisle => self.aisle(),
            Item::Strewn(names, square_metres) => (0..share(square_metres)).for_each(|_| self.strew(names)),
            Item::From(wealth, &item) if self.wealth >= wealth => self.add(item),
            Item::From(..) | Item::Lacking(_) => {}
        }
    }

    fn has(&self, name: &str) -> bool {
        name.parse().is_ok_and(|kind: FurnishingKind| self.things.iter().any(|thing| thing.kind == kind))
    }

    /// Takes the names in turn until enough are placed. `place` says how many of one it found room for.
    fn fill(&mut self, names: &str, mut count: usize, place: fn(&mut Self, &str, usize) -> usize) {
        for name in names.split('|') {
            if count > 0 {
                count -= place(self, name, count);
            }
        }
    }

    /// A group's things stray a little, so any that would then be in the way is left out.
    fn put(&mut self, name: &str, berth: Berth) {
        if is_flat(name) { &mut self.flats } else { &mut self.taken }.push(berth);
        for thing in arranged(name, berth.centre, berth.facing, self.wealth, &mut self.stream) {
            let own = berth_of(&thing);
            let mut standing = self.things.iter().filter(|other| !other.kind.is_flat()).map(berth_of);
            let is_clear = |other: Berth| own.clears(other, -0.02);
            if self.walls.hold(own, 0.0)
                && (thing.kind.is_flat() || standing.all(is_clear) && self.ways.iter().copied().all(is_clear))
            {
                self.flats.extend(thing.kind.is_flat().then_some(own));
                self.things.push(thing);
            }
        }
    }

    /// Whether a place is out of the ways, and at least so far from other furniture.
    fn is_free(&self, berth: Berth, apart_m: f64) -> bool {
        self.ways.iter().all(|&way| berth.clears(way, -0.01))
            && self.taken.iter().rev().all(|&other| berth.clears(other, apart_m))
    }

    /// Whether a thing by the wall can be got at and past, and shuts nothing else in.
    fn is_handy(&self, berth: Berth) -> bool {
        let with_access = berth.with_front(ACCESS_M);
        self.is_free(berth, 0.05)
            && self
                .taken
                .iter()
                .all(|&other| with_access.clears(other, 0.0) && berth.clears(other.with_front(0.3), 0.0))
            && self.walls.hold(with_access, 0.0)
    }

    /// A room has one head, so a later one is only for want of the first.
    fn head(&mut self, names: &str, item: Item) {
        if self.head.is_some() {
            return;
        }
        let middles = |name: &str, is_wanted: &dyn Fn(DVec2) -> bool| {
            let middles = self.walls.middles(size_m(name).x, size_m(name).y);
            middles.filter(|&berth| is_wanted(berth.facing) && self.is_handy(berth)).collect::<Vec<_>>()
        };
        let is_an_end = |facing: DVec2| facing.dot(self.long_way).abs() > 0.9;
        let best = |name: &str| match item {
            Item::East(_) => {
                least(middles(name, &|facing| facing.x < -0.3), |it| it.facing.x - f64::from(is_an_end(it.facing)))
            }
            Item::End(_) => clearest(middles(name, &is_an_end), self.ways),
            _ => clearest(middles(name, &|_| true), self.ways),
        };
        let any = |name: &str| clearest(middles(name, &|_| true), self.ways);
        let found = names.split('|').find_map(|name| Some((name, best(name)?)));
        let before = self.taken.len();
        match found.or_else(|| names.split('|').find_map(|name| Some((name, any(name)?)))) {
            Some((name, berth)) => self.put(name, berth),
            None => self.fill(names, 1, Self::line_walls),
        }
        self.head = self.taken.get(before).copied();
    }

    fn line_walls(&mut self, name: &str, count: usize) -> usize {
        let ([width_m, depth_m], first) = (size_m(name).to_array(), self.stream.below(64));
        let gap_m = match name {
            "stall" => 0.0,
            "pallet" | "tomb" => 0.45,
            _ => 0.08,
        };
        let step_m = if count == 1 { 0.5 } else { width_m + gap_m };
        let (hangs, stances) = (is_flat(name), self.stances);
        let spares_slits = |berth: &Berth| stances.iter().all(|&stance| berth.clears(stance, 0.0));
        if count == 1 && !hangs {
            let berths = || self.walls.berths_from(first, width_m, depth_m, step_m);
            let blocking = berths().filter(|berth| !spares_slits(berth));
            let found = berths().filter(spares_slits).chain(blocking).find(|&berth| self.is_handy(berth));
            found.into_iter().for_each(|berth| self.put(name, berth));
            return usize::from(found.is_some());
        }
        let mut berths: Vec<Berth> = self.walls.berths_from(first, width_m, depth_m, step_m).collect();
        if depth_m > 1.8 && count > 1 {
            // Beds and stalls take so much room that they go first along the wall that holds most.
            berths.retain(|&berth| self.is_handy(berth));
            let mut walls: Vec<&[Berth]> = berths.chunk_by(|a, b| a.facing == b.facing).collect();
            walls.sort_by_key(|wall| Reverse(wall.len()));
            berths = walls.concat();
        } else if hangs {
            self.stream.shuffle(&mut berths);
        }
        berths.sort_by_key(|berth| depth_m <= 1.8 && !spares_slits(berth));
        let mut placed = 0;
        for berth in berths {
            let has_room = || match hangs {
                true => self.is_free(berth, 0.0) && self.flats.iter().all(|&other| berth.clears(other, 0.4)),
                false => self.is_handy(berth),
            };
            if placed < count && has_room() {
                self.put(name, berth);
                placed += 1;
            }
        }
        placed
    }

    /// Each long side along the room. One goes near the middle, and more go in straight rows from the room's head.
    fn stand_free(&mut self, name: &str, count: usize) -> usize {
        let (middle, long, size) = (self.outline.centroid(), self.long_way, size_m(name));
        let lies_flat = is_flat(name);
        let (facing, breadth_m) = if size.x >= size.y { (long.perp(), size.y) } else { (long, size.x) };
        let from = self.head.filter(|_| count > 1).map_or(0.0, |head| (head.centre - middle).dot(long));
        let reach = if count == 1 { 4 } else { (self.outline.bounds().size().max_element() / 0.6) as i32 };
        let mut alongs: Vec<f64> = (-reach..=reach).map(|step| f64::from(step) * 0.3).collect();
        alongs.sort_by(|a, b| (a - from).abs().total_cmp(&(b - from).abs()));
        let fitting = |rows: &[f64]| {
            let mut found: Vec<Berth> = Vec::new();
            for step in alongs.iter().flat_map(|&along| rows.iter().map(move |&aside| dvec2(along, aside))) {
                let berth = Berth::new(middle + long.rotate(step), facing, size.x, size.y);
                let lies_clear = || !lies_flat || self.flats.iter().all(|&other| berth.clears(other, 0.1));
                if found.len() < count
                    && self.walls.hold(berth, AISLE_M)
                    && self.is_free(berth, if lies_flat { -0.2 } else { AISLE_M })
                    && found.iter().all(|&other| berth.clears(other, AISLE_M))
                    && lies_clear()
                {
                    found.push(berth);
                }
            }
            found
        };
        // Two rows leave the middle of the room clear.
        let beside_aisle = [-1.0, 1.0].map(|side| side * (breadth_m + 1.2) / 2.0).to_vec();
        let singles = [0.0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2].map(|aside| vec![aside]);
        let choices = match self.rows.is_empty() || lies_flat {
            true => singles.into_iter().chain((count > 2).then_some(beside_aisle)).collect(),
            false => vec![self.rows.clone()],
        };
        let tried = choices.into_iter().map(|rows| (fitting(&rows), rows));
        let (found, rows) = least(tried, |(found, _)| -(found.len() as f64)).unwrap_or_default();
        if count > 1 && !found.is_empty() {
            self.rows = rows;
        }
        found.iter().for_each(|&berth| self.put(name, berth));
        found.len()
    }

    fn ranks(&mut self, name: &str) {
        let [width_m, depth_m] = size_m(name).to_array();
        let facing = self.head.map_or(self.long_way, |head| -head.facing);
        let (middle, (back_m, front_m)) = (self.outline.centroid(), extent(self.outline, facing));
        let (right_m, left_m) = extent(self.outline, facing.perp());
        let (files, pitch_m) = ((((left_m - right_m) / 2.0 - 0.6) / (width_m + 0.1)) as i32, depth_m + 0.6);
        let beside_aisle = |file: i32| (f64::from(file) + 0.5) * (width_m + 0.1) + 0.6_f64.copysign(f64::from(file));
        let asides: Vec<f64> = if files == 0 { vec![0.0] } else { (-files..files).map(beside_aisle).collect() };
        // The back of the room is left for what stands by the walls.
        let ranks = ((front_m - back_m - 1.6) / pitch_m).floor();
        for rank in 0..ranks as u32 {
            for &aside_m in &asides {
                let forward_m = front_m - middle.dot(facing) - pitch_m * (f64::from(rank) + 0.5);
                let berth = Berth::new(middle + facing.rotate(dvec2(forward_m, aside_m)), facing, width_m, depth_m);
                let is_by_the_head = self.head.is_some_and(|head| !berth.clears(head, AISLE_M));
                if self.walls.hold(berth, 0.02) && self.is_free(berth, 0.05) && !is_by_the_head {
                    self.put(name, berth);
                }
            }
        }
    }

    fn aisle(&mut self) {
        let Some(head) = self.head.filter(|_| self.wealth > Wealth::Poorest) else { return };
        let start = head.centre + head.facing * head.depth_m / 2.0;
        let length_m = extent(self.outline, head.facing).1 - start.dot(head.facing) - 0.8;
        let berth = Berth::new(start + head.facing * length_m / 2.0, head.facing, size_m("carpet").x, length_m);
        if length_m > 2.0 && self.walls.hold(berth, 0.0) {
            let laid = arranged("carpet", berth.centre, berth.facing, self.wealth, &mut self.stream);
            self.things.extend(laid.into_iter().map(|carpet| Furnishing { depth_m: mm(length_m), ..carpet }));
            self.flats.push(berth);
        }
    }

    fn strew(&mut self, names: &str) {
        const TRIES: u32 = 8;
        let (name, bounds) = (*self.stream.pick(&names.split('|').collect::<Vec<_>>()), self.outline.bounds());
        if name == "cobweb" {
            return self.fill(name, 1, Self::line_walls);
        } else if ["cat", "cradle", "drain"].contains(&name) && self.has(name) {
            return;
        }
        let (size_m, lies_flat) = (size_m(name), is_flat(name));
        for _ in 0..TRIES {
            let centre = bounds.min + bounds.size() * dvec2(self.stream.unit(), self.stream.unit());
            let askew = DVec2::from_angle(self.stream.between(0.0, TAU));
            let berth = Berth::new(centre, if name == "drain" { self.long_way } else { askew }, size_m.x, size_m.y);
            let has_room = match lies_flat {
                true => self.is_free(berth, -0.35) && self.flats.iter().all(|&other| berth.clears(other, -0.2)),
                // It is left beside something, and not in the middle of the floor.
                false => self.is_free(berth, 0.05) && !(self.is_free(berth, 0.5) && self.walls.hold(berth, 0.5)),
            };
            if has_room && self.walls.hold(berth, 0.02) {
                return self.put(name, berth);
            }
        }
    }
}
