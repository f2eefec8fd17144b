//! A commander's place at the table: what his side knows, and the means to give its orders.

use std::fmt;

use escalade_base::Stream;
use escalade_castle::PartId;
use escalade_navgraph::{FootholdId, LaneId, SpotId, Tenths};
use escalade_rules::{AreaAttack, Army, Role};
use escalade_terrain::DVec2;

use crate::{
    Battle, Battlefield, Before, Event, Extent, FixtureId, Gear, Kind, Ladder, ObstacleKind, Order, PartState, Phase,
    Placed, Profile, Refusal, Side, Tally, Unit, UnitId,
};

/// Hears of each order that is carried out.
pub trait Scribe {
    /// `why` is the giver's reason, in a line.
    fn note(&mut self, side: Side, order: &Order, why: fmt::Arguments<'_>, events: &[Event]);

    /// Otherwise he is told of no event, and the fight is quicker.
    fn wants_events(&self) -> bool {
        true
    }
}

/// For fights of which only the end matters.
#[derive(Clone, Copy, Debug)]
pub struct Unrecorded;

impl Scribe for Unrecorded {
    fn note(&mut self, _: Side, _: &Order, _: fmt::Arguments<'_>, _: &[Event]) {}

    fn wants_events(&self) -> bool {
        false
    }
}

/// The castle, its damage and both army lists are known to both sides. Where an enemy unit is, and how it stands, is
/// known only while it is seen.
pub struct Seat<'s, 'a> {
    battle: &'s mut Battle<'a>,
    scribe: &'s mut dyn Scribe,
    side: Side,
    /// The units that it may order, if not all. It can then neither end the phase nor give up.
    only: Option<&'s [UnitId]>,
    /// Why its holder would have given up, had he the right.
    counsel: Option<String>,
}

impl<'s, 'a> Seat<'s, 'a> {
    /// The seat of the side whose decision is pending.
    pub fn pending(battle: &'s mut Battle<'a>, scribe: &'s mut dyn Scribe) -> Self {
        Seat { side: battle.state.pending.side, battle, scribe, only: None, counsel: None }
    }

    /// The same seat, for one who has been handed only some of the side's units.
    #[must_use]
    pub fn over(self, units: &'s [UnitId]) -> Self {
        Seat { only: Some(units), ..self }
    }

    /// The reason for giving up, if one who holds only [some units](Seat::over) has tried to.
    pub fn into_counsel(self) -> Option<String> {
        self.counsel
    }

    pub fn give(&mut self, order: &Order, why: fmt::Arguments<'_>) -> Result<(), Refusal> {
        if self.only.is_some() && *order == Order::GiveUp {
            self.counsel = Some(why.to_string());
        }
        self.check(order)?;
        self.battle.carry_out(order, &[], self.scribe.wants_events());
        self.scribe.note(self.side, order, why, &self.battle.events);
        Ok(())
    }

    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        self.check_right(order).and_then(|()| self.battle.check(order))
    }

    fn check_right(&self, order: &Order) -> Result<(), Refusal> {
        let is_his = |units: &[UnitId]| order.unit().is_some_and(|unit| units.contains(&unit));
        match order {
            Order::Umpire(_) => Err(Refusal::WrongPhase),
            _ if self.battle.state.pending.side != self.side => Err(Refusal::WrongPhase),
            _ if !self.only.is_none_or(is_his) => Err(Refusal::NoSuchUnit),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        self.battle.state.kind
    }

    pub fn phase(&self) -> Phase {
        self.battle.state.pending.phase
    }

    #[inline]
    pub fn turn(&self) -> u32 {
        self.battle.state.turn
    }

    #[inline]
    pub fn site(&self) -> &'a Battlefield {
        self.battle.site
    }

    /// Of the side's own men.
    pub fn tally(&self) -> Tally {
        self.battle.state.tally(self.side)
    }

    /// What the side has not yet handed out or used.
    pub fn gear(&self) -> Gear {
        let gear = self.battle.state.gear;
        if self.side == Side::Attacker { Gear { pots: 0, ..gear } } else { Gear { pots: gear.pots, ..Gear::default() } }
    }

    pub fn army(&self, side: Side) -> &'a Army {
        &self.battle.setup.armies[side]
    }

    pub fn before(&self) -> &'a Before {
        &self.battle.setup.before
    }

    /// How far a raid by stealth has got.
    pub fn burglary(&self) -> &crate::BurglaryProgress {
        &self.battle.state.burglary
    }

    pub fn may_deploy(&self, spot: SpotId) -> bool {
        self.site().may_deploy(self.battle.setup, self.side, spot)
    }

    /// A copy of the fight to try plans in, with other dice. It holds nothing that the side does not know: unseen
    /// enemies are put where it would guess.
    pub fn imagine(&self, dice: Stream) -> Battle<'a> {
        self.battle.imagined_by(self.side, dice)
    }

    pub fn carries(&self, unit: &Unit, kind: ObstacleKind) -> bool {
        self.battle.carries(unit, kind)
    }

    /// The obstacle on a spot, if the side knows of it.
    pub fn obstacle_at(&self, spot: SpotId) -> Option<ObstacleKind> {
        let state = &self.battle.state;
        let known = state.obstacle_at(spot).filter(|&id| self.own_units().any(|unit| state.has_noticed(unit.id, id)));
        known.map(|id| state.obstacle(id).kind)
    }

    /// The unit's area attack, if it can use it now.
    #[inline]
    pub fn area_attack(&self, unit: &Unit) -> Option<&'a AreaAttack> {
        self.battle.area_attack(unit)
    }

    #[inline]
    pub fn own_units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.battle.state.units_of(self.side)
    }

    #[inline]
    pub fn enemies(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.battle.state.units_of(self.side.other()).filter(|unit| unit.seen)
    }

    /// A unit that still has men, if it is the side's own or is in sight.
    #[inline]
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        let unit = self.battle.state.units.get(id.index())?;
        (unit.men() > 0 && (unit.side == self.side || unit.seen)).then_some(unit)
    }

    /// Whether a unit has no men left on the field, which both sides learn.
    pub fn is_gone(&self, id: UnitId) -> bool {
        self.battle.state.units.get(id.index()).is_none_or(|unit| unit.men() == 0)
    }

    /// The id that the next post will take.
    pub fn next_unit(&self) -> UnitId {
        UnitId::at(self.battle.state.units.len())
    }

    #[inline]
    pub fn unit_at(&self, spot: SpotId) -> Option<&Unit> {
        self.unit(self.battle.state.unit_at(spot)?.id)
    }

    #[inline]
    pub fn spots<'u>(&'u self, unit: &'u Unit) -> impl Iterator<Item = SpotId> + Clone + 'u {
        self.battle.state.spots(unit)
    }

    pub fn senior_officer(&self, unit: &Unit) -> Option<Role> {
        self.battle.state.officers(unit).next()
    }

    #[inline]
    pub fn profile(&self, unit: &Unit) -> &Profile<'a> {
        self.battle.profile(unit)
    }

    /// None while it has no man on the field.
    #[inline]
    pub fn extent(&self, unit: &Unit) -> Option<Extent> {
        self.battle.extent(unit)
    }

    #[inline]
    pub fn centre(&self, unit: &Unit) -> DVec2 {
        self.battle.centre(unit)
    }

    /// Whether men on two spots could see each other.
    pub fn can_see(&self, from: SpotId, to: SpotId) -> bool {
        self.battle.can_see(from, to)
    }

    #[inline]
    pub fn is_engaged(&self, unit: &Unit) -> bool {
        self.battle.is_engaged(unit)
    }

    #[inline]
    pub fn is_in_the_open(&self, unit: &Unit) -> bool {
        self.battle.is_in_the_open(unit)
    }

    #[inline]
    pub fn move_left(&self, unit: &Unit) -> Tenths {
        self.battle.move_left(unit)
    }

    /// Whether it has missiles left, and has neither used this turn nor to reload.
    #[inline]
    pub fn can_shoot(&self, unit: &Unit) -> bool {
        self.battle.can_shoot(unit)
    }

    #[inline]
    pub fn has_missiles(&self, unit: &Unit) -> bool {
        self.battle.missiles_left(unit) > 0
    }

    /// Whether one of a few men along the unit has a shot. It is much quicker than an order that is refused.
    pub fn has_fair_shot_at(&self, unit: UnitId, target: UnitId) -> bool {
        self.unit(unit).zip(self.unit(target)).is_some_and(|(unit, target)| self.battle.has_fair_shot_at(unit, target))
    }

    pub fn can_scale(&self, unit: &Unit, foothold: FootholdId) -> bool {
        self.battle.can_scale(unit, foothold)
    }

    /// The roll on a d10 with which the unit would throw this ladder down.
    pub fn topple_score(&self, unit: &Unit, foothold: FootholdId) -> Option<u32> {
        self.battle.topple_score(unit, foothold)
    }

    /// Both sides know of every fixture. None before the first order has set the scene.
    pub fn fixture(&self, id: FixtureId) -> Option<&Placed> {
        self.battle.state.fixtures.all().get(id.index())
    }

    /// Whether any of the side's units has still to arrive.
    pub fn awaits(&self) -> bool {
        self.battle.state.awaits(self.side)
    }

    pub fn ladders(&self) -> &[Ladder] {
        &self.battle.state.ladders
    }

    /// All the work done so far on crossings of the ditch.
    pub fn labour(&self) -> u32 {
        self.battle.state.causeways.iter().map(|causeway| causeway.labour).sum()
    }

    #[inline]
    pub fn part(&self, part: PartId) -> PartState {
        self.battle.state.parts[part.index()]
    }

    /// Whether nothing but doors has fallen.
    pub fn is_castle_whole(&self) -> bool {
        self.battle.access.is_whole
    }

    /// Whether men can pass along it now, with nothing to open, break or fill.
    #[inline]
    pub fn is_open(&self, lane: LaneId) -> bool {
        self.battle.access.is_open(lane)
    }

    /// About how far one of the side's units has to go from a spot to a goal, with no ladder. A gate to break or a
    /// ditch to fill counts as a long way round.
    pub fn distance(&mut self, unit: UnitId, from: SpotId, goal: SpotId) -> Option<Tenths> {
        self.nearest(unit, &[from], goal).map(|(distance, _)| distance)
    }

    /// Of some spots, the one from which that [distance](Seat::distance) is least.
    pub fn nearest(&mut self, unit: UnitId, from: &[SpotId], goal: SpotId) -> Option<(Tenths, SpotId)> {
        let route = self.battle.route(self.unit(unit).filter(|unit| unit.side == self.side)?.id, goal, from)?;
        from.iter().filter_map(|&spot| Some((route.distance(spot)?, spot))).min()
    }
}
