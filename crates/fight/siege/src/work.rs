//! Whatever takes days of labour: engines, towers, causeways and mines.

use escalade_base::{id, words};
use escalade_battle::Side;
use escalade_castle::PartId;
use escalade_navgraph::LaneId;
use escalade_rules::{Rule, Rules};
use escalade_terrain::DVec2;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::Means;

id! { WorkId }

/// Labour is counted in hundredths of a full crew's day.
pub(crate) const A_DAY: u32 = 100;

words! {
    pub enum WorkKind {
        Trebuchet, Mangonel, Ballista, Tower, Ram,
        /// A stretch of ditch filled in.
        Causeway,
        /// Barges and chains that stop supply by water.
        Boom,
        Mine, Countermine,
        /// Of timber and rubble, behind a breach.
        Barricade,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub kind: WorkKind,
    pub side: Side,
    /// Where it stands, or where its tunnel starts.
    pub at: DVec2,
    /// The part that it shoots at or digs toward, or the breach that it stops.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<PartId>,
    /// The crossing that a causeway makes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lane: Option<LaneId>,
    /// The labour still to do, in hundredths of a day.
    pub left: u32,
    /// An engine that is being moved shoots again on this day.
    #[serde(skip)]
    pub idle_until: u32,
    /// The garrison has heard this mine.
    #[serde(skip)]
    pub heard: bool,
    #[serde(skip)]
    pub gone: bool,
}

impl Work {
    pub(crate) fn new(kind: WorkKind, side: Side, at: DVec2, days: f64) -> Work {
        let (at, left) = ((at * 10.0).round() / 10.0, (days * f64::from(A_DAY)).round() as u32);
        Work { kind, side, at, target: None, lane: None, left, idle_until: 0, heard: false, gone: false }
    }

    pub fn is_ready(&self) -> bool {
        !self.gone && self.left == 0
    }

    /// A tunnel is known to the enemy only once he has heard it.
    pub fn is_known_to(&self, side: Side) -> bool {
        side == self.side || self.heard || !matches!(self.kind, WorkKind::Mine | WorkKind::Countermine)
    }

    /// Whether it keeps a crew busy.
    pub(crate) fn is_manned(&self) -> bool {
        !self.gone && (self.left > 0 || self.kind.is_engine())
    }
}

/// How an engine shoots.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shooting {
    pub nearest_m: f64,
    pub furthest_m: f64,
    /// In a day.
    pub shots: f64,
    /// The chance of each, at the nearest range.
    pub hit: f64,
    pub damage: f64,
    /// The chance in a day of catching a man.
    pub catch: f64,
}

impl WorkKind {
    pub fn is_engine(self) -> bool {
        self <= WorkKind::Ballista
    }

    /// Whether it throws stones, and so harms walls.
    pub(crate) fn batters(self) -> bool {
        self <= WorkKind::Mangonel
    }

    /// Whether it is a thing of timber that stands in the open, for a sally to burn.
    pub(crate) fn can_be_burnt(self) -> bool {
        self <= WorkKind::Ram
    }

    /// The means that the besiegers must have for it.
    pub(crate) fn means(self) -> Option<Means> {
        match self {
            WorkKind::Trebuchet => Some(Means::Trebuchet),
            WorkKind::Mangonel => Some(Means::Mangonel),
            WorkKind::Ballista => Some(Means::Ballista),
            WorkKind::Tower => Some(Means::Tower),
            WorkKind::Ram => Some(Means::Ram),
            WorkKind::Mine => Some(Means::Mine),
            WorkKind::Boom => Some(Means::Hunger),
            WorkKind::Causeway | WorkKind::Countermine | WorkKind::Barricade => None,
        }
    }

    /// What the besiegers build with these means.
    pub fn made_with(means: Means) -> Option<WorkKind> {
        WorkKind::VARIANTS.iter().copied().find(|kind| kind.means() == Some(means))
    }

    /// The days that a full crew takes to make it.
    pub fn days(self, rules: &Rules) -> f64 {
        rules.number(self.labour()[0])
    }

    pub(crate) fn crew(self, rules: &Rules) -> f64 {
        rules.number(self.labour()[1])
    }

    fn labour(self) -> [Rule; 2] {
        match self {
            WorkKind::Trebuchet => [Rule::TrebuchetDays, Rule::TrebuchetCrew],
            WorkKind::Mangonel => [Rule::MangonelDays, Rule::MangonelCrew],
            WorkKind::Ballista => [Rule::BallistaDays, Rule::BallistaCrew],
            WorkKind::Tower => [Rule::TowerDays, Rule::TowerCrew],
            WorkKind::Ram => [Rule::RamDays, Rule::RamCrew],
            WorkKind::Causeway => [Rule::CausewayDays, Rule::CausewayCrew],
            WorkKind::Boom => [Rule::BoomDays, Rule::BoomCrew],
            WorkKind::Mine => [Rule::MineDays, Rule::MineCrew],
            WorkKind::Countermine => [Rule::CountermineDays, Rule::CountermineCrew],
            WorkKind::Barricade => [Rule::BarricadeDays, Rule::BarricadeCrew],
        }
    }

    /// All nought for what is not an engine.
    pub(crate) fn shooting(self, rules: &Rules) -> Shooting {
        use Rule::*;
        let [nearest_m, furthest_m, shots, hit, damage, catch] = match self {
            WorkKind::Trebuchet => {
                [TrebuchetNearest, TrebuchetFurthest, TrebuchetShots, TrebuchetHit, TrebuchetDamage, TrebuchetCatch]
            }
            WorkKind::Mangonel => {
                [MangonelNearest, MangonelFurthest, MangonelShots, MangonelHit, MangonelDamage, MangonelCatch]
            }
            WorkKind::Ballista => {
                [BallistaNearest, BallistaFurthest, BallistaShots, BallistaHit, BallistaDamage, BallistaCatch]
            }
            _ => return Shooting::default(),
        }
        .map(|rule| rules.number(rule));
        Shooting { nearest_m, furthest_m, shots, hit, damage, catch }
    }

    pub fn name(self) -> String {
        if self == WorkKind::Tower { "siege tower".into() } else { self.to_string() }
    }
}
