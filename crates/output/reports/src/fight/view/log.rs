//! A bout's orders and results in words, as far as a side may know of them.

use escalade_base::text::capitalised;
use escalade_battle::{
    Event, FixtureKind, Goal, Nerve, Order, Placed, Ruling, Shock, Side, State, Strike, Theft, Toppled, UnitId,
};
use escalade_castle::PartId;
use escalade_game::Step;
use escalade_rules::{Kind, MoraleRoll};

use super::entry::{Blow, Entry, EntryKind, Roll};
use super::sight::{Sight, rounded};
use super::workings::Workings;
use crate::fight::cast::Cast;
use crate::fight::subject::Subject;

/// Tells of one step. Each state that it is given is that just before the order or event.
pub(super) struct Teller<'a> {
    pub subject: Subject<'a>,
    pub cast: &'a Cast<'a>,
    pub sight: Sight,
    pub step: &'a Step,
    pub place: usize,
}

impl Teller<'_> {
    pub fn order(&self, state: &State) -> Option<Entry> {
        let Step { side, ref order, ref why, .. } = *self.step;
        // A charge is declared aloud.
        let is_open = matches!(*order, Order::Charge { unit, .. } if self.known(state, unit).is_some());
        let words = self.order_words(state, order).filter(|_| is_open || self.sight.is_with(side))?;
        let kind = if is_open { EntryKind::Result } else { EntryKind::Order };
        let why = if self.sight.is_with(side) { capitalised(why) } else { String::new() };
        Some(Entry { kind, side: Some(side), why, ..self.entry(state, order.unit(), words) })
    }

    /// `rolls` counts the step's.
    pub fn event(&self, state: &State, event: &Event, rolls: &mut u32) -> Option<Entry> {
        let roll = self.roll(state, event, rolls);
        let blow = if let Event::Attack(strike) = event { Some(self.blow(state, strike)) } else { None };
        let is_known = blow.is_some() || event.unit().is_none_or(|unit| self.known(state, unit).is_some());
        let words = self.event_words(state, event).filter(|_| is_known)?;
        let kind = if matches!(self.step.order, Order::Umpire(_)) { EntryKind::Ruling } else { EntryKind::Result };
        Some(Entry { kind, roll, blow, ..self.entry(state, event.unit(), words) })
    }

    /// An order from a file may name a unit that is not there.
    fn known(&self, state: &State, unit: UnitId) -> Option<UnitId> {
        state.units.get(unit.index()).filter(|unit| self.sight.sees(unit)).map(|unit| unit.id)
    }

    /// The only way by which a unit is named.
    fn name(&self, state: &State, unit: UnitId) -> String {
        self.known(state, unit).map_or("unseen men".into(), |unit| self.cast.name(state, unit))
    }

    fn entry(&self, state: &State, unit: Option<UnitId>, words: String) -> Entry {
        Entry {
            turn: state.turn,
            step: self.place,
            side: unit.and_then(|unit| state.units.get(unit.index())).map(|unit| unit.side),
            unit: unit.and_then(|unit| self.known(state, unit)),
            name: unit.map(|unit| capitalised(&self.name(state, unit))),
            words,
            ..Entry::default()
        }
    }

    fn roll(&self, state: &State, event: &Event, rolls: &mut u32) -> Option<Roll> {
        let (dice, nth) = (event.faces()?, *rolls);
        *rolls += 1;
        let owners = match event.unit() {
            Some(unit) => vec![capitalised(&self.name(state, unit))],
            None => Side::BOTH.map(|side| capitalised(&self.cast.sides[side])).into(),
        };
        let plain = Roll::plain(nth, owners, dice, &self.step.table);
        let Event::Attack(strike) = event else { return Some(plain) };
        let roll = &strike.roll;
        Some(Roll { part: roll.part, dice: roll.dice.to_vec(), saves: roll.saves.to_vec(), ..plain })
    }

    fn blow(&self, state: &State, strike: &Strike) -> Blow {
        let Strike { unit, target, figures, ref attack, .. } = *strike;
        let end = |whose, own, other| rounded(self.subject.at(self.known(state, whose).map_or(other, |_| own)));
        Blow {
            target: self.known(state, target),
            target_name: capitalised(&self.name(state, target)),
            from: end(unit, strike.from, strike.at),
            at: end(target, strike.at, strike.from),
            thrown: strike.stones || !matches!(attack.resolved_as, Kind::Shock | Kind::Melee),
            hits: strike.roll.hits,
            killed: strike.losses,
            workings: Workings::of(&self.subject.record.rules, state, [unit, target], figures, attack),
        }
    }

    fn order_words(&self, state: &State, order: &Order) -> Option<String> {
        let part = |part: PartId| {
            if part.index() < state.parts.len() { self.subject.part_name(part) } else { "nothing".into() }
        };
        Some(match *order {
            Order::Deploy { at, .. } => format!("deploy{}", self.subject.by(self.subject.at(at))),
            Order::Equip { load, .. } => format!("take up the {load}"),
            Order::Split { ref figures, .. } => format!("send off a post of {}", figures.len()),
            Order::Join { .. } => "rejoin".into(),
            Order::Form { formation, frontage, .. } => format!("form {formation}, {frontage} wide"),
            Order::Charge { target, .. } => format!("declare a charge at {}", self.name(state, target)),
            Order::Move { by: Some(_), .. } => "scale the wall".into(),
            Order::Move { goal: Goal::Unit(unit), .. } => format!("close with {}", self.name(state, unit)),
            Order::Move { goal: Goal::Part(id), .. } => format!("go against {}", part(id)),
            Order::Move { .. } => "move".into(),
            Order::Withdraw { .. } => "withdraw".into(),
            Order::Open { door, .. } => format!("open {}", part(door)),
            Order::Shut { door, .. } => format!("shut {}", part(door)),
            Order::Shoot { target, .. } => format!("shoot at {}", self.name(state, target)),
            Order::Hurl { .. } => "drop stones".into(),
            Order::Topple { .. } => "throw down the ladder".into(),
            Order::Prepare { kind, .. } | Order::Plant { kind, .. } => format!("set {kind}"),
            Order::Sow { .. } => "move, and sow caltrops".into(),
            Order::Throw { .. } => "throw down caltrops".into(),
            Order::Pour { .. } => "empty a pot over the ladder".into(),
            Order::Blast { target, .. } => format!("blast {}", self.name(state, target)),
            Order::Stance { clears, holds_fire, .. } => {
                let fire = if holds_fire { "hold fire until point blank" } else { "shoot at will" };
                format!("{} obstacles, and {fire}", if clears { "clear" } else { "cross" })
            }
            Order::Face { .. } => "turn".into(),
            Order::Rally { .. } => "rally".into(),
            Order::Drop { .. } => "drop their load".into(),
            Order::Dismount { .. } => "dismount".into(),
            Order::GiveUp => "Give up".into(),
            Order::Done | Order::Umpire(_) => return None,
        })
    }

    fn event_words(&self, state: &State, event: &Event) -> Option<String> {
        let faces = |dice: &[u8]| dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        Some(match *event {
            Event::Initiative { rolls, first } => {
                format!("Initiative, {} to {}: {} first", rolls[first], rolls[first.other()], self.cast.sides[first])
            }
            Event::Attack(ref strike) => {
                let kind = if strike.stones { "stones".into() } else { strike.attack.resolved_as.to_string() };
                format!("{kind} against {}", self.name(state, strike.target))
            }
            Event::Battered { part, ram, ref dice, damage, .. } => {
                let how = if ram { "ram" } else { "hack at" };
                format!("{how} {}: rolled {}, for {damage} damage", self.subject.part_name(part), faces(dice))
            }
            Event::Broke(part) => format!("Broken: {}", self.subject.part_name(part)),
            Event::Raised { kind, foothold, .. } => {
                format!("{kind} raised{}", self.subject.by(self.subject.foothold(foothold)[1]))
            }
            Event::Toppling { roll, needed, result, .. } => {
                let fate = match result {
                    Toppled::Held => "it holds",
                    Toppled::Down => "it falls",
                    Toppled::Broken => "it falls and breaks",
                };
                format!("heave at the ladder: rolled {roll} against {needed}, and {fate}")
            }
            Event::Fall { ref dice, .. } => format!("men fall: rolled {}", faces(dice)),
            Event::Burnt { ref dice, .. } => format!("a man is caught in the fire: rolled {}", faces(dice)),
            Event::Loosed { fixture, at, part, roll, needs, damage } => {
                let engine = state.fixtures.all()[fixture.index()].fixture;
                let men = || format!("men{}", self.subject.by(self.subject.at(at)));
                let (mark, owner) =
                    (part.map_or_else(men, |part| self.subject.part_name(part)), &self.cast.sides[engine.side]);
                let end = match (roll <= needs, part) {
                    (true, Some(_)) => format!("a hit, for {damage} damage"),
                    (true, None) => "a hit".into(),
                    (false, _) => "a miss".into(),
                };
                format!(
                    "A {} of {owner} shoots at {mark}: rolled {roll}, needing {needs} or less: {end}",
                    engine.name()
                )
            }
            Event::RamFired { roll, needs, .. } => {
                let fate = if roll <= needs { "it is wrecked" } else { "its roof holds" };
                format!("fire is dropped on their ram: rolled {roll}, needing {needs} or less, and {fate}")
            }
            Event::Crushed { ref dice, .. } => format!("a man is under the shot: rolled {}", faces(dice)),
            Event::Hacked { fixture, ref dice, damage, .. } => {
                let kind = state.fixtures.all()[fixture.index()].fixture.name();
                format!("hack at the {kind}: rolled {}, for {damage} damage", faces(dice))
            }
            Event::Removed(fixture) => {
                let Placed { fixture, spots, .. } = &state.fixtures.all()[fixture.index()];
                let place = spots.first().map(|&spot| self.subject.by(self.subject.at(spot))).unwrap_or_default();
                let fate = match fixture.kind {
                    FixtureKind::Fire => "is out",
                    FixtureKind::Engine => "is wrecked",
                    _ => "is cleared away",
                };
                format!("The {}{place} {fate}", fixture.name())
            }
            Event::Healed { .. } => "mends a wound".into(),
            Event::Burgled { theft: Theft::Pick(_), .. } => "works at a door".into(),
            Event::Burgled { theft: Theft::Key(_), .. } => "takes a key".into(),
            Event::Burgled { theft: Theft::Prize, .. } => "has the prize".into(),
            Event::Spied { unit, raider, roll, needs } if unit == raider => {
                let heard = if roll <= needs { "is heard" } else { "nobody stirs" };
                format!("makes a noise: rolled {roll} against {needs}, and {heard}")
            }
            Event::Spied { roll, needs, .. } => {
                let seen = if roll <= needs { "see a stranger" } else { "notice nothing" };
                format!("peer into the dark: rolled {roll} against {needs}, and {seen}")
            }
            Event::Trapped { trap, roll, needs, .. } => {
                let fate = if roll <= needs { "jam it" } else { "spring it" };
                format!("come to a {trap} trap: rolled {roll} against {needs}, and {fate}")
            }
            Event::Snared { ref dice, .. } => format!("a man is caught in the trap: rolled {}", faces(dice)),
            Event::Alarmed { step, .. } => format!("raise the alarm to {step}"),
            Event::Arrived { .. } => "come on to the field".into(),
            Event::Filling { done, .. } => {
                if done { "finish a crossing of the ditch" } else { "work at the ditch" }.into()
            }
            Event::Morale { unit, cause, rolls: faces, morale, nerve } => {
                morale_words(MoraleRoll { morale, faces }, cause, [state.unit(unit).nerve, nerve])
            }
            Event::Mauled { .. } => "lose half their men at the first clash".into(),
            Event::Noticed { .. } => "notice caltrops".into(),
            Event::Tripped { .. } => "stumble on a trip step".into(),
            Event::Ruled(ruling) => self.ruling_words(ruling),
            _ => return None,
        })
    }

    fn ruling_words(&self, ruling: Ruling) -> String {
        match ruling {
            Ruling::Place { at, .. } => format!("moved by the umpire{}", self.subject.by(self.subject.at(at))),
            Ruling::Wounds { wounds, .. } => format!("wounds set at {wounds} by the umpire"),
            Ruling::Hurt { men, .. } => format!("{men} struck down by the umpire"),
            Ruling::Restore { men, .. } => format!("{men} brought back by the umpire"),
            Ruling::Nerve { nerve, .. } => format!("{nerve}, by the umpire's ruling"),
            Ruling::Modify { favour, .. } => {
                format!("given {:+} edge and {:+} morale by the umpire", favour.edge, favour.morale)
            }
            Ruling::Damage { part, points } => {
                format!("The umpire does {points} damage to {}", self.subject.part_name(part))
            }
            Ruling::Door { door, open } => {
                format!("The umpire {} {}", if open { "opens" } else { "shuts" }, self.subject.part_name(door))
            }
            Ruling::Put { kind, at, .. } => {
                format!("The umpire puts {}{}", kind.one(), self.subject.by(self.subject.at(at)))
            }
            Ruling::Remove { at } => format!("The umpire clears the ground{}", self.subject.by(self.subject.at(at))),
            Ruling::End { winner } => format!("The umpire gives the fight to {}", self.cast.sides[winner]),
        }
    }
}

/// The roll's own result comes first, since a unit's nerve does not always follow it.
fn morale_words(roll: MoraleRoll, cause: Shock, [was, now]: [Nerve; 2]) -> String {
    let sequel = match (cause, roll.passed()) {
        (Shock::AtBay, true) => "passed, and the garrison fights on".into(),
        (Shock::AtBay, false) => "failed, and the garrison yields".into(),
        (Shock::CutOff, true) => "passed, and they fight on".into(),
        (Shock::CutOff, false) => "failed, and they throw down their arms".into(),
        (_, passed) => {
            format!("{}, {} {now}", if passed { "passed" } else { "failed" }, if was == now { "still" } else { "now" })
        }
    };
    format!(
        "morale for {cause}: rolled {} + {}, needing {} or less: {sequel}",
        roll.faces[0], roll.faces[1], roll.morale
    )
}
