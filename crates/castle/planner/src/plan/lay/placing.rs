//! From a plan's entry to a piece: its footprint, its ward, and how it meets the wall.

use escalade_castle::{
    Building, BuildingUse, Gate, GateKind, GateRole, KeepShape, Material, Piece, PieceId, PieceKind, STOREY_M,
    TowerShape,
};
use escalade_terrain::geometry::{mm, nearest_on_segment, to_mm};
use escalade_terrain::{DVec2, Polygon};

use crate::draft::{Draft, Stretch};
use crate::earth::motte;
use crate::plan::describe::figure;
use crate::plan::{Fabric, Kind, PlanPiece, Problem, Shape, Size, heading, to_cm};
use crate::shapes::{ROUND_SIDES, corners, least, passage};
use crate::steps::inside::Pattern;
use crate::steps::{gates, towers};

/// A wall whose centre line runs less than this through a tower only grazes it.
const LEAST_CHORD_M: f64 = 2.5;
/// Pieces may overlap by this much, as they do where a plan's figures are rounded.
pub const TOUCH_M: f64 = 0.03;

#[derive(Clone)]
pub struct Placed<'a> {
    pub entry: &'a PlanPiece,
    /// It has no id or door yet. A gate's role is `Inner` or `Rear`.
    pub piece: Piece,
    /// The piece that had its id.
    pub was: Option<&'a Piece>,
    pub is_unmoved: bool,
    /// Its footprint, or the foot of its motte.
    pub claim: Polygon,
    /// The stretch that it stands in.
    pub stretch: Option<Stretch>,
}

/// Whether an entry still says what a plan would say of where this piece stands.
pub fn is_unmoved(entry: &PlanPiece, was: &Piece) -> bool {
    let Some(was) = figure(was) else { return false };
    let sides = |piece: &PlanPiece| piece.size.map_or(DVec2::ZERO, |size| size.sides_m().into());
    let is_shaped = matches!(entry.kind, Kind::Tower | Kind::Keep);
    let turned = entry.bearing.zip(was.bearing).map_or(1.0, |(now, was)| heading(now).dot(heading(was)));
    let turned = if entry.shape == Some(Shape::D) || entry.kind == Kind::Stair { turned } else { turned.abs() };
    (entry.kind, entry.gate) == (was.kind, was.gate)
        && (!is_shaped || entry.shape.or(Some(Shape::Square)) == was.shape)
        && entry.at.distance(was.at) < 0.015
        && sides(entry).distance(sides(&was)) < 0.022
        && turned > 1.0 - 1e-6
}

/// `gates` are the listed gates, which a barbican chooses among.
pub fn place<'a>(
    draft: &Draft,
    entry: &'a PlanPiece,
    at: DVec2,
    was: Option<&'a Piece>,
    gates: &[Placed],
) -> Result<Placed<'a>, Problem> {
    let unmoved = was.filter(|was| at == entry.at && is_unmoved(entry, was));
    let walls = draft.stretches.iter().filter(|stretch| !stretch.open);
    let near = least(walls.copied(), |stretch| nearest_on_segment(at, stretch.from, stretch.to).distance(at));
    let (kind, footprint) = match entry.kind {
        Kind::Gate => gate(entry, at, near, unmoved)?,
        Kind::Barbican => barbican(entry, at, gates)?,
        _ => upright(draft, entry, at, near),
    };
    let (kind, footprint) = match unmoved.filter(|was| is_turned_alike(&was.kind, &kind)) {
        Some(was) => (as_before(&was.kind, kind), was.footprint.clone()),
        None => (kind, footprint),
    };
    let claim = entry.motte.map_or_else(|| footprint.clone(), |height_m| motte::foot(&footprint, height_m));
    let at_fault = |problem: Problem| problem.over(&claim);
    let stretch = match entry.kind {
        Kind::Gate => near,
        _ => in_the_wall(draft, entry, &claim).map_err(at_fault)?,
    };
    let holder = draft.wards.iter().rev().find(|ward| ward.outline.contains(at)).map(|ward| ward.id);
    let ward = match kind {
        PieceKind::Barbican { gatehouse, .. } => gates[gatehouse.index()].piece.ward,
        _ => stretch.map(|stretch| stretch.ward).or(holder),
    };
    if ward.is_none() && entry.kind != Kind::Building {
        let cause = format!("it stands outside every ward, where only a building may, and not a {}", entry.kind);
        return Err(at_fault(Problem::new(cause, "move it on to a wall or into a ward")));
    }
    let name = entry.name.as_deref().map(|name| name.trim().to_owned()).or_else(|| name_of(entry, was));
    let base_m = ward.map_or(0.0, |ward| mm(draft.ward(ward).level_m + entry.motte.unwrap_or(0.0)));
    let mut piece = Piece { label: entry.id.clone(), name, ..Piece::new(kind, ward, footprint, base_m, 0.0) };
    if let PieceKind::Keep { in_wall, .. } = &mut piece.kind {
        *in_wall = stretch.is_some();
    }
    suit_to_the_wall(draft, &mut piece, entry.material);
    if matches!(&piece.kind, PieceKind::Gate(gate) if gate.kind != GateKind::Gatehouse)
        && entry.height.is_some_and(|height_m| height_m != piece.height_m)
    {
        let cause = "the wall walk runs over this gate, so it is as high as its wall";
        return Err(at_fault(Problem::new(cause, "leave out its height, or make it a gatehouse")));
    }
    piece.height_m = entry.height.map_or(piece.height_m, mm);
    Ok(Placed { entry, piece, was, is_unmoved: unmoved.is_some(), claim, stretch })
}

/// The name that it had, unless it has become something else.
fn name_of(entry: &PlanPiece, was: Option<&Piece>) -> Option<String> {
    let was = was.filter(|was| figure(was).is_some_and(|was| (was.kind, was.purpose) == (entry.kind, entry.purpose)));
    was?.name.clone()
}

/// Gives a piece the height and the material that go with its kind and with the wall that it stands in.
pub fn suit_to_the_wall(draft: &Draft, piece: &mut Piece, fabric: Option<Fabric>) {
    let own = draft.stretches.iter().filter(|stretch| Some(stretch.ward) == piece.ward);
    let met =
        own.clone().filter(|stretch| !stretch.open && passage(&piece.footprint, stretch.from, stretch.to).is_some());
    let wall = least(met, |stretch| -stretch.wall.height_m).or(own.clone().next()).map(|stretch| stretch.wall);
    let (wall_m, tradition) = (wall.map_or(0.0, |wall| wall.height_m), draft.brief.tradition());
    let asked = fabric.map(|fabric| if fabric == Fabric::Timber { Material::Timber } else { Material::Stone });
    let own_material = |is_usually_timber: bool| {
        let usual = is_usually_timber || tradition.build.earthen;
        draft.material_of(&piece.kind, fabric.map_or(usual, |fabric| fabric == Fabric::Timber))
    };
    (piece.height_m, piece.material) = match &piece.kind {
        PieceKind::Tower { .. } => {
            (wall_m + STOREY_M, own_material(wall.map_or(draft.choices.palisade, |wall| wall.timber)))
        }
        PieceKind::Gate(gate) if gate.kind == GateKind::Gatehouse => ((wall_m + STOREY_M).max(3.0 * STOREY_M), None),
        PieceKind::Gate(gate) => {
            let is_timber = gate.kind == GateKind::Postern && wall.is_some_and(|wall| wall.timber);
            (wall_m, is_timber.then_some(Material::Timber))
        }
        PieceKind::Barbican { .. } => ((wall_m - STOREY_M).max(2.0 * STOREY_M), None),
        PieceKind::Keep { shape, .. } => {
            let storeys = (wall_m / STOREY_M).ceil() + if *shape == KeepShape::Shell { 0.0 } else { 2.0 };
            (storeys.clamp(3.0, 20.0) * STOREY_M, own_material(false))
        }
        PieceKind::Building(building) => (Pattern::new(tradition, building.purpose, 0.4).height_m, asked),
        PieceKind::Range { .. } => (2.0 * STOREY_M, asked),
        PieceKind::Tiltyard => (1.2, None),
        _ => (1.0, None),
    };
    piece.height_m = mm(piece.height_m);
}

/// A wall may have turned under a piece that has not moved.
fn is_turned_alike(was: &PieceKind, now: &PieceKind) -> bool {
    match (was, now) {
        (PieceKind::Gate(Gate { axis: was, .. }), PieceKind::Gate(Gate { axis: now, .. }))
        | (PieceKind::Barbican { axis: was, .. }, PieceKind::Barbican { axis: now, .. }) => {
            was[0].distance(now[0]).max(was[1].distance(now[1])) < TOUCH_M
        }
        _ => true,
    }
}

/// The new kind, with the old one's exact figures.
fn as_before(was: &PieceKind, now: PieceKind) -> PieceKind {
    match (was, now) {
        (PieceKind::Gate(was), PieceKind::Gate(now)) => PieceKind::Gate(Gate { axis: was.axis, ..now }),
        (PieceKind::Barbican { axis, .. }, PieceKind::Barbican { gatehouse, .. }) => {
            PieceKind::Barbican { gatehouse, axis: *axis }
        }
        (PieceKind::Tower { inward: was, .. }, PieceKind::Tower { shape, inward, door }) if was.dot(inward) > 0.5 => {
            PieceKind::Tower { shape, inward: *was, door }
        }
        (was @ PieceKind::Range { .. }, _) => was.clone(),
        (_, now) => now,
    }
}

fn gate(
    entry: &PlanPiece,
    at: DVec2,
    near: Option<Stretch>,
    unmoved: Option<&Piece>,
) -> Result<(PieceKind, Polygon), Problem> {
    let stretch =
        near.ok_or_else(|| Problem::new("a gate needs a wall to stand in", "draw a ward, or leave it out"))?;
    let kind = entry.gate.unwrap_or(if stretch.wall.timber { GateKind::Palisade } else { GateKind::Arch });
    let (usual_m, thickness_m) = (gates::size_m(kind), stretch.wall.thickness_m);
    let [width_m, depth_m] = entry.size.map_or([usual_m.0, usual_m.1.max(thickness_m + 1.0)], Size::sides_m);
    let along = entry.bearing.map(heading).map_or(stretch.along(), |way| way * way.dot(stretch.along()).signum());
    let (footprint, on_line) =
        (Polygon::rectangle(at, along, width_m, depth_m), nearest_on_segment(at, stretch.from, stretch.to));
    let problem = if depth_m < thickness_m {
        Problem::new(
            format!("it is less deep than its wall is thick, {thickness_m} m"),
            "make its size [width, depth] deeper",
        )
    } else if on_line.distance(at) > (depth_m - thickness_m) / 2.0 + TOUCH_M {
        let cause = format!("a gate stands in a wall, and this is {:.1} m from the nearest", on_line.distance(at));
        Problem { fits: Some(to_cm(on_line)), ..Problem::new(cause, "move it") }
    } else if along.dot(stretch.along()) < 0.7 && unmoved.is_none() {
        Problem::new("it is turned across its wall", "leave out its bearing")
    } else {
        let axis = [0.5, -0.5].map(|side| to_mm(at - along.perp() * side * depth_m));
        let role = if stretch.beyond.is_some() { GateRole::Inner } else { GateRole::Rear };
        let rounded = entry.shape.map(|shape| shape == Shape::Round);
        return Ok((PieceKind::Gate(Gate { kind, role, axis, after: None, rounded }), footprint));
    };
    Err(problem.over(&footprint))
}

/// It stands before the nearest outer gatehouse, which for now it names by its place among `gates`.
fn barbican(entry: &PlanPiece, at: DVec2, gates: &[Placed]) -> Result<(PieceKind, Polygon), Problem> {
    let gatehouses = gates.iter().enumerate().filter_map(|(nth, placed)| match placed.piece.kind {
        PieceKind::Gate(Gate { kind: GateKind::Gatehouse, role: GateRole::Rear, axis, .. }) => Some((nth, axis)),
        _ => None,
    });
    let (nth, [front, back]) = least(gatehouses, |(_, axis)| axis[0].distance(at)).ok_or_else(|| {
        Problem::new("a barbican stands before a gatehouse in the outer wall", "add such a gatehouse, or leave it out")
    })?;
    let [length_m, width_m] = entry.size.map_or([gates::BARBICAN_LENGTH_M, gates::BARBICAN_WIDTH_M], Size::sides_m);
    let axis = [to_mm(front + (front - back).normalize() * length_m), front];
    Ok((PieceKind::Barbican { gatehouse: PieceId::at(nth), axis }, Polygon::strip(axis[0], axis[1], width_m)))
}

/// A tower, a keep, a building, a range or a plot of ground.
fn upright(draft: &Draft, entry: &PlanPiece, at: DVec2, near: Option<Stretch>) -> (PieceKind, Polygon) {
    let (shape, purpose) = (entry.shape.unwrap_or(Shape::Square), entry.purpose.unwrap_or(BuildingUse::Hall));
    let pattern = Pattern::new(draft.brief.tradition(), purpose, 0.4);
    let [length_m, width_m] = entry.size.map(Size::sides_m).unwrap_or(match (entry.kind, shape) {
        (Kind::Tower, Shape::Round) => [9.0; 2],
        (Kind::Tower, _) => [8.0; 2],
        (Kind::Keep, Shape::Shell) => [20.0; 2],
        (Kind::Keep, _) => [12.0; 2],
        (Kind::Range, _) => [24.0, 8.0],
        (Kind::Garden, _) => [20.0, 12.0],
        (Kind::Tiltyard, _) => [48.0, 12.0],
        _ => [pattern.length_m, pattern.depth_m],
    });
    let is_post = matches!(entry.kind, Kind::Tower | Kind::Keep);
    let turns = draft.wards.iter().rev().flat_map(|ward| corners(ward.outline.points()));
    let turn = least(turns, |turn| turn[1].distance(at)).filter(|turn| is_post && turn[1].distance(at) < width_m / 2.0);
    let from_wall = near.map(|stretch| (stretch, at - nearest_on_segment(at, stretch.from, stretch.to)));
    let inward = match (turn, from_wall) {
        (Some(turn), _) => towers::inward(turn),
        (None, Some((stretch, off))) if off.length() <= width_m / 2.0 => -stretch.outward(),
        (None, Some((_, off))) => off.normalize(),
        (None, None) => DVec2::NEG_Y,
    };
    let usual = turn.map(towers::square_axis).or(near.map(|stretch| stretch.along())).unwrap_or(DVec2::X);
    let axis = entry.bearing.map_or(usual, heading);
    // The first edge is the back, with the yard to its left.
    let axis = if axis.perp().dot(inward) < 0.0 { -axis } else { axis };
    let footprint = match shape {
        _ if entry.purpose == Some(BuildingUse::Well) => pattern.footprint(at + inward * pattern.depth_m / 2.0, inward),
        Shape::Square => Polygon::rectangle(at, axis, length_m, width_m),
        Shape::Round | Shape::Shell => Polygon::regular(at, length_m / 2.0, ROUND_SIDES, inward.to_angle()),
        Shape::D => towers::dee(at, entry.bearing.map_or(-inward, heading), length_m),
    };
    let door = footprint.points()[0];
    let kind = match (entry.kind, shape) {
        (Kind::Tower, Shape::Round) => PieceKind::Tower { shape: TowerShape::Round, inward, door: None },
        (Kind::Tower, Shape::D) => PieceKind::Tower { shape: TowerShape::D, inward, door: None },
        (Kind::Tower, _) => PieceKind::Tower { shape: TowerShape::Square, inward, door: None },
        (Kind::Keep, Shape::Round) => PieceKind::Keep { shape: KeepShape::Round, in_wall: false, door },
        (Kind::Keep, Shape::Shell) => PieceKind::Keep { shape: KeepShape::Shell, in_wall: false, door },
        (Kind::Keep, _) => PieceKind::Keep { shape: KeepShape::Square, in_wall: false, door },
        (Kind::Range, _) => {
            PieceKind::Range { back: footprint.points()[..2].to_vec(), depth_m: mm(width_m), doors: vec![door] }
        }
        (Kind::Garden, _) => PieceKind::Garden,
        (Kind::Tiltyard, _) => PieceKind::Tiltyard,
        _ => PieceKind::Building(Building { purpose, door }),
    };
    (kind, footprint)
}

/// The stretch that it is part of, the innermost first. A tower, a keep or a range may take a wall's place.
fn in_the_wall(draft: &Draft, entry: &PlanPiece, claim: &Polygon) -> Result<Option<Stretch>, Problem> {
    let least_m = match entry.kind {
        Kind::Tower | Kind::Keep if entry.motte.is_none() => LEAST_CHORD_M,
        Kind::Range => claim.edges().map(|(a, b)| a.distance(b)).fold(0.0, f64::max) / 2.0,
        _ => f64::INFINITY,
    };
    let (core, walls) = (claim.offset(-TOUCH_M), || draft.stretches.iter().filter(|stretch| !stretch.open));
    let chord_m = |stretch: &Stretch| passage(claim, stretch.from, stretch.to).map_or(0.0, |(from, to)| to - from);
    if walls().map(chord_m).sum::<f64>() >= least_m {
        return Ok(walls().find(|stretch| chord_m(stretch) > 0.0).copied());
    }
    match walls().find(|stretch| Polygon::strip(stretch.from, stretch.to, stretch.wall.thickness_m).meets(&core)) {
        Some(stretch) => {
            let ward = draft.ward(stretch.ward).label.as_deref().unwrap_or_default();
            let what = if entry.motte.is_some() { "its motte" } else { "it" };
            let remedy =
                if least_m.is_finite() { "move it clear of the wall, or squarely on to it" } else { "move it" };
            Err(Problem::new(format!("{what} runs into the wall of `{ward}`"), remedy))
        }
        None => Ok(None),
    }
}
