//! The display model: the whole castle on its ground, as one solid.

use escalade_base::{Fault, Result};
use escalade_castle::{Castle, DoorKind, Part, Piece, PieceKind};
use escalade_terrain::DVec3;

use super::casting::{Casting, Hollow, Mould, SEAM_M, prism};
use super::solid::Solid;
use super::{Bed, Item, Print, long_side_first};
use crate::scenery::{Relief, Setting, precinct, rocks};

const USUAL_MM: f64 = 180.0;
const LARGEST_MM: f64 = 2000.0;
/// The thinnest thing that will print.
const LEAST_MM: f64 = 0.6;
/// If that stands for more than this, merlons and doors are lost.
const COARSEST_M: f64 = 1.5;
const PLINTH_MM: f64 = 3.0;
const RELIEF_MM: f64 = 0.3;
/// The ground that is shown beyond the outermost work.
const VERGE_M: f64 = 8.0;
const GROUND_CELLS: f64 = 80.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Showpiece {
    /// The longer side of its base. None takes 180 mm, or the nearest size that suits the castle and the bed.
    pub size_mm: Option<f64>,
    pub bed: Option<Bed>,
}

impl Showpiece {
    pub fn of(self, castle: &Castle) -> Result<Print> {
        let bounds = precinct(castle, VERGE_M, |piece| !piece.is_outbuilding());
        let relief = Relief::new(Setting::of(castle), bounds, GROUND_CELLS, &[]);
        let (lowest, highest) = relief.carved_block(0.0, 0.0).extent();
        let size_m = bounds.size().extend(summit_m(castle).max(highest.z) - lowest.z);
        let mm_per_m = self.settled_mm(size_m)? / bounds.size().max_element();
        let mould = Mould { castle, least_m: LEAST_MM / mm_per_m, hollow: Hollow::None };
        let is_shown =
            |piece: &Piece| piece.footprint.offset(1.0).points().iter().all(|&corner| bounds.contains(corner));
        let all = castle.pieces.iter().zip(castle.parts_by_piece());
        let shown = all.filter(|(piece, _)| is_shown(piece) && !piece.is_vaults());
        let pieces = shown.map(|(piece, parts)| fused(mould, piece, &parts, 4.0 * RELIEF_MM / mm_per_m));
        let block = relief.carved_block(PLINTH_MM / mm_per_m, RELIEF_MM / mm_per_m);
        let ground = Solid::sum([Solid::of(&block), Solid::fused(&rocks(Setting::of(castle), bounds))]);
        let (min, max) = block.extent();
        let whole = Solid::sum([ground, Solid::sum(pieces)]).within(min, max.with_z(f64::MAX));
        let items = whole.lumps(0.0).into_iter().take(1);
        let items = items.map(|lump| Item::new(castle.name.clone(), &lump.warped(|point| point * mm_per_m))).collect();
        Ok(Print { title: castle.name.clone(), ratio: 1000.0 / mm_per_m, items, plates: Vec::new(), guide: None })
    }

    /// `size_m` is that of all that is modelled, less the plinth.
    fn settled_mm(self, size_m: DVec3) -> Result<f64> {
        let longest_m = size_m.truncate().max_element();
        let least_mm = (longest_m / COARSEST_M * LEAST_MM).ceil();
        let fitting = |bed: Bed| {
            let room_mm = long_side_first(bed.0) - DVec3::new(0.1, 0.1, PLINTH_MM + 2.0);
            ((room_mm / long_side_first(size_m)).min_element() * longest_m).floor()
        };
        let most_mm = self.bed.map_or(LARGEST_MM, fitting).min(LARGEST_MM);
        if least_mm > most_mm {
            return Err(Fault::new(
                format!("this castle needs {least_mm} mm to show its battlements, and the bed takes {most_mm} mm"),
                "give a larger bed, or cut it up as a kit",
            )
            .field("bed")
            .suggest("kit", Some(6)));
        }
        match self.size_mm {
            None => Ok(USUAL_MM.clamp(least_mm, most_mm)),
            Some(size_mm) if (least_mm..=most_mm).contains(&size_mm) => Ok(size_mm),
            Some(size_mm) if size_mm > most_mm => Err(Fault::new(
                match self.bed {
                    Some(bed) => format!("a model of {size_mm} mm does not fit a bed of {bed} mm"),
                    None => format!("a model of {size_mm} mm is too large to print whole"),
                },
                format!("ask for {most_mm} mm or less, or cut it up as a kit"),
            )
            .suggest("size", Some(most_mm))
            .field("kit")),
            Some(size_mm) => Err(Fault::new(
                format!("at {size_mm} mm this castle's battlements would be too thin to print"),
                format!("ask for {least_mm} mm or more"),
            )
            .suggest("size", Some(least_mm))),
        }
    }
}

/// It is founded `depth_m` below its level, and so reaches any road or water that is sunk beside it.
fn fused(mould: Mould, piece: &Piece, parts: &[&Part], depth_m: f64) -> Solid {
    let mut casting = Casting::default();
    if !matches!(piece.kind, PieceKind::Drawbridge { .. }) {
        casting.add([prism(&piece.footprint, piece.base_m - depth_m, piece.base_m - 2.0 * SEAM_M)]);
    }
    mould.cast(parts, &mut casting);
    let doors = casting.doors.drain(..).filter(|(kind, _)| *kind != DoorKind::Portcullis);
    casting.body.extend(doors.map(|(_, leaf)| leaf).chain(casting.roofs.drain(..)));
    casting.fused_body()
}

/// A height that nothing rises above.
fn summit_m(castle: &Castle) -> f64 {
    crate::bodies(castle).iter().flat_map(|body| &body.solids).map(|solid| solid.extent().1.z).fold(f64::MIN, f64::max)
}
