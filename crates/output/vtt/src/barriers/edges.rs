//! Where an upper floor ends in the air, in metres.

use escalade_castle::{Castle, Crest, Form, STOREY_M};
use escalade_map::cut_m;
use escalade_terrain::{DVec2, DVec3, Polygon, Region};

/// What is trodden is grown by this, so that it runs into the walls about it.
const OVERLAP_M: f64 = 0.1;

/// The rim of all that can be trodden at a storey, but for what lies within the `solids` of its walls.
pub fn of(castle: &Castle, storey: i8, solids: &[Region]) -> Vec<[DVec2; 2]> {
    let mut trodden: Vec<Polygon> = Vec::new();
    for part in castle.parts.iter().filter(|part| part.stands() || part.door().is_some()) {
        let is_here = |level_m: f64| (0.0..STOREY_M).contains(&(cut_m(castle.piece(part.piece), storey) - level_m));
        let ends_here = |path: &[_]| path.first().into_iter().chain(path.last()).any(|end: &DVec3| is_here(end.z));
        for way in part.ways().iter().filter(|way| ends_here(&way.path)) {
            let legs = way.path.windows(2).map(|leg| [leg[0], leg[1]].map(|end| end.truncate()));
            trodden.extend(legs.filter(|[a, b]| a != b).map(|[a, b]| Polygon::strip(a, b, way.width_m)));
        }
        match &part.form {
            Form::Floor(floor) if is_here(floor.level_m) => trodden.push(floor.outline.clone()),
            Form::Stair(stair) if ends_here(&stair.way.path) => trodden.push(stair.outline.clone()),
            // A narrow walk would hold the middles of too few squares without it.
            Form::Battlement(crest)
                if crest.crest != Crest::Hoarding && crest.floor.is_some() && is_here(crest.base_m) =>
            {
                trodden.extend(crest.line.windows(2).filter(|leg| leg[0] != leg[1]).map(|leg| {
                    let inward = (leg[1] - leg[0]).normalize().perp() * crest.thickness_m / 2.0;
                    Polygon::strip(leg[0] + inward, leg[1] + inward, crest.thickness_m)
                }));
            }
            _ => {}
        }
    }
    let trodden = Region::union(&trodden.iter().map(|it| it.offset(OVERLAP_M).into()).collect::<Vec<_>>());
    let is_in_wall = |&[a, b]: &[DVec2; 2]| {
        let steps = (a.distance(b) / 0.4).ceil().max(1.0);
        let mut points = (0..=steps as u32).map(|step| a.lerp(b, f64::from(step) / steps));
        solids.iter().any(|solid| solid.contains(a) && points.all(|point| solid.contains(point)))
    };
    let legs = trodden.iter().flat_map(Region::rings).flat_map(Polygon::edges);
    legs.map(<[DVec2; 2]>::from).filter(|leg| !is_in_wall(leg)).collect()
}
