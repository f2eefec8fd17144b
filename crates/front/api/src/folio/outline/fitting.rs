//! Builds the plan that keeps nearest to a footprint.

use escalade_base::{least, most};
use escalade_planner::plan::{Fill, Kind, Plan, PlanPiece, PlanWard, Problem, Problems, Size, heading, tidied, to_cm};
use escalade_terrain::{DVec2, Polygon};

use super::courtyard;
use super::footprint::{Footprint, grown};

/// How many times a plan is mended before its walls are eased further.
const MOST_MENDS: u32 = 5;
/// A wall or piece that has moved further than this is told of.
const UNTOLD_M: f64 = 3.0;

/// How far the walls are eased, to leave room for a gate and for men to walk.
#[derive(Clone, Copy)]
struct Easing {
    /// How far a straightened wall may stray from a curve.
    straying_m: f64,
    /// Notches and spurs narrower than this are smoothed away.
    narrowest_m: f64,
    /// How far the whole wall is moved out.
    widened_m: f64,
}

const EASINGS: [Easing; 5] = [
    Easing { straying_m: 0.3, narrowest_m: 5.0, widened_m: 0.0 },
    Easing { straying_m: 1.2, narrowest_m: 7.0, widened_m: 0.0 },
    Easing { straying_m: 2.5, narrowest_m: 9.0, widened_m: 0.0 },
    Easing { straying_m: 2.5, narrowest_m: 12.0, widened_m: 3.0 },
    Easing { straying_m: 3.0, narrowest_m: 16.0, widened_m: 7.0 },
];

impl Footprint {
    /// Gives `build` plans until one stands, and says where that one departs from what was drawn.
    pub(crate) fn build<T>(
        &self,
        toward_road: Option<DVec2>,
        build: impl Fn(&Plan) -> Result<T, Problems>,
    ) -> Result<(T, Vec<String>), Problems> {
        let mut first_problems = None;
        for easing in EASINGS.iter().take(if self.wards.is_empty() { 1 } else { EASINGS.len() }) {
            let Some(wards) = self.eased(*easing) else { continue };
            let drawn = self.plan(&wards, toward_road);
            let mut plan = drawn.clone();
            for _ in 0..MOST_MENDS {
                let problems = match build(&plan) {
                    Ok(built) => return Ok((built, self.departures(&wards, &drawn, &plan))),
                    Err(problems) => problems,
                };
                let is_mended = mend(&mut plan, &problems);
                first_problems.get_or_insert(problems);
                if !is_mended {
                    break;
                }
            }
        }
        Err(first_problems.unwrap_or_else(|| Problem::new("the walls leave no yard", "draw them further apart").into()))
    }

    /// None if a ward would fall apart or lose much of its ground.
    fn eased(&self, Easing { straying_m, narrowest_m, widened_m }: Easing) -> Option<Vec<Polygon>> {
        let ease = |ward: &Polygon| {
            let filled = grown(&grown(&[ward.clone().into()], narrowest_m / 2.0 + widened_m), -narrowest_m);
            let regions = grown(&filled, narrowest_m / 2.0);
            let largest = most(regions.into_iter().map(|region| region.outline), Polygon::area);
            largest.filter(|eased| eased.area() > 0.85 * ward.area())
        };
        let wards = tidied(self.wards.iter().map(ease).collect::<Option<_>>()?, straying_m);
        (wards.len() == self.wards.len()).then_some(wards)
    }

    fn plan(&self, wards: &[Polygon], toward_road: Option<DVec2>) -> Plan {
        let on_wall = |&gap: &DVec2| least(wards.iter().map(|ward| ward.nearest_on_edge(gap)), |at| at.distance(gap));
        let mut gates: Vec<DVec2> = self.gates.iter().filter_map(on_wall).collect();
        let mut pieces: Vec<PlanPiece> = self.pieces.iter().map(|(_, piece)| piece.clone()).collect();
        let holder = |yard: &Polygon| wards.iter().rposition(|ward| ward.contains(yard.centroid()));
        for (nth, ward) in wards.iter().enumerate() {
            let mut yards: Vec<&Polygon> = self.yards.iter().filter(|yard| holder(yard) == Some(nth)).collect();
            yards.sort_by(|a, b| b.area().total_cmp(&a.area()));
            let Some(yard) = yards.first() else { continue };
            let way_in = courtyard::gate(ward, yard, toward_road).filter(|_| wards.len() == 1 && gates.is_empty());
            let ways: Vec<DVec2> = gates.iter().copied().chain(way_in).collect();
            let taken = pieces.iter().map(ground_of).chain(wards[nth + 1..].iter().map(|inner| inner.offset(5.0)));
            let ranges = courtyard::ranges(ward, &yards, &ways, taken.collect());
            gates.extend(way_in.filter(|_| !ranges.is_empty()));
            pieces.extend(ranges);
        }
        pieces.splice(0..0, gates.iter().map(|gate| PlanPiece::new(Kind::Gate, to_cm(*gate))));
        let ward = |ward: &Polygon| PlanWard {
            corners: ward.points().iter().copied().map(to_cm).collect(),
            ..PlanWard::default()
        };
        // A keep would be put in the courtyard.
        let has_courtyard = pieces.len() > gates.len() + self.pieces.len();
        let fill = Fill::ALL.into_iter().filter(|&fill| fill != Fill::Keep || !has_courtyard).collect();
        Plan { name: self.name.clone(), wards: wards.iter().map(ward).collect(), pieces, fill, ..Plan::default() }
            .with_ids(None)
    }

    /// `drawn` is the plan as it was first made, and `built` the same as it was mended.
    fn departures(&self, wards: &[Polygon], drawn: &Plan, built: &Plan) -> Vec<String> {
        let off_m = |from: &[Polygon], to: &[Polygon]| {
            let off_m =
                |&corner: &DVec2| to.iter().map(|ward| ward.signed_distance(corner).abs()).fold(f64::MAX, f64::min);
            from.iter().flat_map(Polygon::points).map(off_m).fold(0.0, f64::max)
        };
        let strayed_m = off_m(&self.wards, wards).max(off_m(wards, &self.wards));
        let walls = (strayed_m > UNTOLD_M + 0.5).then(|| {
            format!(
                "the wall lies up to {strayed_m:.0} m from its line, where that is too narrow or winding to build on"
            )
        });
        let (gates, others): (Vec<_>, Vec<_>) = drawn.pieces.iter().partition(|piece| piece.kind == Kind::Gate);
        let gates = gates.into_iter().zip(&self.gates).map(|(gate, _)| ("a gap in the wall", gate));
        let others = self.pieces.iter().map(|(place, _)| place.as_str()).zip(others);
        let told = |(place, piece): (&str, &PlanPiece)| match built.pieces.iter().find(|it| it.id == piece.id) {
            None => Some(format!("{place}: this {} does not fit, and is left out", piece.kind)),
            Some(now) => Some(now.at.distance(piece.at))
                .filter(|&moved_m| moved_m > UNTOLD_M)
                .map(|moved_m| format!("{place}: this {} is moved {moved_m:.0} m, to where it fits", piece.kind)),
        };
        walls.into_iter().chain(gates.chain(others).filter_map(told)).collect()
    }
}

fn ground_of(piece: &PlanPiece) -> Polygon {
    let [length_m, width_m] = piece.size.map_or([3.0; 2], Size::sides_m);
    Polygon::rectangle(piece.at, heading(piece.bearing.unwrap_or(0.0)), length_m, width_m).offset(0.1)
}

/// Moves or leaves out each piece that is at fault. False if nothing is left to try.
fn mend(plan: &mut Plan, Problems(problems): &Problems) -> bool {
    let before = plan.pieces.clone();
    for problem in problems {
        let own = plan.pieces.iter().position(|piece| piece.id == problem.id);
        match (own, problem.fits) {
            (Some(at), Some(fits)) => plan.pieces[at].at = fits,
            (Some(at), None) if plan.pieces.len() + plan.wards.len() > 1 => drop(plan.pieces.remove(at)),
            // What cannot be reached may be hemmed in by a range.
            _ => {
                let Some(near) = problem.footprint.as_ref().map(|ground| ground.centroid()) else { continue };
                let ranges = plan.pieces.iter().enumerate().filter(|(_, piece)| piece.kind == Kind::Range);
                if let Some((at, _)) = least(ranges, |(_, range)| ground_of(range).signed_distance(near)) {
                    plan.pieces.remove(at);
                }
                break;
            }
        }
    }
    if plan.pieces == before {
        plan.roll += 1;
    }
    plan.roll < 2 || plan.wards.is_empty()
}
