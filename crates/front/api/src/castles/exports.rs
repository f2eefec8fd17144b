//! A castle's files: to download, or to keep.

use crate::folio::{Depiction, Export, Folio, Format, KitFigures, Presentation, Print, Printing, Table};
use escalade_base::{Fault, Result};
use escalade_map::Look;
use escalade_mesh::{Detail, Kit};
use escalade_pdf::Paper;
use escalade_scenery::{Light, Season};
use escalade_vtt::{Area, Preset, zipped};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::spec::CastleSpec;
use crate::store::slug;
use crate::word::{Word, look_up};
use crate::{App, Call, FileName, Reply};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    castle: CastleSpec,
    /// A file's extension.
    format: String,
    players: bool,
    d20: bool,
    lonlat: bool,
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
    /// Such as `220x220x250`.
    bed: Option<String>,
    detail: Word<Detail>,
}

impl Asked {
    fn presentation(&self) -> Result<Presentation> {
        let area = self.ward.clone().map(Area::Ward).or_else(|| self.building.clone().map(Area::Building));
        let kit = self.kit.map(|mm| -> Result<Kit> {
            let no_scale = |_| Fault::new(format!("there is no kit for {mm} mm figures"), "give 6, 10, 15 or 28");
            let bed = self.bed.as_deref().map(str::parse).transpose().map_err(|fault: Fault| fault.field("bed"))?;
            Ok(Kit { bed: bed.unwrap_or_default(), ..Kit::at(mm.to_string().parse().map_err(no_scale)?) })
        });
        Ok(Presentation {
            players: self.players,
            d20: self.d20,
            lonlat: self.lonlat,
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
            printing: kit.transpose()?.map(Printing::Kit).unwrap_or_default(),
            detail: self.detail.0,
        })
    }
}

pub(super) fn export(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.read()?;
    let (extension, format) = (&asked.format, look_up("format", &asked.format, Format::BY_EXTENSION)?);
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
    Ok(Reply::File { name: format!("{stem}-{}.zip", slug(extension)), bytes: zipped("", &beside) })
}

/// What a kit would come to, before it is asked for.
pub(super) fn kit(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["castle", "kit", "bed", "ward", "building"])?.read()?;
    let asked = Asked { kit: asked.kit.or(Some(28)), ..asked };
    Reply::json(&KitFigures::of(&app.castle(&asked.castle)?.print(&asked.presentation()?)?))
}

/// The castle's name, and a word for each choice that shapes this format, so that files that differ have different
/// names.
fn stem(Folio { castle, .. }: &Folio, format: Format, shown: &Presentation) -> Result<String> {
    let (table, is_pdf) = (&shown.table, format == Format::Pdf);
    let is_picture = matches!(format, Format::Svg | Format::Png) || is_pdf && table.print == Print::Map;
    let prints = shown.prints(format)?;
    let is_scene = matches!(format, Format::UniversalVtt | Format::Foundry | Format::Pack | Format::Jpeg) && !prints;
    let is_battle_map = is_scene || is_pdf && table.print == Print::Tiles;
    let has_maps = is_picture || is_scene || is_pdf || format == Format::Html;
    let view = match shown.view {
        Depiction::Floor(storey) if is_picture || is_battle_map => Some(escalade_map::storey_name(storey)),
        Depiction::BirdsEye { .. } if is_picture => Some("view".into()),
        _ => None,
    };
    let kit = match shown.printing {
        Printing::Kit(kit) if prints => Some(format!("kit {}", kit.scale)),
        _ => None,
    };
    let words = [
        Some(castle.name.clone()),
        if is_battle_map || kit.is_some() { table.area.find(castle)?.name.map(String::from) } else { None },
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
        (format == Format::Glb && shown.detail != Detail::High).then(|| shown.detail.to_string()),
        (shown.lonlat && format == Format::GeoJson).then(|| "lonlat".into()),
        shown.players.then(|| "players".into()),
    ];
    Ok(words.iter().flatten().map(|word| slug(word)).collect::<Vec<_>>().join("-"))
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
