//! Crags and boulders, which make an upright face look like living rock.

use std::f64::consts::TAU;

use escalade_base::Stream;
use escalade_terrain::geometry::along;
use escalade_terrain::{Bounds, DVec2, DVec3, EarthworkKind, Polygon, dvec2};

use super::Setting;
use crate::{Finish, Mesh};

/// Ground steeper than this, as rise over run, is bare rock.
const BARE_SLOPE: f64 = 0.9;
const CRAG_SIDES: u32 = 6;

pub fn all(setting: Setting, bounds: Bounds) -> Vec<Mesh> {
    let mut stream = setting.seed.stream("rocks");
    let mut rocks = Vec::new();
    for terrace in setting.terrain.earthworks.iter().filter(|earthwork| earthwork.kind == EarthworkKind::Terrace) {
        face(setting, &terrace.shape.outline, &mut stream, &mut rocks);
    }
    outcrops(setting, bounds, &mut stream, &mut rocks);
    rocks
}

/// Buttresses of rock all round a rim, with fallen stones at their feet.
fn face(setting: Setting, rim: &Polygon, stream: &mut Stream, rocks: &mut Vec<Mesh>) {
    let terrain = setting.terrain;
    let line = rim.ring();
    let (mut at_m, perimeter_m) = (0.0, rim.perimeter());
    while at_m < perimeter_m {
        let (point, way) = along(&line, at_m);
        let outward = -way.perp();
        // A high face has broader buttresses, or it would look fluted.
        let drop_m = terrain.height_at(point - outward) - terrain.height_at(point + outward);
        let bulk = (drop_m / 9.0).clamp(1.0, 2.2);
        at_m += stream.between(1.4, 3.4) * bulk;
        let width_m = stream.between(1.6, 4.2) * bulk;
        let behind = [-1.0, 0.0, 1.0].map(|side| terrain.height_at(point - outward * 0.8 + way * side * width_m * 0.6));
        let top_m = behind.into_iter().fold(f64::INFINITY, f64::min);
        let foot_m = terrain.height_at(point + outward * 1.2);
        if top_m - foot_m < 1.5 {
            continue;
        }
        let is_free = |reach_m: f64| {
            let toe = point + outward * reach_m;
            let paved = terrain
                .earthwork_at(toe)
                .is_some_and(|it| matches!(it.kind, EarthworkKind::Ramp | EarthworkKind::Path));
            !paved && setting.is_clear(toe, 0.8)
        };
        let roomy = [1.0, 2.5, 2.5 * bulk].into_iter().all(is_free);
        let reach_m =
            if roomy { stream.between(0.8, 2.3) * bulk + (top_m - foot_m) * 0.05 } else { stream.between(0.3, 0.6) };
        let foot = point.extend(foot_m.min(terrain.height_at(point + outward * 3.0)) - 1.0);
        let tall_m = top_m - foot.z;
        let mut buttress = crag(foot, way * width_m, outward * reach_m, tall_m, stream);
        if roomy {
            turf(&mut buttress, top_m - 0.01);
        }
        rocks.push(buttress);
        if roomy && stream.chance(0.55) {
            let low_m = tall_m * stream.between(0.35, 0.7);
            rocks.push(crag(foot, way * width_m, outward * (reach_m + stream.between(0.6, 1.3) * bulk), low_m, stream));
        }
        let spot = point + outward * (reach_m + stream.between(0.8, 3.0));
        if roomy && stream.chance(0.4) && is_free(spot.distance(point)) {
            rocks.push(boulder(spot.extend(terrain.height_at(spot)), stream.between(0.4, 1.1), Finish::Rock, stream));
        }
    }
}

/// Brings a crag's top level with the ground behind it and grasses it over, so that the rim is ragged.
fn turf(crag: &mut Mesh, top_m: f64) {
    let first = crag.points.len() - CRAG_SIDES as usize;
    crag.points[first..].iter_mut().for_each(|point| point.z = top_m);
    let tops = crag.faces.iter_mut().filter(|face| face.corners.iter().all(|&corner| corner as usize >= first));
    tops.for_each(|face| face.finish = Finish::Grass);
}

/// A broken column that narrows as it rises. `side` and `front` are its half-widths at the foot.
fn crag(foot: DVec3, side: DVec2, front: DVec2, height_m: f64, stream: &mut Stream) -> Mesh {
    let beds = (height_m / 3.5).ceil().clamp(1.0, 8.0);
    let spokes: Vec<DVec2> = (0..CRAG_SIDES)
        .map(|i| DVec2::from_angle(TAU * (f64::from(i) + stream.between(-0.3, 0.3)) / f64::from(CRAG_SIDES)))
        .collect();
    let ring = |bed: usize| {
        let share = bed as f64 / beds;
        let corner = |spoke: &DVec2| {
            let girth = (1.0 - 0.45 * share * share) * stream.between(0.8, 1.15);
            let rise_m = height_m * (share - stream.between(0.0, 0.25) / beds);
            foot + ((side * spoke.x + front * spoke.y) * girth).extend(rise_m)
        };
        spokes.iter().map(corner).collect()
    };
    Mesh::loft(&(0..=beds as usize).map(ring).collect::<Vec<_>>(), Finish::Rock)
}

/// Crags that break out of natural cliffs.
fn outcrops(setting: Setting, bounds: Bounds, stream: &mut Stream, rocks: &mut Vec<Mesh>) {
    const SPACING_M: f64 = 3.0;
    let heights = &setting.terrain.ground.heights;
    let cells = (bounds.size() / SPACING_M).floor();
    for i in 0..(cells.x * cells.y) as usize {
        let cell = dvec2((i % cells.x as usize) as f64 + stream.unit(), (i / cells.x as usize) as f64 + stream.unit());
        let point = bounds.min + cell * SPACING_M;
        let slope = heights.slope_at(point);
        if slope.length() < BARE_SLOPE * stream.between(0.9, 1.6) || setting.terrain.earthwork_at(point).is_some() {
            continue;
        }
        let (uphill, width_m) = (slope.normalize(), stream.between(2.2, 5.5));
        let [foot_m, top_m] = [-2.8, 1.2].map(|step_m| heights.at(point + uphill * step_m));
        if setting.is_clear(point, 2.0) && !setting.is_in_ward(point) {
            let foot = point.extend(foot_m - 1.0);
            rocks.push(crag(foot, uphill.perp() * width_m, uphill * -2.2, top_m - foot.z, stream));
        }
    }
}

/// A rough stone, half sunk at `centre`.
pub fn boulder(centre: DVec3, radius_m: f64, finish: Finish, stream: &mut Stream) -> Mesh {
    let mut stone = Mesh::turned(DVec3::ZERO, 5, &[(0.8, -0.6), (1.0, 0.2), (0.55, 0.8)], finish);
    let turn = DVec2::from_angle(stream.between(0.0, TAU));
    for point in &mut stone.points {
        *point = centre + turn.rotate(point.truncate()).extend(point.z) * radius_m * stream.between(0.8, 1.2);
    }
    stone
}
