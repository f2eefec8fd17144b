//! The list of parts as it grows, and the plain parts that every kind of piece needs.

use std::sync::Arc;

use escalade_base::Stream;
use escalade_castle::{
    Battlement, Block, Bridge, Castle, Crest, Door, DoorKind, End, Floor, FloorKind, Form, Material, Part, PartId,
    Piece, PieceId, Room, RoomUse, STOREY_M, Slit, Stair, StairKind, Wall, Way,
};
use escalade_terrain::geometry::{mm, outward, paces, to_mm};
use escalade_terrain::{DVec2, DVec3, Polygon};
use escalade_tradition::{Label, Tradition};

use crate::rare::RareRooms;
use crate::solid::{block, heading, place};
use crate::strength;

/// One map square.
pub const DOOR_WIDTH_M: f64 = 1.5;
pub const DOOR_HEIGHT_M: f64 = 2.3;
pub const SLAB_M: f64 = 0.3;
pub const BATTLEMENT_M: f64 = 0.6;
/// From a floor to the middle of its slits and windows.
pub const SLIT_HEIGHT_M: f64 = 1.5;
const HOARDING_M: f64 = 1.1;
const TRIP_STEP_CHANCE: f64 = 0.15;

/// A room that is the same in every tradition.
pub fn label(name: &str, purpose: RoomUse) -> Label {
    (name.into(), purpose)
}

/// What shuts a way.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub kind: DoorKind,
    pub hit_points: u32,
}

impl Leaf {
    pub const DOOR: Leaf = Leaf { kind: DoorKind::Door, hit_points: strength::DOOR };
    pub const STOUT: Leaf = Leaf { kind: DoorKind::Door, hit_points: strength::STOUT_DOOR };
    pub const BARS: Leaf = Leaf { kind: DoorKind::Bars, hit_points: strength::BARS };
    pub const POSTERN: Leaf = Leaf { kind: DoorKind::Gate, hit_points: strength::STOUT_DOOR };
    pub const GATE: Leaf = Leaf { kind: DoorKind::Gate, hit_points: strength::GATE };
    pub const PORTCULLIS: Leaf = Leaf { kind: DoorKind::Portcullis, hit_points: strength::PORTCULLIS };
}

/// A straight, level way through a wall.
#[derive(Clone, Copy)]
pub struct Gap {
    /// In the middle of its sill, where the leaf hangs.
    pub sill: DVec3,
    pub inward: DVec2,
    /// How far the way runs on each side of the sill.
    pub reach_m: f64,
    pub width_m: f64,
    pub height_m: f64,
}

impl Gap {
    /// A doorway through a wall of this thickness.
    pub fn doorway(sill: DVec3, inward: DVec2, thickness_m: f64) -> Gap {
        let reach_m = (thickness_m + DOOR_WIDTH_M) / 2.0;
        Gap { sill, inward, reach_m, width_m: DOOR_WIDTH_M, height_m: DOOR_HEIGHT_M }
    }

    /// What must be taken out of the wall.
    pub fn hollow(self) -> Block {
        let outline = Polygon::rectangle(self.sill.truncate(), self.inward, 2.0 * self.reach_m, self.width_m);
        block(outline, self.sill.z, self.sill.z + self.height_m)
    }

    pub fn way(self, ends: [End; 2]) -> Way {
        let end = |reach_m: f64| place(self.sill.truncate() + self.inward * reach_m, self.sill.z);
        Way { ends, path: vec![end(-self.reach_m), end(self.reach_m)], width_m: self.width_m }
    }
}

pub struct Mason<'a> {
    pub plan: &'a Castle,
    pub tradition: &'a Tradition,
    pub parts: Vec<Part>,
    /// For each piece that is a length of wall, its walk.
    pub walks: Vec<Option<PartId>>,
    /// Where each dungeon has been put.
    pub cells: Vec<(PieceId, Polygon)>,
    /// The rooms named so far, with their pieces.
    named: Vec<(PieceId, Arc<str>)>,
    rare: RareRooms,
    trip_steps: Stream,
}

impl<'a> Mason<'a> {
    pub fn new(plan: &'a Castle, tradition: &'a Tradition) -> Self {
        let (walks, trip_steps) = (vec![None; plan.pieces.len()], plan.seed.stream("trip steps"));
        let rare = RareRooms::new(plan, &tradition.rooms);
        Mason { plan, tradition, parts: Vec::new(), walks, cells: Vec::new(), named: Vec::new(), rare, trip_steps }
    }

    /// What the tradition builds its gates of.
    pub fn gate_material(&self) -> Material {
        if self.tradition.build.earthen { Material::Timber } else { Material::Stone }
    }

    fn add(&mut self, piece: &Piece, material: Material, hit_points: u32, rests_on: &[PartId], form: Form) -> PartId {
        let (id, rests_on) = (PartId::at(self.parts.len()), rests_on.to_vec());
        self.parts.push(Part { id, piece: piece.id, material, hit_points, damage: 0, rests_on, form });
        id
    }

    /// A part whose strength is that of its material alone.
    pub fn fitting(&mut self, piece: &Piece, material: Material, rests_on: &[PartId], form: Form) -> PartId {
        self.add(piece, material, strength::fitting(material), rests_on, form)
    }

    /// `size_m` is its thickness, then its length.
    pub fn wall(
        &mut self,
        piece: &Piece,
        material: Material,
        size_m: [f64; 2],
        rests_on: &[PartId],
        blocks: Vec<Block>,
    ) -> PartId {
        let hit_points = strength::wall(material, size_m[0], size_m[1]);
        self.add(piece, material, hit_points, rests_on, Form::Wall(Wall { blocks, ..Wall::default() }))
    }

    pub fn floor(&mut self, piece: &Piece, material: Material, rests_on: &[PartId], floor: Floor) -> PartId {
        self.fitting(piece, material, rests_on, Form::Floor(floor))
    }

    fn floor_mut(&mut self, id: PartId) -> &mut Floor {
        self.parts[id.index()].form.try_as_floor_mut().expect("the part was built as a floor")
    }

    pub fn join(&mut self, floor: PartId, other: PartId) {
        self.floor_mut(floor).joins.push(other);
    }

    /// A doorway with no door, into `floor`.
    pub fn open(&mut self, gap: Gap, from: End, floor: PartId) {
        self.floor_mut(floor).openings.push(gap.way([from, End::Floor(floor)]));
    }

    pub fn door(&mut self, piece: &Piece, leaf: Leaf, gap: Gap, ends: [End; 2], rests_on: &[PartId]) -> PartId {
        let jambs = [0.5, -0.5].map(|side| to_mm(gap.sill.truncate() + gap.inward.perp() * gap.width_m * side));
        let door = Door {
            kind: leaf.kind,
            way: gap.way(ends),
            leaf: jambs,
            sill_m: mm(gap.sill.z),
            height_m: mm(gap.height_m),
            secret: false,
        };
        let material =
            if matches!(leaf.kind, DoorKind::Portcullis | DoorKind::Bars) { Material::Iron } else { Material::Timber };
        self.add(piece, material, leaf.hit_points, rests_on, Form::Door(door))
    }

    pub fn drawbridge(&mut self, piece: &Piece, bridge: Bridge) {
        self.add(piece, Material::Timber, strength::DRAWBRIDGE, &[], Form::Bridge(bridge));
    }

    /// Only masons build a trip step.
    pub fn stair(
        &mut self,
        piece: &Piece,
        material: Material,
        kind: StairKind,
        way: Way,
        outline: Polygon,
        rests_on: &[PartId],
    ) {
        let trip_step = self.trip_steps.chance(TRIP_STEP_CHANCE) && material == Material::Stone;
        self.fitting(piece, material, rests_on, Form::Stair(Stair { kind, way, outline, trip_step }));
    }

    /// Merlons or stakes along the edge of a floor, as suits the wall below. They fall with either.
    pub fn battlement(&mut self, piece: &Piece, line: Vec<DVec2>, wall: PartId, floor: PartId) {
        let material = self.parts[wall.index()].material;
        let (crest, thickness_m, material) = match material {
            Material::Stone => (Crest::Merlons, BATTLEMENT_M, material),
            _ => (Crest::Stakes, 0.4, Material::Timber),
        };
        let line = line.into_iter().map(to_mm).collect();
        let battlement =
            Battlement { crest, line, base_m: self.floor_mut(floor).level_m, thickness_m, floor: Some(floor) };
        self.fitting(piece, material, &[wall, floor], Form::Battlement(battlement));
    }

    /// A hoarding, if the castle hangs them and this line faces the field.
    pub fn hoarding(&mut self, piece: &Piece, line: &[DVec2], floor: PartId) {
        let ends = (line[0], line[line.len() - 1]);
        let before = ends.0.midpoint(ends.1) + outward(ends.0, ends.1) * 3.0;
        if self.plan.facts.style.hoardings && ends.0.distance(ends.1) > 1.0 && self.plan.ward_at(before).is_none() {
            let (line, base_m) = (line.iter().copied().map(to_mm).collect(), self.floor_mut(floor).level_m);
            let hoarding =
                Battlement { crest: Crest::Hoarding, line, base_m, thickness_m: HOARDING_M, floor: Some(floor) };
            self.fitting(piece, Material::Timber, &[floor], Form::Battlement(hoarding));
        }
    }

    /// A slit or a window at the usual height above a floor.
    pub fn slit(&mut self, wall: PartId, mouth: DVec2, outward: DVec2, depth_m: f64, floor: PartId, window: bool) {
        let mouth = place(mouth, self.floor_mut(floor).level_m + SLIT_HEIGHT_M);
        if let Some(wall) = self.parts[wall.index()].wall_mut() {
            wall.slits.push(Slit { mouth, outward: heading(outward), depth_m, floor, window });
        }
    }

    /// A floor with an empty room on it. If its piece has one of that name already, it is numbered.
    pub fn room(
        &mut self,
        piece: &Piece,
        material: Material,
        rests_on: &[PartId],
        label: Label,
        bare: Floor,
    ) -> PartId {
        let (name, purpose) = self.rare.instead_of(label, piece);
        let fellows = self.named.iter().rev().take_while(|(other, _)| *other == piece.id);
        let name_given = match fellows.filter(|(_, other)| *other == name).count() {
            0 => name.to_string(),
            before => format!("{name} {}", before + 1),
        };
        self.named.push((piece.id, name));
        let room = Some(Room { name: name_given, purpose, furnishings: Vec::new() });
        self.floor(piece, material, rests_on, Floor { room, ..bare })
    }

    /// How far down a wall must go, so that it stands in the ground at all these points.
    pub fn footing_m(&self, piece: &Piece, points: impl IntoIterator<Item = DVec2>) -> f64 {
        const FOUNDATION_M: f64 = 0.4;
        points.into_iter().map(|point| self.plan.terrain.height_at(point)).fold(piece.base_m, f64::min) - FOUNDATION_M
    }
}

/// A floor with no slab, room or neighbours.
pub fn bare_floor(piece: &Piece, kind: FloorKind, outline: Polygon, axis: DVec2, level_m: f64) -> Floor {
    Floor {
        kind,
        outline,
        axis: heading(axis),
        level_m: mm(level_m),
        thickness_m: 0.0,
        storey: ((level_m - piece.base_m) / STOREY_M).round() as i8,
        room: None,
        joins: Vec::new(),
        openings: Vec::new(),
    }
}

/// A line's corners, and enough points between them to find the lowest ground under it.
pub fn soundings(line: &[DVec2]) -> impl Iterator<Item = DVec2> + '_ {
    const APART_M: f64 = 2.5;
    line.windows(2).flat_map(|leg| paces(leg[0], leg[1], APART_M))
}
