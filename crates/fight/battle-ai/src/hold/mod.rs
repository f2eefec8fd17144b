//! The captain who holds a castle.
//!
//! He splits the garrison into posts round the walls, and sends them to wherever ladders come. When a ward is lost he
//! falls back on the next, and makes his last stand in the keep.

mod gates;
mod posts;
mod threats;
mod works;

use escalade_battle::{Goal, Load, ObstacleKind, Order, Phase, Seat, UnitId};
use escalade_castle::WardId;
use escalade_navgraph::{FootholdId, SpotId};

use self::threats::{Mark, Threat};
use crate::Commander;
use crate::sense::{self, Near, Sighting, least, order};

/// A post stays with its task unless another is this much nearer to it.
const STEADFAST_M: f64 = 12.0;
/// A post this near to its station is at it.
const THERE_M: f64 = 1.0;
/// Men are not sent further than this to meet a threat; it would be over before they came.
const FURTHEST_M: f64 = 160.0;

/// Multiplies the odds at which a ward is given up, once half its defenders are gone.
const BLED: f64 = 0.2;

#[derive(Clone, Default)]
pub struct Castellan {
    /// A ward is given up when the enemy in it are this many times the garrison.
    overrun: f64,
    /// The men in each post.
    post: u32,
    /// The wards given up so far. When all are, the keep is held.
    lost: usize,
    /// The men that he had when he took up the line that he holds.
    manned_by: u32,
    /// By unit: what each was last sent against.
    marks: Vec<Option<Mark>>,
    /// The castellan's own unit.
    chief: Option<UnitId>,
    /// Those of the ward that he holds, once he has looked.
    traps: Option<Vec<gates::Trap>>,
}

impl Commander for Castellan {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        match seat.phase() {
            Phase::Deploy => self.chief = posts::set_the_watch(seat, WardId::at(self.lost), self.post),
            Phase::Charge => charge(seat),
            Phase::Move => self.manoeuvre(seat),
            Phase::Shoot => shoot(seat),
        }
    }
}

impl Castellan {
    pub fn new(seat: &Seat<'_, '_>) -> Castellan {
        let (lost, manned_by) = (first_line(seat), seat.tally().fighting);
        Castellan { overrun: 1.0, post: 3, lost, manned_by, ..Castellan::default() }
    }

    pub fn plans(&self, seat: &Seat<'_, '_>) -> Vec<(&'static str, Castellan)> {
        let plans = match seat.phase() {
            Phase::Deploy => vec![
                ("many small posts", Castellan { post: 2, ..self.clone() }),
                ("few strong posts", Castellan { post: 4, ..self.clone() }),
            ],
            _ => vec![
                ("hold the walls to the last", Castellan { overrun: 2.5, ..self.clone() }),
                ("fall back in good time", Castellan { overrun: 0.6, ..self.clone() }),
            ],
        };
        plans.into_iter().filter(|(_, other)| (other.overrun, other.post) != (self.overrun, self.post)).collect()
    }

    fn manoeuvre(&mut self, seat: &mut Seat<'_, '_>) {
        let Some(castle) = seat.site().castle() else { return };
        let (own, enemies) = (sense::own(seat), sense::enemies(seat));
        self.marks.resize(seat.next_unit().index(), None);
        let men = seat.tally().fighting;
        // With half the men who manned it gone, a wall cannot be held against any lodgment.
        let odds = self.overrun * if 2 * men <= self.manned_by { BLED } else { 1.0 };
        if self.lost < castle.wards.len() && is_overrun(seat, WardId::at(self.lost), odds) {
            (self.lost, self.manned_by, self.traps) = (self.lost + 1, men, None);
        }
        let Some(ward) = castle.wards.get(self.lost) else { return hold_the_keep(seat, &own) };
        let mut free = Vec::new();
        for me in &own {
            let Some(unit) = seat.unit(me.id) else { continue };
            if me.rear < Some(ward.id) && !me.routing {
                let to = seat.site().field.square_at(ward.muster);
                let _ = order!(seat, Order::Withdraw { unit: me.id, to }, "fall back on {}", ward.name);
            } else if seat.is_engaged(unit) && !me.routing {
                close_up(seat, me, &enemies, self.marks[me.id.index()]);
            } else if !sense::restore(seat, &own, me) {
                free.push(*me);
            }
        }
        let threats = threats::of(seat, ward.id, &own, &enemies);
        let traps = self.traps.get_or_insert_with(|| gates::traps(seat, ward.id));
        gates::man_the_slits(seat, (ward.id, traps), &enemies, threats.len(), &mut free);
        self.answer(seat, &threats, &mut free);
        for me in &free {
            self.marks[me.id.index()] = None;
            posts::stand_to(seat, me, ward.id, &enemies);
        }
    }

    /// Sends the nearest posts to each threat, the gravest first, until each has twice what it needs.
    fn answer(&mut self, seat: &mut Seat<'_, '_>, threats: &[Threat], free: &mut Vec<Sighting>) {
        let site = seat.site();
        let mut sent: Vec<u32> = threats.iter().map(|threat| threat.met_by).collect();
        for halves in [1, 2, 2, 4] {
            for (threat, sent) in threats.iter().zip(&mut sent) {
                // A ladder that may yet go elsewhere does not draw men from the rest of the wall.
                if *sent * 2 >= threat.needs * halves || (halves > 2 && threat.is_guessed) {
                    continue;
                }
                let at = site.field.spot(threat.spot).at;
                let cost = |&(_, me): &(usize, &Sighting)| {
                    let is_kept = self.marks[me.id.index()] == Some(threat.mark);
                    me.walk_to(at) - if is_kept { STEADFAST_M } else { 0.0 }
                };
                // The castellan's own guard goes in when there is nobody else to send.
                let is_last = threat.is_inside() && free.len() == 1 && *sent < threat.needs / 2;
                let mut cut_off = Vec::new();
                let nearest = loop {
                    let is_fit = |(_, me): &(usize, &Sighting)| {
                        (Some(me.id) != self.chief || is_last) && !cut_off.contains(&me.id)
                    };
                    match least(free.iter().enumerate().filter(is_fit), cost).filter(|best| cost(best) < FURTHEST_M) {
                        Some((_, me)) if is_cut_off(seat, me, threat.spot) => cut_off.push(me.id),
                        nearest => break nearest,
                    }
                };
                if let Some(index) = nearest.map(|(index, _)| index) {
                    let me = free.swap_remove(index);
                    *sent += me.men;
                    self.marks[me.id.index()] = Some(threat.mark);
                    send(seat, &me, threat);
                }
            }
        }
    }
}

/// How many wards he gives up from the start. Men spread thinly round a great outer wall would hold none of it.
fn first_line(seat: &Seat<'_, '_>) -> usize {
    /// The lengths of wall that one man can watch.
    const LENGTHS_A_MAN: f64 = 3.0;
    let (lost, wards) =
        (seat.before().lost_wards as usize, seat.site().castle().map_or(0, |castle| castle.wards.len()));
    let lengths = |ward: usize| posts::walls_of(seat, WardId::at(ward)).len();
    let can_man = |&ward: &usize| lengths(ward) as f64 <= LENGTHS_A_MAN * f64::from(seat.tally().fighting);
    (lost..wards).find(can_man).or((lost..wards).min_by_key(|&ward| lengths(ward))).unwrap_or(lost)
}

fn send(seat: &mut Seat<'_, '_>, me: &Sighting, threat: &Threat) {
    let (unit, place) = (me.id, Near(seat.site(), threat.spot));
    let goal = Goal::Spot(threat.spot);
    let _ = match threat.mark {
        Mark::Lodgment(enemy) => {
            order!(seat, Order::Move { unit, goal: Goal::Unit(enemy), by: None }, "throw them back from {place}")
        }
        _ if is_at(seat, me, threat.spot) => true,
        Mark::Foothold(_) => order!(seat, Order::Move { unit, goal, by: None }, "ladders threaten the wall by {place}"),
        Mark::Opening(_) => order!(seat, Order::Move { unit, goal, by: None }, "hold the way in at {place}"),
    };
}

/// Whether a breach or a fallen tower leaves a post no way to a spot. One that is on the move has a way.
fn is_cut_off(seat: &mut Seat<'_, '_>, me: &Sighting, spot: SpotId) -> bool {
    !seat.is_castle_whole()
        && seat.unit(me.id).is_some_and(|unit| !unit.last_turn.moved)
        && !is_at(seat, me, spot)
        && seat.distance(me.id, me.spot, seat.site().field.landmark(spot)).is_none()
}

/// Whether the unit stands about a spot as closely as its numbers allow.
fn is_at(seat: &Seat<'_, '_>, me: &Sighting, spot: SpotId) -> bool {
    let field = &seat.site().field;
    let reach_m = THERE_M + f64::from(me.men).sqrt() * 1.2;
    let is_near = |other: SpotId| field.spot(other).at.distance(field.spot(spot).at) <= reach_m;
    seat.unit_at(spot).is_some() && seat.unit(me.id).is_some_and(|unit| seat.spots(unit).all(is_near))
}

/// Men who are not yet fighting come up beside those who are.
fn close_up(seat: &mut Seat<'_, '_>, me: &Sighting, enemies: &[Sighting], mark: Option<Mark>) {
    let is_in = |enemy: &&Sighting| enemy.ward >= me.ward && !seat.site().is_in_gateway(enemy.spot);
    let inside = enemies.iter().filter(is_in).filter(|enemy| me.walk_to(enemy.at) < 8.0);
    let goal = match (least(inside, |enemy| me.walk_to(enemy.at)), mark) {
        _ if seat.obstacle_at(me.spot) == Some(ObstacleKind::Breastworks) => return,
        (Some(enemy), _) => Goal::Unit(enemy.id),
        (None, Some(Mark::Foothold(id))) => Goal::Spot(seat.site().field.foothold(id).head),
        (None, _) => return,
    };
    let _ = order!(seat, Order::Move { unit: me.id, goal, by: None }, "close up to the fight");
}

fn is_overrun(seat: &Seat<'_, '_>, ward: WardId, odds: f64) -> bool {
    let inside = seat.enemies().filter(|unit| seat.extent(unit).is_some_and(|extent| extent.ward >= Some(ward)));
    let spots = inside.flat_map(|unit| seat.spots(unit));
    let is_in = |&spot: &SpotId| seat.site().field.spot(spot).ward >= Some(ward) && !seat.site().is_in_gateway(spot);
    let within = spots.filter(is_in).count();
    within as f64 > odds * f64::from(seat.tally().fighting)
}

/// The stair is the strongest place, since those who climb it strike from below and one at a time.
fn hold_the_keep(seat: &mut Seat<'_, '_>, own: &[Sighting]) {
    let site = seat.site();
    let Some(to) = site.keep_stairhead().or(site.refuge()) else { return };
    for me in own {
        let is_in = seat.unit(me.id).is_some_and(|unit| seat.spots(unit).all(|spot| site.is_in_keep(spot)));
        if !is_in {
            let _ = order!(seat, Order::Withdraw { unit: me.id, to }, "the walls are lost: fall back on the keep");
        } else if !sense::restore(seat, own, me) && !is_at(seat, me, to) {
            let _ = order!(seat, Order::Move { unit: me.id, goal: Goal::Spot(to), by: None }, "hold the keep's stair");
        }
    }
}

/// A post on the ground charges those who have just come in, before they can gather.
fn charge(seat: &mut Seat<'_, '_>) {
    let field = &seat.site().field;
    let is_on_the_ground = |unit| seat.extent(unit).is_some_and(|extent| field.spot(extent.foremost).is_ground());
    if !seat.own_units().any(is_on_the_ground) {
        return;
    }
    let inside: Vec<_> = sense::enemies(seat).into_iter().filter(|enemy| enemy.ward.is_some()).collect();
    if inside.is_empty() {
        return;
    }
    for me in sense::own(seat) {
        if seat.obstacle_at(me.spot) == Some(ObstacleKind::Breastworks) {
            continue;
        }
        let in_reach = inside.iter().filter(|enemy| field.share_ground(enemy.spot, me.spot) && enemy.men <= 2 * me.men);
        if let Some(target) = least(in_reach, |enemy| me.walk_to(enemy.at)) {
            let _ = order!(seat, Order::Charge { unit: me.id, target: target.id }, "strike before they gather");
        }
    }
}

/// Caltrops go where ladders are about to come, and a pot on a crowd that is there.
fn drop_on_the_foot(seat: &mut Seat<'_, '_>, me: &Sighting, enemies: &[Sighting]) -> bool {
    const COMING_M: f64 = 16.0;
    const CROWD: usize = 6;
    let (field, unit) = (&seat.site().field, me.id);
    let has_caltrops = seat.unit(unit).is_some_and(|unit| seat.carries(unit, ObstacleKind::Caltrops));
    if (!has_caltrops && seat.gear().pots == 0)
        || enemies.iter().all(|enemy| enemy.plan().distance(me.plan()) > COMING_M)
    {
        return false;
    }
    let near = field.footholds().iter().filter(|wall| field.spot(wall.head).at.distance(me.at) < 6.0);
    near.into_iter().any(|wall| {
        let below =
            field.ground_near(field.spot(wall.foot).plan(), 2.3).chain(field.lane(wall.lane).middle().iter().copied());
        let crowd = below.filter(|&spot| seat.unit_at(spot).is_some_and(|other| other.side != seat.side())).count();
        let foothold = wall.id;
        (crowd >= CROWD && order!(seat, Order::Pour { unit, foothold }, "{crowd} men are bunched below"))
            || (seat.obstacle_at(wall.foot).is_none()
                && order!(seat, Order::Throw { unit, foothold }, "caltrops, where the ladders must stand"))
    })
}

fn shoot(seat: &mut Seat<'_, '_>) {
    /// A push at a ladder that needs more than this is a worse use of a turn than stones.
    const LONG_ODDS: u32 = 9;
    const ANSWERED_M: f64 = 70.0;
    let (site, enemies) = (seat.site(), sense::enemies(seat));
    let bows = |unit: &&escalade_battle::Unit| seat.has_missiles(unit);
    let theirs: u32 = seat.enemies().filter(bows).map(|unit| unit.men()).sum();
    let ours: u32 = seat.own_units().filter(bows).map(|unit| unit.men()).sum();
    // Against many bows, a man shows himself only when the enemy's own men are in the way of their arrows.
    let is_outshot = theirs > 2 * ours;
    let archers: Vec<_> =
        enemies.iter().filter(|enemy| seat.unit(enemy.id).is_some_and(|it| bows(&it))).copied().collect();
    for me in &sense::own(seat) {
        if sense::blast(seat, me, &enemies) || drop_on_the_foot(seat, me, &enemies) {
            continue;
        }
        let unit = me.id;
        let is_near =
            |id: &FootholdId| site.field.spot(site.field.foothold(*id).head).at.distance_squared(me.at) < 64.0;
        let is_safe = |id: &FootholdId| {
            let foothold = site.field.foothold(*id);
            let mut rungs =
                site.field.lane(foothold.lane).middle().iter().filter(|&&spot| site.foothold_under(spot).is_some());
            let is_hoarded = foothold.hoarding.is_some_and(|hoarding| !seat.part(hoarding).fallen);
            !is_outshot || is_hoarded || rungs.any(|&rung| seat.unit_at(rung).is_some())
        };
        let ladders: Vec<_> =
            seat.ladders().iter().map(|ladder| ladder.foothold).filter(is_near).filter(is_safe).collect();
        // A man of the garrison is worth several of theirs, so he does not trade arrows with bows that are close.
        let is_answered =
            |enemy: &Sighting| enemy.ward < me.ward && enemy.at.distance_squared(me.at) < ANSWERED_M * ANSWERED_M;
        let is_hidden = seat.unit(unit).is_some_and(|unit| seat.can_shoot(unit))
            && (site.field.lookouts(me.spot).iter().all(|lookout| lookout.slit) || !archers.iter().any(is_answered));
        let score = |id| seat.unit(unit).and_then(|men| seat.topple_score(men, id));
        let loosest = ladders.iter().filter_map(|&id| Some((score(id)?, id))).min();
        let topple = |seat: &mut Seat<'_, '_>, most: u32| {
            loosest.is_some_and(|(score, foothold)| {
                score <= most && order!(seat, Order::Topple { unit, foothold }, "throw the ladder down")
            })
        };
        let _ = topple(seat, LONG_ODDS)
            || ladders.iter().any(|&foothold| order!(seat, Order::Hurl { unit, foothold }, "stones, on those below"))
            || topple(seat, u32::MAX)
            || sense::shoot(seat, me, &enemies, |enemy, seen, range| {
                let is_screened = matches!(enemy.load, Some(Load::Mantelets | Load::Ram));
                let worth = range + if is_screened { 0.5 } else { 0.0 } - if seen.ward.is_some() { 0.3 } else { 0.0 };
                let is_in = seen.ward >= me.ward && !site.is_in_gateway(seen.spot);
                (2 * theirs <= ours || is_hidden || is_in).then_some(worth)
            });
    }
}
