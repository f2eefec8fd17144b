//! Floors, with their flagstones or boards.

use escalade_castle::{Castle, Floor, FloorKind, Material, Part, RoomUse};
use escalade_scenery::on_floor;
use escalade_terrain::DVec2;
use escalade_terrain::geometry::reach;

use super::Easel;
use crate::draw::shapes::{chord, swept};
use crate::draw::{Pen, SHADOW, Tone};
use crate::things;

/// How a floor is laid: in courses along its axis, each of pieces end to end.
struct Laying {
    joint: Pen,
    course_m: f64,
    piece_m: f64,
}

const FLAGS: Laying = Laying { joint: Pen::Joint, course_m: 0.75, piece_m: 1.1 };
const BOARDS: Laying = Laying { joint: Pen::Plank, course_m: 0.3, piece_m: 3.2 };

impl Easel<'_> {
    pub(super) fn floor(&mut self, castle: &Castle, part: &Part, floor: &Floor) {
        if !self.cut.shows_floor(floor) {
            return;
        }
        let is_open = matches!(floor.kind, FloorKind::Walk | FloorKind::Deck);
        let (pen, laying) = match (floor.room.as_ref().map(|room| room.purpose), part.material) {
            (Some(RoomUse::Garden), _) => (Pen::Turf, None),
            (Some(RoomUse::Lists), _) => (Pen::Sand, None),
            (_, Material::Earth) => (Pen::Earth, None),
            (_, Material::Timber) => (Pen::Boards, Some(BOARDS)),
            _ => (if is_open { Pen::Paving } else { Pen::Flags }, Some(FLAGS)),
        };
        let outline = floor.outline.points();
        self.layers.at_height(floor.level_m).pen(pen).polygon(outline);
        let is_hung = floor.thickness_m > 0.0 && is_open;
        if is_hung || floor.kind == FloorKind::Court {
            self.layers.pen(Pen::Outline).polygon(outline);
        }
        if is_hung {
            self.shadows.pen(Pen::Shadow).polygon(&swept(outline, SHADOW * (floor.level_m - self.piece.base_m)));
        }
        let is_shown_whole = floor.kind.is_open() || !self.options.part_ids || self.cut_m.is_finite();
        if !is_shown_whole {
            return;
        }
        // A timber walk's boards lie across it.
        let is_across = part.material == Material::Timber && floor.kind == FloorKind::Walk;
        match laying {
            Some(laying) => self.lay(outline, if is_across { floor.axis.perp() } else { floor.axis }, &laying),
            None => _ = self.layers.pen(Pen::Dust).polygon(outline),
        }
        for standing in on_floor(castle, part, self.options.players) {
            things::draw(self.layers.at_height(floor.level_m + 0.25), &standing, self.palette);
        }
        if !self.cut.is_over(floor.level_m) {
            self.sink(&floor.outline, floor.level_m + 0.25);
        }
    }

    fn lay(&mut self, outline: &[DVec2], axis: DVec2, laying: &Laying) {
        let coarser = (self.canvas.view.metres(4.2) / laying.course_m).max(1.0);
        let (least, most) = reach(outline, axis.perp());
        let courses = ((most - least) / (laying.course_m * coarser)).round().clamp(1.0, 500.0);
        let (breadth, mut stream) = ((most - least) / courses, self.canvas.chance_at(outline[0]));
        let span = |across: f64| chord(outline, axis.perp() * across, axis);
        let at = |along: f64, across: f64| axis * along + axis.perp() * across;
        for course in 0..courses as u32 {
            let (near, far) = (least + breadth * f64::from(course), least + breadth * f64::from(course + 1));
            let (Some(first), Some(second)) = (span(near + 0.01), span(far - 0.01)) else { continue };
            if course > 0 {
                self.layers.pen(laying.joint).segment(at(first.0, near), at(first.1, near));
            }
            let (mut from, end) = (first.0.max(second.0), first.1.min(second.1));
            while from < end {
                let to = (from + laying.piece_m * coarser * stream.between(0.55, 1.45)).min(end);
                if to < end - 0.2 {
                    self.layers.pen(laying.joint).segment(at(to, near), at(to, far));
                }
                let tone = Tone::of(stream.between(-1.0, 1.0));
                if coarser == 1.0 && tone.is_marked() {
                    let corners = [at(from, near), at(to, near), at(to, far), at(from, far)];
                    self.layers.pen(Pen::Mottle(tone.is_dark())).polygon(&corners);
                }
                from = to;
            }
        }
    }
}
