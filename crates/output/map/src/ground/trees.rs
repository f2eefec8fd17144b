//! Trees and bushes, each kind and size drawn once, and the props that stand among them.

use std::f64::consts::TAU;

use escalade_base::{Seed, Stream};
use escalade_castle::{Castle, FurnishingKind};
use escalade_scenery::outdoors;
use escalade_terrain::{DVec2, Terrain};

use crate::draw::{Canvas, Layers, Path, Pen, SHADOW, Svg, strayed};
use crate::things;

pub fn draw(svg: &mut Svg, canvas: &Canvas, terrain: &Terrain, castle: Option<&Castle>) {
    use FurnishingKind::{Bush, Conifer, DeadTree, Palm, Sapling, ThornBush};
    let (mut props, mut shadows, mut plants) = (canvas.layers(), canvas.path(), Vec::new());
    for standing in outdoors(terrain, castle, canvas.window.grown(4.0)) {
        let thing = &standing.thing;
        if thing.kind.is_tree() || matches!(thing.kind, Bush | Sapling | ThornBush) {
            shadows.circle(thing.centre + SHADOW * thing.width_m * 0.55, thing.width_m * 0.45);
            plants.push(((thing.width_m * 5.0).round() as u32, thing.kind, thing.centre));
        } else {
            things::draw(&mut props, &standing, &svg.palette);
        }
    }
    svg.layers(props);
    svg.path(Pen::GroundShadow, &shadows);
    plants.sort_by_key(|&(fifths, kind, _)| (fifths, kind));
    for alike in plants.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let ((fifths, kind, _), is_bare) = (alike[0], svg.palette.is_frozen());
        let (sun, radius) = (-canvas.view.direction(SHADOW), f64::from(fifths) / 10.0 * canvas.view.scale());
        let mut stream = Seed::from(u64::from(fifths)).stream("crown");
        let id = svg.symbol(&format!("{kind}{fifths}"), |layers| match kind {
            Conifer => {
                [1.0, 0.6].into_iter().for_each(|it| star(layers.pen(Pen::Needles), radius * it, 0.68, 11, &mut stream))
            }
            Palm => star(layers.pen(Pen::Needles), radius, 0.25, 9, &mut stream),
            _ if is_bare || matches!(kind, DeadTree | ThornBush) => {
                star(layers.pen(Pen::Splinter), radius, 0.1, 7, &mut stream)
            }
            _ => crown(layers, DVec2::ZERO, radius, sun, &mut stream),
        });
        alike.iter().for_each(|&(.., at)| svg.stamp(&id, canvas.view.point(at)));
    }
}

/// Boughs or fronds about 0, 0, which part at this share of their length.
fn star(path: &mut Path, radius: f64, parting: f64, points: u32, stream: &mut Stream) {
    let corner = |nth: u32| {
        let way = DVec2::from_angle(TAU * (f64::from(nth) + stream.between(-0.3, 0.3)) / f64::from(2 * points));
        way * radius * if nth.is_multiple_of(2) { stream.between(0.85, 1.05) } else { parting }
    };
    path.polygon(&(0..2 * points).map(corner).collect::<Vec<_>>());
}

/// A crown of leaves, lit from the way of the unit vector `sun`.
fn crown(layers: &mut Layers, middle: DVec2, radius: f64, sun: DVec2, stream: &mut Stream) {
    let size = radius * layers.view.scale();
    let lobes = (5.0 + size / 3.2).min(17.0) as u32;
    let rim = lobed(middle, radius, lobes, stream);
    layers.pens([Pen::LeafShade, Pen::LeafEdge], |path| scalloped(path, &rim).close());
    let lit = lobed(middle + sun * radius * 0.16, radius * 0.74, lobes, stream);
    scalloped(layers.pen(Pen::Leaves), &lit).close();
    for _ in 0..(size / 5.0).clamp(1.0, 9.0) as u32 {
        let at = strayed(middle + sun * radius * 0.26, radius * 0.34, stream);
        let clump = lobed(at, radius * stream.between(0.18, 0.3), 6, stream);
        scalloped(layers.pen(Pen::LeafLight), &clump).close();
    }
    for _ in 0..(size / 4.0).min(12.0) as u32 {
        let way = DVec2::from_angle(stream.between(-1.9, 1.9)).rotate(-sun);
        let (at, side) = (middle + way * radius * stream.between(0.15, 0.7), way.perp() * radius * 0.15);
        scalloped(layers.pen(Pen::Sprig), &[at - side, at + way * radius * 0.06, at + side]);
    }
}

/// Points round a rough circle, and back to the first.
fn lobed(middle: DVec2, radius: f64, lobes: u32, stream: &mut Stream) -> Vec<DVec2> {
    let point = |lobe: u32| {
        let angle = TAU * (f64::from(lobe) + stream.between(-0.28, 0.28)) / f64::from(lobes);
        middle + DVec2::from_angle(angle) * radius * stream.between(0.78, 0.98)
    };
    let mut points: Vec<DVec2> = (0..lobes).map(point).collect();
    points.push(points[0]);
    points
}

/// A line that bulges to its right between each point and the next.
fn scalloped<'a>(path: &'a mut Path, points: &[DVec2]) -> &'a mut Path {
    path.move_to(points[0]);
    points
        .windows(2)
        .fold(path, |path, leg| path.curve_to(leg[0].midpoint(leg[1]) - (leg[1] - leg[0]).perp() * 0.55, leg[1]))
}
