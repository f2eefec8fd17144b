//! What stands on a table, in inches, for whoever sets it up.

use escalade_base::text::capitalised;
use escalade_battle::{TableGame, Tabletop};
use escalade_castle::{Piece, PieceKind, STOREY_M};
use escalade_document::{Block, Text};
use escalade_navgraph::{Foothold, INCH_M};

use super::terms::Game;

/// The towers, gates and buildings whose middles are on the table. The plan numbers them from 1.
pub(super) fn named_pieces(game: Game<'_>) -> impl Iterator<Item = &Piece> {
    let is_barbican = |piece: &Piece| matches!(piece.kind, PieceKind::Barbican { .. });
    let is_built = move |piece: &&Piece| piece.name.is_some() && (piece.strength().is_some() || is_barbican(piece));
    game.castle.pieces.iter().filter(is_built).filter(move |it| game.terms.top.frame.holds(it.footprint.centroid()))
}

/// Whether a ladder there stands too steeply.
pub(super) fn is_on_a_ledge(game: Game<'_>, wall: &Foothold) -> bool {
    wall.causeway.is_some() || game.castle.facts.rock_levels > 0
}

pub(super) fn measures(game: Game<'_>) -> Vec<Block> {
    let (frame, field) = (game.terms.top.frame, &game.site.field);
    let inches = |length: f64| Text::from(format!("{}″", length.round() + 0.0));
    let place = |wall: &Foothold| {
        let at = frame.inches(field.spot(wall.foot).plan());
        let storeys = (wall.height_m / STOREY_M).round().max(1.0).to_string();
        let notes = [(is_on_a_ledge(game, wall), "ledge"), (wall.hoarding.is_some(), "hoarding")];
        let notes = notes.iter().filter(|note| note.0).map(|note| note.1).collect::<Vec<_>>().join(", ");
        [Text::strong(Tabletop::letter(wall.id.index())), inches(at.x), inches(at.y), storeys.into(), notes.into()]
    };
    let piece = |(piece, number): (&Piece, u32)| {
        let at = frame.inches(piece.footprint.centroid());
        let across = (piece.footprint.area().sqrt() / INCH_M).round();
        let name = Text::strong(format!("{number} ")) + capitalised(piece.name.as_deref().unwrap_or_default());
        [name, inches(at.x), inches(at.y), inches(across), inches(piece.height_m / INCH_M)]
    };
    let mut tables = Vec::new();
    if !field.footholds().is_empty() {
        tables.push((
            "places",
            "Where ladders go",
            Block::table(["", "Along", "In", "Storeys", ""], field.footholds().iter().map(place)),
        ));
    }
    if named_pieces(game).next().is_some() {
        tables.push((
            "buildings",
            "Buildings",
            Block::table(["", "Along", "In", "Wide", "High"], named_pieces(game).zip(1..).map(piece)),
        ));
    }
    let star = match game.kind() {
        TableGame::Escalade | TableGame::Raid => String::new(),
        _ => format!(" The star is {}, at {}.", game.mark(), game.place(game.terms.top.mark)),
    };
    let key = format!(
        "A place is so many inches along the attacker's edge from his left, and so many in from that edge. Squares are 6″. \
         Walls are grey and about 2″ thick, with a dashed outline where they are down; towers are darker, and have stairs \
         inside. Stairs are striped and shut doors are brown bars. Green is woods, blue is water, tan is a dry ditch, and a \
         heavy line is a cliff. Water is crossed only by the light brown crossings. Fine dots are caltrops, and brown ones \
         are spikes that point away from the wall.{star}"
    );
    let cards = tables.into_iter().map(|(id, title, table)| escalade_document::Section {
        id: id.into(),
        title: title.into(),
        blocks: vec![table],
        ..Default::default()
    });
    vec![Block::Detail(key.into()), Block::Cards(cards.collect())]
}
