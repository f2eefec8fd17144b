//! The finished graph, and what can be asked of it.

use escalade_base::least;
use escalade_castle::PartId;
use escalade_terrain::{Bounds, DVec2};

use crate::lattice::Lattice;
use crate::obstructions::Obstructions;
use crate::regions::Regions;
use crate::route_book::RouteBook;
use crate::sight_book::SightBook;
use crate::squares::Squares;
use crate::{Crossing, Foothold, FootholdId, Hop, INCH_M, Lane, LaneId, Link, Lookout, Spot, SpotId};

/// Everywhere that men can stand on one piece of ground, castle and all.
#[derive(Debug)]
pub struct Field {
    pub(crate) lattice: Lattice,
    pub(crate) spots: Vec<Spot>,
    /// Where each spot's links begin in `links`, and then where the last spot's end.
    pub(crate) first_link: Vec<u32>,
    pub(crate) links: Vec<Link>,
    /// For each link, the step back.
    pub(crate) returns: Vec<Hop>,
    pub(crate) squares: Squares,
    pub(crate) lanes: Vec<Lane>,
    pub(crate) footholds: Vec<Foothold>,
    /// For each spot after the lattice.
    pub(crate) lookouts: Vec<Vec<Lookout>>,
    /// For each part, the spots on it if it is a floor.
    pub(crate) floor_spots: Vec<Vec<SpotId>>,
    pub(crate) landmarks: Vec<SpotId>,
    pub(crate) tracts: Vec<SpotId>,
    pub(crate) obstructions: Obstructions,
    pub(crate) regions: Regions,
    pub(crate) routes: RouteBook,
    pub(crate) sights: SightBook,
}

impl Field {
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    #[inline]
    pub fn spot(&self, id: SpotId) -> &Spot {
        &self.spots[id.index()]
    }

    #[inline]
    pub fn links(&self, from: SpotId) -> &[Link] {
        &self.links[self.first_link[from.index()] as usize..self.first_link[from.index() + 1] as usize]
    }

    #[inline]
    pub(crate) fn links_and_returns(&self, from: SpotId) -> impl Iterator<Item = (&Link, Hop)> {
        self.links(from).iter().zip(self.returns[self.first_link[from.index()] as usize..].iter().copied())
    }

    /// None if the spot has no such step.
    #[inline(always)]
    pub fn link(&self, from: SpotId, hop: Hop) -> Option<Link> {
        let Some(way) = hop.way() else { return self.links(from).get(usize::from(hop.0) - 8).copied() };
        let (to, crossing) = (self.squares.beside(from, way), Crossing::new(LaneId::OPEN_GROUND, false));
        match self.squares.steps(from) {
            Some(costs) => (costs[way] > 0).then_some(Link { to, cost: costs[way].into(), crossing }),
            None => self.ground_link(from, to),
        }
    }

    fn ground_link(&self, from: SpotId, to: SpotId) -> Option<Link> {
        self.links(from).iter().find(|link| link.to == to && link.crossing.lane() == LaneId::OPEN_GROUND).copied()
    }

    #[inline]
    pub fn squares(&self) -> &Squares {
        &self.squares
    }

    /// Whether a spot is on a stretch of ground so wide that routes cross it by chart, and need a
    /// [detour](crate::Route::detour) for what lies on it.
    #[inline]
    pub fn is_wide(&self, spot: SpotId) -> bool {
        self.regions.is_wide(spot)
    }

    pub fn lanes(&self) -> impl ExactSizeIterator<Item = (LaneId, &Lane)> {
        self.lanes.iter().enumerate().map(|(index, lane)| (LaneId::at(index), lane))
    }

    #[inline]
    pub fn lane(&self, id: LaneId) -> &Lane {
        &self.lanes[id.index()]
    }

    pub fn footholds(&self) -> &[Foothold] {
        &self.footholds
    }

    pub fn foothold(&self, id: FootholdId) -> &Foothold {
        &self.footholds[id.index()]
    }

    #[inline]
    pub fn lookouts(&self, spot: SpotId) -> &[Lookout] {
        spot.index().checked_sub(self.lattice.count()).map_or(&[], |built| &self.lookouts[built])
    }

    /// Every spot that is not on the ground.
    pub fn built_spots(&self) -> impl Iterator<Item = SpotId> + use<> {
        (self.lattice.count()..self.spots.len()).map(SpotId::at)
    }

    /// The spots on a floor; none for any other part.
    pub fn spots_on(&self, floor: PartId) -> &[SpotId] {
        &self.floor_spots[floor.index()]
    }

    /// A spot a few plain steps away that stands for all those about it, so that routes to them can be shared.
    #[inline]
    pub fn landmark(&self, spot: SpotId) -> SpotId {
        self.landmarks[spot.index()]
    }

    /// Whether a man could walk from one spot to the other on open ground alone, ditches included.
    #[inline]
    pub fn share_ground(&self, a: SpotId, b: SpotId) -> bool {
        self.tracts[a.index()] == self.tracts[b.index()]
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.lattice.origin, max: self.lattice.point(self.lattice.count() - 1) }
    }

    /// The point of the lattice nearest to `point`, whether or not it can be stood on.
    #[inline]
    pub fn square_at(&self, point: DVec2) -> SpotId {
        SpotId::at(self.lattice.cell(point))
    }

    /// The ground spots within `radius_m` of a point.
    pub fn ground_near(&self, point: DVec2, radius_m: f64) -> impl Iterator<Item = SpotId> + '_ {
        let near = move |spot: &Spot| spot.is_ground() && spot.plan().distance_squared(point) <= radius_m * radius_m;
        let cells = self.lattice.cells_in(Bounds::of([point]).grown(radius_m));
        cells.map(SpotId::at).filter(move |&id| near(self.spot(id)))
    }

    /// The nearest ground spot within `radius_m` that `wanted` accepts.
    pub fn nearest_ground(&self, point: DVec2, radius_m: f64, wanted: impl Fn(SpotId) -> bool) -> Option<SpotId> {
        // Most searches succeed close by, so the wide one is tried last.
        [radius_m.min(INCH_M), radius_m.min(4.0 * INCH_M), radius_m]
            .into_iter()
            .find_map(|radius_m| self.nearest(point, self.ground_near(point, radius_m).filter(|&id| wanted(id))))
    }

    /// Of some spots, the nearest on the plan.
    pub fn nearest(&self, point: DVec2, among: impl IntoIterator<Item = SpotId>) -> Option<SpotId> {
        least(among, |&id| self.spot(id).plan().distance_squared(point))
    }
}
