//! Which units each side can see.

use escalade_navgraph::{Nearby, SpotId};

use crate::{Battle, BySide, Event, Side, Unit, UnitId};

/// A unit that none of this many nearest enemies can see is taken to be hidden.
const WATCHERS: usize = 4;
/// Further off than this, only the first or last men of two units look for each other.
const CLOSE_M: f64 = 12.0;
/// A unit that has been seen and stands still is looked for so many times less often.
const SETTLED: u32 = 4;
/// And further off than this, men before a castle are looked for at their landmark, since those lines are known already.
const FAR_M: f64 = 36.0;

impl Battle<'_> {
    /// Each unit is looked for once in so many turns, and in every turn while it is hidden close to an enemy.
    pub(crate) fn look_about(&mut self, every: u32) {
        if self.site.table.is_some() {
            return self.show_all();
        }
        let field = &self.site.field;
        let eyes = |unit: &Unit| self.extent(unit).map(|extent| (unit.id, [extent.first, extent.last]));
        let sides = BySide::new(|side| self.state.units_of(side).filter_map(eyes).collect::<Vec<_>>());
        let is_due = |id: UnitId| {
            let unit = self.state.unit(id);
            let is_settled = every > 1 && unit.seen && !unit.doings.moved && !unit.last_turn.moved;
            (self.state.turn + id.0).is_multiple_of(if is_settled { SETTLED * every } else { every })
        };
        let mut seen: Vec<_> = self.state.units.iter().map(|unit| unit.seen && !is_due(unit.id)).collect();
        for side in Side::BOTH {
            let enemies = &sides[side.other()];
            let nearby = Nearby::new(enemies.iter().map(|(_, spots)| field.spot(spots[0]).plan()));
            for &(id, spots) in &sides[side] {
                if seen[id.index()] {
                    continue;
                }
                let here = field.spot(spots[0]).at;
                let mut nearest = [(f64::INFINITY, usize::MAX); WATCHERS];
                let reach_m = if is_due(id) { f64::INFINITY } else { CLOSE_M };
                nearby.search(here.truncate(), reach_m * reach_m, |nth, _| {
                    let mut enemy = (field.spot(enemies[nth].1[0]).at.distance_squared(here), nth);
                    nearest.iter_mut().for_each(|other| {
                        if enemy < *other {
                            std::mem::swap(other, &mut enemy)
                        }
                    });
                    nearest[WATCHERS - 1].0.min(reach_m * reach_m)
                });
                let nearest = nearest.iter().filter_map(|&(far, nth)| Some((far, enemies.get(nth)?)));
                let in_sight = |&(nth, (far, (_, other))): &(usize, (f64, &(_, [SpotId; 2])))| {
                    let is_rough = |spot| far > FAR_M * FAR_M && self.site.castle().is_some() && field.is_wide(spot);
                    let place = |spot| if is_rough(spot) { field.landmark(spot) } else { spot };
                    let sees = |end: usize| self.can_see(place(spots[end]), place(other[end]));
                    sees(nth % 2) || (nth == 0 && sees(1))
                };
                let is_close =
                    |&(far, &(other, _)): &(f64, &(UnitId, _))| far <= CLOSE_M * CLOSE_M && self.is_glimpsed(id, other);
                let watcher = nearest.clone().enumerate().find(in_sight).map(|(_, watcher)| watcher);
                if let Some((_, (watcher, _))) = watcher.or_else(|| nearest.take(2).find(is_close)) {
                    (seen[id.index()], seen[watcher.index()]) = (true, true);
                }
                seen[id.index()] = seen[id.index()] || self.is_engaged(self.state.unit(id));
            }
        }
        self.listen(&mut seen);
        for unit in self.roll_call(|unit| unit.seen != seen[unit.id.index()]) {
            self.emit(Event::Seen { unit, seen: seen[unit.index()] });
        }
    }

    /// Whether a man at a slit or crenel sees any man of the other unit.
    fn is_glimpsed(&self, one: UnitId, other: UnitId) -> bool {
        let spots = |unit| self.state.spots(self.state.unit(unit));
        let is_lookout = |spot: &SpotId| !self.site.field.lookouts(*spot).is_empty();
        let sees = |watcher, watched| {
            let faces = |a, b| self.site.field.lookout_toward(a, b, |part| self.state.is_solid(part)).is_some();
            let looks = |&a: &SpotId| spots(watched).next().is_some_and(|b| faces(a, b));
            spots(watcher).filter(is_lookout).take(3).filter(looks).any(|a| spots(watched).any(|b| self.can_see(a, b)))
        };
        sees(one, other) || sees(other, one)
    }

    /// Men in one tower, keep or building know of each other, whatever floors they are on.
    fn listen(&self, seen: &mut [bool]) {
        let pieces = |unit| self.state.spots(unit).filter_map(|spot| self.site.field.spot(spot).piece);
        let is_indoors = |unit: &&Unit| !self.is_in_the_open(unit);
        for side in Side::BOTH {
            let mut unseen =
                self.state.units_of(side).filter(|unit| !seen[unit.id.index()]).filter(is_indoors).peekable();
            if unseen.peek().is_some() {
                let mut held: Vec<_> = self.state.units_of(side.other()).filter(is_indoors).flat_map(pieces).collect();
                held.sort_unstable();
                let heard = unseen.filter(|unit| pieces(unit).any(|piece| held.binary_search(&piece).is_ok()));
                heard.map(|unit| unit.id).collect::<Vec<_>>().into_iter().for_each(|id| seen[id.index()] = true);
            }
        }
    }
}
