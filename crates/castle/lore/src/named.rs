//! The people and places that a sentence can name.

use std::str::FromStr;

use escalade_castle::{Castle, PieceId, WardId};
use schemars::JsonSchema;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::{Lore, PersonId};

/// Written as `castle` or `person:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr, JsonSchema)]
#[schemars(with = "String")]
#[derive(strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Named {
    Castle,
    Realm,
    Liege,
    #[strum(to_string = "ward:{0}")]
    Ward(WardId),
    #[strum(to_string = "piece:{0}")]
    Piece(PieceId),
    #[strum(to_string = "person:{0}")]
    Person(PersonId),
    /// By its place in the list of neighbours.
    #[strum(to_string = "neighbour:{0}")]
    Neighbour(usize),
    /// Who holds that neighbour.
    #[strum(to_string = "lord:{0}")]
    Lord(usize),
}

impl Named {
    /// A ward or a piece, which takes "the".
    pub fn is_built(self) -> bool {
        matches!(self, Named::Ward(_) | Named::Piece(_))
    }
}

impl Lore {
    /// None if there is no such thing, or it has no name.
    pub fn name_of<'a>(&'a self, castle: &'a Castle, named: Named) -> Option<&'a str> {
        Some(match named {
            Named::Castle => &castle.name,
            Named::Realm => &self.realm,
            Named::Liege => &self.liege,
            Named::Ward(id) => &castle.wards.get(id.index())?.name,
            Named::Piece(id) => castle.pieces.get(id.index())?.name.as_ref()?,
            Named::Person(id) => &self.household.get(id.index())?.name,
            Named::Neighbour(nth) => &self.neighbours.get(nth)?.name,
            Named::Lord(nth) => self.neighbours.get(nth)?.lord.as_ref()?,
        })
    }

    /// All that has a name.
    pub fn names<'a>(&'a self, castle: &'a Castle) -> impl Iterator<Item = (Named, &'a str)> {
        let people = (0..self.household.len()).map(|nth| Named::Person(PersonId::at(nth)));
        let neighbours = (0..self.neighbours.len()).flat_map(|nth| [Named::Neighbour(nth), Named::Lord(nth)]);
        let wards = castle.wards.iter().map(|ward| Named::Ward(ward.id));
        let pieces = castle.pieces.iter().map(|piece| Named::Piece(piece.id));
        let all = [Named::Castle, Named::Realm, Named::Liege].into_iter().chain(people).chain(neighbours);
        all.chain(wards).chain(pieces).filter_map(|named| Some((named, self.name_of(castle, named)?)))
    }
}

impl FromStr for Named {
    type Err = String;

    fn from_str(text: &str) -> Result<Named, String> {
        let (kind, number) = text.split_once(':').unwrap_or((text, ""));
        Ok(match (kind, number.parse::<u32>()) {
            ("castle", _) => Named::Castle,
            ("realm", _) => Named::Realm,
            ("liege", _) => Named::Liege,
            ("ward", Ok(id)) => Named::Ward(WardId(id)),
            ("piece", Ok(id)) => Named::Piece(PieceId(id)),
            ("person", Ok(id)) => Named::Person(PersonId(id)),
            ("neighbour", Ok(nth)) => Named::Neighbour(nth as usize),
            ("lord", Ok(nth)) => Named::Lord(nth as usize),
            _ => return Err(format!("`{text}` is not the id of a person or place, such as `person:3`")),
        })
    }
}
