//! Walking distances on a table, and the ground where each side deploys.

use escalade_castle::{Castle, PartId};
use escalade_navgraph::{Field, INCH_M, LaneKind, Search, SpotId, Tenths, Tolls};
use escalade_terrain::DVec2;

use super::frame::Frame;
use super::top::{TableGame, Tabletop};
use crate::BySide;

/// Nobody deploys in the strip within so many inches of a ward.
const CLEAR: f64 = 10.0;
/// Where there is no strip, the attacker's ground is this far from what he attacks.
const BAND: std::ops::RangeInclusive<Tenths> = 140..=360;
/// The ground about the engine, the gate of a sally or the keep's door.
const ABOUT: Tenths = 100;
const ANY_WALK: Tenths = 900;

/// A tabletop on its field.
#[derive(Clone, Debug)]
pub struct TableGround {
    pub top: Tabletop,
    /// In order of their ids.
    pub zones: BySide<Vec<SpotId>>,
    pub mark: SpotId,
    pub entry: SpotId,
}

/// Measures walks that stay on a table.
pub(super) struct Pacer<'a> {
    pub castle: &'a Castle,
    pub field: &'a Field,
    search: Search,
}

impl<'a> Pacer<'a> {
    pub fn new(castle: &'a Castle, field: &'a Field) -> Pacer<'a> {
        Pacer { castle, field, search: Search::new(field) }
    }

    /// With every wet ditch bridged, and no ladder.
    pub fn tolls(&self, broken: &[PartId], through_doors: bool) -> Tolls {
        let castle = self.castle;
        let fallen: Vec<PartId> =
            broken.iter().flat_map(|&part| castle.brought_down_by(part, |it| castle.part(it).stands())).collect();
        let stands = |part: PartId| castle.part(part).stands() && !fallen.contains(&part);
        Tolls::new(self.field, |_, lane| {
            let is_open = match lane.kind {
                LaneKind::Causeway | LaneKind::Drawbridge { .. } => true,
                _ if !lane.needs.iter().all(|&part| stands(part)) => false,
                LaneKind::Climb(_) => false,
                LaneKind::Breach(wall) => !stands(wall),
                LaneKind::Door { part, .. } => through_doors || !stands(part),
                _ => true,
            };
            [is_open.then_some(0); 2]
        })
    }

    /// Finds the [walk](Pacer::walk) from the nearest of some spots to all that is within `reach`.
    pub fn pace(&mut self, frame: &Frame, from: &[SpotId], tolls: &Tolls, reach: Tenths, within_walls: bool) {
        let field = self.field;
        let may_pass = |id| frame.holds(field.spot(id).plan()) && (!within_walls || field.spot(id).ward.is_some());
        self.search.run(field, from.iter().copied(), tolls, reach, |spot, _| may_pass(spot).then_some(0));
    }

    pub fn walk(&self, frame: &Frame, spot: SpotId) -> Option<Tenths> {
        self.search.distance(spot).filter(|_| frame.holds(self.field.spot(spot).plan()))
    }

    /// The ground on the table.
    pub fn ground(&self, frame: Frame) -> impl Iterator<Item = SpotId> + use<'a> {
        let field = self.field;
        let near = field.ground_near(frame.centre, frame.size.length() * INCH_M / 2.0);
        near.filter(move |&spot| frame.holds(field.spot(spot).plan()))
    }

    /// The open ground along the attacker's edge.
    pub fn strip(&self, frame: Frame, depth: f64) -> Vec<SpotId> {
        let is_clear = |point: DVec2| {
            frame.inches(point).y <= depth - 0.5
                && self.castle.wards.iter().all(|ward| ward.outline.signed_distance(point) >= CLEAR * INCH_M)
        };
        self.ground(frame).filter(|&spot| is_clear(self.field.spot(spot).plan())).collect()
    }

    /// The spots before a door, or before the breach that a wall would leave.
    pub fn mouths(&self, part: PartId) -> impl Iterator<Item = SpotId> + use<'a> {
        let is_its = move |kind| matches!(kind, LaneKind::Door { part: it, .. } | LaneKind::Breach(it) if it == part);
        self.field.lanes().filter(move |(_, lane)| is_its(lane.kind)).flat_map(|(_, lane)| lane.mouths())
    }

    fn ground_within(&self, frame: Frame, walks: std::ops::RangeInclusive<Tenths>) -> Vec<SpotId> {
        self.ground(frame).filter(|&spot| self.walk(&frame, spot).is_some_and(|it| walks.contains(&it))).collect()
    }

    pub fn zones(&mut self, top: &Tabletop) -> BySide<Vec<SpotId>> {
        let (field, frame, open) = (self.field, top.frame, self.tolls(&top.broken, true));
        let (mark, entry) = (field.square_at(top.mark), field.square_at(top.entry));
        let mut about = |from, walks: std::ops::RangeInclusive<Tenths>| {
            self.pace(&frame, &[from], &open, *walks.end(), false);
            self.ground_within(frame, walks)
        };
        match top.game {
            TableGame::Sally => return BySide { attacker: about(mark, 0..=ABOUT), defender: about(entry, 0..=ABOUT) },
            TableGame::LastStand => {
                return BySide { attacker: about(mark, 2 * ABOUT..=4 * ABOUT), defender: about(mark, 0..=ABOUT) };
            }
            _ => {}
        }
        let breaches = top.broken.iter().filter(|_| top.game == TableGame::Breach);
        let gaps = top.gate.iter().chain(breaches).flat_map(|&part| self.mouths(part));
        let goals: Vec<SpotId> = top.places.iter().map(|&place| field.square_at(place)).chain(gaps).collect();
        self.pace(&frame, &goals, &self.tolls(&[], false), ANY_WALK, false);
        let mut attacker = top.strip.map_or_else(|| self.ground_within(frame, BAND), |depth| self.strip(frame, depth));
        attacker.retain(|&spot| field.spot(spot).ward.is_none() && self.walk(&frame, spot).is_some());
        self.pace(&frame, &[entry], &open, ANY_WALK, true);
        let is_manned = |&id: &SpotId| {
            let spot = field.spot(id);
            let has_room = spot.is_under_sky() && (spot.is_ground() || spot.floor_kind().is_some());
            has_room && spot.ward.is_some() && self.walk(&frame, id).is_some()
        };
        BySide { attacker, defender: self.ground(frame).chain(field.built_spots()).filter(is_manned).collect() }
    }
}

impl TableGround {
    pub(crate) fn new(top: Tabletop, castle: &Castle, field: &Field) -> TableGround {
        let zones = Pacer::new(castle, field).zones(&top);
        TableGround { zones, mark: field.square_at(top.mark), entry: field.square_at(top.entry), top }
    }
}
