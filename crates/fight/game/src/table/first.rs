//! The first game, which the rule book prints and the page guides a player through.

use escalade_battle::{BySide, Kind, TableGame};
use escalade_navgraph::INCH_M;
use escalade_rules::{Army, Men, Missile, Troop, Unit, Weapon, Weight};
use escalade_siege::Means;
use escalade_terrain::DVec2;

use super::plan::TablePlan;
use crate::Scenario;

/// In inches: the table's side, the depth of the attacker's strip, and the distance of the wall from his edge.
pub const TABLE: f64 = 24.0;
pub const STRIP: f64 = 4.0;
pub const WALL: f64 = 16.0;
/// The inches along of the lettered places.
pub const PLACES: [f64; 3] = [7.0, 12.0, 17.0];
/// And of the foot and the head of the stair behind the wall.
pub const STAIR: [f64; 2] = [18.0, 22.0];
pub const STOREYS: u32 = 2;
pub const LADDERS: u32 = 3;
pub const TARGET: u32 = 8;
pub const TURNS: u32 = 8;

pub fn armies() -> BySide<Army> {
    let unit = |name: &str, heads, troop: Troop| {
        let troop = Troop { name: name.to_lowercase(), ..troop };
        Unit { name: name.into(), troop, men: Men::led(heads), command: 1, ..Unit::default() }
    };
    let shields = Troop { shield: true, ..Troop::default() };
    let spears = Troop { weapon: Weapon::Spear, ..shields.clone() };
    let bows = Troop { weight: Weight::Light, missile: Some(Missile::ShortBow), ..Troop::default() };
    let raiders =
        vec![unit("Axemen", 8, shields.clone()), unit("Swordsmen", 8, shields), unit("Spearmen", 8, spears.clone())];
    BySide {
        attacker: Army { name: "The raiders".into(), units: raiders },
        defender: Army { name: "The watch".into(), units: vec![unit("Guards", 5, spears), unit("Archers", 5, bows)] },
    }
}

/// Against a straight wall whose outer face has its middle at `face`, and looks south.
pub fn scenario(face: DVec2) -> Scenario {
    let plan = TablePlan {
        size: DVec2::splat(TABLE),
        inch_mm: 25.4,
        game: Some(TableGame::Escalade),
        place: Some((face - DVec2::Y * (WALL - TABLE / 2.0) * INCH_M, 0.0)),
        ladders: Some(LADDERS),
        target: Some(TARGET),
        turns: Some(TURNS),
        ..TablePlan::default()
    };
    let (means, prepared) = (Some(vec![Means::Ladders]), Some(Vec::new()));
    Scenario { means, prepared, table: Some(plan), ..Scenario::new(Kind::Assault, armies()) }
}
