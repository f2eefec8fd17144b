//! Models to print. Each item is one watertight solid, in millimetres, with z up and its underside at 0.

mod casting;
mod filament;
mod files;
mod kit;
mod showpiece;
mod solid;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use escalade_base::text::counted;
use escalade_base::{Fault, Result};
use escalade_terrain::{DVec2, DVec3};

pub use kit::{Kit, Scale};
pub use showpiece::Showpiece;

use crate::Mesh;
use solid::Solid;

/// The grid that written points lie on, which `f32` holds exactly for 16 m.
const STEP_MM: f64 = 1.0 / 1024.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Print {
    pub title: String,
    /// How many times larger the castle is than the model.
    pub ratio: f64,
    pub items: Vec<Item>,
    /// Empty for a display model.
    pub plates: Vec<Plate>,
    /// For a kit: a plan, as SVG, of where each item goes.
    pub guide: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// A kit's begin with the number that is cut in the underside.
    pub name: String,
    /// Its least corner is the origin.
    pub mesh: Mesh,
    /// With [`Print::SETTINGS`], and no supports.
    pub grams: f64,
    /// The height of the lowest thing in it that needs a support.
    pub supports_from_mm: Option<f64>,
}

/// What is printed at one time.
#[derive(Clone, Debug, PartialEq)]
pub struct Plate {
    /// Each one's place in the list of items, and that of its least corner on the bed.
    pub items: Vec<(usize, DVec2)>,
    pub needs_supports: bool,
}

impl Print {
    pub const SETTINGS: &str = filament::SETTINGS;

    pub fn grams(&self) -> f64 {
        self.items.iter().map(|item| item.grams).sum()
    }

    /// "175 items on 60 plates, about 12.4 kg".
    pub fn bulk(&self) -> String {
        let [items, plates] = [self.items.len(), self.plates.len()].map(|count| count as u64);
        format!(
            "{} on {}, about {}",
            counted(items, "item", "items"),
            counted(plates, "plate", "plates"),
            weight(self.grams())
        )
    }
}

fn weight(grams: f64) -> String {
    if grams < 1000.0 { format!("{:.0} g", grams.max(1.0)) } else { format!("{:.1} kg", grams / 1000.0) }
}

impl Item {
    fn new(name: String, solid_mm: &Solid) -> Item {
        let mesh = solid_mm.mesh();
        // Points that coincide are moved apart, perhaps outward.
        let corner = mesh.extent().0 - DVec3::new(0.01, 0.01, 0.0);
        let mesh = mesh.warped(|point| point - corner);
        let (grams, supports_from_mm) = (filament::grams(solid_mm, &mesh), filament::unsupported_mm(&mesh));
        Item { name, mesh: mesh.with_distinct_points(STEP_MM), grams, supports_from_mm }
    }

    pub fn size_mm(&self) -> DVec3 {
        self.mesh.extent().1
    }
}

/// The room in a printer: width, depth and height. As text it is `220x220x250`, `220x220` or `220`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bed(DVec3);

impl Bed {
    pub const SIDES_MM: RangeInclusive<f64> = 50.0..=2000.0;

    pub fn new(size_mm: DVec3) -> Result<Bed> {
        match size_mm.to_array().into_iter().find(|side| !Bed::SIDES_MM.contains(side)) {
            None => Ok(Bed(size_mm)),
            Some(side) => Err(Fault::new(
                format!("a print bed cannot have a side of {side} mm"),
                format!("give millimetres from {} to {}", Bed::SIDES_MM.start(), Bed::SIDES_MM.end()),
            )),
        }
    }

    /// Whether a box fits, turned either way.
    pub fn holds(self, size_mm: DVec3) -> bool {
        long_side_first(size_mm).cmple(long_side_first(self.0)).all()
    }
}

fn long_side_first(size: DVec3) -> DVec3 {
    DVec3::new(size.x.max(size.y), size.x.min(size.y), size.z)
}

impl Default for Bed {
    fn default() -> Self {
        Bed(DVec3::new(220.0, 220.0, 250.0))
    }
}

impl FromStr for Bed {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Bed> {
        let lower = text.trim().to_lowercase();
        let sides = lower.trim_end_matches("mm").split(['x', '×', ',', '*']).map(|side| side.trim().parse().ok());
        match sides.collect::<Option<Vec<f64>>>().as_deref() {
            Some(&[side]) => Bed::new(DVec3::splat(side)),
            Some(&[width, depth]) => Bed::new(DVec3::new(width, depth, width.min(depth))),
            Some(&[width, depth, height]) => Bed::new(DVec3::new(width, depth, height)),
            _ => Err(Fault::new(
                format!("`{text}` is not the size of a print bed"),
                "give its width, depth and height in millimetres, such as 220x220x250",
            )),
        }
    }
}

impl fmt::Display for Bed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}x{}", self.0.x, self.0.y, self.0.z)
    }
}
