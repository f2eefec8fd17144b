//! How a story opens and closes.

use escalade_base::text::{capitalised, counted, listed};
use escalade_battle::{BySide, Cause, Ending, Fixture, Kind, Objective, Outcome, Side, State};
use escalade_lore::prose::{Compass, figures, spelt, the};

use crate::fight::cast::Cast;
use crate::fight::subject::{Subject, middle};

pub(super) fn opening(subject: Subject<'_>, cast: &Cast<'_>, state: &State) -> String {
    let men = BySide::new(|side| figures(cast.setup.armies[side].heads()));
    let place = |side| {
        middle(state.units_of(side).flat_map(|unit| state.spots(unit)).map(|spot| subject.at(spot))).unwrap_or_default()
    };
    let (from, to) = (place(Side::Attacker), place(Side::Defender));
    let under = |side: Side| {
        let chief = cast.chief(side).filter(|chief| !cast.sides[side].ends_with(chief));
        chief.map(|chief| format!(" under {chief}")).unwrap_or_default()
    };
    let attackers = format!("{}, {} strong{}", capitalised(&cast.sides.attacker), men.attacker, under(Side::Attacker));
    if let Some(plan) = &cast.setup.before.burglary {
        let names: Vec<&str> = cast.setup.armies.attacker.units.iter().map(|unit| &unit.name[..]).collect();
        let awake = figures(cast.setup.at_hand(Side::Defender));
        return format!(
            "{} got in {} by night, for {}. Of a garrison of {}, {awake} were on watch.",
            listed(&names),
            escalade_base::least(&plan.ways, |way| way.at.distance(from)).map_or("", |way| &way.how),
            plan.prize,
            men.defender
        );
    } else if subject.record.is_relief(cast.setup) {
        return format!(
            "{attackers}, turned about at their camp to face {} who came to the castle's help.",
            men.defender
        );
    } else if let Some(Objective::Wreck { engine, gate }) = cast.setup.before.objective {
        let engine = cast.setup.before.fixtures.get(engine.index()).map_or("engine".into(), Fixture::name);
        let (near, guard) = (subject.by(gate.extend(to.z)), figures(cast.setup.at_hand(Side::Attacker)));
        return format!(
            "{} of the garrison stole out{near} to wreck the {engine}, which had a guard of {guard}.",
            men.defender
        );
    } else if cast.setup.kind == Kind::Sally {
        let near = if cast.setup.before.arrivals.is_empty() { subject.by(to) } else { String::new() };
        return format!("{} of the garrison came out{near}, against a guard of {}.", men.defender, men.attacker);
    }
    let Some(castle) = subject.castle else {
        let way = Compass::of((from - to).truncate());
        let slope = match to.z - from.z {
            4.0.. => " and on higher ground",
            ..-4.0 => " and below them",
            _ => "",
        };
        return format!(
            "{attackers}, came from the {way}. Against them, {:.0} m off{slope}, stood {}, {} strong{}.",
            from.distance(to),
            cast.sides.defender,
            men.defender,
            under(Side::Defender),
        );
    };
    let gear = cast.setup.gear;
    let loads = [
        (gear.ladders, "a ladder", "ladders"),
        (gear.grapples, "a grapple", "grapples"),
        (gear.rams, "a ram", "rams"),
        (gear.towers, "a siege tower", "siege towers"),
    ];
    let loads = loads.into_iter().filter(|load| load.0 > 0);
    let loads: Vec<String> = loads
        .map(|(count, one, many)| if count == 1 { one.into() } else { format!("{} {many}", spelt(count)) })
        .collect();
    let with = if loads.is_empty() { String::new() } else { format!(" with {}", listed(&loads)) };
    let (holder, before) = (subject.record.commander(Side::Defender), &cast.setup.before);
    let goal = match castle.wards.get(before.lost_wards as usize) {
        None => escalade_lore::Place::Piece(castle.refuge().id).name(castle),
        Some(ward) if before.one_ward => the(&ward.name),
        Some(_) => castle.name.clone(),
    };
    let way = subject.side_of(from.truncate());
    let hour = if cast.setup.before.night { " by night" } else { "" };
    let lodging = before.held_wards.checked_sub(1).and_then(|ward| castle.wards.get(ward as usize));
    let way = lodging.map_or(format!("the {way}"), |ward| the(&ward.name));
    format!("{attackers}, came at {goal}{hour} from {way}{with}. {holder} held it with {}.", men.defender)
}

pub(crate) fn closing(
    subject: Subject<'_>,
    cast: &Cast<'_>,
    state: &State,
    Ending { outcome, cause }: Ending,
) -> String {
    if cause == Cause::Returned {
        let party = state.tally(Side::Defender);
        let work = if outcome == Outcome::Won { "The engine still stood" } else { "The work was done" };
        return match party.men() - party.lost() {
            0 => format!("{work}, and not one of the party came back."),
            back if party.lost() == 0 => format!("{work}, and all {} got back within the walls.", spelt(back)),
            back => format!("{work}, and {} of the {} got back within the walls.", spelt(back), spelt(party.men())),
        };
    }
    let Some(winner) = outcome.winner() else {
        return if cause == Cause::Time {
            "Night came with nothing decided."
        } else {
            "Both sides had had enough, and drew apart."
        }
        .into();
    };
    let (won, lost, beaten) = (&cast.sides[winner], &cast.sides[winner.other()], state.tally(winner.other()));
    let keep =
        subject.castle.map(|castle| escalade_lore::Place::Piece(castle.refuge().id).name(castle)).unwrap_or_default();
    let taken = if beaten.captured > 0 {
        format!(" {} taken alive.", counted(beaten.captured, "man was", "men were"))
    } else {
        String::new()
    };
    let toll =
        format!("With {} of their {} down or running", beaten.killed + beaten.fled + beaten.routing, beaten.men());
    let words = match (outcome, cause) {
        (_, Cause::Umpire) => format!("The umpire gave the fight to {won}."),
        (_, Cause::Target) if let Some(plan) = &state.before.burglary => format!("They got away, with {}.", plan.prize),
        (_, Cause::Time) if state.before.burglary.is_some() => "Dawn found them still within the walls.".into(),
        (_, Cause::Target) => format!("{won} had done what they came for."),
        (_, Cause::Time) if cast.setup.before.table.is_some() => format!("{won} held out to the last turn."),
        (Outcome::Stormed, Cause::KeepTaken) => format!("{won} took {keep}, and with it the castle."),
        (Outcome::Stormed, Cause::Destroyed) if cast.setup.before.one_ward => {
            format!("Nobody was left there who would fight, and the ward fell to {won}.")
        }
        (Outcome::Stormed, Cause::Destroyed) => {
            format!("Nobody was left who would fight, and the castle fell to {won}.")
        }
        (Outcome::Stormed, _) => format!("{lost} gave up the ward to {won}."),
        (Outcome::Surrendered, Cause::Losses) if 3 * beaten.killed < beaten.men() => {
            format!("With the enemy all about them, {lost} asked for quarter.")
        }
        (Outcome::Surrendered, Cause::Losses) => format!("{toll}, the rest of {lost} asked for quarter."),
        (Outcome::Surrendered, Cause::AtBay) => format!("Penned in {keep}, the last of {lost} threw down their arms."),
        (Outcome::Surrendered, _) => format!("{lost} yielded."),
        (Outcome::Won, Cause::KeepTaken) => format!("{won} got into {keep}."),
        (_, Cause::Lull | Cause::Time | Cause::GaveUp) if outcome != Outcome::Repulsed => format!("{lost} drew off."),
        (_, Cause::Destroyed) => format!("Not one of {lost} was left fighting."),
        (_, Cause::ChiefLost) => format!("With nobody left to lead them, {lost} fell back."),
        (Outcome::Repulsed, Cause::GaveUp | Cause::Lull | Cause::Time) if beaten.captured > 0 => {
            format!("{lost} could get no further in, and the horns called them off.")
        }
        (Outcome::Repulsed, Cause::GaveUp | Cause::Lull | Cause::Time) => {
            format!("{lost} saw no way in, and the horns called them off.")
        }
        (Outcome::Repulsed, _) => format!("{toll}, {lost} gave up the assault."),
        _ => format!("{toll}, {lost} left the field to {won}."),
    };
    capitalised(&words) + &taken
}

/// One line: "Stormed by the Vikings in 34 turns".
pub(crate) fn result(subject: Subject<'_>, sides: &BySide<String>) -> String {
    let verdict = &subject.record.verdict;
    let time =
        if verdict.days > 0 { counted(verdict.days, "day", "days") } else { counted(verdict.turns, "turn", "turns") };
    match (verdict.outcome, verdict.winner) {
        (Outcome::Unfinished, _) => format!("Unfinished after {time}"),
        (_, Some(winner)) if verdict.cause == Cause::Umpire => {
            format!("Given to {} by the umpire after {time}", sides[winner])
        }
        (Outcome::Stormed, _) => format!("Stormed by {} in {time}", sides.attacker),
        (Outcome::Timeout, _) => format!("Undecided after {time}"),
        (Outcome::Won | Outcome::Lost, Some(winner)) => format!("Won by {} in {time}", sides[winner]),
        (Outcome::Starved, _) => format!("Starved out by {} in {time}", sides.attacker),
        (_, _) if verdict.cause == Cause::Treachery => format!("Betrayed to {} after {time}", sides.attacker),
        (Outcome::Relieved, _) => format!("Relieved after {time}"),
        (_, Some(Side::Attacker)) => format!("Surrendered to {} after {time}", sides.attacker),
        (_, Some(Side::Defender)) => format!("Held against {}, who gave up after {time}", sides.attacker),
        (_, None) => format!("Drawn after {time}"),
    }
}
