//! The vaults under a castle: chambers, passages, drains and a sally tunnel, with stairs into the buildings above.
//! The passages in its walls come with them.
//!
//! They are dug after all else is built, and are the last piece, so that they change no other's id.

mod dig;
mod galleries;
mod layout;

use escalade_base::most;
use escalade_castle::{
    BuildingUse, Castle, End, Floor, FloorKind, Form, Material, Part, PartId, Passage, PassageKind, Piece, PieceId,
    PieceKind, Room, STOREY_M, StairKind, Trap, Vaults, Way,
};
use escalade_terrain::{DVec2, Polygon};
use escalade_tradition::Tradition;

use self::dig::{Plot, TILE_M, Tile, WAYS, stretches};
use self::layout::{Access, Chamber, Layout, Link, is_roofed};
use crate::berth::Berth;
use crate::flight;
use crate::mason::{DOOR_HEIGHT_M, Gap, Leaf, Mason, bare_floor};
use crate::solid::{block, cut, long_axis, place};

/// A smaller ward, such as a motte's top, has no room for them.
const LEAST_WARD_M2: f64 = 700.0;
const TRAPS: [Trap; 5] = [Trap::Pit, Trap::Deadfall, Trap::Bell, Trap::Grille, Trap::Crossbow];

/// A castle gets none if no building of it has room for a stair.
pub fn add(castle: &mut Castle, tradition: &Tradition) {
    if !castle.facts.ruin {
        galleries::add(castle, tradition);
    }
    let ward = most(castle.wards.iter().rev(), |ward| ward.outline.area().min(LEAST_WARD_M2) + f64::from(ward.id.0));
    let ward = ward.unwrap_or(castle.inner_ward());
    let name =
        if castle.pieces.iter().any(|it| it.name.as_deref() == Some("Vaults")) { "Lower Vaults" } else { "Vaults" };
    let token = Polygon::rectangle(castle.refuge().footprint.centroid(), DVec2::X, 1.0, 1.0);
    let mut piece = Piece::new(PieceKind::Vaults(Vaults::default()), Some(ward.id), token, ward.level_m, 0.0);
    (piece.id, piece.name) = (PieceId::at(castle.pieces.len()), Some(name.into()));
    let level_m = piece.base_m - STOREY_M;
    let is_shaft = |it: &&Piece| it.is_building(BuildingUse::Well) || matches!(it.kind, PieceKind::Garderobe { .. });
    let hollows: Vec<&Piece> =
        castle.pieces.iter().filter(is_shaft).chain(castle.cellar().map(|_| castle.refuge())).collect();
    let is_sound = |tile: Tile| {
        let at = tile.centre();
        castle.ward_at(at).is_some()
            && hollows.iter().all(|it| it.footprint.signed_distance(at) > TILE_M)
            && is_roofed(castle, level_m, tile)
    };
    let layout = Layout::of(castle, &piece, &is_sound);
    let mut mason = Mason::new(castle, tradition);
    mason.parts.clone_from(&castle.parts);
    let passages = Digger { mason: &mut mason, piece: &piece, level_m }.build(&layout);
    let mut parts = mason.parts;
    if parts.len() == castle.parts.len() {
        return;
    }
    // They go through any footings that they meet.
    let (above, below) = parts.split_at_mut(castle.parts.len());
    for floor in below.iter().filter_map(|part| part.floor()) {
        let gap = block(floor.outline.clone(), level_m, level_m + DOOR_HEIGHT_M);
        above.iter_mut().filter_map(Part::wall_mut).for_each(|wall| cut(&mut wall.blocks, &gap));
    }
    castle.parts = parts;
    let (lining, mut vaults) = (castle.lining(&piece), Vaults { passages, spread: None });
    vaults.spread_over(&lining);
    piece.kind = PieceKind::Vaults(vaults);
    let parts = std::mem::take(&mut castle.parts);
    let mut mason = Mason::new(castle, tradition);
    mason.parts = parts;
    mason.wall(&piece, Material::Stone, [3.0 * TILE_M, 30.0], &[], lining);
    castle.parts = mason.parts;
    castle.pieces.push(piece);
}

struct Digger<'a, 'b> {
    mason: &'a mut Mason<'b>,
    piece: &'a Piece,
    level_m: f64,
}

impl Digger<'_, '_> {
    fn build(&mut self, layout: &Layout) -> Vec<Passage> {
        let chambers = layout.chambers.iter().enumerate();
        let rooms: Vec<_> = chambers.map(|(nth, it)| layout.is_reached(nth).then(|| self.chamber(it))).collect();
        let (mut passages, mut traps, mut stream) = (Vec::new(), TRAPS.to_vec(), self.mason.plan.seed.stream("traps"));
        stream.shuffle(&mut traps);
        for link in &layout.links {
            let end = |nth: usize| Some((rooms[nth]?, layout.chambers[nth].plot));
            let Some(from) = end(link.from) else { continue };
            let path = self.passage(link, from, link.to.and_then(end));
            // Nobody sets one where the household walks.
            let trap = match link.kind {
                PassageKind::Plain => None,
                PassageKind::Drain => stream
                    .chance(0.5)
                    .then_some(Trap::Sluice)
                    .filter(|it| passages.iter().all(|old: &Passage| old.trap != Some(*it))),
                PassageKind::Hidden | PassageKind::Tunnel => traps.pop(),
            };
            passages.push(Passage { kind: link.kind, path, trap: trap.filter(|_| link.tiles.len() > 1) });
        }
        passages
    }

    fn floor(&mut self, kind: FloorKind, outline: Polygon, room: Option<Room>) -> PartId {
        let axis = long_axis(&outline);
        self.mason.floor(
            self.piece,
            Material::Stone,
            &[],
            Floor { room, ..bare_floor(self.piece, kind, outline, axis, self.level_m) },
        )
    }

    fn chamber(&mut self, chamber: &Chamber) -> PartId {
        let room = Room { name: chamber.name.into(), purpose: chamber.purpose, furnishings: Vec::new() };
        let floor = self.floor(FloorKind::Room, chamber.plot.outline(), Some(room));
        match chamber.access {
            Access::Stair(above, berth) => self.stair(floor, above, berth),
            Access::Cellar(cellar, door, way) => self.through_to(floor, cellar, door, way),
            Access::None | Access::Secret => {}
        }
        floor
    }

    fn level_of(&self, floor: PartId) -> f64 {
        self.mason.plan.part(floor).floor().map_or(self.level_m, |floor| floor.level_m)
    }

    fn stair(&mut self, floor: PartId, above: PartId, berth: Berth) {
        let path = flight::path(berth, self.level_m, self.level_of(above));
        let way = Way { ends: [floor, above].map(End::Floor), path, width_m: berth.depth_m };
        self.mason.stair(self.piece, Material::Stone, StairKind::Straight, way, berth.outline(), &[floor]);
    }

    /// A door, and a passage through the keep's footing. On a motte, the cellar is higher and there are steps.
    fn through_to(&mut self, floor: PartId, cellar: PartId, door: Tile, way: Tile) {
        let (start, along) = (door.centre() - way.way() * TILE_M / 2.0, way.way());
        let Some(room) = self.mason.plan.part(cellar).floor() else { return };
        let is_within =
            |at: &DVec2| [-0.5, 0.5].iter().all(|side| room.outline.contains(*at + along.perp() * TILE_M * *side));
        let end = (15..300)
            .map(|tenths| start + along * f64::from(tenths) / 10.0)
            .find(is_within)
            .unwrap_or(door.centre() + along);
        let outline = Polygon::strip(start, end, TILE_M);
        let passage = self.floor(FloorKind::Passage, outline.clone(), None);
        self.door(Leaf::STOUT, false, start, along, [floor, passage]);
        if (room.level_m - self.level_m).abs() < 0.5 {
            self.mason.open(Gap::doorway(place(end, self.level_m), along, 0.0), End::Floor(cellar), passage);
        } else {
            let path = vec![
                place(start + along * 0.5, self.level_m),
                place(start + along, self.level_m),
                place(end, room.level_m),
                place(end + along * 0.7, room.level_m),
            ];
            let way = Way { ends: [passage, cellar].map(End::Floor), path, width_m: TILE_M };
            self.mason.stair(
                self.piece,
                Material::Stone,
                StairKind::Straight,
                way,
                Polygon::strip(start + along, end, TILE_M),
                &[passage],
            );
        }
    }

    fn door(&mut self, leaf: Leaf, is_secret: bool, at: DVec2, inward: DVec2, ends: [PartId; 2]) {
        let id = self.mason.door(
            self.piece,
            leaf,
            Gap::doorway(place(at, self.level_m), inward, 0.0),
            ends.map(End::Floor),
            &ends[..1],
        );
        if let Form::Door(door) = &mut self.mason.parts[id.index()].form {
            door.secret = is_secret;
        }
    }

    /// Returns its centre line.
    fn passage(&mut self, link: &Link, from: (PartId, Plot), to: Option<(PartId, Plot)>) -> Vec<DVec2> {
        let floors: Vec<_> = stretches(&link.tiles)
            .into_iter()
            .map(|plot| self.floor(FloorKind::Passage, plot.outline(), None))
            .collect();
        floors.windows(2).for_each(|pair| self.mason.join(pair[0], pair[1]));
        let (first, last) = (link.tiles[0], link.tiles[link.tiles.len() - 1]);
        let mut path: Vec<DVec2> = link.tiles.iter().map(|tile| tile.centre()).collect();
        for (is_first, (room, plot)) in [(true, from)].into_iter().chain(to.map(|to| (false, to))) {
            let (tile, floor) = if is_first { (first, floors[0]) } else { (last, floors[floors.len() - 1]) };
            let inward = WAYS.into_iter().find(|&way| plot.holds(tile.on(way, 1))).unwrap_or(WAYS[0]).way();
            let at = tile.centre() + inward * TILE_M / 2.0;
            match link.kind {
                PassageKind::Hidden | PassageKind::Tunnel => self.door(Leaf::STOUT, true, at, inward, [floor, room]),
                PassageKind::Drain if is_first => self.door(Leaf::BARS, false, at, inward, [floor, room]),
                PassageKind::Plain if !is_first => self.door(Leaf::DOOR, false, at, inward, [floor, room]),
                _ => self.mason.open(Gap::doorway(place(at, self.level_m), inward, 0.0), End::Floor(floor), room),
            }
            path.insert(if is_first { 0 } else { path.len() }, at);
        }
        let bends =
            path.windows(3).filter(|leg| (leg[1] - leg[0]).perp_dot(leg[2] - leg[1]).abs() > 0.01).map(|leg| leg[1]);
        [path[0]].into_iter().chain(bends).chain([path[path.len() - 1]]).collect()
    }
}
