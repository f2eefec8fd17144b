//! The flags that say how a castle is modelled.

use escalade_api::folio::Printing;
use escalade_base::Fault;
use escalade_mesh::{Bed, Detail, Kit, Scale, Showpiece};

use super::flags::{number, word};

#[derive(clap::Args)]
#[command(next_help_heading = "Models")]
pub struct ModelOptions {
    /// In a .glb, a mesh for each piece (low), for each part (high), or that with collision and lights (game) [default: high]
    #[arg(long, value_parser = word::<Detail>())]
    pub detail: Option<Detail>,

    /// The longer side of an .stl or .3mf display model [default: 180, or the nearest that suits]
    #[arg(long, value_name = "MM", value_parser = millimetres, conflicts_with = "kit")]
    size: Option<f64>,

    /// Make the .stl, .3mf or .zip a kit for figures of this height: 6, 10, 15 or 28. With no such file, it is only weighed
    #[arg(long, value_name = "MM", value_parser = scale)]
    kit: Option<Scale>,

    /// The room in your printer, in millimetres [default for a kit: 220x220x250]
    #[arg(long, value_name = "WxDxH", value_parser = bed)]
    bed: Option<Bed>,

    /// The width of a figure's base, which a kit's wall walks are widened to take [default: 10, 15, 20 or 25, by scale]
    #[arg(long, value_name = "MM", value_parser = millimetres, requires = "kit")]
    base: Option<f64>,
}

impl ModelOptions {
    pub fn printing(&self) -> Printing {
        match self.kit {
            Some(scale) => {
                Printing::Kit(Kit { scale, bed: self.bed.unwrap_or_default(), base_mm: self.base, ratio: None })
            }
            None => Printing::Whole(Showpiece { size_mm: self.size, bed: self.bed }),
        }
    }
}

fn millimetres(text: &str) -> Result<f64, &'static str> {
    number(text.trim_end_matches("mm"))
}

fn scale(text: &str) -> Result<Scale, &'static str> {
    text.trim_end_matches("mm").trim().parse().map_err(|_| "give 6, 10, 15 or 28")
}

pub fn bed(text: &str) -> Result<Bed, String> {
    text.parse().map_err(|fault: Fault| format!("{}: {}", fault.cause, fault.remedy))
}
