//! Orders for men who are still before the walls.

use escalade_battle::{Goal, Load, Order, Seat};
use escalade_castle::{PartId, PieceKind};
use escalade_navgraph::{LaneKind, SpotId};

use super::{Queue, StormSurvey, Stormer, Task};
use crate::sense::{Near, Sighting, least, order, spots_of_those_within};

/// With this many men in, the reserve follows.
pub(super) const LODGMENT: u32 = 12;
/// A unit this near to where it was sent has arrived.
const THERE_M: f64 = 5.0;

/// The ground outside the main gate's outermost door, and the ground behind its innermost.
pub fn gateway(seat: &Seat<'_, '_>) -> Option<[SpotId; 2]> {
    let (field, castle) = (&seat.site().field, seat.site().castle()?);
    let (piece, gate) = castle.main_gate()?;
    let barbican = castle.pieces.iter().find_map(|other| match other.kind {
        PieceKind::Barbican { gatehouse, axis } if gatehouse == piece.id => Some(axis[0]),
        _ => None,
    });
    let inward = (gate.axis[1] - gate.axis[0]).normalize_or_zero();
    let ground = |point, inside: bool| field.nearest_ground(point, 12.0, |s| field.spot(s).ward.is_some() == inside);
    Some([ground(barbican.unwrap_or(gate.axis[0]) - inward * 1.5, false)?, ground(gate.axis[1] + inward * 1.5, true)?])
}

/// The ground before a breach in the outer wall.
pub fn breach(seat: &Seat<'_, '_>) -> Option<SpotId> {
    let field = &seat.site().field;
    let open = seat.site().openings().iter().filter(|&&id| seat.is_open(id)).map(|&id| field.lane(id));
    let mut mouths = open.filter(|lane| matches!(lane.kind, LaneKind::Breach(_))).map(|lane| lane.middle()[0]);
    mouths.find(|&mouth| field.spot(mouth).ward.is_none())
}

/// Whether men can walk into the castle, by a breach or by a gate with all its doors open.
pub fn is_open(seat: &Seat<'_, '_>) -> bool {
    let before = seat.before();
    before.lost_wards > 0 || !before.open.is_empty() || breach(seat).is_some() || shut_doors(seat).next().is_none()
}

/// Those of the main gate and its barbican.
pub fn shut_doors<'s>(seat: &'s Seat<'_, '_>) -> impl Iterator<Item = PartId> + 's {
    let site = seat.site();
    let is_of_main_gate = move |door: PartId| {
        let Some((castle, (main, _))) = site.castle().and_then(|it| Some((it, it.main_gate()?))) else { return false };
        let piece = castle.piece(site.part(door).piece);
        piece.id == main.id || matches!(piece.kind, PieceKind::Barbican { gatehouse, .. } if gatehouse == main.id)
    };
    site.openings().iter().filter_map(move |&id| match site.field.lane(id).kind {
        LaneKind::Door { part, .. } if !seat.is_open(id) && is_of_main_gate(part) => Some(part),
        _ => None,
    })
}

/// Whether the garrison is holding up his men in a gateway or a breach, with few of them beyond it.
pub fn is_stopped(seat: &Seat<'_, '_>, own: &[Sighting]) -> bool {
    let field = &seat.site().field;
    let is_in_a_yard = |spot: &SpotId| {
        field.spot(*spot).is_ground() && field.spot(*spot).ward.is_some() && field.spot(*spot).piece.is_none()
    };
    spots_of_those_within(seat, own).filter(is_in_a_yard).nth(3 * LODGMENT as usize - 1).is_none()
        && own.iter().any(|me| seat.unit(me.id).is_some_and(|unit| seat.is_engaged(unit)))
}

impl Stormer {
    pub(super) fn close_on_the_walls(&mut self, seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) {
        let (site, unit) = (seat.site(), me.id);
        let party = *self.party(unit);
        let load = seat.unit(unit).and_then(|men| men.load);
        let has_tower_to_spare = load == Some(Load::Tower) && (survey.is_open || !matches!(party.task, Task::Scale(_)));
        if has_tower_to_spare {
            let _ = order!(seat, Order::Drop { unit }, "the tower is of no use");
        }
        let Some(men) = seat.unit(unit) else { return };
        let is_won = survey.is_open && survey.within >= LODGMENT;
        match party.task {
            Task::Cover(stand) if seat.has_missiles(men) && !is_won && self.is_anyone_storming(survey) => {
                if seat.centre(men).distance(site.field.spot(stand).plan()) > THERE_M {
                    let goal = Goal::Spot(stand);
                    let _ = order!(seat, Order::Move { unit, goal, by: None }, "come within short range");
                }
                return;
            }
            Task::Cover(_) => {
                let _ = order!(seat, Order::Drop { unit }, "the screens have done their work");
                self.party(unit).task = Task::Support;
            }
            _ if seat.turn() < party.starts => return,
            Task::Direct => return follow_the_attack(seat, survey, me, is_won),
            _ if survey.is_crowded || (survey.is_full && load.is_none()) => return,
            Task::Scale(foothold) if party.by.is_none() && !party.committed => self.send_by(me, Some(foothold)),
            Task::Reserve if !party.committed && survey.keeps_reserve && !self.is_stalled(seat) => {
                return follow_the_attack(seat, survey, me, false);
            }
            _ => {}
        }
        let goal = self.objective(seat, survey, me);
        let by = self.way_in(seat, survey, me, goal);
        if by.is_none() && !survey.is_open && !self.is_needed_at_the_gate(seat, survey, me) {
            return follow_the_attack(seat, survey, me, false);
        }
        let is_far_back = |queue: Queue| by.is_none() && me.plan().distance(queue.head) > queue.length_m;
        if (survey.queue.is_some_and(is_far_back) && !self.is_stalled(seat))
            || self.takes_a_breather(seat, survey, me, by)
        {
            return;
        }
        self.party(unit).committed = true;
        let _ = match by.map(|by| site.field.foothold(by).head) {
            Some(head) => order!(seat, Order::Move { unit, goal, by }, "over the wall by {}", Near(site, head)),
            None if survey.is_open => order!(seat, Order::Move { unit, goal, by }, "the way in is open"),
            None => order!(seat, Order::Move { unit, goal, by }, "no ladder is left, so the gate must be broken"),
        };
    }

    pub(super) fn tasks<'s>(&'s self, own: &'s [Sighting]) -> impl Iterator<Item = (&'s Sighting, super::Party)> {
        own.iter().filter(|unit| !unit.routing).map(|unit| (unit, self.parties[unit.id.index()]))
    }

    /// Whether the first wave is keeping up the attack: it has men, and ladders still to raise or enough in use.
    pub(super) fn has_supports(&self, seat: &Seat<'_, '_>, own: &[Sighting]) -> bool {
        let is_coming = |(me, party): (&Sighting, super::Party)| {
            matches!(party.task, Task::Scale(_)) && seat.unit(me.id).is_some_and(|unit| unit.load.is_some() && unit.led)
        };
        let coming = self.tasks(own).filter(|&task| is_coming(task)).count();
        let planned = self.parties.iter().filter(|party| matches!(party.task, Task::Scale(_))).count();
        let is_first_wave = |task| matches!(task, Task::Scale(_) | Task::Support);
        let men: u32 = self.tasks(own).filter(|(_, party)| is_first_wave(party.task)).map(|(me, _)| me.men).sum();
        3 * (coming + seat.ladders().len()) > planned && men >= 2 * LODGMENT
    }

    fn is_anyone_storming(&self, survey: &StormSurvey) -> bool {
        self.tasks(&survey.own).any(|(_, party)| !matches!(party.task, Task::Cover(_) | Task::Direct))
    }
}

/// Officers keep near enough to take over a unit that has lost its own, and the chief comes in when the way is safe.
fn follow_the_attack(seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting, is_won: bool) {
    let unit = me.id;
    if !seat.unit(unit).is_some_and(|staff| seat.profile(staff).is_staff) {
        return;
    }
    let unled = least(&survey.unled, |other| me.walk_to(other.at));
    let (goal, why) = match (unled.filter(|other| me.walk_to(other.at) < 60.0), survey.gateway.filter(|_| is_won)) {
        (Some(other), _) => (Goal::Unit(other.id), "take over men with no leader"),
        (_, Some([_, inside])) => (Goal::Spot(inside), "follow the army in"),
        _ => return,
    };
    let _ = order!(seat, Order::Move { unit, goal, by: None }, "{why}");
}
