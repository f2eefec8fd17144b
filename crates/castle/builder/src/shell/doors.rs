//! What fills a shell's doorways.

use escalade_castle::{End, FloorKind, PartId, StairKind, Way};
use escalade_terrain::Polygon;

use super::{Doorway, Entry, Raised};
use crate::mason::{DOOR_WIDTH_M, Gap, Leaf, Mason, bare_floor};
use crate::solid::place;

/// Two floors that differ by less than this need no steps between them.
pub const SILL_M: f64 = 0.35;

/// The first of these floors that is not below a walk, if steps can reach it.
pub fn storey_reached(floors: &[f64], walk_m: f64) -> Option<usize> {
    const MOST_STEPS_M: f64 = 4.1;
    let storey = floors.iter().position(|&level_m| level_m > walk_m - SILL_M);
    storey.filter(|&storey| floors[storey] - walk_m < MOST_STEPS_M)
}

impl Raised<'_> {
    /// The floor that a doorway opens on.
    pub fn floor_within(&self, doorway: Doorway) -> PartId {
        self.floor_at(doorway.storey, doorway.within())
    }

    /// Leads a way in through a doorway, with a door in it or without.
    pub fn hang(&self, mason: &mut Mason, doorway: Doorway, from: End, leaf: Option<Leaf>) {
        let (floor, gap) = (self.floor_within(doorway), doorway.gap);
        match leaf {
            None => mason.open(gap, from, floor),
            Some(leaf) => {
                let wall = self.wall_at(gap.sill.with_z(gap.sill.z + 1.0));
                mason.door(self.shell.piece, leaf, gap, [from, End::Floor(floor)], &[wall]);
            }
        }
    }

    pub(super) fn let_in(&self, mason: &mut Mason, entry: &Entry, doorway: Doorway) {
        let stepped = doorway.gap.sill.z - entry.level_m > SILL_M;
        let from = if stepped { End::Floor(self.build_steps(mason, entry, doorway.gap)) } else { entry.from };
        self.hang(mason, doorway, from, entry.leaf);
    }

    /// Steps up from a walk to a doorway above it. Returns the landing at their head.
    fn build_steps(&self, mason: &mut Mason, entry: &Entry, gap: Gap) -> PartId {
        let (piece, material) = (self.shell.piece, self.shell.material);
        let before = |distance_m: f64| gap.sill.truncate() - gap.inward * distance_m;
        let (face_m, rise_m) = (gap.reach_m - DOOR_WIDTH_M / 2.0, gap.sill.z - entry.level_m);
        let head_m = face_m + 0.6;
        let under = match entry.from {
            End::Floor(floor) => vec![floor],
            End::Ground => Vec::new(),
        };
        let outline = Polygon::strip(before(head_m), before(0.0), gap.width_m);
        let landing = mason.floor(
            piece,
            material,
            &under,
            bare_floor(piece, FloorKind::Passage, outline, gap.inward, gap.sill.z),
        );
        let path = vec![place(before(head_m + rise_m), entry.level_m), place(before(head_m - 0.05), gap.sill.z)];
        let way = Way { ends: [entry.from, End::Floor(landing)], path, width_m: gap.width_m };
        let outline = Polygon::strip(before(head_m + rise_m), before(face_m), gap.width_m);
        mason.stair(piece, material, StairKind::Straight, way, outline, &under);
        landing
    }
}
