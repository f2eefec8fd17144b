//! Sowing, throwing and planting.

use escalade_navgraph::{FootholdId, INCH_M, SpotId};
use escalade_terrain::DVec2;

use crate::moves::ranks;
use crate::{Battle, Event, Goal, Kind, ObstacleKind, Side, Unit, UnitId};

impl Battle<'_> {
    /// Whether the unit has a load of these left.
    pub(crate) fn carries(&self, unit: &Unit, kind: ObstacleKind) -> bool {
        let kit = self.profile(unit).listed.kit;
        // Any garrison can heap up what lies about its yard, if it has warning.
        let has_timber = (self.state.kind, unit.side, self.state.turn) == (Kind::Assault, Side::Defender, 0)
            && !self.state.before.night;
        let has = [kit.caltrops.is_some(), kit.spikes, kit.stakes, kit.breastworks || has_timber][kind as usize];
        let (battle_rules, is_unhurried) =
            (&self.site.battle_rules, kind == ObstacleKind::Spikes && self.state.turn == 0);
        has && unit.loads_used[kind as usize]
            < if is_unhurried { battle_rules.spikes_beforehand } else { battle_rules.obstacle_loads }
    }

    /// Before the fight: over the ground that the unit would cover if it stood at `at`.
    pub(crate) fn ground_to_prepare(&self, unit: &Unit, kind: ObstacleKind, at: SpotId, facing: DVec2) -> Vec<SpotId> {
        let field = &self.site.field;
        let places = ranks::places(unit, field.spot(at).plan(), facing.normalize());
        let footprint = places.into_iter().map(|place| field.square_at(place));
        let mut spots = self.spread(kind, footprint.filter(|&spot| field.share_ground(spot, at)));
        spots.retain(|&spot| !self.site.may_deploy(self.setup, unit.side.other(), spot));
        spots
    }

    pub(crate) fn prepare(&mut self, unit: UnitId, kind: ObstacleKind, at: SpotId, facing: DVec2) {
        let spots = self.ground_to_prepare(self.state.unit(unit), kind, at, facing);
        let points = if kind == ObstacleKind::Caltrops { Vec::new() } else { vec![facing.normalize()] };
        self.emit(Event::Laid { unit, kind, points, spots });
    }

    pub(crate) fn plant(&mut self, unit: UnitId, kind: ObstacleKind, points: &[DVec2]) {
        let spots = self.spread(kind, self.state.spots(self.state.unit(unit)));
        if self.state.turn > 0 {
            self.emit(Event::Spent { unit, tenths: self.site.battle_rules.plant });
        }
        self.emit(Event::Laid { unit, kind, points: points.iter().map(|point| point.normalize()).collect(), spots });
    }

    /// The unit moves off, and leaves caltrops where it stood.
    pub(crate) fn sow(&mut self, unit: UnitId, to: SpotId) {
        let mut spots = self.spread(ObstacleKind::Caltrops, self.state.spots(self.state.unit(unit)));
        self.advance(unit, Goal::Spot(to), None);
        spots.retain(|&spot| self.state.occupant(spot).is_none());
        self.lay_caltrops(unit, spots);
    }

    /// A strip along the wall's foot, as wide as the men who throw it and a little more.
    pub(crate) fn throw(&mut self, unit: UnitId, id: FootholdId) {
        let (field, battle_rules) = (&self.site.field, &self.site.battle_rules);
        let (foothold, men) = (field.foothold(id), self.state.unit(unit));
        let half_m = f64::from(men.frontage.min(men.men())) * INCH_M / 2.0 + battle_rules.caltrops_margin_m;
        let foot = field.spot(foothold.foot).plan();
        let in_strip = |&spot: &SpotId| {
            let offset = field.spot(spot).plan() - foot;
            field.share_ground(spot, foothold.foot)
                && offset.perp_dot(foothold.outward).abs() <= half_m
                && (-INCH_M..battle_rules.caltrops_depth_m - INCH_M / 2.0).contains(&offset.dot(foothold.outward))
        };
        let spots = field.ground_near(foot, half_m + battle_rules.caltrops_depth_m).filter(in_strip).collect();
        self.emit(Event::Shot { unit, missiles: 0, point_blank: false, exposed: false });
        self.lay_caltrops(unit, spots);
    }

    /// Enemies who can see them sown know where they are.
    fn lay_caltrops(&mut self, unit: UnitId, spots: Vec<SpotId>) {
        let Some(&middle) = spots.get(spots.len() / 2) else { return };
        let obstacle = crate::ObstacleId::at(self.state.obstacles.len());
        let sees = |enemy: &&Unit| self.state.spots(enemy).next().is_some_and(|spot| self.can_see(spot, middle));
        let watchers: Vec<_> =
            self.state.units_of(self.state.unit(unit).side.other()).filter(sees).map(|u| u.id).collect();
        self.emit(Event::Laid { unit, kind: ObstacleKind::Caltrops, points: Vec::new(), spots });
        watchers.into_iter().for_each(|unit| self.emit(Event::Noticed { unit, obstacle }));
    }

    /// The ground of a footprint; for caltrops, with the squares that their margin reaches the middle of.
    fn spread(&self, kind: ObstacleKind, footprint: impl Iterator<Item = SpotId>) -> Vec<SpotId> {
        let field = &self.site.field;
        let margin_m = if kind == ObstacleKind::Caltrops { self.site.battle_rules.caltrops_margin_m } else { 0.0 };
        let about = |middle: SpotId| {
            let near = field.ground_near(field.spot(middle).plan(), INCH_M / 2.0 + margin_m + 0.01);
            near.filter(move |&spot| field.share_ground(spot, middle))
        };
        let mut spots: Vec<_> = footprint.filter(|&spot| field.spot(spot).is_ground()).flat_map(about).collect();
        spots.sort_unstable();
        spots.dedup();
        spots
    }
}
