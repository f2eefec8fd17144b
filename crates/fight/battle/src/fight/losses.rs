//! Rolling a blow, and taking the fallen off the field.

use escalade_navgraph::{Footing, INCH_M, SpotId};
use escalade_rules::{Attack, Fighters, Kind, Role, Roll};

use super::Blow;
use crate::{Battle, Event, Fate, FigureId, FixtureKind, Strike, UnitId};

/// A man who falls and lives comes to rest within this of the spot below him.
const TUMBLE_M: f64 = 12.0 * INCH_M;

/// A blow whose dice have been rolled, and the men who stood under it then.
pub(crate) struct Aimed {
    attack: Attack,
    roll: Roll,
    victims: smallvec::SmallVec<[FigureId; 8]>,
}

impl Battle<'_> {
    /// Rolls a blow and takes its losses at once.
    pub(crate) fn strike(&mut self, blow: &Blow) {
        if let Some(aimed) = self.aim(blow) {
            self.land(blow, aimed, false);
        }
    }

    /// None if the rules forbid the attack.
    pub(crate) fn aim(&mut self, blow: &Blow) -> Option<Aimed> {
        let rules = &self.site.rules;
        let attack = self.attack(blow)?;
        let victims = blow.victims.iter().filter_map(|&spot| self.state.occupant(spot)).collect();
        Some(Aimed { roll: self.roll(|dice| rules.roll(&attack, dice)), attack, victims })
    }

    /// Returns the unsaved hits.
    pub(crate) fn land(&mut self, blow: &Blow, Aimed { attack, roll, mut victims }: Aimed, stones: bool) -> u32 {
        victims.retain(|&mut figure| self.state.figure(figure).fate.is_none());
        // Officers fall last, so that no man who takes a blow for one is already down for another.
        let is_close = matches!(attack.resolved_as, Kind::Shock | Kind::Melee);
        victims.sort_by_key(|&figure| self.is_shielded(figure, is_close));
        let unsaved = roll.unsaved;
        let (losses, wounds) = self.toll(blow.target, unsaved, attack.wounds, victims.len());
        let Blow { unit, target, from, .. } = *blow;
        let (at, figures) = (blow.victims[0], blow.situation.attacker.figures);
        if self.is_heard {
            self.emit(Event::Attack(Box::new(Strike {
                unit,
                target,
                from,
                at,
                figures,
                stones,
                attack,
                roll,
                losses,
            })));
        }
        self.carry_over(target, wounds);
        victims[..losses as usize].iter().for_each(|&figure| self.strike_down(figure, is_close));
        unsaved
    }

    /// The figures that these hits fell, and the wounds left over.
    fn toll(&self, target: UnitId, unsaved: u32, wounds_each: u32, in_reach: usize) -> (u32, u32) {
        let wounds = self.state.unit(target).wounds + unsaved;
        ((wounds / wounds_each.max(1)).min(in_reach as u32), wounds % wounds_each.max(1))
    }

    fn carry_over(&mut self, unit: UnitId, wounds: u32) {
        if self.state.unit(unit).wounds != wounds {
            self.emit(Event::Wounded { unit, wounds });
        }
    }

    /// An officer fights only when his men are down. An arrow spares a sub-commander no more than it does them.
    fn is_shielded(&self, figure: FigureId, is_close: bool) -> bool {
        let role = self.state.figure(figure).role;
        role.is_officer() && (is_close || role != Role::SubCommander || self.site.rules.is_table_pace())
    }

    /// The nearest of a shielded officer's men takes the blow, and the officer takes his place.
    fn strike_down(&mut self, figure: FigureId, is_close: bool) {
        let man = *self.state.figure(figure);
        let Some(spot) = man.spot else { return };
        let is_shielded = self.is_shielded(figure, is_close);
        let men = self.state.places(self.state.unit(man.unit)).filter(|_| is_shielded);
        let men = men.filter(|&(other, _)| !self.state.figure(other).role.is_officer()).map(|(_, spot)| spot);
        let shield = self.site.field.nearest(self.site.field.spot(spot).plan(), men);
        match shield.and_then(|place| Some((self.state.occupant(place)?, place))) {
            Some((soldier, place)) => {
                self.emit(Event::Lost(soldier, Fate::Killed));
                self.emit(Event::Step(figure, place));
            }
            None => self.emit(Event::Lost(figure, Fate::Killed)),
        }
    }

    /// Whether what a man on this spot would stand on is still there.
    pub(crate) fn has_footing(&self, spot: SpotId) -> bool {
        match self.site.field.spot(spot).footing {
            Footing::Floor(floor, _) => self.state.stands(floor),
            Footing::Lane(lane) => self.access.is_open(lane),
            Footing::Ground(_) => true,
            Footing::None => false,
        }
    }

    /// Whether a man could be put on it.
    pub(crate) fn has_room(&self, spot: SpotId) -> bool {
        self.has_footing(spot) && self.state.fixtures.at(spot).is_none_or(|it| it.kind < FixtureKind::Engine)
    }

    /// The men on these spots suffer a die each from something that is no unit. `told` makes the event of each roll.
    pub(crate) fn catch_men(&mut self, spots: &[SpotId], die: u8, told: fn(UnitId, Vec<u8>) -> Event) {
        let rules = &self.site.rules;
        for &spot in spots {
            let Some((figure, unit)) = self.state.occupant(spot).zip(self.state.unit_at(spot)) else { continue };
            let man = Fighters { figures: 1, ..self.profile(unit).fighters };
            let (unit, attack) = (unit.id, rules.area_attack(die, &man));
            let roll = self.roll(|dice| rules.roll(&attack, dice));
            let (losses, wounds) = self.toll(unit, roll.unsaved, attack.wounds, 1);
            self.emit(told(unit, roll.dice.iter().chain(&roll.saves).copied().collect()));
            self.carry_over(unit, wounds);
            if losses > 0 {
                self.emit(Event::Lost(figure, Fate::Killed));
            }
        }
    }

    /// The men on these spots fall: a die each with no save, and those who live lie on the ground near `below`.
    pub(super) fn drop_men(&mut self, spots: &[SpotId], below: impl Fn(SpotId) -> SpotId) {
        let (field, rules) = (&self.site.field, &self.site.rules);
        for &spot in spots {
            let Some(figure) = self.state.occupant(spot) else { continue };
            let unit = self.state.unit(self.state.figure(figure).unit);
            let (id, attack) =
                (unit.id, rules.unsaved_attack(self.site.battle_rules.fall_die, &self.profile(unit).fighters));
            let roll = self.roll(|dice| rules.roll(&attack, dice));
            let (losses, wounds) = self.toll(id, roll.unsaved, attack.wounds, 1);
            self.emit(Event::Fall { unit: id, dice: roll.dice.to_vec() });
            self.carry_over(id, wounds);
            let below = below(spot);
            let is_free = |other| {
                self.state.occupant(other).is_none() && field.share_ground(other, below) && self.has_room(other)
            };
            match field.nearest_ground(field.spot(below).plan(), TUMBLE_M, is_free).filter(|_| losses == 0) {
                Some(ground) => self.emit(Event::Step(figure, ground)),
                None => self.emit(Event::Lost(figure, Fate::Killed)),
            }
        }
    }
}
