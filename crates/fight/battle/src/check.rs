//! Whether an order can be carried out. Nothing here rolls a die or changes the state.

use escalade_castle::PartId;
use escalade_navgraph::{FootholdId, Footing, INCH_M, LaneKind, SpotId};
use escalade_rules::{Fighters, Formation, Mount};
use escalade_terrain::DVec2;

use crate::{Battle, FigureId, Gait, Goal, Kind, Load, Nerve, ObstacleKind, Order, Phase, Refusal, Side, Unit, UnitId};

type Verdict = Result<(), Refusal>;

/// Posts this near to each other can join.
const JOIN_M: f64 = 6.0;
/// A man this near to a gate can work its bar or windlass.
const DOOR_REACH_M: f64 = 9.0;

pub(crate) fn require(holds: bool, otherwise: Refusal) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Battle<'_> {
    pub fn check(&self, order: &Order) -> Verdict {
        require(self.state.ending.is_none(), Refusal::Over)?;
        require(order.fits(self.state.pending.phase), Refusal::WrongPhase)?;
        let Some(unit) = order.unit() else {
            return if let Order::Umpire(ruling) = *order { self.check_ruling(ruling) } else { Ok(()) };
        };
        let unit = self.own(unit)?;
        require(unit.nerve != Nerve::Routing || matches!(order, Order::Rally { .. }), Refusal::Routing)?;
        let has = |kind| require(self.carries(unit, kind), Refusal::NoGear);
        match *order {
            Order::Deploy { at, facing, .. } => {
                check_direction(facing)?;
                require(self.site.may_deploy(self.setup, unit.side, at), Refusal::OutOfBounds)?;
                require(self.places_about(unit, at, facing.normalize()).is_some(), Refusal::OutOfBounds)
            }
            Order::Equip { load, .. } => self.check_equip(unit, load),
            Order::Split { ref figures, .. } => check_split(unit, figures),
            Order::Join { into, .. } => self.check_join(unit, self.own(into)?),
            Order::Form { formation, frontage, .. } => self.check_form(unit, formation, frontage),
            Order::Charge { target, .. } => self.check_charge(unit, self.enemy(target)?),
            Order::Move { goal, by, .. } => self.check_move(unit, goal, by),
            Order::Withdraw { to, .. } => self.check_move(unit, Goal::Spot(to), None),
            Order::Face { facing, .. } => {
                check_direction(facing)?;
                require(unit.led, Refusal::Leaderless)?;
                require(self.move_left(unit) >= self.site.battle_rules.turn.max(1), Refusal::Spent)
            }
            Order::Rally { .. } => {
                require(unit.is_disorganised(), Refusal::Steady)?;
                require(unit.doings.spent == 0 && !unit.doings.moved, Refusal::Spent)?;
                require(unit.led && self.can_be_rallied(unit), Refusal::Leaderless)?;
                require(!self.is_engaged(unit), Refusal::Engaged)
            }
            Order::Drop { .. } => require(unit.load.is_some(), Refusal::NoGear),
            Order::Open { door, .. } => self.check_door(unit, door, true),
            Order::Shut { door, .. } => self.check_door(unit, door, false),
            Order::Shoot { target, .. } => {
                let target = self.enemy(target)?;
                require(self.can_shoot(unit), Refusal::NoMissile)?;
                require(self.has_shot_at(unit, target), Refusal::NoShot)
            }
            Order::Hurl { foothold, .. } => {
                self.check_at_head(unit, foothold)?;
                require(self.stones(unit, foothold).is_some(), Refusal::NoShot)
            }
            Order::Topple { foothold, .. } => {
                self.check_at_head(unit, foothold)?;
                require(self.topple_score(unit, foothold).is_some(), Refusal::NoLadder)
            }
            Order::Blast { target, .. } => {
                let target = self.enemy(target)?;
                require(self.area_attack(unit).is_some(), Refusal::NoMissile)?;
                require(!self.blast_marks(unit, target).is_empty(), Refusal::NoShot)
            }
            Order::Pour { foothold, .. } => {
                require(unit.side == Side::Defender && self.state.gear.pots > 0, Refusal::NoGear)?;
                self.check_at_head(unit, foothold)
            }
            Order::Dismount { .. } => {
                require(self.profile(unit).fighters.mount == Mount::Horse, Refusal::NothingToDo)?;
                require(unit.doings.spent == 0 && !unit.doings.moved, Refusal::Spent)?;
                require(!self.is_engaged(unit), Refusal::Engaged)
            }
            Order::Prepare { kind, at, facing, .. } => {
                has(kind).and(check_direction(facing)).and(self.check_spot(at))?;
                require(!self.ground_to_prepare(unit, kind, at, facing).is_empty(), Refusal::OutOfBounds)
            }
            Order::Plant { kind, ref points, .. } => {
                has(kind).and(require(kind != ObstacleKind::Caltrops, Refusal::NoGear))?;
                require(!points.is_empty(), Refusal::NoSuchPlace)?;
                points.iter().try_for_each(|&point| check_direction(point))?;
                require(self.profile(unit).fighters.may_plant_spikes(), Refusal::Mounted)?;
                require(unit.home.is_some() && self.is_in_the_open(unit), Refusal::OutOfBounds)?;
                require(self.state.turn == 0 || self.move_left(unit) >= self.site.battle_rules.plant, Refusal::Spent)?;
                require(!self.is_engaged(unit), Refusal::Engaged)
            }
            Order::Sow { to, .. } => has(ObstacleKind::Caltrops).and(self.check_move(unit, Goal::Spot(to), None)),
            Order::Throw { foothold, .. } => has(ObstacleKind::Caltrops).and(self.check_at_head(unit, foothold)),
            Order::Stance { .. } | Order::Done | Order::GiveUp | Order::Umpire(_) => Ok(()),
        }
    }

    fn own(&self, id: UnitId) -> Result<&Unit, Refusal> {
        let unit = self.state.units.get(id.index());
        unit.filter(|unit| unit.side == self.state.pending.side && unit.men() > 0).ok_or(Refusal::NoSuchUnit)
    }

    /// One that is hidden is refused in the same words as one that does not exist.
    fn enemy(&self, id: UnitId) -> Result<&Unit, Refusal> {
        let unit = self.state.units.get(id.index());
        unit.filter(|unit| unit.side != self.state.pending.side && unit.men() > 0 && unit.seen).ok_or(Refusal::Unseen)
    }

    fn check_equip(&self, unit: &Unit, load: Load) -> Verdict {
        let can_carry = unit.load.is_none() && !self.profile(unit).fighters.is_cavalry();
        require(unit.side == Side::Attacker && can_carry && self.state.gear.count(load) > 0, Refusal::NoGear)
    }

    fn check_join(&self, post: &Unit, into: &Unit) -> Verdict {
        let [troop, other] = [post, into].map(|unit| &self.profile(unit).listed.troop);
        let joins_wedges = |name: &str| self.site.rules.people(name).is_ok_and(|people| people.joins_wedges);
        let is_grand_wedge = [post, into].iter().all(|unit| unit.formation == Formation::Wedge && unit.is_formed())
            && troop == other
            && troop.people.as_deref().is_some_and(joins_wedges);
        let is_alike = (post.listed == into.listed || is_grand_wedge) && post.dismounted == into.dismounted;
        require(post.id != into.id && is_alike && post.nerve == into.nerve, Refusal::BadPost)?;
        require(self.are_within(post, into, JOIN_M), Refusal::TooFar)
    }

    fn check_form(&self, unit: &Unit, formation: Formation, frontage: u32) -> Verdict {
        let fighters = Fighters { led: unit.led, ..self.profile(unit).fighters };
        require(unit.led || formation == Formation::ShieldRing, Refusal::Leaderless)?;
        let has_room = self.state.kind != Kind::Raid && self.is_in_the_open(unit);
        require(fighters.may_take(formation) && (has_room || !formation.is_close()), Refusal::BadFormation)?;
        require((1..=unit.men()).contains(&frontage), Refusal::BadFormation)?;
        if self.state.pending.phase == Phase::Move {
            let cost = self.share_of_move(unit, self.site.battle_rules.change_formation);
            require(self.move_left(unit) >= cost.max(1), Refusal::Spent)?;
            require(!self.is_engaged(unit), Refusal::Engaged)?;
        }
        Ok(())
    }

    fn check_charge(&self, unit: &Unit, target: &Unit) -> Verdict {
        require(unit.led, Refusal::Leaderless)?;
        require(unit.doings.charging.is_none() && unit.load.is_none(), Refusal::Spent)?;
        require(!self.is_engaged(unit), Refusal::Engaged)?;
        // A charge lands when it comes next to its target, which is one square short of it.
        let charge = self.site.battle_rules.charge;
        let flight = self.profile(unit).listed.troop.traits.flight.unwrap_or(0.0) * charge;
        let reach_m = ((f64::from(self.share_of_move(unit, charge)) / 10.0).max(flight) + 1.0) * INCH_M;
        require(self.are_within(unit, target, reach_m), Refusal::TooFar)
    }

    fn check_move(&self, unit: &Unit, goal: Goal, by: Option<FootholdId>) -> Verdict {
        require(self.move_left(unit) > 0, Refusal::Spent)?;
        let mut to_a_leader = false;
        match goal {
            Goal::Spot(spot) => self.check_spot(spot)?,
            Goal::Unit(other) => match self.own(other) {
                Ok(friend) => to_a_leader = self.state.officers(friend).next().is_some(),
                Err(_) => self.enemy(other).map(|_| ())?,
            },
            Goal::Part(part) => {
                require(self.site.lane_of(part).is_some(), Refusal::NoSuchPlace)?;
                require(self.state.is_solid(part), Refusal::NothingToDo)?;
            }
        }
        require(unit.led || to_a_leader, Refusal::Leaderless)?;
        let Some(by) = by else { return Ok(()) };
        require(by.index() < self.site.field.footholds().len(), Refusal::NoSuchPlace)?;
        require(self.can_scale(unit, by), Refusal::NoLadder)
    }

    fn check_spot(&self, spot: SpotId) -> Verdict {
        let spot = self.site.field.spots().get(spot.index());
        require(spot.is_some_and(|spot| spot.footing != Footing::None), Refusal::NoSuchPlace)
    }

    fn check_door(&self, unit: &Unit, door: PartId, opening: bool) -> Verdict {
        let field = &self.site.field;
        let lane = self.site.lane_of(door).map(|lane| field.lane(lane));
        let lane = lane.filter(|lane| matches!(lane.kind, LaneKind::Door { .. })).ok_or(Refusal::NoSuchPlace)?;
        let part = self.state.parts[door.index()];
        require(!part.fallen && (part.open && !part.ajar) != opening, Refusal::NothingToDo)?;
        require(unit.doings.spent < self.full_move(unit), Refusal::Spent)?;
        let [outer, inner] = [lane.middle()[0], lane.middle()[1]].map(|spot| field.spot(spot).at);
        let is_behind = |spot: SpotId| {
            let at = field.spot(spot).at;
            at.distance(inner) <= DOOR_REACH_M && at.distance(inner) < at.distance(outer)
        };
        require(self.state.spots(unit).any(is_behind), Refusal::TooFar)?;
        require(opening || self.can_shut(door), Refusal::Obstructed)
    }

    fn check_at_head(&self, unit: &Unit, foothold: FootholdId) -> Verdict {
        require(foothold.index() < self.site.field.footholds().len(), Refusal::NoSuchPlace)?;
        require(!unit.doings.acted && self.gait(unit) != Gait::Bulky, Refusal::Spent)?;
        require(self.men_at_head(unit, foothold).next().is_some(), Refusal::TooFar)
    }
}

fn check_direction(facing: DVec2) -> Verdict {
    require(facing.try_normalize().is_some(), Refusal::NoSuchPlace)
}

fn check_split(unit: &Unit, figures: &[FigureId]) -> Verdict {
    let taken = unit.figures.iter().filter(|figure| figures.contains(figure)).count();
    require(taken == figures.len() && taken >= 2 && unit.figures.len() >= taken + 2, Refusal::BadPost)
}
