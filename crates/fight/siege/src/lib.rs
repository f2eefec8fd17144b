//! A siege in days: orders in, events out, as in a battle.
//!
//! The [`Lines`] are what never changes. A [`Siege`] waits for one side's [`Order`]s; [`Siege::give`] checks one, rolls
//! for it and emits [`Event`]s; and [`State::apply`] alone changes the state. For an assault or a sally it stops,
//! until [`Siege::conclude`] brings it the end of that bout. A [`Commander`] decides from his side's [`Knowledge`].

mod attempts;
mod beaten;
mod captains;
mod check;
mod day;
mod diary;
mod ending;
mod event;
mod fights;
mod knowledge;
mod lines;
mod mission;
mod missions;
mod order;
mod parley;
mod plan;
mod prospect;
mod relief;
mod rolling;
mod rolls;
mod sally;
mod scene;
mod siege;
mod siting;
mod skirmish;
mod state;
mod terms;
mod work;

pub use captains::{Commander, commander};
pub use diary::{Entry, Teller, Weight};
pub use event::{Bane, Casualty, Event, Fight, Ground, Sway, Undoing};
pub use knowledge::{Camp, Knowledge};
pub use lines::{Lines, Target, camp, ring};
pub use mission::{Consequence, Cue, Fortune, Mission, Wreckage};
pub use order::{Order, Refusal, Ruling, WayIn};
pub use plan::{Means, Outset, Plan, Preparation, Relief, Season, Stores, Temper, gear, prepare};
pub use prospect::Prospect;
pub use rolls::{Hazard, Roll};
pub use siege::{Progress, Siege, Suspended};
pub use state::{Mouths, State, Toll};
pub use terms::{Parley, Request, Terms, Truce};
pub use work::{Work, WorkId, WorkKind};
