//! The things that a castle has now, each at its own height.

use escalade_castle::{Castle, FloorKind, Furnishing, FurnishingKind, Part, RoomUse};
use escalade_terrain::{Bounds, DVec3, Terrain};

use crate::{Palette, Solid, solids, wild_plants};

const DAIS_M: f64 = 0.16;

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub thing: Furnishing,
    /// Of what it stands on.
    pub level_m: f64,
}

impl Standing {
    /// In the world.
    pub fn solids(&self, palette: &Palette) -> Vec<Solid> {
        let (right, origin) = (-self.thing.facing.perp(), self.foot());
        let placed = |solid: Solid| Solid {
            foot: origin + right.rotate(solid.foot.truncate()).extend(solid.foot.z),
            axis: right.rotate(solid.axis),
            slope: right.rotate(solid.slope),
            ..solid
        };
        solids(&self.thing, palette).into_iter().map(placed).collect()
    }

    pub fn foot(&self) -> DVec3 {
        self.thing.centre.extend(self.level_m)
    }
}

/// What stands on a part, if that is a floor. `players` are not shown what is in the strongroom.
pub fn on_floor(castle: &Castle, part: &Part, players: bool) -> Vec<Standing> {
    let Some(floor) = part.floor().filter(|_| part.stands()) else { return Vec::new() };
    let room = floor.room.as_ref().filter(|room| !(players && room.purpose == RoomUse::Strongroom));
    let furniture = room.map_or(&[][..], |room| &room.furnishings);
    let has_props = room.is_none() || floor.kind != FloorKind::Room;
    let props = castle.scenery().props.iter().filter(|prop| has_props && prop.floor == Some(part.id));
    let dais = furniture.iter().find(|thing| thing.kind == FurnishingKind::Dais).map(Furnishing::outline);
    let stand = |thing: &Furnishing| {
        let is_raised = thing.kind != FurnishingKind::Dais && dais.as_ref().is_some_and(|it| it.contains(thing.centre));
        Standing { thing: thing.clone(), level_m: floor.level_m + if is_raised { DAIS_M } else { 0.0 } }
    };
    furniture.iter().chain(props.map(|prop| &prop.thing)).map(stand).collect()
}

/// What stands on the ground within a window: a castle's props, and the trees of the woods.
pub fn outdoors(terrain: &Terrain, castle: Option<&Castle>, window: Bounds) -> Vec<Standing> {
    let props = castle.iter().flat_map(|castle| &castle.scenery().props);
    let props = props.filter(|prop| prop.floor.is_none() && window.contains(prop.thing.centre));
    let stand = |thing: Furnishing| {
        let afloat = terrain.ground.water_at(thing.centre).filter(|_| terrain.earthwork_at(thing.centre).is_none());
        let level_m = match thing.kind {
            // It fills its ditch to the brim.
            FurnishingKind::Fascines => terrain.ground.height_at(thing.centre) - 0.3,
            _ => afloat.map_or_else(|| terrain.height_at(thing.centre), |water| water.level_m),
        };
        Standing { thing, level_m }
    };
    props.map(|prop| prop.thing.clone()).chain(wild_plants(terrain, castle, window)).map(stand).collect()
}
