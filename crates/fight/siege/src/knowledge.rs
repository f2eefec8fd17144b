//! What one side knows of a siege.

use escalade_battle::{Outcome, Side};
use escalade_castle::PartId;
use escalade_navgraph::LaneId;

use crate::{
    Fight, Lines, Means, Order, Parley, Prospect, Refusal, Siege, Target, Temper, Terms, Work, WorkId, WorkKind,
};

/// The walls, their damage and the numbers on each side are plain to both, and so is all that has been said. The stores,
/// the purse, each side's resolve, tunnels that have not been heard, and a relief that is still far off are not.
pub struct Knowledge<'s, 'a> {
    siege: &'s Siege<'a>,
    side: Side,
    standing: &'s [Order],
    /// What would bind the side is left to a player.
    only_advises: bool,
}

impl<'s, 'a> Knowledge<'s, 'a> {
    /// That of the side whose decision is pending.
    pub fn pending(siege: &'s Siege<'a>) -> Self {
        Knowledge { siege, side: siege.state.pending, standing: &[], only_advises: false }
    }

    /// The same, for a captain under a player who has chosen these walls to shoot at or to mend.
    #[must_use]
    pub fn bound_by(self, standing: &'s [Order]) -> Self {
        Knowledge { standing, ..self }
    }

    /// The same, for a captain who may not end the siege or pledge his side's word.
    #[must_use]
    pub fn advising(self) -> Self {
        Knowledge { only_advises: true, ..self }
    }

    pub fn check(&self, order: Order) -> Result<(), Refusal> {
        let state = &self.siege.state;
        let matters = |part| self.siege.standing_target(part).is_ok();
        let is_countermanded = |standing: &Order| match (*standing, order) {
            (Order::Aim { engine, target }, Order::Aim { engine: turned, .. }) => {
                engine == turned && state.work(engine).target == Some(target) && matters(target)
            }
            (Order::Mend(part), Order::Mend(_)) => state.mending == Some(part) && matters(part),
            _ => false,
        };
        self.siege.check(order)?;
        let is_usurped = self.only_advises && order.is_binding();
        if is_usurped || self.standing.iter().any(is_countermanded) { Err(Refusal::Countermands) } else { Ok(()) }
    }

    pub fn lines(&self) -> &'a Lines {
        self.siege.lines
    }

    pub fn day(&self) -> u32 {
        self.siege.state.day
    }

    pub fn lost_wards(&self) -> u32 {
        self.siege.state.lost_wards
    }

    pub fn heads(&self, side: Side) -> u32 {
        self.siege.state.heads(side)
    }

    /// The points of so many of a side's men.
    pub fn strength(&self, side: Side, men: u32) -> f64 {
        self.siege.strength(side) * f64::from(men) / f64::from(self.heads(side).max(1))
    }

    /// The points that would go into an assault, for each of the garrison's.
    pub fn odds(&self) -> f64 {
        self.siege.odds()
    }

    /// The whole army's points for each of the garrison's, which count once more for each level of a rock. The
    /// besieger goes by the garrison that he first met, so that one bloody day does not make him careless.
    pub fn awe(&self) -> f64 {
        let seen = |side| match (self.side, side) {
            (Side::Attacker, Side::Defender) => self.siege.outset.armies.defender.heads(),
            _ => self.heads(side),
        };
        let [host, garrison] = Side::BOTH.map(|side| self.strength(side, seen(side)));
        host / garrison.max(1.0) / (1.0 + f64::from(self.lines().castle().facts.rock_levels))
    }

    /// Of an assault today.
    pub fn prospect(&self) -> Prospect {
        self.siege.prospect()
    }

    /// That of an assault, if this ward's wall or the keep were breached.
    pub fn chance_by_breach(&self, line: u32) -> f64 {
        self.siege.chance_by_breach(line)
    }

    /// The share of its first resolve that the side still has.
    pub fn heart(&self) -> f64 {
        self.siege.heart(self.side)
    }

    pub fn temper(&self) -> Temper {
        self.siege.state.tempers[self.side]
    }

    /// The temper that the other commander is known for.
    pub fn repute(&self) -> Temper {
        self.siege.state.tempers[self.side.other()]
    }

    /// The share of the side that is dead or taken, with the wounded counting half.
    pub fn bled(&self) -> f64 {
        self.siege.bled(self.side)
    }

    /// The men whom the side had on the first day.
    pub fn mustered(&self) -> u32 {
        self.siege.outset.armies[self.side].heads()
    }

    pub fn is_fearless(&self, side: Side) -> bool {
        self.siege.is_fearless(side)
    }

    pub fn is_visibly_hungry(&self) -> bool {
        self.siege.is_visibly_hungry()
    }

    /// Each attempt to take the castle, with its day and its outcome.
    pub fn storms(&self) -> impl DoubleEndedIterator<Item = (u32, Outcome)> + Clone + use<'s> {
        self.siege.state.storms()
    }

    /// The day on which a part last fell.
    pub fn last_fall(&self) -> Option<u32> {
        self.siege.state.last_fall
    }

    pub fn resolve(&self) -> u32 {
        self.siege.state.resolve[self.side]
    }

    pub fn points_left(&self, part: PartId) -> u32 {
        self.siege.state.points_left(part)
    }

    /// The walls that the besiegers can get at, standing or fallen.
    pub fn targets(&self) -> impl Iterator<Item = &'a Target> {
        self.lines().targets.iter().filter(|target| self.siege.is_exposed(target))
    }

    /// The same of towers and doors.
    pub fn marks(&self) -> impl Iterator<Item = &'a Target> {
        self.lines().marks.iter().filter(|target| self.siege.is_exposed(target))
    }

    pub fn breaches(&self) -> impl Iterator<Item = &'a Target> {
        self.siege.breaches()
    }

    pub fn is_filled(&self, lane: LaneId) -> bool {
        self.siege.state.is_crossed(Some(lane))
    }

    /// Those of a side's works that this side knows of.
    pub fn works(&self, of: Side) -> impl Iterator<Item = (WorkId, &'s Work)> + Clone + use<'s> {
        let side = self.side;
        self.siege.state.works_of(of).filter(move |(_, work)| work.is_known_to(side))
    }

    /// Each fight's day, and its outcome.
    pub fn fights(&self) -> &'s [(u32, Fight, Outcome)] {
        &self.siege.state.fights
    }

    /// How often fire has been tried.
    pub fn fires(&self) -> usize {
        self.siege.state.fires.len()
    }

    /// How often the besiegers have tried stealth or a bribe, and been caught at it.
    pub fn plots(&self) -> usize {
        self.siege.state.stealths.len() + self.parley().bribes.len()
    }

    pub fn parley(&self) -> &'s Parley {
        &self.siege.state.parley
    }

    pub fn is_blockaded(&self) -> bool {
        self.siege.state.blockaded
    }

    /// The days until relief comes, and its points. The besiegers know only once it is sighted.
    pub fn relief(&self) -> Option<(u32, f64)> {
        let state = &self.siege.state;
        let is_known = !state.relief_beaten && (self.side == Side::Defender || state.relief_sighted);
        let relief = self.siege.outset.plan.relief.as_ref().filter(|_| is_known)?;
        Some((state.due(relief.day).saturating_sub(state.day), self.siege.relief_worth))
    }

    /// The men whom a sally would send, and those whom it would meet at this work.
    pub fn sally(&self, work: WorkId) -> (u32, u32) {
        (self.siege.sally_party(), self.siege.guard_of(work))
    }

    /// What only the besiegers know.
    pub fn camp(&self) -> Option<Camp<'a>> {
        let siege = self.siege;
        let mines = siege.state.works.iter().filter(|work| work.kind == WorkKind::Mine);
        (self.side == Side::Attacker).then(|| Camp {
            means: &siege.outset.means,
            spare_hands: siege.hands() - siege.hands_at_work(),
            ring_men: siege.ring_men(),
            days_left: siege.outset.plan.deadline.map(|last| siege.state.due(last).saturating_sub(self.day())),
            most_engines: siege.most_engines() as usize,
            days_of_pay: siege.days_of_pay(),
            purse: siege.state.purse,
            bribe_marks: siege.bribe_marks(),
            ransom_marks: siege.knights_held(Side::Attacker).1,
            best_terms: siege.outset.plan.terms,
            stealths: siege.state.stealths.len(),
            mines: mines.filter_map(|work| work.target).collect(),
        })
    }

    /// What only the garrison knows: the days until its food or its water fails.
    pub fn days_of_stores(&self) -> Option<f64> {
        let water = if self.siege.is_dry() { self.siege.state.water_days.into() } else { f64::INFINITY };
        (self.side == Side::Defender).then(|| self.siege.days_of_food().min(water))
    }

    /// The same, of food alone.
    pub fn days_of_food(&self) -> Option<f64> {
        (self.side == Side::Defender).then(|| self.siege.days_of_food())
    }
}

#[derive(Clone, Debug)]
pub struct Camp<'a> {
    pub means: &'a [Means],
    pub spare_hands: f64,
    /// The men that it takes to close the blockade.
    pub ring_men: f64,
    pub days_left: Option<u32>,
    pub most_engines: usize,
    /// The days for which the men will still serve, or can be paid.
    pub days_of_pay: f64,
    pub purse: Option<u32>,
    pub bribe_marks: u32,
    /// The price of the knights whom the garrison holds.
    pub ransom_marks: u32,
    pub best_terms: Terms,
    pub stealths: usize,
    /// The walls against which a mine has been begun.
    pub mines: Vec<PartId>,
}

impl Camp<'_> {
    /// The days for which the army can be kept together.
    pub fn days_to_go(&self) -> f64 {
        self.days_of_pay.min(self.days_left.map_or(f64::INFINITY, f64::from))
    }
}
