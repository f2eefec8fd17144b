//! What lies on the ground: fields, ruts, crags, the props, and the small things that only this picture is near enough
//! to show.

use escalade_base::Stream;
use escalade_castle::{PlotKind, PropSet, RoadKind};
use escalade_scenery::{Finish, Season, outdoors};
use escalade_terrain::{Climate, DVec2, EarthworkKind, Noise, Surface, dvec2};

use super::super::land::Survey;
use super::super::plane::Lattice;
use super::{FINE_M, Form, Scene, any_way};
use crate::draw::strayed;
use crate::ground::{Face, Scarp, stations};

/// Marks on the ground are painted before all else.
pub const LOW: f64 = -9e5;
/// Small things are left out where a pixel is wider than this.
const FINEST_M: f64 = 0.045;

impl Scene<'_> {
    pub fn outdoors(&mut self, survey: &Survey, samples: &Lattice, scarps: &[Scarp]) {
        let sample = |at: DVec2| {
            let cell = (samples.plane.point(at) - samples.first) / samples.cell_m + 0.5;
            let is_within =
                cell.min_element() >= 0.0 && cell.x < samples.columns as f32 && cell.y < samples.rows as f32;
            (is_within && survey.ground.grown(-3.0).contains(at))
                .then(|| cell.y as usize * samples.columns + cell.x as usize)
        };
        self.fields();
        self.ruts(|at| sample(at).is_some_and(|at| survey.paved[at] < 0.3 && survey.to_water[at] > 0.5));
        self.bridges();
        scarps.iter().filter(|scarp| scarp.face == Face::Rock).for_each(|scarp| {
            self.crag(scarp, |at| sample(at).is_some_and(|at| survey.bare[at] < 0.55));
        });
        outdoors(&self.castle.terrain, Some(self.castle), self.canvas.window).iter().for_each(|it| self.thing(it));
        let drifts = Noise::new(&self.canvas.stream, "litter", 17.0, 2);
        for (at, mut stream) in
            self.canvas.scatter(self.seen, 0.95).filter(|_| self.pixel_m < FINEST_M).collect::<Vec<_>>()
        {
            if let Some(here) = sample(at).filter(|&here| survey.paved[here] < 0.2 && survey.to_water[here] > -2.5) {
                self.litter(at, survey.to_water[here].into(), survey.bare[here].into(), drifts.at(at), &mut stream);
            }
        }
    }

    fn fields(&mut self) {
        for plot in self.castle.scenery().plots.iter().filter(|plot| plot.kind.is_field()) {
            let (corners, is_frozen) = (plot.outline.points(), self.palette.is_frozen());
            let (way, soil) = ((corners[1] - corners[0]).normalize_or(DVec2::X), self.palette.colour(Finish::Soil));
            let stamp =
                self.polygon(if plot.kind == PlotKind::Corn { Finish::Corn } else { Finish::Tilth }, corners, way, LOW);
            stamp.mark(0.95, 0.3).weathered(0.7, 0.0).fray = 0.6;
            (stamp.colours[1], stamp.snow) = (stamp.colours[1].lerp(soil * 0.8, 0.5), stamp.snow * 1.3);
            if plot.kind == PlotKind::Beans && !is_frozen {
                let rows = crate::draw::shapes::ruled(corners, way, 0.9);
                for ends in rows.map(|(from, to)| [from + way * 0.5, to - way * 0.5]) {
                    self.bar(Form::Rod, Finish::Greens, ends, 0.45, LOW + 1.0).mark(1.0, 0.0).shadowed(0.15).fray = 0.7;
                }
            }
        }
    }

    fn ruts(&mut self, is_soft: impl Fn(DVec2) -> bool) {
        const GAUGE_M: f64 = 1.45;
        let wander = Noise::new(&self.canvas.stream, "ruts", 14.0, 2);
        let is_carted = |kind| kind != RoadKind::Path && !self.castle.facts.ruin;
        for road in self.castle.roads.iter().filter(|road| is_carted(road.kind)).collect::<Vec<_>>() {
            let stations = stations(&road.path);
            for (side, cart) in [(-0.5, 0.0), (0.5, 0.0), (-0.5, 40.0), (0.5, 40.0)] {
                let rut =
                    |&(at, way): &(DVec2, DVec2)| at + way.perp() * (side * GAUGE_M + 0.55 * wander.at(at + cart));
                for ends in stations.windows(2).map(|leg| [rut(&leg[0]), rut(&leg[1])]) {
                    if self.seen.contains(ends[0]) && ends.into_iter().all(&is_soft) {
                        let depth = 0.42 + 0.4 * wander.at(ends[0] * 2.0 + cart + side) as f32;
                        self.bar(Form::Box, Finish::Soil, ends, 0.17, LOW + 2.0).mark(depth, 0.1).sunk().snow = 0.0;
                    }
                }
            }
        }
    }

    fn bridges(&mut self) {
        for earthwork in self.castle.terrain.earthworks.iter().filter(|it| it.kind == EarthworkKind::Bridge) {
            if let Surface::Slope { centre_line } = &earthwork.surface
                && let &[_, near, far, _] = &centre_line[..]
            {
                let half_m = -earthwork.shape.signed_distance(near.midpoint(far).truncate());
                self.bar(Form::Box, Finish::Planks, [near.truncate(), far.truncate()], 2.0 * half_m, near.z)
                    .inked(FINE_M);
            }
        }
    }

    /// Thin ledges that darken as they fall, under a lip of turf, with scree at the foot.
    fn crag(&mut self, scarp: &Scarp, is_grassy: impl Fn(DVec2) -> bool) {
        const LEDGE_M: f64 = 0.6;
        let moss = if self.palette.climate == Climate::Arid { 0.0 } else { 0.36 };
        for station in scarp.stations.iter().filter(|station| self.canvas.window.contains(station.rim)) {
            let (mut stream, (down, breadth_m)) =
                (self.canvas.chance_at(station.rim), station.fall.normalize_and_length());
            let (ledges, jut_m) = ((breadth_m / LEDGE_M).round().max(2.0), stream.between(-0.25, 0.3));
            for share in (0..ledges as u32).map(|ledge| (f64::from(ledge) + 0.3) / ledges) {
                let at = station.rim + station.fall * share + down * jut_m + down.perp() * stream.between(-0.4, 0.4);
                let half = dvec2(stream.between(0.85, 1.5), breadth_m / ledges * stream.between(0.7, 1.1));
                let top_m = station.top_m - station.drop_m * (share - 0.4 / ledges) - stream.between(0.05, 0.3);
                let axis = DVec2::from_angle(stream.between(-0.2, 0.2)).rotate(down.perp());
                self.rock(Finish::Rock, at, axis, half, top_m, &mut stream)
                    .toned(1.22 - share.sqrt() as f32 * 0.62)
                    .inked(FINE_M * 0.7)
                    .shadowed(0.3)
                    .weathered(0.9, moss);
            }
            if is_grassy(station.rim - down * 1.5) {
                let (at, size) = (station.rim - down * stream.between(0.2, 0.55), dvec2(2.3, 1.0));
                let lip = self.shape(Form::Heap, Finish::Grass, at, down.perp(), size, station.top_m + 0.3);
                (lip.fray, lip.snow) = (1.2, lip.snow * 2.0);
                lip.mark(0.95, 0.15);
            }
            for _ in 0..5 {
                let at = strayed(station.rim + station.fall + down * 2.2 * stream.unit().powi(2), 0.7, &mut stream);
                let (half, foot_m) =
                    (DVec2::splat(0.07 + 0.33 * stream.unit().powi(3)), station.top_m - station.drop_m);
                self.rock(Finish::Rock, at, down, half, foot_m + half.x, &mut stream).toned(0.8);
            }
        }
    }

    /// `drift` runs from -1 to 1, and changes slowly from place to place.
    fn litter(&mut self, at: DVec2, to_water: f64, bare: f64, drift: f64, stream: &mut Stream) {
        let (palette, draw) = (self.palette, stream.unit());
        let is_green = !palette.is_frozen() && palette.climate != Climate::Arid;
        let blooms = match palette.ambience.season {
            _ if !is_green || self.castle.look.props.contains(&PropSet::Grim) => 0.0,
            Season::Spring => 0.5,
            Season::Summer => 0.25,
            _ => 0.0,
        };
        if to_water < -0.5 {
            if !palette.is_frozen() && draw < drift * 0.9 {
                for _ in 0..stream.whole(2, 5) {
                    let (at, size) = (strayed(at, 0.4, stream), DVec2::splat(stream.between(0.14, 0.3)));
                    self.small(Form::Heap, Finish::Greens, at, any_way(stream), size)
                        .toned(stream.between(0.75, 1.15) as f32);
                }
            }
        } else if to_water < 0.7 {
            if bare < 0.6 && draw < 0.25 + drift * 1.2 {
                self.tuft(if is_green { Finish::Greens } else { Finish::Straw }, at, 0.62, stream);
            }
        } else if draw < 0.02 + bare * 0.05 {
            let half = dvec2(1.0, 0.75) * (0.05 + 0.16 * stream.unit().powi(3));
            self.rock(Finish::Rock, at, any_way(stream), half, LOW + 3.0, stream).inked(0.006).mark(1.0, 0.0).slope =
                glam::Vec2::ZERO;
        } else if bare > 0.8 && draw > 0.72 && !self.castle.facts.ruin {
            self.prints(at, stream);
        } else if bare > 0.6 && draw < drift.abs() * 0.7 && !self.castle.facts.ruin {
            for _ in 0..stream.whole(3, 9) {
                let (at, size) = (strayed(at, 0.5, stream), dvec2(stream.between(0.15, 0.35), 0.022));
                self.small(Form::Lens, Finish::Straw, at, any_way(stream), size).shadowed(0.015);
            }
        } else if bare < 0.55
            && draw < 0.06 + drift.abs() * 0.3 + if self.castle.facts.ruin { 0.45 + drift } else { 0.0 }
        {
            if is_green || stream.chance(0.3) {
                // Nobody grazes a ruin, where it grows long and runs to seed.
                let is_rank = self.castle.facts.ruin;
                let finish = if is_green && !(is_rank && stream.chance(0.06)) { Finish::Grass } else { Finish::Straw };
                self.tuft(finish, at, stream.between(0.2, if is_rank { 0.52 } else { 0.38 }), stream);
            }
        } else if bare < 0.3 && 1.0 - draw < blooms * drift {
            let petal = *stream.pick(&[Finish::Linen, Finish::Linen, Finish::Weld, Finish::Flowers]);
            for _ in 0..stream.whole(3, 8) {
                self.small(
                    Form::Drum,
                    petal,
                    strayed(at, 0.4, stream),
                    DVec2::X,
                    DVec2::splat(stream.between(0.04, 0.075)),
                );
            }
        } else if palette.ambience.season == Season::Autumn && is_green && 1.0 - draw < 0.25 + drift {
            for _ in 0..stream.whole(2, 7) {
                let (at, way) = (strayed(at, 0.55, stream), any_way(stream));
                self.small(Form::Lens, Finish::Leaves, at, way, dvec2(0.16, 0.09))
                    .toned(stream.between(0.9, 1.3) as f32);
            }
        }
    }

    /// Rank grass at a wall's foot, out of doors.
    pub(super) fn weed(&mut self, at: DVec2, top_m: f64) {
        let (terrain, is_green) =
            (&self.castle.terrain, !self.palette.is_frozen() && self.palette.climate != Climate::Arid);
        let is_open = || !terrain.is_wet(at) && !self.castle.pieces.iter().any(|piece| piece.footprint.contains(at));
        if self.pixel_m < FINEST_M && self.seen.contains(at) && terrain.height_at(at) < top_m && is_open() {
            let mut stream = self.canvas.chance_at(at);
            self.tuft(
                if is_green { Finish::Greens } else { Finish::Straw },
                at,
                stream.between(0.25, 0.45),
                &mut stream,
            );
        }
    }

    /// The prints of a man or a horse.
    fn prints(&mut self, at: DVec2, stream: &mut Stream) {
        let (way, size) = (any_way(stream), *stream.pick(&[dvec2(0.26, 0.11), dvec2(0.15, 0.14)]));
        for step in 0..stream.whole(2, 4) {
            let at = at + way * (f64::from(step) - 1.0) * 0.4 + way.perp() * f64::from(step % 2) * 0.2;
            self.shape(Form::Drum, Finish::Dung, at, way, size, LOW + 2.5).mark(0.5, 0.03).sunk().snow = 0.0;
        }
    }

    fn small(&mut self, form: Form, finish: Finish, at: DVec2, axis: DVec2, size: DVec2) -> &mut super::Stamp {
        let stamp = self.shape(form, finish, at, axis, size, LOW + 4.0).mark(1.0, 0.0).shadowed(0.045);
        (stamp.pattern.0, stamp.snow) = (escalade_scenery::Pattern::Mottle, 0.0);
        stamp
    }

    /// Blades of grass or reed from one root.
    fn tuft(&mut self, finish: Finish, root: DVec2, length_m: f64, stream: &mut Stream) {
        for _ in 0..stream.whole(9, 16) {
            // They lean with the wind, as the turf's own blades do.
            let way = (any_way(stream) * 0.8 + self.plane.world(glam::vec2(0.35, -0.6))).normalize_or(DVec2::X);
            let (root, length_m) = (strayed(root, length_m * 0.4, stream), length_m * stream.between(0.55, 1.1));
            let size = dvec2(length_m, 0.026 + length_m * 0.012);
            let blade = self.small(Form::Lens, finish, root + way * length_m * 0.5, way, size);
            blade.toned(stream.between(0.72, 1.3) as f32).shadowed(if length_m > 0.4 { 0.03 } else { 0.018 });
        }
    }
}
