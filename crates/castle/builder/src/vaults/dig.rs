//! Chambers and passages on the map's squares, each with a square of earth between it and any other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use escalade_terrain::{DVec2, Polygon};

pub const TILE_M: f64 = escalade_castle::Vaults::SQUARE_M;
pub const WAYS: [Tile; 4] = [Tile(1, 0), Tile(0, 1), Tile(-1, 0), Tile(0, -1)];
/// In squares.
const TURN_COST: u32 = 3;
const LONGEST: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile(pub i32, pub i32);

impl Tile {
    pub fn at(point: DVec2) -> Tile {
        Tile((point.x / TILE_M).floor() as i32, (point.y / TILE_M).floor() as i32)
    }

    pub fn way(self) -> DVec2 {
        DVec2::new(self.0.into(), self.1.into())
    }

    pub fn centre(self) -> DVec2 {
        (self.way() + 0.5) * TILE_M
    }

    #[must_use]
    pub fn on(self, way: Tile, steps: i32) -> Tile {
        Tile(self.0 + way.0 * steps, self.1 + way.1 * steps)
    }

    /// Itself and its eight neighbours.
    pub fn about(self) -> impl Iterator<Item = Tile> {
        Plot(self, self).grown(1).tiles()
    }
}

/// An oblong of squares, from its south-west corner to its north-east.
#[derive(Clone, Copy, Debug)]
pub struct Plot(pub Tile, pub Tile);

impl Plot {
    pub fn between(one: Tile, other: Tile) -> Plot {
        Plot(Tile(one.0.min(other.0), one.1.min(other.1)), Tile(one.0.max(other.0), one.1.max(other.1)))
    }

    #[must_use]
    pub fn grown(self, by: i32) -> Plot {
        Plot(self.0.on(Tile(1, 1), -by), self.1.on(Tile(1, 1), by))
    }

    /// With one more row of squares on a side.
    #[must_use]
    pub fn toward(self, way: Tile) -> Plot {
        if way.0 + way.1 > 0 { Plot(self.0, self.1.on(way, 1)) } else { Plot(self.0.on(way, 1), self.1) }
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let Plot(low, high) = self;
        (low.1..=high.1).flat_map(move |y| (low.0..=high.0).map(move |x| Tile(x, y)))
    }

    pub fn holds(self, tile: Tile) -> bool {
        let Plot(low, high) = self;
        (low.0..=high.0).contains(&tile.0) && (low.1..=high.1).contains(&tile.1)
    }

    pub fn centre(self) -> DVec2 {
        self.0.centre().midpoint(self.1.centre())
    }

    pub fn outline(self) -> Polygon {
        let size = self.1.centre() - self.0.centre() + TILE_M;
        Polygon::rectangle(self.centre(), DVec2::X, size.x, size.y)
    }

    /// Each square that a doorway could be in, with the way out through it.
    pub fn doorways(self) -> impl Iterator<Item = (Tile, Tile)> {
        let beyond = self.tiles().flat_map(|tile| WAYS.map(|way| (tile.on(way, 1), way)));
        beyond.filter(move |&(tile, _)| !self.holds(tile))
    }
}

pub struct Dig<'a> {
    /// Whether a square has a roof of earth, and nothing else in it.
    pub is_sound: &'a dyn Fn(Tile) -> bool,
    pub dug: BTreeSet<Tile>,
}

impl Dig<'_> {
    /// Whether a square could be dug without breaking into anything but these plots.
    pub fn is_free(&self, tile: Tile, but: &[Plot]) -> bool {
        let is_other = |near: Tile| self.dug.contains(&near) && !but.iter().any(|plot| plot.holds(near));
        !tile.about().any(is_other) && (self.is_sound)(tile)
    }

    pub fn has_room(&self, plot: Plot) -> bool {
        plot.tiles().all(|tile| self.is_free(tile, &[]))
    }

    /// The squares of the straightest short passage between two chambers, from doorway to doorway.
    pub fn route(&self, from: Plot, to: Plot) -> Option<Vec<Tile>> {
        // A step is a square, and the way in which it was entered.
        let mut came: BTreeMap<(Tile, Tile), Option<(Tile, Tile)>> = BTreeMap::new();
        let far = |tile: Tile| {
            let off = |at: i32, low: i32, high: i32| (low - at).max(at - high).max(0).unsigned_abs();
            off(tile.0, to.0.0, to.1.0) + off(tile.1, to.0.1, to.1.1)
        };
        // A doorway in the middle of a wall is the better for it.
        let aside =
            |(tile, way): (Tile, Tile)| ((tile.centre() - from.centre()).perp_dot(way.way()).abs() / TILE_M) as u32;
        let starts = from.doorways().filter(|&(tile, _)| self.is_free(tile, &[from, to]));
        let mut open: BinaryHeap<_> =
            starts.map(|step| Reverse((far(step.0) + aside(step) * 2, aside(step) * 2, step, None))).collect();
        while let Some(Reverse((_, cost, step @ (tile, way), before))) = open.pop() {
            if came.contains_key(&step) {
                continue;
            }
            came.insert(step, before);
            if to.holds(tile.on(way, 1)) {
                let steps = std::iter::successors(Some(step), |step| came[step]);
                let mut tiles: Vec<Tile> = steps.map(|step| step.0).collect();
                tiles.reverse();
                return Some(tiles);
            }
            for turn in WAYS.into_iter().filter(|_| !to.grown(1).holds(tile)) {
                let (next, cost) = (tile.on(turn, 1), cost + 1 + if turn == way { 0 } else { TURN_COST });
                let may_touch = if to.holds(next.on(turn, 1)) { &[to][..] } else { &[] };
                if cost + far(next) <= LONGEST && !came.contains_key(&(next, turn)) && self.is_free(next, may_touch) {
                    open.push(Reverse((cost + far(next), cost, (next, turn), Some(step))));
                }
            }
        }
        None
    }
}

/// A passage's straight stretches, which share no square.
pub fn stretches(tiles: &[Tile]) -> Vec<Plot> {
    let mut runs: Vec<(Tile, Tile)> = Vec::new();
    for &tile in tiles {
        match runs.last_mut().filter(|(first, _)| first.0 == tile.0 || first.1 == tile.1) {
            Some(run) => run.1 = tile,
            None => runs.push((tile, tile)),
        }
    }
    runs.into_iter().map(|(first, last)| Plot::between(first, last)).collect()
}
