//! A day's building, digging and shooting, and a night's mending.

use escalade_battle::{BySide, Side};
use escalade_castle::Material;
use escalade_rules::{Fighters, Rule};
use escalade_terrain::Climate;

use crate::work::A_DAY;
use crate::{Bane, Event, Hazard, Siege, Undoing, Work, WorkId, WorkKind};

/// This far behind a wall's face is the ground that it stands on, and not the ditch or cliff below.
const WITHIN_M: f64 = 2.0;

impl Siege<'_> {
    fn ids(&self, side: Side, is_wanted: impl Fn(&Work) -> bool) -> Vec<WorkId> {
        self.state.works_of(side).filter(|(_, work)| is_wanted(work)).map(|(id, _)| id).collect()
    }

    pub(crate) fn wreck_all(&mut self, side: Side, by: Undoing, is_wanted: impl Fn(&Work) -> bool) {
        self.ids(side, is_wanted).into_iter().for_each(|work| self.emit(Event::Wrecked { work, by }));
    }

    /// When hands are short, every crew is short alike.
    pub(super) fn labour(&mut self) {
        let is_futile = |work: &Work| {
            work.kind == WorkKind::Mine && work.target.is_none_or(|part| self.standing_target(part).is_err())
        };
        for work in self.ids(Side::Attacker, is_futile) {
            self.emit(Event::Wrecked { work, by: Undoing::Abandonment });
        }
        let manned = (self.hands() / self.hands_at_work().max(1.0)).min(1.0);
        for id in self.ids(Side::Attacker, Work::is_manned) {
            let work = *self.state.work(id);
            if work.left == 0 {
                self.bombard(id, manned);
                continue;
            }
            // The weather does not reach men underground.
            let weather = if work.kind == WorkKind::Mine { 1.0 } else { self.weather().labour };
            let timber = match self.climate() {
                Climate::Arid if work.kind.can_be_burnt() => self.number(Rule::AridTimber),
                Climate::Boreal if work.kind.can_be_burnt() => self.number(Rule::BorealTimber),
                _ => 1.0,
            };
            let luck = 1.0 + self.number(Rule::LabourLuck) * self.dice.between(-1.0, 1.0);
            let done = (f64::from(A_DAY) * manned * weather * timber * luck).ceil() as u32;
            self.emit(Event::Laboured { work: id, done });
            if work.kind == WorkKind::Causeway {
                self.shoot_at_party();
            }
        }
    }

    pub(crate) fn hands_at_work(&self) -> f64 {
        let manned = self.state.works_of(Side::Attacker).filter(|(_, work)| work.is_manned());
        manned.map(|(_, work)| work.kind.crew(self.lines.rules())).sum()
    }

    /// The share of their shots for which the engines have stones. The more there are, the further these must come.
    fn supplied(&self) -> f64 {
        let engines = self.state.ready(WorkKind::Trebuchet) + self.state.ready(WorkKind::Mangonel);
        (self.number(Rule::EngineFed) / f64::from(engines.max(1))).min(1.0).sqrt()
    }

    fn bombard(&mut self, engine: WorkId, manned: f64) {
        let (work, rules) = (*self.state.work(engine), self.lines.rules());
        let Some(target) = work.target.and_then(|part| self.standing_target(part).ok()) else { return };
        if self.state.day < work.idle_until {
            return;
        }
        let [nearest, furthest] = self.lines.range(work.kind);
        let beyond = ((work.at.distance(target.at) - nearest) / (furthest - nearest).max(1.0)).clamp(0.0, 1.0);
        let is_door = self.lines.castle().part(target.part).door().is_some();
        let size = if is_door { self.number(Rule::EngineDoor) } else { 1.0 };
        let terrain = &self.lines.castle().terrain;
        let rise_m = terrain.height_at(target.at - target.outward * WITHIN_M) - terrain.height_at(work.at);
        let uphill = 1.0 + rise_m.max(0.0) / self.number(Rule::EngineUphill).max(1.0);
        let chance = work.kind.shooting(rules).hit * size * (1.0 - beyond * self.number(Rule::EngineFar)) / uphill;
        let shots = self.about(work.kind.shooting(rules).shots * manned * self.supplied() * self.weather().labour);
        let hits = self.successes(Hazard::Hit(work.kind), chance, shots);
        self.emit(Event::Shot { engine, shots, hits });
        let is_timber = self.lines.castle().part(target.part).material == Material::Timber;
        let each = work.kind.shooting(rules).damage * if is_timber { self.number(Rule::EngineTimber) } else { 1.0 };
        let points = self.about(f64::from(hits) * each);
        self.harm(target.part, points);
        self.catch_a_man(work.kind, Side::Defender);
    }

    /// An engine's chance in a day of catching a man. Few men are seldom in the way.
    fn catch_a_man(&mut self, engine: WorkKind, side: Side) {
        let rules = self.lines.rules();
        let crowding = (f64::from(self.state.heads(side)) / self.number(Rule::EngineCrowd).max(1.0)).min(1.0);
        if self.befalls(Hazard::Catch(engine, side), engine.shooting(rules).catch * crowding) {
            let attack = rules
                .area_attack(self.number(Rule::EngineDie) as u8, &Fighters { figures: 1, ..self.rank_and_file(side) });
            let lost = rules.roll(&attack, &mut self.dice).losses(&attack);
            self.strike_down(side, Bane::Shot, lost);
        }
    }

    /// The castle's engines shoot at the nearest work that they can reach from the walls.
    pub(super) fn shoot_back(&mut self) {
        let held = self.lines.castle().wards.get(self.state.lost_wards as usize..).unwrap_or_default();
        let distance =
            |work: &Work| held.iter().map(|ward| ward.outline.signed_distance(work.at)).fold(f64::MAX, f64::min);
        for engine in self.ids(Side::Defender, |work| work.kind.is_engine()) {
            let kind = self.state.work(engine).kind;
            let [_, furthest] = self.lines.range(kind);
            let marks = self.state.works_of(Side::Attacker).filter(|(_, work)| work.kind.can_be_burnt());
            let in_range = marks.map(|(id, work)| (distance(work), id)).filter(|&(metres, _)| metres <= furthest);
            let Some((_, work)) = in_range.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
            self.catch_a_man(kind, Side::Attacker);
            if self.befalls(Hazard::Wreck(kind), self.number(Rule::EngineWreck)) {
                self.emit(Event::Wrecked { work, by: Undoing::Engine });
            }
        }
    }

    pub(super) fn dig_against_mines(&mut self) {
        for mine in self.ids(Side::Attacker, |work| work.kind == WorkKind::Mine && !work.heard) {
            let is_near = f64::from(self.state.work(mine).left) <= self.number(Rule::MineNear) * f64::from(A_DAY);
            if is_near && self.befalls(Hazard::Hearing, self.number(Rule::MineHeard)) {
                self.emit(Event::Heard(mine));
            }
        }
        for counter in self.ids(Side::Defender, |work| work.kind == WorkKind::Countermine) {
            let target = self.state.work(counter).target;
            match self.ids(Side::Attacker, |work| work.kind == WorkKind::Mine && work.target == target).first() {
                None => self.emit(Event::Wrecked { work: counter, by: Undoing::Abandonment }),
                Some(_) if self.state.work(counter).left > 0 => {
                    self.emit(Event::Laboured { work: counter, done: A_DAY })
                }
                Some(&mine) if self.befalls(Hazard::Countermine, self.number(Rule::CountermineFinds)) => {
                    self.fight_underground(BySide { attacker: mine, defender: counter });
                }
                Some(_) => {}
            }
        }
    }

    pub(super) fn mend(&mut self) {
        let barricades = self.ids(Side::Defender, |work| work.kind == WorkKind::Barricade && work.left > 0);
        let crews = self.number(Rule::BarricadeCrew) * barricades.len() as f64;
        let manned = (f64::from(self.state.heads(Side::Defender)) / crews.max(1.0)).min(1.0);
        for work in barricades {
            self.emit(Event::Laboured { work, done: (f64::from(A_DAY) * manned).ceil() as u32 });
        }
        let Some(part) = self.state.mending.filter(|&part| self.state.stands(part)) else { return };
        let effort = f64::from(self.state.heads(Side::Defender)) * self.number(Rule::MendMan);
        let points = self.about(effort.min(self.number(Rule::MendMost))).min(self.state.damage[part.index()]);
        if points > 0 {
            self.emit(Event::Mended { part, points });
        }
    }
}
