//! The castle file: a castle with its lore. A realm holds its castles in this form too.

use escalade_base::Result;
use escalade_base::saved::Format;
use escalade_castle::Castle;
use escalade_tradition::Tradition;
use serde::{Deserialize, Serialize};

use crate::Lore;

/// Version 2 only adds: a castle may have no keep, and all its new fields have defaults.
pub const FORMAT: Format =
    Format { name: "escalade-castle", upgrades: &[|_| Ok(())], made_by: "escalade castle -o castle.json" };

#[derive(Serialize, Deserialize)]
struct Contents<C, L> {
    castle: C,
    lore: L,
}

pub fn save(castle: &Castle, lore: &Lore) -> Vec<u8> {
    FORMAT.write(&Contents { castle, lore })
}

/// Opens a saved castle as it stands. Only the scenery of a file that never held any is made.
pub fn open(bytes: &[u8]) -> Result<(Castle, Lore)> {
    let Contents::<Castle, Lore> { mut castle, mut lore } = FORMAT.read(bytes)?;
    castle.check().map_err(|fault| fault.at("castle"))?;
    Tradition::open(&castle.tradition).map_err(|fault| fault.at("castle, tradition"))?;
    lore.check(&castle).map_err(|fault| fault.at("lore"))?;
    escalade_scenery::complete(&mut castle);
    if lore.has_stale_names(&castle) {
        lore.follow_names(&castle, &castle);
    }
    Ok((castle, lore))
}
