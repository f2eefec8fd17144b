//! A castle for the table: battle maps for virtual tabletops, and PDFs for paper.

use escalade_base::Result;
use escalade_document::{Block, Picture};
use escalade_lore::Hours;
use escalade_pdf::Tiling;
use escalade_vtt::{Request, Scene};

use crate::folio::{Depiction, Export, Folio, Format, Presentation, Print, Table};

/// Enough for the width of a page.
const VIEW_PX: u32 = 1400;
const MM_AN_INCH: f64 = 25.4;

impl Folio {
    pub(crate) fn universal_vtt(&self, file_name: &str, shown: &Presentation) -> Result<Export> {
        let request = self.request(shown);
        let scene = Scene::for_universal(&self.castle, shown.storey().unwrap_or(0), &request)?;
        let bytes = scene.universal();
        Ok(Export {
            bytes,
            beside: Vec::from_iter((!scene.holds_picture()).then(|| (picture_name(file_name), scene.picture))),
        })
    }

    pub(crate) fn foundry_scene(&self, file_name: &str, shown: &Presentation) -> Result<Export> {
        let (request, picture) = (self.request(shown), picture_name(file_name));
        let scene = Scene::for_foundry(&self.castle, shown.storey().unwrap_or(0), &request)?;
        Ok(Export { bytes: scene.foundry(&picture), beside: vec![(picture, scene.picture)] })
    }

    pub(crate) fn battle_picture(&self, shown: &Presentation) -> Result<Vec<u8>> {
        escalade_vtt::picture(&self.castle, shown.storey().unwrap_or(0), &self.request(shown))
    }

    /// With `players`, the papers are the players' alone.
    pub(crate) fn pack(&self, shown: &Presentation) -> Result<Vec<u8>> {
        let plain =
            Presentation { look: shown.look, players: shown.players, d20: shown.d20, ..Presentation::default() };
        let papers = vec![
            ("gazetteer.html".to_owned(), self.export(Format::Html, &plain)?),
            ("players-map.png".to_owned(), self.export(Format::Png, &Presentation { players: true, ..plain })?),
        ];
        escalade_vtt::pack(&self.castle, shown.storey(), &self.request(shown), papers)
    }

    pub(crate) fn pdf(&self, shown: &Presentation) -> Result<Vec<u8>> {
        let Table { area, print, paper, square_mm, .. } = shown.table.clone();
        match print {
            Print::Map => escalade_pdf::poster(&self.castle.name, &self.svg(shown)?, paper),
            Print::Booklet => self.booklet(shown),
            Print::Tiles => {
                let (storey, square_mm) = (shown.storey().unwrap_or(0), square_mm.unwrap_or(MM_AN_INCH));
                let tiling = Tiling {
                    area,
                    storey,
                    square_mm,
                    paper,
                    look: shown.look,
                    grid: shown.grid,
                    ambience: self.ambience(shown),
                };
                escalade_pdf::tiles(&self.castle, &tiling)
            }
        }
    }

    /// The gazetteer, with the view before it and a plan of each whole floor after its map.
    fn booklet(&self, shown: &Presentation) -> Result<Vec<u8>> {
        let options = self.map_options(shown);
        let mut document = self.gazetteer(shown, true);
        let floor = |storey: i8| {
            let sheet = escalade_map::floor(&self.castle, storey, &options)?;
            Ok(Block::Figure(Picture::svg(escalade_map::storey_name(storey), &sheet.svg)))
        };
        let floors = escalade_map::storeys(&self.castle).into_iter().map(floor).collect::<Result<_>>()?;
        let map =
            document.blocks.iter().position(|block| matches!(block, Block::Section(section) if section.id == "map"));
        document.blocks.insert(map.map_or(0, |map| map + 1), Block::section("floors", "Floors", floors));
        let view = self.svg(&Presentation {
            view: Depiction::BirdsEye { from_deg: None },
            width_px: Some(VIEW_PX),
            ..shown.clone()
        })?;
        document.blocks.insert(0, Block::Figure(Picture::svg("", &view)));
        escalade_pdf::booklet(&document, shown.table.paper)
    }

    pub(crate) fn request(&self, shown: &Presentation) -> Request {
        let Table { area, preset, pixels_per_square, .. } = shown.table.clone();
        let locks = self.lore.secrets.locks.iter().filter(|lock| lock.hours == Hours::Always && !shown.players);
        let locked = locks.flat_map(|lock| lock.doors.iter().copied()).collect();
        Request {
            area,
            preset,
            pixels_per_square,
            look: shown.look,
            grid: shown.grid,
            ambience: self.ambience(shown),
            players: shown.players,
            locked,
        }
    }
}

/// `keep.foundry.json` has `keep.foundry.jpg`, and `keep.dd2vtt` has `keep.jpg`.
fn picture_name(file_name: &str) -> String {
    format!("{}.jpg", file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem))
}
