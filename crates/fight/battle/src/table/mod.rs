//! Games on a real table: the front that is cut out for one, how it is won, and what people do by hand in it.

mod by_hand;
mod described;
mod frame;
mod front;
mod pace;
mod top;
mod victory;
mod zones;

pub use by_hand::Deed;
pub use described::{Blows, Described, Stand};
pub use frame::Frame;
pub use front::Surveyor;
pub(crate) use pace::merge;
pub use top::{TableGame, TableTerms, Tabletop};
pub use zones::TableGround;
