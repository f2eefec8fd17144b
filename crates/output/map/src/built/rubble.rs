//! Cracks in what is hurt, and the wreck of what has fallen.

use std::f64::consts::TAU;

use escalade_base::Stream;
use escalade_castle::{Block, Castle, Form, Material, Part, Rubble};
use escalade_terrain::{DVec2, Polygon};

use super::Easel;
use crate::draw::shapes::lump;
use crate::draw::{Pen, SHADOW, about, strayed};

impl Easel<'_> {
    /// Cracks that spread from a wall's middle, further the nearer it is to falling.
    pub(super) fn scar(&mut self, part: &Part, block: &Block) {
        let (middle, hurt) = (block.outline.centroid(), f64::from(part.damage) / f64::from(part.hit_points));
        let mut stream = self.canvas.chance_at(middle);
        let (height_m, pen) = match block.top_m > self.cut_m {
            true => (self.cut_m, Pen::CutScar),
            false => ((self.piece.top_m().max(block.top_m) + 0.25).min(self.cut_m), Pen::Scar),
        };
        let path = self.layers.at_height(height_m).pen(pen);
        for _ in 0..2 + (hurt * 3.0) as u32 {
            let step = DVec2::from_angle(stream.between(0.0, TAU)) * (0.25 + 0.3 * hurt);
            let crack = (0..5).map(|joint| strayed(middle + step * f64::from(joint), 0.18, &mut stream));
            path.line(crack.take_while(|&point| block.outline.contains(point)));
        }
    }

    pub(super) fn wreck(&mut self, castle: &Castle, part: &Part) {
        if let Some(heap) = castle.rubble_of(part) {
            return self.heap(&heap);
        }
        let (outline, pieces) = match &part.form {
            Form::Roof(roof) => (roof.eaves.clone(), roof.eaves.area() * 0.2),
            Form::Floor(floor) if floor.thickness_m > 0.0 => (floor.outline.clone(), floor.outline.area() * 0.12),
            Form::Door(door) => (Polygon::strip(door.leaf[0], door.leaf[1], 2.0), door.way.width_m * 3.0),
            _ => return,
        };
        if self.cut_m > self.piece.base_m {
            let mut stream = self.canvas.stream.fork_nth(part.id.0.into());
            let material = if matches!(part.form, Form::Roof(_)) { Material::Timber } else { part.material };
            self.layers.at_height(self.piece.base_m + 0.5);
            for _ in 0..pieces.min(60.0) as u32 {
                let at = within(&outline, &mut stream);
                self.fragment(material, at, 0.4, &mut stream);
            }
        }
    }

    /// Loose stones and ivy on the top of a ruined wall.
    pub(super) fn overgrow(&mut self, top: &Polygon) {
        let mut stream = self.canvas.chance_at(top.bounds().centre());
        let size_m = self.canvas.view.metres(1.6).max(0.2);
        for _ in 0..(top.area() * 0.16 / size_m + stream.unit()).min(30.0) as u32 {
            let stone = lump(within(top, &mut stream), size_m * stream.between(0.6, 1.4), 5, &mut stream);
            self.layers.pen(Pen::Joint).polygon(&stone);
        }
        if stream.chance(top.area() * 0.05) {
            let root = *stream.pick(top.points());
            for _ in 0..stream.whole(3, 7) {
                let at = strayed(root, 0.8, &mut stream);
                self.layers.pen(Pen::Ivy).blob(&lump(at, stream.between(0.3, 0.6), 5, &mut stream));
            }
        }
    }

    pub(super) fn heap(&mut self, heap: &Rubble) {
        let spread =
            Polygon::hull(heap.outline.points().iter().flat_map(|&corner| about(corner, Rubble::SPREAD_M * 0.7, 1)));
        let mut stream = self.canvas.chance_at(heap.outline.centroid());
        let skirt = spread.edges().flat_map(|(a, b)| [a, a.midpoint(b)]);
        let skirt: Vec<DVec2> = skirt.map(|point| strayed(point, 0.4, &mut stream)).collect();
        // Under the cut, so that walls which still stand are drawn over it.
        let foot_m = self.piece.base_m + 0.25;
        self.layers.at_height(foot_m).pen(Pen::Heap).blob(&skirt);
        // A page holds the heap of every wall, so those have few stones.
        let pitch_m = if self.options.part_ids { 1.7 } else { self.canvas.view.metres(5.0).max(0.45) };
        // Stones lie on a lattice, so that those of two heaps side by side do not cross. The largest are on top.
        for (height_m, pitch_m, reach_m) in [(foot_m, pitch_m, Rubble::SPREAD_M), (foot_m + 0.25, pitch_m * 2.3, 0.8)] {
            self.layers.at_height(height_m);
            for (at, mut stream) in self.canvas.scatter(heap.outline.bounds().grown(reach_m), pitch_m) {
                let nearness = (1.0 - heap.outline.signed_distance(at) / reach_m).clamp(0.0, 0.9);
                if stream.chance(nearness * (0.4 + 0.7 * nearness)) {
                    self.fragment(heap.material, at, (pitch_m * 0.42).min(0.7), &mut stream);
                }
            }
        }
    }

    fn fragment(&mut self, material: Material, at: DVec2, size_m: f64, stream: &mut Stream) {
        if material == Material::Stone {
            let radius = size_m * stream.between(0.6, 1.3);
            if !self.options.part_ids {
                self.layers.pen(Pen::Shade).circle(at + SHADOW * radius, radius);
            }
            self.layers.pen(Pen::Debris).polygon(&lump(at, radius, stream.whole(4, 5), stream));
        } else if stream.chance(size_m * 0.9) {
            let half = DVec2::from_angle(stream.between(0.0, TAU)) * stream.between(0.4, 1.3);
            self.layers.pen(Pen::Splinter).strip(at - half, at + half, self.canvas.view.metres(1.8).max(0.2));
        }
    }
}

/// A point of a convex outline, more often near its middle.
pub fn within(outline: &Polygon, stream: &mut Stream) -> DVec2 {
    let corners = outline.points();
    let edge = stream.below(corners.len());
    let rim = corners[edge].lerp(corners[(edge + 1) % corners.len()], stream.unit());
    outline.bounds().centre().lerp(rim, stream.unit().sqrt())
}
