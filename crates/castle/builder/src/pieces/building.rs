//! Buildings, ranges and wells.

use escalade_base::least;
use escalade_castle::{Building, BuildingUse, Material, PartId, Piece, PieceKind, STOREY_M, Wealth};
use escalade_terrain::geometry::{distance_to_segment, outward};
use escalade_terrain::{DVec2, Polygon};
use escalade_tradition::{Programme, RoofForm};

use super::{arcade, partition};
use crate::berth::Berth;
use crate::mason::{DOOR_WIDTH_M, Leaf, Mason};
use crate::roof;
use crate::shell::{Entry, Lights, Shell, Storey, storeys};
use crate::solid::{band, block, extent, long_axis, ring_wall};

/// One stretch of roof, and all under it.
struct Wing<'a> {
    /// Anticlockwise. The first edge and the third run along it.
    corners: [DVec2; 4],
    programme: &'a Programme,
    walls: Material,
    roof: RoofForm,
    covering: Material,
    doors: Vec<DVec2>,
    /// Another wing lies beyond its second edge.
    leads_on: bool,
    /// An arcade lies between it and the yard.
    stands_back: bool,
}

pub fn build(mason: &mut Mason, piece: &Piece, building: &Building) {
    if building.purpose == BuildingUse::Well {
        return build_well(mason, piece);
    }
    let axis = long_axis(&piece.footprint);
    let ((start, end), (right, left)) = (extent(&piece.footprint, axis), extent(&piece.footprint, axis.perp()));
    let corners = [(start, right), (end, right), (end, left), (start, left)].map(|(x, y)| axis * x + axis.perp() * y);
    let (design, (walls, covering)) =
        (mason.tradition.buildings.design(building.purpose), fabric(mason, piece, building.purpose));
    let wing = Wing {
        corners,
        programme: &design.rooms,
        walls,
        roof: design.roof.unwrap_or(mason.tradition.build.roof),
        covering: design.covering.unwrap_or(covering),
        doors: vec![building.door],
        leads_on: false,
        stands_back: false,
    };
    build_wing(mason, piece, &wing, Vec::new());
}

/// A wing on each straight of its back, mitred to the next and opening into it on every storey.
pub fn build_range(mason: &mut Mason, piece: &Piece, back: &[DVec2], depth_m: f64, doors: &[DVec2]) {
    let legs = back.len() - 1;
    let toward_yard = |leg: usize| -outward(back[leg], back[leg + 1]);
    let front = |corner: usize| {
        let (before, after) = (toward_yard(corner.saturating_sub(1)), toward_yard(corner.min(legs - 1)));
        back[corner] + (before + after) * depth_m / (1.0 + before.dot(after)).max(0.3)
    };
    let wings_of = |other: &Piece| if let PieceKind::Range { back, .. } = &other.kind { back.len() - 1 } else { 0 };
    let earlier: usize = mason.plan.pieces[..piece.id.index()].iter().map(wings_of).sum();
    let nearest_leg = |door| least(0..legs, |&leg| distance_to_segment(door, front(leg), front(leg + 1)));
    let (tradition, mut entries) = (mason.tradition, Vec::new());
    for leg in 0..legs {
        let mut wing = Wing {
            corners: [back[leg], back[leg + 1], front(leg + 1), front(leg)],
            programme: &tradition.rooms.ranges[(earlier + leg) % tradition.rooms.ranges.len()],
            walls: piece.material.unwrap_or(mason.gate_material()),
            // Hips would leave a gap where two wings meet.
            roof: Some(tradition.build.roof).filter(|&form| legs == 1 || form != RoofForm::Hipped).unwrap_or_default(),
            covering: roof::covering(mason),
            doors: doors.iter().copied().filter(|&door| nearest_leg(door) == Some(leg)).collect(),
            leads_on: leg + 1 < legs,
            stands_back: false,
        };
        if tradition.build.arcades && legs == 1 && wing.walls == Material::Stone && arcade::fits(wing.corners, doors) {
            entries = arcade::build(mason, piece, &mut wing.corners, &std::mem::take(&mut wing.doors));
            wing.stands_back = true;
        }
        entries = build_wing(mason, piece, &wing, entries);
    }
}

/// What its walls and its roof are made of. Stone goes first to what is holy, noble or full of fire.
fn fabric(mason: &Mason, piece: &Piece, purpose: BuildingUse) -> (Material, Material) {
    use BuildingUse::{Hall, HouseholdLodgings, Kitchens, Minster, PalaceHall, Smithy, Temple};
    let (build, wealth) = (&mason.tradition.build, mason.plan.facts.wealth);
    let mut stream = mason.plan.seed.stream("fabric").fork_nth(piece.serial());
    let worthy = matches!(purpose, Temple | HouseholdLodgings | Hall | Kitchens | Smithy);
    let (stone, thatch) = match piece.ward {
        _ if matches!(purpose, Minster | PalaceHall) => (build.stone_if_worthy[Wealth::Richest], 0.0),
        _ if worthy => {
            (build.stone_if_worthy[wealth], if wealth == Wealth::Poorest { build.thatch[wealth] } else { 0.0 })
        }
        None => (build.stone_outside[wealth], build.thatch_outside[wealth]),
        Some(_) => (build.stone[wealth], build.thatch[wealth]),
    };
    let rolled = if stream.chance(stone) { Material::Stone } else { Material::Timber };
    let walls = piece.material.unwrap_or(rolled);
    (walls, if walls == Material::Timber && stream.chance(thatch) { Material::Thatch } else { roof::covering(mason) })
}

/// Returns the ways on from it into the next wing.
fn build_wing(mason: &mut Mason, piece: &Piece, wing: &Wing, entries: Vec<Entry>) -> Vec<Entry> {
    let [start, end, far, near] = wing.corners;
    let thickness_m = if wing.walls == Material::Stone { 0.5 } else { 0.25 };
    let lofted = !wing.programme.above.is_empty() && piece.height_m >= 1.75 * STOREY_M;
    let levels = if lofted { storeys(piece.base_m, piece.top_m()) } else { vec![piece.base_m, piece.top_m()] };
    let mut shell = Shell::new(piece, Polygon::new(wing.corners), wing.walls, thickness_m, levels);
    shell.axis = (end - start).normalize_or(DVec2::X);
    wing.doors.iter().for_each(|&door| shell.admit_from_ground(door, Leaf::DOOR));
    let from_arcade = entries.iter().filter(|_| wing.stands_back).map(|entry| entry.at);
    let fronts: Vec<DVec2> = wing.doors.iter().copied().chain(from_arcade).collect();
    entries.into_iter().for_each(|entry| shell.admit(entry));
    let (gable, onward) = (end.midpoint(far), outward(end, far));
    let storeys_on = 0..if wing.leads_on { shell.storey_count() } else { 0 };
    let exits: Vec<_> = storeys_on.map(|storey| shell.pierce(gable, -onward, storey)).collect();

    // Partitions stand only where the wing has its full depth, clear of any mitre.
    let axis = shell.axis;
    let along = |corner: DVec2| corner.dot(axis);
    let span = (along(start).max(along(near)) + thickness_m, along(end).min(along(far)) - thickness_m);
    let doors: Vec<_> = fronts.iter().map(|&door| (along(door), DOOR_WIDTH_M / 2.0)).collect();
    shell.doors_aside_m = doors_aside_m(&shell, fronts.first().copied().unwrap_or(near));
    // What is open to the roof is meant to be one great room.
    let spares = &mason.tradition.rooms.spare;
    let spare: &[_] = if wing.programme.above.is_empty() { &[] } else { &spares.below };
    let below = partition::divide(span, &wing.programme.below, spare, &doors);
    let mut above = None;
    if lofted {
        let stair = site_stair(&mut shell, &below);
        above = Some(partition::divide(
            span,
            &wing.programme.above,
            &spares.above,
            &[(along(stair.centre), stair.width_m / 2.0 - 0.3)],
        ));
    }
    let storey = |storey: usize| above.as_ref().filter(|_| storey > 0).unwrap_or(&below).clone();
    let rooms = (0..shell.storey_count()).map(storey).collect();
    let raised = shell.raise(mason, rooms);
    raised.light(mason, Lights::Windows, |place| !wing.stands_back && piece.footprint.contains(place.truncate()));
    build_roof(mason, piece, wing, &raised.walls_under(piece.top_m()));
    let entry = |exit| Entry::door(raised.floor_within(exit), exit.gap.sill.z, gable, onward, Leaf::DOOR);
    exits.into_iter().map(entry).collect()
}

/// A flat roof is plastered, whatever covers the dome on it.
fn build_roof(mason: &mut Mason, piece: &Piece, wing: &Wing, walls: &[PartId]) {
    if matches!(wing.roof, RoofForm::Gabled | RoofForm::Hipped) {
        let pitch = mason.tradition.build.pitch;
        let form = roof::pitched(wing.corners, piece.top_m(), pitch, wing.roof == RoofForm::Hipped);
        mason.fitting(piece, wing.covering, walls, form);
        return;
    }
    let terrace = mason.fitting(piece, Material::Stone, walls, roof::flat(wing.corners, piece.top_m()));
    if wing.roof == RoofForm::Domed {
        let outline = Polygon::new(wing.corners);
        let (middle, angle) = (outline.centroid(), (wing.corners[1] - wing.corners[0]).to_angle());
        let drum = Polygon::regular(middle, -outline.signed_distance(middle) - 0.3, 12, angle);
        let covering = if wing.covering == Material::Thatch { Material::Stone } else { wing.covering };
        mason.fitting(piece, covering, &[terrace], roof::dome(drum, piece.top_m() + roof::TERRACE_M - 0.02));
    }
}

/// In a wide building the partitions' doors are in line along the front, which leaves each room its end walls.
fn doors_aside_m(shell: &Shell, front: DVec2) -> f64 {
    let (right_m, left_m) = extent(&shell.inner, shell.axis.perp());
    let toward_front = front.dot(shell.axis.perp()) - right_m.midpoint(left_m);
    let on_long_side = toward_front.abs() > (left_m - right_m) / 2.0;
    if on_long_side { ((left_m - right_m - DOOR_WIDTH_M) / 2.0 - 0.3).copysign(toward_front) } else { 0.0 }
}

/// In the main room, out of the line of the partitions' doors.
fn site_stair(shell: &mut Shell, below: &Storey) -> Berth {
    let (axis, (near_m, far_m)) = (shell.axis, extent(&shell.inner, shell.axis));
    let centre = shell.inner.centroid() + axis.perp() * shell.doors_aside_m;
    shell.clear.push(Berth { centre, facing: axis, width_m: DOOR_WIDTH_M, depth_m: far_m - near_m });
    let from_m = below.main.checked_sub(1).map_or(near_m, |before| below.partitions[before] + 0.15);
    let room = band(&shell.inner, axis, from_m, below.partitions.get(below.main).map_or(far_m, |at_m| at_m - 0.15));
    shell.site_flight(&room)
}

/// A kerb, with two posts and a little roof over it.
fn build_well(mason: &mut Mason, piece: &Piece) {
    const KERB_M: f64 = 0.3;
    const EAVES_M: f64 = 2.1;
    const PITCH: f64 = 0.85;
    let (outer, base_m) = (&piece.footprint, piece.base_m);
    let (inner, footing_m) = (outer.offset(-KERB_M), mason.footing_m(piece, outer.points().iter().copied()));
    let kerb =
        mason.wall(piece, Material::Stone, [KERB_M, 0.0], &[], ring_wall(outer, &inner, footing_m, base_m + 0.8));
    let (middle, axis) = (outer.centroid(), long_axis(outer));
    let reach_m = -outer.signed_distance(middle);
    let post = |side: f64| Polygon::rectangle(middle + axis * side * (reach_m - KERB_M / 2.0), axis, 0.2, 0.2);
    let posts = [-1.0, 1.0].map(|side| block(post(side), base_m + 0.8, base_m + EAVES_M));
    let posts = mason.wall(piece, Material::Timber, [0.2, 0.0], &[kerb], posts.into());
    let corners = [(-1.0, -0.6), (1.0, -0.6), (1.0, 0.6), (-1.0, 0.6)]
        .map(|(x, y)| middle + (axis * x + axis.perp() * y) * reach_m);
    mason.fitting(piece, Material::Timber, &[posts], roof::pitched(corners, base_m + EAVES_M, PITCH, false));
}
