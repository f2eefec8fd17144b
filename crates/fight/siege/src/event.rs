//! All that can happen in a siege. Each event holds its own results, so that applying it needs no rules and no dice.

use escalade_base::words;
use escalade_battle::{BySide, Ending, Side};
use escalade_castle::{PartId, PieceId};
use escalade_rules::{MoraleRoll, Role};
use escalade_terrain::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Request, Ruling, Temper, Terms, Truce, WayIn, Work, WorkId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// The commanders' tempers, and the marks in the besiegers' purse.
    Mustered {
        tempers: BySide<Temper>,
        purse: u32,
    },
    /// The siege opens, with these stores and this much resolve on each side.
    Invested {
        food_kg: u32,
        resolve: BySide<u32>,
    },
    /// A new day, and the besiegers' turn to order.
    Dawn,
    /// The garrison's turn to order.
    Night,
    Blockaded,
    /// The work takes the next id.
    Begun(Work),
    Laboured {
        work: WorkId,
        done: u32,
    },
    Aimed {
        engine: WorkId,
        target: PartId,
        at: DVec2,
        idle_until: u32,
    },
    Wrecked {
        work: WorkId,
        by: Undoing,
    },
    Shot {
        engine: WorkId,
        shots: u32,
        hits: u32,
    },
    Damaged {
        part: PartId,
        points: u32,
    },
    Broke(PartId),
    Mending(PartId),
    Mended {
        part: PartId,
        points: u32,
    },
    Heard(WorkId),
    Sprung {
        mine: WorkId,
        fell: bool,
    },
    Doused,
    Kindled {
        part: PartId,
        caught: bool,
    },
    /// The fire has leapt to this.
    Alight(PieceId),
    Quenched(PieceId),
    /// Its timber and thatch fall as events of their own.
    Gutted {
        piece: PieceId,
        food_kg: u32,
    },
    Crept {
        way: WayIn,
        unseen: bool,
    },
    /// A fight that is settled by the rule function alone, with no turns.
    Skirmished {
        ground: Ground,
        winner: Side,
        fallen: BySide<u32>,
    },
    /// A fight in turns, which is the next bout of the record.
    Fought {
        fight: Fight,
        men: BySide<u32>,
        ending: Ending,
    },
    /// The garrison has now given up this many wards, and the food that it left in them.
    WardsLost {
        wards: u32,
        food_kg: u32,
    },
    Lost {
        side: Side,
        bane: Bane,
        men: Vec<Casualty>,
    },
    /// Men who were wounded, or who were taken, are back in the ranks.
    Returned {
        side: Side,
        from: Bane,
        men: Vec<Casualty>,
    },
    /// Prisoners of this side are put to death.
    Slain {
        side: Side,
        men: Vec<Casualty>,
    },
    /// A price is set on this side's knights. The besiegers pay it at once.
    Ransomed {
        side: Side,
        knights: u32,
        marks: u32,
    },
    Paid {
        marks: u32,
        in_full: bool,
    },
    Rationed,
    Watched,
    Expelled {
        mouths: u32,
    },
    /// Those who were turned out are let through the lines, or else driven back.
    Met {
        let_through: bool,
    },
    /// A day's food, fodder and water. `fed` is false once the food has failed, and `watered` once the water has.
    Ate {
        food_kg: u32,
        fodder_kg: u32,
        from_butts: bool,
        fed: bool,
        watered: bool,
    },
    HorsesKilled {
        food_kg: u32,
    },
    Outbreak {
        side: Side,
        until: u32,
    },
    Tested {
        side: Side,
        roll: MoraleRoll,
    },
    Disheartened(Side),
    Offered(Terms),
    Asked(Request),
    /// This side has let the other's proposal go by.
    Refused(Side),
    Agreed(Truce),
    Reneged(Side),
    Threatened,
    Bribed {
        marks: u32,
        taken: bool,
    },
    ReliefSighted,
    /// The garrison means to join the relief's battle.
    Sortie,
    Ended(Ending),
    /// Damage and losses follow as events of their own.
    Ruled(Ruling),
    /// The moment of one of the plan's missions has come. What it changes follows.
    Played {
        nth: u32,
        result: Option<crate::Fortune>,
        words: String,
    },
    Swayed(Sway),
}

/// How things stand after a scene, apart from the men and the works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sway {
    pub resolve: BySide<u32>,
    pub tempers: BySide<crate::Temper>,
    pub food_kg: u32,
    pub purse: Option<u32>,
    pub clock_days: i32,
    pub paused_until: u32,
}

/// So many men of one role, from the unit at this place in their army's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Casualty(pub usize, pub Role, pub u32);

words! {
    /// What men are lost to.
    pub enum Bane {
        Battle, Shot, Sickness, Hunger, Desertion, Capture, Wound,
        /// They hide, and slip away from a castle that has fallen.
        Flight,
    }
}

words! {
    /// What puts an end to a work.
    pub enum Undoing {
        Sally, Engine, Tunnel,
        /// It was left under the walls when an assault failed.
        Repulse,
        /// The tower under it has been broken open.
        Fall,
        /// It is of no more use.
        Abandonment,
        /// In a scene that a party has played.
        Party,
    }
}

words! {
    pub enum Ground {
        Tunnel,
        /// A relief's battle, in the earliest records.
        Field,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fight {
    /// On this ward, or on the keep if it is one past the last.
    Assault {
        line: u32,
    },
    /// By night, through a gate that has been opened by stealth.
    Surprise,
    Sally(WorkId),
    /// The besiegers against a relieving army, and any of the garrison who come out to it.
    Relief,
}

impl Fight {
    /// Whether it is an attempt to take the castle.
    pub fn is_storm(self) -> bool {
        matches!(self, Fight::Assault { .. } | Fight::Surprise)
    }
}
