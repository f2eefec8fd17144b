//! Parleys, oaths and money, in sentences.

use escalade_base::text::{counted, figures};
use escalade_battle::{BySide, Side};

use super::teller::Weight::{Notable, Routine, TurningPoint};
use super::teller::{Teller, Told, several};
use crate::beaten::count;
use crate::{Event, Request, State, Temper, Terms, Truce};

impl Teller<'_> {
    pub(super) fn dealings(&self, event: &Event, state: &State) -> Told {
        let (BySide { attacker: besieger, defender: castellan }, parley) = (&self.leaders, &state.parley);
        let summonses = parley.proposals.attacker.len();
        let days = |days| counted(days, "day", "days");
        Some(match *event {
            Event::Offered(terms) => {
                let again = if summonses > 0 { " again" } else { "" };
                let words = match terms {
                    _ if parley.offer.is_some_and(|offer| offer > terms) => {
                        format!("{besieger} relents, and offers {}", terms.words())
                    }
                    _ if parley.asked.is_some_and(|asked| asked.terms < terms) => {
                        format!("{besieger} answers that they shall have {}", terms.words())
                    }
                    Terms::None => format!("{besieger} summons the castle{again}, with {}", terms.words()),
                    Terms::Ransom => {
                        format!("{besieger} summons the castle{again}, and offers the garrison only {}", terms.words())
                    }
                    Terms::Honours => format!("{besieger} summons the castle{again}, and offers {}", terms.words()),
                };
                (if parley.offer == Some(terms) { Routine } else { Notable }, words)
            }
            Event::Refused(Side::Defender) if summonses <= 1 => {
                (Notable, format!("{castellan} {}", self.answer(state)))
            }
            Event::Refused(Side::Defender) => (Routine, format!("{castellan} will not hear of it")),
            Event::Asked(request) => {
                let is_old = parley.proposals.defender.iter().any(|&(_, made)| made == request);
                let words = match request {
                    Request { terms, days: 0 } => {
                        format!("{castellan} offers the castle in return for {}", terms.words())
                    }
                    Request { days: wait, .. } => {
                        format!("{castellan} offers to yield in {} if no help comes", days(wait))
                    }
                };
                (if is_old { Routine } else { Notable }, words)
            }
            Event::Refused(Side::Attacker) => {
                let asks = parley.proposals.defender.iter().filter(|&&(_, made)| Some(made) == parley.asked).count();
                let has_answered = parley.proposals.attacker.last().is_some_and(|&(day, _)| day == state.day)
                    && parley.asked.zip(parley.offer).is_some_and(|(asked, offer)| asked.terms < offer);
                let how = match parley.proposals.defender[..] {
                    _ if parley.asked.is_some_and(|it| it.days > 0) => "grants no delay",
                    [.., (_, first), (_, then)] if first.terms < then.terms => "will not grant even that",
                    _ => "will not grant so much",
                };
                (if asks > 1 || has_answered { Routine } else { Notable }, format!("{besieger} {how}"))
            }
            Event::Agreed(Truce { until, .. }) if until <= state.day => {
                (TurningPoint, format!("{besieger} grants the garrison its terms"))
            }
            Event::Agreed(Truce { terms, until }) => {
                let words = format!(
                    "the castle is to be given up on day {until} unless it is relieved, and the garrison to have {}",
                    terms.words()
                );
                (TurningPoint, format!("{besieger} takes hostages and grants a truce: {words}"))
            }
            Event::Reneged(side) => (TurningPoint, format!("{} breaks the truce", self.leaders[side])),
            Event::Slain { ref men, .. } => (
                TurningPoint,
                format!("{} hanged before the gate", several(count(men), "prisoner is", "prisoners are")),
            ),
            Event::Threatened => {
                (Notable, format!("{besieger} swears to give no quarter if the castle has to be stormed"))
            }
            Event::Bribed { marks, taken: true } => {
                (TurningPoint, format!("{besieger} finds a porter who can be bought, for {} marks", figures(marks)))
            }
            Event::Bribed { .. } if !parley.bribes.is_empty() => {
                (Routine, format!("{besieger} tries silver once more, but after the hanging nobody will touch it"))
            }
            Event::Bribed { .. } => {
                let how =
                    ["learns of it", "is told by the porter's wife", "is handed the purse by the man who took it"];
                let how = self.one_of("bribe", &how);
                (Notable, format!("{besieger} tries to buy a gate, but {castellan} {how}, and hangs the go-between"))
            }
            Event::Ransomed { knights, marks, .. } => (
                Routine,
                format!("{besieger} buys back {} for {} marks", several(knights, "knight", "knights"), figures(marks)),
            ),
            Event::Paid { in_full: false, .. } => (TurningPoint, format!("{besieger} can pay the army no longer")),
            Event::Watched => (Routine, format!("{castellan} doubles the watch")),
            Event::Expelled { mouths } => {
                (Notable, format!("{castellan} turns out {} cannot fight", several(mouths, "who", "who")))
            }
            Event::Met { let_through: true } => {
                (Notable, format!("{besieger} lets those who were turned out go through the lines"))
            }
            Event::Met { let_through: false } => {
                (TurningPoint, format!("{besieger} drives back those who were turned out, to starve under the walls"))
            }
            _ => return None,
        })
    }

    /// How the castellan refuses the first summons.
    fn answer(&self, state: &State) -> &'static str {
        self.one_of(
            "answer",
            &match state.tempers.defender {
                Temper::Wary => [
                    "keeps the herald to dinner, and then refuses",
                    "refuses, and regrets having no orders to do otherwise",
                    "takes counsel for some hours, and refuses",
                ],
                Temper::Steady => [
                    "refuses: the castle is held in trust, and is not to be given away",
                    "hears the herald out, and refuses",
                    "refuses, and has the garrison sworn again",
                ],
                Temper::Bold => [
                    "refuses, and promises to return the visit",
                    "refuses, and hangs out every banner",
                    "refuses, and drinks the herald's health from the wall",
                ],
                Temper::Stubborn => [
                    "refuses to let the herald finish",
                    "refuses, and will shoot the next who comes to ask",
                    "refuses, and sends the letter back with its seal whole",
                ],
            },
        )
    }
}
