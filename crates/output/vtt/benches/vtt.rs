//! A middling castle's ground floor at 100 pixels a square, as Universal VTT.

use divan::Bencher;
use escalade_castle::{Castle, Wealth};
use escalade_planner::{Brief, build_best};
use escalade_terrain::{Country, Land};
use escalade_vtt::{Area, Barriers, Request, Scene};

#[global_allocator]
static MEMORY: divan::AllocProfiler = divan::AllocProfiler::system();

fn main() {
    divan::main();
}

fn middling(seed: u64) -> Castle {
    let brief = Brief { wealth: Some(Wealth::Middling), ..Brief::new(seed, "Ravenmoor") };
    build_best(&Land::generate(Country::Rolling, &brief.seed), &brief).expect("rolling country has room")
}

/// The whole file: picture, walls, doors and lights.
#[divan::bench(args = [1, 2, 3], sample_count = 3)]
fn vtt_ground_floor(bencher: Bencher, seed: u64) {
    let (castle, request) = (middling(seed), Request { pixels_per_square: Some(100), ..Request::default() });
    bencher.bench(|| Scene::for_universal(&castle, 0, &request).map(|scene| scene.universal()).expect("it fits"));
}

#[divan::bench(sample_count = 20)]
fn vtt_walls_alone(bencher: Bencher) {
    let castle = middling(1);
    let frame = Area::Castle.find(&castle).expect("it is the whole castle").frame;
    bencher.bench(|| Barriers::of(&castle, 0, &frame, true));
}
