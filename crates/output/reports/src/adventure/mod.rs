//! An adventure, written down: the game master's booklet with a battle map for each scene, and the players' handouts.

mod booklet;
mod handouts;
mod map;
mod secrets;
mod squares;

pub use booklet::Booklet;
pub use squares::Placing;
