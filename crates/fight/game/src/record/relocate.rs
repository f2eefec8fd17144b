//! Finding a record's places again on a field that another release surveyed otherwise. Ids mean nothing there, so each
//! is taken to the nearest of its kind to the position that the record holds.

use std::collections::{BTreeMap, BTreeSet};

use escalade_battle::{Event, Goal, Order, Ruling};
use escalade_navgraph::{Field, FootholdId, LaneId, LaneKind, SpotId};
use escalade_siege as siege;
use escalade_terrain::{DVec2, DVec3};

use super::atlas::ends_of;
use super::{Atlas, Record};

/// The new id for each old one.
pub(crate) struct Relocation {
    pub spots: BTreeMap<SpotId, SpotId>,
    pub footholds: BTreeMap<FootholdId, FootholdId>,
    lanes: BTreeMap<LaneId, LaneId>,
}

fn nearest<T>(among: impl Iterator<Item = (T, f64)>) -> Option<T> {
    among.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

impl Relocation {
    /// None if the field lacks a kind of place that the record names.
    pub fn to(field: &Field, record: &Record) -> Option<Relocation> {
        const SEARCHED_M: [f64; 3] = [2.0, 8.0, 40.0];
        let Atlas { spots, footholds, lanes } = &record.atlas;
        // No two go to one, or two men might come to share it.
        let mut taken = BTreeSet::new();
        let mut free_spot = |at: DVec3| {
            let within = |reach_m: f64| {
                let free = field.ground_near(at.truncate(), reach_m).chain(field.built_spots());
                let apart = free.map(|id| (id, field.spot(id).at.distance(at)));
                nearest(apart.filter(|&(id, metres)| metres <= reach_m && !taken.contains(&id)))
            };
            let spot = SEARCHED_M.into_iter().find_map(within)?;
            taken.insert(spot).then_some(spot)
        };
        let apart = |old: &[SpotId; 2], new: [SpotId; 2]| -> Option<f64> {
            old.iter().zip(new).map(|(old, new)| Some(spots.get(old)?.0.distance(field.spot(new).at))).sum()
        };
        let foothold =
            |ends| nearest(field.footholds().iter().filter_map(|it| Some((it.id, apart(ends, [it.foot, it.head])?))));
        let lane = |ends| nearest(field.lanes().filter_map(|(id, _)| Some((id, apart(ends, ends_of(field, id)?)?))));
        let crossing = |bank: DVec2| {
            let all =
                field.lanes().filter(|(_, it)| matches!(it.kind, LaneKind::Causeway | LaneKind::Drawbridge { .. }));
            nearest(all.filter_map(|(id, it)| Some((id, field.spot(it.mouths().next()?).plan().distance(bank)))))
        };
        let days = record.siege.iter().flat_map(|days| &days.steps).flat_map(|step| &step.events);
        let filled = days.filter_map(|event| match event {
            siege::Event::Begun(work) => Some((work.lane.filter(|&lane| lane != LaneId::SCRAMBLE)?, work.at)),
            _ => None,
        });
        let filled = filled.map(|(id, bank)| Some((id, crossing(bank)?)));
        Some(Relocation {
            spots: spots.iter().map(|(&id, place)| Some((id, free_spot(place.0)?))).collect::<Option<_>>()?,
            footholds: footholds.iter().map(|(&id, ends)| Some((id, foothold(ends)?))).collect::<Option<_>>()?,
            lanes: lanes.iter().map(|(&id, ends)| Some((id, lane(ends)?))).chain(filled).collect::<Option<_>>()?,
        })
    }

    /// A past order's goal that no event named keeps its id: only its events count from now on.
    pub fn apply(&self, record: &mut Record, field: &Field) {
        record.atlas = Atlas::default();
        for bout in &mut record.bouts {
            bout.setup.before.filled.iter_mut().for_each(|lane| renew(&self.lanes, lane));
            for step in &mut bout.steps {
                self.move_order(&mut step.order);
                for event in &mut step.events {
                    self.move_event(event);
                    record.atlas.add(field, event);
                }
            }
        }
        for step in record.siege.iter_mut().flat_map(|days| &mut days.steps) {
            if let siege::Order::Fill(lane) = &mut step.order {
                renew(&self.lanes, lane);
            }
            for event in &mut step.events {
                if let siege::Event::Begun(siege::Work { lane: Some(lane), .. }) = event {
                    renew(&self.lanes, lane);
                }
            }
        }
    }

    fn move_order(&self, order: &mut Order) {
        match order {
            Order::Deploy { at, .. }
            | Order::Prepare { at, .. }
            | Order::Sow { to: at, .. }
            | Order::Withdraw { to: at, .. }
            | Order::Umpire(Ruling::Place { at, .. } | Ruling::Put { at, .. } | Ruling::Remove { at }) => {
                renew(&self.spots, at)
            }
            Order::Move { goal, by, .. } => {
                by.iter_mut().for_each(|by| renew(&self.footholds, by));
                if let Goal::Spot(spot) = goal {
                    renew(&self.spots, spot);
                }
            }
            Order::Hurl { foothold, .. }
            | Order::Topple { foothold, .. }
            | Order::Throw { foothold, .. }
            | Order::Pour { foothold, .. } => renew(&self.footholds, foothold),
            _ => {}
        }
    }

    fn move_event(&self, event: &mut Event) {
        let spot = |spot: &mut SpotId| renew(&self.spots, spot);
        match event {
            Event::Deployed { home, spots, .. } => spots.iter_mut().chain([home]).for_each(spot),
            Event::Step(_, at)
            | Event::Restored(_, at)
            | Event::Loosed { at, .. }
            | Event::Cleared { spot: at, .. }
            | Event::Ruled(Ruling::Place { at, .. } | Ruling::Put { at, .. } | Ruling::Remove { at }) => spot(at),
            Event::Laid { spots, .. } | Event::Placed { spots, .. } | Event::Blasted { at: spots, .. } => {
                spots.iter_mut().for_each(spot)
            }
            Event::Attack(strike) => [&mut strike.from, &mut strike.at].into_iter().for_each(spot),
            Event::Entered(_, lane) | Event::Filling { causeway: lane, .. } => renew(&self.lanes, lane),
            Event::Raised { foothold, .. } | Event::Toppling { foothold, .. } | Event::Poured { foothold, .. } => {
                renew(&self.footholds, foothold);
            }
            _ => {}
        }
    }
}

fn renew<Id: Copy + Ord>(ids: &BTreeMap<Id, Id>, id: &mut Id) {
    *id = ids.get(id).copied().unwrap_or(*id);
}
