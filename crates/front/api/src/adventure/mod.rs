//! Adventures: making one, writing it down, and running it. The page keeps how each scene went, and sends that again.

mod design;
mod module;

use std::rc::Rc;

use escalade_adventure::{Health, Line, Odds, Play, Sitting, margin};
use escalade_base::{Fault, Result};
use escalade_pdf::Paper;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::design::{AdventureFigures, Design, Format, Gatherer};
use crate::document::{self, Block};
use crate::recent::Recent;
use crate::spec::FightSpec;
use crate::wire::TypeFile;
use crate::word::Word;
use crate::{App, Call, Reply, Route};

pub(crate) const ROUTES: &[Route] = &[
    ("adventure/design", design),
    ("adventure/read", read),
    ("adventure/file", file),
    ("adventure/module", module),
    ("adventure/run", run),
    ("adventure/roll", roll),
    ("adventure/weigh", weigh),
    ("adventure/record", record),
];

pub(crate) fn types(file: &mut TypeFile) {
    file.add::<MadeAdventure>().add::<Pages>().add::<Halted>().add::<Play>().add::<Weighed>();
}

/// By edition.
pub(crate) type Cache = Recent<(String, Odds), Design, 1>;

/// Each way, from the middle of a game, while the table waits.
const LIVE_TRIALS: u32 = 32;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    fight: FightSpec,
    trials: Option<u32>,
    /// As `adventure/design` gave them.
    odds: Odds,
    /// A file's extension.
    format: String,
    players: bool,
    paper: Word<Paper>,
    tabletop: Word<escalade_vtt::Preset>,
    plays: Vec<Play>,
    /// How the heroes and the foes of the present scene are, after the game master's own wounding and healing.
    party: Vec<Health>,
    foes_hp: Vec<u32>,
}

#[derive(Serialize, TS)]
struct MadeAdventure {
    /// With nothing left open.
    #[ts(type = "object")]
    fight: FightSpec,
    #[serde(flatten)]
    figures: AdventureFigures,
    warnings: Vec<String>,
}

#[derive(Serialize, TS)]
struct Pages {
    blocks: Vec<Block>,
}

/// An adventure at its next scene, or at its end.
#[derive(Serialize, TS)]
struct Halted {
    story: Vec<Line>,
    standing: Vec<[String; 2]>,
    heroes: Vec<HeroCard>,
    party: Vec<Health>,
    scene: Option<LiveScene>,
    ending: Option<Ended>,
}

#[derive(Serialize, TS)]
struct HeroCard {
    name: String,
    hp: u32,
    /// What its area attack is called.
    blast: Option<String>,
    heals: bool,
}

#[derive(Serialize, TS)]
struct LiveScene {
    id: String,
    /// It is none of those that were written down.
    is_new: bool,
    page: Block,
    /// Each figure's name and hit points.
    foes: Vec<(String, u32)>,
}

#[derive(Serialize, TS)]
struct Ended {
    is_won: bool,
    words: String,
    has_record: bool,
}

#[derive(Serialize, TS)]
struct Weighed {
    words: Option<String>,
}

impl Asked {
    /// The arguments that every route about a made adventure has, and these.
    fn of(call: &Call, own: &[&str]) -> Result<Asked> {
        call.only(&[&["fight", "odds"], own].concat())?.read()
    }

    fn design(&self, app: &mut App) -> Result<Rc<Design>> {
        let key = (app.edition_of(&self.fight), self.odds.clone());
        let open = |app: &mut App| {
            Design::open(&self.fight, self.odds.clone(), &mut app.files(), &|files, spec| files.gather(spec))
        };
        Recent::recall(app, |app| &mut app.adventure, key, open)
    }

    fn sitting(&self, app: &mut App) -> Result<(Rc<Design>, Sitting)> {
        let design = self.design(app)?;
        design.setting.sitting(&self.plays).map(|sitting| (design.clone(), sitting))
    }
}

fn design(app: &mut App, call: &Call) -> Result<Reply> {
    let (asked, run): (Asked, _) = (call.only(&["fight", "trials"])?.read()?, app.run_trials);
    let mut files = app.files();
    let design = Design::of(&asked.fight, asked.trials, &mut files, &|files, spec| files.gather(spec), run)?;
    files.warnings.sort();
    files.warnings.dedup();
    Reply::json(&MadeAdventure { fight: design.spec.clone(), figures: design.figures(), warnings: files.warnings })
}

fn read(app: &mut App, call: &Call) -> Result<Reply> {
    let design = Asked::of(call, &[])?.design(app)?;
    Reply::json(&Pages { blocks: document::blocks(&design.document()?.blocks) })
}

fn file(app: &mut App, call: &Call) -> Result<Reply> {
    let asked = Asked::of(call, &["format", "players", "paper"])?;
    let unknown = |_| Fault::unknown("format", &asked.format, <Format as strum::VariantNames>::VARIANTS);
    let (format, design) = (asked.format.parse().map_err(unknown)?, asked.design(app)?);
    let title = if asked.players {
        format!("{} handouts", design.setting.castle().name)
    } else {
        design.adventure.title.clone()
    };
    Reply::file(&title, &asked.format, design.export(format, asked.players, asked.paper.0)?)
}

fn module(app: &mut App, call: &Call) -> Result<Reply> {
    let asked = Asked::of(call, &["tabletop"])?;
    let (design, table) = (asked.design(app)?, crate::folio::Table { preset: asked.tabletop.0, ..Default::default() });
    Reply::file(&design.adventure.title, "zip", design.module(table, false)?)
}

fn run(app: &mut App, call: &Call) -> Result<Reply> {
    let (design, sitting) = Asked::of(call, &["plays"])?.sitting(app)?;
    let scene = sitting.scene.as_ref().map(|scene| -> Result<LiveScene> {
        let page = design.booklet().scene(scene, &design.castle_at(scene, sitting.record.as_ref())?, None)?;
        let figures = scene.encounter.foes.iter().zip('A'..).flat_map(|(foe, letter)| {
            let name = move |nth| {
                if foe.is_named { format!("{letter}: {}", foe.name) } else { format!("{letter}{nth}: {}", foe.name) }
            };
            (1..=foe.count).map(move |nth| (name(nth), foe.line.hp))
        });
        let page = document::block(&escalade_document::Block::Section(page));
        Ok(LiveScene { id: scene.id.clone(), is_new: sitting.is_new, page, foes: figures.collect() })
    });
    let heroes = design.setting.party.heroes.iter().map(|hero| HeroCard {
        name: hero.name.clone(),
        hp: hero.line.hp,
        blast: hero.line.blast.as_ref().map(|blast| blast.name.clone()),
        heals: hero.line.heals > 0,
    });
    let (scene, has_record) = (scene.transpose()?, sitting.record.is_some());
    let Sitting { story, standing, party, ending, .. } = sitting;
    let ending = ending.map(|(is_won, words)| Ended { is_won, words, has_record });
    Reply::json(&Halted { story, standing, heroes: heroes.collect(), party, scene, ending })
}

fn roll(app: &mut App, call: &Call) -> Result<Reply> {
    let asked = Asked::of(call, &["plays", "party", "foes_hp"])?;
    let (design, sitting) = asked.sitting(app)?;
    Reply::json(&design.setting.roll(&sitting, &asked.party, &asked.foes_hp)?)
}

fn weigh(app: &mut App, call: &Call) -> Result<Reply> {
    let (design, sitting) = Asked::of(call, &["plays"])?.sitting(app)?;
    let stake = design.setting.weigh(&sitting, LIVE_TRIALS, app.run_trials)?;
    let method =
        format!("From {LIVE_TRIALS} trials each way from here, so either may be out by {}.", margin(LIVE_TRIALS));
    Reply::json(&Weighed { words: stake.map(|it| format!("{} {method}", it.told(design.setting.kind.success()))) })
}

/// Saves the siege, to be watched.
fn record(app: &mut App, call: &Call) -> Result<Reply> {
    let (design, sitting) = Asked::of(call, &["plays"])?.sitting(app)?;
    let record = sitting.record.ok_or_else(|| Fault::new("a break-in has no siege to watch", "read its story"))?;
    Reply::saved(app.store.keep_as(&design.adventure.title, &record.save())?)
}
