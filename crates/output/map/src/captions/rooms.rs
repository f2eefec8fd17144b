//! The names of rooms.

use escalade_castle::{Castle, Floor, Room, RoomUse};
use escalade_terrain::{Bounds, DVec2, dvec2};

use super::{Captions, block_size};
use crate::Options;
use crate::built::Section;
use crate::draw::{Face, Pen, about, box_at};

/// The sizes that a name is tried at, each with how far it may stray over the walls.
const SETTINGS: [(f64, f64); 5] = [(13.0, 0.0), (11.5, 0.0), (10.0, 0.0), (9.0, 1.2), (9.0, 4.0)];

impl Captions<'_> {
    /// Each room's name within it, as large as will fit, where it hides the least.
    pub fn rooms(&mut self, section: Section, options: &Options) {
        let view = self.canvas.view;
        let seen = |corners: &[DVec2]| Bounds::of(corners.iter().map(|&corner| view.point(corner)));
        let stairs = section.parts(self.castle).filter_map(|part| part.form.try_as_stair_ref());
        let stairs: Vec<_> = stairs.map(|stair| (stair, seen(stair.outline.points()))).collect();
        for (floor, room) in rooms(self.castle, section) {
            let is_locked = options.players && room.purpose == RoomUse::Strongroom;
            let (name, things) = if is_locked { ("Locked room", &[][..]) } else { (&*room.name, &*room.furnishings) };
            let (whole, middle) = (seen(floor.outline.points()), view.point(floor.outline.centroid()));
            let here = stairs.iter().filter(|(stair, bounds)| {
                bounds.meets(whole) && stair.way.path.iter().any(|point| (point.z - floor.level_m).abs() < 0.1)
            });
            let things = things.iter().map(|thing| seen(thing.outline().points()));
            let things: Vec<Bounds> = things.chain(here.map(|&(_, bounds)| bounds)).collect();
            for (size, stray_m) in SETTINGS {
                let lines = Face::Italic.at(size).wrap_whole(name, (whole.size().x * 0.75).min(size * 10.0));
                let size = block_size(&lines);
                let fits = |at: &DVec2| {
                    let corners =
                        [size, -size, dvec2(size.x, -size.y), dvec2(-size.x, size.y)].map(|it| *at + it / 2.0);
                    corners.iter().all(|&corner| floor.outline.signed_distance(view.world(corner)) <= stray_m)
                };
                let cost = |at: DVec2| {
                    let hidden = things.iter().map(|&thing| overlap(thing, box_at(at, size))).sum::<f64>();
                    hidden + 2.5 * at.distance(middle)
                };
                let step = (whole.size().min_element() / 12.0).max(4.0);
                let mut places: Vec<_> = about(middle, step, 5).map(|at| (cost(at), at)).collect();
                places.sort_by(|a, b| a.0.total_cmp(&b.0));
                let places = places.into_iter().map(|(_, at)| at).filter(fits);
                if self.block(&lines, Pen::Ink, places.map(|at| view.world(at))) {
                    break;
                }
            }
        }
    }
}

fn overlap(a: Bounds, b: Bounds) -> f64 {
    (a.max.min(b.max) - a.min.max(b.min)).max(DVec2::ZERO).element_product()
}

/// The rooms that a section cuts through.
pub fn rooms(castle: &Castle, section: Section) -> impl Iterator<Item = (&Floor, &Room)> {
    let floors = section.parts(castle).filter_map(|part| part.floor());
    floors
        .filter(move |floor| Some(floor.storey) == section.storey)
        .filter_map(|floor| Some((floor, floor.room.as_ref()?)))
}
