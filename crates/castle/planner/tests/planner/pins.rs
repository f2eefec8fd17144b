//! Pins are kept, move nothing unrelated, and are refused when they contradict each other.

use escalade_castle::{BuildingUse, Castle, KeepShape, Layout, Moat, PieceKind, Wealth};
use escalade_planner::{Brief, plan_on};
use escalade_terrain::DVec2;
use strum::VariantArray;

use crate::cases::{brief, buildings, count, on_the_plain, plain};
use crate::properties::faults;

#[test]
fn every_pin_is_kept() {
    for seed in 0..60_u64 {
        let (layout, keep) = (Layout::VARIANTS[seed as usize % 5], KeepShape::VARIANTS[seed as usize % 3]);
        let (rock_levels, storeys) = ((seed / 5 % 6).saturating_sub(1) as u8, 2 + (seed / 3 % 3) as u8);
        let moat = if rock_levels == 0 { Moat::VARIANTS[(seed / 2) as usize % 3] } else { Moat::None };
        let (barbican, bearing) = (seed % 4 == 0, seed as f64);
        let castle = on_the_plain(&Brief {
            layout: Some(layout),
            keep: Some(keep),
            rock_levels: Some(rock_levels),
            moat: Some(moat),
            wall_storeys: Some(storeys),
            barbican: Some(barbican),
            road_bearing: Some(bearing),
            ..brief(seed)
        });
        assert_eq!((castle.facts.layout, castle.facts.rock_levels, castle.facts.moat), (layout, rock_levels, moat));
        assert!(matches!(castle.refuge().kind, PieceKind::Keep { shape, .. } if shape == keep));
        assert_eq!(count(&castle, |kind| matches!(kind, PieceKind::Barbican { .. })), usize::from(barbican));
        let mut walls = castle.pieces.iter().filter(|piece| piece.length().is_some());
        assert!(walls.all(|wall| wall.height_m == 3.0 * f64::from(storeys)));
        assert!(castle.approach().path[0].normalize().dot(DVec2::from_angle(bearing)) > 0.85, "seed {seed}");
        assert_eq!(faults(&castle), [""; 0]);
    }
}

#[test]
fn style_moves_no_stone() {
    for seed in 0..20 {
        let styled = |on| Brief { roofed: on, hoardings: on, corner_turrets: on, stair_turret: on, ..brief(seed) };
        let [plain, adorned] = [false, true].map(|on| on_the_plain(&styled(Some(on))));
        assert!(adorned.facts.style.hoardings && !plain.facts.style.roofed);
        assert!(plain.pieces == adorned.pieces && plain.terrain == adorned.terrain, "seed {seed}");
    }
}

#[test]
fn another_keep_or_moat_changes_no_other_choice_and_seldom_the_walls() {
    let lines = |castle: &Castle| castle.wards.iter().map(|ward| ward.outline.clone()).collect::<Vec<_>>();
    let mut moved = 0;
    for seed in 0..40 {
        let pinned = |keep, moat| on_the_plain(&Brief { keep: Some(keep), moat: Some(moat), ..brief(seed) });
        let (first, mut second) = (pinned(KeepShape::Square, Moat::Dry), pinned(KeepShape::Round, Moat::Wet));
        second.facts.moat = Moat::Dry;
        assert_eq!(first.facts, second.facts);
        moved += usize::from(lines(&first) != lines(&second));
    }
    assert!(moved <= 4, "the walls of {moved} castles in 40 moved");
}

#[test]
fn contradictions_are_refused_with_what_would_work() {
    let poorest = Brief { wealth: Some(Wealth::Poorest), ..brief(1) };
    let cases = [
        (Brief { layout: Some(Layout::Rings), ..poorest.clone() }, "needs richest wealth"),
        (Brief { barbican: Some(true), ..poorest }, "needs middling or rich or richest wealth"),
        (Brief { layout: Some(Layout::Abreast), grand: Some(true), ..brief(1) }, "needs richest wealth"),
        (Brief { rock_levels: Some(2), moat: Some(Moat::Wet), ..brief(1) }, "rock 0"),
        (Brief { rock_levels: Some(5), ..brief(1) }, "1 to 4"),
        (Brief { wall_storeys: Some(0), ..brief(1) }, "2, 3 or 4"),
        (Brief { road_bearing: Some(f64::NAN), ..brief(1) }, "give an angle"),
        (Brief { borough: true, layout: Some(Layout::Rings), ..brief(1) }, "leave out the layout"),
    ];
    for (brief, remedy) in cases {
        let fault = plan_on(plain(), &brief).expect_err(remedy);
        assert!(fault.remedy.contains(remedy), "{fault}");
    }
}

#[test]
fn an_inn_bears_the_castles_name_unless_there_is_a_town() {
    let inn = |castle: &Castle| buildings(castle, BuildingUse::Inn).next().and_then(|inn| inn.name.clone());
    assert_eq!(inn(&on_the_plain(&brief(1))).as_deref(), Some("The Harlow Arms"));
    let castle = on_the_plain(&Brief { town: true, ..brief(1) });
    assert_eq!(inn(&castle), None);
    assert!(buildings(&castle, BuildingUse::House).count() > 20);
}

#[test]
fn a_walled_town_is_full_of_houses() {
    for (seed, &wealth) in (0..).zip(Wealth::VARIANTS) {
        let town = on_the_plain(&Brief { borough: true, wealth: Some(wealth), ..brief(seed) });
        assert!(buildings(&town, BuildingUse::House).filter(|house| house.ward.is_some()).count() > 20);
        assert_eq!((town.wards.len(), town.gates().count()), (1, 2));
    }
}

#[test]
fn the_greatest_castles_have_a_name_for_every_tower() {
    for seed in 0..12 {
        let castle = on_the_plain(&Brief { wealth: Some(Wealth::Richest), ..brief(seed) });
        let towers = castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Tower { .. }));
        for name in towers.filter_map(|tower| tower.name.as_deref()) {
            assert!(!name.contains(char::is_numeric), "castle {seed} has a {name}");
        }
    }
}
