//! From a castle to its plan.

use escalade_castle::{
    BuildingUse, Castle, GateKind, GateRole, KeepShape, Material, Piece, PieceKind, STOREY_M, TowerShape,
    TraditionSource, Ward,
};
use escalade_terrain::geometry::{distance_to_segment, mm};
use escalade_terrain::{Climate, DVec2};
use escalade_tradition::Tradition;

use super::built::whole_height_m;
use super::labels::kind_of;
use super::{
    Fabric, Plan, PlanPiece, PlanWall, PlanWard, PlanWater, Role, Shape, Size, bearing_deg, cm, piece_id, to_cm,
    ward_id,
};
use crate::draft::Wall;
use crate::shapes::{least, outward};

impl Plan {
    /// Lists all that the castle has, but for what follows from that: lengths of wall, stairs, bridges and doors.
    pub fn of(castle: &Castle) -> Plan {
        let (facts, style) = (&castle.facts, castle.facts.style);
        let features = [
            ("roofs", style.roofed),
            ("hoardings", style.hoardings),
            ("corner-turrets", style.corner_turrets),
            ("stair-turret", style.stair_turret),
            ("spiral-stairs", facts.spiral_stairs),
        ];
        // Most castles have none, and need not say so.
        let has_choice = facts.vaults || escalade_tradition::Tradition::of(&castle.tradition).plan.vaults > 0.0;
        let features = features.into_iter().chain(has_choice.then_some(("vaults", facts.vaults)));
        let pieces: Vec<_> = castle.pieces.iter().filter_map(|piece| describe_piece(castle, piece)).collect();
        let mut wards: Vec<_> = castle.wards.iter().map(|ward| describe_ward(castle, ward)).collect();
        // The ground round a tower house goes unsaid, so that it follows the house.
        if let ([only], Some(open)) = (&wards[..], super::lay::open_ground(&pieces))
            && *only == (PlanWard { name: only.name.clone(), ..open })
        {
            wards.clear();
        }
        let is_western = TraditionSource { voice: None, ..castle.tradition.clone() } == TraditionSource::default();
        let waters = castle.drawn.waters.iter();
        Plan {
            name: Some(castle.name.clone()),
            seed: Some(castle.seed.clone()),
            tradition: Some(castle.tradition.name.clone()).filter(|_| !is_western),
            climate: Some(castle.terrain.ground.climate).filter(|&it| !is_western || it != Climate::default()),
            voice: castle.tradition.voice,
            fill: Vec::new(),
            wealth: Some(facts.wealth),
            grand: facts.grand,
            rock: Some(facts.rock_levels),
            moat: Some(facts.moat),
            moat_width: castle.drawn.moat_width_m,
            style: features.map(|(word, has)| format!("{}{word}", if has { "" } else { "no-" })).collect(),
            seat: facts.seat,
            ruin: facts.ruin,
            town: facts.town,
            borough: facts.borough,
            wards,
            pieces,
            waters: waters.map(|water| PlanWater { corners: water.points().to_vec(), line: None }).collect(),
            ..Plan::default()
        }
    }
}

/// The wall that a length is of.
fn wall_of(castle: &Castle, piece: &Piece) -> Wall {
    let corners = piece.footprint.points();
    let timber = matches!(piece.kind, PieceKind::Palisade(_));
    Wall { height_m: whole_height_m(castle, piece), thickness_m: cm(corners[1].distance(corners[2])), timber }
}

fn wall_along(castle: &Castle, (a, b): (DVec2, DVec2)) -> Option<Wall> {
    let is_along = |piece: &&Piece| {
        piece.length().is_some_and(|length| length.line.iter().all(|&end| distance_to_segment(end, a, b) < 0.01))
    };
    castle.pieces.iter().find(is_along).map(|piece| wall_of(castle, piece))
}

fn describe_ward(castle: &Castle, ward: &Ward) -> PlanWard {
    let sides: Vec<_> = ward.outline.edges().map(|side| (side, wall_along(castle, side))).collect();
    let walls = || sides.iter().filter_map(|(_, wall)| *wall);
    let usual = least(walls(), |wall| -(walls().filter(|other| other == wall).count() as f64));
    let fabric = |wall: Wall| if wall.timber { Fabric::Timber } else { Fabric::Stone };
    let own = sides.iter().zip(1..).filter_map(|(&(line, wall), side)| match wall.zip(usual) {
        Some((wall, usual)) => (wall != usual).then(|| PlanWall {
            side,
            height: (wall.height_m != usual.height_m).then_some(wall.height_m),
            thickness: (wall.thickness_m != usual.thickness_m || wall.timber != usual.timber)
                .then_some(wall.thickness_m),
            material: (wall.timber != usual.timber).then_some(fabric(wall)),
            built: None,
        }),
        None => castle.lies_open(line).then(|| PlanWall { side, built: Some(false), ..PlanWall::default() }),
    });
    let before = ward.id.index().checked_sub(1);
    // On a rock each ward is a level above the last, and elsewhere level with it, unless the plan says otherwise.
    let is_unusual = |raised_m: &f64| if castle.facts.rock_levels == 0 { *raised_m > 0.0 } else { *raised_m == 0.0 };
    PlanWard {
        id: Some(ward_id(ward)),
        name: Some(ward.name.clone()),
        corners: ward.outline.points().to_vec(),
        height: usual.map(|wall| wall.height_m),
        thickness: usual.filter(|wall| wall.thickness_m != Wall::usual_thickness_m(wall.timber)).map(|w| w.thickness_m),
        material: usual.map(fabric),
        raised: before.map(|before| mm(ward.level_m - castle.wards[before].level_m)).filter(is_unusual),
        walls: own.collect(),
        ..PlanWard::default()
    }
}

fn describe_piece(castle: &Castle, piece: &Piece) -> Option<PlanPiece> {
    let mut entry = PlanPiece { id: Some(piece_id(piece)), name: piece.name.clone(), ..figure(piece)? };
    let height_m = whole_height_m(castle, piece);
    let meets = |wall: &&Piece| wall.length().is_some_and(|length| length.meets.contains(&Some(piece.id)));
    let walls = castle.pieces.iter().filter(meets).filter(|wall| wall.ward == piece.ward);
    let wall_m = walls.map(|wall| whole_height_m(castle, wall)).reduce(f64::max);
    // A height that is left out follows the wall's.
    let own_height =
        |over_m: f64| Some(height_m).filter(|_| wall_m.is_none_or(|wall_m| mm(wall_m + over_m) != height_m));
    let is_timber = castle.parts_of(piece.id).next().is_some_and(|part| part.material == Material::Timber);
    let fabric = Some(if is_timber { Fabric::Timber } else { Fabric::Stone });
    match &piece.kind {
        PieceKind::Tower { .. } => (entry.height, entry.material) = (own_height(STOREY_M), fabric),
        PieceKind::Gate(gate) => {
            if gate.kind == GateKind::Gatehouse {
                let is_round = gate.rounded.unwrap_or_else(|| castle.pieces.iter().any(Piece::is_round_tower));
                entry.shape = Some(if is_round { Shape::Round } else { Shape::Square });
                entry.height = own_height(STOREY_M).or(Some(height_m).filter(|&height_m| height_m < 3.0 * STOREY_M));
            }
            entry.role = match gate.role {
                GateRole::Main => Some(Role::Main),
                GateRole::Inner => None,
                GateRole::Rear => Some(Role::Rear),
                GateRole::Field => Some(Role::Field),
            };
            let sides = piece.ward.into_iter().flat_map(|ward| castle.ward(ward).outline.edges());
            let side = least(sides, |&(a, b)| distance_to_segment(entry.at, a, b));
            let is_square_on = |(a, b)| outward(a, b).dot((gate.axis[0] - gate.axis[1]).normalize_or_zero()) > 0.9999;
            entry.bearing = entry.bearing.filter(|_| !side.is_some_and(is_square_on));
        }
        PieceKind::Keep { .. } => {
            let dungeon = castle.dungeon_in(piece).map(|(_, cellar)| cellar);
            (entry.dungeon, entry.cellar) = (dungeon.is_some(), dungeon == Some(true));
            let level_m = piece.ward.map_or(piece.base_m, |ward| castle.ward(ward).level_m);
            entry.motte = Some(cm(piece.base_m - level_m)).filter(|&motte_m| motte_m > 0.0);
            let is_usual =
                !is_timber && (entry.shape == Some(Shape::Shell) || !Tradition::of(&castle.tradition).build.earthen);
            (entry.height, entry.material) = (Some(height_m), fabric.filter(|_| !is_usual));
        }
        PieceKind::Building(building) if building.purpose == BuildingUse::Well => {}
        PieceKind::Building(_) | PieceKind::Range { .. } => {
            (entry.height, entry.material) = (Some(height_m), piece.material.and(fabric));
        }
        PieceKind::Barbican { .. } => entry.height = Some(height_m),
        _ => {}
    }
    if castle.drawn.refuge == Some(piece.id) {
        entry.role = Some(Role::Refuge);
    }
    Some(entry)
}

/// What a plan says of a piece's kind, place, size and bearing.
pub(super) fn figure(piece: &Piece) -> Option<PlanPiece> {
    let (corners, middle) = (piece.footprint.points(), piece.footprint.centroid());
    let tenths =
        |heading: DVec2, turn_deg: f64| Some(((bearing_deg(heading) * 10.0).round() % (turn_deg * 10.0)) / 10.0);
    let sides_m = [cm(corners[0].distance(corners[1])), cm(corners[1].distance(corners[2 % corners.len()]))];
    let is_square = (sides_m[0] - sides_m[1]).abs() < 0.015;
    let plain = PlanPiece::new(kind_of(piece)?, to_cm(middle));
    let oblong = PlanPiece {
        size: Some(if is_square { Size::Across(sides_m[0]) } else { Size::Oblong(sides_m) }),
        bearing: tenths(corners[1] - corners[0], 180.0),
        ..plain.clone()
    };
    let round = |shape| PlanPiece {
        shape: Some(shape),
        size: Some(Size::Across(cm(2.0 * corners[0].distance(middle)))),
        ..plain.clone()
    };
    Some(match &piece.kind {
        PieceKind::Tower { shape: TowerShape::Square, .. } | PieceKind::Keep { shape: KeepShape::Square, .. } => {
            PlanPiece { shape: Some(Shape::Square), ..oblong }
        }
        PieceKind::Tower { shape: TowerShape::Round, .. } | PieceKind::Keep { shape: KeepShape::Round, .. } => {
            round(Shape::Round)
        }
        PieceKind::Keep { shape: KeepShape::Shell, .. } => round(Shape::Shell),
        PieceKind::Tower { shape: TowerShape::D, .. } => {
            let [first, last] = [corners[0], corners[corners.len() - 3]];
            PlanPiece {
                shape: Some(Shape::D),
                at: to_cm(first.midpoint(last)),
                size: Some(Size::Across(cm(first.distance(last)))),
                bearing: tenths(outward(first, last), 360.0),
                ..plain
            }
        }
        PieceKind::Gate(gate) => PlanPiece { gate: Some(gate.kind), ..oblong },
        PieceKind::Building(building) if building.purpose == BuildingUse::Well => {
            PlanPiece { purpose: Some(building.purpose), ..plain }
        }
        PieceKind::Building(building) => PlanPiece { purpose: Some(building.purpose), ..oblong },
        PieceKind::Barbican { .. } => PlanPiece { bearing: None, ..oblong },
        PieceKind::Stair { flight, .. } => PlanPiece { bearing: tenths(flight[1] - flight[0], 360.0), ..plain },
        PieceKind::Garderobe { .. } => plain,
        _ => oblong,
    })
}
