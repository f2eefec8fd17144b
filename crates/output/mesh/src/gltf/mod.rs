//! The model as binary glTF, and the walk graph that goes with it. Both are in metres: x east, y up, z south.

mod file;
mod geometry;
mod lights;
mod materials;
mod nodes;
mod obstacles;
mod walks;

use escalade_base::Seed;
use escalade_castle::Castle;
use escalade_scenery::Ambience;
use escalade_terrain::{Bounds, DVec3, Terrain, dvec3};

pub use nodes::Contents;
pub use walks::walk_graph;

use crate::scenery::{Setting, precinct};
use crate::{Detail, Model, Scenery};

/// The castle as it stands, on a block of its ground.
pub fn glb(castle: &Castle, contents: &Contents) -> Vec<u8> {
    let castle = &*castle.as_shown(contents.players);
    nodes::scene(castle, &Model::of(castle, extent(castle), contents.detail), contents).into_bytes()
}

/// The same, part by part, on as much coarse ground as lies within `bounds`: a stage for armies.
pub fn glb_on(castle: &Castle, bounds: Bounds, ambience: Ambience) -> Vec<u8> {
    let contents = Contents { detail: Detail::High, furnished: false, sealed: true, players: true, ambience };
    nodes::scene(castle, &Model::of(castle, bounds, Detail::Low), &contents).into_bytes()
}

/// All of a terrain with no castle: a stage for a field battle. The seed scatters its rocks.
pub fn glb_of_ground(terrain: &Terrain, seed: &Seed) -> Vec<u8> {
    let bounds = terrain.ground.bounds();
    let scenery = Scenery::of(Setting { terrain, seed, castle: None }, bounds, Detail::Low);
    nodes::open_ground(&scenery, terrain.ground.climate, DVec3::Z * terrain.height_at(bounds.min.midpoint(bounds.max)))
        .into_bytes()
}

fn extent(castle: &Castle) -> Bounds {
    const COUNTRY_M: f64 = 35.0;
    precinct(castle, COUNTRY_M, |_| true)
}

/// The point of the castle's plan that is the file's origin: real ground may lie a mile above the sea.
fn origin(castle: &Castle) -> DVec3 {
    DVec3::Z * castle.entrance().0.base_m
}

fn y_up(point: DVec3) -> DVec3 {
    dvec3(point.x, point.z, -point.y)
}
