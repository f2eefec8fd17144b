//! Barricades, engines, rubble and fire in play: how they come, and how they go.

use escalade_castle::{Material, PartId, Rubble};
use escalade_navgraph::{INCH_M, SpotId};
use escalade_rules::Dice;
use escalade_terrain::DVec2;

use crate::{Battle, Event, Fixture, FixtureId, FixtureKind, Nerve, Side};

const HACKING_DIE: u8 = 6;

impl Battle<'_> {
    /// What the fight begins with: the setup's fixtures, and the rubble of the walls that are down.
    pub(crate) fn set_the_scene(&mut self) {
        self.setup.before.fixtures.iter().for_each(|&fixture| self.put(fixture));
        if !self.access.is_whole {
            (0..self.state.parts.len()).map(PartId::at).for_each(|part| self.strew_rubble(part));
        }
    }

    /// Fire takes the floors and walks above the ground too. An engine leaves room for whoever stands there.
    pub(crate) fn spots_under(&self, fixture: &Fixture) -> Vec<SpotId> {
        let (field, outline) = (&self.site.field, fixture.outline());
        let built = field.built_spots().filter(|_| fixture.kind == FixtureKind::Fire);
        let has_room = |&spot: &SpotId| fixture.kind != FixtureKind::Engine || self.state.occupant(spot).is_none();
        let near = field.ground_near(fixture.at, fixture.size.length() / 2.0).chain(built);
        near.filter(|&spot| outline.contains(field.spot(spot).plan())).filter(has_room).collect()
    }

    pub(crate) fn put(&mut self, fixture: Fixture) {
        self.emit(Event::Placed { fixture, spots: self.spots_under(&fixture) });
    }

    /// One that the umpire puts on a spot, facing the way that its side does.
    pub(crate) fn fixture_on(&self, kind: FixtureKind, side: Side, at: SpotId) -> Fixture {
        let at = self.site.field.spot(at).plan();
        let inward =
            self.site.castle().map_or(DVec2::Y, |castle| castle.walled_bounds().centre() - at).normalize_or(DVec2::Y);
        Fixture::new(kind, side, at, if side == Side::Attacker { inward } else { -inward })
    }

    /// The heap of a stone wall that has fallen.
    pub(crate) fn strew_rubble(&mut self, part: PartId) {
        let (field, part) = (&self.site.field, self.site.part(part));
        let castle = self.site.castle().filter(|_| !self.state.stands(part.id) && part.material == Material::Stone);
        let Some(Rubble { outline, top_m, .. }) = castle.and_then(|castle| castle.rubble_of(part)) else { return };
        let bounds = outline.bounds().grown(Rubble::SPREAD_M);
        let is_under = |&spot: &SpotId| {
            let spot = field.spot(spot);
            outline.signed_distance(spot.plan()) < Rubble::SPREAD_M - INCH_M / 2.0 && spot.at.z < top_m
        };
        let spots: Vec<_> = field.ground_near(bounds.centre(), bounds.size().length() / 2.0).filter(is_under).collect();
        if !spots.is_empty() {
            let heap = Fixture::new(FixtureKind::Rubble, Side::Defender, bounds.centre(), DVec2::Y);
            self.emit(Event::Placed { fixture: Fixture { size: bounds.size(), ..heap }, spots });
        }
    }

    /// At a turn's end fires burn and die down, and men break up what their enemy has built.
    pub(crate) fn wear_fixtures(&mut self) {
        let rules = &self.site.battle_rules;
        for id in (0..self.state.fixtures.all().len()).map(FixtureId::at) {
            let placed = &self.state.fixtures.all()[id.index()];
            let is_done = match placed.fixture.kind {
                _ if placed.is_gone => false,
                FixtureKind::Rubble | FixtureKind::Diggings | FixtureKind::Tent => false,
                FixtureKind::Barricade => self.hack(id) >= rules.barricade_points,
                FixtureKind::Engine => self.hack(id) >= rules.engine_points,
                FixtureKind::Fire => {
                    let (spots, lit) = (placed.spots.clone(), placed.turn);
                    self.catch_men(&spots, rules.oil_die, |unit, dice| Event::Burnt { unit, dice });
                    self.state.turn >= lit + rules.fire_turns
                }
            };
            if is_done {
                self.emit(Event::Removed(id));
            }
        }
    }

    /// Returns all the damage that it has now.
    fn hack(&mut self, id: FixtureId) -> u32 {
        let (field, placed) = (&self.site.field, &self.state.fixtures.all()[id.index()]);
        let (side, score) = (placed.fixture.side.other(), self.site.battle_rules.hack_gate);
        let about = placed
            .spots
            .iter()
            .flat_map(|&spot| field.links(spot))
            .filter(|link| self.access.is_open(link.crossing.lane()));
        let is_free = |&spot: &SpotId| self.state.side_at(spot) == Some(side) && !self.touches_enemy(spot, side);
        let men = about.map(|link| link.to).filter(is_free).filter_map(|spot| Some((self.state.unit_at(spot)?, spot)));
        let mut men: Vec<_> =
            men.filter(|(unit, _)| unit.nerve != Nerve::Routing).map(|(unit, spot)| (unit.id, spot)).collect();
        men.sort_unstable();
        men.dedup();
        for of_one_unit in men.chunk_by(|a, b| a.0 == b.0) {
            let dice: Vec<u8> = self.roll(|dice| of_one_unit.iter().map(|_| dice.roll(HACKING_DIE)).collect());
            let damage = dice.iter().filter(|&&face| face >= score).count() as u32;
            self.emit(Event::Hacked { unit: of_one_unit[0].0, fixture: id, dice, damage });
        }
        self.state.fixtures.all()[id.index()].damage
    }
}
