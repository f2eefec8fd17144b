//! Reshapes the ground: yards, rocks, ramps, ditches and the roads that cross them.

pub mod ascent;
pub mod clearing;
mod ditch;
pub mod levels;
pub mod motte;
mod reshape;
mod rim;
mod road;
mod rock;

use escalade_castle::{GateKind, GateRole, PieceId, PieceKind, WardId};
use escalade_terrain::geometry::{Corners, mm, to_mm};
use escalade_terrain::{Bounds, DVec2, DVec3, Earthwork, EarthworkKind, Ground, Region, Surface};

use crate::Brief;
use crate::draft::Draft;

pub use reshape::{Keeping, is_built_on, reshape};
pub use road::is_even;

pub const ROAD_WIDTH_M: f64 = 4.0;
/// How far the rock under an inner ward juts from its wall line into the ward below.
pub const LEDGE_M: f64 = 3.3;

/// A way out of the castle, as far as it has been made.
struct Exit {
    role: GateRole,
    /// The gate, or the barbican before it. None where the way out is by an open side.
    piece: Option<PieceId>,
    /// From that piece's outer end, outward.
    path: Vec<DVec2>,
    /// At the path's last point.
    height_m: f64,
    heading: DVec2,
}

impl Exit {
    fn end(&self) -> DVec2 {
        self.path[self.path.len() - 1]
    }
}

/// The open ground that is kept beyond the walls, for armies to deploy on.
pub fn field_m(brief: &Brief) -> f64 {
    if brief.town { 170.0 } else { 110.0 }
}

/// Leaves a field's width of ground beyond the works.
fn settle_reach(draft: &mut Draft) {
    let reach_m = |bounds: Bounds| bounds.min.abs().max(bounds.max.abs()).max_element();
    let walls = draft.wards.iter().map(|ward| &ward.outline).chain(&draft.reserved);
    let walls = Bounds::of(walls.flat_map(escalade_terrain::Polygon::points).copied());
    let works = draft.terrain.earthworks.iter().fold(walls, |bounds, work| bounds.with(work.shape.outline.bounds()));
    let wanted_m = reach_m(walls).max(reach_m(works) - 20.0) + field_m(draft.brief);
    let cell_m = draft.terrain.ground.heights.cell_m;
    draft.reach_m = draft.reach_m.min((wanted_m / cell_m).ceil() * cell_m);
}

/// Quicker than asking the waters' outlines, since most ground is plainly above them.
pub fn is_wet(ground: &Ground, point: DVec2) -> bool {
    const BANK_M: f64 = 1.0;
    ground.waters.iter().any(|water| ground.height_at(point) < water.level_m + BANK_M && water.shape.contains(point))
}

fn exits(draft: &Draft) -> Vec<Exit> {
    let barbican_of = |gate: PieceId| {
        draft.pieces.iter().find_map(|piece| match piece.kind {
            PieceKind::Barbican { gatehouse, axis } if gatehouse == gate => Some((piece.id, axis)),
            _ => None,
        })
    };
    let outer = draft.gates().filter(|(_, gate)| {
        gate.role == GateRole::Main || gate.role != GateRole::Inner && gate.kind != GateKind::Postern
    });
    outer
        .map(|(gatehouse, gate)| {
            let (piece, [outside, inside]) = barbican_of(gatehouse.id).unwrap_or((gatehouse.id, gate.axis));
            let heading = (outside - inside).normalize();
            Exit { role: gate.role, piece: Some(piece), path: vec![outside], height_m: gatehouse.base_m, heading }
        })
        .collect()
}

/// Levels a ward with the ground under its towers and gates. The edge is hidden within the walls.
///
/// `plateau` is the level of rock under it, if that is to be kept as it was.
fn level_yard(draft: &mut Draft, ward: WardId, plateau: Option<Vec<Earthwork>>) {
    const HIDDEN_M: f64 = 0.3;
    if draft.steps_up(ward) {
        match plateau {
            Some(kept) => draft.terrain.earthworks.extend(kept),
            None => rock::upper_plateau(draft, ward),
        }
    }
    let margin_m = draft.half_wall_m(ward, f64::min) - HIDDEN_M;
    let mut shapes: Vec<Region> = vec![draft.ward(ward).outline.offset(margin_m).into()];
    for piece in draft.pieces.iter().filter(|piece| piece.ward == Some(ward)) {
        match piece.kind {
            PieceKind::Gate(_) | PieceKind::Barbican { .. } => shapes.push(piece.footprint.offset(0.05).into()),
            PieceKind::Tower { .. } | PieceKind::Keep { .. } | PieceKind::Range { .. } => {
                shapes.push(piece.footprint.offset(-HIDDEN_M).into());
            }
            _ => {}
        }
    }
    for shape in Region::union(&shapes) {
        draft.level(EarthworkKind::Yard, shape.outline, draft.ward(ward).level_m);
    }
}

/// Closes the cracks of no width between the legs of made ways, which would make their outlines touch themselves.
pub fn close_hairlines(draft: &mut Draft) {
    let ways = draft.terrain.earthworks.iter_mut().filter(|work| matches!(work.surface, Surface::Slope { .. }));
    ways.for_each(|way| way.shape = way.shape.without_hairlines());
}

/// Lays a made way along a centre line.
fn lay(draft: &mut Draft, kind: EarthworkKind, line: &[DVec3], width_m: f64) {
    if line.len() < 2 {
        return;
    }
    let centre_line: Vec<_> = line.iter().map(|point| to_mm(point.truncate()).extend(mm(point.z))).collect();
    let path: Vec<_> = line.iter().map(|point| point.truncate()).collect();
    for shape in Region::band(&path, width_m, Corners::Sharp) {
        // Which of a generated castle's attempts succeeds can turn on a hairline, so there they are closed afterwards.
        let shape = if draft.from_plan { shape.without_hairlines() } else { shape };
        let surface = Surface::Slope { centre_line: centre_line.clone() };
        draft.terrain.earthworks.push(Earthwork { kind, shape, surface });
    }
}
