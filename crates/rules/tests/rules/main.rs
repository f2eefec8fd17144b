//! The rules, through their public interface.

mod armies;
mod d20;
mod house_rules;
mod odds;
mod pace;
mod points;
mod questions;
mod rosters;
mod sheets;
