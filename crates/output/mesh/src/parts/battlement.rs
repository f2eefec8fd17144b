//! Merlons, stakes and hoardings.

use escalade_castle::{Battlement, Crest, Merlons};
use escalade_terrain::geometry::{nearest_on_segment, path_length};
use escalade_terrain::{DVec2, DVec3};

use crate::{Finish, Mesh};

const PARAPET_M: f64 = 1.0;
const MERLON_M: f64 = 2.0;
const STAKE_M: f64 = 1.4;
/// A merlon and the gap beside it.
const MERLON_PITCH_M: f64 = 2.0;
const MERLON_SHARE: f64 = 0.6;
/// A line that turns by more than this, as a cosine, has a corner there.
const CORNER: f64 = 0.7;

pub fn solids(battlement: &Battlement, form: Merlons, finish: Finish) -> Vec<Mesh> {
    let mut solids = Vec::new();
    for run in Run::all(battlement) {
        match battlement.crest {
            Crest::Merlons => merlons(&run, battlement, form, finish, &mut solids),
            Crest::Stakes => stakes(&run, battlement.thickness_m, &mut solids),
            Crest::Hoarding => hoarding(&run, battlement.thickness_m, &mut solids),
        }
    }
    solids
}

fn merlons(run: &Run, battlement: &Battlement, form: Merlons, finish: Finish, solids: &mut Vec<Mesh>) {
    let scale = scale(battlement);
    let (thick, parapet, merlon) = (battlement.thickness_m, PARAPET_M * scale, MERLON_M * scale);
    solids.push(run.sweep(0.0, run.length_m, &oblong(0.0, thick, 0.0, parapet), finish));
    let string_course = [(0.05, -0.35), (0.05, 0.0), (-0.14, -0.06), (-0.14, -0.2)];
    solids.push(run.sweep(0.0, run.length_m, &string_course, finish));
    // Half a merlon at each end makes a whole one with the next length's.
    for (from, to) in run.spaced(MERLON_PITCH_M * scale, MERLON_SHARE) {
        // Half a merlon is highest at the run's end.
        let middle = if from == 0.0 {
            from
        } else if to == run.length_m {
            to
        } else {
            from.midpoint(to)
        };
        let mut bottom = parapet;
        for &(width, height) in courses(form) {
            let (top, [from, to]) =
                (parapet + (merlon - parapet) * height, [from, to].map(|end| middle + (end - middle) * width));
            solids.push(run.sweep(from, to, &oblong(0.0, thick, bottom, top), finish));
            bottom = top;
        }
        if form == Merlons::Spiked && to < run.length_m {
            let profile = [(thick * 0.45, -0.05), (0.0, 1.5 * scale)];
            solids.push(Mesh::turned(run.point(middle, thick / 2.0, bottom), 4, &profile, Finish::Iron));
        }
    }
}

/// From the parapet up: each course's width and the height of its top, as shares of the merlon's.
fn courses(form: Merlons) -> &'static [(f64, f64)] {
    match form {
        Merlons::Square => &[(1.0, 1.0)],
        Merlons::Stepped => &[(1.0, 0.45), (0.62, 0.85), (0.26, 1.25)],
        Merlons::Rounded => &[(1.0, 0.7), (0.8, 0.95), (0.45, 1.12)],
        Merlons::Spiked => &[(1.0, 0.6), (0.55, 1.0)],
    }
}

fn stakes(run: &Run, thickness_m: f64, solids: &mut Vec<Mesh>) {
    let count = (run.length_m / 0.4).ceil();
    let radius = run.length_m / count * 0.55;
    for i in 0..count as usize {
        let foot = run.point(run.length_m * (i as f64 + 0.5) / count, (thickness_m / 2.0).min(radius * 0.6), 0.0);
        let tip = STAKE_M - [0.0, 0.16, 0.05, 0.2, 0.1][i % 5];
        solids.push(Mesh::turned(foot, 6, &[(radius, -0.3), (radius, tip - 0.45), (0.0, tip)], Finish::Beam));
    }
}

fn hoarding(run: &Run, reach_m: f64, solids: &mut Vec<Mesh>) {
    let face = -reach_m;
    let mut whole = |profile: &[(f64, f64)], finish| solids.push(run.sweep(0.0, run.length_m, profile, finish));
    whole(&oblong(face, 0.0, -0.15, 0.05), Finish::Beam);
    whole(&oblong(face, face + 0.1, 0.05, 1.15), Finish::Planks);
    whole(&oblong(face, face + 0.1, 1.6, 1.95), Finish::Planks);
    whole(&[(face - 0.25, 1.8), (0.3, 2.7), (0.75, 2.35), (0.6, 2.0), (0.0, 2.0), (face, 1.8)], Finish::Shingle);
    for (from, to) in run.spaced(1.35, 0.6) {
        solids.push(run.sweep(from, to, &oblong(face, face + 0.1, 1.15, 1.6), Finish::Planks));
    }
    let struts = (run.length_m / 1.35).ceil();
    for i in 0..struts as usize {
        let at = run.length_m * (i as f64 + 0.5) / struts;
        solids.push(Mesh::bar(run.point(at, 0.05, -1.5), run.point(at, face + 0.15, -0.1), 0.18, Finish::Beam));
    }
}

/// The same battlement with nothing thinner than `least_m`, and no overhang that a printer cannot build.
pub fn sturdy(battlement: &Battlement, least_m: f64) -> Vec<Mesh> {
    let (thick, scale) = (battlement.thickness_m.max(least_m), scale(battlement));
    let mut solids = Vec::new();
    for run in Run::all(battlement) {
        let mut add = |(from, to), profile: &[(f64, f64)]| solids.push(run.sweep(from, to, profile, Finish::Masonry));
        let whole = (0.0, run.length_m);
        match battlement.crest {
            Crest::Merlons => {
                add(whole, &oblong(0.0, thick, -0.3, PARAPET_M * scale));
                let merlon = oblong(0.0, thick, PARAPET_M * scale - 0.1, MERLON_M * scale);
                run.spaced((MERLON_PITCH_M * scale).max(2.5 * least_m), MERLON_SHARE).for_each(|it| add(it, &merlon));
            }
            Crest::Stakes => {
                add(whole, &oblong(0.0, thick, -0.3, STAKE_M - 0.5));
                let point = [(0.0, STAKE_M - 0.55), (thick, STAKE_M - 0.55), (thick / 2.0, STAKE_M + thick / 4.0)];
                run.spaced((2.0 * least_m).max(0.5), 0.7).for_each(|stretch| add(stretch, &point));
            }
            Crest::Hoarding => {
                add(whole, &[(0.3, -thick - 0.4), (0.3, 2.7), (-thick, 1.8), (-thick, -0.1)]);
            }
        }
    }
    solids
}

/// A turret that nobody stands on has its battlements in miniature.
fn scale(battlement: &Battlement) -> f64 {
    if battlement.floor.is_some() { 1.0 } else { 0.6 }
}

fn oblong(outer: f64, inner: f64, bottom: f64, top: f64) -> [(f64, f64); 4] {
    [(outer, bottom), (inner, bottom), (inner, top), (outer, top)]
}

/// A point of a battlement's line.
#[derive(Clone, Copy)]
struct Station {
    at_m: f64,
    point: DVec2,
    /// The mitre: what takes the point one metre in from both its edges.
    inward: DVec2,
}

/// A battlement's line from one corner to the next.
struct Run {
    stations: Vec<Station>,
    length_m: f64,
    base_m: f64,
}

impl Run {
    fn all(battlement: &Battlement) -> Vec<Run> {
        let mut line = battlement.line.clone();
        line.dedup_by(|a, b| a.distance(*b) < 0.02);
        let ways: Vec<DVec2> = line.windows(2).map(|leg| (leg[1] - leg[0]).normalize()).collect();
        let (Some(&first), Some(&last)) = (ways.first(), ways.last()) else { return Vec::new() };
        let ring = line[0].distance(line[ways.len()]) < 0.02;
        let (mut runs, mut start, mut stations) = (Vec::new(), 0, Vec::new());
        for (i, &point) in line.iter().enumerate() {
            let before = i.checked_sub(1).map_or(if ring { last } else { first }, |i| ways[i]);
            let after = ways.get(i).copied().unwrap_or(if ring { first } else { last });
            let inward = (before + after).perp() / (1.0 + before.dot(after)).max(0.3);
            let station = Station { at_m: path_length(&line[start..=i]), point, inward };
            stations.push(station);
            if i > start && (i == ways.len() || before.dot(after) < CORNER) {
                runs.push(Run { stations, length_m: station.at_m, base_m: battlement.base_m });
                (start, stations) = (i, vec![Station { at_m: 0.0, ..station }]);
            }
        }
        runs
    }

    /// Stretches that cover `share` of the run, about `pitch_m` apart, with half of one at each end.
    fn spaced(&self, pitch_m: f64, share: f64) -> impl Iterator<Item = (f64, f64)> {
        let (count, length_m) = ((self.length_m / pitch_m).round().max(1.0), self.length_m);
        let at = move |place: f64| (place / count).clamp(0.0, 1.0) * length_m;
        (0..=count as usize).map(move |i| (at(i as f64 - share / 2.0), at(i as f64 + share / 2.0)))
    }

    fn point(&self, at_m: f64, inward_m: f64, height_m: f64) -> DVec3 {
        let next = self.stations.partition_point(|station| station.at_m < at_m).clamp(1, self.stations.len() - 1);
        let (a, b) = (self.stations[next - 1], self.stations[next]);
        let share = (at_m - a.at_m) / (b.at_m - a.at_m);
        let way = (b.point - a.point).normalize();
        let (start, end) = (a.point + a.inward * inward_m, b.point + b.inward * inward_m);
        // Cuts are square to the line, but for those at a bend, which follow its mitre.
        let square = nearest_on_segment(a.point.lerp(b.point, share) + way.perp() * inward_m, start, end);
        let mitred = if share.min(1.0 - share) < 1e-6 { 1.0 } else { 0.1 };
        square.lerp(start.lerp(end, share), mitred).extend(self.base_m + height_m)
    }

    /// A profile of (distance inward, height) carried along a stretch of the run.
    fn sweep(&self, from_m: f64, to_m: f64, profile: &[(f64, f64)], finish: Finish) -> Mesh {
        let bends = self.stations.iter().map(|it| it.at_m).filter(|&at| at > from_m + 0.01 && at < to_m - 0.01);
        let ring = |at| profile.iter().map(|&(inward, height)| self.point(at, inward, height)).collect();
        Mesh::loft(&[from_m].into_iter().chain(bends).chain([to_m]).map(ring).collect::<Vec<_>>(), finish)
    }
}
