//! Where the chambers are, and the passages that join them in loops.

use escalade_base::{Stream, least, most};
use escalade_castle::{
    BuildingUse, Castle, Floor, FloorKind, PartId, PassageKind, Piece, PieceKind, RoomUse, STOREY_M,
};
use escalade_terrain::{DVec2, Polygon};

use super::dig::{Dig, Plot, TILE_M, Tile, WAYS};
use crate::berth::{Berth, Walls, clearest};
use crate::flight::{AISLE_M, LANDING_M, WIDTH_M};
use crate::furnish::thoroughfares;

const MOST_LOOPS: usize = 4;
/// The least earth over a floor.
const COVER_M: f64 = STOREY_M - 0.4;

pub struct Chamber {
    pub name: &'static str,
    pub purpose: RoomUse,
    pub plot: Plot,
    pub access: Access,
}

/// How a chamber is come at, other than by passages.
pub enum Access {
    None,
    /// It has only a hidden passage.
    Secret,
    /// From a floor above.
    Stair(PartId, Berth),
    /// From the keep's cellar, by a doorway that leaves the chamber at this square and in this way.
    Cellar(PartId, Tile, Tile),
}

pub struct Link {
    pub kind: PassageKind,
    pub from: usize,
    /// None for the tunnel.
    pub to: Option<usize>,
    pub tiles: Vec<Tile>,
}

pub struct Layout<'a> {
    castle: &'a Castle,
    level_m: f64,
    dig: Dig<'a>,
    pub chambers: Vec<Chamber>,
    pub links: Vec<Link>,
    stream: Stream,
}

pub fn is_roofed(castle: &Castle, level_m: f64, tile: Tile) -> bool {
    let is_deep = |at: DVec2| castle.terrain.height_at(at) >= level_m + COVER_M && !castle.terrain.is_wet(at);
    WAYS.iter().all(|way| is_deep(tile.centre() + way.way() * TILE_M))
}

impl<'a> Layout<'a> {
    pub fn of(castle: &'a Castle, vaults: &Piece, is_sound: &'a dyn Fn(Tile) -> bool) -> Layout<'a> {
        let (dig, stream) = (Dig { is_sound, dug: Default::default() }, castle.seed.stream("vaults"));
        let mut layout =
            Layout { castle, level_m: vaults.base_m - STOREY_M, dig, chambers: Vec::new(), links: Vec::new(), stream };
        layout.under_buildings(vaults);
        layout.deeper_chambers(vaults);
        layout.join();
        layout.tunnel();
        layout
    }

    /// Digs a chamber, and widens it by up to so many rows where there is room.
    fn add(&mut self, (name, purpose): (&'static str, RoomUse), mut plot: Plot, rows: u32, access: Access) {
        for _ in 0..rows {
            let wider = plot.toward(*self.stream.pick(&WAYS));
            let hides_door = matches!(access, Access::Cellar(_, door, _) if wider.holds(door));
            plot = if self.dig.has_room(wider) && !hides_door { wider } else { plot };
        }
        self.dig.dug.extend(plot.tiles());
        self.chambers.push(Chamber { name, purpose, plot, access });
    }

    fn under_buildings(&mut self, vaults: &Piece) {
        use BuildingUse::{Barracks, Hall, Kitchens, Minster, PalaceHall, Storehouse, Temple};
        let (castle, bare) = (self.castle, thoroughfares(self.castle));
        let keep = castle.refuge();
        let own = || castle.pieces.iter().filter(|piece| piece.ward == vaults.ward && piece.id != keep.id);
        if !self.beside_cellar() {
            self.under(keep, ("Undercroft", RoomUse::Store), &bare);
        }
        let uses: [(&[BuildingUse], _); 4] = [
            (&[Temple, Minster], ("Crypt", RoomUse::Crypt)),
            (&[Hall, PalaceHall], ("Wine vault", RoomUse::Cellar)),
            (&[Kitchens, Storehouse], ("Cold store", RoomUse::Store)),
            (&[Barracks], ("Old armoury", RoomUse::Armoury)),
        ];
        for (uses, label) in uses {
            let _ = own()
                .filter(|piece| uses.iter().any(|&it| piece.is_building(it)))
                .any(|piece| self.under(piece, label, &bare));
        }
        let mut towers: Vec<&Piece> =
            own().filter(|it| matches!(it.kind, PieceKind::Tower { .. } | PieceKind::Range { .. })).collect();
        self.stream.shuffle(&mut towers);
        for label in [("Listening gallery", RoomUse::Store), ("Shot vault", RoomUse::Store)] {
            while towers.pop().is_some_and(|tower| !self.under(tower, label, &bare)) {}
        }
    }

    /// A chamber with a stair from a piece's ground floor, if there is room for both.
    fn under(&mut self, piece: &Piece, label: (&'static str, RoomUse), bare: &[Vec<Berth>]) -> bool {
        let is_ground = |floor: &Floor| floor.storey == 0 && matches!(floor.kind, FloorKind::Room | FloorKind::Court);
        let floors =
            self.castle.parts_of(piece.id).filter_map(|part| Some((part.id, part.floor().filter(|it| is_ground(it))?)));
        let Some((id, floor)) = most(floors, |(_, floor)| floor.outline.area()) else { return false };
        let plot = |berth: Berth| {
            let bounds = berth.with_front(AISLE_M).outline().bounds().grown(0.2);
            Plot(Tile::at(bounds.min), Tile::at(bounds.max))
        };
        let (clear, walls) = (&bare[id.index()], Walls::of(&floor.outline));
        let fits =
            |berth: &Berth| clear.iter().all(|&other| berth.clears(other, 0.2)) && self.dig.has_room(plot(*berth));
        let site = |long_m: f64| clearest(walls.berths(long_m + LANDING_M, WIDTH_M, 1.0).filter(fits), clear);
        // Only its head needs a landing in this room.
        let berth = [3.2, 2.6].into_iter().find_map(site).map(|site| Berth {
            centre: site.centre - site.facing.perp() * LANDING_M / 2.0,
            width_m: site.width_m - LANDING_M,
            ..site
        });
        berth.inspect(|&berth| self.add(label, plot(berth), 4, Access::Stair(id, berth))).is_some()
    }

    fn beside_cellar(&mut self) -> bool {
        let (castle, keep) = (self.castle, self.castle.refuge());
        let Some((part, floor)) = castle.cellar() else { return false };
        let (middle, yard) = (Tile::at(floor.outline.centroid()), castle.inner_ward().muster);
        let stairs = castle.parts_of(keep.id).filter_map(|part| Some(&part.form.try_as_stair_ref()?.outline));
        let stairs: Vec<&Polygon> = stairs.collect();
        let places = WAYS.into_iter().filter_map(|way| {
            let centre = (2..24)
                .map(|steps| middle.on(way, steps))
                .find(|&tile| self.dig.has_room(Plot(tile, tile).grown(1)))?;
            let line = Polygon::strip(middle.centre(), centre.centre(), TILE_M);
            stairs.iter().all(|stair| !stair.meets(&line)).then_some((centre, way))
        });
        let Some((centre, way)) = least(places, |(centre, _)| centre.centre().distance(yard)) else { return false };
        let (door, inward) = (centre.on(way, -2), Tile(-way.0, -way.1));
        self.add(
            ("Undercroft", RoomUse::Store),
            Plot(centre, centre).grown(1),
            4,
            Access::Cellar(part.id, door, inward),
        );
        self.dig.dug.extend(
            (0..)
                .map(|steps| door.on(inward, steps))
                .take_while(|tile| *tile != middle && !floor.outline.contains(tile.centre())),
        );
        true
    }

    /// Those that have no stair: each a short way from the rest.
    fn deeper_chambers(&mut self, vaults: &Piece) {
        let (castle, ward) = (self.castle, vaults.ward.map_or(self.castle.inner_ward(), |ward| self.castle.ward(ward)));
        let well = castle.pieces.iter().find(|piece| piece.ward == vaults.ward && piece.is_building(BuildingUse::Well));
        let mut labels = vec![
            ("Charnel house", RoomUse::Crypt),
            ("Founders' tombs", RoomUse::Crypt),
            ("Root cellar", RoomUse::Store),
            ("Question room", RoomUse::TortureChamber),
            ("Alchemist's cell", RoomUse::Laboratory),
            ("Old bath", RoomUse::Bath),
        ];
        self.stream.shuffle(&mut labels);
        labels.truncate(2 + castle.facts.wealth as usize);
        let cistern = (("Cistern", RoomUse::Cistern), well.map(|well| well.footprint.centroid()), Access::None);
        let hoard = (("Walled-up room", RoomUse::Cellar), None, Access::Secret);
        for (label, near, access) in
            [cistern].into_iter().chain(labels.into_iter().map(|label| (label, None, Access::None))).chain([hoard])
        {
            let centres: Vec<DVec2> = self.chambers.iter().map(|it| it.plot.centre()).chain([ward.muster]).collect();
            let spot = (0..60).find_map(|nth| {
                let from = near.filter(|_| nth < 30).unwrap_or_else(|| *self.stream.pick(&centres));
                let way = DVec2::from_angle(self.stream.between(0.0, std::f64::consts::TAU));
                let tile = Tile::at(
                    from + way * self.stream.between(6.0, if near.is_some() && nth < 30 { 9.0 } else { 18.0 }),
                );
                self.dig.has_room(Plot(tile, tile).grown(2)).then_some(tile)
            });
            if let Some(tile) = spot {
                let rows = if matches!(access, Access::Secret) { 0 } else { self.stream.whole(2, 6) };
                self.add(label, Plot(tile, tile).grown(1), rows, access);
            }
        }
    }

    /// For each chamber, the fewest passages between it and this one.
    fn hops(&self, from: usize) -> Vec<usize> {
        let mut hops = vec![usize::MAX; self.chambers.len()];
        hops[from] = 0;
        for _ in 0..self.chambers.len() {
            for (one, other) in self.links.iter().filter_map(|link| Some((link.from, link.to?))) {
                let nearer = hops[one].min(hops[other]).saturating_add(1);
                (hops[one], hops[other]) = (hops[one].min(nearer), hops[other].min(nearer));
            }
        }
        hops
    }

    fn link(&mut self, from: usize, to: usize, kind: PassageKind) -> bool {
        let Some(tiles) = self.dig.route(self.chambers[from].plot, self.chambers[to].plot) else { return false };
        self.dig.dug.extend(&tiles);
        self.links.push(Link { kind, from, to: Some(to), tiles });
        true
    }

    /// The shortest passages that join them all, and then some that close loops.
    fn join(&mut self) {
        let count = self.chambers.len();
        let mut pairs: Vec<(usize, usize)> =
            (0..count).flat_map(|one| (0..one).map(move |other| (other, one))).collect();
        pairs.sort_by_key(|&(one, other)| {
            (self.chambers[one].plot.centre().distance(self.chambers[other].plot.centre()) * 10.0) as u32
        });
        let (hidden, open): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|&(_, other)| matches!(self.chambers[other].access, Access::Secret));
        for &(one, other) in &open {
            if self.hops(one)[other] == usize::MAX {
                self.link(one, other, PassageKind::Plain);
            }
        }
        let _ = hidden.into_iter().any(|(one, other)| self.link(one, other, PassageKind::Hidden));
        let mut loops = 0;
        for least_hops in [4, 3, 2] {
            for &(one, other) in &open {
                let is_wet = [one, other]
                    .iter()
                    .any(|&it| matches!(self.chambers[it].purpose, RoomUse::Cistern | RoomUse::Bath));
                let kind = if is_wet {
                    PassageKind::Drain
                } else {
                    [PassageKind::Hidden, PassageKind::Drain, PassageKind::Plain][loops % 3]
                };
                if loops < MOST_LOOPS.min(least_hops)
                    && self.hops(one)[other] >= least_hops
                    && self.link(one, other, kind)
                {
                    loops += 1;
                }
            }
        }
    }

    /// Whether a chamber can be come at from above.
    pub fn is_reached(&self, chamber: usize) -> bool {
        let has_way_up = |it: &Chamber| matches!(it.access, Access::Stair(..) | Access::Cellar(..));
        self.hops(chamber).iter().zip(&self.chambers).any(|(&hops, it)| hops != usize::MAX && has_way_up(it))
    }

    /// Straight out under the walls, to as far as the earth covers it, and as far from the gates as may be.
    fn tunnel(&mut self) {
        const BEYOND_M: f64 = 16.0;
        let castle = self.castle;
        let outside_m =
            |at: DVec2| castle.wards.iter().map(|ward| ward.outline.signed_distance(at)).fold(f64::MAX, f64::min);
        let is_open = |at: DVec2| {
            castle.pieces.iter().all(|piece| piece.footprint.signed_distance(at) > 1.0) && !castle.terrain.is_wet(at)
        };
        let starts = self
            .chambers
            .iter()
            .enumerate()
            .filter(|&(nth, it)| !matches!(it.access, Access::Secret) && self.is_reached(nth));
        let runs = starts.flat_map(|(nth, it)| it.plot.doorways().map(move |door| (nth, it.plot, door))).filter_map(
            |(nth, plot, (door, way))| {
                let can_dig = |tile: &Tile| match outside_m(tile.centre()) {
                    ..0.0 => self.dig.is_free(*tile, &[plot]),
                    metres => {
                        metres < BEYOND_M
                            && !tile.about().any(|near| self.dig.dug.contains(&near) && !plot.holds(near))
                            && castle.terrain.height_at(tile.centre()) >= self.level_m + COVER_M
                            && !castle.terrain.is_wet(tile.centre())
                    }
                };
                let tiles: Vec<Tile> = (0..44).map(|steps| door.on(way, steps)).take_while(can_dig).collect();
                let end = tiles.last()?.centre();
                (tiles.len() > 3 && outside_m(end) > 1.5 && is_open(end)).then_some((nth, tiles, end))
            },
        );
        let from_gates_m = |at: DVec2| castle.gates().map(|(_, gate)| gate.axis[0].distance(at)).fold(30.0, f64::min);
        let best = most(runs, |(_, tiles, end)| from_gates_m(*end) + 2.0 * outside_m(*end) - tiles.len() as f64);
        if let Some((from, tiles, _)) = best {
            self.dig.dug.extend(&tiles);
            self.links.push(Link { kind: PassageKind::Tunnel, from, to: None, tiles });
        }
    }
}
