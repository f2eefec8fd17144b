//! What a unit's men are, worked out once from the army list.

use escalade_navgraph::Tenths;
use escalade_rules::{self as rules, Fighters, Missile, Mount, Rules, Size, Troop};

use crate::Gait;

#[derive(Clone, Copy, Debug)]
pub struct Profile<'a> {
    pub listed: &'a rules::Unit,
    /// One of them, loose in the open.
    pub fighters: Fighters,
    /// A full move.
    pub pace: Tenths,
    pub gait: Gait,
    pub morale: i32,
    /// The missiles that each man carries.
    pub shots: u32,
    /// An officer with his staff, not a unit of the line.
    pub is_staff: bool,
}

impl<'a> Profile<'a> {
    /// Whether they have more to shoot than darts.
    #[inline]
    pub fn has_bows(&self) -> bool {
        self.fighters.missile.is_some_and(|missile| missile != Missile::Dart)
    }

    /// As they are listed, and dismounted.
    pub(crate) fn both(listed: &'a rules::Unit, rules: &Rules) -> [Profile<'a>; 2] {
        let listed_as = Profile::of(listed, &listed.troop, rules);
        let rides = listed.troop.mount == Mount::Horse;
        [listed_as, if rides { Profile::of(listed, &listed.troop.dismounted(), rules) } else { listed_as }]
    }

    fn of(listed: &'a rules::Unit, troop: &Troop, rules: &Rules) -> Profile<'a> {
        let gait = match troop.traits.size {
            _ if troop.traits.climbing => Gait::Climbing,
            Size::Huge => Gait::Bulky,
            _ if troop.mount != Mount::Foot => Gait::Bulky,
            _ => Gait::Foot,
        };
        Profile {
            listed,
            fighters: rules.fighters(troop),
            pace: (rules.move_allowance(troop) * 10.0) as Tenths,
            gait,
            morale: rules.morale(troop.quality),
            shots: rules.shots(troop),
            is_staff: listed.is_staff(),
        }
    }
}
