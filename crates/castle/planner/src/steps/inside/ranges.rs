//! The long halls that back on to the curtain.

use escalade_castle::{PieceKind, STOREY_M};
use escalade_terrain::geometry::to_mm;

use super::plots::{Plot, free_spans};
use super::yard::{DOORSTEP_M, Yard};
use crate::choices::by_wealth;
use crate::draft::{Draft, Fit};
use crate::shapes::ranked;

const SHORTEST_M: f64 = 18.0;
/// A range longer than this has a door toward each end too.
const THREE_DOORS_M: f64 = 30.0;

pub fn place(draft: &mut Draft, yards: &mut [Yard]) -> Fit<()> {
    let stream = &mut draft.stream.fork("ranges");
    let listed = draft.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Range { .. })).count();
    for _ in listed..draft.choices.ranges {
        let longest_m = by_wealth(draft.choices.wealth, [24.0, 36.0, 44.0, 52.0]) * stream.between(0.8, 1.0);
        let depth_m = stream.between(7.5, 9.5);
        let found = yards.iter_mut().rev().find_map(|yard| Some((in_yard(yard, longest_m, depth_m)?, yard)));
        let Some((plot, yard)) = found else { return draft.do_without("its ranges") };
        let mut doors = vec![plot.door()];
        for side in [-1.0, 1.0].into_iter().filter(|_| plot.length_m > THREE_DOORS_M) {
            let door = to_mm(plot.door() + plot.axis() * side * plot.length_m / 3.0);
            if yard.join(door + plot.facing * DOORSTEP_M, plot.facing) {
                doors.push(door);
            }
        }
        let back = [-0.5, 0.5].map(|end| to_mm(plot.back + plot.axis() * plot.length_m * end)).to_vec();
        let kind = PieceKind::Range { back, depth_m: escalade_terrain::geometry::mm(plot.depth_m), doors };
        draft.add(kind, yard.ward, plot.footprint(), 2.0 * STOREY_M);
    }
    Ok(())
}

/// The longest that fits, on the side away from the gate.
fn in_yard(yard: &mut Yard, longest_m: f64, depth_m: f64) -> Option<Plot> {
    let lengths = (0..).map(|step| longest_m - f64::from(step) * 3.0).take_while(|&length_m| length_m >= SHORTEST_M);
    let size = |length_m: f64| (length_m, depth_m.min(length_m / 2.8));
    let walls = yard.runs.iter().filter(|run| !run.lengths.is_empty());
    let fronts: Vec<_> = walls.map(|run| (run, free_spans(yard, run, 0.0, depth_m))).collect();
    let of_length =
        |length_m| fronts.iter().flat_map(move |(run, spans)| Plot::within(run, spans, 0.0, size(length_m), 6.0));
    let plots = lengths.flat_map(of_length);
    let plots = ranked(plots, |plot| -plot.length_m - 0.15 * plot.back.distance(yard.entrance));
    plots.into_iter().find(|plot| plot.claim(yard, 0.0))
}
