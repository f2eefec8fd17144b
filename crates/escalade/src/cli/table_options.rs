//! The flags for battle maps and PDFs.

use escalade_api::folio::{Print, Table};
use escalade_vtt::{Area, Preset};

use super::PaperFlag;
use super::flags::{number, word};

#[derive(clap::Args)]
#[command(next_help_heading = "Battle maps and paper")]
pub struct TableOptions {
    /// Keep within one virtual tabletop's limits, or within 4096 pixels a side. With foundry-module (versions 12 and
    /// 13) or foundry-module-14, a .zip imports in one step [default: any]
    #[arg(long, value_name = "NAME", value_parser = word::<Preset>())]
    tabletop: Option<Preset>,

    /// Show or print one ward: its name, or its number from 1, the outermost
    #[arg(long, value_name = "WARD")]
    ward: Option<String>,

    /// Show or print one building: its name, or its number in the map's key
    #[arg(long, value_name = "BUILDING", conflicts_with = "ward")]
    building: Option<String>,

    /// The pixels to a square of a battle map [default: 100, or what fits the tabletop]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(i64::from(Preset::LEAST_PIXELS)..=300))]
    pixels: Option<u32>,

    /// What a .pdf holds: one page; the gazetteer with every floor; or the battle map at table scale [default: map]
    #[arg(long, value_name = "KIND", value_parser = word::<Print>())]
    pdf: Option<Print>,

    #[command(flatten)]
    paper: PaperFlag,

    /// The printed size of a square of 1.5 m, for `--pdf tiles` [default: 25.4]
    #[arg(long, value_name = "MM", value_parser = number)]
    square: Option<f64>,
}

impl TableOptions {
    pub fn table(&self) -> Table {
        let area = self.ward.clone().map(Area::Ward).or_else(|| self.building.clone().map(Area::Building));
        Table {
            area: area.unwrap_or_default(),
            preset: self.tabletop.unwrap_or_default(),
            pixels_per_square: self.pixels,
            print: self.pdf.unwrap_or_default(),
            paper: self.paper.size(),
            square_mm: self.square,
        }
    }
}
