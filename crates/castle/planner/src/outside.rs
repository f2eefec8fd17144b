//! What stands beyond the walls: buildings that found no room within, and the inn or the town.

use escalade_base::Stream;
use escalade_castle::{Building, BuildingUse, Piece, PieceKind, RoadKind};
use escalade_terrain::geometry::{along, distance_to_path, mm, path_length, to_mm};
use escalade_terrain::{DVec2, EarthworkKind, Polygon};

use crate::choices::by_wealth;
use crate::draft::{Draft, Fit, Misfit};
use crate::earth::is_wet;
use crate::shapes::{paces, span};
use crate::steps::inside::{OF_A_SEAT, Pattern};
use crate::steps::outline::overlaps;

/// From a road's edge to the doors along it.
const VERGE_M: f64 = 2.5;
/// How many of the buildings that are due a castle cannot do without.
const NEEDED: [BuildingUse; 6] = {
    use BuildingUse::{Barracks, Hall, Smithy, Stables, Storehouse, Well};
    [Well, Barracks, Stables, Smithy, Storehouse, Hall]
};
/// Nothing is built this near a gate, where it would shelter attackers.
const GLACIS_M: f64 = 27.0;
/// Fewer make no town.
const FEWEST_HOUSES: usize = 6;
const STREET_WIDTH_M: f64 = 3.5;
const STREETS_APART_M: f64 = 30.0;

/// A road that may be built along.
struct Street {
    /// Running away from the castle.
    path: Vec<DVec2>,
    width_m: f64,
}

pub fn settle(draft: &mut Draft) -> Fit<()> {
    let stream = &mut draft.stream.fork("outside");
    let outward = draft.roads.iter().filter(|road| matches!(road.kind, RoadKind::Approach | RoadKind::Track));
    let mut streets: Vec<_> =
        outward.map(|road| Street { path: road.path.iter().rev().copied().collect(), width_m: road.width_m }).collect();
    let main = streets.remove(0);
    // A plan may list them.
    let has = |wanted| draft.pieces.iter().any(|piece| piece.ward.is_none() && piece.is_building(wanted));
    let (wants_town, has_inn) = (draft.brief.town && !has(BuildingUse::House), has(BuildingUse::Inn));
    let lanes = if wants_town { side_streets(draft, &main, stream) } else { Vec::new() };
    if !draft.brief.town && !has_inn {
        let inn =
            Pattern::new(draft.brief.tradition(), BuildingUse::Inn, Pattern::ampleness(draft.choices.wealth, stream));
        beside(draft, &main, inn, stream).then_some(()).ok_or(Misfit::NoRoad)?;
    }
    let mut full = false;

    for purpose in std::mem::take(&mut draft.homeless) {
        let has_one = draft.pieces.iter().any(|piece| piece.is_building(purpose));
        let pattern =
            Pattern::new(draft.brief.tradition(), purpose, Pattern::ampleness(draft.choices.wealth, stream) / 2.0);
        let needed = !has_one && (NEEDED.contains(&purpose) || OF_A_SEAT.contains(&purpose));
        if needed || !full {
            full = ![&main].into_iter().chain(&streets).any(|street| beside(draft, street, pattern, stream));
        }
        if needed && full {
            return Err(Misfit::NoRoad);
        }
    }
    if wants_town {
        let before = draft.pieces.len();
        town(draft, &main, &lanes, stream);
        if draft.pieces.len() < before + FEWEST_HOUSES {
            return Err(Misfit::NoRoad);
        }
    }
    Ok(())
}

/// Builds on the first plot that will do along a street, on gentle known ground if there is any.
fn beside(draft: &mut Draft, street: &Street, pattern: Pattern, stream: &mut Stream) -> bool {
    let first = *stream.pick(&[1.0, -1.0]);
    let places = || (0..((path_length(&street.path) - GLACIS_M) / 3.0) as u32).map(|i| GLACIS_M + f64::from(i) * 3.0);
    [2.5, 9.0].into_iter().any(|fall_m| {
        places().any(|at_m| [first, -first].into_iter().any(|side| build(draft, street, at_m, side, pattern, fall_m)))
    })
}

/// `side` is 1 for the street's left and -1 for its right; `fall_m` is how uneven the plot may be.
fn build(draft: &mut Draft, street: &Street, at_m: f64, side: f64, pattern: Pattern, fall_m: f64) -> bool {
    let (at, heading) = along(&street.path, at_m);
    let facing = -heading.perp() * side;
    let door = to_mm(at - facing * (street.width_m / 2.0 + VERGE_M));
    let behind = door - facing * pattern.depth_m / 2.0;
    if draft.terrain.earthwork_at(behind).is_some() {
        return false;
    }
    let middle = door - facing * (pattern.depth_m / 2.0 - 0.6);
    let plot = Polygon::rectangle(middle, heading, pattern.length_m + 0.6, pattern.depth_m + 1.8);
    let (ground, sill) = (&draft.terrain.ground, door + facing * 1.5);
    let base_m = ground.height_at(sill);
    let (low_m, high_m) = span(plot.points().iter().map(|&corner| ground.height_at(corner)));
    let fits = high_m - low_m <= fall_m
        && (ground.height_at(at) - base_m).abs() < 1.8
        && plot.points().iter().all(|corner| corner.abs().max_element() < draft.reach_m - 4.0)
        && is_free(draft, &plot, at)
        && (fall_m > 5.0 || !ground.unknown.iter().any(|unknown| overlaps(&plot, unknown)));
    if fits {
        let kind = PieceKind::Building(Building { purpose: pattern.purpose, door });
        draft.level(EarthworkKind::Yard, plot, base_m);
        draft.push(Piece::new(kind, None, pattern.footprint(door, facing), mm(base_m), pattern.height_m));
    }
    fits
}

/// Whether a plot, and the way to it from the street, are clear of all that has been made.
fn is_free(draft: &Draft, plot: &Polygon, street: DVec2) -> bool {
    let (apart, roomy) = (plot.offset(0.3), plot.offset(3.0));
    let in_the_way = |work: &escalade_terrain::Earthwork| {
        let margin =
            if work.shape.outline.points().len() == 4 && work.kind == EarthworkKind::Yard { &apart } else { &roomy };
        work.shape.outline.meets(margin) || work.shape.outline.contains(street)
    };
    let on_road = |road: &escalade_castle::Road| {
        road.kind != RoadKind::Route
            && (road.path.windows(2).any(|leg| plot.meets_segment(leg[0], leg[1]))
                || plot.points().iter().any(|&corner| distance_to_path(corner, &road.path) < road.width_m / 2.0 + 0.3))
    };
    !draft.terrain.earthworks.iter().rev().any(in_the_way)
        && !draft.roads.iter().any(on_road)
        && !draft.terrain.ground.waters.iter().any(|water| overlaps(&roomy, &water.shape))
}

/// Streets that leave the road and curve round the castle's foot.
fn side_streets(draft: &mut Draft, main: &Street, stream: &mut Stream) -> Vec<Street> {
    let centre = draft.wards[0].outline.centroid();
    let is_open = |draft: &Draft, point: DVec2, room_m: f64| {
        let ground = &draft.terrain.ground;
        point.abs().max_element() < draft.reach_m - 45.0
            && ground.heights.slope_at(point).length() < 0.4
            && !crate::shapes::compass(4).any(|way| is_wet(ground, point + way * 5.0))
            && draft.terrain.earthworks.iter().all(|work| work.shape.outline.signed_distance(point) > room_m)
    };
    let first_m = (0..60).map(|i| f64::from(i) * 5.0).find(|&at_m| is_open(draft, along(&main.path, at_m).0, 17.0));
    let mut streets = Vec::new();
    for row in 0..by_wealth(draft.choices.wealth, [1, 2, 3, 3]) {
        for side in [1.0, -1.0] {
            let at_m = first_m.unwrap_or(0.0) + f64::from(row) * STREETS_APART_M + stream.between(0.0, 5.0);
            let (start, heading) = along(&main.path, at_m);
            let (mut path, mut heading) = (vec![start], heading.perp() * side);
            for _ in 0..stream.whole(8, 14) - 2 * row {
                let last = path[path.len() - 1];
                let round = (last - centre).normalize_or(heading).perp();
                let swing = DVec2::from_angle(stream.between(-0.12, 0.12));
                heading = swing.rotate(heading + round * round.dot(heading).signum() * 0.5).normalize();
                let next = last + heading * 7.0;
                let apart = streets.iter().all(|other: &Street| distance_to_path(next, &other.path) > 6.0);
                if !apart || !paces(last, next, 4.0).all(|point| is_open(draft, point, 4.0)) {
                    break;
                }
                path.push(next);
            }
            if path.len() > 3 {
                draft.add_road(RoadKind::Street, path.iter().rev().copied(), STREET_WIDTH_M);
                streets.push(Street { path, width_m: STREET_WIDTH_M });
            }
        }
    }
    streets
}

/// Lines the streets with houses, thinning out away from the castle.
fn town(draft: &mut Draft, main: &Street, lanes: &[Street], stream: &mut Stream) {
    for street in [main].into_iter().chain(lanes) {
        let end_m = path_length(&street.path) - if std::ptr::eq(street, main) { 45.0 } else { 0.0 };
        for side in [1.0, -1.0] {
            let mut at_m = 4.0;
            while at_m < end_m {
                let house = Pattern::house(draft.brief.tradition(), stream);
                let built = build(draft, street, at_m + house.length_m / 2.0, side, house, 4.5);
                let gap_m = 1.0 + if stream.chance(0.15 + 0.4 * at_m / end_m) { stream.between(2.5, 8.0) } else { 0.0 };
                at_m += if built { house.length_m + gap_m } else { 2.0 };
            }
        }
    }
}
