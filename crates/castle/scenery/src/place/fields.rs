//! Ploughed strips beside the road, in furlongs.

use escalade_base::Stream;
use escalade_castle::{Castle, Plot, PlotKind, RoadKind};
use escalade_terrain::geometry::{along, distance_to_path, path_length};
use escalade_terrain::{Climate, DVec2, Polygon};

const STRIP_M: f64 = 7.0;
/// From the road's middle to the nearest end of a strip.
const VERGE_M: f64 = 5.5;
const STRIDE_M: f64 = 5.0;
const FEWEST_STRIPS: usize = 3;
const SHORTEST_M: f64 = 20.0;
/// The ground that is kept clear before the walls.
const KILLING_GROUND_M: f64 = 26.0;

pub fn plough(castle: &Castle, stream: &Stream) -> Vec<Plot> {
    use PlotKind::{Beans, Corn, Fallow};
    let (mut stream, mut strips) = (stream.fork("fields"), Vec::new());
    let (share, crops) = match castle.terrain.ground.climate {
        Climate::Temperate => (1.0, [Corn, Corn, Beans, Fallow]),
        Climate::Arid => (0.45, [Beans, Corn, Beans, Fallow]),
        Climate::Boreal => (0.55, [Corn, Fallow, Beans, Fallow]),
    };
    let roads = castle.roads.iter().filter(|road| matches!(road.kind, RoadKind::Approach | RoadKind::Track));
    for (road, side) in roads.flat_map(|road| [(road, -1.0), (road, 1.0)]) {
        let mut from_m = path_length(&road.path).min(2000.0);
        while from_m > 0.0 {
            let count = stream.whole(4, 7);
            let (middle, way) = along(&road.path, from_m - f64::from(count) * STRIP_M / 2.0);
            if stream.chance(share) {
                furlong(castle, middle, way.perp() * side, count, &mut stream, &mut strips);
            }
            from_m -= f64::from(count) * STRIP_M + 4.0;
        }
    }
    strips.into_iter().map(|outline| Plot { kind: *stream.pick(&crops), outline }).collect()
}

/// Adds strips side by side, each over the longest stretch that can be ploughed on its way `out` from the road.
fn furlong(castle: &Castle, middle: DVec2, out: DVec2, count: u32, stream: &mut Stream, strips: &mut Vec<Polygon>) {
    let (strides, earlier) = (stream.whole(9, 14), strips.len());
    for place in 0..count {
        let head = middle + out.perp() * (f64::from(place) - f64::from(count - 1) / 2.0) * STRIP_M + out * VERGE_M;
        let line: Vec<DVec2> = (0..=strides).map(|stride| head + out * f64::from(stride) * STRIDE_M).collect();
        let is_taken = |point| strips[..earlier].iter().any(|strip| is_near(strip, point, STRIP_M * 0.7));
        let runs = line.split(|&point| is_taken(point) || !is_arable(castle, point));
        if let Some(&[first, .., last]) = runs.max_by_key(|run| run.len())
            && first.distance(last) >= SHORTEST_M - 0.1
        {
            strips.push(Polygon::strip(first, last + out * stream.between(-1.0, 1.0), STRIP_M - 0.8));
        }
    }
    if strips.len() < earlier + FEWEST_STRIPS {
        strips.truncate(earlier);
    }
}

fn is_arable(castle: &Castle, point: DVec2) -> bool {
    const HEADLAND_M: f64 = 6.0;
    let (terrain, ground) = (&castle.terrain, &castle.terrain.ground);
    let mut outside = castle.pieces.iter().filter(|piece| piece.ward.is_none());
    let is_wild = |at: DVec2| {
        terrain.earthwork_at(at).is_some()
            || ground.water_at(at).is_some()
            || ground.woods.iter().map(|wood| &wood.shape).chain(&ground.unknown).any(|shape| shape.contains(at))
    };
    ground.bounds().contains(point)
        && ground.heights.slope_at(point).length() < 0.2
        && !castle.wards.iter().any(|ward| is_near(&ward.outline, point, KILLING_GROUND_M))
        && !outside.any(|piece| is_near(&piece.footprint, point, HEADLAND_M))
        && ![DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].into_iter().any(|way| is_wild(point + way * HEADLAND_M * 1.6))
        && castle.roads.iter().all(|road| distance_to_path(point, &road.path) > VERGE_M - 0.6)
}

fn is_near(outline: &Polygon, point: DVec2, margin_m: f64) -> bool {
    outline.bounds().grown(margin_m).contains(point) && outline.signed_distance(point) < margin_m
}
