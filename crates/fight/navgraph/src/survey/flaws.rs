//! Whether a castle keeps men out when it is shut, and lets them everywhere when it is open.

use escalade_castle::{Castle, Piece, PieceId, PieceKind, WardId};
use escalade_terrain::Bounds;
use escalade_terrain::geometry::{along, path_length};

use super::{Going, Survey};
use crate::lattice::Lattice;
use crate::{INCH_M, LaneKind, SpotId};

/// The ground that is looked at beyond the walls. The rest could not change the answer, and is most of the work.
const BEYOND_M: f64 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It is meant to be closed, and men can walk in with every door shut.
    Open(WardId),
    /// Its yard cannot be reached from the road.
    CutOff(WardId),
    /// Some floor of it cannot be reached from the road.
    Unreached(PieceId),
}

/// What stands outside the walls is not looked at, nor is damage.
pub fn flaws(castle: &Castle) -> Vec<Flaw> {
    let is_bridge = |piece: &Piece| matches!(piece.kind, PieceKind::Drawbridge { .. });
    let within = castle.pieces.iter().filter(|piece| piece.ward.is_some() && !is_bridge(piece));
    let bounds =
        within.fold(castle.walled_bounds().grown(BEYOND_M), |all, piece| all.with(piece.footprint.bounds().grown(6.0)));
    // Its points are those of the whole field's lattice.
    let middle = (bounds.centre() / INCH_M).round() * INCH_M;
    let lattice = Lattice::covering(Bounds::of([middle]).grown(bounds.size().max_element() / 2.0 + INCH_M));
    let mut survey = Survey::on(lattice, &castle.terrain, Some(castle), Going::EASY);
    survey.lay_built(castle);

    let road = &castle.approach().path;
    let before_gate = |back_m: u32| along(road, (path_length(road) - f64::from(back_m)).max(0.0)).0;
    let start = (1..6).find_map(|back_m| survey.ground_by(castle, before_gate(back_m), INCH_M, |_| true));
    let last = lattice.side - 1;
    let edge =
        (0..lattice.side).flat_map(|at| [at, last * lattice.side + at, at * lattice.side, at * lattice.side + last]);
    let outside = edge.map(SpotId::at).chain(start).filter(|spot| survey.spots[spot.index()].ward.is_none());
    let (open, shut) = (survey.reach(start, true), survey.reach(outside, false));

    let mut flaws = Vec::new();
    for ward in &castle.wards {
        let muster = survey.ground_by(castle, ward.muster, 3.0 * INCH_M, |_| true);
        let is_closed = !ward.outline.edges().any(|side| castle.lies_open(side));
        flaws.extend(muster.is_none_or(|spot| !open[spot.index()]).then_some(Flaw::CutOff(ward.id)));
        flaws.extend((is_closed && muster.is_some_and(|spot| shut[spot.index()])).then_some(Flaw::Open(ward.id)));
    }
    let floors =
        castle.parts.iter().filter(|part| survey.floor_spots[part.id.index()].iter().any(|spot| !open[spot.index()]));
    let mut unreached: Vec<_> =
        floors.map(|part| castle.piece(part.piece)).filter(|piece| is_used(castle, piece)).collect();
    unreached.dedup_by_key(|piece| piece.id);
    flaws.extend(unreached.into_iter().map(|piece| Flaw::Unreached(piece.id)));
    flaws
}

/// A scrap of wall between two ranges has no walk worth a stair.
fn is_used(castle: &Castle, piece: &Piece) -> bool {
    let is_range = |id: &PieceId| matches!(castle.piece(*id).kind, PieceKind::Range { .. });
    let is_scrap = piece.length().is_some_and(|length| length.meets.iter().flatten().any(is_range));
    piece.ward.is_some() && !is_scrap && !matches!(piece.kind, PieceKind::Dungeon { .. })
}

impl Survey<'_> {
    /// For each spot, whether a man can get there with the doors all open or all shut.
    fn reach(&self, starts: impl IntoIterator<Item = SpotId>, doors_open: bool) -> Vec<bool> {
        let mut groups: Vec<u32> = (0..self.spots.len() as u32).collect();
        let root = |groups: &mut [u32], spot: SpotId| {
            let mut at = spot.0;
            while groups[at as usize] != at {
                groups[at as usize] = groups[groups[at as usize] as usize];
                at = groups[at as usize];
            }
            at
        };
        for (from, link) in self.links.iter().step_by(2) {
            let kind = self.lanes[link.crossing.lane().index()].kind;
            if doors_open || !matches!(kind, LaneKind::Door { .. } | LaneKind::Drawbridge { .. }) {
                let (one, other) = (root(&mut groups, *from), root(&mut groups, link.to));
                groups[one.max(other) as usize] = one.min(other);
            }
        }
        let mut is_reached = vec![false; groups.len()];
        starts.into_iter().for_each(|start| is_reached[root(&mut groups, start) as usize] = true);
        (0..groups.len()).map(|spot| is_reached[root(&mut groups, SpotId::at(spot)) as usize]).collect()
    }
}
