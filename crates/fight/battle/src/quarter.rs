//! Men who yield, one unit at a time or all together.

use escalade_castle::WardId;
use escalade_navgraph::SpotId;

use crate::{Battle, Event, Fate, Kind, Nerve, Shock, Side, Unit};

impl Battle<'_> {
    /// In a ward that is overrun, those of the garrison who could not get away throw down their arms.
    pub(crate) fn take_the_cut_off(&mut self) {
        if self.state.kind != Kind::Assault || self.state.before.no_quarter || self.site.table.is_some() {
            return;
        }
        let (site, garrison) = (self.site, self.state.tally(Side::Defender).fighting);
        let is_caught = |unit: &Unit| {
            let listed = self.profile(unit).listed;
            (unit.side, unit.rounds_engaged > 0, listed.hero || listed.troop.traits.fearless)
                == (Side::Defender, true, false)
                && !self.state.spots(unit).any(|spot| site.is_in_keep(spot))
        };
        let mut foes: Option<(WardId, u32)> = None;
        for id in self.roll_call(is_caught) {
            let Some(ward) = self.extent(self.state.unit(id)).and_then(|extent| extent.ward) else { continue };
            let is_there = |spot| site.field.spot(spot).ward == Some(ward) && !site.is_in_gateway(spot);
            foes = foes
                .filter(|known| known.0 == ward)
                .or_else(|| Some((ward, self.fighting_where(Side::Attacker, is_there))));
            let nerve = self.state.unit(id).nerve;
            if foes.is_some_and(|(_, foes)| foes >= garrison)
                && (nerve == Nerve::Routing || !self.test_nerve(id, Shock::CutOff, [nerve; 2]))
            {
                for man in self.state.unit(id).figures.clone() {
                    self.emit(Event::Lost(man, Fate::Captured));
                }
            }
        }
    }

    /// The garrison's senior officer checks for all.
    pub(crate) fn yields(&mut self) -> bool {
        let seniority = |unit: &&Unit| self.state.officers(unit).next().and_then(crate::state::rank);
        let fighting = self.state.units_of(Side::Defender).filter(|unit| unit.nerve != Nerve::Routing);
        let unit = fighting.max_by_key(seniority).filter(|unit| !self.profile(unit).listed.troop.traits.fearless);
        unit.map(|unit| (unit.id, unit.nerve)).is_some_and(|(id, nerve)| !self.test_nerve(id, Shock::AtBay, [nerve; 2]))
    }

    pub(crate) fn take_prisoners(&mut self, side: Side, is_trapped: impl Fn(&Self, SpotId) -> bool) {
        let men = self.state.units_of(side).flat_map(|unit| self.state.places(unit));
        let taken: Vec<_> = men.filter(|&(_, spot)| is_trapped(self, spot)).collect();
        taken.into_iter().for_each(|(figure, _)| self.emit(Event::Lost(figure, Fate::Captured)));
    }

    /// Whether an attacker on this spot is within walls that his side did not hold when the fight began.
    pub(crate) fn is_on_enemy_ground(&self, spot: SpotId) -> bool {
        self.site.field.spot(spot).ward >= Some(WardId(self.state.before.held_wards)) || self.site.is_in_keep(spot)
    }
}
