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
    let felled = felled(draft);
    let woods = ground.woods.iter().filter(|wood| wood.shape.outline.bounds().meets(bounds));
    let woods = woods.flat_map(|wood| remnants(wood, Region::difference(&within(&wood.shape), &felled)));
    let waters =
        ground.waters.iter().flat_map(|water| within(&water.shape).into_iter().map(|shape| Water { shape, ..*water }));
    let ground = Ground {
        heights: middle_of(&ground.heights, draft.reach_m),
        waters: waters.collect(),
        woods: woods.collect(),
        unknown: ground.unknown.iter().flat_map(within).collect(),
        ..*ground
    };
    to_save(ground, draft)
}

/// The same, for ground that was cut down before: only the woods that new works have come near are changed.
pub fn clear_further(draft: &Draft) -> Terrain {
    const ROUNDING_M2: f64 = 5.0;
    let ground = &draft.terrain.ground;
    let felled = felled(draft);
    let cleared = |wood: &Wood| {
        let left = Region::difference(std::slice::from_ref(&wood.shape), &felled);
        let lost_m2 = wood.shape.area() - left.iter().map(Region::area).sum::<f64>();
        if lost_m2 < ROUNDING_M2 { vec![wood.clone()] } else { remnants(wood, left) }
    };
    let ground = Ground { woods: ground.woods.iter().flat_map(cleared).collect(), ..ground.clone() };
    to_save(ground, draft)
}

fn remnants(wood: &Wood, left: Vec<Region>) -> Vec<Wood> {
    left.into_iter().filter(|shape| shape.area() > SMALLEST_WOOD_M2).map(|shape| Wood { shape, ..*wood }).collect()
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
    if draft.terrain.ground.woods.is_empty() {
        return Vec::new();
    }
    let works = draft.terrain.earthworks.iter().map(|work| &work.shape.outline);
    let mut felled = Region::grown(&[Polygon::hull_of(works).into()], FELLED_M, Corners::Round);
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
