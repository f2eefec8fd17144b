//! Orders for men who are still before the walls.

use escalade_battle::{Gait, Goal, Load, Order, Seat};
use escalade_castle::{PartId, PieceKind, WardId};
use escalade_navgraph::{Foothold, FootholdId, LaneKind, SpotId};

use super::{StormSurvey, Stormer, Task};
use crate::sense::{Near, Sighting, least, order, spots_of_those_within};

/// A ladder with fewer men than this waiting at it has room for another unit.
const SHORT_QUEUE: u32 = 12;
/// With this many men in, the reserve follows.
const LODGMENT: u32 = 12;
/// What a ladder and each man who waits at it count as, in tenths of an inch of walking.
const CLIMB: f64 = 250.0;
const EACH_WAITING: f64 = 25.0;
/// Defenders this near to a ladder's head will meet those who climb it.
const GUARD_M: f64 = 8.0;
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

/// The ground before a breach in the outer wall, or else before the main gate.
pub fn entrance(seat: &Seat<'_, '_>, gateway: Option<[SpotId; 2]>) -> Option<SpotId> {
    breach(seat).or(gateway.map(|[before, _]| before))
}

fn breach(seat: &Seat<'_, '_>) -> Option<SpotId> {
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
                    let _ = order!(
                        seat,
                        Order::Move { unit, goal: Goal::Spot(stand), by: None },
                        "come within short range"
                    );
                }
                return;
            }
            Task::Cover(_) => {
                let _ = order!(seat, Order::Drop { unit }, "the screens have done their work");
                self.party(unit).task = Task::Support;
            }
            _ if seat.turn() < party.starts => return,
            _ if load == Some(Load::Ram) => return self.ram(seat, survey, me),
            Task::Ram => return self.ram(seat, survey, me),
            Task::Direct => return follow_the_attack(seat, survey, me, is_won),
            _ if survey.is_crowded || (survey.is_full && load.is_none()) => return,
            Task::Scale(foothold) if party.by.is_none() && !party.committed => self.party(unit).by = Some(foothold),
            Task::Reserve
                if !party.committed && !self.all_in && survey.within < LODGMENT && self.has_supports(seat, survey) =>
            {
                return follow_the_attack(seat, survey, me, false);
            }
            _ => {}
        }
        let goal = self.objective(seat, survey, me);
        let by = self.way_in(seat, survey, me, goal);
        if by.is_none() && !survey.is_open && !self.is_needed_at_the_gate(seat, survey, me) {
            return follow_the_attack(seat, survey, me, false);
        }
        if self.waits_its_turn(seat, survey, me, by) {
            return;
        }
        self.party(unit).committed = true;
        let _ = match by.map(|by| site.field.foothold(by).head) {
            Some(head) => order!(seat, Order::Move { unit, goal, by }, "over the wall by {}", Near(site, head)),
            None if survey.is_open => order!(seat, Order::Move { unit, goal, by }, "the way in is open"),
            None => order!(seat, Order::Move { unit, goal, by }, "no ladder is left, so the gate must be broken"),
        };
    }

    fn ram(&mut self, seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) {
        if ram_beside_the_breach(seat, survey, me) {
            return;
        }
        let (site, unit) = (seat.site(), me.id);
        let goal = site.castle().map(|castle| site.field.square_at(castle.inner_ward().muster));
        let has_ram = seat.unit(unit).is_some_and(|men| men.load == Some(Load::Ram));
        let is_needed = !survey.is_open || site.castle().is_some_and(|castle| castle.wards.len() > 1);
        match goal.filter(|&goal| has_ram && is_needed && seat.distance(unit, me.spot, goal).is_some()) {
            Some(goal) => {
                let _ =
                    order!(seat, Order::Move { unit, goal: Goal::Spot(goal), by: None }, "bring the ram to the gate");
            }
            None => {
                let _ = order!(seat, Order::Drop { unit }, "the ram is of no more use");
                self.party(unit).task = Task::Support;
            }
        }
    }

    pub(super) fn tasks<'s>(&'s self, survey: &'s StormSurvey) -> impl Iterator<Item = (&'s Sighting, super::Party)> {
        survey.own.iter().filter(|unit| !unit.routing).map(|unit| (unit, self.parties[unit.id.index()]))
    }

    /// Whether the first wave is keeping up the attack: it has men, and ladders still to raise or enough in use.
    fn has_supports(&self, seat: &Seat<'_, '_>, survey: &StormSurvey) -> bool {
        let is_coming = |(me, party): (&Sighting, super::Party)| {
            matches!(party.task, Task::Scale(_)) && seat.unit(me.id).is_some_and(|unit| unit.load.is_some() && unit.led)
        };
        let coming = self.tasks(survey).filter(|&task| is_coming(task)).count();
        let planned = self.parties.iter().filter(|party| matches!(party.task, Task::Scale(_))).count();
        let is_first_wave = |task| matches!(task, Task::Scale(_) | Task::Support);
        let men: u32 = self.tasks(survey).filter(|(_, party)| is_first_wave(party.task)).map(|(me, _)| me.men).sum();
        3 * (coming + seat.ladders().len()) > planned && men >= 2 * LODGMENT && !self.is_stalled(seat)
    }

    fn is_anyone_storming(&self, survey: &StormSurvey) -> bool {
        self.tasks(survey).any(|(_, party)| !matches!(party.task, Task::Cover(_) | Task::Direct))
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
            let best = self.best_foothold(seat, survey, me, me.rear);
            // Within the walls a gate may stand open, and then it is the quicker way.
            let walk = |seat: &mut Seat<'_, '_>| seat.distance(me.id, me.spot, to).map_or(f64::MAX, f64::from);
            let beeline = f64::from(escalade_battle::tenths(me.plan().distance(field.spot(to).plan())));
            best.filter(|&(cost, _)| me.rear.is_none() || cost + beeline < walk(seat)).map(|(_, by)| by)
        };
        self.party(me.id).by = by;
        by
    }

    /// Of the ladders that stand and the places where the unit could raise its own, the one soonest climbed.
    fn best_foothold(
        &self,
        seat: &Seat<'_, '_>,
        survey: &StormSurvey,
        me: &Sighting,
        from: Option<WardId>,
    ) -> Option<(f64, FootholdId)> {
        let (field, unit) = (&seat.site().field, seat.unit(me.id)?);
        let has_own =
            matches!(unit.load, Some(Load::Ladder | Load::Grapple)) || seat.profile(unit).gait == Gait::Climbing;
        if !has_own && seat.ladders().iter().all(|ladder| field.spot(field.foothold(ladder.foothold).foot).ward != from)
        {
            return None;
        }
        let mut waiting = vec![0; field.footholds().len()];
        for (other, party) in self.tasks(survey).filter(|(other, _)| other.id != me.id) {
            party.by.into_iter().for_each(|by| waiting[by.index()] += other.men);
        }
        let placed = seat.ladders().iter().map(|ladder| field.foothold(ladder.foothold));
        let yard = from.zip(seat.site().castle()).map(|(ward, it)| field.square_at(it.wards[ward.index()].muster));
        let is_reached = |f: &&Foothold| {
            yard.is_some_and(|yard| field.share_ground(f.foot, yard))
                || f.causeway.is_some()
                || field.share_ground(f.foot, me.spot)
                || placed.clone().any(|p| field.share_ground(p.foot, f.foot))
        };
        let fresh = field.footholds().iter().filter(|f| has_own && field.spot(f.foot).ward == from).filter(is_reached);
        let usable =
            placed.clone().chain(fresh).filter(|f| field.spot(f.foot).ward == from && seat.can_scale(unit, f.id));
        let is_committed = self.parties[me.id.index()].committed;
        let costs = usable.filter_map(|foothold| {
            let (queue, head) = (waiting[foothold.id.index()], field.spot(foothold.head).at);
            let is_near = |enemy: &&Sighting| enemy.at.distance_squared(head) < GUARD_M * GUARD_M;
            let guards: u32 = survey.enemies.iter().filter(is_near).map(|enemy| enemy.men).sum();
            let walk = escalade_battle::tenths(me.plan().distance(field.spot(foothold.foot).plan()));
            let cost = f64::from(walk) + CLIMB + EACH_WAITING * f64::from(queue + 3 * guards);
            let has_room = queue < SHORT_QUEUE || (guards == 0 && queue < 3 * SHORT_QUEUE && survey.within > 0);
            (has_room || is_committed).then_some((cost, foothold.id))
        });
        least(costs, |&(cost, _)| cost)
    }
}

/// Until a breach is won, the ram makes the garrison hold the gate too. Says whether the unit was sent there.
pub(super) fn ram_beside_the_breach(seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) -> bool {
    let (site, unit) = (seat.site(), me.id);
    let has_ram = seat.unit(unit).is_some_and(|men| men.load == Some(Load::Ram));
    let is_wanted = has_ram && survey.is_open && seat.before().lost_wards == 0 && survey.within < 3 * LODGMENT;
    let Some([before, _]) = survey.gateway.filter(|_| is_wanted) else { return false };
    let off_m =
        |&door: &PartId| site.part(door).door().map_or(0.0, |it| it.leaf[0].distance(site.field.spot(before).plan()));
    let outermost = least(shut_doors(seat), off_m).filter(|_| seat.distance(unit, me.spot, before).is_some());
    outermost.is_some_and(|door| {
        let _ = order!(seat, Order::Move { unit, goal: Goal::Part(door), by: None }, "ram the gate, to divide them");
        true
    })
}

/// Officers keep near enough to take over a unit that has lost its own, and the chief comes in when the way is safe.
fn follow_the_attack(seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting, is_won: bool) {
    let unit = me.id;
    if !seat.unit(unit).is_some_and(|staff| seat.profile(staff).is_staff) {
        return;
    }
    let is_unled = |other: &&Sighting| other.ward.is_none() && seat.unit(other.id).is_some_and(|other| !other.led);
    let unled = least(survey.own.iter().filter(is_unled), |other| me.walk_to(other.at));
    let _ = match (unled.filter(|other| me.walk_to(other.at) < 60.0), survey.gateway.filter(|_| is_won)) {
        (Some(other), _) => {
            order!(seat, Order::Move { unit, goal: Goal::Unit(other.id), by: None }, "take over men with no leader")
        }
        (_, Some([_, inside])) => {
            order!(seat, Order::Move { unit, goal: Goal::Spot(inside), by: None }, "follow the army in")
        }
        _ => false,
    };
}
