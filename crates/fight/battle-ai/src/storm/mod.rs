//! The captain who storms a castle.
//!
//! He picks the weakest stretches of wall and attacks several at once, under cover of his archers. Men who get over
//! clear the walk, open the gate and make for the keep. He gives up when nothing moves any more.

mod axes;
mod beasts;
mod fronts;
mod inside;
mod ladders;
mod muster;
mod outside;
mod queue;
mod ram;

use escalade_base::Stream;
use escalade_battle::{Gait, Load, Order, Phase, Seat, UnitId};
use escalade_navgraph::{FootholdId, SpotId};
use escalade_terrain::DVec2;

use crate::Commander;
use crate::sense::{self, Sighting, least, order};

/// He gives up after this many turns in which nobody came to blows, nothing gave way and no man got further in.
const PATIENCE: u32 = 40;
/// He leaves this many turns of the longest fight unused, so that the day is not lost to the clock.
const DUSK: u32 = 10;

/// This many men in the inner ward, for each defender, are enough.
const ENOUGH: u32 = 3;

/// What a unit is for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Task {
    /// Carries a ladder or grapple to this foothold, and is first up it.
    Scale(FootholdId),
    /// Waits out of the way until there is a ladder free or a way in.
    #[default]
    Support,
    /// Is held back until there is a lodgment, or the first waves are spent.
    Reserve,
    Ram,
    /// Shoots from this spot at whoever shows on the wall.
    Cover(SpotId),
    /// The chief stays out of the fight until it is won.
    Direct,
}

#[derive(Clone, Copy, Debug, Default)]
struct Party {
    task: Task,
    /// The way over the wall that it has been sent to.
    by: Option<FootholdId>,
    /// It has been sent forward, and does not go back to waiting.
    committed: bool,
    /// It waits until this turn, so that it does not jam a narrow way under the walls.
    starts: u32,
    /// Held up by a crowd, it waits until this turn.
    rests_until: u32,
    /// Where it stood when it was last sent on.
    set_off: Option<DVec2>,
    /// The nearest that it has been to the keep.
    nearest_m: Option<f64>,
    /// It has been sent to open the gate from inside.
    opens_gate: bool,
    /// It has been sent to hack at the gate from outside.
    hacks: bool,
}

#[derive(Clone)]
pub struct Stormer {
    stream: Stream,
    /// How many ladders go to each place that he attacks.
    ladders_a_front: usize,
    /// Nobody is held back.
    all_in: bool,
    /// By unit.
    parties: Vec<Party>,
    /// By foothold.
    walls: Vec<ladders::Wall>,
    progress: Progress,
    /// The turn on which that last changed.
    progressed: u32,
    /// The most defenders that he has seen at once.
    garrison: u32,
    /// He has had some better way in than axes.
    had_means: bool,
    /// The ground before the main gate, and behind it.
    gateway: Option<[SpotId; 2]>,
}

/// What changes whenever the assault gets anywhere. Being shot at is no part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Progress {
    damage: u32,
    ladders: usize,
    /// The most that there have been.
    within: u32,
    labour: u32,
}

/// What he sees as he gives a phase's orders.
struct StormSurvey {
    own: Vec<Sighting>,
    enemies: Vec<Sighting>,
    /// Those of his own before the walls who have no officer.
    unled: Vec<Sighting>,
    /// His men on or within the walls, and the rest.
    within: u32,
    without: u32,
    /// Men can walk into the outer ward, by a gate or a breach.
    is_open: bool,
    /// That way in is not stopped by the garrison, so nobody needs a ladder for the outer wall.
    is_through: bool,
    /// Enough men are in to finish the work, and more would only be in their way.
    is_crowded: bool,
    /// So many are within the outer wall that only those with ladders for the next are wanted.
    is_full: bool,
    is_keep_entered: bool,
    /// There is no lodgment yet, and the first wave is keeping up the attack.
    keeps_reserve: bool,
    gateway: Option<[SpotId; 2]>,
    queue: Option<Queue>,
}

impl Commander for Stormer {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        self.parties.resize(seat.next_unit().index(), Party::default());
        match seat.phase() {
            Phase::Deploy => self.draw_up(seat),
            Phase::Charge => charge(seat),
            Phase::Move => self.advance(seat),
            Phase::Shoot => shoot(seat),
        }
    }
}

impl Stormer {
    pub fn new(seat: &Seat<'_, '_>, stream: Stream) -> Stormer {
        Stormer {
            stream,
            ladders_a_front: 4,
            all_in: false,
            parties: Vec::new(),
            walls: Vec::new(),
            progress: Progress::default(),
            progressed: 0,
            garrison: 0,
            had_means: false,
            gateway: outside::gateway(seat),
        }
    }

    pub fn plans(&self, seat: &Seat<'_, '_>) -> Vec<(&'static str, Stormer)> {
        let otherwise =
            |nth, ladders_a_front| Stormer { stream: self.stream.fork_nth(nth), ladders_a_front, ..self.clone() };
        match seat.phase() {
            Phase::Deploy => vec![
                ("attack all round, so that they cannot meet every ladder", otherwise(1, 1)),
                ("attack in many places", otherwise(2, 2)),
                ("throw everything at one stretch", otherwise(3, usize::MAX)),
            ],
            _ if self.all_in => Vec::new(),
            _ => vec![("send in the reserve now", Stormer { all_in: true, ..self.clone() })],
        }
    }

    fn party(&mut self, unit: UnitId) -> &mut Party {
        &mut self.parties[unit.index()]
    }

    fn advance(&mut self, seat: &mut Seat<'_, '_>) {
        let (mut own, enemies) = (sense::own(seat), sense::enemies(seat));
        // Those in front move first, and leave room for the rest.
        own.sort_by_key(|me| std::cmp::Reverse((me.ward, self.parties[me.id.index()].committed)));
        let field = &seat.site().field;
        let within = sense::spots_of_those_within(seat, &own)
            .filter(|&spot| field.spot(spot).ward.is_some() && !seat.site().is_in_gateway(spot))
            .count() as u32;
        self.garrison = self.garrison.max(enemies.iter().map(|enemy| enemy.men).sum());
        let inner = seat.site().castle().map(|castle| castle.inner_ward().id);
        let is_in_inner = |me: &&Sighting| me.rear == inner;
        let are_enough = |men: u32| men >= ENOUGH * self.garrison.max(10) && !self.is_stalled(seat);
        let is_crowded = are_enough(own.iter().filter(is_in_inner).map(|me| me.men).sum());
        let is_full = are_enough(within);
        let is_open = outside::is_open(seat);
        let is_unled = |me: &&Sighting| me.ward.is_none() && seat.unit(me.id).is_some_and(|unit| !unit.led);
        self.count_the_queues(seat, &own);
        let survey = StormSurvey {
            unled: own.iter().filter(is_unled).copied().collect(),
            keeps_reserve: !self.all_in && within < outside::LODGMENT && self.has_supports(seat, &own),
            is_full,
            is_keep_entered: own.iter().any(|me| seat.site().is_in_keep(me.spot)),
            gateway: self.gateway,
            without: own.iter().map(|me| me.men).sum::<u32>() - within,
            is_open,
            is_through: is_open && !outside::is_stopped(seat, &own),
            is_crowded,
            queue: is_open.then(|| self.queue(seat, &own)).flatten(),
            own,
            enemies,
            within,
        };
        if self.is_hopeless(seat, &survey) && !seat.awaits() {
            let _ = order!(seat, Order::GiveUp, "the attack has come to a stand, and no way in is left to try");
            return;
        }
        self.send_to_the_gate(seat, &survey);
        for me in &survey.own {
            if sense::restore(seat, &survey.own, me)
                || self.unleash(seat, &survey, me)
                || self.drive_the_ram(seat, &survey, me)
            {
                continue;
            }
            shed_ladder(seat, &survey, me);
            match me.ward {
                Some(_) => self.fight_within(seat, &survey, me),
                None => self.close_on_the_walls(seat, &survey, me),
            }
        }
    }

    /// Nothing has moved for a while, so everyone who was waiting is thrown in.
    fn is_stalled(&self, seat: &Seat<'_, '_>) -> bool {
        seat.turn() >= self.progressed + PATIENCE / 4
    }

    /// Whether any unit is a good way nearer to the keep than it has been.
    fn has_come_on(&mut self, seat: &Seat<'_, '_>, survey: &StormSurvey) -> bool {
        const A_GOOD_WAY_M: f64 = 6.0;
        let Some(keep) = seat.site().refuge().map(|spot| seat.site().field.spot(spot).plan()) else { return false };
        let mut has_come_on = false;
        for me in &survey.own {
            let (off_m, party) = (me.plan().distance(keep), self.party(me.id));
            if party.nearest_m.is_none_or(|nearest_m| off_m < nearest_m - A_GOOD_WAY_M) {
                (party.nearest_m, has_come_on) = (Some(off_m), true);
            }
        }
        has_come_on
    }

    fn is_hopeless(&mut self, seat: &Seat<'_, '_>, survey: &StormSurvey) -> bool {
        let progress = Progress {
            damage: seat.own_units().filter_map(|unit| axes::useful_harm(seat, unit)).max().unwrap_or(0),
            ladders: seat.ladders().iter().filter(|ladder| ladder.raised).count(),
            within: survey.within.max(self.progress.within),
            labour: seat.labour(),
        };
        let has_come_on = self.has_come_on(seat, survey);
        if progress != self.progress || has_come_on || seat.own_units().any(|unit| unit.rounds_engaged > 0) {
            (self.progress, self.progressed) = (progress, seat.turn());
        }
        let has_means = |unit: &escalade_battle::Unit| {
            matches!(unit.load, Some(Load::Ladder | Load::Grapple | Load::Ram | Load::Tower))
                || seat.profile(unit).gait != Gait::Foot
        };
        let can_get_in =
            survey.is_open || survey.within > 0 || !seat.ladders().is_empty() || seat.own_units().any(has_means);
        self.had_means |= can_get_in;
        (self.had_means && !can_get_in && !self.are_axes_enough(seat))
            || seat.turn() >= self.progressed + PATIENCE
            || seat.turn() + DUSK >= seat.site().battle_rules.most_turns
    }
}

/// A ladder is only a burden when the last wall can be passed on foot.
fn shed_ladder(seat: &mut Seat<'_, '_>, survey: &StormSurvey, me: &Sighting) {
    let Some(castle) = seat.site().castle() else { return };
    let is_past = (me.rear == Some(castle.inner_ward().id) && !seat.site().is_in_gateway(me.spot))
        || (castle.wards.len() == 1 && survey.is_through && me.ward.is_some());
    if is_past && seat.unit(me.id).is_some_and(|unit| matches!(unit.load, Some(Load::Ladder | Load::Grapple))) {
        let _ = order!(seat, Order::Drop { unit: me.id }, "there is no wall left to climb");
    }
}

/// Men who are together on open ground charge an enemy who is on it too.
fn charge(seat: &mut Seat<'_, '_>) {
    let field = &seat.site().field;
    let enemies: Vec<_> = sense::enemies(seat).into_iter().filter(|enemy| field.spot(enemy.spot).is_ground()).collect();
    if enemies.is_empty() {
        return;
    }
    for me in sense::own(seat).iter().filter(|me| me.ward == me.rear) {
        let open = enemies.iter().filter(|enemy| field.share_ground(enemy.spot, me.spot) && !enemy.routing);
        let is_fighter = seat.unit(me.id).is_some_and(|unit| !seat.profile(unit).is_staff && seat.is_in_the_open(unit));
        if let Some(target) = least(open, |enemy| me.walk_to(enemy.at)).filter(|_| is_fighter) {
            let _ = order!(seat, Order::Charge { unit: me.id, target: target.id }, "they are caught in the open");
        }
    }
}

fn shoot(seat: &mut Seat<'_, '_>) {
    let shooters = sense::shooters(seat);
    if shooters.is_empty() {
        return;
    }
    let (field, enemies) = (&seat.site().field, sense::enemies(seat));
    for me in &shooters {
        let _ = sense::blast(seat, me, &enemies)
            || sense::shoot(seat, me, &enemies, |enemy, seen, range| {
                let is_sheltering =
                    !field.lookouts(seen.spot).is_empty() && !enemy.doings.exposed && !enemy.last_turn.exposed;
                (!is_sheltering || me.ward.is_some()).then_some(range)
            });
    }
}

/// The line of men for an open gate or a breach.
#[derive(Clone, Copy)]
struct Queue {
    head: DVec2,
    /// Those who are further off than this wait where they are.
    length_m: f64,
}
