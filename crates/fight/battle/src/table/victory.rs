//! What the players of a game on a table see, and how it is won.

use escalade_castle::FloorKind;
use escalade_navgraph::{Footing, LaneKind, SpotId};

use super::top::TableGame;
use crate::{Battle, Battlefield, Cause, Ending, Event, FixtureKind, Kind, Nerve, Outcome, Side};

impl Battlefield {
    /// Whether a figure here is on or behind the wall. One on a ladder, in a gateway or on a breach's rubble is not.
    pub fn is_over_the_wall(&self, spot: SpotId) -> bool {
        let spot = self.field.spot(spot);
        spot.ward.is_some()
            && match spot.footing {
                Footing::Ground(_) => true,
                Footing::Floor(_, kind) => matches!(kind, FloorKind::Walk | FloorKind::Deck | FloorKind::Room),
                Footing::Lane(lane) => matches!(self.field.lane(lane).kind, LaneKind::Stair { .. }),
                Footing::None => false,
            }
    }
}

impl Battle<'_> {
    /// How near the scorer of a game on a table is to his target.
    pub fn score(&self) -> u32 {
        let state = &self.state;
        match state.before.table.as_ref().map(|terms| terms.top.game) {
            None => 0,
            Some(TableGame::Sally) => {
                state.fixtures.all().iter().find(|it| it.fixture.kind == FixtureKind::Engine).map_or(0, |it| it.damage)
            }
            Some(TableGame::LastStand) => state.tally(Side::Defender).men() - state.tally(Side::Defender).fighting,
            Some(_) => {
                let fighting = state.units_of(Side::Attacker).filter(|unit| unit.nerve != Nerve::Routing);
                fighting.flat_map(|unit| state.spots(unit)).filter(|&it| self.site.is_over_the_wall(it)).count() as u32
            }
        }
    }

    /// On a table both players see every figure.
    pub(crate) fn show_all(&mut self) {
        for unit in self.roll_call(|unit| !unit.seen && unit.home.is_some()) {
            self.emit(Event::Seen { unit, seen: true });
        }
    }

    /// At the end of a turn, with this score.
    pub(crate) fn judge_table(&self, score: u32) -> Option<Ending> {
        let terms = self.state.before.table.as_ref()?;
        let (scorer, holder) = (terms.top.game.scorer(), terms.top.game.scorer().other());
        let (winner, cause) = if score >= terms.target {
            (scorer, Cause::Target)
        } else if self.state.tally(scorer).wastage() >= self.site.battle_rules.end_losses {
            (holder, Cause::Losses)
        } else if self.state.tally(holder).fighting == 0 {
            (scorer, Cause::Destroyed)
        } else if self.state.turn >= terms.turns {
            (holder, Cause::Time)
        } else {
            return None;
        };
        let outcome = match (self.state.kind, winner) {
            (Kind::Assault, Side::Attacker) => Outcome::Stormed,
            (Kind::Assault, Side::Defender) => Outcome::Repulsed,
            (_, Side::Attacker) => Outcome::Won,
            (_, Side::Defender) => Outcome::Lost,
        };
        Some(Ending { outcome, cause })
    }
}
