//! All that changes in a siege.

use std::collections::BTreeMap;

use escalade_battle::{BySide, Ending, Outcome, Side};
use escalade_castle::{Castle, PartId, PieceId};
use escalade_navgraph::LaneId;
use escalade_rules::{Army, Role};

use crate::{
    Bane, Casualty, Event, Fight, Ground, Outset, Parley, Request, Ruling, Sway, Temper, Work, WorkId, WorkKind,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// From 1.
    pub day: u32,
    pub pending: Side,
    pub ending: Option<Ending>,
    /// Those who are left. A unit keeps its place in the list when it has no men.
    pub armies: BySide<Army>,
    pub tolls: BySide<Toll>,
    /// Those who lie wounded, and those whom the enemy holds.
    pub(crate) wounded: BySide<Absent>,
    pub(crate) captives: BySide<Absent>,
    pub tempers: BySide<Temper>,
    /// A side gives up when it has none left.
    pub resolve: BySide<u32>,
    pub first_resolve: BySide<u32>,
    /// The besiegers' marks. The earliest records keep none, and their men serve for nothing.
    pub purse: Option<u32>,
    pub unpaid: bool,
    /// By part.
    pub damage: Vec<u32>,
    pub parts_broken: u32,
    pub works: Vec<Work>,
    /// Outermost first. With all of them lost, the garrison holds only the keep.
    pub lost_wards: u32,
    pub blockaded: bool,
    pub food_kg: u32,
    pub fodder_kg: u32,
    pub water_days: u32,
    pub horses: u32,
    pub rationed: bool,
    pub mouths: Mouths,
    pub watched: bool,
    /// Days on end with no food, and with no water.
    pub unfed: u32,
    pub unwatered: u32,
    pub doused: bool,
    /// What has caught fire, and will be put out or burn down.
    pub alight: Vec<PieceId>,
    pub mending: Option<PartId>,
    /// The last day of each side's latest outbreak.
    pub sick_until: BySide<u32>,
    pub relief_sighted: bool,
    pub has_met_relief: bool,
    pub relief_beaten: bool,
    pub sortie: bool,
    pub parley: Parley,
    /// The day on which a part last fell.
    pub last_fall: Option<u32>,
    /// Each fight's day, and its outcome.
    pub fights: Vec<(u32, Fight, Outcome)>,
    /// The days on which fire was tried, and stealth.
    pub fires: Vec<u32>,
    pub stealths: Vec<u32>,
    /// The plan's missions whose moments have come.
    pub missions: Vec<u32>,
    /// How much later than planned they have made the relief, and the besiegers' last day.
    pub clock_days: i32,
    /// The besiegers work and storm again on this day.
    pub paused_until: u32,
    hit_points: Vec<u32>,
    pieces: usize,
}

/// Where those are who eat and do not fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mouths {
    #[default]
    Within,
    /// They wait before the lines for the besiegers' word.
    TurnedOut,
    InTheDitch,
    Gone,
}

/// Men who are out of the ranks and may come back, by their unit's place and their role.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Absent(BTreeMap<(usize, Role), u32>);

impl Absent {
    pub fn men(&self) -> Vec<Casualty> {
        self.0.iter().filter(|(_, men)| **men > 0).map(|(&(unit, role), &men)| Casualty(unit, role, men)).collect()
    }

    /// The places of the units that have ever had a man among them.
    pub fn units(&self) -> Vec<usize> {
        self.0.keys().map(|&(unit, _)| unit).collect()
    }

    /// Takes out as many of these as there are, and says how many that was.
    fn take(&mut self, Casualty(unit, role, men): Casualty) -> u32 {
        let Some(there) = self.0.get_mut(&(unit, role)) else { return 0 };
        let men = men.min(*there);
        *there -= men;
        men
    }
}

/// The men that a side has lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toll {
    pub killed: u32,
    /// Of sickness and hunger.
    pub perished: u32,
    pub captured: u32,
    pub deserted: u32,
    /// Those who lie wounded now, and the returns to the ranks.
    pub wounded: u32,
    pub recovered: u32,
}

impl State {
    pub fn new(outset: &Outset, castle: &Castle) -> State {
        let stores = outset.plan.stores;
        State {
            day: 1,
            pending: Side::Attacker,
            armies: outset.armies.clone(),
            damage: castle.parts.iter().map(|part| part.damage).collect(),
            fodder_kg: stores.fodder_kg,
            water_days: stores.water_days,
            horses: stores.horses,
            hit_points: castle.parts.iter().map(|part| part.hit_points).collect(),
            pieces: castle.pieces.len(),
            ..State::default()
        }
    }

    pub fn heads(&self, side: Side) -> u32 {
        self.armies[side].heads()
    }

    pub fn points_left(&self, part: PartId) -> u32 {
        self.hit_points[part.index()].saturating_sub(self.damage[part.index()])
    }

    pub fn stands(&self, part: PartId) -> bool {
        self.points_left(part) > 0
    }

    pub fn work(&self, id: WorkId) -> &Work {
        &self.works[id.index()]
    }

    /// A side's works that have not been wrecked or spent.
    pub fn works_of(&self, side: Side) -> impl Iterator<Item = (WorkId, &Work)> + Clone {
        let all = self.works.iter().enumerate().map(|(place, work)| (WorkId::at(place), work));
        all.filter(move |(_, work)| work.side == side && !work.gone)
    }

    /// How many of these the besiegers have finished.
    pub fn ready(&self, kind: WorkKind) -> u32 {
        self.works_of(Side::Attacker).filter(|(_, work)| work.kind == kind && work.is_ready()).count() as u32
    }

    /// Whether a finished barricade stands behind this breach.
    pub fn is_barricaded(&self, breach: PartId) -> bool {
        let stops = |work: &Work| work.kind == WorkKind::Barricade && work.target == Some(breach) && work.is_ready();
        self.works.iter().any(stops)
    }

    /// Each attempt to take the castle, with its day and its outcome.
    pub fn storms(&self) -> impl DoubleEndedIterator<Item = (u32, Outcome)> + Clone {
        self.fights.iter().filter(|(_, fight, _)| fight.is_storm()).map(|&(day, _, outcome)| (day, outcome))
    }

    pub fn filled(&self) -> impl Iterator<Item = LaneId> {
        self.works.iter().filter(|work| work.is_ready()).filter_map(|work| work.lane)
    }

    /// Whether a crossing has been made, if one is needed.
    pub(crate) fn is_crossed(&self, lane: Option<LaneId>) -> bool {
        lane.is_none_or(|lane| self.filled().any(|filled| filled == lane))
    }

    /// Whether a side would hear of an event that came now.
    pub fn is_heard_by(&self, event: &Event, hearer: Side) -> bool {
        match *event {
            Event::Begun(ref work) => work.is_known_to(hearer),
            Event::Laboured { work, .. } | Event::Wrecked { work, .. } => self.work(work).is_known_to(hearer),
            Event::Heard(_)
            | Event::Rationed
            | Event::HorsesKilled { .. }
            | Event::Ate { .. }
            | Event::Watched
            | Event::Sortie => hearer == Side::Defender,
            Event::Paid { .. } => hearer == Side::Attacker,
            Event::Tested { side, .. } | Event::Outbreak { side, .. } => side == hearer,
            _ => true,
        }
    }

    /// Whether an event from a file names only what is there, so that it can be applied and told.
    pub fn admits(&self, event: &Event) -> bool {
        let is_part = |part: PartId| part.index() < self.damage.len();
        let is_work = |work: WorkId| work.index() < self.works.len();
        match *event {
            Event::Begun(work) => work.target.is_none_or(is_part),
            Event::Aimed { engine, target, .. } => is_work(engine) && is_part(target),
            Event::Laboured { work, .. }
            | Event::Wrecked { work, .. }
            | Event::Shot { engine: work, .. }
            | Event::Heard(work)
            | Event::Sprung { mine: work, .. }
            | Event::Fought { fight: Fight::Sally(work), .. } => is_work(work),
            Event::Damaged { part, .. }
            | Event::Broke(part)
            | Event::Mending(part)
            | Event::Ruled(Ruling::Damage { part, .. })
            | Event::Mended { part, .. }
            | Event::Kindled { part, .. } => is_part(part),
            Event::Lost { side, ref men, .. } => men.iter().all(|&Casualty(unit, role, men)| {
                self.armies[side].units.get(unit).is_some_and(|unit| unit.men.of(role) >= men)
            }),
            Event::Alight(piece) | Event::Quenched(piece) | Event::Gutted { piece, .. } => piece.index() < self.pieces,
            Event::Returned { side, ref men, .. } | Event::Slain { side, ref men } => {
                men.iter().all(|casualty| casualty.0 < self.armies[side].units.len())
            }
            _ => true,
        }
    }

    pub fn apply(&mut self, event: &Event) {
        let less = |store: &mut u32, by: u32| *store = store.saturating_sub(by);
        match *event {
            Event::Mustered { tempers, purse } => (self.tempers, self.purse) = (tempers, Some(purse)),
            Event::Invested { food_kg, resolve } => {
                (self.food_kg, self.resolve, self.first_resolve) = (food_kg, resolve, resolve);
            }
            Event::Dawn => (self.day, self.pending) = (self.day + 1, Side::Attacker),
            Event::Night => self.pending = Side::Defender,
            Event::Blockaded => self.blockaded = true,
            Event::Begun(work) => self.works.push(work),
            Event::Laboured { work, done } => less(&mut self.works[work.index()].left, done),
            Event::Aimed { engine, target, at, idle_until } => {
                let engine = &mut self.works[engine.index()];
                (engine.target, engine.at, engine.idle_until) = (Some(target), at, idle_until);
            }
            Event::Wrecked { work, .. } | Event::Sprung { mine: work, .. } => self.works[work.index()].gone = true,
            Event::Damaged { part, points } => self.damage[part.index()] += points.min(self.points_left(part)),
            Event::Broke(part) => {
                self.damage[part.index()] = self.hit_points[part.index()];
                self.parts_broken += 1;
                self.last_fall = Some(self.day);
            }
            Event::Mending(part) => self.mending = Some(part),
            Event::Mended { part, points } => less(&mut self.damage[part.index()], points),
            Event::Heard(mine) => self.works[mine.index()].heard = true,
            Event::Doused => self.doused = true,
            Event::Kindled { .. } => self.fires.push(self.day),
            Event::Alight(piece) => self.alight.push(piece),
            Event::Quenched(piece) => self.alight.retain(|&other| other != piece),
            Event::Gutted { piece, food_kg } => {
                self.alight.retain(|&other| other != piece);
                less(&mut self.food_kg, food_kg);
            }
            Event::Crept { .. } => self.stealths.push(self.day),
            Event::Skirmished { ground, winner, .. } => {
                self.has_met_relief |= ground == Ground::Field;
                self.relief_beaten |= ground == Ground::Field && winner == Side::Attacker;
            }
            Event::Fought { fight, ending, .. } => {
                self.fights.push((self.day, fight, ending.outcome));
                if fight == Fight::Relief {
                    (self.has_met_relief, self.relief_beaten) = (true, ending.outcome.winner() != Some(Side::Defender));
                }
                self.parley.offer = self.parley.offer.filter(|_| !fight.is_storm());
            }
            Event::WardsLost { wards, food_kg } => {
                (self.lost_wards, self.mending) = (wards, None);
                less(&mut self.food_kg, food_kg);
            }
            Event::Lost { side, bane, ref men } => men.iter().for_each(|&casualty| self.lose(side, bane, casualty)),
            Event::Returned { side, from, ref men } => men.iter().for_each(|&men| self.restore(side, from, men)),
            Event::Slain { side, ref men } => {
                let slain: u32 = men.iter().map(|&men| self.captives[side].take(men)).sum();
                self.tolls[side].captured -= slain;
                self.tolls[side].killed += slain;
            }
            Event::Rationed => self.rationed = true,
            Event::Watched => self.watched = true,
            Event::Expelled { .. } => self.mouths = Mouths::TurnedOut,
            Event::Met { let_through } => self.mouths = if let_through { Mouths::Gone } else { Mouths::InTheDitch },
            Event::Ate { food_kg, fodder_kg, from_butts, fed, watered } => {
                less(&mut self.food_kg, food_kg);
                less(&mut self.fodder_kg, fodder_kg);
                less(&mut self.water_days, from_butts.into());
                self.unfed = if fed { 0 } else { self.unfed + 1 };
                self.unwatered = if watered { 0 } else { self.unwatered + 1 };
            }
            Event::HorsesKilled { food_kg } => (self.horses, self.food_kg) = (0, self.food_kg.saturating_add(food_kg)),
            Event::Outbreak { side, until } => self.sick_until[side] = until,
            Event::Disheartened(side) => less(&mut self.resolve[side], 1),
            Event::Sortie => self.sortie = true,
            Event::ReliefSighted => self.relief_sighted = true,
            Event::Ended(ending) => self.ending = Some(ending),
            Event::Ruled(Ruling::Food { kg }) => self.food_kg = kg,
            Event::Ruled(Ruling::Resolve { side, resolve }) => self.resolve[side] = resolve,
            Event::Played { nth, .. } => self.missions.push(nth),
            Event::Swayed(Sway { resolve, tempers, food_kg, purse, clock_days, paused_until }) => {
                self.unpaid &= purse <= self.purse;
                (self.resolve, self.tempers, self.food_kg, self.purse) = (resolve, tempers, food_kg, purse);
                (self.clock_days, self.paused_until) = (clock_days, paused_until);
            }
            Event::Shot { .. } | Event::Tested { .. } | Event::Ruled(_) => {}
            Event::Offered(_)
            | Event::Asked(_)
            | Event::Refused(_)
            | Event::Agreed(_)
            | Event::Reneged(_)
            | Event::Threatened
            | Event::Bribed { .. }
            | Event::Ransomed { .. }
            | Event::Paid { .. } => self.apply_dealing(event),
        }
    }

    /// The day on which what was planned for this one now falls.
    pub fn due(&self, planned: u32) -> u32 {
        planned.saturating_add_signed(self.clock_days)
    }

    /// The events of words and money.
    fn apply_dealing(&mut self, event: &Event) {
        let (parley, day) = (&mut self.parley, self.day);
        match *event {
            Event::Offered(terms) => {
                parley.offer = Some(terms);
                parley.proposals.attacker.push((day, Request { terms, days: 0 }));
            }
            Event::Asked(request) => {
                parley.asked = Some(request);
                parley.proposals.defender.push((day, request));
            }
            Event::Refused(Side::Attacker) => parley.asked = None,
            Event::Agreed(truce) => (parley.truce, parley.asked) = (Some(truce), None),
            Event::Reneged(side) => {
                (parley.truce, parley.offer, parley.forsworn) = (None, None, Some(side));
                parley.is_to_the_death |= side == Side::Defender;
            }
            Event::Threatened => parley.is_to_the_death = true,
            Event::Bribed { .. } => parley.bribes.push(day),
            Event::Paid { in_full, .. } => self.unpaid = !in_full,
            _ => {}
        }
        if let Event::Bribed { marks, .. }
        | Event::Paid { marks, .. }
        | Event::Ransomed { side: Side::Attacker, marks, .. } = *event
        {
            self.purse = self.purse.map(|purse| purse.saturating_sub(marks));
        }
    }

    fn restore(&mut self, side: Side, from: Bane, casualty: Casualty) {
        let (toll, is_healed) = (&mut self.tolls[side], from == Bane::Wound);
        let men = if is_healed { &mut self.wounded } else { &mut self.captives }[side].take(casualty);
        *if is_healed { &mut toll.wounded } else { &mut toll.captured } -= men;
        toll.recovered = toll.recovered.saturating_add(if is_healed { men } else { 0 });
        let ranks = &mut self.armies[side].units[casualty.0].men;
        ranks.set(casualty.1, ranks.of(casualty.1) + men);
    }

    fn lose(&mut self, side: Side, bane: Bane, Casualty(unit, role, men): Casualty) {
        let (left, toll) = (&mut self.armies[side].units[unit].men, &mut self.tolls[side]);
        let men = men.min(left.of(role));
        left.set(role, left.of(role) - men);
        *match bane {
            Bane::Battle | Bane::Shot => &mut toll.killed,
            Bane::Sickness | Bane::Hunger => &mut toll.perished,
            Bane::Capture => &mut toll.captured,
            Bane::Desertion | Bane::Flight => &mut toll.deserted,
            Bane::Wound => &mut toll.wounded,
        } += men;
        let absent = match bane {
            Bane::Wound => &mut self.wounded[side],
            Bane::Capture => &mut self.captives[side],
            _ => return,
        };
        *absent.0.entry((unit, role)).or_default() += men;
    }

    /// The role that a man of this unit leaves when he is made its leader for a fight, if it has none.
    pub(crate) fn stand_in(&self, side: Side, unit: usize) -> Option<Role> {
        let men = &self.armies[side].units[unit].men;
        men.iter().next().filter(|_| men.officers() == 0).map(|(role, _)| role)
    }
}
