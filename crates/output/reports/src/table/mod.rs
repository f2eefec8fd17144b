//! The paper and the words of a game on a real table.

mod attacks;
mod cards;
mod key;
mod measures;
mod narrator;
mod plan;
mod reference;
mod sheets;
mod terms;

pub use attacks::worked;
pub(crate) use attacks::{edges, fighters};
pub use narrator::Narrator;
pub use plan::TablePicture;
pub use sheets::Sheets;
pub(crate) use terms::equipment;
