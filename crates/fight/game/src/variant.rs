//! A fight with one thing changed, to be compared with the fight as it stands.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use escalade_base::text::counted;
use escalade_base::{Fault, Result, Seed};
use escalade_battle::{Battlefield, Side, Site};
use escalade_castle::{Castle, Moat, PieceKind, STOREY_M, Wealth};
use escalade_planner::{Brief, build_on};
use escalade_rules::{Army, Men, Missile, Quality, Rules, Troop, Unit, Weapon, Weight, muster};
use escalade_tradition::Tradition;
use serde::{Deserialize, Serialize};

use crate::Scenario;

const RECRUITS: u32 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Variant {
    #[default]
    AsGiven,
    /// A side is mustered afresh, with so many men.
    Men { side: Side, men: u32 },
    /// One of the changes to the defender's men.
    Garrison(usize),
    /// The castle is planned again from its seed and choices, since it may have been edited or damaged.
    Replanned,
    /// The same, with one of the further works.
    Works(usize),
}

/// Fights a variant's trials, and says of each whether the attacker won; there are none if it cannot be fought. It is
/// the caller's, since the caller owns the threads.
pub type Runner<'a> = &'a mut dyn FnMut(Variant) -> Result<Vec<bool>>;

type ToArmy = fn(&mut Army, &Rules);
type ToCastle = fn(&mut Brief);

pub(crate) const TO_THE_ARMY: [(&str, ToArmy); 4] = [
    ("Ten more crossbowmen", |army, rules| {
        recruit(army, rules, Troop { name: "crossbowmen".into(), missile: Some(Missile::Crossbow), ..Troop::default() })
    }),
    ("Ten more spearmen", |army, rules| {
        recruit(army, rules, Troop { name: "spearmen".into(), weapon: Weapon::Spear, shield: true, ..Troop::default() })
    }),
    ("Drill: one grade of quality for all", |army, _| {
        for troop in army.units.iter_mut().map(|unit| &mut unit.troop) {
            troop.quality = match troop.quality {
                Quality::D => Quality::C,
                Quality::C => Quality::B,
                _ => Quality::A,
            };
        }
    }),
    ("Armour: one weight heavier for all", |army, _| {
        for troop in army.units.iter_mut().map(|unit| &mut unit.troop) {
            troop.weight = if troop.weight == Weight::Light { Weight::Medium } else { Weight::Heavy };
        }
    }),
];

pub(crate) const TO_THE_CASTLE: [(&str, ToCastle); 5] = [
    ("Hoardings", |brief| brief.hoardings = Some(true)),
    ("A wet moat", |brief| brief.moat = Some(Moat::Wet)),
    ("A barbican", |brief| brief.barbican = Some(true)),
    ("Walls a storey higher", |brief| brief.wall_storeys = brief.wall_storeys.map(|storeys| storeys + 1)),
    ("Spiral stairs", |brief| brief.spiral_stairs = Some(true)),
];

impl Variant {
    /// None if the change is made already, or cannot be made here, or leaves an army no room.
    pub fn of(
        self,
        site: &Arc<Battlefield>,
        scenario: &Scenario,
        seed: &Seed,
    ) -> Result<Option<(Arc<Battlefield>, Scenario)>> {
        let mut changed = scenario.clone();
        let site = match self {
            Variant::AsGiven => Some(site.clone()),
            Variant::Men { side, men } => {
                changed.armies[side] = resized(&site.rules, &scenario.armies[side], men, seed)?;
                Some(site.clone())
            }
            Variant::Garrison(nth) => {
                TO_THE_ARMY.get(nth).inspect(|(_, change)| change(&mut changed.armies.defender, &site.rules));
                (changed.armies != scenario.armies).then(|| site.clone())
            }
            // A table's front, or a raid's plan, belongs to the castle as it stands.
            Variant::Replanned | Variant::Works(_) if scenario.table.is_some() || scenario.raid.is_some() => None,
            Variant::Replanned | Variant::Works(_) => site
                .castle()
                .and_then(|castle| self.rebuilt(castle))
                .map(|castle| Arc::new(Battlefield::new(Site::Castle(Box::new(castle)), site.rules.clone()))),
        };
        Ok(site.filter(|site| changed.stage(site).is_ok()).map(|site| (site, changed)))
    }

    fn rebuilt(self, castle: &Castle) -> Option<Castle> {
        let build = |brief: &Brief| build_on(castle.terrain.ground.clone(), brief).ok();
        let brief = brief_of(castle);
        let plain = build(&brief)?;
        let Variant::Works(nth) = self else { return Some(plain).filter(|plain| plain.parts != castle.parts) };
        let mut changed = brief.clone();
        TO_THE_CASTLE.get(nth)?.1(&mut changed);
        Some(changed).filter(|changed| *changed != brief).as_ref().and_then(build)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Variant::AsGiven => f.write_str("As it stands"),
            Variant::Men { side, men } => write!(f, "{} for the {side}", counted(men, "man", "men")),
            Variant::Garrison(nth) => f.write_str(TO_THE_ARMY.get(nth).map_or("", |change| change.0)),
            Variant::Replanned => f.write_str("The castle as it was planned"),
            Variant::Works(nth) => f.write_str(TO_THE_CASTLE.get(nth).map_or("", |change| change.0)),
        }
    }
}

/// Every choice that shaped a castle, pinned.
fn brief_of(castle: &Castle) -> Brief {
    let (facts, style) = (&castle.facts, castle.facts.style);
    let wall_m = castle.pieces.iter().find(|piece| piece.length().is_some()).map(|piece| piece.height_m);
    let mut brief = Brief::new(castle.seed.clone(), castle.name.clone());
    (brief.tradition, brief.voice) = (Some(Tradition::of(&castle.tradition)), castle.tradition.voice);
    (brief.wealth, brief.grand, brief.layout) = (Some(facts.wealth), Some(facts.grand), Some(facts.layout));
    (brief.rock_levels, brief.moat, brief.spiral_stairs) =
        (Some(facts.rock_levels), Some(facts.moat), Some(facts.spiral_stairs));
    (brief.roofed, brief.hoardings) = (Some(style.roofed), Some(style.hoardings));
    (brief.corner_turrets, brief.stair_turret) = (Some(style.corner_turrets), Some(style.stair_turret));
    (brief.seat, brief.ruin, brief.town) = (facts.seat, facts.ruin, facts.town);
    brief.vaults = Some(facts.vaults);
    brief.barbican = Some(castle.pieces.iter().any(|piece| matches!(piece.kind, PieceKind::Barbican { .. })));
    brief.wall_storeys = wall_m
        .filter(|_| facts.wealth != Wealth::Poorest)
        .map(|wall_m| (wall_m / STOREY_M).round().clamp(2.0, 4.0) as u8);
    if let PieceKind::Keep { shape, .. } = castle.refuge().kind {
        brief.keep = Some(shape);
    }
    brief
}

fn recruit(army: &mut Army, rules: &Rules, troop: Troop) {
    let (men, name) = (Men::led(RECRUITS), format!("New {}", troop.name));
    let (command, superior) = (rules.command_level(&men), army.chief());
    army.units.push(Unit { name, troop, men, command, superior, ..Unit::default() });
}

/// An army of the same peoples in the same shares, freshly mustered.
fn resized(rules: &Rules, army: &Army, men: u32, seed: &Seed) -> Result<Army> {
    let mut peoples: BTreeMap<&str, u64> = BTreeMap::new();
    for unit in &army.units {
        let people = unit.troop.people.as_deref().filter(|_| !unit.hero).ok_or_else(|| {
            let cause =
                format!("`{}` is a hero or of no people, so no army of another size can be raised like it", unit.name);
            Fault::new(cause, "give the army as peoples and their numbers, or run a forecast for each size")
        })?;
        *peoples.entry(people).or_default() += u64::from(unit.heads());
    }
    let (mut contingents, mut counted, mut raised) = (Vec::new(), 0, 0);
    for (people, heads) in peoples {
        counted += heads;
        let share = (counted * u64::from(men) / u64::from(army.heads().max(1))) as u32 - raised;
        raised += share;
        if share > 0 {
            contingents.push(muster(rules, people, share, seed)?);
        }
    }
    Army::joined(contingents)
}
