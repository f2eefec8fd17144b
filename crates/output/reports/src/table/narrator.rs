//! Orders and events in a table's terms: inches, lettered places and figures.

use escalade_base::text::{capitalised, counted};
use escalade_battle::{
    Cause, Ending, Event, Goal, Nerve, Order, Ruling, Shock, Side, State, Strike, Tabletop, Toppled, Unit, UnitId,
};
use escalade_game::Step;
use escalade_lore::part_name;
use escalade_navgraph::{FootholdId, INCH_M};
use escalade_rules::Kind;
use escalade_terrain::DVec2;

use super::attacks::throw;
use super::terms::Game;

#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub(super) game: Game<'a>,
}

fn letter(place: FootholdId) -> char {
    Tabletop::letter(place.index())
}

fn faces(dice: &[u8]) -> String {
    dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

impl Narrator<'_> {
    /// With its side, if the other has a unit of that name too.
    pub fn name(self, state: &State, unit: UnitId) -> String {
        let (Unit { side, listed, .. }, armies) = (state.unit(unit), &self.game.setup.armies);
        let name = &armies[*side].units[*listed].name;
        if armies[side.other()].units.iter().any(|it| it.name == *name) {
            format!("{name} ({side})")
        } else {
            name.clone()
        }
    }

    /// Applies some steps, and tells of them.
    pub fn steps(self, state: &mut State, steps: &[Step]) -> Vec<String> {
        let mut lines = Vec::new();
        for step in steps {
            let (before, first) = (state.clone(), lines.len());
            for event in &step.events {
                lines.extend(self.event(state, event));
                state.apply(event);
            }
            let moves = before.units.iter().filter_map(|unit| self.moved(&before, state, unit, &step.order));
            let place = if step.order.unit().is_some() { first } else { lines.len() };
            lines.splice(place..place, moves.collect::<Vec<_>>());
        }
        lines
    }

    /// "Axemen 1: 6″ toward the gate, to 23″ along, 14″ in".
    pub fn moved(self, before: &State, after: &State, unit: &Unit, order: &Order) -> Option<String> {
        let (site, now) = (self.game.site, after.unit(unit.id));
        let at = |spot| site.field.spot(spot).at;
        let gone =
            after.places(now).filter_map(|(figure, spot)| Some(at(before.figure(figure).spot?).distance(at(spot))));
        let inches = (gone.reduce(f64::max)? / INCH_M).round();
        let is_officers_shift = now.men() < unit.men() && order.unit() != Some(unit.id) && inches <= 3.0;
        if inches == 0.0 || is_officers_shift {
            return None;
        }
        let way = match (order, now.doings.charging) {
            (&Order::Move { unit: mover, goal, by }, _) if mover == unit.id => {
                format!(" toward {}", self.goal(after, goal, by))
            }
            (_, Some(target)) if !now.doings.retiring => format!(" in a charge at {}", self.name(after, target)),
            _ if now.doings.retiring => " back".into(),
            _ => String::new(),
        };
        Some(format!("{}: {inches}″{way}, to {}.", self.name(after, unit.id), self.whereabouts(after, now)))
    }

    /// Its middle, and those of its figures who are on a ladder or over the wall.
    pub fn whereabouts(self, state: &State, unit: &Unit) -> String {
        let site = self.game.site;
        let middle =
            state.spots(unit).map(|spot| site.field.spot(spot).plan()).sum::<DVec2>() / f64::from(unit.men().max(1));
        let climbing = state.spots(unit).filter(|&spot| site.foothold_under(spot).is_some()).count();
        let over = state.spots(unit).filter(|&spot| site.is_over_the_wall(spot)).count();
        let high = state.spots(unit).filter(|&spot| !site.field.spot(spot).is_ground()).count();
        let notes = match unit.side {
            Side::Attacker => vec![
                (climbing, "on the ladder"),
                (over * usize::from(self.game.kind().is_for_the_wall()), "over the wall"),
            ],
            Side::Defender => vec![(high, "on the wall")],
        };
        let notes: String =
            notes.iter().filter(|note| note.0 > 0).map(|(count, words)| format!("; {count} {words}")).collect();
        self.game.place(middle) + &notes
    }

    fn goal(self, state: &State, goal: Goal, by: Option<FootholdId>) -> String {
        let (field, ground) = (&self.game.site.field, self.game.ground);
        match (by, goal) {
            (Some(place), _) => format!("place {}", letter(place)),
            (_, Goal::Unit(unit)) => self.name(state, unit),
            (_, Goal::Part(_)) => "the gate".into(),
            (_, Goal::Spot(spot)) => match field.footholds().iter().find(|wall| wall.head == spot) {
                Some(wall) => format!("the top of place {}", letter(wall.id)),
                None if field.spot(spot).plan().distance(ground.top.mark) <= 4.0 * INCH_M => self.game.mark().into(),
                None if spot == ground.entry => self.game.mark().into(),
                None => "the wall".into(),
            },
        }
    }

    /// An order of the shooting phase, for players to carry out.
    pub fn shot(self, state: &State, step: &Step) -> Option<String> {
        let needed =
            step.events.iter().find_map(|it| if let Event::Toppling { needed, .. } = it { Some(needed) } else { None });
        let words = match step.order {
            Order::Shoot { target, .. } => format!("shoot at {}", self.name(state, target)),
            Order::Blast { target, .. } => format!("blast {}", self.name(state, target)),
            Order::Hurl { foothold, .. } => format!("drop stones at place {}", letter(foothold)),
            Order::Pour { foothold, .. } => format!("pour oil at place {}", letter(foothold)),
            Order::Topple { foothold, .. } => {
                format!("push the ladder at {}, for {} or more on a d10", letter(foothold), needed?)
            }
            _ => return None,
        };
        Some(format!("{}: {words}.", self.name(state, step.order.unit()?)))
    }

    /// "Axemen 1 strike Fyrdmen a in shock".
    pub fn headline(self, state: &State, strike: &Strike) -> String {
        let [unit, target] = [strike.unit, strike.target].map(|it| self.name(state, it));
        match strike.attack.resolved_as {
            _ if strike.stones => format!("{unit} drop stones on {target}"),
            Kind::Missile => format!("{unit} shoot at {target}"),
            kind @ (Kind::Shock | Kind::Melee) => format!("{unit} strike {target} in {kind}"),
            kind @ (Kind::Caltrops | Kind::Spikes) => format!("{target} run into {kind}"),
            Kind::Area => format!("{unit} catch {target}"),
        }
    }

    /// The state is that just before the event.
    pub fn event(self, state: &State, event: &Event) -> Option<String> {
        let words = match *event {
            Event::Turn(turn) => return Some(format!("Turn {turn} begins.")),
            Event::Ended(ending) => return Some(self.ending(ending)),
            Event::Broke(part) if self.game.site.part(part).door().is_some() => {
                return Some(format!("Broken: {}.", part_name(self.game.castle, part)));
            }
            Event::Ruled(Ruling::Damage { part, points }) => {
                return Some(format!("{points} damage to {}.", part_name(self.game.castle, part)));
            }
            Event::Initiative { rolls, first } => {
                return Some(format!(
                    "Initiative: attacker {}, defender {}. The {first} goes first.",
                    rolls.attacker, rolls.defender
                ));
            }
            Event::Attack(ref strike) => {
                let saves = if strike.roll.saves.is_empty() {
                    String::new()
                } else {
                    format!("; saves {}", faces(&strike.roll.saves))
                };
                let (headline, hits) = (self.headline(state, strike), counted(strike.roll.hits, "hit", "hits"));
                return Some(format!(
                    "{headline}: {} rolled {}, {hits}{saves}; {} lost.",
                    throw(&strike.attack),
                    faces(&strike.roll.dice),
                    strike.losses
                ));
            }
            Event::Toppling { foothold, needed: 0, .. } => {
                return Some(format!("The ladder at {} is down.", letter(foothold)));
            }
            Event::Hacked { ref dice, damage, .. } if dice.is_empty() => {
                return Some(format!("{damage} damage to the engine."));
            }
            Event::Arrived { .. } => "come on".into(),
            Event::Charging { target, .. } => format!("declare a charge at {}", self.name(state, target)),
            Event::Raised { foothold, kind, .. } => format!("raise the {kind} at {}", letter(foothold)),
            Event::SetToBreak { part, .. } => format!("set about {}", part_name(self.game.castle, part)),
            Event::Carrying { load: Some(load), .. } => format!("take the {load}"),
            Event::Battered { ref dice, damage, .. } | Event::Hacked { ref dice, damage, .. } => {
                format!("rolled {}, for {damage} damage", faces(dice))
            }
            Event::Toppling { foothold, roll, needed, result, .. } => {
                let fate = ["holds", "falls", "falls and breaks"][result as usize - Toppled::Held as usize];
                format!("push at {}, need {needed} and roll {roll}: the ladder {fate}", letter(foothold))
            }
            Event::Fall { ref dice, .. } => format!("a figure falls, and rolls {}", faces(dice)),
            Event::Mauled { .. } => "are mauled, and retreat".into(),
            Event::Morale { cause, rolls: [first, second], morale, nerve, .. } => {
                let why =
                    if cause == Shock::Rally { "try to rally".into() } else { format!("check morale for {cause}") };
                let fate = match (nerve, state.unit(event.unit()?).nerve) {
                    (Nerve::Routing, _) => "they rout, and are taken off".into(),
                    (now, before) if now == before => format!("still {now}"),
                    (now, _) => now.to_string(),
                };
                format!("{why}, need {morale} or less and roll {first} + {second}: {fate}")
            }
            Event::Ruled(Ruling::Hurt { men, .. }) => format!("{men} lost"),
            Event::Ruled(Ruling::Restore { men, .. }) => format!("{men} put back"),
            _ => return None,
        };
        Some(format!("{}: {words}.", self.name(state, event.unit()?)))
    }

    pub fn ending(self, Ending { outcome, cause }: Ending) -> String {
        let winner = outcome.winner().unwrap_or(Side::Defender);
        let why = match cause {
            Cause::Target => format!("{}: {} or more", self.game.score().to_lowercase(), self.game.terms.target),
            Cause::Time => format!("turn {} is over", self.game.terms.turns),
            _ => format!("the {} has lost too many", winner.other()),
        };
        format!("The {winner} wins. {}.", capitalised(&why))
    }
}
