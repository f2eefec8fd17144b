//! The companion at a real table. The page keeps the game's events, and sends them with each call.

use std::rc::Rc;

use escalade_base::{Result, Seed};
use escalade_battle::{
    Battle, Blows, Deed, Described, Event, Nerve, Order, Pending, Phase, Side, Stand, TableGame, Unit, UnitId,
};
use escalade_castle::{Part, PartId};
use escalade_game::Stage;
use escalade_game::table::Companion;
use escalade_navgraph::INCH_M;
use escalade_reports::table::{Sheets, TablePicture, worked};
use escalade_rules::Rule;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::document::{self, Block};
use crate::recent::Recent;
use crate::spec::FightSpec;
use crate::{App, Call, Reply};

pub(super) type Cache = Recent<String, (Stage, Seed), 1>;

#[derive(Deserialize, TS)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Act {
    /// The captain charges and moves for a side.
    Moves(Side),
    /// He says what it does in the shooting, and leaves that to the players.
    Shots(Side),
    Note(Deed),
}

/// The game as it stands after an act.
#[derive(Serialize, TS)]
#[ts(rename = "TableTally")]
pub(super) struct Tally {
    /// To be added to those that were sent.
    #[ts(type = "unknown[]")]
    events: Vec<Event>,
    lines: Vec<String>,
    shots: Vec<Shot>,
    turn: u32,
    turns: u32,
    /// What the score counts, and what the engine makes it.
    counted: &'static str,
    score: u32,
    target: u32,
    morale_die: i32,
    result: Option<String>,
    picture: TablePicture,
    units: Vec<Counter>,
    /// For each lettered place, whether a ladder stands there.
    ladders: Vec<bool>,
    works: Vec<Work>,
}

#[derive(Serialize, TS)]
struct Shot {
    words: String,
    /// The striker and the target, if it is an attack by the grid.
    attack: Option<(UnitId, UnitId, Described)>,
}

#[derive(Serialize, TS)]
struct Counter {
    id: UnitId,
    side: Side,
    name: String,
    figures: u32,
    mustered: u32,
    /// Those who can still strike in this turn, with any who fell in it.
    strikers: u32,
    shaken: bool,
    morale: i32,
    /// Why it must check in this turn, until it has.
    due: Option<String>,
    /// Where the engine has it; or that it is to come, or is gone.
    place: String,
    is_here: bool,
}

/// A door, or with no part the engine.
#[derive(Serialize, TS)]
#[ts(rename = "TableWork")]
struct Work {
    #[ts(type = "number | null")]
    part: Option<PartId>,
    name: String,
    damage: u32,
    breaks_at: u32,
}

/// An attack before it is rolled.
#[derive(Serialize, TS)]
pub(super) struct Throw {
    how: Described,
    steps: Block,
    dice: u32,
    die: u8,
    save_die: i32,
    /// The saves to roll, once the dice have been entered.
    saves: Option<u32>,
}

pub(super) fn staged(app: &mut App, spec: &FightSpec) -> Result<Rc<(Stage, Seed)>> {
    let key = app.edition_of(spec);
    let stage = |app: &mut App| app.fight(spec).and_then(|fight| Ok((fight.scenario.stage(&fight.site)?, fight.seed)));
    Recent::recall(app, |app| &mut app.table.1, key, stage)
}

#[derive(Deserialize)]
struct Played {
    fight: FightSpec,
    /// With none, the captain deploys both sides.
    #[serde(default)]
    events: Vec<Event>,
    /// Of the dice that are rolled for the players.
    seed: Seed,
}

pub(super) fn play(app: &mut App, call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Acted {
        act: Option<Act>,
    }
    let Played { fight, events: earlier, seed } = call.only(&["fight", "events", "seed", "act"])?.read()?;
    let (Acted { act }, staged) = (call.read()?, staged(app, &fight)?);
    let (site, setup) = (&**staged.0.site(), staged.0.setup());
    let (sheets, mut game) = (Sheets::of(site, setup, None)?, Companion::resume(site, setup, &earlier, &seed)?);
    let (narrator, mut state, mut shots) = (sheets.narrator(), game.battle.state().clone(), Vec::new());
    let mover = if let Some(Act::Moves(side)) = act { Some(side) } else { None };
    let steps = match act {
        _ if state.turn == 0 => game.set_up(),
        Some(Act::Note(deed)) => vec![game.note(&deed)?],
        Some(Act::Moves(side)) if state.ending.is_none() => game.captains_moves(side),
        Some(Act::Shots(side)) if state.ending.is_none() => {
            game.battle.give_the_floor(side, Phase::Shoot);
            for step in Companion::resume(site, setup, &earlier, &seed)?.captain(Pending { side, phase: Phase::Shoot })
            {
                let blow = game.battle.blows_of(&step.order).into_iter().find(|it| it.situation.kind.base().is_some());
                let is_stones = matches!(step.order, Order::Hurl { .. });
                let attack = blow.map(|it| (it.unit, it.target, Described::of(&it.situation, is_stones)));
                shots.extend(narrator.shot(&state, &step).map(|words| Shot { words, attack }));
            }
            Vec::new()
        }
        _ => Vec::new(),
    };
    let mut lines = narrator.steps(&mut state, &steps);
    if let Some(side) = mover.filter(|_| lines.is_empty()) {
        lines.push(format!("The {side}'s units stay where they are."));
    }
    let events: Vec<Event> = steps.into_iter().flat_map(|step| step.events).collect();
    let this_turn = || earlier.iter().chain(&events).rev().take_while(|event| !matches!(event, Event::Turn(_)));
    let counter = |unit: &Unit| {
        let (morale, due) = game.battle.morale_due(unit);
        let is_check =
            |event: &Event| matches!(*event, Event::Morale { cause, .. } if cause != escalade_battle::Shock::Rally);
        let has_checked = this_turn().any(|event| is_check(event) && event.unit() == Some(unit.id));
        let arrival = setup.before.arrivals.iter().find(|it| it.side == unit.side && it.units.contains(&unit.listed));
        Counter {
            id: unit.id,
            side: unit.side,
            name: setup.armies[unit.side].units[unit.listed].name.clone(),
            figures: unit.men() + unit.awaited.len() as u32,
            mustered: unit.mustered,
            strikers: unit.men() + unit.doings.lost,
            shaken: unit.nerve != Nerve::Steady,
            morale,
            due: due.filter(|_| !has_checked).map(|cause| cause.to_string()),
            place: match arrival.filter(|_| !unit.awaited.is_empty()) {
                Some(arrival) => format!("comes on in turn {}", arrival.turn),
                None if unit.men() == 0 => "gone".into(),
                None => narrator.whereabouts(&state, unit),
            },
            is_here: unit.home.is_some(),
        }
    };
    let (turns, target) = setup.before.table.as_ref().map_or((0, 0), |terms| (terms.turns, terms.target));
    Reply::json(&Tally {
        lines,
        shots,
        turn: state.turn,
        turns,
        counted: sheets.score(),
        score: game.battle.score(),
        target,
        morale_die: site.rules.whole(Rule::MoraleDie),
        result: state.ending.map(|ending| narrator.ending(ending)),
        picture: sheets.picture(&state),
        units: state.units.iter().map(counter).collect(),
        ladders: site.field.footholds().iter().map(|it| state.ladder_at(it.id).is_some_and(|it| it.raised)).collect(),
        works: works(&sheets, &game.battle, target),
        events,
    })
}

fn works(sheets: &Sheets<'_>, battle: &Battle<'_>, target: u32) -> Vec<Work> {
    let (site, state) = (battle.site(), battle.state());
    let door = |(part, name): (&Part, String)| {
        let now = state.parts[part.id.index()];
        Work {
            part: Some(part.id),
            name,
            damage: if now.fallen { part.hit_points } else { now.damage },
            breaks_at: part.hit_points,
        }
    };
    let has_an_engine = site.table.as_ref().is_some_and(|table| table.top.game == TableGame::Sally);
    let engine = has_an_engine.then(|| Work {
        part: None,
        name: "the engine".into(),
        damage: battle.score(),
        breaks_at: target,
    });
    sheets.doors().into_iter().map(door).chain(engine).collect()
}

pub(super) fn attack(app: &mut App, call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Aimed {
        unit: UnitId,
        target: UnitId,
        /// With none, the engine guesses from where it has the figures.
        how: Option<Described>,
        #[serde(default)]
        dice: Vec<u8>,
    }
    let Played { fight, events, seed } =
        call.only(&["fight", "events", "seed", "unit", "target", "how", "dice"])?.read()?;
    let (Aimed { unit, target, how, dice }, staged) = (call.read()?, staged(app, &fight)?);
    let mut battle = Companion::resume(staged.0.site(), staged.0.setup(), &events, &seed)?.battle;
    let plain = Described::new(Blows::Melee, 1, [Stand::Ground; 2], 1);
    battle.described([unit, target], &plain)?;
    let how = how.unwrap_or_else(|| guess(&mut battle, unit, target));
    let ((_, attack), rules) = (battle.described([unit, target], &how)?, &battle.site().rules);
    let save_die = rules.whole(Rule::SaveDie);
    let hits = (!dice.is_empty()).then(|| battle.hits_of(&attack, &dice)).transpose()?;
    Reply::json(&Throw {
        how,
        steps: document::block(&worked(rules, how.figures, &attack, None)),
        dice: attack.dice / 100,
        die: attack.die,
        save_die,
        saves: hits.map(|hits| if attack.armour <= save_die { hits } else { 0 }),
    })
}

/// The attack that the two would make where the engine has them; or else the likeliest in this kind of game.
fn guess(battle: &mut Battle<'_>, unit: UnitId, target: UnitId) -> Described {
    let (strikers, struck) = (battle.state().unit(unit).clone(), battle.state().unit(target).clone());
    battle.give_the_floor(strikers.side, Phase::Shoot);
    let close = battle.blows().0.into_iter().find(|blow| (blow.unit, blow.target) == (unit, target));
    let known = close.or_else(|| battle.blows_of(&Order::Shoot { unit, target }).pop());
    if let Some(blow) = known {
        let range = (battle.centre(&strikers).distance(battle.centre(&struck)) / INCH_M).round();
        let how = Described::of(&blow.situation, false);
        let rules = &battle.site().rules;
        let band =
            |range| blow.situation.attacker.missile.map(|it| (rules.band(it, range), rules.is_point_blank(range)));
        return if band(range) == band(how.range) { Described { range, ..how } } else { how };
    }
    let game = battle.site().table.as_ref().map(|table| table.top.game);
    let is_climbed = matches!(game, Some(TableGame::Escalade | TableGame::Raid));
    let few = (strikers.men() + strikers.doings.lost).min(3);
    match (is_climbed, strikers.side) {
        (true, Side::Attacker) => Described::new(Blows::Melee, 1, [Stand::Ladder, Stand::Wall], few),
        (true, Side::Defender) => Described::new(Blows::Melee, few, [Stand::Wall, Stand::Ladder], 1),
        (false, _) => Described::new(Blows::Melee, few, [Stand::Ground; 2], few),
    }
}
