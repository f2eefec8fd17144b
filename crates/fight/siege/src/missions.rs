//! When a party's scene comes, and carrying out what follows from it.

use escalade_base::least;
use escalade_battle::{BySide, Side};
use escalade_castle::PartId;
use escalade_rules::Rule;

use crate::work::A_DAY;
use crate::{
    Bane, Casualty, Consequence, Cue, Event, Fortune, Order, Ruling, Siege, Sway, Temper, Undoing, Work, WorkKind,
    Wreckage,
};

impl Siege<'_> {
    /// The scene that comes before the besiegers' next order, which is `intended` if that is known.
    pub fn mission_due(&self, intended: Option<Order>) -> Option<Order> {
        let state = &self.state;
        let missions = (0..).zip(&self.outset.plan.missions).filter(|_| state.pending == Side::Attacker);
        let mut waiting = missions.filter(|(nth, it)| state.day >= it.day && !state.missions.contains(nth));
        let (nth, mission) = waiting.find(|(_, it)| self.is_cued(it.when, intended))?;
        Some(Order::Umpire(Ruling::Mission { nth, result: mission.result }))
    }

    fn is_cued(&self, cue: Cue, intended: Option<Order>) -> bool {
        let state = &self.state;
        let mut works = state.works_of(Side::Attacker).map(|(_, work)| work);
        match cue {
            Cue::Day => true,
            Cue::Walls => state.lost_wards == 0,
            // The greatest that is being built is worth waiting for.
            Cue::Engine => {
                let greatest = works.clone().map(|work| work.kind).min().filter(|kind| kind.batters());
                works.any(|work| Some(work.kind) == greatest && work.is_ready())
            }
            Cue::Tower => works.any(|work| is_wheeled(work) && work.is_ready()),
            Cue::Mine => works.any(|work| work.kind == WorkKind::Mine && (work.heard || work.left <= A_DAY)),
            Cue::Tottering => works.filter_map(|work| work.target).any(|part| {
                state.stands(part) && 2 * state.points_left(part) <= self.lines.castle().part(part).hit_points
            }),
            Cue::Breach => self.breaches().next().is_some(),
            Cue::Assault => {
                intended == Some(Order::Assault) && state.lost_wards == 0 && self.breaches().next().is_none()
            }
            Cue::Hunger => state.rationed,
            Cue::Keep => state.lost_wards >= self.lines.keep_line(),
        }
    }

    /// The standing wall that a scene with this cue is about: the mine's, or the weakest that is being worked on.
    pub fn threatened_wall(&self, cue: Cue) -> Option<PartId> {
        let works = self.state.works_of(Side::Attacker).map(|(_, work)| work);
        let aimed = works.filter(|work| cue != Cue::Mine || work.kind == WorkKind::Mine).filter_map(|work| work.target);
        let weakest = |parts: &mut dyn Iterator<Item = PartId>| {
            least(parts.filter(|&part| self.standing_target(part).is_ok()), |&part| self.state.points_left(part).into())
        };
        weakest(&mut { aimed }).or_else(|| weakest(&mut self.lines.targets.iter().map(|target| target.part)))
    }

    pub(crate) fn play_mission(&mut self, nth: u32, result: Option<Fortune>) {
        let mission = &self.outset.plan.missions[nth as usize];
        let consequence = result.map(|result| mission.consequence(result));
        let words = consequence.map(|it| if it.told.is_empty() { &mission.title } else { &it.told }.clone());
        self.emit(Event::Played { nth, result, words: words.unwrap_or_default() });
        let Some(consequence) = consequence else { return };
        if let Some(wall) = self.threatened_wall(mission.when) {
            let whole = self.lines.castle().part(wall).hit_points;
            let points = (u64::from(whole) * u64::from(consequence.wall.unsigned_abs().min(100)) / 100) as u32;
            match points.min(self.state.damage[wall.index()]) {
                _ if consequence.wall < 0 => self.harm(wall, points),
                0 => {}
                points => self.emit(Event::Mended { part: wall, points }),
            }
        }
        consequence.wrecks.into_iter().for_each(|wreckage| self.wreck(wreckage));
        consequence.slays.into_iter().for_each(|side| self.slay_mightiest(side));
        for (side, share) in Side::BOTH.into_iter().zip([consequence.attacker_men, consequence.defender_men]) {
            self.strike_down(side, Bane::Battle, self.state.heads(side) * share.min(100) / 100);
        }
        self.emit(Event::Swayed(self.sway(consequence)));
        if consequence.ward && self.state.lost_wards < self.lines.keep_line() {
            self.lose_wards(self.state.lost_wards + 1);
        }
        let have_men = Side::BOTH.into_iter().all(|side| self.state.heads(side) > 0);
        if consequence.gate && self.state.lost_wards == 0 && have_men {
            self.surprise(Some(self.lines.castle().entrance().0.id));
        }
    }

    fn sway(&self, consequence: &Consequence) -> Sway {
        let state = &self.state;
        let changed = |had: u32, days: i32, a_day: f64| (f64::from(had) + f64::from(days) * a_day) as u32;
        let resolve = BySide { attacker: consequence.attacker_resolve, defender: consequence.defender_resolve };
        let pause = consequence.pause_days.min(self.number(Rule::SiegeDays) as u32);
        Sway {
            resolve: BySide::new(|side| state.resolve[side].saturating_add_signed(resolve[side]).max(1)),
            tempers: BySide::new(
                |side| if consequence.cows == Some(side) { Temper::Wary } else { state.tempers[side] },
            ),
            food_kg: changed(state.food_kg, consequence.food_days, self.full_rations_kg()),
            purse: state.purse.map(|purse| changed(purse, consequence.pay_days, self.wages().into())),
            clock_days: state.clock_days.saturating_add(consequence.clock_days),
            paused_until: if pause == 0 { state.paused_until } else { state.paused_until.max(state.day) + pause },
        }
    }

    pub(crate) fn set_the_clock(&mut self) {
        let leeway = self.outset.plan.leeway.min(self.number(Rule::SiegeDays) as u32);
        if leeway > 0 {
            let clock_days = self.dice.fork("leeway").whole(0, 2 * leeway) as i32 - leeway as i32;
            self.emit(Event::Swayed(self.sway(&Consequence { clock_days, ..Consequence::default() })));
        }
    }

    fn wreck(&mut self, wreckage: Wreckage) {
        let by = Undoing::Party;
        match wreckage {
            Wreckage::Engine => {
                let ready = self.state.works_of(Side::Attacker).filter(|(_, it)| it.kind.batters() && it.is_ready());
                let greatest = ready.min_by_key(|(_, work)| work.kind).map(|(work, _)| work);
                greatest.into_iter().for_each(|work| self.emit(Event::Wrecked { work, by }));
            }
            Wreckage::Towers => self.wreck_all(Side::Attacker, by, is_wheeled),
            Wreckage::Mines => self.wreck_all(Side::Attacker, by, |work| work.kind == WorkKind::Mine),
            Wreckage::Defences => self.wreck_all(Side::Defender, by, |work| work.kind.is_engine()),
        }
    }

    fn slay_mightiest(&mut self, side: Side) {
        let units = self.state.armies[side].units.iter().enumerate();
        let mighty = units.filter(|&(place, unit)| unit.heads() > 0 && self.is_mighty(side, place));
        let mightiest = least(mighty, |&(place, _)| -self.worth[side][place]);
        let man = mightiest.and_then(|(place, unit)| Some(Casualty(place, unit.men.iter().next()?.0, 1)));
        self.lose_these(side, Bane::Battle, Vec::from_iter(man));
    }
}

fn is_wheeled(work: &Work) -> bool {
    matches!(work.kind, WorkKind::Tower | WorkKind::Ram)
}
