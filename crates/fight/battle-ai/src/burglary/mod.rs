//! The captains of a raid by stealth: the one who goes in for the prize, and the one who has the watch.

mod chart;
mod raiders;
mod watch;

pub use raiders::Raiders;
pub use watch::Watch;
