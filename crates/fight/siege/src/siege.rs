//! One siege in progress.

use escalade_base::Stream;
use escalade_battle::{BySide, Cause, Setup, Side, TableRoll};
use escalade_castle::{PartId, Wealth};
use escalade_rules::{Rule, Troop};

use crate::plan::Weather;
use crate::{
    Bane, Event, Fight, Lines, Means, Order, Outset, Preparation, Refusal, Roll, Ruling, State, Temper, Terms, Undoing,
    Work, WorkKind,
};

#[derive(Clone, Debug)]
pub struct Siege<'a> {
    pub(crate) lines: &'a Lines,
    pub(crate) outset: &'a Outset,
    pub(crate) state: State,
    pub(crate) dice: Stream,
    /// The points of one man of each unit.
    pub(crate) worth: BySide<Vec<f64>>,
    /// Those of the whole relief.
    pub(crate) relief_worth: f64,
    /// Those since the last order was answered.
    events: Vec<Event>,
    /// The last order's, and the faces that people threw for some of them.
    pub(crate) rolls: Vec<Roll>,
    pub(crate) table: Vec<TableRoll>,
    pub(crate) awaited: Option<Engagement>,
}

/// All that a siege is between two calls.
#[derive(Clone, Debug)]
pub struct Suspended {
    pub state: State,
    pub dice: Stream,
    worth: BySide<Vec<f64>>,
    relief_worth: f64,
    events: Vec<Event>,
    rolls: Vec<Roll>,
    table: Vec<TableRoll>,
    awaited: Option<Engagement>,
}

/// Where an order has brought a siege.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// To the next decision, by these events.
    Went(Vec<Event>),
    /// To a fight in turns, whose last state it waits for: see [`Siege::conclude`].
    Awaits(Box<Setup>),
}

/// The bout that a siege waits for.
#[derive(Clone, Debug)]
pub(crate) struct Engagement {
    pub fight: Fight,
    pub setup: Setup,
    /// Of each unit that was sent, in its whole army's list. A relief's units come after these.
    pub places: BySide<Vec<usize>>,
}

impl<'a> Siege<'a> {
    /// A siege that waits for the besiegers' first order, whose events will begin with the opening ones.
    pub fn new(lines: &'a Lines, outset: &'a Outset, dice: Stream) -> Siege<'a> {
        let mut priced: Vec<(&Troop, f64)> = Vec::new();
        let mut price = |troop: &'a Troop| {
            if !priced.iter().any(|(known, _)| *known == troop) {
                priced.push((troop, lines.rules().points(troop)));
            }
            priced.iter().find(|(known, _)| *known == troop).map_or(0.0, |&(_, points)| points)
        };
        let worth = BySide::new(|side| outset.armies[side].units.iter().map(|unit| price(&unit.troop)).collect());
        let relief_worth = outset.plan.relief.as_ref().map_or(0.0, |it| lines.rules().army_points(&it.army) as f64);
        let (state, (events, rolls, table, awaited)) = (State::new(outset, lines.castle()), Default::default());
        let mut siege =
            Siege::resume(lines, outset, Suspended { state, dice, worth, relief_worth, events, rolls, table, awaited });
        siege.invest();
        siege
    }

    pub fn resume(lines: &'a Lines, outset: &'a Outset, suspended: Suspended) -> Siege<'a> {
        let Suspended { state, dice, worth, relief_worth, events, rolls, table, awaited } = suspended;
        Siege { lines, outset, state, dice, worth, relief_worth, events, rolls, table, awaited }
    }

    fn invest(&mut self) {
        let (plan, castle) = (&self.outset.plan, self.lines.castle());
        // Those who are given a temper or a purse leave the dice as they would have been.
        let mut lots = self.dice.fork("muster");
        let drawn = BySide::new(|_| self.some_temper(&mut lots));
        let tempers = BySide::new(|side| plan.tempers[side].unwrap_or(drawn[side]));
        let usual_days = self.number(Rule::PurseDays) * (1.0 + self.number(Rule::PurseLuck) * lots.between(-1.0, 1.0));
        let purse = (plan.purse.map_or(usual_days, f64::from) * f64::from(self.wages())) as u32;
        self.emit(Event::Mustered { tempers, purse });

        let food_kg = (f64::from(plan.stores.food_days) * self.full_rations_kg()).ceil() as u32;
        let usual = |side| match tempers[side] {
            Temper::Wary => self.number(Rule::ResolveStart) * self.number(Rule::ResolveWary),
            Temper::Stubborn => self.number(Rule::ResolveStart) * self.number(Rule::ResolveStubborn),
            Temper::Steady | Temper::Bold => self.number(Rule::ResolveStart),
        };
        let resolve = BySide::new(|side| plan.resolve[side].unwrap_or(usual(side).round() as u32).max(1));
        self.emit(Event::Invested { food_kg, resolve });
        if self.outset.prepared.contains(&Preparation::Engines) {
            // A richer castle has more of them.
            let count = (castle.facts.wealth as usize).max(Wealth::Middling as usize);
            for (nth, at) in self.lines.platforms().take(count).enumerate() {
                let kind = if nth % 2 == 0 { WorkKind::Ballista } else { WorkKind::Mangonel };
                self.emit(Event::Begun(Work::new(kind, Side::Defender, at, 0.0)));
            }
        }
        self.set_the_clock();
    }

    fn some_temper(&self, lots: &mut Stream) -> Temper {
        let [wary, bold, stubborn] =
            [Rule::TemperWary, Rule::TemperBold, Rule::TemperStubborn].map(|it| self.number(it));
        let steady = (1.0 - wary - bold - stubborn).max(0.0);
        *lots.weighted(&[
            (Temper::Wary, wary),
            (Temper::Steady, steady),
            (Temper::Bold, bold),
            (Temper::Stubborn, stubborn),
        ])
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn suspend(self) -> Suspended {
        let Siege { state, dice, worth, relief_worth, events, rolls, table, awaited, .. } = self;
        Suspended { state, dice, worth, relief_worth, events, rolls, table, awaited }
    }

    /// Goes on from the state that a record's events led to, whatever this engine would have made of its orders.
    pub fn adopt(&mut self, state: State) {
        (self.state, self.events, self.awaited) = (state, Vec::new(), None);
    }

    /// Carries out an order of the side whose decision is pending, and all that follows until the next decision or
    /// bout. `table` has any of its [rolls](Siege::rolls) that people threw.
    pub fn give(&mut self, order: Order, table: Vec<TableRoll>) -> Result<Progress, Refusal> {
        self.check(order)?;
        self.table = table;
        self.rolls.clear();
        match order {
            Order::Blockade => self.emit(Event::Blockaded),
            Order::Begin { kind, target } => self.emit(Event::Begun(self.laid_out(kind, target)?)),
            Order::Fill(lane) => self.emit(Event::Begun(self.causeway(lane))),
            Order::Aim { engine, target } => self.emit(self.aimed(engine, target)?),
            Order::Spring(mine) => self.spring(mine),
            Order::Burn(part) => self.burn(part),
            Order::Creep(way) => self.creep(way),
            Order::Assault => self.assault(),
            Order::Offer => self.emit(Event::Offered(self.outset.plan.terms)),
            Order::Summon(terms) => self.emit(Event::Offered(terms)),
            Order::Grant => self.grant(),
            Order::Threaten => self.emit(Event::Threatened),
            Order::Bribe => self.bribe(),
            Order::TurnBack => self.turn_back(),
            Order::Ransom => self.ransom(Side::Attacker),
            Order::Ration => self.emit(Event::Rationed),
            Order::Mend(part) => self.emit(Event::Mending(part)),
            Order::Douse => self.emit(Event::Doused),
            Order::Countermine(mine) => self.emit(Event::Begun(self.countermine(mine))),
            Order::Sally(work) => self.sally(work),
            Order::FallBack => self.lose_wards((self.threatened_line() + 1).min(self.lines.keep_line())),
            Order::Barricade(breach) => self.emit(Event::Begun(self.barricade(breach)?)),
            Order::Watch => self.emit(Event::Watched),
            Order::Expel => self.emit(Event::Expelled { mouths: self.outset.plan.stores.household }),
            Order::Sortie => self.emit(Event::Sortie),
            Order::Accept => self.yield_castle(Cause::Terms, self.state.parley.offer.unwrap_or(Terms::None)),
            Order::Ask(request) => self.emit(Event::Asked(request)),
            Order::Renege => self.renege(),
            Order::GiveUp => self.give_up(self.state.pending, Cause::GaveUp),
            Order::Done => {
                let side = self.state.pending;
                self.let_pass(side);
                match self.relief_at_hand() {
                    _ if side == Side::Attacker => self.emit(Event::Night),
                    Some(relief) => self.meet_relief(&relief.army),
                    None => self.pass_the_day(),
                }
            }
            Order::Umpire(Ruling::Mission { nth, result }) => self.play_mission(nth, result),
            Order::Umpire(ruling) => self.rule(ruling),
        }
        Ok(match &self.awaited {
            Some(engagement) => Progress::Awaits(Box::new(engagement.setup.clone())),
            None => Progress::Went(self.close_order()),
        })
    }

    /// Gives all the events of the order that is now carried out.
    pub(crate) fn close_order(&mut self) -> Vec<Event> {
        self.judge();
        std::mem::take(&mut self.events)
    }

    fn rule(&mut self, ruling: Ruling) {
        self.emit(Event::Ruled(ruling));
        match ruling {
            Ruling::Damage { part, points } => self.harm(part, points),
            Ruling::Hurt { side, men } => self.lose(side, Bane::Battle, men),
            Ruling::Food { .. } | Ruling::Resolve { .. } | Ruling::Mission { .. } => {}
        }
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.state.apply(&event);
        self.events.push(event);
    }

    pub(crate) fn number(&self, rule: Rule) -> f64 {
        self.lines.rules().number(rule)
    }

    pub(crate) fn climate(&self) -> escalade_terrain::Climate {
        self.lines.castle().terrain.ground.climate
    }

    pub(crate) fn weather(&self) -> Weather {
        self.outset.plan.season.on(self.state.day).weather(self.lines.rules())
    }

    pub(crate) fn has(&self, means: Means) -> bool {
        self.outset.means.contains(&means)
    }

    /// The points of the men that a side has left.
    pub(crate) fn strength(&self, side: Side) -> f64 {
        let units = self.state.armies[side].units.iter().zip(&self.worth[side]);
        units.map(|(unit, worth)| f64::from(unit.heads()) * worth).sum()
    }

    /// A day's pay for all the besiegers, in marks.
    pub(crate) fn wages(&self) -> u32 {
        (f64::from(self.mortals(Side::Attacker)) * self.number(Rule::ServiceWage)).ceil() as u32
    }

    /// A side's men who eat, and want pay.
    pub(crate) fn mortals(&self, side: Side) -> u32 {
        self.state.armies[side].units.iter().filter(|unit| !unit.troop.traits.fearless).map(|unit| unit.heads()).sum()
    }

    /// An army that is mostly fearless neither sickens nor wearies, and cannot be bought.
    pub(crate) fn is_fearless(&self, side: Side) -> bool {
        2 * self.mortals(side) < self.state.heads(side)
    }

    /// The men whom the besiegers can put to work.
    pub(crate) fn hands(&self) -> f64 {
        f64::from(self.state.heads(Side::Attacker)) * self.number(Rule::LabourShare)
    }

    /// Hurts a part. If that is the end of it, it falls with all that it carried.
    pub(crate) fn harm(&mut self, part: PartId, points: u32) {
        if points >= self.state.points_left(part) && self.state.stands(part) {
            let fallen = self.lines.castle().brought_down_by(part, |other| self.state.stands(other));
            fallen.into_iter().for_each(|part| self.emit(Event::Broke(part)));
            let castle = self.lines.castle();
            if castle.rubble_of(castle.part(part)).is_some() {
                let tower = &castle.piece(castle.part(part).piece).footprint;
                self.wreck_all(Side::Defender, Undoing::Fall, |work| work.kind.is_engine() && tower.contains(work.at));
            }
        } else if points > 0 && self.state.stands(part) {
            self.emit(Event::Damaged { part, points });
        }
    }

    /// A whole number whose mean is this.
    pub(crate) fn about(&mut self, mean: f64) -> u32 {
        (mean + self.dice.unit()) as u32
    }
}
