//! How a spec reaches the files that it names.

use std::path::Path;
use std::sync::Arc;

use escalade_base::{Fault, Result};
use escalade_terrain::{Country, Land, ReadOptions};
use escalade_tradition::Tradition;
use strum::VariantNames;

/// What a kind of file may come to, for a front end that sets limits.
#[derive(Clone, Copy)]
pub enum Size {
    /// What people type or keep in a spreadsheet: rosters, situations, rules and outlines.
    Typed,
    /// What programs write: saved things and elevation files.
    Data,
}

/// A front end's files: a folder, the browser's storage, or what a program has handed over.
pub trait Files {
    fn has(&self, file: &Path) -> bool;

    /// Hands a file's bytes to `parse`, and names the file in any fault.
    fn open<T>(&self, file: &Path, size: Size, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T>;

    /// Tells the user what was guessed or left out.
    fn warn(&mut self, warning: String);

    /// Reads an elevation file, which a front end may prefer to remember.
    fn land(&mut self, file: &Path, options: &ReadOptions) -> Result<Arc<Land>> {
        self.open(file, Size::Data, |bytes| Land::read(&file.to_string_lossy(), bytes, options)).map(Arc::new)
    }
}

/// An elevation file, with its notes passed on.
pub fn read_land(file: &Path, options: &ReadOptions, files: &mut impl Files) -> Result<Arc<Land>> {
    let name = file.to_string_lossy();
    if name.chars().all(char::is_alphabetic) && !files.has(file) {
        let mut fault = Fault::unknown("ground", &name, Country::VARIANTS);
        fault.remedy.push_str(", or an elevation file");
        return Err(fault.field("ground"));
    }
    let land = files.land(file, options)?;
    land.notes().iter().for_each(|note| files.warn(format!("{name}: {note}")));
    Ok(land)
}

pub(super) fn built_in(tradition: &Path) -> Option<Arc<Tradition>> {
    Tradition::named(tradition.to_str()?).ok()
}

/// A built-in tradition, or else the one in a file.
pub fn read_tradition(name: &Path, files: &impl Files) -> Result<Arc<Tradition>> {
    let word = name.to_string_lossy();
    Tradition::named(&word).or_else(|mut unknown| {
        if word.chars().all(char::is_alphabetic) && !files.has(name) {
            unknown.remedy.push_str(", or a tradition's file");
            return Err(unknown.field("tradition"));
        }
        files.open(name, Size::Typed, Tradition::read)
    })
}
