//! A commander who gives any order that is allowed. He is a yardstick, and he finds what captains never try.

use escalade_base::Stream;
use escalade_battle::{Goal, Load, ObstacleKind, Order, Phase, Seat, UnitId};
use escalade_castle::PartId;
use escalade_navgraph::{FootholdId, SpotId};
use escalade_rules::{Formation, Word};
use escalade_terrain::DVec2;

use crate::Commander;
use crate::sense::order;

/// How many orders he tries for each unit before he leaves it be.
const TRIES: usize = 3;

pub struct Random {
    pub stream: Stream,
}

impl Commander for Random {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        let own: Vec<UnitId> = seat.own_units().map(|unit| unit.id).collect();
        let enemies: Vec<UnitId> = seat.enemies().map(|unit| unit.id).collect();
        for &unit in &own {
            let _ = (0..TRIES).any(|_| {
                let order = self.order(seat, unit, &own, &enemies);
                order.is_some_and(|order| order!(seat, order, "a whim"))
            });
        }
    }
}

impl Random {
    fn order(&mut self, seat: &Seat<'_, '_>, unit: UnitId, own: &[UnitId], enemies: &[UnitId]) -> Option<Order> {
        let men = &seat.unit(unit)?.figures;
        let target = self.one_of(enemies);
        if self.stream.chance(0.1) {
            return self.rare_order(seat, unit, target);
        }
        Some(match (seat.phase(), self.stream.below(16)) {
            (Phase::Deploy, 0..6) => Order::Deploy { unit, at: self.spot(seat, None)?, facing: self.direction() },
            (Phase::Deploy, 6..14) => Order::Equip {
                unit,
                load: *self.stream.pick(&[Load::Ladder, Load::Grapple, Load::Ram, Load::Tower, Load::Mantelets]),
            },
            (Phase::Charge, 0..3) => Order::Charge { unit, target: target? },
            (Phase::Charge, _) => return None,
            (Phase::Shoot, 0..8) => Order::Shoot { unit, target: target? },
            (Phase::Shoot, 8..12) => Order::Hurl { unit, foothold: self.foothold(seat)? },
            (Phase::Shoot, _) => Order::Topple { unit, foothold: self.foothold(seat)? },
            (_, 0..6) => Order::Move { unit, goal: self.goal(seat, unit, target)?, by: self.foothold(seat) },
            (_, 6 | 7) => Order::Withdraw { unit, to: self.spot(seat, Some(unit))? },
            (_, 8) => Order::Face { unit, facing: self.direction() },
            (_, 9) => Order::Rally { unit },
            (_, 10) => Order::Join { unit, into: self.one_of(own)? },
            (_, 11) if self.stream.chance(0.1) => Order::Drop { unit },
            (_, 11) => Order::Open { unit, door: self.part(seat)? },
            (_, 12 | 13) => Order::Shut { unit, door: self.part(seat)? },
            (_, 14) if self.stream.chance(0.1) => Order::Split { unit, figures: men[..men.len() / 2].to_vec() },
            _ => {
                let frontage = self.stream.whole(1, men.len() as u32);
                Order::Form { unit, formation: *self.stream.pick(Formation::ALL), frontage }
            }
        })
    }

    /// One that few units can carry out.
    fn rare_order(&mut self, seat: &Seat<'_, '_>, unit: UnitId, target: Option<UnitId>) -> Option<Order> {
        use ObstacleKind::{Breastworks, Caltrops, Spikes, Stakes};
        let kind = *self.stream.pick(&[Caltrops, Spikes, Stakes, Breastworks]);
        Some(match self.stream.below(8) {
            0 => Order::Prepare { unit, kind, at: self.spot(seat, None)?, facing: self.direction() },
            1 => Order::Plant { unit, kind, points: vec![self.direction(), self.direction()] },
            2 => Order::Sow { unit, to: self.spot(seat, Some(unit))? },
            3 => Order::Throw { unit, foothold: self.foothold(seat)? },
            4 => Order::Pour { unit, foothold: self.foothold(seat)? },
            5 => Order::Blast { unit, target: target? },
            6 => Order::Dismount { unit },
            _ => Order::Stance { unit, clears: self.stream.chance(0.5), holds_fire: self.stream.chance(0.5) },
        })
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.stream.below(items.len())).copied()
    }

    fn direction(&mut self) -> DVec2 {
        DVec2::new(self.stream.between(-1.0, 1.0), self.stream.between(-1.0, 1.0))
    }

    /// Near a unit, or anywhere.
    fn spot(&mut self, seat: &Seat<'_, '_>, near: Option<UnitId>) -> Option<SpotId> {
        const STROLL_M: f64 = 30.0;
        let field = &seat.site().field;
        Some(match near {
            Some(unit) => field.square_at(seat.centre(seat.unit(unit)?) + self.direction() * STROLL_M),
            None => SpotId::at(self.stream.below(field.spots().len())),
        })
    }

    fn goal(&mut self, seat: &Seat<'_, '_>, unit: UnitId, target: Option<UnitId>) -> Option<Goal> {
        match self.stream.below(8) {
            0..3 => target.map(Goal::Unit),
            3 => self.part(seat).map(Goal::Part),
            _ => self.spot(seat, Some(unit)).map(Goal::Spot),
        }
    }

    fn part(&mut self, seat: &Seat<'_, '_>) -> Option<PartId> {
        let parts = seat.site().site.parts();
        let first = self.stream.below(parts.len());
        parts[first..].iter().map(|part| part.id).find(|&part| seat.site().lane_of(part).is_some())
    }

    /// Where a ladder is, or might go; half the time nowhere.
    fn foothold(&mut self, seat: &Seat<'_, '_>) -> Option<FootholdId> {
        match self.stream.below(4) {
            0 => self.one_of(seat.ladders()).map(|ladder| ladder.foothold),
            1 => self.one_of(seat.site().field.footholds()).map(|foothold| foothold.id),
            _ => None,
        }
    }
}
