//! Seeds, random streams, faults, saved files and lent threads, shared by all of Escalade.

mod chance;
mod choose;
mod fault;
mod id;
pub mod saved;
pub mod text;
pub mod threads;
mod words;

pub use chance::{Seed, Stream};
pub use choose::{least, most};
pub use fault::{Fault, Field, Result};
