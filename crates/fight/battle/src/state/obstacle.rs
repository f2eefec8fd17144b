//! Caltrops, spikes, stakes and breastworks, as they lie on the field.

use escalade_base::{id, words};
use escalade_navgraph::SpotId;
use escalade_terrain::DVec2;

use super::{State, UnitId};
use crate::Side;

id! { ObstacleId }

words! {
    #[derive(ts_rs::TS)]
    pub enum ObstacleKind {
        Caltrops,
        Spikes,
        /// Cover against cavalry.
        Stakes,
        Breastworks,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// The unit that laid it, whose caltrops say what type these are.
    pub laid_by: UnitId,
    pub side: Side,
    /// The ways that it faces, as unit vectors. Caltrops face none.
    pub points: Vec<DVec2>,
    /// The enemy units that know of it. Only caltrops can be overlooked.
    pub noticed_by: Vec<UnitId>,
    /// Where it was laid. Some of these may have been cleared since: see [`State::obstacle_at`].
    pub spots: Vec<SpotId>,
}

impl Obstacle {
    /// Whether something that comes from this direction meets its points, to within 67° or so.
    pub fn faces(&self, toward: DVec2) -> bool {
        self.points.iter().any(|point| point.dot(toward.normalize_or_zero()) > 0.38)
    }

    /// Word of caltrops goes round as soon as one unit has found them.
    pub fn is_known_to(&self, side: Side) -> bool {
        self.kind != ObstacleKind::Caltrops || self.side == side || !self.noticed_by.is_empty()
    }
}

impl State {
    #[inline]
    pub fn obstacle_at(&self, spot: SpotId) -> Option<ObstacleId> {
        self.strewn.get(spot.index())?.checked_sub(1).map(ObstacleId)
    }

    /// Whether anything lies on a spot.
    #[inline]
    pub(crate) fn is_cluttered(&self, spot: SpotId) -> bool {
        self.obstacle_at(spot).is_some() || self.fixtures.id_at(spot).is_some()
    }

    /// All such spots, some more than once.
    pub(crate) fn cluttered(&self) -> impl Iterator<Item = SpotId> {
        let fixtures = self.fixtures.standing().flat_map(|(_, it)| &it.spots);
        self.obstacles.iter().flat_map(|it| &it.spots).chain(fixtures).copied().filter(|&spot| self.is_cluttered(spot))
    }

    pub fn obstacle(&self, id: ObstacleId) -> &Obstacle {
        &self.obstacles[id.index()]
    }

    pub fn has_noticed(&self, unit: UnitId, id: ObstacleId) -> bool {
        let obstacle = self.obstacle(id);
        obstacle.kind != ObstacleKind::Caltrops
            || obstacle.side == self.unit(unit).side
            || obstacle.noticed_by.contains(&unit)
    }

    pub(super) fn lay(&mut self, unit: UnitId, kind: ObstacleKind, points: &[DVec2], spots: &[SpotId]) {
        let (side, points, spots) = (self.unit(unit).side, points.to_vec(), spots.to_vec());
        for spot in &spots {
            self.strewn.resize(self.strewn.len().max(spot.index() + 1), 0);
            self.strewn[spot.index()] = self.obstacles.len() as u32 + 1;
        }
        self.obstacles.push(Obstacle { kind, laid_by: unit, side, points, noticed_by: Vec::new(), spots });
        self.units[unit.index()].loads_used[kind as usize] += 1;
    }

    pub(super) fn clear(&mut self, spot: SpotId) {
        if let Some(strewn) = self.strewn.get_mut(spot.index()) {
            *strewn = 0;
        }
    }
}
