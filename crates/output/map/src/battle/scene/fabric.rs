//! A castle's parts, cut through at one storey.

use std::collections::BTreeMap;

use escalade_base::Stream;
use escalade_castle::{
    Block, BuildingUse, Floor, FloorKind, Form as PartForm, Material, Part, Piece, PieceKind, Roof, RoomUse, Wealth,
};
use escalade_scenery::{Finish, Pattern, is_chimney, on_floor};
use escalade_terrain::{DVec2, DVec3, Polygon};

use super::super::land::is_roadway;
use super::{BOLD_M, FINE_M, Form, Lit, Scene};
use crate::built::{Cut, Section, by_host, within};
use crate::draw::shapes::chord;
use crate::draw::strayed;

/// Blocks that are laid as one: their piece, or none for the curtain; whether they are cut; their height in steps.
type Masses<'a> = BTreeMap<(Option<u32>, bool, i64, Material), (f64, Vec<&'a Polygon>)>;

fn mass_of(piece: &Piece) -> Option<u32> {
    piece.length().is_none().then_some(piece.id.0)
}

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
        for ((owner, is_cut, _, material), (top_m, blocks)) in masses {
            let own = self.rubble.iter().filter(|heap| mass_of(castle.piece(castle.part(heap.part).piece)) == owner);
            let gaps: Vec<Polygon> = own.map(|heap| heap.outline.offset(0.15)).collect();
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
        let key = (mass_of(piece), is_cut, (top_m / 0.6) as i64, part.material);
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
