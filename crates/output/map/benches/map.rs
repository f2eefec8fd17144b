//! Drawing a castle's map and floor plans.

use divan::Bencher;
use escalade_base::Seed;
use escalade_castle::{Castle, Wealth};
use escalade_map::Options;
use escalade_planner::{Brief, build_best};
use escalade_terrain::{Country, Land};
use strum::VariantArray;

fn main() {
    divan::main();
}

fn castle(country: Country, seed: u64, wealth: Option<Wealth>) -> Castle {
    let seed = Seed::from(seed);
    let brief = Brief { wealth, ..Brief::new(seed.clone(), "Castle Harrowgate") };
    build_best(&Land::generate(country, &seed), &brief).expect("generated country has a site")
}

/// Each sample draws the next of 24 castles, over every kind of country.
fn over_castles<T>(bencher: Bencher, wealth: Option<Wealth>, draw: impl Fn(&Castle) -> T) {
    let countries = Country::VARIANTS.iter().cycle();
    let castles: Vec<Castle> = (1..=24).zip(countries).map(|(seed, &country)| castle(country, seed, wealth)).collect();
    let mut next = castles.iter().cycle();
    bencher.with_inputs(|| next.next().expect("a cycle has no end")).bench_local_values(draw);
}

#[divan::bench(sample_count = 96, sample_size = 1)]
fn plan_svg(bencher: Bencher) {
    over_castles(bencher, None, |castle| escalade_map::plan(castle, &Options::default()));
}

#[divan::bench(args = Wealth::VARIANTS, sample_count = 48, sample_size = 1)]
fn plan_svg_by_wealth(bencher: Bencher, wealth: &Wealth) {
    over_castles(bencher, Some(*wealth), |castle| escalade_map::plan(castle, &Options::default()));
}

#[divan::bench(sample_count = 48, sample_size = 1)]
fn ground_floor_svg(bencher: Bencher) {
    over_castles(bencher, None, |castle| escalade_map::floor(castle, 0, &Options::default()));
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn plan_png(bencher: Bencher) {
    let sheet = escalade_map::plan(&castle(Country::River, 1, Some(Wealth::Middling)), &Options::default());
    bencher.bench(|| escalade_map::png(&sheet.svg, sheet.png_width()));
}
