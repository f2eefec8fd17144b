//! What a painter adds for life and scale: banners, people and chains.

use std::f64::consts::TAU;

use escalade_base::Stream;
use escalade_castle::{Castle, FloorKind, Form, Part};
use escalade_terrain::geometry::{along, path_length};
use escalade_terrain::{DVec2, DVec3, EarthworkKind};

use crate::{Finish, Mesh, banner};

/// Each thing is a few solids. Banners fly along the unit vector `wind`.
pub fn all(castle: &Castle, wind: DVec2) -> Vec<Vec<Mesh>> {
    let mut stream = castle.seed.stream("staffage");
    let mut things = Vec::new();
    if castle.facts.ruin {
        return things;
    }
    things.extend(castle.pieces.iter().filter_map(|piece| Some(banner::over(castle, piece, wind)?.1)));
    for part in castle.parts.iter().filter(|part| part.stands()) {
        things.extend(sentry(part, &mut stream));
        things.extend(chains(castle, part));
    }
    things.extend(folk(castle, &mut stream));
    things
}

fn figure(foot: DVec3, dress: Finish, head: Finish) -> Vec<Mesh> {
    vec![
        Mesh::turned(foot, 6, &[(0.14, 0.0), (0.18, 0.55)], Finish::Beam),
        Mesh::turned(foot, 8, &[(0.3, 0.5), (0.22, 1.0), (0.3, 1.35), (0.08, 1.5)], dress),
        Mesh::turned(foot, 8, &[(0.08, 1.45), (0.16, 1.6), (0.13, 1.75), (0.0, 1.82)], head),
    ]
}

fn sentry(part: &Part, stream: &mut Stream) -> Option<Vec<Mesh>> {
    let floor = part.floor().filter(|floor| floor.kind == FloorKind::Walk)?;
    let foot = floor.outline.centroid().extend(floor.level_m);
    stream.chance(0.11).then(|| {
        let hand = foot + (floor.axis * 0.4).extend(0.0);
        let mut solids = figure(foot, Finish::Banner, Finish::Iron);
        solids.push(Mesh::bar(hand, hand + DVec3::Z * 2.7, 0.05, Finish::Beam));
        solids
    })
}

/// From a drawbridge's tip to the wall above its hinge.
fn chains(castle: &Castle, part: &Part) -> Option<Vec<Mesh>> {
    let Form::Bridge(bridge) = &part.form else { return None };
    let (&tip, &hinge) = (bridge.way.path.first()?, bridge.way.path.last()?);
    let gate = castle.part(bridge.gate);
    let (door, piece) = (gate.door().filter(|_| gate.stands())?, castle.piece(gate.piece));
    let side = (hinge - tip).cross(DVec3::Z).normalize_or_zero() * bridge.way.width_m / 2.0;
    let hole = piece.footprint.nearest_on_edge(hinge.truncate()).extend(piece.top_m().min(door.sill_m + 5.0));
    Some([side, -side].map(|side| Mesh::bar(tip.lerp(hinge, 0.1) + side, hole + side, 0.07, Finish::Iron)).into())
}

/// Ones and twos on the roads, and a knot of people in each yard.
fn folk(castle: &Castle, stream: &mut Stream) -> Vec<Vec<Mesh>> {
    const ROAD_EACH_M: f64 = 28.0;
    let mut spots = Vec::new();
    for road in castle.roads.iter().filter(|road| road.path.len() > 1) {
        let length_m = path_length(&road.path);
        for _ in 0..(length_m / ROAD_EACH_M) as usize {
            let (point, way) = along(&road.path, stream.between(0.0, length_m));
            spots.push(point + way.perp() * stream.between(0.0, road.width_m * 0.3));
            spots.extend(stream.chance(0.4).then(|| point - way.perp() * road.width_m * 0.25));
        }
    }
    for ward in &castle.wards {
        spots.extend((0..5).map(|_| scattered(ward.muster, 7.0, stream)));
    }
    let in_ditch =
        |spot| castle.terrain.earthwork_at(spot).is_some_and(|it| matches!(it.kind, EarthworkKind::DryDitch));
    spots.retain(|&spot| !in_ditch(spot) && !castle.terrain.is_wet(spot));
    spots.retain(|&spot| castle.pieces.iter().all(|piece| !piece.footprint.contains(spot)));
    let person = |spot: DVec2| figure(spot.extend(castle.terrain.height_at(spot)), Finish::Homespun, Finish::Skin);
    spots.into_iter().map(person).collect()
}

fn scattered(middle: DVec2, radius_m: f64, stream: &mut Stream) -> DVec2 {
    middle + DVec2::from_angle(stream.between(0.0, TAU)) * radius_m * stream.unit().sqrt()
}
