//! Food, sickness, spirits and the umpire's rulings, in sentences.

use escalade_battle::Side;

use super::teller::Weight::{Notable, Routine, TurningPoint};
use super::teller::{Teller, Told, several, whose};
use crate::{Event, Ruling, State, WorkKind};

impl Teller<'_> {
    pub(super) fn life(&self, event: &Event, state: &State) -> Told {
        Some(match *event {
            Event::Blockaded => (Routine, "the roads are closed".into()),
            Event::Night if state.day == 1 && state.blockaded && state.parley.truce.is_none() => {
                state.works_of(Side::Attacker).all(|(_, work)| work.kind == WorkKind::Boom).then_some(())?;
                (Notable, format!("{} builds no engine, and trusts to hunger", self.leaders.attacker))
            }
            Event::Rationed => (Notable, format!("{} puts the garrison on short rations", self.leaders.defender)),
            Event::HorsesKilled { .. } => {
                let horses = several(state.horses, "horse is", "horses are");
                (Notable, format!("the castle's {horses} killed for meat"))
            }
            Event::Ate { watered: false, .. } if state.unwatered == 0 => {
                (TurningPoint, "the last of the water is drunk".into())
            }
            Event::Ate { fed: false, .. } if state.unfed == 0 => (TurningPoint, "the last of the food is eaten".into()),
            Event::Outbreak { side, .. } => {
                let place = if side == Side::Attacker { "the camp" } else { "the castle" };
                match state.sick_until[side] {
                    0 => {
                        let sickness = self.one_of(place, &["the flux", "a fever", "a spotted fever", "sickness"]);
                        (Notable, format!("{sickness} breaks out in {place}"))
                    }
                    _ => (Routine, format!("the sickness returns to {place}")),
                }
            }
            Event::Tested { side, roll } if !roll.passed() && state.resolve[side] == 2 => {
                let (who, what) = if side == Side::Attacker {
                    ("the captains", "going home")
                } else {
                    ("the men", "opening the gates")
                };
                (Notable, format!("{who} of {} now talk openly of {what}", self.leaders[side]))
            }
            Event::ReliefSighted => (TurningPoint, "word comes that a relieving army is near".into()),
            Event::Sortie => (Routine, "the garrison arms to join the relief".into()),
            Event::Played { ref words, .. } if !words.is_empty() => (TurningPoint, words.trim_end_matches('.').into()),
            Event::Ruled(ruling) => (Notable, format!("the umpire {}", self.ruling(ruling))),
            _ => return None,
        })
    }

    fn ruling(&self, ruling: Ruling) -> String {
        match ruling {
            Ruling::Damage { part, points } => format!("does {points} damage to {}", self.name(part)),
            Ruling::Hurt { side, men } => format!("strikes down {men} of {}", whose(side)),
            Ruling::Mission { .. } => "says how a scene went".into(),
            Ruling::Food { kg } => format!("leaves the garrison {kg} kg of food"),
            Ruling::Resolve { side, resolve } => format!("sets the resolve of {} at {resolve}", whose(side)),
        }
    }
}
