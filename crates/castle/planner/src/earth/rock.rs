//! A rock: its plateaus, and the ramps and paths that climb it.

use escalade_base::Stream;
use escalade_castle::{RoadKind, WardId};
use escalade_terrain::{DVec2, DVec3, EarthworkKind, Polygon, Region};

use super::rim::{self, Station};
use super::{Exit, LEDGE_M, ROAD_WIDTH_M, lay};
use crate::draft::{Draft, Fit, Misfit};
use crate::shapes::{least, paces, ranked};

/// The usual width of a bare terrace.
pub const TERRACE_M: f64 = 11.0;
/// The least width of a terrace: a ramp, and room to pass it.
const LEAST_TERRACE_M: f64 = 7.5;
const LANDING_M: f64 = 3.0;
/// The longest ramp at the foot, where the ground falls away beneath it.
const LONGEST_RAMP_M: f64 = 120.0;
/// The most that is left for the road's own embankment to descend.
const MOST_LEFT_M: f64 = 6.0;
/// A rock whose foot is longer than this may have paths.
const LARGE_M: f64 = 420.0;

/// A kind of way up.
#[derive(Clone, Copy)]
struct Gait {
    kind: EarthworkKind,
    width_m: f64,
    /// Metres along for each metre gained.
    run: f64,
    /// It turns back at each level, and does not wind on round the rock.
    switchback: bool,
}

/// A way from one level down to the next.
struct Flight {
    level: usize,
    stations: Vec<usize>,
    line: Vec<DVec3>,
}

/// The levels from that of the outermost ward down to the foot.
struct Rock {
    stations: Vec<Station>,
    /// For each level from the top, how far out its rim is at each station.
    rims_m: Vec<Vec<f64>>,
    /// For each level, the stations that a way runs along.
    taken: Vec<Vec<bool>>,
    top_m: f64,
    ways: Vec<(Gait, Vec<DVec3>)>,
}

/// The least width of the plateau outside the wall line.
pub fn apron_m(draft: &Draft) -> f64 {
    draft.choices.towers.reach_m() + 2.0
}

/// Raises the levels up to the outermost ward's, and carries each gate's road down them.
pub fn raise(draft: &mut Draft, exits: &mut [Exit]) -> Fit<()> {
    if draft.tier(WardId(0)) == 0 {
        return Ok(());
    }
    let stream = &mut draft.stream.fork("rock");
    let mut rock = Rock::under(draft, exits, stream);
    let road = Gait { kind: EarthworkKind::Ramp, width_m: ROAD_WIDTH_M, run: 6.0, switchback: stream.chance(0.55) };
    for exit in exits {
        rock.lead_down(draft, exit, road, stream.chance(0.5))?;
    }
    rock.add_paths(draft, stream);
    rock.weather(stream);
    for level in (0..rock.rims_m.len()).rev() {
        let height_m = rock.height_m(draft, level);
        draft.level(EarthworkKind::Terrace, rock.outline(level, stream), height_m);
    }
    for (gait, line) in rock.ways {
        lay(draft, gait.kind, &line, gait.width_m);
    }
    Ok(())
}

/// The level under an inner ward, which shows as a ledge in the ward below.
pub fn upper_plateau(draft: &mut Draft, ward: WardId) {
    let stream = &mut draft.stream.fork("plateau").fork_nth(ward.0.into());
    let (lower, upper) = draft.wards.split_at(ward.index());
    let hull = Polygon::hull_of(upper.iter().map(|ward| &ward.outline));
    let (least_m, spread_m) = (apron_m(draft) - 4.0, if draft.tier(WardId(0)) > 0 { 2.5 } else { 9.0 });
    let stations = rim::stations(&draft.terrain.ground, &hull, draft.cliff, least_m + spread_m + 3.0);
    let swells = rim::swell(stream, stations.len());
    let rim = |(station, swell): (&Station, f64)| {
        station.at((least_m + spread_m * swell).min(station.room_m) - stream.between(0.0, 0.4))
    };

    let plateau = Region::from(Polygon::new(stations.iter().zip(swells).map(rim)));
    let below: Vec<Region> = lower.iter().map(|ward| ward.outline.offset(2.5).into()).collect();
    let mut shapes = Region::difference(&[plateau], &below);
    shapes.extend(upper.iter().map(|ward| Region::from(ward.outline.offset(1.0))));
    for stretch in draft.stretches.iter().filter(|stretch| stretch.ward == ward && draft.is_on_ledge(stretch)) {
        let crags =
            paces(stretch.from, stretch.to, 2.5).map(|at| at + stretch.outward() * stream.between(2.2, LEDGE_M));
        shapes.push(Polygon::new(crags.chain([stretch.to, stretch.from])).into());
    }
    let height_m = draft.ward(ward).level_m;
    for shape in Region::union(&shapes) {
        draft.level(EarthworkKind::Terrace, shape.outline, height_m);
    }
}

impl Rock {
    fn under(draft: &Draft, exits: &[Exit], stream: &mut Stream) -> Rock {
        let levels = usize::from(draft.tier(WardId(0)));
        let turns = draft.wards.iter().flat_map(|ward| ward.outline.points()).copied();
        let hull = Polygon::hull(turns.chain(exits.iter().map(|exit| exit.end() - exit.heading * 1.5)));
        let most_m = apron_m(draft) + 16.0 * levels as f64 + 6.0;
        let stations = rim::stations(&draft.terrain.ground, &hull, draft.cliff, most_m);
        let mut rims_m: Vec<Vec<f64>> = Vec::new();
        for _ in 0..levels {
            let out_m = |(i, swell): (usize, f64)| match rims_m.last() {
                None => apron_m(draft) + 6.0 * swell,
                Some(above) => above[i] + LEAST_TERRACE_M + 2.0 * (TERRACE_M - LEAST_TERRACE_M) * swell,
            };
            rims_m.push(rim::swell(stream, stations.len()).into_iter().enumerate().map(out_m).collect());
        }
        let taken = vec![vec![false; stations.len()]; levels];
        Rock { stations, rims_m, taken, top_m: draft.wards[0].level_m, ways: Vec::new() }
    }

    fn height_m(&self, draft: &Draft, level: usize) -> f64 {
        self.top_m - level as f64 * draft.rise_m
    }

    /// Lets the terraces pinch and spread, away from the ways that need their width.
    fn weather(&mut self, stream: &mut Stream) {
        const EASED_OVER: usize = 7;
        let (count, planned_m) = (self.stations.len(), self.rims_m.clone());
        let is_taken = |i: usize| self.taken.iter().any(|level| level[i % count]);
        let to_a_way = |i: usize| (0..EASED_OVER).find(|&off| is_taken(i + off) || is_taken(i + count - off));
        let freedom: Vec<_> =
            (0..count).map(|i| to_a_way(i).map_or(1.0, |off| off as f64 / EASED_OVER as f64)).collect();
        for level in 1..planned_m.len() {
            for (i, swell) in rim::swell(stream, count).into_iter().enumerate() {
                let share = (2.6 * swell - 0.6).clamp(0.2, 1.3);
                let width_m = (planned_m[level][i] - planned_m[level - 1][i]) * (1.0 + (share - 1.0) * freedom[i]);
                self.rims_m[level][i] = self.rims_m[level - 1][i] + width_m.max(2.1);
            }
        }
    }

    /// Craggy, except where a way runs along it.
    fn outline(&self, level: usize, stream: &mut Stream) -> Polygon {
        Polygon::new(self.stations.iter().enumerate().map(|(i, station)| {
            let out_m = self.rims_m[level][i];
            let smooth = self.taken[level][i] || level > 0 && self.taken[level - 1][i];
            let crag_m = if smooth { 0.0 } else { stream.between(-0.6, 1.4) };
            station.at((out_m + crag_m).min(station.room_m))
        }))
    }

    /// Carries a gate's road down every level.
    fn lead_down(&mut self, draft: &Draft, exit: &mut Exit, gait: Gait, forward: bool) -> Fit<()> {
        let ahead = exit.end() + exit.heading * apron_m(draft);
        let from_ahead = |&i: &usize| self.stations[i].at(self.rims_m[0][i]).distance(ahead);
        let start = least(0..self.stations.len(), from_ahead).ok_or(Misfit::NoRoad)?;
        let flights = self.descend(draft, 0, start, gait, forward).ok_or(Misfit::NoRoad)?;
        exit.path.push(exit.end() + exit.heading * 3.0);
        exit.path.extend(flights.iter().flat_map(|flight| &flight.line).map(|point| point.truncate()));
        if let Some(Flight { stations, line, .. }) = flights.last()
            && let [.., before, foot] = line[..]
        {
            let onward = (foot - before).truncate().normalize_or_zero();
            exit.height_m = foot.z;
            exit.heading = (onward + self.stations[stations[stations.len() - 1]].outward * 0.8).normalize();
        }
        self.take(flights, gait);
        Ok(())
    }

    fn add_paths(&mut self, draft: &mut Draft, stream: &mut Stream) {
        let foot = self.outline(self.rims_m.len() - 1, &mut stream.clone());
        let mut wanted = if foot.perimeter() > LARGE_M { stream.below(3) } else { 0 };
        let gait = Gait { kind: EarthworkKind::Path, width_m: 3.0, run: 2.5, switchback: true };
        for _ in 0..6 {
            let start = stream.below(self.stations.len());
            let remote = draft.to_gates_m(self.stations[start].at(0.0)) > 45.0;
            let flights = self.descend(draft, 0, start, gait, stream.chance(0.5)).filter(|_| remote && wanted > 0);
            if let Some(flights) = flights.filter(|flights| self.left_m(draft, flights) < 0.3) {
                let line = flights.iter().flat_map(|flight| &flight.line).map(|point| point.truncate());
                draft.add_road(RoadKind::Path, line.rev(), 1.5);
                self.take(flights, gait);
                wanted -= 1;
            }
        }
    }

    fn take(&mut self, flights: Vec<Flight>, gait: Gait) {
        let count = self.stations.len();
        for Flight { level, stations, line } in flights {
            for near in stations.iter().flat_map(|i| (0..5).map(move |step| (i + count + step - 2) % count)) {
                self.taken[level][near] = true;
            }
            self.ways.push((gait, line));
        }
    }

    /// How far above the ground the last flight ends.
    fn left_m(&self, draft: &Draft, flights: &[Flight]) -> f64 {
        let foot = flights.last().and_then(|flight| flight.line.last());
        foot.map_or(0.0, |foot| foot.z - draft.terrain.ground.height_at(foot.truncate()))
    }

    /// The flights from a station of this level to the ground, turning the other way where the first will not do.
    fn descend(&self, draft: &Draft, level: usize, start: usize, gait: Gait, forward: bool) -> Option<Vec<Flight>> {
        let count = self.stations.len();
        let ways = [forward, !forward].into_iter().filter_map(|forward| {
            let flight = self.flight(draft, level, start, gait, forward)?;
            if level + 1 == self.rims_m.len() {
                return Some(vec![flight]);
            }
            let next = (flight.stations.last()? + if forward { 2 } else { count - 2 }) % count;
            let below = self.descend(draft, level + 1, next, gait, forward != gait.switchback)?;
            Some([flight].into_iter().chain(below).collect())
        });
        let toil = |flights: &Vec<Flight>| {
            let stations: usize = flights.iter().map(|flight| flight.stations.len()).sum();
            (stations / (12 * flights.len())) as f64 + self.left_m(draft, flights).max(0.3)
        };
        ranked(ways, toil).into_iter().find(|flights| self.left_m(draft, flights) <= MOST_LEFT_M)
    }

    fn flight(&self, draft: &Draft, level: usize, start: usize, gait: Gait, forward: bool) -> Option<Flight> {
        let (count, top_m) = (self.stations.len(), self.height_m(draft, level));
        let lowest = level + 1 == self.rims_m.len();
        let usable =
            |i: usize| !self.taken[level][i] && self.rims_m[level][i] + LEAST_TERRACE_M <= self.stations[i].room_m;
        let centre = |i: usize| self.stations[i].at(self.rims_m[level][i] + gait.width_m / 2.0 - 0.3);
        let below_m = |point: DVec2| if lowest { draft.terrain.ground.height_at(point) } else { top_m - draft.rise_m };
        let landing = [self.stations[start].at(self.rims_m[level][start] - 1.0), centre(start)];
        let mut flight = Flight { level, stations: vec![start], line: landing.map(|at| at.extend(top_m)).to_vec() };
        if !usable(start) || below_m(landing[1]) > top_m {
            return None;
        }
        let (mut i, mut gone_m) = (start, 0.0);
        while gone_m < LONGEST_RAMP_M && flight.stations.len() < count * 2 / 3 {
            let next = (i + if forward { 1 } else { count - 1 }) % count;
            if !usable(next) {
                break;
            }
            gone_m += centre(i).distance(centre(next));
            i = next;
            let height_m = top_m - (gone_m - LANDING_M).max(0.0) / gait.run;
            flight.stations.push(i);
            flight.line.push(centre(i).extend(height_m.max(below_m(centre(i)))));
            if height_m <= below_m(centre(i)) {
                return Some(flight);
            }
        }
        (lowest && gone_m > 3.0 * LANDING_M).then_some(flight)
    }
}
