//! How a people builds, names and tells of its castles, read from a data file.
//!
//! A [`Tradition`] holds figures and words, and decides nothing: the planner, the builder and the lore each read their
//! own section. Every file is read over a built-in one, so it need say only what differs.

mod buildings;
mod card;
mod fabric;
mod heraldry;
mod people;
mod planning;
mod prose;
mod table;
mod tale;
mod tongue;
mod tradition;

pub use buildings::{Buildings, Called, Design, Label, Programme, Rooms};
pub use card::{Card, Run, runs};
pub use fabric::{Cap, Fabric, RoofForm};
pub use heraldry::{Arrangement, Charge, Escutcheon, Heraldry, Tincture};
pub use people::{Lord, Names, Office, People, Titles, titled};
pub use planning::{Outline, Planning, wealths_for};
pub use prose::{Prose, thread_end};
pub use table::{ByWealth, Shares, Span};
pub use tale::{Household, Role, Site, Situation, Tale};
pub use tongue::{Sex, Tongue, has_own_names, is_a_woman_s, officer_name};
pub use tradition::{BUILT_IN, Tradition};
