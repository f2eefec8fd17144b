//! Where the ground drops. An earthwork's side is upright, and so has no breadth on a plan: it is given one, of crags
//! if it is rock and of hachures if it is earth.

use escalade_castle::Road;
use escalade_terrain::geometry::distance_to_path;
use escalade_terrain::{Bounds, DVec2, Earthwork, Polygon, Terrain};

use super::{cliffs, crags, sides};
use crate::draw::{Canvas, Layers, Pen, SHADOW, Svg};

/// From one station to the next.
pub const STEP_M: f64 = 1.5;

/// A point on the upper edge of a scarp.
#[derive(Clone, Copy)]
pub struct Station {
    pub rim: DVec2,
    /// From the rim to the foot, as drawn.
    pub fall: DVec2,
    pub top_m: f64,
    pub drop_m: f64,
}

/// The station at a place along a run, counted in stations.
pub fn between(run: &[Station], place: f64) -> Station {
    let index = (place.max(0.0) as usize).min(run.len() - 2);
    let (a, b, share) = (run[index], run[index + 1], (place - index as f64).clamp(0.0, 1.0));
    Station { rim: a.rim.lerp(b.rim, share), fall: a.fall.lerp(b.fall, share), ..a }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Rock,
    Earth,
}

/// A station, what its scarp is made of, and whether it falls away from the shape whose edge it is on.
pub type Survey = Option<(Station, Face, bool)>;

/// A run of stations, with the higher ground all on one side.
pub struct Scarp {
    pub face: Face,
    pub stations: Vec<Station>,
}

pub fn draw(svg: &mut Svg, canvas: &Canvas, terrain: &Terrain, roads: &[Road]) {
    let (mut layers, mut shadows) = (canvas.layers(), canvas.path());
    for Scarp { face, stations } in scarps(canvas, terrain, roads) {
        for shaded in stations.split(|station| station.fall.dot(SHADOW) <= 0.0).filter(|run| run.len() > 1) {
            let cast = shaded.iter().rev().map(|it| it.rim + SHADOW * it.drop_m.min(22.0) + it.fall * 0.4);
            shadows.polygon(&shaded.iter().map(|it| it.rim).chain(cast).collect::<Vec<_>>());
        }
        match face {
            Face::Rock => crags::draw(&mut layers, canvas, &stations),
            Face::Earth => hachure(&mut layers, canvas, &stations),
        }
    }
    svg.path(Pen::GroundShadow, &shadows);
    svg.layers(layers);
}

pub fn scarps(canvas: &Canvas, terrain: &Terrain, roads: &[Road]) -> Vec<Scarp> {
    let roads: Vec<_> = roads.iter().map(|road| (Bounds::of(road.path.iter().copied()).grown(15.0), road)).collect();
    let mut scarps = Vec::new();
    let mut add_ring = |surveys: Vec<Survey>| {
        let surveys: Vec<Survey> = surveys.into_iter().map(|survey| off_roads(survey, &roads)).collect();
        let kind = |survey: &Survey| survey.map(|(_, face, outward)| (face, outward));
        for run in surveys.chunk_by(|a, b| kind(a) == kind(b)).filter(|run| run.len() > 2) {
            let Some((face, _)) = kind(&run[0]) else { continue };
            scarps.push(Scarp { face, stations: run.iter().flatten().map(|&(station, ..)| station).collect() });
        }
    };
    for ring in cliffs::outlines(canvas, &terrain.ground) {
        add_ring(paced(&ring).map(|(point, out)| cliffs::brink(terrain, point, -out)).collect());
    }
    let is_seen = |earthwork: &Earthwork| earthwork.shape.outline.bounds().grown(15.0).meets(canvas.window);
    for (index, earthwork) in terrain.earthworks.iter().enumerate().filter(|(_, it)| is_seen(it)) {
        for (place, ring) in earthwork.shape.rings().enumerate() {
            let side = if place == 0 { 1.0 } else { -1.0 };
            let survey = |(point, out): (DVec2, DVec2)| sides::survey(terrain, index, point, out * side);
            add_ring(paced(ring).map(survey).collect());
        }
    }
    scarps
}

/// A crag is drawn broader than it is, so it is narrowed where it would hide a road. Each road comes with its box.
fn off_roads(survey: Survey, roads: &[(Bounds, &Road)]) -> Survey {
    let (station, Face::Rock, outward) = survey? else { return survey };
    let near = roads.iter().filter(|(bounds, _)| bounds.contains(station.rim));
    let room_m = |at: DVec2| {
        near.clone()
            .map(|(_, road)| distance_to_path(at, &road.path) - road.width_m * 0.4)
            .fold(f64::INFINITY, f64::min)
    };
    if room_m(station.rim) > station.fall.length() {
        return survey;
    }
    let share = [0.3, 0.55, 0.8, 1.0]
        .into_iter()
        .take_while(|share| room_m(station.rim + station.fall * *share) > 0.0)
        .last()?;
    Some((Station { fall: station.fall * share, ..station }, Face::Rock, outward))
}

/// Even steps round an outline and back to the first, each with the unit vector that points out.
pub fn paced(outline: &Polygon) -> impl Iterator<Item = (DVec2, DVec2)> {
    let count = (outline.perimeter() / STEP_M).ceil().clamp(4.0, 20_000.0) as usize;
    let (step, mut points, mut next) = (outline.perimeter() / count as f64, Vec::with_capacity(count), 0.0);
    for (a, b) in outline.edges() {
        let length = a.distance(b);
        while next < length && points.len() < count {
            points.push(a.lerp(b, next / length));
            next += step;
        }
        next -= length;
    }
    let count = points.len();
    (0..count + count.min(1)).map(move |i| {
        let across = |steps: usize| points[(i + steps) % count] - points[(i + 2 * count - steps) % count];
        let way = across(1) + across(2);
        (points[i % count], -way.normalize_or_zero().perp())
    })
}

/// Wedges that hang from the rim, long and short by turns.
fn hachure(layers: &mut Layers, canvas: &Canvas, run: &[Station]) {
    let pitch_m = canvas.view.metres(4.4).max(0.5);
    let last = (run.len() - 1) as f64;
    let count = (last * STEP_M / pitch_m).ceil();
    let mut stream = canvas.chance_at(run[0].rim);
    let feet = run.iter().rev().map(|it| it.rim + it.fall);
    layers.at_height(f64::MIN).pen(Pen::Slant).polygon(&run.iter().map(|it| it.rim).chain(feet).collect::<Vec<_>>());
    let path = layers.pen(Pen::Hachure);
    for wedge in 0..count as u32 {
        let Station { rim, fall, .. } = between(run, (f64::from(wedge) + 0.5) / count * last);
        let head = fall.normalize_or_zero().perp() * pitch_m * 0.19;
        let length = stream.between(0.85, 1.05) * if wedge % 2 == 0 { 1.0 } else { 0.6 };
        path.line([rim + head, rim - head, rim + fall * length]).close();
    }
}
