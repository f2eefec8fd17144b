//! Checking a ruling, and carrying it out.

use std::collections::{BTreeSet, VecDeque};

use escalade_navgraph::{LaneKind, SpotId};
use escalade_rules::{Attack, Rule};

use crate::check::require;
use crate::{Battle, Blow, Cause, Event, Fate, FigureId, Refusal, Ruling, UnitId};

impl Battle<'_> {
    pub(crate) fn check_ruling(&self, ruling: Ruling) -> Result<(), Refusal> {
        require(ruling.unit().is_none_or(|unit| unit.index() < self.state.units.len()), Refusal::NoSuchUnit)?;
        require(ruling.part().is_none_or(|part| part.index() < self.state.parts.len()), Refusal::NoSuchPlace)?;
        let men = |unit| self.state.unit(unit).men();
        match ruling {
            Ruling::Restore { unit, men } => {
                require(men > 0 && self.lost_of(unit).next().is_some(), Refusal::NothingToDo)?;
                require(self.returning(unit, men).is_some(), Refusal::Obstructed)
            }
            _ if ruling.unit().is_some_and(|unit| men(unit) == 0) => Err(Refusal::NoSuchUnit),
            Ruling::Place { unit, at } => {
                require(at.index() < self.site.field.spots().len(), Refusal::NoSuchPlace)?;
                require(self.room_about(at, men(unit) as usize).is_some(), Refusal::Obstructed)
            }
            Ruling::Wounds { unit, wounds } => {
                let unit = self.state.unit(unit);
                require(
                    wounds != unit.wounds && wounds < self.site.rules.wounds(&self.profile(unit).fighters),
                    Refusal::NothingToDo,
                )
            }
            Ruling::Hurt { men, .. } => require(men > 0, Refusal::NothingToDo),
            Ruling::Damage { part, points } => require(points > 0 && self.state.stands(part), Refusal::NothingToDo),
            Ruling::Door { door, open } => {
                require(self.site.part(door).door().is_some(), Refusal::NoSuchPlace)?;
                require(self.state.stands(door) && self.state.is_solid(door) == open, Refusal::NothingToDo)?;
                require(open || self.can_shut(door), Refusal::Obstructed)
            }
            Ruling::Put { kind, side, at } => {
                require(at.index() < self.site.field.spots().len(), Refusal::NoSuchPlace)?;
                require(!self.spots_under(&self.fixture_on(kind, side, at)).is_empty(), Refusal::NoSuchPlace)
            }
            Ruling::Remove { at } => require(self.state.fixtures.at(at).is_some(), Refusal::NothingToDo),
            Ruling::Nerve { .. } | Ruling::Modify { .. } | Ruling::End { .. } => Ok(()),
        }
    }

    pub(crate) fn rule(&mut self, ruling: Ruling) {
        match ruling {
            Ruling::Damage { part, .. } => self.harm(Event::Ruled(ruling), part),
            _ => self.emit(Event::Ruled(ruling)),
        }
        match ruling {
            Ruling::Place { unit, at } => {
                let spots = self.room_about(at, self.state.unit(unit).figures.len()).unwrap_or_default();
                self.emit(Event::Deployed { unit, home: self.state.unit(unit).home.unwrap_or(at), spots });
            }
            Ruling::Hurt { unit, men } => {
                let fallen: Vec<_> = self.state.unit(unit).figures.iter().take(men as usize).copied().collect();
                fallen.into_iter().for_each(|figure| self.emit(Event::Lost(figure, Fate::Killed)));
            }
            Ruling::Restore { unit, men } => {
                for (figure, spot) in self.returning(unit, men).unwrap_or_default() {
                    self.emit(Event::Restored(figure, spot));
                }
            }
            Ruling::Put { kind, side, at } => self.put(self.fixture_on(kind, side, at)),
            Ruling::Remove { at } => {
                self.state.fixtures.id_at(at).into_iter().for_each(|id| self.emit(Event::Removed(id)))
            }
            Ruling::End { winner } => return self.give_up(winner.other(), Cause::Umpire),
            _ => {}
        }
        if self.state.turn > 0 {
            self.look_about(1);
        }
    }

    /// The attack that a blow would roll, with the umpire's modifier. None if the rules forbid it.
    #[inline]
    pub fn attack(&self, blow: &Blow) -> Option<Attack> {
        let rules = &self.site.rules;
        let mut attack = rules.attack(&blow.situation).ok()?;
        let favour = i32::from(self.state.unit(blow.unit).favour.edge);
        if let Some(edge) = attack.edge.filter(|_| favour != 0) {
            let [least, most] = [Rule::EdgeLeast, Rule::EdgeMost].map(|id| rules.number(id) as i32);
            let favoured = (edge + favour).max(least).min(most);
            let strikers = if attack.dice == 0 { 0 } else { blow.situation.strikers() };
            (attack.edge, attack.dice) = (Some(favoured), rules.dice(strikers, favoured));
        }
        Some(attack)
    }

    fn lost_of(&self, unit: UnitId) -> impl Iterator<Item = FigureId> {
        let lost = self.state.figures.iter().enumerate().filter(move |(_, man)| man.unit == unit && man.fate.is_some());
        lost.rev().map(|(place, _)| FigureId::at(place))
    }

    /// The men who would come back, each with a spot by his fellows or else where they deployed.
    fn returning(&self, id: UnitId, men: u32) -> Option<Vec<(FigureId, SpotId)>> {
        let (unit, lost) = (self.state.unit(id), self.lost_of(id).take(men as usize).collect::<Vec<_>>());
        let spots = self.room_about(self.state.spots(unit).next().or(unit.home)?, lost.len())?;
        Some(lost.into_iter().zip(spots).collect())
    }

    /// So many free spots, the nearest that can be walked to from `at`.
    fn room_about(&self, at: SpotId, men: usize) -> Option<Vec<SpotId>> {
        let field = &self.site.field;
        let (mut queue, mut found, mut room) = (VecDeque::from([at]), BTreeSet::from([at]), Vec::new());
        while room.len() < men {
            let spot = queue.pop_front()?;
            if self.state.occupant(spot).is_none() && self.has_room(spot) {
                room.push(spot);
            }
            let walked = field.links(spot).iter().filter(|link| match field.lane(link.crossing.lane()).kind {
                LaneKind::Door { part, .. } => !self.site.is_barrier(part) || !self.state.is_solid(part),
                _ => self.access.is_open(link.crossing.lane()),
            });
            queue.extend(walked.map(|link| link.to).filter(|&to| found.insert(to)));
        }
        Some(room)
    }
}
