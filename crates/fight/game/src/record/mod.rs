//! A fight as it is saved: whole, so that it opens under any later rules, generator and commanders.

mod aftermath;
mod atlas;
mod bout;
mod days;
mod diary;
mod leader;
mod names;
mod relocate;
mod tale;
pub mod timeline;
mod upgrade;
mod verdict;
mod whole;

pub(crate) use aftermath::thinned;
pub use atlas::{Atlas, Place};
pub use bout::{Bout, Notes, Step};
pub use days::{DayStep, Days};
pub use leader::Leader;
pub(crate) use relocate::Relocation;
pub use tale::Tale;
pub use timeline::Mark;
pub use verdict::{Losses, Verdict};
pub(crate) use whole::{ENGINE, damaged};
pub use whole::{FORMAT, Record};
