//! What stands on a table, in inches, for whoever sets it up.

use escalade_base::text::capitalised;
use escalade_battle::{State, TableGame, Tabletop};
use escalade_castle::{Door, DoorKind, End, FloorKind, Part, Piece, PieceKind, STOREY_M};
use escalade_document::{Block, Section, Text};
use escalade_lore::part_name;
use escalade_navgraph::{Foothold, INCH_M};
use escalade_terrain::geometry::{convex, reach};
use escalade_terrain::{DVec2, Polygon};

use super::terms::Game;

const UNDRAWN: &str = "The plan draws the doors to the ground. A door to the wall walk is where the walk meets the building, \
    and inner doors lie between its rooms.";

/// The towers, gates and buildings whose middles are on the table. The plan numbers them from 1.
pub(super) fn named_pieces(game: Game<'_>) -> impl Iterator<Item = &Piece> {
    let is_barbican = |piece: &Piece| matches!(piece.kind, PieceKind::Barbican { .. });
    let is_built = move |piece: &&Piece| piece.name.is_some() && (piece.strength().is_some() || is_barbican(piece));
    game.castle.pieces.iter().filter(is_built).filter(move |it| game.terms.top.frame.holds(it.footprint.centroid()))
}

fn inches(length: f64) -> Text {
    format!("{}″", length.round() + 0.0).into()
}

pub(super) fn measures(game: Game<'_>) -> Vec<Block> {
    let walls = game.site.field.footholds();
    let star =
        format!(" The star marks {}, at {}; Victory says what counts.", game.mark(), game.place(game.terms.top.mark));
    let notes = [
        (
            true,
            "A place is so many inches along the attacker's edge from his left, and so many in from that edge. Squares are 6″. A building is placed by its middle, and its long side is turned so many degrees anticlockwise from the attacker's edge. One with no number lies mostly off the table.",
        ),
        (!matches!(game.kind(), TableGame::Escalade | TableGame::Raid), &star),
        (
            game.castle.facts.rock_levels > 0,
            " A cliff is higher on the castle's side, and is passed only by a ramp, which is entered at its ends. All the red ground has a way to the wall.",
        ),
        (!walls.is_empty() && walls.iter().all(|wall| wall.hoarding.is_none()), " No lettered place has a hoarding."),
        (
            walls.iter().any(|wall| game.site.is_on_a_ledge(wall.id)),
            " A ledge needs no model: it is a place where a ladder stands steeply, with water or a cliff behind it, and it matters only when that ladder is pushed.",
        ),
    ];
    let notes: String = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
    let tables = [("places", "Where ladders go", places(game)), ("buildings", "Buildings", buildings(game))];
    let cards = tables.into_iter().filter_map(|(id, title, table)| {
        Some(Section { id: id.into(), title: title.into(), blocks: vec![table?], ..Default::default() })
    });
    [Block::Detail(notes.into()), Block::Cards(cards.collect())].into_iter().chain(doors(game)).collect()
}

fn places(game: Game<'_>) -> Option<Block> {
    let (frame, field) = (game.terms.top.frame, &game.site.field);
    let row = |wall: &Foothold| {
        let at = frame.inches(field.spot(wall.foot).plan());
        let storeys = (wall.height_m / STOREY_M).round().max(1.0).to_string();
        let notes = [(game.site.is_on_a_ledge(wall.id), "ledge"), (wall.hoarding.is_some(), "hoarding")];
        let notes = notes.iter().filter(|note| note.0).map(|note| note.1).collect::<Vec<_>>().join(", ");
        [Text::strong(Tabletop::letter(wall.id.index())), inches(at.x), inches(at.y), storeys.into(), notes.into()]
    };
    let walls = field.footholds();
    (!walls.is_empty()).then(|| Block::table(["", "Along", "In", "Storeys", ""], walls.iter().map(row)))
}

fn buildings(game: Game<'_>) -> Option<Block> {
    const ROUND_SIDES: usize = 12;
    let frame = game.terms.top.frame;
    let row = |(piece, number): (&Piece, u32)| {
        let plan = Polygon::hull(piece.footprint.points().iter().map(|&corner| frame.inches(corner)));
        let (way, depth) = convex::breadth(&plan);
        let ((near, far), at) = (reach(plan.points(), way), frame.inches(piece.footprint.centroid()));
        let size = [far - near, depth, piece.height_m / INCH_M].map(|side| side.round().to_string()).join("×");
        let turned = (DVec2::X.angle_to(way).to_degrees() / 5.0).round().rem_euclid(36.0) as u32 * 5;
        let is_round = plan.points().len() >= ROUND_SIDES && far - near < 1.1 * depth;
        let turned = if is_round { "round".into() } else { format!("{turned}°") };
        let name = Text::strong(format!("{number} ")) + capitalised(piece.name.as_deref().unwrap_or_default());
        [name, inches(at.x), inches(at.y), (size + "″").into(), turned.into()]
    };
    let heads = ["", "Along", "In", "L×W×H", "Turn"];
    named_pieces(game).next().map(|_| Block::table(heads, named_pieces(game).zip(1..).map(row)))
}

/// Each gate that is shut at the start has a row, and the small doors one for each strength.
fn doors(game: Game<'_>) -> Option<Block> {
    let (site, start) = (game.site, State::new(game.setup, game.site.parts()));
    let row = |door: &Part, name: String, place: String| {
        let (men, score) = (site.room_to_hack(door.id), site.hack_score(door.id).unwrap_or_default());
        let left = door.hit_points - start.parts[door.id.index()].damage;
        let width = format!("{}″", men / site.battle_rules.hack_men.max(1));
        [capitalised(&name), place, width, men.to_string(), format!("{score}+"), left.to_string()]
    };
    let (mut gates, mut small) = (Vec::new(), Vec::<(Vec<String>, [String; 6])>::new());
    for (part, door, middle) in game.shut_doors() {
        if matches!(door.kind, DoorKind::Gate | DoorKind::Portcullis) {
            gates.push(row(part, part_name(game.castle, part.id), game.place(middle)));
        } else if let Some((_, number)) = named_pieces(game).zip(1..).find(|(piece, _)| piece.id == part.piece) {
            let (row, number) = (row(part, door_name(game, door).into(), String::new()), number.to_string());
            let nth = small.iter().position(|(_, other)| *other == row).unwrap_or_else(|| {
                small.push((Vec::new(), row));
                small.len() - 1
            });
            if !small[nth].0.contains(&number) {
                small[nth].0.push(number);
            }
        }
    }
    let small = small.into_iter().map(|(numbers, mut row)| {
        row[1] = format!("building {}", numbers.join(", "));
        row
    });
    let rows: Vec<_> = gates.into_iter().chain(small).map(|row| row.map(Text::from)).collect();
    let heads = ["", "Where", "Wide", "Figures who hack", "A point on", "Broken at"];
    (!rows.is_empty()).then(|| {
        Block::section("doors", "Shut gates and doors", vec![Block::table(heads, rows), Block::Detail(UNDRAWN.into())])
    })
}

fn door_name(game: Game<'_>, door: &Door) -> &'static str {
    let is_a_walk = |end: &End| matches!(*end, End::Floor(part) if game.site.part(part).floor().is_some_and(|it| it.kind == FloorKind::Walk));
    match door.kind {
        DoorKind::Bars => "bars",
        _ if door.way.ends.contains(&End::Ground) => "doors to the ground",
        _ if door.way.ends.iter().any(is_a_walk) => "doors to the wall walk",
        _ => "inner doors",
    }
}
