//! Where a ward is in danger, and how many men each danger calls for.

use escalade_battle::{Climb, Gait, Load, Seat, UnitId};
use escalade_castle::{Castle, PieceKind, WardId};
use escalade_navgraph::{FootholdId, LaneId, LaneKind, SpotId};
use escalade_terrain::DVec2;

use crate::sense::{Sighting, least, walls_about};

/// Men enough to push at a ladder and to meet whoever tops it.
const AT_A_LADDER: u32 = 3;
const AT_A_TOWER: u32 = 9;
const AT_AN_OPENING: u32 = 12;
/// Ladders further off than this could still go anywhere.
const COMING_M: f64 = 75.0;
/// A post this near to a threat is already answering it.
const AT_HAND_M: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// Enemies on the walls or in the ward.
    Lodgment(UnitId),
    Foothold(FootholdId),
    /// A breach, or a gate that is down or about to be.
    Opening(LaneId),
}

#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub mark: Mark,
    /// Where to meet it.
    pub spot: SpotId,
    pub needs: u32,
    /// The men who are fighting there already.
    pub met_by: u32,
    /// It is where he expects a ladder, and none is there yet.
    pub is_guessed: bool,
    /// Lower is graver.
    rank: f64,
}

impl Threat {
    pub fn is_inside(&self) -> bool {
        !matches!(self.mark, Mark::Foothold(_))
    }
}

/// The gravest first.
pub fn of(seat: &Seat<'_, '_>, ward: WardId, own: &[Sighting], enemies: &[Sighting]) -> Vec<Threat> {
    let field = &seat.site().field;
    let enemies: Vec<&Sighting> = enemies.iter().filter(|enemy| !enemy.routing).collect();
    let mut threats = Vec::new();
    let mut add =
        |mark, spot, needs, rank| threats.push(Threat { mark, spot, needs, met_by: 0, is_guessed: false, rank });
    let nearest_m = |spot: SpotId| {
        let apart = enemies.iter().map(|enemy| enemy.plan().distance_squared(field.spot(spot).plan()));
        apart.fold(f64::MAX, f64::min).sqrt()
    };
    for enemy in enemies.iter().filter(|enemy| enemy.ward >= Some(ward)) {
        let is_in = |spot: &SpotId| field.spot(*spot).ward >= Some(ward) && !seat.site().is_in_gateway(*spot);
        let men = seat.unit(enemy.id).map_or(0, |unit| seat.spots(unit).filter(is_in).count() as u32);
        if men > 0 {
            add(Mark::Lodgment(enemy.id), enemy.spot, 2 + men * 3 / 2, 5.0);
        }
    }
    for ladder in seat.ladders() {
        let foothold = field.foothold(ladder.foothold);
        let (needs, off_m) =
            (if ladder.kind == Climb::Tower { AT_A_TOWER } else { AT_A_LADDER }, nearest_m(foothold.foot));
        if foothold.ward >= ward && off_m < COMING_M {
            let rank = off_m.min(40.0) + if ladder.raised { 0.0 } else { 6.0 };
            add(Mark::Foothold(foothold.id), foothold.head, needs, rank);
        }
    }
    for (lane, spot) in openings(seat, ward) {
        if nearest_m(spot) < COMING_M {
            add(Mark::Opening(lane), spot, AT_AN_OPENING, nearest_m(spot) / 4.0);
        }
    }
    let climbers = enemies.iter().filter(|enemy| enemy.ward < Some(ward)).filter_map(|enemy| {
        let unit = seat.unit(enemy.id)?;
        let has_means = matches!(unit.load, Some(Load::Ladder | Load::Grapple | Load::Tower));
        (has_means || seat.profile(unit).gait == Gait::Climbing).then(|| (*enemy, enemy.plan() + unit.facing * 6.0))
    });
    guess_at_ladders(seat, ward, climbers.collect(), &mut threats);
    let engaged = own.iter().filter(|me| seat.unit(me.id).is_some_and(|unit| seat.is_engaged(unit)) && !me.routing);
    for me in engaged {
        let off_m = |threat: &&mut Threat| me.at.distance(field.spot(threat.spot).at);
        if let Some(threat) = least(threats.iter_mut(), off_m).filter(|threat| off_m(threat) < AT_HAND_M) {
            threat.met_by += me.men;
        }
    }
    threats.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    threats
}

/// Adds the wall that each party of climbers is most likely making for, from the point ahead of it.
fn guess_at_ladders(seat: &Seat<'_, '_>, ward: WardId, climbers: Vec<(&Sighting, DVec2)>, threats: &mut Vec<Threat>) {
    if climbers.is_empty() {
        return;
    }
    let field = &seat.site().field;
    let walls: Vec<_> = walls_about(field, ward).collect();
    let (feet, heads): (Vec<_>, Vec<_>) =
        walls.iter().map(|wall| (field.spot(wall.foot).plan(), field.spot(wall.head).at)).unzip();
    let mut is_free = vec![true; walls.len()];
    let mut answered = 0;
    for (enemy, ahead) in climbers {
        for at in threats[answered..].iter().map(|threat| field.spot(threat.spot).at) {
            is_free
                .iter_mut()
                .zip(&heads)
                .for_each(|(is_free, head)| *is_free &= at.distance_squared(*head) > AT_HAND_M * AT_HAND_M);
        }
        answered = threats.len();
        let off = |nth: &usize| feet[*nth].distance_squared(ahead);
        let nearest_m = (0..walls.len()).map(|nth| off(&nth)).fold(COMING_M * COMING_M, f64::min).sqrt();
        // From far off, a party could be making for any of a long stretch.
        let is_likely = |nth: &usize| off(nth).sqrt() < (nearest_m * 1.4).min(COMING_M) + 0.1;
        if let Some(nth) = least((0..walls.len()).filter(|&nth| is_free[nth]), off).filter(is_likely) {
            let wall = walls[nth];
            // Men who have still to cross water, or to climb a ramp, are further off than they look.
            let is_level =
                field.share_ground(enemy.spot, wall.foot) && (enemy.at.z - field.spot(wall.foot).at.z).abs() < 5.0;
            let (mark, rank) = (Mark::Foothold(wall.id), 10.0 + off(&nth).sqrt() + if is_level { 0.0 } else { 30.0 });
            threats.push(Threat { mark, spot: wall.head, needs: AT_A_LADDER, met_by: 0, is_guessed: true, rank });
        }
    }
}

/// The breaches in a ward's wall, and its gates that are open or half broken, each with the ground behind it.
fn openings<'s>(seat: &'s Seat<'_, '_>, ward: WardId) -> impl Iterator<Item = (LaneId, SpotId)> + 's {
    let site = seat.site();
    site.openings().iter().filter_map(move |&id| {
        let lane = site.field.lane(id);
        if matches!(lane.kind, LaneKind::Breach(_)) && !seat.is_open(id) {
            return None;
        }
        let (before, behind) = (site.field.spot(lane.middle()[0]), *lane.middle().last()?);
        let is_giving = match lane.kind {
            LaneKind::Door { part, .. } => {
                let door = seat.part(part);
                // A barbican's court is a trap for those who break in, and no place for the garrison.
                let is_outwork =
                    |castle: &Castle| matches!(castle.piece(site.part(part).piece).kind, PieceKind::Barbican { .. });
                site.field.spot(behind).is_ground()
                    && !site.castle().is_some_and(is_outwork)
                    && (door.fallen || (door.open && !door.ajar) || 3 * door.damage > site.part(part).hit_points)
            }
            _ => before.ward < Some(ward),
        };
        (is_giving && site.field.spot(behind).ward == Some(ward)).then_some((id, behind))
    })
}
