//! The module's files as they are gathered, and what all its documents share.

use std::collections::BTreeMap;

use escalade_base::Stream;
use escalade_castle::Castle;
use serde_json::{Value, json};

use crate::{Preset, slug};

pub struct Folder {
    /// Its name, and the module's id.
    pub name: String,
    /// Version 14 keeps the floors of a place as the levels of one scene.
    pub has_levels: bool,
    pub files: BTreeMap<String, Vec<u8>>,
    ids: Stream,
}

impl Folder {
    pub fn new(castle: &Castle, title: &str, preset: Preset) -> Folder {
        let ids = castle.seed.stream("foundry").fork(title);
        // An id may have no other letters, so a few of its own tell apart the names that have none of these.
        let words = slug(title).replace(|letter: char| !letter.is_ascii(), "");
        let name = slug(&format!("escalade {words} {:04x}", ids.fork("module").bits() >> 16));
        Folder { name, has_levels: preset == Preset::FoundryModule14, files: BTreeMap::new(), ids }
    }

    /// The same key always gives the same id, so that a second import replaces the first.
    pub fn id(&self, key: &str) -> String {
        let mut stream = self.ids.fork(key);
        format!("{:08x}{:08x}", stream.bits(), stream.bits())
    }

    /// Adds a file, and gives its path from Foundry's data folder.
    pub fn keep(&mut self, path: &str, bytes: Vec<u8>) -> String {
        self.files.insert(path.into(), bytes);
        format!("modules/{}/{path}", self.name)
    }

    /// Foundry converts a document from the version that this names, and refuses one that is newer than itself.
    pub fn stamp(&self) -> Value {
        json!({ "coreVersion": self.core_version() })
    }

    pub fn core_version(&self) -> &'static str {
        if self.has_levels { "14.353" } else { "12.331" }
    }
}
