//! One floor, made ready for a tabletop and held within its limits.

use escalade_base::{Fault, Result};
use escalade_castle::{Castle, PartId};
use escalade_map::{BattleMap, Frame, JPEG_QUALITY, Look, Options};
use escalade_scenery::Ambience;

use crate::barriers::MOST_SEGMENTS;
use crate::lights::{Light, lights};
use crate::{Area, Barriers, Extent, Preset};

/// The second is tried before the squares are made smaller.
const JPEG_QUALITIES: [u8; 2] = [JPEG_QUALITY, 60];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub area: Area,
    pub preset: Preset,
    /// With none, the most that suits the preset.
    pub pixels_per_square: Option<u32>,
    pub look: Look,
    pub grid: bool,
    /// A scene's picture is painted by day, and the light sets how dark the tabletop makes it.
    pub ambience: Ambience,
    /// Leaves the strongroom empty, and leaves out secret doors and all behind them.
    pub players: bool,
    /// The doors that start locked.
    pub locked: Vec<PartId>,
}

impl Request {
    pub(crate) fn by_day(&self) -> Request {
        Request { ambience: Ambience { light: escalade_scenery::Light::Day, ..self.ambience }, ..self.clone() }
    }

    pub(crate) fn options(&self) -> Options {
        let Request { look, grid, players, ambience, .. } = *self;
        Options { look, grid, players, ambience, ..Options::default() }
    }
}

pub struct Scene<'a> {
    pub(crate) request: &'a Request,
    pub(crate) name: String,
    pub(crate) frame: Frame,
    pub(crate) pixels_per_square: u32,
    pub(crate) barriers: Barriers,
    pub(crate) lights: Vec<Light>,
    pub(crate) secret_doors: Vec<PartId>,
    /// A JPEG file.
    pub picture: Vec<u8>,
}

impl<'a> Scene<'a> {
    /// For [`Scene::universal`].
    pub fn for_universal(castle: &Castle, storey: i8, request: &'a Request) -> Result<Scene<'a>> {
        Scene::of(castle, storey, request, &request.area.find(castle)?, false)
    }

    /// For [`Scene::foundry`].
    pub fn for_foundry(castle: &Castle, storey: i8, request: &'a Request) -> Result<Scene<'a>> {
        Scene::of(castle, storey, request, &request.area.find(castle)?, true)
    }

    pub(crate) fn of(
        castle: &Castle,
        storey: i8,
        request: &'a Request,
        extent: &Extent,
        is_foundry: bool,
    ) -> Result<Scene<'a>> {
        extent.check_storey(storey)?;
        let castle = &*castle.as_shown(request.players);
        let frame = if request.preset.is_square() && !is_foundry { extent.frame.squared() } else { extent.frame };
        let slits = is_foundry || request.preset.has_windows();
        let barriers = Barriers::of(castle, storey, &frame, slits);
        if barriers.segments() > MOST_SEGMENTS {
            let cause =
                format!("this floor has {} lengths of wall, and tabletops take {MOST_SEGMENTS}", barriers.segments());
            return Err(too_much(cause, ""));
        }
        let (pixels_per_square, picture) = paint(castle, storey, &frame, &request.by_day())?;
        let name = extent.title(castle, storey);
        let secret_doors = castle.parts.iter().filter(|part| part.is_secret_door()).map(|part| part.id).collect();
        Ok(Scene {
            request,
            name,
            secret_doors,
            lights: lights(castle, storey, &frame),
            frame,
            pixels_per_square,
            barriers,
            picture,
        })
    }
}

/// A floor's picture alone, as a JPEG file, with its light painted in.
pub fn picture(castle: &Castle, storey: i8, request: &Request) -> Result<Vec<u8>> {
    let extent = request.area.find(castle)?;
    extent.check_storey(storey)?;
    paint(castle, storey, &extent.frame, request).map(|(_, file)| file)
}

/// The best picture that the preset can take, and the size of its squares.
fn paint(castle: &Castle, storey: i8, frame: &Frame, request: &Request) -> Result<(u32, Vec<u8>)> {
    let (preset, squares) = (request.preset, frame.squares[0].max(frame.squares[1]));
    let most_pixels = preset.longest_side() / squares;
    let sizes: Vec<u32> =
        request.pixels_per_square.map_or_else(|| preset.pixels(squares).collect(), |pixels| vec![pixels]);
    let asked = sizes.first().copied().unwrap_or(Preset::LEAST_PIXELS);
    if asked > most_pixels {
        let cause = format!(
            "{squares} squares of {asked} pixels are past the {} pixels a side that the `{preset}` preset allows",
            preset.longest_side()
        );
        let fitting = Some(most_pixels).filter(|&pixels| pixels >= Preset::LEAST_PIXELS);
        let fewer = fitting.map(|pixels| format!("use {pixels} pixels to a square, or "));
        return Err(too_much(cause, &fewer.unwrap_or_default()).suggest("pixels", fitting));
    }
    let options = request.options();
    let megabytes = preset.megabytes().unwrap_or(usize::MAX);
    for &pixels in &sizes {
        let picture = BattleMap::new(castle, storey, frame, pixels, &options)?;
        let mut files = JPEG_QUALITIES.into_iter().map(|quality| picture.jpeg(quality));
        if let Some(file) = files.find(|file| file.len().div_ceil(1_000_000) <= megabytes) {
            return Ok((pixels, file));
        }
    }
    let freer = request
        .pixels_per_square
        .map_or("", |_| "leave out the pixels to a square, so that a size that fits is found, or ");
    let cause = format!("the picture is larger than the {megabytes} MB that the `{preset}` preset allows");
    Err(too_much(cause, freer))
}

/// `other` is another remedy, ending in "or ".
fn too_much(cause: String, other: &str) -> Fault {
    Fault::new(cause, format!("{other}show one ward or building")).field("ward").field("building")
}
