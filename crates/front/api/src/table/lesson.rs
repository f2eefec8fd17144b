//! The guided first game. It is fought afresh for each call, from its seed and the player's choices so far.

use std::sync::Arc;

use escalade_base::{Fault, Result, Seed};
use escalade_battle::{Event, Goal, Order, Phase, Side, Site, State, Tabletop, UnitId};
use escalade_document::Block as Source;
use escalade_game::table::{Companion, first};
use escalade_game::{Stage, Step};
use escalade_planner::plan::Plan;
use escalade_reports::table::{Sheets, TablePicture, worked};
use escalade_rules::{Kind, Rules};
use escalade_terrain::{Bounds, dvec2};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::document::{self, Block};
use crate::folio::Commission;
use crate::recent::Recent;
use crate::{App, Call, Reply};

#[derive(Serialize, TS)]
pub(super) struct Lesson {
    /// All that has happened since the last choice.
    beats: Vec<Beat>,
    picture: TablePicture,
    turn: u32,
    /// For each of the raiders' units, the lettered places that it could go to. There are none once the game is over.
    choices: Vec<Choice>,
    result: Option<String>,
}

#[derive(Serialize, TS)]
struct Beat {
    title: String,
    /// The rule, the first time that it comes up.
    tip: Option<String>,
    lines: Vec<String>,
    /// An attack's steps before its roll, and after.
    attack: Option<[Block; 2]>,
    picture: TablePicture,
}

#[derive(Serialize, TS)]
#[ts(rename = "LessonChoice")]
struct Choice {
    unit: UnitId,
    name: String,
    about: String,
    places: Vec<(usize, String)>,
}

/// The first game of the rule book, ready to fight.
pub fn first_game() -> Result<Stage> {
    let plan = Plan::read(include_bytes!("first.plan.toml"))?;
    let (seed, setting) =
        (plan.seed.clone().unwrap_or_default(), crate::folio::Setting::Generated(escalade_terrain::Country::Flat));
    let mut castle = Commission { plan: Some(Arc::new(plan)), setting, ..Commission::default() }.build(&seed)?.castle;
    castle.terrain.ground.woods.clear();
    let walls = castle.pieces.iter().filter(|piece| piece.length().is_some());
    let walls = walls.fold(Bounds::EMPTY, |all, piece| all.with(piece.footprint.bounds()));
    let scenario = first::scenario(dvec2(walls.centre().x, walls.min.y));
    scenario.stage(&Arc::new(scenario.battlefield(Site::Castle(Box::new(castle)), Rules::standard().at_table_pace())))
}

pub(super) fn lesson(app: &mut App, call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Asked {
        seed: Seed,
        /// For each turn so far, the units that were sent to a place. The captain orders the rest.
        orders: Vec<Vec<(UnitId, usize)>>,
    }
    let Asked { seed, orders } = call.read()?;
    let stage = |_: &mut App| Ok((first_game()?, Seed::default()));
    let staged = Recent::recall(app, |app| &mut app.table.1, "the first game".into(), stage)?;
    let (site, setup) = (&**staged.0.site(), staged.0.setup());
    let (sheets, mut game) = (Sheets::of(site, setup, None)?, Companion::resume(site, setup, &[], &seed)?);
    let mut tutor =
        Tutor { sheets: &sheets, state: game.battle.state().clone(), taught: Vec::new(), beats: Vec::new() };
    tutor.tell(&game.set_up(), &site.rules);
    let mut orders = orders.iter();
    while game.battle.state().ending.is_none() {
        let pending = game.battle.state().pending;
        let is_his = (pending.side, pending.phase) == (Side::Attacker, Phase::Move);
        let Some(sent) = (if is_his { orders.next().cloned() } else { Some(Vec::new()) }) else { break };
        let mut steps = Vec::new();
        for &(unit, place) in &sent {
            let given = climb(&game, unit, place).and_then(|order| game.give(&order));
            steps.push(given.ok_or_else(|| Fault::new("that unit cannot go to that place", "choose another"))?);
        }
        steps.extend(game.play_on(&sent.iter().map(|&(unit, _)| unit).collect::<Vec<_>>()));
        if is_his {
            tutor.beats.clear();
        }
        tutor.tell(&steps, &site.rules);
    }
    let (state, narrator) = (game.battle.state(), sheets.narrator());
    let choice = |unit: &escalade_battle::Unit| {
        let can_go =
            |&place: &usize| climb(&game, unit.id, place).is_some_and(|order| game.battle.check(&order).is_ok());
        let ladder = if unit.load.is_some() { ", with a ladder" } else { "" };
        Choice {
            unit: unit.id,
            name: narrator.name(state, unit.id),
            about: format!("{} {}{ladder}", unit.men(), unit.nerve),
            places: (0..site.field.footholds().len())
                .filter(can_go)
                .map(|it| (it, Tabletop::letter(it).into()))
                .collect(),
        }
    };
    Reply::json(&Lesson {
        picture: sheets.picture(state),
        turn: state.turn,
        choices: state.units_of(Side::Attacker).filter(|_| state.ending.is_none()).map(choice).collect(),
        result: state.ending.map(|ending| narrator.ending(ending)),
        beats: tutor.beats,
    })
}

/// Up the wall at a place, and on to the nearest of the watch.
fn climb(game: &Companion<'_>, unit: UnitId, place: usize) -> Option<Order> {
    let (battle, field) = (&game.battle, &game.battle.site().field);
    let wall = field.footholds().get(place)?;
    let off = |enemy: &&escalade_battle::Unit| battle.centre(enemy).distance(field.spot(wall.head).plan());
    let enemy = escalade_base::least(battle.state().units_of(Side::Defender), off)?;
    Some(Order::Move { unit, goal: Goal::Unit(enemy.id), by: Some(wall.id) })
}

struct Tutor<'a> {
    sheets: &'a Sheets<'a>,
    state: State,
    taught: Vec<&'static str>,
    beats: Vec<Beat>,
}

impl Tutor<'_> {
    /// Moves are told together, and each roll by itself.
    fn tell(&mut self, steps: &[Step], rules: &Rules) {
        let narrator = self.sheets.narrator();
        let is_quiet = |it: &Event| it.faces().is_none() && !matches!(it, Event::Turn(2..) | Event::Ended(_));
        let (moves, rest) = steps.split_at(steps.iter().take_while(|it| it.events.iter().all(is_quiet)).count());
        let (side, is_setting_up) = (self.state.pending.side, self.state.turn == 0);
        let mut lines = narrator.steps(&mut self.state, moves);
        if is_setting_up {
            lines = vec![self.sheets.victory(Side::Attacker), self.sheets.victory(Side::Defender)];
            self.add("You lead the raiders".into(), OPENING, lines, None, rules);
        } else if !lines.is_empty() {
            let is_raising = moves.iter().flat_map(|it| &it.events).any(|it| matches!(it, Event::Raised { .. }));
            let title = if side == Side::Attacker { "Your raiders move" } else { "The watch moves" };
            self.add(title.into(), if is_raising { RAISING } else { MOVING }, lines, None, rules);
        }
        for event in rest.iter().flat_map(|step| &step.events) {
            match (event, narrator.event(&self.state, event)) {
                (Event::Attack(strike), _) => {
                    let steps =
                        |rolled| document::block(&worked(rules, strike.figures, &strike.attack, rolled) as &Source);
                    let tip = match strike.attack.resolved_as {
                        _ if !self.taught.contains(&EDGE) => EDGE,
                        _ if strike.roll.hits > 0 && !self.taught.contains(&SAVES) => SAVES,
                        _ if strike.stones => STONES,
                        Kind::Missile => EDGE,
                        _ => CLOSE,
                    };
                    let both = [steps(None), steps(Some((&strike.roll, strike.losses)))];
                    self.add(narrator.headline(&self.state, strike), tip, Vec::new(), Some(both), rules);
                }
                (Event::Initiative { .. }, Some(line)) => {
                    self.add(format!("Turn {}", self.state.turn), INITIATIVE, vec![line], None, rules);
                }
                (Event::Toppling { .. }, Some(line)) => self.add("A push".into(), PUSHING, vec![line], None, rules),
                (Event::Morale { .. }, Some(line)) => self.add("Morale".into(), MORALE, vec![line], None, rules),
                (Event::Turn(_) | Event::Ended(_), _) | (_, None) => {}
                (_, Some(line)) => self.beats.last_mut().into_iter().for_each(|beat| beat.lines.push(line.clone())),
            }
            self.state.apply(event);
        }
    }

    fn add(&mut self, title: String, tip: &'static str, lines: Vec<String>, attack: Option<[Block; 2]>, rules: &Rules) {
        let is_new = !self.taught.contains(&tip);
        self.taught.push(tip);
        let (tip, picture) = (is_new.then(|| rules.worded(tip)), self.sheets.picture(&self.state));
        self.beats.push(Beat { title, tip, lines, attack, picture });
    }
}

const OPENING: &str = "Your three units are the red discs, and each has a ladder. The watch are the blue squares. Ladders \
    go up at the lettered places, and there are more of those than the watch can hold.";
const INITIATIVE: &str = "Each side rolls a {initiative.die}. The higher moves first and shoots first.";
const MOVING: &str =
    "Medium foot move {move.foot.medium}, less {load.burden} with a ladder. A figure stops when it touches an enemy.";
const RAISING: &str = "Raising a ladder takes a unit's whole move. Next turn it climbs, but the top figure cannot step off \
    while a defender touches him.";
const EDGE: &str = "Every attack starts with its edge: a base, and each modifier that applies. The edge and the number of \
    figures give the dice. Four points of edge double them. Each die that scores {hits.one} is a hit, and {hits.two} is two.";
const SAVES: &str = "The target rolls a {save.die} for each hit, and cancels it on its armour rating or more. Each hit that \
    is left fells a figure.";
const STONES: &str = "Up to {topple.men} figures by a ladder's head can drop stones, in place of shooting.";
const CLOSE: &str = "In close combat both sides strike at once, and only figures that touch can strike or fall. A climber \
    strikes from below, so he has the worst of it.";
const PUSHING: &str =
    "Defenders can push at a ladder in place of shooting. More pushers make it easier, and each climber harder.";
const MORALE: &str = "A unit checks at its first loss and at half strength, on two {morale.die}. One that fails is shaken, \
    and fights worse until it rallies; a raider also retreats {retreat.shaken}. A shaken unit that fails is gone.";
