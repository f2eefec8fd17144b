//! Whole fights between computer commanders.

mod balance;
mod crowds;
mod fights;
mod gates;
mod posts;
mod rivers;
mod varied;
