//! Games for a real table: setting one up, making it fair, and keeping count while people play it.

mod balance;
mod companion;
mod course;
pub mod first;
mod handicap;
mod plan;

pub use balance::{Balanced, FAIR, Fairness, balance};
pub use companion::Companion;
pub use course::{Course, CourseRunner};
pub use plan::{Reserve, TablePlan};
