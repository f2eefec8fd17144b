//! What is laid out on a table, and on what terms it is fought for.

use escalade_base::words;
use escalade_castle::{Castle, PartId};
use escalade_terrain::DVec2;
use serde::{Deserialize, Serialize};

use super::frame::Frame;
use crate::Side;

words! {
    #[derive(ts_rs::TS)]
    pub enum TableGame {
        /// Over the wall by ladders.
        Escalade,
        /// Through two lengths of wall that are down.
        Breach,
        /// Through the last door of the gate, with a ram.
        Gate,
        /// The garrison comes out to wreck an engine.
        Sally,
        /// Over the wall by night, with most of the garrison asleep.
        Raid,
        /// The gates are down, and the garrison stands before its keep.
        LastStand,
    }
}

impl TableGame {
    /// The side that has a target to reach. The other wins by lasting.
    pub fn scorer(self) -> Side {
        if self == TableGame::Sally { Side::Defender } else { Side::Attacker }
    }

    /// Whether it is fought to get figures over or through a wall.
    pub fn is_for_the_wall(self) -> bool {
        !matches!(self, TableGame::Sally | TableGame::LastStand)
    }
}

/// The part of a castle that is on the table. Points are those of the castle's plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tabletop {
    pub game: TableGame,
    pub frame: Frame,
    /// The attacker deploys within so many inches of his edge. With none, his ground is found by walking distance.
    pub strip: Option<f64>,
    /// The feet of the only places where the wall can be climbed, from the attacker's left.
    pub places: Vec<DVec2>,
    /// What is fought for: the ground behind the breach or the gate, the engine, or the keep's door.
    pub mark: DVec2,
    /// Where the garrison's reserve comes on.
    pub entry: DVec2,
    /// The door that is to be broken.
    pub gate: Option<PartId>,
    /// The walls and doors that are down at the start. In a sally, the doors that are open.
    pub broken: Vec<PartId>,
}

impl Tabletop {
    /// Whether a file could honestly hold it.
    pub fn is_sound(&self, castle: &Castle) -> bool {
        let Frame { centre, ahead, size } = self.frame;
        self.places.iter().chain([&self.mark, &self.entry, &centre]).all(|point| point.abs().max_element() < 1e6)
            && ahead.is_normalized()
            && size.to_array().iter().all(|inches| (1.0..=1000.0).contains(inches))
            && self.places.len() <= 26
            && self.gate.iter().chain(&self.broken).all(|part| part.index() < castle.parts.len())
    }

    /// What the sheets call a place to climb.
    pub fn letter(place: usize) -> char {
        char::from(b'A' + (place % 26) as u8)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableTerms {
    pub top: Tabletop,
    /// The real length of one of the rules' inches.
    pub inch_mm: f64,
    /// What the scorer must reach at the end of a turn: figures over the wall, damage to the engine, or defenders down.
    pub target: u32,
    /// The last turn.
    pub turns: u32,
    /// Its place among three linked games, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
}
