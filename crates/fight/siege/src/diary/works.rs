//! Engines, mines and other works, in sentences.

use escalade_battle::Side;

use super::teller::Weight::{Notable, Routine};
use super::teller::{Teller, Told};
use crate::{Event, Fight, State, Undoing, Work, WorkId, WorkKind};

impl Teller<'_> {
    pub(super) fn works(&self, event: &Event, state: &State) -> Told {
        Some(match *event {
            Event::Begun(ref work) => match work.kind {
                WorkKind::Countermine => {
                    (Routine, format!("the garrison digs a countermine at {}", self.against(work)))
                }
                WorkKind::Barricade => (Routine, format!("a barricade is begun behind {}", self.against(work))),
                _ if work.side == Side::Defender => (Routine, format!("the garrison mounts a {}", work.kind)),
                WorkKind::Mine if state.works.iter().any(|it| it.kind == WorkKind::Mine && it.gone) => {
                    (Notable, format!("the miners begin again, toward {}", self.against(work)))
                }
                WorkKind::Mine => (Notable, format!("miners start toward {}", self.against(work))),
                WorkKind::Causeway => (Routine, "the besiegers begin to fill the ditch".into()),
                _ if work.target.is_some() => {
                    (Routine, format!("a {} is begun, facing {}", work.kind, self.against(work)))
                }
                _ => (Routine, format!("a {} is begun", work.kind.name())),
            },
            Event::Laboured { work, done } if done >= state.work(work).left => self.finished(work, state)?,
            Event::Aimed { engine, target, at, .. } => {
                let how = if at == state.work(engine).at { "turned on" } else { "hauled round to face" };
                (Routine, format!("a {} is {how} {}", state.work(engine).kind, self.name(target)))
            }
            Event::Wrecked { work, by } => {
                let (name, is_mine) = (state.work(work).kind.name(), state.work(work).kind == WorkKind::Mine);
                match by {
                    Undoing::Sally => (Notable, self.burnt(work, state)),
                    Undoing::Engine if state.works.iter().any(|it| it.gone && it.kind == state.work(work).kind) => {
                        (Routine, format!("the castle's engines wreck another {name}"))
                    }
                    Undoing::Engine => (Notable, format!("a shot from the castle wrecks {}", self.work(work, state))),
                    Undoing::Tunnel => (if is_mine { Notable } else { Routine }, format!("the {name} is brought down")),
                    Undoing::Fall => (Notable, format!("the castle's {name} falls with it")),
                    Undoing::Repulse => (Routine, format!("the {name} is left under the walls, and burnt")),
                    Undoing::Abandonment if is_mine => (Routine, "the mine is no longer needed".into()),
                    Undoing::Party => (Routine, format!("the {name} is a ruin")),
                    Undoing::Abandonment => return None,
                }
            }
            Event::Mending(part) => (Routine, format!("the garrison shores up {} by night", self.name(part))),
            Event::Heard(mine) if state.works.iter().any(|it| it.heard) => {
                (Notable, format!("digging is heard again, under {}", self.against(state.work(mine))))
            }
            Event::Heard(mine) => {
                let signs = [
                    "the garrison hears picks",
                    "a bowl of water on the ground shivers, and betrays the miners",
                    "a sentry who lies down to sleep hears knocking",
                    "peas dance on a drumhead, and show that there are miners",
                ];
                (Notable, format!("{} under {}", self.one_of("mine", &signs), self.against(state.work(mine))))
            }
            Event::Sprung { fell: true, .. } => {
                let fuel = self.one_of("fuel", &["brushwood and pitch", "furze and fat", "straw and tallow"]);
                (Notable, format!("the miners pack their chamber with {fuel}, and fire the props"))
            }
            Event::Sprung { mine, fell: false } => {
                (Notable, format!("the miners fire their props, but {} only cracks", self.against(state.work(mine))))
            }
            _ => return None,
        })
    }

    /// A party may fire what it passes, and fail of what it came for.
    fn burnt(&self, id: WorkId, state: &State) -> String {
        match state.fights.last() {
            Some(&(day, Fight::Sally(goal), _)) if day == state.day && goal == id => {
                format!("they leave the {} in flames", state.work(id).kind.name())
            }
            Some(&(day, Fight::Sally(_), _)) if day == state.day => {
                format!("on their way they set fire to {}", self.work(id, state))
            }
            _ => format!("{} is burnt", self.work(id, state)),
        }
    }

    /// An engine's first shot.
    fn opens(&self, id: WorkId, state: &State) -> String {
        let work = state.work(id);
        let other = state.works.iter().find(|it| it.is_ready() && it.kind.batters() && it.target == work.target);
        let wall = other.map_or_else(|| self.against(work), |other| format!("the same wall as the {}", other.kind));
        match self.nickname(id, state) {
            Some(name) => format!("the carpenters finish a trebuchet, which the men name {name}, and lay it on {wall}"),
            None if other.is_some() => format!("a {} is brought to bear on {wall}", work.kind),
            None => {
                let what = self.one_of("first shot", &["throws its first stone at", "finds the range of", "opens on"]);
                format!("a {} {what} {wall}", work.kind)
            }
        }
    }

    /// Only the first of each kind is news.
    fn finished(&self, id: WorkId, state: &State) -> Told {
        let work = state.work(id);
        let is_alike = |other: &Work| (other.kind, other.side, other.left) == (work.kind, work.side, 0);
        let is_first = !state.works.iter().any(is_alike);
        let weight = if is_first { Notable } else { Routine };
        Some(match work.kind {
            WorkKind::Countermine => return None,
            WorkKind::Mine => (Routine, format!("the mine is under {}", self.against(work))),
            WorkKind::Causeway => {
                let fills = ["faggots and earth", "turf and hurdles", "stones and felled trees", "sods and rubble"];
                (weight, format!("a causeway of {} reaches across the ditch", self.one_of("ditch", &fills)))
            }
            WorkKind::Boom => (weight, "a boom stops the boats that have been feeding the castle".into()),
            WorkKind::Barricade => {
                let stuff =
                    ["timber and turf", "carts and barrels of earth", "beams from the sheds", "doors and benches"];
                (weight, format!("the garrison bars the breach with {}", self.one_of("barricade", &stuff)))
            }
            WorkKind::Tower if is_first => {
                (Notable, "a siege tower, hung with wet hides, stands ready in the camp".into())
            }
            kind if is_first && kind.batters() => (Notable, self.opens(id, state)),
            kind => (Routine, format!("{} {} is ready", if is_first { "a" } else { "another" }, kind.name())),
        })
    }
}
