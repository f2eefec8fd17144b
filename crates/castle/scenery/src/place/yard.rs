//! A working yard: each thing by the building that it serves, and the ground worn or paved where feet and wheels go.

use escalade_castle::{BuildingUse, Guard, Piece, PieceKind, Plot, PlotKind, RoadKind, Ward, Wealth};
use escalade_terrain::geometry::{along, path_length};
use escalade_terrain::{DVec2, Polygon};

use super::room_for::Placer;
use super::trades::{self, SPARE, suited};
use super::trails::doorsteps;
use crate::size_m;

/// Besides what its buildings need, a yard has one thing or group for so much open ground.
const EACH_M2: f64 = 170.0;

pub fn fill(placer: &mut Placer) {
    let castle = placer.castle;
    pave(placer);
    castle.gates().for_each(|(piece, gate)| light_gate(placer, piece, gate.axis));
    castle.pieces.iter().for_each(|piece| serve(placer, piece));
    castle.wards.iter().for_each(|ward| fill_up(placer, ward));
    moor_boats(placer);
}

fn pave(placer: &mut Placer) {
    const APRON_M: f64 = 12.0;
    let (castle, wealth) = (placer.castle, placer.castle.facts.wealth);
    let hard = if wealth == Wealth::Poorest { PlotKind::Mud } else { PlotKind::Cobbles };
    for (nth, road) in castle.roads.iter().enumerate().filter(|(_, road)| road.kind == RoadKind::Route) {
        placer.turn_to("paving", nth as u64);
        let length_m = path_length(&road.path);
        if wealth >= Wealth::Rich {
            let legs = road.path.windows(2).map(|leg| Polygon::strip(leg[0], leg[1], road.width_m).offset(0.3));
            placer.scenery.plots.extend(legs.map(|outline| Plot { kind: hard, outline }));
        }
        for at_m in [1.5, APRON_M / 2.0, length_m - 2.0] {
            placer.patch(hard, along(&road.path, at_m).0, road.width_m * 0.6 + 1.8);
        }
    }
    for piece in &castle.pieces {
        placer.turn_to("doorsteps", piece.serial());
        for step in doorsteps(piece) {
            let is = |purpose| piece.is_building(purpose);
            let (kind, radius_m) = match piece.kind {
                _ if is(BuildingUse::Stables) || is(BuildingUse::GreatStable) => (PlotKind::Mud, 4.5),
                _ if is(BuildingUse::Well) => (hard, 3.4),
                PieceKind::Range { .. } | PieceKind::Keep { .. } => (hard, 2.6),
                PieceKind::Building(_) => (PlotKind::Trodden, 3.0),
                _ => (PlotKind::Trodden, 1.8),
            };
            placer.patch(kind, step.at, radius_m);
        }
    }
    for ward in &castle.wards {
        placer.turn_to("muster", ward.id.0.into());
        placer.patch(PlotKind::Trodden, ward.muster, (ward.outline.area().sqrt() / 11.0).min(7.0));
    }
}

fn light_gate(placer: &mut Placer, piece: &Piece, [outside, inside]: [DVec2; 2]) {
    placer.turn_to("gates", piece.serial());
    let inward = (inside - outside).normalize_or(DVec2::X);
    for side in [inward.perp(), -inward.perp()] {
        // Beyond a gatehouse's side door, if that is in the way.
        _ = [3.0, 2.6, 6.0]
            .into_iter()
            .any(|off_m| placer.put("cresset", inside + inward * 1.2 + side * off_m, inward));
        placer.put("cresset", outside - inward * 1.2 + side * 3.0, inward);
    }
    for name in ["bench", "weapon-rack", "barrel"] {
        back_to(placer, name, &piece.footprint, inside);
    }
}

/// Puts a thing with its back to an outline, as near as may be to a point.
fn back_to(placer: &mut Placer, name: &str, outline: &Polygon, near: DVec2) -> Option<DVec2> {
    const STEP_M: f64 = 0.8;
    const MOST_TRIES: usize = 40;
    let (size_m, ward) = (size_m(name), placer.castle.ward_at(near).map(|ward| ward.id));
    // A ladder lies along the wall.
    let is_sidelong = size_m.y > 2.0 * size_m.x;
    let off_m = if is_sidelong { size_m.x } else { size_m.y } / 2.0 + 0.2;
    let mut places = Vec::new();
    for (a, b) in outline.edges() {
        let (out, steps) = (-(b - a).normalize_or(DVec2::X).perp(), (a.distance(b) / STEP_M).ceil());
        for at in (0..steps as u32).map(|step| a.lerp(b, (f64::from(step) + 0.5) / steps) + out * off_m) {
            places.push((at.distance(near) + placer.stream.between(0.0, 2.0), at, out));
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut places = places.into_iter().take(MOST_TRIES);
    let found = places.find(|&(_, at, out)| {
        placer.castle.ward_at(at).map(|ward| ward.id) == ward
            && placer.put(name, at, if is_sidelong { out.perp() } else { out })
    });
    found.map(|(_, at, _)| at)
}

/// Wears the grass away under what men and beasts gather round.
fn wear(placer: &mut Placer, name: &str, at: DVec2) {
    let kind = match name {
        "horse-line" | "midden" | "pigsty" | "watering" | "paddock" | "puddle" => PlotKind::Mud,
        "drill" | "mess-fire" | "unloading" | "wood-yard" | "timber-yard" | "anvil" | "awning" | "lean-to" | "cart"
        | "blocks" | "stores" | "hen-coop" | "quintain" | "caravan" | "gibbet" | "wagon" => PlotKind::Trodden,
        _ => return,
    };
    placer.patch(kind, at, size_m(name).max_element() / 2.0 + 0.7);
}

fn serve(placer: &mut Placer, piece: &Piece) {
    let ([backed, free], castle) = (trades::of(piece), placer.castle);
    let Some(step) = doorsteps(piece).next() else { return };
    placer.turn_to("trades", piece.serial());
    for (nth, name) in backed.iter().chain(free).enumerate() {
        let name = suited(castle, name, placer.stream.below(60));
        let reach_m = size_m(name).max_element() / 2.0;
        let at = if nth < backed.len() {
            back_to(placer, name, &piece.footprint, step.at)
        } else {
            let facing = DVec2::from_angle(placer.stream.between(-0.25, 0.25)).rotate(step.out);
            placer.put_near(name, step.at + step.out * (1.5 + reach_m), 6.0 + 2.0 * reach_m, Some(facing))
        };
        at.into_iter().for_each(|at| wear(placer, name, at));
    }
}

fn fill_up(placer: &mut Placer, ward: &Ward) {
    let castle = placer.castle;
    let within = castle.wards.iter().filter(|other| other.id > ward.id && ward.outline.contains(other.muster));
    let inner_m2 = within.map(|other| other.outline.area()).fold(0.0, f64::max);
    let pieces = || castle.pieces.iter().filter(|piece| piece.ward == Some(ward.id));
    let open_m2 = ward.outline.area() - inner_m2 - pieces().map(|piece| piece.footprint.area()).sum::<f64>() * 0.7;
    let (wanted, mut placed) = ((open_m2 / EACH_M2) as usize + 2, 0);
    let walls: Vec<&Piece> = pieces().filter(|piece| piece.length().is_some()).collect();
    placer.turn_to("yards", ward.id.0.into());
    let mut next = [placer.stream.below(60), placer.stream.below(60)];
    let bounds = ward.outline.bounds();
    for attempt in 0..12 * wanted {
        let is_free = attempt % 4 != 0 || walls.is_empty();
        let (names, next) = (SPARE[usize::from(is_free)], &mut next[usize::from(is_free)]);
        let name = suited(castle, names[*next % names.len()], placer.stream.below(60));
        let at = if is_free {
            let at = bounds.min + bounds.size() * DVec2::new(placer.stream.unit(), placer.stream.unit());
            // It stands square to the nearest wall, more or less.
            let facing = (at - ward.outline.nearest_on_edge(at)).normalize_or(DVec2::X);
            let facing = DVec2::from_angle(placer.stream.between(-0.3, 0.3)).rotate(facing);
            Some(at).filter(|&at| castle.ward_at(at) == Some(ward) && placer.put(name, at, facing))
        } else {
            let wall = *placer.stream.pick(&walls);
            let inward = wall.length().map_or(DVec2::X, |length| -length.outward());
            back_to(placer, name, &wall.footprint, wall.footprint.centroid() + inward * 3.0)
        };
        at.into_iter().for_each(|at| wear(placer, name, at));
        placed += usize::from(at.is_some());
        *next += usize::from(at.is_some() || attempt % 16 < 2);
        if placed >= wanted {
            break;
        }
    }
}

/// Where a ward lies open to the water.
fn moor_boats(placer: &mut Placer) {
    let castle = placer.castle;
    for (nth, side) in castle.unbuilt.iter().enumerate().filter(|(_, side)| side.guarded_by == Guard::Water) {
        placer.turn_to("boats", nth as u64);
        let (at, way) = along(&side.line, path_length(&side.line) * placer.stream.between(0.25, 0.75));
        let out = if castle.ward(side.ward).outline.contains(at + way.perp()) { -way.perp() } else { way.perp() };
        let is_afloat = |at: &DVec2| [-2.2, 2.2].iter().all(|&end| castle.terrain.is_wet(*at + way * end - out));
        if let Some(berth) = (1..12).map(|metres| at + out * f64::from(metres)).find(is_afloat) {
            placer.force("boat", berth, way, 1.0, None);
            for name in ["nets", "rope", "barrel"] {
                placer.put_near(name, at - out, 4.0, None);
            }
        }
    }
}
