//! A covered walk along the yard side of a range.

use escalade_castle::{End, FloorKind, Material, Piece};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::outward;

use crate::mason::{Gap, Leaf, Mason, bare_floor};
use crate::roof;
use crate::shell::Entry;
use crate::solid::{Frame, block, place};

const DEPTH_M: f64 = 2.2;
const PIER_M: f64 = 0.5;
const BAY_M: f64 = 3.0;
const HEIGHT_M: f64 = 3.3;
/// What must be left for the rooms behind.
const LEAST_ROOMS_M: f64 = 4.8;

/// From the right end of the range's front, as it is seen from the yard, in toward its back.
fn frame_of([start, end, far, _]: [DVec2; 4]) -> (Frame, f64) {
    let inward = outward(start, end);
    (Frame { origin: far, inward, depth_m: (end - far).dot(inward) }, start.distance(end))
}

/// Whether a range with these corners is deep enough, and has all its doors in its front.
pub fn fits(corners: [DVec2; 4], doors: &[DVec2]) -> bool {
    let (frame, _) = frame_of(corners);
    let is_in_front = |door: &DVec2| (*door - frame.origin).dot(frame.inward).abs() < 0.1;
    frame.depth_m >= DEPTH_M + LEAST_ROOMS_M && !doors.is_empty() && doors.iter().all(is_in_front)
}

/// Moves the front corners back behind it, and returns the ways from it into the rooms.
pub fn build(mason: &mut Mason, piece: &Piece, corners: &mut [DVec2; 4], doors: &[DVec2]) -> Vec<Entry> {
    let (frame, length_m) = frame_of(*corners);
    let (base_m, top_m) = (piece.base_m, piece.base_m + HEIGHT_M.min(piece.height_m));
    // Distances run along the front from the origin, which is to the frame's right.
    let along = |from_m: f64, to_m: f64, depth: [f64; 2]| frame.rectangle([-to_m, -from_m], depth);
    let doors_m: Vec<f64> = doors.iter().map(|&door| (frame.origin - door).dot(frame.left())).collect();
    let bays = (length_m / BAY_M).round();
    let piers_m = (0..=bays as u32).map(|bay| PIER_M / 2.0 + (length_m - PIER_M) * f64::from(bay) / bays);
    let mut blocks = vec![block(along(0.0, length_m, [0.0, PIER_M]), top_m - 0.5, top_m)];
    let footing_m = mason.footing_m(piece, [corners[2], corners[3]]);
    for at_m in piers_m.filter(|at_m| doors_m.iter().all(|door_m| (door_m - at_m).abs() > 1.1)) {
        // Two courses are corbelled out from each pier, toward a point between it and the next.
        let courses =
            [(PIER_M / 2.0, footing_m, top_m - 1.2), (0.55, top_m - 1.2, top_m - 0.8), (1.0, top_m - 0.8, top_m - 0.5)];
        blocks.extend(courses.map(|(half_m, bottom_m, top_m)| {
            block(along((at_m - half_m).max(0.0), (at_m + half_m).min(length_m), [0.0, PIER_M]), bottom_m, top_m)
        }));
    }
    let piers = mason.wall(piece, Material::Stone, [PIER_M, length_m], &[], blocks);
    let walk = bare_floor(piece, FloorKind::Passage, along(0.0, length_m, [PIER_M, DEPTH_M]), frame.left(), base_m);
    let walk = mason.floor(piece, Material::Stone, &[], walk);
    let behind = [corners[2], corners[3]].map(|corner| corner + frame.inward * DEPTH_M);
    mason.fitting(piece, Material::Stone, &[piers], roof::flat([behind[1], behind[0], corners[2], corners[3]], top_m));
    corners[2..].copy_from_slice(&behind);
    let enter = |&door: &DVec2| {
        let gap = Gap::doorway(place(door + frame.inward * PIER_M / 2.0, base_m), frame.inward, PIER_M);
        mason.open(gap, End::Ground, walk);
        Entry::door(walk, base_m, door + frame.inward * DEPTH_M, frame.inward, Leaf::DOOR)
    };
    doors.iter().map(enter).collect()
}
