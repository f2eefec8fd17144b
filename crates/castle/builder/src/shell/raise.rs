//! A shell's walls, floors and partitions.

use std::f64::consts::FRAC_PI_2;

use escalade_base::least;
use escalade_castle::{Block, End, Floor, FloorKind, Material, PartId, RoomUse, STOREY_M};
use escalade_terrain::geometry::{convex, distance_to_path, mm, path_length};
use escalade_terrain::{DVec2, DVec3, Polygon};
use escalade_tradition::Label;

use super::{Shell, Storey};
use crate::mason::{BATTLEMENT_M, Gap, Leaf, Mason, SLAB_M, bare_floor, soundings};
use crate::solid::{band, block, cut, long_axis, place};

const PARTITION_M: f64 = 0.3;

/// A shell that stands.
pub struct Raised<'a> {
    pub shell: Shell<'a>,
    pub sides: Vec<Side>,
    pub(super) storeys: Vec<Storey>,
    /// For each storey, the floor of each room; then the deck.
    pub floors: Vec<Vec<PartId>>,
}

/// A quarter of the ring, which breaks apart from the rest.
pub struct Side {
    /// Along the outer face, anticlockwise.
    pub line: Vec<DVec2>,
    /// From the ground up, each with the height of its top.
    tiers: Vec<(PartId, f64)>,
}

impl Side {
    pub fn wall_at(&self, height_m: f64) -> PartId {
        self.tiers.iter().find(|(_, top_m)| height_m <= *top_m).unwrap_or(&self.tiers[self.tiers.len() - 1]).0
    }
}

impl<'a> Shell<'a> {
    /// Builds it, with its stairs and its entries. `storeys` has an item for each.
    pub fn raise(self, mason: &mut Mason, storeys: Vec<Storey>) -> Raised<'a> {
        let sides = self.quarters().iter().map(|corners| self.build_side(mason, corners)).collect();
        let mut raised = Raised { shell: self, sides, storeys, floors: Vec::new() };
        for storey in 0..raised.storeys.len() {
            raised.floors.push(raised.build_storey(mason, storey));
        }
        if raised.shell.decked {
            raised.floors.push(vec![raised.build_deck(mason)]);
        }
        raised.build_stairs(mason);
        for (entry, doorway) in &raised.shell.entries {
            raised.let_in(mason, entry, *doorway);
        }
        raised
    }

    /// The places in the outline of each side's corners. A side is the edges that face the same way.
    fn quarters(&self) -> Vec<Vec<usize>> {
        /// An edge that faces half-way between two sides must fall to the same one wherever the shell stands.
        const BIAS: f64 = 0.1;
        let (corners, axis) = (self.outline.points(), long_axis(&self.outline));
        let quarter = |(a, b): (DVec2, DVec2)| (axis.angle_to(b - a) / FRAC_PI_2 + BIAS).round().rem_euclid(4.0) as u8;
        let faces: Vec<u8> = self.outline.edges().map(quarter).collect();
        let count = corners.len();
        let first = (0..count).find(|&edge| faces[edge] != faces[(edge + count - 1) % count]).unwrap_or(0);
        let edges: Vec<usize> = (first..first + count).map(|edge| edge % count).collect();
        let with_end = |run: &[usize]| run.iter().copied().chain([(run[run.len() - 1] + 1) % count]).collect();
        edges.chunk_by(|&a, &b| faces[a] == faces[b]).map(with_end).collect()
    }

    /// The top storey of a tall fortified shell can be shot away, and leave the rest.
    fn build_side(&self, mason: &mut Mason, corners: &[usize]) -> Side {
        let (outer, inner) = (self.outline.points(), self.inner.points());
        let line: Vec<DVec2> = corners.iter().map(|&corner| outer[corner]).collect();
        let tall = self.decked && self.top_m() - self.piece.base_m > 2.0 * STOREY_M;
        let tops = tall.then(|| self.levels[self.levels.len() - 2]).into_iter().chain([self.top_m()]);
        let lowest_m = self.levels[0].min(self.piece.base_m) - SLAB_M;
        let mut bottom_m = lowest_m;
        let mut tiers: Vec<(PartId, f64)> = Vec::new();
        for top_m in tops {
            let outline =
                |edge: &[usize]| Polygon::new([outer[edge[0]], outer[edge[1]], inner[edge[1]], inner[edge[0]]]);
            let mut blocks: Vec<Block> = corners.windows(2).map(|edge| block(outline(edge), bottom_m, top_m)).collect();
            self.hollows.iter().for_each(|hollow| cut(&mut blocks, hollow));
            if tiers.is_empty() {
                let feet: Vec<&mut Block> =
                    blocks.iter_mut().filter(|block| block.bottom_m < lowest_m + 0.01).collect();
                let corners = feet.iter().flat_map(|block| block.outline.points()).copied();
                let under = corners.chain(soundings(&line).filter(|at| !line.contains(at)));
                let footing_m = mm(mason.footing_m(self.piece, under).min(lowest_m));
                feet.into_iter().for_each(|block| block.bottom_m = footing_m);
            }
            let (size_m, below) = ([self.thickness_m, path_length(&line)], tiers.last().map(|tier| tier.0));
            tiers.push((mason.wall(self.piece, self.material, size_m, below.as_slice(), blocks), top_m));
            bottom_m = top_m;
        }
        Side { line, tiers }
    }
}

impl Raised<'_> {
    /// The floor that a point lies on, or is nearest to.
    pub fn floor_at(&self, storey: usize, point: DVec2) -> PartId {
        let partitions = self.storeys.get(storey).map_or(&[][..], |storey| &storey.partitions);
        self.floors[storey][partitions.partition_point(|&at_m| at_m < point.dot(self.shell.axis))]
    }

    /// The topmost floor.
    pub fn deck(&self) -> PartId {
        self.floors[self.floors.len() - 1][0]
    }

    /// The wall nearest to a place.
    pub fn wall_at(&self, place: DVec3) -> PartId {
        let nearest = least(&self.sides, |side| distance_to_path(place.truncate(), &side.line));
        nearest.unwrap_or(&self.sides[0]).wall_at(place.z)
    }

    /// The walls that carry a floor or a roof at this level.
    pub fn walls_under(&self, level_m: f64) -> Vec<PartId> {
        self.sides.iter().map(|side| side.wall_at(level_m - SLAB_M)).collect()
    }

    fn build_storey(&self, mason: &mut Mason, index: usize) -> Vec<PartId> {
        let (shell, storey) = (&self.shell, &self.storeys[index]);
        let level_m = shell.levels[index];
        let on_ground = level_m < shell.piece.base_m + 0.1;
        let rests_on = if on_ground { Vec::new() } else { self.walls_under(level_m) };
        let material = match (on_ground, shell.material) {
            (true, Material::Stone) => Material::Stone,
            (true, _) => Material::Earth,
            (false, _) => Material::Timber,
        };
        let thickness_m = if index == 0 && on_ground { 0.0 } else { SLAB_M };
        let lay = |(place, label): (usize, &Label)| {
            let from_m = place.checked_sub(1).map_or(f64::MIN, |before| storey.partitions[before] + PARTITION_M / 2.0);
            let to_m = storey.partitions.get(place).map_or(f64::MAX, |at_m| at_m - PARTITION_M / 2.0);
            let outline = if storey.rooms.len() == 1 {
                shell.inner.clone()
            } else {
                band(&shell.inner, shell.axis, from_m, to_m)
            };
            let bare = bare_floor(shell.piece, FloorKind::Room, outline, shell.axis, level_m);
            mason.room(shell.piece, material, &rests_on, label.clone(), Floor { thickness_m, ..bare })
        };
        let floors: Vec<PartId> = storey.rooms.iter().enumerate().map(lay).collect();
        (0..storey.partitions.len()).for_each(|partition| self.build_partition(mason, index, partition, &floors));
        floors
    }

    /// Its door is barred from the side away from the main room.
    fn build_partition(&self, mason: &mut Mason, index: usize, partition: usize, floors: &[PartId]) {
        let (shell, storey) = (&self.shell, &self.storeys[index]);
        let (at_m, level_m) = (storey.partitions[partition], shell.levels[index]);
        let outline = band(&shell.inner, shell.axis, at_m - PARTITION_M / 2.0, at_m + PARTITION_M / 2.0);
        let (from, to, inward) = if partition < storey.main {
            (partition + 1, partition, -shell.axis)
        } else {
            (partition, partition + 1, shell.axis)
        };
        let gap = Gap::doorway(
            place(outline.centroid() + shell.axis.perp() * shell.doors_aside_m, level_m),
            inward,
            PARTITION_M,
        );
        let length_m = convex::span(&outline, gap.sill.truncate(), inward.perp()).map_or(0.0, |(near, far)| far - near);
        let mut blocks = vec![block(outline, level_m - SLAB_M, shell.levels[index + 1] - SLAB_M)];
        cut(&mut blocks, &gap.hollow());
        let strong = storey.rooms[to].1 == RoomUse::Strongroom;
        let material = if strong { Material::Stone } else { Material::Timber };
        let wall =
            mason.wall(shell.piece, material, [PARTITION_M, length_m], &floors[partition..partition + 2], blocks);
        let ends = [from, to].map(|room| End::Floor(floors[room]));
        mason.door(shell.piece, if strong { Leaf::STOUT } else { Leaf::DOOR }, gap, ends, &[wall]);
    }

    fn build_deck(&self, mason: &mut Mason) -> PartId {
        let shell = &self.shell;
        let outline = shell.outline.offset(-BATTLEMENT_M.min(shell.thickness_m));
        let bare = bare_floor(shell.piece, FloorKind::Deck, outline, shell.axis, mm(shell.top_m()));
        mason.floor(
            shell.piece,
            shell.material,
            &self.walls_under(shell.top_m()),
            Floor { thickness_m: SLAB_M, ..bare },
        )
    }
}
