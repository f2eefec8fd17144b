//! The lists that a glTF file is made of, and its container.

use std::collections::BTreeMap;

use serde_json::{Value, json};

/// The extension, and the name under which its list is gathered.
pub const LIGHTS: &str = "KHR_lights_punctual";

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

#[derive(Default)]
pub struct File {
    /// Each list's name and length, and its items already as text: a castle has tens of thousands.
    lists: BTreeMap<&'static str, (usize, Vec<u8>)>,
    buffer: Vec<u8>,
}

impl File {
    /// Adds to one of the top-level lists, and gives the item's place in it.
    pub fn add(&mut self, list: &'static str, item: &Value) -> usize {
        let (count, text) = self.lists.entry(list).or_default();
        text.push(if *count == 0 { b'[' } else { b',' });
        serde_json::to_writer(text, item).expect("memory takes any write");
        *count += 1;
        *count - 1
    }

    /// An accessor of a mesh's vertices.
    pub fn attribute<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        self.floats(values, Some(VERTICES), false)
    }

    pub fn positions(&mut self, values: &[[f32; 3]]) -> usize {
        self.floats(values, Some(VERTICES), true)
    }

    /// An accessor of an animation's times or values.
    pub fn keyframes<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        self.floats(values, None, true)
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        // The greatest short is reserved.
        let short = indices.iter().all(|&index| index < u32::from(u16::MAX));
        let view = self.view(Some(INDICES), |buffer| {
            indices
                .iter()
                .for_each(|index| buffer.extend_from_slice(&index.to_le_bytes()[..if short { 2 } else { 4 }]));
        });
        let kind = if short { UNSIGNED_SHORT } else { UNSIGNED_INT };
        let accessor = json!({"bufferView": view, "componentType": kind, "count": indices.len(), "type": "SCALAR"});
        self.add("accessors", &accessor)
    }

    pub fn texture(&mut self, name: &str, png: &[u8]) -> usize {
        let view = self.view(None, |buffer| buffer.extend_from_slice(png));
        let image = self.add("images", &json!({"name": name, "bufferView": view, "mimeType": "image/png"}));
        self.add("textures", &json!({"source": image}))
    }

    fn floats<const N: usize>(&mut self, values: &[[f32; N]], target: Option<u32>, bounded: bool) -> usize {
        let view =
            self.view(target, |buffer| buffer.extend(values.as_flattened().iter().flat_map(|it| it.to_le_bytes())));
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        let mut accessor = json!({"bufferView": view, "componentType": FLOAT, "count": values.len(), "type": kind});
        if bounded {
            let extreme = |pick: fn(f32, f32) -> f32| -> Vec<_> {
                (0..N).filter_map(|axis| values.iter().map(|value| value[axis]).reduce(pick)).collect()
            };
            (accessor["min"], accessor["max"]) = (extreme(f32::min).into(), extreme(f32::max).into());
        }
        self.add("accessors", &accessor)
    }

    fn view(&mut self, target: Option<u32>, write: impl FnOnce(&mut Vec<u8>)) -> usize {
        let start = self.buffer.len();
        write(&mut self.buffer);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        pad(&mut self.buffer, 0);
        self.add("bufferViews", &view)
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.add("buffers", &json!({"byteLength": self.buffer.len()}));
        let mut text = br#"{"asset":{"version":"2.0","generator":"Escalade"},"scene":0"#.to_vec();
        if let Some((_, lights)) = self.lists.remove(LIGHTS) {
            text.extend(format!(r#","extensionsUsed":["{LIGHTS}"],"extensions":{{"{LIGHTS}":{{"lights":"#).bytes());
            text.extend([&lights, &b"]}}"[..]].concat());
        }
        for (name, (_, items)) in &self.lists {
            text.extend([b",\"", name.as_bytes(), b"\":", items, b"]"].concat());
        }
        text.push(b'}');
        pad(&mut text, b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = word(28 + text.len() + self.buffer.len());
        let chunks: [&[u8]; 9] = [
            b"glTF",
            &word(2),
            &length,
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.buffer.len()),
            b"BIN\0",
            &self.buffer,
        ];
        chunks.concat()
    }
}

fn pad(bytes: &mut Vec<u8>, with: u8) {
    bytes.resize(bytes.len().next_multiple_of(4), with);
}
