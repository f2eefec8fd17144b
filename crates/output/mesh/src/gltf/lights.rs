//! A light for each fire and lamp, as `KHR_lights_punctual` has them.

use escalade_castle::Castle;
use escalade_scenery::{Flame, lamps, rgb};
use escalade_terrain::DVec3;
use serde_json::json;

use super::file::{File, LIGHTS};
use super::materials::linear;
use super::{origin, y_up};

/// Above what it stands on, and so clear of its own fuel or bracket.
const HEIGHT_M: f64 = 1.2;
/// What it gives at the end of its reach.
const DIMMEST_LUX: f64 = 0.5;

/// A node with a child for each, if there are any.
pub fn node(castle: &Castle, file: &mut File) -> Option<usize> {
    let (mut kinds, mut children) = (Vec::<Flame>::new(), Vec::new());
    for (nth, lamp) in lamps(castle).into_iter().enumerate() {
        let light = kinds.iter().position(|&kind| kind == lamp.flame).unwrap_or_else(|| {
            kinds.push(lamp.flame);
            let (colour, reach_m) = (rgb(lamp.flame.colour()).to_array().map(linear), lamp.flame.reach_m());
            let candela = DIMMEST_LUX * reach_m * reach_m;
            file.add(LIGHTS, &json!({"type": "point", "color": colour, "range": reach_m, "intensity": candela}))
        });
        let node = json!({
            "name": format!("light-{nth}"),
            "translation": y_up(lamp.at + DVec3::Z * HEIGHT_M - origin(castle)).as_vec3().to_array(),
            "extensions": {LIGHTS: {"light": light}},
            "extras": {"part": lamp.floor},
        });
        children.push(file.add("nodes", &node));
    }
    (!children.is_empty()).then(|| file.add("nodes", &json!({"name": "lights", "children": children})))
}
