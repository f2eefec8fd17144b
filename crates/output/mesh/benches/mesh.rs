//! A middling castle's models, from its parts to the file's bytes. `max alloc` is the most memory held at once.

use divan::Bencher;
use escalade_castle::{Castle, Wealth};
use escalade_mesh::{BirdsEye, Contents, Detail, Kit, Scale, Showpiece};
use escalade_planner::{Brief, build_best};
use escalade_terrain::{Country, Land};

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

fn main() {
    divan::main();
}

/// Times `write` on each of a run of castles in turn.
fn over_castles(bencher: Bencher, write: fn(&Castle) -> Vec<u8>) {
    let mut seeds = 1_u64..;
    let next = || {
        let brief = Brief { wealth: Some(Wealth::Middling), ..Brief::new(seeds.next().unwrap(), "Benchmark") };
        build_best(&Land::generate(Country::default(), &brief.seed), &brief).unwrap()
    };
    bencher.with_inputs(next).bench_local_refs(|castle| write(castle));
}

#[divan::bench(sample_count = 20, sample_size = 1)]
fn gltf(bencher: Bencher) {
    over_castles(bencher, |castle| {
        escalade_mesh::glb(castle, &Contents { detail: Detail::High, furnished: true, ..Contents::default() })
    });
}

#[divan::bench(sample_count = 20, sample_size = 1)]
fn stl(bencher: Bencher) {
    over_castles(bencher, |castle| Showpiece::default().of(castle).unwrap().stl());
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn kit_at_28_mm(bencher: Bencher) {
    let write = |castle: &Castle| Kit::at(Scale::Mm28).of(castle).unwrap().three_mf();
    over_castles(bencher, write);
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn birds_eye(bencher: Bencher) {
    over_castles(bencher, |castle| escalade_mesh::birds_eye(castle, &BirdsEye::default()).unwrap().png());
}
