//! The patterns that can be worked out point by point. Lengths are shares of a tile unless they say otherwise.

use glam::{Vec2, Vec4, vec2};

use super::{Grain, Pattern, SIDE, ramp, scatter, split};

const TILE_M: f32 = Pattern::REPEAT_M;

pub fn tile(pattern: Pattern) -> Vec<Vec2> {
    let grain = Grain::shared();
    let texel = |nth: usize| {
        let point = Point { at: (vec2((nth % SIDE) as f32, (nth / SIDE) as f32) + 0.5) / SIDE as f32, grain };
        point.of_stone(pattern).or_else(|| point.of_wood(pattern)).unwrap_or_else(|| point.of_soft(pattern))
    };
    (0..SIDE * SIDE).map(texel).collect()
}

struct Point {
    at: Vec2,
    grain: &'static Grain,
}

/// One stone, board or tile.
struct Unit {
    /// Two values that are its own, from -1 to 1.
    own: Vec2,
    /// Where on it the point lies, from 0 to 1 each way.
    on: Vec2,
    /// How far the point is from its edge.
    margin_m: f32,
}

impl Unit {
    /// Its tone: a dark joint, a worn edge, and a face that is a little out of level.
    fn faced(&self, joint_m: f32, worn_m: f32, variety: f32) -> f32 {
        let lean = (self.on - 0.5).dot(self.own) * 0.1;
        let face = (1.04 + variety * self.own.x + lean) * (0.84 + 0.16 * ramp(0.0, worn_m, self.margin_m));
        face * (0.5 + 0.5 * ramp(joint_m * 0.3, joint_m * 1.5, self.margin_m))
    }

    fn with(&self, tone: f32) -> Vec2 {
        vec2(tone, self.own.y * 0.5 + 0.5)
    }
}

/// From 0 at each whole number to 1 between them.
fn wave(value: f32) -> f32 {
    1.0 - (2.0 * split(value).1 - 1.0).abs()
}

impl Point {
    /// Noise with sixteen times so many lumps across the tile, and down it.
    fn noise(&self, across: f32, down: f32) -> Vec4 {
        self.grain.tiled(self.at * vec2(across, down))
    }

    /// Smooth noise with so many lumps each way.
    fn swell(&self, lumps: i32, salt: i32) -> f32 {
        let ((column, x), (row, y)) = (split(self.at.x * lumps as f32), split(self.at.y * lumps as f32));
        let knot = |right: i32, down: i32| scatter((column + right) % lumps + salt * 64, (row + down) % lumps);
        let (x, y) = (ramp(0.0, 1.0, x), ramp(0.0, 1.0, y));
        let along = |down| knot(0, down) + (knot(1, down) - knot(0, down)) * x;
        along(0) + (along(1) - along(0)) * y
    }

    /// The point, a little astray, so that no edge is quite straight.
    fn shaken(&self, by_m: f32) -> Vec2 {
        self.at + self.noise(2.0, 2.0).truncate().truncate() * by_m / TILE_M
    }

    /// Rows of pieces end to end, whose lengths differ by `uneven`.
    fn coursed(&self, columns: i32, rows: i32, uneven: f32, shake_m: f32) -> Unit {
        const ROUND_M: f32 = 0.05;
        let at = self.shaken(shake_m);
        let (row, down) = split(at.y * rows as f32);
        let row = row.rem_euclid(rows);
        let along = at.x * columns as f32 + (row % 2) as f32 * 0.5 + scatter(row, 7) * uneven;
        let joint = |nth: i32| nth as f32 + scatter(nth.rem_euclid(columns), row + 99) * uneven;
        let near = split(along).0;
        let nth = near - i32::from(along < joint(near)) + i32::from(along >= joint(near + 1));
        let (from, to, column) = (along - joint(nth), joint(nth + 1) - along, nth.rem_euclid(columns));
        let margins = vec2(from.min(to) / columns as f32, down.min(1.0 - down) / rows as f32) * TILE_M;
        // The corners are worn round.
        let margin_m = margins.min_element().max(ROUND_M) - (ROUND_M - margins).max(Vec2::ZERO).length();
        Unit {
            own: vec2(scatter(column, row), scatter(row + 50, column)),
            on: vec2(from / (from + to), down),
            margin_m,
        }
    }

    /// Stones packed every way, so many to a side.
    fn packed(&self, side: i32, shake_m: f32) -> Unit {
        let at = self.shaken(shake_m) * side as f32;
        let (mut nearest, mut second) = ((f32::MAX, Vec2::ZERO, [0; 2]), f32::MAX);
        let near = (split(at.x).0, split(at.y).0);
        let wrapped = |index: i32| index + side * (i32::from(index < 0) - i32::from(index >= side));
        for nth in 0..9 {
            let cell = [near.0 + nth % 3 - 1, near.1 + nth / 3 - 1];
            let (x, y) = (wrapped(cell[0]), wrapped(cell[1]));
            let from = at - vec2(cell[0] as f32, cell[1] as f32) - 0.5 - vec2(scatter(x, y), scatter(y + 77, x)) * 0.38;
            second = second.min(from.length().max(nearest.0));
            if from.length() < nearest.0 {
                nearest = (from.length(), from, [x, y]);
            }
        }
        let (far, from, [x, y]) = nearest;
        let own = vec2(scatter(x + 200, y), scatter(x, y + 200));
        Unit { own, on: from + 0.5, margin_m: (second - far) / 2.0 * TILE_M / side as f32 }
    }

    fn pits(&self) -> f32 {
        let fine = self.noise(4.0, 4.0);
        1.0 + 0.09 * self.noise(1.0, 1.0).z + 0.08 * fine.x - 0.16 * ramp(0.38, 0.55, fine.y)
    }

    /// Hair cracks, here and there.
    fn cracks(&self, share: f32) -> f32 {
        let noise = self.noise(1.0, 1.0);
        1.0 - 0.34 * ramp(0.028, 0.0, (self.swell(9, 3) + noise.w * 0.45).abs()) * ramp(0.0, 0.25, share)
    }

    fn of_stone(&self, pattern: Pattern) -> Option<Vec2> {
        let (unit, joint_m, worn_m, variety) = match pattern {
            Pattern::Ashlar => (self.coursed(8, 15, 0.3, 0.025), 0.018, 0.07, 0.07),
            Pattern::Flags => (self.coursed(8, 10, 0.33, 0.04), 0.02, 0.11, 0.075),
            Pattern::Rubble => (self.packed(20, 0.07), 0.024, 0.12, 0.13),
            Pattern::Cobbles => (self.packed(32, 0.03), 0.018, 0.1, 0.13),
            Pattern::Chequer => {
                let (x, y) = ((self.at.x + self.at.y) * 12.0, (self.at.x - self.at.y) * 12.0);
                let is_dark = (split(x).0 + split(y).0) & 1;
                return Some(vec2(self.pits() * (0.7 + 0.3 * ramp(0.0, 0.09, wave(x).min(wave(y)))), is_dark as f32));
            }
            Pattern::Pitted => return Some(vec2(self.pits(), 0.3)),
            Pattern::Crag => {
                let (slab, noise) = (self.packed(6, 0.3), self.noise(1.0, 2.0));
                let split = 1.0 - 0.3 * ramp(0.035, 0.0, slab.margin_m) * ramp(-0.3, 0.2, noise.y);
                return Some(slab.with(self.pits() * split * (1.0 + 0.07 * slab.own.x + 0.18 * noise.x)));
            }
            _ => return None,
        };
        Some(unit.with(unit.faced(joint_m, worn_m, variety) * self.pits() * self.cracks(unit.own.y - 0.3)))
    }

    fn of_wood(&self, pattern: Pattern) -> Option<Vec2> {
        let streaks = |shift: f32| {
            let [broad, fine] = [4.0, 12.0].map(|down| self.grain.tiled(vec2(self.at.x + shift, self.at.y * down)));
            1.0 + 0.13 * broad.x + 0.17 * fine.y
        };
        Some(match pattern {
            Pattern::Boards => {
                let board = self.coursed(3, 30, 0.3, 0.008);
                let nail = vec2((wave(board.on.x) - 0.05) * 1.25, (wave(board.on.y) - 0.55) * 0.125);
                let nailed = 1.0 - 0.45 * ramp(0.022, 0.008, nail.length());
                board.with(board.faced(0.012, 0.035, 0.1) * streaks(board.own.x) * nailed)
            }
            Pattern::Grain => vec2(streaks(0.0), 0.3),
            Pattern::Fibres => vec2(1.0 + 0.42 * self.noise(2.0, 8.0).x + 0.12 * self.noise(1.0, 1.0).y, 0.4),
            Pattern::Weave => {
                let strand = self.coursed(20, 48, 0.0, 0.0);
                strand.with((0.72 + 0.4 * wave(strand.on.x)) * (0.75 + 0.35 * wave(strand.on.y)))
            }
            Pattern::Frame => {
                let ((bay, along), (row, down)) = (split(self.at.x * 4.0), split(self.at.y * 4.0));
                let brace = if bay == 0 { (along - if row % 2 == 0 { down } else { 1.0 - down }).abs() } else { 0.5 };
                let timber = ramp(0.075, 0.06, (wave(along).min(wave(down)) / 2.0).min(brace * 0.7));
                vec2(1.0 + 0.07 * self.noise(1.0, 1.0).x - 0.62 * timber, 0.2)
            }
            Pattern::Thatch => {
                let stalks = self.noise(10.0, 1.0);
                let layer = split(self.at.y * 10.0 + stalks.y * 0.35 + self.noise(1.0, 1.0).z * 0.2).1;
                vec2((0.86 + 0.22 * ramp(0.0, 0.5, layer)) * (1.0 + 0.4 * stalks.x), 0.5 + self.swell(6, 1) * 0.5)
            }
            Pattern::Tiles => {
                let tile = self.coursed(24, 22, 0.1, 0.012);
                let lapped = 0.72 + 0.36 * ramp(0.0, 0.6, tile.on.y);
                tile.with(tile.faced(0.011, 0.02, 0.11) * lapped * self.pits())
            }
            _ => return None,
        })
    }

    fn of_soft(&self, pattern: Pattern) -> Vec2 {
        let noise = self.noise(1.0, 1.0);
        let folds = || 1.0 + 0.15 * self.noise(1.0, 2.0).x + 0.06 * self.noise(8.0, 8.0).y;
        match pattern {
            Pattern::Stripes => vec2(folds(), ramp(0.45, 0.55, wave(self.at.x * 10.0))),
            Pattern::Folds => vec2(folds(), 0.2),
            Pattern::Brocade => {
                let lozenge = wave(self.at.x * 30.0) + wave(self.at.y * 30.0);
                let figure = ramp(0.2, 0.1, (lozenge - 1.0).abs()) + ramp(0.6, 0.7, (lozenge - 1.0).abs());
                vec2(folds() * (0.9 + 0.32 * figure), 0.0)
            }
            Pattern::Furrows => {
                let (ridge, clods) = (wave(self.at.y * 10.0 + noise.x * 0.14), self.noise(4.0, 4.0).x);
                vec2(0.78 + 0.32 * ramp(0.0, 0.8, ridge) + 0.3 * clods, 1.0 - ridge)
            }
            Pattern::Ripples => {
                let crest = |value: f32| wave(value).powi(5);
                let [one, other] = [1, 2].map(|salt| self.swell(5, salt) + 0.45 * self.swell(13, salt + 4));
                vec2(0.96 + 0.1 * crest(one * 1.6) + 0.08 * crest(other * 2.1) + 0.05 * self.noise(2.0, 4.0).x, 0.3)
            }
            Pattern::Ice => {
                let floe = self.packed(3, 0.22);
                let crack = ramp(0.03, 0.0, floe.margin_m) * ramp(-0.5, 0.3, self.swell(5, 2));
                floe.with(0.98 + 0.02 * floe.own.x + 0.2 * crack + 0.05 * noise.x + 0.06 * self.noise(1.0, 6.0).y)
            }
            Pattern::Dunes => {
                let ripple = wave(self.at.x * 9.0 + self.at.y * 18.0 + self.swell(5, 1) * 1.3 + noise.x * 0.3) - 0.5;
                let grit = self.noise(8.0, 8.0).x;
                vec2(1.0 + 0.1 * ripple * ramp(-0.6, 0.5, self.swell(4, 2)) + 0.05 * noise.y + 0.07 * grit, 0.5)
            }
            _ => vec2(1.0 + 0.08 * noise.x + 0.04 * self.noise(4.0, 4.0).y, 0.3 + noise.z * 0.5),
        }
    }
}
