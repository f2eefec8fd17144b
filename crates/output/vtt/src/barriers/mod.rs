//! What stops a token or its sight on one floor.
//!
//! The blocks that the picture shows as wall are joined into one solid, and the walls are its faces. Doors and slits
//! are hung across the gaps in it. Only then are the faces thinned, so that each keeps a corner where a door meets it.

mod cut;
mod edges;
mod ring;

use escalade_castle::{Castle, DoorKind, PartId};
use escalade_map::Frame;
use escalade_terrain::{Bounds, DVec2, Polygon, Region, dvec2};

use cut::Cut;
use ring::{Ring, SHORTEST};

/// How far from a wall a door may end, and still be hung on it.
const REACH: f64 = 0.35;
/// Tabletops grow slow with more.
pub(crate) const MOST_SEGMENTS: usize = 4999;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Barriers {
    /// Polylines. One that is closed repeats its first point.
    pub walls: Vec<Vec<DVec2>>,
    pub openings: Vec<Opening>,
    /// Battlements and sheer drops, which stop a token and not its sight.
    pub edges: Vec<[DVec2; 2]>,
}

/// What fills a gap in the walls. Each end is exactly a corner of the wall beside it, if one stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    pub kind: OpeningKind,
    pub ends: [DVec2; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OpeningKind {
    Door {
        part: PartId,
        kind: DoorKind,
    },
    /// At the outer end of a recess, `depth` squares long, in the wall.
    Slit {
        depth: f64,
    },
    Window,
}

impl Barriers {
    /// With no `slits`, the walls run on unbroken past slits and windows. So they do where those would make too many
    /// segments: each costs several, and a grand castle has hundreds.
    pub fn of(castle: &Castle, storey: i8, frame: &Frame, slits: bool) -> Barriers {
        let barriers = Barriers::traced(castle, storey, frame, slits);
        if slits && barriers.segments() > MOST_SEGMENTS {
            Barriers::traced(castle, storey, frame, false)
        } else {
            barriers
        }
    }

    fn traced(castle: &Castle, storey: i8, frame: &Frame, slits: bool) -> Barriers {
        let picture = Bounds { min: DVec2::ZERO, max: dvec2(frame.squares[0].into(), frame.squares[1].into()) };
        let mut cut = Cut::through(castle, storey);
        // On the ground there is nowhere to fall.
        let edges = if storey > 0 { edges::of(castle, storey, &cut.solids) } else { cut.parapets.clone() };
        if slits {
            cut.open_slits();
        }
        let in_squares = |ring: &Polygon| Polygon::new(ring.points().iter().map(|&point| frame.point(point)));
        let in_squares = |solid: &Region| solid.map_rings(in_squares);
        let solids = Region::intersection(&cut.solids.iter().map(in_squares).collect::<Vec<_>>(), &[picture.into()]);
        let mut rings: Vec<Ring> = solids.iter().flat_map(|solid| Ring::round(solid, picture)).collect();

        let shown = |ends: [DVec2; 2], least| clipped(ends.map(|end| frame.point(end)), picture, least);
        let mut openings: Vec<Opening> = cut
            .openings
            .iter()
            .filter_map(|opening| Some(Opening { ends: shown(opening.ends, SHORTEST)?, ..*opening }))
            .collect();
        for (number, end) in openings.iter().flat_map(|opening| opening.ends).enumerate() {
            let near = rings.iter_mut().filter_map(|ring| Some((ring.distance_within(end, REACH)?, ring)));
            if let Some((_, ring)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
                ring.hang(number, end);
            }
        }
        rings.retain(|ring| !ring.is_a_post());
        for ring in &mut rings {
            ring.thin();
            ring.hangings().for_each(|(number, corner)| openings[number / 2].ends[number % 2] = corner);
        }
        openings.retain(|opening| opening.ends[0] != opening.ends[1]);
        Barriers {
            walls: rings.iter().flat_map(Ring::walls).collect(),
            openings,
            edges: edges.into_iter().filter_map(|ends| shown(ends, 0.001)).collect(),
        }
    }

    /// How many straight lengths a tabletop will make of them.
    pub fn segments(&self) -> usize {
        self.walls.iter().map(|wall| wall.len() - 1).sum::<usize>() + self.openings.len()
    }
}

/// What lies within the picture, unless that is shorter than `least`.
fn clipped([from, to]: [DVec2; 2], picture: Bounds, least: f64) -> Option<[DVec2; 2]> {
    let [at_min, at_max] = [picture.min, picture.max].map(|side| (side - from) / (to - from));
    let (enters, leaves) = (at_min.min(at_max).max_element().max(0.0), at_min.max(at_max).min_element().min(1.0));
    let at = |share: f64| escalade_terrain::geometry::to_mm(from.lerp(to, share).clamp(picture.min, picture.max));
    ((leaves - enters) * from.distance(to) >= least).then(|| [at(enters), at(leaves)])
}
