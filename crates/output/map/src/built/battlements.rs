//! Merlons, stakes and hoardings.

use escalade_base::least;
use escalade_castle::{Battlement, Crest};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::{along, nearest_on_segment, path_length};

use super::Easel;
use crate::draw::{Path, Pen, SHADOW};

/// A merlon and the gap beside it.
const MERLON_PITCH_M: f64 = 2.0;
const MERLON_SHARE: f64 = 0.6;
/// A line that turns by more than this, as a cosine, has a corner there.
const CORNER: f64 = 0.7;

impl Easel<'_> {
    pub(super) fn battlement(&mut self, battlement: &Battlement) {
        let mut line = battlement.line.clone();
        line.dedup_by(|a, b| a.distance(*b) < 0.02);
        if battlement.base_m > self.cut_m || line.len() < 2 {
            return;
        }
        self.layers.at_height(battlement.base_m + 0.25);
        match battlement.crest {
            Crest::Merlons => self.merlons(battlement, &line),
            Crest::Stakes => self.stakes(battlement, &line),
            Crest::Hoarding => self.hoarding(battlement, &line),
        }
    }

    fn merlons(&mut self, battlement: &Battlement, line: &[DVec2]) {
        // On a small map they are drawn thicker than life, or they would be lost in their own outlines.
        let thick_m = battlement.thickness_m.max(self.canvas.view.metres(4.0).min(battlement.thickness_m * 1.5));
        let inner = inset(line, thick_m);
        band(self.layers.pen(Pen::Parapet), line, &inner);
        let shade: Vec<DVec2> = inner.iter().map(|&point| point + SHADOW * 1.3).collect();
        for (edge, shade) in inner.windows(2).zip(shade.windows(2)) {
            if (edge[1] - edge[0]).perp_dot(SHADOW) > 0.0 {
                self.layers.pen(Pen::Shade).polygon(&[edge[0], edge[1], shade[1], shade[0]]);
            }
        }
        for corners in merlons(battlement, line, &inner) {
            self.layers.pens([Pen::MerlonEdge, Pen::Merlon], |path| path.polygon(&corners));
        }
    }

    fn stakes(&mut self, battlement: &Battlement, line: &[DVec2]) {
        let middle = inset(line, battlement.thickness_m / 2.0);
        let length = path_length(&middle);
        let count = (length / self.canvas.view.metres(5.0).max(0.45)).ceil().min(1000.0);
        for stake in 0..count as u32 {
            let at = along(&middle, length * (f64::from(stake) + 0.5) / count).0;
            let radius = length / count * self.canvas.chance_at(at).between(0.5, 0.62);
            self.layers.pen(Pen::Shade).circle(at + SHADOW * 0.8, radius);
            self.layers.pen(Pen::Stake).circle(at, radius);
            if self.canvas.resolves(radius) {
                self.layers.pen(Pen::StakeTip).circle(at - SHADOW * radius * 0.4, radius * 0.4);
            }
        }
    }

    fn hoarding(&mut self, battlement: &Battlement, line: &[DVec2]) {
        let outer = inset(line, -battlement.thickness_m);
        let height_m = (battlement.base_m - self.piece.base_m).max(0.0);
        for (edge, face) in line.windows(2).zip(outer.windows(2)) {
            let corners = [edge[0], face[0], face[1], edge[1]];
            self.shadows.pen(Pen::Shadow).polygon(&corners.map(|corner| corner + SHADOW * height_m));
            let planks = (edge[0].distance(edge[1]) / self.canvas.view.metres(3.4).max(0.3)).round().clamp(1.0, 500.0);
            for share in (0..planks as u32).map(|plank| f64::from(plank) / planks) {
                self.layers.pen(Pen::HoardingPlank).segment(edge[0].lerp(edge[1], share), face[0].lerp(face[1], share));
            }
        }
        band(self.layers.pen(Pen::Hoarding), line, &outer);
        self.layers.pen(Pen::Hip).line(outer);
    }
}

/// The corners of each merlon between a battlement's outer and inner lines.
pub fn merlons(battlement: &Battlement, line: &[DVec2], inner: &[DVec2]) -> Vec<[DVec2; 4]> {
    // A turret that nobody stands on has its battlements in miniature.
    let pitch_m = MERLON_PITCH_M * if battlement.floor.is_some() { 1.0 } else { 0.6 };
    let mut merlons = Vec::new();
    for run in runs(line, CORNER) {
        let (outer, inner) = (&line[run.clone()], &inner[run]);
        let (length, behind) = (path_length(outer), |point: DVec2| {
            let places = inner.windows(2).map(|leg| nearest_on_segment(point, leg[0], leg[1]));
            least(places, |place| place.distance_squared(point)).unwrap_or(point)
        });
        let count = (length / pitch_m).round().max(1.0);
        // Half a merlon at each end makes a whole one with the next length's.
        for merlon in 0..=count as u32 {
            let [from, to] = [-0.5, 0.5].map(|end| ((f64::from(merlon) + end * MERLON_SHARE) / count).clamp(0.0, 1.0));
            let [start, end] = [from, to].map(|share| along(outer, share * length).0);
            // Its sides are square to the wall, but for the mitre at a corner.
            let first = if from == 0.0 { inner[0] } else { behind(start) };
            merlons.push([start, end, if to == 1.0 { inner[inner.len() - 1] } else { behind(end) }, first]);
        }
    }
    merlons
}

/// The line moved to its left, with mitred corners.
pub fn inset(line: &[DVec2], by: f64) -> Vec<DVec2> {
    let last = line.len() - 1;
    let is_ring = line[0].distance(line[last]) < 0.02;
    let way = |leg: usize| (line[leg + 1] - line[leg]).normalize_or_zero();
    let (into_first, out_of_last) = if is_ring { (last - 1, 0) } else { (0, last - 1) };
    let corner = |i: usize| {
        let before = way(i.checked_sub(1).unwrap_or(into_first));
        let after = way(if i < last { i } else { out_of_last });
        line[i] + (before + after).perp() * by / (1.0 + before.dot(after)).max(0.3)
    };
    (0..=last).map(corner).collect()
}

/// The stretches of a line from one corner to the next. `corner` is the cosine of the least turn that makes one.
pub fn runs(line: &[DVec2], corner: f64) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> {
    let way = |leg: usize| (line[leg + 1] - line[leg]).normalize_or_zero();
    let ends = (1..line.len()).filter(move |&i| i == line.len() - 1 || way(i - 1).dot(way(i)) < corner);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..=end))
}

fn band(path: &mut Path, one: &[DVec2], other: &[DVec2]) {
    path.polygon(&one.iter().chain(other.iter().rev()).copied().collect::<Vec<_>>());
}
