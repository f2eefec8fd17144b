//! Castles: made or opened, shown, told of and written out.

mod editor;
mod exports;
mod ground;
mod lore;
mod views;

use std::rc::Rc;

use crate::folio::{Folio, KitFigures};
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
    ("castle/kit", exports::kit),
    ("castle/save", exports::save),
];

pub(crate) type Cache = Recent<(CastleSpec, Vec<Option<Stamp>>), Folio, 8>;

impl App {
    /// None if the castle comes from a file, a plan or a realm, or has been edited, so that their code is not needed.
    fn generated_castle(&mut self, spec: &CastleSpec) -> Option<Result<Rc<Folio>>> {
        let needs_more = !spec.clone().files().is_empty() || spec.plan.is_some() || spec.before_last_edit().is_some();
        let make = |_: &mut App| spec.commission_on(spec.generated())?.build_unplanned(&spec.seed());
        (spec.is_new() && !needs_more).then(|| self.remembered(spec, make))
    }

    pub(crate) fn castle(&mut self, spec: &CastleSpec) -> Result<Rc<Folio>> {
        self.remembered(spec, |app| match spec.before_last_edit() {
            Some(earlier) => spec.edit(&*app.castle(&earlier)?),
            None => app.original(spec),
        })
    }

    fn remembered(&mut self, spec: &CastleSpec, make: impl FnOnce(&mut App) -> Result<Folio>) -> Result<Rc<Folio>> {
        let mut stamps: Vec<_> = spec.clone().files().into_iter().map(|file| self.stamp_of(file)).collect();
        // House rules set a realm castle's garrison and stores.
        stamps.extend(spec.hold.as_ref().map(|_| self.rules_stamp()));
        Recent::recall(self, |app| &mut app.castles, (spec.clone(), stamps), make)
    }

    /// As it was before any edit by hand. A realm is remembered, since it is slow to open.
    fn original(&mut self, spec: &CastleSpec) -> Result<Folio> {
        let Some(name) = &spec.hold else { return spec.build(&mut self.files()) };
        let file = spec.file.as_deref().map(name_of).transpose()?;
        let realm = crate::realms::Choice { file, seed: spec.seed(), ..Default::default() };
        spec.opened(|| Folio::of_campaign(&self.realm(&realm)?.campaign, name))
    }
}

pub(crate) fn types(file: &mut crate::wire::TypeFile) {
    file.add::<views::CastleMap>().add::<views::Gazetteer>().add::<views::Floors>().add::<views::Lists>();
    file.add::<editor::Draft>().add::<editor::Planned>().add::<editor::Adjustment>().add::<editor::Gallery>();
    file.add::<lore::LoreFields>().add::<ground::Relief>().add::<exports::SavedCastle>().add::<KitFigures>();
}
