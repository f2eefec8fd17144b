//! What a unit can do from where it stands: where it can go, what it can hit, and its other orders.

use escalade_battle::{Kind, Load, Nerve, ObstacleKind, Order, Phase, Seat, UnitId, Unrecorded};
use escalade_castle::PartId;
use escalade_game::{Game, has_a_run_at};
use escalade_navgraph::{Foothold, FootholdId, SpotId};
use escalade_reports::fight::view::{Point, rounded};
use escalade_rules::{Formation, Word};
use serde::Serialize;
use ts_rs::TS;

use super::offer::Offer;
use super::places::parts_at;
use super::preview::Adviser;

const LOADS: [(Load, &str); 5] = [
    (Load::Ladder, "a ladder"),
    (Load::Grapple, "a grapple"),
    (Load::Ram, "the ram"),
    (Load::Tower, "the siege tower"),
    (Load::Mantelets, "mantelets"),
];

#[derive(Default, Serialize, TS)]
pub struct Choices {
    /// The spots that it can reach in this turn; or in deploying, the edge of its side's ground.
    reach: Vec<Point>,
    /// The feet of the walls that it could climb.
    footholds: Vec<Point>,
    attacks: Vec<Offer>,
    orders: Vec<Offer>,
}

/// Nothing, unless a person is to order the unit.
pub fn for_unit(game: &Game, unit: UnitId) -> Choices {
    let Some(mut adviser) = Adviser::of(game, unit) else {
        return Choices::default();
    };
    let field = &game.site().field;
    let at = |spot| rounded(field.spot(spot).at);
    let reach = match adviser.phase() {
        Phase::Deploy => adviser.edge_of_ground(),
        Phase::Move if adviser.unit.nerve != Nerve::Routing => adviser.battle.reach(&adviser.unit),
        _ => Vec::new(),
    };
    let is_moving = adviser.phase() == Phase::Move;
    let footholds = adviser.footholds().into_iter().filter(|_| is_moving).map(|it| at(it.foot)).collect();
    let enemies = adviser.battle.state().units_of(adviser.unit.side.other()).filter(|enemy| enemy.seen);
    let enemies: Vec<_> = enemies.map(|enemy| enemy.id).collect();
    let mut attacks = adviser.on_the_wall();
    let mut on_units: Vec<_> = enemies.into_iter().flat_map(|target| adviser.against(target)).collect();
    on_units.sort_by(|a, b| toll(b).total_cmp(&toll(a)));
    attacks.extend(on_units);
    Choices { reach: reach.into_iter().map(at).collect(), footholds, attacks, orders: adviser.drill() }
}

/// The losses that it would be expected to deal.
fn toll(offer: &Offer) -> f64 {
    offer.exchanges.iter().filter(|it| !it.suffered).flat_map(|it| &it.attacks).map(|attack| attack.mean).sum()
}

impl Adviser<'_> {
    fn edge_of_ground(&self) -> Vec<SpotId> {
        let site = self.battle.site();
        let is_own = |spot| self.battle.may_deploy(self.unit.side, spot);
        let is_edge = |&spot: &SpotId| {
            is_own(spot)
                && (self.unit.side == escalade_battle::Side::Attacker || site.field.spot(spot).ward.is_none())
                && site.field.links(spot).iter().any(|link| !is_own(link.to))
        };
        let inside = site.field.bounds().grown(-6.0);
        (0..site.field.spots().len())
            .map(SpotId::at)
            .filter(is_edge)
            .filter(|&spot| inside.contains(site.field.spot(spot).plan()))
            .collect()
    }

    /// The shots and charges that it could make at an enemy.
    pub fn against(&mut self, target: UnitId) -> Vec<Offer> {
        let (unit, name) = (self.unit.id, self.name(target));
        let charge = self.tried(format!("Charge {name}"), "", Order::Charge { unit, target });
        let shoot = self.shot(format!("Shoot at {name}"), "", Order::Shoot { unit, target });
        let blast = self.shot(format!("Blast {name}"), "It catches friends too.", Order::Blast { unit, target });
        let charge = charge.filter(|_| has_a_run_at(&self.battle, &self.unit, self.battle.state().unit(target)));
        let charge = charge.map(|offer| {
            let detail = if offer.exchanges.is_empty() { "They would fall short." } else { "If the enemy stands." };
            Offer { detail: detail.into(), ..offer }
        });
        [charge, shoot, blast].into_iter().flatten().collect()
    }

    /// What men at a wall's top can do to those below.
    fn on_the_wall(&mut self) -> Vec<Offer> {
        let (site, unit) = (self.battle.site(), self.unit.id);
        let is_near = |it: &&Foothold| self.battle.centre(&self.unit).distance(site.field.spot(it.head).plan()) < 30.0;
        let near: Vec<FootholdId> = site.field.footholds().iter().filter(is_near).map(|it| it.id).collect();
        let mut offers = Vec::new();
        for &foothold in &near {
            let men = self.unit.clone();
            let score = Seat::pending(&mut self.battle, &mut Unrecorded).topple_score(&men, foothold);
            let topple = score.and_then(|score| {
                let detail = format!("It needs {score} or more on a d10: {}%.", 10 * (11 - score.max(1)));
                self.plain("Throw down the ladder", detail, Order::Topple { unit, foothold })
            });
            let route = || vec![rounded(site.field.spot(site.field.foothold(foothold).foot).at)];
            offers.extend(topple.map(|offer| Offer { route: route(), ..offer }));
            offers.extend(self.shot("Drop stones", "", Order::Hurl { unit, foothold }));
            let pour = self.shot(
                "Pour a pot",
                format!("{} left.", self.battle.state().gear.pots),
                Order::Pour { unit, foothold },
            );
            offers.extend(pour.filter(|offer| !offer.exchanges.is_empty()));
        }
        offers.extend(
            near.into_iter()
                .find_map(|foothold| self.plain("Throw down caltrops", "", Order::Throw { unit, foothold })),
        );
        offers
    }

    /// The orders that need no aim.
    fn drill(&self) -> Vec<Offer> {
        let (men, unit, state) = (&self.unit, self.unit.id, self.battle.state());
        let mut offers = Vec::new();
        let mut add = |label: &str, detail: &str, order| offers.extend(self.plain(label, detail, order));
        add("Rally", "They stand, and try to recover their nerve.", Order::Rally { unit });
        add("Drop the load", "", Order::Drop { unit });
        add("Dismount", "For the rest of the fight.", Order::Dismount { unit });
        add("Split in two", "", Order::Split { unit, figures: men.figures[..men.figures.len() / 2].to_vec() });
        let mut friends = state.units_of(men.side).map(|other| other.id);
        if let Some(into) = friends.find(|&into| self.battle.check(&Order::Join { unit, into }).is_ok()) {
            add(&format!("Join {}", self.name(into)), "", Order::Join { unit, into });
        }
        for (load, name) in LOADS {
            add(&format!("Take {name}"), &format!("{} left.", state.gear.count(load)), Order::Equip { unit, load });
        }
        for &formation in Formation::ALL.iter().filter(|&&formation| formation != men.formation) {
            let order = Order::Form { unit, formation, frontage: men.frontage.min(men.men()) };
            add(&format!("Form: {formation}").replace('-', " "), "", order);
        }
        for (label, frontage) in
            [("Widen the front", men.frontage + 2), ("Narrow the front", men.frontage.saturating_sub(2))]
        {
            add(label, &format!("{frontage} abreast."), Order::Form { unit, formation: men.formation, frontage });
        }
        for kind in [ObstacleKind::Spikes, ObstacleKind::Stakes, ObstacleKind::Breastworks] {
            add(&format!("Plant {kind}"), "Facing as they do.", Order::Plant { unit, kind, points: vec![men.facing] });
        }
        let (clears, holds_fire) = (men.clears, men.holds_fire);
        if state
            .obstacles
            .iter()
            .any(|it| it.side != men.side && it.kind != ObstacleKind::Caltrops || it.noticed_by.contains(&unit))
        {
            let label = if clears { "Cross obstacles" } else { "Clear obstacles" };
            add(label, "", Order::Stance { unit, clears: !clears, holds_fire });
        }
        let may_be_charged = matches!(state.kind, Kind::Field | Kind::Sally);
        if may_be_charged && self.battle.profile(men).fighters.missile.is_some() {
            let label = if holds_fire { "Shoot early at a charge" } else { "Hold fire for a charge" };
            add(label, "", Order::Stance { unit, clears, holds_fire: !holds_fire });
        }
        let gates = parts_at(self.subject, self.battle.centre(men));
        offers.extend(gates.into_iter().filter_map(|door| self.work_door(door.id)));
        offers
    }

    pub fn work_door(&self, door: PartId) -> Option<Offer> {
        let (unit, name) = (self.unit.id, self.subject.part_name(door));
        let open = || self.plain(format!("Open {name}"), "", Order::Open { unit, door });
        self.plain(format!("Shut {name}"), "", Order::Shut { unit, door })
            .or_else(open)
            .filter(|_| self.battle.site().is_barrier(door))
    }
}
