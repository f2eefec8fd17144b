//! Draws terrain: its relief, earthworks, roads, water and trees.

mod cliffs;
mod crags;
mod crossings;
mod fields;
mod relief;
mod roads;
mod scarps;
mod sides;
mod trees;
mod water;

pub use relief::Contours;
pub use roads::stations;
pub use scarps::{Face, Scarp, scarps};
pub use water::waters;

use escalade_castle::Castle;
use escalade_terrain::{EarthworkKind, Region, Terrain};

use crate::draw::{Canvas, Pen, Svg};

/// Draws what lies round a plan of one storey, or round the view from above. A cellar has only the earth.
pub fn under_storey(svg: &mut Svg, canvas: &Canvas, castle: &Castle, storey: Option<i8>) -> Option<Contours> {
    let contours = storey.is_none_or(|storey| storey >= 0).then(|| draw(svg, canvas, &castle.terrain, Some(castle)));
    // The ground is paled so that the rooms stand out.
    if storey.is_some() {
        svg.path(Pen::Veil, canvas.path().rectangle(canvas.window));
    }
    contours
}

/// Draws all that lies under what is built.
pub fn draw(svg: &mut Svg, canvas: &Canvas, terrain: &Terrain, castle: Option<&Castle>) -> Contours {
    let ground = &terrain.ground;
    svg.path(Pen::Meadow, canvas.path().rectangle(canvas.window));
    let contours = Contours::trace(canvas, ground);
    relief::shade(svg, canvas, ground);
    areas(svg, canvas, Pen::WoodFloor, ground.woods.iter().map(|wood| &wood.shape));
    contours.draw(svg, canvas);
    areas(svg, canvas, Pen::Unsurveyed, &ground.unknown);

    for earthwork in &terrain.earthworks {
        let pen = match earthwork.kind {
            EarthworkKind::Terrace => Pen::RockTop,
            EarthworkKind::Yard if castle.is_some_and(|castle| is_plot(castle, &earthwork.shape)) => continue,
            EarthworkKind::Yard => Pen::Lawn,
            EarthworkKind::Ramp | EarthworkKind::Path | EarthworkKind::Bridge | EarthworkKind::Ford => Pen::Road,
            EarthworkKind::DryDitch | EarthworkKind::WetDitch => continue,
        };
        areas(svg, canvas, pen, [&earthwork.shape]);
    }
    relief::mottle(svg, canvas);
    svg.path(Pen::Tufts, canvas.path().rectangle(canvas.window));
    if let Some(castle) = castle {
        fields::draw(svg, canvas, castle);
        roads::draw(svg, canvas, castle);
    }
    areas(svg, canvas, Pen::DitchBed, &uncovered(terrain, EarthworkKind::DryDitch));
    water::draw(svg, canvas, terrain);
    crossings::draw(svg, canvas, terrain);
    scarps::draw(svg, canvas, terrain, castle.map_or(&[], |castle| &castle.roads));
    trees::draw(svg, canvas, terrain, castle);
    contours
}

/// Whether a yard is only the ground under a building outside the walls.
fn is_plot(castle: &Castle, yard: &Region) -> bool {
    !castle.wards.iter().any(|ward| yard.outline.bounds().contains(ward.muster))
}

fn areas<'a>(svg: &mut Svg, canvas: &Canvas, pen: Pen, regions: impl IntoIterator<Item = &'a Region>) {
    let mut path = canvas.path();
    for region in regions.into_iter().filter(|region| region.outline.bounds().meets(canvas.window)) {
        path.region(region);
    }
    svg.path(pen, &path);
}

/// The earthworks of one kind, less what later ones of other kinds lie over.
fn uncovered(terrain: &Terrain, kind: EarthworkKind) -> Vec<Region> {
    let mut regions = Vec::new();
    for (index, earthwork) in terrain.earthworks.iter().enumerate().filter(|(_, it)| it.kind == kind) {
        let later = terrain.earthworks[index + 1..].iter().filter(|it| it.kind != kind);
        let covers: Vec<Region> = later.map(|it| it.shape.clone()).collect();
        regions.extend(Region::difference(std::slice::from_ref(&earthwork.shape), &covers));
    }
    regions
}
