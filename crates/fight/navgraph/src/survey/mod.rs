//! Builds a field from terrain and parts.

mod cut;
mod flaws;
mod floors;
mod ground;
mod groups;
mod lanes;
mod raster;
mod standing;
mod storming;

use escalade_castle::{Castle, Part, PartId, PieceId};
use escalade_terrain::{DVec3, Terrain};

use crate::lattice::Lattice;
use crate::obstructions::Obstructions;
use crate::regions::Regions;
use crate::route_book::RouteBook;
use crate::sight_book::SightBook;
use crate::squares::Squares;
use crate::{Crossing, Field, Foothold, Hop, INCH_M, Lane, LaneId, LaneKind, Link, Lookout, Spot, SpotId, Tenths};

pub use flaws::{Flaw, flaws};

/// What hard going costs, in inches of movement for each inch covered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Going {
    pub light_woods: f64,
    pub dense_woods: f64,
    pub stairs: f64,
    /// Over rubble, and up or down the side of a ditch.
    pub rough: f64,
    pub ford: f64,
}

impl Going {
    /// Plain distance, for those who ask only where a man can go.
    pub const EASY: Going = Going { light_woods: 1.0, dense_woods: 1.0, stairs: 1.0, rough: 1.0, ford: 1.0 };
}

impl Field {
    /// A field with nothing built on it.
    pub fn of_ground(terrain: &Terrain, going: Going) -> Field {
        Survey::on(Lattice::covering(terrain.ground.bounds()), terrain, None, going).finish(&[])
    }

    /// The castle and the ground about it. Damage plays no part here: see [`Lane::needs`].
    pub fn of_castle(castle: &Castle, going: Going) -> Field {
        Survey::of_castle(castle, going).finish(&castle.parts)
    }
}

/// A field in the making.
struct Survey<'a> {
    terrain: &'a Terrain,
    going: Going,
    lattice: Lattice,
    spots: Vec<Spot>,
    links: Vec<(SpotId, Link)>,
    lanes: Vec<Lane>,
    footholds: Vec<Foothold>,
    lookouts: Vec<Vec<Lookout>>,
    floor_spots: Vec<Vec<SpotId>>,
    /// For each cell, the pieces whose footprints come within a step of it.
    pieces_near: Vec<Vec<PieceId>>,
}

impl<'a> Survey<'a> {
    fn of_castle(castle: &'a Castle, going: Going) -> Survey<'a> {
        let mut survey =
            Survey::on(Lattice::covering(castle.terrain.ground.bounds()), &castle.terrain, Some(castle), going);
        let by_piece = survey.lay_built(castle);
        survey.find_ways_to_storm(castle, &by_piece);
        survey
    }

    fn on(lattice: Lattice, terrain: &'a Terrain, castle: Option<&Castle>, going: Going) -> Survey<'a> {
        let mut survey = Survey {
            terrain,
            going,
            lattice,
            spots: Vec::with_capacity(lattice.count()),
            links: Vec::with_capacity(8 * lattice.count()),
            lanes: Vec::new(),
            footholds: Vec::new(),
            lookouts: Vec::new(),
            floor_spots: vec![Vec::new(); castle.map_or(0, |castle| castle.parts.len())],
            pieces_near: vec![Vec::new(); lattice.count()],
        };
        survey.add_lane(LaneKind::OpenGround, []);
        survey.add_lane(LaneKind::Scramble, []);
        survey.lay_ground(castle);
        survey
    }

    /// Lays the floors and the ways between them. Returns each piece's parts.
    fn lay_built<'c>(&mut self, castle: &'c Castle) -> Vec<Vec<&'c Part>> {
        let mut by_piece = vec![Vec::new(); castle.pieces.len()];
        castle.parts.iter().for_each(|part| by_piece[part.piece.index()].push(part));
        self.lay_floors(castle, &by_piece);
        self.lay_lanes(castle);
        by_piece
    }

    fn at(&self, spot: SpotId) -> DVec3 {
        self.spots[spot.index()].at
    }

    fn add_spot(&mut self, spot: Spot) -> SpotId {
        self.spots.push(spot);
        self.lookouts.push(Vec::new());
        SpotId::at(self.spots.len() - 1)
    }

    fn add_lane(&mut self, kind: LaneKind, needs: impl IntoIterator<Item = PartId>) -> LaneId {
        assert!(self.lanes.len() < Crossing::MOST_LANES, "no castle has so many floors and doors");
        self.lanes.push(Lane { kind, needs: needs.into_iter().collect(), files: Vec::new() });
        LaneId::at(self.lanes.len() - 1)
    }

    /// Links two spots both ways; from `outer` to `inner` is the lane's inward direction.
    fn link(&mut self, outer: SpotId, inner: SpotId, lane: LaneId, going: f64) {
        let cost = ((self.at(outer).distance(self.at(inner)) * (10.0 / INCH_M) * going + 0.5) as Tenths).max(1);
        self.links.push((outer, Link { to: inner, cost, crossing: Crossing::new(lane, true) }));
        self.links.push((inner, Link { to: outer, cost, crossing: Crossing::new(lane, false) }));
    }

    fn finish(self, parts: &[Part]) -> Field {
        let mut first_link = vec![0_u32; self.spots.len() + 1];
        self.links.iter().for_each(|(from, _)| first_link[from.index()] += 1);
        (1..first_link.len()).for_each(|spot| first_link[spot] += first_link[spot - 1]);
        let mut links: Vec<Link> = self.links.iter().map(|&(_, link)| link).collect();
        let mut places = vec![0; links.len()];
        for (nth, &(from, link)) in self.links.iter().enumerate().rev() {
            first_link[from.index()] -= 1;
            places[nth] = first_link[from.index()] as usize;
            links[places[nth]] = link;
        }
        let links_of = |spot: SpotId| &links[first_link[spot.index()] as usize..first_link[spot.index() + 1] as usize];
        let (squares, mut returns) = (Squares::new(self.lattice, links_of), vec![Hop::NONE; links.len()]);
        // Each link was laid together with its twin.
        for (nth, &(from, link)) in self.links.iter().enumerate() {
            let way = squares.way(link.to, from).filter(|_| link.crossing.lane() == LaneId::OPEN_GROUND);
            let twin = places[nth ^ 1] - first_link[link.to.index()] as usize;
            returns[places[nth]] = way.map_or(Hop::by_link(twin), Hop::by_way);
        }
        let mut field = Field {
            squares,
            returns,
            obstructions: Obstructions::new(self.lattice, &self.spots, parts),
            lattice: self.lattice,
            spots: self.spots,
            first_link,
            links,
            lanes: self.lanes,
            footholds: self.footholds,
            lookouts: self.lookouts,
            floor_spots: self.floor_spots,
            landmarks: Vec::new(),
            tracts: Vec::new(),
            regions: Regions::default(),
            routes: RouteBook::default(),
            sights: SightBook::default(),
        };
        field.tracts = groups::tracts(&field);
        field.regions = Regions::new(&field.spots, &field.tracts, |spot| field.links(spot));
        field.landmarks = groups::landmarks(&field);
        field.regions.add_landmarks(&field.landmarks);
        field
    }
}
