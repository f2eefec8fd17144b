//! Straight flights and spirals. The treads darken toward the foot.

use std::f64::consts::TAU;

use escalade_castle::{Material, PieceKind, Stair, StairKind};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::convex;

use super::Easel;
use crate::draw::shapes::{chord, ruled, swept};
use crate::draw::{Pen, SHADOW};

const TREAD_M: f64 = 0.3;

impl Easel<'_> {
    pub(super) fn stair(&mut self, material: Material, stair: &Stair) {
        let [foot, .., head] = stair.way.path[..] else { return };
        let (outline, middle) = (stair.outline.points(), stair.outline.centroid());
        if foot.z > self.cut_m || self.cut.is_hidden(middle, head.z) {
            return;
        }
        let pen = if material == Material::Stone { Pen::Step } else { Pen::TimberStep };
        // The flight up lies over the flight that arrives from below.
        self.layers.at_height(if head.z > self.cut_m { self.cut_m - 0.5 } else { head.z }).pen(pen).polygon(outline);
        let treads = match stair.kind {
            StairKind::Spiral => self.winders(outline, middle, (foot.truncate() - middle).normalize_or(DVec2::X)),
            StairKind::Straight => self.flight(outline, stair.flight()),
        };
        for &(a, b) in &treads {
            self.layers.pen(Pen::Tread).segment(a, b);
        }
        for fifths in 1..=3 {
            let lower = &treads[..treads.len() * fifths / 5];
            let sides = lower.iter().map(|tread| tread.0).chain(lower.iter().rev().map(|tread| tread.1));
            self.layers.pen(Pen::Gloom(fifths as u8)).polygon(&sides.collect::<Vec<_>>());
        }
        if head.z > self.cut_m && self.canvas.resolves(TREAD_M) {
            self.arrow(&treads);
        }
        if matches!(self.piece.kind, PieceKind::Stair { .. }) {
            let height_m = (head.z.min(self.cut_m) - foot.z) / 2.0;
            self.shadows.pen(Pen::Shadow).polygon(&swept(outline, SHADOW * height_m));
        }
    }

    /// Points the way up.
    fn arrow(&mut self, treads: &[(DVec2, DVec2)]) {
        let shaft: Vec<DVec2> =
            treads.iter().take(treads.len().min(13) * 4 / 5).map(|&(a, b)| a.lerp(b, 0.5)).collect();
        let [.., before, tip] = shaft[..] else { return };
        let back = (before - tip).normalize_or_zero() * 0.35;
        let barbs = [tip + back + back.perp() * 0.6, tip, tip + back - back.perp() * 0.6];
        self.layers.pen(Pen::Arrow).line(shaft).line(barbs);
    }

    /// The edges of the treads, from the foot up.
    fn flight(&self, outline: &[DVec2], [from, to]: [DVec2; 2]) -> Vec<(DVec2, DVec2)> {
        let up = (to - from).normalize_or(DVec2::X);
        let steps = convex::slice(outline, from, up, 0.0, from.distance(to));
        ruled(&steps, -up.perp(), self.canvas.view.metres(3.2).max(TREAD_M)).collect()
    }

    fn winders(&mut self, outline: &[DVec2], newel: DVec2, first: DVec2) -> Vec<(DVec2, DVec2)> {
        const NEWEL_M: f64 = 0.2;
        self.layers.pen(Pen::Newel).circle(newel, NEWEL_M);
        let count = if self.canvas.resolves(TREAD_M) { 16 } else { 11 };
        let ways = (0..count).map(|tread| first.rotate(DVec2::from_angle(TAU * f64::from(tread) / f64::from(count))));
        ways.filter_map(|way| Some((newel + way * NEWEL_M, newel + way * chord(outline, newel, way)?.1))).collect()
    }
}
