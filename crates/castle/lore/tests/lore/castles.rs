//! Castles of every kind, built once for all the tests.

use std::sync::LazyLock;

use escalade_castle::{Castle, Wealth};
use escalade_lore::Lore;
use escalade_planner::{Brief, build_best};
use escalade_terrain::{Country, Land};
use escalade_tradition::Tradition;

pub fn build(seed: u64) -> Castle {
    const COUNTRIES: [Country; 5] = [Country::Flat, Country::Hills, Country::River, Country::Lake, Country::Cliff];
    let mut brief = Brief::new(seed, Tradition::western().people.castle_name(&seed.into()));
    brief.ruin = seed % 7 == 6;
    if seed.is_multiple_of(12) && !brief.ruin {
        (brief.wealth, brief.grand, brief.seat) = (Some(Wealth::Richest), Some(true), seed.is_multiple_of(24));
    }
    let land = Land::generate(COUNTRIES[seed as usize % COUNTRIES.len()], &brief.seed);
    build_best(&land, &brief).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"))
}

pub fn all() -> impl Iterator<Item = &'static (Castle, Lore)> {
    static ALL: LazyLock<Vec<(Castle, Lore)>> =
        LazyLock::new(|| (0..42).map(build).map(|castle| (castle.clone(), Lore::of(&castle))).collect());
    ALL.iter()
}

pub fn lived_in() -> impl Iterator<Item = &'static (Castle, Lore)> {
    all().filter(|(castle, _)| !castle.facts.ruin)
}
