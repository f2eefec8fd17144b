//! A real table, and the terms of the game that is played on it.

use escalade_base::{Fault, Result, Seed};
use escalade_battle::{BySide, Site, TableGame};
use escalade_castle::PartId;
use escalade_game::table::{Reserve, TablePlan};
use escalade_game::{Means, Preparation, Undertaking};
use escalade_terrain::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::within;

const USUAL_SIZE: &str = "6x4ft";
const USUAL_SCALE: u32 = 28;
/// In the rules' inches.
const SIDES: std::ops::RangeInclusive<f64> = 23.5..=240.0;
const MOST_TURNS: u32 = 40;

/// Designing a game fills in whatever is left out. To be fought it needs `game`, `at`, `bearing`, `target` and `turns`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct TableSpec {
    /// Such as `6x4ft` or `180x120cm`, with the attacker's edge first.
    pub size: Option<String>,
    /// The height of a figure, in millimetres.
    pub scale: Option<u32>,
    pub game: Option<TableGame>,
    /// The seed of the armies, so that other dice leave the figures as they are.
    #[ts(as = "Option<String>")]
    pub muster: Option<Seed>,
    /// The table's middle on the castle's plan, and the bearing on which the attacker advances.
    #[ts(as = "Option<[f64; 2]>")]
    pub at: Option<DVec2>,
    pub bearing: Option<f64>,
    pub ladders: Option<u32>,
    /// How many of the last units of each list come on later, and in which turn.
    pub attacker_reserve: Option<(u32, u32)>,
    pub defender_reserve: Option<(u32, u32)>,
    pub target: Option<u32>,
    pub turns: Option<u32>,
    /// Its place among three linked games.
    pub round: Option<u32>,
    /// The attacker's and the defender's figures that earlier games have cost.
    pub absent: Option<(u32, u32)>,
    /// The parts that they harmed: each one's id, and the points.
    pub damage: Vec<(u32, u32)>,
}

impl TableSpec {
    pub(super) fn undertaking(&self) -> Undertaking {
        match self.game {
            Some(TableGame::Sally) => Undertaking::Sally,
            Some(TableGame::Raid) => Undertaking::Raid,
            _ => Undertaking::Assault,
        }
    }

    pub(super) fn over(mut self, under: TableSpec) -> TableSpec {
        filled!(self, under => size, scale, game, muster, at, bearing, ladders, attacker_reserve, defender_reserve);
        filled!(self, under => target, turns, round, absent);
        TableSpec { damage: [under.damage, self.damage].concat(), ..self }
    }

    /// The same table, figures and damage, with its place and its terms left open.
    #[must_use]
    pub fn unsettled(&self) -> TableSpec {
        let TableSpec { size, scale, muster, round, absent, damage, .. } = self.clone();
        TableSpec { size, scale, muster, round, absent, damage, ..TableSpec::default() }
    }

    /// With all that a plan has settled.
    #[must_use]
    pub fn settled(&self, plan: &TablePlan) -> TableSpec {
        let reserve = |it: Option<Reserve>| it.map(|it| (it.units, it.turn));
        TableSpec {
            size: self.size.clone().or(Some(USUAL_SIZE.into())),
            scale: self.scale.or(Some(USUAL_SCALE)),
            game: plan.game,
            at: plan.place.map(|place| place.0),
            bearing: plan.place.map(|place| place.1),
            ladders: plan.ladders,
            attacker_reserve: reserve(plan.reserves.attacker),
            defender_reserve: reserve(plan.reserves.defender),
            target: plan.target,
            turns: plan.turns,
            ..self.clone()
        }
    }

    /// Refuses what the rest of a request asks for, and this game has no use for.
    pub(super) fn check(
        &self,
        kind: Option<Undertaking>,
        with: Option<&[Means]>,
        ready: Option<&[Preparation]>,
    ) -> Result<()> {
        let is_sally = self.game == Some(TableGame::Sally) || kind == Some(Undertaking::Sally);
        let has_a_wall = !is_sally && self.game != Some(TableGame::LastStand);
        let (with, ready) = (with.unwrap_or_default(), ready.unwrap_or_default());
        let (cause, field) = match kind {
            Some(Undertaking::Field) => ("a game on a table is fought for a castle", "kind"),
            Some(Undertaking::Siege) if self.at.is_some() => {
                ("a game on a table is one fight, and no whole siege", "kind")
            }
            Some(kind) if kind != Undertaking::Siege && self.game.is_some() && kind != self.undertaking() => {
                ("the table's game is another kind of fight", "kind")
            }
            _ if !has_a_wall && (!with.is_empty() || self.ladders.is_some_and(|it| it > 0)) => {
                ("this game has no wall to get over", "with")
            }
            _ if self.ladders.is_some_and(|it| it > 0)
                && !with.is_empty()
                && !with.iter().any(|it| *it <= Means::Grapples) =>
            {
                ("there is a number of ladders, but they are not among the means", "with")
            }
            _ if with.contains(&Means::Ram) && self.game.is_some_and(|game| game != TableGame::Gate) => {
                ("only the game `gate` has a use for a ram", "with")
            }
            _ if ready.iter().any(|&it| it == Preparation::Stakes || (is_sally && it != Preparation::Nothing)) => {
                ("this game has no use for that preparation", "prepared")
            }
            _ => return Ok(()),
        };
        Err(Fault::new(cause, "leave that out, or choose another game").field(field))
    }

    /// Checks it, and does its damage to the castle.
    pub(super) fn plan(&self, site: &mut Site) -> Result<TablePlan> {
        within("scale", self.scale, 2..=90)?;
        within("turns", self.turns, 1..=MOST_TURNS)?;
        within("target", self.target, 1..=10_000)?;
        within("ladders", self.ladders, 0..=100)?;
        within("round", self.round, 1..=3)?;
        within("bearing", self.bearing, 0.0..=360.0)?;
        if self.at.is_some() != self.bearing.is_some() || self.at.is_some_and(|at| at.abs().max_element() > 1e5) {
            return Err(Fault::new(
                "a table's place is an `at` near the castle, with a `bearing`",
                "give both, or neither",
            ));
        }
        for &(part, points) in &self.damage {
            let Site::Castle(castle) = site else { break };
            if part as usize >= castle.parts.len() {
                return Err(Fault::new(
                    format!("the castle has no part {part} to damage"),
                    "take that out of `damage`",
                ));
            }
            castle.damage(PartId(part), points);
        }
        let inch_mm = inch_mm(self.scale.unwrap_or(USUAL_SCALE));
        let reserve = |it: Option<(u32, u32)>| it.map(|(units, turn)| Reserve { units, turn });
        let (attacker, defender) = self.absent.unwrap_or_default();
        Ok(TablePlan {
            size: inches(self.size.as_deref().unwrap_or(USUAL_SIZE), inch_mm).map_err(|fault| fault.field("size"))?,
            inch_mm,
            game: self.game,
            place: self.at.zip(self.bearing),
            ladders: self.ladders,
            reserves: BySide { attacker: reserve(self.attacker_reserve), defender: reserve(self.defender_reserve) },
            target: self.target,
            turns: self.turns,
            round: self.round,
            absent: BySide { attacker, defender },
        })
    }
}

/// A true inch for the usual figures, and for others the round number of millimetres that is in proportion.
fn inch_mm(scale: u32) -> f64 {
    match scale {
        24..=35 => 25.4,
        _ => (f64::from(scale) * 25.4 / 28.0 / 5.0).round().max(1.0) * 5.0,
    }
}

/// A table's size in whole inches of the rules.
fn inches(size: &str, inch_mm: f64) -> Result<DVec2> {
    const UNITS: [(&str, f64); 8] = [
        ("feet", 304.8),
        ("ft", 304.8),
        ("'", 304.8),
        ("in", 25.4),
        ("\"", 25.4),
        ("cm", 10.0),
        ("mm", 1.0),
        ("m", 1000.0),
    ];
    let text = size.to_lowercase().replace(' ', "").replace(',', ".");
    let read = UNITS.iter().find(|(unit, _)| text.ends_with(unit)).and_then(|(unit, mm)| {
        let bare = text.replace(unit, "");
        let (along, deep) = bare.split_once(['x', '×'])?;
        Some(dvec2(along.parse().ok()?, deep.parse().ok()?) * *mm / inch_mm)
    });
    let unread = || Fault::new(format!("`{size}` is not a table's size"), "write it as 6x4ft, 72x48in or 180x120cm");
    let inches = read.filter(|it| it.is_finite()).ok_or_else(unread)?;
    if !inches.to_array().iter().all(|side| SIDES.contains(side)) {
        let [least, most] = [SIDES.start(), SIDES.end()].map(|side| (side * inch_mm / 10.0).round());
        let remedy = format!("with figures of this scale, give sides from {least} to {most} cm");
        return Err(Fault::new(format!("a table cannot be {size}"), remedy));
    }
    Ok(inches.round())
}
