//! Keeping a great army from crushing itself against one gate or ladder.

use escalade_battle::Seat;
use escalade_navgraph::{FootholdId, INCH_M};
use escalade_terrain::DVec2;

use super::{Queue, StormSurvey, Stormer, Task, outside};
use crate::sense::{self, Sighting};

/// The men who keep a gate or a breach fed. More would only stop the ladders from coming up.
pub(super) const QUEUE: u32 = 140;
/// With more men than this outside, a unit can rest longer and leave no gap in the file on a ramp or a berm.
const THRONG: u32 = 600;
/// A unit this near to the gate or ladder is next, and never lets up.
const NEXT_M: f64 = 3.0;
/// The turns that a unit which made little headway gives the crowd to thin: in a queue, and in a throng.
const BREATHER: [u32; 2] = [3, 5];
/// Little headway is less than this, or than twice this behind other men.
const HEADWAY_M: f64 = 2.0 * INCH_M;

impl Stormer {
    pub(super) fn queue(&self, seat: &Seat<'_, '_>, own: &[Sighting]) -> Option<Queue> {
        let entrance = outside::breach(seat).or(self.gateway.map(|[before, _]| before))?;
        let head = seat.site().field.spot(entrance).plan();
        let walks_in = |me: &&Sighting| {
            let party = self.parties[me.id.index()];
            me.ward.is_none()
                && party.by.is_none()
                && matches!(party.task, Task::Scale(_) | Task::Support | Task::Reserve)
                && seat.unit(me.id).is_some_and(|unit| unit.led && !unit.is_disorganised())
        };
        let mut line: Vec<_> = own.iter().filter(walks_in).map(|me| (me.plan().distance(head), me.men)).collect();
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut ahead = 0;
        let last = line.into_iter().find(|&(_, men)| {
            ahead += men;
            ahead >= QUEUE
        });
        Some(Queue { head, length_m: last.map_or(f64::MAX, |(off_m, _)| off_m) })
    }

    /// Men who are held up by those ahead do not shuffle forward in every turn, but wait until there is room.
    pub(super) fn takes_a_breather(
        &mut self,
        seat: &Seat<'_, '_>,
        survey: &StormSurvey,
        me: &Sighting,
        by: Option<FootholdId>,
    ) -> bool {
        let (field, party) = (&seat.site().field, self.party(me.id));
        let Some((unit, extent)) = seat.unit(me.id).and_then(|unit| Some((unit, seat.extent(unit)?))) else {
            return false;
        };
        let head = by.map(|by| field.spot(field.foothold(by).foot).plan());
        let is_hemmed_in = || sense::friends_ahead(seat, unit.id, extent.centre, unit.facing, &[2.0, 3.0, 4.0]) >= 2;
        let is_next = || {
            let is_at = |head: DVec2| seat.spots(unit).any(|spot| field.spot(spot).plan().distance(head) <= NEXT_M);
            !extent.is_in_the_open
                || me.ward != me.rear
                || head.is_some_and(is_at)
                || (unit.load.is_some() && survey.without <= THRONG)
                || seat.is_engaged(unit)
        };
        if seat.turn() < party.rests_until {
            return !is_next();
        }
        let is_slow = |gone_m: f64| gone_m < HEADWAY_M || (gone_m < 2.0 * HEADWAY_M && is_hemmed_in());
        let is_held_up = party.set_off.replace(extent.centre).is_some_and(|from| is_slow(from.distance(extent.centre)))
            // Men at a ditch or a door stand still too, but spend their move on it.
            && unit.last_turn.spent == 0
            && !is_next();
        if is_held_up {
            (party.rests_until, party.set_off) = (seat.turn() + BREATHER[usize::from(survey.without > THRONG)], None);
        }
        is_held_up
    }
}
