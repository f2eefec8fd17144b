//! The key's signs on the map, and its rows in the margin.

use escalade_castle::{Castle, Form, Piece, PieceKind, STOREY_M, WardId};
use escalade_terrain::{DVec2, Polygon};

use super::{Captions, is_open};
use crate::built::{Section, cut_m};
use crate::draw::{Pen, about};
use crate::margin::{Row, Sign};
use crate::{Mark, MarkKind, Options};

impl Captions<'_> {
    /// The key's numbers: each on its piece, or beside one that it would hide.
    pub fn numbers(&mut self, is_shown: impl Fn(&Piece) -> bool, section: Section) {
        let mut entries = self.castle.key();
        entries.retain(|entry| is_shown(entry.piece));
        entries.sort_by(|a, b| b.piece.footprint.area().total_cmp(&a.piece.footprint.area()));
        for entry in entries {
            let (sign, footprint, heart) = (Sign::Number(entry.number), &entry.piece.footprint, heart(entry.piece));
            let room = -footprint.signed_distance(heart) * self.canvas.view.scale();
            let is_roomy = section.storey.is_none() && room > sign.size().x * 0.62;
            let is_within_keep = matches!(entry.piece.kind, PieceKind::Dungeon { .. } | PieceKind::Vaults(_));
            let places = if is_roomy || is_within_keep { Vec::new() } else { self.beside(footprint, heart, &sign) };
            self.sign(&sign, heart, Some(footprint), places);
        }
    }

    pub fn secrets(&mut self, options: &Options, section: Section) {
        for (sign, mark) in secrets(options, section.storey) {
            self.sign(&sign, mark.at, None, Vec::new());
        }
    }

    pub fn trip_steps(&mut self, options: &Options, section: Section) {
        let steps = trip_steps(self.castle, section, options).into_iter().map(|at| (Sign::TripStep, at));
        for (sign, at) in steps.chain(snares(self.castle, section, options)) {
            self.sign(&sign, at, None, Vec::new());
        }
    }

    /// Places on the picture that all but touch a footprint and hide nothing, the nearest to its heart first.
    fn beside(&self, footprint: &Polygon, heart: DVec2, sign: &Sign) -> Vec<DVec2> {
        let (view, radius_m) = (self.canvas.view, self.canvas.view.metres(sign.size().x / 2.0));
        let round = footprint.offset(radius_m * 1.25);
        let mut points: Vec<DVec2> =
            round.edges().flat_map(|(a, b)| [0.5, 0.2, 0.8, 0.0].map(|it| a.lerp(b, it))).collect();
        points.sort_by_key(|point| (point.distance(heart) * 2.0) as u32);
        let open = points.into_iter().filter(|&point| is_open(self.castle, point, radius_m * 1.1));
        open.take(8).map(|point| view.point(point)).collect()
    }

    /// Draws a sign at the first free one of `places`, or else as near to a point as it can. If it stands apart from
    /// the point, or from the shape that it names, a line leads there.
    fn sign(&mut self, sign: &Sign, point: DVec2, shape: Option<&Polygon>, places: Vec<DVec2>) {
        let (view, size) = (self.canvas.view, sign.size());
        let near = about(view.point(point), size.x * 0.3, 8).chain(about(view.point(point), size.x, 40));
        let Some(place) = self.placer.place(size, places.into_iter().chain(near)) else { return };
        let at = view.world(place);
        let end = shape.map_or(point, |shape| if shape.contains(at) { at } else { shape.nearest_on_edge(at) });
        let is_under_label = self.labels.iter().any(|label| label.bounds.contains(view.point(end)));
        if end.distance(at) > view.metres(size.x / 2.0) && !is_under_label {
            self.svg.path(Pen::Rule, self.canvas.path().segment(end, at));
        }
        self.labels.push(sign.draw(self.svg, place));
    }
}

/// A point well within a piece. A range round a bend may not hold its own centroid.
fn heart(piece: &Piece) -> DVec2 {
    let PieceKind::Range { back, depth_m, .. } = &piece.kind else { return piece.footprint.centroid() };
    let longest = back.windows(2).max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])));
    let middle =
        |leg: &[DVec2]| leg[0].midpoint(leg[1]) + (leg[1] - leg[0]).normalize_or_zero().perp() * *depth_m / 2.0;
    longest.map_or_else(|| piece.footprint.centroid(), middle)
}

/// Where the stairs that start from a section's storey have trip steps. From above, those out of doors.
fn trip_steps(castle: &Castle, section: Section, options: &Options) -> Vec<DVec2> {
    let marked = section.parts(castle).filter(|_| !options.players).filter_map(|part| {
        let Form::Stair(stair) = &part.form else { return None };
        let (piece, foot_m) = (castle.piece(part.piece), stair.way.path.first()?.z);
        let is_shown = match section.storey {
            Some(storey) => (0.0..STOREY_M).contains(&(cut_m(piece, storey) - foot_m)),
            None => matches!(piece.kind, PieceKind::Stair { .. }),
        };
        (stair.trip_step && is_shown).then(|| stair.outline.centroid())
    });
    marked.collect()
}

/// The secret doors and the traps of the vaults.
fn snares(castle: &Castle, section: Section, options: &Options) -> Vec<(Sign, DVec2)> {
    let is_shown =
        |piece: &Piece| !options.players && section.storey == Some(-1) && section.alone.is_none_or(|id| id == piece.id);
    let Some((piece, vaults)) = castle.vaults().filter(|it| is_shown(it.0)) else { return Vec::new() };
    let doors = castle.parts_of(piece.id).filter_map(|part| part.door()).filter(|door| door.secret);
    let traps = vaults.passages.iter().filter(|it| it.trap.is_some()).map(|it| (Sign::Secret("T".into()), it.middle()));
    doors.map(|door| (Sign::Secret("S".into()), door.leaf[0].midpoint(door.leaf[1]))).chain(traps).collect()
}

/// The marks on a storey, or all of them. A covert way has the same letter on every plan.
fn secrets(options: &Options, storey: Option<i8>) -> impl Iterator<Item = (Sign, &Mark)> {
    let mut letters = ('A'..='Z').cycle();
    let signed = options.marks.iter().filter(|_| !options.players).map(move |mark| match mark.kind {
        MarkKind::CovertWay => (Sign::Secret(letters.next().into_iter().collect()), mark),
        MarkKind::GuardPost => (Sign::Guard, mark),
    });
    signed.filter(move |(_, mark)| storey.zip(mark.storey).is_none_or(|(shown, own)| shown == own))
}

/// The key: the pieces that are shown, under their wards' names, and then the secrets.
pub fn rows(castle: &Castle, section: Section, options: &Options, is_shown: impl Fn(&Piece) -> bool) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut heading: Option<Option<WardId>> = None;
    for entry in castle.key().into_iter().filter(|entry| is_shown(entry.piece)) {
        if heading.replace(entry.piece.ward) != Some(entry.piece.ward) {
            let name = entry.piece.ward.map_or("Without the Walls", |ward| &castle.ward(ward).name);
            rows.push(Row::Heading(name.to_owned()));
        }
        rows.push(Row::Entry(Sign::Number(entry.number), entry.name.to_owned()));
    }
    let (posts, ways): (Vec<_>, Vec<_>) = secrets(options, section.storey).partition(|(sign, _)| *sign == Sign::Guard);
    let mut hidden: Vec<Row> = ways.into_iter().map(|(sign, mark)| Row::Entry(sign, mark.name.clone())).collect();
    let mut explain = |is_used: bool, sign, name: &str| hidden.extend(is_used.then(|| Row::Entry(sign, name.into())));
    let has_snares = !snares(castle, section, options).is_empty();
    explain(!posts.is_empty(), Sign::Guard, "Guard post");
    explain(!trip_steps(castle, section, options).is_empty(), Sign::TripStep, "Trip step");
    explain(has_snares, Sign::Secret("S".into()), "Secret door");
    explain(has_snares, Sign::Secret("T".into()), "Trap");
    if !hidden.is_empty() {
        rows.push(Row::Heading("Secrets".to_owned()));
        rows.append(&mut hidden);
    }
    rows
}
