//! How far every spot is from a goal. Men walk down these distances, so planner and mover cannot disagree.

use std::sync::Arc;

use escalade_terrain::Bounds;
use smallvec::SmallVec;

use crate::distances::{Distances, Hop, UNREACHED};
use crate::route_book::{Exit, Found, Key};
use crate::search::beyond;
use crate::{Crossing, Field, LaneId, Search, SpotId, Tenths, Tolls};

/// A man compares his own spot with its neighbours, so a route must reach a step beyond him.
const MARGIN: Tenths = 60;
/// Men whose distances by one exit differ by no more than this go the same way.
const TOGETHER: Tenths = 100;
/// How far a route is found: the first of these that is enough.
const REACHES: [Tenths; 3] = [300, 900, UNREACHED];

/// A prime, to keep the goals of a row apart.
const RECENT: usize = 251;

/// One fight's working room for routes, with those that it has used lately.
#[derive(Debug)]
pub struct Router {
    search: Option<Search>,
    recent: Vec<Option<(Key, Held)>>,
}

/// One fight's hold on a shared route. It is counted apart, so that threads do not write to what they all read.
type Held = Arc<Arc<Found>>;

impl Default for Router {
    fn default() -> Router {
        Router { search: None, recent: vec![None; RECENT] }
    }
}

/// The way to a goal, for the men that it was asked for. It is the same whoever asked before.
#[derive(Debug)]
pub struct Route<'f> {
    field: &'f Field,
    found: Held,
    /// The exits that these men have use for.
    exits: SmallVec<[usize; 4]>,
    /// No distance is given beyond this.
    limit: Tenths,
    serves_all: bool,
}

/// A stretch of a route, which holds until a door, stair or other portal is passed.
#[derive(Clone, Copy, Debug)]
pub struct Leg<'r> {
    pub distances: &'r Distances,
    /// What is added to each of those.
    pub onward: Tenths,
    /// The sum, for the spot that was asked about.
    pub distance: Tenths,
}

/// What some men need of a route.
struct Served {
    /// The greatest distance of those who have one.
    hindmost: Option<Tenths>,
    exits: SmallVec<[usize; 4]>,
    all: bool,
}

impl Route<'_> {
    /// Whether each of those men has a way.
    pub fn serves_all(&self) -> bool {
        self.serves_all
    }

    #[inline]
    pub fn distance(&self, spot: SpotId) -> Option<Tenths> {
        self.leg(spot).map(|leg| leg.distance)
    }

    /// The part of the route that a spot is on.
    #[inline]
    pub fn leg(&self, spot: SpotId) -> Option<Leg<'_>> {
        let distances = self.found.searched(self.field, spot);
        let mut best = Leg { distances, onward: 0, distance: UNREACHED };
        if self.field.regions.is_wide(spot) {
            for exit in self.exits.iter().map(|&exit| &self.found.exits[exit]) {
                // They come in order, so no later one can be better.
                if exit.onward >= best.distance {
                    break;
                } else if exit.distance(spot) < best.distance {
                    best = Leg { distances: &exit.chart, onward: exit.onward, distance: exit.distance(spot) };
                }
            }
        } else {
            best.distance = distances.at(spot);
        }
        (best.distance <= self.limit).then_some(best)
    }

    /// The spots that it leads over from one, for so far or as far as a portal.
    pub fn ahead(&self, from: SpotId, far: Tenths) -> impl Iterator<Item = SpotId> {
        let next = |&(spot, left): &(SpotId, Tenths)| {
            let link = self.field.link(spot, self.leg(spot)?.distances.hop(spot))?;
            Some((link.to, left.checked_sub(link.cost)?))
        };
        std::iter::successors(Some((from, far)), next).map(|(spot, _)| spot)
    }

    /// Finds the distances in a box again, over the wide ground that `on` is part of, round whatever lies on it. If
    /// anything does, it gives the distance within which the route's own still hold.
    pub fn detour(&self, on: SpotId, bounds: Bounds, tolls: &Tolls, search: &mut Search) -> Option<Tenths> {
        /// Room to pass the end of an obstacle.
        const ROOM_M: f64 = 3.0 * crate::INCH_M;
        let (field, mut bounds) = (self.field, bounds.grown(ROOM_M));
        let in_the_way = |bounds| {
            let hindered = tolls.hindered_in(field, bounds).filter(|&spot| field.share_ground(spot, on));
            let hindered = hindered.filter_map(|spot| Some((spot, self.distance(spot)?)));
            hindered.fold((Bounds::EMPTY, UNREACHED), |(all, least), (spot, distance)| {
                (all.with(Bounds::of([field.spot(spot).plan()]).grown(ROOM_M)), least.min(distance))
            })
        };
        // The box takes in the whole of each obstacle, or men might follow one to and fro for ever.
        let nearest = loop {
            match in_the_way(bounds) {
                (_, UNREACHED) => return None,
                (all, nearest) if bounds.with(all) == bounds => break nearest,
                (all, _) => bounds = bounds.with(all),
            }
        };
        // Squares that are nearer to the goal than any obstacle keep their distances, and so do exits.
        let is_in = |spot: SpotId| field.share_ground(spot, on) && bounds.contains(field.spot(spot).plan());
        let squares = field.lattice.cells_in(bounds).map(SpotId::at).filter(|&spot| is_in(spot));
        let past = squares.filter_map(|spot| Some((spot, self.distance(spot).filter(|&far| far <= nearest)?)));
        let exits = self.found.exits.iter().filter(|exit| exit.onward <= self.limit && is_in(exit.spot));
        let known = past.chain(exits.clone().map(|exit| (exit.spot, exit.onward)));
        search.run_from(field, known, tolls, UNREACHED, |spot, _| is_in(spot).then_some(0));
        Some(exits.map(|exit| exit.onward).fold(nearest, Tenths::max))
    }
}

impl Found {
    #[inline]
    fn searched(&self, field: &Field, spot: SpotId) -> &Distances {
        if spot.index() < field.lattice.count() { &self.ground } else { &self.built }
    }

    /// The distance by it, and its place among the exits. Each chart is far from the last in memory, so few are read.
    fn best_exit(&self, field: &Field, spot: SpotId) -> Option<(Tenths, usize)> {
        let mut best: Option<(Tenths, usize)> = None;
        for (nth, exit) in self.exits.iter().enumerate() {
            let least = best.map_or(UNREACHED, |(distance, _)| distance);
            if exit.onward >= least {
                break;
            }
            let beeline = field.spot(exit.spot).plan().distance(field.spot(spot).plan()) * 10.0 / crate::INCH_M;
            // A step's cost is rounded, and so may be a little less than its length.
            if exit.onward.saturating_add((0.98 * beeline) as Tenths) < least && exit.distance(spot) < least {
                best = Some((exit.distance(spot), nth));
            }
        }
        best
    }

    /// None if it was not found far enough for men on `from`.
    fn serve(&self, field: &Field, from: &[SpotId]) -> Option<Served> {
        let (mut hindmost, mut exits, mut all) = (None, SmallVec::<[usize; 4]>::new(), true);
        let mut last: Option<(usize, Tenths)> = None;
        for &spot in from {
            let (distance, exit) = if field.regions.is_wide(spot) {
                // Men who are about as far from an exit take it together, and only the first of them looks at the others.
                let alike = last.map(|(nth, first)| (self.exits[nth].distance(spot), nth, first));
                let alike = alike.filter(|&(distance, _, first)| distance.abs_diff(first) <= TOGETHER);
                let best = alike.map(|(distance, nth, _)| (distance, nth)).or_else(|| {
                    let best = self.best_exit(field, spot).filter(|&(distance, _)| distance < UNREACHED - TOGETHER)?;
                    last = Some((best.1, best.0));
                    Some(best)
                });
                best.map_or((UNREACHED, None), |(least, nth)| (least, Some(nth)))
            } else {
                (self.searched(field, spot).at(spot), None)
            };
            if let Some(exit) = exit.filter(|exit| distance != UNREACHED && !exits.contains(exit)) {
                exits.push(exit);
            }
            if distance.saturating_add(MARGIN) > self.reach {
                return None;
            }
            hindmost = hindmost.max(Some(distance).filter(|&distance| distance != UNREACHED));
            all &= distance != UNREACHED;
        }
        Some(Served { hindmost, exits, all })
    }
}

impl Field {
    /// Whether a route can lead to this very spot, and not only to its [landmark](Field::landmark).
    pub fn has_own_route(&self, goal: SpotId) -> bool {
        self.regions.is_searched(goal) || self.landmark(goal) == goal
    }

    /// The way to `goal`, or else to its landmark, for men on `from`. None if none of them has one.
    pub fn route(&self, goal: SpotId, tolls: &Tolls, from: &[SpotId], router: &mut Router) -> Option<Route<'_>> {
        let goal = if self.has_own_route(goal) { goal } else { self.landmark(goal) };
        let key = (goal, tolls.key());
        let place = &mut router.recent[(goal.index() ^ key.1 as usize) % RECENT];
        if place.as_ref().is_none_or(|(held, _)| *held != key) {
            *place = self.routes.get(key).map(|found| (key, Held::new(found)));
        }
        let (found, Served { hindmost, mut exits, all }) = loop {
            let known = place.as_ref().map(|(_, found)| found);
            if let Some(served) = known.and_then(|found| found.serve(self, from)) {
                break (Arc::clone(known?), served);
            }
            let beeline = self.spot(goal).plan().distance(self.spot(*from.first()?).plan()) * 10.0 / crate::INCH_M;
            let too_short = known.map_or(0, |found| found.reach);
            let found = self.routes.get(key).filter(|found| found.reach > too_short).unwrap_or_else(|| {
                let reach = REACHES.into_iter().find(|&reach| reach > too_short.max(beeline as Tenths));
                let search = router.search.get_or_insert_with(|| Search::new(self));
                self.routes.insert(key, self.find(goal, tolls, reach.unwrap_or(UNREACHED), search))
            });
            *place = Some((key, Held::new(found)));
        };
        // They may come out on wide ground that none of them is on yet, or by a bridge on to the same ground again.
        let is_on_the_way = from.iter().any(|&spot| !self.regions.is_wide(spot));
        let (limit, own) = (hindmost?.saturating_add(MARGIN).min(UNREACHED - 1), exits.len());
        for (nth, exit) in found.exits.iter().enumerate().take_while(|(_, exit)| exit.onward <= limit) {
            let serves = |&other: &usize| {
                other == nth || (!is_on_the_way && self.share_ground(found.exits[other].spot, exit.spot))
            };
            if !exits[..own].iter().any(serves) {
                exits.push(nth);
            }
        }
        exits.sort_unstable();
        Some(Route { field: self, found, exits, limit, serves_all: all })
    }

    fn find(&self, goal: SpotId, tolls: &Tolls, reach: Tenths, search: &mut Search) -> Found {
        let scrambles = tolls.of(Crossing::new(LaneId::SCRAMBLE, true)).is_some();
        let mut exits: Vec<Exit> = Vec::new();
        search.clear();
        search.offer(goal, 0, Hop::NONE, reach);
        while let Some((spot, distance)) = search.take() {
            let Some(onward) = beyond(spot, distance, tolls) else { continue };
            if !self.regions.is_wide(spot) {
                search.spread(self, spot, onward, tolls, reach);
                continue;
            }
            let leaving = self.links_and_returns(spot).filter(|(link, _)| !link.crossing.lane().is_ground());
            leaving.for_each(|link| search.follow(link, onward, tolls, reach));
            let Ok(onward) = Tenths::try_from(onward) else { continue };
            if exits.iter().all(|exit| exit.distance(spot) > distance) {
                let exit = Exit { spot, onward, chart: self.chart(spot, scrambles) };
                let portals = self.regions.portals(self.tracts[spot.index()]).iter();
                for &(portal, _) in portals.filter(|(_, way_out)| tolls.of(way_out.reversed()).is_some()) {
                    search.offer(portal, exit.distance(portal).into(), Hop::NONE, reach);
                }
                exits.push(exit);
            }
        }
        exits.sort_by_key(|exit| exit.onward);
        let is_built = |spot: SpotId| spot.index() >= self.lattice.count();
        let ground = search.keep(self.squares.row() + 1, |spot| !is_built(spot) && !self.regions.is_wide(spot));
        Found { ground, built: search.keep(0, is_built), exits, reach }
    }

    fn chart(&self, to: SpotId, scrambles: bool) -> Arc<Distances> {
        Arc::clone(self.regions.chart(to, scrambles).get_or_init(|| {
            let is_taken = |lane| lane == LaneId::OPEN_GROUND || (scrambles && lane == LaneId::SCRAMBLE);
            let (tolls, mut search) = (Tolls::new(self, |lane, _| [is_taken(lane).then_some(0); 2]), Search::new(self));
            search.run(self, [to], &tolls, UNREACHED, |_, _| Some(0));
            Arc::new(search.keep(self.squares.row() + 1, |_| true))
        }))
    }
}
