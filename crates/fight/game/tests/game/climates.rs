//! What the land does to a siege.

use std::sync::Arc;

use escalade_battle::{Battlefield, BySide, Site, Unrecorded};
use escalade_castle::{Moat, Wealth};
use escalade_game::{Means, Plan, Scenario, Verdict};
use escalade_rules::Rules;
use escalade_siege::{Order, WorkKind};
use escalade_terrain::Climate::{self, Arid, Boreal, Temperate};

use crate::cases::{by_hand, order, plain, siege, steady, stocked, wait_until};

/// One castle, with no water near it.
fn site(climate: Climate) -> Arc<Battlefield> {
    let Site::Castle(mut castle) = plain(Wealth::Middling, Moat::None, 0).site.clone() else { unreachable!() };
    castle.terrain.ground.climate = climate;
    castle.terrain.ground.waters.clear();
    Battlefield::new(Site::Castle(castle), Rules::standard()).into()
}

fn verdicts(climate: Climate, scenario: &Scenario) -> Vec<Verdict> {
    let site = site(climate);
    let stage = scenario.stage(&site).unwrap();
    (0..20_u64).map(|seed| stage.decide(&seed.into(), &mut Unrecorded)).collect()
}

#[test]
fn engines_are_built_slowly_in_arid_land_and_quickly_in_boreal() {
    let [arid, temperate, boreal] = [Arid, Temperate, Boreal].map(|climate| {
        let mut game = by_hand(&siege([400, 30], &[Means::Ram], stocked(50)), &site(climate));
        order(&mut game, &[Order::Begin { kind: WorkKind::Ram, target: None }]);
        wait_until(&mut game, 2);
        game.survey(|_, state| state.works.last().unwrap().left).unwrap()
    });
    assert!(arid > temperate && temperate > boreal, "{arid}, {temperate}, {boreal}");
}

#[test]
fn a_well_fails_in_arid_land() {
    let plan = Plan { resolve: BySide::new(|_| Some(50)), ..steady(stocked(500)) };
    let drunk = [Arid, Temperate].map(|climate| {
        let mut game = by_hand(&siege([400, 30], &[Means::Hunger], plan.clone()), &site(climate));
        order(&mut game, &[Order::Blockade]);
        [30, 41].map(|day| {
            wait_until(&mut game, day);
            plan.stores.water_days - game.survey(|_, state| state.water_days).unwrap()
        })
    });
    assert_eq!(drunk, [[0, 10], [0, 0]]);
}

#[test]
fn thirst_and_cold_send_besiegers_home_sooner() {
    let plan = Plan { resolve: BySide { attacker: Some(3), defender: Some(50) }, ..steady(stocked(500)) };
    let scenario = siege([400, 200], &[Means::Hunger], plan);
    let [arid, temperate, boreal] =
        [Arid, Temperate, Boreal].map(|climate| verdicts(climate, &scenario).iter().map(|it| it.days).sum::<u32>());
    assert!(arid < temperate && boreal < temperate, "{arid}, {temperate}, {boreal}");
}
