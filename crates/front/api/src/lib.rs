//! What the web app asks of the engine. The server and the WebAssembly build each hand every call to an [`App`].
//!
//! An `App` remembers only what it could work out again from a call and the [`Store`], so several may share a store,
//! and one may be killed at any moment.

pub mod adventure;
pub mod armies;
mod call;
mod castles;
mod document;
mod files;
pub mod folio;
mod forecasts;
mod house_rules;
mod kind;
mod odds;
mod picture;
mod play;
pub mod realms;
mod recent;
mod scenarios;
pub mod spec;
mod store;
mod stored;
pub mod table;
mod wire;
mod word;

use escalade_base::{Fault, Result};

pub use call::{Call, Reply, explained};
pub use escalade_game::TrialRunner;
pub use store::{Entry, FileName, Memory, Stamp, Store};

/// A route's name, and what answers it.
type Route = (&'static str, fn(&mut App, &Call) -> Result<Reply>);

const ROUTES: &[&[Route]] = &[
    files::ROUTES,
    castles::ROUTES,
    armies::ROUTES,
    odds::ROUTES,
    forecasts::ROUTES,
    scenarios::ROUTES,
    realms::ROUTES,
    play::ROUTES,
    table::ROUTES,
    adventure::ROUTES,
];

/// The page's types, as TypeScript: a file for each group of routes, with its path within `crates/`.
pub fn typescript() -> Vec<(String, String)> {
    let common = |file: &mut wire::TypeFile| {
        file.add::<call::Refusal>().add::<document::Block>().add::<picture::PlanPicture>();
    };
    let groups = [
        ("files", files::types as fn(&mut wire::TypeFile)),
        ("castles", castles::types),
        ("armies", armies::types),
        ("odds", odds::types),
        ("forecasts", forecasts::types),
        ("realms", realms::types),
        ("table", table::types),
        ("adventure", adventure::types),
    ];
    let viewer = |file: &mut wire::TypeFile| _ = file.add::<escalade_reports::fight::Reel>();
    let play = wire::files(("output/reports/script/wire.d.ts", "#viewer/wire", viewer), &[("play", play::types)]);
    [wire::files(("escalade/page/src/wire/common.ts", "./common", common), &groups), play].concat()
}

pub struct App {
    store: Box<dyn Store>,
    castles: castles::Cache,
    lands: stored::Lands,
    forecasts: forecasts::Cache,
    realms: realms::Cache,
    play: play::Cache,
    table: table::Cache,
    adventure: adventure::Cache,
    run_trials: TrialRunner,
}

impl App {
    pub fn new(store: impl Store + 'static) -> App {
        let (castles, lands, forecasts, realms, play, table, adventure) = Default::default();
        let run_trials: TrialRunner = |numbers, fight| numbers.map(fight).collect();
        App { store: Box::new(store), castles, lands, forecasts, realms, play, table, adventure, run_trials }
    }

    #[must_use]
    pub fn running_trials_by(self, run_trials: TrialRunner) -> App {
        App { run_trials, ..self }
    }

    pub fn routes() -> impl Iterator<Item = &'static str> {
        ROUTES.iter().copied().flatten().map(|(name, _)| *name)
    }

    /// Only what shows a castle on generated ground. A build that asks no more leaves out the fights, the realm, the
    /// plans, the edits, the readers and the exporters.
    pub fn answer_first(&mut self, route: &str, call: &Call) -> Option<Result<Reply>> {
        match route {
            "files/list" => files::list_of_none(self),
            _ => castles::of_generated(self, route, call),
        }
    }

    pub fn answer(&mut self, route: &str, call: &Call) -> Result<Reply> {
        let found = ROUTES.iter().copied().flatten().find(|(name, _)| *name == route);
        let (_, answer) = found.ok_or_else(|| Fault::unknown("route", route, App::routes()))?;
        answer(self, call)
    }
}
