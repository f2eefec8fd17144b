//! Step 2: the sketch is turned to suit the ground, each wall is fitted to it, and the wards are levelled.

use escalade_castle::{Guard, Ward, WardId};
use escalade_terrain::geometry::{nearest_on_segment, to_mm};
use escalade_terrain::{Bounds, DVec2, Ground, Polygon, Region};

use crate::draft::{Draft, Fit, Misfit, Stretch, Wall};
use crate::earth::is_wet;
use crate::shapes::{self, compass, least, paces, span};
use crate::sketch::{Sketch, stand_apart};

/// How far a turn may move to stay high.
const TURN_MOVES_M: f64 = 6.0;
/// A wall line keeps this far from the water, so the towers at its turns stand with their feet in it.
const BANK_M: f64 = 2.0;
/// A drop of this much serves as a wall.
const GUARDING_DROP_M: f64 = 12.0;
/// The share of a wall that is best laid over a bank or a brink.
const EDGE_SHARE: f64 = 0.2;
/// No man walks on a slope as steep as this.
const SHEER_SLOPE: f64 = 1.3;
/// The least room between a wall and the edge of the ground.
const MARGIN_M: f64 = 30.0;

/// Lays the sketch on the ground, and gives the wards' wall lines.
pub fn fit(draft: &mut Draft, mut sketch: Sketch) -> Fit<Vec<Polygon>> {
    let least_stretch_m = draft.choices.least_stretch_m();
    let (facing, centre) = best_lie(draft, &sketch);
    sketch.move_turns(|turn| centre + facing.rotate(turn));
    draft.toward_road = draft.brief.road_bearing.map_or(-facing, DVec2::from_angle);
    let ground = &draft.terrain.ground;
    keep_high(ground, &mut sketch, least_stretch_m);
    if sketch.ring_gaps_m.is_empty() {
        seek_edges(ground, &mut sketch, least_stretch_m);
    }
    if follow_banks(ground, &mut sketch, least_stretch_m) {
        sketch.drop_needless_turns(least_stretch_m);
        follow_banks(ground, &mut sketch, f64::INFINITY);
        if !sketch.is_sound(least_stretch_m * 0.9) {
            return Err(if ground.waters.is_empty() { Misfit::OffTheMap } else { Misfit::Wet });
        }
    }
    let cliff = sketch.cliff(draft.toward_road);
    draft.cliff = cliff.map(|ends| ends.map(to_mm));
    let outlines = sketch.outlines(cliff.filter(|_| draft.rock_levels > 0));
    if stand_apart(&outlines, sketch.ring_gaps_m.len()) { Ok(outlines) } else { Err(Misfit::Cramped("its wards")) }
}

/// Makes wards of these wall lines, the outermost first, and levels them.
pub fn adopt(draft: &mut Draft, outlines: Vec<Polygon>, greatest_fill_m: f64) -> Fit<()> {
    let ground = &draft.terrain.ground;
    for outline in &outlines {
        let room = ground.bounds().grown(-MARGIN_M);
        let on = |region: &Region| overlaps(outline, region);
        if !outline.points().iter().all(|&turn| room.contains(turn)) || ground.unknown.iter().any(on) {
            return Err(Misfit::OffTheMap);
        }
        if ground.waters.iter().any(|water| on(&water.shape)) {
            return Err(Misfit::Wet);
        }
    }
    draft.wards = outlines.into_iter().enumerate().map(|(i, outline)| Ward::new(WardId::at(i), outline)).collect();
    crate::earth::levels::settle(draft, greatest_fill_m)?;
    draft.stretches = stretches(&draft.wards, Wall::of(draft.choices));
    for i in 0..draft.stretches.len() {
        draft.stretches[i].guard = guard(draft, &draft.stretches[i]);
    }
    Ok(())
}

pub fn overlaps(shape: &Polygon, region: &Region) -> bool {
    shape.bounds().meets(region.outline.bounds())
        && (region.contains(shape.points()[0])
            || region.rings().flat_map(Polygon::edges).any(|(a, b)| shape.meets_segment(a, b)))
}

/// Whether nothing can be built here.
fn is_barred(ground: &Ground, point: DVec2) -> bool {
    is_wet(ground, point) || ground.unknown.iter().any(|unknown| unknown.contains(point))
}

/// Whether the point lies on or under a cliff whose top is about `top_m`.
fn over_a_cliff(ground: &Ground, point: DVec2, top_m: f64) -> bool {
    top_m - ground.height_at(point) > GUARDING_DROP_M
        && [0.0, 0.1, 0.2]
            .into_iter()
            .any(|share| ground.heights.slope_at(point * (1.0 - share)).length() > SHEER_SLOPE)
}

/// The way to face and the place to stand that keep the walls high, level and dry, and the inner ward highest.
fn best_lie(draft: &Draft, sketch: &Sketch) -> (DVec2, DVec2) {
    let (ground, stream) = (&draft.terrain.ground, &mut draft.stream.fork("lie"));
    let outlines = sketch.outlines(None);
    let walls = || outlines.iter().take(if sketch.ring_gaps_m.is_empty() { usize::MAX } else { 1 });
    let line: Vec<_> = walls().flat_map(Polygon::edges).flat_map(|(a, b)| [a, a.midpoint(b)]).collect();
    let radius_m = span(line.iter().map(|point| point.length())).1;
    let front = DVec2::X * span(line.iter().map(|point| point.x)).0;
    let (outer, inner) = match sketch.wards.len() {
        // The keep will take the highest ground, which had better not be by the gate.
        1 => (front * 0.7, -front * 0.7),
        _ => (outlines[0].centroid(), outlines[outlines.len() - 1].centroid()),
    };
    let barred = |point: DVec2| is_barred(ground, point);
    let cost = |&(facing, centre): &(DVec2, DVec2)| {
        let laid = |point: DVec2| centre + facing.rotate(point);
        let height = |point: DVec2| ground.height_at(laid(point));
        let middle_m = ground.height_at(centre);
        let over = |point: DVec2| barred(laid(point)) || over_a_cliff(ground, laid(point), middle_m);
        let standing: Vec<f64> = line.iter().filter(|&&point| !over(point)).map(|&point| height(point)).collect();
        let wet = 1.0 - standing.len() as f64 / line.len() as f64;
        let (low_m, high_m) = span(standing.into_iter().chain([middle_m]));
        let drowned = line.iter().step_by(2).filter(|&&point| over(point * 0.72)).count() as f64;
        // A few turns over the edge are welcome: they pull back, and the wall then follows it.
        let edged = if sketch.ring_gaps_m.is_empty() { (wet - EDGE_SHARE).abs() } else { wet };
        let road = [20.0, 45.0, 80.0].map(|out_m| front - DVec2::X * out_m);
        let cut_off = road.iter().filter(|&&point| barred(laid(point))).count() as f64;
        let climb_m = (height(road[1]) - height(front)).abs();
        let uphill_m = (height(inner) - height(outer)).clamp(-8.0, 4.0);
        let shift = centre.length() / radius_m;
        high_m - low_m - uphill_m + 0.3 * climb_m + 25.0 * edged + 8.0 * drowned + 12.0 * cut_off + 12.0 * shift
    };
    let facings: Vec<DVec2> = match draft.brief.road_bearing {
        Some(bearing) => [0.0, -0.25, 0.25, -0.5, 0.5].map(|swing| -DVec2::from_angle(bearing + swing)).to_vec(),
        None => {
            let first = DVec2::from_angle(stream.between(0.0, std::f64::consts::TAU));
            compass(12).map(|way| first.rotate(way)).collect()
        }
    };
    let mut lie = (facings[0], DVec2::ZERO);
    for stride in [0.3, 0.15] {
        // A little luck lets a later attempt lie another way.
        lie = least(facings.iter().map(|&facing| (facing, lie.1)), |lie| cost(lie) + stream.unit()).unwrap_or(lie);
        let places = [DVec2::ZERO].into_iter().chain(compass(8)).map(|way| (lie.0, lie.1 + way * stride * radius_m));
        lie = least(places, cost).unwrap_or(lie);
    }
    lie
}

/// Moves each turn to the highest ground in reach, and back from any cliff that it has gone over.
fn keep_high(ground: &Ground, sketch: &mut Sketch, least_stretch_m: f64) {
    const CLIFF_SLOPE: f64 = 0.5;
    let centre = sketch.all_points().sum::<DVec2>() / sketch.all_points().count() as f64;
    for turn in 0..sketch.turns.len() {
        let home = sketch.turns[turn];
        let rise_m = |point: &DVec2| ground.height_at(*point) - ground.height_at(home);
        let near = compass(8).flat_map(|way| [0.5, 1.0].map(|share| home + way * share * TURN_MOVES_M));
        let inland = paces(home, home.lerp(centre, 0.4), 3.0).filter(|p| rise_m(p) > CLIFF_SLOPE * p.distance(home));
        let toll = |point: &DVec2| point.distance(home) * if point.distance(home) > 6.1 { CLIFF_SLOPE } else { 0.06 };
        let gains = shapes::ranked(near.chain(inland).filter(|p| rise_m(p) > toll(p)), |p| toll(p) - rise_m(p));
        let moved = gains.into_iter().take(3).any(|place| {
            sketch.turns[turn] = place;
            sketch.is_sound(least_stretch_m)
        });
        if !moved {
            sketch.turns[turn] = home;
        }
    }
}

/// Moves a turn that is a few steps from a brink or a bank out to it, so that no footing is left before its tower.
fn seek_edges(ground: &Ground, sketch: &mut Sketch, least_stretch_m: f64) {
    for turn in 0..sketch.turns.len() {
        let home = sketch.turns[turn];
        let at_edge = |point: DVec2| {
            is_wet(ground, point)
                || ground.height_at(point) < ground.height_at(home)
                    && ground.heights.slope_at(point).length() > SHEER_SLOPE
        };
        let edges = compass(12)
            .filter_map(|way| paces(home, home + way * 2.0 * TURN_MOVES_M, 1.0).find(|&point| at_edge(point)));
        if let Some(edge) = least(edges, |edge| edge.distance(home)) {
            sketch.turns[turn] = edge.move_towards(home, BANK_M / 2.0);
            if !sketch.is_sound(least_stretch_m) {
                sketch.turns[turn] = home;
            }
        }
    }
}

/// The move that takes a point `clear_m` from these banks, on their dry side. None if it is clear already.
fn way_ashore(ground: &Ground, banks: &[(DVec2, DVec2)], point: DVec2, clear_m: f64) -> Option<DVec2> {
    let wet = is_barred(ground, point);
    let near = banks.iter().filter(|&&(a, b)| wet || Bounds::of([a, b]).grown(clear_m).contains(point));
    let bank = least(near.map(|&(a, b)| nearest_on_segment(point, a, b)), |bank| bank.distance_squared(point))?;
    let inland = (if wet { bank - point } else { point - bank }).normalize_or(DVec2::X);
    (wet || bank.distance(point) < clear_m - 0.05).then(|| bank + inland * clear_m - point)
}

/// Pulls walls out of the water, giving a long one a new turn so that it follows the bank. Says whether any moved.
fn follow_banks(ground: &Ground, sketch: &mut Sketch, least_stretch_m: f64) -> bool {
    let clear_m = BANK_M + sketch.girth_m() * 1.2;
    let area = Bounds::of(sketch.all_points()).grown(clear_m + 10.0);
    let hazards = ground.waters.iter().map(|water| &water.shape).chain(&ground.unknown);
    let banks =
        hazards.flat_map(Region::rings).flat_map(Polygon::edges).filter(|&(a, b)| area.meets(Bounds::of([a, b])));
    let banks: Vec<_> = banks.collect();
    if banks.is_empty() {
        return false;
    }
    let mut moved = false;
    for _ in 0..8 {
        let before = sketch.turns.clone();
        sketch.move_turns(|turn| turn + way_ashore(ground, &banks, turn, clear_m).unwrap_or_default());
        for side in sketch.sides().collect::<Vec<_>>() {
            let [a, b] = side.map(|turn| sketch.turns[turn]);
            let wet =
                paces(a, b, 5.0).filter_map(|point| Some((point, way_ashore(ground, &banks, point, clear_m - 1.0)?)));
            let Some((point, ashore)) = least(wet, |(_, ashore)| -ashore.length()) else { continue };
            if ashore.length() > 3.0 && point.distance(a).min(point.distance(b)) > least_stretch_m {
                sketch.split(side, point + ashore);
            } else {
                let share = point.distance(a) / b.distance(a);
                sketch.turns[side[0]] += ashore * (2.0 - 2.0 * share).min(1.1);
                sketch.turns[side[1]] += ashore * (2.0 * share).min(1.1);
            }
        }
        if sketch.turns == before {
            break;
        }
        moved = true;
    }
    moved
}

pub fn stretches(wards: &[Ward], wall: Wall) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for ward in wards.iter().rev() {
        for (from, to) in ward.outline.edges() {
            if !stretches.iter().any(|other| other.ends_at(from) && other.ends_at(to)) {
                let outside = from.midpoint(to) + shapes::outward(from, to);
                let beyond = wards.iter().rev().find(|other| other.outline.contains(outside)).map(|other| other.id);
                stretches.push(Stretch { from, to, ward: ward.id, beyond, guard: None, open: false, wall });
            }
        }
    }
    stretches
}

/// What guards the whole of a stretch, with no way round the towers at its ends.
fn guard(draft: &Draft, stretch: &Stretch) -> Option<Guard> {
    let drawn = !draft.choices.outlines.is_empty();
    if drawn || stretch.beyond.is_some() || stretch.length_m() < draft.choices.least_stretch_m() * 0.9 {
        return None;
    }
    let (ground, level_m) = (&draft.terrain.ground, draft.ward(stretch.ward).level_m);
    let outside = |out_m: f64| paces(stretch.from, stretch.to, 3.0).map(move |point| point + stretch.outward() * out_m);

    let sheer = |point: DVec2| level_m - ground.height_at(point) >= GUARDING_DROP_M - 0.02;
    if draft.tier(stretch.ward) > 0 {
        let on_brink = draft.cliff == Some([stretch.from, stretch.to]);
        return (on_brink && draft.rock_levels > 1 && outside(3.0).all(sheer)).then_some(Guard::Cliff);
    }
    let wet = |point: DVec2| is_wet(ground, point);
    let too_steep = |point: DVec2| ground.heights.slope_at(point).length() > SHEER_SLOPE;
    // The towers' own feet must stand in the water or over the brink.
    let ends = || {
        [stretch.from, stretch.to].into_iter().flat_map(|end| [3.2, 5.0].map(|out_m| end + stretch.outward() * out_m))
    };
    if ends().all(wet) && outside(8.0).chain(outside(12.0)).all(wet) {
        Some(Guard::Water)
    } else {
        let brink = |point: DVec2| paces(point, point + stretch.outward() * 9.0, 1.5).any(too_steep);
        (ends().all(too_steep) && outside(0.0).all(brink) && outside(12.0).all(sheer)).then_some(Guard::Cliff)
    }
}
