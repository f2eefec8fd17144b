//! Doors, drawbridges and stairs.

use std::f64::consts::TAU;

use escalade_castle::{Door, DoorKind, End, Material, Piece, PieceKind, Rubble, Stair, StairKind, Way};
use escalade_scenery::Finish;
use escalade_terrain::geometry::reach;
use escalade_terrain::{DVec2, DVec3, dvec2};

use super::super::land::is_roadway;
use super::{FINE_M, Form, Lit, Scene};
use crate::built::Cut;
use crate::draw::strayed;

/// A tread's corners, the way that it lies, and the edge where the next rises from it.
type Tread = (Vec<DVec2>, DVec2, [DVec2; 2]);

impl Scene<'_> {
    /// The floor of a doorway, where no room's floor reaches.
    pub(super) fn doorway(&mut self, way: &Way, cut: &Cut) {
        let is_road = |end: End| match end {
            End::Ground => true,
            End::Floor(id) => is_roadway(self.castle, self.castle.part(id)),
        };
        if way.ends.into_iter().all(is_road) {
            return;
        }
        let footprint = cut.piece.spread();
        for leg in way.path.windows(2).filter(|leg| (0.0..2.0).contains(&(cut.height_m - leg[0].z))) {
            let inside = |point: DVec2| {
                if !way.ends.contains(&End::Ground) || footprint.contains(point) {
                    point
                } else {
                    footprint.nearest_on_edge(point)
                }
            };
            let ends = [leg[0], leg[1]].map(|point| inside(point.truncate()));
            self.bar(Form::Box, Finish::Paving, ends, way.width_m + 0.1, leg[0].z - 0.02)
                .toned(0.9)
                .weathered(0.8, 0.0);
        }
    }

    pub(super) fn door(&mut self, door: &Door, cut: &Cut) {
        let ([hinge, latch], [outside, .., inside]) = (door.leaf, &door.way.path[..]) else { return };
        let (middle, along) = (hinge.midpoint(latch), (latch - hinge).normalize_or(DVec2::X));
        let face = cut.piece.footprint.nearest_on_edge(middle);
        if door.kind == DoorKind::Door
            && door.way.ends[0] == End::Ground
            && face.distance(middle) < 2.5
            && door.sill_m < cut.height_m
        {
            let inward = along.perp() * along.perp().dot((*inside - *outside).truncate()).signum();
            let at = middle + inward * (inward.dot(face - middle) - 0.35);
            let step =
                self.shape(Form::Box, Finish::Stone, at, along, dvec2(door.way.width_m + 0.3, 0.7), door.sill_m + 0.1);
            step.toned(0.85).inked(FINE_M).bevelled(0.06).shadowed(0.14).weathered(1.0, 0.0).round = 0.1;
        }
        if !(door.sill_m..door.sill_m + door.height_m).contains(&cut.height_m) {
            return;
        }
        let top_m = cut.height_m - 0.15;
        // A gate catches the light of the fires beside it.
        self.lit = if door.kind == DoorKind::Gate { Lit::Sky } else { Lit::Cut };
        let (leaves, thick_m) = match door.kind {
            DoorKind::Door => (vec![[hinge, latch]], 0.15),
            DoorKind::Gate => (vec![[hinge, middle], [latch, middle]], 0.3),
            DoorKind::Portcullis | DoorKind::Bars => {
                let stout = if door.kind == DoorKind::Portcullis { 1.0 } else { 0.5 };
                let (count, size) = ((hinge.distance(latch) / 0.27).ceil().min(100.0), dvec2(0.11, 0.36) * stout);
                self.bar(Form::Box, Finish::Iron, door.leaf, 0.17 * stout, top_m - 0.1)
                    .toned(0.7)
                    .inked(0.03)
                    .shadowed(0.4);
                for at in (0..count as u32).map(|bar| hinge.lerp(latch, (f64::from(bar) + 0.5) / count)) {
                    self.shape(Form::Box, Finish::Steel, at, along, size, top_m).inked(0.02).bevelled(0.03);
                }
                return;
            }
        };
        for [hinge, latch] in leaves {
            self.bar(Form::Box, Finish::Planks, [hinge, latch], thick_m, top_m)
                .toned(1.1)
                .inked(0.03)
                .bevelled(0.03)
                .shadowed(0.25);
            for (share, long_m, proud_m) in [(0.12, 0.2, 0.03), (0.5, 0.07, 0.03), (0.86, 0.06, 0.2)] {
                let size = dvec2(long_m, thick_m + proud_m);
                self.shape(Form::Box, Finish::Iron, hinge.lerp(latch, share), along, size, top_m + 0.03)
                    .inked(FINE_M)
                    .bevelled(0.02);
            }
        }
    }

    pub(super) fn drawbridge(&mut self, way: &Way, piece: &Piece) {
        let [bank, .., hinge] = way.path[..] else { return };
        let axis = (hinge - bank).truncate().normalize_or(DVec2::X);
        let [(from, to), (right, left)] = [axis, axis.perp()].map(|way| reach(piece.footprint.points(), way));
        let (at, count) = (|along, across| axis.rotate(dvec2(along, across)), ((to - from) / 0.36).ceil().min(200.0));
        for nth in 0..count as u32 {
            let along = from + (to - from) * (f64::from(nth) + 0.5) / count;
            let mut stream = self.canvas.chance_at(at(along, right));
            let ends =
                [right - stream.between(0.0, 0.12), left + stream.between(0.0, 0.12)].map(|across| at(along, across));
            let (is_ruin, moss) = (self.castle.facts.ruin, self.moss());
            // In a ruin many are broken short.
            let ends = [ends[0], if is_ruin && stream.chance(0.4) { ends[0].lerp(ends[1], 0.7) } else { ends[1] }];
            let plank = self.bar(Form::Box, Finish::Beam, ends, (to - from) / count - 0.02, hinge.z + 0.1);
            plank
                .toned(stream.between(0.85, 1.12) as f32 * if is_ruin { 0.7 } else { 1.0 })
                .inked(0.025)
                .bevelled(0.03)
                .shadowed(0.3)
                .weathered(1.0, moss * if is_ruin { 1.3 } else { 0.4 });
        }
        // It turns on an axle at the end of a pier, which runs on to the gate's face.
        let gates =
            self.castle.pieces.iter().filter(|it| matches!(it.kind, PieceKind::Gate(_) | PieceKind::Barbican { .. }));
        let gaps = gates.map(|gate| gate.footprint.signed_distance(at(to, right.midpoint(left))));
        let face = to + gaps.filter(|&gap_m| gap_m < 6.0).reduce(f64::min).unwrap_or(0.0).max(0.0);
        let (sides, moss) = ([right - 0.35, left + 0.35], self.moss());
        let pier = [at(to, sides[0]), at(face + 0.1, sides[0]), at(face + 0.1, sides[1]), at(to, sides[1])];
        self.polygon(Finish::Paving, &pier, axis.perp(), hinge.z + 0.08)
            .inked(0.035)
            .shadowed(0.35)
            .weathered(1.0, moss);
        self.bar(Form::Rod, Finish::Iron, sides.map(|across| at(to, across)), 0.2, hinge.z + 0.2).inked(0.02).relief =
            0.1;
        for across in [right + 0.25, left - 0.25] {
            self.bar(Form::Box, Finish::Oak, [at(from, across), at(to, across)], 0.3, hinge.z + 0.3)
                .inked(0.02)
                .bevelled(0.04)
                .shadowed(0.2);
            // The post that the chain is wound up to.
            self.shape(Form::Box, Finish::Oak, at(face - 0.1, across), axis, DVec2::splat(0.55), hinge.z + 3.0)
                .inked(0.03)
                .bevelled(0.07)
                .shadowed(0.4);
            self.bar(Form::Rod, Finish::Iron, [-0.5, 0.1].map(|on| at(face + on, across)), 0.2, hinge.z + 3.2)
                .inked(FINE_M);
            for link in 0..((face - from - 0.6) / 0.2).min(300.0) as u32 {
                let (size, along) =
                    (dvec2(0.26, if link % 2 == 0 { 0.14 } else { 0.05 }), from + 0.6 + 0.2 * f64::from(link));
                let top_m = hinge.z + 0.4 + f64::from(link % 2) * 0.05;
                self.shape(Form::Ball, Finish::Iron, at(along, across), axis, size, top_m).inked(FINE_M).relief = 0.02;
            }
        }
    }

    /// Whether a wall has come down beside a tread.
    fn is_battered(&self, [one, other]: [DVec2; 2]) -> bool {
        self.rubble.iter().any(|heap| heap.outline.signed_distance(one.midpoint(other)) < Rubble::SPREAD_M)
    }

    /// It can still be climbed, so its pieces lie near where it did.
    fn broken_tread(&mut self, finish: Finish, [one, other]: [DVec2; 2], top_m: f64) {
        let mut stream = self.canvas.chance_at(other);
        let split = stream.between(0.3, 0.7);
        for shares in [[0.0, split - 0.05], [split + 0.05, 1.0]] {
            let ends = shares.map(|share| strayed(one.lerp(other, share), 0.2, &mut stream));
            if stream.chance(0.7) {
                let piece = self.bar(Form::Box, finish, ends, 0.3, top_m).toned(stream.between(0.6, 0.95) as f32);
                piece.inked(0.025).bevelled(0.06).shadowed(0.3).weathered(1.0, 0.0).fray = 0.25;
            }
        }
    }

    /// The treads darken toward the foot.
    pub(super) fn stair(&mut self, material: Material, stair: &Stair, cut: &Cut) {
        let [foot, .., head] = stair.way.path[..] else { return };
        let middle = stair.outline.centroid();
        if foot.z > cut.height_m || cut.is_hidden(middle, head.z) {
            return;
        }
        let treads = treads(stair, foot);
        // The flight up lies over the flight that arrives from below.
        let (is_rising, is_open) = (head.z > cut.height_m, self.lit == Lit::Sky);
        let [low_m, high_m] = match (is_rising, is_open) {
            (true, _) if foot.z > cut.height_m - 2.0 => [foot.z + 0.3, cut.height_m - 0.2],
            (_, true) => [foot.z + 0.1, head.z.min(cut.height_m - 0.2)],
            (true, false) => [cut.height_m - 0.9, cut.height_m - 0.2],
            (false, false) => [head.z + 0.02, head.z + 0.25],
        };
        let (finish, moss) = (if material == Material::Stone { Finish::Stone } else { Finish::Deal }, self.moss());
        for (nth, (corners, way, riser)) in treads.iter().enumerate() {
            let share = (nth + 1) as f64 / treads.len() as f64;
            let tone = if is_rising || is_open {
                (if is_open { 0.62 } else { 0.36 }) * (1.0 - share) + 1.08 * share
            } else {
                0.12 + 0.85 * share * share
            };
            let top_m = low_m + (high_m - low_m) * share;
            if self.is_battered(*riser) {
                self.broken_tread(finish, *riser, top_m);
                continue;
            }
            let tread = self.polygon(finish, corners, *way, top_m).toned(tone as f32);
            tread.inked(FINE_M * 1.4).bevelled(0.05).shadowed(0.3).weathered(1.0, if is_open { moss } else { 0.0 });
            if share < 1.0 {
                self.bar(Form::Box, Finish::Gloom, *riser, 0.26, top_m + 0.002).mark(0.45, 0.16).snow = 0.0;
            }
        }
        if let (StairKind::Straight, false, [first, .., last]) = (stair.kind, is_open, &treads[..]) {
            for rail in [0, 1].map(|side| [first.2[side], last.2[side]]) {
                self.bar(Form::Rod, Finish::Oak, rail, 0.1, high_m + 0.08).inked(0.02).shadowed(0.3);
                for end in rail {
                    self.shape(Form::Ball, Finish::Oak, end, DVec2::X, DVec2::splat(0.18), high_m + 0.12).inked(0.02);
                }
            }
        }
        if stair.kind == StairKind::Spiral {
            // A kerb closes in all but the lowest treads.
            for pair in treads.windows(2).skip(2) {
                self.bar(Form::Box, finish, [pair[0].2[1], pair[1].2[1]], 0.17, high_m + 0.05)
                    .toned(0.62)
                    .inked(0.025)
                    .bevelled(0.04)
                    .shadowed(0.35);
            }
            self.bar(Form::Box, Finish::Gloom, treads[treads.len() - 1].2, 0.08, high_m + 0.04).shadowed(0.6);
            self.shape(Form::Drum, finish, middle, DVec2::X, DVec2::splat(0.42), high_m + 0.1)
                .inked(0.02)
                .bevelled(0.06)
                .shadowed(0.2);
        }
    }
}

fn treads(stair: &Stair, foot: DVec3) -> Vec<Tread> {
    let (outline, middle) = (stair.outline.points(), stair.outline.centroid());
    match stair.kind {
        StairKind::Spiral => {
            let (first, radius_m) =
                ((foot.truncate() - middle).normalize_or(DVec2::X), -stair.outline.signed_distance(middle));
            let way = |tread: f64| first.rotate(DVec2::from_angle(TAU * (tread - 0.5) / 14.0));
            let rim = |tread: f64| [0.0, 0.5, 1.0].map(|share| middle + way(tread + share) * radius_m * 1.04);
            (0..14)
                .map(f64::from)
                .map(|it| ([middle].into_iter().chain(rim(it)).collect(), way(it + 0.5), [middle, rim(it)[2]]))
                .collect()
        }
        StairKind::Straight => {
            let [first, last] = stair.flight();
            let up = (last - first).normalize_or(DVec2::X);
            let ((from, to), top) = (reach(outline, up), last.dot(up));
            let count = ((top - from) / 0.32).round().clamp(1.0, 300.0);
            // The last tread takes in the landing.
            let edge =
                |tread: u32| if tread < count as u32 { from + (top - from) * f64::from(tread) / count } else { to };
            let slice =
                |it| escalade_terrain::geometry::convex::slice(outline, DVec2::ZERO, up, edge(it), edge(it + 1));
            let (right, left) = reach(outline, up.perp());
            let riser = |tread: u32| [right, left].map(|side| up.rotate(dvec2(edge(tread + 1), side)));
            (0..count as u32).map(|tread| (slice(tread), up.perp(), riser(tread))).filter(|it| it.0.len() > 2).collect()
        }
    }
}
