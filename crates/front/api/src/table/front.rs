//! What stands on a game's table, as a kit to print.

use escalade_base::{Fault, Result, least};
use escalade_map::SQUARE_M;
use escalade_mesh::{Bed, Kit, Print, Scale};

use super::Design;

impl Design {
    /// At the game's own scale, with the walls down that it begins with down.
    pub fn front(&self, bed: Bed) -> Result<Print> {
        let stage = self.fight.scenario.stage(&self.fight.site)?;
        let (Some(castle), Some(terms)) = (self.fight.site.castle(), &stage.setup().before.table) else {
            return Err(Fault::new("this game has no castle to print", "give one"));
        };
        let mut castle = castle.clone();
        terms.top.broken.iter().for_each(|&part| drop(castle.damage(part, u32::MAX)));
        // An inch of the rules is a square.
        let ratio = SQUARE_M * 1000.0 / terms.inch_mm;
        let scale = least([Scale::Mm6, Scale::Mm10, Scale::Mm15, Scale::Mm28], |it| {
            (it.ratio() / ratio).max(ratio / it.ratio())
        });
        let kit = Kit { bed, ratio: Some(ratio), ..Kit::at(scale.unwrap_or(Scale::Mm28)) };
        kit.of_some(&castle, &|piece| terms.top.frame.margin(piece.footprint.centroid()) >= 0.0)
    }
}
