//! The order of play: deploy; then in each turn charges, initiative, moves, missiles, close combat and morale.

use escalade_rules::Dice;

use crate::{Battle, BySide, Event, Pending, Phase, Side};

impl Battle<'_> {
    /// The pending side has given all its orders for this phase.
    pub(crate) fn end_phase(&mut self) {
        let Pending { side, phase } = self.state.pending;
        let first = self.state.first;
        match phase {
            Phase::Deploy => {
                self.deploy_the_rest(side);
                self.look_about(1);
                match side {
                    Side::Defender => self.await_orders(Side::Attacker, Phase::Deploy),
                    Side::Attacker => self.begin_turn(),
                }
            }
            Phase::Charge if side == Side::Attacker => self.await_orders(Side::Defender, Phase::Charge),
            Phase::Charge => {
                self.roll_initiative();
                self.begin_moves(self.state.first);
            }
            Phase::Move => {
                self.move_the_unwilling(side);
                self.shut_gates_behind();
                if side == first {
                    self.begin_moves(side.other());
                } else {
                    self.look_about(self.site.battle_rules.glance);
                    self.await_orders(first, Phase::Shoot);
                }
            }
            Phase::Shoot if side == first => self.await_orders(side.other(), Phase::Shoot),
            Phase::Shoot => self.end_turn(),
        }
    }

    fn await_orders(&mut self, side: Side, phase: Phase) {
        self.emit(Event::Awaiting(Pending { side, phase }));
    }

    pub(crate) fn begin_turn(&mut self) {
        self.emit(Event::Turn(self.state.turn + 1));
        self.bring_on_arrivals();
        self.find_leaders();
        self.await_orders(Side::Attacker, Phase::Charge);
    }

    fn roll_initiative(&mut self) {
        let sides = self.site.battle_rules.initiative_die;
        let rolls = self.roll(|dice| BySide::new(|_| dice.roll(sides)));
        // A tie passes the initiative, so that it favours neither side.
        let first = match rolls.attacker.cmp(&rolls.defender) {
            std::cmp::Ordering::Greater => Side::Attacker,
            std::cmp::Ordering::Less => Side::Defender,
            std::cmp::Ordering::Equal => self.state.first.other(),
        };
        self.emit(Event::Initiative { rolls, first });
    }

    fn begin_moves(&mut self, side: Side) {
        self.make_charges(side);
        self.await_orders(side, Phase::Move);
    }

    fn end_turn(&mut self) {
        self.loose_engines();
        self.close_combat();
        self.tend_heroes();
        match &self.setup.before.burglary {
            Some(plan) => self.burgle(plan),
            None => self.break_parts(),
        }
        self.fire_rams();
        self.wear_fixtures();
        self.check_morale();
        self.take_the_cut_off();
        match self.judge() {
            Some(ending) => self.end(ending),
            None => self.begin_turn(),
        }
    }
}
