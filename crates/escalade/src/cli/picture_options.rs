//! The flags that say how a castle is shown.

use escalade_api::folio::{Depiction, Presentation};
use escalade_api::spec::Bearing;
use escalade_map::Look;
use escalade_scenery::{Light, Season};

use super::flags::word;
use super::model_options::ModelOptions;
use super::table_options::TableOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "Maps and text")]
pub struct PictureOptions {
    /// Write the players' copy, with no secrets and no seed
    #[arg(long)]
    players: bool,

    /// Write the gazetteer for a d20 game: in feet and gold, with stat lines and DCs
    #[arg(long)]
    d20: bool,

    /// Write a .geojson in longitude and latitude, for a castle on real ground [default: metres from the site]
    #[arg(long)]
    lonlat: bool,

    /// Draw the rooms of one floor: 0 is the ground floor, and -1 the cellar
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    floor: Option<i8>,

    /// Draw a bird's-eye view instead of the plan
    #[arg(long, conflicts_with_all = ["floor", "grid"])]
    birds_eye: bool,

    /// The side that the bird looks from, such as SW or 225 [default: the side that shows most]
    #[arg(long, value_name = "BEARING", requires = "birds_eye")]
    from: Option<Bearing>,

    /// In colour, or in black and white for printing [default: colour]
    #[arg(long, value_name = "STYLE", value_parser = word::<Look>())]
    map_style: Option<Look>,

    /// Rule the map in squares of 1.5 m (5 ft)
    #[arg(long)]
    grid: bool,

    /// The time of day. A picture has it painted in, and a virtual tabletop gets darkness and lights [default: day]
    #[arg(long, value_name = "LIGHT", value_parser = word::<Light>())]
    light: Option<Light>,
    /// The season, with snow and ice in winter unless the climate is arid [default: summer]
    #[arg(long, value_name = "SEASON", value_parser = word::<Season>())]
    time_of_year: Option<Season>,
    /// The width of a PNG or a bird's-eye view [default: enough to read every label]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,

    #[command(flatten)]
    table: TableOptions,

    #[command(flatten)]
    models: ModelOptions,
}

impl PictureOptions {
    /// Refuses the flags that only a castle can follow.
    pub fn for_a_realm(&self) -> escalade_base::Result<Presentation> {
        let has_ambience = self.light.is_some() || self.time_of_year.is_some();
        let has_flag = self.birds_eye || self.grid || self.d20 || self.lonlat;
        if self.floor.is_some() || self.map_style.is_some() || has_ambience || has_flag {
            let cause = "--floor, --birds-eye, --grid, --d20, --lonlat, --map-style, --light and --time-of-year show a castle, not a realm";
            return Err(escalade_base::Fault::new(cause, "name one with `--castle NAME`, or leave them out"));
        }
        Ok(self.presentation())
    }

    pub fn presentation(&self) -> Presentation {
        let view = match self.floor {
            Some(storey) => Depiction::Floor(storey),
            None if self.birds_eye => Depiction::BirdsEye { from_deg: self.from.map(|Bearing(degrees)| degrees) },
            None => Depiction::Plan,
        };
        let look = self.map_style.unwrap_or_default();
        Presentation {
            players: self.players,
            d20: self.d20,
            lonlat: self.lonlat,
            view,
            look,
            grid: self.grid,
            light: self.light.unwrap_or_default(),
            season: self.time_of_year.unwrap_or_default(),
            width_px: self.width,
            table: self.table.table(),
            detail: self.models.detail.unwrap_or_default(),
            printing: self.models.printing(),
        }
    }
}
