//! The fires and lamps of a castle.

use escalade_castle::{Block, Castle, PartId, Piece, PieceKind};
use escalade_terrain::DVec3;

use crate::{Standing, catalogue, on_floor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Flame {
    Fire,
    Embers,
    Candles,
    Torch,
    Blaze,
}

impl Flame {
    /// How far its light can be seen by.
    pub fn reach_m(self) -> f64 {
        match self {
            Flame::Embers | Flame::Candles => 4.5,
            Flame::Torch => 7.5,
            Flame::Fire => 9.0,
            Flame::Blaze => 15.0,
        }
    }

    /// As 0xRRGGBB.
    pub fn colour(self) -> u32 {
        match self {
            Flame::Fire | Flame::Blaze => 0xff9a45,
            Flame::Embers => 0xff6a2a,
            Flame::Candles => 0xffdba0,
            Flame::Torch => 0xffb866,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub flame: Flame,
    /// At the level of what it stands on.
    pub at: DVec3,
    /// None if it is on the ground.
    pub floor: Option<PartId>,
}

pub fn lamps(castle: &Castle) -> Vec<Lamp> {
    /// Flames that stand closer on one floor are one light, since they glare when stacked.
    const APART_M: f64 = 2.5;
    let lit = |Standing { thing, level_m }: Standing, floor| {
        // Toward its front, so that one built against a wall shines into the room.
        let at = (thing.centre + thing.facing * thing.depth_m / 4.0).extend(level_m);
        Some(Lamp { flame: catalogue::flame(thing.kind)?, at, floor })
    };
    let on_floors = castle.parts.iter().flat_map(|part| {
        on_floor(castle, part, true).into_iter().filter_map(move |standing| lit(standing, Some(part.id)))
    });
    let props = castle.scenery().props.iter().filter(|prop| prop.floor.is_none()).map(|prop| &prop.thing);
    let on_ground = props.filter(|thing| catalogue::flame(thing.kind).is_some()).filter_map(|thing| {
        lit(Standing { thing: thing.clone(), level_m: castle.terrain.height_at(thing.centre) }, None)
    });
    let mut lamps: Vec<Lamp> = Vec::new();
    for lamp in on_floors.chain(on_ground) {
        let mut fellows = lamps.iter().rev().take_while(|other| other.floor == lamp.floor);
        if fellows.all(|other| other.at.distance(lamp.at) > APART_M) {
            lamps.push(lamp);
        }
    }
    lamps
}

/// Whether a block is a chimney's stack: a small square that starts at a building's eaves.
pub fn is_chimney(piece: &Piece, block: &Block) -> bool {
    const STACK_M2: f64 = 0.81;
    matches!(piece.kind, PieceKind::Building(_) | PieceKind::Range { .. })
        && block.bottom_m > piece.top_m() - 0.5
        && (block.outline.area() - STACK_M2).abs() < 0.02
}
