//! The rule book, armies, and the odds of an attack. Nothing here knows of maps.
//!
//! [`Rules::attack`] turns a [`Situation`] into an itemised [`Attack`], which [`Rules::odds`] and [`Rules::roll`] both
//! take, so that the odds shown and the dice rolled cannot disagree.

mod army;
mod attack;
mod book;
mod breach;
mod d20;
mod dice;
mod drill;
mod facts;
mod field;
mod implied;
mod men;
mod muster;
mod odds;
mod pace;
mod pattern;
mod people;
mod phrase;
mod points;
mod question;
mod roster;
mod rule;
mod rules;
mod situation;
mod statline;
mod terms;
mod troop;
mod word;

pub use army::{Army, MOST_MEN, Unit};
pub use attack::{Attack, Forbidden, Foregone, Modifier};
pub use book::{Book, EDGES, RuleValue, Section, signed};
pub use breach::Breach;
pub use dice::{Dice, Roll};
pub use drill::Drill;
pub use facts::{Fact, Facts, Value};
pub use field::{MoraleRoll, ShotAtChargers};
pub use men::Men;
pub use muster::{muster, muster_for_points};
pub use odds::Odds;
pub use pace::GRID_FIGURES;
pub use people::{Levy, People, Tier};
pub use roster::Roster;
pub use rule::Rule;
pub use rules::Rules;
pub use situation::{Fighters, Situation};
pub use statline::{Blast, Damage, SQUARE_FT, StatLine};
pub use terms::*;
pub use troop::{AreaAttack, D20, Kit, Traits, Troop};
pub use word::{Word, alike};
