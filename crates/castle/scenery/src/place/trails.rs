//! The ground that feet have worn bare: before each door, and from there to the nearest road or trail.

use escalade_castle::{Castle, Piece, PieceKind, RoadKind, Ward};
use escalade_terrain::geometry::{nearest_on_segment, to_mm};
use escalade_terrain::{Bounds, DVec2};

const LONGEST_M: f64 = 60.0;

/// A place before a door, and the nearest point of the ways that are trodden so far.
pub struct Doorstep<'a> {
    pub piece: &'a Piece,
    pub at: DVec2,
    /// The unit vector away from the wall.
    pub out: DVec2,
    nearest: DVec2,
}

impl Doorstep<'_> {
    fn apart_m(&self) -> f64 {
        self.at.distance(self.nearest)
    }

    fn consider(&mut self, way: &[DVec2]) {
        for point in way.windows(2).map(|leg| nearest_on_segment(self.at, leg[0], leg[1])) {
            if point.distance_squared(self.at) < self.nearest.distance_squared(self.at) {
                self.nearest = point;
            }
        }
    }

    /// Straight out from the door, and then bending to meet the way.
    fn trail(&self) -> [DVec2; 6] {
        let bend = self.at + self.out * (self.apart_m() * 0.45).min(9.0);
        [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
            .map(|share| self.at.lerp(bend, share).lerp(bend.lerp(self.nearest, share), share))
    }
}

/// The trails of one ward, or of what stands outside. The nearest door is joined first, so that they branch.
pub fn tread(castle: &Castle, ward: Option<&Ward>) -> Vec<Vec<DVec2>> {
    let pieces = castle.pieces.iter().filter(|piece| piece.ward == ward.map(|ward| ward.id));
    let (mut steps, mut trails): (Vec<Doorstep>, _) = (pieces.flat_map(doorsteps).collect(), Vec::new());
    steps.retain(|step| !matches!(step.piece.kind, PieceKind::Tower { .. } | PieceKind::Stair { .. }));
    let is_here = |point: DVec2| castle.ward_at(point).map(|it| it.id) == ward.map(|it| it.id);
    for road in castle.roads.iter().filter(|road| (road.kind == RoadKind::Route) == ward.is_some()) {
        for leg in road.path.windows(2).filter(|leg| is_here(leg[0].midpoint(leg[1]))) {
            steps.iter_mut().for_each(|step| step.consider(leg));
        }
    }
    while let Some(index) = (0..steps.len()).min_by(|&a, &b| steps[a].apart_m().total_cmp(&steps[b].apart_m())) {
        let step = steps.swap_remove(index);
        if step.apart_m() > LONGEST_M {
            break;
        }
        let trail = step.trail();
        let near = Bounds::of(trail);
        let others = castle.pieces.iter().filter(|it| it.id != step.piece.id && it.footprint.bounds().meets(near));
        let mut others = others.map(|piece| &piece.footprint);
        if !others.any(|footprint| trail.windows(2).any(|leg| footprint.meets_segment(leg[0], leg[1]))) {
            trails.push(trail.map(to_mm).into());
            steps.iter_mut().for_each(|step| step.consider(&trail[2..]));
        }
    }
    trails
}

pub fn doorsteps(piece: &Piece) -> impl Iterator<Item = Doorstep<'_>> {
    doors(piece).iter().map(move |&door| before(piece, door))
}

fn doors(piece: &Piece) -> &[DVec2] {
    match &piece.kind {
        PieceKind::Building(building) => std::slice::from_ref(&building.door),
        PieceKind::Keep { door, .. } => std::slice::from_ref(door),
        PieceKind::Range { doors, .. } => doors,
        PieceKind::Tower { door, .. } => door.as_slice(),
        PieceKind::Stair { flight, .. } => &flight[..1],
        _ => &[],
    }
}

fn before(piece: &Piece, door: DVec2) -> Doorstep<'_> {
    let edges = piece.footprint.edges().map(|(a, b)| (nearest_on_segment(door, a, b).distance(door), b - a));
    let out = edges.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec2::X, |(_, edge)| -edge.normalize_or_zero().perp());
    Doorstep { piece, at: door + out * 1.1, out, nearest: DVec2::MAX }
}
