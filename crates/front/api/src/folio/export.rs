//! Picks the writer for each of a castle's formats.

use escalade_base::Result;
use escalade_map::{Look, Sheet};
use escalade_mesh::{Contents, Detail, Painting, Palette};
use escalade_planner::plan::Plan;
use escalade_reports::gazetteer;
use escalade_scenery::Ambience;

use crate::folio::{Depiction, Export, Folio, Format, Presentation, geojson, printer_files};

/// Maps are made of lines, and the bird's-eye view of pixels.
enum Drawing {
    Map(Sheet),
    BirdsEye(Painting),
}

impl Folio {
    /// The one file, without any that would lie beside it.
    pub fn export(&self, format: Format, shown: &Presentation) -> Result<Vec<u8>> {
        self.export_as("castle", format, shown).map(|export| export.bytes)
    }

    /// Files that go beside this one take their names from `file_name`.
    pub fn export_as(&self, file_name: &str, format: Format, shown: &Presentation) -> Result<Export> {
        let bytes = match format {
            Format::UniversalVtt => return self.universal_vtt(file_name, shown),
            Format::Foundry => return self.foundry_scene(file_name, shown),
            Format::Stl | Format::ThreeMf => return Ok(printer_files(&self.print(shown)?, file_name, format)),
            Format::Pack if shown.prints(format)? => return Ok(printer_files(&self.print(shown)?, file_name, format)),
            Format::Glb => self.glb(shown, false),
            Format::Jpeg => self.battle_picture(shown)?,
            Format::Nav => escalade_mesh::walk_graph(&self.castle.as_shown(shown.players)),
            Format::Pack if shown.table.preset.is_module() => self.foundry_module(shown, None)?,
            Format::Pack => self.pack(shown)?,
            Format::Pdf => self.pdf(shown)?,
            Format::Json => shown.whole(|| self.save())?,
            Format::GeoJson if shown.lonlat => geojson::geojson_in_degrees(&self.castle, shown.players)?,
            Format::GeoJson => geojson(&self.castle, shown.players),
            Format::Plan => shown.whole(|| Plan::whole(&self.castle).to_toml().into_bytes())?,
            Format::Svg => self.svg(shown)?.into_bytes(),
            Format::Png => match self.draw(shown)? {
                Drawing::Map(sheet) => escalade_map::png(&sheet.svg, shown.width_px.unwrap_or(sheet.png_width()))?,
                Drawing::BirdsEye(picture) => picture.png(),
            },
            Format::Html => self.gazetteer(shown, true).html().into_bytes(),
            Format::Markdown => self.gazetteer(shown, false).markdown().into_bytes(),
        };
        Ok(Export { bytes, beside: Vec::new() })
    }

    pub(crate) fn gazetteer(&self, shown: &Presentation, has_pictures: bool) -> escalade_document::Document {
        let mut document = match has_pictures {
            true => gazetteer::document(&self.castle, &self.lore, &self.map_options(shown)),
            false => gazetteer::text(&self.castle, &self.lore, shown.players),
        };
        if shown.d20 {
            escalade_reports::d20::convert(&mut document, &self.lore, shown.players);
        }
        document
    }

    /// A `sealed` one is to be seen from outside.
    pub(crate) fn glb(&self, shown: &Presentation, sealed: bool) -> Vec<u8> {
        let (detail, ambience) = (shown.detail, self.ambience(shown));
        let contents = Contents { detail, furnished: detail != Detail::Low, sealed, players: shown.players, ambience };
        escalade_mesh::glb(&self.castle, &contents)
    }

    pub(crate) fn ambience(&self, shown: &Presentation) -> Ambience {
        Ambience { light: shown.light, season: shown.season, livery: self.lore.arms.livery() }
    }

    pub(crate) fn svg(&self, shown: &Presentation) -> Result<String> {
        Ok(match self.draw(shown)? {
            Drawing::Map(sheet) => sheet.svg,
            Drawing::BirdsEye(picture) => picture.svg(&self.castle.name),
        })
    }

    fn draw(&self, shown: &Presentation) -> Result<Drawing> {
        match shown.view {
            Depiction::Plan => Ok(Drawing::Map(escalade_map::plan(&self.castle, &self.map_options(shown)))),
            Depiction::Floor(storey) => {
                escalade_map::floor(&self.castle, storey, &self.map_options(shown)).map(Drawing::Map)
            }
            Depiction::BirdsEye { from_deg } => {
                let palette = match shown.look {
                    Look::Colour => Palette::Colour,
                    Look::Print => Palette::BlackAndWhite,
                };
                let width_px = shown.width_px.unwrap_or(escalade_mesh::BirdsEye::default().width_px);
                let view = escalade_mesh::BirdsEye {
                    width_px,
                    bearing_deg: from_deg,
                    palette,
                    ambience: self.ambience(shown),
                };
                escalade_mesh::birds_eye(&self.castle, &view).map(Drawing::BirdsEye)
            }
        }
    }

    pub(crate) fn map_options(&self, shown: &Presentation) -> escalade_map::Options {
        escalade_map::Options {
            look: shown.look,
            grid: shown.grid,
            ambience: self.ambience(shown),
            players: shown.players,
            arms: Some(self.lore.arms.svg()),
            marks: gazetteer::marks(&self.castle, &self.lore),
            ..escalade_map::Options::default()
        }
    }
}
