//! The plan: a castle as a person writes and edits it.
//!
//! A [`Plan`] lists wards and pieces, and `lay` builds just those, adding the walls, stairs, doors, earthworks and
//! roads that follow from them. An edit is the same work with the old castle at hand as a [`Built`]: whatever of that
//! still serves is kept.

mod built;
mod carry;
mod describe;
mod editing;
mod file;
mod gallery;
mod ids;
mod labels;
mod lay;
mod limits;
mod problem;
mod siting;

use escalade_base::saved::is_default;
use escalade_base::{Seed, words};
use escalade_castle::{BuildingUse, GateKind, KeepShape, Moat, Voice, Wealth};
use escalade_terrain::{Climate, Country, DVec2};
use serde::{Deserialize, Serialize};

pub use crate::drawn::tidied;
pub use built::Built;
pub use carry::successor;
pub use gallery::{Exhibit, GALLERY};
pub use labels::{is_listed, piece_id, ward_id};
pub use problem::{Problem, Problems};
pub use siting::{build, edit};

/// What is not given is settled by the seed.
#[serde_with::skip_serializing_none]
#[serde_with::apply(_ => #[serde(default)], bool => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub name: Option<String>,
    #[serde(deserialize_with = "file::seed")]
    pub seed: Option<Seed>,
    /// A built-in one, or the one in `built`. A front end reads the file that any other names.
    pub tradition: Option<String>,
    pub climate: Option<Climate>,
    pub voice: Option<Voice>,
    pub ground: Option<Country>,
    /// Where 0, 0 lies on that ground: metres east and north of its south-west corner.
    pub site: Option<DVec2>,
    /// What the planner adds where the plan is silent.
    #[serde_with(skip_apply)]
    #[serde(default = "Fill::all")]
    pub fill: Vec<Fill>,
    /// Each number fills the plan in another way.
    #[serde(skip_serializing_if = "is_default")]
    pub roll: u32,
    pub wealth: Option<Wealth>,
    pub grand: bool,
    /// The shape of a keep that is filled in.
    pub keep: Option<KeepShape>,
    /// The height, in storeys, of walls that have none of their own.
    pub walls: Option<u8>,
    pub rock: Option<u8>,
    pub moat: Option<Moat>,
    pub moat_width: Option<f64>,
    /// Such as `roofs` or `no-hoardings`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub style: Vec<String>,
    pub seat: bool,
    pub ruin: bool,
    pub town: bool,
    pub borough: bool,
    /// The outermost first. With none, the pieces stand in the open.
    #[serde(rename = "ward")]
    pub wards: Vec<PlanWard>,
    #[serde(rename = "piece")]
    pub pieces: Vec<PlanPiece>,
    #[serde(rename = "water")]
    pub waters: Vec<PlanWater>,
    pub built: Option<Box<Built>>,
}

/// As a file that says nothing.
impl Default for Plan {
    fn default() -> Plan {
        toml::from_str("").expect("a plan may leave out every key")
    }
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlanWard {
    pub id: Option<String>,
    pub name: Option<String>,
    /// The wall's centre line.
    pub corners: Vec<DVec2>,
    pub height: Option<f64>,
    pub thickness: Option<f64>,
    pub material: Option<Fabric>,
    /// How far its yard lies above that of the ward before it.
    pub raised: Option<f64>,
    /// No wall runs from the last corner back to the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: bool,
    /// The sides that differ from the rest.
    #[serde(default, rename = "wall", skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<PlanWall>,
    /// Its line in the file that it was read from.
    #[serde(skip)]
    pub line: Option<usize>,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlanWall {
    /// Side 1 runs from the first corner to the second.
    pub side: usize,
    pub height: Option<f64>,
    pub thickness: Option<f64>,
    pub material: Option<Fabric>,
    /// False leaves the side open.
    pub built: Option<bool>,
}

#[serde_with::skip_serializing_none]
#[serde_with::apply(bool => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlanPiece {
    pub id: Option<String>,
    pub kind: Kind,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub gate: Option<GateKind>,
    #[serde(rename = "use")]
    pub purpose: Option<BuildingUse>,
    pub role: Option<Role>,
    pub shape: Option<Shape>,
    /// Its middle.
    pub at: DVec2,
    pub size: Option<Size>,
    /// Of its length, or of a D tower's round side: degrees clockwise from north.
    pub bearing: Option<f64>,
    pub height: Option<f64>,
    pub material: Option<Fabric>,
    /// A point on or near the face that its door is in.
    pub door: Option<DVec2>,
    /// The height of the mound under a keep.
    pub motte: Option<f64>,
    pub dungeon: bool,
    /// Under the dungeon.
    pub cellar: bool,
    /// It stays when the rest is rolled again.
    pub locked: bool,
    /// Its line in the file that it was read from.
    #[serde(skip)]
    pub line: Option<usize>,
}

impl PlanPiece {
    /// A piece with nothing said of it but its kind and place.
    pub fn new(kind: Kind, at: DVec2) -> PlanPiece {
        PlanPiece { kind, at, ..PlanPiece::default() }
    }
}

/// A lake or a broad moat. The castle's own island is left dry within it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlanWater {
    pub corners: Vec<DVec2>,
    #[serde(skip)]
    pub line: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a size must be a number of metres, or [length, width]")]
pub enum Size {
    Across(f64),
    /// Its length, then its width.
    Oblong([f64; 2]),
}

impl Size {
    pub fn sides_m(self) -> [f64; 2] {
        match self {
            Size::Across(across_m) => [across_m; 2],
            Size::Oblong(sides_m) => sides_m,
        }
    }
}

words! {
    pub enum Fill { Gates, Keep, Towers, Buildings }
    #[derive(Default)]
    pub enum Kind { #[default] Tower, Gate, Keep, Range, Building, Barbican, Garderobe, Stair, Garden, Tiltyard }
    pub enum Shape { Square, Round, D, Shell }
    pub enum Fabric { Stone, Timber }
    /// All but the last refuge are gates' roles.
    pub enum Role { Main, Inner, Rear, Field, Refuge }
}

impl Fill {
    pub const ALL: [Fill; 4] = [Fill::Gates, Fill::Keep, Fill::Towers, Fill::Buildings];

    fn all() -> Vec<Fill> {
        Fill::ALL.to_vec()
    }
}

/// The unit vector of a compass bearing.
pub fn heading(bearing_deg: f64) -> DVec2 {
    DVec2::from_angle((90.0 - bearing_deg).to_radians())
}

fn bearing_deg(heading: DVec2) -> f64 {
    (90.0 - heading.to_angle().to_degrees()).rem_euclid(360.0)
}

/// A measure as a plan gives it: to the centimetre.
pub fn cm(metres: f64) -> f64 {
    (metres * 100.0).round() / 100.0 + 0.0
}

pub fn to_cm(point: DVec2) -> DVec2 {
    point.map(cm)
}
