//! A scene for Foundry VTT's "Import Data".

use escalade_castle::{DoorKind, PartId};
use escalade_terrain::DVec2;
use serde_json::{Value, json};

use crate::lights::Light;
use crate::{OpeningKind, Scene};

const FEET_A_SQUARE: f64 = 5.0;
/// A token sees through a slit from this many squares behind the wall.
const NEAR_A_SLIT: f64 = 1.0;

/// How a wall hinders movement, sight, light or sound.
const FREE: u8 = 0;
const BARRED: u8 = 20;
const FREE_WHEN_NEAR: u8 = 30;

const DOOR: u8 = 1;
const SECRET_DOOR: u8 = 2;
const SHUT: u8 = 0;
const LOCKED: u8 = 2;
const SQUARE_GRID: u8 = 1;

impl Scene<'_> {
    /// `picture_path` is from Foundry's data folder.
    pub fn foundry(&self, picture_path: &str) -> Vec<u8> {
        self.document(picture_path, self.request.ambience.light, &self.request.locked).to_string().into_bytes()
    }

    pub(crate) fn document(&self, picture_path: &str, hour: escalade_scenery::Light, locked: &[PartId]) -> Value {
        let [width, height] = self.frame.squares.map(|squares| squares * self.pixels_per_square);
        let darkness = [0.0, 0.55, 0.9][hour as usize];
        json!({
            "name": self.name,
            "navigation": true,
            "width": width,
            "height": height,
            "padding": 0,
            "background": { "src": url_path(picture_path) },
            "grid": { "type": SQUARE_GRID, "size": self.pixels_per_square, "distance": FEET_A_SQUARE, "units": "ft" },
            "tokenVision": true,
            // Daylight, which gives way to the fires and lamps when the scene is darkened.
            "environment": { "darknessLevel": darkness, "globalLight": { "enabled": true, "darkness": { "max": 0.5 } } },
            "walls": self.walls(locked),
            "lights": self.lights.iter().map(|light| self.light(light)).collect::<Vec<_>>(),
        })
    }

    fn walls(&self, locked: &[PartId]) -> Vec<Value> {
        let barriers = &self.barriers;
        let solid = barriers.walls.iter().flat_map(|wall| wall.windows(2)).map(|leg| ([leg[0], leg[1]], wall(BARRED)));
        let edges = barriers.edges.iter().map(|&ends| (ends, wall(FREE)));
        let openings = barriers.openings.iter().map(|opening| (opening.ends, self.opening(opening.kind, locked)));
        let placed = solid.chain(edges).chain(openings).filter_map(|(ends, mut wall)| {
            let [from, to] = ends.map(|end| self.pixel(end));
            wall["c"] = json!([from, to].concat());
            (from != to).then_some(wall)
        });
        placed.collect()
    }

    fn opening(&self, kind: OpeningKind, locked: &[PartId]) -> Value {
        match kind {
            OpeningKind::Door { part, kind } => {
                let mut door = wall(if matches!(kind, DoorKind::Portcullis | DoorKind::Bars) { FREE } else { BARRED });
                door["door"] = json!(if self.secret_doors.contains(&part) { SECRET_DOOR } else { DOOR });
                door["ds"] = json!(if locked.contains(&part) { LOCKED } else { SHUT });
                door
            }
            OpeningKind::Slit { depth } => {
                let (mut slit, feet) = (wall(FREE_WHEN_NEAR), ((depth + NEAR_A_SLIT) * FEET_A_SQUARE).ceil());
                slit["threshold"] = json!({ "light": feet, "sight": feet, "sound": feet, "attenuation": false });
                slit
            }
            OpeningKind::Window => wall(FREE),
        }
    }

    fn light(&self, light: &Light) -> Value {
        let ([x, y], feet) = (self.pixel(light.at), light.range * FEET_A_SQUARE);
        let flicker = json!({ "type": "torch", "speed": 2, "intensity": 2 });
        let colour = format!("#{:06x}", light.colour);
        let config = json!({ "dim": feet, "bright": feet / 2.0, "color": colour, "alpha": 0.25, "animation": flicker });
        json!({ "x": x, "y": y, "walls": true, "config": config })
    }

    pub(crate) fn pixel(&self, point: DVec2) -> [u32; 2] {
        point.to_array().map(|squares| (squares * f64::from(self.pixels_per_square)).round() as u32)
    }
}

/// No token passes any of them; `senses` says what else does.
fn wall(senses: u8) -> Value {
    json!({ "c": [], "move": BARRED, "sight": senses, "light": senses, "sound": senses, "door": 0, "ds": SHUT })
}

/// Foundry fetches the path as an address, in which these signs mean something else.
fn url_path(path: &str) -> String {
    path.replace('%', "%25").replace('#', "%23").replace('?', "%3F")
}
