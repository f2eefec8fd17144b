//! A field that ends at the edges of a real table.

use escalade_castle::Castle;
use escalade_terrain::DVec2;

use super::{Going, Survey};
use crate::{Field, Foothold, FootholdId, Footing, LaneKind};

impl Field {
    /// As [`Field::of_castle`], with the same ids for its spots and lanes, but with nowhere to stand off the table. Its
    /// footholds are those whose feet are at `places`, in that order.
    pub fn of_table(castle: &Castle, going: Going, is_on: impl Fn(DVec2) -> bool, places: &[DVec2]) -> Field {
        let mut survey = Survey::of_castle(castle, going);
        survey.keep_footholds(places);
        let Survey { spots, links, floor_spots, .. } = &mut survey;
        spots.iter_mut().filter(|spot| !is_on(spot.plan())).for_each(|spot| spot.footing = Footing::None);
        links.retain(|(from, link)| [*from, link.to].iter().all(|end| spots[end.index()].footing != Footing::None));
        floor_spots.iter_mut().for_each(|floor| floor.retain(|spot| spots[spot.index()].footing != Footing::None));
        survey.finish(&castle.parts)
    }
}

impl Survey<'_> {
    fn keep_footholds(&mut self, places: &[DVec2]) {
        const SAME_M: f64 = 0.1;
        let all = std::mem::take(&mut self.footholds);
        for &place in places {
            let is_new = |it: &&Foothold| self.footholds.iter().all(|kept| kept.lane != it.lane);
            let found = all.iter().filter(is_new).find(|it| self.at(it.foot).truncate().distance(place) < SAME_M);
            let id = FootholdId::at(self.footholds.len());
            self.footholds.extend(found.map(|&it| Foothold { id, ..it }));
        }
        for foothold in all {
            let lane = &mut self.lanes[foothold.lane.index()];
            if let Some(kept) = self.footholds.iter().find(|kept| kept.lane == foothold.lane) {
                lane.kind = LaneKind::Climb(kept.id);
            } else {
                lane.kind = LaneKind::Doorway;
                let file = lane.middle();
                file[1..file.len() - 1].iter().for_each(|rung| self.spots[rung.index()].footing = Footing::None);
            }
        }
    }
}
