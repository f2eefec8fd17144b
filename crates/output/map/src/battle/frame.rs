//! The squares that a battle map covers.

use escalade_castle::{Castle, Piece};
use escalade_terrain::{Bounds, DVec2, dvec2};

use crate::SQUARE_M;
use crate::floors::lengthwise;

/// A rectangle of whole squares, which may be turned from north.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The top left corner, in the world.
    pub origin: DVec2,
    /// The unit vector along the top.
    pub right: DVec2,
    /// Across, then down.
    pub squares: [u32; 2],
}

impl Frame {
    /// The least frame that holds some points with a margin. Every such frame of a castle is cut from one lattice, which
    /// runs along the inner faces of the keep's walls.
    pub fn round(castle: &Castle, points: impl IntoIterator<Item = DVec2>, margin_m: f64) -> Frame {
        Frame::along(castle, castle.refuge(), points, margin_m)
    }

    /// The same, on the lattice that runs along another piece's walls.
    pub fn along(castle: &Castle, piece: &Piece, points: impl IntoIterator<Item = DVec2>, margin_m: f64) -> Frame {
        let mut lattice = Frame { origin: piece.footprint.centroid(), right: lengthwise(piece), squares: [0; 2] };
        let floors = castle.parts_of(piece.id).filter_map(|part| part.floor()).filter(|floor| floor.storey == 0);
        let within = Bounds::of(floors.flat_map(|floor| floor.outline.points()).map(|&corner| lattice.point(corner)));
        if within.min.is_finite() {
            lattice.origin = lattice.world(within.min);
        }
        let held = Bounds::of(points.into_iter().map(|point| lattice.point(point)));
        let held = if held.min.is_finite() { held } else { Bounds::of([DVec2::ZERO]) }.grown(margin_m / SQUARE_M);
        let (first, last) = (held.min.floor(), held.max.ceil());
        Frame {
            origin: lattice.world(first),
            squares: (last - first).to_array().map(|side| side.max(1.0) as u32),
            ..lattice
        }
    }

    /// The frame with its shorter sides lengthened to match, about the same middle.
    #[must_use]
    pub fn squared(self) -> Frame {
        let side = self.squares[0].max(self.squares[1]);
        let before = DVec2::from(self.squares.map(|squares| f64::from((side - squares) / 2)));
        Frame { origin: self.world(-before), squares: [side; 2], ..self }
    }

    /// Where a point of the world lies, in squares right and down from the top left corner.
    pub fn point(&self, world: DVec2) -> DVec2 {
        let from = world - self.origin;
        dvec2(self.right.dot(from), -self.right.perp_dot(from)) / SQUARE_M
    }

    /// The reverse of [`Frame::point`].
    pub fn world(&self, squares: DVec2) -> DVec2 {
        self.origin + (self.right * squares.x - self.right.perp() * squares.y) * SQUARE_M
    }
}
