//! Whether an order can be carried out.

use escalade_battle::{Outcome, Side};
use escalade_castle::{Material, Moat, PartId};
use escalade_navgraph::{LaneId, LaneKind};
use escalade_rules::Rule;

use crate::{Fight, Means, Mouths, Order, Refusal, Request, Ruling, Siege, Terms, Work, WorkId, WorkKind};

type Checked = Result<(), Refusal>;

fn unless(holds: bool, refusal: Refusal) -> Checked {
    if holds { Ok(()) } else { Err(refusal) }
}

impl Siege<'_> {
    pub fn check(&self, order: Order) -> Checked {
        unless(self.state.ending.is_none(), Refusal::Over)?;
        unless(self.awaited.is_none(), Refusal::Fighting)?;
        match (order, self.state.pending) {
            (Order::Umpire(Ruling::Damage { part, .. }), _) => {
                unless(part.index() < self.state.damage.len() && self.state.stands(part), Refusal::OutOfReach)
            }
            (Order::Umpire(Ruling::Mission { nth, .. }), _) => {
                let is_waiting =
                    (nth as usize) < self.outset.plan.missions.len() && !self.state.missions.contains(&nth);
                unless(is_waiting, Refusal::Enough)
            }
            (Order::GiveUp | Order::Done | Order::Umpire(_), _) => Ok(()),
            (Order::Renege, _) => unless(self.state.parley.truce.is_some(), Refusal::NoTruce),
            (_, side) => {
                if side == Side::Attacker { self.check_besiegers(order) } else { self.check_garrison(order) }?;
                let is_peaceful = matches!(order, Order::Ration | Order::Watch | Order::Ransom | Order::Sortie);
                unless(is_peaceful || self.state.parley.truce.is_none(), Refusal::Truce)
            }
        }
    }

    /// Nobody treats with the fearless or the forsworn, and the same words are not sent day after day.
    fn check_proposal(&self, request: Request) -> Checked {
        let state = &self.state;
        unless(!self.is_fearless(Side::Defender), Refusal::Nobody)?;
        unless(state.parley.forsworn.is_none(), Refusal::Forsworn)?;
        unless(f64::from(request.days) <= self.number(Rule::RespiteMost), Refusal::TooLong)?;
        let is_fresh = |&(day, made): &(u32, Request)| {
            day == state.day
                || (made == request && f64::from(state.day.saturating_sub(day)) < self.number(Rule::ParleyRest))
        };
        unless(!state.parley.proposals[state.pending].iter().any(is_fresh), Refusal::Repeated)
    }

    fn check_summons(&self, terms: Terms) -> Checked {
        unless(terms >= self.outset.plan.terms, Refusal::TooKind)?;
        self.check_proposal(Request { terms, days: 0 })
    }

    fn check_purse(&self, marks: u32) -> Checked {
        unless(self.state.purse.is_some_and(|purse| purse >= marks), Refusal::TooPoor)
    }

    fn check_besiegers(&self, order: Order) -> Checked {
        let state = &self.state;
        let needs = |means| unless(self.has(means), Refusal::NoMeans);
        match order {
            Order::Blockade => needs(Means::Hunger).and(unless(!state.blockaded, Refusal::Enough)),
            Order::Begin { kind, target } => {
                needs(kind.means().ok_or(Refusal::NoMeans)?)?;
                self.check_room_for(kind, target)?;
                self.laid_out(kind, target).map(drop)
            }
            Order::Fill(lane) => {
                unless(self.can_be_filled(lane), Refusal::OutOfReach)?;
                unless(state.works_of(Side::Attacker).all(|(_, work)| work.lane != Some(lane)), Refusal::Enough)
            }
            Order::Aim { engine, target } => {
                let work = self.besiegers_work(engine, |work| work.kind.is_engine())?;
                unless(work.target != Some(target), Refusal::Enough)?;
                self.aimed(engine, target).map(drop)
            }
            Order::Spring(mine) => {
                self.besiegers_work(mine, |work| work.kind == WorkKind::Mine && work.is_ready()).map(drop)
            }
            Order::Burn(part) => {
                needs(Means::Fire)?;
                unless(self.can_be_burnt(part), Refusal::OutOfReach)?;
                self.check_rested(state.fires.last().copied(), Rule::FireRest)
            }
            Order::Creep(way) => {
                needs(Means::Stealth)?;
                unless(state.lost_wards == 0 && self.lines.gate_for(way).is_some(), Refusal::OutOfReach)?;
                self.check_rested(state.stealths.last().copied(), Rule::StealthRest).and(self.check_assault())
            }
            Order::Assault => self.check_assault(),
            Order::Offer => self.check_summons(self.outset.plan.terms),
            Order::Summon(terms) => self.check_summons(terms),
            Order::Grant => {
                unless(state.parley.asked.ok_or(Refusal::NotAsked)?.terms >= self.outset.plan.terms, Refusal::TooKind)
            }
            Order::Threaten => unless(!self.is_fearless(Side::Defender), Refusal::Nobody)
                .and(unless(!state.parley.is_to_the_death, Refusal::Enough)),
            Order::Bribe => {
                needs(Means::Stealth)?;
                unless(!self.is_fearless(Side::Defender), Refusal::Nobody)?;
                self.check_purse(self.bribe_marks())?;
                self.check_rested(state.parley.bribes.last().copied(), Rule::BribeRest)
            }
            Order::TurnBack => unless(state.mouths == Mouths::TurnedOut, Refusal::Nobody),
            Order::Ransom => {
                let (knights, marks) = self.knights_held(Side::Attacker);
                unless(!knights.is_empty() && !self.is_fearless(Side::Defender), Refusal::Nobody)?;
                self.check_purse(marks)
            }
            _ => Err(Refusal::WrongSide),
        }
    }

    fn check_garrison(&self, order: Order) -> Checked {
        let state = &self.state;
        match order {
            Order::Ration => unless(!state.rationed, Refusal::Enough),
            Order::Mend(part) => self.standing_target(part).and(unless(state.mending != Some(part), Refusal::Enough)),
            Order::Douse => unless(self.lines.has_well(state.lost_wards), Refusal::NoMeans)
                .and(unless(!state.doused, Refusal::Enough)),
            Order::Countermine(mine) => {
                let mine = self.besiegers_work(mine, |work| work.heard)?;
                let counters = |work: &Work| work.kind == WorkKind::Countermine && work.target == mine.target;
                unless(!state.works.iter().any(counters), Refusal::Enough)?;
                unless(f64::from(state.heads(Side::Defender)) >= self.number(Rule::CountermineCrew), Refusal::TooFew)
            }
            Order::Sally(work) => {
                let at = self.besiegers_work(work, |work| work.kind.can_be_burnt())?.at;
                unless(state.lost_wards == 0 && self.lines.gate_toward(at).is_some(), Refusal::OutOfReach)?;
                unless(self.sally_party() > 0, Refusal::TooFew)?;
                let sallies = state.fights.iter().filter(|(_, fight, _)| matches!(fight, Fight::Sally(_)));
                unless((sallies.clone().count() as f64) < self.number(Rule::SallyMost), Refusal::Enough)?;
                self.check_rested(sallies.map(|&(day, ..)| day).next_back(), Rule::SallyRest)
            }
            Order::Barricade(breach) => {
                self.barricade(breach)?;
                let stops = |work: &Work| work.kind == WorkKind::Barricade && work.target == Some(breach);
                unless(!state.works_of(Side::Defender).any(|(_, work)| stops(work)), Refusal::Enough)
            }
            Order::Watch => unless(!state.watched, Refusal::Enough),
            Order::Expel => {
                unless(state.mouths == Mouths::Within && self.outset.plan.stores.household > 0, Refusal::Nobody)
            }
            Order::Sortie => {
                unless(state.relief_sighted && !state.relief_beaten, Refusal::Nobody)?;
                unless(state.lost_wards == 0, Refusal::OutOfReach).and(unless(!state.sortie, Refusal::Enough))
            }
            Order::Accept => unless(state.parley.offer.is_some(), Refusal::NoOffer),
            Order::Ask(request) => self.check_proposal(request),
            Order::FallBack => unless(state.lost_wards < self.lines.keep_line(), Refusal::Enough),
            _ => Err(Refusal::WrongSide),
        }
    }

    fn besiegers_work(&self, id: WorkId, suits: impl Fn(&Work) -> bool) -> Result<&Work, Refusal> {
        let work = self.state.works.get(id.index());
        work.filter(|work| work.side == Side::Attacker && !work.gone && suits(work)).ok_or(Refusal::NoSuchWork)
    }

    fn check_rested(&self, last: Option<u32>, rest: Rule) -> Checked {
        unless(last.is_none_or(|day| self.state.day >= day + (self.number(rest) as u32).max(1)), Refusal::TooSoon)
    }

    fn check_assault(&self) -> Checked {
        let failed = |&(_, outcome): &(u32, Outcome)| outcome.is_failure();
        let failures = self.state.storms().filter(failed).count();
        unless((failures as f64) < self.number(Rule::AssaultFailures), Refusal::Enough)?;
        unless(f64::from(self.state.day) > self.number(Rule::AssaultCamp), Refusal::TooSoon)?;
        unless(self.state.day >= self.state.paused_until, Refusal::TooSoon)?;
        self.check_rested(self.state.last_fall, Rule::AssaultClear)?;
        let last = self.state.storms().next_back();
        let rest = if last.filter(failed).is_some() { Rule::AssaultRest } else { Rule::AssaultPause };
        self.check_rested(last.map(|last| last.0), rest)
    }

    pub(crate) fn most_engines(&self) -> f64 {
        self.outset.plan.engines.map_or(self.number(Rule::EngineMost), f64::from)
    }

    fn check_room_for(&self, kind: WorkKind, target: Option<PartId>) -> Checked {
        let works = || self.state.works_of(Side::Attacker).map(|(_, work)| work);
        let most = match kind {
            WorkKind::Mine if works().any(|work| work.kind == kind && work.target == target) => 0.0,
            WorkKind::Boom if !self.lines.has_landing => return Err(Refusal::OutOfReach),
            WorkKind::Tower if !self.lines.has_room_for_a_tower() => return Err(Refusal::OutOfReach),
            WorkKind::Tower => self.number(Rule::TowerMost),
            WorkKind::Ram => self.number(Rule::RamMost),
            WorkKind::Boom => self.number(Rule::BoomMost),
            WorkKind::Mine => self.number(Rule::MineMost),
            WorkKind::Trebuchet | WorkKind::Mangonel | WorkKind::Ballista => self.most_engines(),
            WorkKind::Causeway | WorkKind::Countermine | WorkKind::Barricade => f64::INFINITY,
        };
        // Engines are counted together.
        let count = works().filter(|work| work.kind == kind || (work.kind.is_engine() && kind.is_engine())).count();
        unless((count as f64) < most, Refusal::Enough)
    }

    fn can_be_filled(&self, lane: LaneId) -> bool {
        let kind = self.lines.site.field.lanes().nth(lane.index()).map(|(_, lane)| lane.kind);
        match kind {
            Some(LaneKind::Causeway | LaneKind::Drawbridge { .. }) => true,
            Some(LaneKind::Scramble) => self.lines.castle().facts.moat == Moat::Dry,
            _ => false,
        }
    }

    fn can_be_burnt(&self, part: PartId) -> bool {
        let gate = self.lines.gates.iter().find(|gate| gate.door == part && gate.line == self.state.lost_wards);
        let is_timber = |_: &_| self.lines.castle().part(part).material == Material::Timber;
        let wall = self.standing_target(part).ok().filter(is_timber);
        gate.is_some_and(|gate| self.state.is_crossed(gate.drawbridge) && self.state.stands(part))
            || wall.is_some_and(|wall| self.state.is_crossed(wall.causeway))
    }
}
