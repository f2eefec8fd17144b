//! Doors, gates, grilles and drawbridges. All are drawn shut, and bridges down.

use escalade_castle::{Door, DoorKind, End, Way};
use escalade_terrain::{DVec2, Polygon};

use super::Easel;
use crate::draw::shapes::ruled;
use crate::draw::{Pen, SHADOW};

impl Easel<'_> {
    pub(super) fn door(&mut self, door: &Door) {
        let ([hinge, latch], [outside, .., inside]) = (door.leaf, &door.way.path[..]) else { return };
        let across = (latch - hinge).normalize_or(DVec2::X).perp();
        let inward = across * across.dot((*inside - *outside).truncate()).signum();
        let is_cut = (door.sill_m..door.sill_m + door.height_m).contains(&self.cut_m);
        if door.sill_m > self.cut_m || !is_cut && (self.is_alone || door.way.ends[0] != End::Ground) {
            return;
        }
        if door.kind == DoorKind::Door {
            self.threshold(door, inward);
        }
        let middle = hinge.midpoint(latch);
        let layers = self.layers.at_height(if is_cut { self.cut_m } else { door.sill_m + door.height_m });
        let thick_m = self.canvas.view.metres(3.2).max(if door.kind == DoorKind::Gate { 0.32 } else { 0.2 });
        match door.kind {
            DoorKind::Door => self.leaf(hinge, latch, thick_m),
            DoorKind::Gate => [hinge, latch].into_iter().for_each(|hinge| self.leaf(hinge, middle, thick_m)),
            DoorKind::Portcullis | DoorKind::Bars => {
                layers.pen(Pen::Glazing).segment(hinge, latch);
                let count = (hinge.distance(latch) / (thick_m * 1.4)).ceil().min(100.0);
                for bar in 0..count as u32 {
                    layers.pen(Pen::Bars).circle(hinge.lerp(latch, (f64::from(bar) + 0.5) / count), thick_m * 0.42);
                }
            }
        }
    }

    fn leaf(&mut self, hinge: DVec2, latch: DVec2, thick_m: f64) {
        self.layers.pen(Pen::Leaf).strip(hinge, latch, thick_m);
        if self.canvas.resolves(thick_m) {
            let (strap, side) = (hinge.lerp(latch, 0.12), (latch - hinge).normalize_or_zero().perp() * thick_m * 0.85);
            let bolt = hinge.lerp(latch, 0.84);
            self.layers.pen(Pen::Bars).strip(hinge, strap, thick_m * 1.15).strip(bolt - side, bolt + side, 0.07);
        }
    }

    /// The stone underfoot in a doorway. It juts from an outer wall as a step, which shows the door from above.
    fn threshold(&mut self, door: &Door, inward: DVec2) {
        const JUT_M: f64 = 0.9;
        let middle = door.leaf[0].midpoint(door.leaf[1]);
        let face = self.piece.footprint.nearest_on_edge(middle);
        if door.way.ends[0] == End::Ground && face.distance(middle) < 2.5 {
            let edge = middle + inward * inward.dot(face - middle);
            let width_m = door.leaf[0].distance(door.leaf[1]) + 0.3;
            self.layers.at_height(door.sill_m - 0.25).pen(Pen::Step).strip(edge - inward * JUT_M, middle, width_m);
        }
    }

    /// The floor of a doorway, where no room's floor reaches.
    pub(super) fn doorway(&mut self, way: &Way) {
        let spread = self.piece.spread();
        let within = |point| if spread.contains(point) { point } else { spread.nearest_on_edge(point) };
        for leg in way.path.windows(2).filter(|leg| self.cut_m - leg[0].z > 0.0 && self.cut_m - leg[0].z < 2.0) {
            let [from, to] = [leg[0], leg[1]].map(|point| within(point.truncate()));
            self.layers.at_height(leg[0].z).pen(Pen::Paving).strip(from, to, way.width_m);
        }
    }

    pub(super) fn bridge(&mut self, way: &Way) {
        let [bank, .., hinge] = way.path[..] else { return };
        let axis = (hinge - bank).truncate().normalize_or(DVec2::X);
        let deck: &Polygon = &self.piece.footprint;
        let outline = deck.points();
        self.shadows.pen(Pen::Shadow).polygon(&outline.iter().map(|&it| it + SHADOW * 2.5).collect::<Vec<_>>());
        let layers = self.layers.at_height(hinge.z);
        layers.pens([Pen::Outline, Pen::Boards], |path| path.polygon(outline));
        for (a, b) in ruled(outline, axis.perp(), self.canvas.view.metres(3.4).max(0.35)) {
            layers.pen(Pen::HoardingPlank).segment(a, b);
        }
        for (a, b) in deck.edges().filter(|(a, b)| (*b - *a).normalize_or_zero().dot(axis).abs() > 0.9) {
            let inward = (b - a).normalize_or_zero().perp() * 0.3;
            layers.pen(Pen::Wood).strip(a + inward, b + inward, 0.35);
        }
    }
}
