//! Fights that people play. A game is a record that is still growing, and each change is saved before it is answered.

mod ground;
mod offers;
mod view;

use escalade_base::{Fault, Result};
use escalade_battle::{BySide, Side};
use escalade_game::{Action, Game, Record};
use escalade_reports::fight::Report;
use escalade_reports::fight::view::Heading;
use serde::Deserialize;

use crate::folio::Folio;
use crate::spec::{Fight, FightSpec};
use crate::{App, Call, FileName, Reply, Route, Stamp};

pub(crate) const ROUTES: &[Route] = &[
    ("fight/new", new),
    ("fight/view", view),
    ("fight/order", order),
    ("fight/unit", unit),
    ("fight/aim", aim),
    ("fight/branch", branch),
    ("fight/plan", plan),
    ("fight/model", model),
    ("fight/report", report),
    ("fight/castle", castle),
];

/// The games that were last used, the latest at the end.
#[derive(Default)]
pub(crate) struct Cache(Vec<(FileName, Stamp, Game)>);

impl App {
    /// Takes a game out of the cache, or reads it. One that is not put back is read again the next time.
    fn take_game(&mut self, file: &FileName) -> Result<(Stamp, Game)> {
        let stamp = self.store.find(file)?;
        let kept = self.play.0.iter().position(|(name, ..)| name == file).map(|place| self.play.0.remove(place));
        match kept.filter(|&(_, kept, _)| kept == stamp) {
            Some((.., game)) => Ok((stamp, game)),
            None => Ok((stamp, Game::open(&self.store.read(file)?).map_err(|fault| fault.in_file(file))?)),
        }
    }

    fn keep_game(&mut self, file: &FileName, stamp: Stamp, game: Game) {
        const MOST_KEPT: usize = 2;
        self.play.0.push((file.clone(), stamp, game));
        self.play.0.drain(..self.play.0.len().saturating_sub(MOST_KEPT));
    }

    /// `over` is the stamp that it was read at, so that only one of two orders from one view is taken.
    fn save_game(&mut self, file: &FileName, over: Option<Stamp>, mut game: Game) -> Result<()> {
        let stamp = self.store.replace(file, over, &game.save())?;
        self.keep_game(file, stamp, game);
        Ok(())
    }

    fn save_new_game(&mut self, game: Game) -> Result<Reply> {
        let file = self.store.unused_name(&Heading::of(game.record()).title, "json")?;
        self.save_game(&file, None, game)?;
        Reply::saved(file)
    }
}

/// Which game is meant, and how it is looked at.
#[derive(Deserialize)]
struct Asked {
    file: FileName,
    /// A place on the timeline, if not the present.
    stop: Option<usize>,
    #[serde(default)]
    umpire: bool,
    seat: Option<Side>,
    /// Of a siege, for the castle with the camp about it.
    day: Option<u32>,
}

/// Refuses all but these arguments, and those that a window may send with any call about its game.
fn only<'a>(call: &'a Call<'a>, own: &[&str]) -> Result<&'a Call<'a>> {
    call.only(&[&["file", "umpire", "seat", "revision"][..], own].concat())
}

/// Answers a call that changes nothing, and has these arguments of its own.
fn look(app: &mut App, call: &Call, own: &[&str], answer: impl FnOnce(&Game, Asked) -> Result<Reply>) -> Result<Reply> {
    let asked: Asked = only(call, own)?.read()?;
    let (file, (stamp, game)) = (asked.file.clone(), app.take_game(&asked.file)?);
    let reply = answer(&game, asked);
    app.keep_game(&file, stamp, game);
    reply
}

fn new(app: &mut App, call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Challenge {
        matchup: FightSpec,
        /// The sides that people play.
        #[serde(default)]
        people: BySide<bool>,
    }
    let Challenge { matchup, people } = call.only(&["matchup", "people"])?.read()?;
    let Fight { site, scenario, lore, seed } = app.fight(&matchup)?;
    let record = Record { lore, ..scenario.stage(&site)?.opening(&seed) };
    app.save_new_game(Game::begin(record, site, people)?)
}

fn view(app: &mut App, call: &Call) -> Result<Reply> {
    look(app, call, &["stop"], |game, it| Reply::json(&view::of(game, it.stop, view::sight(game, it.umpire, it.seat))))
}

fn order(app: &mut App, call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Given {
        /// Of the view that it was given from.
        revision: u32,
        action: Action,
    }
    let (Asked { file, umpire, seat, .. }, Given { revision, action }) =
        (only(call, &["action"])?.read()?, call.read()?);
    let (stamp, mut game) = app.take_game(&file)?;
    if revision != game.seats().revision {
        return Err(Fault::new("the game has moved on in another window", "look at it as it is now, and order again"));
    }
    game.give(action)?;
    let reply = Reply::json(&view::of(&game, None, view::sight(&game, umpire, seat)));
    app.save_game(&file, Some(stamp), game).and(reply)
}

fn unit(app: &mut App, call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Chosen {
        unit: escalade_battle::UnitId,
    }
    look(app, call, &["unit"], |game, _| Reply::json(&offers::for_unit(game, call.read::<Chosen>()?.unit)))
}

fn aim(app: &mut App, call: &Call) -> Result<Reply> {
    let own = ["unit", "point", "height", "target"];
    look(app, call, &own, |game, asked| Reply::json(&offers::at(game, &call.read()?, asked.umpire)))
}

/// Takes command from a past turn in a new file, which leaves the old one as it is.
fn branch(app: &mut App, call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Command {
        people: BySide<bool>,
    }
    let (Asked { file, stop, .. }, Command { people }) = (only(call, &["stop", "people"])?.read()?, call.read()?);
    let (stamp, game) = app.take_game(&file)?;
    let branch = game.branch(stop, people);
    app.keep_game(&file, stamp, game);
    app.save_new_game(branch?)
}

fn plan(app: &mut App, call: &Call) -> Result<Reply> {
    look(app, call, &[], |game, _| Reply::json(&ground::plan(game.record())))
}

fn model(app: &mut App, call: &Call) -> Result<Reply> {
    look(app, call, &[], |game, _| Reply::file("field", "glb", ground::model(game.record())))
}

fn report(app: &mut App, call: &Call) -> Result<Reply> {
    look(app, call, &[], |game, _| {
        Reply::file(&Heading::of(game.record()).title, "html", Report::of(game.record()).html().into_bytes())
    })
}

fn castle(app: &mut App, call: &Call) -> Result<Reply> {
    look(app, call, &["day"], |game, Asked { day, .. }| {
        let folio = day.map_or_else(|| Folio::after(game.record()), |day| Folio::on_day(game.record(), day))?;
        let name = day.map_or(folio.castle.name.clone(), |day| format!("{} day {day}", folio.castle.name));
        Reply::file(&name, "json", folio.save())
    })
}

pub(crate) fn types(file: &mut crate::wire::TypeFile) {
    file.add::<view::View>().add::<ground::SitePlan>().add::<offers::Choices>().add::<offers::Aimed>();
}
