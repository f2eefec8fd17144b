//! The figure that stands for a troop in the 3D view.

use escalade_rules::{Mount, Size, Troop, Weapon};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Model {
    Swordsman,
    Spearman,
    Archer,
    Rider,
    Elephant,
    Troll,
    Dragon,
}

impl Model {
    pub fn of(troop: &Troop, is_dismounted: bool) -> Model {
        let is_large = troop.traits.troll || troop.traits.size != Size::default();
        match troop.mount {
            _ if is_large && troop.traits.flight.is_some() => Model::Dragon,
            Mount::Horse if !is_dismounted => Model::Rider,
            Mount::Elephant => Model::Elephant,
            _ if is_large => Model::Troll,
            _ if troop.missile.is_some() => Model::Archer,
            _ if troop.weapon == Weapon::Slashing => Model::Swordsman,
            _ => Model::Spearman,
        }
    }
}
