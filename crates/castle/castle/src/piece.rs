//! The things on a castle's plan.

use escalade_base::{id, words};
use escalade_terrain::geometry::outward;
use escalade_terrain::{DVec2, Polygon};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{KeepShape, Material, Vaults, WardId};

id! {
    #[derive(JsonSchema)]
    PieceId
}

/// One built thing. The planner settles where it stands and how big it is; masonry makes its parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Piece {
    pub id: PieceId,
    /// Its id in a plan, unless that is its kind and its id here, such as `tower-4`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub kind: PieceKind,
    /// Given to all that has a place in the key, such as "North Tower". No two are alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The ward that it stands in or encloses; for a wall between two, the inner. None outside the walls.
    pub ward: Option<WardId>,
    /// The outer edge of its walls. Convex, except for a range that goes round a bend.
    pub footprint: Polygon,
    /// The level of its ward, or of its plot outside. Its walls reach further down where the ground falls away.
    pub base_m: f64,
    /// From the base to the walk, the roof deck or the eaves.
    pub height_m: f64,
    /// Stone or timber, where a plan chose. Otherwise the castle's wealth decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub material: Option<Material>,
}

impl Piece {
    /// With no name or material, and an id that is still to be given.
    pub fn new(kind: PieceKind, ward: Option<WardId>, footprint: Polygon, base_m: f64, height_m: f64) -> Piece {
        Piece { id: PieceId(0), label: None, kind, name: None, ward, footprint, base_m, height_m, material: None }
    }

    pub fn top_m(&self) -> f64 {
        self.base_m + self.height_m
    }

    /// A building outside the walls.
    pub fn is_outbuilding(&self) -> bool {
        self.ward.is_none() && matches!(self.kind, PieceKind::Building(_))
    }

    /// The number that its id in a plan ends with, or else its id here. What is rolled for it is keyed by this, and
    /// so stays the same when other pieces come and go.
    pub fn serial(&self) -> u64 {
        let number = self.label.as_ref().and_then(|label| label.rsplit('-').next()?.parse().ok());
        let hash =
            |label: &String| label.bytes().fold(0_u64, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        number.or(self.label.as_ref().map(hash)).unwrap_or(self.id.0.into())
    }

    pub fn is_vaults(&self) -> bool {
        matches!(self.kind, PieceKind::Vaults(_))
    }

    /// The outline that holds all its floors.
    pub fn spread(&self) -> &Polygon {
        if let PieceKind::Vaults(Vaults { spread: Some(spread), .. }) = &self.kind { spread } else { &self.footprint }
    }

    /// A tower, a gate or a keep.
    pub fn is_fortified(&self) -> bool {
        matches!(self.kind, PieceKind::Tower { .. } | PieceKind::Gate(_) | PieceKind::Keep { .. })
    }

    pub fn is_building(&self, purpose: BuildingUse) -> bool {
        matches!(&self.kind, PieceKind::Building(building) if building.purpose == purpose)
    }

    pub fn is_round_tower(&self) -> bool {
        matches!(self.kind, PieceKind::Tower { shape: TowerShape::Round, .. })
    }

    pub fn gate(&self) -> Option<&Gate> {
        self.kind.try_as_gate_ref()
    }

    /// The length of wall that this is, whether stone or timber.
    pub fn length(&self) -> Option<&Length> {
        match &self.kind {
            PieceKind::Curtain(length) | PieceKind::Palisade(length) => Some(length),
            _ => None,
        }
    }
}

/// A `door` is a point on the footprint's edge, with clear ground at the base's level before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::EnumTryAs, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PieceKind {
    /// 3 m thick as a rule: a 0.6 m battlement on the outer edge, and the walk behind it.
    Curtain(Length),
    /// 2 m thick: a row of stakes on the outer edge, and a timber walk behind it.
    Palisade(Length),
    Tower {
        shape: TowerShape,
        /// The unit vector toward its ward, on which side its top storey is open.
        #[schemars(with = "[f64; 2]")]
        inward: DVec2,
        /// None where no yard lies clear before it, so that it is entered from the walks alone.
        #[schemars(with = "Option<[f64; 2]>")]
        door: Option<DVec2>,
    },
    Gate(Gate),
    /// Two walls and a gate before a gatehouse.
    Barbican {
        gatehouse: PieceId,
        /// Its passage's two ends: outside, then at the gatehouse.
        #[schemars(with = "[[f64; 2]; 2]")]
        axis: [DVec2; 2],
    },
    Drawbridge {
        /// The gate or barbican that it serves.
        gate: PieceId,
        /// The far bank, then the gate's side. The ground at both ends is at the base's level.
        #[schemars(with = "[[f64; 2]; 2]")]
        axis: [DVec2; 2],
    },
    Keep {
        shape: KeepShape,
        in_wall: bool,
        #[schemars(with = "[f64; 2]")]
        door: DVec2,
    },
    Building(Building),
    /// A long hall backing on to the curtain.
    Range {
        /// Its back wall, with the yard to the left: two points, or more round a bend.
        #[schemars(with = "Vec<[f64; 2]>")]
        back: Vec<DVec2>,
        depth_m: f64,
        #[schemars(with = "Vec<[f64; 2]>")]
        doors: Vec<DVec2>,
    },
    /// An open flight along the inner face of a wall, from the yard to the walk.
    Stair {
        /// The foot, then the head.
        #[schemars(with = "[[f64; 2]; 2]")]
        flight: [DVec2; 2],
        /// The length of wall beside its head.
        walk: PieceId,
    },
    Garderobe {
        /// The length of wall that it is entered from.
        walk: PieceId,
    },
    /// A barred corner of the keep's ground floor.
    Dungeon {
        /// A stair goes down from the keep to an unlit chamber.
        cellar: bool,
    },
    Tiltyard,
    Garden,
    /// A storey under its ward's yard. It is the last piece.
    Vaults(Vaults),
}

/// One length of a ward's wall, of 4 m at most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Length {
    /// Its centre line, with its ward to the left. Where it meets a tower, gate or keep, the line ends on that
    /// piece's footprint, and its own footprint may run on into that one so that no gap is left.
    #[schemars(with = "[[f64; 2]; 2]")]
    pub line: [DVec2; 2],
    /// What it meets at each end of the line: another length, a tower, a gate or the keep.
    pub meets: [Option<PieceId>; 2],
}

impl Length {
    /// The unit vector toward the field.
    pub fn outward(&self) -> DVec2 {
        outward(self.line[0], self.line[1])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Gate {
    pub kind: GateKind,
    pub role: GateRole,
    /// The passage's two ends, on the footprint's edge: outside, then inside. The ground before both is at the
    /// base's level.
    #[schemars(with = "[[f64; 2]; 2]")]
    pub axis: [DVec2; 2],
    /// On the main way in, the gate before it.
    pub after: Option<PieceId>,
    /// Whether a gatehouse's towers are round to the field. If not said, they are if any of the castle's towers is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounded: Option<bool>,
}

/// Its footprint is a rectangle, but for a well's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Building {
    #[serde(rename = "use")]
    pub purpose: BuildingUse,
    #[schemars(with = "[f64; 2]")]
    pub door: DVec2,
}

words! {
    pub enum TowerShape {
        Square,
        Round,
        /// Flat to the ward, round to the field.
        D,
    }

    pub enum GateKind {
        Arch,
        Gatehouse,
        Palisade,
        /// A door through the wall, with no road or bridge to it.
        Postern,
    }

    pub enum GateRole { Main, Inner, Rear, Field }

    pub enum BuildingUse {
        Well, Barracks, Stables, Smithy, Storehouse, Hall, Temple, Kitchens, Mews, Kennels, Workshop, Lodgings,
        PalaceHall, HouseholdLodgings, GreatStable, Menagerie, Minster, Inn,
        /// One of a castle town's.
        House,
    }
}
