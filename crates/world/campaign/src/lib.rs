//! The years of a realm: dues and garrisons, raids and sieges, and the chronicle of them.
//!
//! A season draws its chance from the seed and its own number alone, so a campaign that is saved and resumed goes on
//! just as an unbroken one would.

mod campaign;
mod chronicle;
mod damage;
mod decree;
mod fight;
mod fighting;
mod file;
mod season;
mod standing;
mod sums;
mod tenure;

pub use campaign::{Campaign, Crown, Fief, MOST_YEARS, Tenure, Township, War};
pub use chronicle::{Date, Deed, Entry};
pub use damage::Damage;
pub use decree::Decree;
pub use escalade_game::Season;
pub use fight::{Aftermath, Fight, Force, Target};
