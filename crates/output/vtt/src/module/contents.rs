//! What a module holds besides the castle's floors. Places are the world's.

use escalade_castle::{Castle, PartId};
use escalade_document::Document;
use escalade_map::Frame;
use escalade_terrain::DVec2;

#[derive(Default)]
pub struct Contents {
    /// Sections called `piece-N` and `room-N` are pinned to that piece and that floor.
    pub gazetteer: Document,
    pub day: Shift,
    pub night: Shift,
    pub adventure: Option<Adventure>,
}

/// How the castle is kept by day, or by night.
#[derive(Default)]
pub struct Shift {
    pub tokens: Vec<Token>,
    pub locked: Vec<PartId>,
}

#[derive(Clone)]
pub struct Token {
    pub name: String,
    pub role: Role,
    /// It stands in the nearest free square of the same room.
    pub at: DVec2,
    pub storey: i8,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Sentry,
    Household,
    Foe,
}

pub struct Adventure {
    pub booklet: Document,
    pub handouts: Document,
    pub encounters: Vec<Encounter>,
}

/// One of an adventure's scenes.
pub struct Encounter {
    /// That of its section of the booklet.
    pub id: String,
    pub title: String,
    /// As it stands then.
    pub castle: Castle,
    pub storey: i8,
    pub frame: Frame,
    pub is_night: bool,
    /// Where the party starts.
    pub start: DVec2,
    pub foes: Vec<Token>,
    /// The middles of the squares that are dug out, if it is in a mine.
    pub galleries: Vec<DVec2>,
}
