//! The breakable parts, and what they name.

use escalade_base::Result;

use super::{Check, each, own_id, require, space};
use crate::{End, Floor, Form, Part, PartId, Roof, Wall, Way};

impl Check<'_> {
    pub(super) fn part(&self, index: usize, part: &Part) -> Result<()> {
        own_id(index, part.id.index())?;
        self.names_piece("piece", part.piece, "piece", |_| true)?;
        require(part.hit_points > 0, "hit_points", "a part has at least 1 hit point")?;
        require(part.damage <= part.hit_points, "damage", "this is more than the part's hit points")?;
        let carried = part.rests_on.iter().all(|&under| under < part.id);
        require(carried, "rests_on", "a part rests only on parts with lower ids")?;
        part.ways().iter().try_for_each(|way| self.way(way))?;
        self.form(&part.form)
    }

    fn form(&self, form: &Form) -> Result<()> {
        match form {
            Form::Wall(wall) => self.wall(wall),
            Form::Battlement(battlement) => {
                self.space.line("line", &battlement.line)?;
                self.space.height("base_m", battlement.base_m)?;
                space::width("thickness_m", battlement.thickness_m)?;
                battlement.floor.map_or(Ok(()), |id| self.names_floor("floor", id))
            }
            Form::Floor(floor) => self.floor(floor),
            Form::Stair(stair) => self.space.polygon("outline", &stair.outline),
            Form::Door(door) => {
                self.space.line("leaf", &door.leaf)?;
                self.space.height("sill_m", door.sill_m)?;
                space::width("height_m", door.height_m)
            }
            Form::Bridge(bridge) => {
                let door = self.castle.parts.get(bridge.gate.index()).and_then(Part::door);
                require(door.is_some(), "gate", format_args!("no door has the id {}", bridge.gate))
            }
            Form::Roof(roof) => self.roof(roof),
        }
    }

    fn wall(&self, wall: &Wall) -> Result<()> {
        require(!wall.blocks.is_empty(), "blocks", "a wall has at least one block")?;
        each("blocks", &wall.blocks, |_, block| {
            self.space.polygon("outline", &block.outline)?;
            self.space.height("bottom_m", block.bottom_m)?;
            self.space.height("top_m", block.top_m)?;
            require(block.top_m >= block.bottom_m, "top_m", "the block's top is below its bottom")
        })?;
        each("talus", &wall.talus, |_, talus| {
            self.space.line("line", &talus.line)?;
            self.space.height("bottom_m", talus.bottom_m)?;
            self.space.height("top_m", talus.top_m)?;
            require(talus.top_m > talus.bottom_m, "top_m", "the slope's top is not above its bottom")?;
            space::width("reach_m", talus.reach_m)
        })?;
        each("slits", &wall.slits, |_, slit| {
            self.space.place("mouth", slit.mouth)?;
            space::direction("outward", slit.outward)?;
            space::size("depth_m", slit.depth_m)?;
            self.names_floor("floor", slit.floor)
        })
    }

    fn floor(&self, floor: &Floor) -> Result<()> {
        self.space.polygon("outline", &floor.outline)?;
        space::direction("axis", floor.axis)?;
        self.space.height("level_m", floor.level_m)?;
        space::size("thickness_m", floor.thickness_m)?;
        require((-9..=40).contains(&floor.storey), "storey", "a storey is from -9 to 40")?;
        floor.joins.iter().try_for_each(|&id| self.names_floor("joins", id))?;
        let furnishings = floor.room.as_ref().map_or(&[][..], |room| &room.furnishings);
        each("furnishings", furnishings, |_, furnishing| self.furnishing(furnishing))
    }

    fn roof(&self, roof: &Roof) -> Result<()> {
        self.space.polygon("eaves", &roof.eaves)?;
        self.space.height("eaves_m", roof.eaves_m)?;
        require(!roof.faces.is_empty(), "faces", "a roof has at least one face")?;
        roof.faces.iter().try_for_each(|face| {
            require(face.len() >= 3, "faces", "a face needs three corners or more")?;
            self.space.path("faces", face)
        })
    }

    fn way(&self, way: &Way) -> Result<()> {
        self.space.path("path", &way.path)?;
        space::width("width_m", way.width_m)?;
        way.ends.iter().try_for_each(|end| match end {
            End::Ground => Ok(()),
            End::Floor(id) => self.names_floor("ends", *id),
        })
    }

    pub(super) fn names_floor(&self, field: &str, id: PartId) -> Result<()> {
        let floor = self.castle.parts.get(id.index()).and_then(Part::floor);
        require(floor.is_some(), field, format_args!("no floor has the id {id}"))
    }
}
