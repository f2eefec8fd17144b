//! Close combat. Both sides strike at once, so every blow is settled before any man falls.

use escalade_base::least;
use escalade_navgraph::SpotId;
use escalade_rules::{Beset, Cover, Face, Fighters, Height, Kind, Place, Role, Situation};

use super::situation::face_struck;
use super::{Blow, gather};
use crate::{Battle, Event, Nerve, Side, Unit, UnitId};

impl Battle<'_> {
    pub(crate) fn close_combat(&mut self) {
        let (blows, engaged) = self.blows();
        let men_before: Vec<u32> = engaged.iter().map(|&id| self.state.unit(id).men()).collect();
        let (rolled, against): (Vec<_>, _) = (blows.iter().map(|blow| self.aim(blow)).collect(), Against::new(&blows));
        let hurts: Vec<_> =
            blows.iter().zip(rolled).map(|(blow, aimed)| Some(self.land(blow, aimed?, false))).collect();
        self.break_formations(&blows, &hurts, &against);
        for (&id, before) in engaged.iter().zip(men_before) {
            self.after_the_round(id, before, against.unit(id).map(|nth| &blows[nth]));
        }
        for id in self.roll_call(|unit| unit.rounds_engaged > 0 || engaged.binary_search(&unit.id).is_ok()) {
            let rounds = if engaged.binary_search(&id).is_ok() { self.state.unit(id).rounds_engaged + 1 } else { 0 };
            if rounds != self.state.unit(id).rounds_engaged {
                self.emit(Event::Engaged { unit: id, rounds });
            }
        }
    }

    /// The blows that would be struck now, and the units that are in contact.
    pub fn blows(&self) -> (Vec<Blow>, Vec<UnitId>) {
        let mut blows = Vec::new();
        let mut engaged = Vec::new();
        // Contact is mutual, so looking round the smaller side finds everyone.
        let men = |side| self.state.units_of(side).map(Unit::men).sum::<u32>();
        let fewer = if men(Side::Defender) <= men(Side::Attacker) { Side::Defender } else { Side::Attacker };
        for unit in self.state.units_of(fewer) {
            for foe in self.state.spots(unit).flat_map(|spot| self.enemies_beside(spot, fewer)) {
                engaged.extend([unit.id].into_iter().chain(self.state.unit_at(foe).map(|foe| foe.id)));
            }
        }
        engaged.sort_unstable();
        engaged.dedup();
        for unit in engaged.iter().map(|&id| self.state.unit(id)).filter(|unit| unit.nerve != Nerve::Routing) {
            self.gather_blows(unit, &mut blows);
        }
        if self.site.rules.is_table_pace() {
            crate::table::merge(&mut blows, &self.site.rules);
        }
        let against = Against::new(&blows);
        let beset: Vec<_> = blows.iter().map(|blow| beset(against.unit(blow.unit).map(|nth| &blows[nth]))).collect();
        for (blow, beset) in blows.iter_mut().zip(beset) {
            let men = &mut blow.situation.attacker;
            men.beset = beset;
            // A tower's bridge is wider than the one square that it has.
            if men.place == Place::SiegeTower {
                men.figures = self.site.battle_rules.tower_front.min(self.state.unit(blow.unit).men()).max(1);
            }
        }
        (blows, engaged)
    }

    fn gather_blows(&self, unit: &Unit, blows: &mut Vec<Blow>) {
        let (field, centre) = (&self.site.field, self.centre(unit));
        let men = self.fighters(unit);
        let has_men = !self.state.figure(unit.figures[0]).role.is_officer();
        for (figure, spot) in self.state.places(unit) {
            let role = self.state.figure(figure).role;
            if has_men && role.is_officer() && role != Role::SubCommander {
                continue;
            }
            let apart = |other: &SpotId| field.spot(*other).at.distance_squared(field.spot(spot).at);
            let Some(at) = least(self.enemies_beside(spot, unit.side), apart) else { continue };
            let Some(target) = self.state.unit_at(at) else { continue };
            let mut situation = self.face_to_face([unit, target], men, [spot, at]);
            let in_the_open = field.spot(at).is_ground() && field.spot(spot).is_ground();
            situation.side = face_struck(target, in_the_open, centre - self.centre(target));
            gather(blows, unit.id, target.id, [spot, at], &situation);
        }
    }

    fn face_to_face(&self, [unit, target]: [&Unit; 2], men: Fighters, [from, at]: [SpotId; 2]) -> Situation {
        let (mut attacker, mut struck) = (self.standing(men, from), self.standing(self.fighters(target), at));
        let lands = |one: &Unit, other: &Unit| one.rounds_engaged == 0 && one.doings.charging == Some(other.id);
        let is_climbing = |man: &Fighters| matches!(man.place, Place::Ladder | Place::SiegeTower);
        let comes_over = |one: &Unit, man: &Fighters| one.rounds_engaged == 0 && is_climbing(man);
        let is_shock = lands(unit, target) || lands(target, unit);
        let is_shock = is_shock || comes_over(unit, &attacker) || comes_over(target, &struck);
        let mut height = self.height(from, at);
        let between_levels = matches!(height, Height::Above | Height::Below);
        attacker.charging = lands(unit, target) && !(between_levels && attacker.is_cavalry());
        struck.charging = lands(target, unit);
        if is_climbing(&attacker) && struck.place == Place::WallWalk {
            struck.cover = Cover::Battlements;
        }
        let field = &self.site.field;
        struck.cover = self.works_before(at, field.spot(from).plan() - field.spot(at).plan()).unwrap_or(struck.cover);
        // A siege tower's bridge is level with the walk.
        if [attacker.place, struck.place].contains(&Place::SiegeTower) {
            height = Height::Level;
        }
        Situation { height, ..Situation::new(if is_shock { Kind::Shock } else { Kind::Melee }, attacker, struck) }
    }

    /// A formation that wins the round against one that it breaks leaves the loser disorganised (R3).
    fn break_formations(&mut self, blows: &[Blow], hurts: &[Option<u32>], against: &Against) {
        let dealt = |by, to| -> u32 {
            against.unit(to).filter(|&nth| blows[nth].unit == by).filter_map(|nth| hurts[nth]).sum()
        };
        for (blow, _) in blows.iter().zip(hurts).filter(|(_, hurt)| hurt.is_some()) {
            let formations = blow.situation.attacker.formed_as().zip(blow.situation.target.formed_as());
            let loser = self.state.unit(blow.target);
            if formations.is_some_and(|(winner, loser)| winner.breaks(loser))
                && dealt(blow.unit, blow.target) > dealt(blow.target, blow.unit)
                && loser.men() > 0
                && !loser.broken_up
            {
                self.emit(Event::Disorganised { unit: blow.target, disorganised: true });
            }
        }
    }

    /// A unit that is mauled in its first round retreats (R8). One that was struck only from behind turns round.
    fn after_the_round<'b>(
        &mut self,
        id: UnitId,
        men_before: u32,
        mut against: impl Iterator<Item = &'b Blow> + Clone,
    ) {
        let (unit, battle_rules) = (self.state.unit(id), &self.site.battle_rules);
        let lost = f64::from(men_before - unit.men());
        let is_mauled = unit.rounds_engaged == 0 && lost > 0.0 && lost >= battle_rules.mauled * f64::from(men_before);
        if unit.men() == 0 || unit.nerve == Nerve::Routing {
            return;
        }
        if is_mauled && !self.is_garrison(unit) {
            let (has_leader, full_move) = (self.state.officers(unit).next().is_some(), self.full_move(unit));
            self.emit(Event::Mauled { unit: id, in_good_order: has_leader });
            if !has_leader {
                self.break_ranks(id);
            }
            return self.retreat(id, if has_leader { battle_rules.retreat_mauled } else { full_move });
        }
        if against.clone().all(|blow| blow.situation.side != Face::Front)
            && let Some(foe) = against.next().map(|blow| self.state.unit(blow.unit)).filter(|foe| foe.men() > 0)
            && (unit.led || !unit.is_formed())
        {
            self.turn_to(id, self.centre(foe) - self.centre(unit));
        }
    }
}

/// The places of some blows in their list, by target.
struct Against(Vec<(UnitId, usize)>);

impl Against {
    fn new(blows: &[Blow]) -> Against {
        let mut places: Vec<_> = blows.iter().map(|blow| blow.target).zip(0..).collect();
        places.sort_unstable();
        Against(places)
    }

    fn unit(&self, target: UnitId) -> impl Iterator<Item = usize> + Clone {
        let from = &self.0[self.0.partition_point(|&(other, _)| other < target)..];
        from.iter().take_while(move |&&(other, _)| other == target).map(|&(_, nth)| nth)
    }
}

/// The worst side from which these blows come.
fn beset<'b>(blows: impl Iterator<Item = &'b Blow> + Clone) -> Beset {
    let sides = || blows.clone().map(|blow| blow.situation.side);
    match () {
        () if sides().any(|side| side == Face::Rear) => Beset::Rear,
        () if sides().any(|side| side != Face::Front) => Beset::Flank,
        () => Beset::No,
    }
}
