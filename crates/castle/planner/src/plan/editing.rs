//! Changes to a plan that take more than one of its entries along.

use escalade_terrain::DVec2;
use escalade_terrain::geometry::{distance_to_segment, nearest_on_segment};

use super::{Fill, Kind, Plan, PlanPiece, Shape, Size, bearing_deg, heading, to_cm};
use crate::draft::Wall;
use crate::shapes::{corners, least};

/// A piece whose edge is this near to a wall's face belongs with that wall.
const AGAINST_M: f64 = 0.6;
/// A piece is drawn on to a wall or a corner from this far.
const SNAP_M: f64 = 3.0;

/// One side of a ward, and half the thickness of its wall.
#[derive(Clone, Copy)]
struct Side {
    from: DVec2,
    to: DVec2,
    half_m: f64,
}

impl Side {
    fn along(self) -> DVec2 {
        (self.to - self.from).normalize_or(DVec2::X)
    }

    fn off_m(self, point: DVec2) -> f64 {
        distance_to_segment(point, self.from, self.to)
    }
}

impl Plan {
    /// Moves a corner in every ward that shares it, with the pieces that stand on or against its walls.
    pub fn move_corner(&mut self, ward: usize, corner: usize, to: DVec2) {
        let Some(&from) = self.wards.get(ward).and_then(|ward| ward.corners.get(corner)) else { return };
        let (sides, moved) = (self.sides(), |point: DVec2| if point == from { to } else { point });
        let turns: Vec<DVec2> = sides.iter().flat_map(|side| [side.from, side.to]).collect();
        let gates: Vec<DVec2> = self.pieces.iter().filter(|p| p.kind == Kind::Gate).map(|gate| gate.at).collect();
        let along = |at: DVec2, side: Side| {
            let now = Side { from: moved(side.from), to: moved(side.to), ..side };
            let share = (at - side.from).dot(side.along()) / side.from.distance(side.to);
            let aside_m = side.along().perp_dot(at - side.from);
            (now.from.lerp(now.to, share) + now.along().perp() * aside_m, side.along().angle_to(now.along()))
        };
        for piece in &mut self.pieces {
            let is_post = matches!(piece.kind, Kind::Tower | Kind::Keep);
            let on_turn = least(turns.iter().copied(), |turn| turn.distance(piece.at));
            let on_turn = on_turn.filter(|turn| is_post && turn.distance(piece.at) < piece.reach_m(*turn - piece.at));
            // A barbican goes with its gate.
            let anchor = least(gates.iter().copied(), |gate| gate.distance(piece.at));
            let anchor = anchor.filter(|_| piece.kind == Kind::Barbican).unwrap_or(piece.at);
            let Some(side) = least(sides.iter().copied(), |side| side.off_m(anchor)) else { continue };
            let is_by = side.off_m(anchor) < piece.reach_m(side.along().perp()) + side.half_m + AGAINST_M;
            let (at, angle) = match on_turn {
                Some(turn) if turn == from => (piece.at + to - from, 0.0),
                None if is_by && (side.from == from || side.to == from) => along(piece.at, side),
                _ => continue,
            };
            piece.door = piece.door.map(|door| to_cm(at + DVec2::from_angle(angle).rotate(door - piece.at)));
            piece.at = to_cm(at);
            piece.bearing = piece.bearing.map(|old| hundredths(DVec2::from_angle(angle).rotate(heading(old))));
        }
        self.wards.iter_mut().flat_map(|ward| &mut ward.corners).for_each(|corner| *corner = moved(*corner));
    }

    /// Draws a piece on to a corner or a wall that it is near, or squares it up against one.
    pub fn snap(&mut self, piece: usize) {
        let sides = self.sides();
        let Some(piece) = self.pieces.get_mut(piece) else { return };
        let Some(side) = least(sides, |side| side.off_m(piece.at)) else { return };
        let on_line = nearest_on_segment(piece.at, side.from, side.to);
        let turn = if side.from.distance(piece.at) < side.to.distance(piece.at) { side.from } else { side.to };
        let off_m = side.off_m(piece.at);
        match piece.kind {
            Kind::Tower | Kind::Keep if turn.distance(piece.at) < 1.5 * SNAP_M => {
                (piece.at, piece.bearing) = (turn, None)
            }
            Kind::Tower | Kind::Keep if off_m < SNAP_M => (piece.at, piece.bearing) = (to_cm(on_line), None),
            Kind::Gate if off_m < 4.0 * SNAP_M => (piece.at, piece.bearing) = (to_cm(on_line), None),
            Kind::Range | Kind::Building => {
                let Some([_, width_m]) = piece.size.map(Size::sides_m) else { return };
                let clear_m = side.half_m + width_m / 2.0 + 0.03;
                if (off_m - clear_m).abs() < SNAP_M && off_m > 0.0 && on_line != turn {
                    piece.at = to_cm(on_line + (piece.at - on_line) / off_m * clear_m);
                    piece.bearing = Some(hundredths(side.along()));
                }
            }
            _ => {}
        }
    }

    /// The same wards and the locked pieces, with all the rest to be filled in another way.
    #[must_use]
    pub fn rolled(&self) -> Plan {
        let pieces = self.pieces.iter().filter(|piece| piece.locked).cloned().collect();
        Plan { pieces, fill: Fill::all(), roll: self.roll.wrapping_add(1), ..self.clone() }
    }

    fn sides(&self) -> Vec<Side> {
        let mut sides = Vec::new();
        for ward in self.wards.iter().rev() {
            let count = ward.corners.len().saturating_sub(usize::from(ward.open));
            for ([_, from, to], number) in corners(&ward.corners).take(count).zip(1..) {
                let own = ward.walls.iter().find(|wall| wall.side == number);
                let timber = own.and_then(|wall| wall.material).or(ward.material) == Some(super::Fabric::Timber);
                let thickness_m = own.and_then(|wall| wall.thickness).or(ward.thickness);
                let half_m = thickness_m.unwrap_or(Wall::usual_thickness_m(timber)) / 2.0;
                sides.extend((from != to).then_some(Side { from, to, half_m }));
            }
        }
        sides
    }
}

impl PlanPiece {
    /// About how far it reaches from its middle in a direction.
    fn reach_m(&self, way: DVec2) -> f64 {
        let usual_m = if matches!(self.kind, Kind::Garderobe | Kind::Stair | Kind::Building) { 3.0 } else { 9.0 };
        let ([length_m, width_m], way) = (self.size.map_or([usual_m; 2], Size::sides_m), way.normalize_or(DVec2::X));
        match self.bearing.map(heading).filter(|_| self.shape.is_none_or(|shape| shape == Shape::Square)) {
            Some(axis) => (way.dot(axis).abs() * length_m + way.perp_dot(axis).abs() * width_m) / 2.0,
            None => width_m / 2.0,
        }
    }
}

/// A long range must lie within a hair of its wall from end to end.
fn hundredths(heading: DVec2) -> f64 {
    super::cm(bearing_deg(heading))
}
