//! Engines, mines and other works, in sentences.

use escalade_battle::Side;

use super::teller::Weight::{Notable, Routine};
use super::teller::{Teller, Told};
use crate::{Event, State, Undoing, Work, WorkKind};

impl Teller<'_> {
    pub(super) fn works(&self, event: &Event, state: &State) -> Told {
        Some(match *event {
            Event::Begun(ref work) => match work.kind {
                WorkKind::Countermine => {
                    (Routine, format!("the garrison digs a countermine at {}", self.against(work)))
                }
                WorkKind::Barricade => (Routine, format!("a barricade is begun behind {}", self.against(work))),
                _ if work.side == Side::Defender => (Routine, format!("the garrison mounts a {}", work.kind)),
                WorkKind::Mine => (Notable, format!("miners start toward {}", self.against(work))),
                WorkKind::Causeway => (Routine, "the besiegers begin to fill the ditch".into()),
                _ if work.target.is_some() => {
                    (Routine, format!("a {} is begun, facing {}", work.kind, self.against(work)))
                }
                _ => (Routine, format!("a {} is begun", work.kind.name())),
            },
            Event::Laboured { work, done } if done >= state.work(work).left => {
                self.finished(state.work(work), state)?
            }
            Event::Aimed { engine, target, at, .. } => {
                let how = if at == state.work(engine).at { "turned on" } else { "hauled round to face" };
                (Routine, format!("a {} is {how} {}", state.work(engine).kind, self.name(target)))
            }
            Event::Wrecked { work, by } => {
                let (name, is_mine) = (state.work(work).kind.name(), state.work(work).kind == WorkKind::Mine);
                match by {
                    Undoing::Sally => (Notable, format!("the {name} is burnt")),
                    Undoing::Engine if state.works.iter().any(|it| it.gone && it.kind == state.work(work).kind) => {
                        (Routine, format!("the castle's engines wreck another {name}"))
                    }
                    Undoing::Engine => (Notable, format!("a shot from the castle wrecks a {name}")),
                    Undoing::Tunnel => (if is_mine { Notable } else { Routine }, format!("the {name} is brought down")),
                    Undoing::Fall => (Notable, format!("the castle's {name} falls with it")),
                    Undoing::Repulse => (Routine, format!("the {name} is left under the walls, and burnt")),
                    Undoing::Abandonment if is_mine => (Routine, "the mine is no longer needed".into()),
                    Undoing::Party => (Routine, format!("the {name} is a ruin")),
                    Undoing::Abandonment => return None,
                }
            }
            Event::Mending(part) => (Routine, format!("the garrison shores up {} by night", self.name(part))),
            Event::Heard(mine) => {
                (Notable, format!("the garrison hears picks under {}", self.against(state.work(mine))))
            }
            Event::Sprung { fell: true, .. } => (Notable, "the miners fire their props".into()),
            Event::Sprung { mine, fell: false } => {
                (Notable, format!("the miners fire their props, but {} only cracks", self.against(state.work(mine))))
            }
            _ => return None,
        })
    }

    /// Only the first of each kind is news.
    fn finished(&self, work: &Work, state: &State) -> Told {
        let is_alike = |other: &Work| (other.kind, other.side, other.left) == (work.kind, work.side, 0);
        let is_first = !state.works.iter().any(is_alike);
        let weight = if is_first { Notable } else { Routine };
        Some(match work.kind {
            WorkKind::Countermine => return None,
            WorkKind::Mine => (Routine, format!("the mine is under {}", self.against(work))),
            WorkKind::Causeway => (weight, "the besiegers have filled the ditch, under the garrison's arrows".into()),
            WorkKind::Boom => (weight, "a boom stops the boats that have been feeding the castle".into()),
            WorkKind::Barricade => (weight, "the garrison stops the breach with timber and rubble".into()),
            WorkKind::Tower if is_first => (Notable, "a siege tower now stands ready in the camp".into()),
            kind if is_first && kind.batters() => {
                (Notable, format!("the first {kind} begins to throw at {}", self.against(work)))
            }
            kind => (Routine, format!("{} {} is ready", if is_first { "a" } else { "another" }, kind.name())),
        })
    }
}
