//! All that is written for a reader: gazetteers, rosters, the rule book, and the reports of fights and realms.

pub mod adventure;
pub mod d20;
pub mod fight;
pub mod gazetteer;
pub mod geojson;
pub mod odds;
mod prose;
pub mod realm;
pub mod roster;
pub mod rulebook;
mod sketch;
pub mod table;
pub mod troops;
