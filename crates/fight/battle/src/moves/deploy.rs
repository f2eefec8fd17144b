//! Putting units on the field.

use std::collections::VecDeque;

use escalade_navgraph::{INCH_M, LaneKind, SpotId};
use escalade_terrain::DVec2;

use super::ranks;
use crate::{Battle, Event, Fate, Gait, Side, Unit, UnitId};

/// A man whose place is taken stands at most this far from it.
const SHUFFLE_M: f64 = 4.0 * INCH_M;

impl Battle<'_> {
    pub(crate) fn deploy(&mut self, id: UnitId, at: SpotId, facing: DVec2) {
        let facing = facing.normalize();
        let Some(spots) = self.places_about(self.state.unit(id), at, facing) else { return };
        self.emit(Event::Deployed { unit: id, home: at, spots });
        self.emit(Event::Faced { unit: id, facing });
    }

    /// A spot for each man: in ranks on the ground if there is room, and otherwise as near to `at` as can be.
    pub(crate) fn places_about(&self, unit: &Unit, at: SpotId, facing: DVec2) -> Option<Vec<SpotId>> {
        let field = &self.site.field;
        let is_free = |spot| self.state.unit_at(spot).is_none_or(|other| other.id == unit.id);
        let may_stand = |spot| {
            let has_room = self.gait(unit) != Gait::Bulky || field.spot(spot).is_ground();
            let is_allowed = self.state.turn > 0 || self.site.may_deploy(self.setup, unit.side, spot);
            is_allowed && is_free(spot) && has_room && self.has_room(spot)
        };
        let mut spots = Vec::with_capacity(unit.figures.len());
        if field.spot(at).is_ground() {
            for place in ranks::places(unit, field.spot(at).plan(), facing) {
                let fits = |spot| may_stand(spot) && field.share_ground(spot, at) && !spots.contains(&spot);
                let own = Some(field.square_at(place)).filter(|&spot| field.bounds().contains(place) && fits(spot));
                spots.extend(own.or_else(|| field.nearest_ground(place, SHUFFLE_M, fits)));
            }
        }
        if spots.len() == unit.figures.len() {
            return Some(spots);
        }
        let most_looked_at = 400 + 20 * unit.figures.len();
        let (mut queue, mut found) = (VecDeque::from([at]), std::collections::BTreeSet::from([at]));
        while spots.len() < unit.figures.len() && found.len() < most_looked_at {
            let spot = queue.pop_front()?;
            if may_stand(spot) && !spots.contains(&spot) {
                spots.push(spot);
            }
            let walked = field.links(spot).iter().filter(|link| {
                let lane = link.crossing.lane();
                self.access.is_open(lane) || matches!(field.lane(lane).kind, LaneKind::Door { .. })
            });
            queue.extend(walked.map(|link| link.to).filter(|&to| found.insert(to)));
        }
        (spots.len() == unit.figures.len()).then_some(spots)
    }

    /// Those who are due come on in rows, from the middle of their front outward.
    pub(crate) fn bring_on_arrivals(&mut self) {
        const PLOT_M: f64 = 13.0;
        const ROW: usize = 9;
        /// They look this far for ground, if theirs is water or off the field.
        const ASTRAY_M: f64 = 120.0;
        let field = &self.site.field;
        let turn = if self.setup.before.burglary.is_some() { 1 + self.state.burglary.alarm } else { self.state.turn };
        for arrival in self.setup.before.arrivals.iter().filter(|arrival| arrival.turn <= turn) {
            let facing = arrival.facing.normalize_or(DVec2::Y);
            let is_due = |unit: &&Unit| {
                unit.side == arrival.side && arrival.units.contains(&unit.listed) && !unit.awaited.is_empty()
            };
            for id in self.state.units.iter().filter(is_due).map(|unit| unit.id).collect::<Vec<_>>() {
                let unit = Unit { figures: self.state.unit(id).awaited.clone(), ..self.state.unit(id).clone() };
                let (row, file) =
                    ((unit.listed - arrival.units.start) / ROW, (unit.listed - arrival.units.start) % ROW);
                let plot = arrival.at + (facing.perp() * ranks::abreast(file) - facing * row as f64 * 0.7) * PLOT_M;
                let ward = field.spot(field.square_at(arrival.at)).ward;
                let is_free =
                    |spot| self.state.occupant(spot).is_none() && self.has_room(spot) && field.spot(spot).ward == ward;
                let home = field.nearest_ground(plot.clamp(field.bounds().min, field.bounds().max), ASTRAY_M, is_free);
                if let Some((home, spots)) = home.and_then(|at| Some((at, self.places_about(&unit, at, facing)?))) {
                    self.emit(Event::Arrived { unit: id });
                    self.emit(Event::Deployed { unit: id, home, spots });
                    self.emit(Event::Faced { unit: id, facing });
                }
            }
        }
    }

    /// Units that were given no place are put near the keep, the road, the last ward won or the middle of their side of the field.
    pub(crate) fn deploy_the_rest(&mut self, side: Side) {
        let waiting: Vec<_> = self.state.units_of(side).filter(|unit| unit.home.is_none()).map(|u| u.id).collect();
        if waiting.is_empty() {
            return;
        }
        let field = &self.site.field;
        let centre = field.bounds().centre();
        let (muster, road) =
            self.site.castle().map_or((centre, centre), |c| (c.inner_ward().muster, c.approach().path[0]));
        let last_held = self.state.before.held_wards.checked_sub(1).zip(self.site.castle());
        let lodging = last_held.and_then(|(ward, castle)| castle.wards.get(ward as usize)).map(|ward| ward.muster);
        let gathering = if side == Side::Defender { muster } else { lodging.unwrap_or(road) };
        let mut room: Vec<_> =
            (0..field.spots().len()).map(SpotId::at).filter(|&s| self.site.may_deploy(self.setup, side, s)).collect();
        room.sort_by_cached_key(|&spot| crate::tenths(field.spot(spot).plan().distance(gathering)));
        let mut room = room.into_iter();
        for id in waiting {
            let unit = self.state.unit(id);
            let facing = |at| (centre - field.spot(at).plan()).normalize_or(DVec2::Y);
            let suits =
                |&at: &SpotId| self.state.occupant(at).is_none() && self.places_about(unit, at, facing(at)).is_some();
            match room.find(suits) {
                Some(at) => self.deploy(id, at, facing(at)),
                // Men for whom no room is left take no part.
                None => unit.figures.clone().into_iter().for_each(|man| self.emit(Event::Lost(man, Fate::Fled))),
            }
        }
    }
}
