//! The breakable parts that pieces are made of. Heights here are absolute, like the ground's.

use escalade_base::saved::is_default;
use escalade_base::{id, most, words};
use escalade_terrain::geometry::outward;
use escalade_terrain::{DVec2, DVec3, Polygon};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{PieceId, Room};

id! {
    #[derive(JsonSchema)]
    PartId
}

/// The least thing that a siege can break.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    pub id: PartId,
    pub piece: PieceId,
    pub material: Material,
    pub hit_points: u32,
    /// It has fallen once this reaches its hit points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u32,
    /// What carries it: parts with lower ids. It falls when half or more of them have. Empty if it is on the ground.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rests_on: Vec<PartId>,
    pub form: Form,
}

impl Part {
    pub fn stands(&self) -> bool {
        self.damage < self.hit_points
    }

    pub fn floor(&self) -> Option<&Floor> {
        self.form.try_as_floor_ref()
    }

    pub fn door(&self) -> Option<&Door> {
        self.form.try_as_door_ref()
    }

    pub fn wall(&self) -> Option<&Wall> {
        self.form.try_as_wall_ref()
    }

    pub fn wall_mut(&mut self) -> Option<&mut Wall> {
        self.form.try_as_wall_mut()
    }

    /// The ways that this part is, or that open off it.
    pub fn ways(&self) -> &[Way] {
        match &self.form {
            Form::Floor(floor) => &floor.openings,
            Form::Stair(Stair { way, .. }) | Form::Door(Door { way, .. }) | Form::Bridge(Bridge { way, .. }) => {
                std::slice::from_ref(way)
            }
            Form::Wall(_) | Form::Battlement(_) | Form::Roof(_) => &[],
        }
    }

    /// Changes its own id and each that it holds. What names a part that `now` has no id for is taken out.
    pub fn renumber(&mut self, now: impl Fn(PartId) -> Option<PartId>) {
        let renumber = |id: &mut PartId| now(*id).map(|new| *id = new).is_some();
        let lead =
            |way: &mut Way| way.ends.iter_mut().all(|end| if let End::Floor(id) = end { renumber(id) } else { true });
        renumber(&mut self.id);
        self.rests_on.retain_mut(renumber);
        match &mut self.form {
            Form::Floor(floor) => {
                floor.joins.retain_mut(renumber);
                floor.openings.retain_mut(lead);
            }
            Form::Wall(wall) => wall.slits.retain_mut(|slit| renumber(&mut slit.floor)),
            Form::Battlement(battlement) => battlement.floor = battlement.floor.and_then(&now),
            Form::Stair(Stair { way, .. }) | Form::Door(Door { way, .. }) => _ = lead(way),
            Form::Bridge(bridge) => _ = (lead(&mut bridge.way), renumber(&mut bridge.gate)),
            Form::Roof(_) => {}
        }
    }
}

words! {
    pub enum Material { Stone, Timber, Iron, Thatch, Slate, Tile, Earth }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::EnumTryAs)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Wall(Wall),
    Battlement(Battlement),
    Floor(Floor),
    Stair(Stair),
    Door(Door),
    Bridge(Bridge),
    Roof(Roof),
}

/// Solid matter, which stops men and sight. A doorway is a gap between blocks, under a lintel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Wall {
    pub blocks: Vec<Block>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slits: Vec<Slit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub talus: Vec<Talus>,
}

/// A slope of stone or earth against a wall's foot. It falls with the wall, and hinders nobody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Talus {
    /// Where it meets the wall's face, with the wall to the left.
    #[schemars(with = "Vec<[f64; 2]>")]
    pub line: Vec<DVec2>,
    pub top_m: f64,
    pub bottom_m: f64,
    /// How far out from the line its bottom is.
    pub reach_m: f64,
    pub material: Material,
}

impl Talus {
    /// Its outer edge, with a point for each of the line's.
    pub fn foot(&self) -> Vec<DVec2> {
        let outward = |leg: usize| outward(self.line[leg], self.line[leg + 1]);
        let mitred = |(nth, &point): (usize, &DVec2)| {
            let (before, after) = (outward(nth.saturating_sub(1)), outward(nth.min(self.line.len() - 2)));
            point + (before + after) * self.reach_m / (1.0 + before.dot(after)).max(0.5)
        };
        self.line.iter().enumerate().map(mitred).collect()
    }
}

/// An upright prism on a convex outline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Block {
    pub outline: Polygon,
    pub bottom_m: f64,
    pub top_m: f64,
}

/// An arrow slit or a window. It is too narrow to be a gap in the blocks: a man behind it sees from its mouth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Slit {
    /// Its middle, on the wall's outer face.
    #[schemars(with = "[f64; 3]")]
    pub mouth: DVec3,
    #[schemars(with = "[f64; 2]")]
    pub outward: DVec2,
    /// The thickness of the wall that it pierces.
    pub depth_m: f64,
    /// The floor that it is used from.
    pub floor: PartId,
    /// Wide, for light rather than for shooting.
    #[serde(default, skip_serializing_if = "is_default")]
    pub window: bool,
}

/// What shelters the edge of a walk or deck. It gives cover, and does not stop sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Battlement {
    pub crest: Crest,
    /// The outer face of the wall below, with the floor to the left. A ring repeats its first point.
    #[schemars(with = "Vec<[f64; 2]>")]
    pub line: Vec<DVec2>,
    /// The level of the floor.
    pub base_m: f64,
    /// Inward from the line; a hoarding's is outward.
    pub thickness_m: f64,
    /// The floor that it shelters. None on a turret too small to stand on.
    pub floor: Option<PartId>,
}

words! {
    pub enum Crest {
        /// A parapet 1 m high, with merlons to 2 m.
        Merlons,
        /// Pointed stakes, 1.4 m high.
        Stakes,
        /// A roofed timber gallery hung outside the merlons.
        Hoarding,
    }
}

/// A level place to stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Floor {
    pub kind: FloorKind,
    /// The clear area between walls or behind battlements: convex, and wide enough for a man.
    pub outline: Polygon,
    /// The unit vector along which men line up on it.
    #[schemars(with = "[f64; 2]")]
    pub axis: DVec2,
    pub level_m: f64,
    /// Of its slab, below the level. 0 if it is only the top of a wall.
    pub thickness_m: f64,
    /// Counted from the piece's base: 0 is the ground floor, and -1 a cellar.
    pub storey: i8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<Room>,
    /// Floors at its level that it runs into with nothing between. Either of the two may name the other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joins: Vec<PartId>,
    /// Doorways off it that have no door.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub openings: Vec<Way>,
}

words! {
    pub enum FloorKind {
        /// Along the top of a wall.
        Walk,
        /// The top of a tower, gate or keep.
        Deck,
        Room,
        /// The road's way through a gate.
        Passage,
        /// A passage with a gate at each end and slits in both sides.
        KillingPassage,
        /// Open to the sky: a shell keep's yard, a garden or the lists.
        Court,
    }
}

impl FloorKind {
    /// Whether it lies under the sky.
    pub fn is_open(self) -> bool {
        matches!(self, FloorKind::Walk | FloorKind::Deck | FloorKind::Court)
    }
}

/// A lane from one place to another, walked in either direction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Way {
    /// The outer or lower end, then the inner or upper.
    pub ends: [End; 2],
    /// Its centre line at foot level, from a point within the first end to a point within the second.
    #[schemars(with = "Vec<[f64; 3]>")]
    pub path: Vec<DVec3>,
    pub width_m: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    Ground,
    Floor(PartId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stair {
    pub kind: StairKind,
    pub way: Way,
    /// The ground that it covers, which is also the well in the floor above.
    pub outline: Polygon,
    /// One step is of uneven height, to trip a stranger. A secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trip_step: bool,
}

impl Stair {
    /// The first and last steps of a straight flight. What its outline covers beyond them is level.
    pub fn flight(&self) -> [DVec2; 2] {
        let rise = most(self.way.path.windows(2), |leg| leg[1].z - leg[0].z);
        rise.map_or([self.outline.centroid(); 2], |leg| [leg[0].truncate(), leg[1].truncate()])
    }
}

words! {
    pub enum StairKind {
        Straight,
        /// About the middle of its outline, turning left for the climber.
        Spiral,
    }
}

/// What bars a way while it stands and is shut. Once it has fallen the way is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Door {
    pub kind: DoorKind,
    /// It is barred from the second end, and opens toward it.
    pub way: Way,
    /// The two sides of the gap that it fills; the hinge is at the first.
    #[schemars(with = "[[f64; 2]; 2]")]
    pub leaf: [DVec2; 2],
    pub sill_m: f64,
    pub height_m: f64,
    /// It looks like the wall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

words! {
    pub enum DoorKind {
        Door,
        /// Two leaves, wide enough for a cart.
        Gate,
        Portcullis,
        /// A cell's grille.
        Bars,
    }
}

/// A drawbridge, hinged at its way's second end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bridge {
    pub way: Way,
    /// It is up whenever this door is shut.
    pub gate: PartId,
}

/// A convex solid: the faces, closed below by the eaves' outline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Roof {
    pub eaves: Polygon,
    pub eaves_m: f64,
    /// Slopes and upright gables: flat, convex, and anticlockwise seen from outside.
    #[schemars(with = "Vec<Vec<[f64; 3]>>")]
    pub faces: Vec<Vec<DVec3>>,
}
