//! The number cut in an item's underside.

use escalade_terrain::{Bounds, DVec2, Polygon, dvec2};

use crate::print::casting::prism;
use crate::print::solid::Solid;

const DEPTH_MM: f64 = 0.5;
/// A digit is the first of these heights that there is room for.
const HEIGHTS_MM: [f64; 5] = [7.0, 5.0, 3.5, 2.6, 2.0];
/// The strokes of a digit that is 1 high: the top, on round to the right, and last the middle.
const STROKES: [[(f64, f64); 2]; 7] = [
    [(0.0, 1.0), (0.5, 1.0)],
    [(0.5, 1.0), (0.5, 0.5)],
    [(0.5, 0.5), (0.5, 0.0)],
    [(0.5, 0.0), (0.0, 0.0)],
    [(0.0, 0.0), (0.0, 0.5)],
    [(0.0, 0.5), (0.0, 1.0)],
    [(0.0, 0.5), (0.5, 0.5)],
];
/// For each digit, a bit for each of its strokes.
const DIGITS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
const STROKE: f64 = 0.18;
const PITCH: f64 = 0.9;
/// How far below the digits the line runs that tells 6 from 9.
const UNDERLINE: f64 = 0.35;

/// The solid's underside is at 0. It is left plain if it has no room; otherwise the outline of the number comes too.
pub fn engraved(solid: Solid, number: usize) -> (Solid, Option<Polygon>) {
    let digits = number.to_string();
    let length = PITCH * (digits.len() - 1) as f64 + 0.5;
    let (underside, size_mm) = (Underside::of(&solid), solid.bounds().size());
    let (roomiest, way) =
        (underside.roomiest(solid.bounds()), if size_mm.x >= size_mm.y { DVec2::X } else { DVec2::Y });
    let fitted = |height_mm: f64| {
        let (half, radius_mm) = (way * length * height_mm / 2.0, (1.0 + UNDERLINE + 2.0 * STROKE) * height_mm / 2.0);
        let fits =
            |centre: &DVec2| [-half, DVec2::ZERO, half].iter().all(|&end| underside.room(centre + end) >= radius_mm);
        [roomiest, roomiest - half, roomiest + half].into_iter().find(fits).map(|centre| (centre, height_mm))
    };
    let Some((centre, height_mm)) = HEIGHTS_MM.into_iter().find_map(fitted) else { return (solid, None) };
    let mut strokes = vec![[dvec2(0.0, -UNDERLINE), dvec2(length, -UNDERLINE)]];
    for (digit, place) in digits.bytes().zip(0..) {
        let lit = (0..STROKES.len()).filter(|stroke| DIGITS[usize::from(digit - b'0')] >> stroke & 1 == 1);
        strokes.extend(lit.map(|stroke| STROKES[stroke].map(|(x, y)| dvec2(x + PITCH * f64::from(place), y))));
    }
    let middle = dvec2(length, 1.0 - UNDERLINE) / 2.0;
    let groove = |ends: &[DVec2; 2]| {
        // Mirrored, since it is read from below.
        let [a, b] = ends.map(|end| centre + way.rotate((end - middle) * dvec2(-height_mm, height_mm)));
        let overrun = (b - a).normalize() * STROKE * height_mm / 2.0;
        prism(&Polygon::strip(a - overrun, b + overrun, STROKE * height_mm), -1.0, DEPTH_MM)
    };
    let [along_mm, across_mm] = [length, 1.0 + UNDERLINE].map(|side| (side + STROKE) * height_mm + 1.0);
    let outline = Polygon::rectangle(centre, way, along_mm, across_mm);
    (solid.less(&Solid::fused(&strokes.iter().map(groove).collect::<Vec<_>>())), Some(outline))
}

/// A solid's sections at the mouth of a groove and just past its bottom.
struct Underside([Vec<Polygon>; 2]);

impl Underside {
    fn of(solid: &Solid) -> Underside {
        Underside([0.05, DEPTH_MM + 0.2].map(|height| solid.section(height)))
    }

    /// The radius of the widest circle about a point that lies within both.
    fn room(&self, point: DVec2) -> f64 {
        let within = |rings: &Vec<Polygon>| rings.iter().filter(|ring| ring.contains(point)).count() % 2 == 1;
        let distances = self.0.iter().flatten().map(|ring| ring.nearest_on_edge(point).distance(point));
        if self.0.iter().all(within) { distances.fold(f64::MAX, f64::min) } else { 0.0 }
    }

    fn roomiest(&self, bounds: Bounds) -> DVec2 {
        const STEPS: usize = 16;
        let best_about = |centre: DVec2, size: DVec2| {
            let share = |i: usize| dvec2((i % (STEPS + 1)) as f64, (i / (STEPS + 1)) as f64) / STEPS as f64 - 0.5;
            let tried = (0..(STEPS + 1) * (STEPS + 1)).map(|i| centre + size * share(i));
            tried.map(|at| (self.room(at), at)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(centre, |(_, at)| at)
        };
        best_about(best_about(bounds.centre(), bounds.size()), bounds.size() * 2.0 / STEPS as f64)
    }
}
