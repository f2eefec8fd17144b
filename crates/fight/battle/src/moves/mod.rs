//! Moving units: to a goal, over a wall, in ranks, or against their will.

mod dead_ends;
mod deploy;
mod guide;
mod march;
pub(crate) mod ranks;
mod reach;
mod retreat;
mod scale;
mod slope;
mod step;
mod walk;
mod walker;
mod wings;

use escalade_castle::PartId;
use escalade_navgraph::{FootholdId, Footing, INCH_M, LaneId, LaneKind, SpotId, Tenths};
use escalade_rules::Formation;
use escalade_terrain::DVec2;
use smallvec::SmallVec;

use self::dead_ends::DeadEnds;
use self::slope::Slope;
use self::walker::Lead;
pub(crate) use self::walker::{Trail, Walker};
use crate::access::Barrier;
use crate::{Battle, Event, FigureId, Goal, Load, Nerve, Side, Unit, UnitId};

/// Men this near to a crossing of the ditch can carry earth to it.
const WORK_M: f64 = 8.0 * INCH_M;

/// Enough for most units, without the heap.
type Spots = SmallVec<[SpotId; 32]>;

impl Battle<'_> {
    pub(crate) fn advance(&mut self, id: UnitId, goal: Goal, by: Option<FootholdId>) {
        let walker = self.walker(id, self.move_left(self.state.unit(id)), false);
        match by {
            Some(foothold) => self.scale(walker, goal, foothold),
            None => self.make_for(walker, goal),
        }
    }

    pub(crate) fn withdraw(&mut self, id: UnitId, to: SpotId) {
        self.make_for(self.walker(id, self.move_left(self.state.unit(id)), true), Goal::Spot(to));
    }

    pub(crate) fn share_of_move(&self, unit: &Unit, share: f64) -> Tenths {
        (f64::from(self.full_move(unit)) * share) as Tenths
    }

    pub(crate) fn make_charges(&mut self, side: Side) {
        for id in self.roll_call(|unit| unit.side == side && unit.doings.charging.is_some()) {
            let unit = self.state.unit(id);
            let target = unit.doings.charging.filter(|&target| self.state.unit(target).men() > 0);
            if let Some(target) = target.filter(|_| unit.men() > 0 && unit.nerve != Nerve::Routing) {
                let allowance =
                    self.share_of_move(unit, self.site.battle_rules.charge).saturating_sub(unit.doings.spent);
                if !self.is_engaged(unit) {
                    self.receive_charge(target, id);
                }
                self.make_for(self.walker(id, allowance, false), Goal::Unit(target));
            }
        }
    }

    fn walker(&self, id: UnitId, allowance: Tenths, breaks_off: bool) -> Walker {
        let unit = self.state.unit(id);
        Walker {
            unit: id,
            side: unit.side,
            gait: self.gait(unit),
            allowance,
            breaks_off,
            flees: unit.nerve == Nerve::Routing,
        }
    }

    fn goal_spots(&self, goal: Goal) -> Spots {
        match goal {
            Goal::Spot(spot) => Spots::from_slice(&[spot]),
            Goal::Unit(unit) => self.state.spots(self.state.unit(unit)).collect(),
            Goal::Part(part) => {
                self.site.lane_of(part).map_or(Spots::new(), |l| self.site.field.lane(l).mouths().collect())
            }
        }
    }

    fn make_for(&mut self, walker: Walker, goal: Goal) {
        let from: Spots = self.state.spots(self.state.unit(walker.unit)).collect();
        let goals = self.goal_spots(goal);
        if self.fly(walker, &goals) {
            return;
        }
        let guide = self.guide(walker, &goals, matches!(goal, Goal::Unit(_)), &from);
        let stopped_by = if self.march(walker, goal, &guide, &from) { None } else { self.stream(walker, &guide) };
        self.put_away(guide);
        match goal {
            Goal::Part(part) if self.is_at(self.state.unit(walker.unit), part) => {
                self.set_about(walker.unit, Some(Barrier::Door(part)));
            }
            _ => self.set_about(walker.unit, stopped_by),
        }
    }

    /// Each man finds his own way down a slope, the foremost first. Returns what stopped any of them.
    fn stream(&mut self, walker: Walker, slope: &impl Slope) -> Option<Barrier> {
        /// Officers bring up the rear.
        const OFFICER: u64 = 1 << 63;
        // Whole numbers sort quickly: each is a man's cost to the goal, and then his id.
        let turn = |(figure, spot): (FigureId, SpotId)| {
            let rank = if self.state.figure(figure).role.is_officer() { OFFICER } else { 0 };
            Some(rank | u64::from(slope.cost_to_goal(spot)?) << 32 | u64::from(figure.0))
        };
        let mut men: SmallVec<[u64; 32]> = self.state.places(self.state.unit(walker.unit)).filter_map(turn).collect();
        men.sort_unstable();
        let (mut stopped_by, mut way, mut moved) = (None, DVec2::ZERO, false);
        let (mut dead_ends, mut trail) = (DeadEnds::new(), std::mem::take(&mut self.trail));
        let (mut lead, mut trap): (Option<Lead>, _) = (None, None);
        for man in men {
            let (figure, cost) = (FigureId(man as u32), ((man & !OFFICER) >> 32) as u32);
            let Some(start) = self.state.figure(figure).spot else { continue };
            if let Some(end) = lead.as_ref().and_then(|lead| self.keep_step(walker, (start, cost), lead, slope)) {
                self.step(figure, end);
                way += lead.as_ref().map_or(DVec2::ZERO, |lead| lead.way);
                continue;
            }
            self.walk(walker, (start, cost), slope, (man < OFFICER).then_some(&mut dead_ends), &mut trail);
            stopped_by = stopped_by.or(trail.barred_by);
            if let Some(end) = self.follow(walker, figure, start, &trail) {
                let gone = self.site.field.spot(end).plan() - self.site.field.spot(start).plan();
                (way, moved) = (way + gone, true);
                if walker.side == Side::Attacker && (trail.is_eventful || !self.site.field.spot(start).is_ground()) {
                    trap = trap.or_else(|| Some((figure, self.trap_along(&trail.steps)?)));
                }
                lead = lead.or_else(|| trail.lead(&self.site.field, start, gone, walker.allowance));
            }
        }
        self.trail = trail;
        if moved {
            self.emit(Event::Moved { unit: walker.unit, retiring: walker.breaks_off });
            self.after_streaming(walker, way);
            self.suffer_obstacles(walker.unit);
            trap.into_iter().for_each(|(figure, passage)| self.spring_trap(figure, passage));
        }
        stopped_by
    }

    /// Men who are not fighting face the way that they went, and a formation does not survive a door or a ladder.
    fn after_streaming(&mut self, walker: Walker, way: DVec2) {
        let unit = self.state.unit(walker.unit);
        if unit.rounds_engaged == 0 || walker.breaks_off {
            self.turn_to(walker.unit, way);
        }
        let unit = self.state.unit(walker.unit);
        if unit.formation.is_close() && !self.is_in_the_open(unit) {
            self.break_ranks(walker.unit);
        }
    }

    pub(crate) fn break_ranks(&mut self, unit: UnitId) {
        self.emit(Event::Formed { unit, formation: Formation::Loose, frontage: self.state.unit(unit).frontage });
    }

    /// A slight turn is not worth an event.
    pub(crate) fn turn_to(&mut self, unit: UnitId, way: DVec2) {
        let facing = way.try_normalize().filter(|facing| facing.dot(self.state.unit(unit).facing) < 0.99);
        if let Some(facing) = facing {
            self.emit(Event::Faced { unit, facing: (facing * 1000.0).round() / 1000.0 });
        }
    }

    /// Men who are stopped set about what stops them.
    fn set_about(&mut self, id: UnitId, barrier: Option<Barrier>) {
        let unit = self.state.unit(id);
        match barrier {
            Some(Barrier::Door(part)) if self.state.is_solid(part) => self.emit(Event::SetToBreak { unit: id, part }),
            Some(Barrier::Ditch(causeway)) => {
                let field = &self.site.field;
                let ends = field.lane(causeway).middle();
                let banks = [ends[0], ends[ends.len() - 1]].map(|spot| field.spot(spot).at);
                let is_near = |&spot: &SpotId| banks.iter().any(|bank| bank.distance(field.spot(spot).at) <= WORK_M);
                let labour = self.state.labour_at(causeway) + self.state.spots(unit).filter(is_near).count() as u32;
                let done = labour >= self.site.battle_rules.ditch_labour;
                self.emit(Event::Filling { unit: id, causeway, labour, done });
            }
            _ => return,
        }
        self.spend_all(id);
    }

    fn spend_all(&mut self, id: UnitId) {
        let tenths = self.move_left(self.state.unit(id));
        if tenths > 0 {
            self.emit(Event::Spent { unit: id, tenths });
        }
    }

    pub(crate) fn face(&mut self, unit: UnitId, facing: DVec2) {
        self.emit(Event::Spent { unit, tenths: self.site.battle_rules.turn });
        self.emit(Event::Faced { unit, facing: facing.normalize() });
        self.dress_ranks(unit, self.site.battle_rules.turn);
    }

    /// What is left of the move is the same share of a move on foot.
    pub(crate) fn dismount(&mut self, id: UnitId) {
        self.emit(Event::Dismounted { unit: id });
        if self.state.turn > 0 {
            let tenths = self.share_of_move(self.state.unit(id), self.site.battle_rules.dismount);
            self.emit(Event::Spent { unit: id, tenths });
        }
    }

    pub(crate) fn form(&mut self, unit: UnitId, formation: Formation, frontage: u32) {
        let tenths = self.share_of_move(self.state.unit(unit), self.site.battle_rules.change_formation);
        if self.state.turn > 0 {
            self.emit(Event::Spent { unit, tenths });
        }
        self.emit(Event::Formed { unit, formation, frontage });
        self.dress_ranks(unit, tenths);
    }

    /// Whether nobody stands in the gateway, or on the drawbridge that would rise with it.
    pub(crate) fn can_shut(&self, door: PartId) -> bool {
        let field = &self.site.field;
        let is_taken = |spot: SpotId| self.state.occupant(spot).is_some();
        let astride = |lane: LaneId| field.lane(lane).mouths().any(is_taken) && field.lane(lane).exits().any(is_taken);
        let is_crossed = |&id: &LaneId| {
            let is_on_it = |&spot: &SpotId| is_taken(spot) && field.spot(spot).footing == Footing::Lane(id);
            field.lane(id).kind == LaneKind::Drawbridge { gate: door }
                && field.lane(id).files.iter().flatten().any(is_on_it)
        };
        !self.site.lane_of(door).is_some_and(astride) && !self.site.lanes_needing(door).iter().any(is_crossed)
    }

    pub(crate) fn shut_gates_behind(&mut self) {
        for (door, by) in self.state.ajar.clone() {
            if self.state.stands(door) && self.can_shut(door) {
                self.emit(Event::Shut { door, by });
            }
        }
    }

    pub(crate) fn drop_ladder(&mut self, unit: UnitId) {
        if matches!(self.state.unit(unit).load, Some(Load::Ladder | Load::Grapple | Load::Tower)) {
            self.emit(Event::Carrying { unit, load: None });
        }
    }
}
