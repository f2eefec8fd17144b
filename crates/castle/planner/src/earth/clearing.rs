//! The ground that is saved with a castle.

use escalade_terrain::geometry::Corners;
use escalade_terrain::{Bounds, DVec2, Ground, HeightField, Polygon, Region, Terrain, Water, Wood};

use crate::draft::Draft;
use crate::shapes::without_loops;

/// No trees are left this near the works.
const FELLED_M: f64 = 22.0;
const SMALLEST_WOOD_M2: f64 = 150.0;

/// The draft's terrain within its reach, with the trees felled about the castle and along its roads.
pub fn cut_down(draft: &Draft) -> Terrain {
    let ground = &draft.terrain.ground;
    let bounds = Bounds::of([DVec2::ZERO]).grown(draft.reach_m);
    let frame = [Region::from(bounds)];
    let within = |shape: &Region| Region::intersection(std::slice::from_ref(shape), &frame);
    let felled = if ground.woods.is_empty() { Vec::new() } else { felled(draft) };
    let woods = ground.woods.iter().filter(|wood| wood.shape.outline.bounds().meets(bounds)).flat_map(|wood| {
        let left = Region::difference(&within(&wood.shape), &felled).into_iter();
        left.filter(|shape| shape.area() > SMALLEST_WOOD_M2).map(|shape| Wood { shape, dense: wood.dense })
    });
    let waters = ground.waters.iter().flat_map(|water| {
        within(&water.shape).into_iter().map(|shape| Water { shape, kind: water.kind, level_m: water.level_m })
    });
    let ground = Ground {
        origin: ground.origin,
        earth: ground.earth,
        climate: ground.climate,
        heights: middle_of(&ground.heights, draft.reach_m),
        waters: waters.collect(),
        woods: woods.collect(),
        unknown: ground.unknown.iter().flat_map(within).collect(),
    };
    to_save(ground, draft)
}

/// The same, for ground that was cut down before: only the woods that new works have come near are changed.
pub fn clear_further(draft: &Draft) -> Terrain {
    const ROUNDING_M2: f64 = 5.0;
    let ground = &draft.terrain.ground;
    let felled = if ground.woods.is_empty() { Vec::new() } else { felled(draft) };
    let cleared = |wood: &Wood| {
        let left = Region::difference(std::slice::from_ref(&wood.shape), &felled);
        if wood.shape.area() - left.iter().map(Region::area).sum::<f64>() < ROUNDING_M2 {
            return vec![wood.clone()];
        }
        left.into_iter()
            .filter(|shape| shape.area() > SMALLEST_WOOD_M2)
            .map(|shape| Wood { shape, dense: wood.dense })
            .collect()
    };
    let ground = Ground { woods: ground.woods.iter().flat_map(cleared).collect(), ..ground.clone() };
    to_save(ground, draft)
}

/// Every outline passes through here last, since any cut may have left one meeting itself.
fn to_save(mut ground: Ground, draft: &Draft) -> Terrain {
    let mut earthworks = draft.terrain.earthworks.clone();
    let works = earthworks.iter_mut().map(|work| &mut work.shape);
    let waters = ground.waters.iter_mut().map(|water| &mut water.shape);
    let woods = ground.woods.iter_mut().map(|wood| &mut wood.shape);
    works.chain(waters).chain(woods).for_each(|shape| *shape = without_loops(shape));
    Terrain { ground, earthworks }
}

fn felled(draft: &Draft) -> Vec<Region> {
    let works = draft.terrain.earthworks.iter().flat_map(|work| work.shape.outline.points()).copied();
    let mut felled = Region::grown(&[Polygon::hull(works).into()], FELLED_M, Corners::Round);
    let roads = draft.roads.iter().filter(|road| road.kind != escalade_castle::RoadKind::Route);
    felled.extend(roads.flat_map(|road| Region::band(&road.path, road.width_m + 6.0, Corners::Sharp)));
    felled
}

fn middle_of(heights: &HeightField, reach_m: f64) -> HeightField {
    let margin = ((heights.bounds().max.x - reach_m) / heights.cell_m).round() as usize;
    let side = heights.side - 2 * margin;
    let rows = heights.centimetres.chunks(heights.side).skip(margin).take(side);
    let centimetres = rows.map(|row| &row[margin..margin + side]).collect::<Vec<_>>().concat();
    HeightField { cell_m: heights.cell_m, side, centimetres }
}
