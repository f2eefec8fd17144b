//! Units, and the men in them. A unit owns the orders, morale and dice; each figure has his own place.

use escalade_base::{id, words};
use escalade_castle::PartId;
use escalade_navgraph::{SpotId, Tenths};
use escalade_rules::{Army, Formation, Role};
use escalade_terrain::DVec2;
use serde::{Deserialize, Serialize};

use super::State;
use crate::{Load, Side};

id! { #[derive(Default, ts_rs::TS)] UnitId }
id! { #[derive(ts_rs::TS)] FigureId }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub unit: UnitId,
    pub side: Side,
    pub role: Role,
    /// None before he is deployed, and once he has met his fate.
    pub spot: Option<SpotId>,
    pub fate: Option<Fate>,
}

words! {
    #[derive(ts_rs::TS)]
    pub enum Fate { Killed, Fled, Captured }

    #[derive(Default, ts_rs::TS)]
    pub enum Nerve { #[default] Steady, Shaken, Routing }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unit {
    pub id: UnitId,
    pub side: Side,
    /// Its place in its army's list, which the posts split from it share.
    pub listed: usize,
    /// The men who are left, officers last.
    pub figures: Vec<FigureId>,
    /// Its men, while it has still to arrive.
    pub awaited: Vec<FigureId>,
    /// The men that it began with.
    pub mustered: u32,
    /// Where it was deployed.
    pub home: Option<SpotId>,
    pub formation: Formation,
    pub frontage: u32,
    /// A unit vector.
    pub facing: DVec2,
    pub nerve: Nerve,
    /// Its formation has been broken, whatever its nerve.
    pub broken_up: bool,
    pub led: bool,
    /// By the enemy.
    pub seen: bool,
    pub load: Option<Load>,
    pub dismounted: bool,
    /// Its stance: see [`Order::Stance`](crate::Order::Stance).
    pub clears: bool,
    pub holds_fire: bool,
    pub favour: Favour,
    /// For each kind of obstacle.
    pub loads_used: [u32; 4],
    /// The uses of its area attack.
    pub blasts: u32,
    pub healings: u32,
    /// Unsaved hits short of a whole figure.
    pub wounds: u32,
    pub missiles_spent: u32,
    pub turns_routing: u32,
    pub turns_leaderless: u32,
    pub rounds_engaged: u32,
    pub known_trip_steps: Vec<PartId>,
    pub doings: Doings,
    pub last_turn: Doings,
}

/// What a unit has done in one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doings {
    pub spent: Tenths,
    pub arrived: bool,
    pub moved: bool,
    pub retiring: bool,
    pub charging: Option<UnitId>,
    /// It has used the shooting phase, in whatever way.
    pub acted: bool,
    /// It has shown itself over its cover.
    pub exposed: bool,
    pub shot: bool,
    pub point_blank: bool,
    pub breaking: Option<PartId>,
    pub lost: u32,
}

impl Unit {
    #[inline]
    pub fn men(&self) -> u32 {
        self.figures.len() as u32
    }

    pub fn is_disorganised(&self) -> bool {
        self.broken_up || self.nerve != Nerve::Steady
    }

    pub fn is_formed(&self) -> bool {
        self.formation.is_close() && !self.is_disorganised()
    }

    pub fn ranks(&self) -> u32 {
        self.men().div_ceil(self.frontage)
    }
}

/// Higher for the more senior, and None for those who are not officers.
pub fn rank(role: Role) -> Option<usize> {
    Role::OFFICERS.iter().rev().position(|&officer| officer == role)
}

impl State {
    pub(super) fn enlist(&mut self, side: Side, army: &Army) {
        for (listed, unit) in army.units.iter().enumerate() {
            let id = UnitId::at(self.units.len());
            let mut roles: Vec<Role> =
                unit.men.iter().flat_map(|(role, heads)| (0..heads).map(move |_| role)).collect();
            roles.sort_by_key(|&role| rank(role));
            let first = self.figures.len();
            self.figures.extend(roles.into_iter().map(|role| Figure { unit: id, side, role, spot: None, fate: None }));
            let men: Vec<_> = (first..self.figures.len()).map(FigureId::at).collect();
            let is_awaited = self.before.arrivals.iter().any(|it| it.side == side && it.units.contains(&listed));
            let (figures, awaited) = if is_awaited { (Vec::new(), men) } else { (men, Vec::new()) };
            self.units.push(Unit {
                id,
                side,
                listed,
                figures,
                awaited,
                mustered: unit.heads(),
                formation: Formation::Loose,
                frontage: unit.heads().div_ceil(if unit.heads() > 12 { 3 } else { 2 }).max(1),
                facing: if side == Side::Attacker { DVec2::Y } else { DVec2::NEG_Y },
                led: true,
                clears: true,
                holds_fire: true,
                ..Unit::default()
            });
        }
    }

    /// The officers whom a unit still has, the most senior first.
    pub fn officers<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = Role> + 'a {
        unit.figures.iter().rev().map(|&id| self.figure(id).role).take_while(|role| role.is_officer())
    }
}

/// The umpire's modifiers for one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default)]
pub struct Favour {
    /// For each of its attacks.
    pub edge: i8,
    pub morale: i8,
}
