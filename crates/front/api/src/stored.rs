//! The store, as the files that a spec names.

use std::path::Path;
use std::sync::Arc;

use escalade_base::Result;
use escalade_battle::Site;
use escalade_rules::Rules;
use escalade_terrain::{Land, ReadOptions};

use crate::folio::Folio;
use crate::recent::Recent;
use crate::spec::{Fight, FightSpec, Files, Size};
use crate::{App, FileName, Stamp};

pub(crate) type Lands = Recent<(FileName, Stamp, ReadOptions), Arc<Land>, 1>;

pub(crate) struct Stored<'a> {
    app: &'a mut App,
    pub warnings: Vec<String>,
}

pub(crate) fn name_of(file: &Path) -> Result<FileName> {
    FileName::new(&file.to_string_lossy())
}

impl Files for Stored<'_> {
    fn has(&self, file: &Path) -> bool {
        self.app.stamp_of(file).is_some()
    }

    fn open<T>(&self, file: &Path, _: Size, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        self.app.store.open(&name_of(file)?, parse)
    }

    fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    fn land(&mut self, file: &Path, options: &ReadOptions) -> Result<Arc<Land>> {
        let name = name_of(file)?;
        let key = (name.clone(), self.app.store.find(&name)?, *options);
        let read = |app: &mut App| app.store.open(&name, |it| Land::read(name.as_str(), it, options)).map(Arc::new);
        Recent::recall(self.app, |app| &mut app.lands, key, read).map(|land| Arc::clone(&land))
    }
}

impl Stored<'_> {
    /// Under the house rules that are in force.
    pub fn gather(&mut self, spec: &FightSpec) -> Result<Fight<(Site, Rules)>> {
        spec.gather(self.app.rules()?, self, |castle, files| Ok(Folio::clone(&*files.app.castle(castle)?)))
    }
}

impl App {
    pub(crate) fn files(&mut self) -> Stored<'_> {
        Stored { app: self, warnings: Vec::new() }
    }

    /// None if there is no such file.
    pub(crate) fn stamp_of(&self, file: &Path) -> Option<Stamp> {
        self.store.stamp(&name_of(file).ok()?)
    }

    /// It changes with the fight, and with any file or house rule that goes into it.
    pub(crate) fn edition_of(&self, fight: &FightSpec) -> String {
        let stamps: Vec<_> = fight.clone().files().into_iter().map(|file| self.stamp_of(file)).collect();
        let all = format!("{fight:?} {stamps:?} {:?}", self.rules_stamp());
        let mut digest = escalade_base::Seed::from(all.as_str()).stream("edition");
        format!("{:08x}{:08x}", digest.bits(), digest.bits())
    }

    pub(crate) fn fight(&mut self, spec: &FightSpec) -> Result<Fight> {
        self.files().gather(spec).map(Fight::surveyed)
    }
}
