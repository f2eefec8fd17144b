//! The lattice on open ground.

use escalade_castle::{Castle, Piece, PieceKind};
use escalade_terrain::{Bounds, DVec2, DVec3, Earthwork, EarthworkKind};

use super::Survey;
use super::raster::fill;
use crate::{Footing, INCH_M, LaneId, Spot, SpotId, Woods};

/// The steepest natural slope that a man in armour can walk.
const STEEPEST: f64 = 0.9;
/// The highest vertical face that he steps up without climbing.
const HIGHEST_STEP_M: f64 = 0.7;
/// The deepest side of a dry ditch that he can scramble.
const HIGHEST_SCRAMBLE_M: f64 = 6.0;
/// How near a man's middle comes to a wall.
const ELBOW_M: f64 = 0.25;

/// Whether men walk round it, and enter only by its own doors and stairs.
pub fn is_solid(piece: &Piece) -> bool {
    !matches!(
        piece.kind,
        PieceKind::Drawbridge { .. }
            | PieceKind::Dungeon { .. }
            | PieceKind::Vaults(_)
            | PieceKind::Tiltyard
            | PieceKind::Garden
    )
}

impl Survey<'_> {
    pub(super) fn lay_ground(&mut self, castle: Option<&Castle>) {
        let earthworks = self.place_ground_spots();
        if let Some(castle) = castle {
            self.build_over(castle);
        }
        let side = self.lattice.side;
        for cell in 0..self.lattice.count() {
            let (east, west, north) = (cell % side + 1 < side, cell % side > 0, cell / side + 1 < side);
            let steps = [(east, 1), (north, side), (north && east, side + 1), (north && west, side - 1)];
            for (_, step) in steps.into_iter().filter(|&(exists, _)| exists) {
                self.link_cells(cell, cell + step, &earthworks, castle);
            }
        }
    }

    /// Returns the index of the earthwork that each cell lies on.
    fn place_ground_spots(&mut self) -> Vec<Option<usize>> {
        let (terrain, lattice) = (self.terrain, self.lattice);
        let mut footings = vec![Footing::Ground(Woods::None); lattice.count()];
        let mut earthworks = vec![None; lattice.count()];
        for wood in &terrain.ground.woods {
            let footing = Footing::Ground(if wood.dense { Woods::Dense } else { Woods::Light });
            fill(lattice, wood.shape.rings(), |cell| footings[cell] = footing);
        }
        for water in &terrain.ground.waters {
            fill(lattice, water.shape.rings(), |cell| footings[cell] = Footing::None);
        }
        for (index, earthwork) in terrain.earthworks.iter().enumerate() {
            let wet = earthwork.kind == EarthworkKind::WetDitch;
            fill(lattice, earthwork.shape.rings(), |cell| {
                footings[cell] = if wet { Footing::None } else { Footing::Ground(Woods::None) };
                earthworks[cell] = Some(index);
            });
        }
        self.spots.extend(footings.into_iter().enumerate().map(|(cell, footing)| {
            let point = lattice.point(cell);
            let height_m = terrain.height_on(earthworks[cell].map(|index| &terrain.earthworks[index]), point);
            Spot { at: point.extend(height_m), footing, ward: None, piece: None }
        }));
        earthworks
    }

    fn build_over(&mut self, castle: &Castle) {
        for ward in &castle.wards {
            fill(self.lattice, [&ward.outline], |cell| self.spots[cell].ward = Some(ward.id));
        }
        for piece in castle.pieces.iter().filter(|piece| is_solid(piece)) {
            for cell in self.lattice.cells_in(piece.footprint.bounds().grown(INCH_M)) {
                self.pieces_near[cell].push(piece.id);
                if piece.footprint.signed_distance(self.spots[cell].plan()) < ELBOW_M {
                    self.spots[cell].footing = Footing::None;
                }
            }
        }
    }

    fn link_cells(&mut self, a: usize, b: usize, earthworks: &[Option<usize>], castle: Option<&Castle>) {
        let (from, to) = (self.spots[a], self.spots[b]);
        let (Footing::Ground(here), Footing::Ground(there)) = (from.footing, to.footing) else { return };
        let walled = |castle: &Castle| {
            self.pieces_near[a].iter().any(|&piece| castle.piece(piece).footprint.meets_segment(from.plan(), to.plan()))
        };
        if castle.is_some_and(walled) {
            return;
        }
        let rise_m = (from.at.z - to.at.z).abs();
        let works = [a, b].map(|cell| earthworks[cell].map(|index| &self.terrain.earthworks[index]));
        let face_m = if earthworks[a] == earthworks[b] {
            0.0
        } else {
            let between = from.plan().midpoint(to.plan());
            (self.terrain.height_on(works[0], between) - self.terrain.height_on(works[1], between)).abs()
        };
        let (a, b) = (SpotId::at(a), SpotId::at(b));
        if face_m <= HIGHEST_STEP_M && rise_m <= STEEPEST * from.plan().distance(to.plan()) {
            let is_wading = |work: &&Earthwork| {
                work.kind == EarthworkKind::Ford && self.terrain.ground.water_at(from.plan()).is_some()
            };
            let going = match here.max(there) {
                _ if works.iter().flatten().any(is_wading) => self.going.ford,
                Woods::None => 1.0,
                Woods::Light => self.going.light_woods,
                Woods::Dense => self.going.dense_woods,
            };
            self.link(a, b, LaneId::OPEN_GROUND, going);
        } else if rise_m <= HIGHEST_SCRAMBLE_M
            && from.ward == to.ward
            && works.iter().flatten().any(|earthwork| earthwork.kind == EarthworkKind::DryDitch)
        {
            self.link(a, b, LaneId::SCRAMBLE, self.going.rough);
        }
    }

    /// The nearest ground spot within `radius_m` that `wanted` accepts, with nothing built between it and `point`
    /// except what `point` itself lies in.
    pub(super) fn ground_by(
        &self,
        castle: &Castle,
        point: DVec2,
        radius_m: f64,
        wanted: impl Fn(DVec3) -> bool,
    ) -> Option<SpotId> {
        let in_reach = |spot: &Spot| spot.is_ground() && spot.plan().distance(point) <= radius_m && wanted(spot.at);
        let cells = || self.lattice.cells_in(Bounds::of([point]).grown(radius_m));
        let mut near: Vec<usize> = cells().filter(|&cell| in_reach(&self.spots[cell])).collect();
        near.sort_by(|&a, &b| self.spots[a].plan().distance(point).total_cmp(&self.spots[b].plan().distance(point)));
        let open = |&cell: &usize| {
            let target = self.spots[cell].plan();
            let mut between = [cell, self.lattice.cell(point)].into_iter().flat_map(|cell| &self.pieces_near[cell]);
            between.all(|&piece| {
                let footprint = &castle.piece(piece).footprint;
                !footprint.meets_segment(point, target) || footprint.signed_distance(point) < 0.05
            })
        };
        near.into_iter().find(open).map(SpotId::at)
    }
}
