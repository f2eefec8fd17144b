//! Finding the part of a castle that makes the best game on a table.

use escalade_base::{least, most};
use escalade_castle::{Castle, DoorKind, PartId, PieceKind};
use escalade_navgraph::{Field, Foothold, INCH_M, Lane, LaneKind, SpotId, Tenths, Tolls};
use escalade_terrain::DVec2;

use super::frame::Frame;
use super::top::{TableGame, Tabletop};
use super::zones::Pacer;

/// The inches between the attacker's strip and the wall that are tried. The wider are for moats and rocks.
const GAPS: [f64; 3] = [14.0, 19.0, 24.0];
/// The least depth of the table that is left behind the wall.
const BEHIND: f64 = 6.0;
/// The longest walk from the strip to what is attacked, and from the middle of the front where there is no strip.
const APPROACH: Tenths = 340;
const SPREAD: Tenths = 220;
const PLACES_APART_M: f64 = 4.5 * INCH_M;
const MOST_PLACES: usize = 10;
/// The least ground that a side can deploy on, in squares.
const LEAST_ZONE: usize = 24;

/// Looks over a whole castle, to cut a table out of it.
pub struct Surveyor<'a> {
    pacer: Pacer<'a>,
    ladder_reach_m: f64,
    shut: Tolls,
}

/// A tabletop, and how good a game it promises.
type Candidate = (Tabletop, f64);

impl<'a> Surveyor<'a> {
    /// The field is the castle's whole one.
    pub fn new(castle: &'a Castle, field: &'a Field, ladder_reach_m: f64) -> Surveyor<'a> {
        let pacer = Pacer::new(castle, field);
        Surveyor { shut: pacer.tolls(&[], false), pacer, ladder_reach_m }
    }

    /// None if no part of the castle makes such a game on a table of this size, in inches.
    pub fn best(&mut self, game: TableGame, size: DVec2) -> Option<Tabletop> {
        let frames = self.frames(game, size);
        [Some(strip_depth(size)), None].into_iter().find_map(|strip| {
            let laid = frames.iter().filter_map(|&frame| self.lay(game, frame, strip));
            most(laid, |(_, worth)| *worth).map(|(top, _)| top)
        })
    }

    /// What a table that lies just here holds.
    pub fn at(&mut self, game: TableGame, frame: Frame) -> Option<Tabletop> {
        [Some(strip_depth(frame.size)), None].into_iter().find_map(|strip| Some(self.lay(game, frame, strip)?.0))
    }

    fn frames(&self, game: TableGame, size: DVec2) -> Vec<Frame> {
        const TRIED_APART_M: f64 = 7.0;
        let (castle, field, deepest) = (self.pacer.castle, self.pacer.field, size.y - BEHIND);
        let turned = |way: DVec2, eighths: &[i8]| -> Vec<DVec2> {
            eighths.iter().map(|&it| DVec2::from_angle(f64::from(it) * 45_f64.to_radians()).rotate(way)).collect()
        };
        let mut depths: Vec<f64> = GAPS.iter().map(|gap| (strip_depth(size) + gap).min(deepest)).collect();
        let mut anchors: Vec<(DVec2, DVec2)> = Vec::new();
        match game {
            TableGame::Escalade | TableGame::Raid | TableGame::Breach => {
                for wall in field.footholds().iter().filter(|it| field.spot(it.foot).ward.is_none()) {
                    let foot = field.spot(wall.foot).plan();
                    if anchors.iter().all(|(other, _)| other.distance(foot) >= TRIED_APART_M) {
                        anchors.push((foot, -wall.outward));
                    }
                }
            }
            TableGame::Gate | TableGame::Sally => {
                if let Some((inward, doors)) = self.gate() {
                    let outside = self.pacer.mouths(doors[0]).next().map(|spot| field.spot(spot).plan());
                    let ways = turned(inward, &[0, 1, -1, 2, -2]);
                    anchors.extend(ways.into_iter().filter_map(|way| Some((outside?, way))));
                }
                if game == TableGame::Sally {
                    depths = vec![deepest.min(36.0), size.y / 2.0];
                }
            }
            TableGame::LastStand => {
                let door = self.keep_door();
                let inward = (castle.refuge().footprint.centroid() - door).normalize_or(DVec2::Y);
                anchors.extend(turned(inward, &[0, 1, -1, 2, -2, 3, -3, 4]).into_iter().map(|way| (door, way)));
                depths = vec![0.7 * size.y];
            }
        }
        depths.dedup();
        let frames =
            |&(point, ahead): &(DVec2, DVec2)| depths.iter().map(move |&it| Frame::facing(point, ahead, it, size));
        anchors.iter().flat_map(frames).collect()
    }

    fn lay(&mut self, game: TableGame, frame: Frame, strip: Option<f64>) -> Option<Candidate> {
        let (mark, entry) = (frame.centre, frame.centre);
        let bare =
            Tabletop { game, frame, strip: None, places: Vec::new(), mark, entry, gate: None, broken: Vec::new() };
        let (top, worth) = match game {
            TableGame::Sally => self.sally(bare)?,
            TableGame::LastStand => self.last_stand(bare)?,
            _ => self.wall(Tabletop { strip, ..bare })?,
        };
        let zones = self.pacer.zones(&top);
        let room = |zone: &[SpotId], enough: f64| (zone.len() as f64 / enough).min(1.0);
        // On a rock the attacker may have to come round a corner, which makes a poorer game than coming from his edge.
        let depth = |spot: &SpotId| frame.inches(self.pacer.field.spot(*spot).plan()).y;
        let nearest = zones.defender.iter().map(depth).fold(f64::MAX, f64::min);
        let before: Vec<SpotId> = zones.attacker.iter().copied().filter(|it| depth(it) + BEHIND <= nearest).collect();
        let worth = worth + 12.0 * room(&before, 250.0) + 2.0 * room(&zones.defender, 200.0);
        (zones.attacker.len().min(zones.defender.len()) >= LEAST_ZONE).then_some((top, worth))
    }

    /// The way in through the main gate, and its doors from the outermost.
    fn gate(&self) -> Option<(DVec2, Vec<PartId>)> {
        let (castle, field) = (self.pacer.castle, self.pacer.field);
        let (main, gate) = castle.main_gate()?;
        let inward = (gate.axis[1] - gate.axis[0]).try_normalize()?;
        let is_its = |part: PartId| {
            let piece = castle.piece(castle.part(part).piece);
            piece.id == main.id || matches!(piece.kind, PieceKind::Barbican { gatehouse, .. } if gatehouse == main.id)
        };
        let mut doors: Vec<_> = gates(field).filter(|&(part, _)| is_its(part) && castle.part(part).stands()).collect();
        let depth = |lane: &Lane| field.spot(lane.middle()[0]).plan().dot(inward);
        doors.sort_by(|a, b| depth(a.1).total_cmp(&depth(b.1)));
        (!doors.is_empty()).then(|| (inward, doors.into_iter().map(|(part, _)| part).collect()))
    }

    fn keep_door(&self) -> DVec2 {
        let keep = self.pacer.castle.refuge();
        keep.door().unwrap_or(keep.footprint.points()[0])
    }

    fn wall(&mut self, mut top: Tabletop) -> Option<Candidate> {
        let (field, frame) = (self.pacer.field, top.frame);
        let is_climbable = |it: &&Foothold| {
            field.spot(it.foot).ward.is_none()
                && it.height_m <= self.ladder_reach_m
                && [it.foot, it.head].iter().all(|&end| frame.margin(field.spot(end).plan()) >= 2.0)
        };
        let mut walls: Vec<&Foothold> = field.footholds().iter().filter(is_climbable).collect();
        let gate = self.gate().filter(|_| top.game == TableGame::Gate);
        let (from, reach) = match (top.strip, &gate) {
            (Some(depth), _) => (self.pacer.strip(frame, depth), APPROACH),
            (None, Some((_, doors))) => (self.pacer.mouths(doors[0]).collect(), SPREAD),
            (None, None) => (vec![field.nearest(frame.centre, walls.iter().map(|it| it.foot))?], SPREAD),
        };
        self.pacer.pace(&frame, &from, &self.shut, reach, false);
        // A walk counts against a place from where it takes more than two moves.
        let nearness = |walk: Tenths| 1.0 - f64::from(walk.saturating_sub(160)) / f64::from(APPROACH);
        let (inside, mut worth) = match top.game {
            TableGame::Gate => {
                self.break_gate(&mut top, gate?).map(|(inside, walk)| (inside, 12.0 * nearness(walk)))?
            }
            TableGame::Breach => self.breach(&mut top).map(|(inside, walk)| (inside, 12.0 * nearness(walk)))?,
            _ => (least(&walls, |it| self.awkwardness(&frame, it.foot))?.head, 0.0),
        };
        walls.retain(|it| self.pacer.walk(&frame, it.foot).is_some());
        walls.sort_by(|a, b| self.awkwardness(&frame, a.foot).total_cmp(&self.awkwardness(&frame, b.foot)));
        let walls: Vec<_> = walls.into_iter().filter_map(|it| Some((it, self.pacer.walk(&frame, it.foot)?))).collect();

        let open = self.pacer.tolls(&top.broken, true);
        self.pacer.pace(&frame, &[inside], &open, 900, true);
        let entry = self.entry(frame)?;
        top.entry = field.spot(entry).plan();
        top.mark = field.spot(if field.spot(inside).is_ground() { inside } else { entry }).plan();
        for (wall, walk) in walls.into_iter().filter(|(wall, _)| self.pacer.walk(&frame, wall.head).is_some()) {
            let foot = field.spot(wall.foot).plan();
            if top.places.len() < MOST_PLACES && top.places.iter().all(|it| it.distance(foot) >= PLACES_APART_M) {
                top.places.push(foot);
                worth += nearness(walk);
            }
        }
        top.places.sort_by(|a, b| frame.inches(*a).x.total_cmp(&frame.inches(*b).x));
        (matches!(top.game, TableGame::Gate | TableGame::Breach) || top.places.len() >= 2).then_some((top, worth))
    }

    /// The attacker's walk to a spot, and a little for lying to one side of the table.
    fn awkwardness(&self, frame: &Frame, spot: SpotId) -> f64 {
        let aside = (frame.inches(self.pacer.field.spot(spot).plan()).x - frame.size.x / 2.0).abs();
        self.pacer.walk(frame, spot).map_or(f64::MAX, |walk| f64::from(walk) + 3.0 * aside)
    }

    /// The ground in the yard, two moves from the front, that is furthest from the attacker.
    fn entry(&self, frame: Frame) -> Option<SpotId> {
        const WALK: Tenths = 220;
        let (pacer, field) = (&self.pacer, self.pacer.field);
        let yard = pacer.ground(frame).filter(|&spot| field.spot(spot).ward.is_some());
        let yard: Vec<_> = yard.filter_map(|spot| Some((spot, pacer.walk(&frame, spot)?))).collect();
        let furthest = WALK.max(yard.iter().map(|&(_, walk)| walk).min()? + 50);
        let depth = |spot| {
            let point = field.spot(spot).plan();
            frame.inches(point).y + 2.0 * frame.margin(point).min(3.0) + field.links(spot).len() as f64
        };
        most(yard.into_iter().filter(|&(_, walk)| walk <= furthest), |&(spot, _)| depth(spot)).map(|(spot, _)| spot)
    }

    /// Leaves only the gate's outermost door. Returns the ground behind the gate, and the walk to that door.
    fn break_gate(&self, top: &mut Tabletop, (inward, doors): (DVec2, Vec<PartId>)) -> Option<(SpotId, Tenths)> {
        let (field, frame) = (self.pacer.field, top.frame);
        let walk = self.pacer.mouths(doors[0]).filter_map(|spot| self.pacer.walk(&frame, spot)).min()?;
        let behind = self.pacer.castle.main_gate()?.1.axis[1] + inward * INCH_M;
        let inside = field.nearest_ground(behind, 3.0 * INCH_M, |spot| field.spot(spot).ward.is_some())?;
        (top.gate, top.broken) = (Some(doors[0]), doors[1..].into());
        (frame.margin(field.spot(inside).plan()) >= 3.0).then_some((inside, walk))
    }

    /// Brings down two lengths of wall side by side. Returns the ground behind them, and the walk to them.
    fn breach(&self, top: &mut Tabletop) -> Option<(SpotId, Tenths)> {
        const BESIDE_M: f64 = 5.0;
        let (castle, field, frame) = (self.pacer.castle, self.pacer.field, top.frame);
        let lengths = field.lanes().filter_map(|(_, lane)| {
            let LaneKind::Breach(wall) = lane.kind else { return None };
            let (mouth, exit) = (lane.mouths().next()?, lane.exits().next()?);
            let leads_in = field.spot(mouth).ward.is_none() && field.spot(exit).ward.is_some();
            let suits = leads_in && lane.files.len() > 1 && frame.margin(field.spot(exit).plan()) >= 3.0;
            let walk = self.pacer.walk(&frame, mouth).filter(|_| suits)?;
            castle.piece(castle.part(wall).piece).length().map(|_| (wall, mouth, exit, walk))
        });
        let lengths: Vec<_> = lengths.collect();
        let beside = |&(wall, mouth, ..): &(PartId, SpotId, SpotId, Tenths)| {
            let is_near = |other: SpotId| field.spot(other).plan().distance(field.spot(mouth).plan()) <= BESIDE_M;
            lengths.iter().find(|other| other.0 != wall && is_near(other.1)).map(|other| other.0)
        };
        let paired = lengths.iter().filter(|it| beside(it).is_some());
        let first = least(paired, |it| self.awkwardness(&frame, it.1))?;
        top.broken = vec![first.0, beside(first)?];
        Some((first.2, first.3))
    }

    /// The engine stands about two moves from the gate, and clear of the walls where the ground allows it.
    fn sally(&mut self, top: Tabletop) -> Option<Candidate> {
        const WALKS: std::ops::RangeInclusive<Tenths> = 220..=400;
        let (castle, field, frame, (_, doors)) = (self.pacer.castle, self.pacer.field, top.frame, self.gate()?);
        let mouths: Vec<_> = self.pacer.mouths(doors[0]).collect();
        self.pacer.pace(&frame, &mouths, &self.shut, *WALKS.end(), false);
        let outside = self.pacer.ground(frame).filter(|&spot| field.spot(spot).ward.is_none());
        let outside: Vec<_> =
            outside.filter_map(|spot| Some((field.spot(spot).plan(), self.pacer.walk(&frame, spot)?))).collect();
        let entry = outside.iter().min_by_key(|&&(_, walk)| walk)?.0;
        let has_room = |point: DVec2| frame.margin(point) >= 3.0 && field.ground_near(point, 3.0 * INCH_M).count() > 20;
        let off = |&(point, walk): &(DVec2, Tenths)| {
            let clear = castle.wards.iter().map(|it| it.outline.signed_distance(point) / INCH_M).fold(16.0, f64::min);
            f64::from(walk) / 10.0 - clear + 0.3 * (frame.inches(point).x - frame.size.x / 2.0).abs()
        };
        let mark = least(outside.into_iter().filter(|(point, walk)| WALKS.contains(walk) && has_room(*point)), off)?;
        Some((Tabletop { mark: mark.0, entry, broken: doors, ..top }, -off(&mark)))
    }

    fn last_stand(&self, top: Tabletop) -> Option<Candidate> {
        let (castle, field, frame) = (self.pacer.castle, self.pacer.field, top.frame);
        let is_in_the_yard = |spot| field.spot(spot).ward == castle.refuge().ward;
        let mark = field.spot(field.nearest_ground(self.keep_door(), 5.0 * INCH_M, is_in_the_yard)?).plan();
        let on_the_table = gates(field).filter(|(_, lane)| frame.holds(field.spot(lane.middle()[0]).plan()));
        let broken = on_the_table.map(|(part, _)| part).collect();
        frame.holds(mark).then_some((Tabletop { mark, entry: mark, broken, ..top }, 0.0))
    }
}

/// A sixth of the table, within what an army needs.
fn strip_depth(size: DVec2) -> f64 {
    (size.y / 6.0).round().clamp(4.0, 10.0)
}

/// Every gate and portcullis.
fn gates(field: &Field) -> impl Iterator<Item = (PartId, &Lane)> {
    field.lanes().filter_map(|(_, lane)| match lane.kind {
        LaneKind::Door { part, kind: DoorKind::Gate | DoorKind::Portcullis } => Some((part, lane)),
        _ => None,
    })
}
