//! How a castle is to be shown.

use escalade_base::{Fault, Result};
use escalade_map::Look;
use escalade_mesh::{Detail, Kit, Showpiece};
use escalade_pdf::Paper;
use escalade_scenery::{Light, Season};
use escalade_vtt::{Area, Preset};

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Depiction {
    #[default]
    Plan,
    /// Every building cut open at one storey, of which 0 is the ground floor.
    Floor(i8),
    /// From a compass bearing, or else from where the castle shows best.
    BirdsEye { from_deg: Option<f64> },
}

/// How a castle is shown, and to whom.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presentation {
    /// Leaves out the secrets, and the seed that would give them back.
    pub players: bool,
    /// A gazetteer is in feet and gold, with stat lines and DCs.
    pub d20: bool,
    /// A GeoJSON plan is in longitude and latitude.
    pub lonlat: bool,
    pub view: Depiction,
    pub look: Look,
    pub grid: bool,
    pub light: Light,
    pub season: Season,
    pub width_px: Option<u32>,
    pub table: Table,
    pub detail: Detail,
    pub printing: Printing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Printing {
    Whole(Showpiece),
    Kit(Kit),
}

impl Default for Printing {
    fn default() -> Self {
        Printing::Whole(Showpiece::default())
    }
}

impl Presentation {
    pub(crate) fn storey(&self) -> Option<i8> {
        match self.view {
            Depiction::Floor(storey) => Some(storey),
            Depiction::Plan | Depiction::BirdsEye { .. } => None,
        }
    }

    /// A file that the thing can be made again from, which no players' copy may be.
    pub fn whole(&self, bytes: impl FnOnce() -> Vec<u8>) -> Result<Vec<u8>> {
        if self.players {
            let remedy = "write it on its own for the game master, and give the players a map or a gazetteer";
            return Err(Fault::new("this kind of file holds every secret, so it has no players' copy", remedy));
        }
        Ok(bytes())
    }
}

/// The choices that only battle maps and PDFs have.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub area: Area,
    pub preset: Preset,
    pub pixels_per_square: Option<u32>,
    pub print: Print,
    pub paper: Paper,
    /// Of a square on a tile; an inch if none is given.
    pub square_mm: Option<f64>,
}

/// What a PDF holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Print {
    /// The map, a floor plan or the bird's-eye view, on one page.
    #[default]
    Map,
    Booklet,
    Tiles,
}
