//! A game as the page shows it: a moment of its record, with what only a player has.

use escalade_base::text::capitalised;
use escalade_battle::{BySide, Goal, Kind, Side, State};
use escalade_game::{Duty, Game, is_ready, timeline};
use escalade_reports::fight::view::{Board, Days, Heading, Point, Sight, rounded};
use escalade_reports::fight::{Cast, Subject};
use serde::Serialize;
use ts_rs::TS;

use super::offers::{self, Today, place_name};

#[derive(Serialize, TS)]
pub struct View {
    revision: u32,
    title: String,
    sides: BySide<String>,
    people: BySide<bool>,
    /// The side whose orders are awaited, if a person plays it.
    player: Option<Side>,
    stop: usize,
    stops: usize,
    /// How it ended, whichever stop is shown.
    result: Option<String>,
    winner: Option<Side>,
    /// Why it cannot be played on, though it has not ended.
    frozen: Option<String>,
    can_undo: bool,
    counsel: Option<String>,
    /// What the player must do to win the bout.
    object: Option<&'static str>,
    days: Option<PlayedDays>,
    board: Option<Board>,
}

#[derive(Serialize, TS)]
struct PlayedDays {
    #[serde(flatten)]
    days: Days,
    #[serde(flatten)]
    today: Today,
}

/// With two players at one screen, `seat` is the one who is looking. By default it is he who is to play.
pub fn sight(game: &Game, umpire: bool, seat: Option<Side>) -> Sight {
    Sight(game.player().map(|player| seat.unwrap_or(player)).filter(|_| !umpire))
}

pub fn of(game: &Game, stop: Option<usize>, sight: Sight) -> View {
    let (record, seats, player) = (game.record(), game.seats(), game.player());
    let (stops, Heading { title, sides, result }) = (timeline::stops(record), Heading::of(record));
    let stop = stop.unwrap_or(usize::MAX).min(stops.len() - 1);
    let mark = stops[stop];
    let ordering = player.filter(|&side| sight.is_with(side) && mark == game.mark());
    let today = ordering.and_then(|_| game.survey(|view, state| (state.clone(), offers::today(view, state, record))));
    let (present, today) = today.unzip();
    let mut board = mark.bout.map(|bout| Board::at(record, bout, sight));
    if let Some((board, side)) = board.as_mut().zip(ordering) {
        add_orders(board, game, side, sight);
    }
    View {
        revision: seats.revision,
        title,
        sides: BySide::new(|side| capitalised(&sides[side])),
        people: seats.people,
        player,
        stop,
        stops: stops.len(),
        result: game.is_over().then_some(result),
        winner: record.verdict.winner,
        frozen: game.frozen().map(|fault| capitalised(&fault.cause)),
        can_undo: !seats.undo.is_empty(),
        counsel: player.filter(|&side| sight.is_with(side)).and_then(|side| seats.counsel[side].clone()),
        object: game.state().zip(ordering).map(|(state, side)| object(state, side)),
        days: Days::at(record, mark.days, sight, present.as_ref())
            .map(|days| PlayedDays { days, today: today.unwrap_or_default() }),
        board,
    }
}

fn add_orders(board: &mut Board, game: &Game, side: Side, sight: Sight) {
    let Some((battle, bout)) = game.battle().zip(game.record().bouts.last()) else { return };
    let cast = Cast::of(game.record(), &bout.setup);
    for troop in board.units.iter_mut().filter(|troop| troop.side == side) {
        let duty = game.seats().duties.get(&troop.id);
        troop.ready = is_ready(&battle, battle.state().unit(troop.id));
        troop.errand = duty.and_then(|&duty| errand(game, &cast, duty, sight));
        troop.duty = Some(match duty {
            None => "captain",
            Some(Duty::Hold) => "hold",
            Some(Duty::Wait) => "wait",
            Some(Duty::Go { .. }) => "go",
        });
    }
}

fn errand(game: &Game, cast: &Cast<'_>, duty: Duty, sight: Sight) -> Option<(String, Vec<Point>)> {
    let (Duty::Go { goal, by, last_seen, .. }, site, state) = (duty, game.site(), game.state()?) else { return None };
    let (subject, at) = (Subject::of(game.record()), |spot| rounded(site.field.spot(spot).at));
    let (words, end) = match goal {
        Goal::Spot(spot) => (format!("Making for {}", place_name(site, spot)), at(spot)),
        Goal::Unit(other) => match state.units.get(other.index()).filter(|other| sight.sees(other)) {
            Some(seen) => (format!("Closing with {}", cast.name(state, other)), at(state.spots(seen).next()?)),
            None => ("Making for where they last saw the enemy".into(), at(last_seen?)),
        },
        Goal::Part(part) => (format!("Breaking {}", subject.part_name(part)), rounded(subject.part_at(part))),
    };
    Some((words, by.map(|by| at(site.field.foothold(by).foot)).into_iter().chain([end]).collect()))
}

fn object(state: &State, side: Side) -> &'static str {
    let is_sally = matches!(state.before.objective, Some(escalade_battle::Objective::Wreck { .. }));
    match (state.kind, side) {
        _ if let Some(terms) = &state.before.table => match terms.top.game.scorer() == side {
            true => "Reach the table's target before its last turn is over.",
            false => "Keep them from the table's target until its last turn is over.",
        },
        (_, Side::Attacker) if state.burglary.has_prize() => "Get everyone to a way out, before dawn.",
        (_, Side::Attacker) if state.before.burglary.is_some() => {
            "Start at any way in, and reach the prize. Guards who notice you raise the alarm."
        }
        (_, Side::Defender) if state.before.burglary.is_some() => "Find the raiders, and keep them in until dawn.",
        (_, Side::Defender) if is_sally => "Reach the engine and wreck it, and then get back within the walls.",
        (_, Side::Attacker) if is_sally => "Keep them from the engine, and cut them off from their gate.",
        (Kind::Assault, Side::Attacker) if state.before.one_ward => "Take the ward before your losses break the army.",
        (Kind::Assault, Side::Attacker) => "Get over the walls and take the keep, before your losses break the army.",
        (Kind::Raid, Side::Attacker) if state.before.night => "Get a man into the keep, or break the garrison.",
        (Kind::Assault, Side::Defender) => "Hold out until their losses break them, or they have no way in.",
        _ => "Break the enemy before he breaks you.",
    }
}
