//! A castle's files: to download, or to keep.

use std::io::{Cursor, Write};

use crate::folio::{Depiction, Export, Folio, Format, Modelling, Presentation, Print, Printing, Table};
use escalade_base::{Fault, Result};
use escalade_map::Look;
use escalade_mesh::{Bed, Kit};
use escalade_pdf::Paper;
use escalade_scenery::{Light, Season};
use escalade_vtt::{Area, Preset};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::spec::CastleSpec;
use crate::store::slug;
use crate::word::Word;
use crate::{App, Call, FileName, Reply};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    castle: CastleSpec,
    /// A file's extension.
    format: String,
    players: bool,
    d20: bool,
    grid: bool,
    look: Word<Look>,
    light: Word<Light>,
    time_of_year: Word<Season>,
    floor: Option<i8>,
    birds_eye: bool,
    tabletop: Word<Preset>,
    ward: Option<String>,
    building: Option<String>,
    pdf: Word<Print>,
    paper: Word<Paper>,
    /// The height of the figures, in millimetres.
    kit: Option<u8>,
}

impl Asked {
    fn presentation(&self) -> Result<Presentation> {
        let area = self.ward.clone().map(Area::Ward).or_else(|| self.building.clone().map(Area::Building));
        let kit = self.kit.map(|mm| -> Result<Kit> {
            let no_scale = |_| Fault::new(format!("there is no kit for {mm} mm figures"), "give 6, 10, 15 or 28");
            Ok(Kit { scale: mm.to_string().parse().map_err(no_scale)?, bed: Bed::default(), base_mm: None })
        });
        Ok(Presentation {
            players: self.players,
            d20: self.d20,
            view: if self.birds_eye {
                Depiction::BirdsEye { from_deg: None }
            } else {
                self.floor.map_or(Depiction::Plan, Depiction::Floor)
            },
            look: self.look.0,
            grid: self.grid,
            light: self.light.0,
            season: self.time_of_year.0,
            width_px: None,
            table: Table {
                area: area.unwrap_or_default(),
                preset: self.tabletop.0,
                print: self.pdf.0,
                paper: self.paper.0,
                ..Table::default()
            },
            modelling: Modelling {
                printing: kit.transpose()?.map(Printing::Kit).unwrap_or_default(),
                ..Modelling::default()
            },
        })
    }
}

pub(super) fn export(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.read()?;
    let known = || Format::BY_EXTENSION.iter();
    let &(extension, format) = known()
        .find(|(extension, _)| *extension == asked.format)
        .ok_or_else(|| Fault::unknown("format", &asked.format, known().map(|(extension, _)| extension)))?;
    let folio = app.castle(&asked.castle)?;
    let shown = asked.presentation()?;
    let stem = stem(&folio, format, &shown)?;
    let name = format!("{stem}.{extension}");
    let Export { bytes, mut beside } = folio.export_as(&name, format, &shown)?;
    if beside.is_empty() {
        return Ok(Reply::File { name, bytes });
    }
    // A browser hands over one file for a click.
    beside.insert(0, (name, bytes));
    let archive = zipped(&beside).expect("the files have names of their own, and go to memory");
    Ok(Reply::File { name: format!("{stem}-{}.zip", slug(extension)), bytes: archive })
}

/// The castle's name, and a word for each choice that shapes this format, so that files that differ have different
/// names.
fn stem(Folio { castle, .. }: &Folio, format: Format, shown: &Presentation) -> Result<String> {
    let (table, is_pdf) = (&shown.table, format == Format::Pdf);
    let is_picture = matches!(format, Format::Svg | Format::Png) || is_pdf && table.print == Print::Map;
    let is_scene = matches!(format, Format::UniversalVtt | Format::Foundry | Format::Pack | Format::Jpeg);
    let is_battle_map = is_scene || is_pdf && table.print == Print::Tiles;
    let has_maps = is_picture || is_scene || is_pdf || format == Format::Html;
    let view = match shown.view {
        Depiction::Floor(storey) if is_picture || is_battle_map => Some(escalade_map::storey_name(storey)),
        Depiction::BirdsEye { .. } if is_picture => Some("view".into()),
        _ => None,
    };
    let kit = match shown.modelling.printing {
        Printing::Kit(kit) if matches!(format, Format::Stl | Format::ThreeMf) => Some(format!("kit {}", kit.scale)),
        _ => None,
    };
    let words = [
        Some(castle.name.clone()),
        if is_battle_map { table.area.find(castle)?.name.map(String::from) } else { None },
        view,
        kit,
        (is_pdf && table.print != Print::Map).then(|| format!("{:?}", table.print)),
        (is_pdf && table.paper != Paper::default()).then(|| table.paper.to_string()),
        (is_scene && table.preset != Preset::default()).then(|| table.preset.to_string()),
        (has_maps && shown.light != Light::Day).then(|| shown.light.to_string()),
        ((has_maps || format == Format::Glb) && shown.season != Season::Summer).then(|| shown.season.to_string()),
        (has_maps && shown.grid).then(|| "grid".into()),
        (has_maps && shown.look == Look::Print).then(|| "ink".into()),
        (shown.d20
            && (matches!(format, Format::Html | Format::Markdown | Format::Pack)
                || is_pdf && table.print == Print::Booklet))
            .then(|| "d20".into()),
        shown.players.then(|| "players".into()),
    ];
    Ok(words.iter().flatten().map(|word| slug(word)).collect::<Vec<_>>().join("-"))
}

fn zipped(files: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1)))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Saving {
    #[serde(default)]
    castle: CastleSpec,
    /// An earlier save of this castle, which is replaced unless something else has changed it.
    over: Option<SavedCastle>,
}

#[derive(Serialize, Deserialize, TS)]
pub(super) struct SavedCastle {
    file: FileName,
    stamp: String,
}

pub(super) fn save(app: &mut App, call: &Call) -> Result<Reply> {
    let Saving { castle, over } = call.read()?;
    let (folio, store) = (app.castle(&castle)?, &app.store);
    let earlier = over.and_then(|over| {
        let stamp = store.stamp(&over.file).filter(|stamp| stamp.to_string() == over.stamp)?;
        // The file that the castle is made from must stay as it is.
        (castle.file.as_deref() != Some(over.file.as_str().as_ref())).then_some((over.file, stamp))
    });
    let file = match earlier {
        Some((file, stamp)) => {
            store.open(&file, Folio::open)?;
            store.replace(&file, Some(stamp), &folio.save()).map(|_| file)?
        }
        None => store.keep_as(&folio.castle.name, &folio.save())?,
    };
    Reply::json(&SavedCastle { stamp: store.find(&file)?.to_string(), file })
}
