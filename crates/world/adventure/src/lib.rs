//! Adventures for a party: a siege to be held or won, or a castle to be broken into.
//!
//! A [`Setting`] is a castle, its armies and a party. It deals [`Scene`]s from the scripts in `data/`, fills them with
//! what its own siege or watch holds, and measures the [`Odds`] that each is worth. An [`Adventure`] is all of that, to
//! be written down, and a [`Sitting`] is one that is being played.

mod adventure;
mod arena;
mod break_in;
mod changes;
mod clash;
mod difficulty;
mod doubt;
mod encounter;
mod handouts;
mod kind;
mod measures;
mod odds;
mod party;
mod play;
mod scene;
mod script;
mod setting;
mod siege;
mod sites;
mod sitting;
mod slots;
mod staging;
mod stakes;
mod work;

pub use adventure::{Adventure, Character};
pub use arena::Arena;
pub use difficulty::{lock_dc, way_checks};
pub use doubt::{Balance, Unsettled, leeway};
pub use encounter::{Encounter, Foe};
pub use handouts::{Letter, RoughPlan};
pub use kind::{Goal, Kind};
pub use measures::{feet, in_feet};
pub use odds::{Odds, Stake, margin};
pub use party::{Health, Hero, MOST_LEVEL, Party};
pub use play::Play;
pub use scene::Scene;
pub use setting::Setting;
pub use sitting::{Line, Sitting};
