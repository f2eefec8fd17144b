//! Whether a plan lets men in when it is open, and keeps them out when it is shut.

use escalade_castle::{Castle, PieceKind};
use escalade_navgraph::{Field, Going, LaneKind, Search, Tolls};
use escalade_terrain::geometry::along;

use crate::cases::{of_any_land, varied};

#[test]
fn seats_ruins_and_towns_can_be_walked() {
    let castles = [3, 5, 8, 9, 14, 26].into_iter().map(varied).chain((101..113).map(of_any_land));
    let faults: Vec<_> = castles.flat_map(|castle| faults(&castle.unwrap())).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

pub fn faults(castle: &Castle) -> Vec<String> {
    let field = Field::of_castle(castle, Going::EASY);
    let road =
        (4..100).find_map(|at_m| field.nearest_ground(along(&castle.approach().path, at_m.into()).0, 1.5, |_| true));
    let reach = |doors_open: bool| {
        let tolls = Tolls::new(&field, |_, lane| match lane.kind {
            LaneKind::Door { .. } | LaneKind::Drawbridge { .. } => [doors_open.then_some(0); 2],
            LaneKind::Breach(_) | LaneKind::Climb(_) | LaneKind::Causeway => [None; 2],
            _ => [Some(0); 2],
        });
        let mut reached = vec![false; field.spots().len()];
        Search::new(&field).run(&field, road, &tolls, u16::MAX, |spot, _| {
            reached[spot.index()] = true;
            Some(0)
        });
        reached
    };
    let (open, shut) = (reach(true), reach(false));
    let mut faults = Vec::new();
    for ward in &castle.wards {
        let muster = field.square_at(ward.muster).index();
        faults.extend((!open[muster]).then(|| format!("the {} cannot be reached", ward.name)));
        faults.extend(shut[muster].then(|| format!("the {} is not closed", ward.name)));
    }
    for piece in castle.pieces.iter().filter(|piece| !matches!(piece.kind, PieceKind::Dungeon { .. })) {
        let mut spots = castle.parts_of(piece.id).flat_map(|part| field.spots_on(part.id));
        if !castle.facts.ruin && spots.any(|spot| !open[spot.index()]) {
            faults.push(format!(
                "piece {} {:?} at {:.0} cannot be reached",
                piece.id,
                piece.name,
                piece.footprint.centroid()
            ));
        }
    }
    faults.into_iter().take(2).map(|fault| format!("seed {}: {fault}", castle.seed)).collect()
}
