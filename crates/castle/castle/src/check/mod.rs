//! What must hold of a castle before anything draws it or fights over it.
//!
//! A saved castle may have been edited by hand. The rest of Escalade follows ids, indexes lists and steps along
//! lengths without looking, so all that it relies on is looked at here, once.

mod parts;
mod pieces;
mod scenery;
mod space;

use std::fmt::Display;

use escalade_base::{Fault, Result};

use crate::{Castle, GateRole, Piece, RoadKind, Ward, WardId};
use space::Space;

impl Castle {
    /// Finds the first id, list or measure that would make the castle unusable, and names its place in the file.
    pub fn check(&self) -> Result<()> {
        let space = Space::of(&self.terrain).map_err(|fault| fault.at("terrain"))?;
        let check = Check { castle: self, space };
        check.essentials()?;
        each("wards", &self.wards, |index, ward| check.ward(index, ward))?;
        each("unbuilt", &self.unbuilt, |_, unbuilt| {
            check.ward_id(unbuilt.ward)?;
            space.line("line", &unbuilt.line)
        })?;
        each("roads", &self.roads, |_, road| {
            space.line("path", &road.path)?;
            space::width("width_m", road.width_m)
        })?;
        each("pieces", &self.pieces, |index, piece| check.piece(index, piece))?;
        each("parts", &self.parts, |index, part| check.part(index, part))?;
        check.scenery(self.scenery()).map_err(|fault| fault.at("scenery"))
    }
}

/// The same, for ground with no castle on it.
pub fn check_terrain(terrain: &escalade_terrain::Terrain) -> Result<()> {
    Space::of(terrain).map(|_| ())
}

struct Check<'a> {
    castle: &'a Castle,
    space: Space,
}

impl Check<'_> {
    fn essentials(&self) -> Result<()> {
        let castle = self.castle;
        let main_gates = castle.gates().filter(|(_, gate)| gate.role == GateRole::Main).count();
        let approaches = castle.roads.iter().filter(|road| road.kind == RoadKind::Approach).count();
        require(!castle.name.trim().is_empty(), "name", "the castle has no name")?;
        require(!castle.wards.is_empty(), "wards", "the castle has no ward")?;
        require(!castle.parts.is_empty(), "parts", "the castle has no parts")?;
        require(Piece::strongest(&castle.pieces).is_some(), "pieces", "no piece in a ward could be a last refuge")?;
        if let Some(id) = castle.drawn.refuge {
            self.names_piece("drawn.refuge", id, "keep, tower, gate or hall", |piece| piece.strength().is_some())?;
        }
        castle.drawn.waters.iter().try_for_each(|water| self.space.polygon("drawn.waters", water))?;
        castle.drawn.moat_width_m.map_or(Ok(()), |width_m| space::width("drawn.moat_width_m", width_m))?;
        require(
            main_gates <= 1,
            "pieces",
            format_args!("a castle has one main gate at most, and this has {main_gates}"),
        )?;
        require(approaches == 1, "roads", format_args!("a castle has one approach, and this has {approaches}"))
    }

    fn ward(&self, index: usize, ward: &Ward) -> Result<()> {
        own_id(index, ward.id.index())?;
        self.space.polygon("outline", &ward.outline)?;
        self.space.height("level_m", ward.level_m)?;
        self.space.points("muster", &[ward.muster])
    }

    fn ward_id(&self, id: WardId) -> Result<()> {
        require(id.index() < self.castle.wards.len(), "ward", format_args!("there is no ward {id}"))
    }
}

/// Unless it `holds`, a fault at this field of a castle's file.
pub fn require(holds: bool, field: &str, cause: impl Display) -> Result<()> {
    if holds { Ok(()) } else { Err(Fault::new(cause.to_string(), "undo the edit, or make the castle again").at(field)) }
}

fn each<T>(list: &str, items: &[T], check: impl Fn(usize, &T) -> Result<()>) -> Result<()> {
    let mut items = items.iter().enumerate();
    items.try_for_each(|(index, item)| check(index, item).map_err(|fault| fault.at(format_args!("{list}[{index}]"))))
}

fn own_id(index: usize, id: usize) -> Result<()> {
    require(id == index, "id", format_args!("an id is the item's place in its list, so this must be {index}, not {id}"))
}
