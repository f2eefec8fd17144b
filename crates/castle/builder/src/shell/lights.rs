//! Arrow slits and windows.

use escalade_castle::RoomUse::{Cellar, Strongroom};
use escalade_castle::{Piece, PieceKind};
use escalade_terrain::geometry::outward;
use escalade_terrain::{DVec2, DVec3};

use super::Raised;
use crate::mason::{Mason, SLIT_HEIGHT_M};
use crate::rare::is_well_lit;

/// A slit that cannot be in the middle of its bay is tried this far to either side.
const SHIFTS_M: [f64; 3] = [0.0, 0.75, -0.75];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lights {
    /// Slits, with some windows in the better rooms high up.
    Slits,
    Windows,
}

impl Lights {
    fn apart_m(self) -> f64 {
        match self {
            Lights::Slits => 2.4,
            Lights::Windows => 3.0,
        }
    }
}

/// A stretch of wall with room for one opening.
struct Bay {
    /// Its middle, on the inner face.
    within: DVec2,
    outward: DVec2,
    width_m: f64,
}

impl Raised<'_> {
    /// Pierces each storey wherever its wall looks on the open air. `blind` says where its own piece is in the way.
    pub fn light(&self, mason: &mut Mason, lights: Lights, blind: impl Fn(DVec3) -> bool) {
        let (shell, plan) = (&self.shell, mason.plan);
        let around = shell.outline.bounds().grown(1.5);
        let stands_by = |other: &&Piece| {
            let flat = matches!(other.kind, PieceKind::Drawbridge { .. } | PieceKind::Garden | PieceKind::Tiltyard);
            other.footprint.bounds().meets(around) && other.id != shell.piece.id && !flat
        };
        let neighbours: Vec<&Piece> = plan.pieces.iter().filter(stands_by).collect();
        for storey in 0..self.storeys.len() {
            let height_m = shell.levels[storey] + SLIT_HEIGHT_M;
            for (nth, Bay { within, outward, width_m }) in self.bays(storey, lights).into_iter().enumerate() {
                let is_open = |&within: &DVec2| {
                    let before = within + outward * (shell.thickness_m + 0.5);
                    let hides = |other: &&Piece| height_m < other.top_m() + 2.0 && other.footprint.is_near(before, 0.3);
                    !blind(before.extend(height_m))
                        && !self.is_taken(storey, within, outward)
                        && !neighbours.iter().any(hides)
                        && (storey > 2 || plan.terrain.height_at(before) < height_m - 0.7)
                };
                let shifts = SHIFTS_M.into_iter().take(if lights == Lights::Slits && width_m > 2.3 { 3 } else { 1 });
                let Some(within) = shifts.map(|shift_m| within + outward.perp() * shift_m).find(is_open) else {
                    continue;
                };
                let floor = self.floor_at(storey, within);
                let room = mason.parts[floor.index()].floor().and_then(|floor| floor.room.as_ref());
                let window = match room.map(|room| room.purpose) {
                    Some(Strongroom | Cellar) => continue,
                    _ if lights == Lights::Windows => true,
                    Some(purpose) if is_well_lit(purpose) => height_m > shell.piece.base_m + 4.0 && nth % 2 == 0,
                    _ => false,
                };
                let mouth = within + outward * shell.thickness_m;
                mason.slit(self.wall_at(mouth.extend(height_m)), mouth, outward, shell.thickness_m, floor, window);
            }
        }
    }

    /// Round a curve they are staggered from one storey to the next.
    fn bays(&self, storey: usize, lights: Lights) -> Vec<Bay> {
        let mut bays = Vec::new();
        for (nth, (a, b)) in self.shell.inner.edges().enumerate() {
            let (length_m, outward) = (a.distance(b), outward(a, b));
            let count = if length_m < lights.apart_m() {
                f64::from((nth + storey).is_multiple_of(2) && length_m > 0.6)
            } else {
                (length_m / lights.apart_m()).floor()
            };
            let within = (0..count as u32).map(|bay| a.lerp(b, (f64::from(bay) + 0.5) / count));
            bays.extend(within.map(|within| Bay { within, outward, width_m: length_m / count }));
        }
        bays
    }

    /// Whether a doorway, the stair or a partition is in the way.
    fn is_taken(&self, storey: usize, within: DVec2, outward: DVec2) -> bool {
        let shell = &self.shell;
        let height_m = shell.levels[storey] + SLIT_HEIGHT_M;
        let mut hollows = shell.hollows.iter().filter(|hollow| (hollow.bottom_m..hollow.top_m).contains(&height_m));
        let in_wall = within + outward * shell.thickness_m / 2.0;
        hollows.any(|hollow| hollow.outline.is_near(in_wall, 0.55) || hollow.outline.is_near(within, 0.1))
            || self.storeys[storey].partitions.iter().any(|at_m| (within.dot(shell.axis) - at_m).abs() < 0.6)
    }
}
