//! The terms of a game on a table, and the fight that they give.

use escalade_base::{Fault, Result};
use escalade_battle::{
    Arrival, Battlefield, BySide, Fixture, FixtureKind, Frame, Kind, Setup, Side, Site, Surveyor, TableGame,
    TableGround, TableTerms,
};
use escalade_navgraph::{LaneId, LaneKind, SpotId};
use escalade_rules::{Army, Men, Rules, Unit};
use escalade_terrain::DVec2;

use crate::record::thinned;

/// [`balance`](super::balance) fills in what is left open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TablePlan {
    /// In the rules' inches: along the attacker's edge, and in from it.
    pub size: DVec2,
    pub inch_mm: f64,
    pub game: Option<TableGame>,
    /// The table's middle on the castle's plan, and the bearing on which the attacker advances.
    pub place: Option<(DVec2, f64)>,
    /// Or grapples.
    pub ladders: Option<u32>,
    pub reserves: BySide<Option<Reserve>>,
    pub target: Option<u32>,
    pub turns: Option<u32>,
    pub round: Option<u32>,
    /// The figures that earlier games have cost.
    pub absent: BySide<u32>,
}

/// The last units of an army's list, which come on at the start of a later turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reserve {
    pub units: u32,
    pub turn: u32,
}

impl TablePlan {
    pub fn kind_of(game: TableGame) -> Kind {
        match game {
            TableGame::Sally => Kind::Sally,
            TableGame::Raid => Kind::Raid,
            _ => Kind::Assault,
        }
    }

    /// The castle cut to the table; or whole, if the plan has no place that makes its game.
    pub fn battlefield(&self, site: Site, rules: Rules) -> Battlefield {
        let whole = Battlefield::new(site, rules);
        let top = whole.castle().zip(self.game.zip(self.place)).and_then(|(castle, (game, (centre, bearing)))| {
            let frame = Frame::new(centre, bearing, self.size);
            Surveyor::new(castle, &whole.field, whole.battle_rules.ladder_reach_m).at(game, frame)
        });
        match top {
            Some(top) => Battlefield::on_table(whole.site, whole.rules, top),
            None => whole,
        }
    }

    /// An army as it comes to the table. A garrison that holds a wall is in posts, each under its own leader.
    pub(super) fn army(&self, army: &Army, side: Side) -> Army {
        const LEAST_POST: u32 = 6;
        const MOST_POSTS: u32 = 8;
        let army = match self.absent[side] {
            0 => army.clone(),
            absent => thinned(army, army.heads().saturating_sub(absent).max(1)),
        };
        if side == Side::Attacker || !self.game.is_some_and(TableGame::is_for_the_wall) {
            return army;
        }
        let size = LEAST_POST.max(army.heads().div_ceil(MOST_POSTS));
        let posts = |unit: &Unit| {
            let (heads, unit) = (unit.heads(), Unit { superior: None, ..unit.clone() });
            let count = if unit.is_staff() || heads <= size + 1 { 1 } else { heads.div_ceil(size) };
            (0..count).map(move |nth| match count {
                1 => unit.clone(),
                _ => Unit {
                    name: format!("{} {}", unit.name, char::from(b'a' + nth as u8)),
                    men: Men::led(heads / count + u32::from(nth < heads % count)),
                    ..unit.clone()
                },
            })
        };
        Army { units: army.units.iter().flat_map(posts).collect(), ..army }
    }

    /// Turns an ordinary fight's setup into this game's.
    pub(crate) fn lay(&self, site: &Battlefield, setup: &mut Setup) -> Result<()> {
        let again = "make the game again with `escalade table`";
        let (Some(target), Some(turns), Some(_)) = (self.target, self.turns, self.place) else {
            return Err(Fault::new("the table needs its `game`, `at`, `bearing`, `target` and `turns`", again));
        };
        let misplaced = || Fault::new("the castle has no front for this game where the table lies", again);
        let (table, castle) = site.table.as_ref().zip(site.castle()).ok_or_else(misplaced)?;
        let (top, gear, before) = (&table.top, &mut setup.gear, &mut setup.before);
        setup.armies = BySide::new(|side| self.army(&setup.armies[side], side));
        let climbs = self.ladders.unwrap_or(gear.ladders + gear.grapples);
        gear.grapples =
            if gear.ladders == 0 { climbs * gear.grapples.min(1) } else { climbs / 2 * gear.grapples.min(1) };
        gear.ladders = (climbs - gear.grapples) * gear.ladders.min(1);

        if top.game == TableGame::Sally {
            before.open.clone_from(&top.broken);
            before.fixtures.push(Fixture::new(FixtureKind::Engine, Side::Attacker, top.mark, top.frame.ahead));
        } else {
            let fallen =
                top.broken.iter().flat_map(|&part| castle.brought_down_by(part, |it| castle.part(it).stands()));
            before.damage = fallen.map(|part| (part, castle.part(part).hit_points)).collect();
        }
        let crossings =
            site.field.lanes().filter(|(_, it)| matches!(it.kind, LaneKind::Causeway | LaneKind::Drawbridge { .. }));
        before.filled = crossings.map(|(id, _)| id).chain([LaneId::SCRAMBLE]).collect();
        for side in Side::BOTH {
            before.arrivals.extend(self.arrivals(site, table, &setup.armies[side], side));
        }
        before.table = Some(TableTerms { top: top.clone(), inch_mm: self.inch_mm, target, turns, round: self.round });
        Ok(())
    }

    /// Units that their zone has no room for are in the reserve too.
    fn arrivals(&self, site: &Battlefield, table: &TableGround, army: &Army, side: Side) -> Vec<Arrival> {
        let Reserve { units, turn } = self.reserves[side].unwrap_or_default();
        let (frame, zone, all) = (table.top.frame, &table.zones[side], army.units.len());
        let heads = |units: usize| army.units[..units].iter().map(Unit::heads).sum::<u32>() as usize;
        let at_once =
            (1..=all.saturating_sub(units as usize)).rfind(|&it| 3 * heads(it) <= 2 * zone.len()).unwrap_or(1);
        let mut ground: Vec<DVec2> = zone.iter().map(|&spot: &SpotId| site.field.spot(spot).plan()).collect();
        ground.sort_by(|a, b| frame.inches(*a).x.total_cmp(&frame.inches(*b).x));
        let arrival = |unit: usize| {
            let along = ground.get((2 * (unit - at_once) + 1) * ground.len() / (2 * (all - at_once)));
            let (at, facing) = match (side, along) {
                (Side::Attacker, Some(&at)) => (at, frame.ahead),
                _ => (table.top.entry, -frame.ahead),
            };
            Arrival { side, units: unit..unit + 1, turn: turn.max(2), at, facing }
        };
        (at_once..all).map(arrival).collect()
    }
}
