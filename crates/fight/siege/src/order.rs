//! What a side can order in a day, and why an order may be refused.

use escalade_base::words;
use escalade_battle::Side;
use escalade_castle::PartId;
use escalade_navgraph::LaneId;
use serde::{Deserialize, Serialize};

use crate::{Request, Terms, WorkId, WorkKind};

words! {
    pub enum WayIn { Garderobe, Postern, Tunnel }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    // The besiegers'.
    Blockade,
    /// An engine or mine against this wall; or a tower, ram or boom, which has none.
    Begin {
        kind: WorkKind,
        target: Option<PartId>,
    },
    Fill(LaneId),
    /// Turns an engine on another wall, moving it if need be.
    Aim {
        engine: WorkId,
        target: PartId,
    },
    /// Burns the props of a finished mine.
    Spring(WorkId),
    /// Sends a party with faggots against timber.
    Burn(PartId),
    Creep(WayIn),
    Assault,
    /// Summons the castle on the best terms that they may grant.
    Offer,
    /// The same, on these.
    Summon(Terms),
    /// Agrees to what the garrison has asked. It is refused by ending the day.
    Grant,
    /// Swears to give no quarter if the castle has to be stormed.
    Threaten,
    Bribe,
    /// Drives back those whom the garrison has turned out. They are let through by ending the day.
    TurnBack,
    /// Buys back the knights whom the garrison has taken.
    Ransom,

    // The garrison's.
    Ration,
    /// Has this part mended every night.
    Mend(PartId),
    /// Hangs wet hides on the timber.
    Douse,
    Countermine(WorkId),
    Sally(WorkId),
    /// Gives up, by night, every ward up to the innermost that is breached, or else the outermost that is held.
    FallBack,
    Barricade(PartId),
    /// Doubles the watch.
    Watch,
    /// Turns out those who eat and do not fight.
    Expel,
    /// Comes out to join the relief, when that gives battle.
    Sortie,
    Accept,
    Ask(Request),

    /// Breaks the truce.
    Renege,
    /// Lifts the siege, or yields the castle.
    GiveUp,
    /// Ends the side's day.
    Done,
    /// At any time, and from no side.
    Umpire(Ruling),
}

impl Order {
    /// Whether it ends the siege or pledges the side's word, so that a player's captain may only advise it.
    pub fn is_binding(self) -> bool {
        matches!(self, Order::GiveUp | Order::Accept | Order::Ask(_) | Order::Grant | Order::Renege)
    }
}

/// What a game master may decree between the fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    Damage {
        part: PartId,
        points: u32,
    },
    Hurt {
        side: Side,
        men: u32,
    },
    /// All that the garrison now has.
    Food {
        kg: u32,
    },
    Resolve {
        side: Side,
        resolve: u32,
    },
    /// How one of the plan's missions went, if it was played.
    Mission {
        nth: u32,
        result: Option<crate::Fortune>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Refusal {
    #[strum(to_string = "the siege is over")]
    Over,
    #[strum(to_string = "a fight is under way")]
    Fighting,
    #[strum(to_string = "that would undo an order which stands")]
    Countermands,
    #[strum(to_string = "that order is the other side's")]
    WrongSide,
    #[strum(to_string = "the side has not the means for that")]
    NoMeans,
    #[strum(to_string = "that is done already, or there are as many as there can be")]
    Enough,
    #[strum(to_string = "there is no such work, or it is not ready")]
    NoSuchWork,
    #[strum(to_string = "that cannot be reached, or has fallen")]
    OutOfReach,
    #[strum(to_string = "no mine can pass under a wet moat or into a castle rock")]
    Undiggable,
    #[strum(to_string = "the men must rest first")]
    TooSoon,
    #[strum(to_string = "there are too few men")]
    TooFew,
    #[strum(to_string = "no terms have been offered")]
    NoOffer,
    #[strum(to_string = "the garrison has asked for nothing")]
    NotAsked,
    #[strum(to_string = "the besiegers may not grant terms as good as those")]
    TooKind,
    #[strum(to_string = "no truce can be as long as that")]
    TooLong,
    #[strum(to_string = "that has only just been proposed")]
    Repeated,
    #[strum(to_string = "a truce is in force")]
    Truce,
    #[strum(to_string = "there is no truce")]
    NoTruce,
    #[strum(to_string = "nobody will treat, now that a truce has been broken")]
    Forsworn,
    #[strum(to_string = "the purse does not hold enough")]
    TooPoor,
    #[strum(to_string = "there is nobody whom that would apply to")]
    Nobody,
}
