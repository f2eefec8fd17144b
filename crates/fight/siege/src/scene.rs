//! The days' camp, works and fires as they stand in a bout.

use escalade_battle::{self as battle, Artillery, EngineKind, Fixture, FixtureKind, Side};
use escalade_terrain::DVec2;

use crate::{Event, Fight, Lines, Siege, Undoing, Work, WorkKind};

impl Lines {
    /// What stands beyond the edge of the map is fought over at that edge.
    pub(crate) fn on_the_map(&self, at: DVec2) -> DVec2 {
        const MARGIN_M: f64 = 10.0;
        let inside = self.site.field.bounds().grown(-MARGIN_M);
        (at.max(inside.min).min(inside.max) * 10.0).round() / 10.0
    }

    /// On both sides of the road, behind the yard where things are built.
    fn tents(&self) -> impl Iterator<Item = Fixture> {
        const APART_M: f64 = 8.0;
        let inward = rounded(self.castle().walled_bounds().centre() - self.camp);
        let plots = [0.0, -1.0].into_iter().flat_map(|row| [1.0, -1.0, 2.0, -2.0].map(|file| (row, file)));
        let places =
            plots.map(move |(row, file)| self.on_the_map(self.camp + (inward * row + inward.perp() * file) * APART_M));
        places.map(move |at| Fixture::new(FixtureKind::Tent, Side::Attacker, at, inward))
    }
}

/// A direction, short enough for a record.
fn rounded(way: DVec2) -> DVec2 {
    (way.normalize_or(DVec2::Y) * 1000.0).round() / 1000.0
}

impl Siege<'_> {
    pub(crate) fn fixtures(&self, fight: Fight) -> Vec<Fixture> {
        let fire = |&piece| {
            let at = self.lines.castle().piece(piece).footprint.centroid();
            Fixture::new(FixtureKind::Fire, Side::Attacker, at, DVec2::Y)
        };
        let works = self.state.works.iter().filter(|work| !work.gone).filter_map(|work| self.fixture(work, fight));
        works.chain(self.state.alight.iter().map(fire)).chain(self.lines.tents()).collect()
    }

    /// Finished towers and rams are brought up as gear in an assault. An engine in the castle's yard is drawn aside, and
    /// a mine that has not been heard stays a secret.
    fn fixture(&self, work: &Work, fight: Fight) -> Option<Fixture> {
        let (castle, field) = (self.lines.castle(), &self.lines.site.field);
        let target = work.target.and_then(|part| self.lines.target(part));
        let is_gear = matches!(fight, Fight::Assault { .. }) && work.is_ready() && !work.kind.is_engine();
        let ahead = match work.side {
            Side::Attacker => target.map_or(castle.walled_bounds().centre(), |it| it.at) - work.at,
            Side::Defender => target.map_or(self.lines.camp - work.at, |it| it.outward),
        };
        let kind = match work.kind {
            WorkKind::Barricade if work.is_ready() => FixtureKind::Barricade,
            WorkKind::Mine if work.heard => FixtureKind::Diggings,
            _ if work.side == Side::Defender && field.spot(field.square_at(work.at)).is_ground() => return None,
            kind if kind.can_be_burnt() && !is_gear => FixtureKind::Engine,
            _ => return None,
        };
        let engine = match work.kind {
            WorkKind::Trebuchet => Some(EngineKind::Trebuchet),
            WorkKind::Mangonel => Some(EngineKind::Mangonel),
            WorkKind::Ballista => Some(EngineKind::Ballista),
            _ => None,
        };
        let is_served = work.is_ready() && self.state.day >= work.idle_until;
        let artillery = engine.filter(|_| is_served).map(|kind| Artillery { kind, target: work.target });
        Some(Fixture { artillery, ..Fixture::new(kind, work.side, self.lines.on_the_map(work.at), rounded(ahead)) })
    }

    /// The works that were hacked to pieces in a bout are lost.
    pub(crate) fn clear_wreckage(&mut self, after: &battle::State) {
        let broken = after.fixtures.all().iter().filter(|it| it.is_gone && it.fixture.kind != FixtureKind::Fire);
        for Fixture { side, at, .. } in broken.map(|it| it.fixture) {
            let by = if side == Side::Attacker { Undoing::Sally } else { Undoing::Abandonment };
            let found =
                self.state.works_of(side).find(|(_, work)| self.lines.on_the_map(work.at) == at).map(|(id, _)| id);
            found.into_iter().for_each(|work| self.emit(Event::Wrecked { work, by }));
        }
    }
}
