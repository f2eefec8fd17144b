//! What a room's slits and windows really look on.

use escalade_base::{Stream, least};
use escalade_castle::{Part, Piece, Slit};
use escalade_terrain::geometry::{convex, distance_to_path};

use super::Detail;
use super::notice::Observer;
use crate::mention::blank;
use crate::prose::{Compass, the};
use crate::teller::Teller;
use crate::{Named, Place};

/// Doors and faces cannot be made out from further.
const NEAR_M: f64 = 60.0;
/// From this far above the ground there is a view over the country.
const LOFTY_M: f64 = 7.0;

impl Observer<'_> {
    /// From one of a floor's openings. `fellows` are all the parts of its piece.
    pub fn view(
        &self,
        teller: &mut Teller<'_>,
        floor: &Part,
        fellows: &[&Part],
        stream: &mut Stream,
    ) -> Option<Detail> {
        let walls = fellows.iter().filter_map(|part| part.wall());
        let mut slits: Vec<&Slit> = walls.flat_map(|wall| &wall.slits).filter(|slit| slit.floor == floor.id).collect();
        stream.shuffle(&mut slits);
        slits.into_iter().take(3).find_map(|slit| {
            let (deck, seen) = self.through(slit, floor)?;
            let opening = if slit.window { "window" } else { "slit" };
            teller.name("opening", format!("the {} {opening}", Compass::of(slit.outward)));
            teller.name("seen", seen);
            teller.seldom(&format!("view-{deck}"), stream)
        })
    }

    /// The deck for what is seen, and its name. None if it is a blank wall.
    fn through(&self, slit: &Slit, floor: &Part) -> Option<(&'static str, String)> {
        let (castle, mouth, way) = (self.castle, slit.mouth.truncate(), slit.outward);
        let end = mouth + way * NEAR_M;
        let sight_line = escalade_terrain::Bounds::of([mouth, end]);
        // What is much lower is looked over.
        let in_line = self.solid.iter().filter(|piece| {
            piece.id != floor.piece && piece.top_m() > slit.mouth.z - 3.0 && piece.footprint.bounds().meets(sight_line)
        });
        let met = in_line.filter_map(|piece| Some((*piece, convex::span(&piece.footprint, mouth, way)?.0)));
        let first = least(met.filter(|(_, off_m)| (0.0..NEAR_M).contains(off_m)), |(_, off_m)| *off_m);
        let yard = castle.ward_at(mouth + way * 4.0).filter(|_| first.is_none_or(|(_, off_m)| off_m > 12.0));
        match (first, yard) {
            (Some((piece @ Piece { name: Some(_), .. }, _)), _) => Some(("piece", Place::Piece(piece.id).name(castle))),
            (_, Some(ward)) => Some(("yard", the(&ward.name))),
            (Some(_), None) => None,
            (None, None) => Some(self.country(slit)),
        }
    }

    fn country(&self, slit: &Slit) -> (&'static str, String) {
        let (terrain, mouth) = (&self.castle.terrain, slit.mouth.truncate());
        let ahead = |distances: &'static [f64]| distances.iter().map(move |off_m| mouth + slit.outward * *off_m);
        let is_lofty = slit.mouth.z - terrain.height_at(mouth + slit.outward * NEAR_M) > LOFTY_M;
        let beyond = self.neighbours.iter().position(|it| it.bearing == Compass::of(slit.outward)).filter(|_| is_lofty);
        let is_road = |at| distance_to_path(at, &self.castle.approach().path) < 8.0;
        match beyond {
            Some(nth) => ("far", blank(Named::Neighbour(nth))),
            None if ahead(&[12.0, 24.0, 36.0, 48.0]).any(is_road) => ("road", "the road".into()),
            None if ahead(&[20.0, 50.0]).any(|at| terrain.ground.water_at(at).is_some()) => {
                ("water", "the water".into())
            }
            None if ahead(&[6.0, 10.0, 14.0]).any(|at| terrain.is_wet(at)) => ("water", "the moat".into()),
            None if ahead(&[90.0, 140.0]).any(|at| terrain.ground.woods.iter().any(|wood| wood.shape.contains(at))) => {
                ("wood", "the woods".into())
            }
            None => ("open", "open country".into()),
        }
    }
}
