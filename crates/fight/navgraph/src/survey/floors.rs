//! Spots on floors, and the crenels and slits that they look out from.

use escalade_base::least;
use escalade_castle::{Battlement, Castle, Crest, Floor, Form, Part, PartId, PieceKind, Slit};
use escalade_terrain::geometry::nearest_on_segment;
use escalade_terrain::{DVec2, Polygon};

use super::Survey;
use super::ground::is_solid;
use super::standing::{NEIGHBOUR_M, Standing, solids_on};
use crate::{Footing, LaneKind, Lookout, Spot, SpotId};

/// A man this near a battlement can lean to it.
const LEAN_M: f64 = 2.6;
/// An eye is put this far outside its wall, so that the wall does not hide its own foot.
const PROUD_M: f64 = 0.15;
const CRENEL_EYE_M: f64 = 1.4;

impl Survey<'_> {
    pub(super) fn lay_floors(&mut self, castle: &Castle, by_piece: &[Vec<&Part>]) {
        // Gardens and lists are open ground, which the lattice covers already.
        let floors = || {
            let walled =
                castle.parts.iter().filter(|part| is_solid(castle.piece(part.piece)) || is_within(castle, part));
            walled.filter_map(|part| Some((part, part.floor()?)))
        };
        let mut solids = vec![Vec::new(); castle.parts.len()];
        for (part, floor) in floors() {
            let fellows = &by_piece[part.piece.index()];
            solids[part.id.index()] = solids_on(castle, part, floor, fellows);
            self.lay_floor(castle, part, floor, Standing::on(part, floor, fellows, &solids[part.id.index()]));
        }
        for (part, floor) in floors() {
            let named_back = |other: PartId| castle.part(other).floor().is_some_and(|f| f.joins.contains(&part.id));
            for &other in floor.joins.iter().filter(|&&other| other > part.id || !named_back(other)) {
                self.join_floors(part.id, other, &solids);
            }
        }
        for part in &castle.parts {
            match &part.form {
                Form::Battlement(battlement) => self.man_battlement(part.id, battlement),
                Form::Wall(wall) => wall.slits.iter().filter(|s| !s.window).for_each(|s| self.man_slit(part.id, s)),
                _ => {}
            }
        }
    }

    fn lay_floor(&mut self, castle: &Castle, part: &Part, floor: &Floor, Standing { points, steps }: Standing) {
        let (footing, ward) = (Footing::Floor(part.id, floor.kind), castle.piece(part.piece).ward);
        let spot = |point: DVec2| Spot { at: point.extend(floor.level_m), footing, ward, piece: Some(part.piece) };

        let spots: Vec<SpotId> = points.into_iter().map(|point| self.add_spot(spot(point))).collect();
        let lane = self.add_lane(LaneKind::Floor, [part.id]);
        steps.into_iter().for_each(|(one, other)| self.link(spots[one], spots[other], lane, 1.0));
        self.floor_spots[part.id.index()] = spots;
    }

    /// Links the spots that are next to each other, or else the nearest two, but none through a turret.
    fn join_floors(&mut self, one: PartId, other: PartId, solids: &[Vec<&Polygon>]) {
        let (these, those) = (&self.floor_spots[one.index()], &self.floor_spots[other.index()]);
        let pairs = || these.iter().flat_map(|&a| those.iter().map(move |&b| (a, b)));
        let apart_m = |&(a, b): &(SpotId, SpotId)| self.at(a).distance(self.at(b));
        let near_m = pairs().map(|pair| apart_m(&pair)).fold(f64::INFINITY, f64::min).max(NEIGHBOUR_M);
        let is_clear = |&(a, b): &(SpotId, SpotId)| {
            let mut between = solids[one.index()].iter().chain(&solids[other.index()]);
            !between.any(|solid| solid.meets_segment(self.at(a).truncate(), self.at(b).truncate()))
        };
        let steps: Vec<_> = pairs().filter(|pair| apart_m(pair) <= near_m).filter(is_clear).collect();
        let lane = self.add_lane(LaneKind::Floor, [one, other]);
        steps.into_iter().for_each(|(a, b)| self.link(a, b, lane, 1.0));
    }

    pub(super) fn nearest_of(&self, spots: &[SpotId], point: DVec2) -> Option<SpotId> {
        least(spots.iter().copied(), |&spot| self.at(spot).truncate().distance_squared(point))
    }

    fn man_battlement(&mut self, part: PartId, battlement: &Battlement) {
        let Some(floor) = battlement.floor.filter(|_| battlement.crest != Crest::Hoarding) else { return };
        for spot in self.floor_spots[floor.index()].clone() {
            let point = self.at(spot).truncate();
            for face in battlement.line.windows(2) {
                let crenel = nearest_on_segment(point, face[0], face[1]);
                if crenel.distance(point) <= LEAN_M {
                    let outward = -(face[1] - face[0]).normalize_or_zero().perp();
                    let eye = (crenel + outward * PROUD_M).extend(battlement.base_m + CRENEL_EYE_M);
                    self.add_lookout(spot, Lookout { eye, outward, part, slit: false });
                }
            }
        }
    }

    fn man_slit(&mut self, part: PartId, slit: &Slit) {
        let embrasure = slit.mouth.truncate() - slit.outward * slit.depth_m;
        if let Some(spot) = self.nearest_of(&self.floor_spots[slit.floor.index()], embrasure) {
            let eye = slit.mouth + slit.outward.extend(0.0) * PROUD_M;
            self.add_lookout(spot, Lookout { eye, outward: slit.outward, part, slit: true });
        }
    }

    fn add_lookout(&mut self, spot: SpotId, lookout: Lookout) {
        self.lookouts[spot.index() - self.lattice.count()].push(lookout);
    }
}

/// Whether its piece lies within or under another.
fn is_within(castle: &Castle, part: &Part) -> bool {
    matches!(castle.piece(part.piece).kind, PieceKind::Dungeon { .. } | PieceKind::Vaults(_))
}
