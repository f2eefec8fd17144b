//! A moment of a record, as far as a side may know of it. The report's player and the page both show this, and the
//! scripts in `script/` paint it for both.

mod board;
mod days;
mod entry;
mod ground;
mod heading;
mod log;
mod model;
mod sight;
mod workings;

pub use board::{Board, BoutView};
pub use days::{Days, work_name};
pub use ground::Ground;
pub use heading::Heading;
pub use sight::{Point, Sight, rounded};
pub use workings::Workings;
