//! Tests that run the real program, and that use the library as an outsider would.

#![allow(clippy::disallowed_methods, reason = "these tests run the program on files")]

mod adventure;
mod campaign;
mod castle;
mod fuzz;
mod habits;
mod kept;
mod kept_games;
mod library;
mod limits;
mod manual;
mod models;
mod muster;
mod names;
mod odds;
mod program;
mod realm;
mod reports;
mod request;
mod rules;
#[cfg(feature = "serve")]
mod serve;
mod siege;
mod snapshots;
mod table;
mod traditions;
