//! The ground: grass, earth, cobbles and water. Their colours and shares are found at samples, and their patterns give
//! them back their edges at each pixel.

use escalade_castle::{Castle, FloorKind, Material, Part, PlotKind, RoadKind};
use escalade_scenery::texture::{Grain, ramp, split};
use escalade_scenery::{Finish, Palette, Pattern};
use escalade_terrain::{Bounds, Climate, DVec2, Earthwork, EarthworkKind, Polygon, Region};
use glam::{Vec2, Vec3, Vec3A, Vec4, vec2, vec4};

use super::band::{Quad, TO_LIGHT};
use super::lanes::{Colours, LANES, blend, dim, ramps, shares, transposed};
use super::plane::{Enlarger, Lattice, enlarged};
use super::stamp::Lit;
use crate::ground::{Face, Scarp, waters};

/// The palette's colours are for a wash on paper, and look thin at this size.
pub fn deepened(colour: Vec3) -> Vec3 {
    let deep = colour * (0.63 + 0.35 * colour);
    deep.lerp(Vec3::splat(deep.element_sum() / 3.0), 0.13)
}

/// What the ground is like at each sample. All but the heights and distances are shares, from 0 to 1.
pub struct Survey {
    pub heights: Vec<f32>,
    pub to_water: Vec<f32>,
    pub bare: Vec<f32>,
    mud: Vec<f32>,
    pub paved: Vec<f32>,
    rock: Vec<f32>,
    shady: Vec<f32>,
    /// Beyond this there is only bare cover.
    pub ground: Bounds,
    /// The level of the keep's ward.
    summit_m: f32,
}

fn rings(region: &Region) -> impl Iterator<Item = &[DVec2]> {
    region.rings().map(Polygon::points)
}

/// Whether a part is the floor of a gate's passage at the level of the ground, and so is painted as more of the road.
pub fn is_roadway(castle: &Castle, part: &Part) -> bool {
    part.floor().filter(|_| part.material == Material::Stone).is_some_and(|floor| {
        matches!(floor.kind, FloorKind::Passage | FloorKind::KillingPassage)
            && floor.storey == 0
            && castle.piece(part.piece).length().is_none()
            && (castle.terrain.height_at(floor.outline.centroid()) - floor.level_m).abs() < 0.2
    })
}

impl Survey {
    pub fn of(castle: &Castle, samples: &Lattice, scarps: &[Scarp]) -> Survey {
        let (terrain, none) = (&castle.terrain, || vec![0.0; samples.count()]);
        let heights = samples.points().map(|at| terrain.ground.height_at(samples.plane.world(at)) as f32).collect();
        let to_water = samples.distances(&waters(terrain)).into_iter().map(|far| far.clamp(-12.0, 6.0)).collect();
        let (ground, summit_m) = (terrain.ground.bounds(), castle.refuge().base_m as f32);
        let mut survey = Survey {
            heights,
            to_water,
            bare: none(),
            mud: none(),
            paved: none(),
            rock: none(),
            shady: none(),
            ground,
            summit_m,
        };
        survey.dig(castle, samples);
        scarps.iter().for_each(|scarp| survey.slope(scarp, samples));
        survey.wear(castle, samples);
        for (shares, radius_m) in [
            (&mut survey.to_water, 0.45),
            (&mut survey.bare, 0.45),
            (&mut survey.mud, 0.9),
            (&mut survey.paved, 0.45),
            (&mut survey.rock, 0.3),
            (&mut survey.shady, 1.2),
        ] {
            *shares = samples.blurred(shares, radius_m);
        }
        survey
    }

    fn dig(&mut self, castle: &Castle, samples: &Lattice) {
        let terrain = &castle.terrain;
        for water in &terrain.ground.waters {
            samples.fill(rings(&water.shape), |at, _| self.heights[at] = water.level_m as f32);
        }
        for wood in &terrain.ground.woods {
            samples.fill(rings(&wood.shape), |at, _| (self.shady[at], self.bare[at]) = (1.0, 0.3));
        }
        for earthwork in &terrain.earthworks {
            let (bare, shady, brim_m) = match earthwork.kind {
                EarthworkKind::Ramp | EarthworkKind::Path => (0.9, 0.0, 0.0),
                EarthworkKind::DryDitch => (0.34, 0.8, 0.0),
                EarthworkKind::WetDitch => (0.0, 0.0, Earthwork::WATER_DEPTH_M),
                EarthworkKind::Terrace => (0.25, 0.0, 0.0),
                _ => (if castle.facts.ruin { 0.0 } else { 0.24 }, 0.0, 0.0),
            };
            samples.fill(rings(&earthwork.shape), |at, point| {
                self.heights[at] = (terrain.height_on(Some(earthwork), samples.plane.world(point)) + brim_m) as f32;
                (self.bare[at], self.shady[at]) = (bare, shady);
            });
        }
    }

    /// Gives an upright side the breadth that it is drawn with.
    fn slope(&mut self, scarp: &Scarp, samples: &Lattice) {
        for pair in scarp.stations.windows(2) {
            let (one, other) = (pair[0], pair[1]);
            let corners = [one.rim, other.rim, other.rim + other.fall, one.rim + one.fall];
            let (rim, run, fall) = (one.rim, other.rim - one.rim, one.fall.midpoint(other.fall));
            samples.fill([&corners[..]], |at, point| {
                let from = samples.plane.world(point) - rim;
                let down = run.perp_dot(from) / run.perp_dot(fall);
                let down = if down.is_nan() { 0.0 } else { down.clamp(0.0, 1.0) };
                let along = (from - fall * down).dot(run) / run.length_squared().max(1e-6);
                let mixed = |one: f64, other: f64| one + (other - one) * along.clamp(0.0, 1.0);
                self.heights[at] = (mixed(one.top_m, other.top_m) - mixed(one.drop_m, other.drop_m) * down) as f32;
                self.bare[at] = if scarp.face == Face::Rock { 0.8 } else { 0.2 + 0.3 * down as f32 };
                self.rock[at] = f32::from(scarp.face == Face::Rock);
            });
        }
    }

    fn wear(&mut self, castle: &Castle, samples: &Lattice) {
        let is_ruin = castle.facts.ruin;
        let roads = castle.roads.iter().map(|road| match road.kind {
            RoadKind::Route if is_ruin => (&road.path, 1.2, 0.6),
            RoadKind::Path => (&road.path, 1.2, 0.9),
            _ => (&road.path, road.width_m, if is_ruin { 0.55 } else { 1.0 }),
        });
        for (path, width_m, bare) in roads.chain(castle.scenery().trails.iter().map(|trail| (trail, 1.4, 0.95))) {
            for leg in path.windows(2) {
                for shape in [Polygon::strip(leg[0], leg[1], width_m), Polygon::regular(leg[1], width_m / 2.0, 8, 0.0)]
                {
                    samples.fill([shape.points()], |at, _| self.bare[at] = self.bare[at].max(bare));
                }
            }
        }
        let mut trampled = vec![0.0_f32; samples.count()];
        for plot in castle.scenery().plots.iter().filter(|plot| !plot.kind.is_field()) {
            samples.fill([plot.outline.points()], |at, _| {
                trampled[at] = trampled[at].max(if plot.kind == PlotKind::Trodden { 0.62 } else { 0.95 });
                self.mud[at] = self.mud[at].max(f32::from(plot.kind == PlotKind::Mud));
                self.paved[at] = self.paved[at].max(f32::from(plot.kind == PlotKind::Cobbles));
            });
        }
        // Such ground has no edge: the grass thins toward it.
        self.bare.iter_mut().zip(samples.blurred(&trampled, 1.1)).for_each(|(bare, worn)| *bare = bare.max(worn));
        // No grass grows within what is built, or at its very foot.
        for piece in castle.pieces.iter().filter(|piece| piece.height_m > 2.0) {
            samples.fill([piece.footprint.offset(0.15).points()], |at, _| (self.bare[at], self.mud[at]) = (1.0, 0.6));
        }
        for floor in castle.parts.iter().filter(|part| is_roadway(castle, part)).filter_map(Part::floor) {
            samples
                .fill([floor.outline.offset(0.6).points()], |at, _| self.paved[at] = if is_ruin { 0.6 } else { 1.6 });
        }
        for rubble in castle.rubble().filter(|_| !is_ruin) {
            samples.fill([rubble.outline.offset(3.5).points()], |at, _| (self.bare[at], self.rock[at]) = (0.9, 0.6));
            samples.fill([rubble.outline.offset(7.0).points()], |at, _| {
                (self.bare[at], self.mud[at]) = (self.bare[at].max(0.7), 0.7);
            });
        }
    }
}

pub struct Land {
    /// The cover's colour with the distance to water; the earth's with how bare it is; the water's with how paved.
    samples: Vec<[Vec4; 3]>,
    turf: Turf,
}

/// One repeat of the ground's patterns, pixel for pixel.
pub struct Turf {
    /// The tones of the cover, the earth and the water, with a ragged edge; and a cobble's colour, with its own value.
    /// Each row runs on past its end, so that four may be read from any place.
    texels: Vec<[Vec4; 2]>,
    side: usize,
    /// Where the picture's first pixel lies on them.
    start: [usize; 2],
}

impl Land {
    pub fn new(survey: &Survey, palette: &Palette, samples: &Lattice, turf: Turf) -> Land {
        let (grain, [smooth, broadly]) = (Grain::shared(), [0.2, 0.9].map(|it| samples.blurred(&survey.heights, it)));
        let [grass, yard, earth, water, rock] =
            [Finish::Grass, Finish::Yard, Finish::Earth, Finish::Water, Finish::Rock]
                .map(|finish| palette.pair(finish).map(|colour| Vec3A::from(deepened(colour))));
        let (snow, is_frozen) = (Vec3A::from(deepened(palette.colour(Finish::Snow))), palette.is_frozen());
        let sample = |(at, point): (usize, Vec2)| {
            let [broad, patch] = [0.045, 0.26].map(|scale| grain.at(point * scale));
            let rise = |step: usize| smooth[(at + step).min(smooth.len() - 1)] - smooth[at.saturating_sub(step)];
            let slope = (vec2(rise(1), rise(samples.columns)) / (2.0 * samples.cell_m)).clamp_length_max(1.1);
            // A brow catches the light, and a bank is trodden into level ledges, which show how far it falls.
            let ledge = ramp(0.15, 0.5, (split(broadly[at] * 1.2 + patch.z * 0.7).1 - 0.5).abs());
            let light = (1.0 - 0.16 * slope.dot(TO_LIGHT).min(0.6)
                + 0.4 * (smooth[at] - broadly[at]).clamp(-0.2, 0.35))
                * (1.0 - ramp(0.35, 0.9, slope.length()) * ledge * (0.2 + 0.25 * patch.y));
            // Lower ground is darker and bluer, which tells the foot of a cliff from its top.
            let sunk = ((survey.summit_m - smooth[at]) / 20.0).clamp(0.0, 1.0).sqrt()
                * ramp(1.0, 4.0, survey.summit_m - smooth[at]);
            let light = light * (1.0 - sunk * Vec3A::new(0.33, 0.28, 0.16));
            let (to_water, mud) = (survey.to_water[at] + patch.w * 0.7, survey.mud[at]);
            let (shore, steep) = (ramp(1.3, 0.0, to_water), ramp(0.7, 1.1, slope.length()));
            let dry =
                ramp(-0.4, 0.55, broad.x + patch.x * 0.55 + survey.bare[at] * 0.6 - ramp(4.0, 0.0, to_water) * 0.4);
            let cover = match is_frozen {
                true => snow * Vec3A::new(0.84, 0.86, 0.92) * (1.0 + 0.1 * patch.x + 0.06 * broad.y),
                false => grass[0].lerp(grass[1], dry) * (0.94 + 0.2 * patch.y + 0.1 * broad.y - 0.2 * survey.shady[at]),
            };
            let wet = ramp(0.1, 0.9, mud * (0.7 + 1.1 * patch.x) + shore * 0.7 + survey.shady[at] * 0.6 + steep * 0.5);
            let soil = yard[0].lerp(yard[1], ramp(-0.3, 0.3, patch.y + broad.z)).lerp(earth[1] * 0.84, wet);
            let soil = soil
                .lerp(rock[0] * 0.8, survey.rock[at])
                .lerp(snow * (0.66 - 0.2 * wet), if is_frozen { 0.5 } else { 0.0 });
            let bare =
                survey.bare[at].max(shore * 0.7) + (patch.z * 0.5 + broad.w * 0.3) * (0.45 + survey.bare[at].min(0.5));
            let deep = ramp(0.0, -3.2, to_water + broad.y * 1.5);
            let water = water[1].lerp(water[0], deep) * (1.0 - 0.2 * ramp(-3.0, -12.0, to_water) + 0.14 * broad.z);
            let paved = (survey.paved[at] * (1.0 + patch.w * 1.1)).min(1.0) - if is_frozen { 0.3 } else { 0.0 };
            let bare = bare - if is_frozen { 0.16 } else { 0.0 };
            let (cover, soil) = (cover * light, soil * light);
            let to_puddle = if mud > 0.7 { (1.75 - 1.5 * mud - grain.at(point * 0.4).y) * 2.5 } else { to_water };
            [cover.extend(to_water.min(to_puddle)), soil.extend(bare), water.extend(paved)]
        };
        Land { samples: samples.points().enumerate().map(sample).collect(), turf }
    }

    pub fn paint(&self, enlarger: &Enlarger, row: usize, quads: &mut [Quad]) {
        let (samples, &Turf { ref texels, side, start }) = (enlarger.along(&self.samples, row), &self.turf);
        let (texels, mut first) = (&texels[(row + start[1]) % side * (side + LANES)..], start[0]);
        for (quad, spans) in quads.iter_mut().zip(enlarger.spans.as_chunks().0) {
            let texels = &texels[first..first + LANES];
            let texel = |nth: usize| transposed([texels[0][nth], texels[1][nth], texels[2][nth], texels[3][nth]]);
            *quad = Quad::ground(grained(enlarged(&samples, spans), texel), Lit::Sky);
            first = if first + LANES < side { first + LANES } else { first + LANES - side };
        }
    }
}

impl Turf {
    pub fn new(palette: &Palette, pixels: &Lattice) -> Turf {
        let side = (Pattern::REPEAT_M / pixels.cell_m).round() as usize;
        let start = (pixels.first / pixels.cell_m + 0.25).floor().to_array();
        let (cover, water) = match palette.climate {
            _ if palette.is_frozen() => (Pattern::Dunes, Pattern::Ice),
            Climate::Arid => (Pattern::Dunes, Pattern::Ripples),
            _ => (Pattern::Grass, Pattern::Ripples),
        };
        let tiles = [cover, Pattern::Soil, water, Pattern::Cobbles].map(|pattern| pattern.tile(side as f32));
        let stone = palette.pair(Finish::Cobbles).map(|colour| deepened(colour) * 0.92);
        let texel = |nth: usize| {
            let place = vec2((nth % (side + LANES) % side) as f32, (nth / (side + LANES)) as f32) / side as f32;
            let [cover, earth, water, cobble] = tiles.map(|tile| tile.at(place));
            // The lighter blades of grass are the last to be worn away.
            let ragged = (1.0 - cover.x) * 0.9 + (0.5 - earth.y) * 0.3;
            let colour = stone[0].lerp(stone[1], cobble.y) * cobble.x;
            [vec4(cover.x, earth.x, water.x, ragged), colour.extend(0.2 + 0.55 * cobble.y)]
        };
        let start = start.map(|pixel| pixel.rem_euclid(side as f32) as usize);
        Turf { texels: (0..side * (side + LANES)).map(texel).collect(), side, start }
    }
}

#[inline(always)]
fn grained([cover, earth, water]: [[Vec4; 4]; 3], texel: impl Fn(usize) -> [Vec4; 4]) -> Colours {
    let toned = |[red, green, blue, _]: [Vec4; 4], tone: Vec4| [red * tone, green * tone, blue * tone];
    let (to_water, bare, paved) = (cover[3], earth[3], water[3]);
    let [cover_tone, earth_tone, water_tone, ragged] = texel(0);
    // The wind ruffles water in patches, which hides the repeat of its pattern.
    let wind = ((bare - 0.64) * 7.0).max(Vec4::splat(0.2)).min(Vec4::splat(1.3));
    let ruffled = toned(water, 1.0 + (water_tone - 1.0) * wind);
    if to_water.cmplt(Vec4::splat(-1.2)).all() {
        return ruffled;
    }
    let (mut colours, mut bed) = (toned(cover, cover_tone), toned(earth, earth_tone));
    blend(&mut colours, bed, shares((bare + ragged - 0.5) * 3.2 + 0.5));
    if to_water.cmplt(Vec4::splat(0.3)).any() {
        // The bed shows through the shallows, and a thread of light lies along the edge.
        let depth = ragged * 0.25 - to_water;
        blend(&mut bed, ruffled, 0.45 + 0.55 * ramps(0.0, -1.1, to_water));
        dim(&mut colours, 1.0 - 0.3 * ramps(0.3, 0.0, to_water));
        let thread = 0.13 * ramps(0.1, 0.02, depth);
        blend(&mut colours, [bed[0] + thread, bed[1] + thread, bed[2] + thread], ramps(-0.02, 0.02, depth));
    }
    if paved.cmpgt(Vec4::splat(0.2)).any() {
        let [red, green, blue, own] = texel(1);
        let is_cobble = paved.cmpgt(own) & to_water.cmpgt(Vec4::ZERO);
        blend(&mut colours, [red, green, blue], Vec4::select(is_cobble, Vec4::splat(0.78), Vec4::ZERO));
    }
    colours
}
