//! Walls: their tops from above, and their thickness, slits and windows where they are cut.

use escalade_castle::{Block, KeepShape, Material, Part, PieceKind, STOREY_M, Slit, Wall};
use escalade_terrain::DVec2;

use super::Easel;
use super::floors::Laying;
use crate::draw::shapes::{chord, swept};
use crate::draw::{Pen, SHADOW, Tone};

impl Easel<'_> {
    pub(super) fn wall(&mut self, part: &Part, wall: &Wall) {
        let (is_stone, cut_m) = (part.material == Material::Stone, self.cut_m);
        wall.talus.iter().for_each(|talus| self.talus(talus));
        for block in wall.blocks.iter().filter(|block| block.bottom_m <= cut_m) {
            if block.top_m > cut_m {
                self.cast_shadow(block, block.top_m.min(cut_m + 2.0));
                self.cut(block, is_stone);
            } else if !self.is_hidden(block.outline.bounds().centre(), block.top_m) {
                self.cast_shadow(block, block.top_m);
                self.top(block, is_stone);
            }
            if part.damage > 0 && block.top_m > self.piece.base_m {
                self.scar(part, block);
            }
        }
        for slit in &wall.slits {
            if (slit.mouth.z - self.cut_m).abs() < STOREY_M / 2.0 {
                self.slit(slit);
            }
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
        if self.is_close {
            layers.pen(Pen::CutEdge).polygon(outline);
            if matches!(self.piece.kind, PieceKind::Palisade(_)) {
                self.logs(block)
            } else {
                self.coursed(block, is_stone)
            }
        } else {
            layers.at_height(self.cut_m).pen(if is_stone { Pen::CutStone } else { Pen::CutTimber }).polygon(outline);
        }
    }

    /// A row of trunks, sawn through.
    fn logs(&mut self, block: &Block) {
        let (outline, middle) = (block.outline.points(), block.outline.centroid());
        let way = self.piece.length().map_or(DVec2::X, |length| length.outward().perp());
        let [Some((from, to)), Some((near, far))] = [way, way.perp()].map(|way| chord(outline, middle, way)) else {
            return;
        };
        let count = ((to - from) / (far - near)).round().clamp(1.0, 100.0);
        self.layers.at_height(self.cut_m - 0.25).pen(Pen::CutTimber).polygon(outline);
        for log in 0..count as u32 {
            let at = middle + way * (from + (to - from) * (f64::from(log) + 0.5) / count);
            let radius = (far - near) * self.canvas.chance_at(at).between(0.46, 0.55);
            self.layers.pen(Pen::Log).circle(at, radius);
            self.layers.pen(Pen::Mortar).circle(at, radius * 0.5);
        }
    }

    fn coursed(&mut self, block: &Block, is_stone: bool) {
        const ASHLAR: Laying = Laying { joint: Pen::Mortar, mottle: Pen::CutMottle, course_m: 0.55, piece_m: 0.85 };
        const BAULKS: Laying = Laying { course_m: 0.3, piece_m: 2.5, ..ASHLAR };
        let (pen, laying) = if is_stone { (Pen::Masonry, ASHLAR) } else { (Pen::CutTimber, BAULKS) };
        let outline = block.outline.points();
        // A length of wall may run on into a tower, whose courses lie over it.
        self.layers.at_height(self.cut_m - if self.piece.length().is_some() { 0.25 } else { 0.0 });
        self.layers.pens([pen, Pen::Mortar], |path| path.polygon(outline));
        // Courses run with the wall's face, which is the side most nearly square to the way from the piece's middle.
        let out = (block.outline.bounds().centre() - self.piece.footprint.bounds().centre()).normalize_or_zero();
        let run = |edge: &DVec2| edge.length() + 2.0 * edge.normalize_or_zero().perp_dot(out).abs();
        let face = block.outline.edges().map(|(a, b)| b - a).max_by(|a, b| run(a).total_cmp(&run(b)));
        let way = self.piece.length().map(|length| length.outward().perp()).or(face).unwrap_or_default();
        self.lay(outline, way.normalize_or(DVec2::X), &laying);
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
