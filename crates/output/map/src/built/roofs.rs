//! Roofs: each slope toned by the light that it catches, with its courses and its hips.

use escalade_castle::{Material, Roof};
use escalade_scenery::Finish;
use escalade_terrain::{DVec2, DVec3, Polygon};

use super::Easel;
use crate::draw::shapes::{ruled, swept};
use crate::draw::{Pen, SHADOW, Tone, sunlight};

/// A roof with more slopes than this is a cone, and has no hips.
const MOST_HIPPED: usize = 8;

impl Easel<'_> {
    pub(super) fn roof(&mut self, material: Material, roof: &Roof) {
        if !self.cut.shows_roof(roof.eaves_m) {
            return;
        }
        let covering = Finish::of_roof(material);
        let corners = || roof.faces.iter().flatten();
        let cast = corners().map(|corner| corner.truncate() + SHADOW * (corner.z - self.piece.base_m));
        let shadow = Polygon::hull(cast.chain(roof.eaves.points().iter().copied()));
        self.shadows.pen(Pen::Shadow).polygon(shadow.points());

        self.layers.at_height(roof.eaves_m + 0.5).pen(Pen::Outline).polygon(roof.eaves.points());
        let is_cone = roof.faces.len() > MOST_HIPPED;
        let weathering = self.canvas.chance_at(self.piece.footprint.bounds().min).between(-0.15, 0.3);
        for face in &roof.faces {
            let [a, b, c, ..] = face[..] else { continue };
            let normal = (b - a).cross(c - a).normalize_or(DVec3::X);
            if normal.z > 0.05 {
                let outline: Vec<DVec2> = face.iter().map(|corner| corner.truncate()).collect();
                let downhill = normal.truncate().normalize_or(DVec2::X);
                // Two slopes that catch the same light are still told apart.
                let light = sunlight(normal.truncate()) * (normal.truncate().length() * 2.0).min(1.0);
                let light = if is_cone { light } else { 0.7 * light + 0.25f64.copysign(light) };
                self.slope(covering, Tone::of(light + weathering), &outline, downhill);
                if !is_cone {
                    self.layers.pen(Pen::Hip).polygon(&outline);
                }
            }
        }
        let top_m = corners().map(|corner| corner.z).fold(f64::MIN, f64::max);
        let ridge = corners().filter(|corner| corner.z > top_m - 0.01).map(|corner| corner.truncate());
        let Some(start) = ridge.clone().next() else { return };
        match ridge.max_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start))) {
            _ if top_m < roof.eaves_m + 0.8 => {}
            Some(end) if end.distance(start) > 0.3 => _ = self.layers.pen(Pen::Ridge(covering)).strip(start, end, 0.34),
            _ => _ = self.layers.pen(Pen::Finial).circle(start, 0.3),
        }
        self.chimneys(roof);
        self.sink(&roof.eaves, roof.eaves_m + 0.75);
    }

    /// One over each fire, though fires near each other share a stack.
    fn chimneys(&mut self, roof: &Roof) {
        let way = roof.eaves.edges().next().map_or(DVec2::X, |(a, b)| (b - a).normalize_or(DVec2::X));
        let layers = self.layers.at_height(roof.eaves_m + 0.75);
        for (place, &flue) in self.flues.iter().enumerate() {
            if roof.eaves.contains(flue) && self.flues[..place].iter().all(|other| other.distance(flue) > 3.5) {
                let [stack, mouth] = [1.1, 0.5].map(|side| Polygon::rectangle(flue, way, side, side));
                layers.pen(Pen::Shade).polygon(&swept(stack.points(), SHADOW * 2.0));
                layers.pen(Pen::Fitting).polygon(stack.points());
                layers.pen(Pen::Soot).polygon(mouth.points());
            }
        }
    }

    fn slope(&mut self, covering: Finish, tone: Tone, outline: &[DVec2], downhill: DVec2) {
        self.layers.pen(Pen::Slope(covering, tone)).polygon(outline);
        let pitch_m = self.canvas.view.metres(3.6).max(0.33);
        if covering == Finish::Thatch {
            let mut stream = self.canvas.chance_at(outline[0]);
            for (top, foot) in ruled(outline, downhill, pitch_m * 0.6) {
                let from = stream.between(0.0, 0.45);
                let straws = [(from, from + stream.between(0.15, 0.35)), (stream.between(0.7, 0.9), 1.0)];
                for (from, to) in straws {
                    self.layers.pen(Pen::Straws).segment(top.lerp(foot, from), top.lerp(foot, to));
                }
            }
        } else if !matches!(covering, Finish::Plaster | Finish::Turf) {
            let below = downhill * self.canvas.view.metres(1.6);
            for (course, (a, b)) in ruled(outline, downhill.perp(), pitch_m).enumerate() {
                self.layers.pen(Pen::Course).segment(a, b);
                let stagger =
                    (b - a).normalize_or_zero() * self.canvas.view.metres(if course % 2 == 0 { 2.0 } else { 4.1 });
                if a.distance(b) > 3.0 * stagger.length() {
                    self.layers.pen(Pen::TileJoint).segment(a + stagger + below, b - stagger + below);
                }
            }
        }
        if tone.is_dark() {
            self.layers.pen(Pen::RoofShade).polygon(outline);
        }
    }
}
