//! What tops a shell with a deck: battlements, hoardings, a roof and turrets.

use escalade_castle::{Battlement, Crest, Form, Material, PartId};
use escalade_terrain::geometry::{along, path_length};
use escalade_terrain::{DVec2, Polygon};

use super::Raised;
use crate::mason::{BATTLEMENT_M, Gap, Mason};
use crate::roof;
use crate::solid::{block, cut, line_without, place, ring_wall};

/// A roof over a deck stands on posts, clear of the merlons.
const EAVES_M: f64 = 2.4;

impl Raised<'_> {
    /// Battlements all round, but for the gaps and for any doorway at the deck's level.
    pub fn crenellate(&self, mason: &mut Mason, gaps: &[Polygon]) {
        let (shell, top_m) = (&self.shell, self.shell.top_m());
        let doorways = shell.hollows.iter().filter(|hollow| hollow.top_m > top_m + 1.0).map(|hollow| &hollow.outline);
        let gaps: Vec<&Polygon> = doorways.chain(gaps).collect();
        for (side, next) in self.sides.iter().zip(self.sides.iter().cycle().skip(1)) {
            let mut line = side.line.clone();
            let last = line.len() - 1;
            let way = (line[last] - line[last - 1]).normalize_or_zero();
            // At a corner one side's battlement stops short, so that the two do not overlap.
            if way.dot((next.line[1] - next.line[0]).normalize_or_zero()) < 0.3 && shell.material == Material::Stone {
                line[last] -= way * BATTLEMENT_M;
            }
            for stretch in line_without(&line, &gaps) {
                mason.battlement(shell.piece, stretch, side.wall_at(top_m), self.deck());
            }
        }
    }

    pub fn hang_hoardings(&self, mason: &mut Mason) {
        self.sides.iter().for_each(|side| mason.hoarding(self.shell.piece, &side.line, self.deck()));
    }

    /// A cone, a pyramid or a dome, if the castle roofs its towers.
    pub fn roof_deck(&self, mason: &mut Mason) {
        if mason.plan.facts.style.roofed {
            let (covering, cap) = roof::cap(mason, self.shell.outline.offset(0.4), self.shell.top_m() + EAVES_M);
            mason.fitting(self.shell.piece, covering, &[self.deck()], cap);
        }
    }

    /// A stone box on corbels under the battlements of each side that faces the field, if the tradition has them.
    pub fn machicolate(&self, mason: &mut Mason) {
        const WIDTH_M: f64 = 2.2;
        const REACH_M: f64 = 1.0;
        let (piece, top_m) = (self.shell.piece, self.shell.top_m());
        if !mason.tradition.build.machicolations || self.shell.material != Material::Stone {
            return;
        }
        for side in &self.sides {
            let (at, way) = along(&side.line, path_length(&side.line) / 2.0);
            let (out, before) = (-way.perp(), at - way.perp() * 2.0);
            let is_built_on = mason.plan.pieces.iter().any(|other| other.footprint.contains(before));
            if is_built_on || mason.plan.ward_at(before).is_some() {
                continue;
            }
            let slab = |aside_m: f64, width_m: f64, reach_m: f64| {
                Polygon::rectangle(at + way * aside_m + out * (reach_m / 2.0 - 0.1), out, reach_m + 0.2, width_m)
            };
            let corbels = [-0.85, 0.0, 0.85].map(|aside_m| block(slab(aside_m, 0.4, 0.7), top_m - 1.6, top_m - 0.8));
            let blocks = [block(slab(0.0, WIDTH_M, REACH_M), top_m - 0.8, top_m + 0.9)].into_iter().chain(corbels);
            mason.wall(piece, Material::Stone, [0.3, WIDTH_M], &[side.wall_at(top_m), self.deck()], blocks.collect());
        }
    }

    /// Little solid turrets corbelled out at these points, if the castle has them.
    pub fn corner_turrets(&self, mason: &mut Mason, corners: impl IntoIterator<Item = DVec2>) {
        const RADIUS_M: f64 = 1.15;
        const GREAT_M2: f64 = 300.0;
        let (top_m, middle) = (self.shell.top_m(), self.shell.outline.centroid());
        let is_great = self.shell.outline.points().len() == 4 && self.shell.outline.area() > GREAT_M2;
        for corner in corners.into_iter().filter(|_| mason.plan.facts.style.corner_turrets) {
            if is_great {
                self.square_turret(mason, corner);
                continue;
            }
            let (centre, angle) = (corner + (middle - corner).normalize_or_zero() * 0.3, self.shell.axis.to_angle());
            let drum = |radius_m: f64| Polygon::regular(centre, radius_m, 8, angle + std::f64::consts::FRAC_PI_8);
            let mut blocks = vec![
                block(drum(0.7 * RADIUS_M), top_m - 2.0, top_m - 1.2),
                block(drum(RADIUS_M), top_m - 1.2, top_m + 3.0),
            ];
            self.shell.hollows.iter().for_each(|hollow| cut(&mut blocks, hollow));
            let rests_on = [self.wall_at(corner.extend(top_m)), self.deck()];
            let turret = mason.wall(self.shell.piece, Material::Stone, [0.5, 2.0], &rests_on, blocks);
            self.cap_turret(mason, turret, &drum(RADIUS_M), top_m + 3.0);
        }
    }

    /// The corner of a great keep, carried up above its deck. It is hollow, since the stair may come up in it.
    fn square_turret(&self, mason: &mut Mason, corner: DVec2) {
        const SIDE_M: f64 = 4.6;
        const WALL_M: f64 = 0.5;
        const HEIGHT_M: f64 = 4.5;
        let (axis, top_m, to_middle) = (self.shell.axis, self.shell.top_m(), self.shell.outline.centroid() - corner);
        let ways_in = [axis, axis.perp()].map(|way| way * way.dot(to_middle).signum());
        let centre = corner + (ways_in[0] + ways_in[1]) * (SIDE_M / 2.0 - 0.3);
        let outer = Polygon::rectangle(centre, axis, SIDE_M, SIDE_M);
        let mut blocks = ring_wall(&outer, &outer.offset(-WALL_M), top_m, top_m + HEIGHT_M - 0.3);
        let arch = Polygon::rectangle(centre + (ways_in[0] + ways_in[1]) * 0.6, axis, SIDE_M - 0.2, SIDE_M - 0.2);
        cut(&mut blocks, &block(arch, top_m - 0.1, top_m + 2.3));
        blocks.push(block(outer.clone(), top_m + HEIGHT_M - 0.3, top_m + HEIGHT_M));
        let rests_on = [self.wall_at(corner.extend(top_m)), self.deck()];
        let turret = mason.wall(self.shell.piece, Material::Stone, [WALL_M, 4.0], &rests_on, blocks);
        self.cap_turret(mason, turret, &outer, top_m + HEIGHT_M);
    }

    /// A turret over the head of the stair.
    pub fn stair_turret(&self, mason: &mut Mason) {
        const WALL_M: f64 = 0.45;
        const HEIGHT_M: f64 = 4.2;
        let Some(well) = self.shell.well else { return };
        let (top_m, inner) = (self.shell.top_m(), well.outline());
        let outer = inner.offset(WALL_M);
        let mut blocks = ring_wall(&outer, &inner, top_m, top_m + HEIGHT_M - 0.3);
        let head = well.head(top_m - self.shell.levels[self.shell.levels.len() - 2]);
        let sill = place(head + well.berth.facing * 0.8, top_m);
        cut(&mut blocks, &Gap { width_m: well.width_m(), ..Gap::doorway(sill, well.berth.facing, WALL_M) }.hollow());
        blocks.push(block(outer.clone(), top_m + HEIGHT_M - 0.3, top_m + HEIGHT_M));
        let turret = mason.wall(self.shell.piece, Material::Stone, [WALL_M, 4.0], &[self.deck()], blocks);
        self.cap_turret(mason, turret, &outer, top_m + HEIGHT_M);
    }

    fn cap_turret(&self, mason: &mut Mason, turret: PartId, outline: &Polygon, base_m: f64) {
        let (material, cap) = if mason.plan.facts.style.roofed || mason.tradition.build.turret_roofs {
            roof::cap(mason, outline.offset(0.25), base_m)
        } else {
            let merlons =
                Battlement { crest: Crest::Merlons, line: outline.ring(), base_m, thickness_m: 0.3, floor: None };
            (Material::Stone, Form::Battlement(merlons))
        };
        mason.fitting(self.shell.piece, material, &[turret], cap);
    }
}
