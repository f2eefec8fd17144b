//! Woods, lone trees, scrub and stones; beasts at pasture; and what grows in a ruin.

use escalade_base::{Seed, Stream};
use escalade_castle::{Castle, FloorKind, Furnishing, Piece, PropSet, Ward, Wealth};
use escalade_terrain::geometry::distance_to_path;
use escalade_terrain::{Bounds, Climate, DVec2, Noise, Terrain, dvec2};

use super::room_for::Placer;
use crate::arranged;

/// The ground is kept bare of trees for this far from the walls.
const CLEARED_M: f64 = 22.0;
/// Besiegers fell the trees for this far round their tents and engines.
const FELLED_M: f64 = 24.0;
/// Scrub and lone trees are saved for this far from the walls.
const SOWN_M: f64 = 110.0;

/// What grows in place of a plant of the temperate lands.
pub fn native(climate: Climate, is_blighted: bool, name: &'static str) -> &'static str {
    match (name, climate) {
        ("tree" | "fruit-tree" | "sapling", _) if is_blighted => "dead-tree",
        ("bush" | "nettles", _) if is_blighted => "thorn-bush",
        ("thicket", _) if is_blighted || climate == Climate::Arid => "thorn-brake",
        ("tree" | "conifer" | "fruit-tree", Climate::Arid) => "palm",
        ("bush" | "nettles" | "sapling", Climate::Arid) => "thorn-bush",
        ("tree" | "fruit-tree", Climate::Boreal) => "conifer",
        _ => name,
    }
}

fn is_blighted(castle: &Castle) -> bool {
    castle.look.props.contains(&PropSet::Grim)
}

/// A point near each knot of a lattice, with its own chance.
fn lattice(stream: &Stream, bounds: Bounds, pitch_m: f64) -> impl Iterator<Item = (DVec2, Stream)> {
    let [first, last] = [bounds.min, bounds.max].map(|corner| (corner / pitch_m).floor());
    let columns = first.x as i32 - 1..=last.x as i32;
    let knots = (first.y as i32..=last.y as i32).flat_map(move |row| columns.clone().map(move |column| (column, row)));
    knots.map(move |(column, row)| {
        let mut stream = stream.fork_nth(u64::from(column as u32) << 32 | u64::from(row as u32));
        let knot = dvec2(f64::from(column) + f64::from(row & 1) / 2.0, row.into());
        ((knot + dvec2(stream.unit(), stream.unit()) * 0.75) * pitch_m, stream)
    })
}

/// The trees of the woods within a window, and the scrub that lies beyond what a castle has saved. They follow from
/// the ground alone, and the woods are saved with that.
pub fn wild_plants(terrain: &Terrain, castle: Option<&Castle>, window: Bounds) -> Vec<Furnishing> {
    let (ground, blighted) = (&terrain.ground, castle.is_some_and(is_blighted));
    let stream =
        Seed::default().stream("plants").fork_nth(ground.origin.x.to_bits()).fork_nth(ground.origin.y.to_bits());
    let props = castle.iter().flat_map(|castle| &castle.scenery().props);
    let brought: Vec<DVec2> =
        props.filter(|prop| prop.passing && prop.thing.kind.is_bulky()).map(|prop| prop.thing.centre).collect();
    let is_clear = |at: DVec2| {
        let is_built_on = |castle: &Castle| {
            castle.pieces.iter().any(|piece| piece.footprint.bounds().grown(2.5).contains(at))
                || castle.roads.iter().any(|road| distance_to_path(at, &road.path) < road.width_m / 2.0 + 2.0)
        };
        window.contains(at)
            && ground.bounds().contains(at)
            && terrain.earthwork_at(at).is_none()
            && ground.water_at(at).is_none()
            && ground.heights.slope_at(at).length() < 0.9
            && !castle.is_some_and(is_built_on)
            && brought.iter().all(|thing| thing.distance(at) > FELLED_M)
    };
    let mut plants = Vec::new();
    let mut plant = |name: &'static str, at: DVec2, stream: &mut Stream| {
        let name = native(ground.climate, blighted && stream.chance(0.6), name);
        let (facing, scale) = (DVec2::from_angle(stream.between(0.0, 6.3)), f64::from(stream.whole(4, 6)) / 5.0);
        let grown = |it: Furnishing| Furnishing { width_m: it.width_m * scale, depth_m: it.depth_m * scale, ..it };
        plants.extend(arranged(name, at, facing, Wealth::Poorest, stream).into_iter().map(grown));
    };
    for wood in ground.woods.iter().filter(|wood| wood.shape.outline.bounds().meets(window)) {
        let Bounds { min, max } = wood.shape.outline.bounds();
        let seen = Bounds { min: min.max(window.min), max: max.min(window.max) };
        for (at, mut stream) in lattice(&stream, seen, if wood.dense { 6.2 } else { 8.2 }) {
            if wood.shape.contains(at) && is_clear(at) {
                plant(if stream.chance(0.1) { "conifer" } else { "tree" }, at, &mut stream);
            }
        }
    }
    let (drifts, sown) = (Noise::new(&stream, "scrub", 75.0, 2), castle.map(|it| it.walled_bounds().grown(SOWN_M)));
    for (at, mut stream) in lattice(&stream, window, 13.0).filter(|(at, _)| !sown.is_some_and(|it| it.contains(*at))) {
        if stream.chance(drifts.at(at) * 1.2 - 0.1) && is_clear(at) {
            plant("bush", at, &mut stream);
        }
    }
    plants
}

/// Copses, scrub and stones in the country about the walls, and its flocks.
pub fn sow(placer: &mut Placer) {
    let (castle, ground) = (placer.castle, &placer.castle.terrain.ground);
    let stream = castle.seed.stream("scenery").fork("country");
    let (drifts, blighted) = (Noise::new(&stream, "scrub", 70.0, 2), is_blighted(castle));
    let stony = if ground.climate == Climate::Temperate { 0.07 } else { 0.25 };
    for (at, stream) in lattice(&stream, castle.walled_bounds().grown(SOWN_M), 9.0) {
        placer.stream = stream;
        let drift = drifts.at(at);
        if !placer.stream.chance(0.035 + drift.max(0.0) * 0.7) || ground.woods.iter().any(|it| it.shape.contains(at)) {
            continue;
        }
        let wall_m = castle.wards.iter().map(|ward| ward.outline.signed_distance(at)).fold(f64::MAX, f64::min);
        let is_wild = wall_m > CLEARED_M || castle.facts.ruin;
        let name = match placer.stream.unit() {
            _ if wall_m < 3.0 => continue,
            draw if draw < stony && is_wild => "boulder",
            draw if draw > 0.8 && drift > 0.2 => {
                if is_wild {
                    "tree"
                } else {
                    "stump"
                }
            }
            _ => "bush",
        };
        let (facing, scale) = (placer.any_way(), f64::from(placer.stream.whole(3, 6)) / 5.0);
        placer.put_sized(native(ground.climate, blighted, name), at, facing, scale);
    }
    placer.turn_to("flocks", 0);
    for name in ["flock", "herd", "flock"] {
        let (way, walls) = (placer.any_way(), castle.walled_bounds());
        let middle = castle.wards[0].outline.nearest_on_edge(walls.centre() + way * walls.size()) + way * 30.0;
        let name = match name {
            _ if blighted => "bones",
            _ if ground.climate == Climate::Arid => "goats",
            name => name,
        };
        placer.put_near(name, middle, 12.0, None);
    }
}

/// Saplings, nettles and fallen stone, in the yards and in the rooms.
pub fn overgrow(placer: &mut Placer) {
    let (castle, climate) = (placer.castle, placer.castle.terrain.ground.climate);
    let (stream, blighted) = (castle.seed.stream("scenery").fork("ruin"), is_blighted(castle));
    let thickets = Noise::new(&stream, "thickets", 24.0, 2);
    castle.wards.iter().for_each(|ward| lay_footings(placer, ward));
    // The largest go first, while there is room for them: trees and thickets in drifts, and fallen stone under the walls.
    let drifts = [("thicket", 5.0), ("tree", 2.0)];
    let falls = [("fallen-vault", 2.0), ("debris", 3.0), ("nettles", 3.0), ("thicket", 1.0), ("boulder", 0.6)];
    let weeds = [("bush", 2.0), ("nettles", 4.0), ("sapling", 3.0), ("debris", 1.5)];
    let by_a_wall = |at: DVec2| {
        let is_near = |piece: &Piece| {
            piece.footprint.bounds().grown(4.0).contains(at) && piece.footprint.signed_distance(at) < 4.0
        };
        if castle.pieces.iter().any(is_near) { 0.8 } else { 0.0 }
    };
    let mut strew = |names: &[(&'static str, f64)], pitch_m: f64, chance: &dyn Fn(DVec2) -> f64| {
        for (at, stream) in lattice(&stream.fork(names[0].0), castle.walled_bounds().grown(8.0), pitch_m) {
            placer.stream = stream;
            if placer.stream.chance(chance(at)) {
                let &weed = placer.stream.weighted(names);
                let name = native(climate, blighted, weed);
                let (facing, scale) = (placer.any_way(), f64::from(placer.stream.whole(4, 6)) / 5.0);
                placer.put_sized(name, at, facing, scale);
            }
        }
    };
    strew(&drifts, 5.0, &|at| 0.12 + thickets.at(at) * 1.8);
    strew(&falls, 2.6, &by_a_wall);
    strew(&weeds, 3.6, &|at| 0.25 + thickets.at(at) * 1.1);
    for part in castle.parts.iter().filter(|part| part.stands()) {
        let Some(floor) = part.floor().filter(|it| it.room.is_none() && it.kind != FloorKind::Walk && it.storey >= 0)
        else {
            continue;
        };
        placer.turn_to("ruined rooms", part.id.0.into());
        let wreck = if floor.kind == FloorKind::Room { ["fallen-vault", "fallen-beam"] } else { ["debris"; 2] };
        let names = [wreck[0], "nettles", "debris", wreck[1], "sapling", "nettles", "debris", "bush"];
        let first = if floor.outline.area() > 25.0 { 0 } else { 1 };
        for name in names.into_iter().cycle().skip(first).take((floor.outline.area() / 7.0).min(24.0) as usize) {
            let (name, middle) = (native(climate, blighted, name), floor.outline.centroid());
            let reach_m = floor.outline.bounds().size().max_element() / 2.0;
            let fits = |&at: &DVec2| -floor.outline.signed_distance(at) > crate::size_m(name).max_element() * 0.4;
            if let Some(at) = (0..6).map(|_| placer.near(middle, reach_m)).find(fits) {
                let facing = placer.any_way();
                placer.force(name, at, facing, 1.0, Some(part.id));
            }
        }
    }
}

/// All that is left of the buildings that backed on to a ward's wall.
fn lay_footings(placer: &mut Placer, ward: &Ward) {
    const EACH_M2: f64 = 650.0;
    placer.turn_to("footings", ward.id.0.into());
    let walls = placer.castle.pieces.iter().filter(|piece| piece.ward == Some(ward.id));
    let mut walls: Vec<_> =
        walls.filter_map(|piece| Some((piece.footprint.centroid(), -piece.length()?.outward()))).collect();
    placer.stream.shuffle(&mut walls);
    let mut wanted = (ward.outline.area() / EACH_M2).ceil().min(12.0) as u32;
    for (wall, inward) in walls {
        let at = wall + inward * (crate::size_m("footings").y / 2.0 + 2.2);
        if wanted > 0 && placer.put("footings", at, inward) {
            wanted -= 1;
        }
    }
}
