//! A game that people play with real figures. They say what happened, and the engine keeps the count.

use escalade_base::text::counted;
use escalade_base::{Fault, Result};
use escalade_castle::PartId;
use escalade_navgraph::{FootholdId, INCH_M, SpotId};
use escalade_rules::{Attack, Cover, Rule, Situation};
use escalade_terrain::DVec2;
use serde::Deserialize;

use super::described::{Blows, Described, Stand};
use crate::{
    Battle, Blow, Climb, Event, FixtureId, Nerve, Order, Pending, Phase, Ruling, Shock, Side, TableRoll, Toppled, Unit,
    UnitId,
};

/// Something that has happened on the table. Dice that are left out are rolled for it.
#[derive(Clone, Debug, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Deed {
    Attack {
        unit: UnitId,
        target: UnitId,
        how: Described,
        dice: Vec<u8>,
        saves: Vec<u8>,
    },
    /// A check, or with `rally` an attempt to undo one.
    Morale {
        unit: UnitId,
        rally: bool,
        dice: Vec<u8>,
    },
    /// The unit has so many figures now.
    Count {
        unit: UnitId,
        figures: u32,
    },
    /// Its figures stand about this place, in inches along and in. On a ladder, they are at the nearest place for one.
    Put {
        unit: UnitId,
        #[ts(as = "[f64; 2]")]
        at: DVec2,
        on: Stand,
    },
    /// The ladder at a lettered place, from 0.
    Ladder {
        place: usize,
        raised: bool,
    },
    /// To a door, or else to the engine.
    Damage {
        #[ts(type = "number | null")]
        part: Option<PartId>,
        points: u32,
    },
    /// With the score as the players count it.
    EndTurn {
        score: u32,
    },
}

fn refused(cause: impl ToString) -> Fault {
    Fault::new(cause.to_string(), "look at the table again, and choose otherwise")
}

impl Battle<'_> {
    /// Nothing is changed if it is refused.
    pub fn do_by_hand(&mut self, deed: &Deed) -> Result<&[Event]> {
        if self.state.ending.is_some() {
            return Err(Fault::new("the game is over", "undo the last step, or begin another game"));
        }
        self.begin_order(&[], true);
        match *deed {
            Deed::Attack { unit, target, ref how, ref dice, ref saves } => {
                self.attack_by_hand([unit, target], how, [dice, saves])?
            }
            Deed::Morale { unit, rally, ref dice } => self.check_by_hand(unit, rally, dice)?,
            Deed::Count { unit, figures } => {
                let men = self.listed_unit(unit)?.men();
                self.rule_by_hand(match figures.checked_sub(men) {
                    Some(men) => Ruling::Restore { unit, men },
                    None => Ruling::Hurt { unit, men: men - figures },
                })?;
            }
            Deed::Put { unit, at, on } => self.put_by_hand(unit, at, on)?,
            Deed::Ladder { place, raised } => {
                let foothold =
                    self.site.field.footholds().get(place).ok_or_else(|| refused("there is no such place"))?;
                self.set_ladder(foothold.id, raised);
            }
            Deed::Damage { part: Some(part), points } => self.rule_by_hand(Ruling::Damage { part, points })?,
            Deed::Damage { part: None, points } => {
                self.state.fixtures.all().first().ok_or_else(|| refused("there is no engine"))?;
                let (unit, damage) = (UnitId::at(self.state.units.len() - 1), points);
                self.emit(Event::Hacked { unit, fixture: FixtureId::at(0), dice: Vec::new(), damage });
            }
            Deed::EndTurn { score } => match self.judge_table(score) {
                Some(ending) => self.emit(Event::Ended(ending)),
                None => self.begin_turn(),
            },
        }
        Ok(&self.events)
    }

    /// Gives a side the floor in any phase, so that a captain can give its orders. Before it moves, its charges go in.
    pub fn give_the_floor(&mut self, side: Side, phase: Phase) -> &[Event] {
        self.begin_order(&[], true);
        self.show_all();
        if phase == Phase::Move {
            self.make_charges(side);
        }
        self.emit(Event::Awaiting(Pending { side, phase }));
        &self.events
    }

    /// The morale that a unit must roll under, and why it must check at the end of this turn, if it must.
    pub fn morale_due(&self, unit: &Unit) -> (i32, Option<Shock>) {
        let is_liable = unit.men() > 0 && !self.profile(unit).listed.troop.traits.fearless;
        (self.morale(unit, Shock::FirstLoss), self.shock_of_losses(unit).filter(|_| is_liable))
    }

    /// An attack between two units, as players describe it. Figures that fell in this turn may still strike back.
    pub fn described(&self, [unit, target]: [UnitId; 2], how: &Described) -> Result<(Situation, Attack)> {
        let (unit, target) = (self.listed_unit(unit)?, self.listed_unit(target)?);
        let most = unit.men() + unit.doings.lost;
        if unit.side == target.side || target.men() == 0 {
            return Err(refused("the target must be an enemy on the table"));
        } else if !(1..=most).contains(&how.figures) || how.exposed == 0 {
            let remedy = format!("let from 1 to {most} strike, at 1 or more");
            return Err(Fault::new(format!("{} figures cannot strike at {}", how.figures, how.exposed), remedy));
        } else if !(0.0..1e4).contains(&how.range) || how.ranks.iter().any(|&ranks| ranks > 100) {
            return Err(refused("the range or the ranks cannot be right"));
        }
        let how = Described { exposed: how.exposed.min(target.men()), ..*how };
        let mut situation = how.situation(self.fighters(unit), self.fighters(target));
        if target.side == Side::Attacker && situation.target.cover == Cover::Battlements {
            // They face outward, and the garrison is behind them.
            (situation.target.cover, situation.fleeting) = (Cover::None, false);
        }
        Ok((situation, self.site.rules.attack(&situation)?))
    }

    /// The hits that these faces make. It is refused unless they are just the attack's dice.
    pub fn hits_of(&self, attack: &Attack, dice: &[u8]) -> Result<u32> {
        check_faces(dice, attack.dice / 100, attack.die.into())?;
        Ok(dice.iter().map(|&face| self.site.rules.hits(attack, face)).sum())
    }

    fn listed_unit(&self, id: UnitId) -> Result<&Unit> {
        let unit = self.state.units.get(id.index()).filter(|unit| unit.home.is_some());
        unit.ok_or_else(|| refused("that unit is not on the table"))
    }

    fn rule_by_hand(&mut self, ruling: Ruling) -> Result<()> {
        self.check(&Order::Umpire(ruling)).map_err(refused)?;
        self.rule(ruling);
        Ok(())
    }

    fn attack_by_hand(&mut self, units: [UnitId; 2], how: &Described, [dice, saves]: [&[u8]; 2]) -> Result<()> {
        let ((situation, attack), field, [unit, target]) = (self.described(units, how)?, &self.site.field, units);
        if !dice.is_empty() || !saves.is_empty() {
            let (hits, sides) = (self.hits_of(&attack, dice)?, self.site.rules.whole(Rule::SaveDie));
            if !saves.is_empty() {
                check_faces(saves, if attack.armour <= sides { hits } else { 0 }, sides)?;
            }
            self.table.push(TableRoll { nth: 0, faces: [dice, saves].concat() });
        }
        let strikers = self.state.unit(unit);
        let from = self.state.spots(strikers).next().or(strikers.home).ok_or_else(|| refused("they never came"))?;
        let mut victims: smallvec::SmallVec<_> = self.state.spots(self.state.unit(target)).collect();
        victims.sort_by_key(|&spot| crate::tenths(field.spot(spot).at.distance(field.spot(from).at)));
        victims.truncate(situation.target.figures as usize);
        if matches!(how.blows, Blows::Shots | Blows::Stones) {
            let missiles = if how.blows == Blows::Shots { how.figures } else { 0 };
            let point_blank = missiles > 0 && self.site.rules.is_point_blank(how.range);
            self.emit(Event::Shot { unit, missiles, point_blank, exposed: true });
        }
        let blow = Blow { unit, target, from, victims, situation };
        if let Some(aimed) = self.aim(&blow) {
            self.land(&blow, aimed, how.blows == Blows::Stones);
        }
        Ok(())
    }

    fn check_by_hand(&mut self, id: UnitId, is_rally: bool, dice: &[u8]) -> Result<()> {
        let unit = self.listed_unit(id)?;
        if unit.men() == 0 || (is_rally && unit.nerve == Nerve::Steady) {
            return Err(refused("that unit has no morale to test"));
        }
        let cause = self.shock_of_losses(unit).unwrap_or(Shock::FriendRouted);
        if !dice.is_empty() {
            check_faces(dice, 2, self.site.rules.whole(Rule::MoraleDie))?;
            self.table.push(TableRoll { nth: 0, faces: dice.into() });
        }
        if is_rally {
            self.rally(id);
        } else if self.shake(id, cause) {
            self.leave_the_fight(id);
        }
        Ok(())
    }

    fn put_by_hand(&mut self, id: UnitId, at: DVec2, on: Stand) -> Result<()> {
        const ASTRAY_M: f64 = 6.0 * INCH_M;
        self.listed_unit(id)?;
        let (site, field) = (self.site, &self.site.field);
        let frame = site.table.as_ref().ok_or_else(|| refused("this fight is not on a table"))?.top.frame;
        let point = Some(frame.world(at)).filter(|&point| frame.margin(point) >= 0.0);
        let point = point.ok_or_else(|| refused("that place is off the table"))?;
        let is_near = |spot: &SpotId| field.spot(*spot).plan().distance(point) <= ASTRAY_M && self.has_room(*spot);
        let spot = match on {
            Stand::Ladder | Stand::Tower => {
                field.nearest(point, field.footholds().iter().map(|it| it.foot).filter(is_near))
            }
            Stand::Wall => {
                let walks =
                    field.built_spots().filter(|&it| field.spot(it).is_under_sky() && site.is_over_the_wall(it));
                field.nearest(point, walks.filter(is_near))
            }
            _ => field.nearest_ground(point, ASTRAY_M, |spot| self.has_room(spot)),
        };
        let at = spot.ok_or_else(|| refused(format!("there is no {on} to stand on near there")))?;
        self.rule_by_hand(Ruling::Place { unit: id, at })?;
        let foothold = field.footholds().iter().find(|it| it.foot == at);
        if let Some(foothold) = foothold.filter(|_| matches!(on, Stand::Ladder | Stand::Tower)) {
            self.drop_ladder(id);
            let kind = if on == Stand::Tower { Climb::Tower } else { Climb::Ladder };
            self.emit(Event::Raised { unit: id, foothold: foothold.id, kind });
            let free: Vec<_> = self.rungs(foothold.id).filter(|&rung| self.state.occupant(rung).is_none()).collect();
            for (figure, rung) in self.state.unit(id).figures.clone().into_iter().zip(free) {
                self.emit(Event::Step(figure, rung));
            }
        }
        Ok(())
    }

    /// Those who were on a ladder that is down stand at its foot. The players roll for their fall.
    fn set_ladder(&mut self, foothold: FootholdId, raised: bool) {
        let field = &self.site.field;
        if raised {
            return self.emit(Event::Raised { unit: UnitId::at(0), foothold, kind: Climb::Ladder });
        }
        let unit = UnitId::at(self.state.units.len() - 1);
        self.emit(Event::Toppling { unit, foothold, roll: 0, needed: 0, result: Toppled::Down });
        let foot = field.foothold(foothold).foot;
        for figure in self.rungs(foothold).filter_map(|rung| self.state.occupant(rung)).collect::<Vec<_>>() {
            let is_free = |spot| self.state.occupant(spot).is_none() && field.share_ground(spot, foot);
            if let Some(ground) = field.nearest_ground(field.spot(foot).plan(), 24.0 * INCH_M, is_free) {
                self.emit(Event::Step(figure, ground));
            }
        }
    }
}

fn check_faces(faces: &[u8], wanted: u32, sides: i32) -> Result<()> {
    if let Some(face) = faces.iter().find(|&&face| !(1..=sides).contains(&face.into())) {
        Err(Fault::new(format!("{face} is not a face of a d{sides}"), "enter what each die shows"))
    } else if faces.len() != wanted as usize {
        let [wanted, given] = [counted(wanted, "die", "dice"), counted(faces.len() as u64, "face was", "faces were")];
        Err(Fault::new(format!("that roll takes {wanted}, and {given} entered"), "enter one face for each"))
    } else {
        Ok(())
    }
}
