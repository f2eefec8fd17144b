//! Roads, and the ground that feet have worn bare.

use escalade_castle::{Castle, Road, RoadKind};
use escalade_terrain::geometry::{along, path_length};
use escalade_terrain::{DVec2, Noise};

use crate::draw::{Canvas, Layers, Path, Pen, Svg};

const TRAIL_M: f64 = 1.3;
const CART_GAUGE_M: f64 = 1.4;

pub fn draw(svg: &mut Svg, canvas: &Canvas, castle: &Castle) {
    let (mut layers, wear) = (canvas.layers(), Noise::new(&canvas.stream, "wear", 9.0, 2));
    let mut trodden = canvas.path();
    for road in castle.roads.iter().filter(|road| road.path.len() > 1) {
        match road.kind {
            RoadKind::Path => _ = layers.pen(Pen::Footpath).line(road.path.iter().copied()),
            RoadKind::Route if castle.facts.ruin => worn(&mut trodden, &stations(&road.path), TRAIL_M, &wear),
            RoadKind::Route => worn(&mut trodden, &stations(&road.path), road.width_m, &wear),
            RoadKind::Approach | RoadKind::Track | RoadKind::Street => made(&mut layers, road, &wear),
        }
    }
    let scenery = castle.scenery();
    scenery.trails.iter().for_each(|trail| worn(&mut trodden, &stations(trail), TRAIL_M, &wear));
    scenery.plots.iter().filter(|plot| !plot.kind.is_field()).for_each(|plot| _ = trodden.blob(plot.outline.points()));
    svg.repaint([Pen::Scuffed, Pen::Trodden, Pen::Grit], &trodden);
    svg.layers(layers);
}

fn made(layers: &mut Layers, road: &Road, wear: &Noise) {
    let stations = stations(&road.path);
    for pen in [Pen::RoadEdge, Pen::Road, Pen::Grit] {
        worn(layers.pen(pen), &stations, road.width_m, wear);
    }
    for side in [-0.5, 0.5] {
        let rut = |&(at, way): &(DVec2, DVec2)| at + way.perp() * (side * CART_GAUGE_M + 0.3 * wear.at(at * 0.4));
        layers.pen(Pen::Rut).smooth(&stations.iter().map(rut).collect::<Vec<_>>());
    }
}

/// Points at even steps along a path, each with the way that the path runs about there.
pub fn stations(path: &[DVec2]) -> Vec<(DVec2, DVec2)> {
    const STEP_M: f64 = 2.0;
    let length = path_length(path);
    let steps = (length / STEP_M).ceil().clamp(1.0, 2000.0);
    let points: Vec<DVec2> = (0..=steps as u32).map(|step| along(path, length * f64::from(step) / steps).0).collect();
    let way = |i: usize| (points[(i + 1).min(points.len() - 1)] - points[i.saturating_sub(1)]).normalize_or(DVec2::X);
    points.iter().enumerate().map(|(i, &point)| (point, way(i))).collect()
}

/// A band with uneven edges.
fn worn(path: &mut Path, stations: &[(DVec2, DVec2)], width_m: f64, wear: &Noise) {
    let edge = |&(at, way): &(DVec2, DVec2), side: f64| {
        let out = way.perp() * side * width_m / 2.0;
        at + out * (1.0 + 0.22 * wear.at(at + out * 3.0))
    };
    let (right, left) = (stations.iter().map(|it| edge(it, -1.0)), stations.iter().rev().map(|it| edge(it, 1.0)));
    let (right, left): (Vec<_>, Vec<_>) = (right.collect(), left.collect());
    // The corners are given twice, which keeps the ends square.
    path.blob(&[&right[..1], &right, &right[right.len() - 1..], &left[..1], &left, &left[left.len() - 1..]].concat());
}
