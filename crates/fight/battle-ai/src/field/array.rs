//! Drawing up for battle.

use escalade_base::Stream;
use escalade_battle::{Kind, ObstacleKind, Order, Seat, Side, UnitId};
use escalade_navgraph::INCH_M;
use escalade_rules::{Formation, Missile};
use escalade_terrain::DVec2;

use super::arms::{self, Arm};
use super::survey::{Foes, Plan};
use crate::sense::{self, order};

/// The gap between units in the line, and between one line and the next.
const GAP_M: f64 = 2.0 * INCH_M;
const LINES_APART_M: f64 = 9.0;
const LEEWAY_M: f64 = 9.0;
/// Ground this much higher than the enemy's is worth holding.
const HIGH_GROUND_M: f64 = 5.0;

/// The middle of a side's front line, and the way that it faces.
pub fn ground(seat: &Seat<'_, '_>, side: Side) -> (DVec2, DVec2) {
    let site = seat.site();
    if let Some(castle) = site.castle().filter(|_| seat.kind() == Kind::Sally) {
        // The garrison comes down the road, and meets the besiegers where the road enters the besiegers' ground.
        let road = castle.approach().path.windows(2).rev();
        let paces = road.flat_map(|leg| (0..20).map(|pace| leg[1].lerp(leg[0], f64::from(pace) / 20.0)));
        let is_camp = |&point: &DVec2| site.is_beyond_bowshot(site.field.square_at(point));
        let camp = paces.clone().find(is_camp).unwrap_or(castle.approach().path[0]);
        let inward =
            (castle.ward(escalade_castle::WardId(0)).outline.nearest_on_edge(camp) - camp).normalize_or(DVec2::Y);
        return if side == Side::Attacker { (camp - inward * GAP_M, inward) } else { (camp + inward * 30.0, -inward) };
    }
    let facing = if side == Side::Attacker { DVec2::Y } else { DVec2::NEG_Y };
    let apart_m = (site.battle_rules.apart_m / 2.0).min(site.field.bounds().size().y / 3.0);
    (site.field.bounds().centre() - facing * (apart_m + 2.0 * GAP_M), facing)
}

/// He stands if he has the better bows, works to stand behind, or a hill to defend.
pub fn first_plan(seat: &Seat<'_, '_>) -> Plan {
    let field = &seat.site().field;
    let count = |side, holds: &dyn Fn(&escalade_rules::Unit) -> bool| -> u32 {
        seat.army(side).units.iter().filter(|unit| holds(unit)).map(|unit| unit.heads()).sum()
    };
    let has_bow = |unit: &escalade_rules::Unit| unit.troop.missile.is_some_and(|missile| missile != Missile::Dart);
    let has_works = |unit: &escalade_rules::Unit| unit.kit.stakes || unit.kit.spikes || unit.kit.breastworks;
    let (own, other) = (seat.side(), seat.side().other());
    let height_m = |side| field.spot(field.square_at(ground(seat, side).0)).at.z;
    let is_outshot = count(other, &has_bow) > count(own, &has_bow) * 3 / 2;
    let is_better_off =
        count(own, &has_works) > count(other, &has_works) || height_m(own) > height_m(other) + HIGH_GROUND_M;
    let is_sallying = seat.kind() == Kind::Sally && own == Side::Defender;
    if is_better_off && !is_outshot && !is_sallying && seat.kind() != Kind::Raid { Plan::Stand } else { Plan::Advance }
}

pub fn draw_up(seat: &mut Seat<'_, '_>, (plan, foes): (Plan, Foes), is_thin: bool, stream: &mut Stream) {
    let (middle, facing) = ground(seat, seat.side());
    // No two days find an army on quite the same ground, or its units in the same order.
    let middle = middle + facing.perp() * stream.between(-LEEWAY_M, LEEWAY_M) - facing * stream.between(0.0, LEEWAY_M);
    let has_a_line = arms::has_a_line(seat);
    let mut units: Vec<_> =
        seat.own_units().map(|unit| (Arm::of(seat, unit, has_a_line), unit.id, unit.men())).collect();
    stream.shuffle(&mut units);
    // From the middle outward: foot, then bows, then horse. The expendable are first to be placed, and so in front.
    units.sort_by_key(|&(arm, id, _)| {
        let is_kept = seat.unit(id).is_some_and(|unit| !seat.profile(unit).listed.expendable);
        (is_kept, [Arm::Foot, Arm::Bows, Arm::Horse, Arm::Staff].iter().position(|&other| other == arm))
    });
    let widest_m = (seat.site().field.bounds().size().x / 2.0 - 20.0).min(60.0 + 2.0 * units.len() as f64);
    let (mut line, mut wings) = (0.0, [0.0_f64; 2]);
    let mut was_staff = false;
    for (arm, unit, men) in units {
        let formation = seat.unit(unit).map_or(Formation::Loose, |unit| arms::formation(seat, unit, arm, foes));
        let frontage = men.div_ceil(match formation {
            _ if is_thin && arm != Arm::Bows => 1,
            Formation::Phalanx => 4,
            _ if men > 12 && arm != Arm::Bows => 3,
            _ => 2,
        });
        let width_m = f64::from(frontage) * INCH_M * if formation == Formation::Open { 2.0 } else { 1.0 } + GAP_M;
        if wings[0].min(wings[1]) > widest_m || (arm == Arm::Staff && !was_staff) {
            (line, wings, was_staff) = (line + LINES_APART_M, [0.0; 2], arm == Arm::Staff);
        }
        let wing = usize::from(wings[1] < wings[0]);
        let width_m = if arm == Arm::Staff { width_m.max(15.0) } else { width_m };
        let place = middle + facing.perp() * [1.0, -1.0][wing] * (wings[wing] + width_m / 2.0) - facing * line;
        wings[wing] += width_m;
        let _ = order!(seat, Order::Form { unit, formation, frontage }, "the best order against this enemy");
        let points = [0.0, LINES_APART_M, 2.0 * LINES_APART_M].map(|back| place - facing * back);
        let why = format_args!("foot in the centre, bows beside them, horse on the wings, officers behind");
        if sense::deploy_near(seat, unit, points, facing, why) && plan == Plan::Stand {
            dig_in(seat, unit, place, facing, foes);
        }
    }
}

fn dig_in(seat: &mut Seat<'_, '_>, unit: UnitId, place: DVec2, facing: DVec2, foes: Foes) {
    let kit = seat.unit(unit).map(|unit| seat.profile(unit).listed.kit);
    if kit.is_some_and(|kit| kit.stakes || kit.breastworks) {
        let _ = order!(seat, Order::Dismount { unit }, "works are held on foot");
    }
    let _ = [ObstacleKind::Breastworks, ObstacleKind::Stakes].into_iter().any(|kind| {
        (foes.horse || kind != ObstacleKind::Stakes)
            && order!(seat, Order::Plant { unit, kind, points: vec![facing] }, "something to stand behind")
    });
    for (kind, ahead_m) in [(ObstacleKind::Spikes, 5.0), (ObstacleKind::Caltrops, 11.0)] {
        let at = seat.site().field.square_at(place + facing * ahead_m);
        let _ = order!(seat, Order::Prepare { unit, kind, at, facing }, "{kind}, in the way of their charge");
    }
}
