//! The whole castle, and the things on its plan that are not built of parts.

use escalade_base::saved::is_default;
use escalade_base::{Seed, id, least, words};
use escalade_terrain::{Bounds, DVec2, DVec3, Polygon, Terrain};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Facts, Gate, Look, Part, PartId, Piece, PieceId, Scenery, Stair, TraditionSource};

id! {
    #[derive(JsonSchema)]
    WardId
}

/// Each id is the item's place in its list. Nothing is ever taken out of a list, so ids survive damage and saving.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Castle {
    pub name: String,
    pub seed: Seed,
    pub facts: Facts,
    #[serde(default)]
    pub tradition: TraditionSource,
    #[serde(default)]
    pub look: Look,
    pub terrain: Terrain,
    /// In the order that a visitor meets them: the outermost first, the last refuge's last. There is at
    /// least one: a tower house stands in a ward that has no wall.
    pub wards: Vec<Ward>,
    pub unbuilt: Vec<Unbuilt>,
    pub roads: Vec<Road>,
    pub pieces: Vec<Piece>,
    pub parts: Vec<Part>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drawn: Drawn,
    /// None in a file from before there was any. It is made when the file is opened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenery: Option<Scenery>,
}

/// What a plan asked for that the pieces do not show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Drawn {
    /// The piece that was chosen as the last refuge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refuge: Option<PieceId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moat_width_m: Option<f64>,
    /// Lakes and broad moats as they were drawn, before the castle's island was taken out of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waters: Vec<Polygon>,
}

/// A yard, and the line of the wall round it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ward {
    pub id: WardId,
    /// Its id in a plan, unless that is `ward-` and its id here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub name: String,
    /// The centre line of its wall. It holds any wards within it.
    pub outline: Polygon,
    /// The height that its yard is levelled to.
    pub level_m: f64,
    /// The middle of the ground kept clear for mustering.
    #[schemars(with = "[f64; 2]")]
    pub muster: DVec2,
}

impl Ward {
    /// With no name or level yet.
    pub fn new(id: WardId, outline: Polygon) -> Ward {
        Ward { id, label: None, name: String::new(), muster: outline.centroid(), level_m: 0.0, outline }
    }
}

/// A stretch of a ward's outline that needs no wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Unbuilt {
    pub ward: WardId,
    #[schemars(with = "Vec<[f64; 2]>")]
    pub line: Vec<DVec2>,
    pub guarded_by: Guard,
}

words! {
    pub enum Guard { Cliff, Water }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Road {
    pub kind: RoadKind,
    /// The centre line, running inward.
    #[schemars(with = "Vec<[f64; 2]>")]
    pub path: Vec<DVec2>,
    pub width_m: f64,
}

words! {
    pub enum RoadKind {
        /// From the edge of the ground to the entrance. A castle has exactly one.
        Approach,
        /// To a rear or field gate.
        Track,
        /// Within the walls: from gate to gate, and to the keep.
        Route,
        /// A footpath up a rock.
        Path,
        Street,
    }
}

/// One line of the numbered key that maps and gazetteers share.
#[derive(Clone, Copy, Debug)]
pub struct KeyEntry<'a> {
    pub number: usize,
    pub name: &'a str,
    pub piece: &'a Piece,
}

impl Castle {
    pub fn ward(&self, id: WardId) -> &Ward {
        &self.wards[id.index()]
    }

    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[id.index()]
    }

    pub fn part(&self, id: PartId) -> &Part {
        &self.parts[id.index()]
    }

    pub fn parts_of(&self, piece: PieceId) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.piece == piece)
    }

    /// Fallen ones too.
    pub fn stairs(&self) -> impl Iterator<Item = &Stair> {
        self.parts.iter().filter_map(|part| part.form.try_as_stair_ref())
    }

    /// The parts of each piece.
    pub fn parts_by_piece(&self) -> Vec<Vec<&Part>> {
        let mut parts = vec![Vec::new(); self.pieces.len()];
        self.parts.iter().for_each(|part| parts[part.piece.index()].push(part));
        parts
    }

    pub fn scenery(&self) -> &Scenery {
        self.scenery.as_ref().unwrap_or(Scenery::BARE)
    }

    /// The last refuge's ward.
    pub fn inner_ward(&self) -> &Ward {
        self.wards.last().expect("a castle has a ward")
    }

    /// The innermost ward whose outline holds the point.
    pub fn ward_at(&self, point: DVec2) -> Option<&Ward> {
        self.wards.iter().rev().find(|ward| ward.outline.contains(point))
    }

    pub fn gates(&self) -> impl Iterator<Item = (&Piece, &Gate)> {
        self.pieces.iter().filter_map(|piece| Some((piece, piece.gate()?)))
    }

    pub fn approach(&self) -> &Road {
        self.roads.iter().find(|road| road.kind == RoadKind::Approach).expect("a castle has a road to it")
    }

    /// The box round the wards' outlines.
    pub fn walled_bounds(&self) -> Bounds {
        self.wards.iter().fold(Bounds::EMPTY, |bounds, ward| bounds.with(ward.outline.bounds()))
    }

    /// The name of the nearest named piece. For a point up on the walls, a tower, gate or keep is preferred.
    pub fn name_near(&self, point: DVec3) -> Option<&str> {
        const ASIDE_M: f64 = 30.0;
        let ward = self.ward_at(point.truncate()).map(|ward| ward.id);
        let distance = |piece: &Piece| {
            let is_aside = !piece.is_fortified() && (point.z > piece.base_m + 1.0 || piece.ward != ward);
            piece.footprint.signed_distance(point.truncate()) + if is_aside { ASIDE_M } else { 0.0 }
        };
        least(self.pieces.iter().filter(|piece| piece.name.is_some()), |piece| distance(piece))?.name.as_deref()
    }

    /// The named pieces, numbered from 1: what stands outside, then ward by ward toward the keep.
    pub fn key(&self) -> Vec<KeyEntry<'_>> {
        let mut named: Vec<_> = self.pieces.iter().filter_map(|piece| Some((piece.name.as_deref()?, piece))).collect();
        named.sort_by_key(|(_, piece)| piece.ward);
        named.into_iter().zip(1..).map(|((name, piece), number)| KeyEntry { number, name, piece }).collect()
    }
}
