//! What the ground and the castle do to the besiegers' engines and mines.

use std::sync::Arc;

use escalade_battle::{Battlefield, Side};
use escalade_castle::{Layout, Moat, PartId, Wealth};
use escalade_game::{Game, Means, Plan};
use escalade_planner::Brief;
use escalade_siege::{Order, WorkKind};
use escalade_terrain::Country;

use crate::cases::{by_hand, order, plain, refusal, ruled, siege, site, steady, stocked, wait_until};

fn begun(site: &Arc<Battlefield>) -> Game {
    let plan = Plan { engines: Some(12), ..steady(stocked(200)) };
    by_hand(&siege([1500, 30], &[Means::Trebuchet, Means::Mine], plan), site)
}

/// The walls against which such a work can be begun.
fn walls(game: &Game, kind: WorkKind) -> Vec<PartId> {
    let all: Vec<_> = game.survey(|view, _| view.targets().map(|wall| wall.part).collect()).unwrap();
    all.into_iter().filter(|&part| refusal(game, Order::Begin { kind, target: Some(part) }).is_none()).collect()
}

/// What so many trebuchets have done to one wall by day 22. Their stones are light, so that it stands.
fn harm(site: &Battlefield, engines: usize, house: &str) -> u32 {
    let mut game = begun(&ruled(site, &format!("\"trebuchet.damage\" = 0.25\n{house}")));
    let wall = walls(&game, WorkKind::Trebuchet)[0];
    order(&mut game, &vec![Order::Begin { kind: WorkKind::Trebuchet, target: Some(wall) }; engines]);
    wait_until(&mut game, 22);
    game.survey(|_, state| state.damage[wall.index()]).unwrap()
}

#[test]
fn many_engines_run_short_of_stones_and_those_below_a_rock_miss_more() {
    let (level, rock) = (plain(Wealth::Middling, Moat::None, 0), plain(Wealth::Middling, Moat::None, 3));
    assert!(harm(&level, 10, "") < harm(&level, 10, "\"engine.fed\" = 10"));
    assert_eq!(harm(&level, 4, ""), harm(&level, 4, "\"engine.fed\" = 10"));
    assert!(harm(&rock, 4, "") < harm(&rock, 4, "\"engine.uphill\" = 500"));
}

#[test]
fn vaults_shorten_some_mines_and_some_countermines() {
    let [solid, hollow] = [false, true].map(|vaults| {
        let (wealth, layout, moat) = (Some(Wealth::Middling), Some(Layout::Single), Some(Moat::None));
        let brief = Brief { wealth, layout, moat, rock_levels: Some(0), vaults: Some(vaults), ..Brief::new(0, "Test") };
        let site = ruled(&site(1, Country::Flat, brief), "\"mine.near\" = 100\n\"mine.heard\" = 1");
        let labour = |wall| {
            let mut game = begun(&site);
            order(&mut game, &[Order::Begin { kind: WorkKind::Mine, target: Some(wall) }]);
            let (mine, dug) = game
                .survey(|view, _| view.works(Side::Attacker).map(|(id, it)| (id, it.left)).last())
                .flatten()
                .unwrap();
            wait_until(&mut game, 2);
            order(&mut game, &[Order::Done, Order::Countermine(mine)]);
            [dug, game.survey(|_, state| state.works.last().unwrap().left).unwrap()]
        };
        let all: Vec<_> = walls(&begun(&site), WorkKind::Mine).into_iter().map(labour).collect();
        [0, 1].map(|work| all.iter().map(|labour| labour[work]).min().unwrap())
    });
    assert!(hollow[0] < solid[0] && hollow[1] < solid[1], "{hollow:?}, {solid:?}");
}
