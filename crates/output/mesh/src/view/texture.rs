//! The colour of each finish, before it is lit.

use escalade_castle::Castle;
use escalade_scenery::texture::{Grain, ramp, scatter, split};
use escalade_scenery::{Palette, Pattern, rgb};
use escalade_terrain::{Climate, Polygon};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::facet::Facet;
use super::survey::Surroundings;
use crate::Finish;

const HOMESPUNS: [Vec3; 5] = [rgb(0xa8442f), rgb(0x41628f), rgb(0xe8dfc6), rgb(0x7a5a3c), rgb(0x6b4a72)];

/// A point to be coloured.
pub struct Spot<'a> {
    pub facet: &'a Facet,
    pub point: Vec3,
    pub normal: Vec3,
    pub about: Surroundings,
}

impl Spot<'_> {
    /// Its place on its face: along the level, and up the slope.
    fn on_face(&self) -> Vec2 {
        let normal = self.facet.normal;
        let lean = normal.truncate().length();
        if lean < 0.2 {
            return vec2(0.96, 0.28).rotate(self.point.truncate());
        }
        vec2(normal.truncate().perp_dot(self.point.truncate()), self.point.z) / lean
    }
}

/// A colour, and how much of a drawn line (a joint, a seam, a tuft) lies over it.
pub struct Paint {
    pub colour: Vec3,
    pub line: f32,
}

pub struct Textures {
    pub grain: &'static Grain,
    pub colours: Palette,
    fields: Vec<Polygon>,
    /// What grows on damp stone.
    moss: Vec3,
    overgrown: bool,
    /// The width of a pixel.
    pixel_m: f32,
}

impl Textures {
    pub fn of(castle: &Castle, colours: Palette, pixel_m: f32) -> Textures {
        let fields = castle.scenery().plots.iter().filter(|plot| plot.kind.is_field());
        let is_arid = colours.climate == Climate::Arid;
        Textures {
            grain: Grain::shared(),
            fields: fields.map(|plot| plot.outline.offset(0.2)).collect(),
            moss: colours.colour(Finish::Grass) * if is_arid { 0.75 } else { 0.92 },
            overgrown: castle.facts.ruin && !is_arid,
            colours,
            pixel_m,
        }
    }

    pub fn paint(&self, spot: &Spot) -> Paint {
        let (finish, tint) = (spot.facet.finish, spot.facet.tint);
        let ([own, other], plain) = (self.colours.pair(finish), |colour| Paint { colour, line: 0.0 });
        let paint = match finish {
            Finish::Masonry if spot.facet.normal.z > 0.9 => {
                plain(own * (1.0 + 0.12 * self.grain.at(spot.point.xy() * 0.6).x))
            }
            Finish::Masonry | Finish::Rubble => self.masonry(spot),
            Finish::Homespun => plain(HOMESPUNS[(tint * 97.0) as usize % HOMESPUNS.len()]),
            Finish::Earth | Finish::Ditch if spot.facet.normal.z < 0.9 || finish == Finish::Ditch => {
                self.bank(spot, own)
            }
            Finish::Corn | Finish::Tilth | Finish::Greens => self.crop(spot, own),
            Finish::Rock => self.rock(spot),
            Finish::Grass | Finish::Yard | Finish::Road | Finish::Earth => self.ground(spot),
            Finish::Water => return self.water(spot),
            Finish::Leaves | Finish::Needles | Finish::Ivy => plain(own.lerp(other, tint * tint)),
            _ => self.patterned(spot),
        };
        if !self.colours.is_frozen() {
            return paint;
        }
        let is_trodden =
            matches!(finish, Finish::Road | Finish::Yard | Finish::Cobbles | Finish::Paving | Finish::Needles);
        let lies = spot.normal.z + self.grain.at(spot.point.xy() * 0.5).x * 0.3;
        let snow = ramp(0.45, 0.7, lies) * if is_trodden { 0.5 } else { 0.93 };
        Paint {
            colour: paint.colour.lerp(self.colours.colour(Finish::Snow) * 0.92, snow),
            line: paint.line * (1.0 - snow * 0.8),
        }
    }

    /// How much of a pixel is taken by the nearest of some lines that are `pitch_m` apart.
    fn line(&self, share: f32, pitch_m: f32) -> f32 {
        (1.0 - share.min(1.0 - share) * pitch_m / self.pixel_m.max(0.03)).max(0.0)
    }

    /// Its finish's own pattern. Far off that is drawn larger than life, or it would blur away.
    fn patterned(&self, spot: &Spot) -> Paint {
        let (finish, place) = (spot.facet.finish, spot.on_face() - Vec2::Y * spot.facet.base_m);
        let ((pattern, repeat_m), [own, other]) = (finish.pattern(), self.colours.pair(finish));
        let zoom = if pattern == Pattern::Frame { 1.0 } else { (self.pixel_m * 11.0).clamp(1.0, 2.2) };
        // Boards stand on end, and roofs fall down their pattern.
        let place = if pattern == Pattern::Boards { place.perp() } else { place * vec2(1.0, -1.0) };
        let texel = pattern.tile(1.4 * repeat_m * zoom / self.pixel_m).at(place / (repeat_m * zoom));
        let wear = self.grain.at(spot.point.xy() * 0.17 + spot.point.z * vec2(0.13, -0.16));
        let share = if pattern.has_two_colours() { texel.y } else { 0.35 * (texel.y + spot.facet.tint) };
        let line = ramp(0.95, 0.7, texel.x) * (0.3 + wear.y * 0.4).max(0.04);
        Paint { colour: own.lerp(other, share) * (texel.x + 0.03 + wear.x * 0.16), line }
    }

    /// Coursed stone, streaked by rain and green at the foot.
    fn masonry(&self, spot: &Spot) -> Paint {
        let paint = self.patterned(spot);
        let streaks = self.grain.at(spot.point.xy() * 0.7 + spot.point.z * 0.05);
        let damp = ramp(3.0, -2.0, spot.point.z - spot.facet.base_m + streaks.y * 4.0);
        let stained = paint.colour * (1.0 - 0.17 * ramp(0.05, 0.5, streaks.x));
        let paint = Paint { colour: stained.lerp(stained * self.moss * 1.5, damp * 0.45), ..paint };
        if self.overgrown { self.ivied(spot, paint) } else { paint }
    }

    fn ivied(&self, spot: &Spot, wall: Paint) -> Paint {
        let (point, height_m) = (spot.point, spot.point.z - spot.facet.base_m);
        let (spread, leaves) = (self.grain.at(point.xy() * 0.13).z, self.grain.at(spot.on_face() * 1.1));
        let cover = ramp(0.0, 0.05, spread + leaves.x * 0.3 - height_m.abs() * 0.035);
        let ivy = self.colours.colour(Finish::Ivy) * (1.05 + 0.7 * leaves.y);
        Paint { colour: (wall.colour * 0.92).lerp(ivy, cover), line: wall.line * (1.0 - cover) }
    }

    fn bank(&self, spot: &Spot, soil: Vec3) -> Paint {
        let place = spot.on_face();
        let (grain, growth) = (self.grain.at(place * 0.8), self.grain.at(place * 0.22).y);
        let colour = soil.lerp(self.moss, ramp(-0.25, 0.25, growth + grain.y * 0.5) * 0.85);
        Paint { colour: colour * (1.0 + 0.22 * grain.x), line: 0.25 * ramp(0.25, 0.45, grain.z) }
    }

    fn crop(&self, spot: &Spot, colour: Vec3) -> Paint {
        let field = self.fields.iter().find(|field| field.contains(spot.point.xy().as_dvec2())).map(Polygon::points);
        let furrow = field.map_or(Vec2::X, |corners| (corners[1] - corners[0]).as_vec2().normalize_or(Vec2::X));
        let place = vec2(furrow.dot(spot.point.xy()), furrow.perp_dot(spot.point.xy()));
        let (growth, fine) = (self.grain.at(place * vec2(0.03, 0.12)), self.grain.at(place * vec2(0.5, 1.0)));
        let pitch_m = (7.0 * self.pixel_m).max(0.9);
        let ridge = (split(place.y / pitch_m + growth.y * 0.4).1 - 0.5).abs() * 2.0;
        Paint { colour: colour * (1.0 + 0.14 * growth.x + 0.12 * fine.x), line: ridge * ridge * (0.17 + 0.2 * fine.y) }
    }

    fn rock(&self, spot: &Spot) -> Paint {
        let point = spot.point;
        let broad = self.grain.at(point.xy() * 0.16 + point.z * vec2(0.1, -0.12));
        let streaks = self.grain.at(point.xy() * 0.8 + point.z * 0.13);
        let (bed, up) = split((point.z + point.x * 0.08 + broad.z * 1.5) / 1.5);
        let bare =
            self.colours.colour(Finish::Rock) * (1.0 + 0.22 * broad.x + 0.24 * streaks.x + 0.05 * scatter(bed, 3));
        let turf = ramp(0.55, 0.8, spot.normal.z + broad.y * 0.9 + streaks.y * 0.4);
        let line = self.line(up, 1.5) * ramp(-0.1, 0.25, streaks.z + broad.w) * 0.4 * (1.0 - turf);
        Paint { colour: bare.lerp(self.moss * 1.1, turf * 0.9), line }
    }

    /// Grass, worn to earth in yards and along roads, and broken by rock where it is steep.
    fn ground(&self, spot: &Spot) -> Paint {
        let (place, about) = (spot.point.xy(), &spot.about);
        let (broad, patch, fine) =
            (self.grain.at(place / 47.0), self.grain.at(place / 8.3), self.grain.at(place / 1.1));
        let [lush, dry] = self.colours.pair(Finish::Grass);
        let parched = ramp(-0.45, 0.5, broad.x + patch.x * 0.45) - ramp(0.0, 0.3, about.water[1]) * 0.6;
        let grass = lush.lerp(dry, parched) * (1.0 + 0.1 * patch.y + 0.11 * fine.x);
        let trodden = about.yard[0] * 0.6 + about.yard[1] * 0.5 + about.road[1] * 0.7 + patch.z * 0.35 + fine.y * 0.25;
        let is_bare = matches!(spot.facet.finish, Finish::Yard | Finish::Earth);
        let worn = ramp(0.25, 0.7, trodden + f32::from(is_bare) * 0.25) * ramp(0.0, 0.2, about.yard[1] + about.road[1]);
        let road = ramp(0.3, 0.6, about.road[0] + fine.z * 0.35 + f32::from(spot.facet.finish == Finish::Road) * 0.2);
        let strand = ramp(0.03, 0.25, about.water[0] + fine.w * 0.05) * 0.6;
        let dust = 1.0 + 0.08 * fine.w + 0.07 * patch.w;
        let colour = grass
            .lerp(self.colours.colour(Finish::Yard) * dust, (worn * 0.85).max(strand))
            .lerp(self.colours.colour(Finish::Road) * dust, road);
        let tufts = self.tuft(place, patch.w + broad.y) * (1.0 - worn.max(road));
        let steep = ramp(0.8, 0.68, spot.normal.z + patch.x * 0.15 + fine.x * 0.08) * (1.0 - road);
        if steep > 0.0 {
            let rock = self.rock(spot);
            return Paint { colour: colour.lerp(rock.colour, steep), line: rock.line * steep };
        }
        Paint { colour, line: tufts }
    }

    /// Flecks of the pen in the grass, which are thicker where it is `rank`.
    fn tuft(&self, place: Vec2, rank: f32) -> f32 {
        let cell_m = (9.0 * self.pixel_m).max(0.6);
        let ((column, x), (row, y)) = (split(place.x / cell_m), split(place.y / cell_m));
        if scatter(column, row) > rank * 1.2 - 0.85 {
            return 0.0;
        }
        let middle = 0.5 + 0.25 * vec2(scatter(row, column), scatter(column + 9, row));
        0.3 * ramp(0.25, 0.08, vec2(x, y).distance(middle))
    }

    fn water(&self, spot: &Spot) -> Paint {
        let swell = self.grain.at(spot.point.xy() / 9.0);
        let deep = ramp(0.35, 1.05, spot.about.water[1] + swell.x * 0.25);
        let [depths, shallows] = self.colours.pair(Finish::Water);
        Paint { colour: shallows.lerp(depths, deep) * 1.05, line: 0.0 }
    }
}
