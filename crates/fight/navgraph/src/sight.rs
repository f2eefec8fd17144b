//! Who can see whom: a line in three dimensions, against the ground and the parts.

use escalade_castle::{Block, PartId};
use escalade_terrain::{DVec2, DVec3};
use smallvec::SmallVec;

use crate::obstructions::thicket;
use crate::sight_book::Traced;
use crate::{Field, INCH_M, Lookout, SpotId};

const EYE_M: f64 = 1.6;
/// Sight ends after this many inches of light woods, or half as many of dense.
const THROUGH_WOODS: u32 = 12;

/// What there is between a man and another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Blocked,
    Clear,
    /// Clear, and he looks through a slit.
    FromSlit,
}

impl Traced {
    /// From one of its ends.
    #[inline]
    fn sight(self, end: usize, solid: impl Fn(PartId) -> bool) -> Sight {
        match self {
            Traced::Hidden | Traced::Behind(_) => Sight::Blocked,
            Traced::ClearBut(part, _) if solid(part) => Sight::Blocked,
            Traced::Clear(slits) | Traced::ClearBut(_, slits) if slits[end] => Sight::FromSlit,
            Traced::Clear(_) | Traced::ClearBut(..) => Sight::Clear,
        }
    }
}

impl Field {
    /// `solid` says whether a part still stands (a door: is shut). It is quicker if the castle `is_whole` but for its
    /// doors.
    ///
    /// The line is always traced from the lower id, so sight is mutual to the last bit.
    #[inline]
    pub fn sight(&self, from: SpotId, to: SpotId, is_whole: bool, solid: impl Fn(PartId) -> bool) -> Sight {
        let ends = [from.min(to), from.max(to)];
        // Where a battlement has fallen, the line runs from another place than the book's.
        let is_usual = is_whole || ends.iter().all(|&end| self.lookouts(end).iter().all(|lookout| solid(lookout.part)));
        let holds = |traced: &Traced| is_usual && !matches!(*traced, Traced::Behind(part) if !solid(part));
        let traced = self.sights.get(ends).filter(holds).unwrap_or_else(|| self.trace(ends, is_usual, &solid));
        traced.sight(usize::from(from > to), solid)
    }

    /// The same, with nothing taken from the book or put in it.
    pub fn sight_afresh(&self, from: SpotId, to: SpotId, solid: impl Fn(PartId) -> bool) -> Sight {
        self.trace([from.min(to), from.max(to)], false, &solid).sight(usize::from(from > to), solid)
    }

    fn trace(&self, ends: [SpotId; 2], is_usual: bool, solid: &dyn Fn(PartId) -> bool) -> Traced {
        let lookouts = [0, 1].map(|end| self.lookout_toward(ends[end], ends[1 - end], solid));
        let [a, b] = [0, 1].map(|end| lookouts[end].map_or(self.eye(ends[end]), |lookout| lookout.eye));
        let slits = lookouts.map(|lookout| lookout.is_some_and(|lookout| lookout.slit));
        let mut gaps = SmallVec::<[PartId; 4]>::new();
        let traced = self.first_in_the_way(a, b, solid, &mut gaps).unwrap_or_else(|| match gaps[..] {
            [gap] => Traced::ClearBut(gap, slits),
            _ => Traced::Clear(slits),
        });
        if is_usual && (gaps.len() < 2 || traced != Traced::Clear(slits)) {
            self.sights.set(ends, traced);
        }
        traced
    }

    /// Whether something that is no part of the castle stands between men on two spots.
    pub fn is_screened(&self, from: SpotId, to: SpotId, by: &Block) -> bool {
        pierces(self.eye(from.min(to)), self.eye(from.max(to)), by)
    }

    fn eye(&self, spot: SpotId) -> DVec3 {
        self.spot(spot).at + DVec3::Z * EYE_M
    }

    /// The crenel or slit that best faces another spot, if any faces it at all.
    pub fn lookout_toward(&self, spot: SpotId, other: SpotId, solid: impl Fn(PartId) -> bool) -> Option<Lookout> {
        /// A slit is splayed to cover about 65° on each side.
        const SLIT_ARC: f64 = 0.42;
        let squareness = |lookout: &Lookout| {
            let toward: DVec2 = self.spot(other).plan() - lookout.eye.truncate();
            toward.normalize_or_zero().dot(lookout.outward)
        };
        let usable = self.lookouts(spot).iter().filter(|lookout| solid(lookout.part));
        let facing = usable.map(|l| (squareness(l), l)).filter(|&(dot, l)| dot > if l.slit { SLIT_ARC } else { -0.05 });
        facing.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, lookout)| *lookout)
    }

    /// `gaps` gets the parts that would be in the way if they were solid.
    fn first_in_the_way(
        &self,
        a: DVec3,
        b: DVec3,
        solid: &dyn Fn(PartId) -> bool,
        gaps: &mut SmallVec<[PartId; 4]>,
    ) -> Option<Traced> {
        let samples = (a.truncate().distance(b.truncate()) / INCH_M) as u32 + 1;
        let step = (b - a) / f64::from(samples);
        let slack = step.z.abs() / 2.0;
        // A block lies in many cells, and one look at it is enough.
        let (mut trees, mut tried) = (0, [u32::MAX; 32]);
        // From the end with the higher id, which is the built one if either is: what blocks a line is mostly there.
        for sample in (0..samples + 1).rev() {
            let point = a + step * f64::from(sample);
            let cell = self.lattice.cell(point.truncate());
            if point.z - slack > f64::from(self.obstructions.ceilings[cell]) {
                continue;
            }
            let ground = &self.spots[cell];
            trees += thicket(ground);
            // The lattice only approximates the ground, which must not hide a man from the next square.
            let buried =
                point.z < ground.at.z && ground.is_ground() && (2..samples.saturating_sub(1)).contains(&sample);
            if buried || trees > THROUGH_WOODS {
                return Some(Traced::Hidden);
            }
            let (low, high) = ((point.z - slack) as f32, (point.z + slack) as f32);
            for filed in self.obstructions.in_cell(cell).iter().filter(|it| low <= it.top_m && high >= it.bottom_m) {
                let (part, block) = &self.obstructions.blocks[filed.block as usize];
                let is_new = std::mem::replace(&mut tried[filed.block as usize % 32], filed.block) != filed.block;
                if is_new && pierces(a, b, block) && !gaps.contains(part) {
                    if solid(*part) {
                        return Some(Traced::Behind(*part));
                    }
                    gaps.push(*part);
                }
            }
        }
        None
    }
}

/// Clips the segment to each face of the convex block in turn, and says whether any of it is left.
fn pierces(a: DVec3, b: DVec3, block: &Block) -> bool {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    let mut clip = |inside_at_a: f64, inside_at_b: f64| {
        match (inside_at_a < 0.0, inside_at_b < 0.0) {
            (true, true) => return false,
            (true, false) => enters = enters.max(inside_at_a / (inside_at_a - inside_at_b)),
            (false, true) => leaves = leaves.min(inside_at_a / (inside_at_a - inside_at_b)),
            (false, false) => {}
        }
        enters < leaves
    };
    clip(a.z - block.bottom_m, b.z - block.bottom_m)
        && clip(block.top_m - a.z, block.top_m - b.z)
        && block
            .outline
            .edges()
            .all(|(p, q)| clip((q - p).perp_dot(a.truncate() - p), (q - p).perp_dot(b.truncate() - p)))
}
