//! What holds of every plan, on any ground.

use escalade_castle::{BuildingUse, Castle, GateRole, Moat, Piece, PieceKind, RoadKind, Wealth};
use escalade_planner::Brief;
use escalade_terrain::geometry::{along, crossing, distance_to_segment, path_length};
use escalade_terrain::{Bounds, Country, DVec2, EarthworkKind, Land, Polygon, Region};

use crate::cases::{buildings, count, of_any_land, varied};

/// Seeds that have shown a sill off the ground, or a town with no houses.
const ONCE_FAULTY: [u64; 3] = [247, 844, 6543];

#[test]
fn plans_are_sound_in_every_country() {
    let faults: Vec<_> = (0..80).chain(ONCE_FAULTY).flat_map(|seed| faults(&varied(seed).unwrap())).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn plans_are_sound_in_every_tradition_and_climate() {
    // Rounding gives the last a spike of no width in its ditch.
    let faults: Vec<_> = (100..160).chain([20072]).flat_map(|seed| faults(&of_any_land(seed).unwrap())).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_roomy_yard_holds_its_barracks_and_halls() {
    // The first three once had a barracks by the road, and half of the yard empty.
    for seed in [44_u64, 56, 104].into_iter().chain(200..230) {
        let land = Land::generate(Country::Rolling, &seed.into());
        let brief = Brief { wealth: Some(Wealth::Middling), ..Brief::new(seed, "Test") };
        let castle = escalade_planner::build_best(&land, &brief).unwrap();
        let mut housing = buildings(&castle, BuildingUse::Barracks).chain(buildings(&castle, BuildingUse::Hall));
        assert!(housing.all(|piece| piece.ward.is_some()), "seed {seed}");
    }
}

#[test]
fn even_the_poorest_yards_mostly_hold_their_barracks_and_hall() {
    let is_homeless = |seed: &u64| {
        let brief = Brief { wealth: Some(Wealth::Poorest), ..Brief::new(*seed, "Test") };
        let castle = crate::cases::on_the_plain(&brief);
        assert_eq!(faults(&castle), Vec::<String>::new());
        buildings(&castle, BuildingUse::Barracks)
            .chain(buildings(&castle, BuildingUse::Hall))
            .any(|it| it.ward.is_none())
    };
    let homeless: Vec<u64> = (0..60).filter(is_homeless).collect();
    assert!(homeless.len() <= 12, "{homeless:?}");
}

#[test]
fn a_ditch_never_touches_itself() {
    for seed in [70548_u64, 70680] {
        let land = Land::generate(Country::Flat, &seed.into());
        let castle = escalade_planner::build_best(&land, &Brief::new(seed, "Test")).unwrap();
        let ditches = castle.terrain.earthworks.iter().filter(|work| work.kind == EarthworkKind::DryDitch);
        let rings: Vec<_> = ditches.flat_map(|ditch| ditch.shape.rings().map(Polygon::points)).collect();
        let is_simple = |ring: &&[DVec2]| (0..ring.len()).all(|at| !ring[..at].contains(&ring[at]));
        assert!(!rings.is_empty() && rings.iter().all(is_simple), "seed {seed}");
    }
}

#[test]
fn the_same_brief_gives_the_same_castle() {
    for seed in 0..6 {
        assert!(of_any_land(seed) == of_any_land(seed), "seed {seed}");
    }
}

/// All that is wrong with a plan.
pub fn faults(castle: &Castle) -> Vec<String> {
    let tests = [gaps, overlaps, buried_doors, blocked_roads, straight_charges, wants, names, knots];
    let unsaveable = castle.check().err().filter(|_| !castle.parts.is_empty()).map(|fault| fault.to_string());
    let faults = tests.iter().flat_map(|test| test(castle).into_iter().take(2)).chain(unsaveable);
    faults.map(|fault| format!("seed {}: {fault}", castle.seed)).collect()
}

fn paces(path: &[DVec2], step_m: f64) -> impl Iterator<Item = DVec2> {
    (0..=(path_length(path) / step_m) as u32).map(move |i| along(path, f64::from(i) * step_m).0)
}

fn label(piece: &Piece) -> String {
    format!("piece {} ({}) at {:.0}", piece.id, piece.name.as_deref().unwrap_or("unnamed"), piece.footprint.centroid())
}

fn is_barrier(piece: &Piece) -> bool {
    piece.length().is_some()
        || matches!(piece.kind, PieceKind::Range { .. })
        || matches!(piece.kind, PieceKind::Tower { .. } | PieceKind::Gate(_) | PieceKind::Keep { in_wall: true, .. })
}

pub fn gaps(castle: &Castle) -> Vec<String> {
    let mut faults = Vec::new();
    for ward in &castle.wards {
        for (a, b) in ward.outline.edges() {
            let near: Vec<_> =
                castle.pieces.iter().filter(|p| is_barrier(p) && p.footprint.meets_segment(a, b)).collect();
            let closed = |point: DVec2| {
                near.iter().any(|piece| piece.footprint.signed_distance(point) < 0.02)
                    || castle.unbuilt.iter().any(|open| distance_to_segment(point, open.line[0], open.line[1]) < 0.02)
            };
            faults.extend(paces(&[a, b], 0.7).find(|&point| !closed(point)).map(|at| format!("a gap at {at:.1}")));
        }
        if castle.terrain.ground.waters.iter().any(|water| shared_m2(&ward.outline, &water.shape) > 0.5) {
            faults.push(format!("{} is in the water", ward.name));
        }
    }
    faults
}

fn shared_m2(shape: &Polygon, other: &Region) -> f64 {
    if !shape.bounds().meets(other.outline.bounds()) {
        return 0.0;
    }
    Region::intersection(&[shape.clone().into()], std::slice::from_ref(other)).iter().map(Region::area).sum()
}

fn stands_free(piece: &Piece) -> bool {
    use PieceKind::{Building, Garden, Keep, Range, Stair, Tiltyard};
    matches!(piece.kind, Building(_) | Range { .. } | Stair { .. } | Tiltyard | Garden | Keep { in_wall: false, .. })
}

pub fn overlaps(castle: &Castle) -> Vec<String> {
    let mut faults = Vec::new();
    for piece in castle.pieces.iter().filter(|piece| stands_free(piece)) {
        let core = piece.footprint.offset(-0.01);
        let others = castle
            .pieces
            .iter()
            .filter(|o| o.id != piece.id && !matches!(o.kind, PieceKind::Dungeon { .. } | PieceKind::Vaults(_)));
        let met = others.filter(|other| other.footprint.meets(&core));
        faults.extend(met.map(|other| format!("{} overlaps {}", label(piece), label(other))));
        let level = |&corner: &DVec2| (castle.terrain.height_at(corner) - piece.base_m).abs() < 0.01;
        if !core.points().iter().all(|corner| level(corner) && !castle.terrain.is_wet(*corner)) {
            faults.push(format!("{} does not stand on dry, level ground", label(piece)));
        }
    }
    faults
}

pub fn buried_doors(castle: &Castle) -> Vec<String> {
    let buried = |piece: &&Piece| {
        let doors = match &piece.kind {
            PieceKind::Tower { door, .. } => door.as_slice(),
            PieceKind::Keep { door, .. } => std::slice::from_ref(door),
            PieceKind::Building(building) => std::slice::from_ref(&building.door),
            PieceKind::Range { doors, .. } => doors,
            PieceKind::Gate(gate) => &gate.axis,
            PieceKind::Barbican { axis, .. } | PieceKind::Drawbridge { axis, .. } => axis,
            _ => &[],
        };
        doors.iter().any(|&door| {
            let before = door + (door - piece.footprint.centroid()).normalize() * 0.8;
            piece.footprint.signed_distance(door).abs() > 0.02
                || (castle.terrain.height_at(before) - piece.base_m).abs() > 0.1
        })
    };
    castle.pieces.iter().filter(buried).map(|piece| format!("a door of {} is off the ground", label(piece))).collect()
}

/// Every road is dry, free of buildings, and has no step in it.
pub fn blocked_roads(castle: &Castle) -> Vec<String> {
    const PACE_M: f64 = 0.75;
    let bridge = |point: DVec2| {
        castle.pieces.iter().find(|p| matches!(p.kind, PieceKind::Drawbridge { .. }) && p.footprint.contains(point))
    };
    let underfoot_m = |point: DVec2| bridge(point).map_or_else(|| castle.terrain.height_at(point), |deck| deck.base_m);
    let solid: Vec<_> = castle.pieces.iter().filter(|p| stands_free(p) || is_barrier(p)).collect();
    let mut faults = Vec::new();
    for road in &castle.roads {
        let points: Vec<_> = paces(&road.path, PACE_M).collect();
        let built_on = |point: DVec2| {
            let mut over = solid.iter().filter(|piece| !matches!(piece.kind, PieceKind::Gate(_)));
            over.any(|piece| piece.footprint.contains(point) && piece.footprint.signed_distance(point) < -0.02)
        };
        let fault = points.windows(2).find_map(|pace| match pace[1] {
            at if built_on(at) => Some(("is built on", at)),
            at if bridge(at).is_none() && castle.terrain.is_wet(at) => Some(("is under water", at)),
            at if (underfoot_m(at) - underfoot_m(pace[0])).abs() > 0.7 => Some(("has a step", at)),
            _ => None,
        });
        faults.extend(fault.map(|(fault, at)| format!("the {} {fault} at {at:.1}", road.kind)));
    }
    let edge_m = castle.terrain.ground.bounds().max.x;
    if castle.approach().path[0].abs().max_element() < edge_m - 0.01 {
        faults.push("the road starts short of the edge".to_owned());
    }
    faults
}

fn straight_charges(castle: &Castle) -> Vec<String> {
    let in_line = castle.gates().filter(|(_, gate)| {
        let Some(PieceKind::Gate(before)) = gate.after.map(|id| &castle.piece(id).kind) else { return false };
        let [outside, inside] = before.axis;
        distance_to_segment(gate.axis[0].midpoint(gate.axis[1]), outside, outside + (inside - outside) * 1e3) < 6.0
    });
    in_line.map(|(piece, _)| format!("{} is in line with the gate before it", label(piece))).collect()
}

fn wants(castle: &Castle) -> Vec<String> {
    use BuildingUse::*;
    let facts = &castle.facts;
    let mut due = vec![Well];
    if !facts.ruin {
        due.extend([Barracks, Stables, Smithy, Storehouse, Hall]);
        due.extend([PalaceHall, HouseholdLodgings, GreatStable, Menagerie, Minster].into_iter().filter(|_| facts.seat));
    }
    due.push(if facts.town { House } else { Inn });
    let has = |kinds: &[EarthworkKind]| castle.terrain.earthworks.iter().any(|work| kinds.contains(&work.kind));
    let gates = |role| castle.gates().filter(|(_, gate)| gate.role == role).count();
    let bridges = count(castle, |kind| matches!(kind, PieceKind::Drawbridge { .. }));
    let needs = [
        ("one gate between each two wards", gates(GateRole::Inner) + 1 == castle.wards.len()),
        ("a field gate above a town", gates(GateRole::Field) == usize::from(facts.town)),
        ("one approach", castle.roads.iter().filter(|road| road.kind == RoadKind::Approach).count() == 1),
        ("its moat", has(&[EarthworkKind::DryDitch, EarthworkKind::WetDitch]) == (facts.moat != Moat::None)),
        ("a drawbridge", (bridges > 0) == (facts.moat != Moat::None)),
        ("its rock", facts.rock_levels == 0 || has(&[EarthworkKind::Terrace]) && has(&[EarthworkKind::Ramp])),
        ("no moat on a rock", facts.rock_levels == 0 || facts.moat == Moat::None),
        ("a stair", count(castle, |kind| matches!(kind, PieceKind::Stair { .. })) > 0),
    ];
    let missing = due.into_iter().filter(|&purpose| buildings(castle, purpose).next().is_none()).map(|p| p.to_string());
    let unmet = needs.into_iter().filter(|need| !need.1).map(|need| need.0.to_owned());
    missing.chain(unmet).map(|want| format!("it should have {want}")).collect()
}

/// No ring of anything on the plan touches or crosses itself.
pub fn knots(castle: &Castle) -> Vec<String> {
    let (terrain, ground) = (&castle.terrain, &castle.terrain.ground);
    let areas = terrain.earthworks.iter().map(|work| &work.shape);
    let areas =
        areas.chain(ground.waters.iter().map(|water| &water.shape)).chain(ground.woods.iter().map(|w| &w.shape));
    let built = castle.pieces.iter().map(|piece| &piece.footprint).chain(castle.wards.iter().map(|ward| &ward.outline));
    let knot = |ring: &Polygon| {
        let edges: Vec<_> = ring.edges().filter(|(a, b)| a != b).collect();
        let meet = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
            Bounds::of([a, b]).meets(Bounds::of([c, d])) && (a == c || crossing(a, b, c, d).is_some())
        };
        let mut pairs = (0..edges.len()).flat_map(|i| (i + 2..edges.len() - usize::from(i == 0)).map(move |j| (i, j)));
        pairs.find(|&(i, j)| meet(edges[i], edges[j])).map(|(i, _)| format!("a ring meets itself near {}", edges[i].0))
    };
    areas.flat_map(Region::rings).chain(built).filter_map(knot).collect()
}

pub fn names(castle: &Castle) -> Vec<String> {
    let mut names: Vec<_> = castle.key().iter().map(|entry| entry.name).collect();
    names.sort_unstable();
    names.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| format!("two pieces are the {}", pair[0])).collect()
}
