//! A castle with its lore: made, saved, opened and written in every format.

mod after;
mod commission;
mod export;
mod file;
mod format;
mod geojson;
mod models;
mod module;
mod name;
mod outline;
mod plan;
mod presentation;
mod table;

pub use commission::{Commission, Setting};
pub use file::Folio;
pub use format::{Export, Format};
pub use geojson::geojson;
pub use models::{KitFigures, printer_files};
pub use name::checked_name;
pub use outline::Outline;
pub use presentation::{Depiction, Presentation, Print, Printing, Table};
