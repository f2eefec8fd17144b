//! One fight in progress.

use std::sync::Arc;

use escalade_base::Stream;
use escalade_castle::Block;
use escalade_navgraph::{Router, Search, Sight, SpotId, Tenths, Tolls};
use escalade_terrain::DVec2;

use crate::access::{Access, Scope, Traveller, screens};
use crate::moves::Trail;
use crate::presence::{Extent, Presence};
use crate::{
    Battlefield, BySide, Cause, Event, FigureId, Gait, Load, ObstacleId, Order, Profile, Refusal, Ruling, Setup, Side,
    State, TableRoll, Unit, UnitId,
};

#[derive(Debug)]
pub struct Battle<'a> {
    pub(crate) site: &'a Battlefield,
    pub(crate) state: State,
    pub(crate) access: Access,
    pub(crate) presence: Presence,
    screens: Vec<Block>,
    pub(crate) dice: Stream,
    /// The dice from the table for the latest order, and the rolls that it has made.
    pub(crate) table: Vec<TableRoll>,
    pub(crate) rolls: u32,
    /// By place in each army's list.
    profiles: BySide<Vec<[Profile<'a>; 2]>>,
    pub(crate) setup: &'a Setup,
    /// Obstacles entered in the move being made.
    pub(crate) trodden: Vec<Trodden>,
    /// The squares being cleared in it.
    pub(crate) clearing: Vec<SpotId>,
    /// Those of the latest order, if anyone is to hear of them.
    pub(crate) events: Vec<Event>,
    pub(crate) is_heard: bool,
    /// Working room that is not in use.
    #[allow(clippy::vec_box, reason = "they are handed about for every move")]
    pub(crate) searches: Vec<Box<Search>>,
    pub(crate) router: Router,
    pub(crate) trail: Trail,
}

impl<'a> Battle<'a> {
    /// A fight that waits for the defender to deploy. The battlefield must [admit](Battlefield::admit) the setup.
    pub fn new(site: &'a Battlefield, setup: &'a Setup, dice: Stream) -> Battle<'a> {
        Battle::resume(site, setup, State::new(setup, site.parts()), dice)
    }

    /// Carries on from a state that this setup's events led to.
    pub fn resume(site: &'a Battlefield, setup: &'a Setup, state: State, dice: Stream) -> Battle<'a> {
        let profiles = |side| setup.armies[side].units.iter().map(|unit| Profile::both(unit, &site.rules)).collect();
        let access = Access::new(site, &state);
        Battle {
            site,
            setup,
            trodden: Vec::new(),
            clearing: Vec::new(),
            screens: screens(site, &state),
            presence: Presence::new(&site.field, &state),
            state,
            access,
            is_heard: true,
            router: Router::default(),
            trail: Trail::default(),
            dice,
            table: Vec::new(),
            rolls: 0,
            profiles: BySide::new(profiles),
            events: Vec::new(),
            searches: Vec::new(),
        }
    }

    pub fn site(&self) -> &'a Battlefield {
        self.site
    }

    pub fn may_deploy(&self, side: Side, spot: SpotId) -> bool {
        self.site.may_deploy(self.setup, side, spot)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn into_state(self) -> State {
        self.state
    }

    /// With the state, what it can be [resumed](Battle::resume) from.
    pub fn dice(&self) -> &Stream {
        &self.dice
    }

    /// Carries out an order of the side whose decision is pending, and all that follows until the next decision.
    pub fn give(&mut self, order: &Order) -> Result<&[Event], Refusal> {
        self.give_rolled(order, &[])
    }

    pub(crate) fn execute(&mut self, order: &Order) {
        match *order {
            Order::Deploy { unit, at, facing } => self.deploy(unit, at, facing),
            Order::Equip { unit, load } => self.emit(Event::Carrying { unit, load: Some(load) }),
            Order::Split { unit, ref figures } => self.emit(Event::Split { unit, figures: figures.clone() }),
            Order::Join { unit, into } => self.emit(Event::Joined { unit, into }),
            Order::Form { unit, formation, frontage } => self.form(unit, formation, frontage),
            Order::Charge { unit, target } => self.emit(Event::Charging { unit, target }),
            Order::Move { unit, goal, by } => self.advance(unit, goal, by),
            Order::Withdraw { unit, to } => self.withdraw(unit, to),
            Order::Face { unit, facing } => self.face(unit, facing),
            Order::Rally { unit } => self.rally(unit),
            Order::Drop { unit } => self.emit(Event::Carrying { unit, load: None }),
            Order::Open { unit, door } => self.work_door(unit, Event::Opened { door, by: unit, in_passing: false }),
            Order::Shut { unit, door } => self.work_door(unit, Event::Shut { door, by: unit }),
            Order::Shoot { unit, target } => self.shoot(unit, target),
            Order::Hurl { unit, foothold } => self.hurl(unit, foothold),
            Order::Topple { unit, foothold } => self.topple(unit, foothold),
            Order::Prepare { unit, kind, at, facing } => self.prepare(unit, kind, at, facing),
            Order::Plant { unit, kind, ref points } => self.plant(unit, kind, points),
            Order::Sow { unit, to } => self.sow(unit, to),
            Order::Throw { unit, foothold } => self.throw(unit, foothold),
            Order::Pour { unit, foothold } => self.pour(unit, foothold),
            Order::Blast { unit, target } => self.blast(unit, target),
            Order::Dismount { unit } => self.dismount(unit),
            Order::Stance { unit, clears, holds_fire } => self.emit(Event::Stance { unit, clears, holds_fire }),
            Order::Done => self.end_phase(),
            Order::GiveUp => self.give_up(self.state.pending.side, Cause::GaveUp),
            Order::Umpire(ruling) => self.rule(ruling),
        }
    }

    fn work_door(&mut self, unit: UnitId, event: Event) {
        self.emit(Event::Spent { unit, tenths: self.site.battle_rules.unbar });
        self.emit(event);
    }

    /// Changes the state, and all that is derived from it.
    pub(crate) fn emit(&mut self, event: Event) {
        let (site, field) = (self.site, &self.site.field);
        self.presence.apply(field, &mut self.state, &event);
        let mut refresh_lane = |lane| self.access.refresh_lane(site, &self.state, lane);
        match event {
            Event::Ruled(Ruling::Door { door: part, .. })
            | Event::Broke(part)
            | Event::Opened { door: part, .. }
            | Event::Shut { door: part, .. } => self.access.refresh_part(site, &self.state, part),
            Event::Filling { causeway, done: true, .. } => refresh_lane(causeway),
            Event::Raised { foothold, .. } | Event::Toppling { foothold, .. } => {
                refresh_lane(field.foothold(foothold).lane)
            }
            Event::Laid { ref spots, .. } => self.refresh_spots(spots),
            Event::Placed { .. } | Event::Removed(_) => {
                let all = self.state.fixtures.all();
                let nth = if let Event::Removed(id) = event { id.index() } else { all.len() - 1 };
                self.refresh_spots(&all[nth].spots.clone());
                self.screens = screens(site, &self.state);
            }
            Event::Cleared { spot, .. } => self.refresh_spots(&[spot]),
            Event::Noticed { obstacle, .. } if self.state.obstacle(obstacle).noticed_by.len() == 1 => {
                self.refresh_spots(&self.state.obstacle(obstacle).spots.clone());
            }
            _ => {}
        }
        if self.is_heard {
            self.events.push(event);
        }
    }

    /// Emits [`Event::Step`], sooner.
    #[inline]
    pub(crate) fn step(&mut self, figure: FigureId, to: SpotId) {
        self.presence.step(&self.site.field, &mut self.state, figure, to);
        if self.is_heard {
            self.events.push(Event::Step(figure, to));
        }
    }

    fn refresh_spots(&mut self, spots: &[SpotId]) {
        for &spot in spots {
            self.access.refresh_spot(self.site, &self.state, spot);
            self.presence.note_clutter(&self.site.field, &self.state, spot);
        }
    }

    #[inline]
    pub fn profile(&self, unit: &Unit) -> &Profile<'a> {
        &self.profiles[unit.side][unit.listed][usize::from(unit.dismounted)]
    }

    pub(crate) fn gait(&self, unit: &Unit) -> Gait {
        if matches!(unit.load, Some(Load::Ram | Load::Tower)) { Gait::Bulky } else { self.profile(unit).gait }
    }

    pub(crate) fn tolls_of(&mut self, unit: UnitId, scope: Scope) -> Arc<Tolls> {
        let unit = self.state.unit(unit);
        let traveller = Traveller { side: unit.side, gait: self.gait(unit), scope };
        self.access.tolls(self.site, &self.state, traveller)
    }

    /// A whole move, with what the unit carries.
    pub fn full_move(&self, unit: &Unit) -> Tenths {
        let (pace, battle_rules) = (self.profile(unit).pace, &self.site.battle_rules);
        match unit.load {
            Some(Load::Ram) => pace.min(battle_rules.ram_move),
            Some(Load::Tower) => pace.min(battle_rules.tower_move),
            Some(Load::Ladder | Load::Mantelets) => (f64::from(pace) * (1.0 - battle_rules.burden)).round() as Tenths,
            Some(Load::Grapple) | None => pace,
        }
    }

    pub fn move_left(&self, unit: &Unit) -> Tenths {
        if unit.doings.moved { 0 } else { self.full_move(unit).saturating_sub(unit.doings.spent) }
    }

    /// The spots of the enemies whom a man of this side could strike from here.
    #[inline]
    pub(crate) fn enemies_beside(&self, spot: SpotId, side: Side) -> impl Iterator<Item = SpotId> + '_ {
        let reached = move |link: &&escalade_navgraph::Link| {
            self.state.has_foe_at(link.to, side) && self.access.can_strike_along(self.site, link.crossing)
        };
        let links = if self.presence.may_have_foe_beside(spot, side) { self.site.field.links(spot) } else { &[] };
        links.iter().filter(reached).map(|link| link.to)
    }

    #[inline(always)]
    pub(crate) fn touches_enemy(&self, spot: SpotId, side: Side) -> bool {
        self.presence.may_have_foe_beside(spot, side) && self.has_enemy_beside(spot, side)
    }

    #[inline(never)]
    fn has_enemy_beside(&self, spot: SpotId, side: Side) -> bool {
        self.enemies_beside(spot, side).next().is_some()
    }

    #[inline]
    pub(crate) fn can_see(&self, from: SpotId, to: SpotId) -> bool {
        self.sight(from, to) != Sight::Blocked
    }

    #[inline]
    pub(crate) fn sight(&self, from: SpotId, to: SpotId) -> Sight {
        let field = &self.site.field;
        if self.state.before.night
            && field.spot(from).at.distance(field.spot(to).at) > self.site.battle_rules.night_sight_m
        {
            return Sight::Blocked;
        }
        let sight = field.sight(from, to, self.access.is_whole, |part| self.state.is_solid(part));
        let is_screened = sight != Sight::Blocked && self.screens.iter().any(|by| field.is_screened(from, to, by));
        if is_screened { Sight::Blocked } else { sight }
    }

    /// Whether any of its men is next to an enemy.
    pub fn is_engaged(&self, unit: &Unit) -> bool {
        self.state.spots(unit).any(|spot| self.touches_enemy(spot, unit.side))
    }

    /// None while it has no man on the field.
    #[inline]
    pub fn extent(&self, unit: &Unit) -> Option<Extent> {
        self.presence.extent(&self.site.field, &self.state, unit)
    }

    /// The middle of its men, on the plan.
    #[inline]
    pub fn centre(&self, unit: &Unit) -> DVec2 {
        self.extent(unit).map_or(DVec2::ZERO, |extent| extent.centre)
    }

    /// Whether all its men stand on the ground, where a unit can keep ranks.
    #[inline]
    pub fn is_in_the_open(&self, unit: &Unit) -> bool {
        self.extent(unit).is_none_or(|extent| extent.is_in_the_open)
    }

    /// Whether a man of one unit is within so many metres of a man of the other.
    pub(crate) fn are_within(&self, one: &Unit, other: &Unit, metres: f64) -> bool {
        let Some((ours, theirs)) = self.extent(one).zip(self.extent(other)) else { return false };
        let (at, reach) = (|spot| self.site.field.spot(spot).at, theirs.bounds.grown(metres + 1e-6));
        let near = |a, b| at(a).distance_squared(at(b)) <= metres * metres;
        reach.meets(ours.bounds)
            && (self.state.spots(one))
                .any(|a| reach.contains(at(a).truncate()) && self.state.spots(other).any(|b| near(a, b)))
    }

    /// The ids of the units with men that are `wanted`, to go through while the state changes.
    pub(crate) fn roll_call(&self, wanted: impl Fn(&Unit) -> bool) -> Vec<UnitId> {
        self.state.units.iter().filter(|unit| unit.men() > 0 && wanted(unit)).map(|unit| unit.id).collect()
    }
}

/// A man who has stepped into an obstacle in this move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trodden {
    pub figure: FigureId,
    pub obstacle: ObstacleId,
    pub against_points: bool,
}
