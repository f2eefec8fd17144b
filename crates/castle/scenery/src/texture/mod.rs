//! Grey patterns that repeat without a seam. A finish's colour is multiplied by one.

mod grain;
mod laid;
mod strewn;

use std::sync::OnceLock;

use glam::{Vec2, vec2};
pub use grain::{Grain, ramp, scatter, split};
use strum::{Display, EnumCount};

/// Texels along the side of a whole tile.
const SIDE: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumCount)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Pattern {
    // Courses, boards and furrows run along x, and roofs fall along y.
    Ashlar, Flags, Rubble, Cobbles, Chequer, Pitted, Crag, Boards, Grain, Fibres, Weave, Frame, Thatch, Tiles, Stripes,
    Folds, Brocade, Furrows, Ripples, Ice, Dunes, Mottle,
    Soil, Straw, Grass, Foliage, Hearting,
}

impl Pattern {
    /// Five squares of a battle map.
    pub const REPEAT_M: f32 = 7.5;

    /// The tile that suits pixels of which so many make one repeat. Each is made when it is first wanted.
    pub fn tile(self, pixels: f32) -> &'static Tile {
        static TILES: [OnceLock<Vec<Tile>>; Pattern::COUNT] = [const { OnceLock::new() }; Pattern::COUNT];
        let tiles = TILES[self as usize].get_or_init(|| {
            let texels = if self < Pattern::Soil { laid::tile(self) } else { strewn::tile(self) };
            let bytes = |texel: Vec2| (texel * vec2(128.0, 255.0)).to_array().map(|channel| channel as u8);
            std::iter::successors(
                Some(Tile { side: SIDE, texels: texels.into_iter().map(bytes).collect() }),
                Tile::halved,
            )
            .collect()
        });
        tiles.iter().find(|tile| tile.side as f32 <= pixels * 1.45).unwrap_or(&tiles[tiles.len() - 1])
    }

    /// Whether its second channel chooses between a finish's two colours outright, and does not only vary the first.
    pub fn has_two_colours(self) -> bool {
        matches!(self, Pattern::Chequer | Pattern::Stripes)
    }
}

pub struct Tile {
    /// A power of two.
    pub side: usize,
    /// Row by row: the tone, of which 128 leaves a colour as it is, and a value that is alike over each stone or board.
    pub texels: Vec<[u8; 2]>,
}

impl Tile {
    /// The tone, which is about 1, and the stone's own value, from 0 to 1. `place` is counted in repeats.
    #[inline(always)]
    pub fn at(&self, place: Vec2) -> Vec2 {
        let (place, last) = (place * self.side as f32, self.side - 1);
        let ((column, x), (row, y)) = (split(place.x), split(place.y));
        let (column, row) = (column as usize & last, row as usize & last);
        let (next, upper, lower) = ((column + 1) & last, row * self.side, ((row + 1) & last) * self.side);
        let tone_at = |at: usize| f32::from(self.texels[at][0]);
        let (tone, own) = (tone_at(upper + column), f32::from(self.texels[upper + column][1]));
        let (right, below, beyond) = (tone_at(upper + next), tone_at(lower + column), tone_at(lower + next));
        let (top, bottom) = (tone + (right - tone) * x, below + (beyond - below) * x);
        vec2((top + (bottom - top) * y) * (1.0 / 128.0), own * (1.0 / 255.0))
    }

    fn halved(&self) -> Option<Tile> {
        let side = Some(self.side / 2).filter(|&side| side >= 8)?;
        let mean = |nth: usize| {
            let first = nth / side * 2 * self.side + nth % side * 2;
            let four = [first, first + 1, first + self.side, first + self.side + 1];
            [0, 1].map(|channel| (four.iter().map(|&at| u32::from(self.texels[at][channel])).sum::<u32>() / 4) as u8)
        };
        Some(Tile { side, texels: (0..side * side).map(mean).collect() })
    }
}
