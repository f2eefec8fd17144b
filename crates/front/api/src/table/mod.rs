//! Games for a real table: making one, keeping count while it is played, and the guided first game.

mod companion;
mod design;
mod front;
mod lesson;

use std::rc::Rc;

use escalade_base::Result;
use escalade_battle::Event;
use escalade_game::table::{Companion, Course};
use escalade_pdf::Paper;
use escalade_reports::rulebook::rule_book;
use escalade_reports::table::TablePicture;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::design::{Carried, LINKED_GAMES};
pub use self::design::{Design, Gatherer, Outcome, TableFigures};
pub use self::lesson::first_game;
use crate::document::{self, Block};
use crate::folio::{Format, KitFigures, printer_files};
use crate::recent::Recent;
use crate::spec::FightSpec;
use crate::wire::TypeFile;
use crate::word::Word;
use crate::{App, Call, Reply, Route};

pub(crate) const ROUTES: &[Route] = &[
    ("table/design", design),
    ("table/file", file),
    ("table/front", front),
    ("table/rules", rules),
    ("table/play", companion::play),
    ("table/attack", companion::attack),
    ("table/lesson", lesson::lesson),
];

pub(crate) fn types(file: &mut TypeFile) {
    file.add::<Designed>().add::<lesson::Lesson>();
    file.add::<companion::Act>().add::<companion::Tally>().add::<companion::Throw>();
}

/// By edition.
pub(crate) type Cache = (Recent<String, Design, 1>, companion::Cache);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    fight: FightSpec,
    /// What the companion noted of that game, if it is the next of three that is wanted.
    after: Option<Vec<Event>>,
    /// The scenario, in place of the sheets.
    scenario: bool,
    paper: Word<Paper>,
    /// What the front would come to, in place of its plates.
    weigh: bool,
}

#[derive(Serialize, TS)]
struct Designed {
    /// With nothing left open.
    #[ts(type = "object")]
    fight: FightSpec,
    title: String,
    terms: Block,
    plan: TablePicture,
    is_followed: bool,
}

impl Asked {
    fn design(&self, app: &mut App) -> Result<Rc<Design>> {
        let key = format!("{} {:?}", app.edition_of(&self.fight), self.after);
        let run = &|trials, fight: &(dyn Fn(u32) -> Course + Sync)| (0..trials).map(fight).collect();
        let design = |app: &mut App| match &self.after {
            None => Design::of(&self.fight, &mut |spec| app.files().gather(spec), run),
            Some(events) => {
                let last = companion::staged(app, &self.fight)?;
                let played = Companion::resume(last.0.site(), last.0.setup(), events, &last.1)?;
                let carried = Carried::of(played.battle.state(), last.0.site().parts());
                Design::next(&self.fight, Outcome::Noted(carried), &mut |spec| app.files().gather(spec), run)
            }
        };
        Recent::recall(app, |app| &mut app.table.0, key, design)
    }
}

fn design(app: &mut App, call: &Call) -> Result<Reply> {
    let design = call.only(&["fight", "after"])?.read::<Asked>()?.design(app)?;
    let round = design.spec.table.as_ref().and_then(|table| table.round);
    design.sheets(|sheets| {
        Reply::json(&Designed {
            fight: design.spec.clone(),
            title: sheets.title(),
            terms: document::block(&sheets.terms()),
            plan: sheets.plan(),
            is_followed: round.is_some_and(|round| round < LINKED_GAMES),
        })
    })?
}

fn file(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["fight", "after", "scenario", "paper"])?.read()?;
    let design = asked.design(app)?;
    let title = design.sheets(|sheets| sheets.title())?;
    match asked.scenario {
        true => Reply::file(&title, "toml", design.scenario()?.into()),
        false => Reply::file(&title, "pdf", escalade_pdf::sheets(&design.document()?, asked.paper.0)?),
    }
}

fn front(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["fight", "weigh"])?.read()?;
    let kit = asked.design(app)?.front(Default::default())?;
    match asked.weigh {
        true => Reply::json(&KitFigures::of(&kit)),
        false => Reply::file(&format!("{} front", kit.title), "zip", printer_files(&kit, "", Format::Pack).bytes),
    }
}

fn rules(app: &mut App, call: &Call) -> Result<Reply> {
    let Word(paper) = call.sole("paper")?;
    Reply::file("rules", "pdf", escalade_pdf::booklet(&rule_book(&app.rules()?), paper)?)
}
