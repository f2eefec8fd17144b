//! The bridge and fords by which armies cross a river in open country.

use glam::DVec2;

use crate::geometry::{along, path_length};
use crate::{Earthwork, EarthworkKind, Ground, Polygon, Surface, Terrain, Water, WaterKind};

/// A river gets one of each of these that it has room for, with its width in metres.
const CROSSINGS: [(EarthworkKind, f64); 3] =
    [(EarthworkKind::Bridge, 6.0), (EarthworkKind::Ford, 15.0), (EarthworkKind::Ford, 15.0)];
const APART_M: f64 = 70.0;
const WIDEST_M: f64 = 150.0;
/// A place this much further from the middle of the field is as bad as a metre more of water.
const ASTRAY_M: f64 = 8.0;
/// The gradient of the way down to the water, and the most that it may be long.
const GRADIENT: f64 = 0.3;
const APPROACH_M: u32 = 40;

impl Terrain {
    /// Ground with nothing built on it but the ways over its rivers.
    pub fn open(ground: Ground) -> Terrain {
        let rivers = ground.waters.iter().filter(|water| water.kind == WaterKind::River);
        Terrain { earthworks: rivers.flat_map(|river| crossings(&ground, river)).collect(), ground }
    }
}

fn crossings(ground: &Ground, river: &Water) -> Vec<Earthwork> {
    let mut places = narrows(ground, river);
    let mut next = |(kind, width_m): (EarthworkKind, f64)| {
        let level_m = river.level_m + if kind == EarthworkKind::Bridge { 1.0 } else { -0.4 };
        let (banks, ends) = places.iter().find_map(|&[near, far]| {
            let way = (far - near).normalize();
            Some(([near, far], [approach(ground, near, -way, level_m)?, approach(ground, far, way, level_m)?]))
        })?;
        places.retain(|other| other[0].midpoint(other[1]).distance(banks[0].midpoint(banks[1])) > APART_M);
        let [from, to] = ends.map(|end| end.extend(ground.height_at(end)));
        let centre_line = vec![from, banks[0].extend(level_m), banks[1].extend(level_m), to];
        let shape = Polygon::strip(ends[0], ends[1], width_m).into();
        Some(Earthwork { kind, shape, surface: Surface::Slope { centre_line } })
    };
    CROSSINGS.into_iter().filter_map(&mut next).collect()
}

/// The two banks at each place where it could be crossed, the best first.
fn narrows(ground: &Ground, river: &Water) -> Vec<[DVec2; 2]> {
    const STEP_M: usize = 6;
    let inside = ground.bounds().grown(-f64::from(APPROACH_M) / 2.0);
    let mut places = Vec::new();
    for shore in river.shape.rings().map(Polygon::ring) {
        for (near, way) in (0..path_length(&shore) as u32).step_by(STEP_M).map(|metres| along(&shore, metres.into())) {
            let over = if river.shape.contains(near + way.perp()) { way.perp() } else { -way.perp() };
            let paces = (2..WIDEST_M as u32).map(|metres| near + over * f64::from(metres));
            let far = paces.take_while(|_| inside.contains(near)).find(|&point| ground.water_at(point).is_none());
            places.extend(
                far.filter(|&far| inside.contains(far) && river.shape.contains(near.midpoint(far)))
                    .map(|far| [near, far]),
            );
        }
    }
    // A line that only cuts a corner of the bank leads back to the same side.
    let is_across = |&[near, far]: &[DVec2; 2]| {
        let (middle, aside) = (near.midpoint(far), (far - near).perp());
        [-0.6, 0.6].iter().all(|&share| river.shape.contains(middle + aside * share))
            && -river.shape.signed_distance(middle) > 0.35 * near.distance(far)
    };
    places.retain(is_across);
    let cost = |&[near, far]: &[DVec2; 2]| near.distance(far) + near.midpoint(far).length() / ASTRAY_M;
    places.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    places
}

/// Where a way from the water's edge meets the land.
fn approach(ground: &Ground, bank: DVec2, inland: DVec2, level_m: f64) -> Option<DVec2> {
    let points = (4..APPROACH_M).map(|metres| bank + inland * f64::from(metres));
    let mut dry = points.take_while(|&point| ground.bounds().contains(point) && ground.water_at(point).is_none());
    dry.find(|&point| (ground.height_at(point) - level_m).abs() <= GRADIENT * point.distance(bank))
}
