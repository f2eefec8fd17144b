//! The fields, the trails and the worn or paved ground.

use escalade_castle::{Castle, Plot, PlotKind};
use escalade_terrain::geometry::Corners;
use escalade_terrain::{Polygon, Region};

use crate::Finish;

pub struct Patch {
    pub shape: Region,
    pub finish: Finish,
}

/// Where two overlap, the earlier holds.
pub fn patches(castle: &Castle) -> Vec<Patch> {
    use PlotKind::{Beans, Cobbles, Corn, Fallow, Mud, Trodden};
    let scenery = castle.scenery();
    let kinds = [Cobbles, Mud, Trodden, Corn, Beans, Fallow];
    let finishes = [Finish::Cobbles, Finish::Earth, Finish::Yard, Finish::Corn, Finish::Greens, Finish::Tilth];
    let patches = |(kind, finish)| {
        let mut shapes: Vec<Region> = scenery.plots.iter().filter(|plot| plot.kind == kind).map(rounded).collect();
        let trails = scenery.trails.iter().filter(|_| kind == Trodden);
        shapes.extend(trails.flat_map(|trail| Region::band(trail, 1.3, Corners::Sharp)));
        Region::union(&shapes).into_iter().map(move |shape| Patch { shape, finish })
    };
    kinds.into_iter().zip(finishes).flat_map(patches).collect()
}

/// A rough round has its corners cut off.
fn rounded(Plot { outline, .. }: &Plot) -> Region {
    let cut = outline.edges().flat_map(|(a, b)| [a.lerp(b, 0.25), a.lerp(b, 0.75)]);
    if outline.points().len() > 4 { Polygon::new(cut).into() } else { outline.clone().into() }
}
