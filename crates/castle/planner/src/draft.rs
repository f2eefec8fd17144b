//! A castle part-way through the steps.

use std::ops::Range;

use escalade_base::Stream;
use escalade_castle::{
    BuildingUse, Drawn, Gate, GateRole, Guard, KeepShape, Layout, Material, Moat, Piece, PieceId, PieceKind, Road,
    RoadKind, Unbuilt, Ward, WardId, Wealth,
};
use escalade_terrain::geometry::mm;
use escalade_terrain::{DVec2, DVec3, Earthwork, EarthworkKind, Polygon, Region, Surface, Terrain};

use crate::choices::Choices;
use crate::{Brief, shapes};

/// Why one attempt at a plan was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// The walls leave no room for the thing named. Another shape may do.
    Cramped(&'static str),
    Wet,
    Steep,
    OffTheMap,
    NoRoad,
}

pub type Fit<T> = Result<T, Misfit>;

/// What a stretch is built of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub height_m: f64,
    pub thickness_m: f64,
    pub timber: bool,
}

impl Wall {
    pub fn of(choices: &Choices) -> Wall {
        let timber = choices.palisade;
        Wall { height_m: choices.wall_height_m, thickness_m: Wall::usual_thickness_m(timber), timber }
    }

    pub fn usual_thickness_m(timber: bool) -> f64 {
        if timber { 2.0 } else { 3.0 }
    }
}

/// A straight run of wall line from one turn to the next, with its ward to the left.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub from: DVec2,
    pub to: DVec2,
    /// Where two wards share it, the inner.
    pub ward: WardId,
    /// The ward on its other side. None if it faces the field.
    pub beyond: Option<WardId>,
    /// What spares it from being built.
    pub guard: Option<Guard>,
    /// A plan leaves it with no wall and no guard.
    pub open: bool,
    pub wall: Wall,
}

impl Stretch {
    pub fn is_walled(&self) -> bool {
        self.guard.is_none() && !self.open
    }

    /// Whether a gate in it would let a visitor into this ward: from the field to the first, and to any other from a
    /// ward before it.
    pub fn leads_into(&self, ward: WardId) -> bool {
        self.ward == ward && self.beyond.map_or(ward.index() == 0, |beyond| beyond < ward)
    }

    pub fn length_m(&self) -> f64 {
        self.from.distance(self.to)
    }

    pub fn along(&self) -> DVec2 {
        (self.to - self.from).normalize_or(DVec2::X)
    }

    pub fn outward(&self) -> DVec2 {
        shapes::outward(self.from, self.to)
    }

    pub fn at(&self, distance_m: f64) -> DVec2 {
        self.from + self.along() * distance_m
    }

    pub fn middle(&self) -> DVec2 {
        self.from.midpoint(self.to)
    }

    pub fn ends_at(&self, turn: DVec2) -> bool {
        self.from == turn || self.to == turn
    }
}

/// The wall that was built between two towers, gates or turns of a stretch.
#[derive(Clone, Debug)]
pub struct Run {
    pub stretch: Stretch,
    pub from_m: f64,
    pub to_m: f64,
    /// The places of its lengths among the pieces.
    pub lengths: Range<usize>,
    /// At each end, the tower or gate that its walk passes through.
    pub joins: [Option<PieceId>; 2],
}

impl Run {
    pub fn length_m(&self) -> f64 {
        self.to_m - self.from_m
    }

    pub fn middle(&self) -> DVec2 {
        self.stretch.at(self.from_m.midpoint(self.to_m))
    }

    /// Its ends that are turns with no tower.
    pub fn bends(&self) -> impl Iterator<Item = DVec2> {
        let ends = [(self.from_m == 0.0, self.stretch.from), (self.to_m == self.stretch.length_m(), self.stretch.to)];
        ends.into_iter().filter_map(|(bare, turn)| bare.then_some(turn))
    }
}

/// The way from a ward's yard up to the gate of the next.
#[derive(Clone, Debug)]
pub struct Ascent {
    pub ward: WardId,
    /// From clear ground in the yard to the gate's outer end.
    pub path: Vec<DVec2>,
    /// The centre line of its ramp, from the top; empty if the two wards are level.
    pub ramp: Vec<DVec3>,
    /// The ground that the ramp takes.
    pub banks: Vec<Polygon>,
}

pub struct Draft<'a> {
    pub brief: &'a Brief,
    pub choices: &'a Choices,
    pub terrain: &'a mut Terrain,
    /// This attempt's own; each step forks it.
    pub stream: Stream,
    /// Ranges, a tilt yard and gardens are left out if they do not fit.
    pub thrifty: bool,
    pub layout: Layout,
    /// The unit vector toward where the road comes from.
    pub toward_road: DVec2,
    pub rock_levels: u8,
    /// The height of one level of the rock.
    pub rise_m: f64,
    /// The stretch of the inner ward below which all the rock's rims coincide.
    pub cliff: Option<[DVec2; 2]>,
    pub moat: Moat,
    pub wards: Vec<Ward>,
    pub stretches: Vec<Stretch>,
    pub ascents: Vec<Ascent>,
    pub runs: Vec<Run>,
    /// Buildings that are due, and found no room within the walls.
    pub homeless: Vec<BuildingUse>,
    pub pieces: Vec<Piece>,
    pub unbuilt: Vec<Unbuilt>,
    pub roads: Vec<Road>,
    /// How far from the middle the saved ground reaches.
    pub reach_m: f64,
    /// A plan is being laid out, which cannot be changed to suit what is added to it.
    pub from_plan: bool,
    /// The ground that its listed pieces take, whether or not they are among the pieces yet.
    pub reserved: Vec<Polygon>,
    /// The wards that it keeps on the same level of the rock as the ward before.
    pub flush: Vec<WardId>,
    pub drawn: Drawn,
}

impl<'a> Draft<'a> {
    pub fn new(brief: &'a Brief, choices: &'a Choices, terrain: &'a mut Terrain, stream: Stream) -> Self {
        terrain.earthworks.clear();
        Draft {
            brief,
            choices,
            reach_m: terrain.ground.bounds().max.x,
            terrain,
            stream,
            thrifty: false,
            layout: choices.layout,
            toward_road: DVec2::NEG_Y,
            rock_levels: choices.rock_levels,
            rise_m: 0.0,
            cliff: None,
            moat: Moat::None,
            wards: Vec::new(),
            stretches: Vec::new(),
            ascents: Vec::new(),
            runs: Vec::new(),
            homeless: Vec::new(),
            pieces: Vec::new(),
            unbuilt: Vec::new(),
            roads: Vec::new(),
            from_plan: false,
            reserved: Vec::new(),
            flush: Vec::new(),
            drawn: Drawn::default(),
        }
    }

    /// Gives up the attempt for want of room for something, unless it is one that does without.
    pub fn do_without(&self, what: &'static str) -> Fit<()> {
        if self.thrifty { Ok(()) } else { Err(Misfit::Cramped(what)) }
    }

    /// Whether the stretch stands at the top of a rock's face within the castle.
    pub fn is_on_ledge(&self, stretch: &Stretch) -> bool {
        stretch.beyond.is_some_and(|beyond| self.tier(stretch.ward) > 0 && self.tier(stretch.ward) != self.tier(beyond))
    }

    pub fn ward(&self, id: WardId) -> &Ward {
        &self.wards[id.index()]
    }

    pub fn inner_ward(&self) -> &Ward {
        &self.wards[self.wards.len() - 1]
    }

    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[id.index()]
    }

    /// The level of the rock that a ward stands on: 0 at the foot.
    pub fn tier(&self, ward: WardId) -> u8 {
        let above = self.wards[ward.index() + 1..].iter().filter(|ward| !self.flush.contains(&ward.id));
        self.rock_levels.saturating_sub(above.count() as u8)
    }

    /// Whether a ward stands on a higher level of the rock than the one before it.
    pub fn steps_up(&self, ward: WardId) -> bool {
        ward.index() > 0 && self.tier(ward) > self.tier(WardId(ward.0 - 1))
    }

    pub fn gates(&self) -> impl Iterator<Item = (&Piece, &Gate)> {
        self.pieces.iter().filter_map(|piece| Some((piece, piece.gate()?)))
    }

    /// The gate that a visitor enters a ward by.
    pub fn way_into(&self, ward: WardId) -> Option<(&Piece, &Gate)> {
        self.gates()
            .find(|(piece, gate)| piece.ward == Some(ward) && matches!(gate.role, GateRole::Main | GateRole::Inner))
    }

    /// The distance from a point to the nearest gate.
    pub fn to_gates_m(&self, point: DVec2) -> f64 {
        shapes::span(self.gates().map(|(_, gate)| gate.axis[0].distance(point))).0
    }

    /// The piece that will be the last refuge, of those that stand so far.
    pub fn refuge(&self) -> Option<&Piece> {
        self.drawn.refuge.map(|id| self.piece(id)).or_else(|| Piece::strongest(&self.pieces))
    }

    /// Half the thickness of a ward's thinnest wall, or with `f64::max` of its thickest.
    pub fn half_wall_m(&self, ward: WardId, pick: fn(f64, f64) -> f64) -> f64 {
        let own = self.stretches.iter().filter(|stretch| stretch.ward == ward).map(|stretch| stretch.wall.thickness_m);
        own.reduce(pick).unwrap_or(Wall::of(self.choices).thickness_m) / 2.0
    }

    /// What a tower or a keep records of its material, which is nothing if its wealth implies it.
    pub fn material_of(&self, kind: &PieceKind, timber: bool) -> Option<Material> {
        let is_implied = match kind {
            PieceKind::Tower { .. } => timber == (self.choices.wealth == Wealth::Poorest),
            PieceKind::Keep { shape: KeepShape::Round | KeepShape::Square, .. } => !timber,
            _ => true,
        };
        (!is_implied).then_some(if timber { Material::Timber } else { Material::Stone })
    }

    /// Adds a piece, and gives it its id.
    pub fn push(&mut self, piece: Piece) -> PieceId {
        let id = PieceId::at(self.pieces.len());
        self.pieces.push(Piece { id, ..piece });
        id
    }

    /// Adds a piece that stands at its ward's level.
    pub fn add(&mut self, kind: PieceKind, ward: WardId, footprint: Polygon, height_m: f64) -> PieceId {
        let is_on_palisade = self.choices.palisade && matches!(kind, PieceKind::Tower { .. });
        let material = self.material_of(&kind, is_on_palisade || self.brief.tradition().build.earthen);
        self.push(Piece { material, ..Piece::new(kind, Some(ward), footprint, self.ward(ward).level_m, height_m) })
    }

    pub fn add_road(&mut self, kind: RoadKind, path: impl IntoIterator<Item = DVec2>, width_m: f64) {
        let mut path: Vec<_> = path.into_iter().map(escalade_terrain::geometry::to_mm).collect();
        path.dedup_by(|a, b| a.distance(*b) < 0.01);
        if path.len() > 1 {
            self.roads.push(Road { kind, path, width_m });
        }
    }

    /// Lays a level earthwork over all that are there.
    pub fn level(&mut self, kind: EarthworkKind, shape: impl Into<Region>, height_m: f64) {
        let surface = Surface::Level { height_m: mm(height_m) };
        self.terrain.earthworks.push(Earthwork { kind, shape: shape.into(), surface });
    }
}
