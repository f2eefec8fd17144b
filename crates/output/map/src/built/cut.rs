//! What a level cut through one piece shows, and what it hides.

use escalade_castle::{Block, Floor, Form, Part, Piece, STOREY_M};
use escalade_terrain::{DVec2, Polygon};

/// The height at which a plan of this storey cuts through a piece: that of a man's chest, and so of slits and doors.
pub fn cut_m(piece: &Piece, storey: i8) -> f64 {
    piece.base_m + f64::from(storey) * STOREY_M + 1.2
}

pub struct Cut<'a> {
    pub piece: &'a Piece,
    /// Infinite in the view from above.
    pub height_m: f64,
    /// It passes through one of the piece's storeys.
    pub has_floor: bool,
    /// The walls that are cut, and the floors and roofs under the cut, with their heights.
    covers: Vec<(&'a Polygon, f64)>,
}

impl<'a> Cut<'a> {
    /// Unless `is_opaque`, nothing is taken to hide anything.
    pub fn new(piece: &'a Piece, parts: &[&'a Part], storey: Option<i8>, is_opaque: bool) -> Cut<'a> {
        let height_m = storey.map_or(f64::INFINITY, |storey| cut_m(piece, storey));
        let mut cut = Cut { piece, height_m, has_floor: false, covers: Vec::new() };
        let standing = || parts.iter().filter(|part| part.stands());
        cut.has_floor = standing().filter_map(|part| part.floor()).any(|floor| cut.is_over(floor.level_m));
        for part in standing().filter(|_| is_opaque) {
            match &part.form {
                Form::Floor(floor) if floor.level_m <= height_m => cut.covers.push((&floor.outline, floor.level_m)),
                Form::Roof(roof) if cut.shows_roof(roof.eaves_m) => cut.covers.push((&roof.eaves, roof.eaves_m)),
                Form::Wall(wall) => {
                    let blocks = wall.blocks.iter().filter(|block| (block.bottom_m..block.top_m).contains(&height_m));
                    cut.covers.extend(blocks.map(|block| (&block.outline, height_m)));
                }
                _ => {}
            }
        }
        cut
    }

    /// Whether what stands at this level is in the storey that is cut.
    pub fn is_over(&self, level_m: f64) -> bool {
        (0.0..STOREY_M).contains(&(self.height_m - level_m))
    }

    /// The roof over a loft is taken off to show it.
    pub fn shows_roof(&self, eaves_m: f64) -> bool {
        eaves_m < self.height_m && !(self.has_floor && self.is_over(eaves_m))
    }

    pub fn shows_floor(&self, floor: &Floor) -> bool {
        self.is_over(floor.level_m)
            || floor.level_m <= self.height_m && !self.is_hidden(floor.outline.bounds().centre(), floor.level_m)
    }

    pub fn is_hidden(&self, point: DVec2, height_m: f64) -> bool {
        self.covers.iter().any(|(cover, cover_m)| *cover_m > height_m + 0.5 && cover.contains(point))
    }

    /// Whether all of a block's top is hidden. One whose middle is may still show at its ends, and the other way about.
    pub fn hides(&self, block: &Block) -> bool {
        let middle = block.outline.centroid();
        let probes =
            block.outline.points().iter().flat_map(|&corner| [0.1, 0.5].map(|share| corner.lerp(middle, share)));
        probes.chain([middle]).all(|probe| self.is_hidden(probe, block.top_m))
    }
}
