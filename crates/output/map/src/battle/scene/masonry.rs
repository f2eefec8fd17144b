//! Walls, where they are cut or seen from above: a core, and courses that are laid over it stone by stone.

use escalade_base::Stream;
use escalade_castle::{Battlement, Crest, Material, Slit, Talus};
use escalade_scenery::texture::Grain;
use escalade_scenery::{Finish, Pattern};
use escalade_terrain::geometry::{along, distance_to_segment, path_length};
use escalade_terrain::{Climate, DVec2, Polygon, Region, dvec2};

use super::super::band::TO_LIGHT;
use super::{BOLD_M, FINE_M, Form, Lit, Scene, Stamp};
use crate::built::{inset, merlons};
use crate::draw::strayed;

/// A line whose short sides stand for a curve, as that curve. A ring repeats its first point.
fn rounded(line: &[DVec2]) -> Vec<DVec2> {
    const LONGEST_M: f64 = 7.5;
    let (last, is_ring) = (line.len() - 1, line[0] == line[line.len() - 1]);
    let mut points = Vec::from_iter((!is_ring).then_some(line[0]));
    for nth in usize::from(!is_ring)..last {
        let corner = line[nth];
        let [back, on] = [line[if nth == 0 { last - 1 } else { nth - 1 }], line[nth + 1]].map(|it| it - corner);
        let turn = -back.normalize_or_zero().dot(on.normalize_or_zero());
        if (0.8..0.999).contains(&turn) && back.length().min(on.length()) < LONGEST_M {
            let [from, to] = [back, on].map(|side| corner + (side * 0.48).clamp_length_max(LONGEST_M / 3.0));
            points.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(|it| from.lerp(corner, it).lerp(corner.lerp(to, it), it)));
        } else {
            points.push(corner);
        }
    }
    points.push(if is_ring { points[0] } else { line[last] });
    points
}

/// A ring as a line that ends where it began, without the corners that are too slight to see.
fn closed(ring: &Polygon) -> Vec<DVec2> {
    let (mut points, mut nth) = (ring.points().to_vec(), 0);
    while nth < points.len() && points.len() > 3 {
        let [before, after] = [points.len() - 1, 1].map(|step| points[(nth + step) % points.len()]);
        if distance_to_segment(points[nth], before, after) < 0.025 {
            points.remove(nth);
        } else {
            nth += 1;
        }
    }
    points.extend_from_within(..1);
    points
}

impl Scene<'_> {
    /// How much moss grows on stone under the sky.
    pub(super) fn moss(&self) -> f32 {
        let damp = match self.palette.climate {
            Climate::Arid => return 0.0,
            Climate::Temperate => 0.24,
            Climate::Boreal => 0.34,
        };
        damp + if self.castle.facts.ruin { 0.25 } else { 0.0 }
    }

    /// Blocks that end at one height, as one mass. It is torn where it meets one of the `gaps`.
    pub(super) fn wall_top(&mut self, blocks: &[&Polygon], gaps: &[Polygon], material: Material, top_m: f64) {
        // Each is grown by a hair, so that neighbours join.
        let blocks: Vec<Region> = blocks.iter().map(|block| block.offset(0.006).into()).collect();
        // A wall that is cut is the darkest stone on the map, so that nobody takes it for a floor.
        let (tone, moss) = match (self.lit, material) {
            (Lit::Cut, Material::Stone) => (0.52, self.moss() * 0.5),
            (Lit::Cut, _) => (0.88, self.moss() * 0.5),
            _ => (0.95, self.moss()),
        };
        let (core, facing) = match material {
            Material::Timber => (Finish::Soil, Finish::Oak),
            Material::Earth => (Finish::Turf, Finish::Turf),
            _ => (Finish::Rubble, Finish::Stone),
        };
        for region in Region::union(&blocks).into_iter().filter(|it| it.outline.bounds().meets(self.canvas.window)) {
            // The wall is to the left of each.
            let holes =
                region.holes.iter().filter(|hole| hole.area() > 0.1).map(|it| closed(it).into_iter().rev().collect());
            let rings: Vec<Vec<DVec2>> =
                [closed(&region.outline)].into_iter().chain(holes).map(|it| rounded(&it)).collect();
            let within = |ring: &Vec<DVec2>| inset(ring, 0.04).into_iter().map(|at| self.plane.point(at)).collect();
            let (area, bounds) = (Form::Area(rings.iter().map(within).collect()), region.outline.bounds());
            let stamp = self.shape(area, core, bounds.centre(), DVec2::X, bounds.size(), top_m);
            stamp.pattern.0 = if material == Material::Earth { stamp.pattern.0 } else { Pattern::Hearting };
            stamp.toned(tone * 0.7).weathered(1.0, moss).shift = stamp.local(glam::Vec2::ZERO) * -1.0;
            for ring in &rings {
                self.face(ring, (&region, gaps), facing, top_m, tone);
            }
        }
    }

    /// Lays stones or beams along a wall's face, from corner to corner.
    fn face(&mut self, ring: &[DVec2], (wall, gaps): (&Region, &[Polygon]), finish: Finish, top_m: f64, tone: f32) {
        let (is_timber, moss, is_ruin) = (finish == Finish::Oak, self.moss(), self.castle.facts.ruin);
        let heart = if self.lit == Lit::Cut && !is_timber { 0.68 } else { 1.0 };
        for run in crate::built::runs(ring, 0.95).map(|run| &ring[run]) {
            let (length_m, mut stream) = (path_length(run), self.canvas.chance_at(run[0]));
            // A tight ring, such as a well's, takes short stones.
            let longest_m = match run.len() {
                2 if is_timber => 3.0,
                3.. if path_length(ring) < 9.0 => 0.45,
                _ => 1.0,
            };
            let mut from_m = 0.0;
            while from_m < length_m - 0.02 {
                let to_m = from_m + stream.between(0.45, 1.0) * longest_m;
                let to_m = if to_m > length_m - 0.3 * longest_m.min(1.0) { length_m } else { to_m };
                let [from, to] = [from_m, to_m].map(|at_m| along(run, at_m).0);
                let (inward, middle) = ((to - from).normalize_or(DVec2::X).perp(), from.midpoint(to));
                let (jitter, shade, fancy) =
                    (stream.between(0.85, 1.1), stream.between(0.86, 1.1) as f32, stream.unit());
                from_m = to_m;
                if !self.canvas.window.contains(middle) {
                    continue;
                }
                if finish == Finish::Stone && gaps.iter().any(|gap| gap.contains(middle)) {
                    self.tear([from, to], top_m, tone);
                    continue;
                }
                self.bar(Form::Box, Finish::Gloom, [from, to].map(|end| end + inward * 0.02), 0.06, top_m - 0.02)
                    .inked(BOLD_M)
                    .shadowed(0.42);
                if fancy < 0.3 {
                    self.weed(middle - inward * 0.2, top_m);
                }
                if finish == Finish::Turf {
                    self.bank([from, to], top_m, tone);
                    continue;
                }
                // Its own chance, so that it is the same whichever of its fellows are in the picture.
                let mut stream = self.canvas.chance_at(middle);
                let depths: &[f64] = if is_timber { &[0.34, 0.22] } else { &[0.52, 0.36, 0.27, 0.18] };
                let fits = |&&depth_m: &&f64| wall.contains(middle + inward * depth_m * 1.9);
                let depth_m = depths.iter().find(fits).unwrap_or(&0.13) * jitter;
                // In a ruin many have slipped.
                let slip_m = if is_ruin && fancy > 0.55 { 0.13 } else { 0.0 };
                // At a sharp corner it is cut short, or it would stick out through the other face.
                let trimmed = |end: DVec2| {
                    let is_held = |share: &f64| wall.contains(end.lerp(middle, share + 0.06) + inward * depth_m * 0.8);
                    end.lerp(middle, [0.0, 0.3, 0.6].into_iter().find(is_held).unwrap_or(0.6))
                };
                let ends = [from, to].map(|end| strayed(trimmed(end) + inward * depth_m / 2.0, slip_m, &mut stream));
                self.lay(finish, ends, depth_m, top_m + 0.04 + fancy * 0.02).toned(tone * shade).weathered(0.8, moss);
                for course in (1..5).map(f64::from).take_while(|_| depth_m > 0.29) {
                    let (in_m, on) =
                        (depth_m * (course + 0.5), (to - from).clamp_length_max(1.0) * stream.between(-0.45, 0.45));
                    // It breaks joint with the last course, unless that would take it past a corner.
                    let places =
                        [on, DVec2::ZERO].map(|on| [from, to].map(|end| end.lerp(middle, 0.02) + inward * in_m + on));
                    let place = places.into_iter().find(|ends| ends.iter().all(|&end| wall.contains(end)));
                    if let Some(ends) = place.filter(|_| wall.contains(middle + inward * in_m * 1.85)) {
                        self.lay(finish, ends, depth_m, top_m + 0.035 - 0.006 * course)
                            .toned(tone * heart * stream.between(0.85, 1.1) as f32)
                            .weathered(0.8, moss);
                    }
                }
                if is_ruin {
                    self.overgrow(middle, top_m, &mut stream);
                }
            }
        }
    }

    /// One stone, or one log.
    fn lay(&mut self, finish: Finish, ends: [DVec2; 2], depth_m: f64, top_m: f64) -> &mut Stamp {
        let laid = match finish {
            Finish::Oak => self.bar(Form::Rod, Finish::Bark, ends, depth_m, top_m),
            _ => self.bar(Form::Box, finish, ends, depth_m, top_m).bevelled(0.06),
        };
        (laid.round, laid.half) = (0.045, laid.half - 0.008);
        laid.inked(1.5 * FINE_M)
    }

    /// A length of a rampart's side: a slope of turf, held up by a row of posts.
    fn bank(&mut self, [from, to]: [DVec2; 2], top_m: f64, tone: f32) {
        let (way, length_m) = (to - from).normalize_and_length();
        let (inward, posts) = (way.perp(), (length_m / 0.34).round().max(1.0));
        let light = 0.85 - 0.4 * self.plane.point(inward).dot(TO_LIGHT);
        let ends = [from - way * 0.1, to + way * 0.1].map(|end| end + inward * 0.75);
        self.bar(Form::Box, Finish::Turf, ends, 1.1, top_m + 0.01).seamless().toned(tone * light).mark(1.0, 0.3);
        for post in 0..posts as u32 {
            let at = from.lerp(to, (f64::from(post) + 0.5) / posts) + inward * 0.16;
            let (size, shade) = (DVec2::splat(0.36), self.canvas.chance_at(at).between(0.65, 0.9) as f32);
            self.shape(Form::Drum, Finish::Bark, at, way, size, top_m + 0.03).inked(0.025).shadowed(0.2);
            self.shape(Form::Drum, Finish::Deal, at, way, size * 0.68, top_m + 0.06).toned(shade);
        }
    }

    /// The broken end of a wall: its core stands out in teeth, which step down to the rubble.
    fn tear(&mut self, [from, to]: [DVec2; 2], top_m: f64, tone: f32) {
        let (mut stream, way) = (self.canvas.chance_at(from), (to - from).normalize_or(DVec2::X));
        let jut_m = stream.between(0.0, 0.6);
        for step in [-0.5, -0.15, 0.3, 1.0] {
            let at = from.lerp(to, stream.unit()) - way.perp() * step * if step < 0.0 { 1.0 } else { jut_m };
            let half = DVec2::from_angle(stream.between(-0.4, 0.4)).rotate(way.perp()) * stream.between(0.25, 0.45);
            self.lay(Finish::Stone, [at - half, at + half], stream.between(0.35, 0.5), top_m + 0.2 - 0.15 * step)
                .toned(tone * (1.05 + 0.2 * step as f32))
                .inked(0.035)
                .shadowed(0.35)
                .weathered(1.0, 0.0);
        }
    }

    fn overgrow(&mut self, at: DVec2, top_m: f64, stream: &mut Stream) {
        let rank = Grain::shared().at(at.as_vec2() * 0.13).z;
        let (lit, mut stream) = (std::mem::replace(&mut self.lit, Lit::Sky), stream.fork_nth(at.x.to_bits()));
        if rank > 0.08 && self.palette.climate != Climate::Arid {
            for _ in 0..stream.whole(2, 4) {
                let (at, radius_m) = (strayed(at, 0.55, &mut stream), stream.between(0.16, 0.38));
                self.clump(Finish::Ivy, at, radius_m, top_m + stream.between(0.25, 0.45), &mut stream, 0.2);
            }
        } else if stream.chance(0.3) {
            let (at, half) = (strayed(at, 0.5, &mut stream), DVec2::splat(stream.between(0.12, 0.3)));
            self.rock(Finish::Stone, at, DVec2::X, half, top_m + 0.15, &mut stream).toned(0.85);
        }
        self.lit = lit;
    }

    /// A row of trunks, sawn through or pointed.
    pub(super) fn trunks(&mut self, line: &[DVec2], across_m: f64, top_m: f64, is_pointed: bool) {
        let length_m = path_length(line);
        let count = (length_m / across_m).round().clamp(1.0, 1000.0);
        for nth in 0..count as u32 {
            let at = along(line, length_m * (f64::from(nth) + 0.5) / count).0;
            let mut stream = self.canvas.chance_at(at);
            let (size, way) = (DVec2::splat(length_m / count * stream.between(1.0, 1.15)), super::any_way(&mut stream));
            let top_m = top_m + stream.between(0.0, 0.05);
            self.shape(Form::Drum, Finish::Bark, at, way, size, top_m).inked(0.03).bevelled(0.05).shadowed(0.25);
            let end = self.shape(
                if is_pointed { Form::Cone } else { Form::Drum },
                Finish::Deal,
                at,
                way,
                size * 0.7,
                top_m + 0.2,
            );
            end.toned(stream.between(0.78, 1.0) as f32).relief = 0.15;
        }
    }

    pub(super) fn battlement(&mut self, battlement: &Battlement) {
        let mut line = battlement.line.clone();
        line.dedup_by(|a, b| a.distance(*b) < 0.02);
        if line.len() < 2 {
            return;
        }
        let (line, base_m, moss) = (rounded(&line), battlement.base_m, self.moss());
        let inner = inset(&line, battlement.thickness_m * if battlement.crest == Crest::Hoarding { -1.0 } else { 1.0 });
        let lengths = line.windows(2).zip(inner.windows(2)).map(|(out, within)| [out[0], out[1], within[1], within[0]]);
        let way = |corners: &[DVec2; 4]| (corners[1] - corners[0]).normalize_or(DVec2::X);
        match battlement.crest {
            Crest::Stakes => self.trunks(&inset(&line, battlement.thickness_m / 2.0), 0.42, base_m + 1.2, true),
            Crest::Hoarding => {
                for corners in lengths {
                    let slope = self.plane.point(way(&corners).perp() * 0.4);
                    let roof = self.polygon(Finish::Shingle, &corners, -way(&corners), base_m + 0.7).seamless();
                    (roof.slope, roof.snow) = (slope, roof.snow * 1.4);
                    roof.weathered(0.8, moss).half += 0.01;
                    self.bar(Form::Box, Finish::Oak, [corners[2], corners[3]], 0.12, base_m + 0.95).inked(0.03);
                }
            }
            Crest::Merlons => {
                for corners in lengths {
                    self.polygon(Finish::Gloom, &corners, way(&corners), base_m + 0.9).inked(0.035).shadowed(0.2);
                    self.polygon(Finish::Stone, &corners, way(&corners), base_m + 1.0)
                        .toned(0.66)
                        .weathered(1.0, moss + 0.1)
                        .feather = 0.0;
                }
                for corners in merlons(battlement, &line, &inner) {
                    let shade = self.canvas.chance_at(corners[0]).between(0.94, 1.08) as f32;
                    let merlon = self.polygon(Finish::Stone, &corners, way(&corners), base_m + 1.9);
                    merlon.toned(shade).inked(0.022).bevelled(0.07).shadowed(0.3).weathered(0.9, moss);
                }
            }
        }
    }

    /// A recess that narrows from the room to the wall's face.
    pub(super) fn slit(&mut self, slit: &Slit, material: Material, top_m: f64) {
        let (mouth, side) = (slit.mouth.truncate(), slit.outward.perp());
        let (outer, inner) = if slit.window { (0.36, 0.5) } else { (0.08, (slit.depth_m * 0.33).min(0.55)) };
        let (mouth, back) = (mouth + slit.outward * 0.04, mouth - slit.outward * (slit.depth_m + 0.045));
        let corners = [mouth + side * outer, back + side * inner, back - side * inner, mouth - side * outer];
        // Its floor runs on from the room's, and only its sides are inked, so that it is seen to be hollow.
        let sill = if material == Material::Stone { Finish::Paving } else { Finish::Deal };
        let sill = self.polygon(sill, &corners, side, top_m + 0.1).sunk();
        sill.pattern.1 *= 0.8;
        sill.colours = sill.colours.map(|colour| colour * glam::vec3(0.8, 0.73, 0.65));
        for ends in [[corners[0], corners[1]], [corners[3], corners[2]]] {
            self.bar(Form::Box, Finish::Gloom, ends, 0.05, top_m + 0.16).shadowed(0.2);
        }
        if slit.window && !self.castle.facts.ruin {
            let ends = [-1.0, 1.0].map(|end| mouth - slit.outward * 0.12 + side * outer * end);
            self.bar(Form::Box, Finish::Glass, ends, 0.07, top_m + 0.15).inked(FINE_M);
            self.shape(Form::Box, Finish::Oak, ends[0].midpoint(ends[1]), side, dvec2(0.06, 0.13), top_m + 0.2);
        }
    }

    pub(super) fn talus(&mut self, talus: &Talus, cut_m: f64) {
        let finish = if talus.material == Material::Earth { Finish::Turf } else { Finish::Masonry };
        let (top_m, moss) = (talus.top_m.min(cut_m - 0.1), self.moss());
        for (head, foot) in talus.line.windows(2).zip(talus.foot().windows(2)) {
            let way = (head[1] - head[0]).normalize_or(DVec2::X);
            let rise = ((top_m - talus.bottom_m) / talus.reach_m.max(0.1)).clamp(0.3, 1.0);
            let slope = self.plane.point(way.perp() * rise);
            let stamp =
                self.polygon(finish, &[head[0], head[1], foot[1], foot[0]], way, top_m - rise * talus.reach_m / 2.0);
            stamp.seamless().weathered(1.0, moss).slope = slope;
            stamp.pattern.1 *= 0.7;
            if finish == Finish::Masonry {
                self.bar(Form::Box, Finish::Gloom, [foot[0], foot[1]], 0.05, top_m - rise * talus.reach_m)
                    .shadowed(0.25);
            }
        }
    }
}
