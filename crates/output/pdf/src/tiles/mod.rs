//! The battle map at true table scale, over as many pages as it takes.

mod index;
mod lattice;

use std::ops::RangeInclusive;

use escalade_base::{Fault, Result};
use escalade_castle::Castle;
use escalade_map::{Look, Options, battle_map};
use escalade_scenery::Ambience;
use escalade_terrain::{Bounds, DVec2, dvec2};
use escalade_vtt::Area;

use crate::colour::{FAINT, INK, WHITE};
use crate::page::{Mark, Page, rectangle};
use crate::picture::Graphic;
use crate::run::Style;
use crate::{Paper, pdf};
use lattice::{Lattice, OVERLAP_MM, Tile};

/// The sizes that a square of 1.5 m may be printed at.
pub const SQUARES_MM: RangeInclusive<f64> = 4.0..=60.0;
const MOST_TILES: usize = 300;
const PIXELS_A_MM: f64 = 5.0;
const NOTE: Style = Style::points(8.0).coloured(FAINT);

#[derive(Clone, Debug, PartialEq)]
pub struct Tiling {
    pub area: Area,
    pub storey: i8,
    /// Within [`SQUARES_MM`].
    pub square_mm: f64,
    pub paper: Paper,
    pub look: Look,
    pub grid: bool,
    pub ambience: Ambience,
}

/// An index page, then a page for each tile that has something of the castle on it.
pub fn tiles(castle: &Castle, tiling: &Tiling) -> Result<Vec<u8>> {
    if !SQUARES_MM.contains(&tiling.square_mm) {
        let remedy = format!("give from {} to {} mm; 25.4 suits 28 mm figures", SQUARES_MM.start(), SQUARES_MM.end());
        return Err(Fault::new(format!("a square cannot be {} mm", tiling.square_mm), remedy).field("square"));
    }
    let extent = tiling.area.find(castle)?;
    extent.check_storey(tiling.storey)?;
    let lay = |square_mm: f64| Lattice::over(castle, extent.frame, square_mm, tiling.paper);
    let lattice = lay(tiling.square_mm);
    if lattice.tiles.len() > MOST_TILES {
        let mut smaller = (*SQUARES_MM.start() as u32..=tiling.square_mm as u32).rev();
        let fitting = smaller.find(|&square_mm| lay(square_mm.into()).tiles.len() <= MOST_TILES);
        let smaller = fitting.map_or(String::new(), |square_mm| format!("use squares of {square_mm} mm, or "));
        let cause = format!("the map would take {} pages, and the most is {MOST_TILES}", lattice.tiles.len());
        let fault = Fault::new(cause, format!("{smaller}show one ward or building"));
        return Err(fault.suggest("square", fitting).field("ward").field("building"));
    }
    let title = extent.title(castle, tiling.storey);
    // It lies on the table, where the players see it.
    let options = Options {
        look: tiling.look,
        grid: tiling.grid,
        ambience: tiling.ambience,
        players: true,
        ..Options::default()
    };
    let paint = |frame, pixels: f64| battle_map(castle, tiling.storey, &frame, pixels.round() as u32, &options);
    let whole = paint(extent.frame, index::pixels_per_square(&extent.frame))?;
    let mut pages = vec![index::page(&title, Graphic::painted(&whole), &lattice, tiling.paper)];
    for &tile in &lattice.tiles {
        let frame = lattice.frame_with_overlap(tile);
        let picture = Graphic::painted(&paint(frame, tiling.square_mm * PIXELS_A_MM)?);
        let size = dvec2(frame.squares[0].into(), frame.squares[1].into()) * tiling.square_mm;
        let bounds = rectangle(lattice.on_page(tile).min, size);
        pages.push(page(&title, Mark::Graphic { picture, bounds, turned: false }, &lattice, tile));
    }
    Ok(pdf::write(&title, &pages))
}

fn page(title: &str, picture: Mark, lattice: &Lattice, tile: Tile) -> Page {
    let (mut page, own) = (Page::new(lattice.page), lattice.on_page(tile));
    // The picture is of whole squares, so it is covered beyond the overlap.
    let shown = own.max + OVERLAP_MM;
    let covers = [dvec2(shown.x, 0.0), dvec2(0.0, shown.y)].map(|min| Bounds { min, max: 2.0 * page.size });
    page.marks.push(picture);
    page.marks.extend(covers.map(|bounds| Mark::Fill { bounds, colour: WHITE }));
    for corner in [own.min, dvec2(own.max.x, own.min.y), own.max, dvec2(own.min.x, own.max.y)] {
        page.marks.extend(cross(corner));
    }
    let [right, below] = [[1, 0], [0, 1]].map(|step| lattice.beside(tile, step));
    page.marks.extend(right.iter().flat_map(|_| dashes(dvec2(own.max.x, own.min.y), own.max)));
    page.marks.extend(below.iter().flat_map(|_| dashes(dvec2(own.min.x, own.max.y), own.max)));

    let sides = [("left", [-1, 0]), ("above", [0, -1]), ("right", [1, 0]), ("below", [0, 1])];
    let neighbours = sides.iter().filter_map(|(side, step)| Some(format!("{side} {}", lattice.beside(tile, *step)?)));
    let (foot, y) = (page.printable(), page.printable().max.y - 2.0);
    page.marks.push(Style::points(13.0).bold().set(&tile.to_string()).starting(dvec2(foot.min.x, y)));
    page.marks.push(NOTE.set(&neighbours.collect::<Vec<_>>().join("  ·  ")).starting(dvec2(foot.min.x + 14.0, y)));
    page.marks.push(NOTE.italic().fit(title, foot.size().x / 2.0).ending(dvec2(foot.max.x, y)));
    page.chapters.push(tile.to_string());
    page
}

/// Black on white, so that it shows on any part of the map.
fn marked(points: Vec<DVec2>) -> [Mark; 2] {
    [Mark::Line { points: points.clone(), width: 0.6, colour: WHITE }, Mark::Line { points, width: 0.2, colour: INK }]
}

fn cross(at: DVec2) -> impl Iterator<Item = Mark> {
    const ARM_MM: f64 = 3.0;
    [DVec2::X, DVec2::Y].into_iter().flat_map(move |way| marked(vec![at - way * ARM_MM, at + way * ARM_MM]))
}

fn dashes(from: DVec2, to: DVec2) -> impl Iterator<Item = Mark> {
    const EVERY_MM: f64 = 10.0;
    let count = (from.distance(to) / EVERY_MM).ceil();
    let dash = move |nth: u32| [0.4, 0.6].map(|share| from.lerp(to, (f64::from(nth) + share) / count)).to_vec();
    (0..count as u32).flat_map(move |nth| marked(dash(nth)))
}
