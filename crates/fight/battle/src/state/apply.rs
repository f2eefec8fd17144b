//! The only code that changes a state.

use escalade_castle::PartId;
use escalade_navgraph::SpotId;

use super::{Causeway, Doings, Fate, Figure, FigureId, Ladder, Nerve, State, Unit, UnitId};
use crate::{Event, ObstacleId, Ruling, Shock, Side, Toppled};

impl State {
    /// The event's ids must be of this fight: see [`State::admits`].
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Turn(turn) => self.begin_turn(turn),
            Event::Awaiting(pending) => self.pending = pending,
            Event::Initiative { first, .. } => self.first = first,
            Event::Ended(ending) => self.ending = Some(ending),
            Event::Deployed { unit, home, ref spots } => {
                self.unit_mut(unit).home = Some(home);
                let figures = self.unit(unit).figures.clone();
                figures.iter().for_each(|&figure| self.place(figure, None));
                figures.iter().zip(spots).for_each(|(&figure, &spot)| self.place(figure, Some(spot)));
            }
            Event::Step(figure, spot) => self.place(figure, Some(spot)),
            Event::Entered(_, lane) => match self.traffic.iter_mut().find(|(used, _)| *used == lane) {
                Some((_, men)) => *men += 1,
                None => self.traffic.push((lane, 1)),
            },
            Event::Split { unit, ref figures } => self.split(unit, figures),
            Event::Joined { unit, into } => self.join(unit, into),
            Event::Lost(figure, fate) => {
                self.place(figure, None);
                self.set_fate(figure, Some(fate));
                self.last_loss = self.turn;
                let unit = self.unit_mut(self.figure(figure).unit);
                unit.figures.retain(|&other| other != figure);
                unit.doings.lost += 1;
            }
            Event::Restored(figure, spot) => self.restore(figure, spot),
            Event::Carrying { unit, load } => {
                if let Some(left) = load.map(|load| self.gear.count_mut(load)) {
                    *left = left.saturating_sub(1);
                }
                self.unit_mut(unit).load = load;
            }
            Event::Laid { unit, kind, ref points, ref spots } => self.lay(unit, kind, points, spots),
            Event::Noticed { unit, obstacle } => self.obstacles[obstacle.index()].noticed_by.push(unit),
            Event::Cleared { spot, .. } => self.clear(spot),
            Event::Placed { fixture, ref spots } => self.fixtures.place(fixture, spots, self.turn),
            Event::Hacked { fixture, damage, .. } => self.fixtures.harm(fixture, damage),
            Event::Removed(fixture) => self.fixtures.remove(fixture),
            Event::Burgled { theft, .. } => self.burglary.thefts.push(theft),
            Event::Spied { raider, roll, needs, .. } => {
                let spot = self.units.get(raider.index()).and_then(|raider| self.spots(raider).next());
                let sighting = spot.filter(|_| roll <= needs).map(|spot| (spot, self.turn));
                self.burglary.sighting = sighting.or(self.burglary.sighting);
            }
            Event::Trapped { passage, .. } => self.sprung.push(passage),
            Event::Alarmed { step, .. } => (self.burglary.alarm, self.burglary.risen) = (step, self.turn),
            Event::Arrived { unit } => {
                self.last_loss = self.turn;
                let unit = self.unit_mut(unit);
                (unit.figures, unit.doings.arrived) = (std::mem::take(&mut unit.awaited), true);
            }
            _ => {
                self.apply_to_unit(event);
                self.apply_to_works(event);
            }
        }
    }

    fn apply_to_unit(&mut self, event: &Event) {
        let Some(unit) = event.unit().map(|unit| self.unit_mut(unit)) else { return };
        match *event {
            Event::Spent { tenths, .. } => unit.doings.spent = unit.doings.spent.saturating_add(tenths),
            Event::Moved { retiring, .. } => (unit.doings.moved, unit.doings.retiring) = (true, retiring),
            Event::Faced { facing, .. } => unit.facing = facing,
            Event::Formed { formation, frontage, .. } => (unit.formation, unit.frontage) = (formation, frontage.max(1)),
            Event::Charging { target, .. } => unit.doings.charging = Some(target),
            Event::Tripped { stair, .. } => unit.known_trip_steps.push(stair),
            Event::Seen { seen, .. } => unit.seen = seen,
            Event::Shot { missiles, point_blank, exposed, .. } => {
                unit.missiles_spent = unit.missiles_spent.saturating_add(missiles);
                (unit.doings.acted, unit.doings.shot, unit.doings.point_blank) = (true, missiles > 0, point_blank);
                unit.doings.exposed = exposed;
            }
            Event::Wounded { wounds, .. } | Event::Ruled(Ruling::Wounds { wounds, .. }) => unit.wounds = wounds,
            Event::Healed { .. } => unit.healings += 1,
            Event::Engaged { rounds, .. } => unit.rounds_engaged = rounds,
            Event::SetToBreak { part, .. } => unit.doings.breaking = Some(part),
            Event::Toppling { .. } | Event::Poured { .. } => (unit.doings.acted, unit.doings.exposed) = (true, true),
            Event::Blasted { .. } => {
                (unit.blasts, unit.doings.acted, unit.doings.exposed) = (unit.blasts + 1, true, true)
            }
            Event::Dismounted { .. } => unit.dismounted = true,
            Event::Stance { clears, holds_fire, .. } => (unit.clears, unit.holds_fire) = (clears, holds_fire),
            Event::Morale { nerve, cause, .. } if cause != Shock::AtBay => unit.nerve = nerve,
            Event::Disorganised { disorganised, .. } => unit.broken_up = disorganised,
            Event::Led { led, .. } => unit.led = led,
            Event::Ruled(Ruling::Nerve { nerve, .. }) => unit.nerve = nerve,
            Event::Ruled(Ruling::Modify { favour, .. }) => unit.favour = favour,
            _ => {}
        }
    }

    fn apply_to_works(&mut self, event: &Event) {
        match *event {
            Event::Battered { part, damage, .. }
            | Event::Loosed { part: Some(part), damage, .. }
            | Event::Ruled(Ruling::Damage { part, points: damage }) => {
                let part = &mut self.parts[part.index()];
                part.damage = part.damage.saturating_add(damage);
            }
            Event::Broke(part) => {
                self.parts[part.index()].fallen = true;
                self.parts_broken += 1;
            }
            Event::Opened { door, by, in_passing } => self.set_door(door, true, in_passing.then_some(by)),
            Event::Shut { door, .. } => self.set_door(door, false, None),
            Event::Ruled(Ruling::Door { door, open }) => self.set_door(door, open, None),
            Event::Poured { .. } => self.gear.pots = self.gear.pots.saturating_sub(1),
            Event::Filling { causeway, labour, done, .. } => {
                self.causeways.retain(|other| other.lane != causeway);
                self.causeways.push(Causeway { lane: causeway, labour, done });
            }
            Event::Raised { foothold, kind, .. } => {
                self.ladders.retain(|ladder| ladder.foothold != foothold);
                self.ladders.push(Ladder { foothold, kind, raised: true });
            }
            Event::Toppling { foothold, result, .. } => self.ladders.retain_mut(|ladder| {
                ladder.raised &= ladder.foothold != foothold || result == Toppled::Held;
                ladder.foothold != foothold || result != Toppled::Broken
            }),
            _ => {}
        }
    }

    fn set_door(&mut self, door: PartId, open: bool, ajar_for: Option<UnitId>) {
        let part = &mut self.parts[door.index()];
        (part.open, part.ajar) = (open, ajar_for.is_some());
        self.ajar.retain(|&(other, _)| other != door);
        self.ajar.extend(ajar_for.map(|unit| (door, unit)));
    }

    fn begin_turn(&mut self, turn: u32) {
        self.turn = turn;
        self.traffic.clear();
        for unit in &mut self.units {
            unit.turns_routing = if unit.nerve == Nerve::Routing { unit.turns_routing + 1 } else { 0 };
            unit.turns_leaderless = if unit.led { 0 } else { unit.turns_leaderless + 1 };
            unit.last_turn = std::mem::take(&mut unit.doings);
            self.figure_turns += unit.figures.len() as u64;
        }
    }

    /// What [`Event::Step`] does.
    #[inline]
    pub(crate) fn place(&mut self, figure: FigureId, spot: Option<SpotId>) {
        if let Some(left) = std::mem::replace(&mut self.figures[figure.index()].spot, spot) {
            self.occupants.set(left, None);
        }
        if let Some(spot) = spot {
            self.occupants.set(spot, Some(figure));
        }
    }

    fn set_fate(&mut self, figure: FigureId, fate: Option<Fate>) {
        let figure = &mut self.figures[figure.index()];
        let fates = &mut self.fates[figure.side];
        std::mem::replace(&mut figure.fate, fate).into_iter().for_each(|old| fates[old as usize] -= 1);
        fate.into_iter().for_each(|new| fates[new as usize] += 1);
    }

    fn restore(&mut self, figure: FigureId, spot: SpotId) {
        self.set_fate(figure, None);
        self.place(figure, Some(spot));
        let unit = &mut self.units[self.figures[figure.index()].unit.index()];
        unit.figures.push(figure);
        unit.figures.sort_by_key(|figure| super::rank(self.figures[figure.index()].role));
        unit.mustered = unit.mustered.max(unit.men());
        unit.doings.lost = unit.doings.lost.saturating_sub(1);
    }

    /// A post takes its share of the unit's losses and spent missiles with it, so that splitting gains nothing.
    fn split(&mut self, from: UnitId, figures: &[FigureId]) {
        let id = UnitId::at(self.units.len());
        let parent = self.unit_mut(from);
        let share = |whole: u32| (u64::from(whole) * figures.len() as u64 / parent.figures.len() as u64) as u32;
        let (mustered, missiles_spent) = (share(parent.mustered), share(parent.missiles_spent));
        parent.mustered -= mustered;
        parent.missiles_spent -= missiles_spent;
        let figures: Vec<_> = parent.figures.extract_if(.., |figure| figures.contains(figure)).collect();
        let doings = Doings { lost: 0, ..parent.doings };
        let post = Unit { id, figures, mustered, missiles_spent, doings, load: None, wounds: 0, ..parent.clone() };
        post.figures.iter().for_each(|figure| self.figures[figure.index()].unit = id);
        self.units.push(post);
    }

    fn join(&mut self, post: UnitId, into: UnitId) {
        let post = self.unit_mut(post);
        let figures = std::mem::take(&mut post.figures);
        let (mustered, missiles_spent, doings) = (std::mem::take(&mut post.mustered), post.missiles_spent, post.doings);
        figures.iter().for_each(|figure| self.figures[figure.index()].unit = into);
        let unit = &mut self.units[into.index()];
        unit.figures.extend(figures);
        unit.figures.sort_by_key(|figure| super::rank(self.figures[figure.index()].role));
        unit.mustered += mustered;
        unit.missiles_spent = unit.missiles_spent.saturating_add(missiles_spent);
        unit.doings.spent = unit.doings.spent.max(doings.spent);
        unit.doings.moved |= doings.moved;
    }

    /// Takes off the field all that a side does not know of. It is for imagined fights, which are not recorded.
    pub(crate) fn forget_hidden(&mut self, side: Side) {
        for id in self.units_of(side.other()).filter(|unit| !unit.seen).map(|unit| unit.id).collect::<Vec<_>>() {
            self.unit(id).figures.clone().into_iter().for_each(|figure| self.place(figure, None));
            self.unit_mut(id).home = None;
        }
        for id in (0..self.obstacles.len()).map(ObstacleId::at) {
            if !self.units_of(side).any(|unit| self.has_noticed(unit.id, id)) {
                self.obstacle(id).spots.clone().into_iter().for_each(|spot| self.clear(spot));
            }
        }
    }

    fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.units[id.index()]
    }

    /// Whether an event from a file names only things that this fight has, so that applying it cannot go wrong.
    pub fn admits(&self, event: &Event, spots: usize) -> bool {
        let unit = |id: UnitId| id.index() < self.units.len();
        let living = |id: FigureId| {
            let is_on = |figure: &Figure| figure.fate.is_none() && self.unit(figure.unit).awaited.is_empty();
            self.figures.get(id.index()).is_some_and(is_on)
        };
        event.unit().is_none_or(unit)
            && event.part().is_none_or(|part| part.index() < self.parts.len())
            && event.spots().iter().all(|spot| spot.index() < spots)
            && match *event {
                Event::Noticed { obstacle, .. } => obstacle.index() < self.obstacles.len(),
                Event::Placed { fixture, .. } => fixture.is_sound(),
                Event::Hacked { fixture, .. } | Event::Loosed { fixture, .. } | Event::Removed(fixture) => {
                    fixture.index() < self.fixtures.all().len()
                }
                Event::Arrived { unit } => self.unit(unit).figures.is_empty() && !self.unit(unit).awaited.is_empty(),
                Event::Step(figure, spot) => living(figure) && self.occupant(spot).is_none(),
                Event::Restored(figure, spot) => {
                    self.figures.get(figure.index()).is_some_and(|it| it.fate.is_some())
                        && self.occupant(spot).is_none()
                }
                Event::Deployed { unit, spots: ref places, .. } => {
                    let is_free = |&spot: &SpotId| self.unit_at(spot).is_none_or(|other| other.id == unit);
                    let is_new = |index: usize| !places[..index].contains(&places[index]);
                    places.len() == self.unit(unit).figures.len()
                        && places.iter().all(is_free)
                        && (0..places.len()).all(is_new)
                }
                Event::Entered(figure, _) | Event::Lost(figure, _) => living(figure),
                Event::Split { unit, ref figures } => {
                    let own = &self.unit(unit).figures;
                    !figures.is_empty() && own.iter().filter(|id| figures.contains(id)).count() == figures.len()
                }
                Event::Healed { hero: other, .. }
                | Event::Joined { into: other, .. }
                | Event::Charging { target: other, .. } => unit(other),
                Event::Attack(ref strike) => unit(strike.target),
                _ => true,
            }
    }
}
