//! The masonry round the vaults, which follows from their floors.

use std::collections::BTreeSet;

use escalade_terrain::geometry::{convex, mm};
use escalade_terrain::{DVec2, Polygon, dvec2};

use crate::{Block, Castle, Floor, Part, Piece, STOREY_M, StairKind, Vaults};

/// The least earth over the masonry.
const TURF_M: f64 = 0.5;

/// Squares counted from 0, 0: the first and the last of an oblong.
type Oblong = [(i32, i32); 2];

fn corner(x: i32, y: i32) -> DVec2 {
    dvec2(x.into(), y.into()) * Vaults::SQUARE_M
}

fn outline([(west, south), (east, north)]: Oblong) -> Polygon {
    Polygon::new([corner(west, south), corner(east + 1, south), corner(east + 1, north + 1), corner(west, north + 1)])
}

fn squares([(west, south), (east, north)]: Oblong) -> impl Iterator<Item = (i32, i32)> {
    (west..=east).flat_map(move |x| (south..=north).map(move |y| (x, y)))
}

/// Squares in a column are one oblong, and so are like columns side by side.
fn gathered(squares: BTreeSet<(i32, i32)>) -> Vec<Oblong> {
    let mut oblongs: Vec<Oblong> = Vec::new();
    for (x, y) in squares {
        match oblongs.last_mut().filter(|[_, last]| *last == (x, y - 1)) {
            Some([_, last]) => last.1 = y,
            None => oblongs.push([(x, y); 2]),
        }
    }
    oblongs.sort_by_key(|&[(west, south), (_, north)]| (south, north, west));
    oblongs.dedup_by(|next, oblong| {
        let is_beside = (next[0].1, next[1]) == (oblong[0].1, (oblong[1].0 + 1, oblong[1].1));
        oblong[1] = if is_beside { next[1] } else { oblong[1] };
        is_beside
    });
    oblongs
}

impl Castle {
    /// The last refuge's, if it has one.
    pub fn cellar(&self) -> Option<(&Part, &Floor)> {
        self.parts_of(self.refuge().id).find_map(|part| Some((part, part.floor().filter(|it| it.storey < 0)?)))
    }

    /// A square of stone beside each square of the floors of these vaults.
    pub fn lining(&self, vaults: &Piece) -> Vec<Block> {
        let floors: Vec<&Polygon> = self.parts_of(vaults.id).filter_map(Part::floor).map(|it| &it.outline).collect();
        let cellar = self.cellar().map(|(_, floor)| &floor.outline);
        let stairs = self.parts_of(self.refuge().id).filter_map(|part| part.form.try_as_stair_ref());
        let spiral = cellar.and(stairs.filter(|it| it.kind == StairKind::Spiral).map(|it| &it.outline).next());
        let square_at = |at: DVec2| (at / Vaults::SQUARE_M).to_array().map(|it| it.floor() as i32).into();
        let within = |floor: &&Polygon| {
            let is_in = |&(x, y): &(i32, i32)| {
                let middle = corner(x, y) + Vaults::SQUARE_M / 2.0;
                floor.contains(middle) && !cellar.is_some_and(|cellar| cellar.contains(middle))
            };
            squares([floor.bounds().min, floor.bounds().max].map(square_at)).filter(is_in).collect::<Vec<_>>()
        };
        let dug: BTreeSet<(i32, i32)> = floors.iter().flat_map(within).collect();
        let about = dug.iter().flat_map(|&(x, y)| squares([(x - 1, y - 1), (x + 1, y + 1)]));
        // Where the ground falls away, as at a tunnel's end, the lining stays under it.
        let (level_m, usual_m) = (vaults.base_m - STOREY_M, vaults.base_m - TURF_M);
        let top_m = |[first, (east, north)]: Oblong| {
            let corners = squares([first, (east + 1, north + 1)]);
            corners.map(|(x, y)| self.terrain.height_at(corner(x, y))).fold(usual_m, f64::min)
        };
        let oblongs = gathered(about.filter(|square| !dug.contains(square)).collect()).into_iter();
        let oblongs = oblongs.flat_map(|whole| match top_m(whole) < usual_m {
            true => squares(whole).map(|square| [square; 2]).collect(),
            false => vec![whole],
        });
        let blocks = |oblong: Oblong| {
            let (top_m, mut outlines) = (top_m(oblong), vec![outline(oblong)]);
            // The keep's cellar, its stair and the way into it are not on the squares.
            for hole in floors.iter().copied().chain(cellar).chain(spiral) {
                let less = |it: Polygon| match it.bounds().grown(-0.01).meets(hole.bounds()) {
                    true => convex::without(it.points(), hole).into_iter().map(Polygon::new).collect(),
                    false => vec![it],
                };
                outlines = outlines.into_iter().flat_map(less).filter(|it| it.area() > 0.05).collect();
            }
            let (bottom_m, top_m) = (mm(level_m.min(top_m - 0.1)), mm(top_m));
            outlines.into_iter().map(move |outline| Block { outline, bottom_m, top_m })
        };
        oblongs.flat_map(blocks).collect()
    }
}
