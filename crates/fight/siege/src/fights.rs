//! Assaults and sallies: who is sent, what the castle is like by now, and what is carried back to the days.

use std::collections::BTreeMap;

use escalade_battle::{self as battle, Before, BySide, Cause, Ending, Fate, Gear, Kind, Outcome, Setup, Side};
use escalade_castle::PartId;
use escalade_rules::{Army, Role, Rule, Unit};

use crate::siege::Engagement;
use crate::{Bane, Casualty, Event, Fight, Order, Siege, Target, Terms, Undoing, Work, WorkKind, gear};

/// Part of an army, and the place of each of its units in the whole.
pub(crate) struct Detachment {
    pub army: Army,
    pub places: Vec<usize>,
}

impl<'a> Siege<'a> {
    /// The breaches that men could walk to today.
    pub(crate) fn breaches(&self) -> impl Iterator<Item = &'a Target> {
        let is_fallen = |target: &&Target| self.is_exposed(target) && !self.state.stands(target.part);
        self.lines.targets.iter().filter(is_fallen).filter(|target| self.state.is_crossed(target.causeway))
    }

    /// The besiegers who would go in. Some must hold the lines, and more than enough would only stand and wait.
    pub(crate) fn storming_party(&self) -> u32 {
        let [host, garrison] = Side::BOTH.map(|side| self.state.heads(side));
        let enough = f64::from(garrison.max(10)) * self.number(Rule::AssaultOdds);
        let guard = ((f64::from(garrison) * self.number(Rule::AssaultGuard)) as u32).min(host / 3);
        (enough.min(self.number(Rule::AssaultMen)) as u32).min(host - guard)
    }

    /// Whether a unit's men are each worth a band, so that they go into every assault.
    pub(crate) fn is_mighty(&self, side: Side, place: usize) -> bool {
        const MEN: f64 = 4.0;
        self.worth[side][place] >= MEN * self.number(Rule::PointsSoldier)
    }

    /// The garrison draws back to meet an assault at the innermost breach.
    pub(crate) fn threatened_line(&self) -> u32 {
        self.breaches().map(|target| target.line).max().unwrap_or(self.state.lost_wards)
    }

    pub(crate) fn assault(&mut self) {
        let line = self.threatened_line();
        let fight = Fight::Assault { line };
        self.storm(fight, Before { lost_wards: line, one_ward: line < self.lines.keep_line(), ..self.before(fight) });
    }

    pub(crate) fn surprise(&mut self, gate: Option<escalade_castle::PieceId>) {
        let open = self.lines.doors_of(|piece| Some(piece.id) == gate);
        self.storm(Fight::Surprise, Before { open, night: true, ..self.before(Fight::Surprise) });
    }

    fn storm(&mut self, fight: Fight, before: Before) {
        let garrison = self.state.heads(Side::Defender);
        let in_keep =
            if before.one_ward { (f64::from(garrison) * self.number(Rule::AssaultReserve)) as u32 } else { 0 };
        let mut setup = Setup { kind: Kind::Assault, armies: BySide::default(), gear: Gear::default(), before };
        let places =
            self.send(BySide { attacker: self.storming_party(), defender: (garrison - in_keep).max(1) }, &mut setup);
        let all = gear(self.lines.rules(), &setup.armies.attacker, &self.outset.means, &self.outset.prepared);
        let ready = |kind| if fight == Fight::Surprise { 0 } else { self.state.ready(kind) };
        // No tower goes through a gate.
        let towers = if self.state.lost_wards == 0 { ready(WorkKind::Tower) } else { 0 };
        setup.gear = Gear { rams: ready(WorkKind::Ram), towers, ..all };
        self.awaited = Some(Engagement { fight, setup, places });
    }

    fn after_storm(&mut self, fight: Fight, ending: Ending, before: &Before) {
        let (line, one_ward) = (before.lost_wards, before.one_ward);
        let holds_on = one_ward && self.state.heads(Side::Defender) > 0;
        match ending {
            Ending { outcome: Outcome::Stormed, cause: Cause::WardTaken | Cause::Destroyed } if holds_on => {
                self.lose_wards(line + 1);
            }
            // Where there is to be no quarter, it is too late to yield.
            Ending { outcome: Outcome::Surrendered, cause } if self.state.parley.is_to_the_death => {
                self.fall(Ending { outcome: Outcome::Stormed, cause }, Terms::None);
            }
            _ if ending.outcome.winner() == Some(Side::Attacker) => self.fall(ending, Terms::None),
            _ => {
                let brought_up = |kind| fight != Fight::Surprise && matches!(kind, WorkKind::Tower | WorkKind::Ram);
                self.wreck_all(Side::Attacker, Undoing::Repulse, |work| work.is_ready() && brought_up(work.kind));
                self.emit(Event::Disheartened(Side::Attacker));
            }
        }
    }

    pub(crate) fn lose_wards(&mut self, wards: u32) {
        /// A tower's middle may lie this far outside its ward's wall.
        const TOWER_M: f64 = 6.0;
        let food_kg = (f64::from(self.state.food_kg) * self.number(Rule::StoresWard)) as u32;
        self.emit(Event::WardsLost { wards, food_kg });
        let (lines, is_at_bay) = (self.lines, wards >= self.lines.keep_line());
        let is_left_behind = |work: &Work| match work.target.and_then(|part| lines.target(part)) {
            Some(wall) => wall.line < wards,
            None => is_at_bay || lines.castle().wards[wards as usize].outline.signed_distance(work.at) > TOWER_M,
        };
        self.wreck_all(Side::Defender, Undoing::Abandonment, is_left_behind);
        self.dishearten(Side::Defender);
    }

    pub(crate) fn before(&self, fight: Fight) -> Before {
        let (state, parts) = (&self.state, &self.lines.castle().parts);
        let changed = parts.iter().zip(&state.damage).filter(|(part, damage)| part.damage != **damage);
        Before {
            damage: changed.map(|(part, &damage)| (part.id, damage)).collect(),
            open: self.lines.doors_of(|gate| gate.ward.is_some_and(|ward| ward.0 < state.lost_wards)),
            filled: state.filled().collect(),
            lost_wards: state.lost_wards,
            held_wards: if fight.is_storm() { state.lost_wards } else { 0 },
            no_quarter: state.parley.is_to_the_death,
            fixtures: self.fixtures(fight),
            ..Before::default()
        }
    }

    /// Gives a setup its armies, and returns the place of each unit in its whole army's list.
    pub(crate) fn send(&self, men: BySide<u32>, setup: &mut Setup) -> BySide<Vec<usize>> {
        let sent = BySide::new(|side| self.fitting(side, men[side], setup));
        setup.armies = BySide::new(|side| sent[side].army.clone());
        BySide::new(|side| sent[side].places.clone())
    }

    /// Waits for the bout that a record says an order began, whatever this engine would have made of that order.
    /// None if no such bout could follow from it.
    pub fn adopt_bout(&mut self, order: Order, setup: &Setup) -> Option<()> {
        let fight = match order {
            Order::Assault => Fight::Assault { line: setup.before.lost_wards },
            Order::Sally(work) if work.index() < self.state.works.len() => Fight::Sally(work),
            Order::Creep(way) => {
                self.emit(Event::Crept { way, unseen: true });
                Fight::Surprise
            }
            Order::Umpire(crate::Ruling::Mission { nth, result }) => {
                self.emit(Event::Played { nth, result, words: String::new() });
                Fight::Surprise
            }
            Order::Done if self.relief_at_hand().is_some() => Fight::Relief,
            _ => return None,
        };
        self.rolls.clear();
        let strangers = setup.before.arrivals.iter().find(|it| fight == Fight::Relief && it.side == Side::Defender);
        // A detachment keeps its army's order.
        let places = |side: Side| {
            let mut whole = self.state.armies[side].units.iter().enumerate();
            let place = |sent: &Unit| {
                let is_it = |unit: &Unit| {
                    (&unit.name, &unit.troop) == (&sent.name, &sent.troop) && unit.heads() >= sent.heads()
                };
                whole.find(|(_, unit)| is_it(unit)).map(|(place, _)| place)
            };
            let own = strangers.filter(|it| it.side == side).map_or(usize::MAX, |it| it.units.start);
            setup.armies[side].units.iter().take(own).map(place).collect::<Option<Vec<_>>>()
        };
        let places = BySide { attacker: places(Side::Attacker)?, defender: places(Side::Defender)? };
        self.awaited = Some(Engagement { fight, setup: setup.clone(), places });
        Some(())
    }

    /// Takes in the last state of the bout that it waits for, and gives all the events of the order that began it.
    pub fn conclude(&mut self, after: &battle::State) -> Vec<Event> {
        let Some(Engagement { fight, setup, places }) = self.awaited.take() else { return Vec::new() };
        let men = BySide::new(|side| setup.at_hand(side));
        let ending = after.ending.unwrap_or(Ending::UNFINISHED);
        self.emit(Event::Fought { fight, men, ending });
        for (part, left) in after.parts.iter().enumerate().map(|(place, left)| (PartId::at(place), left)) {
            let points = left.damage.saturating_sub(self.state.damage[part.index()]);
            if self.state.stands(part) && (left.fallen || points > 0) {
                self.emit(if left.fallen { Event::Broke(part) } else { Event::Damaged { part, points } });
            }
        }
        let is_stormed = fight.is_storm() && ending.outcome.winner() == Some(Side::Attacker);
        for side in Side::BOTH {
            self.count_the_fallen(side, &places[side], after, is_stormed && side == Side::Defender);
        }
        self.clear_wreckage(after);
        match fight {
            Fight::Relief => self.after_relief(ending),
            Fight::Sally(work) if ending.outcome.winner() == Some(Side::Defender) && !self.state.work(work).gone => {
                self.emit(Event::Wrecked { work, by: Undoing::Sally });
            }
            Fight::Sally(_) => {}
            _ => self.after_storm(fight, ending, &setup.before),
        }
        self.close_order()
    }

    /// As many of these men as the battlefield has room for.
    fn fitting(&self, side: Side, mut men: u32, setup: &mut Setup) -> Detachment {
        setup.armies[side.other()] = self.detach(side.other(), 1).army;
        loop {
            let sent = self.detach(side, men);
            setup.armies[side] = sent.army.clone();
            if self.lines.site.admit(setup).is_ok() || sent.army.heads() <= 1 {
                return sent;
            }
            men = sent.army.heads() * 3 / 4;
        }
    }

    /// The chief goes with any large part of his army. The rest are the least worn units, so that all take their turn.
    pub(crate) fn detach(&self, side: Side, men: u32) -> Detachment {
        const LARGE: u32 = 100;
        let (whole, at_first) = (&self.state.armies[side], &self.outset.armies[side]);
        let chief = whole.chief().filter(|_| men >= LARGE.min(whole.heads()));
        let mut order: Vec<usize> = (0..whole.units.len()).filter(|&place| whole.units[place].heads() > 0).collect();
        order.sort_by_key(|&place| {
            let unit = &whole.units[place];
            let wear = 4 * at_first.units[place].heads().saturating_sub(unit.heads()) / unit.heads();
            (Some(place) != chief, unit.is_staff(), !self.is_mighty(side, place), wear)
        });
        let mut room = men;
        let mut taken = BTreeMap::new();
        for place in order {
            if room == 0 {
                break;
            }
            let unit = self.drafted(side, place, room);
            room -= unit.heads();
            taken.insert(place, unit);
        }
        let places: Vec<usize> = taken.keys().copied().collect();
        let renumbered =
            |unit: Unit| Unit { superior: unit.superior.and_then(|old| places.binary_search(&old).ok()), ..unit };
        Detachment {
            army: Army { name: whole.name.clone(), units: taken.into_values().map(renumbered).collect() },
            places,
        }
    }

    /// A unit with a leader, and with no more than so many men.
    pub(crate) fn drafted(&self, side: Side, place: usize, most: u32) -> Unit {
        let mut unit = self.state.armies[side].units[place].clone();
        if let Some(role) = self.state.stand_in(side, place) {
            unit.men.set(role, unit.men.of(role) - 1);
            unit.men.set(Role::SubCommander, 1);
        }
        for (role, heads) in unit.men.clone().iter() {
            unit.men.set(role, heads.saturating_sub(unit.heads().saturating_sub(most)));
        }
        unit
    }

    /// Those who fled come back. Of men who are `overrun`, some hide and slip away.
    fn count_the_fallen(&mut self, side: Side, places: &[usize], after: &battle::State, overrun: bool) {
        let stand_ins: Vec<_> = places.iter().map(|&place| self.state.stand_in(side, place)).collect();
        let [struck, cornered] = [Fate::Killed, Fate::Captured].map(|fate| {
            let mut counts: BTreeMap<(usize, Role), u32> = BTreeMap::new();
            for figure in after.figures.iter().filter(|figure| figure.side == side && figure.fate == Some(fate)) {
                let listed = after.unit(figure.unit).listed;
                let Some(&place) = places.get(listed) else { continue };
                let role = stand_ins[listed].filter(|_| figure.role.is_officer()).unwrap_or(figure.role);
                *counts.entry((place, role)).or_default() += 1;
            }
            counts.into_iter().map(|((unit, role), men)| Casualty(unit, role, men)).collect::<Vec<_>>()
        });
        self.tend(side, Bane::Battle, struck);
        let share = if overrun { self.number(Rule::FlightShare) } else { 0.0 };
        let [fled, taken] = self.part(&cornered, |_| share);
        self.lose_these(side, Bane::Flight, fled);
        self.lose_these(side, Bane::Capture, taken);
    }
}
