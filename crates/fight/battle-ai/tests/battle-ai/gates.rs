//! Bridges, portcullises and killing passages.

use escalade_battle::{Battlefield, Gear, Kind, Setup, Side, Unrecorded};
use escalade_castle::{DoorKind, Moat, Wealth};
use escalade_navgraph::{Footing, LaneKind};
use escalade_planner::Brief;

use crate::fights::{CAPTAINS, Witness, army, build, fight, plain_castle, setup};

fn with_gatehouse(seed: u64, moat: Moat) -> Battlefield {
    build(&Brief { wealth: Some(Wealth::Rich), moat: Some(moat), barbican: Some(true), ..plain_castle(seed) })
}

fn assault(attackers: u32, defenders: u32, gear: Gear) -> Setup {
    Setup { gear, ..setup(Kind::Assault, army("saxons", attackers), army("saxons", defenders)) }
}

#[test]
fn no_army_sticks_on_a_drawbridge_whatever_lies_beyond_it() {
    for (seed, moat) in (0..6).zip([Moat::Dry, Moat::Wet].into_iter().cycle()) {
        let site = with_gatehouse(seed, moat);
        let is_bridge = |footing| matches!(footing, Footing::Lane(id) if matches!(site.field.lane(id).kind, LaneKind::Drawbridge { .. }));
        assert!(site.field.spots().iter().filter(|spot| is_bridge(spot.footing)).all(|spot| spot.ward.is_none()));

        let mut setup = assault(200, 12, Gear::default());
        let gates = site.parts().iter().filter(|part| part.door().is_some_and(|door| door.kind != DoorKind::Door));
        setup.before.open = gates.map(|part| part.id).collect();
        setup.armies.defender.units.iter_mut().for_each(|unit| unit.kit.spikes = true);
        let end = fight(&site, &setup, CAPTAINS, seed, &mut Unrecorded);
        assert_eq!(end.ending.unwrap().outcome.winner(), Some(Side::Attacker), "castle {seed}");
        assert!(end.turn < 80, "castle {seed} took {} turns", end.turn);
    }
}

#[test]
fn with_his_ladders_lost_a_captain_does_not_hack_at_a_portcullis_all_day() {
    let site = with_gatehouse(1, Moat::Wet);
    for seed in 0..4 {
        let end =
            fight(&site, &assault(600, 60, Gear { ladders: 2, ..Gear::default() }), CAPTAINS, seed, &mut Unrecorded);
        assert!(end.turn < 150, "seed {seed} took {} turns", end.turn);
    }
}

#[test]
fn archers_wait_for_a_ram_in_the_killing_passage_though_ladders_come_too() {
    let is_trapped = |&seed: &u64| {
        let (site, setup) =
            (with_gatehouse(seed, Moat::None), assault(200, 80, Gear { ladders: 10, rams: 1, ..Gear::default() }));
        let mut witness = Witness::new(&site, &setup);
        fight(&site, &setup, CAPTAINS, seed, &mut witness);
        witness.modifiers.contains("passage.armour")
    };
    assert!((0..100).filter(is_trapped).count() >= 50);
}
