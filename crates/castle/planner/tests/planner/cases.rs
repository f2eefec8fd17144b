//! The castles that are tried.

use escalade_base::Seed;
use escalade_castle::{Building, BuildingUse, Castle, Piece, PieceKind};
use escalade_planner::{Brief, build_best, plan_on};
use escalade_terrain::{Climate, Country, DVec2, Ground, HeightField, Land, dvec2};
use escalade_tradition::{BUILT_IN, Tradition};
use strum::VariantArray;

pub fn brief(seed: u64) -> Brief {
    Brief::new(seed, "Harlow Castle")
}

pub fn plain() -> Ground {
    Ground::level(480.0, 0.0)
}

pub fn on_the_plain(brief: &Brief) -> Castle {
    plan_on(plain(), brief).unwrap_or_else(|fault| panic!("seed {}: {fault}", brief.seed))
}

/// A hillside that rises this much for each metre eastward, with spurs and gullies.
pub fn hillside(grade: f64) -> Ground {
    let height_m = |point: DVec2| grade * (point.x + 12.0 * libm::sin(point.dot(dvec2(0.2, 1.0)) / 45.0));
    Ground { heights: HeightField::sample(480.0, 6.0, height_m), ..plain() }
}

/// Countries come in turn, and some castles are seats, ruins or walled towns, or have towns.
pub fn varied(seed: u64) -> escalade_base::Result<Castle> {
    build_best(&Land::generate(in_turn(Country::VARIANTS, seed), &Seed::from(seed)), &varied_brief(seed))
}

/// The same, with each tradition in each climate in any twelve seeds together.
pub fn of_any_land(seed: u64) -> escalade_base::Result<Castle> {
    let land = Land::generate(in_turn(Country::VARIANTS, seed + seed / 12), &Seed::from(seed));
    let tradition = Some(Tradition::named(in_turn(&BUILT_IN, seed).0)?);
    build_best(&land.in_climate(in_turn(Climate::VARIANTS, seed)), &Brief { tradition, ..varied_brief(seed) })
}

fn varied_brief(seed: u64) -> Brief {
    let (seat, town, ruin, borough) = (seed % 11 == 3, seed % 7 == 5, seed % 13 == 8, seed % 17 == 9);
    Brief { seat, town, ruin, borough, ..brief(seed) }
}

fn in_turn<T: Copy>(all: &[T], turn: u64) -> T {
    all[turn as usize % all.len()]
}

pub fn count(castle: &Castle, is: impl Fn(&PieceKind) -> bool) -> usize {
    castle.pieces.iter().filter(|piece| is(&piece.kind)).count()
}

pub fn buildings(castle: &Castle, wanted: BuildingUse) -> impl Iterator<Item = &Piece> {
    let is_wanted =
        move |kind: &PieceKind| matches!(kind, PieceKind::Building(Building { purpose, .. }) if *purpose == wanted);
    castle.pieces.iter().filter(move |piece| is_wanted(&piece.kind))
}
