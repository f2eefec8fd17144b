//! The ditch round a castle that has no rock, and its drawbridges.

use escalade_castle::{Moat, PieceKind, WardId};
use escalade_terrain::geometry::{Corners, mm, to_mm};
use escalade_terrain::{DVec2, Earthwork, EarthworkKind, Polygon, Region, Surface, Water};

use super::{Exit, ROAD_WIDTH_M, lay};
use crate::choices::by_wealth;
use crate::draft::{Draft, Fit, Misfit};
use crate::shapes::{is_pinched, least, paces, span, unknotted};

const DRY_DEPTH_M: f64 = 3.0;
/// How far the water of a wet ditch lies below its lowest bank.
const FREEBOARD_M: f64 = 0.8;
/// A ditch whose banks differ by more than this is left dry, unless it is fed or was asked for wet.
const LEVEL_ENOUGH_M: f64 = 5.0;
/// The ground between a wall's face and the ditch.
const BERM_M: f64 = 3.6;
/// Half the width of the widest nook between towers that is left undug.
const NOOK_M: f64 = 4.0;
const SMALLEST_M2: f64 = 60.0;
/// The ground between a gate and its drawbridge.
const SILL_M: f64 = 3.0;
/// Water this near is led into the ditch.
const FEED_M: f64 = 25.0;
/// Unless the ditch would have to be deeper than this to hold it.
const DEEPEST_CUT_M: f64 = 8.0;
/// No ditch is dug where the ground has fallen this far below the ward.
const SHEER_M: f64 = 14.0;
/// How far a drawbridge rests on each bank.
pub const BEARING_M: f64 = 0.6;
/// Over a plan's moat that is broader than this, a causeway comes most of the way.
const LONGEST_BRIDGE_M: f64 = 14.0;
const BRIDGE_BY_A_CAUSEWAY_M: f64 = 7.0;

/// `width_m` is the width that it had, if it is being dug again.
pub(super) fn dig(draft: &mut Draft, exits: &mut [Exit], width_m: Option<f64>) -> Fit<()> {
    if draft.choices.moat == Moat::None && draft.drawn.waters.is_empty() {
        return Ok(());
    }
    let (island, counterscarp) = banks_round(draft, exits, draft.drawn.moat_width_m.or(width_m));
    let drawn: Vec<Region> = draft.drawn.waters.iter().map(|water| water.clone().into()).collect();
    let mut works = Vec::new();
    match draft.choices.moat {
        Moat::None => {}
        Moat::Wet if !drawn.is_empty() => works = flood(draft, &[counterscarp, drawn.clone()].concat(), &island),
        _ => {
            works =
                ring(draft, Region::difference(&counterscarp, &[island.clone(), drawn.clone()].concat()), &counterscarp)
        }
    }
    if !drawn.is_empty() {
        draft.moat = draft.choices.moat;
        if draft.moat != Moat::Wet {
            works.extend(flood(draft, &drawn, &island));
        }
    }
    let shapes: Vec<Region> = works.iter().map(|work| work.shape.clone()).collect();
    draft.terrain.earthworks.extend(works);
    let crossed: Vec<bool> = exits.iter_mut().map(|exit| cross(draft, &shapes, exit)).collect();
    if crossed[0] || draft.choices.moat == Moat::None { Ok(()) } else { Err(Misfit::NoRoad) }
}

/// Fills with water all of these shapes that is not the castle's island, or water already.
fn flood(draft: &Draft, shapes: &[Region], island: &[Region]) -> Vec<Earthwork> {
    let ground = &draft.terrain.ground;
    let dry = island.iter().cloned().chain(ground.waters.iter().map(|water| water.shape.clone()));
    let shapes = tidy(Region::difference(shapes, &dry.collect::<Vec<_>>()));
    let banks = shapes.iter().flat_map(|shape| shape.outline.edges()).flat_map(|(a, b)| paces(a, b, 10.0));
    let low_m = span(banks.map(|point| ground.height_at(point))).0.min(draft.wards[0].level_m);
    dug(shapes, Some(low_m - FREEBOARD_M))
}

/// Wet if it has a level of water, and otherwise dry.
fn dug(shapes: Vec<Region>, water_m: Option<f64>) -> Vec<Earthwork> {
    let (kind, surface) = match water_m {
        Some(water_m) => (EarthworkKind::WetDitch, Surface::Level { height_m: mm(water_m - Earthwork::WATER_DEPTH_M) }),
        None => (EarthworkKind::DryDitch, Surface::Sunk { depth_m: DRY_DEPTH_M }),
    };
    shapes.into_iter().map(|shape| Earthwork { kind, shape, surface: surface.clone() }).collect()
}

fn tidy(mut shapes: Vec<Region>) -> Vec<Region> {
    if shapes.iter().any(is_pinched) {
        shapes =
            [-0.1, 0.2, -0.1].into_iter().fold(shapes, |shapes, by_m| Region::grown(&shapes, by_m, Corners::Sharp));
    }
    shapes.iter().filter(|shape| shape.area() > SMALLEST_M2).map(unknotted).collect()
}

/// The ditch, wet or dry as the ground and any water near it allow.
fn ring(draft: &mut Draft, mut shapes: Vec<Region>, counterscarp: &[Region]) -> Vec<Earthwork> {
    let ground = &draft.terrain.ground;
    let (low_m, high_m) = span(shapes.iter().flat_map(|shape| shape.outline.points()).map(|&p| ground.height_at(p)));
    let near = feed(&ground.waters, counterscarp);
    let feed = near.filter(|(level_m, channel)| channel.is_none() || high_m - level_m < DEEPEST_CUT_M);
    let moat = match draft.brief.moat {
        Some(pinned) => pinned,
        None if feed.is_some() => Moat::Wet,
        None if high_m - low_m > LEVEL_ENOUGH_M => Moat::Dry,
        None => draft.choices.moat,
    };
    let waters: Vec<Region> = ground.waters.iter().map(|water| water.shape.clone()).collect();
    let water_m = feed.as_ref().map_or(low_m - FREEBOARD_M, |(level_m, _)| *level_m);
    match feed {
        Some((_, channel)) if moat == Moat::Wet => {
            shapes.extend(channel.map(Region::from));
            shapes = Region::difference(&shapes, &waters);
        }
        Some(_) => shapes = Region::difference(&shapes, &Region::grown(&waters, 4.0, Corners::Round)),
        None => {}
    }
    draft.moat = moat;
    dug(tidy(shapes), (moat == Moat::Wet).then_some(water_m))
}

/// The ground that is left within the ditch, and all that lies within its outer edge.
fn banks_round(draft: &Draft, exits: &[Exit], width_m: Option<f64>) -> (Vec<Region>, Vec<Region>) {
    let wall_m = |ward: WardId| draft.half_wall_m(ward, f64::max) + BERM_M;
    let usual_m = by_wealth(draft.choices.wealth, [4.5, 6.5, 8.0, 9.0]) * draft.stream.fork("ditch").between(0.9, 1.25);
    let width_m = width_m.unwrap_or(usual_m);
    let out_m = draft.choices.towers.reach_m() + 1.0 + width_m;
    let mut core: Vec<Region> = draft.wards.iter().map(|ward| ward.outline.offset(0.05).into()).collect();
    let mut island: Vec<Region> = draft.wards.iter().map(|ward| ward.outline.offset(wall_m(ward.id)).into()).collect();
    let posts = draft.pieces.iter().filter(|piece| piece.length().is_none());
    island.extend(posts.map(|piece| Region::from(piece.footprint.offset(2.0))));
    // A listed tower may stand further out than the usual ones, which the ditch's width allows for.
    let great = draft.pieces.iter().filter(|piece| piece.label.is_some()).map(|piece| &piece.footprint);
    let reach_m = draft.choices.towers.reach_m();
    let stands_out = |shape: &&Polygon| {
        shape
            .points()
            .iter()
            .any(|&corner| draft.wards.iter().all(|ward| ward.outline.signed_distance(corner) > reach_m + 2.0))
    };
    core.extend(Region::grown(
        &great.filter(stands_out).map(|shape| shape.clone().into()).collect::<Vec<_>>(),
        -3.0,
        Corners::Sharp,
    ));
    for exit in exits {
        let tip = exit.end() + exit.heading * SILL_M;
        island.push(Polygon::strip(exit.end() - exit.heading, tip, 8.0).into());
        core.push(Polygon::strip(tip - exit.heading * 28.0, tip + exit.heading * (width_m - out_m), 5.0).into());
    }
    // Diggers would not follow every nook between towers.
    let mut island =
        Region::grown(&Region::grown(&Region::union(&island), NOOK_M, Corners::Sharp), -NOOK_M, Corners::Round);
    let counterscarp: Vec<Region> =
        Region::grown(&Region::union(&core), out_m, Corners::Round).into_iter().map(|all| all.outline.into()).collect();
    for stretch in draft.stretches.iter().filter(|stretch| stretch.beyond.is_none()) {
        let (level_m, aside) = (draft.ward(stretch.ward).level_m, stretch.outward() * out_m);
        let sheer = |&point: &DVec2| level_m - draft.terrain.ground.height_at(point + aside) > SHEER_M;
        let steep = |&point: &DVec2| {
            paces(point, point + aside, 3.0).any(|at| draft.terrain.ground.heights.slope_at(at).length() > 1.2)
        };
        let brink = paces(stretch.from, stretch.to, 8.0).filter(sheer).filter(steep);
        island.extend(brink.map(|point| Region::from(Polygon::regular(point + aside / 2.0, out_m, 12, 0.0))));
    }
    (island, counterscarp)
}

/// The level of the water that is near enough to fill the ditch, and a channel to it if they do not touch.
fn feed(waters: &[Water], counterscarp: &[Region]) -> Option<(f64, Option<Polygon>)> {
    let edge = || counterscarp.iter().flat_map(|shape| shape.outline.edges()).flat_map(|(a, b)| paces(a, b, 12.0));
    let reaches = waters.iter().flat_map(|water| edge().map(move |at| (water, at, water.shape.signed_distance(at))));
    let (water, at, gap_m) = least(reaches, |reach| reach.2).filter(|reach| reach.2 < FEED_M)?;
    let bank = least(water.shape.rings().map(|ring| ring.nearest_on_edge(at)), |bank| bank.distance(at))?;
    let over = (bank - at).normalize_or_zero() * 3.0;
    Some((water.level_m, (gap_m > 0.0).then(|| Polygon::strip(at - over, bank + over, 6.0))))
}

/// Carries a way out over the ditch, and says whether it met one.
pub(super) fn cross(draft: &mut Draft, ditch: &[Region], exit: &mut Exit) -> bool {
    const NEAR_M: f64 = 30.0;
    let is_dug = |point: &DVec2| ditch.iter().any(|shape| shape.contains(*point));
    let mut way = paces(exit.end(), exit.end() + exit.heading * if draft.from_plan { 500.0 } else { NEAR_M }, 0.25);
    let near = way.find(is_dug).filter(|near| !draft.from_plan || near.distance(exit.end()) < NEAR_M);
    let Some((near, far)) = near.zip(way.find(|point| !is_dug(point))) else { return false };
    let pier = match exit.piece {
        None => near,
        Some(_) if draft.from_plan && near.distance(far) > LONGEST_BRIDGE_M => {
            near + exit.heading * BRIDGE_BY_A_CAUSEWAY_M
        }
        Some(_) => far,
    };
    if let Some(gate) = exit.piece {
        let axis = [pier + exit.heading * BEARING_M, near - exit.heading * BEARING_M].map(to_mm);
        let ward = draft.piece(gate).ward.unwrap_or(WardId(0));
        draft.add(PieceKind::Drawbridge { gate, axis }, ward, Polygon::strip(axis[0], axis[1], ROAD_WIDTH_M), 0.3);
    }
    if [exit.end(), near].iter().any(|&at| (draft.terrain.ground.height_at(at) - exit.height_m).abs() > 0.05) {
        let sill = [exit.end() - exit.heading * 0.5, near].map(|point| point.extend(exit.height_m));
        lay(draft, EarthworkKind::Ramp, &sill, ROAD_WIDTH_M + 2.0);
    }
    if pier != far {
        let causeway = [pier - exit.heading * 0.3, far + exit.heading * 0.3].map(|point| point.extend(exit.height_m));
        lay(draft, EarthworkKind::Ramp, &causeway, ROAD_WIDTH_M + 1.0);
    }
    exit.path.push(far);
    true
}
