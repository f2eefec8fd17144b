//! How parts break, and what they leave behind.

use escalade_terrain::Polygon;

use crate::{Castle, Material, Part, PartId};

/// The heap where a wall stood on the ground. It can be climbed.
#[derive(Clone, Debug, PartialEq)]
pub struct Rubble {
    pub part: PartId,
    pub material: Material,
    /// The ground that the wall stood on. The heap slopes away for [`Rubble::SPREAD_M`] beyond it.
    pub outline: Polygon,
    pub top_m: f64,
}

impl Rubble {
    pub const SPREAD_M: f64 = 2.5;
}

impl Castle {
    /// Hurts a part, and returns all that fall as a result, itself first.
    pub fn damage(&mut self, id: PartId, points: u32) -> Vec<PartId> {
        let part = &mut self.parts[id.index()];
        let stood = part.stands();
        part.damage = part.damage.saturating_add(points).min(part.hit_points);
        if !stood || part.stands() {
            return Vec::new();
        }
        let fallen = self.brought_down_by(id, |other| self.part(other).stands());
        for id in &fallen {
            let part = &mut self.parts[id.index()];
            part.damage = part.hit_points;
        }
        fallen
    }

    /// This part, then all that would fall with it. `stands` is asked, and not the parts themselves, so that many
    /// fights can share one castle.
    pub fn brought_down_by(&self, id: PartId, stands: impl Fn(PartId) -> bool) -> Vec<PartId> {
        let mut fallen = vec![id];
        for part in self.parts[id.index() + 1..].iter().filter(|part| !part.rests_on.is_empty() && stands(part.id)) {
            let gone = part.rests_on.iter().filter(|&&under| !stands(under) || fallen.contains(&under)).count();
            if 2 * gone >= part.rests_on.len() {
                fallen.push(part.id);
            }
        }
        fallen
    }

    /// The heaps that lie about the castle now.
    pub fn rubble(&self) -> impl Iterator<Item = Rubble> + '_ {
        self.parts.iter().filter(|part| !part.stands()).filter_map(|part| self.rubble_of(part))
    }

    /// The heap that a part leaves when it falls, if it is a wall on the ground.
    pub fn rubble_of(&self, part: &Part) -> Option<Rubble> {
        let wall = part.wall()?;
        let base_m = self.piece(part.piece).base_m;
        if !part.rests_on.is_empty() || wall.blocks.iter().all(|block| block.top_m <= base_m) {
            return None;
        }
        let outline = Polygon::hull_of(wall.blocks.iter().map(|block| &block.outline));
        let heap_m = if part.material == Material::Stone { 1.5 } else { 0.5 };
        Some(Rubble { part: part.id, material: part.material, outline, top_m: base_m + heap_m })
    }
}
