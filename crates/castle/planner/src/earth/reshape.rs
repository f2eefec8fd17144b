//! Shapes the ground, keeping what still serves of how it was shaped before.

use escalade_castle::{GateRole, Moat, Piece, PieceKind, Road, RoadKind, WardId};
use escalade_terrain::geometry::distance_to_path;
use escalade_terrain::{DVec2, Earthwork, EarthworkKind, Polygon, Surface};

use super::{Exit, ROAD_WIDTH_M, ditch, exits, lay, level_yard, motte, road, rock, settle_reach};
use crate::draft::{Draft, Fit, Misfit};
use crate::plan::Built;
use crate::shapes::least;
use crate::steps::outline::overlaps;

/// What one try keeps of the old ground.
#[derive(Clone, Copy, Default)]
pub struct Keeping {
    /// The rock or the moat.
    pub defences: bool,
    pub roads: bool,
}

/// The old earthworks: those under the yards, and those laid from the first yard on.
struct Layers<'a> {
    old: &'a Built,
    under: &'a [Earthwork],
    over: &'a [Earthwork],
}

pub fn reshape(draft: &mut Draft, old: Option<&Built>, keeping: Keeping) -> Fit<()> {
    let mut exits = exits(draft);
    exits.sort_by_key(|exit| exit.role != GateRole::Main);
    if exits.first().is_none_or(|exit| exit.role != GateRole::Main) {
        exits.insert(0, open_side(draft).ok_or(Misfit::NoRoad)?);
    }
    let layers = old.map(|old| {
        let first = old.earthworks.iter().position(|work| work.kind == EarthworkKind::Yard).unwrap_or(0);
        Layers { old, under: &old.earthworks[..first], over: &old.earthworks[first..] }
    });
    let led_to = |exit: &Exit| {
        let mut roads = old?.roads.iter().filter(|road| matches!(road.kind, RoadKind::Approach | RoadKind::Track));
        roads.find(|road| keeping.roads && road.path.last().is_some_and(|end| end.distance(exit.end()) < 0.01))
    };
    let roads: Vec<Option<&Road>> = exits.iter().map(led_to).collect();
    let kept = layers.as_ref().filter(|_| keeping.defences);
    match kept {
        Some(layers) => layers.lay_defences(draft, &mut exits, &roads)?,
        None if draft.rock_levels > 0 => rock::raise(draft, &mut exits)?,
        None => ditch::dig(draft, &mut exits, old.and_then(ditch_width_m))?,
    }
    for ward in (0..draft.wards.len()).map(WardId::at) {
        let plateau = kept.and_then(|layers| layers.plateau(draft, ward));
        level_yard(draft, ward, plateau);
    }
    let keeps = draft.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Keep { .. }));
    for keep in keeps.cloned().collect::<Vec<_>>() {
        motte::heap(draft, &keep);
    }
    let over = layers.as_ref().map_or(&[][..], |layers| layers.over);
    for ramp in draft.ascents.iter().map(|ascent| ascent.ramp.clone()).collect::<Vec<_>>() {
        let same = Surface::Slope { centre_line: ramp.clone() };
        match over.iter().any(|work| work.surface == same) {
            true => draft.terrain.earthworks.extend(over.iter().filter(|work| work.surface == same).cloned()),
            false => lay(draft, EarthworkKind::Ramp, &ramp, ROAD_WIDTH_M),
        }
    }
    match old {
        Some(old) => draft.reach_m = draft.reach_m.min(old.reach_m),
        None => settle_reach(draft),
    }
    for (exit, road) in exits.iter().zip(roads) {
        let kind = if exit.role == GateRole::Main { RoadKind::Approach } else { RoadKind::Track };
        if let Some(road) = road {
            draft.terrain.earthworks.extend(banks(over, road).cloned());
            draft.roads.push(Road { kind, ..road.clone() });
        } else {
            road::make(draft, exit, old.and_then(|old| old.roads.iter().find(|road| road.kind == kind)))?;
        }
    }
    let is_sound = |made: &Road| road::is_even(draft, &made.path) && !(draft.from_plan && is_built_on(draft, made));
    if draft.roads.iter().all(is_sound) { Ok(()) } else { Err(Misfit::NoRoad) }
}

/// With no main gate, the road comes to the open side that faces it best.
fn open_side(draft: &Draft) -> Option<Exit> {
    let open = draft.stretches.iter().filter(|stretch| stretch.open && stretch.beyond.is_none());
    let side = least(open, |stretch| f64::from(stretch.ward.0) * 4.0 - stretch.outward().dot(draft.toward_road))?;
    let (path, heading) = (vec![escalade_terrain::geometry::to_mm(side.middle() + side.outward())], side.outward());
    Some(Exit { role: GateRole::Main, piece: None, path, height_m: draft.ward(side.ward).level_m, heading })
}

/// The made banks that carry a road.
fn banks<'a>(works: &'a [Earthwork], road: &'a Road) -> impl Iterator<Item = &'a Earthwork> {
    works.iter().filter(|work| match &work.surface {
        Surface::Slope { centre_line } if work.kind == EarthworkKind::Ramp => {
            centre_line.iter().skip(1).all(|point| distance_to_path(point.truncate(), &road.path) < 1.1)
        }
        _ => false,
    })
}

/// Whether anything but a gate stands across a road.
pub fn is_built_on(draft: &Draft, road: &Road) -> bool {
    let is_passed = |piece: &&Piece| {
        use PieceKind::{Barbican, Drawbridge, Gate};
        matches!(piece.kind, Gate(_) | Barbican { .. } | Drawbridge { .. })
    };
    let (passed, solid): (Vec<_>, Vec<_>) = draft.pieces.iter().partition(is_passed);
    let is_own = |claim: &&Polygon| {
        passed.iter().any(|piece| piece.footprint == **claim)
            || solid.iter().any(|piece| motte::under(draft, piece).as_ref() == Some(*claim))
    };
    let crosses = |shape: &Polygon| {
        let mut legs = road.path.windows(2).filter(|leg| shape.meets_segment(leg[0], leg[1]));
        legs.any(|leg| shape.offset(-0.05).meets_segment(leg[0], leg[1]))
    };
    solid.iter().any(|piece| crosses(&piece.footprint))
        || draft.reserved.iter().filter(|claim| crosses(claim)).any(|claim| !is_own(&claim))
}

/// As the first drawbridge shows it.
fn ditch_width_m(old: &Built) -> Option<f64> {
    let spans = old.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Drawbridge { .. }));
    let bridge = spans.take(1).find(|_| old.drawn.waters.is_empty() && old.drawn.moat_width_m.is_none())?;
    let (a, b) = bridge.footprint.edges().next()?;
    Some((a.distance(b) - 2.0 * ditch::BEARING_M).clamp(4.0, 12.0))
}

impl Layers<'_> {
    fn lay_defences(&self, draft: &mut Draft, exits: &mut [Exit], roads: &[Option<&Road>]) -> Fit<()> {
        let (old, drawn) = (self.old, &draft.drawn);
        let moat = if draft.rock_levels > 0 { Moat::None } else { draft.brief.moat.unwrap_or(old.facts.moat) };
        let is_as_asked = (old.facts.rock_levels, old.facts.moat) == (draft.rock_levels, moat)
            && (old.drawn.moat_width_m, &old.drawn.waters) == (drawn.moat_width_m, &drawn.waters)
            && (draft.rock_levels == 0 || old.wards.len() == draft.wards.len());
        if !is_as_asked {
            return Err(Misfit::NoRoad);
        }
        if draft.tier(WardId(0)) > 0 {
            draft.terrain.earthworks.extend_from_slice(self.under);
            draft.roads.extend(old.roads.iter().filter(|road| road.kind == RoadKind::Path).cloned());
            return if roads.iter().all(Option::is_some) { Ok(()) } else { Err(Misfit::NoRoad) };
        }
        let ditches: Vec<_> = self.under.iter().filter(|work| work.kind != EarthworkKind::Ramp).cloned().collect();
        if !self.is_served_by(draft, &ditches) {
            return Err(Misfit::NoRoad);
        }
        let shapes: Vec<_> = ditches.iter().map(|ditch| ditch.shape.clone()).collect();
        draft.moat = moat;
        draft.terrain.earthworks.extend(ditches);
        for (exit, road) in exits.iter_mut().zip(roads) {
            let Some(road) = road else {
                ditch::cross(draft, &shapes, exit);
                continue;
            };
            for bridge in &old.pieces {
                if let (PieceKind::Drawbridge { axis, .. }, Some(gate)) = (&bridge.kind, exit.piece)
                    && axis.iter().all(|&end| distance_to_path(end, &road.path) < 0.1)
                {
                    let (kind, ward) = (PieceKind::Drawbridge { gate, axis: *axis }, draft.piece(gate).ward);
                    draft.push(Piece { kind, ward, base_m: exit.height_m, ..bridge.clone() });
                }
            }
            draft.terrain.earthworks.extend(banks(self.under, road).cloned());
        }
        Ok(())
    }

    /// Whether all that has moved still stands clear of the ditch, and within it.
    fn is_served_by(&self, draft: &Draft, ditches: &[Earthwork]) -> bool {
        const BERM_M: f64 = 2.0;
        if ditches.is_empty() {
            return true;
        }
        let within = Polygon::hull_of(ditches.iter().map(|ditch| &ditch.shape.outline));
        let was_there =
            |from: DVec2, to: DVec2| self.old.wards.iter().any(|w| w.outline.edges().any(|s| s == (from, to)));
        let moved = draft.stretches.iter().filter(|stretch| !was_there(stretch.from, stretch.to));
        let walls = moved.clone().map(|it| Polygon::strip(it.from, it.to, it.wall.thickness_m + 2.0 * BERM_M));
        let is_new = |piece: &&Piece| {
            piece.length().is_none() && self.old.pieces.iter().all(|old| old.footprint != piece.footprint)
        };
        let posts = draft.pieces.iter().filter(is_new).map(|piece| piece.footprint.offset(0.3));
        moved.clone().all(|stretch| within.contains(stretch.middle()))
            && walls.chain(posts).all(|shape| !ditches.iter().any(|ditch| overlaps(&shape, &ditch.shape)))
    }

    /// The level of the rock under an inner ward that has not changed.
    fn plateau(&self, draft: &Draft, ward: WardId) -> Option<Vec<Earthwork>> {
        let ward = draft.ward(ward);
        self.old.ward(ward.label.as_deref()?).filter(|was| was.outline == ward.outline)?;
        let surface = Surface::Level { height_m: ward.level_m };
        Some(
            self.over
                .iter()
                .filter(|work| work.kind == EarthworkKind::Terrace && work.surface == surface)
                .cloned()
                .collect(),
        )
    }
}
