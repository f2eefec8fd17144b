//! Engines that shoot during a fight. Their crews are not figures, and take no orders.

use escalade_base::least;
use escalade_castle::PartId;
use escalade_navgraph::{INCH_M, SpotId};
use escalade_rules::{Dice, Rule};
use escalade_terrain::DVec2;

use crate::{Artillery, Battle, EngineKind, Event, Fixture, FixtureId, Side};

const D100: u8 = 100;

/// The turns between its shots, its nearest and furthest range, and its chance to hit.
fn rules_of(kind: EngineKind) -> [Rule; 4] {
    use Rule::*;
    match kind {
        EngineKind::Trebuchet => [TrebuchetReload, TrebuchetNearest, TrebuchetFurthest, TrebuchetHit],
        EngineKind::Mangonel => [MangonelReload, MangonelNearest, MangonelFurthest, MangonelHit],
        EngineKind::Ballista => [BallistaReload, BallistaNearest, BallistaFurthest, BallistaHit],
    }
}

impl Battle<'_> {
    pub(crate) fn loose_engines(&mut self) {
        let engines = self.state.fixtures.standing().filter(|_| !self.state.before.night);
        let engines: Vec<_> = engines.filter_map(|(id, it)| Some((id, it.fixture, it.fixture.artillery?))).collect();
        for (id, engine, artillery) in engines {
            let reload = self.site.rules.number(rules_of(artillery.kind)[0]) as u32;
            // All are loaded at the start, and they shoot in turn so that the walls have no rest.
            let is_due = reload > 0 && (self.state.turn - 1) % reload == id.0 % reload;
            if is_due && !self.has_man_near(engine.side.other(), engine.at) {
                self.loose_engine(id, &engine, artillery);
            }
        }
    }

    fn loose_engine(&mut self, fixture: FixtureId, engine: &Fixture, artillery: Artillery) {
        let (field, rules) = (&self.site.field, &self.site.rules);
        let Some((at, part)) = self.engines_mark(engine, artillery) else { return };
        let needs = (rules.number(rules_of(artillery.kind)[3]) * f64::from(D100)).round() as u8;
        let roll = self.roll(|dice| dice.roll(D100));
        let damage = if roll <= needs && part.is_some() { rules.number(Rule::TrebuchetDamage) as u32 } else { 0 };
        let shot = Event::Loosed { fixture, at, part, roll, needs, damage };
        match part {
            Some(part) => self.harm(shot, part),
            None => self.emit(shot),
        }
        if roll <= needs && part.is_none() {
            let splash = if artillery.kind == EngineKind::Ballista { 0.0 } else { rules.number(Rule::EngineSplash) };
            let is_under = |&spot: &SpotId| {
                field.spot(spot).is_under_sky() && field.spot(spot).at.distance(field.spot(at).at) <= splash * INCH_M
            };
            let caught: Vec<_> = self.state.figures.iter().filter_map(|man| man.spot).filter(is_under).collect();
            self.catch_men(&caught, rules.number(Rule::EngineDie) as u8, |unit, dice| Event::Crushed { unit, dice });
        }
    }

    /// Where it aims, with the part if that is a wall or a door.
    fn engines_mark(&self, engine: &Fixture, artillery: Artillery) -> Option<(SpotId, Option<PartId>)> {
        let field = &self.site.field;
        let is_clear = |&spot: &SpotId| !self.has_man_near(engine.side, field.spot(spot).plan());
        if artillery.kind == EngineKind::Trebuchet {
            let foot = field.lane(self.site.lane_of(artillery.target?)?).mouths().next().filter(is_clear)?;
            return artillery.target.filter(|&part| self.state.stands(part)).map(|part| (foot, Some(part)));
        }
        let [_, nearest_m, furthest_m, _] = rules_of(artillery.kind).map(|rule| self.site.rules.number(rule));
        let off_m = |spot: &SpotId| field.spot(*spot).plan().distance(engine.at);
        let seen = self.state.units_of(engine.side.other()).filter(|unit| unit.seen);
        let men = seen.filter_map(|unit| self.state.spots(unit).nth(unit.figures.len() / 2));
        let open =
            men.filter(|spot| field.spot(*spot).is_under_sky() && (nearest_m..=furthest_m).contains(&off_m(spot)));
        least(open.filter(is_clear), off_m).map(|spot| (spot, None))
    }

    fn has_man_near(&self, side: Side, point: DVec2) -> bool {
        let clear_m = self.site.rules.number(Rule::EngineClear) * INCH_M;
        let mut extents = self.state.units_of(side).filter_map(|unit| self.extent(unit));
        extents.any(|extent| extent.bounds.grown(clear_m).contains(point))
    }
}
