//! Laying a kit's items out on the bed, a plate at a time.

use escalade_terrain::{Bounds, DVec2};

use crate::print::{Bed, Item, Plate};

const GAP_MM: f64 = 4.0;
const EDGE_MM: f64 = 1.0;

/// The largest first, each in the first room that takes it. What needs supports is kept to plates of its own.
pub fn of(items: &[Item], bed: Bed) -> Vec<Plate> {
    let cell = |item: usize| items[item].size_mm().truncate().ceil() + GAP_MM;
    let needs_supports = |item: usize| items[item].supports_from_mm.is_some();
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by_key(|&item| (needs_supports(item), -cell(item).element_product() as i64));
    let mut plates: Vec<(Plate, Vec<Bounds>)> = Vec::new();
    for item in order {
        let (size, needs_supports) = (cell(item), needs_supports(item));
        let room = |(nth, (plate, rooms)): (usize, &(Plate, Vec<Bounds>))| {
            let room = rooms.iter().position(|room| room.size().cmpge(size).all())?;
            (plate.needs_supports == needs_supports).then_some((nth, room))
        };
        let (nth, room) = plates.iter().enumerate().find_map(room).unwrap_or_else(|| {
            let whole = Bounds { min: DVec2::splat(EDGE_MM), max: bed.0.truncate() - EDGE_MM + GAP_MM };
            plates.push((Plate { items: Vec::new(), needs_supports }, vec![whole]));
            (plates.len() - 1, 0)
        });
        let (plate, rooms) = &mut plates[nth];
        let Bounds { min, max } = rooms.remove(room);
        plate.items.push((item, min));
        // What is left is cut so that its larger part stays whole.
        let (far, left) = (min + size, max - min - size);
        let (beside, behind) = if left.x > left.y { (max, max.with_x(far.x)) } else { (max.with_y(far.y), max) };
        rooms.extend([Bounds { min: min.with_x(far.x), max: beside }, Bounds { min: min.with_y(far.y), max: behind }]);
        rooms.sort_by_key(|room| room.size().element_product() as i64);
    }
    plates.into_iter().map(|(plate, _)| plate).collect()
}
