//! The captain who besieges a castle. He closes the ring, picks the weakest wall, and sets every spare hand to opening it.

use escalade_base::{Stream, least};
use escalade_battle::Side;
use escalade_castle::{Material, Moat};
use escalade_navgraph::LaneId;

use super::storming::Storming;
use super::{Commander, Decision, herald, propose, starving};
use crate::{Camp, Knowledge, Means, Order, Target, WorkKind};

/// What tells for or against a wall is reckoned in hit points.
const A_DITCH: f64 = 150.0;
const A_WARD_SAVED: f64 = 200.0;
const NO_STAND: f64 = 5000.0;
/// Two breaches this far apart cannot be held by the same men.
const APART_M: f64 = 12.0;
/// More gaps than this do not make an assault any easier.
const ENOUGH_BREACHES: usize = 3;
/// He tries fire this often before he leaves it.
const MOST_FIRES: usize = 6;
/// It takes this much longer to find a traitor than to learn the watch's habits.
const A_WEEK: u32 = 7;

pub(super) struct Besieger {
    stream: Stream,
    storming: Storming,
    /// The wall that he is working on.
    aim: Option<Target>,
}

impl Commander for Besieger {
    fn decide(&mut self, view: &Knowledge<'_, '_>) -> Option<Decision> {
        let camp = view.camp()?;
        let is_stale = |aim: &Target| view.points_left(aim.part) == 0 || aim.line < view.lost_wards();
        if self.aim.as_ref().is_none_or(is_stale) {
            self.aim = self.weakest(view, &camp, |_| true);
        }
        if view.parley().truce.is_some() {
            return self.storming.withdraw(view);
        }
        let starves = starving::is_his_course(view, &camp, self.stream.fork("patience").unit());
        (herald::answer(view, &camp).or_else(|| self.storming.withdraw(view)))
            .or_else(|| blockade(view, &camp, starves))
            .or_else(|| herald::deal(view, &camp))
            .or_else(|| herald::summon(view, &camp))
            .or_else(|| herald::threaten(view, &camp))
            .or_else(|| if starves { boom(view) } else { self.press(view, &camp) })
            .or_else(|| self.storming.creep(view, &camp))
            .or_else(|| herald::bribe(view, self.storming.knows_watch + A_WEEK))
            .or_else(|| self.storming.despair(view, &camp))
    }
}

impl Besieger {
    pub fn new(mut stream: Stream) -> Besieger {
        Besieger { storming: Storming::new(&mut stream), stream, aim: None }
    }

    /// All that he does to take the place by force.
    fn press(&mut self, view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
        (spring(view).or_else(|| self.storming.storm(view, camp)))
            .or_else(|| self.turn_engines(view))
            .or_else(|| self.fill(view, camp))
            .or_else(|| self.build(view, camp))
            .or_else(|| self.burn(view))
    }

    fn weakest(&self, view: &Knowledge<'_, '_>, camp: &Camp<'_>, suits: impl Fn(&Target) -> bool) -> Option<Target> {
        let engines = [WorkKind::Trebuchet, WorkKind::Mangonel].into_iter();
        let engines: Vec<_> =
            engines.filter(|kind| kind.means().is_some_and(|means| camp.means.contains(&means))).collect();
        let against = |target: &Target| {
            let has_ditch = target.causeway.is_some_and(|lane| !view.is_filled(lane));
            let has_stand =
                engines.is_empty() || engines.iter().any(|&kind| view.lines().stand(kind, target, 0).is_some());
            // His engines need not be moved for a wall near the last.
            let from_last = self.aim.map_or(0.0, |last| last.at.distance(target.at));
            f64::from(view.points_left(target.part)) + f64::from(has_ditch) * A_DITCH + f64::from(!has_stand) * NO_STAND
                - f64::from(target.line) * A_WARD_SAVED
                + 2.0 * (from_last - APART_M).abs()
                + self.stream.fork_nth(target.part.0.into()).between(0.0, 40.0)
        };
        let standing = view.targets().filter(|target| view.points_left(target.part) > 0 && suits(target));
        least(standing.copied(), against)
    }

    /// The wall to breach, unless there are breaches enough.
    fn wall(&self, view: &Knowledge<'_, '_>) -> Option<Target> {
        self.aim
            .filter(|_| view.targets().filter(|target| view.points_left(target.part) == 0).count() < ENOUGH_BREACHES)
    }

    /// With a breach made, his lighter engines go on to the towers that shoot back and then to the gate.
    fn turn_engines(&self, view: &Knowledge<'_, '_>) -> Option<Decision> {
        let (castle, is_breached) = (view.lines().castle(), view.breaches().next().is_some());
        let bears_engine = |mark: &&Target| {
            let tower = &castle.piece(castle.part(mark.part).piece).footprint;
            view.works(Side::Defender).any(|(_, work)| work.kind.is_engine() && tower.contains(work.at))
        };
        let standing = || view.marks().filter(|mark| view.points_left(mark.part) > 0);
        let has_room = |mark: &&Target| view.lines().stand(WorkKind::Mangonel, mark, 0).is_some();
        let gate = || standing().filter(has_room).find(|mark| castle.part(mark.part).door().is_some());
        let other =
            (standing().filter(has_room).find(bears_engine).map(|it| (it.part, "the castle's engine stands on it")))
                .or_else(|| gate().map(|it| (it.part, "a second way in will divide them")));
        let why = if is_breached { "a second gap will divide them" } else { "it is the weakest wall left" };
        let wall = self.wall(view).map(|wall| (wall.part, why));
        view.works(Side::Attacker).find_map(|(engine, work)| {
            let is_spared = is_breached && work.kind == WorkKind::Mangonel;
            let (target, why) = if is_spared { other.or(wall) } else { wall.or(other) }?;
            propose(view, Order::Aim { engine, target }, why)
        })
    }

    /// One crossing at a time, and only where something is to go over it.
    fn fill(&self, view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
        let works = || view.works(Side::Attacker).map(|(_, work)| work);
        if works().any(|work| work.kind == WorkKind::Causeway && !work.is_ready())
            || !self.storming.is_in_prospect(view)
        {
            return None;
        }
        let (has, builds) = (|means| camp.means.contains(&means), |kind| works().any(|work| work.kind == kind));
        let is_outside = view.lost_wards() == 0;
        let fallen =
            view.targets().find(|target| view.points_left(target.part) == 0 && view.breaches().next().is_none());
        let is_worked_on = |aim: &Target| {
            let is_timber = view.lines().castle().part(aim.part).material == Material::Timber;
            works().any(|work| work.kind.batters() || work.kind == WorkKind::Tower)
                || has(Means::Ladders)
                || (is_timber && has(Means::Fire))
        };
        let gate =
            view.lines().gates.iter().find(|gate| gate.line == view.lost_wards()).and_then(|gate| gate.drawbridge);
        let is_dry = view.lines().castle().facts.moat == Moat::Dry;
        let crossings = [
            (fallen.and_then(|target| target.causeway), "the breach is of no use across water"),
            (
                self.aim.filter(|aim| is_outside && is_worked_on(aim)).and_then(|aim| aim.causeway),
                "the wall must be reached dry-shod",
            ),
            (
                Some(LaneId::SCRAMBLE).filter(|_| is_outside && is_dry && builds(WorkKind::Tower)),
                "the tower needs level ground",
            ),
            (gate.filter(|_| builds(WorkKind::Ram) || camp.means == [Means::Fire]), "the drawbridge is up"),
        ];
        crossings.into_iter().find_map(|(lane, why)| propose(view, Order::Fill(lane?), why))
    }

    fn burn(&self, view: &Knowledge<'_, '_>) -> Option<Decision> {
        if view.fires() >= MOST_FIRES
            || view.day() == 1
            || view.breaches().next().is_some()
            || !self.storming.is_in_prospect(view)
        {
            return None;
        }
        let wall = self.aim.and_then(|aim| propose(view, Order::Burn(aim.part), "the wall is only timber"));
        // A burnt gate is of little use to one who means to go in by a breach.
        let is_breaching =
            view.works(Side::Attacker).any(|(_, work)| work.kind.batters() || work.kind == WorkKind::Mine);
        let gates = || view.lines().gates.iter().filter(|_| !is_breaching);
        wall.or_else(|| gates().find_map(|gate| propose(view, Order::Burn(gate.door), "the door is of timber")))
    }

    /// The most useful work for which there are hands. A small army takes on one even so.
    fn build(&self, view: &Knowledge<'_, '_>, camp: &Camp<'_>) -> Option<Decision> {
        let count = |kind| view.works(Side::Attacker).filter(|(_, work)| work.kind == kind).count();
        let is_idle = !view.works(Side::Attacker).any(|(_, work)| work.is_manned());
        let has_hands = |kind: WorkKind| is_idle || camp.spare_hands >= kind.crew(view.lines().rules());
        let begin = |kind: WorkKind, target: Option<Target>, why: &str| {
            let order = Order::Begin { kind, target: target.map(|target| target.part) };
            propose(view, order, why).filter(|_| has_hands(kind))
        };
        let boom = || boom(view).filter(|_| has_hands(WorkKind::Boom));
        if !self.storming.is_in_prospect(view) {
            return boom();
        }
        let (wall, is_open) = (self.wall(view), view.breaches().next().is_some());
        let is_timber = wall.is_some_and(|wall| view.lines().castle().part(wall.part).material == Material::Timber);
        let engine =
            |kind, most, why| wall.filter(|_| count(kind) < most).and_then(|wall| begin(kind, Some(wall), why));
        let mine = || {
            let is_due = camp.means.contains(&Means::Mine) && count(WorkKind::Mine) == 0 && !is_open;
            let is_shot_at =
                |target: &Target| view.works(Side::Attacker).any(|(_, work)| work.target == Some(target.part));
            let is_fresh = |target: &Target| {
                !camp.mines.contains(&target.part) && !is_shot_at(target) && view.lines().digging(target).is_some()
            };
            let wall = is_due.then(|| self.weakest(view, camp, is_fresh).or(wall)).flatten()?;
            begin(WorkKind::Mine, Some(wall), "the ground there can be dug")
        };
        let has_walls = view.lost_wards() < view.lines().keep_line();
        // Men who can build a great engine are few, so most are lighter ones if he has those.
        let most_great = if camp.means.contains(&Means::Mangonel) { camp.most_engines.div_ceil(3) } else { usize::MAX };
        (begin(WorkKind::Ram, None, "the keep's door may give").filter(|_| !is_open && !has_walls))
            .or_else(|| engine(WorkKind::Mangonel, usize::from(is_timber), "a light engine is enough for timber"))
            .or_else(|| engine(WorkKind::Trebuchet, usize::from(!is_timber), "only a great stone will open that wall"))
            .or_else(mine)
            .or_else(|| engine(WorkKind::Mangonel, 1, "it is soon built, and shoots fast"))
            .or_else(|| {
                engine(WorkKind::Trebuchet, if is_timber { 0 } else { most_great }, "another will hasten the breach")
            })
            .or_else(boom)
            .or_else(|| {
                begin(WorkKind::Tower, None, "a tower will put men level with the walk")
                    .filter(|_| !is_open && view.lost_wards() == 0 && !is_timber)
            })
            .or_else(|| begin(WorkKind::Ram, None, "the door may give").filter(|_| !is_open))
            .or_else(|| engine(WorkKind::Ballista, 1, "it will keep their heads down"))
            .or_else(|| engine(WorkKind::Mangonel, usize::MAX, "another will hasten the breach"))
            .or_else(|| engine(WorkKind::Ballista, usize::MAX, "it will thin them"))
    }
}

fn blockade(view: &Knowledge<'_, '_>, camp: &Camp<'_>, starves: bool) -> Option<Decision> {
    let why = match f64::from(view.heads(Side::Attacker)) >= camp.ring_men {
        _ if starves => "so strong a place is cheaper to starve than to storm",
        true => "there are men enough to close the ring",
        false => "even a thin ring will pinch them",
    };
    propose(view, Order::Blockade, why)
}

fn boom(view: &Knowledge<'_, '_>) -> Option<Decision> {
    propose(view, Order::Begin { kind: WorkKind::Boom, target: None }, "boats are bringing them food")
}

fn spring(view: &Knowledge<'_, '_>) -> Option<Decision> {
    view.works(Side::Attacker)
        .find_map(|(mine, _)| propose(view, Order::Spring(mine), "the chamber is dug and propped"))
}
