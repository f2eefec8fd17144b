//! Banners in the holder's colours.

use std::f64::consts::TAU;

use escalade_castle::{Castle, FloorKind, Form, Part, PartId, Piece, PieceKind};
use escalade_terrain::{DVec2, DVec3};

use crate::{Finish, Mesh};

/// Over the keep and the gates, and a pennant on the point of each tower's roof. Each comes with the part that it
/// stands on, and flies along the unit vector `wind`.
pub fn over(castle: &Castle, piece: &Piece, wind: DVec2) -> Option<(PartId, Vec<Mesh>)> {
    let fly_m = match piece.kind {
        _ if castle.facts.ruin => return None,
        PieceKind::Keep { .. } => 4.2,
        PieceKind::Gate(_) => 2.8,
        PieceKind::Tower { .. } => 2.0,
        _ => return None,
    };
    let perch = |part: &Part| match &part.form {
        Form::Roof(roof) => roof.faces.iter().flatten().copied().max_by(|a, b| a.z.total_cmp(&b.z)),
        Form::Floor(floor) if floor.kind == FloorKind::Deck && !matches!(piece.kind, PieceKind::Tower { .. }) => {
            Some(floor.outline.centroid().extend(floor.level_m))
        }
        _ => None,
    };
    let perches = castle.parts_of(piece.id).filter(|part| part.stands()).filter_map(|part| Some((perch(part)?, part)));
    let (foot, on) = perches.max_by(|a, b| a.0.z.total_cmp(&b.0.z))?;
    let head = foot + DVec3::Z * (fly_m * 1.1 + if on.floor().is_some() { 3.0 } else { 0.0 });
    let fold = |i: u32| {
        let share = f64::from(i) / 10.0;
        let sway = wind.perp() * libm::sin(share * TAU * 1.4 + foot.x) * 0.16 * share.sqrt();
        let middle = head + ((wind * share + sway) * fly_m).extend(-fly_m * (0.27 + 0.1 * share * share));
        let (hoist, cloth) = (DVec3::Z * fly_m * 0.25 * (1.0 - 0.7 * share), (wind.perp() * 0.02).extend(0.0));
        vec![middle - hoist - cloth, middle - hoist + cloth, middle + hoist + cloth, middle + hoist - cloth]
    };
    let cloth = |folds: std::ops::RangeInclusive<u32>, finish| Mesh::loft(&folds.map(fold).collect::<Vec<_>>(), finish);
    let pole = Mesh::bar(foot - DVec3::Z * 0.3, head, 0.12, Finish::Beam);
    Some((on.id, vec![pole, cloth(0..=5, Finish::Banner), cloth(5..=10, Finish::Charge)]))
}
