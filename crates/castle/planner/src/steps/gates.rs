//! Step 3: the main gate, a gate in each wall that divides wards, and the lesser entrances.

use escalade_castle::{Gate, GateKind, GateRole, PieceId, PieceKind, STOREY_M, WardId, Wealth};
use escalade_terrain::geometry::{distance_to_segment, to_mm};
use escalade_terrain::{DVec2, Polygon};

use crate::choices::Choices;
use crate::draft::{Draft, Fit, Misfit, Stretch};
use crate::earth::ascent;
use crate::shapes::{paces, ranked};

/// How far to the side of the line in through one gate the next must be, with a little to spare.
const OFFSET_M: f64 = 6.5;
pub const BARBICAN_LENGTH_M: f64 = 12.0;
pub const BARBICAN_WIDTH_M: f64 = 10.0;

/// A place where a gate could stand.
#[derive(Clone, Copy)]
struct Spot {
    stretch: Stretch,
    at: DVec2,
    kind: GateKind,
}

impl Spot {
    /// The passage's two ends. A gatehouse on the field stands forward, so that its towers flank the wall.
    fn axis(&self) -> [DVec2; 2] {
        let forward_m = if self.kind == GateKind::Gatehouse && self.stretch.beyond.is_none() { 1.0 } else { 0.0 };
        [0.5, -0.5].map(|side| to_mm(self.at + self.stretch.outward() * (forward_m + side * size_m(self.kind).1)))
    }

    fn footprint(&self) -> Polygon {
        let ([outside, inside], (width_m, depth_m)) = (self.axis(), size_m(self.kind));
        Polygon::rectangle(outside.midpoint(inside), self.stretch.along(), width_m, depth_m)
    }

    /// From 0 in the middle of its stretch to 1 at an end.
    fn off_centre(&self) -> f64 {
        2.0 * self.at.distance(self.stretch.middle()) / self.stretch.length_m()
    }
}

/// Along the wall, and through it.
pub fn size_m(kind: GateKind) -> (f64, f64) {
    match kind {
        GateKind::Postern => (4.0, 4.0),
        GateKind::Palisade => (7.0, 4.0),
        GateKind::Arch => (8.0, 6.0),
        GateKind::Gatehouse => (16.0, 10.0),
    }
}

fn lesser_kind(choices: &Choices) -> GateKind {
    match choices.wealth {
        _ if choices.palisade => GateKind::Palisade,
        Wealth::Poorest | Wealth::Middling => GateKind::Arch,
        Wealth::Rich | Wealth::Richest => GateKind::Gatehouse,
    }
}

pub fn place(draft: &mut Draft) -> Fit<()> {
    let lesser = lesser_kind(draft.choices);
    let main = main_gate(draft, draft.choices.outer_gate)?;
    let mut ways_in = vec![main];
    for ward in (1..draft.wards.len()).map(WardId::at) {
        // Only drawn wards ever fail to border the one before them.
        let mut outer =
            ways_in.iter().enumerate().rev().take(if draft.choices.outlines.is_empty() { 1 } else { usize::MAX });
        let gate = outer.find_map(|(outer, &before)| inner_gate(draft, [WardId::at(outer), ward], lesser, before));
        ways_in.push(gate.ok_or(Misfit::Cramped("an inner gate"))?);
    }
    if draft.choices.wealth == Wealth::Richest || draft.brief.borough {
        back_gate(draft, GateRole::Rear, lesser, main)?;
    }
    if draft.brief.town {
        back_gate(draft, GateRole::Field, if lesser == GateKind::Palisade { lesser } else { GateKind::Arch }, main)?;
    }
    Ok(())
}

/// Gives a gate to each ward of a plan that has no way in: the usual kind, or else the least. Returns the wards that
/// have no wall for one.
pub fn fill(draft: &mut Draft) -> Vec<WardId> {
    let way_into = |draft: &Draft, ward: WardId| draft.way_into(ward).map(|(piece, _)| piece.id);
    let (mut shut, had_main) = (Vec::new(), way_into(draft, WardId(0)).is_some());
    for ward in (0..draft.wards.len()).map(WardId::at) {
        let walls = || draft.stretches.iter().filter(|stretch| stretch.leads_into(ward));
        if way_into(draft, ward).is_some() || walls().all(|stretch| stretch.open) && walls().count() > 0 {
            continue;
        }
        let usual = if ward.index() == 0 { draft.choices.outer_gate } else { lesser_kind(draft.choices) };
        let kinds = match walls().all(|stretch| stretch.wall.timber) {
            true => [GateKind::Palisade; 2],
            false => [if usual == GateKind::Palisade { GateKind::Arch } else { usual }, GateKind::Arch],
        };
        let add = |draft: &mut Draft, kind| match ward.index() {
            0 => main_gate(draft, kind).ok(),
            count => (0..count).rev().map(WardId::at).find_map(|outer| {
                way_into(draft, outer).and_then(|before| inner_gate(draft, [outer, ward], kind, before))
            }),
        };
        if kinds.into_iter().find_map(|kind| add(draft, kind)).or_else(|| squeezed(draft, ward, kinds[1])).is_none() {
            shut.push(ward);
        }
    }
    if let Some(main) = way_into(draft, WardId(0)).filter(|_| !had_main && draft.rock_levels == 0) {
        let is_rich = draft.choices.wealth == Wealth::Richest || draft.brief.borough;
        for (role, is_due) in [(GateRole::Rear, is_rich), (GateRole::Field, draft.brief.town)] {
            if is_due && draft.stretches.iter().all(|stretch| !stretch.wall.timber) {
                back_gate(draft, role, GateKind::Arch, main).ok();
            }
        }
    }
    shut
}

/// In the middle of the longest wall that nothing stands against, however short that is.
fn squeezed(draft: &mut Draft, ward: WardId, kind: GateKind) -> Option<PieceId> {
    let walls = draft.stretches.iter().filter(|stretch| stretch.leads_into(ward) && stretch.is_walled());
    let spots = walls.flat_map(|&stretch| {
        [0.5, 0.3, 0.7].map(|share| Spot { stretch, at: stretch.from.lerp(stretch.to, share), kind })
    });
    let is_free = |spot: &Spot| {
        let (room, through) = (spot.footprint(), Polygon::strip(spot.axis()[0], spot.axis()[1], 1.0).offset(2.5));
        let mut taken = draft.pieces.iter().map(|piece| &piece.footprint).chain(&draft.reserved);
        !taken.any(|other| other.meets(&room) || other.meets(&through))
    };
    let is_blind = |spot: &Spot| ward.index() == 0 && !opens_on_land(draft, spot);
    let luck = &mut draft.stream.fork("squeezed gate");
    let cost = |spot: &Spot| {
        let length_m = spot.stretch.length_m().min(16.0) * luck.between(0.6, 1.0);
        10.0 * spot.off_centre() - length_m + if is_blind(spot) { 100.0 } else { 0.0 }
    };
    let spot = crate::shapes::least(spots.filter(is_free), cost)?;
    Some(build(draft, &spot, if ward.index() == 0 { GateRole::Main } else { GateRole::Inner }, None))
}

fn main_gate(draft: &mut Draft, kind: GateKind) -> Fit<PieceId> {
    let lean = draft.stream.fork("main gate").between(0.0, 0.3);
    let spots = spots(draft, kind, |stretch| stretch.ward.index() == 0 && stretch.beyond.is_none());
    if spots.is_empty() {
        return Err(Misfit::Cramped("the main gate"));
    }
    let cost = |spot: &Spot| {
        0.3 * (spot.off_centre() - lean).abs() - spot.stretch.outward().dot(draft.toward_road) + climb(draft, spot)
    };
    let spot = ranked(spots, cost).into_iter().find(|spot| opens_on_land(draft, spot)).ok_or(Misfit::NoRoad)?;
    let gatehouse = build(draft, &spot, GateRole::Main, None);
    if draft.choices.barbican && kind == GateKind::Gatehouse {
        let inside = spot.axis()[0];
        let axis = [to_mm(inside + spot.stretch.outward() * BARBICAN_LENGTH_M), inside];
        let height_m = (draft.choices.wall_height_m - STOREY_M).max(2.0 * STOREY_M);
        let footprint = Polygon::strip(axis[0], axis[1], BARBICAN_WIDTH_M);
        draft.add(PieceKind::Barbican { gatehouse, axis }, spot.stretch.ward, footprint, height_m);
    }
    Ok(gatehouse)
}

fn inner_gate(draft: &mut Draft, [outer, ward]: [WardId; 2], kind: GateKind, before: PieceId) -> Option<PieceId> {
    let [outside, inside] = draft.piece(before).gate()?.axis;
    let charge = inside + (inside - outside).normalize() * 1000.0;

    let mut spots = spots(draft, kind, |stretch| stretch.ward == ward && stretch.beyond == Some(outer));
    spots.retain(|spot| distance_to_segment(spot.at, outside, charge) >= OFFSET_M);
    // Between rings, the way in runs for some distance under the inner wall.
    let detour_m = draft.stream.fork("inner gate").fork_nth(ward.0.into()).between(35.0, 100.0);
    let cost = |spot: &Spot| spot.off_centre() + (spot.at.distance(inside) - detour_m).abs() / 40.0;
    let with_ascent = |spot: Spot| Some((spot, ascent::plan(draft, &spot.stretch, spot.axis()[0])?));
    let (spot, way_up) = ranked(spots, cost).into_iter().find_map(with_ascent)?;
    draft.ascents.push(way_up);
    Some(build(draft, &spot, GateRole::Inner, Some(before)))
}

/// A second way out, as far round from the other entrances as a road can reach.
fn back_gate(draft: &mut Draft, role: GateRole, kind: GateKind, main: PieceId) -> Fit<()> {
    let front = draft.piece(main).footprint.centroid();
    let open = |stretch: &Stretch| {
        let sheltered = draft.wards.len() > 1 && stretch.ward == draft.inner_ward().id;
        stretch.beyond.is_none() && !sheltered && draft.tier(stretch.ward) == draft.tier(WardId(0))
    };
    let cost = |spot: &Spot| {
        let entrances = draft.gates().filter(|(_, gate)| gate.role != GateRole::Inner);
        let nearest_m = entrances.map(|(_, gate)| gate.axis[0].distance(spot.at)).fold(f64::INFINITY, f64::min);
        0.5 * spot.off_centre() + climb(draft, spot) - (nearest_m + spot.at.distance(front)) / 100.0
    };
    let spots = ranked(spots(draft, kind, open), cost);
    let spot = spots.iter().find(|spot| opens_on_land(draft, spot)).ok_or(Misfit::Cramped("a second entrance"))?;
    build(draft, spot, role, None);
    Ok(())
}

/// Every place on the chosen stretches that leaves some wall between the gate and the towers.
fn spots(draft: &Draft, kind: GateKind, chosen: impl Fn(&Stretch) -> bool) -> Vec<Spot> {
    let tower_m = if draft.choices.outlines.is_empty() { draft.choices.towers.size_m * 0.6 + 1.5 } else { 1.0 };
    let margin_m = size_m(kind).0 / 2.0 + tower_m;
    let on_brink = |stretch: &Stretch| {
        let brink = draft.cliff.filter(|_| draft.tier(stretch.ward) > 0);
        brink.is_some_and(|[a, b]| (stretch.middle() - a).dot(crate::shapes::outward(a, b)) > -1.0)
    };
    let usable = |s: &&Stretch| chosen(s) && s.is_walled() && s.length_m() >= 2.0 * margin_m && !on_brink(s);
    let along = |&stretch: &Stretch| {
        let places = paces(stretch.at(margin_m), stretch.at(stretch.length_m() - margin_m), 2.0);
        places.map(move |at| Spot { stretch, at, kind })
    };
    let apart = |spot: &Spot| {
        let reach_m = size_m(kind).0 / 2.0 + 6.0;
        let banks = draft.ascents.iter().flat_map(|ascent| &ascent.banks);
        let others = draft.pieces.iter().map(|piece| &piece.footprint).chain(banks).chain(&draft.reserved);
        others.into_iter().all(|other| other.signed_distance(spot.at) > reach_m)
    };
    draft.stretches.iter().filter(usable).flat_map(along).filter(apart).collect()
}

/// What it costs a road to reach the gate's sill from the ground outside.
fn climb(draft: &Draft, spot: &Spot) -> f64 {
    let outside_m = draft.terrain.ground.height_at(spot.at + spot.stretch.outward() * 35.0);
    (draft.ward(spot.stretch.ward).level_m - outside_m).abs() / 15.0
}

/// Whether there is dry ground before the gate, clear of the castle's other walls.
fn opens_on_land(draft: &Draft, spot: &Spot) -> bool {
    let out = spot.stretch.outward();
    let road = Polygon::strip(spot.at + out * 6.0, spot.at + out * 45.0, 16.0);
    let wet = draft.terrain.ground.waters.iter().any(|water| super::outline::overlaps(&road, &water.shape));
    !wet && !draft.wards.iter().any(|ward| ward.outline.meets(&road))
}

fn build(draft: &mut Draft, spot: &Spot, role: GateRole, after: Option<PieceId>) -> PieceId {
    let height_m = draft.choices.wall_height_m + if spot.kind == GateKind::Gatehouse { STOREY_M } else { 0.0 };
    let gate = Gate { kind: spot.kind, role, axis: spot.axis(), after, rounded: None };
    draft.add(PieceKind::Gate(gate), spot.stretch.ward, spot.footprint(), height_m)
}
