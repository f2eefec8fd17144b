//! A convex ring of wall with floors in it: a tower, a keep, a house.
//!
//! A [`Shell`] is drawn up first, with its doorways and its stair well. Raising it makes the walls, floors and stairs,
//! and what is [`Raised`] can then be given doors, slits and battlements.

mod crown;
mod doors;
mod lights;
mod raise;
mod stairs;

use escalade_base::least;
use escalade_castle::{Block, End, Material, PartId, Piece, STOREY_M};
use escalade_terrain::geometry::{convex, distance_to_segment, outward};
use escalade_terrain::{DVec2, Polygon};
use escalade_tradition::Label;

use crate::berth::Berth;
use crate::mason::{DOOR_WIDTH_M, Gap, Leaf};
use crate::solid::{long_axis, place};
pub use doors::{SILL_M, storey_reached};
pub use lights::Lights;
pub use raise::Raised;
pub use stairs::Well;

pub struct Shell<'a> {
    pub piece: &'a Piece,
    pub outline: Polygon,
    pub inner: Polygon,
    pub material: Material,
    pub thickness_m: f64,
    /// Men line up along it, and partitions stand across it.
    pub axis: DVec2,
    /// How far to the left of the middle the partitions have their doors.
    pub doors_aside_m: f64,
    /// Of each floor from the lowest, and then of the top.
    pub levels: Vec<f64>,
    /// The top is a floor too.
    pub decked: bool,
    /// What is taken out of the walls.
    pub hollows: Vec<Block>,
    /// The places that a stair or a cell must keep out of.
    pub clear: Vec<Berth>,
    pub well: Option<Well>,
    entries: Vec<(Entry, Doorway)>,
}

/// The rooms of one storey, in order along the shell's axis.
#[derive(Clone)]
pub struct Storey {
    pub rooms: Vec<Label>,
    /// Where each partition crosses the axis, measured from the origin.
    pub partitions: Vec<f64>,
    /// The room that the others open off.
    pub main: usize,
}

impl Storey {
    pub fn undivided(room: Label) -> Storey {
        Storey { rooms: vec![room], partitions: Vec::new(), main: 0 }
    }
}

/// A way in from the ground, or from a floor that is built already.
#[derive(Clone, Copy)]
pub struct Entry {
    pub from: End,
    pub level_m: f64,
    /// On or near the outer face.
    pub at: DVec2,
    pub inward: DVec2,
    pub leaf: Option<Leaf>,
}

impl Entry {
    /// Through a door, from a floor.
    pub fn door(floor: PartId, level_m: f64, at: DVec2, inward: DVec2, leaf: Leaf) -> Entry {
        Entry { from: End::Floor(floor), level_m, at, inward, leaf: Some(leaf) }
    }
}

/// A gap in a shell's wall.
#[derive(Clone, Copy)]
pub struct Doorway {
    pub gap: Gap,
    /// Its place in the shell's levels.
    pub storey: usize,
}

impl Doorway {
    /// Where a man stands just inside it.
    pub fn within(self) -> DVec2 {
        self.gap.sill.truncate() + self.gap.inward * self.gap.reach_m
    }
}

/// The levels of storeys of about the usual height, from the lowest floor to the top.
pub fn storeys(base_m: f64, top_m: f64) -> Vec<f64> {
    let count = ((top_m - base_m) / STOREY_M).round().max(1.0);
    (0..=count as u32).map(|storey| base_m + (top_m - base_m) * f64::from(storey) / count).collect()
}

impl<'a> Shell<'a> {
    /// A shell with a roof to come.
    pub fn new(piece: &'a Piece, outline: Polygon, material: Material, thickness_m: f64, levels: Vec<f64>) -> Self {
        Shell {
            piece,
            inner: outline.offset(-thickness_m),
            axis: long_axis(&outline),
            outline,
            material,
            thickness_m,
            levels,
            doors_aside_m: 0.0,
            decked: false,
            hollows: Vec::new(),
            clear: Vec::new(),
            well: None,
            entries: Vec::new(),
        }
    }

    #[must_use]
    pub fn with_deck(self) -> Self {
        Shell { decked: true, ..self }
    }

    pub fn top_m(&self) -> f64 {
        self.levels[self.levels.len() - 1]
    }

    /// How many storeys it has, without the deck.
    pub fn storey_count(&self) -> usize {
        self.levels.len() - 1
    }

    pub fn is_entered_at(&self, storey: usize) -> bool {
        self.entries.iter().any(|(_, doorway)| doorway.storey == storey)
    }

    /// Cuts a doorway at one of the levels.
    pub fn pierce(&mut self, at: DVec2, inward: DVec2, storey: usize) -> Doorway {
        let toward_middle = (self.outline.centroid() - at).normalize_or(inward);
        let faces =
            |way: DVec2| Some((way, convex::span(&self.outline, at, way)?.0, convex::span(&self.inner, at, way)?.0));
        let (inward, outer_m, inner_m) =
            faces(inward).or_else(|| faces(toward_middle)).unwrap_or((inward, 0.0, self.thickness_m));
        let sill = place(at + inward * outer_m.midpoint(inner_m), self.levels[storey]);
        let doorway = Doorway { gap: Gap::doorway(sill, inward, inner_m - outer_m), storey };
        self.hollows.push(doorway.gap.hollow());
        self.clear.push(Berth::new(doorway.within(), inward, DOOR_WIDTH_M, DOOR_WIDTH_M));
        doorway
    }

    /// Makes a doorway on the first floor that is not below the entry, if steps can reach that.
    pub fn admit(&mut self, entry: Entry) {
        let floors = &self.levels[..self.storey_count() + usize::from(self.decked)];
        if let Some(storey) = storey_reached(floors, entry.level_m) {
            let doorway = self.pierce(entry.at, entry.inward, storey);
            self.entries.push((entry, doorway));
        }
    }

    /// A door from the ground: square to a flat wall, and toward the middle at a corner or on a curve.
    pub fn admit_from_ground(&mut self, at: DVec2, leaf: Leaf) {
        let edge = least(self.outline.edges(), |&(a, b)| distance_to_segment(at, a, b));
        let jamb_m = self.thickness_m + DOOR_WIDTH_M / 2.0 - 0.05;
        let flat = edge.filter(|(a, b)| a.distance(at).min(b.distance(at)) >= jamb_m);
        let inward = flat.map_or((self.outline.centroid() - at).normalize_or(DVec2::X), |(a, b)| -outward(a, b));
        self.admit(Entry { from: End::Ground, level_m: self.piece.base_m, at, inward, leaf: Some(leaf) });
    }
}
