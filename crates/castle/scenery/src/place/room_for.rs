//! Finds room for things on the ground, clear of the ways and of each other.

use std::f64::consts::TAU;

use escalade_base::Stream;
use escalade_castle::{Castle, End, Form, Furnishing, Part, PartId, PieceKind, Plot, PlotKind, Prop, Scenery};
use escalade_terrain::geometry::mm;
use escalade_terrain::{DVec2, EarthworkKind, Polygon};

use super::taken::Taken;
use super::trails::doorsteps;
use crate::{arranged, size_m};

const TRAIL_M: f64 = 1.5;
/// The radius of the ground that is kept clear for mustering, in a yard that is wide enough.
const MUSTER_M: f64 = 8.0;

pub struct Placer<'a> {
    pub castle: &'a Castle,
    pub scenery: Scenery,
    pub stream: Stream,
    /// What is built, the ways, and what has been placed.
    taken: Taken,
}

impl<'a> Placer<'a> {
    pub fn new(castle: &'a Castle, scenery: Scenery, stream: Stream) -> Placer<'a> {
        let mut taken: Vec<Polygon> = castle.pieces.iter().map(|piece| piece.footprint.clone()).collect();
        let roads = castle.roads.iter().map(|road| (&road.path, road.width_m + 0.6));
        for (path, width_m) in roads.chain(scenery.trails.iter().map(|trail| (trail, TRAIL_M))) {
            let legs =
                path.windows(2).map(|leg| (leg[0], leg[1], (leg[1] - leg[0]).normalize_or_zero() * width_m / 3.0));
            taken.extend(legs.map(|(from, to, beyond)| Polygon::strip(from - beyond, to + beyond, width_m)));
        }
        for piece in &castle.pieces {
            taken.extend(doorsteps(piece).map(|step| Polygon::rectangle(step.at + step.out * 0.3, step.out, 3.0, 2.4)));
            if let PieceKind::Gate(escalade_castle::Gate { axis, .. }) | PieceKind::Drawbridge { axis, .. } =
                &piece.kind
            {
                let beyond = (axis[1] - axis[0]).normalize_or_zero() * 5.0;
                taken.push(Polygon::strip(axis[0] - beyond, axis[1] + beyond, 4.5));
            }
        }
        // A gatehouse's side doors are among its parts, but not on its plan.
        for way in castle.parts.iter().filter_map(Part::door).map(|door| &door.way) {
            if let (End::Ground, [outside, next, ..]) = (way.ends[0], &way.path[..]) {
                let out = (*outside - *next).truncate().normalize_or(DVec2::X);
                taken.push(Polygon::rectangle(outside.truncate() + out * 0.3, out, 2.4, way.width_m + 0.6));
            }
        }
        let taluses = castle.parts.iter().flat_map(|part| match &part.form {
            Form::Wall(wall) => &wall.talus[..],
            _ => &[],
        });
        taken.extend(taluses.map(|talus| Polygon::hull(talus.line.iter().copied().chain(talus.foot()))));
        for ward in castle.wards.iter().filter(|_| !castle.facts.ruin) {
            let radius_m = (ward.outline.area().sqrt() / 8.0).min(MUSTER_M);
            taken.push(Polygon::regular(ward.muster, radius_m, 12, 0.0));
        }
        taken.extend(scenery.plots.iter().filter(|plot| plot.kind.is_field()).map(|plot| plot.outline.clone()));
        taken.extend(scenery.props.iter().filter(|prop| prop.floor.is_none()).filter_map(|prop| prop.thing.shelter()));
        Placer { castle, scenery, stream, taken: Taken::of(castle.terrain.ground.bounds(), taken) }
    }

    /// Gives each concern its own chance, so that a change in one place leaves the others as they were.
    pub fn turn_to(&mut self, concern: &str, nth: u64) {
        self.stream = self.castle.seed.stream("scenery").fork(concern).fork_nth(nth);
    }

    pub fn any_way(&mut self) -> DVec2 {
        DVec2::from_angle(self.stream.between(0.0, TAU))
    }

    /// A point of the disc about `middle`.
    pub fn near(&mut self, middle: DVec2, radius_m: f64) -> DVec2 {
        middle + self.any_way() * radius_m * self.stream.unit().sqrt()
    }

    /// Whether an outline lies on dry ground that is free and nearly level.
    fn has_room(&self, outline: &Polygon) -> bool {
        let (terrain, middle) = (&self.castle.terrain, outline.bounds().centre());
        if !terrain.ground.bounds().grown(-4.0).contains(middle) || self.taken.meets(outline) {
            return false;
        }
        let level_m = terrain.height_at(middle);
        outline.points().iter().chain([&middle]).all(|&point| {
            let earthwork = terrain.earthwork_at(point);
            let is_dry = match earthwork.map(|it| it.kind) {
                None => terrain.ground.water_at(point).is_none(),
                Some(kind) => matches!(kind, EarthworkKind::Yard | EarthworkKind::Terrace),
            };
            is_dry && (terrain.height_on(earthwork, point) - level_m).abs() < 0.2 + 0.22 * point.distance(middle)
        })
    }

    /// Puts down a kind or a group, if there is room.
    pub fn put(&mut self, name: &str, centre: DVec2, facing: DVec2) -> bool {
        self.put_sized(name, centre, facing, 1.0)
    }

    /// The same for a plant or a stone, which may be larger or smaller than usual.
    pub fn put_sized(&mut self, name: &str, centre: DVec2, facing: DVec2, scale: f64) -> bool {
        const APART_M: f64 = 0.12;
        let size_m = size_m(name) * scale + APART_M;
        let outline = Polygon::rectangle(centre, facing, size_m.y, size_m.x);
        let has_room = self.has_room(&outline);
        if has_room {
            self.taken.add(outline);
            self.force(name, centre, facing, scale, None);
        }
        has_room
    }

    /// Puts it down whatever is there.
    pub fn force(&mut self, name: &str, centre: DVec2, facing: DVec2, scale: f64, floor: Option<PartId>) {
        let things = arranged(name, centre, facing, self.castle.facts.wealth, &mut self.stream);
        let sized =
            |it: Furnishing| Furnishing { width_m: mm(it.width_m * scale), depth_m: mm(it.depth_m * scale), ..it };
        let ground = self.castle.terrain.ground.bounds();
        let things = things.into_iter().filter(|thing| ground.contains(thing.centre));
        self.scenery.props.extend(things.map(|thing| Prop { thing: sized(thing), floor, passing: false }));
    }

    /// Tries places about a point, further off each time. Gives the one that it took.
    pub fn put_near(&mut self, name: &str, middle: DVec2, radius_m: f64, facing: Option<DVec2>) -> Option<DVec2> {
        const TRIES: u32 = 24;
        (1..=TRIES).find_map(|attempt| {
            let at = self.near(middle, radius_m * (f64::from(attempt) / f64::from(TRIES)).sqrt());
            let facing = facing.unwrap_or_else(|| self.any_way());
            self.put(name, at, facing).then_some(at)
        })
    }

    /// Marks a rough round of ground.
    pub fn patch(&mut self, kind: PlotKind, middle: DVec2, radius_m: f64) {
        const CORNERS: u32 = 7;
        let corner = |nth: u32| {
            let way = DVec2::from_angle(TAU * f64::from(nth) / f64::from(CORNERS));
            ((middle + way * radius_m * self.stream.between(0.8, 1.2)) * 10.0).round() / 10.0
        };
        let outline = Polygon::new((0..CORNERS).map(corner));
        self.scenery.plots.push(Plot { kind, outline });
    }
}
