//! Castles: made or opened, shown, told of and written out.

mod editor;
mod exports;
mod ground;
pub(crate) mod lore;
mod views;

use std::rc::Rc;

use crate::folio::Folio;
use escalade_base::Result;

pub(crate) use views::of_generated;

use crate::recent::Recent;
use crate::spec::CastleSpec;
use crate::stored::name_of;
use crate::{App, Route, Stamp};

pub(crate) const ROUTES: &[Route] = &[
    ("castle/plan", views::plan),
    ("castle/model", views::model),
    ("castle/gazetteer", views::gazetteer),
    ("castle/lore", lore::fields),
    ("castle/floors", views::floors),
    ("castle/tournament", views::tournament),
    ("castle/ground", ground::view),
    ("castle/draft", editor::draft),
    ("castle/roll", editor::roll),
    ("castle/adjust", editor::adjust),
    ("castle/gallery", editor::gallery),
    ("castle/export", exports::export),
    ("castle/save", exports::save),
];

/// Makes or opens a castle as it was before any edit by hand.
type Original = fn(&mut App, &CastleSpec) -> Result<Folio>;

pub(crate) type Cache = Recent<(CastleSpec, Vec<Option<Stamp>>), Folio, 8>;

impl App {
    pub(crate) fn castle(&mut self, spec: &CastleSpec) -> Result<Rc<Folio>> {
        self.edited(spec, App::original)
    }

    /// None if the castle comes from a file or a realm.
    fn generated_castle(&mut self, spec: &CastleSpec) -> Option<Result<Rc<Folio>>> {
        let needs_file = !spec.clone().files().is_empty() || spec.plan.is_some();
        let original: Original = |_, spec| spec.commission_on(spec.generated())?.build(&spec.seed());
        (spec.is_new() && !needs_file).then(|| self.edited(spec, original))
    }

    fn edited(&mut self, spec: &CastleSpec, original: Original) -> Result<Rc<Folio>> {
        let mut stamps: Vec<_> = spec.clone().files().into_iter().map(|file| self.stamp_of(file)).collect();
        // House rules set a realm castle's garrison and stores.
        stamps.extend(spec.hold.as_ref().map(|_| self.rules_stamp()));
        let key = (spec.clone(), stamps);
        if let Some(folio) = self.castles.get(&key) {
            return Ok(folio);
        }
        let folio = match spec.before_last_edit() {
            Some(earlier) => spec.edit(&*self.edited(&earlier, original)?)?,
            None => original(self, spec)?,
        };
        Ok(self.castles.keep(key, folio))
    }

    /// A realm is remembered, since it is slow to open.
    fn original(&mut self, spec: &CastleSpec) -> Result<Folio> {
        let Some(name) = &spec.hold else { return spec.build(&mut self.files()) };
        let file = spec.file.as_deref().map(name_of).transpose()?;
        let realm = crate::realms::Choice { file, seed: spec.seed(), ..Default::default() };
        spec.opened(|| Folio::of_campaign(&self.realm(&realm)?.campaign, name))
    }
}

pub(crate) fn types(file: &mut crate::wire::TypeFile) {
    views::types(file);
    editor::types(file);
    file.add::<ground::Relief>().add::<exports::SavedCastle>();
}
