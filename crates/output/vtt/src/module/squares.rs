//! Finds each stair and token a square of its own. Places that come out are in the frame's squares.

use escalade_base::least;
use escalade_castle::{Castle, End, Form, PartId};
use escalade_map::Frame;
use escalade_terrain::{DVec2, Polygon, dvec2};

use super::contents::{Role, Token};
use crate::area::is_within;

/// How many squares from its place a thing may be put.
const REACH: i32 = 4;

/// A square in which a token goes from one storey to another.
pub struct Crossing {
    pub storeys: [i8; 2],
    pub at: DVec2,
}

#[derive(Clone)]
pub struct Squares<'a> {
    castle: &'a Castle,
    frame: Frame,
    taken: Vec<(i8, DVec2)>,
}

impl<'a> Squares<'a> {
    pub fn new(castle: &'a Castle, frame: Frame) -> Squares<'a> {
        Squares { castle, frame, taken: Vec::new() }
    }

    /// One for each stair, and for each way between wards that count their storeys from different levels.
    pub fn crossings(&mut self) -> Vec<Crossing> {
        let castle = self.castle;
        let standing = |id: PartId| castle.part(id).floor().filter(|_| castle.part(id).stands());
        let storey = |end| if let End::Floor(id) = end { standing(id).map(|floor| floor.storey) } else { Some(0) };
        let mut crossings = Vec::new();
        for part in castle.parts.iter().filter(|part| part.stands() || part.door().is_some()) {
            for way in part.ways() {
                let [Some(from), Some(to)] = way.ends.map(storey) else { continue };
                let (last, end) = (way.path.len() - 1, way.path[way.path.len() - 1].truncate());
                crossings.extend(match &part.form {
                    _ if from == to => None,
                    Form::Stair(stair) => self.cross([from, to], way.path[last - 1].truncate(), &stair.outline),
                    // Past the door, which must be opened first.
                    _ => self.cross([from, to], end, &Polygon::rectangle(end, DVec2::X, 0.8, 0.8)),
                });
            }
            let Some(floor) = part.floor() else { continue };
            for other in floor.joins.iter().filter_map(|&id| standing(id)).filter(|it| it.storey != floor.storey) {
                let seam = floor.outline.nearest_on_edge(other.outline.centroid());
                let about = Polygon::rectangle(seam, floor.axis, 0.2, 0.2);
                crossings.extend(self.cross([floor.storey, other.storey], seam, &about));
            }
        }
        crossings
    }

    /// It is off the grid if `within` holds the middle of no free square.
    fn cross(&mut self, storeys: [i8; 2], near: DVec2, within: &Polygon) -> Option<Crossing> {
        let aside = || {
            let (near, middle) = (self.frame.point(near), within.centroid());
            let corners = within.points().iter().map(|&corner| self.frame.point(middle.lerp(corner, 0.8)));
            least(corners.filter(|&at| self.is_free(&storeys, at)), |at| at.distance(near)).unwrap_or(near)
        };
        let at = self.nearest(&storeys, near, |at| within.signed_distance(at) < -0.05).unwrap_or_else(aside);
        self.taken.extend(storeys.map(|storey| (storey, at)));
        is_within(&self.frame, at).then_some(Crossing { storeys, at })
    }

    /// None if it is off the map.
    pub fn stand(&mut self, token: &Token) -> Option<DVec2> {
        let castle = self.castle;
        let floors = castle.parts.iter().filter(|part| part.stands()).filter_map(|part| part.floor());
        let floor = floors.filter(|it| it.storey == token.storey).find(|it| it.outline.contains(token.at));
        let things = floor.iter().flat_map(|floor| &floor.room).flat_map(|room| &room.furnishings);
        let things: Vec<Polygon> = things.filter(|it| !it.kind.is_flat()).map(|it| it.outline()).collect();
        let is_there = |at: DVec2| match floor {
            Some(floor) => floor.outline.signed_distance(at) < -0.1,
            None => {
                castle.ward_at(at).map(|ward| ward.id) == castle.ward_at(token.at).map(|ward| ward.id)
                    && !castle.pieces.iter().any(|piece| piece.footprint.contains(at))
            }
        };
        let is_clear = |at: DVec2| is_there(at) && !things.iter().any(|thing| thing.contains(at));
        let (storeys, own) = ([token.storey], self.frame.point(token.at));
        let at = match token.role {
            // The booklet's map has given it a square.
            Role::Foe => None,
            _ => self.nearest(&storeys, token.at, is_clear).or_else(|| self.nearest(&storeys, token.at, is_there)),
        };
        self.taken.push((token.storey, at.unwrap_or(own)));
        is_within(&self.frame, own).then(|| at.unwrap_or(own))
    }

    fn nearest(&self, storeys: &[i8], near: DVec2, suits: impl Fn(DVec2) -> bool) -> Option<DVec2> {
        let near = self.frame.point(near);
        let steps = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| dvec2(x.into(), y.into())));
        let shown = steps.map(|step| near.floor() + 0.5 + step).filter(|&at| is_within(&self.frame, at));
        least(shown.filter(|&at| self.is_free(storeys, at) && suits(self.frame.world(at))), |at| at.distance(near))
    }

    fn is_free(&self, storeys: &[i8], at: DVec2) -> bool {
        !self.taken.iter().any(|(storey, other)| storeys.contains(storey) && (*other - at).abs().max_element() < 0.99)
    }
}
