//! One ward's open ground. Whatever is put in it is joined to the ways already kept clear, by a lane that is then
//! kept clear too, so nothing built later can shut it off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use escalade_castle::{PieceKind, Road, WardId};
use escalade_terrain::geometry::nearest_on_segment;
use escalade_terrain::{Bounds, DVec2, Polygon, dvec2};

use crate::draft::{Draft, Run};
use crate::earth::{LEDGE_M, motte};
use crate::shapes::{corners, ranked, span};

/// Half the width of a lane.
const LANE_M: f64 = 1.5;
/// How far before a door its lane begins.
pub const DOORSTEP_M: f64 = LANE_M + 0.2;

#[derive(Clone)]
struct Obstacle {
    shape: Polygon,
    /// Where a lane's middle cannot go.
    margin: Polygon,
}

#[derive(Clone)]
pub struct Yard {
    pub ward: WardId,
    pub outline: Polygon,
    /// The wards within it.
    islands: Vec<Polygon>,
    /// Its own walls and unwalled edges, which things may back on to.
    pub runs: Vec<Run>,
    obstacles: Vec<Obstacle>,
    /// The main ways, which lanes lead to.
    trunks: Vec<[DVec2; 2]>,
    lanes: Vec<[DVec2; 2]>,
    /// The middle and the radius of the mustering ground.
    pub muster: (DVec2, f64),
    /// Just inside the gate that a visitor comes by.
    pub entrance: DVec2,
    pub buildings: usize,
    /// Each row and size of plot that was looked for in vain.
    full: Vec<(Option<f64>, (f64, f64))>,
}

impl Yard {
    pub fn new(draft: &Draft, ward: WardId, entrance: DVec2) -> Yard {
        let outline = draft.ward(ward).outline.clone();
        let later = draft.wards[ward.index() + 1..].iter().map(|ward| &ward.outline);
        let open = draft.stretches.iter().filter(|stretch| stretch.guard.is_some()).map(|&stretch| Run {
            stretch,
            from_m: 0.0,
            to_m: stretch.length_m(),
            lengths: 0..0,
            joins: [None; 2],
        });
        let mut yard = Yard {
            ward,
            islands: later.filter(|other| outline.contains(other.centroid())).cloned().collect(),
            runs: draft.runs.iter().cloned().chain(open).filter(|run| run.stretch.ward == ward).collect(),
            outline,
            obstacles: Vec::new(),
            trunks: vec![[entrance; 2]],
            lanes: Vec::new(),
            muster: (entrance, 0.0),
            entrance,
            buildings: 0,
            full: Vec::new(),
        };
        let walls =
            draft.stretches.iter().filter(|s| !s.open).map(|s| Polygon::strip(s.from, s.to, s.wall.thickness_m));
        let ledges =
            draft.stretches.iter().filter(|stretch| stretch.beyond == Some(ward) && draft.is_on_ledge(stretch));
        let walls = walls.chain(ledges.map(|stretch| Polygon::strip(stretch.from, stretch.to, 2.0 * LEDGE_M)));
        let posts = draft.pieces.iter().filter(|piece| {
            piece.length().is_none() && !matches!(piece.kind, PieceKind::Barbican { .. } | PieceKind::Drawbridge { .. })
        });
        let banks = draft.ascents.iter().flat_map(|ascent| &ascent.banks);
        for shape in walls.chain(
            posts.map(|piece| motte::under(draft, piece).unwrap_or(piece.footprint.clone())).chain(banks.cloned()),
        ) {
            if shape.offset(2.0).points().iter().any(|&corner| yard.holds(corner)) || yard.borders(&shape) {
                yard.block(shape);
            }
        }
        yard
    }

    fn borders(&self, shape: &Polygon) -> bool {
        self.outline.edges().any(|(a, b)| shape.meets_segment(a, b))
    }

    pub fn area_m2(&self) -> f64 {
        let outermost = |island: &&Polygon| {
            !self.islands.iter().any(|other| other.area() > island.area() && other.contains(island.centroid()))
        };
        self.outline.area() - self.islands.iter().filter(outermost).map(Polygon::area).sum::<f64>()
    }

    pub fn is_ring(&self) -> bool {
        !self.islands.is_empty()
    }

    fn holds(&self, point: DVec2) -> bool {
        self.outline.contains(point) && !self.islands.iter().any(|island| island.contains(point))
    }

    /// Whether no part of a shape passes the yard's edge, which may have no wall to stop it.
    pub fn holds_all(&self, shape: &Polygon) -> bool {
        let mut edges = self.islands.iter().chain([&self.outline]).flat_map(Polygon::edges);
        self.holds(shape.centroid()) && !edges.any(|(a, b)| shape.meets_segment(a, b))
    }

    /// Looks for a plot, unless one no larger was looked for in vain. `row_m` is its distance from the wall, if that is set.
    pub fn unless_full<T>(
        &mut self,
        row_m: Option<f64>,
        size_m: (f64, f64),
        look: impl FnOnce(&mut Yard) -> Option<T>,
    ) -> Option<T> {
        if self.full.iter().any(|&(row, least_m)| row == row_m && least_m.0 <= size_m.0 && least_m.1 <= size_m.1) {
            return None;
        }
        let found = look(self);
        if found.is_none() {
            self.full.push((row_m, size_m));
        }
        found
    }

    /// Whether a lane could pass through the point.
    pub fn is_open(&self, point: DVec2) -> bool {
        !self.obstacles.iter().any(|obstacle| obstacle.margin.contains(point)) && self.holds(point)
    }

    /// The distance to the nearest thing in the way.
    pub fn room_m(&self, point: DVec2) -> f64 {
        self.obstacles.iter().fold(f64::INFINITY, |room_m, obstacle| {
            let near = obstacle.shape.bounds().grown(room_m).contains(point);
            if near { room_m.min(obstacle.shape.signed_distance(point)) } else { room_m }
        })
    }

    fn is_clear(&self, a: DVec2, b: DVec2) -> bool {
        !self.obstacles.iter().any(|obstacle| obstacle.margin.meets_segment(a, b))
    }

    pub fn block(&mut self, shape: Polygon) {
        self.obstacles.push(Obstacle { margin: shape.offset(LANE_M), shape });
    }

    /// Whether something could stand here, clear of all else and of every way.
    pub fn has_room_for(&self, shape: &Polygon) -> bool {
        let blocked = |obstacle: &Obstacle| obstacle.shape.meets(shape);
        if self.obstacles.iter().rev().any(blocked) || !self.holds(shape.bounds().centre()) {
            return false;
        }
        let margin = shape.offset(LANE_M);
        shape.signed_distance(self.muster.0) > self.muster.1
            && !self.trunks.iter().chain(&self.lanes).any(|&[a, b]| margin.meets_segment(a, b))
    }

    /// The spans along a run where nothing lies between these two distances from its wall's inner face.
    pub fn frontage(&self, run: &Run, near_m: f64, far_m: f64) -> Vec<(f64, f64)> {
        let (origin, along) =
            (run.stretch.from + run.stretch.along().perp() * run.stretch.wall.thickness_m / 2.0, run.stretch.along());
        let corners = [run.from_m, run.to_m]
            .into_iter()
            .flat_map(|x| [near_m, far_m].map(|y| origin + along.rotate(dvec2(x, y))));
        let bounds = Bounds::of(corners).grown(LANE_M);
        // The span of a segment's part within the band.
        let shadow = |a: DVec2, b: DVec2, margin_m: f64| {
            let [a, b] = [a, b].map(|end| dvec2(along.dot(end - origin), along.perp_dot(end - origin)));
            let (low, high) = ((near_m - margin_m).max(a.y.min(b.y)), (far_m + margin_m).min(a.y.max(b.y)));
            let x = |y: f64| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            let ends = if (a.y - b.y).abs() < 1e-9 { [a.x, b.x] } else { [x(low), x(high)] };
            (low <= high).then(|| [ends[0].min(ends[1]) - margin_m, ends[0].max(ends[1]) + margin_m])
        };
        let things = self.obstacles.iter().filter(|obstacle| obstacle.shape.bounds().meets(bounds));
        let things =
            things.map(|obstacle| span(obstacle.shape.edges().filter_map(|(a, b)| shadow(a, b, 0.0)).flatten()));
        let ways = self.trunks.iter().chain(&self.lanes).filter(|way| Bounds::of(**way).meets(bounds));
        let ways = ways.filter_map(|&[a, b]| shadow(a, b, LANE_M)).map(|[first, last]| (first, last));
        let taken = ranked(things.chain(ways).filter(|taken| taken.0 <= taken.1), |taken| taken.0);
        let mut from_m = run.from_m;
        let mut free = Vec::new();
        for (first_m, last_m) in taken.into_iter().chain([(run.to_m, run.to_m)]) {
            free.push((from_m, first_m.min(run.to_m)));
            from_m = from_m.max(last_m);
        }
        free.retain(|(from_m, to_m)| from_m < to_m);
        free
    }

    /// Puts a thing in the yard, if there is room for it and a way to its doorstep, which faces `facing`.
    pub fn place(&mut self, shape: &Polygon, doorstep: DVec2, facing: DVec2) -> bool {
        if !self.is_open(doorstep) || !self.has_room_for(shape) {
            return false;
        }
        self.block(shape.clone());
        let joined = self.join(doorstep, facing);
        if !joined {
            self.obstacles.pop();
        }
        joined
    }

    /// The yard with nothing kept clear but its roads, its doorsteps and the least mustering ground.
    pub fn barest(&self, roads: &[Road]) -> Yard {
        const LEAST_MUSTER_M: f64 = 2.5;
        let doorsteps = self.lanes.iter().map(|lane| lane[0]).filter(|&doorstep| self.is_open(doorstep));
        let mut yard = Yard {
            trunks: vec![[self.entrance; 2]],
            lanes: doorsteps.map(|doorstep| [doorstep; 2]).collect(),
            muster: (self.muster.0, self.muster.1.min(LEAST_MUSTER_M)),
            ..self.clone()
        };
        roads.iter().for_each(|road| yard.keep_way(&road.path));
        yard
    }

    /// The yard with one more thing in it, if a way can be found to its doorstep and to every other, however winding.
    pub fn rerouted(&self, shape: &Polygon, doorstep: DVec2) -> Option<Yard> {
        let mut yard = self.clone();
        yard.block(shape.clone());
        yard.lanes.push([doorstep; 2]);
        let ends: Vec<DVec2> = yard.lanes.iter().rev().map(|lane| lane[0]).chain([self.entrance]).collect();
        ends.into_iter().all(|end| yard.route(end, self.muster.0).is_some()).then_some(yard)
    }

    /// Keeps clear the ground before a door that is there already, and a lane to it if there is one.
    pub fn keep_door(&mut self, door: DVec2, doorstep: DVec2) {
        self.lanes.push([doorstep; 2]);
        self.join(doorstep, (doorstep - door).normalize_or_zero());
    }

    /// Takes the legs of a road that lie in the open yard as main ways.
    pub fn keep_way(&mut self, path: &[DVec2]) {
        let legs: Vec<_> = path.windows(2).filter(|leg| self.is_open(leg[0].midpoint(leg[1]))).collect();
        self.trunks.extend(legs.into_iter().map(|leg| [leg[0], leg[1]]));
    }

    /// Keeps a straight lane from a doorstep to a main way, if there is one.
    pub fn join(&mut self, doorstep: DVec2, facing: DVec2) -> bool {
        let lane = self.lane_from(doorstep, facing);
        self.lanes.extend(lane);
        lane.is_some()
    }

    fn lane_from(&self, doorstep: DVec2, facing: DVec2) -> Option<[DVec2; 2]> {
        const MOST_TRIED: usize = 6;
        if !self.is_open(doorstep) {
            return None;
        }
        let nearest = self.trunks.iter().map(|&[a, b]| nearest_on_segment(doorstep, a, b)).chain([self.muster.0]);
        // A lane that ran along the wall would take the frontage of other buildings.
        let cost = |end: &DVec2| end.distance(doorstep) * 2.0 - (*end - doorstep).dot(facing) * 1.5;
        let mut ends = ranked(nearest, cost).into_iter().take(MOST_TRIED);
        ends.find(|&end| self.is_clear(doorstep, end)).map(|end| [doorstep, end])
    }

    /// Makes a main way to a point that cannot see one.
    pub fn reach(&mut self, point: DVec2) {
        if self.lane_from(point, DVec2::ZERO).is_none() {
            let ends = self.trunks.iter().map(|&[_, end]| end);
            let nearest = crate::shapes::least(ends, |end| end.distance(point)).unwrap_or(self.entrance);
            self.route(nearest, point);
        }
    }

    /// Finds the shortest way between two points, and keeps it as a main way.
    pub fn route(&mut self, from: DVec2, to: DVec2) -> Option<Vec<DVec2>> {
        let path = self.search(from, to)?;
        self.trunks.extend(path.windows(2).map(|leg| [leg[0], leg[1]]));
        Some(path)
    }

    /// A* over the obstacles' corners.
    fn search(&self, from: DVec2, to: DVec2) -> Option<Vec<DVec2>> {
        if !self.is_open(from) || !self.is_open(to) {
            return None;
        }
        if self.is_clear(from, to) {
            return Some(vec![from, to]);
        }
        let near = Bounds::of([from, to]).grown(20.0);
        self.search_within(from, to, near).or_else(|| self.search_within(from, to, self.outline.bounds()))
    }

    fn search_within(&self, from: DVec2, to: DVec2, bounds: Bounds) -> Option<Vec<DVec2>> {
        let mut nodes = vec![[from; 3], [to; 3]];
        for obstacle in self.obstacles.iter().filter(|obstacle| obstacle.margin.bounds().meets(bounds)) {
            let round = obstacle.margin.offset(0.1);
            nodes.extend(corners(round.points()).filter(|&[_, at, _]| bounds.contains(at) && self.is_open(at)));
        }
        // A shortest way only grazes the corners that it turns at.
        let grazes =
            |[before, at, after]: [DVec2; 3], way: DVec2| way.perp_dot(before - at) * way.perp_dot(after - at) > -0.3;
        let mut best: Vec<(f64, Option<usize>)> = vec![(f64::INFINITY, None); nodes.len()];
        best[0].0 = 0.0;
        let mut open = BinaryHeap::from([Reverse((0_u64, 0_usize))]);
        let mut done = vec![false; nodes.len()];
        while let Some(Reverse((_, i))) = open.pop() {
            if i == 1 {
                let mut path: Vec<_> = std::iter::successors(Some(1), |&i| best[i].1).map(|i| nodes[i][1]).collect();
                path.reverse();
                return Some(path);
            }
            if std::mem::replace(&mut done[i], true) {
                continue;
            }
            for (j, &node) in nodes.iter().enumerate().filter(|&(j, _)| !done[j]) {
                let (way, length_m) = (node[1] - nodes[i][1]).normalize_and_length();
                let cost = best[i].0 + length_m;
                if cost < best[j].0 && grazes(node, way) && grazes(nodes[i], way) && self.is_clear(nodes[i][1], node[1])
                {
                    best[j] = (cost, Some(i));
                    open.push(Reverse((((cost + node[1].distance(to)) * 100.0) as u64, j)));
                }
            }
        }
        None
    }
}
