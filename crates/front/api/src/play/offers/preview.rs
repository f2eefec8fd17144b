//! What would come of an order. Moves are tried in a copy of the fight that holds only what the side knows.

use escalade_base::Seed;
use escalade_battle::{
    Battle, Blow, Event, Goal, Order, Pending, Phase, Refusal, Seat, Side, Unit, UnitId, Unrecorded,
};
use escalade_game::{Action, Duty, Game, Notes, standing};
use escalade_navgraph::{Foothold, FootholdId};
use escalade_reports::fight::view::{Point, Workings, rounded};
use escalade_reports::fight::{Cast, Subject};

use super::offer::{Exchange, Offer};

/// Makes the offers for one of the player's units.
pub struct Adviser<'g> {
    pub battle: Battle<'g>,
    pub subject: Subject<'g>,
    names: Cast<'g>,
    pub unit: Unit,
}

impl<'g> Adviser<'g> {
    /// None unless a person is to order this unit.
    pub fn of(game: &'g Game, unit: UnitId) -> Option<Adviser<'g>> {
        let unit = game.state()?.units.get(unit.index()).filter(|it| Some(it.side) == game.player() && it.men() > 0)?;
        let subject = Subject::of(game.record());
        Some(Adviser {
            battle: game.battle()?,
            subject,
            names: Cast::of(game.record(), &game.record().bouts.last()?.setup),
            unit: unit.clone(),
        })
    }

    pub fn phase(&self) -> Phase {
        self.battle.state().pending.phase
    }

    pub fn name(&self, unit: UnitId) -> String {
        self.names.name(self.battle.state(), unit)
    }

    /// The places where it could go up a wall.
    pub fn footholds(&mut self) -> Vec<&'g Foothold> {
        let (field, unit, mut scribe) = (&self.battle.site().field, &self.unit, Unrecorded);
        let seat = Seat::pending(&mut self.battle, &mut scribe);
        field.footholds().iter().filter(|it| unit.side == Side::Attacker && seat.can_scale(unit, it.id)).collect()
    }

    /// None if the order would be refused.
    pub fn plain(&self, label: impl Into<String>, detail: impl Into<String>, order: Order) -> Option<Offer> {
        self.battle.check(&order).ok().map(|()| Offer::new(label, detail, Action::Order(order)))
    }

    /// An order of the shooting phase.
    pub fn shot(&self, label: impl Into<String>, detail: impl Into<String>, order: Order) -> Option<Offer> {
        let blows = self.battle.blows_of(&order);
        let route = blows.first().map(|blow| rounded(self.battle.site().field.spot(blow.victims[0]).at));
        let exchanges = self.exchanges(&self.battle, &blows);
        Some(Offer { exchanges, route: route.into_iter().collect(), ..self.plain(label, detail, order)? })
    }

    /// An order that moves the unit.
    pub fn tried(&mut self, label: impl Into<String>, detail: impl Into<String>, order: Order) -> Option<Offer> {
        let offer = self.plain(label, detail, order.clone())?;
        let mut trial = self.trial();
        let _ = trial.give(&order);
        // Chargers move when their side's turn to move comes.
        let moving = Pending { side: self.unit.side, phase: Phase::Move };
        while matches!(order, Order::Charge { .. })
            && trial.state().pending != moving
            && trial.give(&Order::Done).is_ok()
        {}
        Some(self.after(&trial, offer))
    }

    /// A standing order, with this turn's part of it. The player may have `picked` a place to climb.
    pub fn send(&mut self, label: impl Into<String>, goal: Goal, picked: Option<FootholdId>, end: Point) -> Offer {
        let (unit, site) = (self.unit.id, self.battle.site());
        let mut trial = self.trial();
        let mut heard = Notes::default();
        let mut seat = Seat::pending(&mut trial, &mut heard);
        let by = picked.or_else(|| standing::way(&mut seat, unit, goal, None));
        let refusal = seat.check(&Order::Move { unit, goal, by }).err();
        let duty = standing::pursue(&mut seat, unit, Duty::go(goal, picked));
        let mut detail = by.map_or(String::new(), |by| {
            format!("Over the wall{}. ", self.subject.by(site.field.spot(site.field.foothold(by).head).at))
        });
        let did = |is: fn(&Event) -> bool| heard.0.iter().flat_map(|step| &step.events).any(is);
        detail += match refusal {
            Some(Refusal::Leaderless) => "They have no leader, and will not go until they have one.",
            Some(_) => "They set off when they can next move.",
            None if did(|it| matches!(it, Event::Raised { .. })) => "They raise their ladder this turn.",
            None if did(|it| matches!(it, Event::SetToBreak { .. })) => "They set about breaking their way in.",
            None if did(|it| matches!(it, Event::Filling { .. })) => "They must fill the ditch first.",
            None if trial.is_engaged(trial.state().unit(unit)) => "They fight this turn.",
            None if duty == Duty::Hold => "They are there this turn.",
            None if !did(|it| matches!(it, Event::Step(..))) => "They can get no nearer this turn.",
            None => "They keep going, turn after turn.",
        };
        let route =
            by.map(|by| rounded(site.field.spot(site.field.foothold(by).foot).at)).into_iter().chain([end]).collect();
        let offer = Offer { route, ..Offer::new(label, detail, Action::Send { unit, goal, by: picked }) };
        if refusal.is_some() { offer } else { self.after(&trial, offer) }
    }

    /// Its dice are not the fight's, so nothing is learnt from them.
    fn trial(&mut self) -> Battle<'g> {
        Seat::pending(&mut self.battle, &mut Unrecorded).imagine(Seed::from(0).stream("trial"))
    }

    fn after(&self, trial: &Battle<'_>, offer: Offer) -> Offer {
        let (state, id) = (trial.state(), self.unit.id);
        let is_known =
            |unit: UnitId| unit == id || self.battle.state().units.get(unit.index()).is_some_and(|it| it.seen);
        let (mut blows, _) = trial.blows();
        blows.retain(|blow| [blow.unit, blow.target].contains(&id) && is_known(blow.unit) && is_known(blow.target));
        let ghosts = state.spots(state.unit(id)).map(|spot| rounded(trial.site().field.spot(spot).at)).collect();
        Offer { ghosts, exchanges: self.exchanges(trial, &blows), ..offer }
    }

    fn exchanges(&self, battle: &Battle<'_>, blows: &[Blow]) -> Vec<Exchange> {
        let mut blows: Vec<_> = blows.iter().collect();
        let side_of = |unit| -> Side { battle.state().unit(unit).side };
        blows.sort_by_key(|blow| (side_of(blow.target) == self.unit.side, blow.target));
        let workings = |blow: &&Blow| {
            let (units, figures) = ([blow.unit, blow.target], blow.situation.attacker.figures);
            Some(Workings::of(&battle.site().rules, battle.state(), units, figures, &battle.attack(blow)?))
        };
        let exchange = |on_one: &[&Blow]| Exchange {
            target: self.name(on_one[0].target),
            suffered: side_of(on_one[0].target) == self.unit.side,
            attacks: on_one.iter().filter_map(workings).collect(),
        };
        blows.chunk_by(|a, b| a.target == b.target).map(exchange).collect()
    }
}
