//! Rivers, lakes and wet moats, as one sheet with lines that follow its shore.

use escalade_terrain::geometry::Corners;
use escalade_terrain::{DVec2, EarthworkKind, Region, Terrain};

use super::{relief, uncovered};
use crate::draw::{Canvas, Path, Pen, Svg};

/// Where a moat meets a river, less land than this is only a scrap between their outlines.
const LEAST_ISLAND_M2: f64 = 25.0;

/// All the water that can be seen from above.
pub fn waters(terrain: &Terrain) -> Vec<Region> {
    let mut waters: Vec<Region> = terrain.ground.waters.iter().map(|water| water.shape.clone()).collect();
    if !waters.is_empty() {
        use EarthworkKind::{Bridge, Ford, WetDitch};
        let dry = terrain.earthworks.iter().filter(|earthwork| !matches!(earthwork.kind, WetDitch | Bridge | Ford));
        waters = Region::difference(&waters, &dry.map(|earthwork| earthwork.shape.clone()).collect::<Vec<_>>());
    }
    let moats = uncovered(terrain, EarthworkKind::WetDitch);
    // A moat ends on its river's bank, and rounding would leave a hair of land between them.
    waters.extend(if waters.is_empty() { moats } else { Region::grown(&moats, 0.05, Corners::Sharp) });
    Region::union(&waters)
}

/// An outline with each corner rounded off as widely as keeps it within a foot of where it was.
fn rounded(path: &mut Path, corners: &[DVec2]) {
    const STRAY_M: f64 = 0.3;
    for (i, &corner) in corners.iter().enumerate() {
        let [back, on] = [corners.len() - 1, 1].map(|step| corners[(i + step) % corners.len()] - corner);
        let most_m = 4.0 * STRAY_M / (back.normalize_or_zero() + on.normalize_or_zero()).length().max(0.01);
        let [from, to] = [back, on].map(|edge| corner + (edge / 2.0).clamp_length_max(most_m));
        if i == 0 { path.move_to(from) } else { path.line_to(from) }.curve_to(corner, to);
    }
    path.close();
}

pub fn draw(svg: &mut Svg, canvas: &Canvas, terrain: &Terrain) {
    // Cut wide, so that the lines along the cut are not seen.
    let seen = canvas.window.grown(canvas.view.metres(Pen::SHORE_LINES[0] + 2.0));
    let mut shore = canvas.path();
    for region in Region::intersection(&waters(terrain), &[seen.into()]) {
        rounded(&mut shore, region.outline.points());
        for island in region.holes.iter().filter(|island| island.area() >= LEAST_ISLAND_M2) {
            rounded(&mut shore, &island.points().iter().rev().copied().collect::<Vec<_>>());
        }
    }
    if shore.data().is_empty() {
        return;
    }
    svg.path(Pen::Bank, &shore);
    let steps = (0..Pen::SHORE_LINES.len() as u8).flat_map(|step| [Pen::ShoreLine(step), Pen::Shallows(step)]);
    svg.clipped(&shore, |svg| {
        svg.repaint([Pen::Water, Pen::Ripples].into_iter().chain(steps), &shore);
        if !terrain.ground.waters.is_empty() {
            relief::depths(svg, canvas);
        }
    });
    svg.path(Pen::Shore, &shore);
}
