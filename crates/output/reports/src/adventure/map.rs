//! A scene's battle map, with its figures on it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use escalade_adventure::{Party, Scene};
use escalade_base::Result;
use escalade_battle::Side;
use escalade_castle::Castle;
use escalade_map::{BattleMap, Options};
use escalade_scenery::{Ambience, Light};
use escalade_terrain::{DVec2, dvec2};

use super::squares::Placing;
use crate::sketch::{INK, SIDES, Sketch, TIMBER, through};

/// The most that a map measures, in a picture's units; and its pixels for each of those.
const LARGEST: DVec2 = dvec2(1040.0, 640.0);
const QUALITY: u8 = 72;

/// What marks the nth kind of foe.
pub(super) fn letter(nth: usize) -> String {
    ('A'..='Z').nth(nth).unwrap_or('Z').into()
}

/// `castle` is as it stands on the scene's day.
pub(super) fn draw(castle: &Castle, scene: &Scene, party: &Party, ambience: Ambience) -> Result<String> {
    let placing = Placing::of(castle, scene, party.heroes.len());
    let squares = DVec2::from(placing.frame.squares.map(f64::from));
    let unit = (LARGEST / squares).min_element().floor().max(10.0);
    // Figures cannot be made out in a true night.
    let light = if scene.arena.is_night { Light::Dusk } else { Light::Day };
    let options = Options { grid: true, ambience: Ambience { light, ..ambience }, ..Options::default() };
    let jpeg = BattleMap::new(castle, scene.arena.storey, &placing.frame, unit as u32, &options)?.jpeg(QUALITY);
    let mut sketch = Sketch::new(squares * unit);
    sketch.picture(&format!("data:image/jpeg;base64,{}", STANDARD.encode(jpeg)));
    if !placing.galleries.is_empty() {
        dig(&mut sketch, &placing, squares, unit);
    }
    for (name, at) in &placing.things {
        sketch.block((*at - 0.3) * unit, DVec2::splat(0.6 * unit), "#f0c94d");
        sketch.text((*at + dvec2(0.0, 0.7)) * unit, 19.0, INK, name);
    }
    for (nth, squares) in placing.foes.iter().enumerate() {
        for &at in squares {
            sketch.figure(at * unit, 0.44 * unit, Side::Attacker);
            sketch.text(at * unit, 0.58 * unit, "#fff", &letter(nth));
        }
    }
    for (hero, &at) in party.heroes.iter().zip(&placing.party) {
        sketch.figure(at * unit, 0.46 * unit, Side::Defender);
        sketch.text(at * unit, 0.42 * unit, "#fff", &hero.name.chars().take(2).collect::<String>());
    }
    let heart = placing.party.iter().sum::<DVec2>() / placing.party.len().max(1) as f64;
    let lowest = placing.party.iter().map(|at| at.y).fold(0.0, f64::max);
    sketch.text(dvec2(heart.x, (lowest + 0.9).min(squares.y - 0.4)) * unit, 19.0, SIDES.defender, "The party");
    let north = (placing.frame.point(placing.frame.origin + DVec2::Y)).normalize();
    let corner = dvec2(squares.x * unit - 38.0, 38.0);
    sketch.disc(corner, 29.0, "#f4eddc");
    sketch.arrow(corner - north * 22.0, corner + north * 22.0, INK);
    sketch.text(corner + north.perp() * 14.0, 17.0, INK, "N");
    Ok(sketch.finish())
}

/// The ground above shows dimly, and the galleries are cut through it.
fn dig(sketch: &mut Sketch, placing: &Placing, squares: DVec2, unit: f64) {
    let whole = through([DVec2::ZERO, squares.with_y(0.0), squares, squares.with_x(0.0)].map(|at| at * unit));
    sketch.path(&(whole + "z"), r##"fill="#1d140c" fill-opacity="0.66""##);
    placing.galleries.iter().for_each(|&at| sketch.block((at - 0.5) * unit, DVec2::splat(unit), "#b08d5e"));
    let edge = placing.galleries.iter().filter(|at| (at.y - squares.y / 2.0).abs() > 1.5);
    edge.for_each(|&at| sketch.disc(at * unit, 0.17 * unit, TIMBER));
    for (x, words) in [(2.5, "To the castle"), (squares.x - 3.0, "To the camp")] {
        sketch.text(dvec2(x, squares.y / 2.0 - 1.0) * unit, 21.0, "#fff", words);
    }
    sketch.text(dvec2(8.5, squares.y / 2.0 - 3.0) * unit, 21.0, "#fff", "The chamber and its props, under the wall");
}
