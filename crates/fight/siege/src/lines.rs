//! The castle as a besieger reads it: which walls can be breached, from where, and what lies before them.

use std::sync::Arc;

use escalade_battle::Battlefield;
use escalade_castle::{BuildingUse, Castle, GateRole, Guard, Material, Moat, PartId, Piece, PieceKind, Ward};
use escalade_navgraph::{LaneId, LaneKind, SpotId};
use escalade_rules::{Rule, Rules};
use escalade_terrain::{DVec2, EarthworkKind, Polygon};

use crate::{WayIn, WorkKind};

/// Open water this near to a wall lets boats bring supplies.
const LANDING_M: f64 = 25.0;
/// The blockade runs this far outside the walls.
const RING_M: f64 = 70.0;
/// An engine stands at least this far from the walls, and from any building outside them.
const STAND_OFF_M: f64 = 25.0;
const ELBOW_M: f64 = 4.0;
/// Ground as steep as this is bare rock.
const ROCKY_SLOPE: f64 = 0.3;

/// What stays the same through a siege, and from one trial of it to the next.
#[derive(Debug)]
pub struct Lines {
    pub site: Arc<Battlefield>,
    /// The lengths of wall whose fall would be a way in.
    pub targets: Vec<Target>,
    /// What else engines can shoot at: the outer face of each tower, and the gates' doors.
    pub marks: Vec<Target>,
    /// For each ward, whether men can simply walk into it from the last.
    pub(crate) lie_open: Vec<bool>,
    /// The outermost door of each gate and of the keep, where it is of timber.
    pub(crate) gates: Vec<Gateway>,
    /// Where the road comes within bowshot, and towers and rams are built.
    pub(crate) camp: DVec2,
    pub(crate) ring_m: f64,
    pub(crate) has_landing: bool,
}

/// A wall or door that the besiegers can get at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub part: PartId,
    /// The ward that it guards, or one past the last for the keep.
    pub line: u32,
    /// The wards that must have fallen before it can be got at.
    pub behind: u32,
    pub at: DVec2,
    pub outward: DVec2,
    /// The crossing that must be made to reach it.
    pub causeway: Option<LaneId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gateway {
    pub door: PartId,
    /// It can be got at when exactly this many wards have fallen.
    pub line: u32,
    pub drawbridge: Option<LaneId>,
}

impl Lines {
    /// None if the battlefield has no castle.
    pub fn of(site: &Arc<Battlefield>) -> Option<Lines> {
        let castle = site.castle()?;
        let bounds = castle.walled_bounds();
        let (camps, gates) = (camps(site), gateways(site, castle));
        let (targets, mut marks) = targets(site, castle, &camps);
        marks.extend(gates.iter().filter_map(|gate| gate.mark(castle)));
        let by_water = |point: &DVec2| {
            castle.terrain.ground.waters.iter().any(|water| water.shape.signed_distance(*point) < LANDING_M)
        };
        Some(Lines {
            site: site.clone(),
            targets,
            marks,
            lie_open: lie_open(site, castle, &camps),
            gates,
            camp: camp(castle),
            ring_m: std::f64::consts::PI * ((bounds.size().x + bounds.size().y) / 2.0 + 2.0 * RING_M),
            has_landing: castle.unbuilt.iter().any(|side| side.guarded_by == Guard::Water)
                || castle.wards.iter().flat_map(|ward| ward.outline.points()).any(by_water),
        })
    }

    pub fn castle(&self) -> &Castle {
        self.site.castle().expect("lines are drawn only round a castle")
    }

    pub fn rules(&self) -> &Rules {
        &self.site.rules
    }

    /// Whether every length of wall is of stone.
    pub fn is_masonry(&self) -> bool {
        let castle = self.castle();
        let mut lengths = castle.pieces.iter().filter(|piece| piece.length().is_some());
        lengths.all(|it| castle.parts_of(it.id).next().is_some_and(|wall| wall.material == Material::Stone))
    }

    /// The line of the keep, after those of the wards.
    pub fn keep_line(&self) -> u32 {
        self.castle().wards.len() as u32
    }

    pub fn target(&self, part: PartId) -> Option<&Target> {
        self.targets.iter().chain(&self.marks).find(|target| target.part == part)
    }

    /// Where the castle's engines stand: on the towers nearest to the camp, and then in the yard.
    pub(crate) fn platforms(&self) -> impl Iterator<Item = DVec2> {
        let castle = self.castle();
        let is_sound = |piece: &&Piece| castle.parts_of(piece.id).all(|part| part.stands());
        let towers =
            castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Tower { .. }) && piece.name.is_some());
        let mut places: Vec<_> = towers.filter(is_sound).map(|tower| tower.footprint.centroid()).collect();
        places.sort_by_key(|at| at.distance(self.camp) as u32);
        places.into_iter().chain(std::iter::repeat(castle.inner_ward().muster))
    }

    /// Open water, well out from the walls.
    pub(crate) fn roadstead(&self) -> Option<DVec2> {
        let (castle, bounds) = (self.castle(), self.site.field.bounds());
        let round =
            Polygon::hull(castle.wards.iter().flat_map(|ward| ward.outline.points()).copied()).offset(RING_M / 2.0);
        let places = round.edges().flat_map(|(a, b)| [a, a.midpoint(b)]).filter(|&at| bounds.contains(at));
        let depth =
            |at: DVec2| castle.terrain.ground.waters.iter().map(|it| -it.shape.signed_distance(at)).fold(0.0, f64::max);
        places.max_by(|a, b| depth(*a).total_cmp(&depth(*b))).filter(|&at| depth(at) > 0.0)
    }

    /// Dry ground by the camp, for the `nth` thing that is built there.
    pub(crate) fn yard(&self, nth: usize) -> DVec2 {
        const APART_M: f64 = 9.0;
        let inward = (self.castle().walled_bounds().centre() - self.camp).normalize_or(DVec2::X);
        let aside = |nth: usize| [1.0, -1.0, 2.0, -2.0, 3.0, -3.0][nth % 6] * APART_M;
        let mut places = (nth..nth + 6).map(|nth| self.camp + inward * APART_M + inward.perp() * aside(nth));
        places.find(|&at| self.site.field.spot(self.site.field.square_at(at)).is_ground()).unwrap_or(self.camp)
    }

    /// The nearest and the furthest that an engine shoots, in metres.
    pub(crate) fn range(&self, engine: WorkKind) -> [f64; 2] {
        let shooting = engine.shooting(self.rules());
        [shooting.nearest_m, shooting.furthest_m]
    }

    pub(crate) fn bears_on(&self, engine: WorkKind, at: DVec2, target: &Target) -> bool {
        let ([nearest, furthest], way) = (self.range(engine), at - target.at);
        (nearest - 1.0..=furthest).contains(&way.length()) && way.normalize_or_zero().dot(target.outward) > 0.4
    }

    /// Dry ground outside the walls from which an engine bears on a wall. The `nth` stands aside from those before it.
    pub(crate) fn stand(&self, engine: WorkKind, target: &Target, nth: usize) -> Option<DVec2> {
        const ASIDE: [f64; 11] = [0.0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5, 0.8, -0.8, 1.2, -1.2];
        let [nearest, furthest] = self.range(engine);
        let ranges = [0.1, 0.35, 0.6, 0.95].map(|share| nearest + (furthest - nearest) * share);
        let ways = || (nth..nth + ASIDE.len()).map(|n| target.outward + target.outward.perp() * ASIDE[n % ASIDE.len()]);
        let mut places =
            ranges.into_iter().flat_map(|range| ways().map(move |way| target.at + way.normalize() * range));
        let inside = self.site.field.bounds();
        // Beyond the edge of the map the ground is taken to go on as it was there.
        let is_dry = |at: DVec2| !self.castle().terrain.is_wet(at.clamp(inside.min, inside.max));
        let is_clear = |at: DVec2| {
            let is_built_on = |piece: &Piece| piece.ward.is_none() && piece.footprint.signed_distance(at) < ELBOW_M;
            self.castle().wards.iter().all(|ward| ward.outline.signed_distance(at) >= STAND_OFF_M)
                && !self.castle().pieces.iter().any(is_built_on)
        };
        places.find(|&at| is_dry(at) && is_clear(at))
    }

    /// Where a mine starts, and the metres that it gains in a day; None where none can be dug.
    pub(crate) fn digging(&self, target: &Target) -> Option<(DVec2, f64)> {
        let (castle, rules, from_outside) = (self.castle(), self.rules(), target.behind == 0);
        if castle.part(target.part).door().is_some() {
            return None;
        }
        let start =
            target.at + target.outward * rules.number(if from_outside { Rule::MineStart } else { Rule::MineWithin });
        let is_wet = from_outside && (castle.facts.moat == Moat::Wet || castle.terrain.is_wet(start));
        // Miners who can start from the mouth of the sally tunnel have the less to dig.
        let mouth = self.tunnel().and_then(|path| path.last().copied()).filter(|_| from_outside);
        let start = mouth.filter(|mouth| mouth.distance(target.at) < start.distance(target.at)).unwrap_or(start);
        let is_rock = castle.unbuilt.iter().any(|side| side.guarded_by == Guard::Cliff)
            || castle.terrain.ground.heights.slope_at(target.at).length() > ROCKY_SLOPE;
        let pace = rules.number(if is_rock { Rule::MineRock } else { Rule::MineEarth });
        (!is_wet && !self.is_on_rock(target) && pace > 0.0).then_some((start, pace))
    }

    /// Whether a wall stands on a castle rock, which may carry the inner wards alone.
    pub(crate) fn is_on_rock(&self, target: &Target) -> bool {
        let mut earthworks = self.castle().terrain.earthworks.iter();
        earthworks.any(|work| work.kind == EarthworkKind::Terrace && work.shape.contains(target.at))
    }

    /// Whether a siege tower could be wheeled up to any wall.
    pub(crate) fn has_room_for_a_tower(&self) -> bool {
        self.castle().facts.rock_levels == 0 || self.targets.iter().any(|it| it.line == 0 && !self.is_on_rock(it))
    }

    /// Whether a garrison that has lost these wards has a well. The keep draws on the inner ward's.
    pub(crate) fn has_well(&self, lost_wards: u32) -> bool {
        let is_well = |piece: &&Piece| matches!(&piece.kind, PieceKind::Building(b) if b.purpose == BuildingUse::Well);
        let mut wells = self.castle().pieces.iter().filter(is_well);
        wells.any(|well| well.ward.is_some_and(|ward| ward.0 >= lost_wards.min(self.keep_line() - 1)))
    }

    /// The centre line of the sally tunnel.
    pub(crate) fn tunnel(&self) -> Option<&[DVec2]> {
        let passages = &self.castle().vaults()?.1.passages;
        passages.iter().find(|it| it.kind == escalade_castle::PassageKind::Tunnel).map(|it| &it.path[..])
    }

    pub(crate) fn has_vaults_by(&self, at: DVec2) -> bool {
        const NEAR_M: f64 = 9.0;
        let parts = self.castle().vaults().into_iter().flat_map(|(piece, _)| self.castle().parts_of(piece.id));
        parts.filter_map(|part| part.floor()).any(|floor| floor.outline.signed_distance(at) < NEAR_M)
    }

    /// The gate that men who come in this way would open.
    pub(crate) fn gate_for(&self, way: WayIn) -> Option<&Piece> {
        let castle = self.castle();
        match way {
            WayIn::Postern => castle
                .gates()
                .find(|(_, gate)| matches!(gate.role, GateRole::Rear | GateRole::Field))
                .map(|gate| gate.0),
            WayIn::Garderobe => {
                let has_chute = castle.pieces.iter().any(|piece| matches!(piece.kind, PieceKind::Garderobe { .. }));
                has_chute.then(|| castle.entrance().0)
            }
            WayIn::Tunnel => self.tunnel().map(|_| castle.entrance().0),
        }
    }

    /// The doors of these gates, and of their barbicans.
    pub(crate) fn doors_of(&self, is_wanted: impl Fn(&Piece) -> bool) -> Vec<PartId> {
        let castle = self.castle();
        let gate_of = |piece| match castle.piece(piece).kind {
            PieceKind::Gate(_) => Some(castle.piece(piece)),
            PieceKind::Barbican { gatehouse, .. } => Some(castle.piece(gatehouse)),
            _ => None,
        };
        let doors = castle.parts.iter().filter(|part| part.door().is_some());
        doors.filter(|door| gate_of(door.piece).is_some_and(&is_wanted)).map(|door| door.id).collect()
    }
}

impl Gateway {
    fn mark(&self, castle: &Castle) -> Option<Target> {
        let door = castle.part(self.door).door()?;
        let (at, across) = (door.leaf[0].midpoint(door.leaf[1]), (door.leaf[1] - door.leaf[0]).perp().try_normalize()?);
        let outward = across * across.dot(door.way.path.first()?.truncate() - at).signum();
        Some(Target { part: self.door, line: self.line, behind: self.line, at, outward, causeway: self.drawbridge })
    }
}

/// Where the road comes within bowshot, and the besiegers pitch their tents.
pub fn camp(castle: &Castle) -> DVec2 {
    let (bounds, road) = (castle.walled_bounds(), &castle.approach().path);
    let is_clear = |point: &&DVec2| !bounds.grown(RING_M).contains(**point);
    road.iter().rfind(is_clear).or(road.first()).copied().unwrap_or(bounds.min)
}

/// The line that a blockade's pickets hold.
pub fn ring(castle: &Castle) -> Polygon {
    let corners = castle.wards.iter().flat_map(|ward| ward.outline.points());
    Polygon::hull(corners.flat_map(|&corner| Polygon::regular(corner, RING_M, 16, 0.0).points().to_vec()))
}

/// One spot for each stretch of ground on which an assault can form up.
fn camps(site: &Battlefield) -> Vec<SpotId> {
    let (field, mut camps) = (&site.field, Vec::new());
    for spot in (0..field.spots().len()).map(SpotId::at).filter(|&spot| site.is_beyond_bowshot(spot)) {
        if !camps.iter().any(|&camp| field.share_ground(camp, spot)) {
            camps.push(spot);
        }
    }
    camps
}

/// A spot on each stretch of a ward's ground that leads anywhere: its mustering place, and the ways through its gates.
fn yards(site: &Battlefield, ward: &Ward) -> Vec<SpotId> {
    const NEAR_M: f64 = 6.0;
    let field = &site.field;
    let gates = site.castle().into_iter().flat_map(Castle::gates).flat_map(|(_, gate)| gate.axis);
    let near = |at| field.nearest_ground(at, NEAR_M, |spot| field.spot(spot).ward == Some(ward.id));
    gates.chain([ward.muster]).filter_map(near).collect()
}

fn lie_open(site: &Battlefield, castle: &Castle, camps: &[SpotId]) -> Vec<bool> {
    let mut before = camps.to_vec();
    let lies_open = |ward| {
        let own = yards(site, ward);
        let is_open = own.iter().any(|&yard| before.iter().any(|&last| site.field.share_ground(last, yard)));
        before.extend(own);
        is_open
    };
    castle.wards.iter().map(lies_open).collect()
}

/// The walls whose fall would be a way in, and the outer face of each tower.
fn targets(site: &Battlefield, castle: &Castle, camps: &[SpotId]) -> (Vec<Target>, Vec<Target>) {
    let field = &site.field;
    let is_open = |spot: SpotId| camps.iter().any(|&camp| field.share_ground(camp, spot));
    let crossings = field.lanes().filter(|(_, lane)| lane.kind == LaneKind::Causeway && lane.mouths().any(is_open));
    let crossings: Vec<(LaneId, SpotId)> =
        crossings.filter_map(|(id, lane)| Some((id, lane.exits().next()?))).collect();
    let yards: Vec<SpotId> = castle.wards.iter().flat_map(|ward| yards(site, ward)).collect();
    // A gap behind a building leads nowhere.
    let leads_in = |exit: SpotId| yards.iter().any(|&yard| field.share_ground(yard, exit));
    let refuge = castle.refuge().id;
    let target = |(_, lane): (LaneId, &escalade_navgraph::Lane)| {
        let LaneKind::Breach(part) = lane.kind else { return None };
        let (piece, file) = (castle.piece(castle.part(part).piece), lane.middle());
        let line = match piece.kind {
            _ if piece.id == refuge => castle.wards.len() as u32,
            PieceKind::Range { .. } | PieceKind::Tower { .. } => piece.ward?.0,
            _ => piece.length().filter(|_| lane.exits().any(leads_in)).and(piece.ward)?.0,
        };
        let (mouth, at) = (field.spot(file[0]), field.spot(file[file.len() / 2]).plan());
        let behind = mouth.ward.map_or(0, |ward| ward.0 + 1);
        let causeway = match behind > 0 || is_open(file[0]) {
            true => None,
            false => {
                let near = crossings.iter().filter(|&&(_, exit)| field.share_ground(exit, file[0]));
                Some(near.min_by_key(|&&(_, exit)| field.spot(exit).plan().distance(at) as u32)?.0)
            }
        };
        let outward =
            piece.length().map_or((at - piece.footprint.centroid()).normalize_or(DVec2::X), |wall| wall.outward());
        let is_reached = behind == 0 || leads_in(file[0]);
        (behind <= line && is_reached).then_some(Target { part, line, behind, at, outward, causeway })
    };
    let piece = |target: &Target| castle.piece(castle.part(target.part).piece);
    let is_tower =
        |target: &Target| matches!(piece(target).kind, PieceKind::Tower { .. }) && piece(target).id != refuge;
    let (mut towers, walls): (Vec<_>, Vec<_>) = field.lanes().filter_map(target).partition(is_tower);
    let middle = castle.walled_bounds().centre();
    towers.sort_by_key(|face| (piece(face).id, std::cmp::Reverse((face.at.distance(middle) * 10.0) as u32)));
    towers.dedup_by_key(|face| piece(face).id);
    (walls, towers)
}

fn gateways(site: &Battlefield, castle: &Castle) -> Vec<Gateway> {
    let barrier = |piece: &Piece, outside: DVec2| {
        let doors =
            castle.parts_of(piece.id).filter(|part| site.is_barrier(part.id) && part.material == Material::Timber);
        doors
            .min_by_key(|part| part.door().map(|door| (door.leaf[0].distance(outside) * 10.0) as u32))
            .map(|part| part.id)
    };
    let bridge = |piece: &Piece| {
        let serves = |kind| matches!(kind, LaneKind::Drawbridge { gate } if castle.part(gate).piece == piece.id);
        site.field.lanes().find(|(_, lane)| serves(lane.kind)).map(|(id, _)| id)
    };
    let gateway = |piece: &Piece| {
        let (line, outside, front) = match &piece.kind {
            PieceKind::Gate(gate) if matches!(gate.role, GateRole::Main | GateRole::Inner) => {
                let guards = |other: &&Piece| matches!(other.kind, PieceKind::Barbican { gatehouse, .. } if gatehouse == piece.id);
                (piece.ward?.0, gate.axis[0], castle.pieces.iter().find(guards).unwrap_or(piece))
            }
            PieceKind::Keep { door, .. } if piece.id == castle.refuge().id => (castle.wards.len() as u32, *door, piece),
            _ => return None,
        };
        Some(Gateway { door: barrier(front, outside)?, line, drawbridge: bridge(front) })
    };
    castle.pieces.iter().filter_map(gateway).collect()
}
