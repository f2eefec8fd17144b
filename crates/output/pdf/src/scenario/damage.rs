//! A box for each part of the defences that a siege may break, and a plan that says which is which.

use escalade_base::Result;
use escalade_castle::{Castle, DoorKind, Form, Part, Piece, PieceKind, STOREY_M};
use escalade_lore::prose::Compass;
use escalade_map::{Look, Options};
use escalade_terrain::{Bounds, DVec2, Polygon, dvec2};

use crate::colour::{FAINT, RED, WASH, WHITE};
use crate::flow::{Flow, Strip};
use crate::page::{HAIRLINE_MM, Mark, fitted, rectangle};
use crate::picture::Graphic;
use crate::run::Style;

const BOX_MM: DVec2 = dvec2(19.3, 9.0);
const LABEL: Style = Style::points(7.0);
const HOW: &str = "Each box is one part, with its hit points. Write the damage beside them, and cross the box out when \
    the part falls. Storeys count from 0, at the ground; a storey falls with the one under it. Lengths of wall are \
    numbered in red on the plan, and the rest as on the map.";

pub fn lay(flow: &mut Flow, castle: &Castle, shown: &Options) -> Result<()> {
    let lengths: Vec<&Piece> = castle.pieces.iter().filter(|piece| piece.length().is_some()).collect();
    flow.paragraph(&HOW.into());
    let plan = plan(castle, &lengths, shown, flow.room * dvec2(1.0, 0.88))?;
    flow.strips.push(plan);
    for entry in castle.key().iter().filter(|entry| is_a_strong_point(entry.piece)) {
        flow.heading(&format!("{}  {}", entry.number, entry.name), "", 2);
        flow.cells(boxes(castle, entry.piece, ""), BOX_MM);
    }
    for ward in &castle.wards {
        let own = lengths.iter().zip(1..).filter(|(piece, _)| piece.ward == Some(ward.id));
        flow.heading(&format!("Walls: {}", ward.name), "", 2);
        flow.cells(own.flat_map(|(piece, number)| boxes(castle, piece, &format!("W{number} "))).collect(), BOX_MM);
    }
    Ok(())
}

fn is_a_strong_point(piece: &Piece) -> bool {
    use PieceKind::{Barbican, Drawbridge, Gate, Keep, Tower};
    matches!(piece.kind, Tower { .. } | Gate(_) | Barbican { .. } | Drawbridge { .. } | Keep { .. })
}

fn boxes(castle: &Castle, piece: &Piece, prefix: &str) -> Vec<Vec<Mark>> {
    let named = castle.parts_of(piece.id).filter_map(|part| Some((part, name(piece, part)?)));
    named.map(|(part, name)| part_box(part, &format!("{prefix}{name}"))).collect()
}

/// None for a part that nobody batters.
fn name(piece: &Piece, part: &Part) -> Option<String> {
    /// A wall whose middle is nearer than this to its piece's goes right round it.
    const OFF_CENTRE_M: f64 = 1.0;
    let storey = |height_m: f64| ((height_m - piece.base_m) / STOREY_M).round().max(0.0);
    match &part.form {
        Form::Wall(wall) => {
            let storey = storey(wall.blocks.iter().map(|block| block.bottom_m).fold(f64::INFINITY, f64::min));
            let outline = Polygon::hull_of(wall.blocks.iter().map(|block| &block.outline));
            let way = outline.centroid() - piece.footprint.centroid();
            let has_side = piece.length().is_none() && way.length() > OFF_CENTRE_M;
            Some(if has_side { format!("{} {storey}", Compass::of(way)) } else { format!("storey {storey}") })
        }
        Form::Door(door) if door.kind == DoorKind::Door => Some(format!("door {}", storey(door.sill_m))),
        Form::Door(door) => Some(door.kind.to_string()),
        Form::Bridge(_) => Some("drawbridge".to_owned()),
        Form::Battlement(_) | Form::Floor(_) | Form::Stair(_) | Form::Roof(_) => None,
    }
}

/// Damage that the part has taken already is filled in.
fn part_box(part: &Part, name: &str) -> Vec<Mark> {
    let bounds = rectangle(DVec2::ZERO, BOX_MM);
    let mut marks = vec![
        Mark::Fill { bounds: rectangle(DVec2::ZERO, dvec2(BOX_MM.x, 3.4)), colour: WASH },
        LABEL.fit(name, BOX_MM.x - 2.0).starting(dvec2(1.0, 1.7)),
        Style::points(9.0).bold().set(&part.hit_points.to_string()).starting(dvec2(1.0, 6.2)),
        Mark::outline(bounds, HAIRLINE_MM, FAINT),
    ];
    if !part.stands() {
        marks.push(Mark::Line { points: vec![bounds.min, bounds.max], width: 0.4, colour: RED });
    } else if part.damage > 0 {
        marks.push(Style::points(9.0).coloured(RED).set(&format!("−{}", part.damage)).starting(dvec2(9.0, 6.2)));
    }
    marks
}

fn plan(castle: &Castle, lengths: &[&Piece], shown: &Options, room: DVec2) -> Result<Strip> {
    const UNITS_A_M: f64 = 6.0;
    const BEYOND_THE_WALL_MM: f64 = 2.4;
    let strong_points = castle.key().into_iter().filter(|entry| is_a_strong_point(entry.piece));
    let window =
        strong_points.clone().fold(castle.walled_bounds(), |all, entry| all.with(entry.piece.footprint.bounds()));
    let sheet =
        escalade_map::bare(castle, window.grown(10.0), UNITS_A_M, &Options { look: Look::Print, ..shown.clone() });
    let size = fitted(sheet.size, rectangle(DVec2::ZERO, room)).size();
    let bounds = rectangle(dvec2((room.x - size.x) / 2.0, 0.0), size);
    let place = |point: DVec2| bounds.min + sheet.view.point(point) / sheet.size * size;
    let mut marks = vec![Mark::Graphic { picture: Graphic::svg(&sheet.svg)?, bounds, turned: false }];

    let keyed =
        strong_points.map(|entry| (Style::points(9.0).bold(), entry.number, place(entry.piece.footprint.centroid())));
    let numbered = lengths.iter().zip(1..).filter_map(|(piece, number)| {
        let (length, middle) = (piece.length()?, piece.footprint.centroid());
        let (inner, outer) = (place(middle), place(middle + length.outward() * STOREY_M / 2.0));
        Some((
            Style::points(6.5).coloured(RED),
            number,
            outer + (outer - inner).normalize_or_zero() * BEYOND_THE_WALL_MM,
        ))
    });
    // Where the lengths are too close to number each, the rest are found by counting.
    let mut taken: Vec<Bounds> = Vec::new();
    for (style, number, at) in keyed.chain(numbered) {
        let run = style.set(&number.to_string());
        let size = dvec2(run.width() + 0.6, style.size_mm);
        let label = rectangle(at - size / 2.0, size);
        if !taken.iter().any(|other| other.meets(label)) {
            marks.extend([Mark::Fill { bounds: label, colour: WHITE }, run.centred(at)]);
            taken.push(label);
        }
    }
    Ok(Strip { height: size.y, marks, space: 3.0, ..Strip::default() })
}
