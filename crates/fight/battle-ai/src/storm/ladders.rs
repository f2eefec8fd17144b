//! Choosing where a unit goes over a wall.

use std::cell::OnceCell;

use escalade_battle::{Gait, Goal, Load, Seat, tenths};
use escalade_castle::WardId;
use escalade_navgraph::{Foothold, FootholdId};

use super::{StormSurvey, Stormer};
use crate::sense::Sighting;

/// A ladder with fewer men than this waiting at it has room for another unit.
const SHORT_QUEUE: u32 = 12;
/// What a ladder and each man who waits at it count as, in tenths of an inch of walking.
const CLIMB: f64 = 250.0;
const EACH_WAITING: f64 = 25.0;
/// Defenders this near to a ladder's head will meet those who climb it.
const GUARD_M: f64 = 8.0;

/// The men at one foothold in this turn.
#[derive(Clone, Default)]
pub(super) struct Wall {
    /// Those who have been sent to it.
    waiting: u32,
    /// The defenders at its head, once they have been counted.
    guards: OnceCell<u32>,
}

impl Stormer {
    pub(super) fn count_the_queues(&mut self, seat: &Seat<'_, '_>, own: &[Sighting]) {
        self.walls.clear();
        self.walls.resize(seat.site().field.footholds().len(), Wall::default());
        for me in own.iter().filter(|me| !me.routing) {
            if let Some(by) = self.parties[me.id.index()].by {
                self.walls[by.index()].waiting += me.men;
            }
        }
    }

    pub(super) fn send_by(&mut self, me: &Sighting, by: Option<FootholdId>) {
        if let Some(was) = std::mem::replace(&mut self.party(me.id).by, by) {
            self.walls[was.index()].waiting -= me.men;
        }
        if let Some(by) = by {
            self.walls[by.index()].waiting += me.men;
        }
    }

    /// The foothold by which the unit's hindmost men should go on, or none if walking is better.
    pub(super) fn way_in(
        &mut self,
        seat: &mut Seat<'_, '_>,
        survey: &StormSurvey,
        me: &Sighting,
        goal: Goal,
    ) -> Option<FootholdId> {
        let field = &seat.site().field;
        let unit = seat.unit(me.id)?;
        let party = self.parties[me.id.index()];
        let to = match goal {
            Goal::Spot(spot) => Some(spot),
            _ => seat.site().refuge(),
        }?;
        let leads_on = |f: &Foothold| field.spot(f.foot).ward == me.rear && Some(f.ward) > me.rear;
        let kept = party.by.filter(|&by| leads_on(field.foothold(by)) && seat.can_scale(unit, by));
        let is_split = me.ward != me.rear || seat.spots(unit).any(|spot| seat.site().foothold_under(spot).is_some());
        let can_climb = kept.is_some() || matches!(unit.load, Some(Load::Ladder | Load::Grapple));
        let by = if me.rear >= field.spot(to).ward
            || (me.rear.is_none()
                && (survey.is_through || (survey.is_open && !can_climb))
                && !(kept.is_some_and(|by| is_split || field.foothold(by).ward > WardId(0))))
        {
            None
        } else if kept.is_some() {
            kept
        } else {
            let best = self.best_foothold(seat, survey, me);
            // Within the walls a gate may stand open, and then it is the quicker way.
            let walk = |seat: &mut Seat<'_, '_>| seat.distance(me.id, me.spot, to).map_or(f64::MAX, f64::from);
            let beeline = f64::from(tenths(me.plan().distance(field.spot(to).plan())));
            best.filter(|&(cost, _)| me.rear.is_none() || cost + beeline < walk(seat)).map(|(_, by)| by)
        };
        self.send_by(me, by);
        by
    }

    /// Of the ladders that stand and the places where the unit could raise its own, the one soonest climbed.
    fn best_foothold(&self, seat: &Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) -> Option<(f64, FootholdId)> {
        let (field, unit, party) = (&seat.site().field, seat.unit(me.id)?, self.parties[me.id.index()]);
        let has_own =
            matches!(unit.load, Some(Load::Ladder | Load::Grapple)) || seat.profile(unit).gait == Gait::Climbing;
        let placed = seat.ladders().iter().map(|ladder| field.foothold(ladder.foothold));
        let yard = me.rear.zip(seat.site().castle()).map(|(ward, it)| field.square_at(it.wards[ward.index()].muster));
        let is_reached = |f: &Foothold| {
            yard.is_some_and(|yard| field.share_ground(f.foot, yard))
                || f.causeway.is_some()
                || field.share_ground(f.foot, me.spot)
                || placed.clone().any(|p| field.share_ground(p.foot, f.foot))
        };
        let mut best: Option<(f64, FootholdId)> = None;
        for foothold in placed.clone().chain(if has_own { field.footholds() } else { &[] }) {
            let wall = &self.walls[foothold.id.index()];
            let queue = wall.waiting - if party.by == Some(foothold.id) { me.men } else { 0 };
            if (queue >= 3 * SHORT_QUEUE && !party.committed) || field.spot(foothold.foot).ward != me.rear {
                continue;
            }
            let guards = *wall.guards.get_or_init(|| {
                let head = field.spot(foothold.head).at;
                let is_near = |enemy: &&Sighting| enemy.at.distance_squared(head) < GUARD_M * GUARD_M;
                survey.enemies.iter().filter(is_near).map(|enemy| enemy.men).sum()
            });
            if !(party.committed || queue < SHORT_QUEUE || (guards == 0 && survey.within > 0)) {
                continue;
            }
            let walk = tenths(me.plan().distance(field.spot(foothold.foot).plan()));
            let cost = f64::from(walk) + CLIMB + EACH_WAITING * f64::from(queue + 3 * guards);
            if best.is_none_or(|(least, _)| cost < least) && is_reached(foothold) && seat.can_scale(unit, foothold.id) {
                best = Some((cost, foothold.id));
            }
        }
        best
    }
}
