//! One place at one hour, as Foundry's documents: a scene for each floor, or in version 14 one with a level for each.

use escalade_castle::PartId;
use escalade_map::storey_name;
use escalade_scenery::Light;
use escalade_terrain::{Bounds, DVec2};
use serde_json::{Value, json};

use super::art;
use super::contents::{Role, Token};
use super::folder::Folder;
use super::roofs::Roof;
use super::squares::Crossing;
use crate::Scene;

const FEET_A_STOREY: i32 = 10;
/// Where versions 12 and 13 begin to count a tile as overhead.
const OVERHEAD_FT: i32 = 20;
const FADES: u8 = 1;
const NAMED_ON_HOVER: u8 = 20;
/// The screen's pixels to a square, when a scene is opened.
const OPENING_PX: f64 = 50.0;
/// The lists of a scene whose documents each belong to a level.
const PLACED: [&str; 6] = ["walls", "lights", "tiles", "notes", "tokens", "regions"];

pub struct Floor<'a> {
    pub storey: i8,
    pub scene: Scene<'a>,
    /// Paths from Foundry's data folder.
    pub picture: String,
    pub thumbnail: String,
    /// In squares.
    pub opening: DVec2,
    pub pins: Vec<Pin>,
}

/// A page of a journal, at a place in squares.
pub struct Pin {
    pub at: DVec2,
    pub text: String,
    pub entry: String,
    pub page: String,
}

pub struct Stage<'a> {
    /// No other stage has it.
    pub key: &'a str,
    pub title: String,
    /// The key of the folder that it is filed in.
    pub filed: &'a str,
    /// Whether it is in the bar along the top.
    pub is_listed: bool,
    pub light: Light,
    pub locked: &'a [PartId],
    pub floors: &'a [Floor<'a>],
    pub roofs: &'a [Roof],
    pub crossings: &'a [Crossing],
    /// Each with the middle of its square.
    pub tokens: Vec<(&'a Token, DVec2)>,
}

impl Stage<'_> {
    pub fn scenes(&self, folder: &mut Folder) -> Vec<Value> {
        let mut scenes: Vec<Value> = self.floors.iter().map(|floor| self.scene(floor, folder)).collect();
        if !folder.has_levels {
            return scenes;
        }
        let chief = self.floors.iter().position(|floor| floor.storey == 0).unwrap_or(0);
        let mut whole = scenes[chief].clone();
        for list in PLACED {
            whole[list] = scenes.iter_mut().filter_map(|it| it[list].as_array_mut()).flat_map(std::mem::take).collect();
        }
        let level = |(floor, sort): (&Floor, u32)| {
            let bottom = feet(floor.storey, folder);
            json!({
                "_id": self.id(floor.storey, folder),
                "name": storey_name(floor.storey),
                "elevation": { "bottom": bottom, "top": bottom + FEET_A_STOREY },
                "background": { "src": floor.picture },
                "sort": sort,
            })
        };
        whole.as_object_mut().map(|whole| whole.shift_remove("background"));
        whole["levels"] = self.floors.iter().zip(0..).map(level).collect();
        whole["initialLevel"] = self.id(self.floors[chief].storey, folder).into();
        (whole["_id"], whole["name"], whole["navName"]) =
            (folder.id(self.key).into(), self.title[..].into(), "".into());
        vec![whole]
    }

    /// Of a floor's scene, or its level.
    fn id(&self, storey: i8, folder: &Folder) -> String {
        folder.id(&format!("{} {storey}", self.key))
    }

    fn scene(&self, floor: &Floor, folder: &mut Folder) -> Value {
        let (storey, id, name) = (floor.storey, self.id(floor.storey, folder), storey_name(floor.storey));
        let ([x, y], is_alone) = (floor.scene.pixel(floor.opening), self.floors.len() == 1);
        let mut scene = floor.scene.document(&floor.picture, self.light, self.locked);
        let roofs = self.roofs.iter().filter(|roof| roof.storeys.contains(&storey));
        let tokens = self.tokens.iter().filter(|(token, _)| token.storey == storey);
        let more = json!({
            "_id": id,
            "name": if is_alone { self.title.clone() } else { format!("{}: {}", self.title, name.to_lowercase()) },
            "navigation": self.is_listed,
            "navName": if is_alone { "" } else { &name },
            "navOrder": storey,
            "sort": storey,
            "thumb": floor.thumbnail,
            "initial": { "x": x, "y": y, "scale": OPENING_PX / f64::from(floor.scene.pixels_per_square) },
            "tiles": roofs.map(|roof| tile(roof, floor, folder)).collect::<Value>(),
            "notes": floor.pins.iter().map(|pin| note(pin, floor)).collect::<Value>(),
            "tokens": tokens.map(|(it, at)| token(it, *at, floor, folder)).collect::<Value>(),
            "regions": (0..self.crossings.len()).filter_map(|nth| self.region(nth, floor, folder)).collect::<Value>(),
            "folder": folder.id(self.filed),
            "ownership": { "default": 0 },
            "_stats": folder.stamp(),
        });
        more.as_object().into_iter().flatten().for_each(|(field, value)| scene[field] = value.clone());
        for list in PLACED.into_iter().filter(|list| *list != "regions") {
            for (nth, placed) in scene[list].as_array_mut().into_iter().flatten().enumerate() {
                placed["_id"] = folder.id(&format!("{id} {list} {nth}")).into();
                match list {
                    _ if !folder.has_levels => {}
                    "tokens" => placed["level"] = id[..].into(),
                    _ => placed["levels"] = json!([id]),
                }
                if list != "walls" && placed.get("elevation").is_none() {
                    placed["elevation"] = feet(storey, folder).into();
                }
            }
        }
        scene
    }

    /// A crossing's region on this floor. With levels, one region serves both of its floors.
    fn region(&self, nth: usize, floor: &Floor, folder: &Folder) -> Option<Value> {
        let (Crossing { storeys, at }, here) = (&self.crossings[nth], floor.storey);
        let end = storeys.iter().position(|&storey| storey == here).filter(|&end| end == 0 || !folder.has_levels)?;
        let there = self.floors.iter().find(|floor| floor.storey == storeys[1 - end])?.storey;
        let id = |storey: i8| folder.id(&format!("{} stair {nth} {storey}", self.key));
        let (kind, system) = match folder.has_levels {
            true => ("changeLevel", json!({})),
            // It asks first, so that a token can walk past a stair.
            false => {
                let destination = format!("Scene.{}.Region.{}", self.id(there, folder), id(there));
                ("teleportToken", json!({ "destination": destination, "choice": true }))
            }
        };
        let ([x, y], side) = (floor.scene.pixel(*at - 0.5), floor.scene.pixels_per_square);
        let mut region = json!({
            "_id": id(here),
            "name": format!("Stair: {} and {}", storey_name(here).to_lowercase(), storey_name(there).to_lowercase()),
            "color": "#e0b040",
            "shapes": [{ "type": "polygon", "points": [x, y, x + side, y, x + side, y + side, x, y + side] }],
            "behaviors": [{ "_id": folder.id(&id(here)), "name": "Stair", "type": kind, "system": system }],
        });
        if folder.has_levels {
            region["levels"] = json!([here, there].map(|storey| self.id(storey, folder)));
        }
        Some(region)
    }
}

/// The elevation of a floor, which is 0 if it has a scene to itself.
fn feet(storey: i8, folder: &Folder) -> i32 {
    if folder.has_levels { i32::from(storey) * FEET_A_STOREY } else { 0 }
}

fn tile(Roof { path, bounds: bounds @ Bounds { min, .. }, .. }: &Roof, floor: &Floor, folder: &Folder) -> Value {
    // Version 14 places a tile by its middle.
    let (at, elevation, occlusion) = match folder.has_levels {
        true => (bounds.centre(), feet(floor.storey + 1, folder) - 1, json!({ "modes": [FADES], "alpha": 0 })),
        false => (*min, OVERHEAD_FT, json!({ "mode": FADES, "alpha": 0 })),
    };
    let [[x, y], [width, height]] = [at, bounds.size()].map(|point| floor.scene.pixel(point));
    json!({
        "texture": { "src": path, "anchorX": 0.5, "anchorY": 0.5 },
        "x": x, "y": y, "width": width, "height": height, "elevation": elevation,
        "occlusion": occlusion, "restrictions": { "light": false, "weather": true }, "locked": true,
    })
}

fn note(pin: &Pin, floor: &Floor) -> Value {
    let [x, y] = floor.scene.pixel(pin.at);
    json!({ "entryId": pin.entry, "pageId": pin.page, "x": x, "y": y, "text": pin.text, "iconSize": 40 })
}

/// It is hidden, and has no actor, since actors belong to a game system.
fn token(token: &Token, at: DVec2, floor: &Floor, folder: &mut Folder) -> Value {
    let ([x, y], art) = (floor.scene.pixel(at - 0.5), art::token(token));
    let path = format!("tokens/{}-{}.svg", token.role, folder.id(&String::from_utf8_lossy(&art)));
    json!({
        "name": token.name, "x": x, "y": y, "width": 1, "height": 1, "texture": { "src": folder.keep(&path, art) },
        "hidden": true, "displayName": NAMED_ON_HOVER, "disposition": if token.role == Role::Foe { -1 } else { 0 },
    })
}
