//! What the user asks for.

use std::sync::Arc;

use escalade_base::{Fault, Result, Seed};
use escalade_castle::{KeepShape, Layout, Moat, Voice, Wealth};
use escalade_tradition::Tradition;

/// A castle to be planned. The seed settles every choice that is left as `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brief {
    pub seed: Seed,
    pub name: String,
    /// Western, unless a plan has one.
    pub tradition: Option<Arc<Tradition>>,
    /// For its lore, in place of the tradition's.
    pub voice: Option<Voice>,
    pub wealth: Option<Wealth>,
    /// Only the richest can be grand.
    pub grand: Option<bool>,
    pub layout: Option<Layout>,
    pub keep: Option<KeepShape>,
    /// From 0, for no rock, to 4.
    pub rock_levels: Option<u8>,
    pub moat: Option<Moat>,
    pub roofed: Option<bool>,
    pub corner_turrets: Option<bool>,
    pub stair_turret: Option<bool>,
    pub hoardings: Option<bool>,
    pub spiral_stairs: Option<bool>,
    pub vaults: Option<bool>,
    pub barbican: Option<bool>,
    /// The curtain's height, from 2 to 4.
    pub wall_storeys: Option<u8>,
    /// The chief castle of a kingdom, with a palace and a minster.
    pub seat: bool,
    pub ruin: bool,
    /// A town lies at its foot.
    pub town: bool,
    /// Plan a walled town in the castle's place: one ward of streets and houses, with a strong house for its keep.
    pub borough: bool,
    /// The side that the road comes from, in radians anticlockwise from east.
    pub road_bearing: Option<f64>,
}

impl Brief {
    /// A brief with nothing pinned.
    pub fn new(seed: impl Into<Seed>, name: impl Into<String>) -> Brief {
        Brief { seed: seed.into(), name: name.into(), ..Brief::default() }
    }

    pub fn tradition(&self) -> &Tradition {
        self.tradition.as_ref().unwrap_or(Tradition::western())
    }

    /// Pins a feature, such as `roofs` or `no-roofs`.
    pub fn pin_style(&mut self, word: &str) -> Result<()> {
        let mut features = [
            ("roofs", &mut self.roofed),
            ("hoardings", &mut self.hoardings),
            ("corner-turrets", &mut self.corner_turrets),
            ("stair-turret", &mut self.stair_turret),
            ("spiral-stairs", &mut self.spiral_stairs),
            ("barbican", &mut self.barbican),
            ("vaults", &mut self.vaults),
        ];
        let (name, wanted) = word.strip_prefix("no-").map_or((word, true), |name| (name, false));
        let Some((_, pin)) = features.iter_mut().find(|(known, _)| *known == name) else {
            return Err(Fault::unknown("feature", name, features.map(|(known, _)| known)));
        };
        if pin.replace(wanted) == Some(!wanted) {
            return Err(Fault::new(format!("`{name}` and `no-{name}` contradict each other"), "give one of them"));
        }
        Ok(())
    }
}
