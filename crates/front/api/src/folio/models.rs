//! A castle's files for 3D printers, and what goes beside a kit.

use escalade_base::{Fault, Result};
use escalade_mesh::Print;
use escalade_vtt::{Area, Preset, zipped};
use serde::Serialize;
use ts_rs::TS;

use crate::folio::{Export, Folio, Format, Presentation, Printing};

/// What a kit comes to.
#[derive(Clone, Serialize, TS)]
pub struct KitFigures {
    items: usize,
    plates: usize,
    grams: u32,
    /// How many of the items need supports.
    supported: usize,
    /// The same, as a phrase.
    pub words: String,
}

impl KitFigures {
    pub fn of(kit: &Print) -> KitFigures {
        KitFigures {
            items: kit.items.len(),
            plates: kit.plates.len(),
            grams: kit.grams().round() as u32,
            supported: kit.items.iter().filter(|item| item.supports_from_mm.is_some()).count(),
            words: kit.bulk(),
        }
    }
}

impl Presentation {
    /// Whether a file of this format is one of a printer's.
    pub fn prints(&self, format: Format) -> Result<bool> {
        let is_plates = format == Format::Pack && matches!(self.printing, Printing::Kit(_));
        if is_plates && self.table.preset != Preset::Any {
            let cause = "a .zip holds a kit's plates or a tabletop's floors, and not both";
            return Err(Fault::new(cause, "write each in a call of its own").field("kit").field("tabletop"));
        }
        Ok(is_plates || matches!(format, Format::Stl | Format::ThreeMf))
    }
}

impl Folio {
    /// The display model, or the kit of the area that is asked for.
    pub fn print(&self, shown: &Presentation) -> Result<Print> {
        match (shown.printing, &shown.table.area) {
            (Printing::Whole(showpiece), _) => showpiece.of(&self.castle),
            (Printing::Kit(kit), Area::Castle) => kit.of(&self.castle),
            (Printing::Kit(kit), area) => {
                let pieces = area.find(&self.castle)?.pieces;
                kit.of_some(&self.castle, &|piece| pieces.contains(&piece.id))
            }
        }
    }
}

/// An STL has no names in it, so a kit's items are also written one to a file. A slicer takes one plate at a time.
pub fn printer_files(print: &Print, file_name: &str, format: Format) -> Export {
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let guide = |name: String| print.guide.clone().map(|guide| (name, guide.into_bytes()));
    let plates = |before: &str| {
        let list = print.guide.is_some().then(|| (format!("{before}plates.txt"), print.plate_list().into_bytes()));
        let plates = print.plate_files().into_iter().map(|(name, bytes)| (format!("{before}{name}.3mf"), bytes));
        plates.chain(list).collect::<Vec<_>>()
    };
    let (bytes, mut beside) = match format {
        Format::Stl => {
            let items = print.items.iter().filter(|_| print.guide.is_some());
            (print.stl(), items.map(|item| (format!("{stem}-{}.stl", item.stem()), item.stl())).collect())
        }
        Format::ThreeMf => (print.three_mf(), plates(&format!("{stem}-"))),
        _ => {
            return Export {
                bytes: zipped("", &[plates(""), Vec::from_iter(guide("guide.svg".into()))].concat()),
                beside: Vec::new(),
            };
        }
    };
    beside.splice(..0, guide(format!("{stem}-{extension}-guide.svg")));
    Export { bytes, beside }
}
