//! Where a scene is played.

use escalade_castle::{FurnishingKind, PieceId};
use escalade_terrain::DVec2;

/// Whoever draws it finds each figure a square near its side's point.
#[derive(Clone, Debug)]
pub struct Arena {
    /// The keyed piece that it is in, or is nearest to.
    pub piece: PieceId,
    pub storey: i8,
    pub party_at: DVec2,
    pub foes_at: DVec2,
    /// What the scene is about, and the way in which a row of things runs from it.
    pub focus: DVec2,
    pub along: DVec2,
    pub things: Vec<String>,
    /// It is all moved to the nearest prop of this kind, if there is one.
    pub beside: Option<FurnishingKind>,
    /// It is in a mine, which runs from `focus` outward along `along`.
    pub is_underground: bool,
    pub is_night: bool,
}
