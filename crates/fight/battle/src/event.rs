//! What happens. The state changes by these alone, so a list of them is a whole fight.

use escalade_castle::PartId;
use escalade_navgraph::{FootholdId, LaneId, SpotId, Tenths};
use escalade_rules::{Attack, Formation, Roll};
use escalade_terrain::DVec2;
use serde::{Deserialize, Serialize};

use crate::{
    BySide, Climb, Ending, Fate, FigureId, Fixture, FixtureId, Load, Nerve, ObstacleId, ObstacleKind, Pending, Ruling,
    Side, UnitId,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// A turn begins.
    Turn(u32),
    /// It is now for this side to give orders.
    Awaiting(Pending),
    /// The higher roll moves and shoots first.
    Initiative {
        rolls: BySide<u8>,
        first: Side,
    },
    Ended(Ending),
    /// What follows from a ruling comes as events of its own.
    Ruled(Ruling),

    /// A unit that was awaited has come, and is put on the field next.
    Arrived {
        unit: UnitId,
    },
    /// A unit is put on the field about `home`, with a spot for each of its men in order.
    Deployed {
        unit: UnitId,
        home: SpotId,
        spots: Vec<SpotId>,
    },
    /// A man is now on this spot.
    Step(FigureId, SpotId),
    /// He went into a door, stair, ladder or other narrow lane on his way.
    Entered(FigureId, LaneId),
    /// A unit has used some of its move.
    Spent {
        unit: UnitId,
        tenths: Tenths,
    },
    /// Some of its men have changed place.
    Moved {
        unit: UnitId,
        retiring: bool,
    },
    Faced {
        unit: UnitId,
        facing: DVec2,
    },
    Formed {
        unit: UnitId,
        formation: Formation,
        frontage: u32,
    },
    Split {
        unit: UnitId,
        figures: Vec<FigureId>,
    },
    Joined {
        unit: UnitId,
        into: UnitId,
    },
    Charging {
        unit: UnitId,
        target: UnitId,
    },
    /// It takes up a load, or with `None` is rid of one.
    Carrying {
        unit: UnitId,
        load: Option<Load>,
    },
    /// The attacker has found this stair's trip step, and will not stumble again.
    Tripped {
        unit: UnitId,
        stair: PartId,
    },
    /// The enemy can now see this unit, or no longer can.
    Seen {
        unit: UnitId,
        seen: bool,
    },

    Dismounted {
        unit: UnitId,
    },
    Stance {
        unit: UnitId,
        clears: bool,
        holds_fire: bool,
    },
    /// An obstacle, which takes the next id.
    Laid {
        unit: UnitId,
        kind: ObstacleKind,
        points: Vec<DVec2>,
        spots: Vec<SpotId>,
    },
    Noticed {
        unit: UnitId,
        obstacle: ObstacleId,
    },
    Cleared {
        unit: UnitId,
        spot: SpotId,
    },
    /// A fixture, which takes the next id.
    Placed {
        fixture: Fixture,
        spots: Vec<SpotId>,
    },
    Hacked {
        unit: UnitId,
        fixture: FixtureId,
        dice: Vec<u8>,
        damage: u32,
    },
    /// It is broken up, has burnt out, or is taken away by the umpire.
    Removed(FixtureId),
    /// A man is in a fire: its die, and then any saves.
    Burnt {
        unit: UnitId,
        dice: Vec<u8>,
    },
    /// An engine shoots at a spot, or at the part that stands by it. It hits on a d100 of `needs` or less.
    Loosed {
        fixture: FixtureId,
        at: SpotId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        part: Option<PartId>,
        roll: u8,
        needs: u8,
        damage: u32,
    },
    /// A man is under its shot: its die, and then any saves.
    Crushed {
        unit: UnitId,
        dice: Vec<u8>,
    },

    Attack(Box<Strike>),
    /// It has used its area attack on these spots.
    Blasted {
        unit: UnitId,
        at: Vec<SpotId>,
    },
    Poured {
        unit: UnitId,
        foothold: FootholdId,
    },
    /// It has shot or thrown this turn.
    Shot {
        unit: UnitId,
        missiles: u32,
        point_blank: bool,
        exposed: bool,
    },
    /// The wounds that a unit carries, short of a whole figure.
    Wounded {
        unit: UnitId,
        wounds: u32,
    },
    /// A man is out of the fight.
    Lost(FigureId, Fate),
    /// A healer spends one of his uses. The hero's wounds follow.
    Healed {
        unit: UnitId,
        hero: UnitId,
    },
    Burgled {
        unit: UnitId,
        theft: crate::Theft,
    },
    /// A raider is noticed on a d10 of `needs` or less. `unit` is a guard who has him in sight, or himself if he is heard.
    Spied {
        unit: UnitId,
        raider: UnitId,
        roll: u8,
        needs: u8,
    },
    /// A man comes to the trap in this passage of the vaults, and notices it in time on a d10 of `needs` or less.
    Trapped {
        unit: UnitId,
        passage: u32,
        trap: escalade_castle::Trap,
        roll: u8,
        needs: u8,
    },
    /// It catches him: its die, and then any saves.
    Snared {
        unit: UnitId,
        dice: Vec<u8>,
    },
    /// This unit has raised the alarm to this step: one of the garrison, or a raider who was heard.
    Alarmed {
        unit: UnitId,
        step: u32,
    },
    /// The umpire has brought him back.
    Restored(FigureId, SpotId),
    /// The rounds that a unit has now been in close combat; 0 once it is free.
    Engaged {
        unit: UnitId,
        rounds: u32,
    },

    /// A unit will spend this turn's close combat on breaking a part.
    SetToBreak {
        unit: UnitId,
        part: PartId,
    },
    Battered {
        unit: UnitId,
        part: PartId,
        ram: bool,
        dice: Vec<u8>,
        damage: u32,
    },
    /// Fire is dropped on its ram, which is wrecked on a d100 of `needs` or less.
    RamFired {
        unit: UnitId,
        roll: u8,
        needs: u8,
    },
    Broke(PartId),
    /// The garrison shuts a gate that it opened `in_passing` as soon as the way is clear.
    Opened {
        door: PartId,
        by: UnitId,
        in_passing: bool,
    },
    Shut {
        door: PartId,
        by: UnitId,
    },
    /// Men have worked at a crossing of the ditch.
    Filling {
        unit: UnitId,
        causeway: LaneId,
        labour: u32,
        done: bool,
    },
    Raised {
        unit: UnitId,
        foothold: FootholdId,
        kind: Climb,
    },
    /// An attempt to throw a ladder down, on a d10.
    Toppling {
        unit: UnitId,
        foothold: FootholdId,
        roll: u8,
        needed: u32,
        result: Toppled,
    },
    /// Men have dropped from a ladder or a falling part: a d6 each, with no save.
    Fall {
        unit: UnitId,
        dice: Vec<u8>,
    },

    /// A check on 2d10, passed at `morale` or less.
    Morale {
        unit: UnitId,
        cause: Shock,
        rolls: [u8; 2],
        morale: i32,
        nerve: Nerve,
    },
    /// It lost half its men in the first round of a close combat.
    Mauled {
        unit: UnitId,
        in_good_order: bool,
    },
    Disorganised {
        unit: UnitId,
        disorganised: bool,
    },
    Led {
        unit: UnitId,
        led: bool,
    },
}

/// One attack, with all that went into it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strike {
    /// For an obstacle, the unit that laid it.
    pub unit: UnitId,
    pub target: UnitId,
    /// Where one of those who struck stood, and one of those struck.
    pub from: SpotId,
    pub at: SpotId,
    pub figures: u32,
    /// Stones from the wall's top, in place of the unit's own weapon.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stones: bool,
    pub attack: Attack,
    pub roll: Roll,
    /// The figures that it killed.
    pub losses: u32,
}

/// Whether a recorded attack is fit to have its odds worked out. One that was edited must not use up time or memory.
pub fn is_credible(attack: &Attack) -> bool {
    /// No real attack comes near these.
    const MOST_DICE: u32 = 100_000;
    const MOST_WOUNDS: u32 = 1000;
    let greatest = attack.wounds.max(attack.armour.unsigned_abs()).max(attack.die_modifier.unsigned_abs());
    attack.dice <= MOST_DICE && attack.figures <= crate::MOST_FIGURES && greatest <= MOST_WOUNDS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Toppled {
    Held,
    /// It can be raised again.
    Down,
    Broken,
}

/// Why morale is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Shock {
    #[strum(to_string = "its first loss")]
    FirstLoss,
    #[strum(to_string = "falling to half strength")]
    HalfStrength,
    #[strum(to_string = "heavy losses")]
    HeavyLosses,
    #[strum(to_string = "a friend's rout")]
    FriendRouted,
    #[strum(to_string = "the police behind it")]
    Police,
    #[strum(to_string = "a rally")]
    Rally,
    #[strum(to_string = "being at bay")]
    AtBay,
    #[strum(to_string = "being cut off")]
    CutOff,
}

impl Event {
    /// The unit that it is chiefly about.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Event::Deployed { unit, .. }
            | Event::Arrived { unit }
            | Event::Hacked { unit, .. }
            | Event::Burnt { unit, .. }
            | Event::Crushed { unit, .. }
            | Event::RamFired { unit, .. }
            | Event::Mauled { unit, .. }
            | Event::Dismounted { unit }
            | Event::Stance { unit, .. }
            | Event::Laid { unit, .. }
            | Event::Noticed { unit, .. }
            | Event::Cleared { unit, .. }
            | Event::Blasted { unit, .. }
            | Event::Poured { unit, .. }
            | Event::Spent { unit, .. }
            | Event::Moved { unit, .. }
            | Event::Faced { unit, .. }
            | Event::Formed { unit, .. }
            | Event::Split { unit, .. }
            | Event::Joined { unit, .. }
            | Event::Charging { unit, .. }
            | Event::Carrying { unit, .. }
            | Event::Tripped { unit, .. }
            | Event::Seen { unit, .. }
            | Event::Shot { unit, .. }
            | Event::Wounded { unit, .. }
            | Event::Healed { unit, .. }
            | Event::Burgled { unit, .. }
            | Event::Spied { unit, .. }
            | Event::Trapped { unit, .. }
            | Event::Snared { unit, .. }
            | Event::Alarmed { unit, .. }
            | Event::Engaged { unit, .. }
            | Event::SetToBreak { unit, .. }
            | Event::Battered { unit, .. }
            | Event::Opened { by: unit, .. }
            | Event::Shut { by: unit, .. }
            | Event::Filling { unit, .. }
            | Event::Raised { unit, .. }
            | Event::Toppling { unit, .. }
            | Event::Fall { unit, .. }
            | Event::Morale { unit, .. }
            | Event::Disorganised { unit, .. }
            | Event::Led { unit, .. } => Some(unit),
            Event::Attack(ref strike) => Some(strike.unit),
            Event::Ruled(ruling) => ruling.unit(),
            Event::Turn(_)
            | Event::Awaiting(_)
            | Event::Initiative { .. }
            | Event::Ended(_)
            | Event::Step(..)
            | Event::Entered(..)
            | Event::Lost(..)
            | Event::Restored(..)
            | Event::Placed { .. }
            | Event::Removed(_)
            | Event::Loosed { .. }
            | Event::Broke(_) => None,
        }
    }

    /// The spots that it names.
    pub fn spots(&self) -> Vec<SpotId> {
        match self {
            Event::Deployed { home, spots, .. } => spots.iter().chain([home]).copied().collect(),
            Event::Step(_, spot) | Event::Restored(_, spot) | Event::Cleared { spot, .. } => vec![*spot],
            Event::Laid { spots, .. } | Event::Placed { spots, .. } | Event::Blasted { at: spots, .. } => spots.clone(),
            Event::Ruled(Ruling::Put { at, .. } | Ruling::Remove { at }) | Event::Loosed { at, .. } => vec![*at],
            Event::Attack(strike) => vec![strike.from, strike.at],
            _ => Vec::new(),
        }
    }

    pub fn lane(&self) -> Option<LaneId> {
        if let Event::Entered(_, lane) | Event::Filling { causeway: lane, .. } = *self { Some(lane) } else { None }
    }

    pub fn foothold(&self) -> Option<FootholdId> {
        if let Event::Raised { foothold, .. } | Event::Toppling { foothold, .. } | Event::Poured { foothold, .. } =
            *self
        {
            Some(foothold)
        } else {
            None
        }
    }

    /// The part of the castle that it is about.
    pub fn part(&self) -> Option<PartId> {
        match *self {
            Event::Tripped { stair: part, .. }
            | Event::SetToBreak { part, .. }
            | Event::Battered { part, .. }
            | Event::Broke(part)
            | Event::Opened { door: part, .. }
            | Event::Shut { door: part, .. } => Some(part),
            Event::Loosed { part, .. } => part,
            Event::Burgled { theft: crate::Theft::Pick(door), .. } => Some(door),
            Event::Ruled(ruling) => ruling.part(),
            _ => None,
        }
    }
}
