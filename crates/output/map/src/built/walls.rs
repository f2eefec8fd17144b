//! Walls: their tops from above, and their thickness, slits and windows where they are cut.

use escalade_castle::{Block, KeepShape, Part, PieceKind, STOREY_M, Slit, Wall};

use super::Easel;
use crate::draw::shapes::swept;
use crate::draw::{Pen, SHADOW, Tone};

impl Easel<'_> {
    pub(super) fn wall(&mut self, part: &Part, wall: &Wall, is_stone: bool) {
        let cut_m = self.cut_m;
        wall.talus.iter().for_each(|talus| self.talus(talus));
        for block in wall.blocks.iter().filter(|block| block.bottom_m <= cut_m) {
            if block.top_m > cut_m {
                self.cast_shadow(block, block.top_m.min(cut_m + 2.0));
                self.cut(block, is_stone);
            } else if !self.cut.hides(block) {
                self.cast_shadow(block, block.top_m);
                self.top(block, is_stone);
            }
            if part.damage > 0 && block.top_m > self.piece.base_m {
                self.scar(part, block);
            }
        }
        for slit in wall.slits.iter().filter(|slit| (slit.mouth.z - cut_m).abs() < STOREY_M / 2.0) {
            self.slit(slit);
        }
    }

    fn top(&mut self, block: &Block, is_stone: bool) {
        let (outline, height_m) = (block.outline.points(), block.top_m - self.piece.base_m);
        if !(self.is_ruin && is_stone && height_m > 0.3) {
            let pens = [Pen::Outline, if is_stone { Pen::Stone } else { Pen::Timber }];
            return self.layers.at_height(block.top_m).pens(pens, |path| path.polygon(outline));
        }
        // A ragged wall has one outline for all its steps, and is paler where it stands higher.
        self.layers.at_height(self.piece.base_m + 0.75).pen(Pen::Outline).polygon(outline);
        let tone = Tone::of(height_m / 3.0 - 1.0);
        self.layers.at_height(block.top_m.max(self.piece.base_m + 1.0));
        self.layers.pens([Pen::Ledge, Pen::Broken(tone)], |path| path.polygon(outline));
        self.overgrow(&block.outline);
    }

    fn cut(&mut self, block: &Block, is_stone: bool) {
        let (outline, layers) = (block.outline.points(), self.layers.at_height(self.cut_m - 0.5));
        layers.pen(Pen::Shade).polygon(&swept(outline, SHADOW * 1.1));
        layers.at_height(self.cut_m).pen(if is_stone { Pen::CutStone } else { Pen::CutTimber }).polygon(outline);
    }

    fn cast_shadow(&mut self, block: &Block, top_m: f64) {
        let (outline, height_m) = (block.outline.points(), top_m - self.piece.base_m);
        if height_m > 0.1 {
            // A shell keep's falls on its own yard, which is drawn over the ground.
            let is_shell = matches!(self.piece.kind, PieceKind::Keep { shape: KeepShape::Shell, .. });
            let path = match is_shell && self.cut_m.is_infinite() {
                true => self.layers.at_height(self.piece.base_m + 0.5).pen(Pen::Shade),
                false => self.shadows.pen(Pen::Shadow),
            };
            path.polygon(&swept(outline, SHADOW * height_m));
        }
        // What overtops the curtain shades the walk beside it too.
        if self.piece.length().is_none() && height_m > 2.0 * STOREY_M && top_m < self.cut_m && !self.is_alone {
            self.layers.at_height(top_m - 0.75).pen(Pen::Shade).polygon(&swept(outline, SHADOW * STOREY_M));
        }
    }

    /// A recess that narrows from the room to the wall's face.
    fn slit(&mut self, slit: &Slit) {
        let (mouth, side) = (slit.mouth.truncate(), slit.outward.perp());
        let (outer, inner) = if slit.window { (0.35, 0.5) } else { (0.07, (slit.depth_m * 0.33).min(0.55)) };
        let neck = mouth - slit.outward * slit.depth_m * 0.2;
        let (mouth, back) = (mouth + slit.outward * 0.03, mouth - slit.outward * (slit.depth_m + 0.03));
        let jamb = [(mouth, outer), (neck, outer), (back, inner)];
        let (left, right) = (jamb.map(|(at, half)| at + side * half), jamb.map(|(at, half)| at - side * half));
        let layers = self.layers.at_height(self.cut_m);
        layers.pen(Pen::Opening).polygon(&[left[0], left[1], left[2], right[2], right[1], right[0]]);
        if slit.window {
            layers.pen(Pen::Glazing).segment(left[1], right[1]);
        }
    }
}
