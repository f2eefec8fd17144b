//! What covers each building, as a tile that fades when a token goes under it.

use std::collections::BTreeSet;

use escalade_base::Result;
use escalade_castle::{Castle, FloorKind, Form, Piece};
use escalade_map::{BattleMap, FROM_ABOVE, Frame, JPEG_QUALITY, Options};
use escalade_terrain::{Bounds, DVec2, Polygon};

use super::art;
use super::folder::Folder;

/// From a deck to the outer face of its battlements.
const PARAPET_M: f64 = 0.6;

pub struct Roof {
    pub path: String,
    /// In the scene's squares.
    pub bounds: Bounds,
    /// Those at which it has something under it.
    pub storeys: BTreeSet<i8>,
}

pub fn all(castle: &Castle, frame: &Frame, pixels: u32, options: &Options, folder: &mut Folder) -> Result<Vec<Roof>> {
    let mut roofs = Vec::new();
    for piece in &castle.pieces {
        let (covers, storeys) = covered(castle, piece);
        let spread = Bounds::of(covers.iter().flat_map(Polygon::points).map(|&corner| frame.point(corner)));
        let (min, max) =
            (spread.min.floor().max(DVec2::ZERO), spread.max.ceil().min(frame.squares.map(f64::from).into()));
        if storeys.is_empty() || max.cmple(min).any() {
            continue;
        }
        let own = Frame { origin: frame.world(min), squares: (max - min).to_array().map(|side| side as u32), ..*frame };
        let outline = |cover: &Polygon| cover.points().iter().map(|&corner| own.point(corner)).collect();
        let jpeg = BattleMap::new(castle, FROM_ABOVE, &own, pixels, options)?.jpeg(JPEG_QUALITY);
        let tile = art::cut_out(&jpeg, own.squares, pixels, &covers.iter().map(outline).collect::<Vec<_>>());
        roofs.push(Roof {
            path: folder.keep(&format!("roofs/{}.svg", piece.id), tile),
            bounds: Bounds { min, max },
            storeys,
        });
    }
    Ok(roofs)
}

/// A piece's standing roofs and decks, and the storeys of its floors that lie under one.
fn covered(castle: &Castle, piece: &Piece) -> (Vec<Polygon>, BTreeSet<i8>) {
    let parts = || castle.parts_of(piece.id).filter(|part| part.stands());
    let covers = parts().filter_map(|part| match &part.form {
        Form::Roof(roof) => Some((roof.eaves.clone(), roof.eaves_m)),
        Form::Floor(deck) if deck.kind == FloorKind::Deck => Some((deck.outline.offset(PARAPET_M), deck.level_m - 1.0)),
        _ => None,
    });
    let covers: Vec<(Polygon, f64)> = covers.collect();
    let under = parts().filter_map(|part| part.floor()).filter(|floor| {
        floor.storey >= 0
            && covers.iter().any(|(it, top_m)| *top_m >= floor.level_m && it.contains(floor.outline.centroid()))
    });
    let storeys = under.map(|floor| floor.storey).collect();
    (covers.into_iter().map(|(outline, _)| outline).collect(), storeys)
}
