//! Attacks. Each is built as a situation from the field and handed to the rule function that gives the odds.

mod area;
mod artillery;
mod batter;
mod chargers;
mod close;
mod ladders;
mod losses;
mod missile;
mod situation;

use escalade_navgraph::SpotId;
use escalade_rules::Situation;
use smallvec::SmallVec;

use crate::{Battle, Order, UnitId};

/// One attack before its dice are rolled: the men of one unit who strike alike at those of another.
#[derive(Clone, Debug, PartialEq)]
pub struct Blow {
    pub unit: UnitId,
    pub target: UnitId,
    /// Where the first of those who strike stands.
    pub from: SpotId,
    /// The men who can be struck down, in the order that they would be.
    pub victims: SmallVec<[SpotId; 8]>,
    pub situation: Situation,
}

impl Battle<'_> {
    /// The attacks that an order of the shooting phase would make. Any other order, or one that is refused, has none.
    pub fn blows_of(&self, order: &Order) -> Vec<Blow> {
        let unit = |id| self.state.unit(id);
        match *order {
            _ if self.check(order).is_err() => Vec::new(),
            Order::Shoot { unit: id, target } => self.volley(unit(id), unit(target)),
            Order::Hurl { unit: id, foothold } => self.stones(unit(id), foothold).into_iter().collect(),
            Order::Pour { unit, foothold } => self.pour_blows(unit, foothold),
            Order::Blast { unit: id, target } => {
                let Some(area) = self.area_attack(unit(id)) else { return Vec::new() };
                let marks = self.blast_marks(unit(id), unit(target));
                marks.into_iter().flat_map(|mark| self.blast_blows(id, mark, area)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Adds one man's attack to the blow of those who strike as he does, or starts a new one.
fn gather(blows: &mut Vec<Blow>, unit: UnitId, target: UnitId, [from, at]: [SpotId; 2], situation: &Situation) {
    let is_alike = |blow: &&mut Blow| {
        let mut one = blow.situation;
        (one.attacker.figures, one.target.figures) = (1, 1);
        blow.target == target && one == *situation
    };
    // A unit's blows are gathered together, so they are the last.
    match blows.iter_mut().rev().take_while(|blow| blow.unit == unit).find(is_alike) {
        Some(blow) => {
            blow.situation.attacker.figures += 1;
            if !blow.victims.contains(&at) {
                blow.victims.push(at);
                blow.situation.target.figures += 1;
            }
        }
        None => blows.push(Blow { unit, target, from, victims: smallvec::smallvec![at], situation: *situation }),
    }
}
