//! The captain of a game on a real table.
//!
//! He remembers nothing, and gives each unit the first order of a short chart that fits where it stands. So the sheets
//! can print that chart, and players can move his figures by hand between any two of his orders.

mod advance;
mod deploy;
mod hold;

use escalade_battle::{Order, Phase, Seat, TableGame, TableGround, Unit};
use escalade_navgraph::{Foothold, INCH_M};

use crate::sense::{self, Sighting, least, order};

pub fn command(seat: &mut Seat<'_, '_>, table: &TableGround) {
    match seat.phase() {
        Phase::Deploy => deploy::draw_up(seat, table),
        Phase::Charge => charge(seat, table),
        Phase::Move if seat.side() == table.top.game.scorer() => advance::advance(seat, table),
        Phase::Move => hold::hold(seat, table),
        Phase::Shoot => shoot(seat),
    }
}

fn charge(seat: &mut Seat<'_, '_>, table: &TableGround) {
    /// A sally fights only those who stand this near to the engine.
    const GUARD_M: f64 = 6.0 * INCH_M;
    let (field, enemies) = (&seat.site().field, sense::enemies(seat));
    let is_sallying = table.top.game == TableGame::Sally && seat.side() == table.top.game.scorer();
    for me in sense::own(seat) {
        let is_fit =
            |unit: &Unit| !seat.profile(unit).has_bows() && !unit.is_disorganised() && seat.is_in_the_open(unit);
        let is_at_the_engine = |unit: &Sighting| unit.plan().distance(table.top.mark) <= GUARD_M;
        if !seat.unit(me.id).is_some_and(is_fit) || (is_sallying && is_at_the_engine(&me)) {
            continue;
        }
        let open =
            enemies.iter().filter(|it| field.share_ground(it.spot, me.spot) && (!is_sallying || is_at_the_engine(it)));
        if let Some(target) = least(open, |enemy| me.walk_to(enemy.at)) {
            let _ = order!(seat, Order::Charge { unit: me.id, target: target.id }, "the nearest enemy in the open");
        }
    }
}

fn shoot(seat: &mut Seat<'_, '_>) {
    /// A push at a ladder that needs more than this is a worse use of a turn than stones.
    const LONG_ODDS: u32 = 8;
    const CROWD: usize = 5;
    let (field, enemies) = (&seat.site().field, sense::enemies(seat));
    for me in &sense::own(seat) {
        let unit = me.id;
        let ladders = seat.ladders().iter().filter(|it| it.raised).map(|it| field.foothold(it.foothold));
        let ladder = least(ladders, |it| field.spot(it.head).at.distance(me.at));
        let at_the_ladder = |seat: &mut Seat<'_, '_>, &Foothold { id: foothold, lane, foot, .. }: &Foothold| {
            let rungs = field.lane(lane).middle()[1..].iter().copied();
            let below = field.ground_near(field.spot(foot).plan(), 1.5 * INCH_M).chain(rungs);
            let crowd = below.filter(|&spot| seat.unit_at(spot).is_some_and(|it| it.side != seat.side())).count();
            let score = seat.unit(unit).and_then(|men| seat.topple_score(men, foothold));
            (crowd >= CROWD && order!(seat, Order::Pour { unit, foothold }, "{crowd} figures are bunched below"))
                || (score.is_some_and(|it| it <= LONG_ODDS)
                    && order!(seat, Order::Topple { unit, foothold }, "fair odds"))
                || order!(seat, Order::Hurl { unit, foothold }, "stones, on those below")
                || order!(seat, Order::Topple { unit, foothold }, "nothing else is left to try")
        };
        let is_garrison = seat.side() == escalade_battle::Side::Defender;
        let _ = sense::blast(seat, me, &enemies)
            || ladder.is_some_and(|ladder| is_garrison && at_the_ladder(seat, ladder))
            || shoot_at_the_nearest(seat, me, &enemies);
    }
}

fn shoot_at_the_nearest(seat: &mut Seat<'_, '_>, me: &Sighting, enemies: &[Sighting]) -> bool {
    if !seat.unit(me.id).is_some_and(|unit| seat.can_shoot(unit)) {
        return false;
    }
    let mut marks: Vec<_> = enemies.iter().map(|it| (escalade_battle::tenths(it.at.distance(me.at)), it.id)).collect();
    marks.sort_unstable();
    marks.into_iter().any(|(_, target)| order!(seat, Order::Shoot { unit: me.id, target }, "the nearest mark"))
}
