//! The buildings, tilt yard and gardens of the wards.

use escalade_base::Stream;
use escalade_castle::BuildingUse::{self, *};
use escalade_castle::{Building, PieceKind, Road, STOREY_M, Wealth};
use escalade_terrain::geometry::{distance_to_segment, to_mm};
use escalade_terrain::{DVec2, Polygon};
use escalade_tradition::Tradition;

use super::plots::{GAP_M, Plot};
use super::ways::CIRCUIT_M;
use super::yard::{DOORSTEP_M, Yard};
use crate::choices::by_wealth;
use crate::draft::{Draft, Fit};
use crate::shapes::{compass, grid_within, least, ranked};

pub const OF_A_SEAT: [BuildingUse; 5] = [PalaceHall, Minster, HouseholdLodgings, GreatStable, Menagerie];
const IN_THE_SMALLEST_YARD: usize = 6;
/// Up to and with the temple. Houses fill the rest.
const IN_A_BOROUGH: usize = 7;
const SMALLEST_YARD_M2: f64 = 700.0;
const YARD_PER_BUILDING_M2: f64 = 900.0;
const TILTYARD_M: (f64, f64) = (48.0, 12.0);
/// From the wall to the backs of what stands within the way round a large yard.
const SECOND_ROW_M: f64 = CIRCUIT_M + 0.5;
const WELL_M: f64 = 2.0;
/// The shares of its least size that a building may be cut down to, and the side below which none is.
const SHARES: [f64; 3] = [1.0, 0.8, 0.65];
const CRAMPED_M: f64 = 5.0;
/// How many places each way across a yard are tried for a building that fits in no row.
const TRIED_ACROSS: u32 = 48;

/// The size of one building.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub purpose: BuildingUse,
    pub length_m: f64,
    pub depth_m: f64,
    pub height_m: f64,
}

impl Pattern {
    /// From 0 for the least that will serve, to 1 for the most ample.
    pub fn new(tradition: &Tradition, purpose: BuildingUse, ampleness: f64) -> Pattern {
        if purpose == Well {
            return Pattern { purpose, length_m: WELL_M, depth_m: WELL_M, height_m: STOREY_M };
        }
        let design = tradition.buildings.design(purpose);
        let between = |(least, most): (f64, f64)| ((least + (most - least) * ampleness) * 2.0).round() / 2.0;
        let lofty = ampleness > 0.3 || matches!(purpose, Inn | PalaceHall | Minster);
        let height_m = if lofty { design.storeys.into() } else { 1.0 } * STOREY_M;
        Pattern { purpose, length_m: between(design.length_m), depth_m: between(design.depth_m), height_m }
    }

    fn shrunk(self, share: f64) -> Pattern {
        let side = |side_m: f64| ((side_m * share * 2.0).round() / 2.0).max(side_m.min(CRAMPED_M));
        Pattern { length_m: side(self.length_m), depth_m: side(self.depth_m), ..self }
    }

    /// Some stand with their gables to the street.
    pub fn house(tradition: &Tradition, stream: &mut Stream) -> Pattern {
        let house = Pattern::new(tradition, House, stream.unit());
        if stream.chance(0.45) { Pattern { length_m: house.depth_m, depth_m: house.length_m, ..house } } else { house }
    }

    pub fn ampleness(wealth: Wealth, stream: &mut Stream) -> f64 {
        let (low, high) = by_wealth(wealth, [(0.0, 0.15), (0.25, 0.7), (0.45, 0.9), (0.55, 1.0)]);
        stream.between(low, high)
    }

    /// Round for a well, with a side in the middle of its front.
    pub fn footprint(&self, front: DVec2, facing: DVec2) -> Polygon {
        const SIDES: u32 = 12;
        let (centre, half) = (front - facing * self.depth_m / 2.0, std::f64::consts::PI / f64::from(SIDES));
        match self.purpose {
            Well => Polygon::regular(centre, WELL_M / 2.0 / libm::cos(half), SIDES, facing.to_angle() + half),
            _ => Polygon::rectangle(centre, -facing.perp(), self.length_m, self.depth_m),
        }
    }
}

/// What needs most room, and so is placed first: a grand castle's tilt yard and gardens, and a seat's buildings.
pub fn grandest(draft: &mut Draft, yards: &mut [Yard]) -> Fit<()> {
    let stream = &mut draft.stream.fork("grandest");
    if draft.choices.grand {
        let mut by_size = ranked(yards.iter_mut(), |yard| -yard.area_m2()).into_iter();
        let found = by_size.find_map(|yard| Some((open_plot(yard, TILTYARD_M, yard.entrance)?, yard.ward)));
        if let Some((plot, ward)) = found {
            draft.add(PieceKind::Tiltyard, ward, plot.footprint(), 1.2);
        } else {
            draft.do_without("the tilt yard")?;
        }
    }
    for purpose in OF_A_SEAT.into_iter().filter(|_| draft.brief.seat) {
        build(draft, yards, purpose, &SHARES, stream);
    }
    if draft.choices.grand {
        let before = draft.pieces.len();
        for ward in (usize::from(yards.len() > 1)..yards.len()).rev().chain([yards.len() - 1]) {
            let (yard, share) = (&mut yards[ward], stream.between(0.8, 1.0));
            let near = anchor(draft, yard, Hall, stream);
            let mut sizes = [(30.0, 20.0), (22.0, 14.0), (16.0, 7.0)].into_iter();
            if let Some(plot) = sizes.find_map(|(long, wide)| open_plot(yard, (long * share, wide * share), near)) {
                draft.add(PieceKind::Garden, yard.ward, plot.footprint(), 1.0);
            }
        }
        if draft.pieces.len() == before {
            return draft.do_without("the gardens");
        }
    }
    Ok(())
}

/// Whether a plan lists any of those.
pub fn has_grandest(draft: &Draft) -> bool {
    purposes(draft).any(|purpose| OF_A_SEAT.contains(&purpose))
        || draft.pieces.iter().any(|piece| matches!(piece.kind, PieceKind::Tiltyard | PieceKind::Garden))
}

fn purposes<'a>(draft: &'a Draft) -> impl Iterator<Item = BuildingUse> + 'a {
    draft.pieces.iter().filter_map(|piece| Some(piece.kind.try_as_building_ref()?.purpose))
}

/// Where a barracks or hall would be left outside, all are made smaller, if that finds it room.
pub fn the_rest(draft: &mut Draft, yards: &mut [Yard]) {
    let (before, built, homeless) = (yards.to_vec(), draft.pieces.len(), draft.homeless.len());
    for shares in [&SHARES[..], &SHARES[1..], &SHARES[2..], &SHARES[..]] {
        yards.clone_from_slice(&before);
        draft.pieces.truncate(built);
        draft.homeless.truncate(homeless);
        build_those_due(draft, yards, shares);
        let is_outside = |wanted| draft.homeless.contains(&wanted) && !purposes(draft).any(|other| other == wanted);
        if !is_outside(Barracks) && !is_outside(Hall) {
            return;
        }
    }
}

fn build_those_due(draft: &mut Draft, yards: &mut [Yard], shares: &[f64]) {
    let stream = draft.stream.fork("buildings");
    let area_m2: f64 = yards.iter().map(Yard::area_m2).sum();
    let due = IN_THE_SMALLEST_YARD + ((area_m2 - SMALLEST_YARD_M2) / YARD_PER_BUILDING_M2) as usize;
    let due = if draft.brief.ruin {
        1
    } else if draft.brief.borough {
        IN_A_BOROUGH
    } else {
        due
    };
    let mut listed: Vec<_> = purposes(draft).collect();
    let buildings = &draft.brief.tradition().buildings;
    for (&purpose, n) in
        [Well].iter().chain(&buildings.first).chain(buildings.further.iter().cycle()).take(due).zip(0..)
    {
        match listed.iter().position(|&other| other == purpose) {
            Some(at) => _ = listed.remove(at),
            None => build(draft, yards, purpose, shares, &mut stream.fork_nth(n)),
        }
    }
}

/// Puts a building by a wall of the ward that suits it, or of another; or else out in a yard; or squeezes it in, if it is
/// the first of its kind; or failing that leaves it to go outside. `shares` are those of [`SHARES`] that it may have.
fn build(draft: &mut Draft, yards: &mut [Yard], purpose: BuildingUse, shares: &[f64], stream: &mut Stream) {
    let first = !purposes(draft).any(|other| other == purpose);
    let ampleness = Pattern::ampleness(draft.choices.wealth, stream);
    let mut wards = ranked(yards.iter_mut(), |yard| match purpose {
        _ if !first => (yard.buildings + 1) as f64 / yard.area_m2(),
        _ if is_lordly(purpose) => -f64::from(yard.ward.0),
        _ => f64::from(yard.ward.0),
    });
    let mut patterns = [1.0, 0.5, 0.0].map(|share| Pattern::new(draft.brief.tradition(), purpose, ampleness * share));
    let meanest = patterns[2];
    if shares[0] < 1.0 {
        patterns = [meanest.shrunk(shares[0]); 3];
    }
    let mut anchors = Vec::new();
    for yard in &mut wards {
        let near = anchor(draft, yard, if first { purpose } else { Lodgings }, stream);
        anchors.push(near);
        let tries = [0.0, SECOND_ROW_M, 5.0, 11.0].into_iter().flat_map(|in_m| patterns.map(|pattern| (pattern, in_m)));
        let mut tries = tries.take(if yard.is_ring() { 3 } else { usize::MAX });
        let found = match purpose {
            Well => well(yard, near).map(|plot| (patterns[0], plot)),
            _ => None,
        };
        let found = found
            .or_else(|| tries.find_map(|(p, in_m)| Some((p, by_the_wall(yard, (p.length_m, p.depth_m), in_m, near)?))));
        if let Some((pattern, plot)) = found {
            return raise(draft, yard, pattern, plot);
        }
    }
    let smallest = patterns[2];
    for (yard, &near) in wards.iter_mut().zip(&anchors) {
        if let Some(plot) = anywhere(yard, (smallest.length_m, smallest.depth_m), near) {
            return raise(draft, yard, smallest, plot);
        }
    }
    for small in shares.iter().map(|&share| meanest.shrunk(share)).filter(|_| first && purpose != Well) {
        for (yard, &near) in wards.iter_mut().zip(&anchors) {
            if let Some(plot) = squeezed(yard, &draft.roads, (small.length_m, small.depth_m), near) {
                return raise(draft, yard, Pattern { length_m: plot.length_m, depth_m: plot.depth_m, ..small }, plot);
            }
        }
    }
    draft.homeless.push(purpose);
}

fn raise(draft: &mut Draft, yard: &mut Yard, pattern: Pattern, plot: Plot) {
    let kind = PieceKind::Building(Building { purpose: pattern.purpose, door: plot.door() });
    draft.add(kind, yard.ward, pattern.footprint(plot.door(), plot.facing), pattern.height_m);
    yard.buildings += 1;
}

/// Whether it belongs by the keep, and not by the gate.
fn is_lordly(purpose: BuildingUse) -> bool {
    matches!(purpose, Well | Hall | Temple | Kitchens | Storehouse | PalaceHall | Minster | HouseholdLodgings)
}

/// The place that a building would like to be near.
fn anchor(draft: &Draft, yard: &Yard, purpose: BuildingUse, stream: &mut Stream) -> DVec2 {
    let here = || draft.pieces.iter().filter(|piece| piece.ward == Some(yard.ward));
    let building = |wanted| here().find(|piece| piece.is_building(wanted));
    let beside = match purpose {
        Barracks | Stables | GreatStable => return yard.entrance,
        Smithy | Kennels => building(Stables),
        Kitchens => building(Hall),
        Mews => building(Kennels),
        Well | Hall | PalaceHall => here().find(|piece| matches!(piece.kind, PieceKind::Keep { .. })),
        _ => None,
    };
    // The rest spread round the walls, each making for the emptiest of a few places.
    beside.map(|piece| piece.footprint.centroid()).unwrap_or_else(|| {
        let places = (0..3).filter(|_| !yard.runs.is_empty()).map(|_| stream.pick(&yard.runs).middle());
        let built = || here().filter(|piece| matches!(piece.kind, PieceKind::Building(_) | PieceKind::Range { .. }));
        let nearest_m =
            |at: &DVec2| crate::shapes::span(built().map(|b| b.footprint.bounds().centre().distance(*at))).0;
        least(places, |place| -nearest_m(place)).unwrap_or(yard.entrance)
    })
}

fn by_the_wall(yard: &mut Yard, size_m: (f64, f64), in_m: f64, near: DVec2) -> Option<Plot> {
    yard.unless_full(Some(in_m), size_m, |yard| {
        let plots = Plot::all(yard, in_m, size_m, if in_m > 0.0 { 5.0 } else { 3.0 });
        ranked(plots, |plot| plot.back.distance_squared(near)).into_iter().find(|plot| plot.claim(yard, GAP_M))
    })
}

/// Plots in none of the rows, square to the nearest wall, with their doors as nearly toward the mustering ground as may be.
fn scattered(yard: &Yard, (length_m, depth_m): (f64, f64), near: DVec2) -> impl Iterator<Item = Plot> {
    let middles = ranked(grid_within(&yard.outline, TRIED_ACROSS), |middle| middle.distance_squared(near));
    let has_room = move |&middle: &DVec2| {
        yard.is_open(middle) && yard.has_room_for(&Polygon::regular(middle, length_m.min(depth_m) / 2.0, 8, 0.0))
    };
    let about = move |middle: DVec2| {
        let wall = least(&yard.runs, |run| distance_to_segment(middle, run.stretch.from, run.stretch.to));
        let facings = wall.into_iter().flat_map(|wall| compass(4).map(move |turn| turn.rotate(wall.stretch.along())));
        let facings = ranked(facings, |facing| facing.dot(middle - yard.muster.0)).into_iter();
        facings.map(move |facing| Plot { back: to_mm(middle - facing * depth_m / 2.0), facing, length_m, depth_m })
    };
    middles.into_iter().filter(has_room).flat_map(about).filter(move |plot| yard.holds_all(&plot.footprint()))
}

fn anywhere(yard: &mut Yard, size_m: (f64, f64), near: DVec2) -> Option<Plot> {
    yard.unless_full(None, size_m, |yard| scattered(&yard.clone(), size_m, near).find(|plot| plot.claim(yard, GAP_M)))
}

/// A plot that the lanes to other doors must make way for. Its own door may be in a gable.
fn squeezed(yard: &mut Yard, roads: &[Road], size_m: (f64, f64), near: DVec2) -> Option<Plot> {
    const MOST_TRIED: usize = 30;
    let bare = yard.barest(roads);
    let by_walls = ranked(Plot::all(&bare, 0.0, size_m, 1.5), |plot| plot.back.distance_squared(near));
    let turned = |plot: Plot| {
        let taken = Plot { length_m: size_m.0 + 2.0 * GAP_M, ..plot }.footprint();
        let gable = |facing: DVec2| Plot {
            back: taken.centroid() - facing * size_m.0 / 2.0,
            facing,
            length_m: size_m.1,
            depth_m: size_m.0,
        };
        [plot, gable(plot.axis()), gable(-plot.axis())].map(|plot| (plot, taken.clone()))
    };
    let doorstep = |plot: &Plot| plot.door() + plot.facing * (DOORSTEP_M + GAP_M);
    let plots = by_walls.into_iter().chain(scattered(&bare, size_m, near)).flat_map(turned);
    let free = plots.filter(|(plot, taken)| bare.is_open(doorstep(plot)) && bare.has_room_for(taken));
    let (plot, fuller) =
        free.take(MOST_TRIED).find_map(|(plot, taken)| Some((plot, bare.rerouted(&taken, doorstep(&plot))?)))?;
    *yard = fuller;
    Some(plot)
}

/// A plot in line with a wall, but standing out in the yard.
fn open_plot(yard: &mut Yard, size_m: (f64, f64), near: DVec2) -> Option<Plot> {
    let rows = [SECOND_ROW_M, 24.0, 12.0, 6.0, 32.0, 0.0].into_iter();
    let plots = rows.flat_map(|in_m| {
        let beside =
            yard.runs.iter().flat_map(|run| [0.0, 0.5, 1.0].map(|share| (run, run.from_m + run.length_m() * share)));
        ranked(beside.map(|(run, at_m)| Plot::on(run, at_m, in_m, size_m)), |plot| plot.back.distance(near))
    });
    plots.collect::<Vec<_>>().into_iter().find(|plot| plot.claim(yard, 1.0))
}

/// A well stands at the edge of the mustering ground.
fn well(yard: &mut Yard, near: DVec2) -> Option<Plot> {
    let (middle, radius_m) = yard.muster;
    let plot = |way: DVec2, out_m: f64| Plot {
        back: to_mm(middle + way * (radius_m + out_m + DOORSTEP_M + WELL_M)),
        facing: -way,
        length_m: WELL_M,
        depth_m: WELL_M,
    };
    let plots = [0.0, 3.0].into_iter().flat_map(|out_m| compass(16).map(move |way| plot(way, out_m)));
    ranked(plots, |plot| plot.back.distance(near)).into_iter().find(|plot| plot.claim(yard, 0.0))
}
