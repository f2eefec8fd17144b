//! Names, arms, households, garrisons and services.
//!
//! [`Lore`] is all that is told of a castle and cannot be seen on its plan. Its prose is dealt from the decks of
//! the castle's tradition, and its figures are measured from the castle.

pub mod arms;
mod carry;
mod cast;
mod check;
mod cut;
mod edit;
pub mod file;
mod garrison;
mod household;
mod lore;
mod mention;
mod named;
mod neighbours;
mod pins;
mod place;
mod plot;
pub mod prose;
mod resettle;
mod secrets;
mod services;
mod sights;
mod story;
mod teller;
mod texts;
mod wall_names;
mod walls;

pub use arms::Arms;
pub use edit::{Field, FieldKind};
pub use escalade_tradition::{Office, Sex, Tongue, officer_name};
pub use garrison::{Garrison, Station, Stores};
pub use household::{Person, PersonId};
pub use lore::Lore;
pub use mention::Mention;
pub use named::Named;
pub use neighbours::{Neighbour, NeighbourKind, Surroundings};
pub use pins::{PinnedPeople, sex_of};
pub use place::Place;
pub use secrets::{
    Find, FindKind, Hours, Lock, LockGrade, Patrol, Post, Secrets, Stop, Treasure, Watch, WayIn, WayInKind,
};
pub use services::{Bout, Entrant, Notice, Services, Shop, Tournament, Ware};
pub use sights::{Sight, kind_of_room};
pub use story::Rumour;
pub use teller::chosen;
pub use wall_names::part_name;

/// Declares a struct that is saved in the castle file.
macro_rules! saved {
    ($($item:item)*) => {
        $(
            #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
            $item
        )*
    };
}
pub(crate) use saved;
