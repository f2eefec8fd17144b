//! Universal VTT, or `.dd2vtt`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use escalade_terrain::DVec2;
use serde_json::{Value, json};

use crate::lights::Light;
use crate::{Opening, OpeningKind, Preset, Scene};

impl Scene<'_> {
    /// Whether the picture is in the file. Roll20's importer takes the file as pasted text, and the picture apart.
    pub fn holds_picture(&self) -> bool {
        self.request.preset != Preset::Roll20
    }

    pub fn universal(&self) -> Vec<u8> {
        let walls = self.barriers.walls.iter().map(|wall| wall.iter().copied().map(point).collect::<Vec<_>>());
        let ambient = ["ffffffff", "ffb08878", "ff28345c"][self.request.ambience.light as usize];
        let file = json!({
            "format": 0.3,
            "resolution": {
                "map_origin": { "x": 0, "y": 0 },
                "map_size": { "x": self.frame.squares[0], "y": self.frame.squares[1] },
                "pixels_per_grid": self.pixels_per_square,
            },
            "line_of_sight": walls.collect::<Vec<_>>(),
            "objects_line_of_sight": [],
            "portals": self.barriers.openings.iter().map(portal).collect::<Vec<_>>(),
            "environment": { "baked_lighting": false, "ambient_light": ambient },
            "lights": self.lights.iter().map(light).collect::<Vec<_>>(),
            "image": if self.holds_picture() { STANDARD.encode(&self.picture) } else { String::new() },
        });
        file.to_string().into_bytes()
    }
}

fn portal(opening: &Opening) -> Value {
    let [from, to] = opening.ends;
    json!({
        "position": point((from.midpoint(to) * 1e4).round() / 1e4),
        "bounds": [point(from), point(to)],
        "rotation": (libm::atan2(to.y - from.y, to.x - from.x) * 1e6).round() / 1e6,
        "closed": matches!(opening.kind, OpeningKind::Door { .. }),
        "freestanding": false,
    })
}

fn light(light: &Light) -> Value {
    let colour = format!("ff{:06x}", light.colour);
    json!({ "position": point(light.at), "range": light.range, "intensity": 1, "color": colour, "shadows": true })
}

fn point(point: DVec2) -> Value {
    json!({ "x": point.x, "y": point.y })
}
