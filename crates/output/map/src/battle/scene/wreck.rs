//! Cracks in what is hurt, and the wreck of what has fallen.

use escalade_base::Stream;
use escalade_castle::{Block, Form as PartForm, Material, Part, Piece, PieceKind, Rubble};
use escalade_scenery::{Finish, Pattern};
use escalade_terrain::{DVec2, Polygon, dvec2};

use super::nature::LOW;
use super::{FINE_M, Form, Scene, any_way};
use crate::built::{Cut, within};
use crate::draw::strayed;

/// How far stones are thrown from a wall that is battered down.
const FAN_M: f64 = 7.5;

impl Scene<'_> {
    /// They spread from a wall's middle, further the nearer it is to falling.
    pub(super) fn cracks(&mut self, part: &Part, block: &Block, top_m: f64) {
        let (middle, hurt) = (block.outline.centroid(), f64::from(part.damage) / f64::from(part.hit_points));
        let mut stream = self.canvas.chance_at(middle);
        for _ in 0..2 + (hurt * 3.0) as u32 {
            let step = any_way(&mut stream) * (0.25 + 0.3 * hurt);
            let joints: Vec<_> =
                (0..6).map(|joint| strayed(middle + step * f64::from(joint), 0.16, &mut stream)).collect();
            for (nth, leg) in joints.windows(2).take_while(|leg| block.outline.contains(leg[1])).enumerate() {
                self.bar(Form::Box, Finish::Gloom, [leg[0], leg[1]], 0.1 * hurt + 0.05 - 0.008 * nth as f64, top_m)
                    .mark(0.9, 0.0);
            }
        }
        for _ in 0..(hurt * block.outline.area() * 1.5).min(20.0) as u32 {
            let at = strayed(block.outline.nearest_on_edge(strayed(middle, 2.0, &mut stream)), 1.1, &mut stream);
            let lit = std::mem::replace(&mut self.lit, super::Lit::Sky);
            self.fragment(part.material, at, self.castle.terrain.height_at(at), 0.2, &mut stream);
            self.lit = lit;
        }
    }

    pub(super) fn wreck(&mut self, part: &Part, cut: &Cut) {
        if let Some(heap) = self.castle.rubble_of(part).filter(|it| it.outline.bounds().grown(FAN_M).meets(self.seen)) {
            return self.heap(&heap, cut);
        }
        let (outline, each_m2) = match &part.form {
            PartForm::Roof(roof) => (roof.eaves.clone(), 2.2),
            PartForm::Floor(floor) if floor.thickness_m > 0.0 => (floor.outline.clone(), 7.0),
            PartForm::Door(door) => (Polygon::strip(door.leaf[0], door.leaf[1], 2.4), 0.8),
            _ => return,
        };
        let (mut stream, base_m) = (self.canvas.stream.fork_nth(part.id.0.into()), cut.piece.base_m);
        let (is_roof, is_ruin) = (matches!(part.form, PartForm::Roof(_)), self.castle.facts.ruin);
        // What fell long ago has mostly rotted.
        let count = (outline.area() / each_m2 * if is_ruin { 0.2 } else { 1.0 }).min(90.0) as u32;
        for nth in (0..count).filter(|_| cut.height_m > base_m) {
            let at = within(&outline, &mut stream);
            if is_roof && !is_ruin {
                self.stain(
                    if nth % 4 == 0 { Finish::Ash } else { Finish::Soot },
                    at,
                    stream.between(1.5, 4.0),
                    base_m + 0.9,
                    0.6,
                );
                self.timber(Finish::Soot, at, base_m + 0.9, stream.between(0.8, 2.0), &mut stream);
            } else {
                self.fragment(if is_roof { Material::Timber } else { part.material }, at, base_m, 0.3, &mut stream);
            }
        }
    }

    /// A mound of rubble that can be climbed, in a thin fan of stones and dust.
    fn heap(&mut self, heap: &Rubble, cut: &Cut) {
        let (middle, terrain) = (heap.outline.centroid(), &self.castle.terrain);
        let (mut stream, is_ruin) = (self.canvas.chance_at(middle), self.castle.facts.ruin);
        let (axis, breadth_m) = escalade_terrain::geometry::convex::breadth(&heap.outline);
        let size = dvec2(heap.outline.area() / breadth_m.max(0.1), breadth_m);
        // A thin wall leaves little, and walls that still stand are painted over it.
        let bulk = (breadth_m / 3.0).clamp(0.3, 1.0);
        let (top_m, fan_m) = (heap.top_m.min(cut.height_m - 0.5), FAN_M * bulk * if is_ruin { 0.5 } else { 1.0 });
        let (spread_m, moss) = (Rubble::SPREAD_M * bulk, self.moss() * f32::from(is_ruin) * 1.15);
        // Nothing falls into a building that is still whole.
        let castle = self.castle;
        let is_house = |piece: &&Piece| {
            use PieceKind::{Building, Keep, Range, Tower};
            matches!(piece.kind, Building(_) | Range { .. } | Tower { .. } | Keep { .. })
        };
        let near =
            castle.pieces.iter().filter(is_house).filter(|it| it.footprint.signed_distance(middle) < 2.0 * FAN_M);
        let whole: Vec<&Piece> = near.filter(|it| castle.parts_of(it.id).all(Part::stands)).collect();
        let stairs = castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Stair { .. }));
        let stairs: Vec<&Piece> = stairs.filter(|it| it.footprint.signed_distance(middle) < 2.0 * FAN_M).collect();
        let against = whole.iter().find(|it| it.footprint.signed_distance(middle) < size.max_element() / 2.0 + 1.0);
        let away =
            against.map_or(DVec2::ZERO, |it| (middle - it.footprint.nearest_on_edge(middle)).normalize_or_zero());
        if heap.material == Material::Stone {
            // Mortar and grit, which show between the stones.
            let (at, size) = (middle + away * spread_m * 0.85, size + 1.7 * spread_m);
            let grit = self.shape(Form::Heap, Finish::Stone, at, axis, size, LOW + 5.0);
            (grit.pattern, grit.fray) = ((Pattern::Soil, 2.0 * Pattern::REPEAT_M), 1.6);
            grit.mark(0.9, 1.2).toned(0.6).weathered(1.0, moss);
            if !is_ruin && !terrain.is_wet(at) {
                // The dust has settled much further off.
                let dust = self.shape(Form::Heap, Finish::Stone, at, axis, size + 1.5 * fan_m, LOW + 4.5);
                (dust.pattern, dust.fray) = ((Pattern::Soil, 2.0 * Pattern::REPEAT_M), 4.0);
                dust.mark(0.6, fan_m as f32 * 0.7).toned(0.85).weathered(1.0, 0.0);
            }
        }
        for _ in 0..((size.x + fan_m) * (size.y + fan_m) * 11.0).min(1600.0) as u32 {
            let far_m = fan_m * (0.75 * stream.unit() + 0.45 * stream.unit().powi(4));
            let at = within(&heap.outline, &mut stream) + any_way(&mut stream) * far_m;
            let (ground_m, off_m) = (terrain.height_at(at), heap.outline.signed_distance(at).max(0.0));
            let high = (1.0 - off_m / spread_m).max(0.0);
            let is_indoors = whole.iter().any(|it| it.footprint.contains(at));
            if !is_indoors && (off_m < spread_m || !terrain.is_wet(at)) {
                let radius_m = (0.07 + 0.3 * stream.unit().powi(3) + 0.6 * stream.unit().powi(60))
                    * (1.0 - 0.55 * far_m / fan_m)
                    * (0.5 + bulk * 0.6);
                let is_on_stair = stairs.iter().any(|it| it.footprint.contains(at));
                let under_m = if is_on_stair { cut.height_m - 0.2 } else { ground_m };
                let foot_m = under_m.max(ground_m + (top_m - 0.15 - ground_m) * high);
                self.fragment(heap.material, at, foot_m, radius_m, &mut stream);
            }
        }
    }

    pub(super) fn fragment(&mut self, material: Material, at: DVec2, foot_m: f64, radius_m: f64, stream: &mut Stream) {
        let (way, top_m) = (any_way(stream), foot_m + 0.1 + radius_m * 0.6);
        let shade = stream.between(0.68, 1.0) as f32;
        let moss = if self.castle.facts.ruin { self.moss() } else { 0.0 };
        match material {
            Material::Stone if radius_m > 0.2 && stream.chance(0.6) => {
                let block = self.shape(Form::Box, Finish::Stone, at, way, dvec2(2.1, 1.35) * radius_m, top_m);
                block
                    .toned(stream.between(0.68, 0.98) as f32)
                    .inked(0.02)
                    .bevelled(0.06)
                    .shadowed(0.25)
                    .weathered(1.0, moss)
                    .round = 0.05;
            }
            Material::Stone => {
                _ = self
                    .rock(Finish::Stone, at, way, dvec2(1.1, 0.85) * radius_m, top_m, stream)
                    .toned(shade)
                    .weathered(0.8, moss)
            }
            Material::Earth => _ = self.stain(Finish::Soil, at, radius_m * 5.0, top_m, 0.7),
            _ if stream.chance(0.2) => self.timber(
                if material == Material::Iron { Finish::Iron } else { Finish::Beam },
                at,
                foot_m,
                radius_m * 3.0,
                stream,
            ),
            _ => {}
        }
    }

    fn timber(&mut self, finish: Finish, at: DVec2, foot_m: f64, half_m: f64, stream: &mut Stream) {
        let (half, top_m) = (any_way(stream) * half_m, foot_m + stream.between(0.1, 0.25));
        let beam = self.bar(Form::Box, finish, [at - half, at + half], stream.between(0.12, 0.24), top_m);
        beam.toned(stream.between(0.8, 1.2) as f32).inked(FINE_M).bevelled(0.04).shadowed(0.18).fray = 0.2;
    }
}
