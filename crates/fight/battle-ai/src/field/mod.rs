//! The captain in the open field.
//!
//! His foot advance in line and charge together. His archers shoot and keep their distance, his horse look for flanks
//! and for men out of formation, and his officers follow close enough to take over and to rally. With the better bows
//! or the higher ground he stands, behind whatever obstacles he has, and lets the enemy come.

mod arms;
mod array;
mod line;
mod survey;

use escalade_base::Stream;
use escalade_battle::{Order, Phase, Seat};
use escalade_navgraph::INCH_M;
use escalade_terrain::DVec2;

use self::arms::Arm;
use self::survey::{FieldSurvey, Foes, Plan, Units};
use crate::Commander;
use crate::sense::{self, Sighting, least, order};

/// He stops waiting for the enemy after this many turns.
const LONGEST_WAIT: u32 = 24;
/// The inches from two units' middles to their foremost men, at most.
const DEPTHS: f64 = 14.0;

#[derive(Clone, Debug)]
pub struct FieldCaptain {
    stream: Stream,
    /// None until he has seen the ground and the enemy.
    plan: Option<Plan>,
    foes: Option<Foes>,
    /// Foot stand in one rank, so that more of them reach the enemy.
    is_thin: bool,
    /// Officers and their guards go into the fight, and do not keep behind it.
    leads_in_person: bool,
    /// Where he last saw the enemy, or expects him.
    enemy_at: Option<DVec2>,
}

impl Commander for FieldCaptain {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        let plan = *self.plan.get_or_insert_with(|| array::first_plan(seat));
        let foes = *self.foes.get_or_insert_with(|| Foes::of(seat));
        if seat.phase() == Phase::Deploy {
            return array::draw_up(seat, (plan, foes), self.is_thin, &mut self.stream);
        }
        let own = if seat.phase() == Phase::Shoot { sense::shooters(seat) } else { sense::own(seat) };
        if own.is_empty() {
            return;
        }
        let (own, enemies) = (Units::new(seat, own), Units::new(seat, sense::enemies(seat)));
        if seat.phase() == Phase::Shoot {
            return own.all.iter().for_each(|me| shoot(seat, &enemies, me));
        }
        let survey = FieldSurvey {
            enemy_at: self.look_for_the_enemy(seat, &own.all, &enemies.all),
            own,
            enemies,
            plan: if seat.turn() > LONGEST_WAIT && plan == Plan::Stand { Plan::Advance } else { plan },
            foes,
            keeps_staff_back: !self.leads_in_person && arms::has_a_line(seat),
        };
        match seat.phase() {
            Phase::Charge => survey.own.all.iter().for_each(|me| charge(seat, &survey, me)),
            _ => line::manoeuvre(seat, &survey),
        }
    }
}

impl FieldCaptain {
    pub fn new(stream: Stream) -> FieldCaptain {
        FieldCaptain { stream, plan: None, foes: None, is_thin: false, leads_in_person: false, enemy_at: None }
    }

    pub fn plans(&self, seat: &Seat<'_, '_>) -> Vec<(&'static str, FieldCaptain)> {
        let plans = [
            ("advance all along the line", Plan::Advance),
            ("gang up on those already fighting", Plan::Swarm),
            ("stand and let them come", Plan::Stand),
        ];
        let others = plans.into_iter().filter(|&(_, plan)| Some(plan) != self.plan);
        let others = others.map(|(name, plan)| (name, FieldCaptain { plan: Some(plan), ..self.clone() }));
        let name = if self.leads_in_person { "officers keep behind the line" } else { "officers lead in person" };
        let leading = (name, FieldCaptain { leads_in_person: !self.leads_in_person, ..self.clone() });
        let thin = ("a long thin line", FieldCaptain { is_thin: true, ..self.clone() });
        [leading].into_iter().chain((seat.phase() == Phase::Deploy).then_some(thin)).chain(others).collect()
    }

    /// With nobody in sight he makes for where the enemy was, and from there for the middle of the field.
    fn look_for_the_enemy(&mut self, seat: &Seat<'_, '_>, own: &[Sighting], enemies: &[Sighting]) -> DVec2 {
        const SEARCHED_M: f64 = 15.0;
        let middle = seat.site().field.bounds().centre();
        let expected = self.enemy_at.unwrap_or_else(|| array::ground(seat, seat.side().other()).0);
        let is_searched = own.iter().any(|me| me.plan().distance(expected) < SEARCHED_M);
        let fighting = enemies.iter().filter(|enemy| !enemy.routing);
        let seen = least(fighting, |enemy| own.first().map_or(0.0, |me| me.walk_to(enemy.at))).map(Sighting::plan);
        let guess = if is_searched { middle + (expected - middle).perp() * 0.7 } else { expected };
        *self.enemy_at.insert(seen.unwrap_or(guess))
    }
}

fn charge(seat: &mut Seat<'_, '_>, survey: &FieldSurvey, me: &Sighting) {
    let Some(unit) = seat.unit(me.id).filter(|unit| !unit.is_disorganised() && unit.rounds_engaged == 0) else {
        return;
    };
    let arm = Arm::of(seat, unit, survey.keeps_staff_back);
    let stays = match arm {
        Arm::Foot => line::is_behind_works(seat, me),
        Arm::Horse => false,
        Arm::Bows | Arm::Staff => true,
    };
    // From middle to middle, with room for the depth of both units.
    let profile = seat.profile(unit);
    let inches = (f64::from(profile.pace) / 10.0).max(profile.listed.troop.traits.flight.unwrap_or(0.0));
    let reach_m = (inches * seat.site().battle_rules.charge + DEPTHS) * INCH_M;
    if !stays
        && survey.enemies.has_any_within(me.plan(), reach_m)
        && let Some(target) = arms::quarry(seat, survey, me, arm)
        && !line::is_screened(seat, me, target)
    {
        let _ = order!(seat, Order::Charge { unit: me.id, target: target.id }, "they are within a charge");
    }
}

fn shoot(seat: &mut Seat<'_, '_>, enemies: &Units, me: &Sighting) {
    /// He looks for a mark this much further off than the nearest enemy.
    const FURTHER_M: f64 = 30.0;
    if !sense::blast(seat, me, &enemies.all)
        && let Some(nearest) = enemies.nearest(me.plan()).or(enemies.all.first())
    {
        let missile = seat.unit(me.id).and_then(|unit| seat.profile(unit).fighters.missile);
        let range_m = missile.map_or(0.0, |missile| seat.site().rules.range(missile) * INCH_M);
        let marks = enemies.within(me.plan(), range_m.min(nearest.plan().distance(me.plan()) + FURTHER_M));
        sense::shoot(seat, me, marks, |_, _, range| Some(range));
    }
}
