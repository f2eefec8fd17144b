//! What a unit, or the umpire, could do about a point of the field.

use escalade_base::text::capitalised;
use escalade_battle::{FixtureKind, Goal, Load, ObstacleKind, Order, Phase, Refusal, Ruling, Side, UnitId};
use escalade_castle::{Material, Part};
use escalade_game::{Action, Game};
use escalade_navgraph::{Foothold, SpotId};
use escalade_reports::fight::Subject;
use escalade_reports::fight::view::rounded;
use escalade_terrain::DVec2;

use super::offer::{Aim, Aimed, Offer};
use super::places::{built_at, levels, parts_at, place_name};
use super::preview::Adviser;

pub fn in_bout(game: &Game, state: &escalade_battle::State, aim: &Aim, umpire: bool) -> Aimed {
    let site = game.site();
    let spots = levels(site, state, aim);
    let place = spots.first().map_or("Nowhere to stand".into(), |&spot| capitalised(&place_name(site, spot)));
    if umpire {
        let put = |(unit, at): (UnitId, SpotId)| {
            let order = Order::Umpire(Ruling::Place { unit, at });
            game.battle()?.check(&order).ok()?;
            let offer = Offer::new(format!("Move them to {}", place_name(site, at)), "", Action::Order(order));
            Some(Offer { route: vec![rounded(site.field.spot(at).at)], ..offer })
        };
        let mut offers: Vec<_> = spots.iter().filter_map(|&at| put((aim.unit?, at))).collect();
        if let (Some(&at), None) = (spots.last(), aim.unit) {
            offers.extend(fixtures(game, state, at));
        }
        let left = |part: &Part| {
            if state.stands(part.id) { part.hit_points.saturating_sub(state.parts[part.id.index()].damage) } else { 0 }
        };
        let parts = built_at(Subject::of(game.record()), aim.point, left, |door| Some(!state.is_solid(door)));
        return Aimed { place, offers, parts };
    }
    let offers = aim.unit.and_then(|unit| Adviser::of(game, unit)).map(|mut adviser| match adviser.phase() {
        Phase::Deploy => adviser.deploying(&spots, aim.point),
        _ => adviser.fighting(&spots, aim),
    });
    Aimed { place, offers: offers.unwrap_or_default(), parts: Vec::new() }
}

/// What the umpire could put on a spot, or take from it.
fn fixtures(game: &Game, state: &escalade_battle::State, at: SpotId) -> Vec<Offer> {
    use FixtureKind::{Barricade, Engine, Fire, Rubble};
    let built = [Barricade, Engine].into_iter().flat_map(|kind| {
        Side::BOTH.map(|side| (format!("Put {} of the {side}'s here", kind.one()), Ruling::Put { kind, side, at }))
    });
    let loose =
        [Rubble, Fire].map(|kind| (format!("Put {} here", kind.one()), Ruling::Put { kind, side: Side::Defender, at }));
    let there = state.fixtures.at(at).map(|it| (format!("Take away the {}", it.kind), Ruling::Remove { at }));
    let battle = game.battle();
    let is_allowed =
        |(_, ruling): &(String, Ruling)| battle.as_ref().is_some_and(|it| it.check(&Order::Umpire(*ruling)).is_ok());
    let allowed = there.into_iter().chain(built).chain(loose).filter(is_allowed);
    allowed.map(|(words, ruling)| Offer::new(words, "", Action::Order(Order::Umpire(ruling)))).collect()
}

impl Adviser<'_> {
    fn deploying(&mut self, spots: &[SpotId], point: DVec2) -> Vec<Offer> {
        let (site, unit) = (self.battle.site(), self.unit.id);
        let inward = site.castle().map(|castle| castle.walled_bounds().centre() - point).and_then(DVec2::try_normalize);
        let facing = inward.map_or(self.unit.facing, |way| if self.unit.side == Side::Attacker { way } else { -way });
        let deploy = |&at: &SpotId| {
            self.tried(format!("Stand on {}", place_name(site, at)), "", Order::Deploy { unit, at, facing })
        };
        let mut offers: Vec<_> = spots.iter().filter_map(deploy).collect();
        let Some(&at) = spots.last() else { return offers };
        for kind in [ObstacleKind::Caltrops, ObstacleKind::Spikes, ObstacleKind::Stakes, ObstacleKind::Breastworks] {
            offers.extend(self.plain(format!("Lay {kind} here"), "", Order::Prepare { unit, kind, at, facing }));
        }
        if offers.is_empty() {
            let offer = Offer::new("Stand here", "", Action::Order(Order::Deploy { unit, at, facing }));
            offers.push(Offer { refused: Some(Refusal::OutOfBounds.to_string()), ..offer });
        }
        offers
    }

    fn fighting(&mut self, spots: &[SpotId], aim: &Aim) -> Vec<Offer> {
        let (site, unit) = (self.battle.site(), self.unit.id);
        let at = |spot| rounded(site.field.spot(spot).at);
        let state = self.battle.state();
        let enemy =
            aim.target.and_then(|it| state.units.get(it.index())).filter(|it| it.side != self.unit.side && it.seen);
        let mut offers = Vec::new();
        if let Some((target, spot)) =
            enemy.and_then(|enemy| Some((enemy.id, site.field.nearest(aim.point, state.spots(enemy))?)))
        {
            offers = self.against(target);
            offers.push(self.send(format!("Attack {}", self.name(target)), Goal::Unit(target), None, at(spot)));
        }
        offers.extend(self.climb(aim));
        // Men with a ladder who are sent to a gate would sooner go over it than through it.
        let mut at_the_works = self.at_the_works(aim.point);
        if !self.has_ladder() {
            offers.append(&mut at_the_works);
        }
        for &id in spots {
            let spot = site.field.spot(id);
            let is_hostile = self.unit.side == Side::Attacker && spot.ward.is_some() && !spot.is_ground();
            let label = format!("{} {}", if is_hostile { "Take" } else { "Go to" }, place_name(site, id));
            offers.push(self.send(label, Goal::Spot(id), None, at(id)));
        }
        offers.append(&mut at_the_works);
        if let Some(&to) = spots.first() {
            if self.battle.is_engaged(&self.unit) {
                offers.extend(self.tried("Break off, and withdraw here", "", Order::Withdraw { unit, to }));
            }
            offers.extend(self.tried("Move here, sowing caltrops", "", Order::Sow { unit, to }));
        }
        if self.battle.is_in_the_open(&self.unit) {
            let facing = aim.point - self.battle.centre(&self.unit);
            offers.extend(self.plain("Face this way", "", Order::Face { unit, facing }));
        }
        offers
    }

    /// Going up the wall from the place that is marked on the ground at its foot.
    fn climb(&mut self, aim: &Aim) -> Option<Offer> {
        const NEAR_M: f64 = 3.0;
        let site = self.battle.site();
        let apart = |it: &&Foothold| {
            let foot = site.field.spot(it.foot).at;
            foot.distance(aim.point.extend(aim.height.unwrap_or(foot.z)))
        };
        let near = self.footholds().into_iter().filter(|it| apart(it) <= NEAR_M);
        let &Foothold { id, head, .. } = near.min_by(|a, b| apart(a).total_cmp(&apart(b)))?;
        let label = format!("Climb to {}", place_name(site, head));
        Some(self.send(label, Goal::Spot(head), Some(id), rounded(site.field.spot(head).at)))
    }

    fn has_ladder(&self) -> bool {
        matches!(self.unit.load, Some(Load::Ladder | Load::Grapple | Load::Tower))
    }

    /// Working a gate, or breaking one or a wall.
    fn at_the_works(&mut self, point: DVec2) -> Vec<Offer> {
        let site = self.battle.site();
        let parts = parts_at(self.subject, point);
        let mut offers: Vec<_> = parts.iter().filter_map(|door| self.work_door(door.id)).collect();
        let breaks_stone =
            self.unit.load == Some(Load::Ram) || self.battle.profile(&self.unit).listed.troop.traits.wall_breaking > 0;
        let can_break = |part: &&Part| {
            let is_weak = site.is_barrier(part.id)
                || (part.door().is_none() && (breaks_stone || part.material == Material::Timber));
            is_weak
                && self.unit.side == Side::Attacker
                && site.lane_of(part.id).is_some()
                && self.battle.state().is_solid(part.id)
        };
        if let Some(part) = parts.into_iter().find(can_break) {
            let left = part.hit_points.saturating_sub(self.battle.state().parts[part.id.index()].damage);
            let mut offer = self.send(
                format!("Break {}", self.subject.part_name(part.id)),
                Goal::Part(part.id),
                None,
                rounded(self.subject.part_at(part.id)),
            );
            offer.detail = format!("{left} of {} hit points are left. {}", part.hit_points, offer.detail);
            offers.push(offer);
        }
        offers
    }
}
