//! Where the painter stands, what he takes in, and where the sun is.

use escalade_castle::Castle;
use escalade_scenery::Light;
use escalade_terrain::{Bounds, DVec2, DVec3, EarthworkKind};
use glam::Vec3;

use super::BirdsEye;
use super::camera::Camera;

/// Samples along each side of a pixel.
pub const SUPERSAMPLING: usize = 2;
const EYE_ELEVATION_DEG: f64 = 33.0;
const SUN_ELEVATION_DEG: f64 = 37.0;
/// How far the sun is to one side of the painter's back.
const SUN_ASIDE_DEG: f64 = 56.0;
/// Buildings outside the walls are taken in if they are this near.
const NEIGHBOURHOOD_M: f64 = 40.0;

pub struct Framing {
    pub eye: Camera,
    pub bearing_deg: f64,
    /// A unit vector.
    pub to_sun: Vec3,
    /// The corners of a block of space that holds all the ground in sight.
    pub in_sight: Vec<Vec3>,
    pub ground: Bounds,
}

impl Framing {
    pub fn of(castle: &Castle, view: &BirdsEye) -> Framing {
        let [outside, inside] = castle.entrance().1;
        let front = (outside - inside).normalize_or(DVec2::NEG_Y);
        let chosen = view.bearing_deg.map(|bearing| DVec2::from_angle((90.0 - bearing.rem_euclid(360.0)).to_radians()));
        let to_eye = chosen.unwrap_or_else(|| best_side(castle, front));
        // The sun is on the gate's side, so that the front is lit and the flank is in shade.
        let aside = SUN_ASIDE_DEG.copysign(to_eye.perp_dot(front));
        let sun_deg = SUN_ELEVATION_DEG * if view.ambience.light == Light::Dusk { 0.45 } else { 1.0 };
        let to_sun = raised(DVec2::from_angle(aside.to_radians()).rotate(to_eye), sun_deg);

        let eye = Camera::looking(-raised(to_eye, EYE_ELEVATION_DEG));
        let (min, max) = eye.extent(subject(castle).iter().map(|point| point.as_vec3()));
        let margin = (max - min) * 0.09 + 4.0;
        let size = max - min + 2.0 * margin;
        let height_px = (view.width_px as f32 * (size.y / size.x).clamp(0.6, 0.8)) as usize;
        let eye =
            eye.framed((min - margin, max + margin), view.width_px as usize * SUPERSAMPLING, height_px * SUPERSAMPLING);

        let in_sight = in_sight(castle, &eye);
        let ground = Bounds::of(in_sight.iter().map(|corner| corner.truncate().as_dvec2())).grown(8.0);
        let bearing_deg = (90.0 - to_eye.to_angle().to_degrees()).rem_euclid(360.0);
        Framing { eye, bearing_deg, to_sun, in_sight, ground }
    }
}

fn raised(way: DVec2, elevation_deg: f64) -> Vec3 {
    let tilt = DVec2::from_angle(elevation_deg.to_radians());
    (way * tilt.x).extend(tilt.y).as_vec3()
}

/// A three-quarter view of the gate, from where the castle looks widest, the keep is behind and the ground falls away.
fn best_side(castle: &Castle, front: DVec2) -> DVec2 {
    let walls = castle.walled_bounds();
    let reach_m = walls.size().max_element() / 2.0;
    let worth = |to_eye: DVec2| {
        let across = || castle.wards.iter().flat_map(|ward| ward.outline.points()).map(|point| point.perp_dot(to_eye));
        let width_m = across().fold(f64::MIN, f64::max) - across().fold(f64::MAX, f64::min);
        let keep_behind_m = (walls.centre() - castle.refuge().footprint.centroid()).dot(to_eye);
        let foreground_m = castle.terrain.height_at(walls.centre() + to_eye * reach_m * 1.5);
        (width_m + 0.4 * keep_behind_m - 2.0 * foreground_m) / reach_m + to_eye.dot(front)
    };
    let sides =
        [-52.0_f64, -40.0, -28.0, 28.0, 40.0, 52.0].map(|turn| DVec2::from_angle(turn.to_radians()).rotate(front));
    sides.into_iter().max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(front)
}

/// Points that must be in the picture.
fn subject(castle: &Castle) -> Vec<DVec3> {
    /// Room above a piece for its roof or its flag.
    const HEADROOM_M: f64 = 8.0;
    let is_near = |point| castle.wards.iter().any(|ward| ward.outline.signed_distance(point) < NEIGHBOURHOOD_M);
    let on_ground = |point: DVec2| point.extend(castle.terrain.height_at(point));
    let mut points = Vec::new();
    for piece in castle.pieces.iter().filter(|piece| is_near(piece.footprint.centroid())) {
        points.extend(piece.footprint.points().iter().map(|&corner| on_ground(corner)));
        points.push(piece.footprint.centroid().extend(piece.top_m() + HEADROOM_M));
    }
    for earthwork in castle.terrain.earthworks.iter().filter(|earthwork| earthwork.kind != EarthworkKind::Yard) {
        let rim = earthwork.shape.outline.points().iter().filter(|&&corner| is_near(corner));
        points.extend(rim.map(|&corner| corner.extend(castle.terrain.ground.height_at(corner))));
    }
    points
}

fn in_sight(castle: &Castle, eye: &Camera) -> Vec<Vec3> {
    const STEPS: usize = 12;
    let level_m = castle.refuge().base_m as f32;
    let (mut low_m, mut high_m) = (level_m, level_m);
    // Lower ground brings more into sight, which may be lower still.
    for _ in 0..3 {
        let [a, b, c, d] = eye.corners_at(low_m);
        for i in 0..(STEPS + 1) * (STEPS + 1) {
            let [across, down] = [i % (STEPS + 1), i / (STEPS + 1)].map(|step| step as f32 / STEPS as f32);
            let point = a.lerp(b, across).lerp(c.lerp(d, across), down).truncate().as_dvec2();
            let height_m = castle.terrain.ground.height_at(point) as f32;
            (low_m, high_m) = (low_m.min(height_m), high_m.max(height_m));
        }
    }
    [eye.corners_at(low_m - 4.0), eye.corners_at(high_m.min(level_m + 20.0) + 4.0)].concat()
}
