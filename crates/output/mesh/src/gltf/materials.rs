//! A material for each finish, written when it is first used.

use std::collections::BTreeMap;

use escalade_scenery::{Palette, Pattern};
use glam::Vec3;
use serde_json::json;

use super::file::File;
use crate::Finish;
use crate::view::png_file;

/// A texture cannot brighten its material, so it is made this much darker and the material lighter.
const TONE: f32 = 0.86;
const SIDE_PX: f32 = 256.0;

pub struct Materials {
    pub palette: Palette,
    materials: BTreeMap<Finish, usize>,
    textures: BTreeMap<Pattern, usize>,
    unseen: Option<usize>,
}

impl Materials {
    pub fn of(palette: Palette) -> Materials {
        Materials { palette, materials: BTreeMap::new(), textures: BTreeMap::new(), unseen: None }
    }

    /// For what is only walked on, in a program that draws every mesh.
    pub fn unseen(&mut self, file: &mut File) -> usize {
        let material =
            json!({"name": "unseen", "alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]}});
        *self.unseen.get_or_insert_with(|| file.add("materials", &material))
    }

    /// A finish's pattern, and the metres in which it repeats. Wide ground is seen from too far off for its blades.
    pub fn pattern(finish: Finish) -> (Pattern, f32) {
        match finish {
            Finish::Grass | Finish::Ditch => (Pattern::Mottle, 50.0),
            Finish::Water => (Pattern::Ripples, 26.0),
            Finish::Leaves | Finish::Needles => (Pattern::Foliage, 16.0),
            _ => finish.pattern(),
        }
    }

    pub fn place_of(&mut self, finish: Finish, file: &mut File) -> usize {
        *self.materials.entry(finish).or_insert_with(|| {
            let (pattern, _) = Materials::pattern(finish);
            // A pattern of two colours holds them itself.
            let pair = pattern.has_two_colours().then(|| self.palette.pair(finish));
            let write = || file.texture(&pattern.to_string(), &png(pattern, pair));
            let texture = *self.textures.entry(pattern).or_insert_with(write);
            let colour = pair.map_or(self.palette.seen(finish) / TONE.sqrt(), |_| Vec3::ONE);
            let [red, green, blue] = colour.to_array().map(linear);
            let (metallic, roughness) = match finish {
                _ if finish.gloss() > 0.0 => (0.2, 0.5),
                Finish::Water => (0.0, 0.25),
                Finish::Slate => (0.0, 0.7),
                _ => (0.0, 1.0),
            };
            let surface = json!({
                "baseColorFactor": [red, green, blue, 1.0],
                "baseColorTexture": {"index": texture},
                "metallicFactor": metallic,
                "roughnessFactor": roughness,
            });
            let mut material = json!({"name": finish.to_string(), "pbrMetallicRoughness": surface});
            if finish.glows() {
                material["emissiveFactor"] = json!([red, green, blue]);
            }
            file.add("materials", &material)
        })
    }
}

fn png(pattern: Pattern, pair: Option<[Vec3; 2]>) -> Vec<u8> {
    let tile = pattern.tile(SIDE_PX);
    let (size, tone) = ([tile.side as u32; 2], |texel: &[u8; 2]| f32::from(texel[0]) * 2.0 * TONE);
    let Some([one, other]) = pair else {
        return png_file(
            size,
            png::ColorType::Grayscale,
            &tile.texels.iter().map(|it| tone(it) as u8).collect::<Vec<_>>(),
        );
    };
    let coloured =
        |texel: &[u8; 2]| (one.lerp(other, f32::from(texel[1]) / 255.0) * tone(texel)).to_array().map(|it| it as u8);
    png_file(size, png::ColorType::Rgb, &tile.texels.iter().flat_map(coloured).collect::<Vec<_>>())
}

/// A channel of sRGB as light, to three places.
pub fn linear(channel: f32) -> f64 {
    (libm::pow(channel.min(1.0).into(), 2.2) * 1000.0).round() / 1000.0
}
