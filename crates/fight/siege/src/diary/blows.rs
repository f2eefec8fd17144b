//! Breaches, fires and fights, in sentences.

use escalade_base::text::figures;
use escalade_battle::{BySide, Cause, Ending, Side};
use escalade_castle::{Material, PartId};

use super::teller::Weight::{Notable, Routine, TurningPoint};
use super::teller::{Teller, Told, several, whose};
use crate::beaten::count;
use crate::{Bane, Event, Fight, Ground, State, WayIn, WorkKind};

impl Teller<'_> {
    pub(super) fn blows(&self, event: &Event, state: &State) -> Told {
        Some(match *event {
            Event::Broke(part) => self.broke(part, state)?,
            Event::Doused => (Routine, "the garrison hangs wet hides on its timber".into()),
            // What burns is named when it falls.
            Event::Kindled { caught: true, .. } => (Notable, "men run up with pitch, and their fire takes hold".into()),
            Event::Kindled { part, caught: false } => {
                (Routine, format!("fire is set to {}, and put out", self.name(part)))
            }
            Event::Alight(piece) => (Routine, format!("the fire leaps to {}", self.piece(piece))),
            Event::Quenched(piece) => (Routine, format!("{} is saved from the flames", self.piece(piece))),
            Event::Gutted { piece, food_kg } => {
                let food = if food_kg > 0 { ", with much of the garrison's food" } else { "" };
                let weight = if self.castle.piece(piece).name.is_some() { Notable } else { Routine };
                (weight, format!("the fire guts {}{food}", self.piece(piece)))
            }
            Event::Crept { way, unseen } => {
                let how = match way {
                    WayIn::Garderobe => "climb the garderobe chute",
                    WayIn::Postern => "creep up to the second gate",
                    WayIn::Tunnel => "follow the sally tunnel into the vaults",
                };
                let end = if unseen { "and let the army in" } else { "and are caught by the watch" };
                (if unseen { TurningPoint } else { Notable }, format!("by night a few men {how}, {end}"))
            }
            Event::Skirmished { ground: Ground::Tunnel, winner, .. } => (
                Notable,
                format!(
                    "a countermine breaks in, and after a fight in the dark the tunnel is held by {}",
                    whose(winner)
                ),
            ),
            Event::Skirmished { winner, .. } => (TurningPoint, self.battle(winner, state)),
            Event::Fought { fight, men, ending } => self.fought(fight, men, ending, state)?,
            Event::WardsLost { wards, .. } => {
                (TurningPoint, format!("{} draws the garrison back to {}", self.leaders.defender, self.line(wards)))
            }
            Event::Lost { side, bane, ref men } => {
                let (is, s) = if count(men) == 1 { ("is", "s") } else { ("are", "") };
                // Outside a fight these come by ones and twos, day after day.
                let is_in_fight = state.fights.last().is_some_and(|&(day, ..)| day == state.day);
                let fate = match bane {
                    Bane::Battle => format!("{is} killed"),
                    Bane::Wound if is_in_fight => format!("{is} wounded"),
                    Bane::Capture if state.parley.truce.is_some() && !is_in_fight => {
                        format!("{is} handed over as surety")
                    }
                    Bane::Capture => format!("{is} taken prisoner"),
                    Bane::Flight => format!("hide{s}, and get{s} away"),
                    Bane::Desertion if side == Side::Attacker => {
                        format!("go{} home", if s.is_empty() { "" } else { "es" })
                    }
                    Bane::Desertion => format!("slip{s} over the wall by night"),
                    Bane::Wound | Bane::Shot | Bane::Sickness | Bane::Hunger => return None,
                };
                (Routine, format!("{} {} {fate}", several(count(men), "of", "of"), whose(side)))
            }
            _ => return None,
        })
    }

    /// The first breach in each ward's wall turns the siege, and the rest only follow it.
    fn broke(&self, id: PartId, state: &State) -> Told {
        let (castle, part) = (self.castle, self.castle.part(id));
        let piece = castle.piece(part.piece);
        let is_fought_over = state.fights.last().is_some_and(|&(day, ..)| day == state.day);
        if part.door().is_some() && part.rests_on.iter().all(|&under| state.stands(under)) && !is_fought_over {
            return Some((Notable, format!("nothing is left of {}", self.name(id))));
        }
        castle.rubble_of(part).filter(|_| {
            piece.length().is_some() || part.material == Material::Stone || piece.id == castle.refuge().id
        })?;
        let is_like = |other: &&escalade_castle::Part| {
            let other_piece = castle.piece(other.piece);
            if piece.length().is_some() {
                other_piece.length().is_some() && other_piece.ward == piece.ward
            } else {
                other.piece == piece.id
            }
        };
        let is_first =
            castle.parts.iter().filter(|other| !state.stands(other.id) && other.stands()).find(is_like).is_none();
        let is_fresh = state.last_fall.is_none_or(|day| day + 1 < state.day);
        let weight = if is_first {
            TurningPoint
        } else if is_fresh {
            Notable
        } else {
            Routine
        };
        let engines =
            state.works.iter().filter(|it| it.is_ready() && it.kind.batters() && it.target == Some(id)).count();
        let is_mined = state.works.iter().any(|it| it.kind == WorkKind::Mine && it.left == 0 && it.target == Some(id));
        let how = match engines as u32 {
            _ if state.fires.last() == Some(&state.day) && part.material != Material::Stone => "burns through".into(),
            engines @ 1.. if !is_mined && !is_fought_over => {
                format!("gives way to the stones of {}", several(engines, "engine", "engines"))
            }
            _ => format!("comes down{}", if is_first { "" } else { " too" }),
        };
        Some((weight, format!("{} {how}", self.name(id))))
    }

    fn battle(&self, winner: Side, state: &State) -> String {
        let joined =
            if state.sortie { format!(", {} comes out to join it", self.leaders.defender) } else { String::new() };
        let how = if winner == Side::Attacker { "holds the field" } else { "is driven from the lines" };
        format!("the relieving army gives battle before the castle{joined}, and {} {how}", self.leaders.attacker)
    }

    fn fought(&self, fight: Fight, men: BySide<u32>, ending: Ending, state: &State) -> Told {
        let (winner, [sent, held]) = (ending.outcome.winner(), Side::BOTH.map(|side| figures(men[side])));
        let what = match fight {
            Fight::Sally(work) => {
                let how = match winner {
                    Some(Side::Defender) => "get the better of",
                    Some(Side::Attacker) => "are turned back by",
                    None => "pay dearly to get past",
                };
                let (leader, work) = (&self.leaders.defender, self.work(work, state));
                return Some((
                    Notable,
                    format!(
                        "{leader} sends {held} men out by night against {work}, and they {how} its guard of {sent}"
                    ),
                ));
            }
            Fight::Relief => return Some((TurningPoint, self.battle(winner.unwrap_or(Side::Attacker), state))),
            Fight::Assault { line } => format!("against {}", self.line(line)),
            Fight::Surprise => "into the sleeping castle".into(),
        };
        let again = if state.storms().next_back().is_some_and(|(_, how)| how.is_failure()) { " again" } else { "" };
        let how = match winner {
            _ if ending.cause == Cause::WardTaken => format!("they drive out the {held} who hold it"),
            Some(Side::Attacker) => format!("they overcome the {held} who hold it"),
            _ => format!("the {held} who hold it throw them back{again}"),
        };
        Some((TurningPoint, format!("{} sends {sent} men {what}, and {how}", self.leaders.attacker)))
    }
}
