//! Reading elevation files. Each reader gives a [`Survey`], which is then mended and made into a land.

mod archive;
mod ascii;
mod geotiff;
mod mend;
mod picture;
mod srtm;
mod waters;

use escalade_base::text::counted;
use escalade_base::{Fault, Result, Seed};
use glam::{DVec2, dvec2};

use crate::globe::{Placing, Projection};
use crate::land::shore;
use crate::woods::Woodland;
use crate::{Grid, Land};

/// The most cells that a file may have: nearly four of the finest SRTM tiles.
pub const MOST_CELLS: u64 = 50_000_000;
/// A value past these, such as -9999, marks missing data even if the file does not say so.
const HEIGHTS_M: std::ops::RangeInclusive<f32> = -9000.0..=70_000.0;
const CELLS_M: std::ops::RangeInclusive<f64> = 0.01..=20_000.0;
/// In cells as fine as this, heights in whole metres show as terraces.
const FINE_CELL_M: f64 = 15.0;
const FORMATS: &str =
    "give an ESRI ASCII grid (.asc), an SRTM tile (.hgt), a GeoTIFF (.tif) or a height map (.png, .r16)";
/// No land on the earth has more relief.
const MOST_RELIEF_M: f32 = 9000.0;

/// What the user says of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// The width of a cell. A height map needs it, and for other files it replaces their own.
    pub cell_m: Option<f64>,
    /// The heights of black and of white in a grey height map, or of any other file's lowest and highest cells.
    pub heights_m: Option<(f64, f64)>,
    /// The level of the sea, if not 0.
    pub sea_m: Option<f64>,
}

/// What a file holds.
#[derive(Default)]
struct Survey {
    columns: usize,
    rows: usize,
    /// The north row first, with NaN for a void.
    heights: Vec<f32>,
    /// The value of white, if these are a picture's greys and not yet metres.
    white: Option<f32>,
    /// In degrees if the projection is, or else in metres.
    cell: Option<DVec2>,
    /// The projection, and the outer south-west corner in its units.
    place: Option<(Projection, DVec2)>,
    /// The step from one height to the next, where it is coarse enough to show as terraces.
    step_m: Option<f32>,
    notes: Vec<String>,
}

impl Land {
    /// How the names of elevation files end. The last two are archives of the others.
    pub const EXTENSIONS: [&str; 9] = ["asc", "hgt", "tif", "tiff", "r16", "raw", "png", "zip", "gz"];

    /// Whether this is a sound elevation file, which lacks at most its scale.
    pub fn check(file_name: &str, bytes: &[u8]) -> Result<()> {
        let options = ReadOptions { cell_m: Some(1.0), ..ReadOptions::default() };
        survey(file_name, bytes, &options).map(drop).map_err(|fault| fault.in_file(file_name))
    }

    /// Reads an elevation file. Its format is told from its contents, or from its name if it has no header.
    pub fn read(file_name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Land> {
        options.check()?;
        let land = survey(file_name, bytes, options).and_then(|survey| survey.into_land(file_name, options));
        land.map_err(|fault| fault.in_file(file_name))
    }
}

impl ReadOptions {
    fn check(&self) -> Result<()> {
        let is_height = |metres: f64| HEIGHTS_M.contains(&(metres as f32));
        if let Some(cell_m) = self.cell_m.filter(|cell_m| !CELLS_M.contains(cell_m)) {
            let remedy = format!("give from {} to {} metres", CELLS_M.start(), CELLS_M.end());
            return Err(Fault::new(format!("a cell cannot be {cell_m} m wide"), remedy).field("cell"));
        }
        if let Some((low, high)) =
            self.heights_m.filter(|&(low, high)| !(is_height(low) && is_height(high) && low < high))
        {
            let remedy = "give the lowest and then the highest, in metres, such as 0 and 400";
            return Err(Fault::new(format!("heights cannot run from {low} up to {high}"), remedy).field("heights"));
        }
        if let Some(sea_m) = self.sea_m.filter(|&sea_m| !is_height(sea_m)) {
            return Err(Fault::new(format!("the sea cannot lie at {sea_m} m"), "give its level in metres").field("sea"));
        }
        Ok(())
    }
}

fn survey(file_name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Survey> {
    match archive::unpack(file_name, bytes)? {
        Some((name, bytes)) => unpacked(&name, &bytes, options).map_err(|fault| fault.at(name)),
        None => unpacked(file_name, bytes, options),
    }
}

fn unpacked(file_name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Survey> {
    let name = file_name.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    match bytes {
        [] => Err(Fault::new("the file is empty", FORMATS)),
        [0x89, b'P', b'N', b'G', ..] => picture::png(bytes),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => geotiff::read(bytes),
        _ if name.ends_with(".hgt") => srtm::read(&name, bytes),
        _ if name.ends_with(".r16") || name.ends_with(".raw") => picture::raw(bytes),
        _ => ascii::read(bytes, options),
    }
}

/// The least and the most, voids aside.
fn extremes(heights: &[f32]) -> (f32, f32) {
    heights.iter().fold((f32::MAX, f32::MIN), |(least, most), &height| (least.min(height), most.max(height)))
}

/// Moves heights from one range to another, and returns what a step of 1 has become.
fn stretch(heights: &mut [f32], (least, most): (f32, f32), (low_m, high_m): (f64, f64)) -> f32 {
    let step_m = if most > least { (high_m - low_m) / f64::from(most - least) } else { 0.0 };
    heights.iter_mut().for_each(|height| *height = (low_m + f64::from(*height - least) * step_m) as f32);
    step_m as f32
}

/// The number of cells, checked before any memory is taken for them.
fn cell_count(columns: u64, rows: u64) -> Result<usize> {
    let size = format!("the grid is {columns} by {rows} cells");
    if columns < 2 || rows < 2 {
        Err(Fault::new(format!("{size}, which is too small"), "use a file of at least 2 by 2 cells"))
    } else if columns.saturating_mul(rows) > MOST_CELLS {
        let cause = format!("{size}, and the limit is {} million", MOST_CELLS / 1_000_000);
        Err(Fault::new(cause, "crop it to the part you need, or resample it with larger cells"))
    } else {
        Ok((columns * rows) as usize)
    }
}

impl Survey {
    fn into_land(mut self, file_name: &str, options: &ReadOptions) -> Result<Land> {
        let (cell_m, placing) = self.scale(options)?;
        self.greys_to_metres(options)?;
        self.flip();
        let Survey { columns, rows, heights: mut values, white, step_m, mut notes, .. } = self;
        values.iter_mut().filter(|height| !HEIGHTS_M.contains(height)).for_each(|height| *height = f32::NAN);
        let mut heights = Grid { columns, rows, cell_m, first: cell_m / 2.0, values };

        let void_count = heights.values.iter().filter(|height| height.is_nan()).count();
        if void_count == heights.values.len() {
            return Err(Fault::new(
                "every cell is void",
                "check the file's no-data value, or use one that covers land",
            ));
        }
        let is_whole = |height: &f32| height.is_nan() || height.fract() == 0.0;
        let mut step_m = step_m
            .or_else(|| (cell_m.min_element() <= FINE_CELL_M && heights.values.iter().all(is_whole)).then_some(1.0));
        let spikes = mend::level_spikes(&mut heights, step_m.unwrap_or(0.0));
        if spikes > 0 {
            notes.push(format!("levelled {}", counted(spikes, "one-cell spike or pit", "one-cell spikes or pits")));
        }
        if let Some(heights_m) = options.heights_m.filter(|_| white.is_none()) {
            let (least, most) = extremes(&heights.values);
            let scale = stretch(&mut heights.values, (least, most), heights_m);
            step_m = step_m.map(|step_m| step_m * scale);
            notes.push(format!(
                "the file's heights, {least} to {most}, are read as {} to {} m",
                heights_m.0, heights_m.1
            ));
        }
        let waters = waters::find(&heights, options.sea_m.unwrap_or(0.0), step_m.is_some(), &mut notes)?;
        let voids = (void_count > 0).then(|| heights.distances_from_voids());
        if void_count > 0 {
            notes.push(format!(
                "{} no height, and nothing is built there",
                counted(void_count as u64, "cell has", "cells have")
            ));
            mend::fill_voids(&mut heights);
        }
        if let Some(step_m) = step_m {
            mend::smooth_steps(&mut heights, step_m);
        }
        // The file seeds its own woods, so that every castle built on it sees the same ones.
        let mark =
            heights.values.iter().fold(0_u64, |mark, height| mark.rotate_left(7).wrapping_add(height.to_bits().into()));
        let woodland = Woodland::new(Seed::from(mark).stream("woods"), 0.35, None);
        let (file, shore) = (Some(file_name.to_owned()), shore(&heights, &waters));
        let land = Land { country: None, file, heights, waters, shore, voids, cliff: None, woodland, placing, notes };
        land.check_room()?;
        Ok(land)
    }

    fn greys_to_metres(&mut self, options: &ReadOptions) -> Result<()> {
        let Some(white) = self.white else { return Ok(()) };
        let (least, most) = extremes(&self.heights);
        let step_m = match options.heights_m {
            Some(heights_m) => stretch(&mut self.heights, (0.0, white), heights_m),
            None if most - least > MOST_RELIEF_M => {
                let cause = format!("its greys run from {least} to {most}, which cannot be metres");
                return Err(Fault::new(cause, "give the heights of black and white").field("heights"));
            }
            None => {
                self.notes.push(
                    "a pixel's value is read as metres; give the heights of black and white for another scale".into(),
                );
                1.0
            }
        };
        self.step_m = (white < 256.0).then_some(step_m);
        Ok(())
    }

    /// Puts the rows in the opposite order.
    fn flip(&mut self) {
        self.heights.reverse();
        self.heights.chunks_mut(self.columns).for_each(<[f32]>::reverse);
    }

    /// A cell's size in metres, and the land's place on the globe if that is known.
    fn scale(&mut self, options: &ReadOptions) -> Result<(DVec2, Option<Placing>)> {
        if let Some(cell_m) = options.cell_m {
            if self.cell.is_some() {
                self.notes.push(format!("cells are {cell_m} m, as was asked, in place of the file's own size"));
            }
            return Ok((DVec2::splat(cell_m), None));
        }
        let remedy = "give the width of a cell, in metres";
        let cell = self.cell.ok_or_else(|| Fault::new("the file has no scale", remedy).field("cell"))?;
        let size = cell * dvec2(self.columns as f64, self.rows as f64);
        let in_degrees = self.place.as_ref().is_some_and(|(projection, _)| projection.is_in_degrees());
        let placing = self.place.take().and_then(|(projection, south_west)| Placing::new(projection, south_west, size));
        let cell_m = placing.as_ref().map_or(cell, |placing| cell * placing.metres_per_unit);
        if !(CELLS_M.contains(&cell_m.x) && CELLS_M.contains(&cell_m.y)) {
            let limits = format!("not from {} to {} m", CELLS_M.start(), CELLS_M.end());
            return Err(Fault::new(format!("the file's cells are {} by {} m, {limits}", cell_m.x, cell_m.y), remedy)
                .field("cell"));
        }
        if in_degrees {
            self.notes.push(format!("cell size read as degrees: {:.1} m east by {:.1} m north", cell_m.x, cell_m.y));
        }
        Ok((cell_m, placing))
    }
}
