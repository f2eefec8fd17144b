//! A castle's parts, cut through at one storey.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use escalade_base::Stream;
use escalade_castle::{
    Block, BuildingUse, Door, DoorKind, End, Floor, FloorKind, Form as PartForm, Material, Part, Piece, PieceKind,
    Roof, RoomUse, Stair, StairKind, Way, Wealth,
};
use escalade_scenery::{Finish, Pattern, is_chimney, on_floor};
use escalade_terrain::geometry::reach;
use escalade_terrain::{DVec2, DVec3, Polygon, dvec2};

use super::super::land::is_roadway;
use super::{BOLD_M, FINE_M, Form, Lit, Scene};
use crate::built::{Cut, Section, by_host, within};
use crate::draw::shapes::chord;
use crate::draw::strayed;

/// Blocks that are laid as one: their piece, or none for the curtain; whether they are cut; their height in steps.
type Masses<'a> = BTreeMap<(Option<u32>, bool, i64, Material), (f64, Vec<&'a Polygon>)>;

impl<'a> Scene<'a> {
    pub fn fabric(&mut self, storey: i8) {
        let (castle, mut masses) = (self.castle, Masses::new());
        for (piece, parts) in castle.pieces.iter().zip(by_host(castle, Section::at(storey))) {
            let cut = Cut::new(piece, &parts, Some(storey), true);
            // A length of wall that is off the picture still sets where its neighbours' stones fall.
            let is_near = piece.length().is_some() || piece.spread().bounds().grown(8.0).meets(self.canvas.window);
            if is_near && (cut.has_floor || storey >= 0) {
                self.pit(piece);
                parts.iter().for_each(|part| self.part(part, &cut, &parts, &mut masses));
            }
        }
        let heaps: Vec<_> = castle.rubble().map(|heap| (castle.piece(castle.part(heap.part).piece), heap)).collect();
        for ((owner, is_cut, _, material), (top_m, blocks)) in masses {
            let own = heaps.iter().filter(|(piece, _)| piece.length().is_none().then_some(piece.id.0) == owner);
            let gaps: Vec<Polygon> = own.map(|(_, heap)| heap.outline.offset(0.15)).collect();
            self.lit = if is_cut { Lit::Cut } else { Lit::Sky };
            self.wall_top(&blocks, &gaps, material, top_m);
        }
    }

    /// The dark within a well, or a garderobe's shaft.
    fn pit(&mut self, piece: &Piece) {
        self.lit = Lit::Cut;
        if piece.is_building(BuildingUse::Well) || matches!(piece.kind, PieceKind::Garderobe { .. }) {
            self.polygon(Finish::Water, piece.footprint.offset(-0.1).points(), DVec2::X, piece.base_m + 0.05)
                .toned(0.3);
        }
    }

    fn part(&mut self, part: &'a Part, cut: &Cut, fellows: &[&Part], masses: &mut Masses<'a>) {
        let is_covered = |at: DVec2, level_m: f64| {
            fellows.iter().filter(|part| part.stands()).any(|part| match &part.form {
                PartForm::Roof(roof) => roof.eaves_m > level_m && roof.eaves.contains(at),
                PartForm::Floor(floor) => floor.level_m > level_m + 1.0 && floor.outline.contains(at),
                _ => false,
            })
        };
        let lit = |at: DVec2, level_m: f64| {
            if cut.piece.is_vaults() || is_covered(at, level_m) { Lit::Indoors } else { Lit::Sky }
        };
        self.lit = Lit::Sky;
        if !part.stands() {
            return self.wreck(part, cut);
        }
        for way in part.ways().iter().filter(|_| matches!(part.form, PartForm::Door(_) | PartForm::Floor(_))) {
            self.lit = if self.castle.facts.ruin { Lit::Sky } else { Lit::Indoors };
            self.doorway(way, cut);
        }
        self.lit = Lit::Sky;
        match &part.form {
            PartForm::Wall(wall) => {
                wall.talus.iter().filter(|it| it.bottom_m < cut.height_m).for_each(|it| self.talus(it, cut.height_m));
                wall.blocks.iter().for_each(|block| self.block(part, block, cut, masses));
                self.lit = Lit::Cut;
                for slit in wall.slits.iter().filter(|slit| (slit.mouth.z - cut.height_m).abs() < 1.5) {
                    self.slit(slit, part.material, cut.height_m);
                }
            }
            PartForm::Battlement(battlement) if battlement.base_m <= cut.height_m => self.battlement(battlement),
            PartForm::Floor(floor) if cut.shows_floor(floor) => {
                self.lit =
                    if floor.kind == FloorKind::Deck { Lit::Sky } else { lit(floor.outline.centroid(), floor.level_m) };
                self.floor(part, floor, cut);
            }
            PartForm::Stair(stair) => {
                self.lit = if matches!(cut.piece.kind, PieceKind::Stair { .. }) { Lit::Sky } else { Lit::Indoors };
                self.stair(part.material, stair, cut);
            }
            PartForm::Door(door) if door.secret => {
                self.lit = Lit::Cut;
                self.wall_top(&[&crate::built::as_wall(door).outline], &[], Material::Stone, cut.height_m);
            }
            PartForm::Door(door) => self.swept(|scene| scene.door(door, cut)),
            PartForm::Bridge(bridge) => self.swept(|scene| scene.drawbridge(&bridge.way, cut.piece)),
            PartForm::Roof(roof) if cut.shows_roof(roof.eaves_m) => self.roof(part.material, roof, fellows),
            _ => {}
        }
    }

    /// Paints what is in daily use, and so keeps little snow.
    fn swept(&mut self, paint: impl FnOnce(&mut Self)) {
        let first = self.stamps.len();
        paint(self);
        self.stamps[first..].iter_mut().for_each(|stamp| stamp.snow *= 0.45);
    }

    fn block(&mut self, part: &Part, block: &'a Block, cut: &Cut, masses: &mut Masses<'a>) {
        let (piece, is_cut) = (cut.piece, block.top_m > cut.height_m);
        let is_buried = !is_cut && block.top_m < piece.base_m + 0.05;
        if block.bottom_m > cut.height_m || is_buried || is_chimney(piece, block) || !is_cut && cut.hides(block) {
            return;
        }
        let top_m = block.top_m.min(cut.height_m);
        self.lit = if is_cut { Lit::Cut } else { Lit::Sky };
        if let PieceKind::Palisade(length) = &piece.kind
            && part.material == Material::Timber
        {
            let (way, middle) = (length.outward().perp(), block.outline.centroid());
            let [along, across] = [way, way.perp()].map(|way| chord(block.outline.points(), middle, way));
            if let Some(((from, to), (near, far))) = along.zip(across) {
                self.trunks(&[middle + way * from, middle + way * to], (far - near).min(0.55), top_m - 0.3, false);
            }
            return;
        }
        // A length of wall may run on into a tower, whose stones lie over it. A floor lies on its wall's top.
        let under_m = if piece.length().is_some() { 0.08 } else { 0.0 } + if is_cut { 0.0 } else { 0.1 };
        let key = (piece.length().is_none().then_some(piece.id.0), is_cut, (top_m / 0.6) as i64, part.material);
        masses.entry(key).or_insert((top_m - under_m, Vec::new())).1.push(&block.outline);
        if part.damage > 0 {
            self.cracks(part, block, top_m + 0.1);
        }
    }

    fn floor(&mut self, part: &Part, floor: &Floor, cut: &Cut) {
        if is_roadway(self.castle, part) {
            self.lit = Lit::Sky;
            return on_floor(self.castle, part, self.players).iter().for_each(|standing| self.thing(standing));
        }
        let (purpose, facts) = (floor.room.as_ref().map(|room| room.purpose), &self.castle.facts);
        let is_stately = purpose == Some(RoomUse::Chapel) && facts.wealth >= Wealth::Middling
            || matches!(purpose, Some(RoomUse::Hall | RoomUse::Bath)) && facts.wealth == Wealth::Richest;
        let (finish, tone) = match (purpose, part.material) {
            (Some(RoomUse::Garden), _) => (Finish::Grass, 1.05),
            (Some(RoomUse::Lists), _) => (Finish::Road, 1.0),
            (_, Material::Earth) => (Finish::Yard, 0.88),
            (_, Material::Timber) => (Finish::Planks, if self.lit == Lit::Sky { 1.0 } else { 0.96 }),
            _ if is_stately => (Finish::Chequer, 0.92),
            _ if matches!(floor.kind, FloorKind::Passage | FloorKind::KillingPassage | FloorKind::Court)
                && floor.storey == 0 =>
            {
                (Finish::Cobbles, 0.95)
            }
            (Some(RoomUse::Kitchen | RoomUse::Forge), _) => (Finish::Clay, 0.8),
            _ => (Finish::Paving, if self.lit == Lit::Sky { 0.95 } else { 0.92 }),
        };
        // A timber walk's boards lie across it.
        let axis =
            if finish == Finish::Planks && floor.kind == FloorKind::Walk { floor.axis.perp() } else { floor.axis };
        let (is_open, moss) = (self.lit == Lit::Sky, self.moss());
        let is_hung = floor.kind != FloorKind::Room && floor.level_m > cut.piece.base_m + 1.0;
        if is_hung {
            self.polygon(Finish::Gloom, floor.outline.points(), axis, floor.level_m - 0.2).inked(BOLD_M * 0.7);
        }
        let stamp = self.polygon(finish, floor.outline.offset(0.012).points(), axis, floor.level_m).seamless();
        stamp.toned(tone).weathered(0.9, if is_open { moss + if facts.ruin { 0.15 } else { 0.0 } } else { 0.0 });
        match (finish, purpose) {
            // Bricks, dulled by smoke.
            (Finish::Clay, _) => {
                stamp.pattern = (Pattern::Ashlar, 0.45 * Pattern::REPEAT_M);
                stamp.colours = stamp.colours.map(|it| it.lerp(glam::Vec3::splat(it.element_sum() / 3.0), 0.5));
            }
            (Finish::Paving, Some(RoomUse::Hall | RoomUse::KeepHall)) => stamp.pattern.1 *= 1.2,
            (Finish::Paving, Some(RoomUse::Store | RoomUse::Pantry | RoomUse::Cellar | RoomUse::Cell)) => {
                stamp.toned(0.88).pattern.1 *= 0.6;
            }
            (Finish::Paving, Some(_)) => stamp.pattern.1 *= 0.8,
            _ => {}
        }
        if finish == Finish::Planks {
            // Old boards are greyer than the furniture that stands on them.
            stamp.colours = stamp.colours.map(|colour| colour.lerp(glam::Vec3::splat(colour.element_sum() / 3.0), 0.3));
        }
        self.soil(floor);
        on_floor(self.castle, part, self.players).iter().for_each(|standing| self.thing(standing));
    }

    /// The dirt that is trodden into a floor.
    fn soil(&mut self, floor: &Floor) {
        let mut stream = self.canvas.chance_at(floor.outline.centroid() + floor.level_m);
        for _ in 0..(floor.outline.area() / 5.0).min(60.0) as u32 {
            let at = within(&floor.outline, &mut stream);
            let across_m = stream.between(0.8, 2.6).min(-1.7 * floor.outline.signed_distance(at));
            if self.castle.facts.ruin && self.lit == Lit::Sky {
                self.reclaim(floor, &mut stream);
            }
            if across_m > 0.4 {
                self.stain(Finish::Dung, at, across_m, floor.level_m + 0.002, stream.between(0.1, 0.3) as f32).fray =
                    1.5;
            }
        }
    }

    /// Turf that has crept in from the walls of a ruin, and stones that have dropped from them.
    fn reclaim(&mut self, floor: &Floor, stream: &mut Stream) {
        let at = within(&floor.outline, stream);
        let at = at.lerp(floor.outline.nearest_on_edge(at), stream.between(0.2, 0.8));
        let across_m = stream.between(1.0, 2.4);
        self.stain(Finish::Grass, at, across_m, floor.level_m + 0.004, 0.9).toned(0.85).fray = 2.5;
        for _ in 0..stream.whole(2, 6) {
            let (at, radius_m) = (strayed(at, 0.8, stream), 0.07 + 0.28 * stream.unit().powi(2));
            self.fragment(Material::Stone, at, floor.level_m, radius_m, stream);
        }
    }

    /// The floor of a doorway, where no room's floor reaches.
    fn doorway(&mut self, way: &Way, cut: &Cut) {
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

    fn door(&mut self, door: &Door, cut: &Cut) {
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
                    self.shape(Form::Box, Finish::Iron, at, along, size, top_m).inked(0.02).bevelled(0.03);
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

    fn drawbridge(&mut self, way: &Way, piece: &Piece) {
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
        for across in [right + 0.25, left - 0.25] {
            self.bar(Form::Box, Finish::Oak, [at(from, across), at(to, across)], 0.3, hinge.z + 0.3)
                .inked(0.02)
                .bevelled(0.04)
                .shadowed(0.2);
            // The post that the chain is wound up to.
            self.shape(Form::Box, Finish::Oak, at(to - 0.1, across), axis, DVec2::splat(0.55), hinge.z + 3.0)
                .inked(0.03)
                .bevelled(0.07)
                .shadowed(0.4);
            self.bar(Form::Rod, Finish::Iron, [-0.5, 0.1].map(|on| at(to + on, across)), 0.2, hinge.z + 3.2)
                .inked(FINE_M);
            for link in 0..((to - from - 0.6) / 0.2).min(300.0) as u32 {
                let (size, along) =
                    (dvec2(0.26, if link % 2 == 0 { 0.14 } else { 0.05 }), from + 0.6 + 0.2 * f64::from(link));
                let top_m = hinge.z + 0.4 + f64::from(link % 2) * 0.05;
                self.shape(Form::Ball, Finish::Iron, at(along, across), axis, size, top_m).inked(FINE_M).relief = 0.02;
            }
        }
    }

    /// The treads darken toward the foot.
    fn stair(&mut self, material: Material, stair: &Stair, cut: &Cut) {
        let [foot, .., head] = stair.way.path[..] else { return };
        let (outline, middle) = (stair.outline.points(), stair.outline.centroid());
        if foot.z > cut.height_m || cut.is_hidden(middle, head.z) {
            return;
        }
        // Each with the way that it lies, and the edge where the next rises from it.
        let treads: Vec<(Vec<DVec2>, DVec2, [DVec2; 2])> = match stair.kind {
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
                let rise = stair.way.path.windows(2).max_by(|a, b| (a[1].z - a[0].z).total_cmp(&(b[1].z - b[0].z)));
                let up = rise.map_or(head - foot, |leg| leg[1] - leg[0]).truncate().normalize_or(DVec2::X);
                let (from, to) = reach(outline, up);
                let count = ((to - from) / 0.32).round().clamp(1.0, 300.0);
                let edge = |tread: u32| from + (to - from) * f64::from(tread) / count;
                let slice =
                    |it| escalade_terrain::geometry::convex::slice(outline, DVec2::ZERO, up, edge(it), edge(it + 1));
                let (right, left) = reach(outline, up.perp());
                let riser = |tread: u32| [right, left].map(|side| up.rotate(dvec2(edge(tread + 1), side)));
                (0..count as u32)
                    .map(|tread| (slice(tread), up.perp(), riser(tread)))
                    .filter(|it| it.0.len() > 2)
                    .collect()
            }
        };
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
            let tread = self.polygon(finish, corners, *way, low_m + (high_m - low_m) * share).toned(tone as f32);
            tread.inked(FINE_M * 1.4).bevelled(0.05).shadowed(0.3).weathered(1.0, if is_open { moss } else { 0.0 });
            if share < 1.0 {
                let top_m = low_m + (high_m - low_m) * share + 0.002;
                self.bar(Form::Box, Finish::Gloom, *riser, 0.26, top_m).mark(0.45, 0.16).snow = 0.0;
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

    fn roof(&mut self, material: Material, roof: &Roof, fellows: &[&Part]) {
        let finish = Finish::of_roof(material);
        let (moss, is_laid) =
            (self.moss() * f32::from(finish != Finish::Plaster), !matches!(finish, Finish::Plaster | Finish::Turf));
        let corners = || roof.faces.iter().flatten();
        let (top_m, middle) = (corners().map(|corner| corner.z).fold(roof.eaves_m, f64::max), roof.eaves.centroid());
        let radius_m = roof.eaves.points()[0].distance(middle);
        let is_round = roof.eaves.points().len() >= 10 && -roof.eaves.signed_distance(middle) > radius_m * 0.93;
        if is_round && top_m > roof.eaves_m + 0.5 {
            let form = if roof.faces.len() > roof.eaves.points().len() { Form::Ball } else { Form::Cone };
            let stamp = self.shape(form, finish, middle, DVec2::X, DVec2::splat(2.0 * radius_m), top_m + 0.3);
            (stamp.relief, stamp.snow) = ((top_m - roof.eaves_m) as f32, stamp.snow * 1.45);
            stamp.inked(BOLD_M).weathered(0.9, moss);
            return self
                .shape(Form::Ball, Finish::Iron, middle, DVec2::X, DVec2::splat(0.45), top_m + 0.7)
                .inked(0.02)
                .relief = 0.2;
        }
        self.polygon(Finish::Gloom, roof.eaves.points(), DVec2::X, roof.eaves_m + 0.1).inked(BOLD_M);
        for face in &roof.faces {
            let normal = (face[1] - face[0]).cross(face[2] - face[0]).normalize_or(DVec3::X);
            if normal.z < 0.05 {
                continue;
            }
            let (outline, slope): (Vec<DVec2>, _) =
                (face.iter().map(|it| it.truncate()).collect(), -normal.truncate() / normal.z);
            let (rise, anchor) = (self.plane.point(slope), self.plane.point(outline[0]));
            let stamp = self.polygon(finish, &outline, (-slope).normalize_or(DVec2::X).perp(), 0.0);
            stamp.top = face[0].z as f32 + 0.3 + rise.dot(stamp.at - anchor);
            (stamp.slope, stamp.snow) = (rise, stamp.snow * 1.45);
            stamp.weathered(0.9, moss);
            let edges = face.iter().zip(face.iter().cycle().skip(1)).filter(|_| is_laid && roof.faces.len() <= 8);
            for (a, b) in edges.filter(|(a, b)| a.z.max(b.z) > roof.eaves_m + 0.1) {
                let ends = [a.truncate(), b.truncate()];
                let rise =
                    self.plane.point((ends[1] - ends[0]) * (b.z - a.z) / ends[0].distance_squared(ends[1]).max(0.01));
                let width_m = if finish == Finish::Thatch && a.z == b.z { 0.7 } else { 0.24 };
                let ridge =
                    self.bar(Form::Rod, finish, ends, width_m, a.z.midpoint(b.z) + 0.5).inked(FINE_M).shadowed(0.15);
                ridge.slope = rise;
            }
        }
        for part in fellows.iter().filter(|part| part.stands()) {
            let PartForm::Wall(wall) = &part.form else { continue };
            for stack in wall
                .blocks
                .iter()
                .filter(|it| is_chimney(self.castle.piece(part.piece), it) && roof.eaves.meets(&it.outline))
            {
                self.polygon(Finish::Stone, stack.outline.points(), DVec2::X, stack.top_m)
                    .toned(0.85)
                    .inked(0.03)
                    .bevelled(0.08)
                    .shadowed(0.3);
                self.polygon(Finish::Soot, stack.outline.offset(-0.2).points(), DVec2::X, stack.top_m + 0.05)
                    .toned(0.7)
                    .sunk()
                    .snow = 0.0;
            }
        }
    }
}
