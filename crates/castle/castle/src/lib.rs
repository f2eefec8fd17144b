//! A castle as built: its earthworks, pieces and breakable parts.
//!
//! This crate holds the data that is saved, and nothing that decides it. A [`Piece`] is a thing on the plan, such as
//! a tower or a length of curtain. It is made of [`Part`]s, and all that is drawn, walked on, seen through and broken
//! is derived from those.

mod castle;
mod check;
mod choices;
mod damage;
mod furnishing;
mod lining;
mod look;
mod part;
mod piece;
mod roles;
mod room;
mod scenery;
mod secret;
mod vaults;

pub use castle::{Castle, Drawn, Guard, KeyEntry, Road, RoadKind, Unbuilt, Ward, WardId};
pub use check::{check_terrain, require};
pub use choices::{Facts, KeepShape, Layout, Moat, Style, Wealth};
pub use damage::Rubble;
pub use furnishing::{Furnishing, FurnishingKind};
pub use look::{Arches, Colour, Colours, Look, Merlons, PropSet, Timbering, TraditionSource, Voice};
pub use part::{
    Battlement, Block, Bridge, Crest, Door, DoorKind, End, Floor, FloorKind, Form, Material, Part, PartId, Roof, Slit,
    Stair, StairKind, Talus, Wall, Way,
};
pub use piece::{Building, BuildingUse, Gate, GateKind, GateRole, Length, Piece, PieceId, PieceKind, TowerShape};
pub use room::{Room, RoomUse};
pub use scenery::{Plot, PlotKind, Prop, Scenery};
pub use vaults::{Passage, PassageKind, Trap, Vaults};

/// The height from one floor to the next.
pub const STOREY_M: f64 = 3.0;
